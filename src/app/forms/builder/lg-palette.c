/* The groups and columns that can be added to a condition. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "forms/builder/lg-builder-parts.h"
#include "widgets/lg-basics.h"

struct _LgPalette
{
  AdwBin parent_instance;

  GtkEditable *search;
  GtkListBox *list;
};

static guint picked_signal;

G_DEFINE_FINAL_TYPE (LgPalette, lg_palette, ADW_TYPE_BIN)

const char *
lg_palette_get_part (GtkWidget *widget, const char **label)
{
  if (label != NULL)
    *label = g_object_get_data (G_OBJECT (widget), "part-label");
  return g_object_get_data (G_OBJECT (widget), "part");
}

static GtkWidget *
add_part (LgPalette *self, const char *part, const char *label, const char *tooltip)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", tooltip, NULL);

  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("list-drag-handle-symbolic"));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", label, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, NULL));
  g_object_set_data_full (G_OBJECT (row), "part", g_strdup (part), g_free);
  g_object_set_data_full (G_OBJECT (row), "part-label", g_strdup (label), g_free);
  gtk_widget_set_cursor_from_name (row, "grab");
  lg_set_accessible_name (row, label);
  gtk_list_box_append (self->list, row);
  return row;
}

void
lg_palette_fill (LgPalette *self, const LgTable *table, gboolean for_guard)
{
  gtk_editable_set_text (self->search, "");
  lg_list_box_clear (self->list);
  if (table == NULL)
    return;
  for (const LgChoice *group = lg_group_parts; group->name != NULL; group++)
    gtk_widget_add_css_class (
        add_part (self, group->name, _ (group->label), _ (group->explanation)), group->name);
  if (for_guard)
    add_part (self, LG_PART_DELETED, _ ("Row is deleted"), NULL);
  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      g_autofree char *part = g_strconcat (LG_PART_COLUMN, column->name, NULL);
      g_autofree char *tooltip =
          g_strdup_printf ("%s (%s)", column->name, lg_type_get_label (column->type));

      add_part (self, part, column->name, tooltip);
    }
}

static gboolean
is_found (GtkListBoxRow *row, gpointer data)
{
  const char *wanted = gtk_editable_get_text (LG_PALETTE (data)->search);
  const char *label;

  lg_palette_get_part (GTK_WIDGET (row), &label);
  return g_str_match_string (wanted, label, TRUE);
}

static void
on_search_changed (LgPalette *self)
{
  gtk_list_box_invalidate_filter (self->list);
}

static void
on_row_activated (LgPalette *self, GtkWidget *row)
{
  g_signal_emit (self, picked_signal, 0, lg_palette_get_part (row, NULL));
}

/* Takes the part with just that name, or else the first that was found. */
static void
on_search_activated (LgPalette *self)
{
  const char *wanted = gtk_editable_get_text (self->search);
  GtkListBoxRow *row, *best = NULL;

  for (int i = 0; *wanted != '\0' && (row = gtk_list_box_get_row_at_index (self->list, i)); i++)
    {
      const char *label;

      lg_palette_get_part (GTK_WIDGET (row), &label);
      if (g_str_equal (label, wanted) || (best == NULL && is_found (row, self)))
        best = row;
    }
  if (best == NULL)
    return;
  on_row_activated (self, GTK_WIDGET (best));
  gtk_editable_set_text (self->search, "");
}

static void
lg_palette_class_init (LgPaletteClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_template_dispose;
  picked_signal = g_signal_new ("picked", LG_TYPE_PALETTE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_set_css_name (widget_class, "palette");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/forms/lg-palette.ui");
  gtk_widget_class_bind_template_child (widget_class, LgPalette, search);
  gtk_widget_class_bind_template_child (widget_class, LgPalette, list);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
lg_palette_init (LgPalette *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_box_set_filter_func (self->list, is_found, self, NULL);
}
