#include "rules/lg-plan-private.h"
#include "rules/lg-waiver-index-private.h"

#include <glib/gi18n-lib.h>

#include "model/gallery/lg-ready-forms.h"
#include "model/layouts/lg-upload-kinds.h"
#include "model/layouts/lg-upload-layout.h"
#include "model/lg-record-private.h"

gboolean
lg_columns_contain (const GArray *columns, guint column)
{
  for (guint i = 0; i < columns->len; i++)
    if (lg_columns_get (columns, i) == column)
      return TRUE;
  return FALSE;
}

gboolean
lg_columns_equal (const GArray *a, const GArray *b)
{
  return a->len == b->len
         && (a->len == 0 || memcmp (a->data, b->data, sizeof (guint) * a->len) == 0);
}

static void
add_column (GArray *columns, const LgTable *table, const char *name)
{
  int column = lg_table_find_column (table, name);

  if (column >= 0 && !lg_columns_contain (columns, column))
    g_array_append_val (columns, column);
}

static void
add_columns (GArray *columns, const LgTable *table, const GPtrArray *names)
{
  for (guint i = 0; i < names->len; i++)
    add_column (columns, table, names->pdata[i]);
}

static void
add_named_column (char **name, gpointer data)
{
  LgStep *step = data;

  add_column (step->columns, step->judge.table, *name);
}

static void
step_free (gpointer data)
{
  LgStep *step = data;

  g_free (step->info.code);
  g_free (step->info.name);
  g_free (step->info.tag);
  g_array_unref (step->columns);
  g_array_unref (step->context);
  g_array_unref (step->target_columns);
  g_free (step->message);
  g_ptr_array_unref (step->limits);
  lg_predicate_free (step->predicate);
  if (step->judge.free_state != NULL)
    g_clear_pointer (&step->judge.state, step->judge.free_state);
  lg_key_set_free (step->countries);
  g_clear_pointer (&step->waivers, g_hash_table_unref);
  g_free (step);
}

static LgStep *
add_step (LgPlan *plan, LgStepKind kind, const char *column)
{
  LgStep *step = g_new0 (LgStep, 1);

  step->kind = kind;
  step->index = plan->steps->len;
  step->column = lg_table_find_column (plan->table, column);
  step->columns = g_array_new (FALSE, FALSE, sizeof (guint));
  step->context = g_array_new (FALSE, FALSE, sizeof (guint));
  step->target_columns = g_array_new (FALSE, FALSE, sizeof (guint));
  step->limits = g_ptr_array_new ();
  step->judge =
      (LgJudge){ .config = plan->config,
                 .table = plan->table,
                 .column =
                     step->column >= 0 ? lg_table_get_column (plan->table, step->column) : NULL,
                 .index = step->column,
                 .columns = step->columns,
                 .now = plan->now,
                 .arena = plan->arena };
  add_column (step->columns, plan->table, column);
  g_ptr_array_add (plan->steps, step);
  return step;
}

/* Has @step judge by @kind. It looks at the columns that the kind's fields name in @item. */
static gboolean
prepare (LgStep *step, const LgKind *kind, gconstpointer item, GError **error)
{
  gboolean is_ready;

  step->judge.kind = kind;
  step->judge.item = item;
  for (const LgField *field = kind->fields;
       step->kind != LG_STEP_SQL && field != NULL && field->key != NULL; field++)
    lg_field_foreach_name (field, (gpointer) item, &lg_codec_column, add_named_column, step);
  is_ready = kind->prepare == NULL || kind->prepare (&step->judge, error);
  step->predicate = step->judge.predicate;
  return is_ready;
}

/* @constraint is NULL for a step that has its entry in the catalogue. */
static LgStep *
add_constraint (LgPlan *plan, LgStepKind kind, const LgKind *constraint, const LgColumn *column)
{
  LgStep *step = add_step (plan, kind, column->name);

  step->judge.kind = constraint;
  lg_catalogue_describe (step, column->name);
  step->info.impact = column->impact;
  return step;
}

static void
aim (LgStep *step, const char *table, const char *column)
{
  step->target = lg_config_find_table (step->judge.config, table);
  if (column != NULL)
    add_column (step->target_columns, step->target, column);
  else
    add_columns (step->target_columns, step->target, step->target->key);
}

static gboolean
add_judged_constraint (LgPlan *plan, const LgKind *kind, const LgColumn *column, GError **error)
{
  const LgLookup *lookup = lg_config_find_lookup (plan->config, column->lookup);
  LgStepKind step_kind = kind == &lg_required_constraint ? LG_STEP_REQUIRED : LG_STEP_CONSTRAINT;
  LgStep *step;

  if (kind == &lg_lookup_constraint)
    step_kind = lookup->table != NULL ? LG_STEP_TABLE_LOOKUP : LG_STEP_LOOKUP;
  step = add_constraint (plan, step_kind, kind, column);
  if (step_kind == LG_STEP_TABLE_LOOKUP)
    aim (step, lookup->table, lookup->column);
  return prepare (step, kind, column, error);
}

static void
add_country (LgPlan *plan, const LgColumn *column)
{
  LgStep *step = add_constraint (plan, LG_STEP_COUNTRY, NULL, column);

  step->info.impact = LG_IMPACT_REMOVE_VALUE;
  add_column (step->columns, plan->table, plan->table->country);
  step->countries = lg_judge_resolve_list (&step->judge, column->countries,
                                           lg_table_get_column (plan->table, plan->country)->type);
}

static void
limit_to_countries (LgPlan *plan, const LgStep *country)
{
  for (guint i = LG_N_FIXED_STEPS; i < plan->steps->len; i++)
    {
      LgStep *step = plan->steps->pdata[i];

      if (step != country && lg_columns_contain (step->columns, country->column))
        g_ptr_array_add (step->limits, country->countries);
    }
}

gboolean
lg_step_applies_in (const LgStep *step, LgCell country)
{
  for (guint i = 0; i < step->limits->len; i++)
    if (lg_key_set_find (step->limits->pdata[i], country) == LG_NO_ID)
      return FALSE;
  return TRUE;
}

gboolean
lg_plan_vets_countries (const LgPlan *plan)
{
  const LgColumn *column = lg_table_get_column (plan->table, plan->country);

  for (guint i = LG_N_FIXED_STEPS; i < plan->steps->len; i++)
    if (lg_plan_get_step (plan, i)->column == plan->country
        && lg_plan_get_step (plan, i)->rule == NULL && lg_plan_get_step (plan, i)->waivers != NULL)
      return FALSE;
  return (column->lookup != NULL || column->reference_table != NULL)
         && column->impact != LG_IMPACT_WARNING && column->impact != LG_IMPACT_REMOVE_COLUMN;
}

gboolean
lg_plan_knows_country (const LgPlan *plan, LgCell country)
{
  for (guint i = LG_N_FIXED_STEPS; i < plan->steps->len; i++)
    if (lg_plan_get_step (plan, i)->kind == LG_STEP_COUNTRY
        && lg_key_set_find (lg_plan_get_step (plan, i)->countries, country) != LG_NO_ID)
      return TRUE;
  return country.text != NULL && lg_plan_vets_countries (plan);
}

static gboolean
add_column_steps (LgPlan *plan, const LgColumn *column, GError **error)
{
  if (column->countries->len > 0)
    add_country (plan, column);
  for (const LgKind *const *kind = lg_constraint_kinds; *kind != NULL; kind++)
    if ((*kind)->judge != NULL && lg_column_has_constraint (column, *kind)
        && !add_judged_constraint (plan, *kind, column, error))
      return FALSE;
  if (column->reference_table != NULL)
    {
      LgStep *step = add_constraint (plan, LG_STEP_REFERENCE, NULL, column);

      aim (step, column->reference_table, column->reference_column);
      if (g_strcmp0 (plan->table->parent, column->name) == 0)
        plan->parent = step;
      add_constraint (plan, LG_STEP_PARENT_REJECTED, NULL, column)->target = step->target;
    }
  if (column->unique)
    add_constraint (plan, LG_STEP_UNIQUE, &lg_unique_constraint, column);
  return TRUE;
}

/* Results are kept by code, so a further reference of the same columns also names its table. */
static void
set_code_apart (const LgPlan *plan, LgStep *step)
{
  for (guint i = 0; i < step->index; i++)
    if (g_str_equal (lg_plan_get_step (plan, i)->info.code, step->info.code))
      {
        g_autofree char *taken = step->info.code;

        step->info.code = g_strconcat (taken, ":", step->target->name, NULL);
      }
}

static void
add_reference (LgPlan *plan, const LgReference *reference)
{
  g_autoptr (GString) subject = g_string_new (NULL);

  for (guint i = 0; i < reference->columns->len; i++)
    g_string_append_printf (subject, i > 0 ? "+%s" : "%s", (char *) reference->columns->pdata[i]);
  for (LgStepKind kind = LG_STEP_REFERENCE; kind <= LG_STEP_PARENT_REJECTED; kind++)
    {
      LgStep *step = add_step (plan, kind, reference->columns->pdata[0]);

      add_columns (step->columns, plan->table, reference->columns);
      lg_catalogue_describe (step, subject->str);
      step->info.impact = LG_IMPACT_REMOVE_ROW;
      aim (step, reference->table, NULL);
      set_code_apart (plan, step);
    }
}

static LgStepInfo
describe_listed (const char *code, const char *name, const char *tag, LgCategory category)
{
  return (LgStepInfo){ g_strdup (code), g_strdup (name != NULL ? name : code), g_strdup (tag),
                       category, category == LG_CATEGORY_GUARD ? LG_STAGE_GUARDS : LG_STAGE_RULES };
}

static gboolean
add_doubt (LgPlan *plan, const LgStep *of, GError **error)
{
  const LgRule *rule = of->rule;
  const LgKind *kind = rule->kind->get_doubt != NULL ? rule->kind->get_doubt (rule) : NULL;
  LgStep *step;

  if (kind == NULL)
    return TRUE;
  step = add_constraint (plan, LG_STEP_CONSTRAINT, kind, of->judge.column);
  g_free (step->info.code);
  step->info.code = g_strconcat (kind->name, ":", rule->code, NULL);
  step->info.impact = LG_IMPACT_WARNING;
  step->info.enabled = rule->enabled;
  step->info.built_in = step->info.situational = TRUE;
  step->doubted = rule;
  return prepare (step, kind, rule, error);
}

static gboolean
add_rule (LgPlan *plan, const LgRule *rule, GError **error)
{
  const LgTable *table = plan->table;
  LgStep *step = add_step (plan,
                           rule->kind->dup_clause != NULL         ? LG_STEP_SQL
                           : rule->kind == &lg_columns_exist_rule ? LG_STEP_COLUMNS_EXIST
                                                                  : LG_STEP_RULE,
                           rule->column);

  step->rule = rule;
  step->info = describe_listed (rule->code, rule->name, rule->tag != NULL ? rule->tag : _ ("Rules"),
                                LG_CATEGORY_RULE);
  step->info.impact = rule->impact;
  step->info.enabled = rule->enabled;
  add_columns (step->context, table, rule->context);
  if (step->kind == LG_STEP_COLUMNS_EXIST)
    g_array_set_size (step->columns, 0);
  for (guint i = 0; step->kind == LG_STEP_SQL && i < plan->n_columns; i++)
    if (lg_sql_mentions (lg_rule_get_sql (rule), lg_table_get_column (table, i)->name))
      add_column (step->columns, table, lg_table_get_column (table, i)->name);
  return prepare (step, rule->kind, rule, error) && add_doubt (plan, step, error);
}

static const char *
find_checked_column (const LgCheck *check)
{
  for (LgFieldIter at = { &lg_check_record, check->kind }; lg_field_iter_next (&at);)
    if (g_str_equal (at.field->key, "column"))
      return LG_SLOT (char *, at.field, check);
  return NULL;
}

static gboolean
add_check (LgPlan *plan, const LgCheck *check, gboolean is_built_in, GError **error)
{
  LgStep *step = add_step (plan, LG_STEP_CHECK, find_checked_column (check));
  const char *name = check->name != NULL ? check->name : lg_check_get_label (check);

  step->check = check;
  step->info = describe_listed (check->code, name, _ ("File Rules"), LG_CATEGORY_CHECK);
  step->info.impact = check->impact;
  step->info.enabled = check->enabled;
  step->info.built_in = is_built_in;
  return prepare (step, check->kind, check, error);
}

/* @built_in is NULL for a listed guard. */
static gboolean
add_guard (LgPlan *plan, const LgGuard *guard, const LgBuiltInGuard *built_in, GError **error)
{
  LgStep *step = add_step (plan, LG_STEP_GUARD, NULL);

  step->guard = guard;
  step->built_in_guard = built_in;
  step->info = describe_listed (guard->code, guard->name, _ ("Guards"), LG_CATEGORY_GUARD);
  step->info.impact = guard->reject_below_threshold ? LG_IMPACT_REMOVE_ROW : LG_IMPACT_WARNING;
  step->info.enabled = guard->enabled;
  step->info.built_in = built_in != NULL;
  if (lg_step_counts_cleared (step))
    return TRUE;
  lg_condition_foreach_column (guard->when, add_named_column, step);
  step->predicate = lg_predicate_compile (guard->when, plan->table, plan->now, error);
  return step->predicate != NULL;
}

static gboolean
is_listed (const LgTable *table, const char *code)
{
  return lg_table_find_check (table, code) != NULL || lg_table_find_guard (table, code) != NULL
         || lg_table_find_rule (table, code) != NULL;
}

static void
add_defaults (LgPlan *plan)
{
  for (const LgKind *const *kind = lg_check_kinds; *kind != NULL; kind++)
    if (((*kind)->flags & LG_KIND_BUILT_IN) && !is_listed (plan->table, (*kind)->name))
      {
        LgCheck *check = lg_check_new (*kind, (*kind)->name);

        g_ptr_array_add (plan->own_checks, check);
        add_check (plan, check, TRUE, NULL);
      }
  for (const LgBuiltInGuard *built_in = lg_built_in_guards; built_in->code != NULL; built_in++)
    if (!is_listed (plan->table, built_in->code))
      {
        LgGuard *guard = lg_built_in_guard_dup_listed (built_in, plan->table);

        g_ptr_array_add (plan->own_guards, guard);
        add_guard (plan, guard, built_in, NULL);
      }
}

/* Without its value, no other cell of the row can be judged. */
static gboolean
is_indispensable (const LgPlan *plan, int column)
{
  return column == plan->country || lg_columns_contain (plan->key, column);
}

LgPlan *
lg_plan_compile (const LgConfig *config, const LgTable *table, gint64 now, GError **error)
{
  g_autoptr (LgPlan) plan = g_new0 (LgPlan, 1);

  plan->config = config;
  plan->table = table;
  plan->now = now;
  plan->n_columns = table->columns->len;
  plan->country = lg_table_find_column (table, table->country);
  plan->key = g_array_new (FALSE, FALSE, sizeof (guint));
  plan->steps = g_ptr_array_new_with_free_func (step_free);
  plan->own_checks = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_check_free);
  plan->own_guards = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_guard_free);
  plan->arena = lg_arena_new ();
  add_columns (plan->key, table, table->key);

  for (LgStepKind kind = 0; kind < LG_N_FIXED_STEPS; kind++)
    lg_catalogue_describe (add_step (plan, kind, NULL), NULL);
  for (guint i = 0; i < plan->n_columns; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      LgStep *step = add_constraint (plan, LG_STEP_TYPE, NULL, column);

      if (is_indispensable (plan, (int) i))
        step->info.impact = MAX (column->impact, LG_IMPACT_REMOVE_VALUE);
      step->info.built_in = column->type == LG_TYPE_TEXT;
    }
  for (guint i = 0; i < plan->n_columns; i++)
    if (!add_column_steps (plan, lg_table_get_column (table, i), error))
      return NULL;
  for (guint i = 0; i < table->references->len; i++)
    add_reference (plan, table->references->pdata[i]);
  for (guint i = 0; i < table->rules->len; i++)
    if (!add_rule (plan, table->rules->pdata[i], error))
      return NULL;
  for (guint i = 0; i < table->checks->len; i++)
    if (!add_check (plan, table->checks->pdata[i], FALSE, error))
      return NULL;
  for (guint i = 0; i < table->guards->len; i++)
    if (!add_guard (plan, table->guards->pdata[i], NULL, error))
      return NULL;
  add_defaults (plan);
  lg_plan_index_waivers (plan);

  for (guint i = 0; i < plan->steps->len; i++)
    {
      lg_catalogue_word (plan->steps->pdata[i], table);
      if (lg_plan_get_step (plan, i)->kind == LG_STEP_COUNTRY)
        limit_to_countries (plan, lg_plan_get_step (plan, i));
    }
  return g_steal_pointer (&plan);
}

static void
add_layout_step (LgPlan *plan, const LgKind *kind, const LgUploadLayout *layout,
                 const LgColumn *column)
{
  LgStep *step = add_constraint (plan, LG_STEP_CONSTRAINT, kind, column);

  step->info.impact = kind == &lg_layout_constraint ? LG_IMPACT_REMOVE_ROW : LG_IMPACT_WARNING;
  prepare (step, kind, layout, NULL);
  lg_catalogue_word (step, plan->table);
}

void
lg_plan_add_layout (LgPlan *plan, const char *name)
{
  const LgUploadLayout *layout = lg_table_find_layout (plan->table, name);

  for (guint i = 0; layout != NULL && layout->rows != LG_UPLOAD_DELETED && i < plan->n_columns; i++)
    {
      const LgColumn *column = lg_table_get_column (plan->table, i);
      gboolean is_written = FALSE, may_shorten = FALSE;

      for (guint place = 0; place < layout->columns->len; place++)
        {
          const LgUploadColumn *written = layout->columns->pdata[place];
          gboolean is_it = g_strcmp0 (written->column, column->name) == 0;

          is_written |= is_it;
          may_shorten |= is_it && written->shorten;
        }
      if (is_written)
        add_layout_step (plan, &lg_layout_constraint, layout, column);
      if (may_shorten)
        add_layout_step (plan, &lg_shortened_constraint, layout, column);
    }
}

void
lg_plan_free (LgPlan *plan)
{
  if (plan == NULL)
    return;
  g_ptr_array_unref (plan->steps);
  g_array_unref (plan->key);
  g_ptr_array_unref (plan->own_checks);
  g_ptr_array_unref (plan->own_guards);
  lg_arena_free (plan->arena);
  g_free (plan);
}

const GPtrArray *
lg_plan_list_steps (const LgPlan *plan)
{
  return plan->steps;
}

LgImpact
lg_step_get_effect (const LgStep *step, const LgPlan *plan, LgImpact impact)
{
  if (impact == LG_IMPACT_WARNING
      || (step->kind == LG_STEP_CHECK && impact != LG_IMPACT_REMOVE_ROW))
    return LG_IMPACT_WARNING;
  if (step->column < 0 || lg_columns_contain (plan->key, step->column))
    return LG_IMPACT_REMOVE_ROW;
  if (impact == LG_IMPACT_REMOVE_VALUE && !is_indispensable (plan, step->column)
      && (step->kind == LG_STEP_COUNTRY
          || !lg_table_get_column (plan->table, step->column)->required))
    return LG_IMPACT_REMOVE_VALUE;
  return impact == LG_IMPACT_REMOVE_COLUMN ? impact : LG_IMPACT_REMOVE_ROW;
}
