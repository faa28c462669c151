/* How each dialect reads a cell as a value of its column's type. A database's own casts would
 * round, cut off or take what the engine refuses, so each is used only on what it reads exactly. */
#include "exchange/sql/lg-writer-private.h"

/* The templates are laid out as the SQL that they are. */
/* clang-format off */

#define BOOLEAN_OF_TEXT(yes, no)                                                                   \
  "CASE WHEN lower($1) IN ('1', 'true', 'yes', 'y', 't') THEN " yes                                \
  " WHEN lower($1) IN ('0', 'false', 'no', 'n', 'f') THEN " no " END"

/* @text if SQLite would write its whole seconds, the first @length characters, the same way. */
#define SQLITE_MOMENT(format, length, text)                                                        \
  "CASE WHEN strftime('" format "', " text ", '+0 days') = " text " THEN " text                    \
  " WHEN strftime('" format "', substr(" text ", 1, " length "), '+0 days') || '.'"                \
  " = rtrim(" text ", '0123456789') THEN rtrim(rtrim(" text ", '0'), '.') END"
#define SQLITE_AFTER_YEAR_0(value)                                                                 \
  ("CAST(CASE WHEN CAST($1 AS TEXT) >= '0001' THEN " value " END AS TEXT)")

#define SQLITE_EXPONENT_AT "instr(lower($1) || 'e', 'e')"
#define SQLITE_DIGITS(text) "trim(replace(" text ", '.', ''), '+-0')"
#define SQLITE_OWN_DIGITS SQLITE_DIGITS ("substr($1, 1, " SQLITE_EXPONENT_AT " - 1)")
#define SQLITE_ROUNDED "CAST(CAST($1 AS NUMERIC) AS INTEGER)"

/* The start of a number's text, with 13 or 14 of its digits. */
#define SQLITE_HEAD "substr($1, 1, length($1) - length(ltrim($1, '+-0.')) + 14)"

/* The outer casts give each column the affinity that it has in an SQL rule. */
const LgTyping lg_sqlite_typing = {
  .cell = "CASE WHEN typeof($1) = 'text' THEN $2 ELSE $1 END",
  .takes_text = TRUE,
  .values = {
    /* Text such as 1.000 could be a thousand. Other text must keep its digits. */
    [LG_TYPE_INTEGER] = (
      "CAST(CASE WHEN $1 <> " SQLITE_ROUNDED " THEN NULL WHEN typeof($1) <> 'text' THEN $1"
      " WHEN ltrim($1, '+-') GLOB '[1-9]*.000' AND length(ltrim($1, '+-')) <= 7 THEN NULL"
      " WHEN " SQLITE_OWN_DIGITS " = " SQLITE_DIGITS (SQLITE_ROUNDED) " THEN " SQLITE_ROUNDED
      " WHEN " SQLITE_DIGITS ("$1") " = " SQLITE_DIGITS ("CAST($1 AS INTEGER)") " THEN $1"
      " END AS INTEGER)"),
    /* Infinity minus infinity is not 0. */
    [LG_TYPE_DECIMAL] = (
      "CASE WHEN $1 - $1 IS NOT 0 OR $1 <> CAST($1 AS NUMERIC) THEN NULL"
      " WHEN typeof($1) <> 'text' OR length(" SQLITE_OWN_DIGITS ") <= 15"
      " OR $1 = CAST(CAST($1 AS INTEGER) AS TEXT) THEN CAST($1 AS NUMERIC) ELSE $2 END"),
    [LG_TYPE_BOOLEAN] = "CAST(" BOOLEAN_OF_TEXT ("1", "0") " AS INTEGER)",
    [LG_TYPE_DATE] = SQLITE_AFTER_YEAR_0 (
      "CASE WHEN replace($1, ' ', 'T') IN (date($1, '+0 days'), date($1, '+0 days') || 'T00:00:00')"
      " THEN date($1) END"),
    [LG_TYPE_TIME] = "CAST(" SQLITE_MOMENT ("%H:%M:%S", "8", "$1") " AS TEXT)",
    [LG_TYPE_DATETIME] = SQLITE_AFTER_YEAR_0 (
      "CASE WHEN date($1, '+0 days') = $1 THEN $1 || 'T00:00:00' ELSE "
      SQLITE_MOMENT ("%Y-%m-%dT%H:%M:%S", "19", "replace(rtrim($1, 'Z'), ' ', 'T')") " END"),
  },
  .stand_in = "CAST(CASE WHEN instr(" SQLITE_HEAD ", '.') = 0 THEN $1"
              " ELSE " SQLITE_HEAD " || '5' || substr($1, " SQLITE_EXPONENT_AT ") END AS REAL)",
  /* Only a trigger may raise an error, but a bad path is quoted in one. */
  .stop = "json_extract('{}', $2 || ' ' || $1)",
};

#define MINUTE "([01][0-9]|2[0-3]):[0-5][0-9]"

/* Through text, a float keeps the digits that it is shown with. NaN times 0 is not 0. */
#define POSTGRES_IS_NUMBER "$1 * 0 = 0"
#define POSTGRES_NUMBER "CAST(CAST($1 AS text) AS numeric)"

/* A bare literal takes the column's type, so these are in UTC with or without a time zone. */
#define POSTGRES_HAS_YEAR "$1 >= '0001-01-01 00:00:00+00' AND $1 < '10000-01-01 00:00:00+00'"
#define POSTGRES_UTC "TIMESTAMP 'epoch' + ($1 + INTERVAL '0' - '1970-01-01 00:00:00+00')"

/* Each operator also makes a column of another type an error. */
const LgTyping lg_postgres_typing = {
  .cell = "$1",
  .values = {
    [LG_TYPE_INTEGER] = (
      "CASE WHEN NOT " POSTGRES_IS_NUMBER " THEN NULL"
      " WHEN $1 BETWEEN -9999999 AND 9999999"
      " THEN CASE WHEN $1 = CAST($1 AS bigint) THEN CAST($1 AS bigint) END"
      " WHEN " POSTGRES_NUMBER " BETWEEN -9223372036854775808 AND 9223372036854775807"
      " AND " POSTGRES_NUMBER " % 1 = 0 THEN CAST(" POSTGRES_NUMBER " AS bigint) END"),
    [LG_TYPE_DECIMAL] = "CASE WHEN " POSTGRES_IS_NUMBER " THEN " POSTGRES_NUMBER " END",
    [LG_TYPE_BOOLEAN] = "($1 AND TRUE)",
    [LG_TYPE_DATE] = (
      "CASE WHEN " POSTGRES_HAS_YEAR " THEN CASE WHEN CAST(" POSTGRES_UTC " AS time) = '00:00'"
      " THEN CAST(" POSTGRES_UTC " AS date) END END"),
    /* The text tells 24:00, another zone than UTC, and an interval that is no time of day. */
    [LG_TYPE_TIME] = (
      "CASE WHEN CAST($1 AS text) ~ '^" MINUTE ":[0-9.]+([+]00)?$'"
      " THEN CAST($1 + INTERVAL '0' AS time) END"),
    [LG_TYPE_DATETIME] = "CASE WHEN " POSTGRES_HAS_YEAR " THEN " POSTGRES_UTC " END",
  },
};

/* DuckDB and Spark are given each cell's text, in one of these plain spellings. */
#define WHOLE "[+-]?[0-9]+"
#define NUMBER "[+-]?([0-9]+|[0-9]*[.][0-9]+)([eE][+-]?(0*[0-9]{1,3}|1000))?"
#define MAYBE_GROUPED "[+-]?[1-9][0-9]{0,2}[.][0-9]{3}"
#define DAY "([1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9])-[0-9]{2}-[0-9]{2}"
#define SECOND MINUTE ":[0-5][0-9]([.][0-9]{1,6}0*)?"
#define LONG_SECOND MINUTE ":[0-5][0-9][.][0-9]+"
#define OFFSET "[+-](0[0-9]|1[0-4])(:[0-5][0-9])?"
#define IN_UTC "(Z|[+]00(:00)?)?"
#define ZERO "[+-]?[0.]+([eE].*)?"
#define SMALL "[+-]?[0-9]([.][0-9]+)?[eE]-0*[1-9][0-9]*"

#define PART(pattern) "regexp_extract($1, '" pattern "', 1)"
#define DECIMAL(text) "try_cast(" text " AS DECIMAL(38, 18))"
#define EXPONENT "coalesce(try_cast(" PART ("[eE](.*)") " AS INT), 0)"

/* Of a NUMBER, if DECIMAL() need not round it. */
#define EXACT_DECIMAL(is)                                                                          \
  "CASE WHEN length(" PART ("[.]([0-9]*[1-9])") ") - " EXPONENT " <= 18 OR " is (ZERO)             \
  " THEN " DECIMAL ("$1") " END"
#define EXACT_INTEGER(is)                                                                          \
  "CASE WHEN " EXACT_DECIMAL (is) " % 1 = 0 THEN try_cast(" DECIMAL ("$1") " AS BIGINT) END"

/* The 5.000 of a DECIMAL is 5, though as text it could be 5000. The 1.2E7 of a DOUBLE has 8 digits
 * for a pattern. */
#define WHOLE_CELL(is)                                                                             \
  "CASE WHEN upper(substr(typeof($2), 1, 5)) IN ('DECIM', 'DOUBL', 'FLOAT') AND " is (NUMBER)      \
  " THEN coalesce(CAST(" EXACT_INTEGER (is) " AS STRING), $3) ELSE $3 END"

#define VALUES_OF_TEXT(is)                                                                         \
  [LG_TYPE_INTEGER] =                                                                              \
    "CASE WHEN " is (WHOLE) " THEN try_cast($1 AS BIGINT)"                                         \
    " WHEN " is (NUMBER) " AND NOT " is (MAYBE_GROUPED) " THEN " EXACT_INTEGER (is) " END",        \
  [LG_TYPE_DECIMAL] =                                                                              \
    "CASE WHEN " is (NUMBER) " THEN coalesce(" EXACT_DECIMAL (is) ", $2) END",                     \
  [LG_TYPE_BOOLEAN] = BOOLEAN_OF_TEXT ("TRUE", "FALSE"),                                           \
  [LG_TYPE_DATE] =                                                                                 \
    "CASE WHEN " is (DAY "([T ]00:00:00([.]0+)?(Z|" OFFSET ")?)?")                                 \
    " THEN try_cast(substr($1, 1, 10) AS DATE) END"

/* Halfway between its neighbours of 17 places, or beyond them all. */
#define STAND_IN(is)                                                                               \
  "coalesce(" DECIMAL (                                                                            \
    "CASE WHEN " is (SMALL) " THEN " PART ("^(-?)") " || '0.' || rpad(repeat('0', -1 - " EXPONENT  \
    ") || replace(" PART ("([0-9.]+)") ", '.', ''), 17, '0')"                                      \
    " WHEN " DECIMAL ("$1") " IS NULL"                                                             \
    " THEN " PART ("^(-?)") " || '99999999999999999999.99999999999999999'"                         \
    " ELSE nullif(" PART ("^([^.]*[.][0-9]{17})[0-9]*$") ", '') END || '5'") ", $2)"

#define DUCKDB_IS(pattern) "regexp_full_match($1, '" pattern "')"

const LgTyping lg_duckdb_typing = {
  .cell = "$2",
  .whole_cell = WHOLE_CELL (DUCKDB_IS),
  .takes_text = TRUE,
  .values = {
    VALUES_OF_TEXT (DUCKDB_IS),
    [LG_TYPE_TIME] = (
      "CASE WHEN " DUCKDB_IS (SECOND IN_UTC) " THEN try_cast(" PART ("([0-9:.]+)") " AS TIME)"
      " WHEN " DUCKDB_IS (LONG_SECOND IN_UTC) " THEN $2 END"),
    [LG_TYPE_DATETIME] = (
      "CASE WHEN " DUCKDB_IS (DAY "([T ]" SECOND "Z?)?") " THEN try_cast($1 AS TIMESTAMP)"
      " WHEN " DUCKDB_IS (DAY "[T ]" SECOND OFFSET)
      " THEN make_timestamp(epoch_us(try_cast($1 AS TIMESTAMPTZ)))"
      " WHEN " DUCKDB_IS (DAY "[T ]" LONG_SECOND "(Z|" OFFSET ")?") " THEN $2 END"),
  },
  .stand_in = STAND_IN (DUCKDB_IS),
  .stop = "error($2 || ' ' || $1)",
};

#define SPARK_IS(pattern) "$1 RLIKE '^" pattern "\\\\z'"

/* A time of day stays canonical text. */
const LgTyping lg_spark_typing = {
  .cell = "$2",
  .whole_cell = WHOLE_CELL (SPARK_IS),
  .takes_text = TRUE,
  .values = {
    VALUES_OF_TEXT (SPARK_IS),
    [LG_TYPE_TIME] = (
      "CASE WHEN " SPARK_IS (MINUTE ":[0-5][0-9]([.][0-9]+)?" IN_UTC)
      " THEN regexp_replace(" PART ("([0-9:.]+)") ","
      " '[.]0*$|(?<=[.][0-9]{0,99}[1-9])0+$', '') END"),
    [LG_TYPE_DATETIME] = (
      "CASE WHEN " SPARK_IS (DAY "([T ]" SECOND "Z?)?") " THEN try_cast($1 AS TIMESTAMP_NTZ)"
      " WHEN " SPARK_IS (DAY "[T ]" SECOND OFFSET)
      " THEN convert_timezone(" PART ("([+-][0-9:]+)$") ", 'UTC', try_cast($1 AS TIMESTAMP_NTZ))"
      " WHEN " SPARK_IS (DAY "[T ]" LONG_SECOND "(Z|" OFFSET ")?") " THEN $2 END"),
  },
  .stand_in = STAND_IN (SPARK_IS),
  .stop = "raise_error($2 || ' ' || $1)",
};

/* clang-format on */
