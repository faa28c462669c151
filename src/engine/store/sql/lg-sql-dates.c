/* SQLite takes 2024-02-30 for a date: itself, or 1 March, by version and by function. These take it
 * for none, and leave all else to SQLite's own, which they hide and so call on another connection.
 * SQLite also gives null for a date that it cannot move, which a job must not take in silence. */
#include <glib/gi18n-lib.h>

#include "store/lg-exact-sql-private.h"
#include "store/sql/exact/lg-exact-functions-private.h"

#define MAX_KEPT_ARGUMENTS 8
#define CALENDAR_CYCLE 400

static const char *const names[] = { "date",      "time",      "datetime",
                                     "julianday", "unixepoch", "strftime" };

typedef enum
{
  USE_QUERY,
  USE_CONDITION, /* a date beyond the year 9999 is only unknown */
  USE_VALUE,
  N_USES,
} Use;

static const char *const prefixes[N_USES] = { "", LG_SQL_JUDGED_DATE, LG_SQL_STORED_DATE };

typedef struct
{
  const char *vfs;
  sqlite3 *db; /* opened at the first call */
  sqlite3_stmt *calls[G_N_ELEMENTS (names)][MAX_KEPT_ARGUMENTS];
} Calendar;

typedef struct
{
  Calendar *calendar; /* counted */
  guint index;
  Use use;
} Function;

static gboolean
has_shape (LgCell text, const char *shape)
{
  for (guint32 i = 0; shape[i] != '\0'; i++)
    if (i == text.len
        || (shape[i] == '0' ? !g_ascii_isdigit (text.text[i]) : text.text[i] != shape[i]))
      return FALSE;
  return TRUE;
}

gboolean
lg_sql_has_moment_shape (LgCell text)
{
  return has_shape (text, "0000-00-00") || has_shape (text, "00:00");
}

int
lg_sql_is_no_date (const char *text)
{
  text += *text == '-';
  if (!has_shape (lg_cell_from_string (text), "0000-00-00"))
    return FALSE;

  /* GLib has no year 0. */
  return !g_date_valid_dmy ((GDateDay) ((text[8] - '0') * 10 + text[9] - '0'),
                            (GDateMonth) g_ascii_strtoll (text + 5, NULL, 10),
                            (GDateYear) (g_ascii_strtoll (text, NULL, 10) + CALENDAR_CYCLE));
}

static sqlite3_stmt *
prepare_call (Calendar *calendar, const char *name, int n_values)
{
  g_autoptr (GString) sql = g_string_new (NULL);
  sqlite3_stmt *call = NULL;

  g_string_printf (sql, "SELECT %s(", name);
  for (int i = 0; i < n_values; i++)
    g_string_append (sql, i > 0 ? ", ?" : "?");
  g_string_append_c (sql, ')');
  if (calendar->db == NULL)
    sqlite3_open_v2 (":memory:", &calendar->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                     calendar->vfs);
  sqlite3_prepare_v2 (calendar->db, sql->str, -1, &call, NULL);
  return call;
}

static gboolean
gives_moment (Calendar *calendar, sqlite3_value *moment, sqlite3_value *modifier)
{
  const char *sql = modifier == NULL
                        ? "SELECT julianday(?1)"
                        : "SELECT coalesce(julianday('2000-01-01', ?1), julianday(1, ?1))";
  g_autoptr (sqlite3_stmt) statement = NULL;

  return sqlite3_prepare_v2 (calendar->db, sql, -1, &statement, NULL) == SQLITE_OK
         && sqlite3_bind_value (statement, 1, modifier != NULL ? modifier : moment) == SQLITE_OK
         && sqlite3_step (statement) == SQLITE_ROW
         && sqlite3_column_type (statement, 0) != SQLITE_NULL;
}

/* Returns: why a call gave null although it had a date and modifiers, or NULL if that is right. */
static char *
explain_null (const Function *function, sqlite3_value **values, int n_values)
{
  if (function->use == USE_QUERY || n_values < 2)
    return NULL;
  for (int i = 0; i < n_values; i++)
    if (sqlite3_value_type (values[i]) == SQLITE_NULL)
      return NULL;
  if (!gives_moment (function->calendar, values[0], NULL))
    return NULL;
  for (int i = 1; i < n_values; i++)
    if (!gives_moment (function->calendar, NULL, values[i]))
      return g_strdup_printf (
          _ ("A date cannot be moved by “%s”. Write a number and a unit, such as "
             "“3 days” or “-1 month”."),
          sqlite3_value_text (values[i]));
  return function->use == USE_VALUE ? g_strdup_printf (
             _ ("Moving “%s” by “%s” gives no date between the years 0 and 9999. "
                "Leave that date out with CASE."),
             sqlite3_value_text (values[0]), sqlite3_value_text (values[1]))
                                    : NULL;
}

static void
call_function (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  const Function *function = sqlite3_user_data (context);
  Calendar *calendar = function->calendar;
  int moment = g_str_equal (names[function->index], "strftime");
  sqlite3_stmt *passing = NULL;
  g_autofree char *fault = NULL;
  sqlite3_stmt **call =
      n_values < MAX_KEPT_ARGUMENTS ? &calendar->calls[function->index][n_values] : &passing;

  if (moment < n_values && sqlite3_value_type (values[moment]) == SQLITE_TEXT
      && lg_sql_is_no_date ((const char *) sqlite3_value_text (values[moment])))
    return;
  if (*call == NULL)
    *call = prepare_call (calendar, names[function->index], n_values);
  for (int i = 0; *call != NULL && i < n_values; i++)
    sqlite3_bind_value (*call, i + 1, values[i]);
  if (*call == NULL || sqlite3_step (*call) != SQLITE_ROW)
    fault = g_strdup (sqlite3_errmsg (calendar->db));
  else if (sqlite3_column_type (*call, 0) == SQLITE_NULL)
    fault = explain_null (function, values + moment, n_values - moment);
  if (fault != NULL)
    sqlite3_result_error (context, fault, -1);
  else
    sqlite3_result_value (context, sqlite3_column_value (*call, 0));
  sqlite3_reset (*call);
  sqlite3_finalize (passing);
}

static void
calendar_clear (gpointer data)
{
  Calendar *calendar = data;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    for (gsize n_values = 0; n_values < MAX_KEPT_ARGUMENTS; n_values++)
      sqlite3_finalize (calendar->calls[i][n_values]);
  sqlite3_close (calendar->db);
}

static void
function_free (void *data)
{
  g_rc_box_release_full (((Function *) data)->calendar, calendar_clear);
  g_free (data);
}

int
lg_sql_add_date_functions (sqlite3 *db, const char *vfs)
{
  Calendar *calendar = g_rc_box_new0 (Calendar);
  int status = SQLITE_OK;

  calendar->vfs = vfs;
  for (Use use = 0; use < N_USES; use++)
    for (guint i = 0; status == SQLITE_OK && i < G_N_ELEMENTS (names); i++)
      {
        Function function = { g_rc_box_acquire (calendar), i, use };
        g_autofree char *name = g_strconcat (prefixes[use], names[i], NULL);

        status = sqlite3_create_function_v2 (
            db, name, -1, SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS,
            g_memdup2 (&function, sizeof function), call_function, NULL, NULL, function_free);
      }
  g_rc_box_release_full (calendar, calendar_clear);
  return status;
}
