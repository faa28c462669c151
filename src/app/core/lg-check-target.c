#include "core/lg-check-target.h"

#include <glib/gi18n-lib.h>

#include "model/lg-entities.h"

GArray *
lg_check_targets_new (const LgConfig *config, GtkStringList *labels)
{
  GArray *targets = g_array_new (FALSE, FALSE, sizeof (LgCheckTarget));
  g_autoptr (GPtrArray) tables = lg_config_list_by_entity (config);

  for (guint i = 0; i < tables->len; i++)
    {
      const LgTable *table = g_ptr_array_index (tables, i);
      LgCheckTarget target = { g_intern_string (table->name), NULL };

      g_array_append_val (targets, target);
      gtk_string_list_append (labels, table->name);
    }
  for (guint s = 0; s < config->sources->len; s++)
    {
      const LgSource *source = g_ptr_array_index (config->sources, s);

      for (guint i = 0; i < source->inputs->len; i++)
        {
          const LgInput *input = g_ptr_array_index (source->inputs, i);
          LgCheckTarget target = { g_intern_string (input->table), g_intern_string (source->name) };

          g_array_append_val (targets, target);
          gtk_string_list_take (
              labels, g_strdup_printf (_ ("%s, from source “%s”"), target.table, target.source));
        }
    }
  return targets;
}

guint
lg_check_targets_find (GArray *targets, const char *source, const char *table)
{
  for (guint i = 0; i < targets->len; i++)
    {
      const LgCheckTarget *target = &g_array_index (targets, LgCheckTarget, i);

      if (g_strcmp0 (target->source, source) == 0
          && (table == NULL || g_strcmp0 (target->table, table) == 0))
        return i;
    }
  return GTK_INVALID_LIST_POSITION;
}

GVariant *
lg_check_argument_new (const char *path, const char *table)
{
  g_auto (GVariantDict) argument = G_VARIANT_DICT_INIT (NULL);

  g_variant_dict_insert (&argument, "file", "^ay", path);
  if (table != NULL)
    g_variant_dict_insert (&argument, "table", "s", table);
  return g_variant_dict_end (&argument);
}

GVariant *
lg_check_argument_new_among_many (const char *path, const char *table, const char *source)
{
  g_autoptr (GVariant) alone = g_variant_ref_sink (lg_check_argument_new (path, table));
  g_auto (GVariantDict) argument = G_VARIANT_DICT_INIT (alone);

  g_variant_dict_insert (&argument, "among-many", "b", TRUE);
  if (source != NULL)
    g_variant_dict_insert (&argument, "source", "s", source);
  return g_variant_dict_end (&argument);
}

GVariant *
lg_check_argument_new_for_upload (const LgResult *job, const LgTableResult *table)
{
  g_autoptr (GVariant) alone =
      g_variant_ref_sink (lg_check_argument_new (table->path, table->name));
  g_auto (GVariantDict) argument = G_VARIANT_DICT_INIT (alone);

  g_variant_dict_insert (&argument, "upload", "s", table->sha256);
  g_variant_dict_insert (&argument, "strategy", "u", (guint32) job->strategy);
  if (job->source != NULL)
    g_variant_dict_insert (&argument, "source", "s", job->source);
  return g_variant_dict_end (&argument);
}
