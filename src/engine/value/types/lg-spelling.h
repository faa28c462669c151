/* From cells as people spell them to canonical values.
 *
 * A cell with two readings, such as 03/04/2024, is a problem until the column's other cells have
 * settled it. Parsing therefore gathers evidence; once the whole column has been seen,
 * lg_spelling_settle() says whether reading it again would give a different result. */
#pragma once

#include "value/types/lg-type.h"

/* An ISO code, or a sign that has none of its own, such as $. Empty for no currency. */
typedef struct
{
  char name[4];
} LgCurrency;

/* In a column with more than these, none counts as the usual one. */
#define LG_MAX_CURRENCIES 12

/* What a column's cells show of its spelling. It starts as zeros. */
typedef struct
{
  guint32 dates; /* bits, private to the parser, as the next three are */
  guint32 forms;
  guint32 first_parts;
  guint32 last_parts;
  guint32 n_points;       /* 12.5 or 1,234,567 */
  guint32 n_commas;       /* 12,5 or 1.234.567 */
  guint32 n_open_points;  /* 1.234 */
  guint32 n_open_commas;  /* 1,234 */
  guint32 n_comma_groups; /* those of n_points that no slip makes: 1,234.5 or 1,234,567 */
  guint32 n_open_pounds;  /* £1,234, whose sign speaks for a thousand */
  guint32 n_open_euros;   /* 1.234 €, whose sign speaks against the plain reading */
  guint32 n_percentages;  /* these two leave out zeros, which are the same either way */
  guint32 n_plain;
  struct
  {
    LgCurrency currency;
    guint32 count;
  } currencies[LG_MAX_CURRENCIES];
  gboolean beside_commas; /* for the caller to set: some column of the file has decimal commas */
} LgEvidence;

/* Adds the evidence of @more cells of the same column. */
void lg_evidence_add (LgEvidence *evidence, LgEvidence more);
gboolean lg_evidence_shows_decimal_commas (LgEvidence evidence);

typedef struct
{
  LgType type;
  const char *format; /* strptime style, or NULL */
  char decimal_mark;  /* '.', ',' or 0 */
  GTimeZone *zone;    /* of date-times that name none; NULL for UTC */
  guint32 settled;    /* private bits; 0 until lg_spelling_settle() */

  gint64 now;           /* the clock for two-digit years, in microseconds; 0 for the real time */
  int earliest_year;    /* if above 0, two-digit years lie in the hundred from it on */
  gboolean excel_days;  /* a number is Excel's day number */
  char usual_order;     /* 'd', 'm' or 0: what comes first in dates that the column leaves open */
  char usual_mark;      /* the same for numbers: '.', ',' or 0 */
  gboolean is_bare;     /* takes no currency, percent sign, brackets or two-digit year */
  gboolean is_computed; /* its native numbers may be SQL's results, which have no unit */

  guint32 forms; /* private, and set with settled */
  LgCurrency currency;
} LgSpelling;

/* Returns: the spelling of the same column's values, rather than of its extract's cells. */
static inline LgSpelling
lg_spelling_for_values (const LgSpelling *spelling)
{
  return (LgSpelling){ spelling->type, .now = spelling->now,
                       .earliest_year = spelling->earliest_year,
                       .excel_days = spelling->excel_days };
}

typedef enum
{
  LG_PROBLEM_NONE,
  LG_PROBLEM_INVALID,
  LG_PROBLEM_NOT_THE_STATED_SPELLING,
  LG_PROBLEM_ERROR_CELL,
  LG_PROBLEM_HAS_FRACTION,
  LG_PROBLEM_TOO_LARGE,
  LG_PROBLEM_NO_SUCH_DATE,
  LG_PROBLEM_HAS_TIME,
  LG_PROBLEM_CLOCK_CHANGE,
  LG_PROBLEM_DAY_OR_MONTH,
  LG_PROBLEM_DECIMAL_MARK,
  LG_PROBLEM_LOST_DIGITS,
  LG_PROBLEM_DAY_NUMBER,
  LG_PROBLEM_OTHER_CURRENCY, /* these two only once the column is settled */
  LG_PROBLEM_PERCENT_OR_PLAIN,
  LG_PROBLEM_REPORTED, /* not of spelling: a job has no value for the cell, and has said why */
} LgProblem;

/* Types a column, from any thread. @values point into @cells or @arena, and are null where the cell
 * is null or has a problem. Sets every one of @problems (LgProblem), and adds to @evidence.
 * Returns: how many cells have a problem. */
guint lg_spelling_parse_many (const LgSpelling *spelling, const LgCell *cells, guint n_cells,
                              LgArena *arena, LgCell *values, guint8 *problems,
                              LgEvidence *evidence);

/* Types one cell that has no column around it. */
LgProblem lg_spelling_parse (const LgSpelling *spelling, LgCell cell, LgArena *arena,
                             LgCell *value);

/* Takes in a whole column's evidence. Returns: whether the column must be parsed again. */
gboolean lg_spelling_settle (LgSpelling *spelling, LgEvidence evidence);

/* Returns: (transfer full) (nullable): what the notes say of how the column was read. */
char *lg_spelling_dup_note (const LgSpelling *spelling, const char *column);

/* Returns: (transfer full): a sentence with cause and remedy. For two readings it gives each, and
 * names the setting that chooses one: format or decimal_mark. */
char *lg_spelling_dup_message (const LgSpelling *spelling, LgProblem problem, LgCell cell);

/* Returns: whether @cell is what would be left of the canonical value @whole if its end were cut
 * off, however it was spelled. @example (nullable) is another cell of the column. */
gboolean lg_spelling_is_beginning (const LgSpelling *spelling, LgCell cell, LgCell whole,
                                   const char *example, LgArena *arena);

/* One way to read a cell that has two, and the column setting that chooses it. */
typedef struct
{
  char *label;  /* "3 April 2024" */
  char *format; /* or NULL */
  char decimal_mark;
  char order; /* what a date has first: 'd', 'm' or 'y' */
} LgReading;

/* Returns: (transfer full) (element-type LgReading): two readings, three for 01/02/03, or none if
 * @cell is not open to several. */
GPtrArray *lg_spelling_list_readings (LgType type, LgCell cell);

/* The same, with the century that @column gives to two-digit years. */
GPtrArray *lg_spelling_list_readings_in (const LgSpelling *column, LgCell cell);

#define LG_SPELLING_ERROR (lg_spelling_error_quark ())
GQuark lg_spelling_error_quark (void);

typedef enum
{
  LG_SPELLING_ERROR_FORMAT,
  LG_SPELLING_ERROR_TIME_ZONE,
} LgSpellingError;

/* Returns: whether values of @type can be read with this strptime-style format. */
gboolean lg_spelling_check_format (LgType type, const char *format, GError **error);

/* Returns: (transfer full) (nullable): a canonical date, time or date-time written in @format. */
char *lg_spelling_dup_formatted (const char *value, const char *format);

/* Returns: (transfer full): a cell in @format, for people who cannot read one. */
char *lg_spelling_dup_example (const char *format);

/* Returns: (transfer full) (nullable): the zone with this name; NULL, with @error, if unknown. */
GTimeZone *lg_time_zone_new (const char *name, GError **error);
