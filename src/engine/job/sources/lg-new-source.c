#include "job/sources/lg-new-source.h"

#include <gio/gio.h>

char *
lg_project_dup_relative_path (const char *project, const char *path)
{
  g_autoptr (GFile) project_file = g_file_new_for_path (project);
  g_autoptr (GFile) folder = g_file_get_parent (project_file);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  char *relative = g_file_get_relative_path (folder, file);

  return relative != NULL ? relative : g_strdup (path);
}

LgSource *
lg_config_add_source_for (LgConfig *config, const LgResult *result, const char *project)
{
  const LgTableResult *first = result->tables->pdata[0];
  LgSource *source = lg_source_new (first->name);

  for (guint n = 2; lg_config_find_source (config, source->name) != NULL; n++)
    {
      g_free (source->name);
      source->name = g_strdup_printf ("%s_%u", first->name, n);
    }
  source->strategy = result->strategy;
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = result->tables->pdata[i];
      g_autofree char *file =
          table->path != NULL ? lg_project_dup_relative_path (project, table->path) : NULL;

      if (file != NULL)
        g_ptr_array_add (source->inputs, lg_input_new (table->name, file));
    }
  g_ptr_array_add (config->sources, source);
  return source;
}
