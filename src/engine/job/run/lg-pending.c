#include "job/run/lg-pending-private.h"

#include "model/lg-config-json.h"
#include "store/lg-exact-sql-private.h"
#include "store/lg-stored-rows.h"

static void see_table (LgPending *pending, const LgTable *table, GHashTable *added);

/* A name that is no table's may be a view of any. */
static void
see_sql_table (LgPending *pending, const char *name, GHashTable *added)
{
  const GPtrArray *tables = pending->job->config->tables;

  for (guint i = 0; i < tables->len; i++)
    if (g_ascii_strcasecmp (lg_item_get_name (tables->pdata[i]), name) == 0)
      {
        see_table (pending, tables->pdata[i], added);
        return;
      }
  for (guint i = 0; i < tables->len; i++)
    see_table (pending, tables->pdata[i], added);
}

static void
see_text (LgPending *pending, const char *text, GHashTable *added)
{
  const LgConfig *config = pending->job->config;
  const LgLookup *lookup = lg_config_find_lookup (config, text);
  g_auto (GStrv) read = lg_sql_list_tables (text);

  see_table (pending, lg_config_find_table (config, text), added);
  if (lookup != NULL && lookup->table != NULL)
    see_table (pending, lg_config_find_table (config, lookup->table), added);
  for (guint i = 0; read[i] != NULL; i++)
    see_sql_table (pending, read[i], added);
}

/* Any text may name a table, so that no kind of rule or setting can be forgotten here. */
static void
see_node (LgPending *pending, JsonNode *node, GHashTable *added)
{
  g_autoptr (GList) members = NULL;

  if (JSON_NODE_HOLDS_OBJECT (node))
    members = json_object_get_values (json_node_get_object (node));
  else if (JSON_NODE_HOLDS_ARRAY (node))
    members = json_array_get_elements (json_node_get_array (node));
  else if (json_node_get_value_type (node) == G_TYPE_STRING)
    see_text (pending, json_node_get_string (node), added);
  for (const GList *member = members; member != NULL; member = member->next)
    see_node (pending, member->data, added);
}

static void
see_table (LgPending *pending, const LgTable *table, GHashTable *added)
{
  g_autoptr (JsonNode) node = NULL;

  if (table == NULL || !g_hash_table_add (pending->seen, (gpointer) table))
    return;
  g_hash_table_insert (added, table->name, (gpointer) table);
  see_node (pending, node = lg_table_to_json (table, FALSE), added);
}

LgPending
lg_pending_new (LgJob *job)
{
  return (LgPending){ job, g_hash_table_new (NULL, NULL) };
}

gboolean
lg_pending_apply (LgPending *pending, GError **error)
{
  LgJob *job = pending->job;
  const GPtrArray *sets = job->run_all != NULL ? job->run_all->pending : NULL;
  g_autoptr (GHashTable) added = NULL;
  g_autoptr (JsonNode) source = NULL;

  if (sets == NULL || sets->len == 0 || job->result->mode == LG_MODE_SAVE)
    return TRUE;
  added = g_hash_table_new (g_str_hash, g_str_equal);
  see_node (pending, source = lg_source_to_json (job->source), added);
  for (guint i = 0; i < job->loads->len; i++)
    see_table (pending, lg_job_get_load (job, i)->table, added);
  for (guint i = 0; i < sets->len; i++)
    {
      LgChangeSet *changes = sets->pdata[i];
      const LgTable *table = g_hash_table_lookup (added, changes->table);

      if (table == NULL)
        continue;
      pending->is_applied = pending->is_applied || lg_project_begin_write (job->project, error);
      if (!pending->is_applied || !lg_stored_rows_apply (job->project, table, changes, error))
        return FALSE;
    }
  return TRUE;
}

void
lg_pending_clear (LgPending *pending)
{
  if (pending->is_applied)
    lg_project_roll_back (pending->job->project);
  g_hash_table_unref (pending->seen);
}
