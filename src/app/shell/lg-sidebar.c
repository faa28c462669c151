#include "shell/lg-sidebar.h"

#include <glib/gi18n-lib.h>

#include "shell/lg-pages.h"
#include "widgets/lg-basics.h"

struct _LgSidebar
{
  AdwBin parent_instance;

  GtkListBox *list;
  GPtrArray *pages; /* LgPageInfo, one per row */
};

G_DEFINE_FINAL_TYPE (LgSidebar, lg_sidebar, ADW_TYPE_BIN)

static const LgPageInfo *
get_page (LgSidebar *self, GtkListBoxRow *row)
{
  return g_ptr_array_index (self->pages, gtk_list_box_row_get_index (row));
}

static int
compare_pages (gconstpointer a, gconstpointer b)
{
  const LgPageInfo *first = *(const LgPageInfo *const *) a;
  const LgPageInfo *second = *(const LgPageInfo *const *) b;

  if (first->section != second->section)
    return (int) first->section - (int) second->section;
  return first->position - second->position;
}

static void
on_row_activated (LgSidebar *self, GtkListBoxRow *row)
{
  /* A scheduler may have run a job while this window had the focus. */
  lg_session_refresh (lg_find_session (GTK_WIDGET (self)));
  lg_navigate (GTK_WIDGET (self), get_page (self, row)->id, NULL);
}

static gboolean
on_number_pressed (GtkWidget *widget, GVariant *arguments, gpointer row)
{
  on_row_activated (LG_SIDEBAR (widget), row);
  return TRUE;
}

static void
separate_sections (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  if (before != NULL && get_page (data, row)->section != get_page (data, before)->section)
    gtk_list_box_row_set_header (row, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
}

static GtkWidget *
create_row (const LgPageInfo *page)
{
  GtkWidget *row = gtk_list_box_row_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name (page->icon_name));
  gtk_box_append (GTK_BOX (box), gtk_label_new (_ (page->title)));
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), box);
  lg_set_accessible_name (row, _ (page->title));
  return row;
}

static const LgPageInfo *
find_place (const LgPageInfo *page)
{
  if (page->section == LG_SECTION_TOOL)
    return lg_pages_find ("tools");
  return page->section == LG_SECTION_HIDDEN ? lg_pages_find (page->parent) : page;
}

/* No other row can be selected, so neither a click that the page refuses nor an arrow key moves
 * the mark away from what is shown. */
void
lg_sidebar_mark (LgSidebar *self, const LgPageInfo *page)
{
  const LgPageInfo *place = find_place (page);

  for (guint i = 0; i < self->pages->len; i++)
    {
      GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, (int) i);
      gboolean is_place = get_page (self, row) == place;

      gtk_list_box_row_set_selectable (row, is_place);
      if (is_place)
        gtk_list_box_select_row (self->list, row);
    }
}

static void
lg_sidebar_finalize (GObject *object)
{
  g_ptr_array_unref (LG_SIDEBAR (object)->pages);
  G_OBJECT_CLASS (lg_sidebar_parent_class)->finalize (object);
}

static void
lg_sidebar_class_init (LgSidebarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_sidebar_finalize;
}

static void
lg_sidebar_init (LgSidebar *self)
{
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  self->pages = g_ptr_array_new ();
  for (guint i = 0; lg_pages[i] != NULL; i++)
    if (lg_pages[i]->section < LG_SECTION_TOOL)
      g_ptr_array_add (self->pages, (gpointer) lg_pages[i]);
  g_ptr_array_sort (self->pages, compare_pages);

  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  gtk_list_box_set_selection_mode (self->list, GTK_SELECTION_BROWSE);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  lg_set_accessible_name (self->list, _ ("Pages"));
  for (guint i = 0; i < self->pages->len; i++)
    {
      GtkWidget *row = create_row (g_ptr_array_index (self->pages, i));

      gtk_list_box_append (self->list, row);
      gtk_shortcut_controller_add_shortcut (
          GTK_SHORTCUT_CONTROLLER (shortcuts),
          gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_1 + i, GDK_ALT_MASK),
                            gtk_callback_action_new (on_number_pressed, row, NULL)));
    }
  gtk_list_box_set_header_func (self->list, separate_sections, self, NULL);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));

  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (shortcuts),
                                     GTK_SHORTCUT_SCOPE_GLOBAL);
  gtk_widget_add_controller (GTK_WIDGET (self), shortcuts);
}
