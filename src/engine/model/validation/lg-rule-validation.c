/* Validation of rules, guards and checks. */
#include "model/gallery/lg-ready-forms.h"
#include "model/validation/lg-validation-private.h"

#include <glib/gi18n-lib.h>

gboolean
lg_require_code (const char *code, GError **error)
{
  if (!lg_require_text ("code", code, error))
    return FALSE;
  for (const char *at = code; *at != '\0'; at = g_utf8_next_char (at))
    if (*at != '_' && *at != '-' && !g_unichar_isalnum (g_utf8_get_char (at)))
      return lg_refuse (error, _ ("A code may have only letters, digits, “_” and “-”."));
  return TRUE;
}

static gboolean
validate_column (const LgField *field, const char *name, const LgTable *table, GError **error)
{
  const LgColumn *column = lg_require_column (table, field->key, name, error);

  if (column == NULL || field->types == 0 || (field->types & 1U << column->type))
    return column != NULL;
  if (field->types == LG_DATED_TYPES)
    return lg_refuse (error, _ ("“%s” must be a date or datetime column, but is of type %s."), name,
                      lg_type_get_name (column->type));
  return lg_refuse_for_type (field->key, field->label != NULL ? field->label : field->key,
                             column->type, error);
}

static gboolean
validate_field (const LgField *field, gconstpointer item, const LgTable *table, GError **error)
{
  gboolean is_missing = (field->flags & LG_FIELD_NEEDED) && !lg_field_is_set (field, item);

  if (is_missing && field->codec == &lg_codec_columns)
    return lg_refuse_key (error, field->key, _ ("It needs at least one column."));
  if (is_missing)
    return lg_refuse_missing (error, field->key);
  if (field->codec == &lg_codec_columns)
    return lg_require_columns (table, field->key, LG_SLOT (GPtrArray *, field, item), error);
  return field->codec != &lg_codec_column || !lg_field_is_set (field, item)
         || validate_column (field, LG_SLOT (char *, field, item), table, error);
}

gboolean
lg_kind_validate (const LgKind *kind, gconstpointer item, const LgColumn *tested,
                  const LgTable *table, GError **error)
{
  if (tested != NULL && kind->types != 0 && !(kind->types & 1U << tested->type))
    return lg_refuse_for_type (kind->name, tested != item ? kind->label : kind->name, tested->type,
                               error);
  for (const LgField *field = kind->fields; field != NULL && field->key != NULL; field++)
    if (!validate_field (field, item, table, error))
      return FALSE;
  return kind->validate == NULL || kind->validate (item, table, error);
}

static gboolean
validate_impact (const LgRule *rule, const LgTable *table, GError **error)
{
  if (rule->kind == &lg_columns_exist_rule)
    return TRUE;
  if (rule->column == NULL
      && (rule->impact == LG_IMPACT_REMOVE_VALUE || rule->impact == LG_IMPACT_REMOVE_COLUMN))
    {
      lg_refuse (error, _ ("The impact %s needs a “column” to act on."),
                 lg_impacts[rule->impact].name);
      return lg_reword_for_forms (error,
                                  _ ("The consequence “%s” needs a column to act on. Choose one."),
                                  _ (lg_impacts[rule->impact].label));
    }
  return lg_require_removable (table, rule->column, rule->impact, error);
}

gboolean
lg_rule_validate (const LgRule *rule, const LgTable *table, GError **error)
{
  const LgColumn *column = NULL;

  if (!lg_require_code (rule->code, error))
    return FALSE;
  if ((rule->kind->flags & LG_KIND_TESTS_COLUMN) || rule->column != NULL)
    {
      column = lg_require_column (table, "column", rule->column, error);
      if (column == NULL)
        return FALSE;
    }
  return lg_kind_validate (rule->kind, rule, column, table, error)
         && validate_impact (rule, table, error)
         && lg_require_columns (table, "context", rule->context, error);
}

gboolean
lg_guard_validate (const LgGuard *guard, const LgTable *table, GError **error)
{
  if (!lg_require_code (guard->code, error))
    return FALSE;
  if (guard->threshold.count <= 0
      && (guard->threshold.percent <= 0 || guard->threshold.percent > 100))
    return lg_refuse_key (error, "threshold",
                          _ ("It must be at least one row, or a share up to 100%%."));
  if (guard->when == NULL)
    return lg_refuse_missing (error, "when");
  return lg_condition_validate (guard->when, table, TRUE, error);
}

gboolean
lg_check_validate (const LgCheck *check, const LgTable *table, GError **error)
{
  if (!lg_require_code (check->code, error))
    return FALSE;
  if (check->impact != LG_IMPACT_WARNING && check->impact != LG_IMPACT_FAIL_JOB
      && (check->impact != LG_IMPACT_REMOVE_ROW || !lg_check_can_reject (check)))
    return lg_refuse (error, _ ("A file rule’s “impact” is fail_job or warning, not %s."),
                      lg_impacts[check->impact].name);
  return lg_kind_validate (check->kind, check, NULL, table, error);
}
