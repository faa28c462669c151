#include "pages/first-look/lg-suggestion-list.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "pages/first-look/lg-profile-list.h"
#include "widgets/lg-fields.h"

#define LG_TYPE_SUGGESTION_ITEM (lg_suggestion_item_get_type ())
G_DECLARE_FINAL_TYPE (LgSuggestionItem, lg_suggestion_item, LG, SUGGESTION_ITEM, GObject)

struct _LgSuggestionItem
{
  GObject parent_instance;

  LgSuggestion *suggestion;
  GListModel *siblings; /* holds this */

  /* Properties. */
  char *title;
  char *evidence;
  char *kind;
  gboolean ticked;
};

G_DEFINE_FINAL_TYPE (LgSuggestionItem, lg_suggestion_item, G_TYPE_OBJECT)

static const char *const kind_labels[] = {
  [LG_SUGGESTION_TYPE] = N_ ("Type"),         [LG_SUGGESTION_KEY] = N_ ("Key"),
  [LG_SUGGESTION_REQUIRED] = N_ ("Required"), [LG_SUGGESTION_LOOKUP] = N_ ("List of Values"),
  [LG_SUGGESTION_RANGE] = N_ ("Range"),       [LG_SUGGESTION_PATTERN] = N_ ("Pattern"),
  [LG_SUGGESTION_GUARD] = N_ ("Guard"),       [LG_SUGGESTION_FORMAT] = N_ ("Format"),
  [LG_SUGGESTION_NULLS] = N_ ("Empty"),       [LG_SUGGESTION_STANDARD] = N_ ("Standard"),
  [LG_SUGGESTION_FORMULA] = N_ ("Formula"),   [LG_SUGGESTION_ORDER] = N_ ("Order of Dates"),
};

static void
lg_suggestion_item_class_init (LgSuggestionItemClass *klass)
{
  lg_class_add_field (klass, LgSuggestionItem, title, G_TYPE_STRING);
  lg_class_add_field (klass, LgSuggestionItem, evidence, G_TYPE_STRING);
  lg_class_add_field (klass, LgSuggestionItem, kind, G_TYPE_STRING);
  lg_class_add_field (klass, LgSuggestionItem, ticked, G_TYPE_BOOLEAN);
}

static void
lg_suggestion_item_init (LgSuggestionItem *self)
{
}

/* Ticks or unticks @self's column's suggestions of @kind, as @self is. */
static void
take_along (LgSuggestionItem *self, LgSuggestionKind kind)
{
  for (guint i = 0; i < g_list_model_get_n_items (self->siblings); i++)
    {
      g_autoptr (LgSuggestionItem) other = g_list_model_get_item (self->siblings, i);

      if (other->suggestion->column == self->suggestion->column && other->suggestion->kind == kind)
        g_object_set (other, "ticked", self->ticked, NULL);
    }
}

static void
on_ticked (LgSuggestionItem *self)
{
  self->suggestion->ticked = self->ticked;
  /* A range only applies together with its column's type. */
  if (self->suggestion->kind == LG_SUGGESTION_RANGE && self->ticked)
    take_along (self, LG_SUGGESTION_TYPE);
  if (self->suggestion->kind == LG_SUGGESTION_TYPE && !self->ticked)
    take_along (self, LG_SUGGESTION_RANGE);
}

static void
on_toggled (GtkListItem *row, GtkCheckButton *box)
{
  g_object_set (gtk_list_item_get_item (row), "ticked", gtk_check_button_get_active (box), NULL);
}

GtkWidget *
lg_suggestion_list_new (GPtrArray *suggestions, const LgInspection *inspection)
{
  GListStore *items = g_list_store_new (LG_TYPE_SUGGESTION_ITEM);
  g_autoptr (GtkBuilderScope) scope = gtk_builder_cscope_new ();

  for (guint i = 0; i < suggestions->len; i++)
    {
      LgSuggestion *suggestion = g_ptr_array_index (suggestions, i);
      g_autofree char *title = lg_suggestion_dup_title (suggestion, inspection);
      g_autoptr (LgSuggestionItem) item = g_object_new (
          LG_TYPE_SUGGESTION_ITEM, "title", title, "evidence", suggestion->evidence, "kind",
          _ (kind_labels[suggestion->kind]), "ticked", suggestion->ticked, NULL);

      item->suggestion = suggestion;
      item->siblings = G_LIST_MODEL (items);
      g_signal_connect (item, "notify::ticked", G_CALLBACK (on_ticked), NULL);
      g_list_store_append (items, item);
    }
  gtk_builder_cscope_add_callback (GTK_BUILDER_CSCOPE (scope), on_toggled);
  return lg_look_list_new (_ ("Suggested Rules"), items,
                           gtk_builder_list_item_factory_new_from_resource (
                               scope, LG_RESOURCE_PATH "/first-look/lg-suggestion-row.ui"));
}
