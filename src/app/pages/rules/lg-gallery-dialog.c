/* Add Rule: one searchable list of all that a table can be given. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "pages/rules/lg-rule-dialogs.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define LG_TYPE_GALLERY_DIALOG (lg_gallery_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LgGalleryDialog, lg_gallery_dialog, LG, GALLERY_DIALOG, AdwWindow)

struct _LgGalleryDialog
{
  AdwWindow parent_instance;

  GtkSearchEntry *search;
  GtkDropDown *column_choice;
  GtkStack *states;
  GtkScrolledWindow *scroller;
  GtkListBox *list;

  GtkWidget *page;
  LgTable *table;
  GPtrArray *offers;
  GPtrArray *listed; /* those of them that the search finds */
};

G_DEFINE_FINAL_TYPE (LgGalleryDialog, lg_gallery_dialog, ADW_TYPE_WINDOW)

void
lg_take_offer (GtkWidget *page, const LgTable *table, const LgOffer *offer)
{
  g_autoptr (LgCheck) check = offer->category == LG_CATEGORY_CHECK
                                  ? lg_offer_dup_check (offer->id, table, offer->column)
                                  : NULL;

  if (check != NULL)
    lg_edit_new_check (page, table->name, check, offer);
  else if (offer->category == LG_CATEGORY_CONSTRAINT)
    lg_edit_constraint (page, table->name, offer);
  else
    lg_navigate (page, "editor",
                 g_variant_new_parsed ("{'table': <%s>, 'offer': <%s>, 'column': <%s>}",
                                       table->name, offer->id,
                                       offer->column != NULL ? offer->column : ""));
}

void
lg_row_show_fit (AdwActionRow *row, const LgOffer *offer)
{
  g_autofree char *text =
      offer->fit == LG_FIT_NAME ? g_strdup_printf (_ ("Suits %s"), offer->column) : NULL;
  GtkWidget *label =
      lg_label_new (text != NULL ? text : _ ("For another type"), text != NULL ? "accent" : "note");

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 22, "visible",
                offer->fit == LG_FIT_NAME || offer->fit == LG_FIT_NONE, NULL);
  adw_action_row_add_suffix (row, label);
}

static void
list_offers (LgGalleryDialog *self)
{
  if (self->offers == NULL)
    return;
  lg_list_box_clear (self->list);
  g_clear_pointer (&self->listed, g_ptr_array_unref);
  self->listed =
      lg_offers_search (self->offers, gtk_editable_get_text (GTK_EDITABLE (self->search)));
  for (guint i = 0; i < self->listed->len; i++)
    {
      const LgOffer *offer = self->listed->pdata[i];
      AdwActionRow *row = lg_text_row_new (offer->title, offer->example);

      gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
      lg_row_show_fit (row, offer);
      gtk_list_box_append (self->list, GTK_WIDGET (row));
    }
  gtk_stack_set_visible_child_name (self->states, self->listed->len > 0 ? "list" : "empty");
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

static void
on_column_chosen (LgGalleryDialog *self)
{
  g_autoptr (GPtrArray) old = self->offers;

  self->offers = lg_table_list_offers (self->table, lg_drop_down_get_filter (self->column_choice));
  list_offers (self);
}

static void
take (LgGalleryDialog *self, guint position)
{
  g_autoptr (LgTable) table = lg_table_copy (self->table);
  g_autoptr (GPtrArray) offers = g_ptr_array_ref (self->offers);
  const LgOffer *offer = self->listed->pdata[position];
  GtkWidget *page = self->page;

  gtk_window_destroy (GTK_WINDOW (self));
  lg_take_offer (page, table, offer);
}

static void
on_row_activated (LgGalleryDialog *self, GtkListBoxRow *row)
{
  take (self, (guint) gtk_list_box_row_get_index (row));
}

static void
take_first (LgGalleryDialog *self)
{
  if (self->listed->len > 0)
    take (self, 0);
}

static gboolean
on_search_key (LgGalleryDialog *self, guint key)
{
  return key == GDK_KEY_Down && self->listed->len > 0
         && gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, 0)));
}

void
lg_show_gallery (GtkWidget *page, const LgTable *table, const char *column)
{
  LgGalleryDialog *self =
      g_object_new (LG_TYPE_GALLERY_DIALOG, "transient-for", gtk_widget_get_root (page), NULL);
  g_autoptr (GtkStringList) names =
      gtk_string_list_new ((const char *[]){ _ ("Any Column"), NULL });

  self->page = page;
  self->table = lg_table_copy (table);
  for (guint i = 0; i < table->columns->len; i++)
    gtk_string_list_append (names, lg_table_get_column (table, i)->name);
  gtk_drop_down_set_model (self->column_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->column_choice,
                              (guint) (lg_table_find_column (table, column) + 1));
  g_signal_connect_object (self->column_choice, "notify::selected", G_CALLBACK (on_column_chosen),
                           self, G_CONNECT_SWAPPED);
  on_column_chosen (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static void
lg_gallery_dialog_dispose (GObject *object)
{
  LgGalleryDialog *self = LG_GALLERY_DIALOG (object);

  if (self->column_choice != NULL)
    g_signal_handlers_disconnect_by_data (self->column_choice, self);
  g_clear_pointer (&self->offers, g_ptr_array_unref);
  g_clear_pointer (&self->listed, g_ptr_array_unref);
  g_clear_pointer (&self->table, lg_table_free);
  lg_template_dispose (object);
}

static void
lg_gallery_dialog_class_init (LgGalleryDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_gallery_dialog_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/rules/lg-gallery-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LgGalleryDialog, search);
  gtk_widget_class_bind_template_child (widget_class, LgGalleryDialog, column_choice);
  gtk_widget_class_bind_template_child (widget_class, LgGalleryDialog, states);
  gtk_widget_class_bind_template_child (widget_class, LgGalleryDialog, scroller);
  gtk_widget_class_bind_template_child (widget_class, LgGalleryDialog, list);
  gtk_widget_class_bind_template_callback (widget_class, list_offers);
  gtk_widget_class_bind_template_callback (widget_class, take_first);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_key);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lg_gallery_dialog_init (LgGalleryDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
