/* Everything in which the dialects differ. */
#include "exchange/sql/lg-writer-private.h"

#include <glib/gi18n-lib.h>

const LgChoice lg_dialects[] = {
  { "sqlite", N_ ("SQLite") },
  { "postgres", N_ ("PostgreSQL") },
  { "duckdb", N_ ("DuckDB") },
  { "spark", N_ ("Spark SQL") },
  { NULL },
};

/* SQLite's LIKE cannot mind case, so patterns are rewritten for GLOB. */
static const char *const like_to_glob[][2] = {
  { "[", "[[]" }, { "*", "[*]" }, { "?", "[?]" }, { "%", "*" }, { "_", "?" }, { NULL },
};
static const char *const like_with_escape[][2] = { { "\\", "\\\\" }, { NULL } };
static const char *const like_as_it_is[][2] = { { NULL } };

#define BOOLEAN_OF_TEXT(yes, no)                                                                   \
  "CASE WHEN lower($1) IN ('1', 'true', 'yes', 'y') THEN " yes                                     \
  " WHEN lower($1) IN ('0', 'false', 'no', 'n') THEN " no " END"

#define SQLITE_BASICS                                                                              \
  .name_quote = '"', .truths = { "0", "1" }, .differs = "IS NOT", .position = "instr",             \
  .like = "GLOB", .like_rewrites = like_to_glob,                                                   \
  .dates = { "date('now')", "date('now', '-1 day')" },                                             \
  .datetimes = {                                                                                   \
    "strftime('%Y-%m-%dT00:00:00', 'now')",                                                        \
    "strftime('%Y-%m-%dT00:00:00', 'now', '-1 day')",                                              \
    "rtrim(rtrim(strftime('%Y-%m-%dT%H:%M:%f', 'now'), '0'), '.')",                                \
  }

static const LgSyntax own = {
  SQLITE_BASICS,
  .decimal_compare = "decimal_cmp($1, $2)",
  .matches = "REGEXP_LIKE($1, $2)",
  .fold = "casefold($1)",
  .folds_as_engine = TRUE,
};

/* The program that runs the query supplies regexp(), so only what all of them agree on is used. */
static const LgPatternSyntax sqlite_patterns = {
  .end = "$",
  .escape_prefix = { "\\x" },
  .escape_digits = { 2 },
  .escape_suffix = "",
  .max_repeat = 65535,
};

/* @text if SQLite would write its whole seconds, the first @length characters, the same way. */
#define SQLITE_MOMENT(format, length, text)                                                        \
  "CASE WHEN strftime('" format "', " text ", '+0 days') = " text " THEN " text                    \
  " WHEN strftime('" format "', substr(" text ", 1, " length "), '+0 days') || '.' = rtrim(" text  \
  ", '0123456789') THEN rtrim(rtrim(" text ", '0'), '.') END"

/* The outer casts give each column the affinity that it has in an SQL rule. */
static const LgSyntax sqlite = {
  SQLITE_BASICS,
  .character = "char",
  .divided = "/",
  .greatest = "max",
  .fence = "LIMIT -1 OFFSET 0",
  .row_number = "row_number() OVER ()",
  .max_columns = 2000,
  .has_double_decimals = TRUE,
  .date_of = "substr($1, 1, 10)",
  .has_fraction = "length($1) > 19",
  .as_text = "CAST($1 AS TEXT) COLLATE BINARY",
  .trim = "trim($1, $2)",
  .typed_cell = "CASE WHEN typeof($1) = 'text' THEN $2 ELSE $1 END",
  .stored_cell = "$1",
  .types_text = TRUE,
  .values = {
      [LG_TYPE_INTEGER] = ("CAST(CASE WHEN $1 = CAST(CAST($1 AS NUMERIC) AS INTEGER)"
                          " THEN CAST($1 AS NUMERIC) END AS INTEGER)"),
      [LG_TYPE_DECIMAL] = ("CASE WHEN typeof($1) IN ('integer', 'real') THEN $1"
                          " WHEN $1 = CAST($1 AS NUMERIC) AND (length(trim(replace($1, '.', ''),"
                          " '+-0')) <= 15 OR $1 = CAST(CAST($1 AS INTEGER) AS TEXT))"
                          " THEN CAST($1 AS NUMERIC) END"),
      [LG_TYPE_BOOLEAN] = "CAST(" BOOLEAN_OF_TEXT ("1", "0") " AS INTEGER)",
      [LG_TYPE_DATE] = "CAST(CASE WHEN date($1, '+0 days') = $1 THEN $1 END AS TEXT)",
      [LG_TYPE_TIME] = "CAST(" SQLITE_MOMENT ("%H:%M:%S", "8", "$1") " AS TEXT)",
      [LG_TYPE_DATETIME] = "CAST(" SQLITE_MOMENT (
          "%Y-%m-%dT%H:%M:%S", "19", "replace(rtrim($1, 'Z'), ' ', 'T')") " AS TEXT)",
  },
  .matches = "$1 REGEXP $2",
  .patterns = &sqlite_patterns,
  /* SQLite has no translate(), and its lower() knows only ASCII. */
  .fold = "CASE WHEN length($1) = length(CAST($1 AS BLOB)) THEN lower($1) ELSE"
          " (WITH RECURSIVE lg_fold(lg_done, lg_rest) AS (SELECT '', $1 UNION ALL SELECT lg_done"
          " || coalesce(substr(lg_lower, nullif(instr(lg_upper, substr(lg_rest, 1, 1)), 0), 1),"
          " substr(lg_rest, 1, 1)), substr(lg_rest, 2) FROM lg_fold WHERE lg_rest <> '')"
          " SELECT lg_done FROM lg_fold WHERE lg_rest = '') END",
};

#define STANDARD_BASICS                                                                            \
  .truths = { "FALSE", "TRUE" }, .differs = "IS DISTINCT FROM", .greatest = "greatest",            \
  .date_of = "CAST($1 AS DATE)", .like = "LIKE", .translates = TRUE

#define CLOCKS(now, yesterday, timestamp)                                                          \
  .dates = { "CAST(" now " AS DATE)", "CAST(" yesterday " AS DATE)" },                             \
  .datetimes = { "CAST(CAST(" now " AS DATE) AS " timestamp ")",                                   \
                 "CAST(CAST(" yesterday " AS DATE) AS " timestamp ")", "(" now ")" }

/* lower() depends on the locale or the Unicode version, so it is trusted with ASCII only. */
#define FOLD(size)                                                                                 \
  "CASE WHEN " size "($1) = length($1) THEN lower($1) ELSE translate($1, lg_upper, lg_lower) END"

static const LgPatternSyntax postgres_patterns = {
  .end = "$",
  .boundaries = { "((?<=[0-9A-Z_a-z])(?![0-9A-Z_a-z])|(?<![0-9A-Z_a-z])(?=[0-9A-Z_a-z]))",
                  "((?<=[0-9A-Z_a-z])(?=[0-9A-Z_a-z])|(?<![0-9A-Z_a-z])(?![0-9A-Z_a-z]))" },
  .escape_prefix = { "\\u", "\\U" },
  .escape_digits = { 4, 8 },
  .escape_suffix = "",
  .looks_ahead = TRUE,
  .looks_behind = TRUE,
  .max_repeat = 255,
};

#define POSTGRES_NOW "now() AT TIME ZONE 'UTC'"

static const LgSyntax postgres = {
  STANDARD_BASICS,
  CLOCKS (POSTGRES_NOW, POSTGRES_NOW " - INTERVAL '1 day'", "timestamp"),
  .name_quote = '"',
  .escaped_text = "E'$1'",
  .divided = "/",
  .fence = "OFFSET 0",
  .row_number = "row_number() OVER ()",
  .max_columns = 1600,
  .literals = { [LG_TYPE_DATE] = "DATE $1",
                [LG_TYPE_TIME] = "TIME $1",
                [LG_TYPE_DATETIME] = "TIMESTAMP $1" },
  .has_fraction = "date_trunc('second', $1) <> $1",
  .as_text = "CAST($1 AS text) COLLATE \"C\"",
  .trim = "btrim($1, $2)",
  .compose = "normalize($1, NFC)",
  .typed_cell = "$1",
  .stored_cell = "$1",
  .values = {
      [LG_TYPE_INTEGER] = ("CASE WHEN $1 NOT BETWEEN -9223372036854775808 AND 9223372036854775807"
                          " THEN NULL WHEN $1 = CAST($1 AS bigint) THEN CAST($1 AS bigint) END"),
      /* Through text, a float keeps the digits that it is shown with. NaN minus NaN is not 0. */
      [LG_TYPE_DECIMAL] = "CASE WHEN $1 - $1 = 0 THEN CAST(CAST($1 AS text) AS numeric) END",
      /* These two change nothing, but make a column of another type an error. */
      [LG_TYPE_BOOLEAN] = "($1 AND TRUE)",
      [LG_TYPE_TIME] = "$1 + INTERVAL '0'",
      [LG_TYPE_DATE] = "CASE WHEN isfinite($1) AND $1 = CAST($1 AS date) THEN CAST($1 AS date) END",
      /* The bare literal takes the column's type, so this is UTC with or without a time zone. */
      [LG_TYPE_DATETIME] = ("CASE WHEN isfinite($1)"
                           " THEN TIMESTAMP 'epoch' + ($1 - '1970-01-01 00:00:00+00') END"),
  },
  .position = "strpos",
  .like_rewrites = like_with_escape,
  .matches = "$1 ~ $2",
  .patterns = &postgres_patterns,
  .fold = FOLD ("octet_length"),
};

/* The plain spellings. DuckDB and Spark would round or cut off what these do not match. */
#define WHOLE "[+-]?[0-9]+"
#define ZEROS "([.]00?|[.]0000+)?"
#define FIXED_POINT WHOLE "([.][0-9]{1,18}0*)?"
#define FLOATING_POINT WHOLE "([.][0-9]+)?[eE]" WHOLE
#define DAY "[0-9]{4}-[0-9]{2}-[0-9]{2}"
#define MINUTE "([01][0-9]|2[0-3]):[0-5][0-9]"
#define SECOND MINUTE ":[0-5][0-9]([.][0-9]{1,6}0*)?"
#define OFFSET "[+-](0[0-9]|1[0-4])"

#define DECIMAL_OF_TEXT(is)                                                                        \
  "CASE WHEN " is (FIXED_POINT) " OR " is (                                                        \
      FLOATING_POINT) " AND CAST(CAST(try_cast($1 AS DECIMAL(38, 18)) AS STRING) AS DOUBLE) = "    \
                      "try_cast($1 AS DOUBLE)"                                                     \
                      " THEN try_cast($1 AS DECIMAL(38, 18)) END"

#define VALUES_OF_TEXT(is)                                                                         \
  [LG_TYPE_INTEGER] = "try_cast(regexp_extract($1, '^(" WHOLE ")" ZEROS "$', 1) AS BIGINT)",       \
  [LG_TYPE_DECIMAL] = DECIMAL_OF_TEXT (is), [LG_TYPE_BOOLEAN] = BOOLEAN_OF_TEXT ("TRUE", "FALSE"), \
  [LG_TYPE_DATE] = "CASE WHEN " is (DAY "([T ]00:00:00)?") " THEN try_cast($1 AS DATE) END"

static const LgPatternSyntax duckdb_patterns = {
  .end = "$",
  /* RE2 would find \B between the bytes of one character. */
  .boundaries = { "\\b" },
  .escape_prefix = { "\\x{", "\\x{" },
  .escape_digits = { 2, 2 },
  .escape_suffix = "}",
  .max_repeat = 1000,
};

#define DUCKDB_NOW "make_timestamp(epoch_us(now()))"
#define DUCKDB_IS(pattern) "regexp_full_match($1, '" pattern "')"

static const LgSyntax duckdb = {
  STANDARD_BASICS,
  CLOCKS (DUCKDB_NOW, DUCKDB_NOW " - INTERVAL 1 DAY", "TIMESTAMP"),
  .name_quote = '"',
  .character = "chr",
  .divided = "//",
  .row_number = "row_number() OVER ()",
  .max_columns = G_MAXUINT,
  .literals = { [LG_TYPE_DATE] = "DATE $1",
                [LG_TYPE_TIME] = "TIME $1",
                [LG_TYPE_DATETIME] = "TIMESTAMP $1" },
  .has_narrow_decimals = TRUE,
  .has_fraction = "date_trunc('second', $1) <> $1",
  .as_text = "CAST($1 AS VARCHAR)",
  /* trim() builds a set of its characters for each row, which costs ten times this test. */
  .trim = "CASE WHEN ascii($1) BETWEEN 33 AND 126 AND ascii(right($1, 1)) BETWEEN 33 AND 126"
          " THEN $1 ELSE trim($1, $2) END",
  .compose = "nfc_normalize($1)",
  .typed_cell = "$2",
  .stored_cell = "CAST($1 AS STRING)",
  .types_text = TRUE,
  .values = {
      VALUES_OF_TEXT (DUCKDB_IS),
      [LG_TYPE_TIME] = "CASE WHEN " DUCKDB_IS (SECOND) " THEN try_cast($1 AS TIME) END",
      [LG_TYPE_DATETIME] = "CASE WHEN " DUCKDB_IS (DAY "([T ]" SECOND "Z?)?")
                           " THEN try_cast($1 AS TIMESTAMP)"
                           " WHEN " DUCKDB_IS (DAY "[T ]" SECOND OFFSET "(:[0-5][0-9])?")
                           " THEN make_timestamp(epoch_us(try_cast($1 AS TIMESTAMPTZ))) END",
  },
  .position = "strpos",
  .like_rewrites = like_as_it_is,
  .matches = "regexp_matches($1, $2)",
  .patterns = &duckdb_patterns,
  .fold = FOLD ("strlen"),
};

/* Java counts a look behind, and the places between characters, in UTF-16 units. */
static const LgPatternSyntax spark_patterns = {
  .end = "\\z",
  .boundaries = { "((?<=[0-9A-Z_a-z])(?![0-9A-Z_a-z])|(?<![0-9A-Z_a-z])(?=[0-9A-Z_a-z]))" },
  .escape_prefix = { "\\x{", "\\x{" },
  .escape_digits = { 2, 2 },
  .escape_suffix = "}",
  .looks_ahead = TRUE,
  .max_repeat = 65535,
};

#define SPARK_NOW                                                                                  \
  "TIMESTAMP_NTZ '1970-01-01' + INTERVAL 1 MICROSECOND * unix_micros(current_timestamp())"
#define SPARK_IS(pattern) "$1 RLIKE '^" pattern "$'"

/* Spark has no type for a time of day, so that stays canonical text. */
static const LgSyntax spark = {
  STANDARD_BASICS,
  CLOCKS (SPARK_NOW, SPARK_NOW " - INTERVAL 1 DAY", "TIMESTAMP_NTZ"),
  .name_quote = '`',
  .escaped_text = "'$1'",
  .substitutes = TRUE,
  .divided = "div",
  /* row_number() would bring every row to one executor. */
  .row_number = "monotonically_increasing_id() + 1",
  .max_columns = G_MAXUINT,
  .literals = { [LG_TYPE_DATE] = "DATE $1", [LG_TYPE_DATETIME] = "TIMESTAMP_NTZ $1" },
  .has_narrow_decimals = TRUE,
  .has_fraction = "extract(SECOND FROM $1) % 1 <> 0",
  .as_text = "CAST($1 AS STRING)",
  .trim = "btrim($1, $2)",
  .typed_cell = "$2",
  .stored_cell = "CAST($1 AS STRING)",
  .types_text = TRUE,
  .values = {
      VALUES_OF_TEXT (SPARK_IS),
      [LG_TYPE_TIME] = "CASE WHEN " SPARK_IS (MINUTE ":[0-5][0-9]([.][0-9]+)?")
                       " THEN regexp_replace($1, '[.]0*$|(?<=[.][0-9]{0,99}[1-9])0+$', '') END",
      [LG_TYPE_DATETIME] = "CASE WHEN " SPARK_IS (DAY "([T ]" SECOND "Z?)?")
                           " THEN try_cast($1 AS TIMESTAMP_NTZ)"
                           " WHEN " SPARK_IS (DAY "[T ]" SECOND OFFSET ":[0-5][0-9]")
                           " THEN convert_timezone(right($1, 6), 'UTC',"
                           " try_cast($1 AS TIMESTAMP_NTZ)) END",
  },
  .position = "instr",
  .like_rewrites = like_with_escape,
  .matches = "$1 RLIKE $2",
  .patterns = &spark_patterns,
  .fold = FOLD ("octet_length"),
};

const LgSyntax *
lg_syntax_get (LgDialect dialect)
{
  static const LgSyntax *const syntaxes[LG_N_DIALECTS] = { &sqlite, &postgres, &duckdb, &spark };

  return syntaxes[dialect];
}

const LgSyntax *
lg_syntax_get_own (void)
{
  return &own;
}
