/* What waivers do to a load's findings. */
#include "job/state/lg-waiving-private.h"

#include <glib/gi18n-lib.h>

LgRuling
lg_ruling_under_cover (LgRuling ruling, const LgCover *cover)
{
  if (lg_cover_holds (cover))
    ruling.impact = ruling.effect = LG_IMPACT_WARNING;
  ruling.cover = cover;
  return ruling;
}

const LgCover *
lg_load_find_cover (const LgLoad *load, const LgStep *step, const LgFinding *finding)
{
  guint32 id;
  LgCell text = lg_cell_from_string (finding->value), value = LG_CELL_NULL;

  if (step->waivers == NULL || finding->index == LG_NO_ROW)
    return NULL;
  id = lg_load_get_key_id (load, finding->index);

  /* After the scan a finding shows the value, and no longer the cell. */
  if (text.text != NULL && step->column >= 0
      && lg_spelling_parse (&(LgSpelling){ lg_table_get_column (load->table, step->column)->type },
                            text, load->arena, &value)
             != LG_PROBLEM_NONE)
    value = LG_CELL_NULL;
  return lg_step_find_cover (step, id != LG_NO_ID ? lg_load_get_key (load, id) : LG_CELL_NULL, text,
                             value);
}

void
lg_load_show_cover (LgLoad *load, LgFinding *finding, const LgCover *cover)
{
  if (cover->has_ended)
    finding->message = lg_arena_printf (load->arena, _ ("%s Its waiver ended on %s."),
                                        finding->message, cover->waiver->until);
  else
    finding->waiver = cover->waiver->code;
}

void
lg_load_count_waived (LgLoad *load)
{
  LgTableResult *result = load->result;
  g_autoptr (GHashTable) uses = NULL;

  if (load->table->waivers->len == 0)
    return;
  uses = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < load->table->waivers->len; i++)
    {
      const LgWaiver *waiver = load->table->waivers->pdata[i];
      LgWaiverUse *use = lg_record_new_named (&lg_waiver_use_record, NULL, waiver->code);

      use->rule = g_strdup (waiver->rule);
      use->reason = g_strdup (waiver->reason);
      use->until = g_strdup (waiver->until);
      use->ended = lg_waiver_count_days_left (waiver, load->job->now) < 0;
      g_ptr_array_add (result->waivers, use);
      g_hash_table_insert (uses, use->code, use);
    }
  for (guint32 i = 0; i < lg_finding_list_get_size (result->findings); i++)
    {
      LgFinding finding;

      lg_finding_list_get (result->findings, i, &finding);
      if (finding.waiver != NULL)
        ((LgWaiverUse *) g_hash_table_lookup (uses, finding.waiver))->count++;
    }
  for (guint i = 0; i < result->waivers->len; i++)
    {
      const LgWaiverUse *use = result->waivers->pdata[i];
      LgRuleResult *rule = lg_table_result_find_rule (result, use->rule);

      if (rule != NULL)
        rule->waived += use->count;
    }
}
