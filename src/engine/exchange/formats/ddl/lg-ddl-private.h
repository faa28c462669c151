/* Statements are first gathered into definitions, since a dump scatters a table over many. Each
 * definition then becomes a table. Definitions point into the text, and own no strings. */
#pragma once

#include "exchange/formats/lg-formats-private.h"
#include "read/database/lg-sql-lexer.h"

/* A stretch of a statement, which is used up from its start. */
typedef struct
{
  const LgLexeme *at;
  const LgLexeme *end;
} LgWords;

typedef enum
{
  LG_DDL_KEY,
  LG_DDL_UNIQUE,
  LG_DDL_REFERENCE,
  LG_DDL_CHECK,
  LG_DDL_OTHER, /* it is only listed */
} LgDdlKind;

typedef struct
{
  const char *schema; /* or NULL */
  const char *name;
} LgDdlName;

typedef struct
{
  LgDdlKind kind;
  const char *name;   /* or NULL */
  const char *column; /* the one that it was written with, or NULL */
  LgWords whole;
  LgWords inner;  /* its columns or its condition */
  LgWords filter; /* of a partial index */
  LgDdlName target;
  LgWords target_columns;
} LgDdlConstraint;

typedef struct
{
  const char *name;
  const char *description;
  LgWords type;
  gboolean is_not_null;
  gboolean has_default;
  gboolean is_numbered; /* by the database */
  gboolean is_computed;
} LgDdlColumn;

/* A table; or a type of the user's, which is like a table of one column. */
typedef struct
{
  LgDdlName name;
  const char *description;
  GArray *columns;     /* of LgDdlColumn */
  GArray *constraints; /* of LgDdlConstraint */
  gboolean is_partition;
  LgTable *table; /* once it is made */
} LgDdlDefinition;

typedef struct
{
  const char *text;
  LgVendor vendor;
  LgLexFlags syntax;
  LgArena *arena;
  GPtrArray *statements; /* of GArray of LgLexeme */
  GPtrArray *tables;     /* of LgDdlDefinition */
  GPtrArray *types;      /* the same */
  GPtrArray *left_out;   /* or NULL */
  const LgConfig *base;  /* or NULL */
  LgConfig *config;
} LgDdl;

/* lg-ddl-words.c. @choices are as for lg_lexeme_is(). */

static inline gboolean
lg_words_remain (const LgWords *words)
{
  return words->at != words->end;
}

/* Returns: the lexeme that is @ahead of the next, or an LG_LEXEME_END. */
const LgLexeme *lg_words_peek (const LgWords *words, guint ahead);
gboolean lg_words_start (const LgWords *words, const char *choices);
gboolean lg_words_take (LgWords *words, const char *choices);

/* Takes all of these words, in their order, or none. */
gboolean lg_words_take_phrase (LgWords *words, const char *phrase);

/* Takes brackets with all that is in them, or else one lexeme. */
void lg_words_skip (LgWords *words);

/* Skips to the first of @choices outside brackets. Returns: whether there is one. */
gboolean lg_words_seek (LgWords *words, const char *choices);

/* Takes brackets, if they are next. @inner is set to what is in them. */
gboolean lg_words_take_group (LgWords *words, LgWords *inner);

/* Takes what comes before the next comma outside brackets, and the comma. */
LgWords lg_words_take_item (LgWords *words);

/* These return NULL, or a NULL name, if something else is next. */
const char *lg_ddl_take_name (const LgDdl *ddl, LgWords *words);
LgDdlName lg_ddl_take_full_name (const LgDdl *ddl, LgWords *words);
const char *lg_ddl_take_string (const LgDdl *ddl, LgWords *words);

/* Returns: @words as they were written, on one line, and shortened if they are many. */
const char *lg_ddl_quote (const LgDdl *ddl, LgWords words);

/* lg-ddl-script.c */
LgVendor lg_ddl_guess_vendor (const char *text);
gboolean lg_ddl_read_statements (LgDdl *ddl, GError **error);

/* lg-ddl-create.c */
void lg_ddl_definition_free (gpointer data);

/* Returns: (nullable): the one with this name, and with its schema if both have one. */
LgDdlDefinition *lg_ddl_find (const GPtrArray *definitions, LgDdlName name);
LgDdlColumn *lg_ddl_find_column (const LgDdlDefinition *table, const char *name);

/* This and the functions of lg-ddl-alter.c take a whole statement. */
void lg_ddl_read_create (LgDdl *ddl, LgWords statement);

/* Reads a column or a constraint, as it stands between commas. */
void lg_ddl_read_item (LgDdl *ddl, LgDdlDefinition *table, LgWords item);

/* Reads a column's type, if one is next, and what follows it. */
void lg_ddl_read_column (LgDdl *ddl, LgDdlDefinition *table, LgDdlColumn *column, LgWords words);
void lg_ddl_add_other (LgDdlDefinition *table, LgWords words);

/* lg-ddl-alter.c */
void lg_ddl_read_alter (LgDdl *ddl, LgWords statement);
void lg_ddl_read_comment (LgDdl *ddl, LgWords statement);

/* lg-ddl-types.c */

typedef struct
{
  LgType type;
  const char *min, *max; /* literals, or NULL */
  int length;            /* these three are -1 for no limit */
  int before, after;
  const char *standard; /* or NULL */
  LgWords values;       /* of an enumeration */
  gboolean counts_bytes;
  gboolean is_numbered;
  gboolean is_computed;
  gboolean is_unknown;
} LgDdlType;

LgDdlType lg_ddl_read_type (const LgDdl *ddl, LgWords words);
gboolean lg_ddl_is_type (const LgLexeme *word);

/* lg-ddl-conditions.c */

/* Returns: (transfer full) (nullable): what a CHECK demands, if a condition can say it. In that of
 * a type, VALUE stands for @column (nullable). Terms on a text's length are added to @lengths. */
LgCondition *lg_ddl_read_condition (const LgDdl *ddl, const LgTable *table, const char *column,
                                    LgWords words, GPtrArray *lengths);

/* lg-ddl-checks.c. */

/* Returns: FALSE if it cannot be carried over. */
gboolean lg_ddl_add_check (LgDdl *ddl, LgTable *table, const LgDdlConstraint *check);
void lg_ddl_add_limits (LgDdl *ddl, LgTable *table, LgColumn *column, const LgDdlType *type);
void lg_ddl_add_not_empty (LgTable *table, const LgColumn *column);

/* lg-ddl-tables.c */
void lg_ddl_make_tables (LgDdl *ddl);

/* Returns: (nullable): the column that SQL means by @name (nullable). */
LgColumn *lg_ddl_match_column (const LgTable *table, const char *name);
