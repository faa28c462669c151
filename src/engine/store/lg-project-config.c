/* Loading and saving a project's configuration. */
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "model/lg-config-diff.h"
#include "model/lg-config-json.h"
#include "store/lg-audit.h"
#include "store/lg-console.h"
#include "store/rows/lg-reshape-private.h"

LgConfig *
lg_project_load_config (LgProject *project, GError **error)
{
  g_autofree char *name = g_filename_display_name (lg_project_get_name (project));
  g_autoptr (sqlite3_stmt) query =
      lg_sql_prepare (project, error, "SELECT json FROM main.lg_config WHERE json NOTNULL");

  if (query == NULL)
    return NULL;

  int status = sqlite3_step (query);
  if (status == SQLITE_ROW)
    return lg_config_from_text ((const char *) sqlite3_column_text (query, 0), name, error);
  if (status == SQLITE_DONE)
    lg_project_fail_damaged (project, error);
  else
    lg_sql_fail (project, error);
  return NULL;
}

static char *
dup_json (const LgConfig *config)
{
  g_autoptr (JsonNode) root = lg_config_to_json (config);

  return lg_json_dup_text (root, FALSE);
}

static gboolean
check_rules (LgProject *project, const LgTable *table, GError **error)
{
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRule *rule = g_ptr_array_index (table->rules, i);

      if (lg_rule_get_sql (rule) != NULL && rule->enabled
          && !lg_console_check_expression (project, table, lg_rule_get_sql (rule), NULL, error))
        {
          g_prefix_error (error, _ ("Table “%s”, rule “%s”: "), table->name, rule->code);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
check_transforms (LgProject *project, const LgConfig *config, const LgSource *source,
                  GError **error)
{
  for (guint i = 0; i < source->inputs->len; i++)
    {
      const LgInput *input = g_ptr_array_index (source->inputs, i);
      const LgTable *table = lg_config_find_table (config, input->table);

      for (guint j = 0; j < input->accept->len; j++)
        if (!lg_console_check_transform (
                project, table, LG_POINT_UPDATED,
                ((const LgAcceptance *) input->accept->pdata[j])->expression, NULL, error))
          {
            g_prefix_error (error, _ ("Source “%s”, table “%s”, acceptance test %u: "),
                            source->name, table->name, j + 1);
            return FALSE;
          }
      for (guint j = 0; j < input->transforms->len; j++)
        {
          const LgTransform *transform = g_ptr_array_index (input->transforms, j);

          if (!lg_console_check_transform (project, table, transform->at, transform->expression,
                                           NULL, error))
            {
              g_prefix_error (error, _ ("Source “%s”, table “%s”, transform of “%s”: "),
                              source->name, table->name, transform->column);
              return FALSE;
            }
        }
    }
  return TRUE;
}

static gboolean
check_sql (LgProject *project, const LgConfig *config, gboolean is_package, GError **error)
{
  g_autoptr (GError) fault = NULL;

  for (guint i = 0; fault == NULL && i < config->tables->len + config->sources->len; i++)
    {
      if (i < config->tables->len)
        check_rules (project, config->tables->pdata[i], &fault);
      else
        check_transforms (project, config, config->sources->pdata[i - config->tables->len], &fault);
      if (is_package && g_error_matches (fault, LG_STORE_ERROR, LG_STORE_ERROR_INEXACT))
        g_clear_error (&fault);
    }
  if (fault == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&fault));
  return FALSE;
}

static gboolean
audit_differences (LgProject *project, const LgConfig *before, const LgConfig *after,
                   const LgConfigChange *change, GError **error)
{
  g_autoptr (GPtrArray) differences = lg_config_diff (before, after, FALSE);

  for (guint i = 0; i < differences->len; i++)
    {
      LgDifference *difference = g_ptr_array_index (differences, i);

      lg_difference_abridge (difference);
      if (!lg_audit_add (project, change->action != NULL ? change->action : "edit",
                         difference->object_type, difference->object, difference->before,
                         difference->after, change->reason, error))
        return FALSE;
    }
  return TRUE;
}

/* A configuration that could not be loaded again would lock the user out of the project. */
static gboolean
check_loadable (const char *json, GError **error)
{
  g_autoptr (LgConfig) config = NULL;

  if (!g_utf8_validate (json, -1, NULL))
    return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_FAILED,
                    _ ("A name is not valid UTF-8, so the project cannot hold it. If it is a "
                       "file’s or a folder’s, rename that."));
  config = lg_config_from_text (json, _ ("The configuration"), error);
  return config != NULL;
}

static gboolean
save (LgProject *project, const LgConfig *config, const LgConfigChange *change, GError **error)
{
  g_autoptr (LgConfig) before = lg_project_load_config (project, error);

  if (before == NULL)
    return FALSE;

  g_autofree char *old_json = dup_json (before);
  g_autofree char *new_json = dup_json (config);
  g_autofree char *base_json = change->base != NULL ? dup_json (change->base) : NULL;
  if (base_json != NULL && !g_str_equal (base_json, old_json))
    return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_BUSY,
                    _ ("The configuration was changed elsewhere in the meantime. Open the project "
                       "again, and repeat your change."));
  if (!check_loadable (new_json, error)
      || !(change->is_package || lg_config_check_new_patterns (config, before, error))
      || !lg_reshape_tables (project, before, config, change, error)
      || !check_sql (project, config, change->is_package, error))
    return FALSE;
  if (g_str_equal (old_json, new_json) && change->n_renames == 0)
    return TRUE;
  return audit_differences (project, before, config, change, error)
         && lg_sql_run (project, error,
                        "UPDATE main.lg_config SET json = %Q;"
                        "UPDATE main.lg_meta SET revision = revision + 1",
                        new_json);
}

static gboolean
save_in_transaction (LgProject *project, const LgConfig *config, const LgConfigChange *change,
                     GError **error)
{
  if (!lg_project_begin_write (project, error))
    return FALSE;

  gboolean ok = save (project, config, change, error);
  if (ok && !change->dry_run)
    return lg_project_commit (project, error);
  lg_project_roll_back (project);
  return ok;
}

/* One lock throughout, so that the copy is exactly what gets converted. */
static gboolean
copy_and_save (LgProject *project, const LgConfig *config, const LgConfigChange *change,
               GError **error)
{
  g_autofree char *copy = lg_project_dup_spare_path (project, LG_REWRITE_ENDING);

  if (!lg_project_begin_read (project, error))
    return FALSE;

  gboolean copied = lg_project_back_up (project, copy, error);
  if (lg_project_end (project, copied && save_in_transaction (project, config, change, error),
                      error))
    return TRUE;
  if (copied)
    g_unlink (copy);
  return FALSE;
}

gboolean
lg_project_save_config (LgProject *project, const LgConfig *config, const LgConfigChange *change,
                        GError **error)
{
  static const LgConfigChange plain_edit = { 0 };

  if (change == NULL)
    change = &plain_edit;
  if (!lg_config_validate (config, error))
    return FALSE;
  return change->may_rewrite_data && !change->dry_run && project->path != NULL
             ? copy_and_save (project, config, change, error)
             : save_in_transaction (project, config, change, error);
}
