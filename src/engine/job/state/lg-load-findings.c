/* Recording what a step finds, and its impact. */
#include "job/state/lg-job-private.h"

#include <glib/gi18n-lib.h>

#include "read/workbook/lg-sheet.h"

static void
end_step (LgLoad *load, const LgStep *step, LgRuleStatus status, const char *reason)
{
  LgTally *tally = &load->tallies[step->index];

  tally->runs = FALSE;
  tally->result->status = status;
  g_free (tally->result->reason);
  tally->result->reason = g_strdup (reason);
}

void
lg_load_skip_step (LgLoad *load, const LgStep *step, const char *reason)
{
  end_step (load, step, LG_RULE_NOT_RUN, reason);
}

void
lg_load_fail_step (LgLoad *load, const LgStep *step, const char *reason)
{
  end_step (load, step, LG_RULE_ERROR, reason);
}

static const char *
format_key_json (LgLoad *load, guint32 id)
{
  guint n_parts = load->plan->key->len;
  LgCell *parts;

  if (id == LG_NO_ID)
    return NULL;
  parts = lg_arena_array (load->arena, LgCell, n_parts);
  lg_key_unpack (lg_load_get_key (load, id), parts, n_parts);
  lg_key_append_json (g_string_truncate (load->scratch, 0), parts, n_parts);
  return load->scratch->str;
}

static void
blame (guint8 *flags, LgStage stage)
{
  guint blamed = *flags >> LG_ROW_STAGE_SHIFT;

  if (blamed == 0 || stage + 1 < blamed)
    *flags = (*flags & ((1 << LG_ROW_STAGE_SHIFT) - 1)) | (stage + 1) << LG_ROW_STAGE_SHIFT;
}

static LgImpact
choose_impact (const LgLoad *load, const LgStep *step, guint32 index)
{
  LgImpact impact = load->tallies[step->index].result->impact;
  gboolean spares_row = impact == LG_IMPACT_REMOVE_VALUE || impact == LG_IMPACT_REMOVE_COLUMN;

  return spares_row && index < load->rows->len
                 && lg_load_get_effect (load, step) == LG_IMPACT_REMOVE_ROW
             ? LG_IMPACT_REMOVE_ROW
             : impact;
}

void
lg_load_record (LgLoad *load, const LgStep *step, LgFinding *finding)
{
  LgTally *tally = &load->tallies[step->index];

  finding->table = load->table->name;
  finding->rule = step->info.code;
  finding->tag = step->rule != NULL ? step->rule->tag : NULL;
  if (finding->impact != LG_IMPACT_REMOVE_ROW)
    finding->impact = choose_impact (load, step, finding->index);
  if (finding->column == NULL && step->column >= 0)
    finding->column = lg_load_get_column_name (load, step->column);
  if (finding->message == NULL)
    finding->message =
        lg_catalogue_fill (step->message, lg_cell_from_string (finding->value), load->arena);
  if (finding->index != LG_NO_ROW && finding->key == NULL)
    finding->key = format_key_json (load, lg_load_get_key_id (load, finding->index));
  if (finding->index < load->rows->len)
    {
      const char *sheet = lg_reader_find_sheet (load->reader, finding->index);

      if (sheet != NULL)
        finding->message =
            lg_arena_printf (load->arena, _ ("Sheet “%s”: %s"), sheet, finding->message);
      finding->row = lg_load_get_row (load, finding->index)->row;
      finding->line = lg_load_get_row (load, finding->index)->line;
      if (finding->impact >= LG_IMPACT_REMOVE_ROW)
        blame (lg_load_get_flags (load, finding->index), step->info.stage);
    }

  tally->result->count++;
  if (tally->first_message == NULL)
    tally->first_message = g_strdup (finding->message);
  if (tally->result->status != LG_RULE_ERROR)
    tally->result->status = LG_RULE_VIOLATED;
  if (!tally->muted)
    lg_finding_list_append (load->result->findings, finding);
  lg_arena_reset (load->arena);
}

void
lg_load_record_whole (LgLoad *load, const LgStep *step, const char *column, const char *value,
                      const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  lg_load_record (
      load, step,
      &(LgFinding){ .index = LG_NO_ROW, .column = column, .value = value, .message = message });
}

LgImpact
lg_load_get_effect (const LgLoad *load, const LgStep *step)
{
  LgImpact effect =
      lg_step_get_effect (step, load->plan, load->tallies[step->index].result->impact);

  if ((effect != LG_IMPACT_REMOVE_VALUE && effect != LG_IMPACT_REMOVE_COLUMN)
      || lg_load_gives_column (load, step->column) || step->kind == LG_STEP_COUNTRY)
    return effect;

  /* The value is a stored one, which is not the extract's to remove. The column is left out
   * already, but an added row cannot do without a required one. */
  return effect == LG_IMPACT_REMOVE_VALUE || step->kind == LG_STEP_REQUIRED ? LG_IMPACT_REMOVE_ROW
                                                                            : LG_IMPACT_WARNING;
}

gboolean
lg_load_gives_any_column (const LgLoad *load, const LgStep *step)
{
  for (guint i = 0; i < step->columns->len; i++)
    if (lg_load_gives_column (load, lg_columns_get (step->columns, i)))
      return TRUE;
  return step->columns->len == 0;
}

void
lg_load_reject (LgLoad *load, guint32 index)
{
  guint32 key = lg_load_get_row (load, index)->key;

  *lg_load_get_flags (load, index) |= LG_ROW_REJECTED;
  if (key < load->n_stored && lg_load_get_owner (load, key) == index
      && load->fates[key] == LG_STORED_GOES)
    load->fates[key] = LG_STORED_STAYS;
}

gboolean
lg_load_apply_impact (LgLoad *load, const LgStep *step, guint32 index)
{
  LgImpact effect = lg_load_get_effect (load, step);

  if (!lg_load_is_accepted (load, index))
    return FALSE;
  if (effect == LG_IMPACT_REMOVE_ROW)
    lg_load_reject (load, index);
  else if (effect == LG_IMPACT_REMOVE_VALUE)
    g_array_append_vals (load->removals, &(LgRemoval){ index, step->column }, 1);
  return effect == LG_IMPACT_REMOVE_ROW || effect == LG_IMPACT_REMOVE_VALUE;
}

const char *
lg_load_format_context (const LgLoad *load, const LgStep *step, const LgCell *cells,
                        GString *scratch, LgArena *arena)
{
  if (step->context->len == 0)
    return NULL;
  g_string_truncate (scratch, 0);
  for (guint i = 0; i < step->context->len; i++)
    {
      const char *name = lg_load_get_column_name (load, lg_columns_get (step->context, i));

      g_string_append_c (scratch, i == 0 ? '{' : ',');
      lg_cell_append_json (scratch, lg_cell_from_string (name));
      g_string_append_c (scratch, ':');
      lg_cell_append_json (scratch, cells[i]);
    }
  g_string_append_c (scratch, '}');
  return lg_arena_copy (arena, scratch->str, scratch->len).text;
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
  if (!removes_table || load->table_removed)
    return;
  load->table_removed = TRUE;
  for (guint32 index = 0; index < load->rows->len; index++)
    *lg_load_get_flags (load, index) |= LG_ROW_REJECTED;
  memset (load->fates, LG_STORED_STAYS, load->n_stored);
  lg_load_add_note (load, _ ("All rows of this table are rejected, as a rule’s impact says."));
}
