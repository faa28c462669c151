#include "store/lg-deliveries-private.h"

#include "store/history/lg-history-private.h"

#define OF_FEED "table_name = %Q AND source IS %Q"
#define DELIVERIES_OF "delivery IN (SELECT id FROM main.lg_delivery_records WHERE table_name = %Q)"

static const char *const parts[] = { "columns", "figures", "values", "totals" };
static const char *const part_fields[G_N_ELEMENTS (parts)] = {
  "column_name, type, min, max, sum, percentiles, marks",
  "column_name, figure, value, error",
  "column_name, value, count",
  "column_name, value, summed, total",
};

static const char *
get_text (sqlite3_stmt *query, int column)
{
  const char *text = (const char *) sqlite3_column_text (query, column);

  return text != NULL && g_utf8_validate (text, -1, NULL) ? text : "";
}

/* Marks and percentiles are four bytes each, the lowest first. */
static GArray *
read_words (sqlite3_stmt *query, int column)
{
  gconstpointer bytes = sqlite3_column_blob (query, column);
  guint n = (guint) sqlite3_column_bytes (query, column) / sizeof (guint32);
  GArray *words;

  if (n == 0)
    return NULL;
  words = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint32)), bytes, n);
  for (guint i = 0; i < n; i++)
    g_array_index (words, guint32, i) = GUINT32_FROM_LE (g_array_index (words, guint32, i));
  return words;
}

static void
bind_words (sqlite3_stmt *insert, int parameter, const GArray *words)
{
  guint n = words != NULL ? words->len : 0;
  guint32 *bytes = n > 0 ? g_memdup2 (words->data, sizeof (guint32) * n) : NULL;

  for (guint i = 0; i < n; i++)
    bytes[i] = GUINT32_TO_LE (bytes[i]);
  sqlite3_bind_blob64 (insert, parameter, bytes, sizeof (guint32) * n, g_free);
}

static void
read_column (sqlite3_stmt *query, LgDelivery *delivery)
{
  LgFigures *figures = delivery->whole;
  LgType type = LG_TYPE_TEXT;

  lg_type_from_name (get_text (query, 1), &type);
  if (lg_delivery_find_column (delivery, get_text (query, 0)) == NULL)
    figures = lg_delivery_add_column (delivery, get_text (query, 0), type);
  else if (figures->marks != NULL || figures->percentiles != NULL || figures->sum != NULL
           || figures->min != NULL || figures->max != NULL)
    return;
  figures->min = lg_sql_dup_text (query, 2);
  figures->max = lg_sql_dup_text (query, 3);
  figures->sum = lg_sql_dup_text (query, 4);
  figures->percentiles = read_words (query, 5);
  figures->marks = read_words (query, 6);
  if (figures->percentiles != NULL && figures->percentiles->len != LG_N_PERCENTILES)
    g_clear_pointer (&figures->percentiles, g_array_unref);
}

static void
read_figure (sqlite3_stmt *query, LgDelivery *delivery)
{
  LgFigures *figures = lg_delivery_find_column (delivery, get_text (query, 0));
  LgFigure figure = lg_figure_find (get_text (query, 1));
  LgMeasure measure = { sqlite3_column_double (query, 2), sqlite3_column_double (query, 3) };

  if (figures != NULL && figure < LG_N_FIGURES && isfinite (measure.value))
    figures->figures[figure] = measure;
}

static void
read_value (sqlite3_stmt *query, LgDelivery *delivery)
{
  LgFigures *figures = lg_delivery_find_column (delivery, get_text (query, 0));

  if (figures != NULL)
    lg_figures_count_value (figures, lg_cell_from_string (get_text (query, 1)),
                            (guint32) sqlite3_column_int64 (query, 2));
}

static void
read_total (sqlite3_stmt *query, LgDelivery *delivery)
{
  LgGroupTotal total = { g_strdup (get_text (query, 0)), g_strdup (get_text (query, 1)),
                         g_strdup (get_text (query, 2)), sqlite3_column_double (query, 3) };

  g_array_append_val (delivery->totals, total);
}

static gboolean
read_part (LgProject *project, gint64 id, const char *part, const char *columns,
           void (*read_row) (sqlite3_stmt *query, LgDelivery *delivery), LgDelivery *delivery,
           GError **error)
{
  g_autoptr (sqlite3_stmt) query = lg_sql_prepare (
      project, error, "SELECT column_name, %s FROM main.lg_delivery_%s WHERE delivery = %lld",
      columns, part, id);
  int status;

  if (query == NULL)
    return FALSE;
  while ((status = sqlite3_step (query)) == SQLITE_ROW)
    read_row (query, delivery);
  return status == SQLITE_DONE || lg_sql_fail (project, error);
}

static gboolean
read_parts (LgProject *project, gint64 id, gboolean is_last, LgDelivery *delivery, GError **error)
{
  return read_part (project, id, "columns",
                    is_last ? "type, min, max, sum, percentiles, marks"
                            : "type, min, max, sum, percentiles, NULL",
                    read_column, delivery, error)
         && read_part (project, id, "figures", "figure, value, error", read_figure, delivery, error)
         && read_part (project, id, "values", "value, count", read_value, delivery, error)
         && (!is_last
             || read_part (project, id, "totals", "value, summed, total", read_total, delivery,
                           error));
}

GPtrArray *
lg_deliveries_load (LgProject *project, const char *table, const char *source, GError **error)
{
  g_autoptr (GPtrArray) past = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_delivery_free);
  g_autoptr (sqlite3_stmt) query =
      lg_sql_prepare (project, error,
                      "SELECT id, job, file, substr(time, 1, 10), fingerprint"
                      " FROM main.lg_delivery_records WHERE in_effect AND " OF_FEED
                      " ORDER BY job DESC NULLS LAST, id DESC LIMIT %u",
                      table, source, LG_DELIVERIES_COMPARED);
  int status;

  if (query == NULL)
    return NULL;
  while ((status = sqlite3_step (query)) == SQLITE_ROW)
    {
      LgDelivery *delivery = lg_delivery_new ();

      g_ptr_array_insert (past, 0, delivery);
      delivery->job = sqlite3_column_int64 (query, 1);
      delivery->file = lg_sql_dup_text (query, 2);
      delivery->day = lg_sql_dup_text (query, 3);
      delivery->fingerprint = lg_sql_dup_text (query, 4);
      if (!read_parts (project, sqlite3_column_int64 (query, 0), past->len == 1, delivery, error))
        return NULL;
    }
  return status == SQLITE_DONE || lg_sql_fail (project, error) ? g_steal_pointer (&past) : NULL;
}

typedef struct
{
  LgProject *project;
  sqlite3_stmt *column, *figure, *value, *total;
  GError **error;
} Writer;

static void
bind_text (sqlite3_stmt *insert, int parameter, const char *text)
{
  sqlite3_bind_text (insert, parameter, text, -1, SQLITE_STATIC);
}

static gboolean
write_figures (const Writer *writer, const LgFigures *figures)
{
  g_autoptr (GArray) commonest = lg_figures_list_commonest (figures);
  gboolean ok;

  bind_text (writer->column, 1, figures->name);
  bind_text (writer->column, 2, lg_type_get_name (figures->type));
  bind_text (writer->column, 3, figures->min);
  bind_text (writer->column, 4, figures->max);
  bind_text (writer->column, 5, figures->sum);
  bind_words (writer->column, 6, figures->percentiles);
  bind_words (writer->column, 7, figures->marks);
  ok = lg_sql_execute (writer->project, writer->column, writer->error);
  for (guint figure = 0; ok && figure < LG_N_FIGURES; figure++)
    {
      if (!lg_figures_have (figures, figure))
        continue;
      bind_text (writer->figure, 1, figures->name);
      bind_text (writer->figure, 2, lg_figure_infos[figure].name);
      sqlite3_bind_double (writer->figure, 3, figures->figures[figure].value);
      sqlite3_bind_double (writer->figure, 4, figures->figures[figure].error);
      ok = lg_sql_execute (writer->project, writer->figure, writer->error);
    }
  for (guint i = 0; ok && i < commonest->len; i++)
    {
      guint32 id = g_array_index (commonest, guint32, i);
      LgCell value = lg_key_set_get (figures->values, id);

      bind_text (writer->value, 1, figures->name);
      sqlite3_bind_text (writer->value, 2, value.text, (int) value.len, SQLITE_STATIC);
      sqlite3_bind_int64 (writer->value, 3, g_array_index (figures->counts, guint32, id));
      ok = lg_sql_execute (writer->project, writer->value, writer->error);
    }
  return ok;
}

static gboolean
write_total (const Writer *writer, const LgGroupTotal *total)
{
  bind_text (writer->total, 1, total->column);
  bind_text (writer->total, 2, total->value);
  bind_text (writer->total, 3, total->summed);
  sqlite3_bind_double (writer->total, 4, total->total);
  return lg_sql_execute (writer->project, writer->total, writer->error);
}

static gboolean
write_parts (LgProject *project, gint64 id, const LgDelivery *delivery, GError **error)
{
  static const char *const blanks[] = { "?, ?, ?, ?, ?, ?, ?", "?, ?, ?, ?", "?, ?, ?",
                                        "?, ?, ?, ?" };
  sqlite3_stmt *inserts[G_N_ELEMENTS (parts)] = { NULL };
  gboolean ok = TRUE;

  for (gsize i = 0; ok && i < G_N_ELEMENTS (parts); i++)
    ok = (inserts[i] =
              lg_sql_prepare (project, error, "REPLACE INTO main.lg_delivery_%s VALUES (%lld, %s)",
                              parts[i], id, blanks[i]))
         != NULL;

  const Writer writer = { project, inserts[0], inserts[1], inserts[2], inserts[3], error };
  ok = ok && write_figures (&writer, delivery->whole);
  for (guint i = 0; ok && i < delivery->columns->len; i++)
    ok = write_figures (&writer, delivery->columns->pdata[i]);
  for (guint i = 0; ok && i < delivery->totals->len; i++)
    ok = write_total (&writer, &g_array_index (delivery->totals, LgGroupTotal, i));
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    sqlite3_finalize (inserts[i]);
  return ok;
}

/* Deletes the deliveries for which the SQL @condition holds, and frees it. */
static gboolean
delete_where (LgProject *project, char *condition, GError **error)
{
  gboolean ok = TRUE;

  for (gsize i = 0; ok && i < G_N_ELEMENTS (parts); i++)
    ok = lg_sql_run (project, error,
                     "DELETE FROM main.lg_delivery_%s"
                     " WHERE delivery IN (SELECT id FROM main.lg_delivery_records WHERE %s)",
                     parts[i], condition);
  ok =
      ok && lg_sql_run (project, error, "DELETE FROM main.lg_delivery_records WHERE %s", condition);
  sqlite3_free (condition);
  return ok;
}

gboolean
lg_deliveries_save (LgProject *project, const char *table, const char *source,
                    const LgDelivery *delivery, gboolean in_effect, GError **error)
{
  g_autofree char *now = lg_sql_dup_time (g_get_real_time ());

  return (delivery->job != 0
          || delete_where (project,
                           sqlite3_mprintf (OF_FEED " AND job IS NULL AND file IS %Q"
                                                    " AND fingerprint = %Q",
                                            table, source, delivery->file, delivery->fingerprint),
                           error))
         && lg_sql_run (project, error,
                        "INSERT INTO main.lg_delivery_records"
                        " VALUES (NULL, %Q, %Q, nullif(%lld, 0), %d, %Q, %Q, %Q)",
                        table, source, delivery->job, in_effect != FALSE, now, delivery->file,
                        delivery->fingerprint)
         && write_parts (project, sqlite3_last_insert_rowid (project->db), delivery, error);
}

gboolean
lg_deliveries_forget_old_files (LgProject *project, const char *table, const char *source,
                                gint64 *n_forgotten, GError **error)
{
  gboolean ok =
      delete_where (project, sqlite3_mprintf (OF_FEED " AND job IS NULL", table, source), error);

  *n_forgotten = sqlite3_changes (project->db);
  return ok;
}

static gboolean
copy_as_old_file (LgProject *project, gint64 id, const char *source, GError **error)
{
  gboolean ok =
      lg_sql_run (project, error,
                  "INSERT INTO main.lg_delivery_records SELECT NULL, table_name, %Q, NULL,"
                  " 1, time, file, fingerprint FROM main.lg_delivery_records WHERE id = %lld",
                  source, id);
  gint64 copy = sqlite3_last_insert_rowid (project->db);

  for (gsize i = 0; ok && i < G_N_ELEMENTS (parts); i++)
    ok = lg_sql_run (project, error,
                     "INSERT INTO main.lg_delivery_%s SELECT %lld, %s FROM main.lg_delivery_%s"
                     " WHERE delivery = %lld",
                     parts[i], copy, part_fields[i], parts[i], id);
  return ok;
}

gboolean
lg_deliveries_hand_down (LgProject *project, const char *table, const char *source, guint *n_copied,
                         GError **error)
{
  g_autoptr (sqlite3_stmt) query =
      lg_sql_prepare (project, error,
                      "SELECT id FROM main.lg_delivery_records WHERE in_effect AND " OF_FEED
                      " ORDER BY job DESC NULLS LAST, id DESC LIMIT %u",
                      table, NULL, LG_DELIVERIES_COMPARED);
  gint64 ids[LG_DELIVERIES_COMPARED];
  guint n = 0;
  int status;

  if (query == NULL)
    return FALSE;
  while ((status = sqlite3_step (query)) == SQLITE_ROW)
    ids[n++] = sqlite3_column_int64 (query, 0);
  if (status != SQLITE_DONE)
    return lg_sql_fail (project, error);
  *n_copied = n;
  while (n > 0)
    if (!copy_as_old_file (project, ids[--n], source, error))
      return FALSE;
  return TRUE;
}

gboolean
lg_deliveries_adopt (LgProject *project, gint64 simulation, gint64 job, GError **error)
{
  return lg_sql_run (project, error,
                     "UPDATE main.lg_delivery_records SET job = %lld, in_effect = 1"
                     " WHERE job = %lld",
                     job, simulation);
}

gboolean
lg_deliveries_undo (LgProject *project, gint64 job, GError **error)
{
  return delete_where (project, sqlite3_mprintf ("job = %lld", job), error);
}

/* Enough stay among the pruned jobs alone, since all the others may yet be undone. */
gboolean
lg_deliveries_prune (LgProject *project, GError **error)
{
  return delete_where (
      project,
      sqlite3_mprintf ("id IN (SELECT id FROM (SELECT id, in_effect, row_number() OVER"
                       " (PARTITION BY table_name, source, in_effect ORDER BY job DESC) AS age"
                       " FROM main.lg_delivery_records WHERE " LG_JOB_IS_PRUNED
                       ") WHERE age > %u OR NOT in_effect)",
                       LG_DELIVERIES_COMPARED),
      error);
}

gboolean
lg_deliveries_rename_table (LgProject *project, const char *from, const char *to, GError **error)
{
  if (to == NULL)
    return delete_where (project, sqlite3_mprintf ("table_name = %Q", from), error);
  return lg_sql_run (project, error,
                     "UPDATE main.lg_delivery_records SET table_name = %Q WHERE table_name = %Q",
                     to, from);
}

/* Gives the column @from of the table's deliveries the name @to, or with NULL drops it. */
static gboolean
move_column (LgProject *project, const char *table, const char *from, const char *to,
             GError **error)
{
  gboolean ok = TRUE;

  for (gsize i = 0; ok && i <= G_N_ELEMENTS (parts); i++)
    {
      const char *part = i < G_N_ELEMENTS (parts) ? parts[i] : "totals";
      const char *field = i < G_N_ELEMENTS (parts) ? "column_name" : "summed";

      ok = to != NULL ? lg_sql_run (project, error,
                                    "UPDATE OR REPLACE main.lg_delivery_%s SET %s = %Q"
                                    " WHERE %s = %Q AND " DELIVERIES_OF,
                                    part, field, to, field, from, table)
                      : lg_sql_run (project, error,
                                    "DELETE FROM main.lg_delivery_%s WHERE %s = %Q"
                                    " AND " DELIVERIES_OF,
                                    part, field, from, table);
    }
  return ok;
}

/* Two columns may swap names, so each goes by way of a name that none can have. */
gboolean
lg_deliveries_follow_columns (LgProject *project, const LgTable *before, const LgTable *after,
                              const int *origins, GError **error)
{
  g_autofree const char **names = g_new0 (const char *, before->columns->len + 1);
  gboolean ok = TRUE;

  for (guint i = 0; i < after->columns->len; i++)
    if (origins[i] >= 0)
      names[origins[i]] = lg_table_get_column (after, i)->name;
  for (guint step = 0; step < 2; step++)
    for (guint i = 0; ok && i < before->columns->len; i++)
      {
        const char *name = lg_table_get_column (before, i)->name;
        g_autofree char *interim = g_strdup_printf (LG_STATE_SEPARATOR "%u", i);

        if (g_strcmp0 (name, names[i]) == 0)
          continue;
        if (step == 0)
          ok = move_column (project, before->name, name, names[i] != NULL ? interim : NULL, error);
        else if (names[i] != NULL)
          ok = move_column (project, before->name, interim, names[i], error);
      }
  return ok;
}
