#include "widgets/grid/lg-grid-cell.h"

#include "widgets/grid/lg-grid-change.h"

#define ICON_SIZE 14
#define ICON_ROOM (ICON_SIZE + 5)
#define PADDING 18
#define MAX_CHARACTERS 400

/* What a cell says. */
typedef struct
{
  GString *text;
  PangoAttrList *attributes;
  gboolean is_change;
  gsize joint; /* of a change: where its second line starts, if it needs one */
} Content;

struct _LgGridCell
{
  GtkWidget parent_instance;

  Content content;
  gboolean is_number;
  LgMarkKind kind;
  char *tooltip;
  int column_width;
  guint32 origin;
  guint column;
};

static const struct
{
  const char *css_class;
  const char *icon_name;
} looks[] = {
  [LG_MARK_WARNING] = { "doubtful", "dialog-warning-symbolic" },
  [LG_MARK_VALUE_REMOVED] = { "doubtful", "edit-clear-symbolic" },
  [LG_MARK_ERROR] = { "bad", "dialog-error-symbolic" },
  [LG_MARK_CHANGED] = { "changed", "document-edit-symbolic" },
  [LG_MARK_ADDED] = { "added", "list-add-symbolic" },
  [LG_MARK_DELETED] = { "deleted", "list-remove-symbolic" },
};

G_DEFINE_FINAL_TYPE (LgGridCell, lg_grid_cell, GTK_TYPE_WIDGET)

LgMarkKind
lg_mark_kind_for_impact (LgImpact impact)
{
  if (impact == LG_IMPACT_REMOVE_VALUE)
    return LG_MARK_VALUE_REMOVED;
  return impact == LG_IMPACT_WARNING ? LG_MARK_WARNING : LG_MARK_ERROR;
}

static Content
compose (const char *value, const LgMark *mark)
{
  Content content = { g_string_new (NULL), pango_attr_list_new (), mark->has_old_value };

  if (content.is_change)
    content.joint = lg_grid_append_change (content.text, content.attributes, mark->old_value, value,
                                           LG_CHANGE_CHARACTERS_IN_CELL);
  else
    lg_grid_append_value (content.text, content.attributes, value, MAX_CHARACTERS);
  pango_attr_list_insert (content.attributes, pango_attr_font_features_new ("tnum"));
  /* A hyphen at the end of a line would be taken for part of the value. */
  pango_attr_list_insert (content.attributes, pango_attr_insert_hyphens_new (FALSE));
  return content;
}

static void
content_clear (Content *content)
{
  if (content->text == NULL)
    return;
  g_string_free (content->text, TRUE);
  pango_attr_list_unref (content->attributes);
}

static PangoLayout *
create_line (GtkWidget *widget, const Content *content)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (widget, content->text->str);

  pango_layout_set_attributes (layout, content->attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  return layout;
}

static int
get_icon_room (LgMarkKind kind)
{
  return kind != LG_MARK_NONE ? ICON_ROOM : 0;
}

static int
measure_line (PangoLayout *line, LgMarkKind kind)
{
  int width;

  pango_layout_get_pixel_size (line, &width, NULL);
  return width + PADDING + get_icon_room (kind);
}

int
lg_grid_cell_measure (GtkWidget *widget, LgCell value, const LgMark *mark)
{
  Content content = compose (value.text, mark);
  g_autoptr (PangoLayout) line = create_line (widget, &content);

  content_clear (&content);
  return measure_line (line, mark->kind);
}

/* A change that is too long for its column has the new value below the old, and both wrap. */
static PangoLayout *
create_layout (LgGridCell *self, int width)
{
  PangoLayout *layout = create_line (GTK_WIDGET (self), &self->content);

  if (!self->content.is_change)
    pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  else if (measure_line (layout, self->kind) > self->column_width)
    {
      g_autofree char *stacked = g_strdup (self->content.text->str);

      stacked[self->content.joint] = '\n';
      pango_layout_set_text (layout, stacked, -1);
      pango_layout_set_single_paragraph_mode (layout, FALSE);
      pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
    }
  pango_layout_set_width (layout, MAX (width - get_icon_room (self->kind), 1) * PANGO_SCALE);
  pango_layout_set_alignment (layout, self->is_number ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  return layout;
}

/* The style sheet gives the height of one line, which is all that other cells need. */
static void
lg_grid_cell_measure_size (GtkWidget *widget, GtkOrientation orientation, int for_size,
                           int *minimum, int *natural, int *minimum_baseline, int *natural_baseline)
{
  LgGridCell *self = LG_GRID_CELL (widget);

  *minimum = 0;
  if (orientation == GTK_ORIENTATION_VERTICAL && self->content.is_change)
    {
      g_autoptr (PangoLayout) layout = create_layout (self, self->column_width - PADDING);

      if (pango_layout_get_line_count (layout) > 1)
        pango_layout_get_pixel_size (layout, NULL, minimum);
    }
  *natural = *minimum;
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
  g_autoptr (PangoLayout) layout = NULL;
  int height, top;
  GdkRGBA color;

  if (self->content.text == NULL)
    return;
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  if (self->kind != LG_MARK_NONE)
    draw_icon (widget, snapshot, looks[self->kind].icon_name, &color);

  layout = create_layout (self, gtk_widget_get_width (widget));
  pango_layout_get_pixel_size (layout, NULL, &height);
  top = (gtk_widget_get_height (widget) - height) / 2;
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (get_icon_room (self->kind), top));
  gtk_snapshot_append_layout (snapshot, layout, &color);
}

gboolean
lg_grid_cell_fill_tooltip (LgGridCell *self, GtkTooltip *tooltip)
{
  g_autoptr (PangoLayout) layout = create_layout (self, gtk_widget_get_width (GTK_WIDGET (self)));

  gtk_tooltip_set_text (tooltip, self->tooltip != NULL ? self->tooltip : self->content.text->str);
  return self->tooltip != NULL || pango_layout_is_ellipsized (layout);
}

static void
clear_content (LgGridCell *self)
{
  content_clear (&self->content);
  g_free (self->tooltip);
}

void
lg_grid_cell_set (LgGridCell *self, LgCell value, gboolean is_number, LgMark *mark)
{
  if (mark->kind != self->kind)
    gtk_widget_set_css_classes (GTK_WIDGET (self),
                                (const char *[]){ looks[mark->kind].css_class, NULL });
  if (mark->has_old_value || self->content.is_change)
    gtk_widget_queue_resize (GTK_WIDGET (self));
  clear_content (self);
  self->content = compose (value.text, mark);
  self->is_number = is_number;
  self->kind = mark->kind;
  self->tooltip = mark->tooltip;
  g_free (mark->old_value);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  self->content.text->str, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  self->tooltip != NULL ? self->tooltip : "", -1);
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

static void
follow_column_width (LgGridCell *self, GParamSpec *pspec, GtkColumnViewColumn *column)
{
  self->column_width = gtk_column_view_column_get_fixed_width (column);
  if (self->content.is_change)
    gtk_widget_queue_resize (GTK_WIDGET (self));
}

GtkWidget *
lg_grid_cell_new (GtkColumnViewColumn *column)
{
  LgGridCell *self = g_object_new (LG_TYPE_GRID_CELL, NULL);

  g_signal_connect_object (column, "notify::fixed-width", G_CALLBACK (follow_column_width), self,
                           G_CONNECT_SWAPPED);
  follow_column_width (self, NULL, column);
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
  widget_class->measure = lg_grid_cell_measure_size;
  gtk_widget_class_set_css_name (widget_class, "gridcell");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
lg_grid_cell_init (LgGridCell *self)
{
}
