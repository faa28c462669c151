/* The functions that rewritten SQL calls.
 *
 * Numbers pass between them as decimals are stored: as an integer or a float if that loses nothing,
 * and else as canonical text, which is a "long" number. Each number so has one form, and SQLite
 * tells equal ones apart and orders short ones rightly by itself. Where text may come too, a long
 * number is "marked" by being a blob. */
#pragma once

#include <sqlite3.h>

#define LG_MAX_OPERANDS 100

/* What lg_native() demands of a number that SQLite is to work on by itself. */
typedef enum
{
  LG_NATIVE_UNMARKED,
  LG_NATIVE_SHORT,
  LG_NATIVE_HALVES,
  LG_NATIVE_WHOLE,
} LgNativeDemand;

/* Each returns SQLite's result code. */
int lg_sql_add_exact_functions (sqlite3 *db);
int lg_sql_add_date_functions (sqlite3 *db, const char *vfs);

/* Before the name of a date function, these make it fail where a modifier would give null. */
#define LG_SQL_JUDGED_DATE "lg_judged_"
#define LG_SQL_STORED_DATE "lg_stored_"

/* Returns: whether @text starts with a day, as YYYY-MM-DD, that the calendar does not have. */
int lg_sql_is_no_date (const char *text);
