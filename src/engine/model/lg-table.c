#include "model/lg-model-private.h"

#define MAX_CODE_LENGTH 48

LgColumn *
lg_column_new (const char *name, LgType type)
{
  LgColumn *column = g_new0 (LgColumn, 1);
  column->name = g_strdup (name);
  column->type = type;
  column->impact = LG_IMPACT_REMOVE_ROW;
  column->nulls = lg_names_new ();
  column->countries = lg_names_new ();
  return column;
}

LgColumn *
lg_column_copy (const LgColumn *column)
{
  if (column == NULL)
    return NULL;
  LgColumn *copy = g_memdup2 (column, sizeof *column);
  copy->name = g_strdup (column->name);
  copy->description = g_strdup (column->description);
  copy->lookup = g_strdup (column->lookup);
  copy->reference_table = g_strdup (column->reference_table);
  copy->reference_column = g_strdup (column->reference_column);
  copy->format = g_strdup (column->format);
  copy->nulls = lg_names_copy (column->nulls);
  copy->generate = g_strdup (column->generate);
  copy->active_when = lg_condition_copy (column->active_when);
  copy->countries = lg_names_copy (column->countries);
  return copy;
}

void
lg_column_free (LgColumn *column)
{
  if (column == NULL)
    return;
  g_free (column->name);
  g_free (column->description);
  g_free (column->lookup);
  g_free (column->reference_table);
  g_free (column->reference_column);
  g_free (column->format);
  g_ptr_array_unref (column->nulls);
  g_free (column->generate);
  lg_condition_free (column->active_when);
  g_ptr_array_unref (column->countries);
  g_free (column);
}

LgReference *
lg_reference_new (const char *table)
{
  LgReference *reference = g_new (LgReference, 1);
  reference->columns = lg_names_new ();
  reference->table = g_strdup (table);
  return reference;
}

static LgReference *
reference_copy (const LgReference *reference)
{
  LgReference *copy = g_memdup2 (reference, sizeof *reference);
  copy->table = g_strdup (reference->table);
  copy->columns = lg_names_copy (reference->columns);
  return copy;
}

void
lg_reference_free (LgReference *reference)
{
  if (reference == NULL)
    return;
  g_free (reference->table);
  g_ptr_array_unref (reference->columns);
  g_free (reference);
}

LgTable *
lg_table_new (const char *name)
{
  LgTable *table = g_new0 (LgTable, 1);
  table->name = g_strdup (name);
  table->key = lg_names_new ();
  table->columns = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_column_free);
  table->rules = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_rule_free);
  table->guards = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_guard_free);
  table->checks = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_check_free);
  table->references = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_reference_free);
  table->read = lg_read_settings_new ();
  table->map = lg_mappings_new ();
  table->distinct_by = lg_names_new ();
  table->inherit = lg_inheritance_new ();
  table->reference_data = lg_pairing_new ();
  return table;
}

LgTable *
lg_table_copy (const LgTable *table)
{
  if (table == NULL)
    return NULL;
  LgTable *copy = g_memdup2 (table, sizeof *table);
  copy->name = g_strdup (table->name);
  copy->description = g_strdup (table->description);
  copy->parent = g_strdup (table->parent);
  copy->distinct_by = lg_names_copy (table->distinct_by);
  copy->custom_keys = g_strdup (table->custom_keys);
  copy->country = g_strdup (table->country);
  copy->inherit = lg_inheritance_copy (table->inherit);
  copy->reference_data = lg_pairing_copy (table->reference_data);
  copy->key = lg_names_copy (table->key);
  copy->read = lg_read_settings_copy (table->read);
  copy->map = lg_mappings_copy (table->map);
  copy->columns =
      lg_items_copy (table->columns, G_CALLBACK (lg_column_copy), (GDestroyNotify) lg_column_free);
  copy->rules =
      lg_items_copy (table->rules, G_CALLBACK (lg_rule_copy), (GDestroyNotify) lg_rule_free);
  copy->guards =
      lg_items_copy (table->guards, G_CALLBACK (lg_guard_copy), (GDestroyNotify) lg_guard_free);
  copy->checks =
      lg_items_copy (table->checks, G_CALLBACK (lg_check_copy), (GDestroyNotify) lg_check_free);
  copy->references = lg_items_copy (table->references, G_CALLBACK (reference_copy),
                                    (GDestroyNotify) lg_reference_free);
  return copy;
}

void
lg_table_free (LgTable *table)
{
  if (table == NULL)
    return;
  g_free (table->name);
  g_free (table->description);
  g_free (table->parent);
  g_ptr_array_unref (table->distinct_by);
  g_free (table->custom_keys);
  g_free (table->country);
  lg_inheritance_free (table->inherit);
  lg_pairing_free (table->reference_data);
  g_ptr_array_unref (table->key);
  lg_read_settings_free (table->read);
  g_ptr_array_unref (table->map);
  g_ptr_array_unref (table->columns);
  g_ptr_array_unref (table->rules);
  g_ptr_array_unref (table->guards);
  g_ptr_array_unref (table->checks);
  g_ptr_array_unref (table->references);
  g_free (table);
}

int
lg_table_find_column (const LgTable *table, const char *name)
{
  return lg_items_find_index (table->columns, name);
}

gboolean
lg_table_is_key_column (const LgTable *table, const char *name)
{
  return name != NULL && g_ptr_array_find_with_equal_func (table->key, name, g_str_equal, NULL);
}

LgRule *
lg_table_find_rule (const LgTable *table, const char *code)
{
  return lg_items_find (table->rules, code);
}

LgGuard *
lg_table_find_guard (const LgTable *table, const char *code)
{
  return lg_items_find (table->guards, code);
}

LgCheck *
lg_table_find_check (const LgTable *table, const char *code)
{
  return lg_items_find (table->checks, code);
}

static gboolean
is_code_taken (const LgTable *table, const char *code)
{
  return lg_code_is_built_in (code) || lg_table_find_rule (table, code) != NULL
         || lg_table_find_guard (table, code) != NULL || lg_table_find_check (table, code) != NULL;
}

char *
lg_table_make_code (const LgTable *table, const char *name)
{
  g_autofree char *ascii = g_str_to_ascii (name != NULL ? name : "", "C");
  g_autoptr (GString) stem = g_string_new (NULL);

  for (const char *at = ascii; *at != '\0' && stem->len < MAX_CODE_LENGTH; at++)
    if (g_ascii_isalnum (*at))
      {
        if (stem->len > 0 && !g_ascii_isalnum (at[-1]))
          g_string_append_c (stem, '_');
        g_string_append_c (stem, g_ascii_tolower (*at));
      }
  if (stem->len == 0)
    g_string_assign (stem, "rule");

  char *code = g_strdup (stem->str);
  for (guint number = 2; is_code_taken (table, code); number++)
    {
      g_free (code);
      code = g_strdup_printf ("%s_%u", stem->str, number);
    }
  return code;
}
