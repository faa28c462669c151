#include "pages/first-look/lg-oddities-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-setting-words.h"

struct _LgOdditiesView
{
  AdwBin parent_instance;

  GtkSingleSelection *selection;
  LgGrid *grid;

  /* Properties. */
  char *state; /* "waiting", "none" or "some" */
  char *note;

  LgInspection *inspection;
  const LgOddity *shown;
};

G_DEFINE_FINAL_TYPE (LgOdditiesView, lg_oddities_view, ADW_TYPE_BIN)

static void
bind_oddity (LgOdditiesView *self, GtkListItem *item)
{
  const LgOddity *oddity = g_object_get_data (gtk_list_item_get_item (item), "oddity");
  g_autofree char *count = lg_count_format (oddity->count);
  g_autofree char *rows = g_strdup_printf (ngettext ("%s row", "%s rows", oddity->count), count);
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  GtkBox *heading = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *title = lg_wrapping_label_new (lg_oddity_kind_get_label (oddity->kind), "heading");
  g_autofree char *message = lg_message_reword (oddity->message);

  gtk_widget_set_hexpand (title, TRUE);
  gtk_box_append (heading, title);
  gtk_box_append (heading, lg_badge_new (rows));
  gtk_box_append (row, GTK_WIDGET (heading));
  gtk_box_append (row, lg_wrapping_label_new (message, NULL));
  gtk_list_item_set_child (item, GTK_WIDGET (row));
}

/* The listing has the row's number before the cells, and that is marked for a whole row. */
static void
mark_cell (gpointer data, guint32 origin, guint column, LgMark *mark)
{
  const LgOddity *oddity = ((LgOdditiesView *) data)->shown;
  gboolean is_odd = oddity != NULL && oddity->column + 1 == (int) column;

  for (guint i = 0; oddity != NULL && i < oddity->also_in->len; i++)
    is_odd |= g_array_index (oddity->also_in, int, i) + 1 == (int) column;
  if (!is_odd)
    return;
  mark->kind = LG_MARK_WARNING;
  mark->tooltip = lg_message_reword (oddity->message);
}

static void
show_rows (LgOdditiesView *self)
{
  GObject *item = gtk_single_selection_get_selected_item (self->selection);
  const LgOddity *oddity = item != NULL ? g_object_get_data (item, "oddity") : NULL;
  g_autoptr (LgListing) rows = NULL;
  g_autofree char *note = NULL;

  self->shown = oddity;
  if (oddity != NULL)
    rows = lg_listing_select (self->inspection->listing,
                              (const guint32 *) (gconstpointer) oddity->origins->data,
                              oddity->origins->len);
  if (oddity != NULL && oddity->origins->len < oddity->count)
    {
      g_autofree char *count = lg_count_format (oddity->origins->len);

      note = g_strdup_printf (_ ("These are the first %s rows."), count);
    }
  g_object_set (self, "note", note != NULL ? note : "", NULL);
  lg_grid_set_listing (self->grid, rows);
  if (oddity != NULL)
    lg_grid_reveal_column (self->grid, (guint) (oddity->column + 1));
}

void
lg_oddities_view_show (LgOdditiesView *self, LgInspection *inspection)
{
  g_autoptr (LgInspection) former = g_steal_pointer (&self->inspection);
  g_autoptr (GListStore) items = g_list_store_new (G_TYPE_OBJECT);

  gtk_single_selection_set_model (self->selection, NULL);
  self->inspection = inspection != NULL ? lg_inspection_ref (inspection) : NULL;
  for (guint i = 0; inspection != NULL && i < inspection->oddities->len; i++)
    {
      g_autoptr (GObject) item = g_object_new (G_TYPE_OBJECT, NULL);

      g_object_set_data (item, "oddity", inspection->oddities->pdata[i]);
      g_list_store_append (items, item);
    }
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (items));
  g_object_set (self, "state",
                inspection == NULL              ? "waiting"
                : inspection->oddities->len > 0 ? "some"
                                                : "none",
                NULL);
  show_rows (self);
}

static void
lg_oddities_view_dispose (GObject *object)
{
  LgOdditiesView *self = LG_ODDITIES_VIEW (object);

  if (self->selection != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->selection, self);
      gtk_single_selection_set_model (self->selection, NULL);
    }
  self->shown = NULL;
  g_clear_pointer (&self->inspection, lg_inspection_unref);
  lg_template_dispose (object);
}

static void
lg_oddities_view_class_init (LgOdditiesViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_oddities_view_dispose;
  lg_class_add_field (klass, LgOdditiesView, state, G_TYPE_STRING);
  lg_class_add_field (klass, LgOdditiesView, note, G_TYPE_STRING);
  g_type_ensure (LG_TYPE_GRID);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/first-look/lg-oddities-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgOdditiesView, selection);
  gtk_widget_class_bind_template_child (widget_class, LgOdditiesView, grid);
  gtk_widget_class_bind_template_callback (widget_class, bind_oddity);
  gtk_widget_class_bind_template_callback (widget_class, show_rows);
  gtk_widget_class_bind_template_callback (widget_class, lg_has_text);
}

static void
lg_oddities_view_init (LgOdditiesView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_grid_set_mark_func (self->grid, mark_cell, self);
}
