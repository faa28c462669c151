/* Imports rules through a preview, and holds the export view. Its argument is a file to import
 * (ay), or any string to ask for a database's table. */
#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-edits.h"
#include "core/lg-page.h"
#include "exchange/formats/ddl/lg-ddl.h"
#include "exchange/formats/lg-import.h"
#include "model/lg-ready-guards.h"
#include "pages/packages/lg-export-view.h"
#include "pages/packages/lg-import-list.h"
#include "pages/packages/lg-target-dialog.h"
#include "pages/packages/lg-trial-window.h"
#include "pages/packages/lg-weakening-question.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-verdict.h"

#define LG_TYPE_PACKAGES_PAGE (lg_packages_page_get_type ())
G_DECLARE_FINAL_TYPE (LgPackagesPage, lg_packages_page, LG, PACKAGES_PAGE, LgPage)

/* A file, as it would change the project. */
typedef struct
{
  char *path;
  LgTableScript *script; /* or NULL; with one, @path is only its origin */
  gboolean prune;
  LgConfig *before;
  LgConfig *after;
  GPtrArray *differences; /* LgDifference, with the equal ones */
  GPtrArray *left_out;
} Preview;

struct _LgPackagesPage
{
  LgPage parent_instance;

  GtkToggleButton *import_tab;
  LgProgressRow *progress_row;
  GtkStack *stack;
  GtkWidget *start_page;
  GtkWidget *preview_page;
  LgVerdict *verdict;
  GtkWidget *tick_button;
  LgImportList *list;
  GtkCheckButton *prune_check;
  LgExportView *export_view;

  LgWorker *worker;
  Preview *preview;
  LgConfig *chosen;  /* with the ticked items only; NULL if they do not fit together */
  GPtrArray *tables; /* the names of those that the ticked items touch */
  LgConfig *asked;   /* what was chosen when a reason was asked for */
  gboolean is_saving;
};

G_DEFINE_FINAL_TYPE (LgPackagesPage, lg_packages_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (packages, .id = "packages", .title = N_ ("Packages"),
                .icon_name = "package-x-generic-symbolic", .section = LG_SECTION_MORE,
                .position = 30, .get_type = lg_packages_page_get_type,
                .help = "hand-over-rules.md");

static void
preview_clear (gpointer data)
{
  Preview *preview = data;

  g_free (preview->path);
  g_clear_pointer (&preview->script, lg_table_script_free);
  lg_config_unref (preview->before);
  g_clear_pointer (&preview->after, lg_config_unref);
  g_clear_pointer (&preview->differences, g_ptr_array_unref);
  g_ptr_array_unref (preview->left_out);
}

static void
preview_unref (gpointer preview)
{
  g_atomic_rc_box_release_full (preview, preview_clear);
}

static void
show_tab (LgPackagesPage *self)
{
  gboolean imports = gtk_toggle_button_get_active (self->import_tab);
  gboolean previews = imports && self->preview != NULL;
  g_autofree char *name = previews ? g_filename_display_basename (self->preview->path) : NULL;

  if (!imports)
    lg_export_view_set_config (self->export_view, lg_page_get_config (self),
                               lg_session_get_name (lg_page_get_session (LG_PAGE (self))));
  gtk_stack_set_visible_child (self->stack, previews  ? self->preview_page
                                            : imports ? self->start_page
                                                      : GTK_WIDGET (self->export_view));
  lg_page_set_subtitle (LG_PAGE (self), name);
}

static void
show_verdict (LgPackagesPage *self, const GPtrArray *ticked)
{
  guint n_added = 0, n_removed = 0, n_weakening = 0, n_left_out = self->preview->left_out->len;
  guint n_held_back = lg_import_list_count_unticked_weakening (self->list);
  g_autoptr (GString) detail = g_string_new (NULL);
  g_autofree char *title = NULL;

  for (guint i = 0; i < ticked->len; i++)
    {
      const LgDifference *difference = ticked->pdata[i];

      n_added += difference->before == NULL;
      n_removed += difference->after == NULL;
      n_weakening += difference->weakening != NULL;
    }
  if (n_weakening > 0)
    title = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u ticked item weakens protection.",
                                          "%u ticked items weaken protection.", n_weakening),
                             n_weakening);
  else if (n_held_back > 0)
    title = g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%u item would weaken protection, so it is not ticked.",
                     "%u items would weaken protection, so they are not ticked.", n_held_back),
        n_held_back);
  else
    title = g_strdup (ticked->len > 0 ? _ ("No ticked item weakens protection.")
                                      : _ ("Nothing would change."));
  g_string_printf (detail, _ ("To add: %u. To change: %u. To remove: %u. Left alone: %u."), n_added,
                   ticked->len - n_added - n_removed, n_removed,
                   self->preview->differences->len - ticked->len);
  if (n_left_out > 0)
    g_string_append_printf (g_string_append_c (detail, ' '), _ ("Not carried over: %u."),
                            n_left_out);
  lg_verdict_set_text (
      self->verdict, n_weakening + n_held_back + n_left_out > 0 ? LG_TONE_WARNING : LG_TONE_NEUTRAL,
      title, detail->str);
}

/* A lookup can be used by any table. */
static void
find_touched_tables (LgPackagesPage *self, const GPtrArray *ticked)
{
  g_ptr_array_set_size (self->tables, 0);
  for (guint i = 0; self->chosen != NULL && i < self->chosen->tables->len; i++)
    {
      const LgTable *table = self->chosen->tables->pdata[i];
      gboolean is_touched = FALSE;

      for (guint j = 0; j < ticked->len && !is_touched; j++)
        {
          const LgDifference *difference = ticked->pdata[j];

          is_touched = g_strcmp0 (difference->table, table->name) == 0
                       || g_str_equal (difference->object, table->name)
                       || g_str_equal (difference->object_type, "lookup");
        }
      if (is_touched && lg_config_find_table (self->preview->before, table->name) != NULL)
        g_ptr_array_add (self->tables, g_strdup (table->name));
    }
}

static void
follow_ticks (LgPackagesPage *self)
{
  g_autoptr (GPtrArray) ticked = lg_import_list_dup_ticked (self->list);
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&self->chosen, lg_config_unref);
  self->chosen =
      lg_config_apply_differences (self->preview->before, self->preview->after, ticked, &error);
  if (error != NULL)
    lg_verdict_set_text (self->verdict, LG_TONE_BAD,
                         _ ("A ticked item needs one that is unticked."), error->message);
  else
    show_verdict (self, ticked);
  gtk_widget_set_visible (self->tick_button,
                          lg_import_list_count_unticked_weakening (self->list) > 0);
  find_touched_tables (self, ticked);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "packages.try", self->tables->len > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "packages.import",
                                 error == NULL && ticked->len > 0);
}

/* A database says nothing of guards. They become items of the preview, which can be unticked. */
static void
guard_new_tables (Preview *preview)
{
  for (guint i = 0; i < preview->after->tables->len; i++)
    {
      LgTable *table = preview->after->tables->pdata[i];

      if (lg_config_find_table (preview->before, table->name) == NULL)
        lg_table_start_with_guards (table);
    }
}

static gpointer
read_file (LgWork *work, gpointer input, GError **error)
{
  Preview *preview = input;

  preview->after = preview->script != NULL
                       ? lg_import_read_script (preview->script, preview->before, preview->prune,
                                                preview->left_out, error)
                       : lg_import_read (preview->path, preview->before, preview->prune,
                                         preview->left_out, error);
  if (preview->after == NULL)
    return NULL;
  if (preview->script != NULL || lg_import_is_statements (preview->path))
    guard_new_tables (preview);
  preview->differences = lg_config_diff (preview->before, preview->after, TRUE);
  return NULL;
}

static void
close_preview (LgPackagesPage *self)
{
  lg_worker_abandon (self->worker);
  g_clear_pointer (&self->preview, preview_unref);
  gtk_check_button_set_active (self->prune_check, FALSE);
  show_tab (self);
}

static void
on_file_read (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgPackagesPage *self = owner;
  Preview *preview = input;

  if (error != NULL)
    {
      close_preview (self);
      lg_show_error (owner, _ ("Could Not Import the File"), error);
      return;
    }
  lg_import_list_set (self->list, preview->differences, preview->left_out, self->preview != NULL);
  g_clear_pointer (&self->preview, preview_unref);
  self->preview = g_atomic_rc_box_acquire (preview);
  follow_ticks (self);
  show_tab (self);
}

static void
start_reading (LgPackagesPage *self, const char *path, const LgTableScript *script)
{
  static const LgWorkType type = { read_file, on_file_read, preview_unref };
  Preview *preview = g_atomic_rc_box_new0 (Preview);

  preview->path = g_strdup (path);
  preview->script = script != NULL ? lg_table_script_copy (script) : NULL;
  preview->prune = gtk_check_button_get_active (self->prune_check);
  preview->before = lg_config_ref (lg_page_get_config (self));
  preview->left_out = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "packages.import", FALSE);
  lg_worker_run (self->worker, &type, NULL, preview);
}

static void
read_again (LgPackagesPage *self)
{
  if (self->preview != NULL && !self->is_saving)
    start_reading (self, self->preview->path, self->preview->script);
}

static void
open_file (gpointer owner, const char *path)
{
  LgPackagesPage *self = owner;

  close_preview (self);
  gtk_toggle_button_set_active (self->import_tab, TRUE);
  start_reading (self, path, NULL);
}

static void
open_script (gpointer owner, const LgTableScript *script)
{
  LgPackagesPage *self = owner;

  close_preview (self);
  gtk_toggle_button_set_active (self->import_tab, TRUE);
  start_reading (self, script->origin, script);
}

static void
choose_target (GtkWidget *self)
{
  lg_ask_for_target (self, open_script, open_file);
}

static void
choose_file (GtkWidget *self)
{
  lg_choose_file (self, _ ("Choose Rules to Import"), LG_FILES_RULES, open_file, self);
}

static void
activate_try (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgPackagesPage *self = LG_PACKAGES_PAGE (widget);

  lg_trial_window_show (widget, lg_page_get_project_path (self), self->chosen, self->tables);
}

static void
on_saved (GtkWidget *widget, const GError *error)
{
  LgPackagesPage *self = LG_PACKAGES_PAGE (widget);

  self->is_saving = FALSE;
  gtk_widget_set_sensitive (self->preview_page, TRUE);
  if (error == NULL)
    {
      lg_toast (widget, "%s", _ ("Imported. The audit log lists each change."));
      close_preview (self);
    }
  else if (!g_error_matches (error, LG_STORE_ERROR, LG_STORE_ERROR_WOULD_REWRITE))
    {
      lg_show_error (widget, _ ("Nothing Was Imported"), error);
      read_again (self);
    }
}

/* @why may be NULL. */
static void
import (LgPackagesPage *self, const char *why)
{
  g_autofree char *name = g_filename_display_basename (self->preview->path);
  g_autofree char *origin = g_strdup_printf (_ ("Imported from “%s”."), name);
  g_autofree char *reason = why != NULL ? g_strjoin (" · ", why, origin, NULL) : g_strdup (origin);
  LgConfigChange change = { .base = self->preview->before,
                            .is_package = lg_import_is_package (self->preview->path),
                            .action = "import",
                            .reason = reason };

  self->is_saving = TRUE;
  gtk_widget_set_sensitive (self->preview_page, FALSE);
  lg_edits_save_for_good (GTK_WIDGET (self), self->chosen, &change, on_saved);
}

/* Another program may have changed the project, and so the preview, while the question was open. */
static void
on_reason_given (GtkWidget *widget, const char *reason)
{
  LgPackagesPage *self = LG_PACKAGES_PAGE (widget);

  if (self->preview != NULL && self->chosen == self->asked)
    import (self, reason);
  else
    lg_show_message (widget, _ ("Nothing Was Imported"),
                     _ ("The project has changed meanwhile. Look at the items again."));
}

static void
activate_import (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgPackagesPage *self = LG_PACKAGES_PAGE (widget);
  g_autoptr (GPtrArray) ticked = lg_import_list_dup_ticked (self->list);
  g_autoptr (GPtrArray) weakening = g_ptr_array_new ();

  for (guint i = 0; i < ticked->len; i++)
    if (((const LgDifference *) ticked->pdata[i])->weakening != NULL)
      g_ptr_array_add (weakening, ticked->pdata[i]);
  g_clear_pointer (&self->asked, lg_config_unref);
  self->asked = lg_config_ref (self->chosen);
  if (weakening->len > 0)
    lg_ask_to_weaken (widget, weakening, on_reason_given);
  else
    import (self, NULL);
}

static void
tick_weakening (LgPackagesPage *self)
{
  lg_import_list_tick_weakening (self->list);
}

static void
lg_packages_page_config_changed (LgPage *page)
{
  show_tab (LG_PACKAGES_PAGE (page));
  read_again (LG_PACKAGES_PAGE (page));
}

static void
lg_packages_page_enter (LgPage *page, GVariant *argument)
{
  if (argument != NULL && g_variant_is_of_type (argument, G_VARIANT_TYPE_STRING))
    choose_target (GTK_WIDGET (page));
  else if (argument != NULL)
    open_file (page, g_variant_get_bytestring (argument));
  show_tab (LG_PACKAGES_PAGE (page));
}

static void
lg_packages_page_dispose (GObject *object)
{
  LgPackagesPage *self = LG_PACKAGES_PAGE (object);

  gtk_widget_dispose_template (GTK_WIDGET (object), LG_TYPE_PACKAGES_PAGE);
  g_clear_pointer (&self->preview, preview_unref);
  g_clear_pointer (&self->chosen, lg_config_unref);
  g_clear_pointer (&self->asked, lg_config_unref);
  g_clear_pointer (&self->tables, g_ptr_array_unref);
  G_OBJECT_CLASS (lg_packages_page_parent_class)->dispose (object);
}

static void
lg_packages_page_class_init (LgPackagesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  LG_PAGE_CLASS (klass)->config_changed = lg_packages_page_config_changed;
  G_OBJECT_CLASS (klass)->dispose = lg_packages_page_dispose;
  LG_PAGE_CLASS (klass)->enter = lg_packages_page_enter;

  g_type_ensure (LG_TYPE_EXPORT_VIEW);
  g_type_ensure (LG_TYPE_IMPORT_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/packages/lg-packages-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgPackagesPage, import_tab);
  gtk_widget_class_bind_template_child (widget_class, LgPackagesPage, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgPackagesPage, stack);
  gtk_widget_class_bind_template_child (widget_class, LgPackagesPage, start_page);
  gtk_widget_class_bind_template_child (widget_class, LgPackagesPage, preview_page);
  gtk_widget_class_bind_template_child (widget_class, LgPackagesPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, LgPackagesPage, tick_button);
  gtk_widget_class_bind_template_child (widget_class, LgPackagesPage, list);
  gtk_widget_class_bind_template_child (widget_class, LgPackagesPage, prune_check);
  gtk_widget_class_bind_template_child (widget_class, LgPackagesPage, export_view);
  gtk_widget_class_bind_template_callback (widget_class, show_tab);
  gtk_widget_class_bind_template_callback (widget_class, follow_ticks);
  gtk_widget_class_bind_template_callback (widget_class, tick_weakening);
  gtk_widget_class_bind_template_callback (widget_class, close_preview);
  gtk_widget_class_bind_template_callback (widget_class, read_again);
  gtk_widget_class_bind_template_callback (widget_class, choose_file);
  gtk_widget_class_bind_template_callback (widget_class, choose_target);
  gtk_widget_class_install_action (widget_class, "packages.try", NULL, activate_try);
  gtk_widget_class_install_action (widget_class, "packages.import", NULL, activate_import);
}

static void
lg_packages_page_init (LgPackagesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = lg_worker_new (self);
  self->tables = g_ptr_array_new_with_free_func (g_free);
  lg_progress_row_watch (self->progress_row, self->worker, _ ("Reading the rules…"));
}
