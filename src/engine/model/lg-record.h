/* Each struct of the configuration lists its fields once. The list drives its defaults, copying
 * and freeing, renaming, JSON and XML, the labels in refusals, simple forms and the weakening diff.
 * A struct owns its fields, and its arrays are never NULL. */
#pragma once

#include "model/lg-condition.h"
#include "model/lg-enums.h"

typedef struct _LgKind LgKind;

/* The type of a field: how it is held, and how it is spelt. */
typedef struct _LgCodec LgCodec;

extern const LgCodec lg_codec_string, /* char *; the detail, if any, is its default */
    lg_codec_word,                    /* the same, but spaces around it in XML do not count */
    lg_codec_sql,                     /* the same, holding SQL of the user's */
    lg_codec_scalar,                  /* the same, but JSON may give it as a number */
    lg_codec_scalars,                 /* a GPtrArray of those */
    lg_codec_vector,                  /* a GStrv, which is NULL if it is not set */
    lg_codec_column,                  /* char *: a column of the table at hand */
    lg_codec_columns,                 /* a GPtrArray of those */
    lg_codec_table,                   /* char *: a table */
    lg_codec_boolean,                 /* gboolean */
    lg_codec_optional_boolean,        /* int; -1 if it is not set */
    lg_codec_optional_count,          /* likewise */
    lg_codec_count,                   /* gint64 */
    lg_codec_id,                      /* the same, but null in JSON if it is 0 */
    lg_codec_seconds,                 /* double */
    lg_codec_percent,                 /* double, up to LG_MAX_PERCENT */
    lg_codec_choice,                  /* an enum; the detail is its LgChoice table */
    lg_codec_threshold,               /* LgThreshold */
    lg_codec_limit,                   /* LgLimit, on a rule's column */
    lg_codec_condition,               /* LgCondition * */
    lg_codec_foreign_condition,       /* the same, about another table */
    lg_codec_mappings,                /* a GPtrArray of LgMapping */
    lg_codec_code_map,                /* a GHashTable of strings */
    lg_codec_kind,                    /* const LgKind * */
    lg_codec_record,                  /* a struct, never NULL; the detail is its LgRecordType */
    lg_codec_list,                    /* a GPtrArray of those */
    lg_codec_part;                    /* more of the same struct, which JSON and XML nest */

#define LG_MAX_PERCENT 1000
#define LG_NUMBER_TYPES (1U << LG_TYPE_INTEGER | 1U << LG_TYPE_DECIMAL)
#define LG_DATED_TYPES (1U << LG_TYPE_DATE | 1U << LG_TYPE_DATETIME)

typedef enum
{
  LG_FIELD_REQUIRED = 1 << 0,  /* JSON without it cannot be read */
  LG_FIELD_NEEDED = 1 << 1,    /* of a kind: validation asks for it */
  LG_FIELD_ATTRIBUTE = 1 << 2, /* in XML */
  LG_FIELD_ALIAS = 1 << 3,     /* a second key for what another field holds */
  LG_FIELD_OPTIONAL = 1 << 4,  /* a job's result leaves it out while it has its default */
  LG_FIELD_DATA = 1 << 5,      /* of a check: an import that does not have it leaves it as it is */
} LgFieldFlags;

/* Which change to a field lowers protection. */
typedef enum
{
  LG_LAXER_ANY,
  LG_LAXER_NEVER,
  LG_LAXER_LOWER, /* or turned off */
  LG_LAXER_HIGHER,
  LG_LAXER_ADDED,
  LG_LAXER_REMOVED, /* or replaced */
} LgLaxer;

/* A list of these ends with a NULL key. Texts for people are marked with N_(). */
typedef struct
{
  const char *key;
  const LgCodec *codec;
  gsize offset;
  gconstpointer detail;
  LgFieldFlags flags;
  int initial;       /* of a number, boolean or choice */
  guint types;       /* the columns that it suits, as a set of 1 << LgType; 0 for all */
  const char *xml;   /* if it is not the key in CamelCase */
  const char *label; /* in refusals and forms */
  const char *title; /* in forms, if it is not the label */
  const char *hint;
  LgLaxer laxer;
  const char *weakening; /* says so; %s is the old text. Without it, “what it tests changes”. */
} LgField;

#define LG_SLOT(Type, field, record) G_STRUCT_MEMBER (Type, record, (field)->offset)

typedef struct
{
  gsize size;
  GDestroyNotify destroy;
  const LgField *fields;
  const char *label;    /* marked with N_(); untranslated, it is a difference's object type */
  const char *name_key; /* the key that names one in messages, or NULL */
  const char *xml;      /* the element of one in a list, unless its kind names that */

  /* A struct with a "kind" has the fields of that one of these next. A column has those of all. */
  const LgKind *const *kinds;
  gsize kind_offset;
  const LgField *last_fields;

  gboolean stands_alone; /* it can be the root of an XML file */
  gboolean is_result;    /* JSON has its defaults too, and what cannot be read is passed over */
} LgRecordType;

/* @kind is NULL for a type without a "kind". */
gpointer lg_record_new (const LgRecordType *type, const LgKind *kind);
void lg_record_free (const LgRecordType *type, gpointer record);

/* @name goes in the struct's first member. */
gpointer lg_record_new_named (const LgRecordType *type, const LgKind *kind, const char *name);

/* Returns: NULL for NULL. */
gpointer lg_record_copy (const LgRecordType *type, gconstpointer record);

/* Returns: a record of another @kind, with what all kinds share copied from @record. */
gpointer lg_record_convert (const LgRecordType *type, gconstpointer record, const LgKind *kind);

/* Calls @func with each name in @record that fields of @codec hold: lg_codec_column or
 * lg_codec_table. It does not look into SQL. */
void lg_record_foreach_name (const LgRecordType *type, gpointer record, const LgCodec *codec,
                             LgColumnNameFunc func, gpointer data);

/* Returns: whether a text, array or boolean is there, has items or is on. */
gboolean lg_field_is_set (const LgField *field, gconstpointer record);

/* Declares PREFIX_record, PREFIX_copy() and PREFIX_free(). */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define LG_DECLARE_RECORD(Type, prefix)                                                            \
  extern const LgRecordType prefix##_record;                                                       \
  static inline Type *prefix##_copy (const Type *record)                                           \
  {                                                                                                \
    return lg_record_copy (&prefix##_record, record);                                              \
  }                                                                                                \
  static inline void prefix##_free (Type *record) { lg_record_free (&prefix##_record, record); }   \
  G_DEFINE_AUTOPTR_CLEANUP_FUNC (Type, prefix##_free)

/* Also PREFIX_new(), for a struct that needs nothing, and for one that needs its name or code. */
#define LG_DECLARE_BLANK_RECORD(Type, prefix)                                                      \
  LG_DECLARE_RECORD (Type, prefix)                                                                 \
  static inline Type *prefix##_new (void) { return lg_record_new (&prefix##_record, NULL); }
#define LG_DECLARE_NAMED_RECORD(Type, prefix)                                                      \
  LG_DECLARE_RECORD (Type, prefix)                                                                 \
  static inline Type *prefix##_new (const char *name)                                              \
  {                                                                                                \
    return lg_record_new_named (&prefix##_record, NULL, name);                                     \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Starts the definition of PREFIX_record. */
#define LG_RECORD_OF(Type, prefix) sizeof (Type), (GDestroyNotify) prefix##_free
