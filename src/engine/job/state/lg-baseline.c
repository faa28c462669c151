/* What checks look back at: a source's last saved extract of a table. */
#include "job/state/lg-job-private.h"

#include "store/lg-history.h"

static char *
dup_name (const LgLoad *load)
{
  return lg_state_dup_name (load->table->name, LG_STATE_BASELINE, load->job->source->name);
}

gboolean
lg_load_read_baseline (LgLoad *load, gint64 *rows, GVariant **nulls, GError **error)
{
  g_autofree char *name = dup_name (load);
  g_autoptr (GBytes) bytes = NULL;

  if (!lg_job_load_state (load->job, name, &bytes, error))
    return FALSE;
  if (bytes != NULL)
    {
      g_autoptr (GVariant) baseline = g_variant_ref_sink (
          g_variant_new_from_bytes (G_VARIANT_TYPE (LG_STATE_BASELINE_TYPE), bytes, FALSE));

      g_variant_get (baseline, "(x@a{sx})", rows, nulls);
    }
  return TRUE;
}

void
lg_load_leave_baseline (LgLoad *load)
{
  g_autoptr (GVariant) baseline = NULL;
  GVariantBuilder nulls;

  g_variant_builder_init (&nulls, G_VARIANT_TYPE ("a{sx}"));
  for (guint i = 0; i < load->n_columns; i++)
    if (lg_load_has_come (load, i))
      g_variant_builder_add (&nulls, "{sx}", lg_load_get_column_name (load, i),
                             load->binding.removed[i] ? (gint64) -1 : load->pass.n_nulls[i]);
  baseline = g_variant_ref_sink (
      g_variant_new (LG_STATE_BASELINE_TYPE, (gint64) load->pass.rows->len, &nulls));
  g_hash_table_insert (load->job->state, dup_name (load), g_variant_get_data_as_bytes (baseline));
}

void
lg_load_forget_baseline (LgLoad *load)
{
  g_autofree char *name = dup_name (load);

  g_hash_table_remove (load->job->state, name);
}
