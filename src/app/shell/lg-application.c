#include "config.h"

#include "shell/lg-application.h"

#include <glib/gi18n-lib.h>
#include <gtksourceview/gtksource.h>

#include "shell/lg-opener.h"
#include "shell/lg-password-dialog.h"
#include "views/findings/lg-findings-view.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-read-controls.h"
#include "widgets/lg-toolkit-mends.h"
#include "widgets/lg-verdict.h"

struct _LgApplication
{
  AdwApplication parent_instance;

  gboolean wants_example;
};

G_DEFINE_FINAL_TYPE (LgApplication, lg_application, ADW_TYPE_APPLICATION)

static const struct
{
  const char *action;
  const char *keys[2];
} shortcuts[] = {
  { "file.open", { "<Control>o" } },
  { "file.open-project", { "<Control><Shift>o" } },
  { "file.new-project", { "<Control><Shift>n" } },
  { "win.close-project", { "<Control>w" } },
  { "win.toggle-sidebar", { "F9" } },
  { "win.preferences", { "<Control>comma" } },
  { "win.help", { "F1" } },
  { "app.quit", { "<Control>q" } },
};

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  adw_show_about_window (gtk_application_get_active_window (data), "application-name",
                         _ ("Loadgate"), "application-icon", LG_APPLICATION_ID, "version",
                         LG_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
                         _ ("See which rows of an extract are wrong, and whether it is safe to "
                            "load it over the data that you have."),
                         /* Translators: who made the translation, for the About window. */
                         "translator-credits", _ ("translator-credits"), NULL);
}

/* Through the windows, so that each can ask about unsaved edits. */
static void
quit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (data));

  for (GList *window = windows; window != NULL; window = window->next)
    if (LG_IS_WINDOW (window->data))
      gtk_window_close (window->data);
}

/* So that any template can name them. */
static void
register_widgets (void)
{
  g_type_ensure (LG_TYPE_FINDINGS_VIEW);
  g_type_ensure (LG_TYPE_GRID);
  g_type_ensure (LG_TYPE_PROGRESS_ROW);
  g_type_ensure (LG_TYPE_READ_CONTROLS);
  g_type_ensure (LG_TYPE_VERDICT);
}

/* As one sheet. Among several, the last would win whatever its selectors, in no fixed order. */
static void
load_styles (void)
{
  g_auto (GStrv) folders = g_resources_enumerate_children (LG_RESOURCE_PATH, 0, NULL);
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
  g_autoptr (GString) sheet = g_string_new (NULL);

  for (guint i = 0; folders[i] != NULL; i++)
    {
      g_autofree char *path = g_build_path ("/", LG_RESOURCE_PATH, folders[i], "style.css", NULL);

      if (g_resources_get_info (path, 0, NULL, NULL, NULL))
        g_string_append_printf (sheet, "@import url(\"resource://%s\");\n", path);
    }
  gtk_css_provider_load_from_data (provider, sheet->str, -1);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
lg_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = { { "about", show_about }, { "quit", quit } };

  G_APPLICATION_CLASS (lg_application_parent_class)->startup (application);
  gtk_source_init ();
  register_widgets ();
  lg_toolkit_mends_init ();
  lg_password_dialog_init ();
  load_styles ();
  gtk_window_set_default_icon_name (LG_APPLICATION_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries),
                                   application);
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), shortcuts[i].action,
                                           shortcuts[i].keys);
}

static GtkWidget *
present_window (GApplication *application)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));

  if (window == NULL)
    window = GTK_WINDOW (lg_window_new (GTK_APPLICATION (application)));
  gtk_window_present (window);
  return GTK_WIDGET (window);
}

static void
lg_application_activate (GApplication *application)
{
  LgApplication *self = LG_APPLICATION (application);
  GtkWidget *window = present_window (application);

  if (self->wants_example)
    gtk_widget_activate_action (window, "file.example", NULL);
  self->wants_example = FALSE;
}

static void
lg_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  lg_open_files (present_window (application), files, n_files);
}

static int
lg_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("loadgate %s\n", LG_VERSION);
      return 0;
    }
  LG_APPLICATION (application)->wants_example = g_variant_dict_contains (options, "example");
  return -1;
}

LgApplication *
lg_application_new (void)
{
  return g_object_new (LG_TYPE_APPLICATION, "application-id", LG_APPLICATION_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}

static void
lg_application_class_init (LgApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = lg_application_startup;
  application_class->activate = lg_application_activate;
  application_class->open = lg_application_open;
  application_class->handle_local_options = lg_application_handle_local_options;
}

static void
lg_application_init (LgApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  g_application_set_option_context_parameter_string (application,
                                                     _ ("[PROJECT | EXTRACT | PACKAGE]"));
  g_application_add_main_option (application, "example", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Open the example project"), NULL);
  g_application_add_main_option (application, "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
}
