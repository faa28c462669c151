/* Two files compared, with a project open or none. Its argument is their paths, the earlier first
 * (aay). */
#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "exchange/compare/lg-compare.h"
#include "pages/compare/lg-ignore-button.h"
#include "views/changes/lg-changes-view.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-read-controls.h"
#include "widgets/lg-verdict.h"

#define LG_TYPE_COMPARE_PAGE (lg_compare_page_get_type ())
G_DECLARE_FINAL_TYPE (LgComparePage, lg_compare_page, LG, COMPARE_PAGE, LgPage)

struct _LgComparePage
{
  LgPage parent_instance;

  GtkToggleButton *earlier_button, *later_button;
  GtkWidget *settings_pane;
  GtkLabel *earlier_label, *later_label;
  LgReadControls *earlier_controls, *later_controls;
  GtkMenuButton *key_button;
  GtkLabel *key_label;
  GtkBox *key_box; /* a check button per column */
  LgIgnoreButton *ignore_button;
  LgProgressRow *progress_row;
  GtkStack *stack;
  AdwStatusPage *status_page;
  GtkWidget *remedies;
  GtkWidget *whole_button;
  GtkWidget *content;
  LgVerdict *verdict;
  GtkWidget *totals_pane;
  GtkBox *totals;
  LgChangesView *changes;

  LgWorker *worker;
  char *paths[2];
  LgFilePair *pair;            /* NULL until both files have been read */
  gboolean matches_whole_rows; /* while no key is ticked */
};

G_DEFINE_FINAL_TYPE (LgComparePage, lg_compare_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (compare, .id = "compare", .title = N_ ("Compare Two Files"),
                .section = LG_SECTION_NO_PROJECT, .get_type = lg_compare_page_get_type,
                .help = "compare-files.md");
LG_DEFINE_PAGE (project_compare, .id = "project-compare", .title = N_ ("Compare Two Files"),
                .section = LG_SECTION_TOOL, .get_type = lg_compare_page_get_type,
                .help = "compare-files.md");

typedef struct
{
  char *paths[2];
  LgReadSettings *settings[2];
} Reading;

typedef struct
{
  LgFilePair *pair;
  GStrv key;
  GStrv ignored;
  char *tolerance;
  gboolean ignores_case;
} Matching;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  for (guint i = 0; i < 2; i++)
    {
      g_free (reading->paths[i]);
      lg_read_settings_free (reading->settings[i]);
    }
  g_free (reading);
}

static void
matching_free (gpointer data)
{
  Matching *matching = data;

  lg_file_pair_unref (matching->pair);
  g_strfreev (matching->key);
  g_strfreev (matching->ignored);
  g_free (matching->tolerance);
  g_free (matching);
}

static void
show_status (LgComparePage *self, const char *title, const char *description)
{
  g_object_set (self->status_page, "icon-name", "view-dual-symbolic", "title", title, "description",
                description, NULL);
  gtk_widget_set_visible (self->remedies, FALSE);
  gtk_widget_set_visible (self->whole_button, FALSE);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->status_page));
  lg_changes_view_set_table (self->changes, NULL, NULL);
}

static void
show_error (LgComparePage *self, const GError *error)
{
  lg_status_page_set_error (self->status_page, _ ("The Files Were Not Compared"), error);
  gtk_widget_set_visible (self->remedies, TRUE);
}

static void
show_verdict (LgComparePage *self, const LgFileDiff *diff)
{
  g_autofree char *title = lg_file_diff_dup_verdict (diff);
  g_autofree char *unchanged = lg_file_diff_dup_unchanged (diff);
  g_autoptr (GString) detail = g_string_new (unchanged);
  LgTone tone = diff->is_same ? LG_TONE_GOOD : LG_TONE_NEUTRAL;

  for (guint i = 0; i < diff->notes->len; i++)
    g_string_append_printf (detail, " %s", (const char *) diff->notes->pdata[i]);
  lg_verdict_set_text (self->verdict, diff->notes->len > 0 ? LG_TONE_WARNING : tone, title,
                       detail->str);
}

/* Those that moved come first. */
static void
show_totals (LgComparePage *self, const GArray *totals)
{
  GtkWidget *last_moved = NULL;

  lg_box_clear (self->totals);
  for (guint i = 0; i < totals->len; i++)
    {
      const LgTotalChange *total = &g_array_index (totals, LgTotalChange, i);
      g_autofree char *text = lg_total_change_describe (total);
      gboolean moved = !g_str_equal (total->difference, "0");
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "selectable", TRUE, NULL);

      gtk_widget_add_css_class (label, moved ? "heading" : "dim-label");
      gtk_box_append (self->totals, label);
      if (moved)
        {
          gtk_box_reorder_child_after (self->totals, label, last_moved);
          last_moved = label;
        }
    }
  gtk_widget_set_visible (self->totals_pane, totals->len > 0);
}

static gpointer
match_rows (LgWork *work, gpointer input, GError **error)
{
  Matching *matching = input;
  g_autoptr (LgRequest) watch = lg_request_new (LG_JOB_DRY_RUN, NULL);
  const LgCompareOptions options = { (const char *const *) matching->key,
                                     (const char *const *) matching->ignored, matching->tolerance,
                                     matching->ignores_case };

  lg_work_watch_request (work, watch);
  return lg_file_pair_compare (matching->pair, &options, watch, lg_work_get_cancellable (work),
                               error);
}

static void
on_rows_matched (gpointer owner, gpointer input, gpointer data, const GError *error)
{
  LgComparePage *self = owner;
  LgFileDiff *diff = data;

  if (error != NULL)
    {
      show_error (self, error);
      return;
    }
  show_verdict (self, diff);
  show_totals (self, diff->totals);
  lg_changes_view_set_diff (self->changes, diff);
  gtk_stack_set_visible_child (self->stack, self->content);
}

static void
compare (LgComparePage *self)
{
  static const LgWorkType type = { match_rows, on_rows_matched, matching_free,
                                   (GDestroyNotify) lg_file_diff_unref };
  g_auto (GStrv) key = lg_box_dup_ticked (self->key_box);
  g_autofree char *names = g_strjoinv (", ", key);
  Matching *matching;
  const char *no_key = self->matches_whole_rows ? _ ("All They Hold") : _ ("Choose…");

  if (self->pair == NULL)
    return;
  gtk_label_set_text (self->key_label, key[0] != NULL ? names : no_key);
  if (key[0] == NULL && !self->matches_whole_rows
      && lg_file_pair_get_table (self->pair)->columns->len > 0)
    {
      lg_worker_abandon (self->worker);
      show_status (self, _ ("What Identifies a Row?"),
                   _ ("Beside “Match rows by”, tick the column or columns that tell the rows "
                      "apart, such as a number or a code."));
      gtk_widget_set_visible (self->whole_button, TRUE);
      return;
    }
  matching = g_new (Matching, 1);
  *matching = (Matching){ lg_file_pair_ref (self->pair), g_steal_pointer (&key),
                          lg_ignore_button_dup_columns (self->ignore_button),
                          g_strdup (lg_ignore_button_get_tolerance (self->ignore_button)),
                          lg_ignore_button_get_case (self->ignore_button) };
  show_status (self, _ ("Comparing…"), NULL);
  lg_progress_row_watch (self->progress_row, self->worker, _ ("Comparing…"));
  lg_worker_run (self->worker, &type, NULL, matching);
}

static void
compare_whole_rows (LgComparePage *self)
{
  self->matches_whole_rows = TRUE;
  compare (self);
}

/* The key that was ticked before stays, if the files still have its columns. */
static void
offer_key (LgComparePage *self)
{
  const LgTable *table = lg_file_pair_get_table (self->pair);
  g_auto (GStrv) ticked = lg_box_dup_ticked (self->key_box);
  guint n_found = 0;

  for (guint i = 0; i < table->columns->len; i++)
    n_found += lg_headers_contain (ticked, lg_table_get_column (table, i)->name);

  gboolean stays = n_found > 0 && n_found == g_strv_length (ticked);
  lg_box_clear (self->key_box);
  for (guint i = 0; i < table->columns->len; i++)
    {
      const char *name = lg_table_get_column (table, i)->name;
      GtkWidget *check = gtk_check_button_new_with_label (name);

      gtk_check_button_set_active (GTK_CHECK_BUTTON (check),
                                   stays ? lg_headers_contain (ticked, name)
                                         : lg_table_is_key_column (table, name));
      g_signal_connect_swapped (check, "toggled", G_CALLBACK (compare), self);
      gtk_box_append (self->key_box, check);
    }
  gtk_widget_set_sensitive (GTK_WIDGET (self->key_button), table->columns->len > 0);
}

static gpointer
read_files (LgWork *work, gpointer input, GError **error)
{
  Reading *reading = input;

  return lg_file_pair_new ((const char *const *) reading->paths, reading->settings,
                           lg_work_get_cancellable (work), error);
}

static void
on_files_read (gpointer owner, gpointer input, gpointer pair, const GError *error)
{
  LgComparePage *self = owner;

  if (error != NULL)
    {
      show_error (self, error);
      return;
    }
  self->pair = lg_file_pair_ref (pair);
  lg_read_controls_set_layout (self->earlier_controls, lg_file_pair_get_layout (pair, 0));
  lg_read_controls_set_layout (self->later_controls, lg_file_pair_get_layout (pair, 1));
  offer_key (self);
  lg_ignore_button_set_table (self->ignore_button, lg_file_pair_get_table (pair));
  compare (self);
}

static void
start_reading (LgComparePage *self)
{
  static const LgWorkType type = { read_files, on_files_read, reading_free,
                                   (GDestroyNotify) lg_file_pair_unref };
  LgReadControls *controls[] = { self->earlier_controls, self->later_controls };
  GtkLabel *labels[] = { self->earlier_label, self->later_label };
  Reading *reading = g_new (Reading, 1);

  for (guint i = 0; i < 2; i++)
    {
      g_autofree char *name = g_filename_display_basename (self->paths[i]);
      g_autofree char *place = g_filename_display_name (self->paths[i]);

      g_object_set (labels[i], "label", name, "tooltip-text", place, NULL);
      reading->paths[i] = g_strdup (self->paths[i]);
      reading->settings[i] = lg_read_settings_copy (lg_read_controls_get_settings (controls[i]));
    }
  g_clear_pointer (&self->pair, lg_file_pair_unref);
  gtk_menu_button_popdown (self->key_button);
  gtk_widget_set_sensitive (GTK_WIDGET (self->key_button), FALSE);
  show_status (self, _ ("Reading the Files…"), NULL);
  lg_progress_row_watch (self->progress_row, self->worker, _ ("Reading the files…"));
  lg_worker_run (self->worker, &type, NULL, reading);
}

/* A pane, as GTK 4.8 cannot dismiss a popover once a drop-down inside it has been used. */
static void
show_settings (LgComparePage *self, GtkToggleButton *button)
{
  gboolean is_earlier = button == self->earlier_button;
  gboolean active = gtk_toggle_button_get_active (button);

  if (active)
    gtk_toggle_button_set_active (is_earlier ? self->later_button : self->earlier_button, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->earlier_controls), is_earlier);
  gtk_widget_set_visible (GTK_WIDGET (self->later_controls), !is_earlier);
  gtk_widget_set_visible (self->settings_pane, active);
}

static void
swap_files (LgComparePage *self)
{
  g_autoptr (LgReadSettings) earlier =
      lg_read_settings_copy (lg_read_controls_get_settings (self->earlier_controls));
  char *path = self->paths[0];

  self->paths[0] = self->paths[1];
  self->paths[1] = path;
  lg_read_controls_set_settings (self->earlier_controls,
                                 lg_read_controls_get_settings (self->later_controls));
  lg_read_controls_set_settings (self->later_controls, earlier);
  start_reading (self);
}

static void
lg_compare_page_enter (LgPage *page, GVariant *argument)
{
  LgComparePage *self = LG_COMPARE_PAGE (page);
  g_autoptr (LgReadSettings) automatic = lg_read_settings_new ();

  g_return_if_fail (argument != NULL);

  self->matches_whole_rows = FALSE;
  for (guint i = 0; i < 2; i++)
    {
      g_free (self->paths[i]);
      g_variant_get_child (argument, i, "^ay", &self->paths[i]);
    }
  lg_read_controls_set_settings (self->earlier_controls, automatic);
  lg_read_controls_set_settings (self->later_controls, automatic);
  start_reading (self);
}

static void
lg_compare_page_dispose (GObject *object)
{
  LgComparePage *self = LG_COMPARE_PAGE (object);

  gtk_widget_dispose_template (GTK_WIDGET (object), LG_TYPE_COMPARE_PAGE);
  g_clear_pointer (&self->pair, lg_file_pair_unref);
  g_clear_pointer (&self->paths[0], g_free);
  g_clear_pointer (&self->paths[1], g_free);
  G_OBJECT_CLASS (lg_compare_page_parent_class)->dispose (object);
}

static void
lg_compare_page_class_init (LgComparePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_compare_page_dispose;
  LG_PAGE_CLASS (klass)->enter = lg_compare_page_enter;

  g_type_ensure (LG_TYPE_CHANGES_VIEW);
  g_type_ensure (LG_TYPE_IGNORE_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/compare/lg-compare-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, earlier_button);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, later_button);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, settings_pane);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, earlier_label);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, later_label);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, earlier_controls);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, later_controls);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, key_button);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, key_label);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, key_box);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, stack);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, status_page);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, remedies);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, content);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, verdict);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, changes);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, ignore_button);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, whole_button);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, totals_pane);
  gtk_widget_class_bind_template_child (widget_class, LgComparePage, totals);
  gtk_widget_class_bind_template_callback (widget_class, compare);
  gtk_widget_class_bind_template_callback (widget_class, compare_whole_rows);
  gtk_widget_class_bind_template_callback (widget_class, start_reading);
  gtk_widget_class_bind_template_callback (widget_class, swap_files);
  gtk_widget_class_bind_template_callback (widget_class, show_settings);
}

static void
lg_compare_page_init (LgComparePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = lg_worker_new (self);
}
