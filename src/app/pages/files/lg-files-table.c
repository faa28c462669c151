#include "pages/files/lg-files-table.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "exchange/many/lg-file-table.h"
#include "report/lg-summary.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-verdict.h"

struct _LgFilesTable
{
  AdwBin parent_instance;

  LgVerdict *verdict;
  LgGrid *grid;
  GtkLabel *file_label;
  GtkLabel *details;
  GtkWidget *earlier_button, *later_button, *findings_button;

  GPtrArray *checks;
};

static guint chosen_signal;

G_DEFINE_FINAL_TYPE (LgFilesTable, lg_files_table, ADW_TYPE_BIN)

static void
mark_cell (gpointer data, guint32 origin, guint column, LgMark *mark)
{
  const LgResult *result = ((LgFileCheck *) LG_FILES_TABLE (data)->checks->pdata[origin])->result;

  if (column == LG_FILE_COLUMN_VERDICT && result->status != LG_STATUS_PASSED)
    {
      mark->kind = result->status == LG_STATUS_PARTIAL ? LG_MARK_WARNING : LG_MARK_ERROR;
      mark->tooltip = lg_result_dup_verdict (result);
    }
  else if (column == LG_FILE_COLUMN_SURPRISES && lg_result_count_surprises (result) > 0)
    mark->kind = LG_MARK_WARNING;
}

static char *
dup_details (const LgResult *result)
{
  g_autofree char *verdict = lg_result_dup_verdict (result);
  GString *text = g_string_new (verdict);

  for (guint t = 0; t < result->tables->len; t++)
    {
      const LgTableResult *table = result->tables->pdata[t];

      for (guint i = 0; i < table->surprises->len; i++)
        g_string_append_printf (text, "\n%s", ((LgSurprise *) table->surprises->pdata[i])->message);
      for (guint i = 0; i < table->rules->len; i++)
        {
          const LgRuleResult *rule = table->rules->pdata[i];
          g_autofree char *count = lg_count_format (rule->count);

          if (!lg_summary_has_findings (rule))
            continue;
          g_string_append_printf (text, "\n%s: ", lg_rule_result_get_title (rule));
          g_string_append_printf (text, ngettext ("%s finding", "%s findings", rule->count), count);
        }
    }
  return g_string_free (text, FALSE);
}

static void
show_selected (LgFilesTable *self)
{
  guint32 index = 0;
  const LgFileCheck *check = self->checks != NULL && lg_grid_get_selected (self->grid, &index)
                                 ? self->checks->pdata[index]
                                 : NULL;
  g_autofree char *details = check != NULL ? dup_details (check->result) : NULL;

  gtk_label_set_text (self->file_label, check != NULL ? check->name : "");
  gtk_label_set_text (self->details,
                      check != NULL ? details : _ ("Select a file to see what was found in it."));
  gtk_widget_set_sensitive (self->findings_button, check != NULL);
  gtk_widget_set_sensitive (self->earlier_button, check != NULL && index > 0);
  gtk_widget_set_sensitive (self->later_button, check != NULL && index + 1 < self->checks->len);
}

static void
list_checks (LgFilesTable *self, guint selected)
{
  g_autoptr (LgListing) listing = lg_file_checks_list (self->checks);
  LgListing *shown;

  lg_grid_set_listing (self->grid, listing);
  shown = lg_grid_get_shown (self->grid);
  for (guint32 i = 0; shown != NULL && i < lg_listing_get_n_rows (shown); i++)
    if (lg_listing_get_origin (shown, i) == selected)
      lg_grid_select (self->grid, i);
  show_selected (self);
}

static guint
find_first_with_findings (const GPtrArray *checks)
{
  for (guint i = 0; i < checks->len; i++)
    {
      const LgResult *result = ((const LgFileCheck *) checks->pdata[i])->result;

      if (result->status != LG_STATUS_PASSED || lg_result_count_surprises (result) > 0)
        return i;
    }
  return 0;
}

void
lg_files_table_show (LgFilesTable *self, GPtrArray *checks, const char *note)
{
  g_autofree char *verdict = lg_file_checks_dup_verdict (checks);
  guint first = find_first_with_findings (checks);
  LgTone tone = lg_tone_for_status (lg_file_checks_get_status (checks));

  lg_grid_set_listing (self->grid, NULL);
  g_clear_pointer (&self->checks, g_ptr_array_unref);
  self->checks = g_ptr_array_ref (checks);
  if (tone == LG_TONE_GOOD
      && lg_result_count_surprises (((LgFileCheck *) checks->pdata[first])->result) > 0)
    tone = LG_TONE_WARNING;
  lg_verdict_set_text (self->verdict, tone, verdict, note);
  list_checks (self, first);
}

void
lg_files_table_allow_moving (LgFilesTable *self, gboolean allowed)
{
  gtk_widget_set_visible (self->earlier_button, allowed);
  gtk_widget_set_visible (self->later_button, allowed);
}

static void
move (LgFilesTable *self, int step)
{
  guint32 index;
  gpointer check;

  if (!lg_grid_get_selected (self->grid, &index) || index + step >= self->checks->len)
    return;
  check = g_ptr_array_steal_index (self->checks, index);
  g_ptr_array_insert (self->checks, (int) index + step, check);
  list_checks (self, index + step);
}

static void
move_up (LgFilesTable *self)
{
  move (self, -1);
}

static void
move_down (LgFilesTable *self)
{
  move (self, 1);
}

static void
choose (LgFilesTable *self, guint index)
{
  g_signal_emit (self, chosen_signal, 0, index);
}

static void
choose_selected (LgFilesTable *self)
{
  guint32 index;

  if (lg_grid_get_selected (self->grid, &index))
    choose (self, index);
}

static void
lg_files_table_dispose (GObject *object)
{
  LgFilesTable *self = LG_FILES_TABLE (object);

  if (self->grid != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->grid, self);
      lg_grid_set_listing (self->grid, NULL);
    }
  g_clear_pointer (&self->checks, g_ptr_array_unref);
  lg_template_dispose (object);
}

static void
lg_files_table_class_init (LgFilesTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_files_table_dispose;
  chosen_signal = g_signal_new ("chosen", LG_TYPE_FILES_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/files/lg-files-table.ui");
  gtk_widget_class_bind_template_child (widget_class, LgFilesTable, verdict);
  gtk_widget_class_bind_template_child (widget_class, LgFilesTable, grid);
  gtk_widget_class_bind_template_child (widget_class, LgFilesTable, file_label);
  gtk_widget_class_bind_template_child (widget_class, LgFilesTable, details);
  gtk_widget_class_bind_template_child (widget_class, LgFilesTable, earlier_button);
  gtk_widget_class_bind_template_child (widget_class, LgFilesTable, later_button);
  gtk_widget_class_bind_template_child (widget_class, LgFilesTable, findings_button);
  gtk_widget_class_bind_template_callback (widget_class, show_selected);
  gtk_widget_class_bind_template_callback (widget_class, choose_selected);
  gtk_widget_class_bind_template_callback (widget_class, move_up);
  gtk_widget_class_bind_template_callback (widget_class, move_down);
}

static void
lg_files_table_init (LgFilesTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_grid_set_mark_func (self->grid, mark_cell, self);
  g_signal_connect_swapped (self->grid, "row-activated", G_CALLBACK (choose), self);
}
