#include "store/history/lg-known-findings.h"

#include "store/history/lg-history-private.h"
#include "value/lg-key-set.h"

/* Row numbers shift from one extract to the next, so they are no part of a finding's identity. */
enum
{
  PART_RULE,
  PART_KEY,
  PART_COLUMN,
  PART_VALUE,
  N_PARTS
};

static LgCell
identify (const LgCell *parts, LgArena *arena)
{
  char *packed = lg_arena_alloc (arena, lg_row_measure (parts, N_PARTS));

  return (LgCell){ packed, (guint32) lg_row_pack (parts, N_PARTS, packed), 0 };
}

static gboolean
find_last_delivery (LgProject *project, const LgResult *result, const LgTableResult *table,
                    gint64 *job, GError **error)
{
  return lg_sql_query_integer (
      project, job, error,
      "SELECT coalesce((SELECT record.id FROM main.lg_job_records AS record"
      " WHERE pruned = 0 AND action IN ('load', 'check') AND +source IS %Q AND NOT undone"
      " AND read > 0"
      " AND EXISTS (SELECT 1 FROM json_each(record.result, '$.tables') AS loaded"
      " WHERE loaded.key = %Q AND json_extract(loaded.value, '$.file') NOTNULL"
      " AND (json_extract(loaded.value, '$.stamp') = %Q"
      " AND json_extract(loaded.value, '$.path') = %Q) IS NOT 1)"
      " ORDER BY record.id DESC LIMIT 1), 0)",
      result->source, table->name, table->stamp, table->path);
}

static gboolean
read_identities (LgProject *project, gint64 job, const char *table, LgKeySet *identities,
                 GError **error)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (sqlite3_stmt) query =
      lg_sql_prepare (project, error,
                      "SELECT rule, key, column_name, value FROM main.lg_job_findings"
                      " WHERE job = %lld AND table_name = %Q",
                      job, table);
  int status;

  if (query == NULL)
    return FALSE;
  while ((status = sqlite3_step (query)) == SQLITE_ROW)
    {
      LgCell parts[N_PARTS];

      for (int i = 0; i < N_PARTS; i++)
        parts[i] = lg_sql_get_value (query, i, LG_TYPE_TEXT, arena);
      lg_key_set_add (identities, identify (parts, arena));
      lg_arena_reset (arena);
    }
  return status == SQLITE_DONE || lg_sql_fail (project, error);
}

gboolean
lg_history_mark_known (LgProject *project, const LgResult *result, LgTableResult *table,
                       GError **error)
{
  g_autoptr (LgKeySet) earlier = NULL;
  g_autoptr (LgArena) arena = NULL;
  gint64 job = 0;

  if (result->action != LG_ACTION_LOAD || table->file == NULL
      || lg_finding_list_get_size (table->findings) == 0)
    return TRUE;
  if (!find_last_delivery (project, result, table, &job, error))
    return FALSE;
  if (job == 0)
    return TRUE;
  earlier = lg_key_set_new (0);
  arena = lg_arena_new ();
  if (!read_identities (project, job, table->name, earlier, error))
    return FALSE;
  for (guint32 i = 0; i < lg_finding_list_get_size (table->findings); i++)
    {
      LgFinding finding;

      lg_finding_list_get (table->findings, i, &finding);

      const LgCell parts[N_PARTS] = { lg_cell_from_string (finding.rule),
                                      lg_cell_from_string (finding.key),
                                      lg_cell_from_string (finding.column),
                                      lg_cell_from_string (finding.value) };
      gboolean is_known = lg_key_set_find (earlier, identify (parts, arena)) != LG_NO_ID;

      lg_finding_list_set_standing (table->findings, i,
                                    is_known ? LG_STANDING_KNOWN : LG_STANDING_NEW);
      lg_arena_reset (arena);
    }
  return TRUE;
}
