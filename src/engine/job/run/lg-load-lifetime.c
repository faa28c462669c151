/* Making a load, beginning each pass over its extract, and freeing it. */
#include "job/run/lg-run-private.h"

#include "job/stages/lg-expression-private.h"
#include "job/stages/lg-fixing-private.h"
#include "job/stages/lg-noticing-private.h"

static LgPass
new_pass (const LgLoad *load)
{
  LgPass pass = {
    .rows = g_array_new (FALSE, FALSE, sizeof (LgRow)),
    .flags = g_array_new (FALSE, FALSE, sizeof (guint8)),
    .side_ids = g_array_new (FALSE, FALSE, sizeof (guint32)),
    .downloaded = g_byte_array_new (),
    .sent = g_new0 (GByteArray *, load->n_columns),
    .n_transformed = g_new0 (gint64, load->binding.transforms->len + 1),
    .new_keys = lg_key_set_new (0),
    .owners = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (guint32)), load->n_stored),
    .sql_columns = g_array_new (FALSE, FALSE, sizeof (guint)),
    .removals = g_array_new (FALSE, FALSE, sizeof (LgRemoval)),
    .repeated = g_array_new (FALSE, FALSE, sizeof (LgRepeated)),
    .fates = g_new0 (guint8, load->n_stored + 1),
    .derived_hits = g_array_new (FALSE, FALSE, sizeof (LgDerivedHit)),
  };

  lg_memory_expect_random_reads (pass.owners->data, sizeof (guint32) * load->n_stored);
  if (load->n_stored > 0)
    memset (pass.owners->data, 0xFF, sizeof (guint32) * load->n_stored);
  for (guint i = 0; i < load->n_columns; i++)
    if (load->binding.brought[i]
        && (lg_load_supplies_column (load, i)
            || lg_table_inherits_column (load->table, lg_load_get_column_name (load, i))))
      pass.sent[i] = g_byte_array_new ();
  return pass;
}

static void
clear_pass (LgPass *pass, guint n_columns)
{
  g_array_unref (pass->rows);
  g_array_unref (pass->flags);
  g_array_unref (pass->side_ids);
  g_byte_array_unref (pass->downloaded);
  for (guint i = 0; i < n_columns; i++)
    g_clear_pointer (&pass->sent[i], g_byte_array_unref);
  g_free (pass->sent);
  g_free (pass->n_transformed);
  g_clear_pointer (&pass->ledger, lg_ledger_free);
  g_clear_pointer (&pass->survey, lg_survey_free);
  lg_delivery_free (pass->delivery);
  g_clear_pointer (&pass->kept_cells, lg_key_set_free);
  g_clear_pointer (&pass->rejected, lg_row_list_unref);
  g_clear_pointer (&pass->new_keys, lg_key_set_free);
  g_array_unref (pass->owners);
  sqlite3_finalize (pass->sql_insert);
  g_array_unref (pass->sql_columns);
  g_clear_pointer (&pass->bad_cells, lg_key_set_free);
  g_array_unref (pass->removals);
  g_array_unref (pass->repeated);
  g_free (pass->fates);
  g_free (pass->held);
  g_free (pass->old_values);
  g_clear_pointer (&pass->draft, lg_draft_free);
  g_array_unref (pass->derived_hits);
}

static void
clear_binding (LgBinding *binding)
{
  g_free (binding->header_of);
  g_free (binding->brought);
  g_free (binding->removed);
  g_free (binding->filled);
  g_free (binding->compared);
  g_ptr_array_unref (binding->notes);
  g_clear_pointer (&binding->zone, g_time_zone_unref);
  g_clear_pointer (&binding->fixer, lg_fixer_free);
  g_free (binding->spellings);
  g_ptr_array_unref (binding->transforms);
  g_ptr_array_unref (binding->acceptance);
}

static LgLoad *
load_new (LgJob *job, const LgTable *table, GError **error)
{
  LgPlan *plan = lg_plan_compile (job->config, table, job->now, error);
  LgLoad *load;

  if (plan == NULL)
    return NULL;
  lg_plan_add_layout (plan, job->request->layout);
  load = g_new0 (LgLoad, 1);
  load->job = job;
  load->table = table;
  load->plan = plan;
  load->result = lg_result_add_table (job->result, table->name);
  load->n_columns = table->columns->len;
  load->binding = (LgBinding){
    .header_of = (int *) lg_ids_new (load->n_columns),
    .brought = g_new0 (guint8, load->n_columns),
    .removed = g_new0 (guint8, load->n_columns),
    .filled = g_new0 (guint8, load->n_columns),
    .compared = g_new0 (guint8, load->n_columns),
    .side_header = -1,
    .notes = g_ptr_array_new_with_free_func (g_free),
    .spellings = g_new0 (LgSpelling, load->n_columns),
    .transforms = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_expression_free),
    .acceptance = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_expression_free),
  };
  load->pass = new_pass (load);
  load->borrowed = g_array_new (FALSE, FALSE, sizeof (guint));
  load->indexes = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_column_index_free);
  load->scratch = g_string_new (NULL);
  load->arena = lg_arena_new ();
  load->tallies = g_new0 (LgTally, plan->steps->len);
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const LgStepInfo *info = &lg_plan_get_step (plan, i)->info;
      LgRuleResult *rule = lg_table_result_add_rule (load->result, info->code);

      rule->name = g_strdup (info->name);
      rule->failure_title = lg_step_dup_failure_title (lg_plan_get_step (plan, i));
      rule->tag = g_strdup (info->tag);
      rule->category = info->category;
      load->tallies[i].result = rule;
    }
  return load;
}

static void
clear_tally (LgTally *tally)
{
  g_clear_pointer (&tally->own_index, lg_column_index_free);
  g_clear_pointer (&tally->reported, g_free);
  g_datalist_clear (&tally->seen);
  g_clear_pointer (&tally->first_message, g_free);
}

void
lg_load_free (LgLoad *load)
{
  clear_pass (&load->pass, load->n_columns);
  g_clear_pointer (&load->changes, lg_change_set_unref);
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      clear_tally (&load->tallies[i]);
      g_free (load->tallies[i].claims);
    }
  g_free (load->tallies);
  g_clear_pointer (&load->reader, lg_reader_free);
  g_clear_pointer (&load->extract, lg_extract_unref);
  clear_binding (&load->binding);
  g_clear_pointer (&load->related.identity, lg_identity_free);
  g_clear_pointer (&load->related.download, lg_download_free);
  g_clear_pointer (&load->past, g_ptr_array_unref);
  g_clear_pointer (&load->stored, lg_row_index_free);
  g_array_unref (load->borrowed);
  lg_row_list_unref (load->borrowed_values);
  g_ptr_array_unref (load->indexes);
  g_string_free (load->scratch, TRUE);
  lg_arena_free (load->arena);
  lg_plan_free (load->plan);
  g_free (load);
}

static gboolean
is_added (const LgLoad *load, guint32 index)
{
  guint32 key = index < load->pass.rows->len ? lg_load_get_row (load, index)->key : 0;

  return index < load->pass.rows->len && lg_load_may_add_rows (load)
         && (load->plan->key->len == 0 || (key != LG_NO_ID && key >= load->n_stored));
}

/* The findings that removed a column stay. `required` finds those of added rows again. */
static gboolean
carry_findings_over (LgLoad *load, GError **error)
{
  g_autoptr (LgFindingList) earlier = g_steal_pointer (&load->result->findings);
  g_autoptr (GHashTable) settled = g_hash_table_new (g_str_hash, g_str_equal);

  load->result->findings = lg_finding_list_new ();
  for (guint i = 0; i < load->plan->steps->len; i++)
    if (load->tallies[i].settled)
      g_hash_table_insert (settled, load->tallies[i].result->code, load->plan->steps->pdata[i]);
  if (g_hash_table_size (settled) == 0)
    return TRUE;
  if (!lg_finding_list_seal (earlier, error))
    return FALSE;
  for (guint32 i = 0; i < lg_finding_list_get_size (earlier); i++)
    {
      const LgStep *step;
      LgFinding finding;

      lg_finding_list_get (earlier, i, &finding);
      if ((step = g_hash_table_lookup (settled, finding.rule)) == NULL)
        continue;
      if (step->kind == LG_STEP_REQUIRED && is_added (load, finding.index))
        load->tallies[step->index].result->count -= finding.waiver == NULL;
      else
        lg_finding_list_append (load->result->findings, &finding);
    }
  return TRUE;
}

static void
reset_tally (LgTally *tally, const LgStep *step)
{
  LgRuleResult *rule = tally->result;

  tally->runs = FALSE;
  if (tally->settled)
    return;
  clear_tally (tally);
  rule->impact = step->info.impact;
  rule->status = LG_RULE_PASSED;
  rule->count = 0;
  rule->failed_job = FALSE;
  rule->threshold = -1;
  g_clear_pointer (&rule->reason, g_free);
  g_clear_pointer (&rule->figure, g_free);
  g_ptr_array_set_size (rule->groups, 0);
}

gboolean
lg_load_begin_pass (LgLoad *load, GError **error)
{
  if (!carry_findings_over (load, error))
    return FALSE;
  clear_pass (&load->pass, load->n_columns);
  load->pass = new_pass (load);
  g_clear_pointer (&load->changes, lg_change_set_unref);
  load->changes = lg_change_set_new (load->table);
  for (guint i = 0; i < load->indexes->len; i++)
    lg_column_index_reset (load->indexes->pdata[i]);
  for (guint i = 0; i < load->plan->steps->len; i++)
    reset_tally (&load->tallies[i], lg_load_get_step (load, i));
  lg_load_reset_fix_counts (load);
  g_ptr_array_set_size (load->result->notes, 0);
  g_ptr_array_set_size (load->result->ambiguous, 0);
  return TRUE;
}

void
lg_load_end_matching (LgLoad *load)
{
  /* After the guards, references look keys up again and a removed value is compared again. */
  if (load->job->links->len == 0)
    lg_key_set_end_lookups (load->pass.new_keys);
  if (load->stored != NULL && !load->pass.keeps_all_values
      && load->job->request->stored_cache == NULL)
    g_clear_pointer (&load->stored->hashes, g_free);
}

LgLoad *
lg_job_ensure_load (LgJob *job, const LgTable *table, GError **error)
{
  LgLoad *load = lg_job_find_load (job, table->name);

  if (load == NULL && (load = load_new (job, table, error)) != NULL)
    g_ptr_array_add (job->loads, load);
  return load;
}
