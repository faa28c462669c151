/* Writing SQL expressions that mean in a dialect what they mean in the engine. */
#pragma once

#include "exchange/sql/lg-compile.h"
#include "model/kinds/lg-kinds-private.h"

typedef enum
{
  LG_CLOCK_TODAY,
  LG_CLOCK_YESTERDAY,
  LG_CLOCK_NOW,
  LG_N_CLOCKS
} LgSqlClock;

extern const char *const lg_sql_clocks[LG_N_CLOCKS];

/* How a dialect's regular expressions differ. */
typedef struct
{
  const char *end;              /* of the text, and not before a last line break */
  const char *boundaries[2];    /* \b and \B, of ASCII words; or NULL */
  const char *escape_prefix[2]; /* before the hex digits of a code point; the second past U+FFFF */
  guint8 escape_digits[2];      /* 0: such a character stands for itself */
  const char *escape_suffix;
  gboolean looks_ahead;
  gboolean looks_behind;
  gboolean end_is_last; /* nothing after it matches, not even what may be empty */
  guint max_repeat;
  guint64 max_size; /* in characters, with each counted repeat written out */
} LgPatternSyntax;

/* How a dialect reads the values of the types other than text. */
typedef struct
{
  const char *cell;       /* from a column's value $1, or its cleaned text $2 */
  const char *whole_cell; /* if it differs for an integer: from its bare text $1, the value $2, the
                             cell $3 */
  gboolean takes_text;    /* the templates below do */

  /* Of a cell $1; null if it is not of that type. $2 is the value of a cell that has more digits
   * than the database keeps. */
  const char *values[LG_N_TYPES];
  const char *stand_in; /* for such a decimal: on the same side of every short literal, or $2 */
  const char *stop;     /* ends the query with the message $2, if it is reached for a cell $1 */
} LgTyping;

extern const LgTyping lg_sqlite_typing, lg_postgres_typing, lg_duckdb_typing, lg_spark_typing;

/* How a dialect spells things. In its templates, $1, $2 and $3 are the arguments. */
typedef struct
{
  char name_quote;
  const char *escaped_text; /* a literal with backslash escapes; NULL if there is none */
  const char *character;    /* from its code point, where there are no escapes */
  gboolean substitutes;     /* it replaces ${name} anywhere in a statement */
  const char *truths[2];
  const char *differs; /* null differs from every value, not from null */
  const char *divided;
  const char *greatest;
  const char *fence; /* ends a subquery whose expressions must not be copied into their uses */
  const char *row_number;
  guint max_columns;

  const char *literals[LG_N_TYPES]; /* of canonical text in quotes; NULL: as it is */
  gboolean has_double_decimals;     /* it has no exact numbers but integers */
  gboolean has_narrow_decimals;     /* 20 digits before the point and 18 after */
  const char *decimal_compare;      /* where the operators are not exact */
  const char *dates[LG_N_CLOCKS];
  const char *datetimes[LG_N_CLOCKS];
  const char *date_of;
  const char *has_fraction;

  const char *as_text; /* which compares by its bytes */
  const char *shown;   /* a column's value as a job would be sent it, where a cast differs */
  const char *trim;
  const char *compose;
  const LgTyping *typing;

  const char *position;
  const char *like;
  const char *const (*like_rewrites)[2];
  const char *matches;
  const LgPatternSyntax *patterns; /* NULL: the engine's own */
  const char *fold;                /* of every letter; may use lg_upper and lg_lower */
  gboolean folds_as_engine;        /* so that no cheaper form is needed */
  gboolean translates;
} LgSyntax;

const LgSyntax *lg_syntax_get (LgDialect dialect);

/* That of SQL rules: SQLite's, with the engine's functions. */
const LgSyntax *lg_syntax_get_own (void);

/* All SQL that it returns lives in its arena. */
struct _LgWriter
{
  const LgSyntax *syntax;
  const LgTable *table;
  gint64 now; /* 0: the database's clock */
  LgArena *arena;
  guint indent; /* of the lines that continue a condition */

  /* For each column. The values start as the quoted names. */
  const char **values;
  const char **old_values;
  const char **problems; /* NULL, or true of a cell that is not of its type; its value is null */
  const char *gone;      /* true of a row that a load deletes */

  const char *obstacle; /* why something just written is not exact; the caller clears it */
  gboolean needs_case;  /* lg_upper and lg_lower */
  gboolean needs_regexp;
  GHashTable *sets; /* a piece of a pattern that matches one character -> ours for it */
};

void lg_writer_init (LgWriter *writer, const LgSyntax *syntax, const LgTable *table, gint64 now);
void lg_writer_clear (LgWriter *writer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgWriter, lg_writer_clear)

#define lg_write(writer, ...) lg_arena_printf ((writer)->arena, __VA_ARGS__)

/* Notes the first obstacle. Returns: a stand-in, so that the caller need not stop. */
const char *lg_writer_give_up (LgWriter *writer, const char *format, ...) G_GNUC_PRINTF (2, 3);

const char *lg_write_filled (LgWriter *writer, const char *template, const char *const *arguments);
#define lg_write_template(writer, template, ...)                                                   \
  lg_write_filled ((writer), (template), (const char *const[3]){ __VA_ARGS__ })

const char *lg_write_name (LgWriter *writer, const char *name);
const char *lg_write_text (LgWriter *writer, const char *text);
const char *lg_write_shown (LgWriter *writer, const char *sent); /* a column's value, as text */
const char *lg_write_value (LgWriter *writer, LgType type, LgCell canonical);

/* A literal of the configuration, which may be the clock. */
const char *lg_write_literal (LgWriter *writer, LgType type, const char *literal);

/* Returns: (nullable): the database's clock, if @literal names it and the writer has none. */
const char *lg_write_clock (LgWriter *writer, LgType type, const char *literal);

/* @text made safe for the rest of a line that starts with two hyphens. */
const char *lg_write_remark (LgWriter *writer, const char *text);

const char *lg_write_list (LgWriter *writer, const GPtrArray *parts, const char *separator);

/* The same for AND and OR, in brackets of a length that every parser takes. */
const char *lg_write_chain (LgWriter *writer, const char *const *parts, guint n_parts,
                            const char *connective);

/* @text as text terms see it when they ignore case. If it will only be searched for, or tested to
 * equal, folded text made of @letters (nullable), other letters may keep their case. */
const char *lg_write_folded (LgWriter *writer, const char *text, const char *letters);

/* A SELECT of lg_upper and lg_lower: each letter that has a lower case, and that lower case. */
const char *lg_write_case_table (LgWriter *writer);

/* Whether @text matches the engine's regular expression @pattern. */
const char *lg_write_match (LgWriter *writer, const char *text, const char *pattern);

/* Whether @text is like the literal @pattern, minding case. */
const char *lg_write_like (LgWriter *writer, const char *text, const char *pattern);

/* True, false or null, as the engine finds the condition true, false or unknown. */
const char *lg_write_condition (LgWriter *writer, const LgCondition *condition);

/* True of a row that repeats the values of @columns, @among (nullable) those rows. Null repeats
 * nothing. */
const char *lg_write_repeat (LgWriter *writer, const GArray *columns, const char *among,
                             LgDuplicates which);

/* Returns: what a kind writes its SQL with. It has no cells and no emptiness yet. */
LgSqlScope lg_writer_get_scope (LgWriter *writer);

/* An SQL rule's clause, if it keeps to what all dialects can say. */
const char *lg_write_translated (LgWriter *writer, const char *clause);

/* An SQL rule's clause as it is, if SQLite gives it the same meaning without the engine. Adds the
 * names of the other tables that it reads to @targets. */
const char *lg_write_untranslated (LgWriter *writer, const LgConfig *config, const char *clause,
                                   GPtrArray *targets);
