/* What can be done about a surprise, as changes to its table. */
#include "model/kinds/lg-check-surprises.h"
#include "model/kinds/lg-size-rules.h"
#include "model/lg-config.h"
#include "model/surprises/lg-notice-private.h"

/* Limits leave this much room around all that came before. */
#define SIZE_ROOM 3
#define DAYS_ROOM 366

static LgSurprisesCheck *
find_check (const LgTable *table)
{
  for (guint i = 0; i < table->checks->len; i++)
    if (((const LgCheck *) table->checks->pdata[i])->kind == &lg_surprises_check)
      return table->checks->pdata[i];
  return NULL;
}

/* One that is new, or was off, stops nothing yet. */
static LgSurprisesCheck *
ensure_check (LgTable *table)
{
  LgCheck *check = (LgCheck *) find_check (table);

  if (check == NULL)
    {
      g_autofree char *code = lg_table_make_code (table, lg_surprises_check.name);

      check = lg_check_new (&lg_surprises_check, code);
      check->enabled = FALSE;
      g_ptr_array_add (table->checks, check);
    }
  if (!check->enabled)
    check->impact = LG_IMPACT_WARNING;
  check->enabled = TRUE;
  return (LgSurprisesCheck *) check;
}

static gboolean
lists (GPtrArray *names, const char *name)
{
  return name != NULL && g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL);
}

static void
add_name (GPtrArray *names, const char *name)
{
  if (!lists (names, name))
    g_ptr_array_add (names, g_strdup (name));
}

void
lg_table_mute_surprise (LgTable *table, const LgSurprise *surprise)
{
  LgSurprisesCheck *check = ensure_check (table);

  if (surprise->column == NULL)
    add_name (check->mute_kinds, surprise->kind);
  if (lg_table_find_column (table, surprise->column) >= 0)
    add_name (check->mute_columns, surprise->column);
  for (GStrv other = surprise->others; *other != NULL; other++)
    if (lg_table_find_column (table, *other) >= 0)
      add_name (check->mute_columns, *other);
}

static gboolean
check_mutes (const LgSurprisesCheck *check, const LgSurprise *surprise)
{
  gboolean has_all = lists (check->mute_columns, surprise->column);

  for (GStrv other = surprise->others; *other != NULL; other++)
    has_all &= lists (check->mute_columns, *other);
  return has_all || lists (check->mute_kinds, surprise->kind);
}

gboolean
lg_table_mutes_surprise (const LgTable *table, const LgSurprise *surprise)
{
  for (guint i = 0; i < table->checks->len; i++)
    {
      const LgCheck *check = table->checks->pdata[i];

      if (check->kind == &lg_surprises_check && check->enabled
          && check_mutes ((const LgSurprisesCheck *) check, surprise))
        return TRUE;
    }
  return FALSE;
}

void
lg_table_set_surprises_stop (LgTable *table, gboolean stop)
{
  if (stop != lg_table_get_surprises_stop (table))
    ensure_check (table)->check.impact = stop ? LG_IMPACT_FAIL_JOB : LG_IMPACT_WARNING;
}

gboolean
lg_table_get_surprises_stop (const LgTable *table)
{
  const LgSurprisesCheck *found = find_check (table);

  return found != NULL && found->check.enabled && found->check.impact == LG_IMPACT_FAIL_JOB;
}

static char *
dup_code (const LgSurprise *surprise, const LgTable *table)
{
  g_autofree char *name =
      g_strjoin ("_", surprise->kind, surprise->column != NULL ? surprise->column : "check", NULL);

  return lg_table_make_code (table, name);
}

static LgRule *
new_rule (const LgKind *kind, const LgSurprise *surprise, const LgTable *table)
{
  g_autofree char *code = dup_code (surprise, table);
  LgRule *rule = lg_rule_new (kind, code);

  rule->column = g_strdup (surprise->column);
  return rule;
}

static LgRule *
new_row_rule (const LgSurprise *surprise, const LgTable *table, const char *op,
              const char *const *values)
{
  LgRule *rule = new_rule (&lg_row_rule, surprise, table);
  LgCondition *group = lg_condition_new (LG_CONDITION_ALL);
  LgCondition *term = lg_condition_new (LG_CONDITION_TERM);

  term->column = g_strdup (surprise->column);
  term->test = lg_test_new (lg_operator_find (op));
  term->test->match_case =
      g_str_equal (op, "not_in") && values[0] != NULL
      && lg_table_get_column (table, lg_table_find_column (table, rule->column))->type
             == LG_TYPE_TEXT;
  for (; *values != NULL; values++)
    g_ptr_array_add (term->test->values, g_strdup (*values));
  g_ptr_array_add (group->children, term);
  g_clear_pointer (&LG_ROW_RULE (rule)->condition, lg_condition_free);
  LG_ROW_RULE (rule)->condition = group;
  LG_ROW_RULE (rule)->invalid_when = TRUE;
  return rule;
}

/* Returns: (transfer full): @value, moved away from zero or towards it, to one digit. */
static char *
dup_round_limit (double value, gboolean away)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  double size = away ? fabs (value) * SIZE_ROOM : fabs (value) / SIZE_ROOM;
  int exponent = size > 0 ? (int) floor (log10 (size)) : 0;
  double digit = away ? ceil (size / pow (10, exponent)) : floor (size / pow (10, exponent));

  size = exponent < 0 ? digit / pow (10, -exponent) : digit * pow (10, exponent);
  return lg_cell_dup_string (lg_number_from_double (value < 0 ? -size : size, arena));
}

/* Takes the limits, either of which may be NULL. */
static LgRule *
new_range_rule (const LgSurprise *surprise, const LgTable *table, char *min, char *max)
{
  LgRule *rule = new_rule (&lg_range_rule, surprise, table);

  LG_RANGE_RULE (rule)->min = (LgLimit){ min, NULL, TRUE };
  LG_RANGE_RULE (rule)->max = (LgLimit){ max, NULL, TRUE };
  return rule;
}

static LgRule *
make_rule_for_rise (const LgSurprise *surprise, const LgTable *table)
{
  const char *const *values = (const char *const *) surprise->values;
  gboolean never_before = surprise->high == 0;

  switch (lg_figure_find (surprise->kind))
    {
    case LG_FIGURE_EMPTY:
      return never_before ? new_rule (&lg_not_empty_rule, surprise, table) : NULL;
    case LG_FIGURE_PLACEHOLDER:
    case LG_FIGURE_ZERO:
      return never_before ? new_row_rule (surprise, table, "in", values) : NULL;
    case LG_FIGURE_GARBLED:
      return new_row_rule (surprise, table, "matches",
                           (const char *[]){ "[ÂÃ][^ -~]|â€|\uFFFD", NULL });
    case LG_FIGURE_NEGATIVE:
      return never_before ? new_range_rule (surprise, table, g_strdup ("0"), NULL) : NULL;
    case LG_FIGURE_SIZE:
    case LG_FIGURE_LARGE_SIZE:
      return new_range_rule (surprise, table,
                             surprise->least < 0 ? dup_round_limit (surprise->least, TRUE) : NULL,
                             surprise->most > 0 ? dup_round_limit (surprise->most, TRUE) : NULL);
    case LG_FIGURE_LENGTH:
      {
        LgRule *rule = new_rule (&lg_length_rule, surprise, table);

        LG_LENGTH_RULE (rule)->max = (int) surprise->most;
        return rule;
      }
    default:
      return g_str_equal (surprise->kind, LG_NEW_VALUES)
                 ? new_row_rule (surprise, table, "not_in", (const char *const *) surprise->known)
                 : NULL;
    }
}

static LgRule *
make_rule_for_fall (const LgSurprise *surprise, const LgTable *table)
{
  LgFigure figure = lg_figure_find (surprise->kind);
  LgRule *rule = NULL;

  if ((figure == LG_FIGURE_SIZE || figure == LG_FIGURE_SMALL_SIZE) && surprise->least > 0)
    return new_range_rule (surprise, table, dup_round_limit (surprise->least, FALSE), NULL);
  if (figure == LG_FIGURE_DATE || figure == LG_FIGURE_EARLY_DATE)
    return new_range_rule (surprise, table,
                           lg_unit_format (LG_UNIT_DATE, surprise->least - DAYS_ROOM), NULL);
  if (figure == LG_FIGURE_LENGTH)
    {
      rule = new_rule (&lg_length_rule, surprise, table);
      LG_LENGTH_RULE (rule)->min = (int) surprise->least;
    }
  return rule;
}

LgRule *
lg_surprise_make_rule (const LgSurprise *surprise, const LgTable *table)
{
  g_autoptr (LgRule) rule = NULL;

  if (lg_table_find_column (table, surprise->column) < 0)
    return NULL;
  rule = surprise->now > surprise->high ? make_rule_for_rise (surprise, table)
                                        : make_rule_for_fall (surprise, table);

  /* The column may be of another type than the rule needs. */
  return rule != NULL && lg_rule_validate (rule, table, NULL) ? g_steal_pointer (&rule) : NULL;
}

static LgCheck *
make_row_count_check (const LgSurprise *surprise, const LgTable *table, const char *code)
{
  LgCheck *check = lg_check_new (&lg_row_count_check, code);
  double last = g_array_index (surprise->past, LgPastFigure, surprise->past->len - 1).value;

  /* Half-way between today's loss and the worst that the past allows. */
  LG_ROW_COUNT_CHECK (check)->min_percent = ceil (
      50 * (surprise->now / last + MAX (surprise->low / surprise->high, surprise->now / last)));
  return check;
}

LgCheck *
lg_surprise_make_check (const LgSurprise *surprise, const LgTable *table)
{
  g_autofree char *code = dup_code (surprise, table);
  LgFigure figure = lg_figure_find (surprise->kind);
  g_autoptr (LgCheck) check = NULL;

  if (figure == LG_FIGURE_ROWS && surprise->now < surprise->low)
    check = make_row_count_check (surprise, table, code);
  else if (figure == LG_FIGURE_REPEATED)
    {
      check = lg_check_new (&lg_no_duplicates_check, code);
      for (guint i = 0; i < table->columns->len; i++)
        if (!lg_table_is_key_column (table, lg_table_get_column (table, i)->name))
          add_name (LG_NO_DUPLICATES_CHECK (check)->columns, lg_table_get_column (table, i)->name);
    }
  else if (figure == LG_FIGURE_EMPTY && surprise->high > 0 && surprise->now > surprise->high)
    {
      check = lg_check_new (&lg_null_increase_check, code);
      LG_SLOT (char *, lg_null_increase_check.fields, check) = g_strdup (surprise->column);
    }
  return check != NULL && lg_check_validate (check, table, NULL) ? g_steal_pointer (&check) : NULL;
}
