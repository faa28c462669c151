/* The rules judge what they could not see in the records: derived changes, stored values that stay
 * for bad cells, and the deletions in tables that SQL reads. A rule judges a row only if it looks
 * at a value that changes. */
#include "job/stages/lg-stages-private.h"
#include "job/state/lg-waiving-private.h"

#include "job/stages/lg-sql-tables-private.h"

typedef struct
{
  LgLoad *load;
  guint8 *holds_ids; /* per column */
  LgCell *now, *old, *seen;
  gboolean reads_deleted_rows; /* the step that is being judged */
} Judging;

static gboolean
may_be_unseen (const LgLoad *load, const LgChange *change)
{
  return change->kind != LG_CHANGE_DELETED
         && (change->index >= load->pass.rows->len || load->pass.kept_cells != NULL
             || change->new_values != lg_load_get_row (load, change->index)->values);
}

/* A copy whose origin is out of the job's sight is left empty. */
static gboolean
sees_all_origins (const LgLoad *load)
{
  for (const LgLink *link = load->related.origin_link; link != NULL;
       link = link->parent != link->child ? link->parent->related.origin_link : NULL)
    if (lg_job_explain_partial_view (load->job, link->parent->table) != NULL)
      return FALSE;
  return TRUE;
}

static gboolean
differs_from (const Judging *judging, const LgStep *step, guint32 values, LgCell *cells)
{
  int country = judging->load->plan->country;

  if (values == LG_NO_ID)
    return TRUE;
  lg_row_list_get (judging->load->changes->rows, values, cells);
  for (guint i = 0; i < step->columns->len; i++)
    if (!lg_cell_equal (judging->now[lg_columns_get (step->columns, i)],
                        cells[lg_columns_get (step->columns, i)]))
      return TRUE;
  return step->limits->len > 0 && !lg_cell_equal (judging->now[country], cells[country]);
}

static gboolean
awaits_generated_value (const Judging *judging, const LgStep *step, const LgChange *change)
{
  for (guint i = 0; i < step->columns->len; i++)
    {
      guint index = lg_columns_get (step->columns, i);
      const LgColumn *column = lg_table_get_column (judging->load->table, index);

      if (judging->now[index].text == NULL
              ? column->generate != NULL && change->kind == LG_CHANGE_ADDED
              : lg_load_is_placeholder (judging->load, (int) index, judging->now[index])
                    || ((int) index == step->column && judging->holds_ids[index]
                        && lg_id_is_temporary (column->type, judging->now[index])))
        return TRUE;
    }
  return FALSE;
}

static gboolean
looks_at_kept_value (const LgLoad *load, const LgStep *step, const LgChange *change)
{
  for (guint i = 0; load->pass.kept_cells != NULL && i < step->columns->len; i++)
    if (lg_key_set_find (load->pass.kept_cells,
                         LG_CELL_NAME (change->index, lg_columns_get (step->columns, i)))
        != LG_NO_ID)
      return TRUE;
  return FALSE;
}

/* A milder impact would give an accepted record its finding twice. */
static gboolean
reads_deleted_rows (const LgLoad *load, const LgStep *step)
{
  if (step->kind != LG_STEP_SQL || !load->tallies[step->index].runs
      || step->info.impact != LG_IMPACT_REMOVE_ROW)
    return FALSE;
  for (guint i = 0; i < load->job->loads->len; i++)
    {
      const LgLoad *other = lg_job_get_load (load->job, i);

      if (other != load && lg_sql_mentions (lg_rule_get_sql (step->rule), other->table->name))
        for (guint32 stored = 0; stored < other->n_stored; stored++)
          if (lg_load_is_going (other, stored))
            return TRUE;
    }
  return FALSE;
}

static gboolean
may_see_derived_values (const LgLoad *load, const LgStep *step)
{
  return load->related.may_derive || lg_load_has_ordinal (load, step->columns);
}

/* `required` lets a record's empty cell through if it is to be inherited or ranked. */
static gboolean
is_news (const Judging *judging, const LgStep *step, const LgChange *change)
{
  const LgLoad *load = judging->load;
  guint32 seen = change->index < load->pass.rows->len && step->kind != LG_STEP_REQUIRED
                     ? lg_load_get_row (load, change->index)->values
                     : LG_NO_ID;

  return (step->limits->len == 0 || lg_step_applies_in (step, judging->now[load->plan->country]))
         && !awaits_generated_value (judging, step, change)
         && differs_from (judging, step, change->old_values, judging->old)
         && (judging->reads_deleted_rows || looks_at_kept_value (load, step, change)
             || (may_see_derived_values (load, step)
                 && differs_from (judging, step, seen, judging->seen)));
}

static void
note_hit (const Judging *judging, const LgStep *step, guint32 position)
{
  LgLoad *load = judging->load;
  const LgChange *change = lg_load_get_change (load, position);

  lg_row_list_get (load->changes->rows, change->new_values, judging->now);
  if (is_news (judging, step, change))
    g_array_append_vals (load->pass.derived_hits, &(LgDerivedHit){ step, position }, 1);
}

static gboolean
judges_again (const LgLoad *load, const LgStep *step)
{
  return step->info.enabled && step->kind != LG_STEP_TYPE
         && !lg_step_judges_spelling (step, load->plan)
         && (may_see_derived_values (load, step) || load->pass.kept_cells != NULL
             || reads_deleted_rows (load, step));
}

static void
judge_batch (LgChangeBatch *batch, gpointer data)
{
  const Judging *judging = data;
  LgLoad *load = judging->load;
  guint32 hits[LG_CHANGE_BATCH_ROWS];

  for (guint i = LG_N_FIXED_STEPS; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_step (load, i);
      guint n_hits;

      if (!lg_step_judges_rows_alone (step) || !judges_again (load, step))
        continue;
      batch->rows.gave_up = FALSE;
      n_hits = lg_step_judge (step, &batch->rows, hits, NULL);
      if (batch->rows.gave_up)
        lg_load_fail_runaway (
            load, step,
            lg_load_get_change (load, batch->positions[batch->rows.runaway_row])->index);
      for (guint h = 0; h < n_hits; h++)
        note_hit (judging, step, batch->positions[hits[h]]);
    }
}

static gboolean
has_unseen_changes (const LgLoad *load)
{
  for (guint32 position = 0; position < load->changes->changes->len; position++)
    if (may_be_unseen (load, lg_load_get_change (load, position)))
      return TRUE;
  return FALSE;
}

static gboolean
judge_by_sql (Judging *judging, const LgStep *step, GError **error)
{
  LgLoad *load = judging->load;
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (step->kind != LG_STEP_SQL || !judges_again (load, step))
    return TRUE;
  judging->reads_deleted_rows = reads_deleted_rows (load, step);
  if (!judging->reads_deleted_rows && !has_unseen_changes (load))
    return TRUE;
  if (!lg_sql_rule_judge_changes (load, step, positions, error))
    return FALSE;
  for (guint i = 0; i < positions->len; i++)
    if (i == 0
        || g_array_index (positions, guint32, i) != g_array_index (positions, guint32, i - 1))
      note_hit (judging, step, g_array_index (positions, guint32, i));
  return TRUE;
}

static LgCell
get_value (const LgLoad *load, const LgDerivedHit *hit, LgCell *cells)
{
  int column = hit->step->column;

  lg_row_list_get (load->changes->rows, lg_load_get_change (load, hit->position)->new_values,
                   cells);
  return column >= 0 && cells[column].text != NULL
             ? lg_value_display (load->changes->types[column], cells[column])
             : LG_CELL_NULL;
}

static LgFinding
describe_hit (LgLoad *load, const LgDerivedHit *hit, LgCell *cells)
{
  return (LgFinding){ .index = lg_load_get_change (load, hit->position)->index,
                      .value = lg_arena_string (load->arena, get_value (load, hit, cells)) };
}

static gboolean
rejects_causes (LgLoad *load, const LgDerivedHit *hit, LgCell *cells)
{
  if (hit->step->waivers != NULL)
    {
      LgFinding finding = describe_hit (load, hit, cells);

      if (lg_cover_holds (lg_load_find_cover (load, hit->step, &finding)))
        return FALSE;
    }
  return lg_load_decide (load, hit->step, LG_BEARER_DERIVED).effect == LG_IMPACT_REMOVE_ROW;
}

static void
object (LgLoad *load, LgCell *cells)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GArray) objections = g_array_new (FALSE, FALSE, sizeof (LgObjection));

  for (guint i = 0; i < load->pass.derived_hits->len; i++)
    {
      const LgDerivedHit *hit = &g_array_index (load->pass.derived_hits, LgDerivedHit, i);
      LgObjection objection = { hit->position, hit->step };

      if (!rejects_causes (load, hit, cells))
        continue;
      objection.message = lg_load_word_invalid_row (
          load, lg_load_get_key_id (load, lg_load_get_change (load, hit->position)->index),
          lg_catalogue_fill (hit->step->message, get_value (load, hit, cells), arena), arena);
      g_array_append_val (objections, objection);
    }
  lg_load_reject_causes (load, objections, FALSE);
}

gboolean
lg_load_has_rules_to_judge_again (const LgLoad *load)
{
  for (guint i = LG_N_FIXED_STEPS; i < load->plan->steps->len; i++)
    if (judges_again (load, lg_load_get_step (load, i)))
      return TRUE;
  return FALSE;
}

gboolean
lg_load_judge_derived (LgLoad *load, GError **error)
{
  gsize n = load->n_columns;
  g_autofree LgCell *cells = g_new (LgCell, 3 * n);
  g_autofree guint8 *holds_ids = g_new (guint8, n);
  Judging judging = { load, holds_ids, cells, cells + n, cells + 2 * n };

  if (!sees_all_origins (load))
    return TRUE;
  for (guint i = 0; i < n; i++)
    holds_ids[i] = lg_column_holds_generated_keys (load->job->config, load->table,
                                                   lg_load_get_column_name (load, i));
  lg_load_visit_changes (load, may_be_unseen, judge_batch, &judging);
  for (guint i = LG_N_FIXED_STEPS; i < load->plan->steps->len; i++)
    if (!judge_by_sql (&judging, lg_load_get_step (load, i), error))
      return FALSE;
  object (load, cells);
  return TRUE;
}

void
lg_load_record_derived_hits (LgLoad *load)
{
  g_autofree LgCell *cells = g_new (LgCell, load->n_columns);

  for (guint i = 0; i < load->pass.derived_hits->len; i++)
    {
      const LgDerivedHit *hit = &g_array_index (load->pass.derived_hits, LgDerivedHit, i);
      LgRuleResult *result = load->tallies[hit->step->index].result;
      LgFinding finding = describe_hit (load, hit, cells);

      /* The job has settled with the hit, so there was no cause to reject. */
      if (rejects_causes (load, hit, cells))
        result->impact = LG_IMPACT_FAIL_JOB;
      if (result->status == LG_RULE_NOT_RUN)
        {
          g_clear_pointer (&result->reason, g_free);
          result->status = LG_RULE_PASSED;
        }
      lg_load_record (load, hit->step, &finding);
    }
}
