/* A step's name says what must hold. Lists of findings say instead what is wrong. */
#include "rules/lg-plan-private.h"

#include <glib/gi18n-lib.h>

#include "model/gallery/lg-ready-forms.h"
#include "model/kinds/lg-size-rules.h"
#include "model/kinds/lg-value-rules.h"
#include "model/kinds/lg-whole-checks.h"

/* {0} is the column, or the columns. Each table is by the name of a kind. */
typedef struct
{
  const char *kind;
  const char *title;
} Title;

static const Title constraint_titles[] = {
  { "required", N_ ("{0} has no value") },
  { "unique", N_ ("{0} is repeated") },
  { "lookup", N_ ("{0} is not in its list") },
  { "not_checked", N_ ("{0} could not be checked") },
  { "layout", N_ ("{0} does not fit the layout") },
  { "shortened", N_ ("{0} is cut short in the upload file") },
  { NULL },
};

static const Title rule_titles[] = {
  { "not_empty", N_ ("{0} has no value") },
  { "range", N_ ("{0} is out of range") },
  { "pattern", N_ ("{0} does not match its pattern") },
  { "length", N_ ("{0} has the wrong length") },
  { "digits", N_ ("{0} has too many digits") },
  { "formula", N_ ("{0} does not agree with its formula") },
  { "listed", N_ ("{0} is not in its list") },
  { "columns_exist", N_ ("A needed column is missing") },
  { NULL },
};

static const Title check_titles[] = {
  { "not_empty", N_ ("No rows") },
  { "row_count", N_ ("Too few rows since last time") },
  { "columns_kept", N_ ("A column is gone") },
  { "null_increase", N_ ("{0} is empty more often than last time") },
  { "fresh", N_ ("{0} is out of date") },
  { "no_duplicates", N_ ("{0} is repeated") },
  { "near_duplicates", N_ ("{0} is nearly repeated") },
  { "timestamps", N_ ("A timestamp is wrong") },
  { "total", N_ ("A control total is not met") },
  { "surprises", N_ ("Unlike the earlier deliveries") },
  { NULL },
};

static const char *const type_titles[] = {
  [LG_TYPE_TEXT] = N_ ("{0} holds an error"),
  [LG_TYPE_INTEGER] = N_ ("{0} is not a whole number"),
  [LG_TYPE_DECIMAL] = N_ ("{0} is not a number"),
  [LG_TYPE_BOOLEAN] = N_ ("{0} is neither yes nor no"),
  [LG_TYPE_DATE] = N_ ("{0} is not a date"),
  [LG_TYPE_TIME] = N_ ("{0} is not a time"),
  [LG_TYPE_DATETIME] = N_ ("{0} is not a date and time"),
};

static char *
dup_subject (const LgStep *step)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  if (step->column >= 0 && step->kind != LG_STEP_REFERENCE && step->kind != LG_STEP_PARENT_REJECTED)
    return g_strdup (step->judge.column->name);
  for (guint i = 0; i < step->columns->len; i++)
    g_ptr_array_add (
        names, lg_table_get_column (step->judge.table, lg_columns_get (step->columns, i))->name);
  g_ptr_array_add (names, NULL);
  return g_strjoinv (" + ", (GStrv) names->pdata);
}

static char *
fill (const char *title, const char *subject)
{
  g_autoptr (GString) filled = g_string_new (_ (title));

  g_string_replace (filled, "{0}", subject, 0);
  return g_strdup (filled->str);
}

/* Returns: (nullable): NULL for a kind that only its own condition can describe. */
static char *
fill_by_kind (const Title *titles, const LgStep *step, const char *subject)
{
  for (; titles->kind != NULL; titles++)
    if (g_str_equal (titles->kind, step->judge.kind->name))
      return fill (titles->title, subject);
  return NULL;
}

/* A suggested rule's name quotes its column, and quotes within quotes are hard to read. */
static char *
dup_unquoted_name (const LgStep *step)
{
  static const char *const quotes[] = { "“", "”", "„", "»", "«" };
  g_autoptr (GString) name = g_string_new (step->info.name);

  for (guint i = 0; i < G_N_ELEMENTS (quotes); i++)
    g_string_replace (name, quotes[i], "", 0);
  return g_strdup (name->str);
}

static char *
title_guard (const LgStep *step)
{
  g_autofree char *name = dup_unquoted_name (step);

  if (step->built_in_guard == NULL)
    /* Translators: the name of a guard. */
    return g_strdup_printf (_ ("Caught by “%s”"), name);
  return g_strdup (lg_step_counts_cleared (step) ? _ ("Too many values would be emptied")
                                                 : _ ("Too many rows would be deleted"));
}

static char *
title_unnamed_rule (const LgStep *step, const char *subject)
{
  const LgRule *rule = step->rule;
  LgReadyForm form = lg_rule_get_ready_form (rule, step->judge.table);

  if (form == LG_READY_REQUIRED_WHEN)
    return fill (N_ ("{0} has no value"), subject);
  if (form == LG_READY_DATE_ORDER)
    return g_strdup_printf (LG_RANGE_RULE (rule)->max.inclusive ? _ ("%s is after %s")
                                                                : _ ("%s is not before %s"),
                            subject, LG_RANGE_RULE (rule)->max.column);
  if (rule->kind == &lg_standard_rule)
    /* Translators: a column and a standard, as in "email is not an email address". */
    return g_strdup_printf (C_ ("failure", "%s is not %s"), subject,
                            lg_standard_get_noun (LG_STANDARD_RULE (rule)->standard));
  if (rule->kind == &lg_length_rule && LG_LENGTH_RULE (rule)->min <= 0)
    return fill (N_ ("{0} is too long"), subject);
  if (rule->kind == &lg_length_rule && LG_LENGTH_RULE (rule)->max < 0)
    return fill (N_ ("{0} is too short"), subject);
  return fill_by_kind (rule_titles, step, subject);
}

/* Returns: (nullable): NULL if the step's own name says most. */
static char *
title_by_kind (const LgStep *step, const char *subject)
{
  if (step->rule != NULL)
    return step->rule->name == NULL ? title_unnamed_rule (step, subject) : NULL;
  if (step->check != NULL)
    return step->check->name == NULL ? fill_by_kind (check_titles, step, subject) : NULL;
  switch (step->kind)
    {
    case LG_STEP_TYPE:
      return fill (type_titles[step->judge.column->type], subject);
    case LG_STEP_COUNTRY:
      return fill (N_ ("{0} is not available in the row’s country"), subject);
    case LG_STEP_REFERENCE:
      return g_strdup_printf (_ ("%s is not in “%s”"), subject, step->target->name);
    case LG_STEP_PARENT_REJECTED:
      return fill (N_ ("{0} refers to a rejected row"), subject);
    default:
      return fill_by_kind (constraint_titles, step, subject);
    }
}

char *
lg_step_dup_failure_title (const LgStep *step)
{
  g_autofree char *subject = NULL, *name = NULL;
  char *title;

  /* These are named for their faults already. */
  if (step->kind < LG_N_FIXED_STEPS)
    return g_strdup (step->info.name);
  if (step->guard != NULL)
    return title_guard (step);
  subject = dup_subject (step);
  if ((title = title_by_kind (step, subject)) != NULL)
    return title;
  name = dup_unquoted_name (step);
  /* Translators: the name of a rule. */
  return g_strdup_printf (_ ("Breaks “%s”"), name);
}
