#include "pages/first-look/lg-suggestion-list.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "pages/first-look/lg-profile-list.h"
#include "pages/first-look/lg-suggestion-dialog.h"
#include "widgets/lg-fields.h"

/* What the items of one list share. The list's widget owns it. */
typedef struct
{
  GtkWidget *view;
  GListModel *items;
  GPtrArray *suggestions;
  LgInspection *inspection;
} Shared;

#define LG_TYPE_SUGGESTION_ITEM (lg_suggestion_item_get_type ())
G_DECLARE_FINAL_TYPE (LgSuggestionItem, lg_suggestion_item, LG, SUGGESTION_ITEM, GObject)

struct _LgSuggestionItem
{
  GObject parent_instance;

  LgSuggestion *suggestion;
  Shared *shared; /* NULL once the list is gone */

  /* Properties. */
  char *title;
  char *evidence;
  char *kind;
  char *impact;
  gboolean ticked;
  gboolean applies;
  gboolean editable;
};

G_DEFINE_FINAL_TYPE (LgSuggestionItem, lg_suggestion_item, G_TYPE_OBJECT)

static const char *const kind_labels[] = {
  [LG_SUGGESTION_KEY] = N_ ("Key"),
  [LG_SUGGESTION_TYPE] = N_ ("Type"),
  [LG_SUGGESTION_FORMAT] = N_ ("Format"),
  [LG_SUGGESTION_NULLS] = N_ ("Placeholders"),
  [LG_SUGGESTION_REQUIRED] = N_ ("Required"),
  [LG_SUGGESTION_LOOKUP] = N_ ("List of Values"),
  [LG_SUGGESTION_RANGE] = N_ ("Range"),
  [LG_SUGGESTION_PATTERN] = N_ ("Pattern"),
  [LG_SUGGESTION_STANDARD] = N_ ("Standard"),
  [LG_SUGGESTION_FORMULA] = N_ ("Formula"),
  [LG_SUGGESTION_ORDER] = N_ ("Order of Dates"),
  [LG_SUGGESTION_GUARD] = N_ ("Guard"),
};

static void
lg_suggestion_item_class_init (LgSuggestionItemClass *klass)
{
  lg_class_add_field (klass, LgSuggestionItem, title, G_TYPE_STRING);
  lg_class_add_field (klass, LgSuggestionItem, evidence, G_TYPE_STRING);
  lg_class_add_field (klass, LgSuggestionItem, kind, G_TYPE_STRING);
  lg_class_add_field (klass, LgSuggestionItem, impact, G_TYPE_STRING);
  lg_class_add_field (klass, LgSuggestionItem, ticked, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgSuggestionItem, applies, G_TYPE_BOOLEAN);
  lg_class_add_field (klass, LgSuggestionItem, editable, G_TYPE_BOOLEAN);
}

static void
lg_suggestion_item_init (LgSuggestionItem *self)
{
}

static const char *
get_impact_label (const LgSuggestion *suggestion)
{
  if (suggestion->kind == LG_SUGGESTION_FORMAT || suggestion->kind == LG_SUGGESTION_NULLS)
    return "";
  return _ (lg_impacts[suggestion->impact].label);
}

static void
describe (LgSuggestionItem *self, const LgType *types)
{
  const LgSuggestion *suggestion = self->suggestion;
  g_autofree char *title = lg_suggestion_dup_title (suggestion, self->shared->inspection);
  gboolean applies = lg_suggestion_applies (suggestion, types);

  g_object_set (self, "title", title, "evidence",
                applies ? suggestion->evidence
                        : _ ("This does not apply to the column’s present type."),
                "kind", _ (kind_labels[suggestion->kind]), "impact", get_impact_label (suggestion),
                "ticked", suggestion->ticked, "applies", applies, "editable",
                applies && suggestion->kind != LG_SUGGESTION_FORMAT, NULL);
}

/* A type decides which of the others apply. */
static void
on_changed (gpointer item)
{
  LgSuggestionItem *self = item;
  const Shared *shared = self->shared;
  g_autofree LgType *types = NULL;

  if (shared == NULL)
    return;
  types = lg_suggestions_dup_types (shared->suggestions, shared->inspection);
  describe (self, types);
  if (self->suggestion->kind != LG_SUGGESTION_TYPE)
    return;
  for (guint i = 0; i < g_list_model_get_n_items (shared->items); i++)
    {
      g_autoptr (LgSuggestionItem) other = g_list_model_get_item (shared->items, i);

      if (other->applies != lg_suggestion_applies (other->suggestion, types))
        describe (other, types);
    }
  gtk_widget_activate_action (shared->view, "look.retyped", "s", "rules");
}

static void
on_toggled (GtkListItem *row, GtkCheckButton *box)
{
  LgSuggestionItem *self = gtk_list_item_get_item (row);

  if (self == NULL || self->shared == NULL
      || self->suggestion->ticked == gtk_check_button_get_active (box))
    return;
  self->suggestion->ticked = gtk_check_button_get_active (box);
  on_changed (self);
}

static void
on_edit_clicked (GtkListItem *row, GtkWidget *button)
{
  LgSuggestionItem *self = gtk_list_item_get_item (row);

  lg_suggestion_dialog_present (button, self->shared->inspection, self->shared->suggestions,
                                self->suggestion, on_changed, self);
}

static void
shared_free (gpointer data)
{
  Shared *shared = data;

  for (guint i = 0; i < g_list_model_get_n_items (shared->items); i++)
    {
      g_autoptr (LgSuggestionItem) item = g_list_model_get_item (shared->items, i);

      item->shared = NULL;
    }
  g_object_unref (shared->items);
  g_ptr_array_unref (shared->suggestions);
  lg_inspection_unref (shared->inspection);
  g_free (shared);
}

GtkWidget *
lg_suggestion_list_new (GPtrArray *suggestions, LgInspection *inspection)
{
  GListStore *items = g_list_store_new (LG_TYPE_SUGGESTION_ITEM);
  g_autoptr (GtkBuilderScope) scope = gtk_builder_cscope_new ();
  g_autofree LgType *types = lg_suggestions_dup_types (suggestions, inspection);
  Shared *shared = g_new (Shared, 1);

  *shared = (Shared){ NULL, G_LIST_MODEL (g_object_ref (items)), g_ptr_array_ref (suggestions),
                      lg_inspection_ref (inspection) };
  for (guint i = 0; i < suggestions->len; i++)
    {
      g_autoptr (LgSuggestionItem) item = g_object_new (LG_TYPE_SUGGESTION_ITEM, NULL);

      item->suggestion = suggestions->pdata[i];
      item->shared = shared;
      describe (item, types);
      g_list_store_append (items, item);
    }
  gtk_builder_cscope_add_callback (GTK_BUILDER_CSCOPE (scope), on_toggled);
  gtk_builder_cscope_add_callback (GTK_BUILDER_CSCOPE (scope), on_edit_clicked);
  shared->view = lg_look_list_new (_ ("Suggested Rules"), items,
                                   gtk_builder_list_item_factory_new_from_resource (
                                       scope, LG_RESOURCE_PATH "/first-look/lg-suggestion-row.ui"));
  g_object_set_data_full (G_OBJECT (shared->view), "shared", shared, shared_free);
  return shared->view;
}
