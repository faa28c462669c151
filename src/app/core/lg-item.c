#include "config.h"

#include "core/lg-item.h"

#include <glib/gi18n-lib.h>

#include "model/describe/lg-describe.h"
#include "model/gallery/lg-ready-forms.h"
#include "model/lg-config-json.h"

LgItem
lg_item_copy (LgItem item)
{
  return (LgItem){ lg_rule_copy (item.rule), lg_guard_copy (item.guard) };
}

void
lg_item_clear (LgItem *item)
{
  g_clear_pointer (&item->rule, lg_rule_free);
  g_clear_pointer (&item->guard, lg_guard_free);
}

LgItem
lg_item_find (const LgTable *table, const char *code)
{
  return (LgItem){ lg_table_find_rule (table, code), lg_table_find_guard (table, code) };
}

LgCondition **
lg_item_get_condition (LgItem item)
{
  if (item.guard != NULL)
    return &item.guard->when;
  return item.rule->kind == &lg_row_rule ? &LG_ROW_RULE (item.rule)->condition : NULL;
}

const char *
lg_item_get_title (LgItem item)
{
  const char *name = *LG_ITEM_FIELD (item, name);

  return name != NULL ? name : *LG_ITEM_FIELD (item, code);
}

char *
lg_item_describe (LgItem item)
{
  return item.rule != NULL ? lg_rule_describe (item.rule) : lg_guard_describe (item.guard);
}

char *
lg_item_describe_in (LgItem item, const LgTable *table)
{
  char *words = item.rule != NULL ? lg_ready_form_describe (item.rule, table) : NULL;

  return words != NULL ? words : lg_item_describe (item);
}

char *
lg_item_dup_consequence (LgItem item)
{
  g_autofree char *threshold = NULL;

  if (item.rule != NULL)
    return g_strdup (_ (lg_impacts[item.rule->impact].label));
  threshold = lg_threshold_dup_text (item.guard->threshold);
  return g_strdup_printf (_ ("Stops the job at %s"), threshold);
}

gboolean
lg_item_validate (LgItem item, const LgTable *table, GError **error)
{
  return item.rule != NULL ? lg_rule_validate (item.rule, table, error)
                           : lg_guard_validate (item.guard, table, error);
}

char *
lg_item_dup_json (LgItem item)
{
  g_autoptr (JsonNode) node =
      item.rule != NULL ? lg_rule_to_json (NULL, item.rule) : lg_guard_to_json (NULL, item.guard);

  return lg_json_dup_text (node, FALSE);
}

void
lg_item_put (LgItem item, LgTable *table)
{
  LgItem old = lg_item_find (table, *LG_ITEM_FIELD (item, code));
  LgItem copy = lg_item_copy (item);
  GPtrArray *items = item.rule != NULL ? table->rules : table->guards;
  guint index = items->len;

  if (g_ptr_array_find (items, item.rule != NULL ? (gpointer) old.rule : old.guard, &index))
    g_ptr_array_remove_index (items, index);
  g_ptr_array_insert (items, (int) index, item.rule != NULL ? (gpointer) copy.rule : copy.guard);
}

gboolean
lg_item_name_is_taken (const LgTable *table, const char *name, const char *own_code)
{
  guint n_rules = table->rules->len;

  for (guint i = 0; i < n_rules + table->guards->len; i++)
    {
      LgItem item = i < n_rules ? (LgItem){ .rule = table->rules->pdata[i] }
                                : (LgItem){ .guard = table->guards->pdata[i - n_rules] };

      if (g_strcmp0 (*LG_ITEM_FIELD (item, code), own_code) != 0
          && g_str_equal (lg_item_get_title (item), name))
        return TRUE;
    }
  return FALSE;
}

void
lg_item_christen (LgItem item, const LgTable *table, const char *name)
{
  char *unique = g_strdup (name);
  char *code;

  for (guint number = 2; lg_item_name_is_taken (table, unique, NULL); number++)
    {
      g_free (unique);
      unique = g_strdup_printf ("%s %u", name, number);
    }
  code = lg_table_make_code (table, unique);
  g_free (*LG_ITEM_FIELD (item, name));
  *LG_ITEM_FIELD (item, name) = unique;
  g_free (*LG_ITEM_FIELD (item, code));
  *LG_ITEM_FIELD (item, code) = code;
}
