/* The Check page: a file, what it is for, and a dry run of loading it.
 *
 * Its argument is an a{sv} with any of "file" (ay), "table" (s) and "source" (s). A source without
 * a file checks the source's own files. "among-many" (b) offers the way back to the Many Files
 * page. "upload" (s) is a SHA-256: if the file has it, Export for Upload follows the check, which
 * uses "strategy" (u). */
#include <glib/gi18n-lib.h>

#include "core/lg-check-target.h"
#include "core/lg-checked-file.h"
#include "core/lg-dialogs.h"
#include "core/lg-edits.h"
#include "core/lg-page.h"
#include "core/lg-runner.h"
#include "forms/lg-table-dialog.h"
#include "job/recorded/lg-again.h"
#include "job/sources/lg-table-guess.h"
#include "pages/check/lg-check-figures.h"
#include "pages/check/lg-check-recorder.h"
#include "pages/check/lg-check-saving.h"
#include "pages/check/lg-pairs-dialog.h"
#include "views/check/lg-check-export.h"
#include "views/check/lg-read-dialog.h"
#include "views/lg-job-questions.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-basics.h"

#define LG_TYPE_CHECK_PAGE (lg_check_page_get_type ())
G_DECLARE_FINAL_TYPE (LgCheckPage, lg_check_page, LG, CHECK_PAGE, LgPage)

/* How the project has changed since the check. Each includes those before it. */
typedef enum
{
  CURRENT,
  STALE,      /* it changed while another page was shown */
  TABLE_LOST, /* the file's table has been renamed or deleted */
} Age;

/* A look at a file's headers, to choose its table and source. */
typedef struct
{
  char *path;
  LgConfig *config;
  char *encoding; /* the user's answer, in place of each table's own; or NULL */
  LgTableGuess guess;
} Guessing;

struct _LgCheckPage
{
  LgPage parent_instance;

  LgCheckExport *export_button;
  GtkWidget *override_button;
  GtkWidget *key_button;
  GtkWidget *pairs_button;
  LgCheckFigures *figures;
  GtkDropDown *target_choice;
  GtkDropDown *strategy_choice;
  LgCheckSaving *saving;
  LgCheckView *view;

  /* Properties. */
  char *state;    /* "empty" or "file" */
  char *place;    /* the file's path, to show; NULL for the source's own files */
  char *obstacle; /* to saving; or NULL */
  gboolean has_tables;
  gboolean can_override;
  gboolean lacks_key;
  gboolean among_many;

  GSimpleActionGroup *actions;
  LgWorker *guesser;
  GArray *targets; /* LgCheckTarget */
  char *path;      /* NULL: the source's own files */
  char *upload_of; /* the SHA-256 of a job's file, while it is checked to be exported */
  Age age;
  gboolean is_bundle;
  LgStrategy file_strategy; /* the one that its headers ask for, or the default */
  gboolean table_unknown;   /* its headers could not be read, and the user has named no table */
  gboolean is_remembering;  /* an answer is being saved */
};

/* In the order of the drop-down. */
static const LgStrategy strategies[] = { LG_STRATEGY_MERGE,        LG_STRATEGY_REPLACE,
                                         LG_STRATEGY_UPDATE,       LG_STRATEGY_DELETE,
                                         LG_STRATEGY_DELETE_LOCAL, LG_STRATEGY_UNSUBSCRIBE,
                                         LG_STRATEGY_BULK_MERGE,   LG_STRATEGY_REPOINT };

G_DEFINE_FINAL_TYPE (LgCheckPage, lg_check_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (check, .id = "check", .title = N_ ("Check"),
                .icon_name = "org.loadgate.Loadgate-symbolic", .section = LG_SECTION_WORK,
                .position = 10, .get_type = lg_check_page_get_type, .help = "monthly-check.md");

static LgCheckTarget
get_target (LgCheckPage *self)
{
  guint index = gtk_drop_down_get_selected (self->target_choice);

  return index < self->targets->len ? g_array_index (self->targets, LgCheckTarget, index)
                                    : (LgCheckTarget){ 0 };
}

static LgStrategy
get_strategy (LgCheckPage *self)
{
  return strategies[gtk_drop_down_get_selected (self->strategy_choice)];
}

static char *
name_file (LgCheckPage *self, const char *place)
{
  return place != NULL ? g_path_get_basename (place) : g_strdup (_ ("The source’s own files"));
}

static char *
explain_strategy (LgCheckPage *self, guint position)
{
  return position < G_N_ELEMENTS (strategies)
             ? g_strdup (_ (lg_strategies[strategies[position]].explanation))
             : NULL;
}

static char *
invite (LgCheckPage *self, gboolean has_tables)
{
  return g_strdup (
      has_tables
          ? _ ("Drop a file here to see which rows are wrong, and what loading it would change. "
               "Nothing is loaded until you say so.")
          : _ (
              "This project has no tables yet. Drop a file here, and Loadgate will suggest a table "
              "and its rules."));
}

static void
offer_pairs (LgCheckPage *self, const LgCheckRun *run)
{
  gint64 n_pairs =
      run != NULL
          ? lg_count_near_pairs (lg_page_get_config (self),
                                 run->result->tables->pdata[lg_check_view_get_table (self->view)])
          : 0;
  g_autofree char *count = lg_count_format (n_pairs);
  g_autofree char *label = g_strdup_printf (
      ngettext ("Compare %s Near Duplicate…", "Compare %s Near Duplicates…", n_pairs), count);

  g_object_set (self->pairs_button, "label", label, "visible", n_pairs > 0, NULL);
}

static void
compare_pairs (LgCheckPage *self)
{
  lg_pairs_dialog_show (self->view, lg_check_view_get_run (self->view),
                        lg_check_view_get_table (self->view));
}

static void
update_actions (LgCheckPage *self)
{
  const LgCheckRun *run = lg_check_view_get_run (self->view);
  gboolean busy = lg_check_saving_is_busy (self->saving);
  LgRunner *runner = lg_session_get_runner (lg_page_get_session (LG_PAGE (self)));
  gboolean current = run != NULL && !busy && !lg_check_view_is_outdated (self->view);
  g_autoptr (GPtrArray) overrides = current ? lg_result_list_overrides (run->result, NULL) : NULL;

  g_object_set (self, "obstacle", lg_check_saving_get_obstacle (self->saving), "can-override",
                current && overrides->len > 0, "lacks-key",
                current && run->request->kind == LG_JOB_CHECK, NULL);
  if (run != NULL)
    lg_check_figures_show (self->figures, lg_page_get_config (self), run->result);
  offer_pairs (self, current ? run : NULL);
  lg_action_map_enable (self->actions, "save", self->obstacle == NULL);
  lg_action_map_enable (self->actions, "again", !busy);
  lg_action_map_enable (self->actions, "remember", current && run->request->source == NULL);
  lg_action_map_enable (self->actions, "baseline",
                        current && run->request->source != NULL
                            && !lg_check_saving_is_saved (self->saving)
                            && !lg_worker_is_busy (lg_runner_get_worker (runner)));
  lg_action_map_enable (self->actions, "new-table", self->path != NULL);
}

static void
on_view_changed (LgCheckPage *self)
{
  const LgCheckRun *run = lg_check_view_get_run (self->view);
  g_autofree char *wanted = run != NULL ? g_steal_pointer (&self->upload_of) : NULL;
  const LgTableResult *table;

  update_actions (self);
  if (wanted == NULL)
    return;
  table = run->result->tables->pdata[lg_check_view_get_table (self->view)];
  if (g_strcmp0 (table->sha256, wanted) != 0)
    lg_toast (GTK_WIDGET (self), "%s", _ ("Not exported: the file has changed since that job"));
  else if (run->result->status == LG_STATUS_FAILED)
    lg_toast (GTK_WIDGET (self), "%s", _ ("Not exported: the file no longer passes the check"));
  else
    lg_check_export_start_upload (self->export_button);
}

/* An override is for the load that the user saw, which is @stopped (nullable), and no other. */
static void
check (gpointer page, LgResult *stopped, const char *reason)
{
  LgCheckPage *self = page;
  LgCheckTarget target = get_target (self);
  const LgTable *table = lg_config_find_table (lg_page_get_config (self), target.table);
  gboolean has_file = table != NULL && (self->path != NULL || target.source != NULL);
  gboolean has_rows = has_file && !self->is_bundle && !lg_policies[get_strategy (self)].lists_keys;
  LgRequest *request;

  lg_session_set_checked_file (lg_page_get_session (LG_PAGE (self)), has_rows ? self->path : NULL,
                               has_rows ? target.source : NULL, target.table);
  self->age = CURRENT;
  g_clear_pointer (&self->upload_of, g_free);
  lg_worker_abandon (self->guesser);
  g_object_set (self, "state", has_file ? "file" : "empty", NULL);
  if (!has_file)
    {
      lg_check_view_wait_for (self->view, self->guesser, "");
      return;
    }

  request = lg_request_new (table->key->len > 0 ? LG_JOB_DRY_RUN : LG_JOB_CHECK,
                            lg_page_get_project_path (self));
  request->source = g_strdup (target.source);
  request->strategy = get_strategy (self);
  request->keeps_evidence = TRUE;
  lg_check_figures_give (self->figures, lg_page_get_config (self), request);
  if (stopped != NULL)
    lg_request_override (request, stopped, reason);
  if (self->path != NULL)
    lg_request_add_file (request, self->is_bundle ? NULL : target.table, self->path);
  lg_check_view_run (self->view, request, lg_page_get_config (self), target.table);
}

static void
check_afresh (LgCheckPage *self)
{
  check (self, NULL, NULL);
}

/* Only the user's own choices start a check. */
static void
select_quietly (LgCheckPage *self, GtkDropDown *choice, GListModel *model, guint position)
{
  g_signal_handlers_block_matched (choice, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
  if (model != NULL)
    gtk_drop_down_set_model (choice, model);
  if (position != GTK_INVALID_LIST_POSITION)
    gtk_drop_down_set_selected (choice, position);
  g_signal_handlers_unblock_matched (choice, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
}

static void
select_target (LgCheckPage *self, const char *source, const char *table)
{
  guint index = lg_check_targets_find (self->targets, source, table);

  if (index == GTK_INVALID_LIST_POSITION)
    index = lg_check_targets_find (self->targets, NULL, table);
  select_quietly (self, self->target_choice, NULL, index);
}

static void
select_strategy (LgCheckPage *self, LgStrategy strategy)
{
  guint chosen = 0;

  for (guint i = 0; i < G_N_ELEMENTS (strategies); i++)
    if (strategies[i] == strategy)
      chosen = i;
  select_quietly (self, self->strategy_choice, NULL, chosen);
}

static void
adopt_strategy (LgCheckPage *self)
{
  const LgSource *source =
      lg_config_find_source (lg_page_get_config (self), get_target (self).source);

  select_strategy (self, source != NULL ? source->strategy : self->file_strategy);
}

static void
on_target_chosen (LgCheckPage *self)
{
  self->table_unknown = FALSE;
  adopt_strategy (self);
  check_afresh (self);
}

static void
list_targets (LgPage *page)
{
  LgCheckPage *self = LG_CHECK_PAGE (page);
  LgCheckTarget before = self->targets != NULL ? get_target (self) : (LgCheckTarget){ 0 };
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  g_clear_pointer (&self->targets, g_array_unref);
  self->targets = lg_check_targets_new (lg_page_get_config (self), labels);
  select_quietly (self, self->target_choice, G_LIST_MODEL (labels), 0);
  select_target (self, before.source, before.table);
  if (before.table != NULL && g_strcmp0 (before.table, get_target (self).table) != 0)
    self->age = TABLE_LOST;
  g_object_set (self, "has-tables", self->targets->len > 0, NULL);
}

static void open_file (LgCheckPage *self, const char *path, const char *source, const char *table);

static void
check_changed_project (LgCheckPage *self)
{
  g_autofree char *path = g_strdup (self->path);

  if (self->age == TABLE_LOST && path != NULL && self->has_tables)
    open_file (self, path, NULL, NULL);
  else
    check_afresh (self);
}

static void
on_data_changed (LgCheckPage *self)
{
  if (lg_check_saving_is_busy (self->saving) || lg_worker_is_busy (self->guesser))
    return;
  /* What was just saved stays in sight; an undo on another page outdates it. */
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->age = MAX (self->age, STALE);
  else if (!lg_check_saving_is_saved (self->saving) || self->age == TABLE_LOST)
    check_changed_project (self);
}

static void
make_table (gpointer owner)
{
  LgCheckPage *self = owner;

  lg_navigate (GTK_WIDGET (self), "new-table", g_variant_new_bytestring (self->path));
}

static void save_answer (LgCheckPage *self, LgConfig *config);

static void
remember_encoding (LgCheckPage *self, const char *encoding)
{
  LgCheckTarget target = get_target (self);
  g_autoptr (LgConfig) config = lg_config_copy (lg_page_get_config (self));
  LgReadSettings *settings = lg_config_find_read_settings (config, target.source, target.table);

  g_free (settings->encoding);
  settings->encoding = g_strdup (encoding);
  save_answer (self, config);
}

static void
guessing_free (gpointer data)
{
  Guessing *guessing = data;

  g_free (guessing->path);
  g_free (guessing->encoding);
  lg_config_unref (guessing->config);
  g_free (guessing);
}

static gpointer
guess_in_thread (LgWork *work, gpointer input, GError **error)
{
  Guessing *guessing = input;
  g_autoptr (LgReadSettings) over = lg_read_settings_new ();

  over->encoding = g_strdup (guessing->encoding);
  lg_config_guess_table (guessing->config, guessing->path, over, &guessing->guess,
                         lg_work_get_cancellable (work), error);
  return NULL;
}

/* If so, what the user said that such files hold stays too. */
static gboolean
keeps_target (LgCheckPage *self, const LgTableGuess *guess)
{
  LgCheckTarget target = get_target (self);

  return g_strcmp0 (guess->table, target.table) == 0
         && g_strcmp0 (guess->source, target.source) == 0;
}

static void
on_table_guessed (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgCheckPage *self = owner;
  const char *encoding = ((Guessing *) input)->encoding;
  const LgTableGuess *guess = &((Guessing *) input)->guess;
  gboolean had_pairs = lg_policies[get_strategy (self)].takes_pairs;

  self->is_bundle = guess->is_bundle;
  self->file_strategy = guess->strategy;
  self->table_unknown = g_error_matches (error, LG_READ_ERROR, LG_READ_ERROR_ENCODING);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
      || (error != NULL && encoding != NULL))
    {
      lg_check_view_show_error (self->view, error);
      return;
    }
  if (guess->table != NULL && !keeps_target (self, guess))
    {
      select_target (self, guess->source, guess->table);
      adopt_strategy (self);
    }
  else if (had_pairs || guess->strategy != LG_STRATEGY_DEFAULT)
    {
      select_target (self, NULL, get_target (self).table);
      adopt_strategy (self);
    }
  if (guess->strategy != LG_STRATEGY_DEFAULT)
    lg_toast (GTK_WIDGET (self), "%s",
              _ ("This file holds pairs. Choose the table that they are for."));
  if (guess->is_ambiguous)
    lg_toast (GTK_WIDGET (self), "%s",
              _ ("This file fits several sources. Choose the one that sent it."));
  /* Any other error comes again from the check, there with its remedy. */
  if (encoding != NULL && guess->table != NULL)
    remember_encoding (self, encoding);
  else
    check_afresh (self);
  if (error == NULL && guess->is_foreign)
    lg_confirm (
        GTK_WIDGET (self), _ ("Make a New Table for This File?"),
        _ ("Its headers fit none of this project’s tables. If they were only renamed, cancel, "
           "and say which column each one is."),
        _ ("_New Table"), ADW_RESPONSE_SUGGESTED, make_table, self);
}

static void
guess_table (LgCheckPage *self, const char *encoding)
{
  static const LgWorkType type = { guess_in_thread, on_table_guessed, guessing_free };
  Guessing guessing = { g_strdup (self->path), lg_config_ref (lg_page_get_config (self)),
                        g_strdup (encoding) };

  lg_worker_run (self->guesser, &type, NULL, g_memdup2 (&guessing, sizeof guessing));
}

static void
open_file (LgCheckPage *self, const char *path, const char *source, const char *table)
{
  g_autofree char *place = path != NULL ? g_filename_display_name (path) : NULL;

  g_object_set (self, "place", place, NULL);
  lg_check_figures_clear (self->figures);
  g_free (self->path);
  self->path = g_strdup (path);
  self->is_bundle = FALSE;
  self->file_strategy = LG_STRATEGY_DEFAULT;
  self->table_unknown = FALSE;
  self->age = CURRENT;
  if (!self->has_tables && path != NULL)
    make_table (self);
  else if (source != NULL || table != NULL || path == NULL)
    {
      select_target (self, source, table);
      adopt_strategy (self);
      check_afresh (self);
    }
  else
    {
      g_object_set (self, "state", "file", NULL);
      lg_check_view_wait_for (self->view, self->guesser, _ ("Opening…"));
      guess_table (self, NULL);
    }
}

static void
lg_check_page_enter (LgPage *page, GVariant *argument)
{
  LgCheckPage *self = LG_CHECK_PAGE (page);
  const char *path = NULL, *source = NULL, *table = NULL;

  if (argument != NULL)
    {
      gboolean among_many = FALSE;
      guint32 strategy;

      g_variant_lookup (argument, "among-many", "b", &among_many);
      g_object_set (self, "among-many", among_many, NULL);
      g_variant_lookup (argument, "file", "^&ay", &path);
      g_variant_lookup (argument, "source", "&s", &source);
      g_variant_lookup (argument, "table", "&s", &table);
      open_file (self, path, source, table);
      if (g_variant_lookup (argument, "strategy", "u", &strategy)
          && strategy != get_strategy (self))
        {
          select_strategy (self, (LgStrategy) strategy);
          check_afresh (self);
        }
      g_variant_lookup (argument, "upload", "s", &self->upload_of);
    }
  else if (self->age != CURRENT)
    check_changed_project (self);
}

/* The outcome of saving is shown on this page. */
static void
lg_check_page_confirm_leave (LgPage *page, GTask *answer)
{
  gboolean is_saving = lg_check_saving_is_busy (LG_CHECK_PAGE (page)->saving);

  if (is_saving)
    lg_toast (GTK_WIDGET (page), "%s", _ ("Wait for the load to end, or cancel it"));
  g_task_return_boolean (answer, !is_saving);
}

static void
on_answer_saved (GtkWidget *page, const GError *error)
{
  LgCheckPage *self = LG_CHECK_PAGE (page);

  self->is_remembering = FALSE;
  if (error != NULL)
    {
      lg_show_error (GTK_WIDGET (self), _ ("Could Not Remember That"), error);
      check_afresh (self); /* to ask again */
      return;
    }
  lg_toast (GTK_WIDGET (self), "%s", _ ("Remembered for later files"));
  if (lg_check_saving_is_saved (self->saving))
    check_afresh (self);
}

static void
save_answer (LgCheckPage *self, LgConfig *config)
{
  /* The second click of a double click would clash with the first. */
  if (self->is_remembering)
    return;
  self->is_remembering = TRUE;
  lg_edits_save_for_good (GTK_WIDGET (self), config, NULL, on_answer_saved);
}

/* An encoding belongs to the file's table, which is only known once the file can be read. */
static void
on_answered (LgCheckPage *self, LgConfig *config)
{
  LgCheckTarget target = get_target (self);

  if (self->table_unknown)
    guess_table (self,
                 lg_config_find_read_settings (config, target.source, target.table)->encoding);
  else
    save_answer (self, config);
}

static void
override (LgCheckPage *self)
{
  lg_ask_to_override_check (GTK_WIDGET (self), lg_check_view_get_run (self->view)->result, check,
                            self);
}

static void
on_remembered (LgCheckPage *self, const char *source)
{
  select_target (self, source, get_target (self).table);
  check_afresh (self);
}

static void
on_read_settings_edited (gpointer owner, LgConfig *config)
{
  LgCheckPage *self = owner;

  self->table_unknown = FALSE;
  save_answer (self, config);
}

static void
edit_read_settings (LgCheckPage *self)
{
  lg_read_dialog_show (GTK_WIDGET (self), lg_page_get_config (self), get_target (self), self->path,
                       on_read_settings_edited);
}

static void
edit_table (LgCheckPage *self)
{
  lg_edit_table (GTK_WIDGET (self), get_target (self).table);
}

static void
lg_check_page_constructed (GObject *object)
{
  LgCheckPage *self = LG_CHECK_PAGE (object);
  LgSession *session = lg_page_get_session (LG_PAGE (self));
  LgWorker *worker = lg_runner_get_worker (lg_session_get_runner (session));

  G_OBJECT_CLASS (lg_check_page_parent_class)->constructed (object);
  lg_check_saving_set_up (self->saving, session, self->view);
  lg_check_recorder_attach (LG_PAGE (self), self->view, self->saving);

  lg_action_map_add (self->actions, "again", G_CALLBACK (check_afresh), self);
  lg_action_map_add (self->actions, "read-settings", G_CALLBACK (edit_read_settings), self);
  lg_action_map_add (self->actions, "pairs", G_CALLBACK (compare_pairs), self);
  lg_action_map_add (self->actions, "new-table", G_CALLBACK (make_table), self);
  lg_action_map_add (self->actions, "edit-table", G_CALLBACK (edit_table), self);
  lg_action_map_add (self->actions, "save", G_CALLBACK (lg_check_saving_save), self->saving);
  lg_action_map_add (self->actions, "override", G_CALLBACK (override), self);
  lg_action_map_add (self->actions, "baseline", G_CALLBACK (lg_check_saving_use_as_baseline),
                     self->saving);
  lg_action_map_add (self->actions, "remember", G_CALLBACK (lg_check_saving_remember_source),
                     self->saving);
  lg_page_set_actions (LG_PAGE (self), G_ACTION_GROUP (self->actions));

  g_signal_connect_object (session, "data-changed", G_CALLBACK (on_data_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (worker, "notify::busy", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  check_afresh (self);
}

static void
lg_check_page_dispose (GObject *object)
{
  LgCheckPage *self = LG_CHECK_PAGE (object);

  if (self->target_choice != NULL)
    g_signal_handlers_disconnect_by_data (self->target_choice, self);
  g_clear_object (&self->actions);
  g_clear_pointer (&self->targets, g_array_unref);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->upload_of, g_free);
  lg_template_dispose (object);
}

static void
lg_check_page_class_init (LgCheckPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lg_check_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = lg_check_page_dispose;
  LG_PAGE_CLASS (klass)->config_changed = list_targets;
  LG_PAGE_CLASS (klass)->enter = lg_check_page_enter;
  LG_PAGE_CLASS (klass)->confirm_leave = lg_check_page_confirm_leave;

  lg_class_add_field (klass, LgCheckPage, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgCheckPage, place, G_TYPE_STRING);
  lg_class_add_field (klass, LgCheckPage, obstacle, G_TYPE_STRING);
  lg_class_add_field (klass, LgCheckPage, has_tables, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgCheckPage, can_override, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgCheckPage, among_many, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgCheckPage, lacks_key, G_TYPE_BOOLEAN);
  g_type_ensure (LG_TYPE_CHECK_EXPORT);
  g_type_ensure (LG_TYPE_CHECK_FIGURES);
  g_type_ensure (LG_TYPE_CHECK_SAVING);
  g_type_ensure (LG_TYPE_CHECK_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/check/lg-check-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, export_button);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, override_button);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, key_button);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, pairs_button);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, figures);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, target_choice);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, strategy_choice);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, saving);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, view);
  gtk_widget_class_bind_template_callback (widget_class, on_target_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_answered);
  gtk_widget_class_bind_template_callback (widget_class, check_afresh);
  gtk_widget_class_bind_template_callback (widget_class, name_file);
  gtk_widget_class_bind_template_callback (widget_class, explain_strategy);
  gtk_widget_class_bind_template_callback (widget_class, invite);
  gtk_widget_class_bind_template_callback (widget_class, lg_is);
  gtk_widget_class_bind_template_callback (widget_class, update_actions);
  gtk_widget_class_bind_template_callback (widget_class, on_view_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_remembered);
}

static void
lg_check_page_init (LgCheckPage *self)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  self->actions = g_simple_action_group_new ();
  self->guesser = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize i = 0; i < G_N_ELEMENTS (strategies); i++)
    gtk_string_list_append (labels, _ (lg_strategies[strategies[i]].label));
  select_quietly (self, self->strategy_choice, G_LIST_MODEL (labels), 0);
  lg_check_export_set_view (self->export_button, self->view);
  lg_check_view_add_verdict_button (self->view, self->pairs_button);
  lg_check_view_add_verdict_button (self->view, self->override_button);
  lg_check_view_add_verdict_button (self->view, self->key_button);
}
