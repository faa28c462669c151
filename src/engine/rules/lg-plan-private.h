#pragma once

#include "model/kinds/lg-kinds-private.h"
#include "model/lg-built-in-guards.h"
#include "rules/lg-plan.h"

typedef enum
{
  /* Every plan starts with one step of each of these kinds, so the kind is also the step's index.
   */
  LG_STEP_DUPLICATE_HEADER,
  LG_STEP_MISSING_KEY_COLUMN,
  LG_STEP_RENAMED_COLUMN,
  LG_STEP_MISSING_COLUMN,
  LG_STEP_UNKNOWN_COLUMN,
  LG_STEP_EXTRA_CELLS,
  LG_STEP_MISSING_CELLS,
  LG_STEP_BAD_QUOTE,
  LG_STEP_BAD_JSON,
  LG_STEP_TOTALS_ROW,
  LG_STEP_CUT_OFF,
  LG_STEP_KEY_MISSING,
  LG_STEP_KEY_DUPLICATE,
  LG_STEP_KEY_UNKNOWN,
  LG_STEP_KEY_REFERENCED,
  LG_STEP_KEY_UNREADABLE,
  LG_STEP_KEY_SUBSCRIBED, /* this and those below it are situational */
  LG_STEP_FOOTER_IS_DATA,
  LG_STEP_CUSTOM_KEY_UNKNOWN,
  LG_STEP_CUSTOM_KEY_TAKEN,
  LG_STEP_CUSTOM_KEY_CLAIMED,
  LG_STEP_PAIR_SURVIVOR,
  LG_STEP_PAIR_CYCLE,
  LG_STEP_DOWNLOAD_AMBIGUOUS,
  LG_STEP_NOT_ACCEPTED,
  LG_STEP_INHERIT_CYCLE,
  LG_STEP_DERIVED_INVALID,
  LG_N_FIXED_STEPS,

  LG_STEP_TYPE = LG_N_FIXED_STEPS,
  LG_STEP_COUNTRY,
  LG_STEP_REQUIRED,
  LG_STEP_LOOKUP,
  LG_STEP_TABLE_LOOKUP,
  LG_STEP_REFERENCE,
  LG_STEP_PARENT_REJECTED, /* always follows its reference */
  LG_STEP_UNIQUE,
  LG_STEP_CONSTRAINT, /* any other, which its kind judges */

  LG_STEP_COLUMNS_EXIST,
  LG_STEP_SQL,
  LG_STEP_RULE, /* any other, likewise */

  LG_STEP_CHECK,
  LG_STEP_GUARD,
} LgStepKind;

/* See lg-waiver-index-private.h. */
typedef struct _LgCover LgCover;

typedef struct
{
  LgStepInfo info;
  LgStepKind kind;
  guint index;
  int column;      /* the one that its findings name and its impact falls on; or -1 */
  GArray *columns; /* guint: all that it looks at */
  GArray *context; /* guint */
  char *message;   /* {0} is the value; NULL if the runner words each finding */

  LgJudge judge; /* of a rule, check or constraint; other steps' has no kind */
  const LgRule *rule;
  const LgRule *doubted; /* the rule, just before it, whose unjudged rows it finds */
  const LgCheck *check;
  const LgGuard *guard;
  const LgBuiltInGuard *built_in_guard; /* or NULL */
  LgPredicate *predicate;
  LgKeySet *countries;    /* those in which a country step's column is available */
  GPtrArray *limits;      /* LgKeySet: the countries of each of its columns that has any */
  GHashTable *waivers;    /* LgCover; NULL if it has none */
  const LgTable *target;  /* of a reference, or a lookup from a table */
  GArray *target_columns; /* guint */
} LgStep;

struct _LgPlan
{
  const LgConfig *config;
  const LgTable *table;
  gint64 now;
  guint n_columns;
  GArray *key; /* guint */
  GPtrArray *steps;
  const LgStep *parent; /* the reference that makes these rows sub-objects, or NULL */
  int country;          /* its column, or -1 */
  GPtrArray *own_checks;
  GPtrArray *own_guards;
  LgArena *arena;
};

static inline const LgStep *
lg_plan_get_step (const LgPlan *plan, guint index)
{
  return plan->steps->pdata[index];
}

static inline guint
lg_columns_get (const GArray *columns, guint position)
{
  return g_array_index (columns, guint, position);
}

static inline gboolean
lg_step_has_flag (const LgStep *step, LgKindFlags flag)
{
  return step->judge.kind != NULL && (step->judge.kind->flags & flag) != 0;
}

/* Returns: whether it is the step with this @code (nullable), or a part of it. */
static inline gboolean
lg_step_belongs_to (const LgStep *step, const char *code)
{
  return g_strcmp0 (code, step->doubted != NULL ? step->doubted->code : step->info.code) == 0;
}

/* A formula is also judged in SQL, but is in all else like other rules. */
static inline gboolean
lg_step_is_sql_rule (const LgStep *step)
{
  return step->judge.kind == &lg_sql_rule;
}

static inline gboolean
lg_step_can_be_overridden (const LgStep *step)
{
  return step->check != NULL || step->guard != NULL || step->kind == LG_STEP_KEY_UNREADABLE;
}

/* Such a guard has no condition and no columns of its own: it watches each column apart. */
static inline gboolean
lg_step_counts_cleared (const LgStep *step)
{
  return step->built_in_guard != NULL && step->built_in_guard->counts_cleared;
}

/* Returns: whether all the step's columns are available for a row of @country. */
gboolean lg_step_applies_in (const LgStep *step, LgCell country);

/* Returns: whether a row is rejected if its country is not in a list or table of them. */
gboolean lg_plan_vets_countries (const LgPlan *plan);

/* Returns: whether an accepted row's @country can be told from a slip: it is vetted, or some column
 * is available in it. */
gboolean lg_plan_knows_country (const LgPlan *plan, LgCell country);

/* Returns: what a finding of @step with @impact does to its own row. */
LgImpact lg_step_get_effect (const LgStep *step, const LgPlan *plan, LgImpact impact);

gboolean lg_columns_contain (const GArray *columns, guint column);
gboolean lg_columns_equal (const GArray *a, const GArray *b);

/* Names a built-in step. @subject is its column or columns, or NULL for a fixed step. */
void lg_catalogue_describe (LgStep *step, const char *subject);

/* Returns: (transfer full): what is wrong where the step has findings: "Total is not a number". */
char *lg_step_dup_failure_title (const LgStep *step);

/* Sets the step's message, unless the runner words each finding. */
void lg_catalogue_word (LgStep *step, const LgTable *table);

/* Returns: @message with each {0} replaced by @value. */
const char *lg_catalogue_fill (const char *message, LgCell value, LgArena *arena);

/* Judges rows by a step that needs nothing but the rows. Fills @hits with those that break it.
 * @trace is as for lg_predicate_evaluate(). Returns: how many do. */
guint lg_step_judge (const LgStep *step, LgValues *rows, guint32 *hits, guint8 *trace);
const char *lg_step_word_finding (const LgStep *step, const LgValues *rows, guint row);
gboolean lg_step_judges_rows_alone (const LgStep *step);

/* Returns: whether it is about how a value was written, which a stored value no longer tells. */
gboolean lg_step_judges_spelling (const LgStep *step, const LgPlan *plan);

/* Returns: how many of its first columns leave a step in SQL unknown if they have a type finding.
 */
static inline guint
lg_sql_step_count_vital_columns (const LgStep *step)
{
  return lg_step_is_sql_rule (step) && step->column >= 0 ? 1 : step->columns->len;
}
