/* Recording what a step finds. */
#include "job/state/lg-waiving-private.h"

#include <glib/gi18n-lib.h>

#include "job/state/lg-time-limit-private.h"
#include "read/workbook/lg-sheet.h"
#include "value/lg-bounded.h"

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
  lg_load_blame_if_late (load, step);
  end_step (load, step, LG_RULE_ERROR, reason);
}

void
lg_load_fail_runaway (LgLoad *load, const LgStep *step, guint32 index)
{
  guint32 row = index < load->pass.rows->len ? lg_load_get_row (load, index)->row : 0;
  LgCell key = row == 0 ? lg_load_get_key (load, lg_load_get_key_id (load, index)) : LG_CELL_NULL;
  g_autofree char *reason = lg_dup_runaway_message (
      row > 0 ? row : index + 1, lg_load_format_key (load, load->plan->key, key, load->arena));

  if (load->tallies[step->index].result->status != LG_RULE_ERROR)
    lg_load_fail_step (load, step, reason);
}

void
lg_load_blame_if_late (const LgLoad *load, const LgStep *step)
{
  if (load->job->time_limit != NULL)
    lg_time_limit_blame (load->job->time_limit, load->table->name, step->info.code);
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

static void
count_finding (LgTally *tally, const LgFinding *finding)
{
  tally->result->count++;
  if (tally->first_message == NULL)
    tally->first_message = lg_dup_bounded (finding->message);
  if (tally->result->status != LG_RULE_ERROR)
    tally->result->status = LG_RULE_VIOLATED;
}

void
lg_load_record_ruled (LgLoad *load, const LgStep *step, LgFinding *finding, LgRuling ruling)
{
  LgTally *tally = &load->tallies[step->index];

  finding->table = load->table->name;
  finding->rule = step->info.code;
  finding->tag = step->rule != NULL ? step->rule->tag : NULL;
  finding->impact = ruling.impact;
  if (finding->column == NULL && step->column >= 0)
    finding->column = lg_load_get_column_name (load, step->column);
  if (finding->message == NULL)
    finding->message =
        lg_catalogue_fill (step->message, lg_cell_from_string (finding->value), load->arena);
  if (finding->index != LG_NO_ROW && finding->key == NULL)
    finding->key = format_key_json (load, lg_load_get_key_id (load, finding->index));
  if (finding->index < load->pass.rows->len)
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

  if (ruling.cover != NULL)
    lg_load_show_cover (load, finding, ruling.cover);
  if (!lg_cover_holds (ruling.cover))
    count_finding (tally, finding);
  if (!tally->muted)
    lg_finding_list_append (load->result->findings, finding);
  lg_arena_reset (load->arena);
}

void
lg_load_record (LgLoad *load, const LgStep *step, LgFinding *finding)
{
  LgBearer bearer = finding->index < load->pass.rows->len ? LG_BEARER_RECORD : LG_BEARER_OTHER;

  lg_load_record_ruled (load, step, finding,
                        lg_ruling_under_cover (lg_load_decide (load, step, bearer),
                                               lg_load_find_cover (load, step, finding)));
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
