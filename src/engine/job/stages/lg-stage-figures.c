/* An extract's figures: gathered in the scan, judged against earlier deliveries, and left for later
 * ones. A job that has nothing to compare with and will leave nothing gathers only sums. */
#include "job/stages/lg-noticing-private.h"

#include "job/stages/lg-stages-private.h"
#include "store/lg-deliveries-private.h"

static gboolean
is_delivery (const LgLoad *load)
{
  const LgJob *job = load->job;
  const LgRequest *request = job->request;
  gboolean is_named_as_one = request->is_old_file || request->kind == LG_JOB_BASELINE;

  return request->project != NULL && !job->validating && !request->by_hand
         && (is_named_as_one || !lg_load_is_sent_back (load)) && !job->policy->lists_keys
         && request->max_rows == 0
         && (request->only_code == NULL
             || lg_table_find_check (load->table, request->only_code) != NULL
             || lg_built_in_check_find (request->only_code) != NULL);
}

static gboolean
may_be_left (const LgJob *job)
{
  return job->request->kind == LG_JOB_BASELINE
         || (job->request->kind == LG_JOB_RUN && job->result->mode != LG_MODE_TEST);
}

gboolean
lg_figures_prepare (LgLoad *load, GError **error)
{
  const LgJob *job = load->job;

  load->pass.ledger = lg_ledger_new (load);
  if (!is_delivery (load))
    return TRUE;
  if (job->request->is_old_file)
    {
      load->pass.survey = lg_survey_new (load, TRUE);
      return TRUE;
    }
  if (load->past == NULL)
    load->past = lg_deliveries_load (job->project, load->table->name, job->result->source, error);
  if (load->past == NULL)
    return FALSE;
  if (load->past->len > 0 || may_be_left (job))
    load->pass.survey = lg_survey_new (load, may_be_left (job));
  return TRUE;
}

void
lg_figures_see (LgScanner *scanner)
{
  lg_scanner_pack_amounts (scanner);
  if (scanner->load->pass.survey != NULL)
    lg_survey_see (scanner->load->pass.survey, scanner);
}

void
lg_figures_merge (LgScanner *scanner)
{
  lg_ledger_merge (scanner->load->pass.ledger, scanner);
  if (scanner->load->pass.survey != NULL)
    lg_survey_merge (scanner->load->pass.survey, scanner);
}

const LgDelivery *
lg_load_get_last_delivery (const LgLoad *load)
{
  return load->past != NULL && load->past->len > 0 ? load->past->pdata[load->past->len - 1] : NULL;
}

gboolean
lg_figures_finish (LgLoad *load, GError **error)
{
  g_autoptr (LgSurvey) survey = g_steal_pointer (&load->pass.survey);
  const LgDelivery *last = lg_load_get_last_delivery (load);
  const LgSource *source = load->job->source;

  g_ptr_array_set_size (load->result->surprises, 0);
  if (survey == NULL)
    return TRUE;
  if ((load->pass.delivery = lg_survey_finish (survey, error)) == NULL)
    return FALSE;
  if (last == NULL)
    return TRUE;
  lg_delivery_measure_changes (load->pass.delivery, last);

  /* Rows that a condition chooses are no delivery to expect anything of. */
  if (load->result->input->where == NULL)
    g_ptr_array_extend_and_steal (
        load->result->surprises,
        lg_delivery_notice (load->pass.delivery, load->past, load->table,
                            source != NULL && lg_source_is_delta (source)));
  return TRUE;
}

gboolean
lg_load_leave_delivery (LgLoad *load, gboolean in_effect, GError **error)
{
  const LgJob *job = load->job;

  /* The checks look back at the last job that loaded the table. */
  if (load->pass.delivery == NULL || load->pass.table_removed || !may_be_left (job))
    return TRUE;
  load->pass.delivery->job = job->result->job;
  return lg_deliveries_save (job->project, load->table->name, job->result->source,
                             load->pass.delivery, in_effect, error);
}
