#include "model/validation/lg-validation-private.h"
#include "value/lg-pattern.h"
#include "value/types/lg-spelling.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED_NAMES 12

/* Returns: (transfer full): a sentence that helps to mend @name. */
static char *
dup_remedy (const GPtrArray *items, const char *name)
{
  g_autofree char *wanted = lg_text_dup_header_key (name);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < items->len; i++)
    {
      const char *candidate = lg_item_get_name (items->pdata[i]);
      g_autofree char *key = lg_text_dup_header_key (candidate);
      if (strcmp (key, wanted) == 0)
        return g_strdup_printf (_ ("Did you mean “%s”?"), candidate);
      g_ptr_array_add (names, (gpointer) candidate);
    }
  if (names->len == 0)
    return g_strdup (_ ("Add it first."));

  g_autofree char *known = lg_names_join (names, MAX_LISTED_NAMES);
  return g_strdup_printf (_ ("Choose one of: %s."), known);
}

const LgColumn *
lg_require_column (const LgTable *table, const char *key, const char *name, GError **error)
{
  const LgColumn *column = lg_items_find (table->columns, name);
  if (column != NULL || !lg_require_text (key, name, error))
    return column;

  g_autofree char *remedy = dup_remedy (table->columns, name);
  lg_refuse_unknown (error, _ ("Table “%s” has no column “%s”. %s"), table->name, name, remedy);
  if (strcmp (key, "column") != 0)
    lg_refuse_in (error, NULL, key);
  return NULL;
}

const LgTable *
lg_require_table (const LgConfig *config, const char *name, GError **error)
{
  const LgTable *table = lg_config_find_table (config, name);
  if (table != NULL || !lg_require_text ("table", name, error))
    return table;

  g_autofree char *remedy = dup_remedy (config->tables, name);
  lg_refuse_unknown (error, _ ("There is no table “%s”. %s"), name, remedy);
  return NULL;
}

gboolean
lg_require_columns (const LgTable *table, const char *key, const GPtrArray *names, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < names->len; i++)
    {
      if (lg_require_column (table, key, names->pdata[i], error) == NULL)
        return FALSE;
      if (!g_hash_table_add (seen, names->pdata[i]))
        return lg_refuse (error, _ ("“%s” lists the column “%s” twice."), key,
                          (const char *) names->pdata[i]);
    }
  return TRUE;
}

gboolean
lg_types_are_comparable (LgType a, LgType b)
{
  return a == b || (lg_type_is_number (a) && lg_type_is_number (b));
}

gboolean
lg_require_comparable (const LgTable *table, const LgColumn *column, const char *key,
                       const char *other, GError **error)
{
  const LgColumn *operand = lg_require_column (table, key, other, error);
  if (operand == NULL)
    return FALSE;
  return lg_types_are_comparable (column->type, operand->type)
         || lg_refuse (error,
                       _ ("“%s” (%s) cannot be compared with “%s” (%s). Give both one type, or "
                          "use an SQL rule."),
                       column->name, lg_type_get_name (column->type), operand->name,
                       lg_type_get_name (operand->type));
}

gboolean
lg_require_literal (const char *literal, LgType type, GError **error)
{
  if (type == LG_TYPE_TEXT)
    return TRUE;

  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell value;
  return lg_literal_resolve (literal, type, 0, arena, &value, error);
}

gboolean
lg_require_pattern (const char *source, GError **error)
{
  g_autoptr (GError) cause = NULL;
  return lg_pattern_check_syntax (source, &cause) || lg_refuse (error, "%s", cause->message);
}

gboolean
lg_require_time_zone (const char *name, GError **error)
{
  g_autoptr (GTimeZone) zone = name != NULL ? lg_time_zone_new (name, error) : NULL;
  return name == NULL || zone != NULL || lg_refuse_in (error, NULL, "time_zone");
}

gboolean
lg_require_text (const char *key, const char *text, GError **error)
{
  return lg_text_trim (lg_cell_from_string (text)).len > 0 || lg_refuse_missing (error, key);
}

gboolean
lg_require_names (const GPtrArray *items, const char *kind, gboolean any_case, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < items->len; i++)
    {
      const char *name = lg_item_get_name (items->pdata[i]);
      if (!lg_require_text ("name", name, error))
        {
          g_prefix_error (error, _ ("%s %u: "), kind, i + 1);
          return FALSE;
        }

      g_autofree char *key = any_case ? g_utf8_casefold (name, -1) : g_strdup (name);
      const char *earlier = g_hash_table_lookup (seen, key);
      if (earlier == NULL)
        {
          g_hash_table_insert (seen, g_steal_pointer (&key), (gpointer) name);
          continue;
        }
      if (strcmp (earlier, name) == 0)
        lg_refuse (error, _ ("The name is used twice. Rename one of them."));
      else
        lg_refuse (error,
                   _ ("The name differs from “%s” only in case. Spell both alike if they "
                      "are the same, or rename one."),
                   earlier);
      return lg_refuse_in (error, kind, name);
    }
  return TRUE;
}

gboolean
lg_refuse_for_type (const char *name, const char *label, LgType type, GError **error)
{
  lg_refuse (error, _ ("“%s” does not apply to a column of type %s."), name,
             lg_type_get_name (type));
  return lg_reword_for_forms (error, _ ("“%s” does not apply to a column of type %s."), _ (label),
                              lg_type_get_label (type));
}

gboolean
lg_require_removable (const LgTable *table, const char *column, LgImpact impact, GError **error)
{
  if (impact != LG_IMPACT_REMOVE_COLUMN || !lg_table_is_key_column (table, column))
    return TRUE;
  lg_refuse (error, _ ("“%s” is in the key, so the impact cannot be remove_column."), column);
  return lg_reword_for_forms (
      error, _ ("“%s” is in the key, so it cannot be removed. Choose another consequence."),
      column);
}
