#include "model/results/lg-run-summary.h"

#include <glib/gi18n-lib.h>

#include "model/results/lg-verdict.h"
#include "value/types/lg-figures.h"

static gboolean
has_effect (const LgResult *result)
{
  return result->has_changes && result->status < LG_STATUS_SKIPPED;
}

static void
add_rows (LgRunFigures *figures, const LgResult *result, const LgRowCounts *rows)
{
  figures->read += rows->read;
  figures->rejected += rows->rejected;
  if (!has_effect (result))
    return;
  figures->has_changes = TRUE;
  figures->added += lg_row_counts_all_added (rows);
  figures->updated += lg_row_counts_all_updated (rows);
  figures->deleted += rows->deleted;
}

static void
add_table (GArray *tables, const LgResult *result, const LgTableResult *table)
{
  LgRunFigures own = { table->name };
  guint i = 0;

  add_rows (&own, result, &table->rows);
  if (table->file == NULL && own.read + own.added + own.updated + own.deleted == 0)
    return;
  while (i < tables->len && !g_str_equal (g_array_index (tables, LgRunFigures, i).name, own.name))
    i++;
  if (i == tables->len)
    g_array_append_val (tables, own);
  else
    add_rows (&g_array_index (tables, LgRunFigures, i), result, &table->rows);
}

LgRunSummary *
lg_run_summary_new (GPtrArray *results)
{
  LgRunSummary *summary = g_new0 (LgRunSummary, 1);

  summary->results = g_ptr_array_ref (results);
  summary->sources = g_array_new (FALSE, FALSE, sizeof (LgRunFigures));
  summary->tables = g_array_new (FALSE, FALSE, sizeof (LgRunFigures));
  for (guint i = 0; i < results->len; i++)
    {
      const LgResult *result = results->pdata[i];
      LgRowCounts rows = lg_result_sum_rows (result);
      LgRunFigures source = { result->source };

      summary->status =
          MAX (summary->status,
               result->status == LG_STATUS_SKIPPED ? LG_STATUS_PARTIAL : result->status);
      add_rows (&summary->total, result, &rows);
      add_rows (&source, result, &rows);
      g_array_append_val (summary->sources, source);
      for (guint t = 0; t < result->tables->len; t++)
        add_table (summary->tables, result, result->tables->pdata[t]);
    }
  return summary;
}

void
lg_run_summary_free (LgRunSummary *summary)
{
  if (summary == NULL)
    return;
  g_array_unref (summary->sources);
  g_array_unref (summary->tables);
  g_ptr_array_unref (summary->results);
  g_free (summary);
}

const LgChoice *
lg_run_summary_get_ending (const LgRunSummary *summary)
{
  const LgChoice *ending = &lg_statuses[summary->status];

  for (guint i = 0; i < summary->results->len; i++)
    {
      const LgResult *result = summary->results->pdata[i];

      if (result->status != LG_STATUS_FAILED)
        continue;
      ending = lg_result_get_ending (result);
      if (!lg_result_was_stopped (result))
        break;
    }
  return ending;
}

char *
lg_run_summary_dup_verdict (const LgRunSummary *summary)
{
  const GPtrArray *results = summary->results;
  g_autofree char *rejected = lg_count_format_fixed (summary->total.rejected);
  g_autofree char *read = lg_count_format_fixed (summary->total.read);
  guint counts[LG_STATUS_FAILED + 1] = { 0 };
  guint n_stopped = 0;
  GString *text = g_string_new (NULL);
  gboolean saved = FALSE;

  for (guint i = 0; i < results->len; i++)
    {
      const LgResult *result = results->pdata[i];

      counts[result->status]++;
      n_stopped += lg_result_was_stopped (result);
      saved |= result->saved;
    }
  g_string_printf (
      text,
      g_dngettext (GETTEXT_PACKAGE,
                   "%u source ran: %u passed, %u partial, %u skipped, %u stopped, %u failed.",
                   "%u sources ran: %u passed, %u partial, %u skipped, %u stopped, %u failed.",
                   results->len),
      results->len, counts[LG_STATUS_PASSED], counts[LG_STATUS_PARTIAL], counts[LG_STATUS_SKIPPED],
      n_stopped, counts[LG_STATUS_FAILED] - n_stopped);
  if (summary->total.rejected > 0)
    g_string_append_printf (
        g_string_append_c (text, ' '),
        saved ? g_dngettext (GETTEXT_PACKAGE, "%s of %s rows was rejected.",
                             "%s of %s rows were rejected.", summary->total.rejected)
              : g_dngettext (GETTEXT_PACKAGE, "%s of %s rows would be rejected.",
                             "%s of %s rows would be rejected.", summary->total.rejected),
        rejected, read);
  return g_string_free (text, FALSE);
}

/* Returns: (transfer full) (nullable): the changes of the jobs that @saved, or else of the others,
 * in the words for those of one job. */
static char *
describe_changes (const LgRunSummary *summary, gboolean saved)
{
  g_autoptr (LgResult) whole = lg_result_new ();
  LgRunFigures sum = { NULL };

  for (guint i = 0; i < summary->results->len; i++)
    {
      const LgResult *result = summary->results->pdata[i];
      LgRowCounts rows = lg_result_sum_rows (result);

      if (!result->saved == !saved)
        add_rows (&sum, result, &rows);
    }
  whole->saved = saved;
  whole->has_changes = sum.has_changes;
  lg_result_add_table (whole, "")->rows =
      (LgRowCounts){ .added = sum.added, .updated = sum.updated, .deleted = sum.deleted };
  return lg_result_dup_change_summary (whole);
}

char *
lg_run_summary_dup_changes (const LgRunSummary *summary)
{
  g_autofree char *done = describe_changes (summary, TRUE);
  g_autofree char *waiting = describe_changes (summary, FALSE);

  return done != NULL ? g_strjoin (" ", done, waiting, NULL) : g_steal_pointer (&waiting);
}

static JsonObject *
figures_to_json (const LgRunFigures *figures)
{
  JsonObject *object = json_object_new ();

  json_object_set_int_member (object, "read", figures->read);
  json_object_set_int_member (object, "rejected", figures->rejected);
  if (figures->has_changes)
    {
      json_object_set_int_member (object, "added", figures->added);
      json_object_set_int_member (object, "updated", figures->updated);
      json_object_set_int_member (object, "deleted", figures->deleted);
    }
  return object;
}

static JsonObject *
list_to_json (const GArray *list)
{
  JsonObject *object = json_object_new ();

  for (guint i = 0; i < list->len; i++)
    {
      const LgRunFigures *figures = &g_array_index (list, LgRunFigures, i);

      if (figures->name != NULL)
        json_object_set_object_member (object, figures->name, figures_to_json (figures));
    }
  return object;
}

JsonObject *
lg_run_summary_to_json (const LgRunSummary *summary)
{
  JsonObject *object = json_object_new ();
  JsonArray *jobs = json_array_new ();

  for (guint i = 0; i < summary->results->len; i++)
    json_array_add_int_element (jobs, ((const LgResult *) summary->results->pdata[i])->job);
  json_object_set_array_member (object, "jobs", jobs);
  json_object_set_object_member (object, "rows", figures_to_json (&summary->total));
  json_object_set_object_member (object, "sources", list_to_json (summary->sources));
  json_object_set_object_member (object, "tables", list_to_json (summary->tables));
  return object;
}
