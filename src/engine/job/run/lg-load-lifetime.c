/* Making a load, beginning each pass over its extract, and freeing it. */
#include "job/run/lg-run-private.h"

#include "job/stages/lg-expression-private.h"

static LgLoad *
load_new (LgJob *job, const LgTable *table, GError **error)
{
  LgPlan *plan = lg_plan_compile (job->config, table, job->now, error);
  LgLoad *load;

  if (plan == NULL)
    return NULL;
  load = g_new0 (LgLoad, 1);
  load->job = job;
  load->table = table;
  load->plan = plan;
  load->result = lg_result_add_table (job->result, table->name);
  load->n_columns = table->columns->len;
  load->header_of = (int *) lg_ids_new (load->n_columns);
  load->brought = g_new0 (guint8, load->n_columns);
  load->removed = g_new0 (guint8, load->n_columns);
  load->spellings = g_new0 (LgSpelling, load->n_columns);
  load->filled = g_new0 (guint8, load->n_columns);
  load->compared = g_new0 (guint8, load->n_columns);
  load->side_header = -1;
  load->side_ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  load->downloaded = g_byte_array_new ();
  load->acceptance = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_expression_free);
  load->transforms = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_expression_free);
  load->borrowed = g_array_new (FALSE, FALSE, sizeof (guint));
  load->sql_columns = g_array_new (FALSE, FALSE, sizeof (guint));
  load->rows = g_array_new (FALSE, FALSE, sizeof (LgRow));
  load->flags = g_array_new (FALSE, FALSE, sizeof (guint8));
  load->owners = g_array_new (FALSE, FALSE, sizeof (guint32));
  load->removals = g_array_new (FALSE, FALSE, sizeof (LgRemoval));
  load->repeated = g_array_new (FALSE, FALSE, sizeof (LgRepeated));
  load->derived_hits = g_array_new (FALSE, FALSE, sizeof (LgDerivedHit));
  load->sent = g_new0 (GByteArray *, load->n_columns);
  load->indexes = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_column_index_free);
  load->header_notes = g_ptr_array_new_with_free_func (g_free);
  load->scratch = g_string_new (NULL);
  load->arena = lg_arena_new ();
  load->tallies = g_new0 (LgTally, plan->steps->len);
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const LgStepInfo *info = &lg_plan_get_step (plan, i)->info;
      LgRuleResult *rule = lg_table_result_add_rule (load->result, info->code);

      rule->name = g_strdup (info->name);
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
  g_clear_pointer (&tally->latest, g_free);
  g_clear_pointer (&tally->first_message, g_free);
}

static void
clear_what_was_read (LgLoad *load)
{
  g_clear_pointer (&load->new_keys, lg_key_set_free);
  g_clear_pointer (&load->bad_cells, lg_key_set_free);
  g_clear_pointer (&load->fates, g_free);
  g_clear_pointer (&load->old_values, g_free);
  g_clear_pointer (&load->n_nulls, g_free);
  g_clear_pointer (&load->sql_insert, sqlite3_finalize);
  g_clear_pointer (&load->rejected, lg_row_list_unref);
  g_clear_pointer (&load->changes, lg_change_set_unref);
  g_clear_pointer (&load->draft, lg_draft_free);
  g_clear_pointer (&load->held, g_free);
  for (guint i = 0; i < load->n_columns; i++)
    g_clear_pointer (&load->sent[i], g_byte_array_unref);
}

void
lg_load_free (LgLoad *load)
{
  clear_what_was_read (load);
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      clear_tally (&load->tallies[i]);
      g_free (load->tallies[i].claims);
    }
  g_free (load->tallies);
  g_clear_pointer (&load->reader, lg_reader_free);
  g_clear_pointer (&load->extract, lg_extract_unref);
  g_clear_pointer (&load->zone, g_time_zone_unref);
  g_clear_pointer (&load->stored, lg_row_index_free);
  lg_row_list_unref (load->borrowed_values);
  g_free (load->header_of);
  g_free (load->brought);
  g_free (load->removed);
  g_free (load->spellings);
  g_free (load->filled);
  g_free (load->compared);
  g_free (load->n_transformed);
  g_clear_pointer (&load->identity, lg_identity_free);
  g_clear_pointer (&load->download, lg_download_free);
  g_array_unref (load->side_ids);
  g_byte_array_unref (load->downloaded);
  g_ptr_array_unref (load->acceptance);
  g_ptr_array_unref (load->header_notes);
  g_ptr_array_unref (load->transforms);
  g_ptr_array_unref (load->indexes);
  g_array_unref (load->borrowed);
  g_array_unref (load->sql_columns);
  g_array_unref (load->rows);
  g_array_unref (load->flags);
  g_array_unref (load->owners);
  g_array_unref (load->removals);
  g_array_unref (load->repeated);
  g_array_unref (load->derived_hits);
  g_free (load->sent);
  g_string_free (load->scratch, TRUE);
  lg_arena_free (load->arena);
  lg_plan_free (load->plan);
  g_free (load);
}

static gboolean
is_added (const LgLoad *load, guint32 index)
{
  guint32 key = index < load->rows->len ? lg_load_get_row (load, index)->key : 0;

  return index < load->rows->len && lg_load_may_add_rows (load)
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
        load->tallies[step->index].result->count--;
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
lg_load_reset (LgLoad *load, GError **error)
{
  if (!carry_findings_over (load, error))
    return FALSE;
  clear_what_was_read (load);
  load->new_keys = lg_key_set_new (0);
  load->fates = g_new0 (guint8, load->n_stored + 1);
  load->changes = lg_change_set_new (load->table);
  load->has_duplicates = load->table_removed = FALSE;
  load->n_unreadable_keys = 0;
  g_array_set_size (load->rows, 0);
  g_array_set_size (load->flags, 0);
  g_array_set_size (load->side_ids, 0);
  g_byte_array_set_size (load->downloaded, 0);
  g_array_set_size (load->removals, 0);
  g_array_set_size (load->repeated, 0);
  for (guint i = 0; i < load->n_columns; i++)
    if (load->brought[i]
        && (lg_load_supplies_column (load, i)
            || lg_table_inherits_column (load->table, lg_load_get_column_name (load, i))))
      load->sent[i] = g_byte_array_new ();
  g_array_set_size (load->owners, load->n_stored);
  if (load->n_stored > 0)
    memset (load->owners->data, 0xFF, sizeof (guint32) * load->n_stored);
  for (guint i = 0; i < load->indexes->len; i++)
    lg_column_index_reset (load->indexes->pdata[i]);
  for (guint i = 0; i < load->plan->steps->len; i++)
    reset_tally (&load->tallies[i], lg_load_get_step (load, i));
  g_ptr_array_set_size (load->result->notes, 0);
  g_ptr_array_set_size (load->result->ambiguous, 0);
  return TRUE;
}

void
lg_load_end_matching (LgLoad *load)
{
  /* After the guards, references look keys up again and a removed value is compared again. */
  if (load->job->links->len == 0)
    lg_key_set_end_lookups (load->new_keys);
  if (load->stored != NULL && !load->keeps_all_values)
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
