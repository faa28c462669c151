#include "model/kinds/lg-kinds-private.h"

#include "model/gallery/lg-ready-forms.h"

static const LgField fields[] = {
  { "columns", &lg_codec_columns, offsetof (LgNoDuplicatesCheck, columns), .flags = LG_FIELD_NEEDED,
    .label = N_ ("Columns"), .hint = N_ ("No two rows may agree in all of them."),
    .laxer = LG_LAXER_ADDED },
  { "every_row", &lg_codec_boolean, offsetof (LgNoDuplicatesCheck, every_row),
    .title = N_ ("Show Every Row"), .hint = N_ ("The first of the rows that agree is shown too."),
    .laxer = LG_LAXER_NEVER },
  { NULL },
};

static char *
describe (gconstpointer item)
{
  const GPtrArray *columns = LG_NO_DUPLICATES_CHECK (item)->columns;
  guint first = lg_check_get_ready_form (item) == LG_READY_UNIQUE_IN_GROUP;
  g_autofree char *names =
      lg_names_join (&(GPtrArray){ columns->pdata + first, columns->len - first }, LG_MAX_LISTED);

  if (first > 0)
    return g_strdup_printf (_ ("%s is unique within each %s"), (char *) columns->pdata[0], names);
  return g_strdup_printf (_ ("no two rows have the same %s"), names);
}

static void
finish (LgChecking *checking)
{
  g_autofree guint32 *first = g_new0 (guint32, checking->n_values); /* each value's row, from 1 */
  g_autofree guint8 *is_shown = g_new0 (guint8, checking->n_values);
  gboolean every_row = LG_NO_DUPLICATES_CHECK (checking->judge->item)->every_row;

  for (guint32 row = 0; row < checking->n_rows; row++)
    {
      guint32 id = checking->value_ids[row];

      if (id != LG_NO_ID && first[id] == 0)
        first[id] = row + 1;
      else if (id != LG_NO_ID)
        {
          if (every_row && !is_shown[id])
            checking->report_repeat (checking, first[id] - 1, row);
          is_shown[id] = TRUE;
          checking->report_repeat (checking, row, first[id] - 1);
        }
    }
}

static const char *
write_sql (const LgJudge *judge, const LgSqlScope *sql)
{
  return sql->repeat (sql->writer, judge->columns, NULL,
                      LG_NO_DUPLICATES_CHECK (judge->item)->every_row ? LG_DUPLICATES_REJECT_ALL
                                                                      : LG_DUPLICATES_KEEP_FIRST);
}

const LgKind lg_no_duplicates_check = {
  "no_duplicates",
  N_ ("No duplicates"),
  N_ ("The values of some columns must not repeat."),
  "CheckNoDuplicates",
  .flags = LG_KIND_NUMBERS_VALUES,
  .size = sizeof (LgNoDuplicatesCheck),
  .fields = fields,
  .describe = describe,
  .finish = finish,
  .write_sql = write_sql,
};
