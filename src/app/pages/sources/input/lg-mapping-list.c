#include "pages/sources/input/lg-mapping-list.h"

#include <glib/gi18n-lib.h>

#include "pages/sources/input/lg-column-choice.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-fields.h"

enum
{
  BY_NAME,
  IGNORE,
  FIRST_COLUMN,
};

#define LG_TYPE_MAPPING_ROW (lg_mapping_row_get_type ())
G_DECLARE_FINAL_TYPE (LgMappingRow, lg_mapping_row, LG, MAPPING_ROW, AdwComboRow)

struct _LgMappingRow
{
  AdwComboRow parent_instance;

  guint place;

  /* Properties. */
  char *header;
  char *by_name; /* what becomes of the header if it is not mapped; or NULL */
};

struct _LgMappingList
{
  AdwBin parent_instance;

  GtkListBox *list;
  GtkEditable *new_header;
  const LgTable *table;
  GPtrArray *map;
  GListModel *choices; /* shared by the rows, of which there may be hundreds */
  guint last_place;    /* the rows are sorted by rising numbers */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgMappingRow, lg_mapping_row, ADW_TYPE_COMBO_ROW)
G_DEFINE_FINAL_TYPE (LgMappingList, lg_mapping_list, ADW_TYPE_BIN)

/* Returns: the position of the mapping for @header in @mappings, or -1. */
static int
find_header (const GPtrArray *mappings, const char *header)
{
  g_autofree char *wanted = lg_text_dup_header_key (header);

  for (guint i = 0; i < mappings->len; i++)
    {
      g_autofree char *key =
          lg_text_dup_header_key (((LgMapping *) g_ptr_array_index (mappings, i))->header);

      if (g_str_equal (key, wanted))
        return (int) i;
    }
  return -1;
}

static GListModel *
choices_new (LgMappingList *self, const char *column, guint *position)
{
  return lg_column_choice_new (self->table, (const char *[]){ _ ("By Name"), _ ("Ignore"), NULL },
                               column, position);
}

static void
show_choice (LgMappingList *self, AdwComboRow *row, const char *header)
{
  int position = find_header (self->map, header);
  const LgMapping *mapping = position >= 0 ? g_ptr_array_index (self->map, position) : NULL;
  int column = mapping != NULL ? lg_table_find_column (self->table, mapping->column) : -1;
  guint choice = column >= 0 ? FIRST_COLUMN + column : mapping != NULL ? IGNORE : BY_NAME;
  gboolean is_stray = mapping != NULL && mapping->column != NULL && column < 0;
  g_autoptr (GListModel) choices =
      is_stray ? choices_new (self, mapping->column, &choice) : g_object_ref (self->choices);

  adw_combo_row_set_model (row, choices);
  adw_combo_row_set_selected (row, choice);
}

static void
describe_row (LgMappingRow *row)
{
  gboolean by_name = adw_combo_row_get_selected (ADW_COMBO_ROW (row)) == BY_NAME;

  lg_text_row_set_subtitle (row, by_name ? row->by_name : NULL);
}

static void
lg_mapping_row_class_init (LgMappingRowClass *klass)
{
  lg_class_add_field (klass, LgMappingRow, header, G_TYPE_STRING);
  lg_class_add_field (klass, LgMappingRow, by_name, G_TYPE_STRING);
}

static void
lg_mapping_row_init (LgMappingRow *self)
{
  g_signal_connect (self, "notify::selected", G_CALLBACK (describe_row), NULL);
  g_signal_connect (self, "notify::by-name", G_CALLBACK (describe_row), NULL);
}

static void
on_chosen (LgMappingList *self, GParamSpec *pspec, AdwComboRow *row)
{
  const char *header = LG_MAPPING_ROW (row)->header;
  guint choice = adw_combo_row_get_selected (row);
  int position = find_header (self->map, header);

  if (choice == GTK_INVALID_LIST_POSITION)
    return;
  if (position >= 0)
    g_ptr_array_remove_index (self->map, position);
  if (choice != BY_NAME)
    lg_mappings_set (self->map, header,
                     choice != IGNORE
                         ? gtk_string_object_get_string (adw_combo_row_get_selected_item (row))
                         : NULL);
  g_signal_emit (self, changed_signal, 0);
}

static guint
get_place (gpointer row)
{
  return LG_IS_MAPPING_ROW (row) ? LG_MAPPING_ROW (row)->place : G_MAXUINT;
}

static int
compare_places (GtkListBoxRow *a, GtkListBoxRow *b, gpointer data)
{
  return (get_place (a) > get_place (b)) - (get_place (a) < get_place (b));
}

static AdwComboRow *
add_row (LgMappingList *self, const char *header)
{
  g_autofree char *title = g_markup_escape_text (header, -1);
  AdwComboRow *row = g_object_new (LG_TYPE_MAPPING_ROW, "title", title, "header", header, NULL);

  LG_MAPPING_ROW (row)->place = ++self->last_place;
  show_choice (self, row, header);
  g_signal_connect_object (row, "notify::selected", G_CALLBACK (on_chosen), self,
                           G_CONNECT_SWAPPED);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
  return row;
}

static void
on_header_entered (LgMappingList *self)
{
  g_autofree char *header = g_strstrip (g_strdup (gtk_editable_get_text (self->new_header)));

  gtk_editable_set_text (self->new_header, "");
  if (*header != '\0')
    gtk_widget_grab_focus (GTK_WIDGET (add_row (self, header)));
}

/* Puts the header's row last. Takes @by_name (nullable). */
static void
place_row (LgMappingList *self, GHashTable *old_rows, const char *header, char *by_name)
{
  gpointer row;

  if (g_hash_table_steal_extended (old_rows, header, NULL, &row))
    LG_MAPPING_ROW (row)->place = ++self->last_place;
  else
    row = add_row (self, header);
  g_object_set (row, "by-name", by_name, NULL);
  g_free (by_name);
}

static void
remove_rows (LgMappingList *self, guint up_to_place)
{
  GtkListBoxRow *row;

  while (get_place (row = gtk_list_box_get_row_at_index (self->list, 0)) <= up_to_place)
    {
      lg_release_popover (GTK_WIDGET (row));
      gtk_list_box_remove (self->list, GTK_WIDGET (row));
    }
}

/* @seen arrives from a worker, perhaps while the user is choosing. So a header keeps its row. */
void
lg_mapping_list_edit (LgMappingList *self, const LgTable *table, GPtrArray *map,
                      const LgTableResult *seen)
{
  g_autoptr (GHashTable) old_rows = g_hash_table_new (g_str_hash, g_str_equal);
  guint last_old_place = self->last_place;
  gpointer row;

  if (table != self->table || map != self->map)
    {
      remove_rows (self, last_old_place);
      self->table = table;
      self->map = map;
      g_clear_object (&self->choices);
      self->choices = choices_new (self, NULL, NULL);
    }
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != self->new_header; i++)
    g_hash_table_replace (old_rows, LG_MAPPING_ROW (row)->header, row);

  for (guint i = 0; seen != NULL && i < seen->headers->len; i++)
    {
      const LgMapping *match = g_ptr_array_index (seen->headers, i);

      place_row (self, old_rows, match->header,
                 match->column != NULL ? g_strdup_printf (_ ("Feeds “%s”"), match->column)
                                       : g_strdup (_ ("Matches no column")));
    }
  for (guint i = 0; i < map->len; i++)
    {
      const char *header = ((LgMapping *) g_ptr_array_index (map, i))->header;

      if (seen == NULL || find_header (seen->headers, header) < 0)
        place_row (self, old_rows, header, NULL);
    }
  gtk_list_box_invalidate_sort (self->list);
  remove_rows (self, last_old_place);
}

static void
lg_mapping_list_finalize (GObject *object)
{
  g_clear_object (&LG_MAPPING_LIST (object)->choices);
  G_OBJECT_CLASS (lg_mapping_list_parent_class)->finalize (object);
}

static void
lg_mapping_list_class_init (LgMappingListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_mapping_list_finalize;
  changed_signal = g_signal_new ("changed", LG_TYPE_MAPPING_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
lg_mapping_list_init (LgMappingList *self)
{
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "css-classes",
                             (const char *[]){ "boxed-list", NULL }, NULL);
  self->new_header = g_object_new (ADW_TYPE_ENTRY_ROW, "title", _ ("Add Another Header"),
                                   "show-apply-button", TRUE, NULL);
  g_signal_connect_swapped (self->new_header, "apply", G_CALLBACK (on_header_entered), self);
  gtk_list_box_set_sort_func (self->list, compare_places, NULL, NULL);
  gtk_list_box_append (self->list, GTK_WIDGET (self->new_header));
  lg_set_accessible_name (self->list, _ ("Headers"));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
}
