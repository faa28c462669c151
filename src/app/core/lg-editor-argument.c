#include "core/lg-editor-argument.h"

#include "core/lg-navigation.h"
#include "model/gallery/lg-gallery.h"
#include "model/lg-built-in-guards.h"

static LgTest *
dup_side (GVariant *argument, const char *side)
{
  const char *value;
  LgTest *test;

  if (!g_variant_lookup (argument, side, "&s", &value))
    return NULL;
  test = lg_test_new (lg_operator_find (*value != '\0' ? "equals" : "is_null"));
  if (*value != '\0')
    g_ptr_array_add (test->values, g_strdup (value));
  return test;
}

static LgGuard *
create_guard (GVariant *argument, const char *column)
{
  LgGuard *guard = lg_guard_new (NULL);
  gboolean deleted = FALSE;

  g_variant_lookup (argument, "deleted", "b", &deleted);
  if (column != NULL)
    {
      LgCondition *term = guard->when = lg_condition_new (LG_CONDITION_CHANGE);

      term->column = g_strdup (column);
      term->old_test = dup_side (argument, "old");
      term->new_test = dup_side (argument, "new");
      if (term->old_test == NULL && term->new_test == NULL)
        term->kind = LG_CONDITION_CHANGED;
    }
  else if (deleted)
    guard->when = lg_condition_new (LG_CONDITION_DELETED);
  return guard;
}

LgItem
lg_editor_argument_dup_item (GVariant *argument, const LgTable *table)
{
  const char *code = NULL, *kind = NULL, *column = NULL;
  LgItem item = { 0 };

  if (g_variant_lookup (argument, "code", "&s", &code))
    {
      const LgBuiltInGuard *built_in = lg_built_in_guard_find (code);

      item = lg_item_copy (lg_item_find (table, code));
      if (!lg_item_is_set (item) && built_in != NULL)
        item.guard = lg_built_in_guard_dup_listed (built_in, table);
      return item;
    }
  g_variant_lookup (argument, "kind", "&s", &kind);
  if (g_variant_lookup (argument, "column", "&s", &column)
      && lg_table_find_column (table, column) < 0)
    column = NULL;
  if (g_strcmp0 (kind, "guard") == 0)
    item.guard = create_guard (argument, column);
  else if (kind != NULL || g_variant_lookup (argument, "offer", "&s", &kind))
    item = (LgItem){ lg_offer_dup_rule (kind, table, column),
                     lg_offer_dup_guard (kind, table, column) };
  return item;
}

void
lg_open_editor (GtkWidget *from, const char *table, const char *key, const char *value)
{
  lg_navigate (from, "editor",
               g_variant_new_parsed ("{'table': <%s>, %s: <%s>}", table, key, value));
}
