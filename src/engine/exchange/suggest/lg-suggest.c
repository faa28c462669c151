/* Decides what to suggest for each column, and gives the evidence. */
#include "exchange/suggest/lg-suggest-private.h"

#include <glib/gi18n-lib.h>

#include "model/kinds/lg-value-rules.h"
#include "value/types/lg-figures.h"

/* Fewer rows than this are weak evidence: what they suggest is offered, but not ticked. */
#define ENOUGH_ROWS 20u

/* How often, on average, each value of a list must come. */
#define REPEATS_TO_OFFER 3u
#define REPEATS_TO_TICK 10u

/* Among this many cells, a value that comes once is a stray. */
#define ROWS_FOR_STRAYS 50u

/* A value that comes less often than this suggests that there are others like it. */
#define WELL_SEEN 3u

typedef struct
{
  const LgInspection *inspection;
  GPtrArray *list;
  guint index;
  const LgColumnProfile *column;
  const LgHabits *habits;
  gboolean is_key;
} Advisor;

static const char *const type_shares[LG_N_TYPES] = {
  [LG_TYPE_INTEGER] = N_ ("%s of %s values are whole numbers"),
  [LG_TYPE_DECIMAL] = N_ ("%s of %s values are numbers"),
  [LG_TYPE_BOOLEAN] = N_ ("%s of %s values are true or false"),
  [LG_TYPE_DATE] = N_ ("%s of %s values are dates"),
  [LG_TYPE_TIME] = N_ ("%s of %s values are times"),
  [LG_TYPE_DATETIME] = N_ ("%s of %s values are dates and times"),
};

/* Takes @evidence. */
static LgSuggestion *
add (Advisor *advisor, LgSuggestionKind kind, gboolean ticked, guint types, char *evidence)
{
  LgSuggestion *suggestion = lg_suggestion_new (kind, (int) advisor->index, ticked, evidence);

  suggestion->types = types;
  g_ptr_array_add (advisor->list, suggestion);
  return suggestion;
}

static LgRule *
add_rule (Advisor *advisor, LgSuggestion *suggestion, const LgKind *kind)
{
  suggestion->rule = lg_rule_new (kind, kind->name);
  suggestion->rule->column = g_strdup (advisor->column->name);
  return suggestion->rule;
}

/* The formats are translations, which gettext checks against their originals. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* @clause takes a percentage and a count. The share is rounded down, so 100% means all. */
static char *
dup_evidence (const char *clause, guint32 n_all, guint32 n_others, const char *example)
{
  guint tenths = (guint64) (n_all - n_others) * 1000 / MAX (n_all, 1);
  g_autofree char *percent = lg_percent_format_fixed (tenths / 10.0);
  g_autofree char *all = lg_count_format_fixed (n_all);
  g_autofree char *others = lg_count_format_fixed (n_others);
  g_autofree char *share = g_strdup_printf (clause, percent, all);

  if (n_others == 0)
    /* Translators: %s is a clause such as “100% of 300 values are dates”. */
    return g_strdup_printf (C_ ("evidence", "%s."), share);
  if (example == NULL)
    return g_strdup_printf (ngettext ("%s; %s is not.", "%s; %s are not.", n_others), share,
                            others);
  return g_strdup_printf (
      ngettext ("%s; %s is not: “%s”.", "%s; %s are not, such as “%s”.", n_others), share, others,
      example);
}

/* Takes @pattern. */
static void
add_pattern (Advisor *advisor, char *pattern, gboolean ticked, guint32 n_others)
{
  LgSuggestion *suggestion =
      add (advisor, LG_SUGGESTION_PATTERN, ticked, 1u << LG_TYPE_TEXT,
           dup_evidence (_ ("%s of %s values are of this form"), advisor->habits->n_filled,
                         MIN (n_others, advisor->habits->n_filled), NULL));
  LgRule *rule = add_rule (advisor, suggestion, &lg_pattern_rule);

  rule->message = g_strdup (_ ("“{0}” is not of the usual form."));
  LG_PATTERN_RULE (rule)->pattern = pattern;
}

static void
suggest_type (Advisor *advisor)
{
  const LgColumnProfile *column = advisor->column;
  const LgHabits *habits = advisor->habits;
  g_autofree char *share = dup_evidence (_ (type_shares[column->type]), habits->n_filled,
                                         habits->n_misfits, habits->misfit);

  /* Several such as 12A may be house numbers rather than mistakes, so they only get a warning. */
  gboolean may_be_codes =
      column->type == LG_TYPE_INTEGER && habits->n_coded_misfits > MAX (2, habits->n_filled / 100);

  add (
      advisor, LG_SUGGESTION_TYPE, !may_be_codes, LG_ANY_TYPE,
      column->two_readings == NULL
          ? g_steal_pointer (&share)
          : g_strdup_printf (
              _ ("%s A value such as “%s” has two readings, and is a finding until one is chosen."),
              share, column->two_readings))
      ->type = column->type;
  if (may_be_codes)
    add_pattern (advisor, g_strdup ("^-?[0-9]+$"), TRUE, habits->n_misfits);
}

char
lg_suggest_get_decimal_mark (const LgColumnProfile *column)
{
  const LgEvidence *shown = &column->evidence;

  if (!lg_type_is_number (column->type) || column->two_readings != NULL)
    return 0;
  if (shown->n_commas > 0)
    return shown->n_points == 0 ? ',' : 0;
  return shown->n_comma_groups > 0 || shown->n_open_commas > 0 ? '.' : 0;
}

/* The next file may have no cell that shows it, as 25/03/2024 does. */
static void
suggest_format (Advisor *advisor)
{
  LgType type = advisor->column->type;

  if (advisor->habits->date_order != 0 || lg_suggest_get_decimal_mark (advisor->column) != 0)
    add (advisor, LG_SUGGESTION_FORMAT, TRUE,
         lg_type_is_number (type) ? LG_NUMBER_TYPES : 1u << type,
         g_strdup (_ ("This file’s values show it. Those of the next may leave it open.")));
}

static void
suggest_nulls (Advisor *advisor)
{
  const LgHabits *habits = advisor->habits;
  g_autofree char *count = lg_count_format_fixed (habits->n_placeholders);
  LgSuggestion *suggestion;

  if (habits->nulls->len == 0)
    return;
  suggestion =
      add (advisor, LG_SUGGESTION_NULLS, TRUE, LG_ANY_TYPE,
           g_strdup_printf (ngettext ("%s cell has a placeholder.", "%s cells have a placeholder.",
                                      habits->n_placeholders),
                            count));
  for (guint i = 0; i < habits->nulls->len; i++)
    g_ptr_array_add (suggestion->texts, g_strdup (habits->nulls->pdata[i]));
}

static void
suggest_required (Advisor *advisor)
{
  const LgHabits *habits = advisor->habits;
  guint32 n_missing = habits->n_empty + habits->n_placeholders;

  if (habits->is_full && !advisor->is_key)
    add (advisor, LG_SUGGESTION_REQUIRED, habits->n_filled >= ENOUGH_ROWS, LG_ANY_TYPE,
         dup_evidence (_ ("%s of %s cells are filled"), habits->n_filled + n_missing, n_missing,
                       NULL));
}

/* A list looks closed if hardly any value is rare: rare ones show how many more there are to come.
 */
static gboolean
suggest_lookup (Advisor *advisor)
{
  const GArray *values = advisor->habits->values;
  guint32 n_filled = advisor->habits->n_filled, n_listed = 0, n_rare_cells = 0, n_rare_values = 0;
  g_autoptr (GPtrArray) listed = g_ptr_array_new_with_free_func (g_free);
  gboolean is_closed;

  if (values == NULL || values->len == 0 || n_filled / values->len < REPEATS_TO_OFFER)
    return FALSE;
  for (guint i = 0; i < values->len; i++)
    {
      const LgFrequency *tally = &g_array_index (values, LgFrequency, i);

      n_rare_values += tally->count < WELL_SEEN;
      n_rare_cells += tally->count < WELL_SEEN ? tally->count : 0;
      if (tally->count == 1 && n_filled >= ROWS_FOR_STRAYS)
        continue;
      n_listed += tally->count;
      g_ptr_array_add (listed, g_strdup (tally->label));
    }
  if (listed->len == 0)
    return FALSE;
  is_closed = listed->len > 1 && n_listed / listed->len >= REPEATS_TO_TICK && n_rare_values <= 2
              && n_rare_cells <= MAX (n_filled / 100, n_filled >= ROWS_FOR_STRAYS)
              && !(advisor->column->hints & LG_HINT_NAME);
  g_ptr_array_extend_and_steal (add (advisor, LG_SUGGESTION_LOOKUP, is_closed && !advisor->is_key,
                                     1u << LG_TYPE_TEXT,
                                     dup_evidence (_ ("%s of %s values are in the list"), n_filled,
                                                   n_filled - n_listed, NULL))
                                    ->texts,
                                g_steal_pointer (&listed));
  return TRUE;
}

static guint32
count_oddity (const Advisor *advisor, LgOddityKind kind)
{
  for (guint i = 0; i < advisor->inspection->oddities->len; i++)
    {
      const LgOddity *oddity = advisor->inspection->oddities->pdata[i];

      if (oddity->kind == kind && oddity->column == (int) advisor->index)
        return oddity->count;
    }
  return 0;
}

static void
suggest_shape (Advisor *advisor)
{
  const LgColumnProfile *column = advisor->column;
  guint32 n_filled = advisor->habits->n_filled;

  if (advisor->habits->code_width > 0)
    add_pattern (advisor, g_strdup_printf ("^[0-9]{%u}$", advisor->habits->code_width), TRUE,
                 count_oddity (advisor, LG_ODDITY_LOST_ZEROS));
  else if (column->n_shaped >= 0.95 * n_filled
           && count_oddity (advisor, LG_ODDITY_SCIENTIFIC) < n_filled / 2 + 1)
    add_pattern (advisor, g_strdup (column->shape),
                 n_filled >= ENOUGH_ROWS && column->n_shaped >= 0.98 * n_filled,
                 n_filled - MIN (column->n_shaped, n_filled));
}

/* One file cannot show how large a number may be, nor that no refund will come. So this is only a
 * start, for someone who knows the limits. */
static void
suggest_range (Advisor *advisor)
{
  const LgColumnProfile *column = advisor->column;
  g_autofree char *count =
      lg_count_format_fixed (advisor->habits->n_filled - advisor->habits->n_misfits);
  LgSuggestion *suggestion;

  if (column->min == NULL || *column->min == '-' || column->two_readings != NULL || advisor->is_key
      || (column->hints & LG_HINT_KEY))
    return;
  suggestion = add (
      advisor, LG_SUGGESTION_RANGE, FALSE, LG_NUMBER_TYPES,
      g_strdup_printf (_ ("The %s values run from %s to %s."), count, column->min, column->max));
  LG_RANGE_RULE (add_rule (advisor, suggestion, &lg_range_rule))->min.literal = g_strdup ("0");
}

static gboolean
suggest_limits (Advisor *advisor)
{
  char *const *limits = advisor->habits->limits;
  LgType type = advisor->column->type;
  LgSuggestion *suggestion;
  LgRangeRule *range;

  if (limits[0] == NULL && limits[1] == NULL)
    return FALSE;
  suggestion = add (advisor, LG_SUGGESTION_RANGE, TRUE,
                    lg_type_is_number (type) ? LG_NUMBER_TYPES : 1u << type,
                    g_strdup (_ ("Only values that are far from the rest lie beyond this.")));
  range = LG_RANGE_RULE (add_rule (advisor, suggestion, &lg_range_rule));
  range->min.literal = g_strdup (limits[0]);
  range->max.literal = g_strdup (limits[1]);
  return TRUE;
}

static void
set_formula (LgFormulaRule *rule, const LgProfile *profile, const LgRegularity *regularity)
{
  GString *sql = g_string_new (NULL);

  for (guint i = 0; i < regularity->n_operands; i++)
    {
      g_autoptr (GString) name = g_string_new (profile->columns[regularity->operands[i]].name);

      g_string_replace (name, "\"", "\"\"", 0);
      g_string_append_printf (sql, "%s\"%s\"",
                              i == 0                                  ? ""
                              : regularity->kind == LG_REGULARITY_SUM ? " + "
                                                                      : " * ",
                              name->str);
    }
  rule->equals = g_string_free (sql, FALSE);
  if (regularity->rounded_to < 0)
    return;
  g_free (rule->tolerance);
  rule->tolerance = regularity->rounded_to == 0
                        ? g_strdup ("1")
                        : g_strdup_printf ("0.%0*d", regularity->rounded_to, 1);
}

static void
suggest_regularity (Advisor *advisor, const LgRegularity *regularity)
{
  const LgProfile *profile = advisor->inspection->profile;
  gboolean is_standard = regularity->kind == LG_REGULARITY_STANDARD;
  LgSuggestion *suggestion =
      add (advisor, LG_SUGGESTION_STANDARD, is_standard || regularity->n_tried >= ENOUGH_ROWS,
           1u << advisor->column->type,
           dup_evidence (_ ("%s of %s rows are like this"), regularity->n_tried,
                         regularity->n_broken, NULL));

  suggestion->regularity = regularity;
  if (is_standard)
    {
      suggestion->types |= 1u << LG_TYPE_TEXT;
      LG_STANDARD_RULE (add_rule (advisor, suggestion, &lg_standard_rule))->standard =
          regularity->standard;
    }
  else if (regularity->kind == LG_REGULARITY_ORDER)
    {
      suggestion->kind = LG_SUGGESTION_ORDER;
      LG_RANGE_RULE (add_rule (advisor, suggestion, &lg_range_rule))->min.column =
          g_strdup (profile->columns[regularity->operands[0]].name);
    }
  else
    {
      suggestion->kind = LG_SUGGESTION_FORMULA;
      suggestion->types = LG_NUMBER_TYPES;
      set_formula (LG_FORMULA_RULE (add_rule (advisor, suggestion, &lg_formula_rule)), profile,
                   regularity);
    }
}

/* @next is the first of the regularities that no column has had. */
static void
suggest_for_column (Advisor *advisor, guint *next)
{
  const GArray *regularities = advisor->inspection->regularities;
  guint first = *next;

  if (advisor->column->type != LG_TYPE_TEXT)
    suggest_type (advisor);
  suggest_format (advisor);
  suggest_nulls (advisor);
  if (advisor->habits->n_filled > 0)
    suggest_required (advisor);
  for (; *next < regularities->len
         && g_array_index (regularities, LgRegularity, *next).column == advisor->index;
       ++*next)
    suggest_regularity (advisor, &g_array_index (regularities, LgRegularity, *next));
  if (suggest_limits (advisor) || *next > first || advisor->habits->n_filled == 0)
    return;
  if (lg_type_is_number (advisor->column->type))
    suggest_range (advisor);
  else if (advisor->column->type == LG_TYPE_TEXT && !suggest_lookup (advisor))
    suggest_shape (advisor);
}

GPtrArray *
lg_suggest (const LgInspection *inspection)
{
  const LgProfile *profile = inspection->profile;
  Advisor advisor = { inspection,
                      g_ptr_array_new_with_free_func ((GDestroyNotify) lg_suggestion_free) };
  guint next_regularity = 0;
  gboolean has_key;

  lg_suggest_key (inspection, advisor.list);
  has_key = advisor.list->len > 0 && ((LgSuggestion *) advisor.list->pdata[0])->ticked;
  for (; advisor.index < profile->n_columns; advisor.index++)
    {
      advisor.column = &profile->columns[advisor.index];
      advisor.habits = &inspection->habits[advisor.index];
      advisor.is_key = has_key && lg_profile_is_in_key (profile, advisor.index);
      suggest_for_column (&advisor, &next_regularity);
    }
  lg_suggest_guards (inspection, advisor.list);
  return advisor.list;
}
