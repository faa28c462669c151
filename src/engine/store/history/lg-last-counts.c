#include "store/lg-last-counts.h"

#include "model/lg-config-json.h"
#include "store/history/lg-history-private.h"

void
lg_last_counts_free (LgLastCounts *counts)
{
  g_hash_table_unref (counts->findings);
  g_hash_table_unref (counts->waived);
  g_free (counts);
}

static void
put_count (GHashTable *counts, const char *code, gint64 count)
{
  g_hash_table_insert (counts, g_strdup (code), g_memdup2 (&count, sizeof count));
}

static LgLastCounts *
take_counts (gint64 job, const LgTableResult *table)
{
  LgLastCounts *counts = g_new (LgLastCounts, 1);

  *counts = (LgLastCounts){ job, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };

  /* A result leaves out the types that no value broke. */
  for (guint i = 0; i < table->headers->len; i++)
    {
      const char *column = ((const LgMapping *) table->headers->pdata[i])->column;
      g_autofree char *code = g_strconcat ("type:", column, NULL);

      if (column != NULL && table->rows.read > 0)
        put_count (counts->findings, code, 0);
    }
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = table->rules->pdata[i];

      if (rule->status == LG_RULE_PASSED || rule->status == LG_RULE_VIOLATED)
        put_count (counts->findings, rule->code, rule->count);
    }
  for (guint i = 0; table->file != NULL && i < table->waivers->len; i++)
    {
      const LgWaiverUse *use = table->waivers->pdata[i];

      put_count (counts->waived, use->code, use->count);
    }
  return counts;
}

/* Returns: (transfer full): the text with which the table begins in a job's JSON. */
static char *
dup_opening (const char *table)
{
  g_autoptr (JsonNode) name = json_node_init_string (json_node_alloc (), table);
  g_autofree char *quoted = lg_json_dup_text (name, FALSE);

  return g_strconcat (quoted, ":{\"rows\":", NULL);
}

/* Moves the tables that @job judged from @wanted to @found. Searching its @text is far cheaper than
 * parsing it, so only a job that has one of them is parsed. */
static gboolean
look_into (LgProject *project, gint64 job, const char *text, GHashTable *wanted, GHashTable *found,
           GError **error)
{
  g_autoptr (LgJobRecord) record = NULL;
  GHashTableIter iter;
  gpointer name, opening;

  g_hash_table_iter_init (&iter, wanted);
  while (g_hash_table_iter_next (&iter, &name, &opening))
    {
      const LgTableResult *table;

      if (strstr (text, opening) == NULL)
        continue;
      if (record == NULL && (record = lg_history_load (project, job, error)) == NULL)
        return FALSE;
      table = lg_result_find_table (record->result, name);
      if (table != NULL && (table->file != NULL || table->rows.read > 0))
        {
          g_hash_table_insert (found, g_strdup (name), take_counts (job, table));
          g_hash_table_iter_remove (&iter);
        }
    }
  return TRUE;
}

GHashTable *
lg_history_find_last_counts (LgProject *project, const char *const *tables, gint64 after,
                             GError **error)
{
  g_autoptr (GHashTable) wanted = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr (GHashTable) found =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) lg_last_counts_free);
  g_autoptr (sqlite3_stmt) jobs =
      lg_sql_prepare (project, error,
                      "SELECT id, result FROM main.lg_job_records WHERE id > %lld"
                      " AND action IN ('load', 'check', 'validate') ORDER BY id DESC",
                      after);
  int status = SQLITE_DONE;

  if (jobs == NULL)
    return NULL;
  for (; *tables != NULL; tables++)
    g_hash_table_insert (wanted, (gpointer) *tables, dup_opening (*tables));
  while (g_hash_table_size (wanted) > 0 && (status = sqlite3_step (jobs)) == SQLITE_ROW)
    {
      const char *text = (const char *) sqlite3_column_text (jobs, 1);

      if (text != NULL
          && !look_into (project, sqlite3_column_int64 (jobs, 0), text, wanted, found, error))
        return NULL;
    }
  return status == SQLITE_ROW || status == SQLITE_DONE || lg_sql_fail (project, error)
             ? g_steal_pointer (&found)
             : NULL;
}
