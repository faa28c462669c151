/* What each offer of the gallery starts as. */
#include "model/gallery/lg-gallery-private.h"

#include "model/kinds/lg-value-rules.h"
#include "model/kinds/lg-whole-checks.h"
#include "model/lg-model-private.h"

#define ANY_TYPE G_MAXUINT
#define OFFERED_THRESHOLD 10

/* Returns: (nullable): the first column but @other that is of one of @types and, unless they are
 * NULL, has one of @words in its name. */
static const char *
find_column (const LgTable *table, guint types, const char *words, const char *other)
{
  g_autoptr (GRegex) names = words != NULL ? lg_name_words_new (words) : NULL;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);

      if ((types & 1U << column->type) && g_strcmp0 (column->name, other) != 0
          && (names == NULL || lg_name_has_word (column->name, names)))
        return column->name;
    }
  return NULL;
}

static const char *
guess_column (const LgTable *table, guint types, const char *words, const char *other)
{
  const char *named = find_column (table, types, words, other);

  return named != NULL ? named : find_column (table, types, NULL, other);
}

static LgRule *
start_date_order (const LgTable *table, const char *name)
{
  const LgColumn *column = lg_items_find (table->columns, name);
  g_autoptr (GRegex) later = lg_name_words_new (LG_WORDS_LATER);

  if (column == NULL)
    column = lg_items_find (table->columns,
                            guess_column (table, LG_DATED_TYPES, LG_WORDS_EARLIER, NULL));
  if (column == NULL)
    return lg_date_order_new (NULL, NULL);
  if (lg_name_has_word (column->name, later))
    return lg_date_order_new (
        guess_column (table, 1U << column->type, LG_WORDS_EARLIER, column->name), column->name);
  return lg_date_order_new (column->name,
                            guess_column (table, 1U << column->type, LG_WORDS_LATER, column->name));
}

/* A term cannot be without its column, so both start as some column. */
static LgRule *
start_required_when (const LgTable *table, const char *column)
{
  const char *other;

  if (column == NULL)
    column = lg_table_get_column (table, table->columns->len - 1)->name;
  other = guess_column (table, ANY_TYPE, "status|state|type|kind|category", column);
  return lg_required_when_new (column, other != NULL ? other : column, NULL);
}

LgRule *
lg_offer_dup_rule (const char *id, const LgTable *table, const char *column)
{
  LgReadyForm form = lg_offer_get_form (id);
  int standard = lg_choice_find (lg_standards, id);
  const LgKind *kind = standard >= 0                  ? &lg_standard_rule
                       : form == LG_READY_OTHER_SHEET ? &lg_listed_rule
                                                      : lg_kind_find (lg_rule_kinds, id);
  LgRule *rule;

  if (form == LG_READY_REQUIRED_WHEN)
    return start_required_when (table, column);
  if (form == LG_READY_DATE_ORDER)
    return start_date_order (table, column);
  if (kind == NULL)
    return NULL;
  rule = lg_rule_new (kind, NULL);
  if (kind != &lg_columns_exist_rule)
    rule->column = g_strdup (column);
  else if (column != NULL)
    g_ptr_array_add (LG_COLUMNS_EXIST_RULE (rule)->columns, g_strdup (column));
  if (kind == &lg_row_rule)
    LG_ROW_RULE (rule)->invalid_when = TRUE;
  if (standard >= 0)
    LG_STANDARD_RULE (rule)->standard = standard;
  if (standard == LG_STANDARD_POSTCODE)
    LG_STANDARD_RULE (rule)->country.column =
        g_strdup (find_column (table, 1U << LG_TYPE_TEXT, LG_WORDS_COUNTRY, column));
  return rule;
}

static const LgKind *
find_check_kind (const char *id)
{
  if (g_str_equal (id, "control_total") || g_str_equal (id, "balance"))
    return &lg_total_check;
  if (g_str_equal (id, "unique_in_group"))
    return &lg_no_duplicates_check;
  if (g_str_equal (id, "has_rows"))
    return &lg_not_empty_check;
  return lg_kind_find (lg_rule_kinds, id) == NULL ? lg_kind_find (lg_check_kinds, id) : NULL;
}

static void
give_column (LgCheck *check, const char *column)
{
  for (const LgField *field = check->kind->fields; field != NULL && field->key != NULL; field++)
    if (field->codec == &lg_codec_column || field->codec == &lg_codec_columns)
      {
        if (field->codec == &lg_codec_column)
          LG_SLOT (char *, field, check) = g_strdup (column);
        else if (field->flags & LG_FIELD_NEEDED)
          g_ptr_array_add (LG_SLOT (GPtrArray *, field, check), g_strdup (column));
        return;
      }
}

LgCheck *
lg_offer_dup_check (const char *id, const LgTable *table, const char *column)
{
  const LgKind *kind = find_check_kind (id);
  g_autofree char *code = lg_table_make_code (table, id);
  LgCheck *check;

  if (kind == NULL)
    return NULL;
  if (kind->flags & LG_KIND_BUILT_IN)
    return lg_table_find_check (table, kind->name) != NULL
               ? lg_check_copy (lg_table_find_check (table, kind->name))
               : lg_check_new (kind, kind->name);
  check = lg_check_new (kind, code);
  if (column != NULL)
    give_column (check, column);
  if (kind == &lg_total_check)
    LG_TOTAL_CHECK (check)->equals = g_strdup (g_str_equal (id, "balance") ? "0" : LG_TOTAL_ASK);
  if (lg_offer_get_form (id) == LG_READY_UNIQUE_IN_GROUP)
    {
      LG_NO_DUPLICATES_CHECK (check)->every_row = TRUE;
      check->impact = LG_IMPACT_REMOVE_ROW;
    }

  /* Alike names are for a person to judge. */
  if (kind == &lg_near_duplicates_check)
    check->impact = LG_IMPACT_WARNING;
  return check;
}

LgGuard *
lg_offer_dup_guard (const char *id, const LgTable *table, const char *column)
{
  gboolean is_cleared = g_str_equal (id, "cleared");
  gboolean is_on_column = is_cleared || g_str_equal (id, "changes");
  LgGuard *guard;

  if (!is_on_column && !g_str_equal (id, "deleted") && !g_str_equal (id, "guard"))
    return NULL;
  guard = lg_guard_new (NULL);
  if (g_str_equal (id, "guard"))
    return guard;
  guard->threshold.count = OFFERED_THRESHOLD;
  guard->when = lg_condition_new (is_cleared     ? LG_CONDITION_CHANGE
                                  : is_on_column ? LG_CONDITION_CHANGED
                                                 : LG_CONDITION_DELETED);
  if (is_on_column)
    guard->when->column = g_strdup (
        column != NULL ? column : lg_table_get_column (table, table->columns->len - 1)->name);
  if (is_cleared)
    {
      guard->when->old_test = lg_test_new (lg_operator_find ("is_not_null"));
      guard->when->new_test = lg_test_new (lg_operator_find ("is_null"));
    }
  return guard;
}
