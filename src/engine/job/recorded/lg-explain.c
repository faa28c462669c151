#include "job/recorded/lg-explain.h"
#include "model/lg-column-spelling.h"

#include <glib/gi18n-lib.h>

#include "job/run/lg-run-private.h"
#include "model/fixes/lg-fixer.h"
#include "model/lg-model-private.h"
#include "store/lg-history.h"

enum
{
  N_CELLS = 4
};

typedef struct
{
  const LgResult *result;
  const LgTableResult *recorded;
  const LgTable *table;
  LgRowList *steps;
  LgRowList *brief_steps;
  GPtrArray *reasons;
  guint n_grave; /* of the reasons: the first so many rejected the row or stopped the job */
  LgArena *arena;
  LgCell key;
  const char *key_json;
  GPtrArray *scanners;
  guint n_records; /* with that key, if the extract could be read again; else G_MAXUINT */
  gboolean rejected;
  gboolean has_findings;
  GHashTable *repeats; /* the indexes of rows that gave way to another with the key */
} Story;

static void
append_step (LgRowList *steps, LgStage stage, const char *column, LgCell value, const char *what)
{
  /* A null would read as an empty cell of the row, and a step without a column has no cell. */
  LgCell blank = lg_cell_from_string ("");
  LgCell cells[N_CELLS] = { lg_cell_from_string (_ (lg_stages[stage].label)),
                            column != NULL ? lg_cell_from_string (column) : blank,
                            column != NULL || value.text != NULL ? value : blank,
                            lg_cell_from_string (what) };

  lg_row_list_append (steps, cells);
}

static void
tell (Story *story, LgStage stage, const char *column, LgCell value, const char *what)
{
  append_step (story->steps, stage, column, value, what);
  append_step (story->brief_steps, stage, column, value, what);
}

static gboolean
type_key (Story *story, const char *const *typed, GError **error)
{
  guint n_parts = story->table->key->len;
  LgCell *parts = lg_arena_array (story->arena, LgCell, n_parts);
  g_autoptr (GString) json = g_string_new (NULL);

  if (n_parts == 0 || g_strv_length ((GStrv) typed) != n_parts)
    return lg_job_refuse (error, _ ("Give a value for each key column of “%s”."),
                          story->table->name);
  for (guint i = 0; i < n_parts; i++)
    {
      const LgColumn *column = lg_table_get_column (
          story->table, lg_table_find_column (story->table, story->table->key->pdata[i]));
      LgSpelling stated = lg_column_get_spelling (column, story->table, 0);
      LgCell cell = lg_text_trim (lg_cell_from_string (typed[i]));

      /* A key that fits no spelling is looked for as it was sent. */
      if (lg_spelling_parse (&stated, cell, story->arena, &parts[i]) != LG_PROBLEM_NONE
          && lg_spelling_parse (&(LgSpelling){ column->type }, cell, story->arena, &parts[i])
                 != LG_PROBLEM_NONE)
        parts[i] = cell;
    }
  story->key = lg_key_pack (parts, n_parts, story->arena);
  lg_key_append_json (json, parts, n_parts);
  story->key_json = lg_arena_copy (story->arena, json->str, json->len).text;
  return TRUE;
}

typedef struct
{
  Story *story;
  const LgTableResult *table;
  guint row;
} Watch;

static void
tell_fix (guint index, guint row, LgCell value, gpointer data)
{
  const Watch *watch = data;
  const LgFixResult *fix = watch->table->fixes->pdata[index];

  if (row == watch->row)
    tell (watch->story, LG_STAGE_TRANSFORM, fix->column, value,
          lg_arena_printf (watch->story->arena, _ ("After the fix “%s”. %s"), fix->code,
                           fix->description));
}

static void
tell_record (Story *story, const LgScanner *scanner, LgBatch *sent, guint row)
{
  const LgLoad *load = scanner->load;
  LgArena *arena = scanner->batch->arena;
  const char *place =
      lg_arena_printf (arena, _ ("As read from row %u."), scanner->batch->records[row].row);

  for (guint i = 0; i < load->result->headers->len; i++)
    append_step (story->steps, LG_STAGE_READ,
                 ((const LgMapping *) load->result->headers->pdata[i])->header,
                 lg_batch_column (sent, i)[row], place);
  append_step (
      story->brief_steps, LG_STAGE_READ, NULL, LG_CELL_NULL,
      lg_arena_printf (arena, _ ("It was read from row %u."), scanner->batch->records[row].row));
  if (load->binding.fixer != NULL)
    lg_fixer_apply (load->binding.fixer, sent, tell_fix, &(Watch){ story, load->result, row });
  for (LgStage stage = LG_STAGE_TRANSFORM; stage <= LG_STAGE_TYPES; stage++)
    for (guint i = 0; i < load->n_columns; i++)
      {
        LgCell read = load->binding.header_of[i] >= 0
                          ? lg_batch_column (scanner->batch, load->binding.header_of[i])[row]
                          : LG_CELL_NULL;
        LgCell text = scanner->rows.texts[i][row], value = scanner->rows.values[i][row];

        if (!load->binding.brought[i])
          continue;
        if (stage == LG_STAGE_TRANSFORM && !lg_cell_equal (read, text))
          tell (story, stage, lg_load_get_column_name (load, i), text, _ ("After the transforms."));
        if (stage == LG_STAGE_TYPES && value.text != NULL
            && !lg_cell_equal (text,
                               value = lg_value_display (load->binding.spellings[i].type, value)))
          tell (story, stage, lg_load_get_column_name (load, i), value,
                _ ("As its type spells it."));
      }
}

static gboolean
look_for_key (LgBatch *batch, guint index, gpointer data, GError **error)
{
  Story *story = data;
  LgScanner *scanner = story->scanners->pdata[index];

  if (!lg_scanner_prepare (scanner, batch, error))
    return FALSE;
  for (guint row = 0; row < batch->n_rows; row++)
    if (lg_cell_equal (scanner->keys[row], story->key))
      {
        story->n_records++;
        tell_record (story, scanner, batch, row);
      }
  return TRUE;
}

/* A fix that was added since is no part of the job's story. */
static void
keep_fixes_that_ran (const LgTable *table, const LgTableResult *recorded)
{
  for (guint i = 0; i < table->fixes->len; i++)
    {
      LgFix *fix = table->fixes->pdata[i];

      fix->enabled = lg_items_find (recorded->fixes, fix->code) != NULL;
    }
}

/* Returns: (nullable): a check of the job's extract, with the settings that applied to it. */
static LgJob *
check_again (const Story *story, LgProject *project, const LgConfig *config,
             GCancellable *cancellable)
{
  const LgTableResult *recorded = story->recorded;
  g_autoptr (LgRequest) request = lg_request_new (LG_JOB_CHECK, lg_project_get_path (project));
  g_autoptr (LgJob) job = NULL;
  LgSource *source;

  if (recorded->path == NULL || recorded->input == NULL)
    return NULL;
  request->config = lg_config_copy (config);
  request->source = g_strdup ("explained");
  request->now = story->result->started;
  request->only_code = g_strdup ("");
  source = lg_source_new (request->source);
  source->system = g_strdup (story->result->system);
  source->strategy = story->result->strategy;
  g_ptr_array_add (source->inputs, lg_input_copy (recorded->input));
  g_ptr_array_set_size (request->config->sources, 0);
  g_ptr_array_add (request->config->sources, source);
  keep_fixes_that_ran (lg_config_find_table (request->config, recorded->name), recorded);
  lg_request_add_file (request, recorded->name, recorded->path);
  job = lg_job_run (request, cancellable, NULL);
  if (job == NULL || g_strcmp0 (lg_job_get_load (job, 0)->result->stamp, recorded->stamp) != 0)
    return NULL;
  return g_steal_pointer (&job);
}

static gboolean
tell_reading (Story *story, LgProject *project, const LgConfig *config, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (LgJob) job = check_again (story, project, config, cancellable);
  g_autoptr (GPtrArray) scanners = NULL;

  if (job == NULL)
    {
      story->n_records = G_MAXUINT;
      tell (story, LG_STAGE_READ, NULL, LG_CELL_NULL,
            _ ("The extract is no longer there as it was, so only what history kept is shown."));
      return !g_cancellable_set_error_if_cancelled (cancellable, error);
    }
  story->scanners = scanners = lg_scanners_new (lg_job_get_load (job, 0));
  return lg_reader_scan (lg_job_get_load (job, 0)->reader,
                         &(LgScan){ .merge = look_for_key, .data = story }, cancellable, error);
}

static void
add_reason (Story *story, const LgRuleResult *rule, const LgFinding *finding)
{
  char *reason;

  /* Translators: a rule's name, then the message of its finding. */
  if (rule->failed_job && finding->waiver == NULL)
    reason = g_strdup_printf (_ ("“%s” stopped the job: %s"), rule->name, finding->message);
  else if (finding->impact == LG_IMPACT_REMOVE_ROW)
    reason = g_strdup_printf (_ ("Rejected by “%s”: %s"), rule->name, finding->message);
  else
    {
      g_ptr_array_add (story->reasons,
                       g_strdup_printf ("%s (%s): %s", rule->name,
                                        finding->waiver != NULL ? _ ("Waived")
                                        : rule->overridden      ? _ ("Overridden")
                                                           : _ (lg_impacts[finding->impact].label),
                                        finding->message));
      return;
    }
  g_ptr_array_insert (story->reasons, (int) story->n_grave++, reason);
}

static void
find_repeats (Story *story)
{
  LgFindingList *findings = story->recorded->findings;

  if (findings == NULL || story->table->duplicates == LG_DUPLICATES_REJECT_ALL)
    return;
  for (guint32 i = 0; i < lg_finding_list_get_size (findings); i++)
    {
      LgFinding finding;

      lg_finding_list_get (findings, i, &finding);
      if (g_strcmp0 (finding.key, story->key_json) != 0
          || !g_str_equal (finding.rule, "key:duplicate"))
        continue;
      g_hash_table_add (story->repeats, GUINT_TO_POINTER (finding.index));
      g_ptr_array_add (story->reasons, g_strdup_printf (_ ("Row %u was rejected: %s"), finding.row,
                                                        finding.message));
    }
}

static void
tell_findings (Story *story, gboolean of_guards)
{
  LgFindingList *findings = story->recorded->findings;

  for (guint32 i = 0; findings != NULL && i < lg_finding_list_get_size (findings); i++)
    {
      const LgRuleResult *rule;
      LgFinding finding;
      LgStage stage = LG_STAGE_RULES;

      lg_finding_list_get (findings, i, &finding);
      if (g_strcmp0 (finding.key, story->key_json) != 0)
        continue;
      rule = lg_table_result_find_rule (story->recorded, finding.rule);
      if (rule == NULL || (rule->category == LG_CATEGORY_GUARD) != of_guards)
        continue;
      if (of_guards)
        stage = LG_STAGE_GUARDS;
      /* What is wrong with a repeat says nothing of the row that was kept. */
      if (rule->failed_job
          || !g_hash_table_contains (story->repeats, GUINT_TO_POINTER (finding.index)))
        {
          story->rejected |= finding.impact == LG_IMPACT_REMOVE_ROW;
          story->has_findings |= finding.waiver == NULL;
          add_reason (story, rule, &finding);
        }
      tell (story, stage, finding.column, lg_cell_from_string (finding.value),
            lg_arena_printf (story->arena, "%s (%s): %s", lg_rule_result_get_title (rule),
                             _ (lg_impacts[finding.impact].label), finding.message));
    }
}

static const LgChange *
find_change (const Story *story, LgCell *cells)
{
  LgChangeSet *set = story->recorded->changes;
  g_autofree LgCell *parts = set != NULL ? g_new (LgCell, set->n_key) : NULL;
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (guint i = 0; set != NULL && i < set->changes->len; i++)
    {
      const LgChange *change = &g_array_index (set->changes, LgChange, i);

      lg_row_list_get (set->rows,
                       change->kind == LG_CHANGE_DELETED ? change->old_values : change->new_values,
                       cells);
      for (guint part = 0; part < set->n_key; part++)
        parts[part] = cells[set->key[part]];
      if (lg_cell_equal (lg_key_pack (parts, set->n_key, arena), story->key))
        return change;
      lg_arena_reset (arena);
    }
  return NULL;
}

static char *
word_update (const char *column, const char *old, const char *new)
{
  if (old == NULL)
    return g_strdup_printf (_ ("“%s” changes from empty to “%s”."), column, new);
  if (new == NULL)
    return g_strdup_printf (_ ("“%s” changes from “%s” to empty."), column, old);
  return g_strdup_printf (_ ("“%s” changes from “%s” to “%s”."), column, old, new);
}

static LgCell
display (LgType type, LgCell value)
{
  return value.text != NULL ? lg_value_display (type, value) : value;
}

static void
tell_change (Story *story, const LgChange *change, const LgCell *values)
{
  LgChangeSet *set = story->recorded->changes;
  g_autofree LgCell *old = g_new (LgCell, set->n_columns);

  if (change->cause != 0)
    {
      tell (story, LG_STAGE_CHANGES, NULL, LG_CELL_NULL, set->causes->pdata[change->cause]);
      g_ptr_array_add (story->reasons, g_strdup (set->causes->pdata[change->cause]));
    }
  else if (change->kind == LG_CHANGE_DELETED
           && lg_policies[story->result->strategy].deletes_lacking)
    g_ptr_array_add (story->reasons,
                     g_strdup (_ ("The extract holds the full list, and lacks this row.")));
  if (change->kind != LG_CHANGE_UPDATED)
    return;
  lg_row_list_get (set->rows, change->old_values, old);
  for (guint i = 0; i < set->n_columns; i++)
    if (!lg_cell_equal (old[i], values[i]))
      {
        LgCell before = display (set->types[i], old[i]), after = display (set->types[i], values[i]);

        tell (story, LG_STAGE_CHANGES, set->columns[i], after,
              before.text == NULL
                  ? _ ("It was empty.")
                  : lg_arena_printf (story->arena, _ ("It was “%s”."), before.text));
        g_ptr_array_add (story->reasons, word_update (set->columns[i], before.text, after.text));
      }
}

static const char *
word_fate (const Story *story, const LgChange *change)
{
  static const char *const done[] = { N_ ("The row was added."), N_ ("The row was updated."),
                                      N_ ("The row was deleted.") };
  static const char *const shown[] = { N_ ("The row would be added. Nothing was loaded."),
                                       N_ ("The row would be updated. Nothing was loaded."),
                                       N_ ("The row would be deleted. Nothing was loaded.") };
  const LgResult *result = story->result;

  if (change != NULL && result->status >= LG_STATUS_SKIPPED)
    return _ ("The job was stopped, so the change was not loaded.");
  if (change != NULL && change->kind == LG_CHANGE_DELETED && lg_policies[result->strategy].merges
      && change->index < story->recorded->rows.read)
    return result->saved ? _ ("The row was merged into another.")
                         : _ ("The row would be merged into another. Nothing was loaded.");
  if (change != NULL)
    return _ ((result->saved ? done : shown)[change->kind]);
  if (story->rejected)
    return _ ("The row was rejected. What is stored stays as it is.");
  if (story->n_grave > 0)
    return _ ("The row has a finding that stopped the job.");
  if (story->n_records == 0)
    return _ ("The extract has no row with this key, and the job changes nothing about it.");
  if (story->recorded->findings == NULL)
    return _ ("The job’s details are no longer kept.");
  if (story->recorded->rows.accepted == 0)
    return _ ("All rows of the table were rejected.");
  if (story->n_records == G_MAXUINT)
    return _ ("The job neither rejects nor changes a row with this key.");
  return result->has_changes ? _ ("The row was accepted, and is the same as the stored one.")
                             : _ ("The row was accepted. A test works out no changes.");
}

static LgFate
judge_fate (const Story *story, const LgChange *change)
{
  gboolean was_read = story->n_records > 0 && story->n_records != G_MAXUINT;

  if (change != NULL ? story->result->status >= LG_STATUS_SKIPPED
                     : story->n_grave > 0 || (was_read && story->recorded->rows.accepted == 0))
    return LG_FATE_REJECTED;
  if (story->has_findings || g_hash_table_size (story->repeats) > 0
      || (change != NULL && change->kind == LG_CHANGE_DELETED))
    return LG_FATE_DOUBTED;
  return change != NULL || (was_read && story->recorded->findings != NULL) ? LG_FATE_ACCEPTED
                                                                           : LG_FATE_UNTOUCHED;
}

static void
tell_what_history_kept (Story *story, LgExplanation *explanation)
{
  const LgChangeSet *set = story->recorded->changes;
  g_autofree LgCell *values = set != NULL ? g_new (LgCell, set->n_columns) : NULL;
  const LgChange *change = find_change (story, values);

  if (change != NULL)
    tell (story, LG_STAGE_MATCH, NULL, LG_CELL_NULL,
          change->kind == LG_CHANGE_ADDED ? _ ("No stored row had this key.")
                                          : _ ("It matched the stored row with this key."));
  find_repeats (story);
  tell_findings (story, FALSE);
  if (change != NULL)
    tell_change (story, change, values);
  tell_findings (story, TRUE);
  explanation->fate = judge_fate (story, change);
  explanation->headline =
      g_hash_table_size (story->repeats) > 0 && explanation->fate != LG_FATE_REJECTED
          /* Translators: %s is a sentence about the row that counts, such as "The row was added."
           */
          ? g_strdup_printf (_ ("Only one of the rows with this key counts. %s"),
                             word_fate (story, change))
          : g_strdup (word_fate (story, change));
  tell (story, LG_STAGE_OUTCOME, NULL, LG_CELL_NULL, explanation->headline);
}

void
lg_explanation_free (LgExplanation *explanation)
{
  g_free (explanation->headline);
  g_ptr_array_unref (explanation->reasons);
  g_clear_pointer (&explanation->steps, lg_listing_unref);
  g_clear_pointer (&explanation->brief_steps, lg_listing_unref);
  g_free (explanation);
}

LgExplanation *
lg_job_explain (LgProject *project, gint64 job, const char *table, const char *const *key,
                GCancellable *cancellable, GError **error)
{
  const char *titles[] = { _ ("Stage"), _ ("Column"), _ ("Value"), _ ("What Happened"), NULL };
  g_autoptr (LgConfig) config = lg_project_load_config (project, error);
  g_autoptr (LgJobRecord) record = config != NULL ? lg_history_load (project, job, error) : NULL;
  g_autoptr (LgRowList) steps = lg_row_list_new (N_CELLS);
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (LgRowList) brief_steps = lg_row_list_new (N_CELLS);
  g_autoptr (LgExplanation) explanation = g_new0 (LgExplanation, 1);
  g_autoptr (GHashTable) repeats = g_hash_table_new (NULL, NULL);
  Story story = { .repeats = repeats, .steps = steps, .brief_steps = brief_steps, .arena = arena };

  story.reasons = explanation->reasons = g_ptr_array_new_with_free_func (g_free);
  if (record == NULL
      || !lg_history_load_details (project, record->result, LG_DETAIL_FINDINGS | LG_DETAIL_CHANGES,
                                   error))
    return NULL;
  story.result = record->result;
  story.recorded = lg_result_find_table (record->result, table);
  story.table = lg_config_find_table (config, table);
  if (story.recorded == NULL || story.table == NULL)
    {
      lg_job_refuse (error, _ ("“%s” is not a table of both this job and the project."), table);
      return NULL;
    }
  if (!type_key (&story, key, error) || !tell_reading (&story, project, config, cancellable, error))
    return NULL;
  tell_what_history_kept (&story, explanation);
  if (!lg_row_list_seal (steps, error) || !lg_row_list_seal (brief_steps, error))
    return NULL;
  explanation->steps = lg_listing_new_for_rows (titles, NULL, steps);
  explanation->brief_steps = lg_listing_new_for_rows (titles, NULL, brief_steps);
  return g_steal_pointer (&explanation);
}
