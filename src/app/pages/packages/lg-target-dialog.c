#include "pages/packages/lg-target-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/lg-navigation.h"
#include "core/lg-worker.h"
#include "exchange/formats/ddl/lg-ddl.h"
#include "forms/lg-connections.h"
#include "forms/lg-form-dialog.h"
#include "widgets/lg-progress-row.h"

#define DIALOG_WIDTH 640
#define DIALOG_HEIGHT 520
#define STATEMENTS_HEIGHT 220

typedef enum
{
  WAY_CONNECTION,
  WAY_STATEMENTS,
} Way;

static const LgChoice ways[] = {
  { "connection", N_ ("A Table on a Connection"), N_ ("Only its definition is read") },
  { "statements", N_ ("CREATE TABLE Statements"),
    N_ ("Of SQL Server, Oracle, MySQL or PostgreSQL") },
  { NULL },
};

typedef struct
{
  LgFormDialog *dialog;
  GtkWidget *parent;
  LgScriptFunc take_script;
  LgPathFunc take_file;
  LgWorker *worker;

  Way way;
  char *statements;
  char *connection;
  char *listed;      /* the address whose tables were last asked for */
  GPtrArray *tables; /* labels; NULL until they have come */
  char *table;
} Question;

/* What the worker is given: a connection, with or without a table, or else statements. */
typedef struct
{
  LgConnection *connection;
  char *text;
} Errand;

static void
question_free (gpointer data)
{
  Question *question = data;

  g_free (question->statements);
  g_free (question->connection);
  g_free (question->listed);
  g_free (question->table);
  g_clear_pointer (&question->tables, g_ptr_array_unref);
  g_free (question);
}

static void
errand_free (gpointer data)
{
  Errand *errand = data;

  g_clear_pointer (&errand->connection, lg_connection_free);
  g_free (errand->text);
  g_free (errand);
}

static void
run_errand (Question *question, const LgWorkType *type, const LgConnection *connection,
            const char *text)
{
  Errand errand = { connection != NULL ? lg_connection_copy (connection) : NULL, g_strdup (text) };

  lg_worker_run (question->worker, type, lg_find_project_path (question->parent),
                 g_memdup2 (&errand, sizeof errand));
}

static LgDatabase *
open_database (LgWork *work, const Errand *errand, GError **error)
{
  return lg_database_open (errand->connection, lg_work_get_project_path (work),
                           lg_work_get_cancellable (work), error);
}

static const LgConfig *
get_config (const Question *question)
{
  return lg_session_get_config (lg_find_session (question->parent));
}

static gpointer
list_tables (LgWork *work, gpointer input, GError **error)
{
  g_autoptr (LgDatabase) database = open_database (work, input, error);

  return database != NULL ? lg_database_list_tables (database, error) : NULL;
}

static void
on_tables_listed (gpointer dialog, gpointer input, gpointer result, const GError *error)
{
  Question *question = lg_form_dialog_get_data (dialog);
  const GPtrArray *tables = result;

  if (error != NULL)
    lg_form_dialog_tell_error (dialog, error);
  else
    question->tables = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; error == NULL && i < tables->len; i++)
    g_ptr_array_add (question->tables, g_strdup (((const LgTableName *) tables->pdata[i])->label));
  lg_form_refresh (lg_form_dialog_get_form (dialog));
}

static void
start_listing (Question *question)
{
  static const LgWorkType type = { list_tables, on_tables_listed, errand_free,
                                   (GDestroyNotify) g_ptr_array_unref };
  const LgConnection *connection =
      lg_config_find_connection (get_config (question), question->connection);

  lg_set_text (&question->listed, connection->address);
  lg_set_text (&question->table, NULL);
  g_clear_pointer (&question->tables, g_ptr_array_unref);
  run_errand (question, &type, connection, NULL);
}

static void
on_list_clicked (Question *question)
{
  start_listing (question);
  lg_form_queue_rebuild (lg_form_dialog_get_form (question->dialog));
}

static GtkWidget *
add_button (GtkWidget *row, const char *label)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  return button;
}

static void
on_new_connection_clicked (GtkWidget *button)
{
  lg_edit_connection (button, NULL);
}

static void
add_table_row (LgForm *form, Question *question)
{
  const char *title = _ ("Table");

  if (question->tables != NULL && question->tables->len > 0)
    lg_form_add_name (form, title, question->tables, NULL, &question->table);
  else if (question->tables != NULL)
    lg_form_add_row (form, title, _ ("The database has no table that this user may see."));
  else if (lg_worker_is_busy (question->worker))
    lg_form_add_row (form, title, _ ("Asking the database…"));
  else
    g_signal_connect_swapped (
        add_button (lg_form_add_row (form, title, NULL), _ ("List Its Tables")), "clicked",
        G_CALLBACK (on_list_clicked), question);
}

/* Nothing is connected to before the user has chosen it. */
static void
add_connection_rows (LgForm *form, Question *question)
{
  const LgConfig *config = get_config (question);
  const LgConnection *chosen = lg_config_find_connection (config, question->connection);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  GtkWidget *row;

  for (guint i = 0; i < config->connections->len; i++)
    g_ptr_array_add (names, ((LgConnection *) config->connections->pdata[i])->name);
  if (names->len == 0)
    row = lg_form_add_row (form, _ ("Connection"), _ ("Add the database that the table is in."));
  else
    row = lg_form_reshapes (
        lg_form_add_name (form, _ ("Connection"), names, NULL, &question->connection));
  g_signal_connect (add_button (row, _ ("New Connection…")), "clicked",
                    G_CALLBACK (on_new_connection_clicked), NULL);
  if (chosen == NULL)
    return;
  if (g_strcmp0 (chosen->address, question->listed) != 0)
    start_listing (question);
  add_table_row (form, question);
}

static void
on_file_chosen (gpointer dialog, const char *path)
{
  const Question *question = lg_form_dialog_get_data (dialog);

  question->take_file (question->parent, path);
  gtk_window_destroy (dialog);
}

static void
choose_file (GtkWidget *dialog)
{
  lg_choose_file (dialog, _ ("Choose Rules to Import"), LG_FILES_RULES, on_file_chosen, dialog);
}

static void
add_statement_rows (LgForm *form, Question *question)
{
  GtkWidget *view;

  lg_form_add_group (form, _ ("Statements"),
                     _ ("Paste them as the database’s own tool writes them."));
  g_signal_connect_swapped (lg_form_add_group_button (form, _ ("_Choose File…"), NULL), "clicked",
                            G_CALLBACK (choose_file), question->dialog);
  view = lg_form_add_lines (form, _ ("Statements"), &question->statements);
  gtk_text_view_set_monospace (GTK_TEXT_VIEW (view), TRUE);
  gtk_widget_set_size_request (gtk_widget_get_parent (view), -1, STATEMENTS_HEIGHT);
}

static void
build (LgForm *form, gpointer data)
{
  Question *question = data;
  GtkWidget *progress = lg_progress_row_new ();

  lg_form_add_group (form, NULL,
                     _ ("The table that you load into says what a row must satisfy: types, "
                        "lengths, required columns, keys and references."));
  lg_form_reshapes (lg_form_add_choice (form, _ ("Take the Rules From"), ways, 0, &question->way));
  if (question->way == WAY_CONNECTION)
    add_connection_rows (form, question);
  else
    add_statement_rows (form, question);
  lg_progress_row_watch (LG_PROGRESS_ROW (progress), question->worker, _ ("Reading the rules…"));
  gtk_box_append (GTK_BOX (form), progress);
}

/* Statements are tried here, so that a mistake can be mended where they were pasted. */
static gpointer
get_script (LgWork *work, gpointer input, GError **error)
{
  const Errand *errand = input;
  g_autoptr (LgDatabase) database = NULL;
  g_autoptr (LgTableScript) script = NULL;
  g_autoptr (LgConfig) config = NULL;

  if (errand->connection != NULL)
    {
      database = open_database (work, errand, error);
      return database != NULL ? lg_database_script_table (database, errand->text, error) : NULL;
    }
  script = lg_table_script_new (_ ("Pasted statements"), errand->text);
  config = lg_import_read_script (script, NULL, FALSE, NULL, error);
  return config != NULL ? g_steal_pointer (&script) : NULL;
}

static void
on_script_got (gpointer dialog, gpointer input, gpointer script, const GError *error)
{
  const Question *question = lg_form_dialog_get_data (dialog);

  if (error != NULL)
    {
      lg_form_dialog_tell_error (dialog, error);
      return;
    }
  question->take_script (question->parent, script);
  gtk_window_destroy (dialog);
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  static const LgWorkType type = { get_script, on_script_got, errand_free,
                                   (GDestroyNotify) lg_table_script_free };
  Question *question = data;
  const LgConnection *connection =
      lg_config_find_connection (get_config (question), question->connection);

  if (question->way == WAY_STATEMENTS && question->statements == NULL)
    lg_form_dialog_tell (dialog, _ ("Paste the statements, or choose a file."), TRUE);
  else if (question->way == WAY_STATEMENTS)
    run_errand (question, &type, NULL, question->statements);
  else if (connection == NULL || question->table == NULL)
    lg_form_dialog_tell (dialog, _ ("Choose a connection and a table."), TRUE);
  else
    run_errand (question, &type, connection, question->table);
}

/* Only a new connection changes the configuration while the dialog is open. */
static void
on_config_changed (LgFormDialog *dialog)
{
  Question *question = lg_form_dialog_get_data (dialog);
  const GPtrArray *connections = get_config (question)->connections;

  if (connections->len > lg_form_dialog_get_config (dialog)->connections->len)
    lg_set_text (&question->connection,
                 ((LgConnection *) connections->pdata[connections->len - 1])->name);
  lg_form_queue_rebuild (lg_form_dialog_get_form (dialog));
}

void
lg_ask_for_target (GtkWidget *parent, LgScriptFunc take_script, LgPathFunc take_file)
{
  static const LgFormDialogType type = { build, submit, question_free };
  LgFormDialog *dialog =
      lg_form_dialog_new (parent, _ ("Rules from a Database Table"), _ ("_Preview"));
  Question *question = g_new (Question, 1);

  *question = (Question){ dialog, parent, take_script, take_file, lg_worker_new (dialog) };
  g_signal_connect_object (lg_find_session (parent), "config-changed",
                           G_CALLBACK (on_config_changed), dialog, G_CONNECT_SWAPPED);
  gtk_window_set_default_size (GTK_WINDOW (dialog), DIALOG_WIDTH, DIALOG_HEIGHT);
  lg_form_dialog_present (dialog, &type, question);
}
