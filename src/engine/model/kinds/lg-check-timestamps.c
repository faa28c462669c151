#include "model/kinds/lg-kinds-private.h"

typedef struct
{
  LgCheck check;
  char *created;
  char *updated;
} Timestamps;

static const LgField fields[] = {
  { "created", &lg_codec_column, offsetof (Timestamps, created), .flags = LG_FIELD_NEEDED,
    .types = LG_DATED_TYPES, .title = N_ ("Created") },
  { "updated", &lg_codec_column, offsetof (Timestamps, updated), .flags = LG_FIELD_NEEDED,
    .types = LG_DATED_TYPES, .title = N_ ("Updated") },
  { NULL },
};

static char *
describe (gconstpointer item)
{
  const Timestamps *check = item;
  return g_strdup_printf (_ ("%s and %s are whole seconds, not in the future, and in order"),
                          lg_or_dots (check->created), lg_or_dots (check->updated));
}

static const char *
find_fault (LgCell value, LgCell now)
{
  if (value.text == NULL)
    return _ ("{0} is empty.");
  if (lg_value_compare (LG_TYPE_DATETIME, value, now) > 0)
    return _ ("{0} is in the future.");
  if (lg_datetime_has_fraction (value))
    return _ ("{0} has a fraction of a second.");
  return NULL;
}

static void
see_row (LgChecking *checking, const LgValues *rows, guint row, const int *columns, LgCell now)
{
  LgCell values[2] = { LG_CELL_NULL, LG_CELL_NULL };
  const char *fault = NULL;
  int column = -1;

  for (guint i = 0; i < 2 && fault == NULL; i++)
    if (!lg_values_has_problem (rows, columns[i], row))
      {
        column = columns[i];
        values[i] = rows->values[column][row];
        fault = find_fault (values[i], now);
      }
  if (fault == NULL && values[0].text != NULL && values[1].text != NULL
      && lg_value_compare (LG_TYPE_DATETIME, values[1], values[0]) < 0)
    fault = _ ("{0} is before the row was created.");
  if (fault != NULL)
    checking->report_cell (checking, row, column, fault);
}

static void
see (LgChecking *checking, const LgValues *rows)
{
  const LgJudge *judge = checking->judge;
  const Timestamps *check = judge->item;
  const int columns[] = { lg_table_find_column (judge->table, check->created),
                          lg_table_find_column (judge->table, check->updated) };
  LgCell now = lg_datetime_from_unix (judge->now, rows->arena);

  for (guint row = 0; row < rows->n_rows; row++)
    if (!checking->broken[row])
      see_row (checking, rows, row, columns, now);
}

static const char *
write_sql (const LgJudge *judge, const LgSqlScope *sql)
{
  const Timestamps *check = judge->item;
  const int columns[] = { lg_table_find_column (judge->table, check->created),
                          lg_table_find_column (judge->table, check->updated) };
  LgType type = lg_table_get_column (judge->table, columns[0])->type;
  const char *now =
      sql->literal (sql->writer, type, type == LG_TYPE_DATE ? "${Now.DateUtc}" : "${Now.TimeUtc}");
  g_autoptr (GPtrArray) faults = g_ptr_array_new ();

  if (type != lg_table_get_column (judge->table, columns[1])->type)
    return sql->give_up (sql->writer, _ ("It orders a date with a date-time. Give both one type."));
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      const char *value = sql->values[columns[i]];

      lg_add_sql (faults,
                  lg_sql (sql, "(%s IS NULL AND NOT %s)", value, sql->problems[columns[i]]));
      lg_add_sql (faults, lg_sql (sql, "%s > %s", value, now));
      if (type == LG_TYPE_DATETIME)
        lg_add_sql (faults, sql->has_fraction (sql->writer, value));
    }
  lg_add_sql (faults, lg_sql (sql, "%s < %s", sql->values[columns[1]], sql->values[columns[0]]));
  return sql->list (sql->writer, faults, " OR ");
}

const LgKind lg_timestamps_check = {
  "timestamps",
  N_ ("Timestamps"),
  N_ ("Times of creation and update must be there, past and in order."),
  "CheckTimestamps",
  .size = sizeof (Timestamps),
  .fields = fields,
  .describe = describe,
  .see = see,
  .write_sql = write_sql,
};
