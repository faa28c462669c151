/* How each group and term of a previewed condition came out, row by row. */
#include "job/state/lg-job-private.h"

void
lg_load_begin_trace (LgLoad *load)
{
  LgJob *job = load->job;

  for (guint i = 0; i < load->plan->steps->len && load->extract != NULL; i++)
    {
      const LgStep *step = lg_load_get_step (load, i);

      if (step->predicate == NULL || g_strcmp0 (step->info.code, job->request->only_code) != 0)
        continue;
      job->n_traced_nodes = lg_predicate_count_nodes (step->predicate);
      g_byte_array_set_size (job->truths, 0);
      g_array_set_size (job->traced_indexes, 0);
    }
}

void
lg_job_trace (LgJob *job, guint32 index, const guint8 *truths)
{
  g_array_append_val (job->traced_indexes, index);
  g_byte_array_append (job->truths, truths, job->n_traced_nodes);
}

guint
lg_job_get_n_traced_nodes (LgJob *job)
{
  return job->n_traced_nodes;
}

gint64
lg_job_count_truth (LgJob *job, guint node, LgTruth truth)
{
  gint64 count = 0;

  g_return_val_if_fail (node < job->n_traced_nodes, 0);
  for (gsize i = node; i < job->truths->len; i += job->n_traced_nodes)
    count += job->truths->data[i] == truth;
  return count;
}

const guint8 *
lg_job_get_truths (LgJob *job, guint32 index)
{
  for (guint i = 0; i < job->traced_indexes->len; i++)
    if (g_array_index (job->traced_indexes, guint32, i) == index)
      return job->truths->data + (gsize) i * job->n_traced_nodes;
  return NULL;
}
