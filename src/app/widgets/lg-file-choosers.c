#include "widgets/lg-file-choosers.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "read/lg-format.h"

typedef struct
{
  LgPathFunc chosen;
  LgPathsFunc several_chosen; /* in its place */
  GWeakRef owner;
  GWeakRef window;
  gboolean is_project;
} Choice;

static const struct
{
  const char *label;
  const char *suffixes[12]; /* with a NULL after the last */
} file_kinds[] = {
  [LG_FILES_EXTRACTS] = { N_ ("Data Files") },
  [LG_FILES_PROJECTS] = { N_ ("Loadgate Projects"), { "loadgate", "db", "sqlite" } },
  [LG_FILES_RULES] = { N_ ("Packages and Rules"),
                       { "lgpkg", "json", "rules", "xml", "xlsx", "ods", "xls", "csv", "sql",
                         "ddl" } },
};

static const char *const *
get_suffixes (LgFileKind kind)
{
  return kind == LG_FILES_EXTRACTS ? lg_format_get_all_endings () : file_kinds[kind].suffixes;
}

gboolean
lg_path_is_of_kind (const char *path, LgFileKind kind)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *suffix = dot != NULL ? g_ascii_strdown (dot + 1, -1) : NULL;

  return suffix != NULL && g_strv_contains (get_suffixes (kind), suffix);
}

char *
lg_dup_local_path (GtkWidget *parent, GFile *file)
{
  char *path = g_file_get_path (file);

  if (path == NULL)
    {
      g_autofree char *name = g_file_get_parse_name (file);
      g_autofree char *body =
          g_strdup_printf (_ ("“%s” is not on this computer. Save a copy here first."), name);

      lg_show_message (parent, _ ("Could Not Use the File"), body);
    }
  return path;
}

static void
give_several (GtkFileChooser *chooser, GtkWidget *window, LgPathsFunc chosen, gpointer owner)
{
  g_autoptr (GListModel) files = gtk_file_chooser_get_files (chooser);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);
      char *path = lg_dup_local_path (window, file);

      if (path == NULL)
        return;
      g_ptr_array_add (paths, path);
    }
  chosen (owner, paths);
}

static void
on_chooser_response (GtkNativeDialog *chooser, int response, Choice *choice)
{
  g_autoptr (GObject) owner = g_weak_ref_get (&choice->owner);
  g_autoptr (GtkWidget) window = g_weak_ref_get (&choice->window);
  gboolean is_wanted = response == GTK_RESPONSE_ACCEPT && owner != NULL && window != NULL;

  if (is_wanted && choice->several_chosen != NULL)
    give_several (GTK_FILE_CHOOSER (chooser), window, choice->several_chosen, owner);
  else if (is_wanted)
    {
      g_autoptr (GFile) file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser));
      g_autofree char *path = file != NULL ? lg_dup_local_path (window, file) : NULL;

      if (path != NULL)
        {
          gboolean lacks_ending =
              choice->is_project && !lg_path_is_of_kind (path, LG_FILES_PROJECTS);
          g_autofree char *whole = g_strconcat (path, lacks_ending ? LG_PROJECT_SUFFIX : "", NULL);

          choice->chosen (owner, whole);
        }
    }
  g_weak_ref_clear (&choice->owner);
  g_weak_ref_clear (&choice->window);
  g_free (choice);
  g_object_unref (chooser);
}

static GtkFileChooser *
create_chooser (GtkWidget *parent, const char *title, GtkFileChooserAction action, Choice wish,
                gpointer owner)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, lg_get_window (parent), action, NULL, NULL);
  Choice *choice = g_memdup2 (&wish, sizeof wish);

  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (chooser), wish.several_chosen != NULL);
  g_weak_ref_init (&choice->owner, owner);
  g_weak_ref_init (&choice->window, lg_get_window (parent));
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  g_signal_connect (chooser, "response", G_CALLBACK (on_chooser_response), choice);
  return GTK_FILE_CHOOSER (chooser);
}

static void
choose_existing (GtkWidget *parent, const char *title, LgFileKind kind, Choice wish, gpointer owner)
{
  GtkFileChooser *chooser =
      create_chooser (parent, title, GTK_FILE_CHOOSER_ACTION_OPEN, wish, owner);

  if (kind != LG_FILES_ANY)
    {
      g_autoptr (GtkFileFilter) usual = gtk_file_filter_new ();
      g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();

      gtk_file_filter_set_name (usual, _ (file_kinds[kind].label));
      for (const char *const *suffix = get_suffixes (kind); *suffix != NULL; suffix++)
        gtk_file_filter_add_suffix (usual, *suffix);
      gtk_file_filter_set_name (all, _ ("All Files"));
      gtk_file_filter_add_pattern (all, "*");
      gtk_file_chooser_add_filter (chooser, usual);
      gtk_file_chooser_add_filter (chooser, all);
    }
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
lg_choose_folder (GtkWidget *parent, const char *title, LgPathFunc chosen, gpointer owner)
{
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (create_chooser (
      parent, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, (Choice){ .chosen = chosen }, owner)));
}

void
lg_choose_file (GtkWidget *parent, const char *title, LgFileKind kind, LgPathFunc chosen,
                gpointer owner)
{
  choose_existing (parent, title, kind, (Choice){ .chosen = chosen }, owner);
}

void
lg_choose_files (GtkWidget *parent, const char *title, LgFileKind kind, LgPathsFunc chosen,
                 gpointer owner)
{
  choose_existing (parent, title, kind, (Choice){ .several_chosen = chosen }, owner);
}

static void
choose_new_path (GtkWidget *parent, const char *title, const char *folder,
                 const char *suggested_name, gboolean is_project, LgPathFunc chosen, gpointer owner)
{
  GtkFileChooser *chooser =
      create_chooser (parent, title, GTK_FILE_CHOOSER_ACTION_SAVE,
                      (Choice){ .chosen = chosen, .is_project = is_project }, owner);
  g_autofree char *name = g_strdelimit (g_strdup (suggested_name), "/", '_');
  g_autoptr (GFile) place = folder != NULL ? g_file_new_for_path (folder) : NULL;

  if (place != NULL && g_file_test (folder, G_FILE_TEST_IS_DIR))
    gtk_file_chooser_set_current_folder (chooser, place, NULL);
  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
lg_choose_save_path (GtkWidget *parent, const char *title, const char *suggested_name,
                     LgPathFunc chosen, gpointer owner)
{
  choose_new_path (parent, title, NULL, suggested_name, FALSE, chosen, owner);
}

void
lg_choose_save_path_in (GtkWidget *parent, const char *title, const char *folder,
                        const char *suggested_name, LgPathFunc chosen, gpointer owner)
{
  choose_new_path (parent, title, folder, suggested_name, FALSE, chosen, owner);
}

void
lg_choose_new_project (GtkWidget *parent, const char *title, const char *stem, LgPathFunc chosen,
                       gpointer owner)
{
  g_autofree char *name = g_strconcat (stem, LG_PROJECT_SUFFIX, NULL);

  choose_new_path (parent, title, NULL, name, TRUE, chosen, owner);
}
