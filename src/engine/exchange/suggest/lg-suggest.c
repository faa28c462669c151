/* Decides what to suggest, and words it. What is only inferred from the spread of the values warns,
 * and rejects nothing. */
#include "exchange/suggest/lg-suggest-private.h"

#include <glib/gi18n-lib.h>

#include "exchange/suggest/lg-census-private.h"
#include "value/types/lg-figures.h"

/* Fewer rows than this are weak evidence: what they suggest is offered, but not ticked. */
#define ENOUGH_ROWS 20u

/* How often, on average, each value of a list must come. */
#define REPEATS_TO_OFFER 3u
#define REPEATS_TO_TICK 10u

#define MISSPELLING_RARITY 10u

typedef struct
{
  const LgProfile *profile;
  GPtrArray *list;
  int index;
  const LgColumnProfile *column;
} Advisor;

static const struct
{
  const char *title;
  const char *share;
} type_words[LG_N_TYPES] = {
  [LG_TYPE_INTEGER] = { N_ ("“%s” is a whole number"), N_ ("%s of %s values are whole numbers") },
  [LG_TYPE_DECIMAL] = { N_ ("“%s” is a number"), N_ ("%s of %s values are numbers") },
  [LG_TYPE_BOOLEAN] = { N_ ("“%s” is true or false"), N_ ("%s of %s values are true or false") },
  [LG_TYPE_DATE] = { N_ ("“%s” is a date"), N_ ("%s of %s values are dates") },
  [LG_TYPE_TIME] = { N_ ("“%s” is a time"), N_ ("%s of %s values are times") },
  [LG_TYPE_DATETIME] = { N_ ("“%s” is a date and time"),
                         N_ ("%s of %s values are dates and times") },
};

static void
suggestion_free (gpointer data)
{
  LgSuggestion *suggestion = data;

  g_free (suggestion->title);
  g_free (suggestion->evidence);
  g_clear_pointer (&suggestion->rule, lg_rule_free);
  g_clear_pointer (&suggestion->guard, lg_guard_free);
  g_free (suggestion);
}

/* Takes @title and @evidence. */
static LgSuggestion *
add (Advisor *advisor, LgSuggestionKind kind, gboolean ticked, char *title, char *evidence)
{
  LgSuggestion *suggestion = g_new (LgSuggestion, 1);

  *suggestion = (LgSuggestion){ kind, advisor->index, title, evidence, ticked };
  g_ptr_array_add (advisor->list, suggestion);
  return suggestion;
}

static LgRule *
add_rule (Advisor *advisor, LgSuggestion *suggestion, const LgKind *kind, LgImpact impact)
{
  LgRule *rule = suggestion->rule = lg_rule_new (kind, kind->name);

  rule->name = g_strdup (suggestion->title);
  rule->description = g_strdup (suggestion->evidence);
  rule->column = g_strdup (advisor->column->name);
  rule->impact = impact;
  return rule;
}

/* The formats are translations, which gettext checks against their originals. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* @clause takes a percentage and a count. The share is rounded down, so 100% means all. */
static char *
dup_evidence (const char *clause, guint32 n_all, guint32 n_others, const char *example)
{
  guint tenths = (guint64) (n_all - n_others) * 1000 / n_all;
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

static gboolean
is_in_key (const Advisor *advisor)
{
  for (guint i = 0; i < advisor->profile->key->len; i++)
    if (g_array_index (advisor->profile->key, guint, i) == (guint) advisor->index)
      return TRUE;
  return FALSE;
}

static void
suggest_key (Advisor *advisor)
{
  const LgProfile *profile = advisor->profile;
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *n_rows = lg_count_format_fixed (profile->n_rows);
  g_autofree char *n_keys = lg_count_format_fixed (profile->n_keys);
  const char *evidence;

  if (profile->key->len == 0)
    return;
  for (guint i = 0; i < profile->key->len; i++)
    g_string_append_printf (names, "%s“%s”", i > 0 ? " + " : "",
                            profile->columns[g_array_index (profile->key, guint, i)].name);
  evidence =
      profile->n_keys_is_exact
          ? ngettext ("%s row has %s key.", "%s rows have %s different keys.", profile->n_rows)
          : _ ("%s rows have about %s different keys.");
  advisor->index = (int) g_array_index (profile->key, guint, 0);
  add (advisor, LG_SUGGESTION_KEY, TRUE, g_strdup_printf (_ ("%s identifies a row"), names->str),
       g_strdup_printf (evidence, n_rows, n_keys));
}

static void
suggest_type (Advisor *advisor)
{
  const LgColumnProfile *column = advisor->column;
  g_autofree char *share = NULL;

  if (column->type == LG_TYPE_TEXT)
    return;
  share = dup_evidence (_ (type_words[column->type].share), column->n_values, column->n_strays,
                        column->stray);
  add (
      advisor, LG_SUGGESTION_TYPE, TRUE,
      g_strdup_printf (_ (type_words[column->type].title), column->name),
      column->two_readings == NULL
          ? g_steal_pointer (&share)
          : g_strdup_printf (
              _ ("%s A value such as “%s” has two readings, and is a finding until one is chosen."),
              share, column->two_readings));
}

static void
suggest_required (Advisor *advisor)
{
  const LgColumnProfile *column = advisor->column;
  guint32 n_rows = advisor->profile->n_rows;

  if (column->n_empty <= n_rows / 100 && !is_in_key (advisor))
    add (advisor, LG_SUGGESTION_REQUIRED, column->n_empty == 0 && n_rows >= ENOUGH_ROWS,
         g_strdup_printf (_ ("“%s” is required"), column->name),
         dup_evidence (_ ("%s of %s cells are filled"), n_rows, column->n_empty, NULL));
}

static int
compare_values (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

GPtrArray *
lg_suggest_list_values (const LgColumnProfile *column, guint32 *n_others)
{
  g_autoptr (GHashTable) commonest = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *values = g_ptr_array_new_with_free_func (g_free);

  *n_others = 0;
  for (guint i = 0; i < column->commonest->len; i++)
    {
      LgFrequency *tally = &g_array_index (column->commonest, LgFrequency, i);
      g_autofree char *key = lg_text_dup_header_key (tally->label);
      const LgFrequency *alike = g_hash_table_lookup (commonest, key);

      if (alike == NULL)
        g_hash_table_insert (commonest, g_steal_pointer (&key), tally);
      if (alike != NULL && alike->count / MISSPELLING_RARITY >= tally->count)
        *n_others += tally->count;
      else
        g_ptr_array_add (values, g_strdup (tally->label));
    }
  g_ptr_array_sort (values, compare_values);
  return values;
}

static gboolean
suggest_lookup (Advisor *advisor)
{
  const LgColumnProfile *column = advisor->column;
  guint32 repeats = column->n_values / column->n_distinct;
  g_autoptr (GPtrArray) values = NULL;
  g_autofree char *share = NULL;
  g_autofree char *listed = NULL;
  guint32 n_others, n_values;

  if (column->n_distinct > LG_PROFILE_COMMONEST || repeats < REPEATS_TO_OFFER)
    return FALSE;
  values = lg_suggest_list_values (column, &n_others);
  n_values = values->len;
  for (guint i = 0; i < n_values; i++)
    if (strlen (g_ptr_array_index (values, i)) >= LG_FREQUENT_MAX_SIZE)
      return FALSE;
  g_ptr_array_add (values, NULL);
  listed = g_strjoinv ("”, “", (char **) values->pdata);
  share = dup_evidence (_ ("%s of %s values are in the list"), column->n_values, n_others, NULL);
  add (
      advisor, LG_SUGGESTION_LOOKUP,
      repeats >= REPEATS_TO_TICK && n_values > 1 && !is_in_key (advisor),
      g_strdup_printf (ngettext ("“%s” has %u allowed value", "“%s” is one of %u values", n_values),
                       column->name, n_values),
      g_strdup_printf (_ ("%s The list is “%s”."), share, listed));
  return TRUE;
}

static gboolean
suggest_email (Advisor *advisor)
{
  const LgColumnProfile *column = advisor->column;
  LgSuggestion *suggestion;

  if (column->n_emails < 0.9 * column->n_values)
    return FALSE;
  suggestion = add (advisor, LG_SUGGESTION_PATTERN, TRUE,
                    g_strdup_printf (_ ("“%s” is an e-mail address"), column->name),
                    dup_evidence (_ ("%s of %s values are e-mail addresses"), column->n_values,
                                  column->n_values - column->n_emails, NULL));
  LG_PATTERN_RULE (add_rule (advisor, suggestion, &lg_pattern_rule, LG_IMPACT_REMOVE_ROW))
      ->pattern = g_strdup (LG_EMAIL_PATTERN);
  return TRUE;
}

static void
suggest_shape (Advisor *advisor)
{
  const LgColumnProfile *column = advisor->column;
  LgSuggestion *suggestion;

  if (column->n_shaped < 0.95 * column->n_values)
    return;
  suggestion =
      add (advisor, LG_SUGGESTION_PATTERN,
           column->n_values >= ENOUGH_ROWS && column->n_shaped >= 0.99 * column->n_values,
           g_strdup_printf (_ ("“%s” is a code of the form %s"), column->name, column->shape),
           dup_evidence (_ ("%s of %s values are of this form"), column->n_values,
                         column->n_values - column->n_shaped, NULL));
  LG_PATTERN_RULE (add_rule (advisor, suggestion, &lg_pattern_rule, LG_IMPACT_WARNING))->pattern =
      g_strdup (column->shape);
}

/* Returns: (transfer full): 0 if @number is not beyond it in @direction, else the next power of
 * ten. */
static char *
dup_round_limit (const char *number, int direction)
{
  gboolean is_negative = *number == '-';
  g_autofree char *zeros = NULL;

  if (is_negative != (direction < 0))
    return g_strdup ("0");
  number += is_negative;
  zeros = g_strnfill (*number == '0' ? 0 : strcspn (number, "."), '0');
  return g_strconcat (is_negative ? "-1" : "1", zeros, NULL);
}

static void
suggest_range (Advisor *advisor)
{
  const LgColumnProfile *column = advisor->column;
  gboolean is_number = lg_type_is_number (column->type);
  g_autofree char *count = lg_count_format_fixed (column->n_values - column->n_strays);
  LgSuggestion *suggestion;
  LgRule *rule;
  char *min, *max;

  if ((!is_number && column->type != LG_TYPE_DATE) || column->min == NULL || is_in_key (advisor)
      || column->two_readings != NULL || column->n_distinct < 2
      || (is_number && MAX (strcspn (column->min, "."), strcspn (column->max, ".")) > 17))
    return;
  min = is_number ? dup_round_limit (column->min, -1) : g_strdup_printf ("%.4s-01-01", column->min);
  max = is_number ? dup_round_limit (column->max, 1) : g_strdup_printf ("%.4s-12-31", column->max);

  /* Dates move on, so theirs would soon be out of date. */
  suggestion = add (
      advisor, LG_SUGGESTION_RANGE, is_number && column->n_values >= ENOUGH_ROWS,
      g_strdup_printf (_ ("“%s” is from %s to %s"), column->name, min, max),
      g_strdup_printf (_ ("The %s values run from %s to %s."), count, column->min, column->max));
  rule = add_rule (advisor, suggestion, &lg_range_rule, LG_IMPACT_WARNING);
  LG_RANGE_RULE (rule)->min.literal = min;
  LG_RANGE_RULE (rule)->max.literal = max;
}

static const char *
find_guarded_column (const LgCondition *condition)
{
  while (condition->children != NULL && condition->children->len > 0)
    condition = g_ptr_array_index (condition->children, 0);
  return condition->column;
}

static void
suggest_guards (Advisor *advisor)
{
  g_autoptr (LgConfig) config = lg_suggest_build_table (advisor->profile, advisor->list, "table");
  const LgTable *table = g_ptr_array_index (config->tables, 0);
  g_autoptr (GPtrArray) guards = lg_table_offer_guards (table);

  for (guint i = 0; i < guards->len && table->key->len > 0; i++)
    {
      const LgGuard *guard = g_ptr_array_index (guards, i);
      gint64 threshold = lg_threshold_resolve (guard->threshold, advisor->profile->n_rows);
      g_autofree char *n_rows = lg_count_format_fixed (advisor->profile->n_rows);
      g_autofree char *limit = lg_count_format_fixed (threshold);

      advisor->index = lg_table_find_column (table, find_guarded_column (guard->when));

      /* A row that lacks a required value is rejected before any guard sees it. */
      if (advisor->index >= 0 && lg_table_get_column (table, advisor->index)->required
          && guard->when->new_test != NULL
          && g_str_equal (guard->when->new_test->op->name, "is_null"))
        continue;
      add (advisor, LG_SUGGESTION_GUARD, threshold > 1,
           g_strdup (guard->name != NULL ? guard->name : guard->code),
           g_strdup_printf (
               _ ("With these %s rows stored, a load that does this to %s of them is stopped."),
               n_rows, limit))
          ->guard = lg_guard_copy (guard);
    }
}

GPtrArray *
lg_suggest (const LgProfile *profile)
{
  Advisor advisor = { profile, g_ptr_array_new_with_free_func (suggestion_free) };

  suggest_key (&advisor);
  for (advisor.index = 0; advisor.index < (int) profile->n_columns; advisor.index++)
    {
      advisor.column = &profile->columns[advisor.index];
      if (advisor.column->n_values == 0)
        continue;
      suggest_type (&advisor);
      suggest_required (&advisor);
      if (advisor.column->type != LG_TYPE_TEXT)
        suggest_range (&advisor);
      else if (!suggest_email (&advisor) && !suggest_lookup (&advisor))
        suggest_shape (&advisor);
    }
  suggest_guards (&advisor);
  return advisor.list;
}
