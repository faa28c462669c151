/* Everything in which the dialects differ, but for how they read typed cells. */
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
  .end_is_last = TRUE,
  .max_repeat = 65535,
  /* The shell numbers its steps in 16 bits, and matches wrongly beyond them. */
  .max_size = 65000,
};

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
  .typing = &lg_sqlite_typing,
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
  .max_size = 300000,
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
  /* A cast would give an inet its mask, and take a char(n)'s spaces. A boolean needs one, and so
   * does null. JSON has a date in ISO form, whatever the session's DateStyle. */
  .shown = "CASE WHEN concat($1) COLLATE \"C\" IN ('', 't', 'f') THEN CAST($1 AS text)"
           " WHEN pg_typeof($1) = 'date'::regtype THEN to_json($1) #>> '{}' ELSE concat($1) END",
  .trim = "btrim($1, $2)",
  .compose = "normalize($1, NFC)",
  .typing = &lg_postgres_typing,
  .position = "strpos",
  .like_rewrites = like_with_escape,
  .matches = "$1 ~ $2",
  .patterns = &postgres_patterns,
  .fold = FOLD ("octet_length"),
};

static const LgPatternSyntax duckdb_patterns = {
  .end = "$",
  /* RE2 would find \B between the bytes of one character. */
  .boundaries = { "\\b" },
  .escape_prefix = { "\\x{", "\\x{" },
  .escape_digits = { 2, 2 },
  .escape_suffix = "}",
  .max_repeat = 1000,
  /* RE2 has room for 700,000 steps, and a set can take two for each of its characters. */
  .max_size = 330000,
};

#define DUCKDB_NOW "make_timestamp(epoch_us(now()))"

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
  .as_text = "CAST($1 AS VARCHAR) COLLATE \"C\"",
  /* trim() builds a set of its characters for each row, which costs ten times this test. */
  .trim = "CASE WHEN ascii($1) BETWEEN 33 AND 126 AND ascii(right($1, 1)) BETWEEN 33 AND 126"
          " THEN $1 ELSE trim($1, $2) END",
  .compose = "nfc_normalize($1)",
  .typing = &lg_duckdb_typing,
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
  .max_size = G_MAXUINT64,
};

#define SPARK_NOW                                                                                  \
  "TIMESTAMP_NTZ '1970-01-01' + INTERVAL 1 MICROSECOND * unix_micros(current_timestamp())"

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
  .as_text = "CAST($1 AS STRING) COLLATE UTF8_BINARY",
  .trim = "btrim($1, $2)",
  .typing = &lg_spark_typing,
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
