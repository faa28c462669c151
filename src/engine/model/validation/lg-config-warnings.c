/* What a job can run with, but is probably a mistake. */
#include "model/validation/lg-validation-private.h"

#include <glib/gi18n-lib.h>

static void
warn_of_unused (GPtrArray *warnings, const LgTable *table, const LgTable *target)
{
  if (target == NULL || !target->unused || target == table)
    return;

  g_autofree char *warning = g_strdup_printf (
      _ ("Table “%s” is marked as unused, but “%s” refers to it."), target->name, table->name);
  if (!g_ptr_array_find_with_equal_func (warnings, warning, g_str_equal, NULL))
    g_ptr_array_add (warnings, g_steal_pointer (&warning));
}

static void
warn_of_column (GPtrArray *warnings, const LgConfig *config, const LgTable *table,
                const LgColumn *column)
{
  const LgLookup *lookup = lg_config_find_lookup (config, column->lookup);
  const LgTable *target = lg_config_find_table (config, column->reference_table);
  const LgColumn *referred =
      target != NULL ? lg_items_find (target->columns, column->reference_column) : NULL;

  warn_of_unused (warnings, table, target);
  if (lookup != NULL)
    warn_of_unused (warnings, table, lg_config_find_table (config, lookup->table));
  if (lookup != NULL && lookup->table == NULL && lookup->values->len == 0)
    g_ptr_array_add (
        warnings, g_strdup_printf (
                      _ ("The list “%s” has no values, so every value of “%s” in “%s” breaks it."),
                      lookup->name, column->name, table->name));
  if (referred != NULL && !lg_types_are_comparable (column->type, referred->type))
    g_ptr_array_add (warnings,
                     g_strdup_printf (_ ("“%s” in “%s” refers to “%s” in “%s”, which has "
                                         "another type."),
                                      column->name, table->name, referred->name, target->name));
  if (column->zero_is_empty && (!column->required || !lg_type_is_number (column->type)))
    g_ptr_array_add (warnings, g_strdup_printf (_ ("“zero_is_empty” is meant for required numbers, "
                                                   "which “%s” in “%s” is not."),
                                                column->name, table->name));
}

static void
warn_of_rule (GPtrArray *warnings, const LgTable *table, const LgRule *rule)
{
  char *warning = rule->kind->warn != NULL ? rule->kind->warn (rule, table) : NULL;

  if (warning != NULL)
    g_ptr_array_add (warnings, warning);
}

static void
warn_of_codes (GPtrArray *warnings, const LgTable *table, const GPtrArray *items,
               LgCategory category)
{
  for (guint i = 0; i < items->len; i++)
    {
      const char *code = lg_item_get_name (items->pdata[i]);

      if (lg_code_displaces_built_in (code, category))
        g_ptr_array_add (warnings,
                         g_strdup_printf (_ ("The built-in “%s” does not run for “%s”, as its "
                                             "code is taken. Choose another code."),
                                          code, table->name));
    }
}

GPtrArray *
lg_config_list_warnings (const LgConfig *config)
{
  GPtrArray *warnings = lg_names_new ();

  for (guint t = 0; t < config->tables->len; t++)
    {
      const LgTable *table = config->tables->pdata[t];
      for (guint i = 0; i < table->columns->len; i++)
        warn_of_column (warnings, config, table, lg_table_get_column (table, i));
      for (guint i = 0; i < table->references->len; i++)
        {
          const LgReference *reference = table->references->pdata[i];
          warn_of_unused (warnings, table, lg_config_find_table (config, reference->table));
        }
      for (guint i = 0; i < table->rules->len; i++)
        warn_of_rule (warnings, table, table->rules->pdata[i]);
      warn_of_codes (warnings, table, table->rules, LG_CATEGORY_RULE);
      warn_of_codes (warnings, table, table->guards, LG_CATEGORY_GUARD);
      warn_of_codes (warnings, table, table->checks, LG_CATEGORY_CHECK);
      if (table->key->len == 0 && table->guards->len > 0)
        g_ptr_array_add (warnings, g_strdup_printf (_ ("Table “%s” has guards but no key, so it "
                                                       "cannot be loaded and they never run."),
                                                    table->name));
    }
  for (guint i = 0; i < config->connections->len; i++)
    if (((const LgConnection *) config->connections->pdata[i])->address == NULL)
      g_ptr_array_add (
          warnings,
          g_strdup_printf (_ ("The connection “%s” has no address here yet. Give it one on the "
                              "Sources page, or with “loadgate-cli bind”."),
                           lg_item_get_name (config->connections->pdata[i])));
  return warnings;
}
