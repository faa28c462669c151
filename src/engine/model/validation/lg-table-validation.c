/* Validation of a table, its columns and its relations. */
#include "model/fixes/lg-fix.h"
#include "model/layouts/lg-upload-layout.h"
#include "model/lg-entities.h"
#include "model/lg-column-spelling.h"
#include "model/validation/lg-validation-private.h"
#include "model/waivers/lg-waiver.h"
#include "value/types/lg-spelling.h"

#include <glib/gi18n-lib.h>

static gboolean
validate_lookup_use (const LgColumn *column, const LgConfig *config, GError **error)
{
  const LgLookup *lookup = lg_config_find_lookup (config, column->lookup);
  if (lookup == NULL)
    return lg_refuse_unknown (error, _ ("There is no lookup “%s”. Add it to “lookups”."),
                              column->lookup);

  for (guint i = 0; i < lookup->values->len; i++)
    if (!lg_require_literal (lookup->values->pdata[i], column->type, error))
      return lg_refuse_in (error, _ ("list"), lookup->name);
  return TRUE;
}

static gboolean
validate_target (const LgColumn *column, const LgConfig *config, GError **error)
{
  const LgTable *target = lg_require_table (config, column->reference_table, error);
  if (target == NULL)
    return FALSE;
  if (column->reference_column != NULL)
    return lg_require_column (target, "column", column->reference_column, error) != NULL;
  return target->key->len == 1
         || lg_refuse_key (
             error, "column",
             _ ("The key of “%s” is not a single column. Choose the column to refer to."),
             target->name);
}

static gboolean
validate_generate (const LgColumn *column, GError **error)
{
  const char *pattern = column->generate;

  if (strpbrk (pattern, "A0") == NULL)
    return lg_refuse_key (error, "generate",
                          _ ("It needs an A for each letter or a 0 for each digit to "
                             "count with, as in AAA-0000."));
  if (column->type != LG_TYPE_TEXT
      && (column->type != LG_TYPE_INTEGER || pattern[strspn (pattern, "0123456789")] != '\0'))
    return lg_refuse_key (error, "generate",
                          _ ("It needs a text column, or an integer column and a "
                             "pattern of digits."));
  return TRUE;
}

static gboolean
validate_ordinal (const LgColumn *column, const LgTable *table, GError **error)
{
  if (column->type != LG_TYPE_INTEGER || lg_table_is_key_column (table, column->name)
      || column->generate != NULL)
    return lg_refuse_key (error, "ordinal",
                          _ ("It needs an integer column that is neither in the key "
                             "nor generated."));
  if (table->parent == NULL)
    return lg_refuse_key (error, "ordinal",
                          _ ("It counts among a parent’s rows. Give the table a parent."));
  return column->active_when == NULL
         || lg_condition_validate (column->active_when, table, FALSE, error)
         || lg_refuse_in (error, NULL, "active_when");
}

static gboolean
validate_column (const LgColumn *column, const LgTable *table, const LgConfig *config,
                 GError **error)
{
  if (column->format != NULL && !lg_spelling_check_format (column->type, column->format, error))
    return FALSE;
  if (column->decimal_mark != 0 && !lg_type_is_number (column->type))
    return lg_refuse (error, _ ("Only integer and decimal columns have a “decimal_mark”."));
  if ((column->earliest_year >= 0 || column->excel_days) && !(LG_DATED_TYPES & 1U << column->type))
    return lg_refuse (error, _ ("Only date and date-time columns have “%s”."),
                      column->excel_days ? "excel_days" : "earliest_year");
  if (column->earliest_year >= 0
      && (column->earliest_year < LG_MIN_EARLIEST_YEAR
          || column->earliest_year > LG_MAX_EARLIEST_YEAR))
    return lg_refuse_key (error, "earliest_year",
                          _ ("It must be a year of four digits, up to 9900, such as 1930."));
  if (!lg_require_removable (table, column->name, column->impact, error))
    return FALSE;
  if (column->reference_table != NULL && !validate_target (column, config, error))
    return lg_refuse_in (error, NULL, "references");
  for (const LgKind *const *kind = lg_constraint_kinds; *kind != NULL; kind++)
    if (lg_column_has_constraint (column, *kind)
        && !lg_kind_validate (*kind, column, column, table, error))
      return FALSE;
  return (column->lookup == NULL || validate_lookup_use (column, config, error))
         && (column->generate == NULL || validate_generate (column, error))
         && (!column->ordinal || validate_ordinal (column, table, error));
}

static gboolean
validate_reference (const LgReference *reference, const LgTable *table, const LgConfig *config,
                    GError **error)
{
  const LgTable *target = lg_require_table (config, reference->table, error);
  if (target == NULL || !lg_require_columns (table, "columns", reference->columns, error))
    return FALSE;
  if (target->key->len == 0)
    return lg_refuse (error, _ ("Table “%s” has no key to refer to."), target->name);
  if (target->key->len == reference->columns->len)
    return TRUE;

  g_autofree char *key = lg_names_join (target->key, target->key->len);
  return lg_refuse_key (error, "columns",
                        _ ("List one column for each part of that table’s key: %s."), key);
}

static gboolean
validate_parent (const LgTable *table, const LgConfig *config, GError **error)
{
  if (lg_require_column (table, "parent", table->parent, error) == NULL)
    return FALSE;

  const LgTable *ancestor = lg_config_find_parent (config, table);
  if (ancestor == NULL)
    {
      lg_refuse (error, _ ("The “parent” column “%s” needs “references”."), table->parent);
      return lg_reword_for_forms (
          error, _ ("“%s” names each row’s parent, so it must refer to a table."), table->parent);
    }
  for (guint i = 0; ancestor != NULL && i < config->tables->len; i++)
    {
      if (ancestor == table)
        return lg_refuse_key (
            error, "parent",
            _ ("It leads back to this table. Keep the reference, but do without a parent."));
      ancestor = lg_config_find_parent (config, ancestor);
    }
  return TRUE;
}

static gboolean
validate_columns (const LgTable *table, const LgConfig *config, GError **error)
{
  if (table->columns->len == 0)
    return lg_refuse_key (error, "columns", _ ("It needs at least one column."));
  if (!lg_require_columns (table, "key", table->key, error))
    return FALSE;

  for (guint i = 0; i < table->columns->len; i++)
    if (!validate_column (lg_table_get_column (table, i), table, config, error))
      return lg_refuse_in (error, _ ("column"), lg_table_get_column (table, i)->name);
  for (guint i = 0; i < table->references->len; i++)
    {
      const LgReference *reference = table->references->pdata[i];
      if (!validate_reference (reference, table, config, error))
        return lg_refuse_in (error, _ ("reference"), reference->table);
    }
  return table->parent == NULL || validate_parent (table, config, error);
}

typedef gboolean (*ValidateFunc) (gconstpointer item, const LgTable *table, GError **error);

static gboolean
validate_coded (const GPtrArray *items, ValidateFunc validate, gsize name_offset, const char *kind,
                const LgTable *table, GHashTable *codes, GError **error)
{
  for (guint i = 0; i < items->len; i++)
    {
      const char *code = lg_item_get_name (items->pdata[i]);
      const char *name = G_STRUCT_MEMBER (char *, items->pdata[i], name_offset);

      if (!validate (items->pdata[i], table, error))
        return lg_refuse_in_coded (error, kind, code, name);
      if (!g_hash_table_add (codes, (gpointer) code))
        {
          lg_refuse (error, _ ("Another rule or guard of this table has the same code."));
          return lg_refuse_in (error, kind, code);
        }
    }
  return TRUE;
}

gboolean
lg_table_validate (const LgTable *table, const LgConfig *config, GError **error)
{
  g_autoptr (GHashTable) codes = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *name = g_ascii_strdown (table->name, -1);

  if (g_str_has_prefix (name, "lg_") || g_str_has_prefix (name, "sqlite_")
      || g_str_has_suffix (name, "__s"))
    return lg_refuse (error, _ ("Names that start with lg_ or sqlite_, or end in __s, are "
                                "reserved. Choose another."));
  return validate_columns (table, config, error) && lg_table_validate_fixes (table, error)
         && lg_reading_validate (table->read, table->map, table, error)
         && lg_table_validate_layouts (table, error)
         && validate_coded (table->rules, (ValidateFunc) lg_rule_validate, offsetof (LgRule, name),
                            _ ("rule"), table, codes, error)
         && validate_coded (table->waivers, (ValidateFunc) lg_waiver_validate,
                            offsetof (LgWaiver, code), _ ("waiver"), table, codes, error)
         && validate_coded (table->guards, (ValidateFunc) lg_guard_validate,
                            offsetof (LgGuard, name), _ ("guard"), table, codes, error)
         && validate_coded (table->checks, (ValidateFunc) lg_check_validate,
                            offsetof (LgCheck, name), _ ("file rule"), table, codes, error);
}
