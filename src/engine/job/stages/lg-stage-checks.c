/* Checks judge a whole extract, some against the source's last saved one: its baseline. */
#include "job/stages/lg-stages-private.h"

#include <glib/gi18n-lib.h>

#include "value/lg-memory.h"
#include "value/lg-near-names.h"
#include "job/stages/lg-noticing-private.h"
#include "model/kinds/lg-check-surprises.h"
#include "model/kinds/lg-whole-checks.h"
#include "read/workbook/lg-sheet.h"

typedef struct
{
  LgChecking checking;
  LgLoad *load;
  const LgStep *step;
  const LgScanner *scanner; /* while it sees a batch */
} CheckRun;

void
lg_checks_prepare (LgLoad *load)
{
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_running_step (load, i, LG_STEP_CHECK);

      if (step != NULL && lg_step_has_flag (step, LG_KIND_NUMBERS_VALUES))
        load->tallies[i].own_index = lg_column_index_new (step->columns);
    }
}

static void
report_cell (LgChecking *checking, guint row, int column, const char *message)
{
  const CheckRun *run = (CheckRun *) checking;
  LgLoad *load = run->load;
  const char *name = lg_load_get_column_name (load, column);
  LgFinding finding = {
    .index = run->scanner->batch->first_index + row,
    .column = name,
    .value = lg_arena_string (load->arena, run->scanner->rows.texts[column][row]),
    .message = lg_catalogue_fill (message, lg_cell_from_string (name), load->arena),
  };

  lg_load_record (load, run->step, &finding);
}

static void
show_batch (LgScanner *scanner, const LgStep *step, const LgValues *incoming)
{
  guint8 *broken = lg_arena_alloc (incoming->arena, incoming->n_rows);
  LgLoad *load = scanner->load;
  CheckRun run = {
    { &step->judge, &load->tallies[step->index].seen, broken, report_cell }, load, step, scanner
  };

  for (guint row = 0; row < incoming->n_rows; row++)
    broken[row] = (scanner->flags[row] & LG_ROW_BROKEN) != 0;
  step->check->kind->see (&run.checking, incoming);
}

gboolean
lg_checks_see (LgScanner *scanner, GError **error)
{
  LgLoad *load = scanner->load;
  LgValues incoming = scanner->rows;

  incoming.values = scanner->incoming;
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_running_step (load, i, LG_STEP_CHECK);

      if (step != NULL && step->check->kind->see != NULL)
        show_batch (scanner, step, &incoming);
      if (step != NULL && load->tallies[i].own_index != NULL
          && !lg_column_index_add (load->tallies[i].own_index, &incoming, scanner->flags, error))
        return FALSE;
    }
  return TRUE;
}

G_GNUC_PRINTF (4, 5)
static void
report (LgChecking *checking, const char *column, const char *value, const char *format, ...)
{
  const CheckRun *run = (CheckRun *) checking;
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  lg_load_record_whole (run->load, run->step, column, value, "%s", message);
}

static void
report_repeat (LgChecking *checking, guint32 row, guint32 first_row)
{
  const CheckRun *run = (CheckRun *) checking;

  lg_load_record_repeat (run->load, run->step, run->load->tallies[run->step->index].own_index, row,
                         first_row);
}

static void
report_pair (LgChecking *checking, guint32 row, const char *name, guint32 earlier_row,
             const char *earlier_name, const char *reason)
{
  const CheckRun *run = (CheckRun *) checking;
  LgLoad *load = run->load;
  guint32 number = lg_load_get_row (load, earlier_row)->row;
  const char *sheet = number > 0 ? lg_reader_find_sheet (load->reader, earlier_row) : NULL;
  g_autoptr (GString) context = g_string_new ("{\"" LG_NEAR_NAME "\":");
  LgFinding finding = {
    .index = row,
    .column = lg_load_get_column_name (load, lg_columns_get (run->step->columns, 0)),
    .value = name,
  };

  lg_cell_append_json (context, lg_cell_from_string (earlier_name));
  if (number > 0)
    g_string_append_printf (context, ",\"" LG_NEAR_ROW "\":\"%u\"", number);
  if (number != earlier_row + 2)
    g_string_append_printf (context, ",\"" LG_NEAR_RECORD "\":\"%u\"", earlier_row + 1);
  finding.context = g_string_append_c (context, '}')->str;
  if (sheet != NULL)
    finding.message = lg_arena_printf (load->arena, _ ("“%s” is like “%s” in row %u of “%s”. %s"),
                                       name, earlier_name, number, sheet, reason);
  else if (number > 0)
    finding.message = lg_arena_printf (load->arena, _ ("“%s” is like “%s” in row %u. %s"), name,
                                       earlier_name, number, reason);
  else
    finding.message =
        lg_arena_printf (load->arena, _ ("“%s” is like “%s”. %s"), name, earlier_name, reason);
  lg_load_record (load, run->step, &finding);
}

/* @extract has what is the same for every check. */
static void
finish_check (LgLoad *load, const LgStep *step, const LgChecking *extract)
{
  LgTally *tally = &load->tallies[step->index];
  gboolean looks_back = lg_step_has_flag (step, LG_KIND_LOOKS_BACK);
  CheckRun run = { *extract, load, step };
  LgChecking *checking = &run.checking;

  checking->judge = &step->judge;
  checking->seen = &tally->seen;
  checking->expected =
      lg_request_find_expected (load->job->request, load->table->name, step->info.code);
  if (tally->own_index != NULL)
    {
      checking->value_ids = (const guint32 *) tally->own_index->row_ids->data;
      checking->n_values = lg_key_set_get_size (tally->own_index->values);
    }
  if ((looks_back || step->check->kind == &lg_surprises_check)
      && load->job->request->kind == LG_JOB_BASELINE)
    checking->why_not_run = _ ("This extract is the new baseline.");
  else if (looks_back && checking->last == NULL)
    checking->why_not_run = _ ("The source has not loaded this table before.");
  else if (step->check->kind->finish != NULL)
    step->check->kind->finish (checking);

  if (checking->why_not_run != NULL)
    lg_load_skip_step (load, step, checking->why_not_run);
  tally->result->lacks_history =
      checking->why_not_run != NULL && (looks_back || step->check->kind == &lg_surprises_check);
  g_free (tally->result->figure);
  g_free (tally->result->last_figure);
  tally->result->figure = checking->figure;
  tally->result->last_figure = checking->last_figure;
}

gboolean
lg_checks_finish (LgLoad *load, GError **error)
{
  const LgDelivery *last = lg_load_get_last_delivery (load);
  g_autofree gboolean *has_come = g_new (gboolean, load->n_columns);
  LgChecking extract = { .n_rows = load->pass.rows->len,
                         .has_come = has_come,
                         .today = load->pass.delivery,
                         .report = report,
                         .report_repeat = report_repeat,
                         .report_pair = report_pair };

  /* An old file is no job, and comes before them all. */
  if (last != NULL && last->job != 0)
    extract.last = last;
  if (last != NULL)
    extract.surprises = load->result->surprises;
  for (guint i = 0; i < load->n_columns; i++)
    has_come[i] = lg_load_has_come (load, i);
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_running_step (load, i, LG_STEP_CHECK);

      if (step == NULL)
        continue;
      if (step->check->kind == &lg_near_duplicates_check
          && !lg_memory_check_room ((guint64) load->pass.rows->len * LG_BYTES_PER_NEAR_NAME, error))
        return FALSE;
      finish_check (load, step, &extract);
      lg_load_blame_if_late (load, step);
      if (g_cancellable_set_error_if_cancelled (load->job->cancellable, error))
        return FALSE;
    }
  return TRUE;
}
