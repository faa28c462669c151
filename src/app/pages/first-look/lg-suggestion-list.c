#include "pages/first-look/lg-suggestion-list.h"

#include <glib/gi18n-lib.h>

#include "pages/first-look/lg-profile-list.h"
#include "widgets/lg-basics.h"

typedef struct
{
  GPtrArray *suggestions;
  GHashTable *boxes; /* LgSuggestion -> its GtkCheckButton, while that is bound */
} Ticks;

static const char *const kind_labels[] = {
  [LG_SUGGESTION_TYPE] = N_ ("Type"),         [LG_SUGGESTION_KEY] = N_ ("Key"),
  [LG_SUGGESTION_REQUIRED] = N_ ("Required"), [LG_SUGGESTION_LOOKUP] = N_ ("List of Values"),
  [LG_SUGGESTION_RANGE] = N_ ("Range"),       [LG_SUGGESTION_PATTERN] = N_ ("Pattern"),
  [LG_SUGGESTION_GUARD] = N_ ("Guard"),
};

static void
ticks_free (gpointer data)
{
  Ticks *ticks = data;

  g_ptr_array_unref (ticks->suggestions);
  g_hash_table_unref (ticks->boxes);
  g_free (ticks);
}

static void
tick_kind (Ticks *ticks, int column, LgSuggestionKind kind, gboolean ticked)
{
  for (guint i = 0; i < ticks->suggestions->len; i++)
    {
      LgSuggestion *suggestion = g_ptr_array_index (ticks->suggestions, i);
      GtkCheckButton *box = g_hash_table_lookup (ticks->boxes, suggestion);

      if (suggestion->column != column || suggestion->kind != kind)
        continue;
      suggestion->ticked = ticked;
      if (box != NULL)
        gtk_check_button_set_active (box, ticked);
    }
}

static void
on_toggled (GtkCheckButton *box, Ticks *ticks)
{
  LgSuggestion *suggestion = g_object_get_data (G_OBJECT (box), "lg-suggestion");

  suggestion->ticked = gtk_check_button_get_active (box);
  /* A range only applies together with its column's type. */
  if (suggestion->kind == LG_SUGGESTION_RANGE && suggestion->ticked)
    tick_kind (ticks, suggestion->column, LG_SUGGESTION_TYPE, TRUE);
  if (suggestion->kind == LG_SUGGESTION_TYPE && !suggestion->ticked)
    tick_kind (ticks, suggestion->column, LG_SUGGESTION_RANGE, FALSE);
}

static void
bind_suggestion (GtkListItemFactory *factory, GtkListItem *item, Ticks *ticks)
{
  LgSuggestion *suggestion =
      g_ptr_array_index (ticks->suggestions, gtk_list_item_get_position (item));
  GtkWidget *box = g_object_new (GTK_TYPE_CHECK_BUTTON, "active", suggestion->ticked, NULL);
  GtkBox *content = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin-start", 10, NULL);
  GtkBox *words =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);

  gtk_box_append (words, lg_wrapping_label_new (suggestion->title, NULL));
  gtk_box_append (words, lg_wrapping_label_new (suggestion->evidence, "note"));
  gtk_box_append (content, GTK_WIDGET (words));
  gtk_box_append (content, lg_badge_new (_ (kind_labels[suggestion->kind])));
  gtk_check_button_set_child (GTK_CHECK_BUTTON (box), GTK_WIDGET (content));
  lg_set_accessible_name (box, suggestion->title);

  g_object_set_data (G_OBJECT (box), "lg-suggestion", suggestion);
  g_signal_connect (box, "toggled", G_CALLBACK (on_toggled), ticks);
  g_hash_table_insert (ticks->boxes, suggestion, box);
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, box);
}

static void
unbind_suggestion (GtkListItemFactory *factory, GtkListItem *item, Ticks *ticks)
{
  GObject *box = G_OBJECT (gtk_list_item_get_child (item));

  g_hash_table_remove (ticks->boxes, g_object_get_data (box, "lg-suggestion"));
}

GtkWidget *
lg_suggestion_list_new (GPtrArray *suggestions)
{
  Ticks *ticks = g_new0 (Ticks, 1);

  ticks->suggestions = g_ptr_array_ref (suggestions);
  ticks->boxes = g_hash_table_new (NULL, NULL);
  return lg_look_list_new (_ ("Suggested Rules"), suggestions->len, G_CALLBACK (bind_suggestion),
                           G_CALLBACK (unbind_suggestion), ticks, ticks_free);
}
