/* What can be done about a surprise, as changes to its table. */
#include "model/surprises/lg-surprise-remedies.h"

#include "model/describe/lg-describe.h"
#include "model/kinds/lg-check-surprises.h"
#include "model/kinds/lg-size-rules.h"
#include "model/kinds/lg-whole-checks.h"
#include "model/lg-config.h"
#include "model/surprises/lg-notice-private.h"

/* A limit leaves this much room before the earliest date. */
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

/* Returns: (nullable): NULL unless @check mutes anything at present. */
static GPtrArray *
get_mutes (LgCheck *check, LgMute mute)
{
  if (check->kind != &lg_surprises_check || !check->enabled)
    return NULL;
  return mute == LG_MUTE_KIND ? ((LgSurprisesCheck *) check)->mute_kinds
                              : ((LgSurprisesCheck *) check)->mute_columns;
}

GPtrArray *
lg_table_list_mutes (const LgTable *table, LgMute mute)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < table->checks->len; i++)
    {
      const GPtrArray *mutes = get_mutes (table->checks->pdata[i], mute);

      for (guint m = 0; mutes != NULL && m < mutes->len; m++)
        if (!lists (names, mutes->pdata[m]))
          g_ptr_array_add (names, mutes->pdata[m]);
    }
  return names;
}

void
lg_table_unmute (LgTable *table, LgMute mute, const char *name)
{
  for (guint i = 0; i < table->checks->len; i++)
    {
      GPtrArray *mutes = get_mutes (table->checks->pdata[i], mute);
      guint index;

      while (mutes != NULL && g_ptr_array_find_with_equal_func (mutes, name, g_str_equal, &index))
        g_ptr_array_remove_index (mutes, index);
    }
}

void
lg_table_unmute_surprise (LgTable *table, const LgSurprise *surprise)
{
  lg_table_unmute (table, LG_MUTE_KIND, surprise->kind);
  if (surprise->column != NULL)
    lg_table_unmute (table, LG_MUTE_COLUMN, surprise->column);
  for (GStrv other = surprise->others; *other != NULL; other++)
    lg_table_unmute (table, LG_MUTE_COLUMN, *other);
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
  double size = away ? fabs (value) * LG_SIZE_ROOM : fabs (value) / LG_SIZE_ROOM;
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

/* A whole text may be just that long too, so it only warns. */
static LgRule *
make_rule_for_cut (const LgSurprise *surprise, const LgTable *table)
{
  g_autofree char *pattern = g_strdup_printf ("^.{%d}$", (int) surprise->most);
  LgRule *rule = new_row_rule (surprise, table, "matches", (const char *[]){ pattern, NULL });

  rule->impact = LG_IMPACT_WARNING;
  return rule;
}

static LgRule *
make_rule_for_swap (const LgSurprise *surprise, const LgTable *table)
{
  LgType type = lg_table_get_column (table, lg_table_find_column (table, surprise->column))->type;
  LgRule *rule;

  if (surprise->known[0] != NULL)
    return new_row_rule (surprise, table, "not_in", (const char *const *) surprise->known);
  if (surprise->least == 0 && surprise->most == 0)
    return NULL;
  if (type != LG_TYPE_TEXT)
    return new_range_rule (surprise, table, dup_round_limit (surprise->least, surprise->least < 0),
                           dup_round_limit (surprise->most, surprise->most > 0));
  rule = new_rule (&lg_length_rule, surprise, table);
  LG_LENGTH_RULE (rule)->min = (int) ceil (surprise->least / LG_LENGTH_ROOM);
  LG_LENGTH_RULE (rule)->max = (int) (surprise->most * LG_LENGTH_ROOM);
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
    case LG_FIGURE_STRAY_DATE:
      return new_range_rule (surprise, table, lg_unit_format (LG_UNIT_DATE, surprise->least),
                             lg_unit_format (LG_UNIT_DATE, surprise->most));
    case LG_FIGURE_CUT:
      return make_rule_for_cut (surprise, table);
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
  if (g_str_equal (surprise->kind, LG_SWAPPED))
    rule = make_rule_for_swap (surprise, table);
  else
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

/* The limit is a round number about half-way from the usual totals to today's. */
static LgCheck *
make_total_check (const LgSurprise *surprise, const char *code)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCheck *check = lg_check_new (&lg_total_check, code);
  LgTotalCheck *total = LG_TOTAL_CHECK (check);
  gboolean rose = surprise->now > surprise->high;
  double edge = rose ? surprise->high : surprise->low;
  double gap = MIN (fabs (surprise->now - edge) / 2, LG_SIZE_ROOM * MAX (fabs (edge), 1));
  double middle = rose ? edge + gap : edge - gap;
  double power = floor (log10 (gap / 2));
  double limit = power < 0 ? round (middle * pow (10, -power)) / pow (10, -power)
                           : round (middle / pow (10, power)) * pow (10, power);

  total->function = LG_TOTAL_SUM;
  total->column = g_strdup (surprise->column);
  *(rose ? &total->max : &total->min) = lg_cell_dup_string (lg_number_from_double (limit, arena));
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
  else if (figure == LG_FIGURE_TOTAL
           && (surprise->now < surprise->low || surprise->now > surprise->high))
    check = make_total_check (surprise, code);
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

gboolean
lg_table_add_remedy (LgTable *table, const LgSurprise *surprise)
{
  LgRule *rule = lg_surprise_make_rule (surprise, table);
  LgCheck *check = rule == NULL ? lg_surprise_make_check (surprise, table) : NULL;

  if (rule != NULL)
    g_ptr_array_add (table->rules, rule);
  else if (check != NULL)
    g_ptr_array_add (table->checks, check);
  return rule != NULL || check != NULL;
}

static char *
dup_words (const LgRule *rule, const LgCheck *check)
{
  return rule != NULL ? lg_rule_describe (rule) : lg_check_describe (check);
}

gboolean
lg_table_has_remedy (const LgTable *table, const LgSurprise *surprise)
{
  g_autoptr (LgRule) rule = lg_surprise_make_rule (surprise, table);
  g_autoptr (LgCheck) check = lg_surprise_make_check (surprise, table);
  g_autofree char *wanted = rule != NULL || check != NULL ? dup_words (rule, check) : NULL;
  const GPtrArray *items = rule != NULL ? table->rules : table->checks;

  for (guint i = 0; wanted != NULL && i < items->len; i++)
    {
      g_autofree char *words =
          rule != NULL ? dup_words (items->pdata[i], NULL) : dup_words (NULL, items->pdata[i]);

      if (g_str_equal (words, wanted))
        return TRUE;
    }
  return FALSE;
}
