/* Validation of what makes rows depend on other rows. It runs once every table is valid alone. */
#include "model/lg-entities.h"
#include "model/validation/lg-validation-private.h"

#include <glib/gi18n-lib.h>

static gboolean
refers_to_key (const LgColumn *column, const LgTable *target)
{
  return target != NULL && target->key->len == 1
         && (column->reference_column == NULL
             || lg_table_is_key_column (target, column->reference_column));
}

/* Returns: the table whose whole key the column refers to. */
static const LgTable *
require_reference (const LgConfig *config, const LgTable *table, const char *key, const char *name,
                   GError **error)
{
  const LgColumn *column = lg_require_column (table, key, name, error);
  const LgTable *target =
      column != NULL ? lg_config_find_table (config, column->reference_table) : NULL;

  if (column == NULL || refers_to_key (column, target))
    return target;
  lg_refuse (error, _ ("The column “%s” must refer to the key of a table."), name);
  return NULL;
}

static gboolean
require_same_type (const LgColumn *theirs, const LgColumn *ours, GError **error)
{
  return theirs->type == ours->type
         || lg_refuse (error,
                       _ ("“%s” (%s) cannot take the values of “%s” (%s). Give both one type."),
                       ours->name, lg_type_get_name (ours->type), theirs->name,
                       lg_type_get_name (theirs->type));
}

static gboolean
validate_pairs (const GPtrArray *pairs, const char *key, const LgTable *other, const LgTable *table,
                GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < pairs->len; i++)
    {
      const LgMapping *pair = pairs->pdata[i];
      const LgColumn *theirs = lg_require_column (other, key, pair->header, error);
      const LgColumn *ours =
          theirs != NULL ? lg_require_column (table, key, pair->column, error) : NULL;

      if (ours == NULL || !require_same_type (theirs, ours, error))
        return FALSE;
      /* Pairs are saved by the other table's column, so a second one would be lost. */
      if (lg_items_find (pairs, pair->header) != pair)
        return lg_refuse_key (error, key, _ ("“%s” can go with only one column."), pair->header);
      g_ptr_array_add (names, pair->column);
    }
  return lg_require_columns (table, key, names, error);
}

/* Loadgate itself writes to such a column, so nothing else may have a say in it. */
static gboolean
require_free (const LgTable *table, const char *name, GError **error)
{
  const LgColumn *column = lg_items_find (table->columns, name);

  return (!lg_table_is_key_column (table, name) && column->generate == NULL && !column->ordinal
          && g_strcmp0 (name, table->parent) != 0)
         || lg_refuse (error,
                       _ ("“%s” is in the key, generated, an ordinal or the parent. Choose "
                          "another column."),
                       name);
}

static gboolean
validate_inherited_columns (const LgTable *table, GError **error)
{
  const LgInheritance *inherit = table->inherit;
  const LgColumn *status = lg_require_column (table, "status", inherit->status, error);

  if (status == NULL || !require_free (table, status->name, error))
    return FALSE;
  if (status->type != LG_TYPE_TEXT || status->reference_table != NULL)
    return lg_refuse_key (error, "status", _ ("It must be a column of plain text."));
  if (inherit->columns->len == 0)
    return lg_refuse_key (error, "columns", _ ("It needs at least one column."));
  for (guint i = 0; i < inherit->columns->len; i++)
    {
      const char *name = ((const LgMapping *) inherit->columns->pdata[i])->column;

      if (strcmp (name, inherit->from) == 0 || strcmp (name, inherit->status) == 0)
        return lg_refuse (error, _ ("“%s” steers the inheritance, so it cannot be inherited."),
                          name);
      if (!require_free (table, name, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
validate_inheritance (const LgTable *table, const LgConfig *config, GError **error)
{
  const LgInheritance *inherit = table->inherit;
  const LgTable *origin;

  if (inherit->from == NULL && inherit->columns->len == 0 && inherit->status == NULL
      && inherit->when == NULL)
    return TRUE;
  if ((origin = require_reference (config, table, "from", inherit->from, error)) == NULL
      || !validate_pairs (inherit->columns, "columns", origin, table, error)
      || !validate_inherited_columns (table, error))
    return FALSE;
  for (guint i = 0; i < inherit->columns->len; i++)
    {
      const LgColumn *theirs =
          lg_items_find (origin->columns, lg_item_get_name (inherit->columns->pdata[i]));

      if (theirs->generate != NULL || theirs->ordinal)
        return lg_refuse (
            error, _ ("“%s” gets its value only when the job ends, so it cannot be inherited."),
            theirs->name);
    }
  if (inherit->when != NULL && !lg_condition_validate (inherit->when, origin, FALSE, error))
    return lg_refuse_in (error, NULL, "when");
  for (guint i = 0; origin != NULL && origin != table && i < config->tables->len; i++)
    if ((origin = lg_config_find_origin (config, origin)) == table)
      return lg_refuse (error, _ ("It leads through other tables back to this one. Remove one of "
                                  "these inheritances."));
  return TRUE;
}

static gboolean
validate_link (const LgTable *table, const LgTable *reference, GError **error)
{
  const LgColumn *link = lg_require_column (table, "link", table->reference_data->link, error);
  int key = lg_table_get_single_key (reference);

  if (link == NULL || !require_free (table, link->name, error))
    return FALSE;
  if (key < 0)
    return lg_refuse_key (error, "link", _ ("It needs “%s” to have a key of one column."),
                          reference->name);
  return require_same_type (lg_table_get_column (reference, key), link, error);
}

/* Sub-objects are not matched: they come with their parent's reference row. */
static gboolean
validate_paired_sub_object (const LgTable *table, const LgTable *reference, const LgConfig *config,
                            GError **error)
{
  const LgTable *parent = lg_config_find_parent (config, table);
  const LgTable *their_parent = lg_config_find_parent (config, reference);

  if (parent == NULL || their_parent == NULL
      || g_strcmp0 (parent->reference_data->table, their_parent->name) != 0)
    return lg_refuse_key (error, "match",
                          _ ("List the columns to match on. Only sub-objects of tables that are "
                             "paired can do without."));
  if (require_reference (config, table, "parent", table->parent, error) == NULL
      || require_reference (config, reference, "parent", reference->parent, error) == NULL)
    return FALSE;
  for (guint i = 0; i < table->key->len && !lg_table_generates_key (table); i++)
    {
      const LgColumn *ours = lg_items_find (table->columns, table->key->pdata[i]);
      const LgColumn *theirs = lg_items_find (reference->columns, ours->name);

      if (strcmp (ours->name, table->parent) != 0 && (theirs == NULL || theirs->type != ours->type))
        return lg_refuse (error,
                          _ ("A downloaded row needs a key. Generate “%s”, or give “%s” a "
                             "column of that name and type."),
                          ours->name, reference->name);
    }
  return TRUE;
}

static gboolean
validate_pairing (const LgTable *table, const LgConfig *config, GError **error)
{
  const LgPairing *pairing = table->reference_data;
  const LgTable *reference;

  if (pairing->table == NULL && pairing->match->len == 0 && pairing->link == NULL)
    return TRUE;
  if ((reference = lg_require_table (config, pairing->table, error)) == NULL)
    return FALSE;
  if (reference == table)
    return lg_refuse (error, _ ("A table cannot be its own reference data. Choose another."));
  if (pairing->match->len == 0)
    return validate_paired_sub_object (table, reference, config, error)
           && (pairing->link == NULL || validate_link (table, reference, error));
  return validate_pairs (pairing->match, "match", reference, table, error)
         && validate_link (table, reference, error);
}

static gboolean
validate_custom_keys (const LgTable *table, const LgConfig *config, GError **error)
{
  const LgTable *keys;
  gboolean fits;

  if (table->key->len != 1)
    return lg_refuse (error, _ ("It needs the table to have a key of one column."));
  if ((keys = lg_require_table (config, table->custom_keys, error)) == NULL)
    return FALSE;
  fits = keys->key->len == 3 && lg_config_find_parent (config, keys) == table
         && refers_to_key (lg_items_find (keys->columns, keys->parent), table)
         && !lg_table_is_key_column (keys, keys->parent);
  for (guint i = 0; fits && i < keys->key->len; i++)
    fits = ((const LgColumn *) lg_items_find (keys->columns, keys->key->pdata[i]))->type
           == LG_TYPE_TEXT;
  return fits
         || lg_refuse (error,
                       _ ("“%s” must be a sub-object of “%s” whose key is three text columns: "
                          "system, item and value. Name a table that is not there yet to "
                          "have it made."),
                       keys->name, table->name);
}

static gboolean
validate_countries (const LgColumn *column, const LgTable *table, GError **error)
{
  const LgColumn *country = lg_items_find (table->columns, table->country);

  if (country == NULL)
    return lg_refuse (error, _ ("“countries” needs the table to name its “country” column."));
  if (column == country || lg_table_is_key_column (table, column->name)
      || g_strcmp0 (column->name, table->parent) == 0 || column->generate != NULL
      || column->ordinal)
    return lg_refuse_key (error, "countries",
                          _ ("The key, the parent, the country, ordinals and generated columns are "
                             "available in every country. Remove this list."));
  for (guint i = 0; i < column->countries->len; i++)
    if (!lg_require_literal (column->countries->pdata[i], country->type, error))
      return lg_refuse_in (error, NULL, "countries");
  return TRUE;
}

gboolean
lg_table_validate_relations (const LgTable *table, const LgConfig *config, GError **error)
{
  if ((table->country != NULL
       && lg_require_column (table, "country", table->country, error) == NULL)
      || !lg_require_columns (table, "distinct_by", table->distinct_by, error))
    return FALSE;
  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);

      if (column->countries->len > 0 && !validate_countries (column, table, error))
        return lg_refuse_in (error, _ ("column"), column->name);
      if (column->generate != NULL && lg_table_is_key_column (table, column->name)
          && (table->key->len > 1 || column->reference_table != NULL))
        return lg_refuse (error,
                          _ ("A generated key must be one column that refers to nothing, and "
                             "“%s” is not."),
                          column->name);
    }
  if (table->key->len == 0
      && (table->inherit->from != NULL || table->reference_data->table != NULL))
    return lg_refuse (error, _ ("Inheritance and reference data need the table to have a key."));
  return (table->custom_keys == NULL || validate_custom_keys (table, config, error)
          || lg_refuse_in (error, NULL, "custom_keys"))
         && (validate_inheritance (table, config, error) || lg_refuse_in (error, NULL, "inherit"))
         && (validate_pairing (table, config, error)
             || lg_refuse_in (error, NULL, "reference_data"));
}

static gboolean
validate_custom_key (const LgCustomKey *key, const LgTable *owner, const LgSource *source,
                     GError **error)
{
  if (owner == NULL || !lg_require_text ("item", key->item, error))
    return FALSE;
  if (owner->custom_keys == NULL)
    {
      lg_refuse (error, _ ("The table “%s” keeps no custom keys. Give it “custom_keys”."),
                 owner->name);
      return lg_reword_for_forms (
          error, _ ("It needs Custom Keys switched on, in the Relations tab of “%s”."),
          owner->name);
    }
  if (source->system != NULL)
    return TRUE;
  lg_refuse (error, _ ("A custom key belongs to a system. Give the source a “system”."));
  return lg_reword_for_forms (
      error, _ ("A custom key belongs to a system. Fill in System That Sends It."));
}

gboolean
lg_strategy_check_condition (LgStrategy strategy, GError **error)
{
  if (lg_policies[strategy].lists_keys && !lg_policies[strategy].takes_pairs)
    return TRUE;
  lg_refuse (error, _ ("Only the strategies delete, delete_local and unsubscribe can choose their "
                       "rows by a condition."));
  return lg_reword_for_forms (
      error, _ ("Set File Holds to Rows to Delete, Local Rows to Delete or Rows to Unsubscribe."));
}

static gboolean
validate_where (const LgInput *input, const LgTable *table, const LgSource *source, GError **error)
{
  if (input->file != NULL || input->query != NULL || input->custom_key->name != NULL)
    return lg_refuse (
        error, _ ("It chooses among the stored rows, so the input can have no file, no query and "
                  "no custom key."));
  return lg_strategy_check_condition (source->strategy, error)
         && lg_condition_validate (input->where, table, FALSE, error);
}

gboolean
lg_input_validate_relations (const LgInput *input, const LgSource *source, const LgConfig *config,
                             GError **error)
{
  const LgTable *table = lg_config_find_table (config, input->table);

  if (input->custom_key->name != NULL
      && !(lg_require_text ("header", input->custom_key->name, error)
           && validate_custom_key (input->custom_key, table, source, error)))
    return lg_refuse_in (error, NULL, "custom_key");
  for (guint i = 0; i < input->custom_references->len; i++)
    {
      const LgCustomKey *key = input->custom_references->pdata[i];

      if (!validate_custom_key (key, require_reference (config, table, "column", key->name, error),
                                source, error))
        return lg_refuse_in (error, _ ("custom reference"), key->name);
    }
  for (guint i = 0; i < input->transforms->len; i++)
    {
      const LgTransform *transform = input->transforms->pdata[i];

      if (transform->at == LG_POINT_UPDATED && lg_table_is_key_column (table, transform->column))
        return lg_refuse (error, _ ("“%s” is in the key, so it cannot change after the update."),
                          transform->column);
    }
  for (guint i = 0; i < input->accept->len; i++)
    {
      const LgAcceptance *test = input->accept->pdata[i];

      if (!lg_require_text ("expression", test->expression, error))
        return lg_refuse_in (error, NULL, "accept");
      if (!lg_require_text ("reason", test->reason, error))
        {
          /* A waiver has the same key, with another label. */
          lg_reword_for_forms (error, _ ("“%s” is missing."), _ ("Reason for Dropping a Row"));
          return lg_refuse_in (error, NULL, "accept");
        }
    }
  if (input->download && table->reference_data->match->len == 0)
    {
      lg_refuse (error, _ ("“download” needs the table to have “reference_data” to match."));
      return lg_reword_for_forms (
          error, _ ("Match and Download needs Reference Data, in the Relations tab of “%s”."),
          table->name);
    }
  return input->where == NULL || validate_where (input, table, source, error)
         || lg_refuse_in (error, NULL, "where");
}
