/* A kind of rule, check or constraint is one class, in one file of this folder. */
#pragma once

#include "model/lg-table.h"

typedef struct _LgJudge LgJudge;
typedef struct _LgValues LgValues;
typedef struct _LgChecking LgChecking;
typedef struct _LgSqlScope LgSqlScope;

typedef enum
{
  LG_KIND_TESTS_COLUMN = 1 << 0,    /* for other rules, `column` only says what to mark */
  LG_KIND_JUDGES_SPELLING = 1 << 1, /* how a value was written, which a stored one does not tell */
  LG_KIND_IGNORES_DIGITS = 1 << 2,  /* so compiled SQL may round a number that is too long */
  LG_KIND_BUILT_IN = 1 << 3,        /* every table has such a check, with this name as its code */
  LG_KIND_FOR_EXTRACTS = 1 << 4,    /* the check means nothing for stored rows */
  LG_KIND_LOOKS_BACK = 1 << 5,      /* it compares with the source's last saved job */
  LG_KIND_NUMBERS_VALUES = 1 << 6,  /* the runner numbers the values of the check's columns */
} LgKindFlags;

/* An item is the LgRule, LgCheck or LgColumn that has the kind. Every kind has describe(), and
 * one that judges has word(); other functions may be NULL. Texts for people are marked with N_().
 */
struct _LgKind
{
  const char *name;        /* in JSON; of a constraint, its findings' code before the colon */
  const char *label;       /* a constraint's has its column as {0} */
  const char *explanation; /* one line; of a constraint, the tag that it is listed under */
  const char *xml;
  LgKindFlags flags;
  guint types;           /* the columns that it can test, as a set of 1 << LgType; 0 for all */
  gsize size;            /* of its struct, if it has one */
  const LgField *fields; /* a column has a constraint if the first is set */

  void (*init) (gpointer item); /* sets what the fields' defaults do not */
  /* By now, what is needed is there, and the columns that the fields name exist. */
  gboolean (*validate) (gconstpointer item, const LgTable *table, GError **error);
  char *(*warn) (gconstpointer rule, const LgTable *table); /* of a likely mistake; or NULL */
  char *(*describe) (gconstpointer item); /* any part may still be missing in the editor */

  /* A rule or constraint is prepared once, and then judges batches on several threads. It fills
   * @hits with the rows that break it, returns their number, and allocates only from their arena.
   * @trace is as for lg_predicate_evaluate(). word() gives the message; {0} is the value. */
  gboolean (*prepare) (LgJudge *judge, GError **error);
  guint (*judge) (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace);
  char *(*word) (const LgJudge *judge);
  /* Says more than word() of one row that breaks it, in the rows' arena; or gives NULL. */
  const char *(*explain) (const LgJudge *judge, const LgValues *rows, guint row);
  /* Returns: (nullable): a kind, named as a constraint's is, that finds the rows which this rule
   * cannot judge. They get a warning. */
  const LgKind *(*get_doubt) (gconstpointer rule);

  /* A rule that the runner judges in SQL has this in the place of judge(): what is true of a row
   * that breaks it. */
  char *(*dup_clause) (gconstpointer rule, const LgTable *table);

  /* A check sees each batch in order, and then finishes. */
  void (*see) (LgChecking *checking, const LgValues *rows);
  void (*finish) (LgChecking *checking);

  /* What is true of a row that breaks it, or else an aggregate that counts its findings. With
   * neither, `compile` names it as left out. */
  const char *(*write_sql) (const LgJudge *judge, const LgSqlScope *sql);
  const char *(*write_count) (const LgJudge *judge, const LgSqlScope *sql);
};

/* Each ends with NULL. */
extern const LgKind *const lg_rule_kinds[], *const lg_check_kinds[], *const lg_constraint_kinds[];

/* Each returns NULL if there is none. */
const LgKind *lg_kind_find (const LgKind *const *kinds, const char *name);
const LgKind *lg_built_in_check_find (const char *code);

static inline gboolean
lg_column_has_constraint (const LgColumn *column, const LgKind *kind)
{
  return lg_field_is_set (kind->fields, column);
}

/* The rest is for the kinds that importers, exporters and the window know by name. */
extern const LgKind lg_not_empty_rule, lg_range_rule, lg_pattern_rule, lg_columns_exist_rule,
    lg_row_rule, lg_sql_rule, lg_not_empty_check, lg_row_count_check, lg_null_increase_check,
    lg_fresh_check, lg_no_duplicates_check;

typedef enum
{
  LG_EMPTY_NULL,
  LG_EMPTY_EMPTY,
  LG_EMPTY_WHITESPACE,
} LgEmptyMode;

typedef struct
{
  LgRule rule;
  LgEmptyMode mode;
} LgNotEmptyRule;

typedef struct
{
  LgRule rule;
  LgLimit min;
  LgLimit max;
} LgRangeRule;

typedef struct
{
  LgRule rule;
  char *pattern;
} LgPatternRule;

typedef struct
{
  LgRule rule;
  GPtrArray *columns;
} LgColumnsExistRule;

typedef struct
{
  LgRule rule;
  LgCondition *condition;
  gboolean invalid_when; /* else the condition is valid_when */
  gboolean nulls_fail;
} LgRowRule;

typedef struct
{
  LgRule rule;
  char *sql; /* its invalid_when */
  GPtrArray *group_by;
  gboolean stop;
} LgSqlRule;

typedef struct
{
  LgCheck check;
  double min_percent;
} LgRowCountCheck;

typedef struct
{
  LgCheck check;
  GPtrArray *columns;
  gboolean every_row; /* the first of the rows that agree gets a finding too */
} LgNoDuplicatesCheck;

static inline gpointer
lg_rule_cast (const LgRule *rule, const LgKind *kind)
{
  g_assert (rule->kind == kind);
  return (gpointer) rule;
}

static inline gpointer
lg_check_cast (const LgCheck *check, const LgKind *kind)
{
  g_assert (check->kind == kind);
  return (gpointer) check;
}

/* These cast an item that is known to be of that kind. */
#define LG_NOT_EMPTY_RULE(r) ((LgNotEmptyRule *) lg_rule_cast (r, &lg_not_empty_rule))
#define LG_RANGE_RULE(r) ((LgRangeRule *) lg_rule_cast (r, &lg_range_rule))
#define LG_PATTERN_RULE(r) ((LgPatternRule *) lg_rule_cast (r, &lg_pattern_rule))
#define LG_COLUMNS_EXIST_RULE(r) ((LgColumnsExistRule *) lg_rule_cast (r, &lg_columns_exist_rule))
#define LG_ROW_RULE(r) ((LgRowRule *) lg_rule_cast (r, &lg_row_rule))
#define LG_SQL_RULE(r) ((LgSqlRule *) lg_rule_cast (r, &lg_sql_rule))
#define LG_ROW_COUNT_CHECK(c) ((LgRowCountCheck *) lg_check_cast (c, &lg_row_count_check))
#define LG_NO_DUPLICATES_CHECK(c)                                                                  \
  ((LgNoDuplicatesCheck *) lg_check_cast (c, &lg_no_duplicates_check))

/* These take a rule of any kind, and give NULL or FALSE for the others. */
LgCondition *lg_rule_get_condition (const LgRule *rule);
const char *lg_rule_get_sql (const LgRule *rule); /* what the user wrote: a clause or a formula */
char **lg_rule_find_sql (const LgRule *rule);
gboolean lg_rule_stops (const LgRule *rule);

/* After a table's name in an SQL rule, it means the rows of that table's extract alone. */
#define LG_EXTRACT_SUFFIX "__in"
gboolean lg_sql_mentions_extract (const char *sql, const char *table);
