/* The one place that decides what a finding does, for the scanners and for the later stages. */
#include "job/state/lg-waiving-private.h"

#include <glib/gi18n-lib.h>

static LgImpact
find_effect (const LgLoad *load, const LgStep *step, LgImpact impact)
{
  LgImpact effect = lg_step_get_effect (step, load->plan, impact);

  if ((effect != LG_IMPACT_REMOVE_VALUE && effect != LG_IMPACT_REMOVE_COLUMN)
      || lg_load_gives_column (load, step->column) || step->kind == LG_STEP_COUNTRY)
    return effect;

  /* The value is a stored one, which is not the extract's to remove. The column is left out
   * already, but an added row cannot do without a required one. */
  return effect == LG_IMPACT_REMOVE_VALUE || step->kind == LG_STEP_REQUIRED ? LG_IMPACT_REMOVE_ROW
                                                                            : LG_IMPACT_WARNING;
}

LgRuling
lg_load_decide (const LgLoad *load, const LgStep *step, LgBearer bearer)
{
  LgImpact impact = load->tallies[step->index].result->impact;
  gboolean spares_row = impact == LG_IMPACT_REMOVE_VALUE || impact == LG_IMPACT_REMOVE_COLUMN;
  LgImpact effect;

  if (bearer == LG_BEARER_OTHER)
    return (LgRuling){ impact, LG_IMPACT_WARNING };

  /* A derived value cannot be left out by itself. */
  if (bearer == LG_BEARER_DERIVED)
    return (LgRuling){ impact, impact == LG_IMPACT_WARNING || impact == LG_IMPACT_FAIL_JOB
                                   ? LG_IMPACT_WARNING
                                   : LG_IMPACT_REMOVE_ROW };
  effect =
      bearer == LG_BEARER_ERASING_RECORD ? LG_IMPACT_REMOVE_ROW : find_effect (load, step, impact);
  return (LgRuling){ spares_row && effect == LG_IMPACT_REMOVE_ROW ? effect : impact, effect };
}

gboolean
lg_load_enforce (LgLoad *load, const LgStep *step, LgFinding *finding)
{
  LgRuling ruling = lg_ruling_under_cover (lg_load_decide (load, step, LG_BEARER_RECORD),
                                           lg_load_find_cover (load, step, finding));

  lg_load_record_ruled (load, step, finding, ruling);
  if (!lg_load_is_accepted (load, finding->index))
    return FALSE;
  if (ruling.effect == LG_IMPACT_REMOVE_ROW)
    lg_load_reject (load, finding->index);
  else if (ruling.effect == LG_IMPACT_REMOVE_VALUE)
    g_array_append_vals (load->pass.removals, &(LgRemoval){ finding->index, step->column }, 1);
  return ruling.effect == LG_IMPACT_REMOVE_ROW || ruling.effect == LG_IMPACT_REMOVE_VALUE;
}

void
lg_load_reject (LgLoad *load, guint32 index)
{
  guint32 key = lg_load_get_row (load, index)->key;

  *lg_load_get_flags (load, index) |= LG_ROW_REJECTED;
  if (key < load->n_stored && lg_load_get_owner (load, key) == index
      && load->pass.fates[key] == LG_STORED_GOES)
    load->pass.fates[key] = LG_STORED_STAYS;
}

void
lg_load_apply_wide_impacts (LgLoad *load)
{
  gboolean removes_table = FALSE;

  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgRuleResult *rule = load->tallies[i].result;
      gboolean about_all_rows = lg_load_get_step (load, i)->kind == LG_STEP_COLUMNS_EXIST;

      removes_table |= rule->count > 0
                       && (rule->impact == LG_IMPACT_REMOVE_TABLE
                           || (about_all_rows && rule->impact == LG_IMPACT_REMOVE_ROW));
    }
  if (!removes_table || load->pass.table_removed)
    return;
  load->pass.table_removed = TRUE;
  for (guint32 index = 0; index < load->pass.rows->len; index++)
    *lg_load_get_flags (load, index) |= LG_ROW_REJECTED;
  memset (load->pass.fates, LG_STORED_STAYS, load->n_stored);
  lg_load_add_note (load, _ ("All rows of this table are rejected, as the consequence of a rule."));
}
