#include "config.h"

#include "core/lg-preferences.h"

#define MAX_RECENT 6
#define MAX_UPLOAD_FOLDERS 100

/* The schema that came with the program goes first: GLib searches neither the build folder nor a
 * prefix such as /opt/loadgate, and ends the program if it finds none. */
static GSettings *
create_settings (void)
{
  static const char *const places[] = { "../../data", "../share/glib-2.0/schemas" };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : ".");

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *place = g_build_filename (folder, places[i], NULL);
      g_autoptr (GSettingsSchemaSource) source =
          g_settings_schema_source_new_from_directory (place, NULL, FALSE, NULL);
      g_autoptr (GSettingsSchema) schema =
          source != NULL ? g_settings_schema_source_lookup (source, LG_APPLICATION_ID, FALSE)
                         : NULL;

      if (schema != NULL)
        return g_settings_new_full (schema, NULL, NULL);
    }
  return g_settings_new (LG_APPLICATION_ID);
}

static GSettings *
get_settings (void)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = create_settings ();
  return settings;
}

void
lg_preferences_restore_window (GtkWindow *window)
{
  gtk_window_set_default_size (window, g_settings_get_int (get_settings (), "window-width"),
                               g_settings_get_int (get_settings (), "window-height"));
  if (g_settings_get_boolean (get_settings (), "window-maximized"))
    gtk_window_maximize (window);
}

void
lg_preferences_save_window (GtkWindow *window)
{
  int width, height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set_int (get_settings (), "window-width", width);
  g_settings_set_int (get_settings (), "window-height", height);
  g_settings_set_boolean (get_settings (), "window-maximized", gtk_window_is_maximized (window));
}

gboolean
lg_preferences_get_sidebar_shown (void)
{
  return g_settings_get_boolean (get_settings (), "sidebar-shown");
}

void
lg_preferences_set_sidebar_shown (gboolean shown)
{
  g_settings_set_boolean (get_settings (), "sidebar-shown", shown);
}

/* A folder from a first look also serves the project that came of it. */
char *
lg_preferences_dup_upload_folder (const char *project, const char *table, const char *layout,
                                  guint *age)
{
  g_autoptr (GVariant) uploads = g_settings_get_value (get_settings (), "upload-folders");

  for (gsize i = 0; i < g_variant_n_children (uploads); i++)
    {
      const char *its_project, *its_table, *its_layout, *folder;

      g_variant_get_child (uploads, i, "(^&ay&s&s^&ay)", &its_project, &its_table, &its_layout,
                           &folder);
      if (!g_str_equal (its_project, project != NULL ? project : "")
          || !g_str_equal (its_table, table) || !g_str_equal (its_layout, layout))
        continue;
      if (age != NULL)
        *age = (guint) i;
      return g_strdup (folder);
    }
  if (age != NULL)
    *age = G_MAXUINT;
  return project != NULL ? lg_preferences_dup_upload_folder (NULL, table, layout, age) : NULL;
}

void
lg_preferences_set_upload_folder (const char *project, const char *table, const char *layout,
                                  const char *folder)
{
  g_autoptr (GVariant) before = g_settings_get_value (get_settings (), "upload-folders");
  GVariantBuilder after;
  guint replaced;

  g_free (lg_preferences_dup_upload_folder (project, table, layout, &replaced));
  g_variant_builder_init (&after, G_VARIANT_TYPE ("a(ayssay)"));
  g_variant_builder_add (&after, "(^ayss^ay)", project != NULL ? project : "", table, layout,
                         folder);
  for (gsize i = 0; i < MIN (g_variant_n_children (before), MAX_UPLOAD_FOLDERS - 1); i++)
    {
      g_autoptr (GVariant) upload = g_variant_get_child_value (before, i);

      if (i != replaced)
        g_variant_builder_add_value (&after, upload);
    }
  g_settings_set_value (get_settings (), "upload-folders", g_variant_builder_end (&after));
}

GStrv
lg_preferences_dup_recent (void)
{
  g_autoptr (GVariant) paths = g_settings_get_value (get_settings (), "recent-projects");

  return g_variant_dup_bytestring_array (paths, NULL);
}

static void
update_recent (const char *path, gboolean keep)
{
  g_auto (GStrv) before = lg_preferences_dup_recent ();
  const char *after[MAX_RECENT];
  guint n = 0;

  if (keep)
    after[n++] = path;
  for (guint i = 0; before[i] != NULL && n < MAX_RECENT; i++)
    if (!g_str_equal (before[i], path))
      after[n++] = before[i];
  g_settings_set_value (get_settings (), "recent-projects",
                        g_variant_new_bytestring_array (after, n));
}

void
lg_preferences_add_recent (const char *path)
{
  update_recent (path, TRUE);
}

void
lg_preferences_remove_recent (const char *path)
{
  update_recent (path, FALSE);
}
