#include "job/recorded/lg-again.h"

#include <glib/gi18n-lib.h>

const char *
lg_result_find_obstacle_to_running (const LgResult *result, const LgConfig *config)
{
  if (result->action == LG_ACTION_COMMIT)
    return _ ("A commit reads no file. Run its simulation again instead.");
  if (result->action == LG_ACTION_EDIT)
    return _ ("An edit by hand has no file to read again.");
  if (result->action == LG_ACTION_BASELINE)
    return _ ("A baseline is set on the Check page.");
  if (result->source != NULL && lg_config_find_source (config, result->source) == NULL)
    return _ ("The project no longer has this job’s source.");
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = result->tables->pdata[i];

      if (result->action != LG_ACTION_VALIDATE && table->file != NULL && table->path == NULL
          && !lg_result_has_query (result))
        return _ ("Its rows did not come from a file that can be read again.");
    }
  return NULL;
}

const char *
lg_result_find_obstacle_to_overriding (const LgResult *result, const LgConfig *config)
{
  g_autoptr (GPtrArray) codes = lg_result_list_overrides (result, NULL);

  if (result->status < LG_STATUS_SKIPPED)
    return _ ("Nothing stopped this job.");
  if (codes->len == 0)
    return _ ("Only guards and file rules can be overridden, and something else stopped this job.");
  return lg_result_find_obstacle_to_running (result, config);
}

GPtrArray *
lg_result_list_overrides (const LgResult *result, GString *names)
{
  g_autoptr (GPtrArray) codes = g_ptr_array_new_with_free_func (g_free);

  for (guint t = 0; t < result->tables->len; t++)
    {
      const LgTableResult *table = result->tables->pdata[t];

      for (guint r = 0; r < table->rules->len; r++)
        {
          const LgRuleResult *rule = table->rules->pdata[r];

          if (!rule->failed_job)
            continue;
          if (!rule->can_override)
            return g_ptr_array_new_with_free_func (g_free);
          g_ptr_array_add (codes, g_strjoin (".", table->name, rule->code, NULL));
          if (names != NULL)
            g_string_append_printf (names, "%s\n", rule->name);
        }
    }
  return g_steal_pointer (&codes);
}

GPtrArray *
lg_result_list_edit_overrides (const LgResult *result)
{
  GPtrArray *codes = g_ptr_array_new_with_free_func (g_free);

  for (guint t = 0; t < result->tables->len; t++)
    {
      const LgTableResult *table = result->tables->pdata[t];

      for (guint r = 0; r < table->rules->len; r++)
        {
          const LgRuleResult *rule = table->rules->pdata[r];

          if (rule->category == LG_CATEGORY_GUARD && rule->count > 0 && rule->can_override
              && (rule->failed_job || table->rows.rejected > 0))
            g_ptr_array_add (codes, g_strjoin (".", table->name, rule->code, NULL));
        }
    }
  return codes;
}

void
lg_request_override (LgRequest *request, const LgResult *result, const char *reason)
{
  g_ptr_array_unref (request->overrides);
  request->overrides = lg_result_list_overrides (result, NULL);

  /* Otherwise what was overridden before would stop the job again. */
  for (guint i = 0; i < result->overrides->len; i++)
    g_ptr_array_add (request->overrides, g_strdup (result->overrides->pdata[i]));
  g_free (request->reason);
  request->reason = g_strdup (reason);
}

void
lg_request_keep_to_files (LgRequest *request, LgResult *result)
{
  /* A source's pattern may match a newer file by now. Files would replace its queries. */
  gboolean names_files = request->extracts->len == 0 && !lg_result_has_query (result);

  g_clear_pointer (&request->checked, lg_result_unref);
  request->checked = lg_result_ref (result);
  for (guint i = 0; names_files && i < result->tables->len; i++)
    {
      const LgTableResult *table = result->tables->pdata[i];

      if (table->path != NULL)
        lg_request_add_file (request, table->name, table->path);
    }
}
