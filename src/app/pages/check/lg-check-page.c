/* The Check page: a file, what it is for, and a dry run of loading it.
 *
 * Its argument is an a{sv} with any of "file" (ay), "table" (s) and "source" (s). A source without
 * a file checks the source's own files. */
#include <glib/gi18n-lib.h>

#include "core/lg-check-target.h"
#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "forms/lg-table-dialog.h"
#include "pages/check/lg-check-saving.h"
#include "views/check/lg-check-export.h"
#include "views/check/lg-read-dialog.h"
#include "views/lg-job-questions.h"
#include "widgets/lg-controls.h"

#define LG_TYPE_CHECK_PAGE (lg_check_page_get_type ())
G_DECLARE_FINAL_TYPE (LgCheckPage, lg_check_page, LG, CHECK_PAGE, LgPage)

struct _LgCheckPage
{
  LgPage parent_instance;

  GtkStack *stack;
  AdwStatusPage *empty_page;
  LgCheckExport *export_button;
  GtkWidget *save_button;
  GtkWidget *override_button;
  GtkWidget *key_button;
  GtkWidget *choices;
  GtkLabel *file_label;
  GtkDropDown *target_choice;
  GtkDropDown *strategy_choice;
  LgProgressRow *saving_row;
  LgCheckView *view;

  GSimpleActionGroup *actions;
  LgCheckSaving *saving;
  LgWorker *guesser;
  GArray *targets; /* LgCheckTarget */
  char *path;      /* NULL: the source's own files */
  gboolean is_bundle;
  LgStrategy file_strategy; /* the one that its headers ask for, or the default */
  gboolean table_unknown;   /* its headers could not be read, and the user has named no table */
  GPtrArray *overrides;
  char *reason;
  gboolean filling;
  gboolean is_remembering; /* an answer is being saved */
  gboolean table_lost;     /* the file's table has been renamed or deleted */
  gboolean stale;          /* the project changed while another page was shown */
};

/* In the order of the drop-down. */
static const LgStrategy strategies[] = { LG_STRATEGY_MERGE,        LG_STRATEGY_REPLACE,
                                         LG_STRATEGY_UPDATE,       LG_STRATEGY_DELETE,
                                         LG_STRATEGY_DELETE_LOCAL, LG_STRATEGY_UNSUBSCRIBE,
                                         LG_STRATEGY_BULK_MERGE,   LG_STRATEGY_REPOINT };

G_DEFINE_FINAL_TYPE (LgCheckPage, lg_check_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (check, .id = "check", .title = N_ ("Check"),
                .icon_name = "org.loadgate.Loadgate-symbolic", .section = LG_SECTION_WORK,
                .position = 10, .get_type = lg_check_page_get_type,
                .help = "window.md#the-check-page");

static LgConfig *
get_config (LgCheckPage *self)
{
  return lg_session_get_config (lg_page_get_session (LG_PAGE (self)));
}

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

static void
update_actions (LgCheckPage *self)
{
  const LgCheckRun *run = lg_check_view_get_run (self->view);
  const char *obstacle = lg_check_saving_get_obstacle (self->saving);
  gboolean idle = !lg_check_saving_is_busy (self->saving);
  gboolean current = run != NULL && idle && !lg_check_view_is_outdated (self->view);
  g_autoptr (GPtrArray) overridable =
      current ? lg_result_list_overridable (run->result, NULL) : NULL;

  gtk_widget_set_sensitive (self->choices, idle);
  gtk_widget_set_tooltip_text (self->save_button, obstacle);
  gtk_widget_set_visible (self->override_button, overridable != NULL && overridable->len > 0);
  gtk_widget_set_visible (self->key_button, current && run->request->kind == LG_JOB_CHECK);
  lg_action_map_enable (self->actions, "save", obstacle == NULL);
  lg_action_map_enable (self->actions, "again", idle);
  lg_action_map_enable (self->actions, "remember", current && run->request->source == NULL);
  lg_action_map_enable (self->actions, "baseline",
                        current && run->request->source != NULL
                            && !lg_check_saving_is_saved (self->saving));
  lg_action_map_enable (self->actions, "new-table", self->path != NULL);
}

static void
show_file (LgCheckPage *self, gboolean has_file)
{
  g_autofree char *name = self->path != NULL ? g_filename_display_basename (self->path) : NULL;
  g_autofree char *place = self->path != NULL ? g_filename_display_name (self->path) : NULL;

  gtk_label_set_text (self->file_label, name != NULL ? name : _ ("The source’s own files"));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->file_label), place);
  gtk_widget_set_visible (self->save_button, has_file);
  gtk_stack_set_visible_child_name (self->stack, has_file ? "file" : "empty");
}

static void
check (LgCheckPage *self)
{
  LgCheckTarget target = get_target (self);
  const LgTable *table = lg_config_find_table (get_config (self), target.table);
  gboolean has_file = table != NULL && (self->path != NULL || target.source != NULL);
  LgRequest *request;

  self->stale = self->table_lost = FALSE;
  lg_worker_abandon (self->guesser);
  show_file (self, has_file);
  if (!has_file)
    {
      lg_check_view_wait_for (self->view, self->guesser, "");
      return;
    }

  request = lg_request_new (table->key->len > 0 ? LG_JOB_DRY_RUN : LG_JOB_CHECK,
                            lg_session_get_path (lg_page_get_session (LG_PAGE (self))));
  request->source = g_strdup (target.source);
  request->strategy = get_strategy (self);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->strategy_choice),
                               _ (lg_strategies[request->strategy].explanation));
  request->reason = g_strdup (self->reason);
  for (guint i = 0; i < self->overrides->len; i++)
    g_ptr_array_add (request->overrides, g_strdup (g_ptr_array_index (self->overrides, i)));
  if (self->path != NULL)
    lg_request_add_file (request, self->is_bundle ? NULL : target.table, self->path);
  lg_check_view_run (self->view, request, get_config (self), target.table);
}

/* An override is for the load that the user saw, and no other. */
static void
check_afresh (LgCheckPage *self)
{
  g_ptr_array_set_size (self->overrides, 0);
  g_clear_pointer (&self->reason, g_free);
  check (self);
}

static void
select_target (LgCheckPage *self, const char *source, const char *table)
{
  guint index = lg_check_targets_find (self->targets, source, table);

  if (index == GTK_INVALID_LIST_POSITION)
    index = lg_check_targets_find (self->targets, NULL, table);
  self->filling = TRUE;
  if (index != GTK_INVALID_LIST_POSITION)
    gtk_drop_down_set_selected (self->target_choice, index);
  self->filling = FALSE;
}

static void
adopt_strategy (LgCheckPage *self)
{
  const LgSource *source = lg_config_find_source (get_config (self), get_target (self).source);
  guint chosen = 0;

  for (guint i = 0; i < G_N_ELEMENTS (strategies); i++)
    if (strategies[i] == (source != NULL ? source->strategy : self->file_strategy))
      chosen = i;
  self->filling = TRUE;
  gtk_drop_down_set_selected (self->strategy_choice, chosen);
  self->filling = FALSE;
}

static void
on_target_chosen (LgCheckPage *self)
{
  if (self->filling)
    return;
  self->table_unknown = FALSE;
  adopt_strategy (self);
  check_afresh (self);
}

static void
on_strategy_chosen (LgCheckPage *self)
{
  if (!self->filling)
    check_afresh (self);
}

static void
list_targets (LgCheckPage *self)
{
  LgCheckTarget before = self->targets != NULL ? get_target (self) : (LgCheckTarget){ 0 };
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  g_clear_pointer (&self->targets, g_array_unref);
  self->targets = lg_check_targets_new (get_config (self), labels);
  self->filling = TRUE;
  gtk_drop_down_set_model (self->target_choice, G_LIST_MODEL (labels));
  select_target (self, before.source, before.table);
  self->table_lost |=
      before.table != NULL && g_strcmp0 (before.table, get_target (self).table) != 0;
  adw_status_page_set_description (
      self->empty_page,
      self->targets->len > 0
          ? _ ("Drop a file here to see which rows are wrong, and what loading it would change. "
               "Nothing is saved until you say so.")
          : _ (
              "This project has no tables yet. Drop a file here, and Loadgate will suggest a table "
              "and its rules."));
}

static void open_file (LgCheckPage *self, const char *path, const char *source, const char *table);

static void
check_changed_project (LgCheckPage *self)
{
  g_autofree char *path = g_strdup (self->path);

  if (self->table_lost && path != NULL && self->targets->len > 0)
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
    self->stale = TRUE;
  else if (!lg_check_saving_is_saved (self->saving) || self->table_lost)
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
  g_autoptr (LgConfig) config = lg_config_copy (get_config (self));
  LgReadSettings *settings = lg_check_find_read_settings (config, target.source, target.table);

  g_free (settings->encoding);
  settings->encoding = g_strdup (encoding);
  save_answer (self, config);
}

static void
on_table_guessed (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgCheckPage *self = owner;
  const LgTableGuess *guess = input;
  gboolean had_pairs = lg_policies[get_strategy (self)].takes_pairs;

  self->is_bundle = guess->is_bundle;
  self->file_strategy = guess->strategy;
  self->table_unknown = g_error_matches (error, LG_READ_ERROR, LG_READ_ERROR_ENCODING);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
      || (error != NULL && guess->encoding != NULL))
    {
      lg_check_view_show_error (self->view, error);
      return;
    }
  if (guess->table != NULL && g_strcmp0 (guess->table, get_target (self).table) != 0)
    {
      select_target (self, NULL, guess->table);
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
  /* Any other error comes again from the check, there with its remedy. */
  if (guess->encoding != NULL && guess->table != NULL)
    remember_encoding (self, guess->encoding);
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
  static const LgWorkType guessing = { lg_table_guess_run, on_table_guessed,
                                       (GDestroyNotify) lg_table_guess_free };
  LgTableGuess *guess = lg_table_guess_new (self->path, get_config (self));

  guess->encoding = g_strdup (encoding);
  lg_worker_run (self->guesser, &guessing, NULL, guess);
}

static void
open_file (LgCheckPage *self, const char *path, const char *source, const char *table)
{
  g_free (self->path);
  self->path = g_strdup (path);
  self->is_bundle = FALSE;
  self->file_strategy = LG_STRATEGY_DEFAULT;
  self->table_unknown = self->table_lost = FALSE;
  if (self->targets->len == 0 && path != NULL)
    make_table (self);
  else if (source != NULL || table != NULL || path == NULL)
    {
      select_target (self, source, table);
      adopt_strategy (self);
      check_afresh (self);
    }
  else
    {
      show_file (self, TRUE);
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
      g_variant_lookup (argument, "file", "^&ay", &path);
      g_variant_lookup (argument, "source", "&s", &source);
      g_variant_lookup (argument, "table", "&s", &table);
      open_file (self, path, source, table);
    }
  else if (self->stale)
    check_changed_project (self);
}

/* Closing the project would cancel the save without a word. */
static void
lg_check_page_confirm_leave (LgPage *page, GTask *answer)
{
  gboolean is_saving = lg_check_saving_is_busy (LG_CHECK_PAGE (page)->saving);

  if (is_saving)
    lg_toast (GTK_WIDGET (page), "%s", _ ("Wait for saving to end, or cancel it"));
  g_task_return_boolean (answer, !is_saving);
}

static void
on_answer_saved (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (LgCheckPage) self = data;
  g_autoptr (GError) error = NULL;

  self->is_remembering = FALSE;
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;
  if (!lg_session_save_config_finish (LG_SESSION (session), result, &error))
    {
      lg_show_error (GTK_WIDGET (self), _ ("Could Not Remember That"), error);
      check (self); /* to ask again */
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
  lg_session_save_config_async (lg_page_get_session (LG_PAGE (self)), config,
                                &(LgConfigChange){ .base = get_config (self) }, on_answer_saved,
                                g_object_ref (self));
}

/* An encoding belongs to the file's table, which is only known once the file can be read. */
static void
on_answered (LgCheckPage *self, LgConfig *config)
{
  LgCheckTarget target = get_target (self);

  if (self->table_unknown)
    guess_table (self, lg_check_find_read_settings (config, target.source, target.table)->encoding);
  else
    save_answer (self, config);
}

static void
on_overridden (LgCheckPage *self, GPtrArray *codes, const char *reason)
{
  for (guint i = 0; i < codes->len; i++)
    g_ptr_array_add (self->overrides, g_strdup (g_ptr_array_index (codes, i)));
  g_free (self->reason);
  self->reason = g_strdup (reason);
  check (self);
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
  lg_read_dialog_show (GTK_WIDGET (self), get_config (self), get_target (self),
                       on_read_settings_edited);
}

static void
edit_table (LgCheckPage *self)
{
  lg_edit_table (GTK_WIDGET (self), get_target (self).table);
}

static void
add_action (LgCheckPage *self, const char *name, GCallback callback, gpointer data)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new (name, NULL);

  g_signal_connect_object (action, "activate", callback, data, G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
}

static void
follow (LgCheckPage *self, gpointer object, const char *signal, GCallback callback)
{
  g_signal_connect_object (object, signal, callback, self, G_CONNECT_SWAPPED);
}

static void
lg_check_page_constructed (GObject *object)
{
  LgCheckPage *self = LG_CHECK_PAGE (object);
  LgSession *session = lg_page_get_session (LG_PAGE (self));

  G_OBJECT_CLASS (lg_check_page_parent_class)->constructed (object);
  self->saving = lg_check_saving_new (session, self->view, self->saving_row);

  add_action (self, "again", G_CALLBACK (check_afresh), self);
  add_action (self, "read-settings", G_CALLBACK (edit_read_settings), self);
  add_action (self, "new-table", G_CALLBACK (make_table), self);
  add_action (self, "edit-table", G_CALLBACK (edit_table), self);
  add_action (self, "save", G_CALLBACK (lg_check_saving_save), self->saving);
  add_action (self, "override", G_CALLBACK (lg_check_saving_override), self->saving);
  add_action (self, "baseline", G_CALLBACK (lg_check_saving_use_as_baseline), self->saving);
  add_action (self, "remember", G_CALLBACK (lg_check_saving_remember_source), self->saving);
  lg_page_set_actions (LG_PAGE (self), G_ACTION_GROUP (self->actions));

  follow (self, session, "config-changed", G_CALLBACK (list_targets));
  follow (self, session, "data-changed", G_CALLBACK (on_data_changed));
  follow (self, self->view, "changed", G_CALLBACK (update_actions));
  follow (self, self->saving, "changed", G_CALLBACK (update_actions));
  follow (self, self->saving, "overridden", G_CALLBACK (on_overridden));
  follow (self, self->saving, "remembered", G_CALLBACK (on_remembered));
  list_targets (self);
  check (self);
}

static void
lg_check_page_dispose (GObject *object)
{
  LgCheckPage *self = LG_CHECK_PAGE (object);

  self->filling = TRUE;
  g_clear_object (&self->saving);
  g_clear_object (&self->actions);
  g_clear_pointer (&self->targets, g_array_unref);
  g_clear_pointer (&self->overrides, g_ptr_array_unref);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->reason, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), LG_TYPE_CHECK_PAGE);
  G_OBJECT_CLASS (lg_check_page_parent_class)->dispose (object);
}

static void
lg_check_page_class_init (LgCheckPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lg_check_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = lg_check_page_dispose;
  LG_PAGE_CLASS (klass)->enter = lg_check_page_enter;
  LG_PAGE_CLASS (klass)->confirm_leave = lg_check_page_confirm_leave;

  g_type_ensure (LG_TYPE_CHECK_EXPORT);
  g_type_ensure (LG_TYPE_CHECK_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/check/lg-check-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, stack);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, empty_page);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, export_button);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, save_button);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, override_button);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, key_button);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, choices);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, file_label);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, target_choice);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, strategy_choice);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, saving_row);
  gtk_widget_class_bind_template_child (widget_class, LgCheckPage, view);
  gtk_widget_class_bind_template_callback (widget_class, on_target_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_strategy_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_answered);
  gtk_widget_class_bind_template_callback (widget_class, check_afresh);
}

static void
lg_check_page_init (LgCheckPage *self)
{
  self->actions = g_simple_action_group_new ();
  self->guesser = lg_worker_new (self);
  self->overrides = g_ptr_array_new_with_free_func (g_free);
  self->filling = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_check_export_set_view (self->export_button, self->view);
  lg_check_view_add_verdict_button (self->view, self->override_button);
  lg_check_view_add_verdict_button (self->view, self->key_button);
}
