#include "model/kinds/lg-kinds-private.h"

#include "value/types/lg-spelling.h"

#define DATE_LENGTH (sizeof "2024-01-31" - 1)

typedef struct
{
  LgCheck check;
  char *column;
  char *time_zone;
} Fresh;

static const LgField fields[] = {
  { "column", &lg_codec_column, offsetof (Fresh, column), .flags = LG_FIELD_NEEDED,
    .types = LG_DATED_TYPES, .label = N_ ("Column") },
  { "time_zone", &lg_codec_word, offsetof (Fresh, time_zone),
    .title = N_ ("Time Zone, Such As Europe/Paris (empty: UTC)"), .laxer = LG_LAXER_NEVER },
  { NULL },
};

static gboolean
validate (gconstpointer item, const LgTable *table, GError **error)
{
  return lg_require_time_zone (((const Fresh *) item)->time_zone, error);
}

static char *
describe (gconstpointer item)
{
  const Fresh *check = item;
  return g_strdup_printf (_ ("the latest %s is from today in %s"), lg_or_dots (check->column),
                          check->time_zone != NULL ? check->time_zone : "UTC");
}

static void
see (LgChecking *checking, const LgValues *rows)
{
  const LgCell *values = rows->values[checking->judge->index];
  LgCell latest = lg_cell_from_string (g_datalist_get_data (checking->seen, "latest"));

  for (guint row = 0; row < rows->n_rows; row++)
    if (values[row].text != NULL
        && (latest.text == NULL || lg_value_compare (LG_TYPE_TEXT, values[row], latest) > 0))
      latest = values[row];
  if (latest.text != NULL)
    g_datalist_set_data_full (checking->seen, "latest", lg_cell_dup_string (latest), g_free);
}

static char *
dup_date_in_zone (gint64 microseconds, GTimeZone *zone)
{
  g_autoptr (GDateTime) utc = g_date_time_new_from_unix_utc (microseconds / G_USEC_PER_SEC);
  g_autoptr (GDateTime) local = utc != NULL ? g_date_time_to_timezone (utc, zone) : NULL;

  return local != NULL ? g_date_time_format (local, "%F") : g_strdup ("");
}

static void
finish (LgChecking *checking)
{
  const Fresh *check = checking->judge->item;
  const char *latest = g_datalist_get_data (checking->seen, "latest");
  g_autoptr (GTimeZone) zone =
      check->time_zone != NULL ? lg_time_zone_new (check->time_zone, NULL) : g_time_zone_new_utc ();
  g_autofree char *today = dup_date_in_zone (checking->judge->now, zone);

  if (latest == NULL)
    {
      checking->report (checking, NULL, NULL,
                        _ ("“%s” has no values, so the extract is not known to be today’s."),
                        check->column);
      return;
    }
  checking->figure =
      strlen (latest) > DATE_LENGTH
          ? dup_date_in_zone (lg_datetime_to_unix (lg_cell_from_string (latest)), zone)
          : g_strdup (latest);
  if (!g_str_equal (checking->figure, today))
    checking->report (checking, NULL, latest,
                      _ ("The latest value of “%s” is from %s, but today is %s."), check->column,
                      checking->figure, today);
}

static const char *
write_count (const LgJudge *judge, const LgSqlScope *sql)
{
  const Fresh *check = judge->item;

  if (check->time_zone != NULL && !g_str_equal (check->time_zone, "UTC"))
    return sql->give_up (sql->writer, _ ("It takes today’s date in a time zone other than UTC."));
  return lg_sql (sql, "CASE WHEN %s = %s THEN 0 ELSE 1 END",
                 sql->date_of (sql->writer, lg_sql (sql, "max(%s)", sql->values[judge->index])),
                 sql->literal (sql->writer, LG_TYPE_DATE, "${Now.DateUtc}"));
}

const LgKind lg_fresh_check = {
  "fresh",
  N_ ("Fresh"),
  N_ ("A column’s latest value must be from today."),
  "CheckFresh",
  .flags = LG_KIND_FOR_EXTRACTS,
  .size = sizeof (Fresh),
  .fields = fields,
  .validate = validate,
  .describe = describe,
  .see = see,
  .finish = finish,
  .write_count = write_count,
};
