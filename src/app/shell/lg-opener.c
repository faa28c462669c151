#include "shell/lg-opener.h"

#include <glib/gi18n-lib.h>

#include "exchange/formats/lg-import.h"
#include "core/lg-check-target.h"
#include "core/lg-dialogs.h"
#include "core/lg-new-project.h"
#include "core/lg-preferences.h"
#include "exchange/example/lg-example.h"
#include "exchange/many/lg-file-list.h"
#include "job/sources/lg-table-guess.h"
#include "shell/lg-example-session.h"
#include "widgets/lg-file-choosers.h"

/* The first files of a folder may be unreadable, or something else. */
#define MAX_TRIED_FILES 3

struct _LgOpener
{
  GObject parent_instance;

  LgWindow *window;
  LgWorker *worker;
  char *earlier_file; /* of a comparison, while the later one is chosen */
  char *package;      /* while the project to import it into is chosen */
};

G_DEFINE_FINAL_TYPE (LgOpener, lg_opener, G_TYPE_OBJECT)

typedef struct
{
  GStrv paths;
  GStrv recent;         /* the projects that a file may belong to; NULL while one is open */
  gboolean holds_rules; /* one of them */
  gboolean has_folder;
  gboolean is_recognised;
} Opening;

static void ask_where_to_import (LgOpener *self, const char *package);

static GVariant *
create_paths_argument (const char *const *paths)
{
  return g_variant_new_bytestring_array (paths, -1);
}

static gboolean
has_project (LgOpener *self)
{
  return lg_find_session (GTK_WIDGET (self->window)) != NULL;
}

static void
compare (LgOpener *self, const char *const *paths)
{
  lg_navigate (GTK_WIDGET (self->window), has_project (self) ? "project-compare" : "compare",
               create_paths_argument (paths));
}

static gboolean
is_pair (const Opening *opening)
{
  return !opening->has_folder && g_strv_length (opening->paths) == 2;
}

/* Returns: the page of a project for @paths, which may be none, and its @argument. */
static const char *
choose_project_page (const Opening *opening, const char *const *paths, GVariant **argument)
{
  *argument = NULL;
  if (paths[0] == NULL)
    return "overview";
  if (paths[1] != NULL || opening->has_folder)
    {
      *argument = create_paths_argument (paths);
      return "project-files";
    }
  *argument = opening->holds_rules ? g_variant_new_bytestring (paths[0])
                                   : lg_check_argument_new (paths[0], NULL);
  return opening->holds_rules ? "packages" : "check";
}

static void
show_project (LgOpener *self, LgSession *session, const Opening *opening, const char *const *paths)
{
  GVariant *argument;
  const char *page = choose_project_page (opening, paths, &argument);

  lg_window_set_session (self->window, session, page, argument);
}

static void
route_files (LgOpener *self, const Opening *opening)
{
  GtkWidget *window = GTK_WIDGET (self->window);
  const char *const *paths = (const char *const *) opening->paths;

  if (has_project (self))
    {
      GVariant *argument;
      const char *page = choose_project_page (opening, paths, &argument);

      lg_navigate (window, page, argument);
    }
  else if (is_pair (opening))
    compare (self, paths);
  else if (paths[1] != NULL || opening->has_folder)
    lg_navigate (window, "files", create_paths_argument (paths));
  else if (lg_import_is_package (paths[0]))
    ask_where_to_import (self, paths[0]);
  else
    lg_navigate (window, "first-look", g_variant_new_bytestring (paths[0]));
}

static const char *
recognise (const Opening *opening, GCancellable *cancellable)
{
  g_autofree char *note = NULL;
  g_autoptr (GPtrArray) files =
      lg_list_extracts ((const char *const *) opening->paths, NULL, &note, NULL);
  const char *project = NULL;

  for (guint i = 0; files != NULL && project == NULL && i < MIN (files->len, MAX_TRIED_FILES); i++)
    project =
        lg_guess_project ((const char *const *) opening->recent, files->pdata[i], cancellable);
  return project;
}

/* Gives a session if a path is a project's, and then moves that path to the front; or if the files
 * belong to a recent project. */
static gpointer
sniff_paths (LgWork *work, gpointer input, GError **error)
{
  Opening *opening = input;
  GStrv paths = opening->paths;

  for (guint i = 0; paths[i] != NULL; i++)
    {
      opening->has_folder |= g_file_test (paths[i], G_FILE_TEST_IS_DIR);
      opening->holds_rules |=
          lg_path_is_of_kind (paths[i], LG_FILES_RULES) && !lg_import_is_rather_extract (paths[i]);
    }
  for (guint i = 0; paths[i] != NULL; i++)
    if (lg_project_sniff (paths[i]) || g_str_has_suffix (paths[i], LG_PROJECT_SUFFIX))
      {
        char *project = paths[i];

        paths[i] = paths[0];
        paths[0] = project;
        return lg_session_open (project, error);
      }
  if (opening->recent == NULL || opening->holds_rules || is_pair (opening))
    return NULL;

  const char *project = recognise (opening, lg_work_get_cancellable (work));
  opening->is_recognised = project != NULL;
  return project != NULL ? lg_session_open (project, error) : NULL;
}

static void
show_recognised (LgOpener *self, LgSession *session, const Opening *opening)
{
  gboolean is_one = opening->paths[1] == NULL && !opening->has_folder;
  AdwToast *toast;

  show_project (self, session, opening, (const char *const *) opening->paths);
  toast =
      lg_toast (GTK_WIDGET (self->window),
                is_one ? _ ("Recognised as a file for “%s”") : _ ("Recognised as files for “%s”"),
                lg_session_get_name (session));
  adw_toast_set_button_label (toast, _ ("Open Without It"));
  adw_toast_set_action_target (toast, "(sv)", is_one ? "first-look" : "files",
                               is_one
                                   ? g_variant_new_bytestring (opening->paths[0])
                                   : create_paths_argument ((const char *const *) opening->paths));
  adw_toast_set_action_name (toast, "file.without-project");
}

static void
on_paths_sniffed (gpointer owner, gpointer input, gpointer session, const GError *error)
{
  LgOpener *self = owner;
  const Opening *opening = input;

  if (error != NULL)
    lg_show_error (GTK_WIDGET (self->window), _ ("Could Not Open the Project"), error);
  else if (opening->is_recognised)
    show_recognised (self, session, opening);
  else if (session != NULL)
    show_project (self, session, opening, (const char *const *) opening->paths + 1);
  else
    route_files (self, opening);
}

static void
opening_free (gpointer data)
{
  g_strfreev (((Opening *) data)->paths);
  g_strfreev (((Opening *) data)->recent);
  g_free (data);
}

static void
open_paths (LgOpener *self, GStrv paths)
{
  static const LgWorkType type = { sniff_paths, on_paths_sniffed, opening_free, g_object_unref };
  Opening opening = { paths, has_project (self) ? NULL : lg_preferences_dup_recent () };

  lg_worker_run (self->worker, &type, NULL, g_memdup2 (&opening, sizeof opening));
}

static void
on_project_created (gpointer owner, gpointer input, gpointer session, const GError *error)
{
  LgOpener *self = owner;

  if (error != NULL)
    lg_show_error (GTK_WIDGET (self->window), _ ("Could Not Create the Project"), error);
  else
    show_project (self, session, &(Opening){ .holds_rules = TRUE },
                  (const char *[]){ self->package, NULL });
}

static void
on_example_prepared (gpointer owner, gpointer path, gpointer session, const GError *error)
{
  LgOpener *self = owner;
  g_autofree char *extract = lg_example_dup_extract_path (path);

  if (error != NULL)
    lg_show_error (GTK_WIDGET (self->window), _ ("Could Not Open the Example"), error);
  else
    lg_window_set_session (self->window, session, "check",
                           lg_check_argument_new (extract, "provider"));
}

static void
on_new_project_chosen (gpointer data, const char *path)
{
  lg_new_project_start (LG_OPENER (data)->worker, path, NULL, on_project_created);
}

static void
import_into_project (gpointer data, const char *path)
{
  const char *paths[] = { path, LG_OPENER (data)->package, NULL };

  open_paths (data, g_strdupv ((GStrv) paths));
}

static void
on_import_answered (LgOpener *self, const char *response)
{
  GtkWidget *window = GTK_WIDGET (self->window);
  g_autofree char *stem = lg_session_dup_name_for_path (self->package);

  if (g_str_equal (response, "new"))
    lg_choose_new_project (window, _ ("New Project"), stem, on_new_project_chosen, self);
  else if (g_str_equal (response, "confirm"))
    lg_choose_file (window, _ ("Open Project"), LG_FILES_PROJECTS, import_into_project, self);
}

static void
ask_where_to_import (LgOpener *self, const char *package)
{
  g_autofree char *name = g_filename_display_basename (package);
  g_autofree char *body = g_strdup_printf (
      _ ("“%s” holds tables and rules for a project. You will see what it changes before "
         "anything is imported."),
      name);
  AdwMessageDialog *dialog =
      lg_question_new (GTK_WIDGET (self->window), _ ("Import into Which Project?"), body,
                       _ ("_Existing Project…"), ADW_RESPONSE_DEFAULT);

  g_free (self->package);
  self->package = g_strdup (package);
  adw_message_dialog_add_response (dialog, "new", _ ("_New Project…"));
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_import_answered), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_file_chosen (gpointer data, const char *path)
{
  const char *paths[] = { path, NULL };

  open_paths (data, g_strdupv ((GStrv) paths));
}

static void
on_files_chosen (gpointer data, GPtrArray *chosen)
{
  GStrv paths = g_new0 (char *, chosen->len + 1);

  for (guint i = 0; i < chosen->len; i++)
    paths[i] = g_strdup (chosen->pdata[i]);
  open_paths (data, paths);
}

static void
on_later_file_chosen (gpointer data, const char *path)
{
  LgOpener *self = data;
  const char *paths[] = { self->earlier_file, path, NULL };

  compare (self, paths);
}

static void
on_earlier_file_chosen (gpointer data, const char *path)
{
  LgOpener *self = data;

  g_free (self->earlier_file);
  self->earlier_file = g_strdup (path);
  lg_choose_file (GTK_WIDGET (self->window), _ ("Choose the Later File"), LG_FILES_EXTRACTS,
                  on_later_file_chosen, self);
}

static void
activate_open (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lg_choose_files (GTK_WIDGET (LG_OPENER (data)->window), _ ("Choose a File to Check"),
                   LG_FILES_EXTRACTS, on_files_chosen, data);
}

static void
activate_open_project (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lg_choose_file (GTK_WIDGET (LG_OPENER (data)->window), _ ("Open Project"), LG_FILES_PROJECTS,
                  on_file_chosen, data);
}

static void
activate_new_project (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_clear_pointer (&LG_OPENER (data)->package, g_free);
  lg_choose_new_project (GTK_WIDGET (LG_OPENER (data)->window), _ ("New Project"), _ ("Untitled"),
                         on_new_project_chosen, data);
}

static void
activate_compare (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lg_choose_file (GTK_WIDGET (LG_OPENER (data)->window), _ ("Choose the Earlier File"),
                  LG_FILES_EXTRACTS, on_earlier_file_chosen, data);
}

static void
activate_example (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  static const LgWorkType type = { lg_example_session_open, on_example_prepared, g_free,
                                   g_object_unref };

  lg_worker_run (LG_OPENER (data)->worker, &type, NULL,
                 g_build_filename (g_get_user_data_dir (), "loadgate", "example",
                                   "Example" LG_PROJECT_SUFFIX, NULL));
}

static void
activate_open_folder (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lg_choose_folder (GTK_WIDGET (LG_OPENER (data)->window), _ ("Choose a Folder to Check"),
                    on_file_chosen, data);
}

static void
activate_without_project (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GVariant) argument = NULL;
  const char *page;

  g_variant_get (parameter, "(&sv)", &page, &argument);
  lg_window_set_session (LG_OPENER (data)->window, NULL, page, argument);
}

static void
activate_open_paths (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  if (g_variant_n_children (parameter) > 0)
    open_paths (data, g_variant_dup_bytestring_array (parameter, NULL));
}

void
lg_open_files (GtkWidget *from, GFile *const *files, guint n_files)
{
  g_auto (GStrv) paths = g_new0 (char *, n_files + 1);

  for (guint i = 0; i < n_files; i++)
    {
      paths[i] = lg_dup_local_path (from, files[i]);
      if (paths[i] == NULL)
        return;
    }
  gtk_widget_activate_action (from, "file.open-paths", "^aay", paths);
}

static gboolean
on_drop (GtkWidget *window, const GValue *value)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
    g_ptr_array_add (files, file->data);
  lg_open_files (window, (GFile *const *) files->pdata, files->len);
  return TRUE;
}

LgOpener *
lg_opener_new (LgWindow *window)
{
  static const GActionEntry entries[] = {
    { "open", activate_open },
    { "open-project", activate_open_project },
    { "new-project", activate_new_project },
    { "compare", activate_compare },
    { "example", activate_example },
    { "open-folder", activate_open_folder },
    { "without-project", activate_without_project, "(sv)" },
    { "open-paths", activate_open_paths, "aay" },
  };
  LgOpener *self = g_object_new (LG_TYPE_OPENER, NULL);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  self->window = window;
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (window), "file", G_ACTION_GROUP (actions));
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), window);
  gtk_widget_add_controller (GTK_WIDGET (window), GTK_EVENT_CONTROLLER (target));
  return self;
}

static void
lg_opener_finalize (GObject *object)
{
  g_free (LG_OPENER (object)->earlier_file);
  g_free (LG_OPENER (object)->package);
  G_OBJECT_CLASS (lg_opener_parent_class)->finalize (object);
}

static void
lg_opener_class_init (LgOpenerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_opener_finalize;
}

static void
lg_opener_init (LgOpener *self)
{
  self->worker = lg_worker_new (self);
}
