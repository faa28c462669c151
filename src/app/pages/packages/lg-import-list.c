#include "pages/packages/lg-import-list.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "model/lg-config-json.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-difference-view.h"
#include "widgets/lg-side-list.h"
#include "widgets/lg-verdict.h"

#define MAX_LEFT_ALONE 300

struct _LgImportList
{
  AdwBin parent_instance;

  GtkListBox *list;
  GtkLabel *title_label;
  LgVerdict *warning;
  LgDifferenceView *difference;

  GPtrArray *differences;
  GPtrArray *checks; /* each has its "difference" */
};

G_DEFINE_FINAL_TYPE (LgImportList, lg_import_list, ADW_TYPE_BIN)

static guint changed_signal;

/* In the order in which they are listed. */
typedef enum
{
  GROUP_WEAKENING,
  GROUP_ADDED,
  GROUP_CHANGED,
  GROUP_REMOVED,
  GROUP_LEFT_ALONE,
} Group;

static const char *const group_labels[] = { N_ ("Weakens Protection"), N_ ("Added"), N_ ("Changed"),
                                            N_ ("Removed"), N_ ("Left Alone") };

static Group
get_effect (const LgDifference *difference)
{
  if (g_strcmp0 (difference->before, difference->after) == 0)
    return GROUP_LEFT_ALONE;
  if (difference->before == NULL)
    return GROUP_ADDED;
  return difference->after == NULL ? GROUP_REMOVED : GROUP_CHANGED;
}

static LgDifference *
get_difference (gpointer widget)
{
  return widget != NULL ? g_object_get_data (widget, "difference") : NULL;
}

static void
on_row_selected (LgImportList *self, GObject *row)
{
  const LgDifference *difference = get_difference (row);
  const char *left_out = row != NULL ? g_object_get_data (row, "left-out") : NULL;
  const char *warning = difference != NULL ? difference->weakening : left_out;
  g_autofree char *title = NULL;

  if (row == NULL)
    return;
  if (difference != NULL)
    {
      title = g_strdup_printf (_ ("%s %s · %s"), lg_object_type_get_label (difference->object_type),
                               difference->object, _ (group_labels[get_effect (difference)]));
      lg_difference_view_set (self->difference, difference->object_type, difference->before,
                              difference->after);
    }
  else
    lg_difference_view_set (self->difference, "", NULL, NULL);
  gtk_label_set_text (self->title_label, title != NULL ? title : _ ("Not Carried Over"));
  lg_difference_view_set_weakening (self->difference, warning != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->warning), warning != NULL);
  if (warning != NULL)
    lg_verdict_set_text (self->warning, LG_TONE_WARNING, warning, NULL);
}

/* The parts of a new table cannot come without it. */
static void
follow_table (LgImportList *self, GtkCheckButton *check)
{
  const LgDifference *table = get_difference (check);

  if (table->before != NULL || !g_str_equal (table->object_type, "table"))
    return;
  for (guint i = 0; i < self->checks->len; i++)
    if (self->checks->pdata[i] != check
        && g_strcmp0 (get_difference (self->checks->pdata[i])->table, table->name) == 0)
      gtk_widget_set_sensitive (self->checks->pdata[i], gtk_check_button_get_active (check));
}

static void
on_toggled (LgImportList *self, GtkCheckButton *check)
{
  follow_table (self, check);
  g_signal_emit (self, changed_signal, 0);
}

/* A tick does not carry over to an item that has come to weaken in another way. */
static char *
dup_identity (const LgDifference *difference)
{
  return g_strjoin (" ", difference->object_type, difference->object, difference->weakening, NULL);
}

/* @earlier has the ticks as the user left them. A removal is only listed once the user
 * has asked for removals. */
static gboolean
starts_ticked (const LgDifference *difference, GHashTable *earlier)
{
  g_autofree char *identity = dup_identity (difference);
  gpointer was_ticked;

  if (g_hash_table_lookup_extended (earlier, identity, NULL, &was_ticked))
    return GPOINTER_TO_INT (was_ticked);
  return difference->weakening == NULL || difference->after == NULL;
}

/* An item is listed by its code, but people know a rule by its name. */
static char *
dup_note (const LgDifference *difference)
{
  const char *type = lg_object_type_get_label (difference->object_type);
  const char *json = difference->after != NULL ? difference->after : difference->before;
  g_autoptr (JsonNode) node =
      difference->table != NULL ? lg_json_parse (json, -1, difference->object, NULL) : NULL;
  const char *name = node != NULL ? json_object_get_string_member_with_default (
                         json_node_get_object (node), "name", difference->name)
                                  : difference->name;

  return g_str_equal (name, difference->name) ? g_strdup (type)
                                              : g_strjoin (" · ", type, name, NULL);
}

static void
add_difference (LgImportList *self, LgDifference *difference, Group group, GHashTable *earlier)
{
  g_autofree char *note = dup_note (difference);
  GtkListBoxRow *row =
      lg_side_list_add (self->list, _ (group_labels[group]), difference->object, note);
  g_autofree char *name = g_strdup_printf (_ ("Import %s"), difference->object);
  GtkCheckButton *check;

  g_object_set_data (G_OBJECT (row), "difference", difference);
  if (group == GROUP_LEFT_ALONE)
    return;
  if (group == GROUP_WEAKENING)
    gtk_box_append (GTK_BOX (gtk_list_box_row_get_child (row)), lg_tone_icon_new (LG_TONE_WARNING));
  check = lg_side_list_add_check (row, name, starts_ticked (difference, earlier));
  g_object_set_data (G_OBJECT (check), "difference", difference);
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_toggled), self);
  g_ptr_array_add (self->checks, check);
}

static void
add_group (LgImportList *self, Group group, GHashTable *earlier)
{
  guint limit = group == GROUP_LEFT_ALONE ? MAX_LEFT_ALONE : G_MAXUINT, count = 0;

  for (guint i = 0; i < self->differences->len; i++)
    {
      LgDifference *difference = self->differences->pdata[i];

      if ((difference->weakening != NULL ? GROUP_WEAKENING : get_effect (difference)) == group
          && count++ < limit)
        add_difference (self, difference, group, earlier);
    }
  lg_side_list_add_rest (self->list, count - MIN (count, limit));
}

void
lg_import_list_set (LgImportList *self, GPtrArray *differences, const GPtrArray *left_out,
                    gboolean keeps_ticks)
{
  g_autoptr (GHashTable) earlier = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; keeps_ticks && i < self->checks->len; i++)
    g_hash_table_insert (earlier, dup_identity (get_difference (self->checks->pdata[i])),
                         GINT_TO_POINTER (gtk_check_button_get_active (self->checks->pdata[i])));
  g_ptr_array_set_size (self->checks, 0);
  lg_list_box_clear (self->list);
  g_clear_pointer (&self->differences, g_ptr_array_unref);
  self->differences = g_ptr_array_ref (differences);

  add_group (self, GROUP_WEAKENING, earlier);
  for (guint i = 0; i < left_out->len; i++)
    g_object_set_data_full (
        G_OBJECT (lg_side_list_add (self->list, _ ("Not Carried Over"), left_out->pdata[i], NULL)),
        "left-out", g_strdup (left_out->pdata[i]), g_free);
  for (Group group = GROUP_ADDED; group <= GROUP_LEFT_ALONE; group++)
    add_group (self, group, earlier);
  for (guint i = 0; i < self->checks->len; i++)
    follow_table (self, self->checks->pdata[i]);
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
}

void
lg_import_list_tick_weakening (LgImportList *self)
{
  for (guint i = 0; i < self->checks->len; i++)
    if (get_difference (self->checks->pdata[i])->weakening != NULL)
      {
        g_signal_handlers_block_by_func (self->checks->pdata[i], on_toggled, self);
        gtk_check_button_set_active (self->checks->pdata[i], TRUE);
        g_signal_handlers_unblock_by_func (self->checks->pdata[i], on_toggled, self);
      }
  g_signal_emit (self, changed_signal, 0);
}

guint
lg_import_list_count_unticked_weakening (LgImportList *self)
{
  guint count = 0;

  for (guint i = 0; i < self->checks->len; i++)
    count += get_difference (self->checks->pdata[i])->weakening != NULL
             && !gtk_check_button_get_active (self->checks->pdata[i])
             && gtk_widget_get_sensitive (self->checks->pdata[i]);
  return count;
}

GPtrArray *
lg_import_list_dup_ticked (LgImportList *self)
{
  GPtrArray *ticked = g_ptr_array_new ();

  for (guint i = 0; i < self->checks->len; i++)
    if (gtk_check_button_get_active (self->checks->pdata[i])
        && gtk_widget_get_sensitive (self->checks->pdata[i]))
      g_ptr_array_add (ticked, get_difference (self->checks->pdata[i]));
  return ticked;
}

static void
lg_import_list_dispose (GObject *object)
{
  adw_bin_set_child (ADW_BIN (object), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (object), LG_TYPE_IMPORT_LIST);
  g_clear_pointer (&LG_IMPORT_LIST (object)->checks, g_ptr_array_unref);
  g_clear_pointer (&LG_IMPORT_LIST (object)->differences, g_ptr_array_unref);
  G_OBJECT_CLASS (lg_import_list_parent_class)->dispose (object);
}

static void
lg_import_list_class_init (LgImportListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_import_list_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_IMPORT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  g_type_ensure (LG_TYPE_DIFFERENCE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/packages/lg-import-list.ui");
  gtk_widget_class_bind_template_child (widget_class, LgImportList, list);
  gtk_widget_class_bind_template_child (widget_class, LgImportList, title_label);
  gtk_widget_class_bind_template_child (widget_class, LgImportList, warning);
  gtk_widget_class_bind_template_child (widget_class, LgImportList, difference);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
lg_import_list_init (LgImportList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->checks = g_ptr_array_new ();
  lg_side_list_init (self->list);
}
