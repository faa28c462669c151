#include "views/changes/lg-change-list.h"

#include <glib/gi18n-lib.h>

#include "widgets/lg-basics.h"

/* A column's other transitions are listed once it is selected. */
#define FIRST_TRANSITIONS 3
#define MAX_COLUMNS_WITH_TRANSITIONS 40
#define TELLING_SHARE 10 /* one in so many */
#define N_KIND_ROWS 4

typedef struct
{
  LgChangeFilter filter;
  guint n_listed; /* of a column's transitions */
} Entry;

struct _LgChangeList
{
  AdwBin parent_instance;

  GtkListBox *list;
  gboolean filling;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgChangeList, lg_change_list, ADW_TYPE_BIN)

static Entry *
get_entry (gpointer row)
{
  return row != NULL ? g_object_get_data (row, "lg-entry") : NULL;
}

static GtkWidget *
row_new (LgChangeFilter filter, const char *icon_name, const char *title, gint64 count)
{
  GtkWidget *row = gtk_list_box_row_new ();
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  g_autofree char *number = lg_count_format (count);
  g_autofree char *spoken = g_strjoin (", ", title, number, NULL);
  Entry *entry = g_new0 (Entry, 1);

  entry->filter = filter;
  g_object_set_data_full (G_OBJECT (row), "lg-entry", entry, g_free);
  if (icon_name != NULL)
    gtk_box_append (box, gtk_image_new_from_icon_name (icon_name));
  gtk_box_append (box,
                  g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE,
                                "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 3,
                                "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL));
  gtk_box_append (box, lg_badge_new (number));
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), GTK_WIDGET (box));
  lg_set_accessible_name (row, spoken);
  if (count == 0)
    gtk_widget_add_css_class (row, "none");
  return row;
}

static void
list_transitions (LgChangeList *self, GtkListBoxRow *column_row, guint n_wanted)
{
  Entry *entry = get_entry (column_row);
  LgChangeFilter filter = entry->filter;

  for (; entry->n_listed < n_wanted; entry->n_listed++)
    {
      g_autofree char *title = NULL;
      GtkWidget *row;

      filter.transition = g_ptr_array_index (filter.column->transitions, entry->n_listed);
      title = lg_change_describe (filter.transition->old_value, filter.transition->new_value);
      row = row_new (filter, NULL, title, filter.transition->count);
      gtk_widget_add_css_class (row, "transition");
      gtk_list_box_insert (self->list, row,
                           gtk_list_box_row_get_index (column_row) + 1 + (int) entry->n_listed);
    }
}

/* Among many transitions, one that few rows made says nothing about the column. */
static guint
count_telling_transitions (const LgColumnChanges *column)
{
  guint n = 0;

  if (column->n_transitions <= FIRST_TRANSITIONS)
    return column->transitions->len;
  while (n < MIN (column->transitions->len, FIRST_TRANSITIONS)
         && ((LgTransition *) g_ptr_array_index (column->transitions, n))->count
                > MAX (1, column->changed_cells / TELLING_SHARE))
    n++;
  return n;
}

static void
append_columns (LgChangeList *self, const LgTableResult *table)
{
  g_autoptr (GPtrArray) columns = lg_changed_columns_sort (table);

  for (guint i = 0; i < columns->len; i++)
    {
      const LgColumnChanges *column = g_ptr_array_index (columns, i);
      GtkWidget *row = row_new ((LgChangeFilter){ .kind = LG_CHANGE_UPDATED, .column = column },
                                NULL, column->column, column->changed_cells);

      gtk_widget_add_css_class (row, "column");
      gtk_list_box_append (self->list, row);
      if (i < MAX_COLUMNS_WITH_TRANSITIONS)
        list_transitions (self, GTK_LIST_BOX_ROW (row), count_telling_transitions (column));
    }
}

static void
append_kinds (LgChangeList *self, const LgRowCounts *rows)
{
  const struct
  {
    LgChangeFilter filter;
    const char *icon_name;
    const char *css_class;
    gint64 count;
  } kinds[N_KIND_ROWS] = {
    { { .kind = LG_CHANGE_ADDED }, "list-add-symbolic", "added", lg_row_counts_all_added (rows) },
    { { .kind = LG_CHANGE_UPDATED },
      "document-edit-symbolic",
      "updated",
      lg_row_counts_all_updated (rows) },
    { { .kind = LG_CHANGE_DELETED }, "list-remove-symbolic", "deleted", rows->deleted },
    { { .rejected = TRUE }, "dialog-error-symbolic", "rejected", rows->rejected },
  };
  static const guint by_importance[N_KIND_ROWS] = { 1, 2, 0, 3 };
  guint first = LG_CHANGE_UPDATED;

  for (guint i = 0; i < N_KIND_ROWS; i++)
    {
      const LgChangeFilter *filter = &kinds[i].filter;
      GtkWidget *row =
          row_new (*filter, kinds[i].icon_name,
                   filter->rejected ? _ ("Rejected") : _ (lg_change_kinds[filter->kind].label),
                   kinds[i].count);

      gtk_widget_add_css_class (row, kinds[i].css_class);
      gtk_list_box_append (self->list, row);
    }
  for (guint i = N_KIND_ROWS; i-- > 0;)
    if (kinds[by_importance[i]].count > 0)
      first = by_importance[i];
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, (int) first));
}

void
lg_change_list_set_table (LgChangeList *self, const LgTableResult *table)
{
  self->filling = TRUE;
  lg_list_box_clear (self->list);
  if (table != NULL)
    {
      append_kinds (self, &table->rows);
      append_columns (self, table);
    }
  self->filling = FALSE;
}

const LgChangeFilter *
lg_change_list_get_filter (LgChangeList *self)
{
  Entry *entry = get_entry (gtk_list_box_get_selected_row (self->list));

  return entry != NULL ? &entry->filter : NULL;
}

static void
on_row_selected (LgChangeList *self, GtkListBoxRow *row)
{
  Entry *entry = get_entry (row);

  if (self->filling || entry == NULL)
    return;
  if (entry->filter.column != NULL && entry->filter.transition == NULL)
    list_transitions (self, row, entry->filter.column->transitions->len);
  g_signal_emit (self, changed_signal, 0);
}

static void
update_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  gboolean starts_columns = get_entry (row)->filter.column != NULL && before != NULL
                            && get_entry (before)->filter.column == NULL;

  gtk_list_box_row_set_header (
      row, starts_columns ? lg_wrapping_label_new (_ ("Changes by Column"), "group-title") : NULL);
}

static void
lg_change_list_class_init (LgChangeListClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "changelist");
  changed_signal = g_signal_new ("changed", LG_TYPE_CHANGE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
lg_change_list_init (LgChangeList *self)
{
  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  gtk_list_box_set_selection_mode (self->list, GTK_SELECTION_BROWSE);
  gtk_list_box_set_header_func (self->list, update_header, NULL, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  lg_set_accessible_name (self->list, _ ("Kinds of Change"));
  g_signal_connect_swapped (self->list, "row-selected", G_CALLBACK (on_row_selected), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
}
