#include "widgets/grid/lg-grid-cell.h"

#include <glib/gi18n-lib.h>

#include "value/lg-shortened.h"

#define ICON_SIZE 14
#define ICON_ROOM (ICON_SIZE + 5)
#define PADDING 18
#define MAX_CHARACTERS 400
#define DIM_ALPHA 0x7000
#define OLD_ALPHA 0xb000

struct _LgGridCell
{
  GtkWidget parent_instance;

  gboolean is_number;
  char *text; /* NULL for null */
  LgMark mark;
  guint32 origin;
  guint column;
};

static const struct
{
  const char *css_class;
  const char *icon_name;
} looks[] = {
  [LG_MARK_WARNING] = { "doubtful", "dialog-warning-symbolic" },
  [LG_MARK_ERROR] = { "bad", "dialog-error-symbolic" },
  [LG_MARK_CHANGED] = { "changed", "document-edit-symbolic" },
  [LG_MARK_ADDED] = { "added", "list-add-symbolic" },
  [LG_MARK_DELETED] = { "deleted", "list-remove-symbolic" },
};

G_DEFINE_FINAL_TYPE (LgGridCell, lg_grid_cell, GTK_TYPE_WIDGET)

static void
style_from (PangoAttrList *attributes, PangoAttribute *attribute, gsize start, const GString *text)
{
  attribute->start_index = start;
  attribute->end_index = text->len;
  pango_attr_list_insert (attributes, attribute);
}

static void
append_value (GString *text, PangoAttrList *attributes, const char *value, gboolean is_old)
{
  g_autofree char *shown = lg_dup_shortened (value, MAX_CHARACTERS);
  gsize start = text->len;

  g_string_append (text, shown != NULL ? shown : _ ("empty"));
  if (value == NULL)
    style_from (attributes, pango_attr_style_new (PANGO_STYLE_ITALIC), start, text);
  else if (is_old)
    style_from (attributes, pango_attr_strikethrough_new (TRUE), start, text);
  if (value == NULL || is_old)
    style_from (attributes, pango_attr_foreground_alpha_new (value == NULL ? DIM_ALPHA : OLD_ALPHA),
                start, text);
}

static char *
dup_text (const char *value, const LgMark *mark, PangoAttrList *attributes)
{
  GString *text = g_string_new (NULL);

  if (mark->has_old_value)
    {
      append_value (text, attributes, mark->old_value, TRUE);
      g_string_append (text, " → ");
    }
  append_value (text, attributes, value, FALSE);
  return g_string_free (text, FALSE);
}

static PangoLayout *
create_layout (GtkWidget *widget, const char *value, const LgMark *mark)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autofree char *text = dup_text (value, mark, attributes);
  PangoLayout *layout = gtk_widget_create_pango_layout (widget, text);

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  return layout;
}

int
lg_grid_cell_measure (GtkWidget *widget, LgCell value, const LgMark *mark)
{
  g_autoptr (PangoLayout) layout = create_layout (widget, value.text, mark);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width + PADDING + (mark->kind != LG_MARK_NONE ? ICON_ROOM : 0);
}

static void
draw_icon (GtkWidget *widget, GtkSnapshot *snapshot, const char *name, const GdkRGBA *color)
{
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gtk_widget_get_display (widget));
  g_autoptr (GtkIconPaintable) icon = gtk_icon_theme_lookup_icon (
      theme, name, NULL, ICON_SIZE, gtk_widget_get_scale_factor (widget), GTK_TEXT_DIR_NONE, 0);
  GdkRGBA colors[] = { *color, *color, *color, *color };
  int top = (gtk_widget_get_height (widget) - ICON_SIZE) / 2;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (0, top));
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), snapshot, ICON_SIZE,
                                            ICON_SIZE, colors, G_N_ELEMENTS (colors));
  gtk_snapshot_restore (snapshot);
}

static void
lg_grid_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LgGridCell *self = LG_GRID_CELL (widget);
  g_autoptr (PangoLayout) layout = create_layout (widget, self->text, &self->mark);
  int left = self->mark.kind != LG_MARK_NONE ? ICON_ROOM : 0;
  int height, top;
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  if (self->mark.kind != LG_MARK_NONE)
    draw_icon (widget, snapshot, looks[self->mark.kind].icon_name, &color);

  pango_layout_set_width (layout, MAX (gtk_widget_get_width (widget) - left, 1) * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_alignment (layout, self->is_number ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  pango_layout_get_pixel_size (layout, NULL, &height);
  top = (gtk_widget_get_height (widget) - height) / 2;
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (left, top));
  gtk_snapshot_append_layout (snapshot, layout, &color);
}

static gboolean
lg_grid_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  LgGridCell *self = LG_GRID_CELL (widget);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autofree char *text = dup_text (self->text, &self->mark, attributes);
  gboolean is_cut = lg_grid_cell_measure (widget, lg_cell_from_string (self->text), &self->mark)
                    > gtk_widget_get_width (widget) + PADDING;

  gtk_tooltip_set_text (tooltip, self->mark.tooltip != NULL ? self->mark.tooltip : text);
  return self->mark.tooltip != NULL || is_cut;
}

static void
clear_content (LgGridCell *self)
{
  g_free (self->text);
  g_free (self->mark.tooltip);
  g_free (self->mark.old_value);
}

void
lg_grid_cell_set (LgGridCell *self, LgCell value, LgMark *mark)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autofree char *spoken = dup_text (value.text, mark, attributes);

  if (mark->kind != self->mark.kind)
    gtk_widget_set_css_classes (GTK_WIDGET (self),
                                (const char *[]){ looks[mark->kind].css_class, NULL });
  clear_content (self);
  self->text = lg_dup_shortened (value.text, MAX_CHARACTERS);
  self->mark = *mark;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  mark->tooltip != NULL ? mark->tooltip : "", -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
lg_grid_cell_set_place (LgGridCell *self, guint32 origin, guint column)
{
  self->origin = origin;
  self->column = column;
}

guint
lg_grid_cell_get_place (LgGridCell *self, guint32 *origin)
{
  *origin = self->origin;
  return self->column;
}

GtkWidget *
lg_grid_cell_new (gboolean is_number)
{
  LgGridCell *self = g_object_new (LG_TYPE_GRID_CELL, "has-tooltip", TRUE, NULL);

  self->is_number = is_number;
  return GTK_WIDGET (self);
}

static void
lg_grid_cell_finalize (GObject *object)
{
  clear_content (LG_GRID_CELL (object));
  G_OBJECT_CLASS (lg_grid_cell_parent_class)->finalize (object);
}

static void
lg_grid_cell_class_init (LgGridCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lg_grid_cell_finalize;
  widget_class->snapshot = lg_grid_cell_snapshot;
  widget_class->query_tooltip = lg_grid_cell_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "gridcell");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
lg_grid_cell_init (LgGridCell *self)
{
}
