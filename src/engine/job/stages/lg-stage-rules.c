/* The rules that judge each row of a batch by itself, and their impacts. */
#include "job/stages/lg-stages-private.h"

#include <glib/gi18n-lib.h>

#include "job/state/lg-waiving-private.h"
#include "value/lg-null-word.h"

/* Returns: (nullable): the word, such as "tbc", that the cell was sent as and that counts as empty.
 */
static const char *
find_null_word (const LgScanner *scanner, guint column, guint row)
{
  LgCell cell = scanner->rows.texts[column][row];
  const GPtrArray *own = lg_table_get_column (scanner->load->table, column)->nulls;
  GStrv shared = scanner->load->result->input->read->nulls;
  const char *word = lg_cell_find_null_word (cell, LG_NULL_WORD_OF_COLUMN,
                                             (const char *const *) own->pdata, own->len);

  if (word == NULL && shared != NULL)
    word = lg_cell_find_null_word (cell, LG_NULL_WORD_OF_FILE, (const char *const *) shared,
                                   g_strv_length (shared));
  return word != NULL && *word != '\0' ? word : NULL;
}

/* Returns: (nullable): the message for a cell that holds such a word, which would else be called
 * empty. */
static const char *
word_null_word (const LgScanner *scanner, const LgStep *step, guint row)
{
  const char *word = step->column >= 0 ? find_null_word (scanner, step->column, row) : NULL;
  LgArena *arena = scanner->rows.arena;
  const char *held;

  if (word == NULL || (step->rule != NULL && step->rule->message != NULL))
    return NULL;
  if (step->kind == LG_STEP_REQUIRED)
    return lg_arena_printf (arena, _ ("%s is required, but holds “%s”, which counts as empty."),
                            step->judge.column->name, word);
  held = lg_arena_printf (arena, _ ("%s holds “%s”, which counts as empty."),
                          step->judge.column->name, word);
  return step->judge.kind == &lg_not_empty_rule
             ? held
             : lg_arena_printf (arena, "%s %s", held,
                                lg_step_word_finding (step, &scanner->rows, row));
}

static void
judge_broken_record (LgScanner *scanner, guint row)
{
  LgRecord record = scanner->batch->records[row];
  LgStepKind kind = LG_STEP_MISSING_CELLS;
  g_autofree char *message = NULL;

  if (scanner->flags[row] & LG_ROW_TOTALS)
    kind = LG_STEP_TOTALS_ROW;
  else if (record.flags & LG_RECORD_BAD_QUOTE)
    kind = LG_STEP_BAD_QUOTE;
  else if (record.flags & LG_RECORD_BAD_JSON)
    kind = LG_STEP_BAD_JSON;
  else if (record.flags & LG_RECORD_CUT_OFF)
    kind = LG_STEP_CUT_OFF;
  else if (record.flags & LG_RECORD_EXTRA_CELLS)
    kind = LG_STEP_EXTRA_CELLS;
  message = lg_reader_dup_fault (scanner->load->reader, scanner->batch, row);
  lg_scanner_reject (scanner, kind, row, -1, NULL,
                     lg_arena_string (scanner->rows.arena, lg_cell_from_string (message)));
}

static void
judge_missing_key (LgScanner *scanner, guint row)
{
  const LgLoad *load = scanner->load;

  for (guint i = 0; i < load->plan->key->len; i++)
    {
      guint column = lg_columns_get (load->plan->key, i);
      const char *name = lg_load_get_column_name (load, column), *word;
      LgArena *arena = scanner->rows.arena;

      if (scanner->rows.texts[column][row].text != NULL)
        continue;
      word = find_null_word (scanner, column, row);
      lg_scanner_reject (
          scanner, LG_STEP_KEY_MISSING, row, (int) column, NULL,
          word != NULL ? lg_arena_printf (
              arena, _ ("%s is part of the key, but holds “%s”, which counts as empty."), name,
              word)
                       : lg_arena_printf (arena, _ ("%s is part of the key, but is empty."), name));
      return;
    }
}

static void
judge_unknown_key (LgScanner *scanner, guint row)
{
  const LgLoad *load = scanner->load;
  LgArena *arena = scanner->rows.arena;
  const char *key = lg_load_format_key (load, load->plan->key, scanner->keys[row], arena);

  lg_scanner_reject (scanner, LG_STEP_KEY_UNKNOWN, row, (int) lg_columns_get (load->plan->key, 0),
                     key, lg_arena_printf (arena, _ ("No stored row has the key “%s”."), key));
}

/* That has its own finding. */
static gboolean
has_unknown_custom_key (const LgScanner *scanner, guint row)
{
  return lg_load_has_custom_key (scanner->load) && lg_scanner_get_side (scanner, row).text != NULL;
}

static void
judge_records (LgScanner *scanner)
{
  const LgPolicy *policy = scanner->load->job->policy;
  gboolean must_be_stored = !policy->adds_rows;

  for (guint row = 0; row < scanner->rows.n_rows; row++)
    if (G_UNLIKELY (scanner->flags[row] & LG_ROW_BROKEN))
      judge_broken_record (scanner, row);
    else if (G_UNLIKELY (scanner->keys[row].text == NULL))
      {
        if (scanner->load->binding.has_keys && !has_unknown_custom_key (scanner, row))
          judge_missing_key (scanner, row);
      }
    else if (must_be_stored && scanner->key_ids[row] == LG_NO_ID)
      judge_unknown_key (scanner, row);
}

static gboolean
is_inherited (const LgScanner *scanner, guint column, guint row)
{
  const LgTable *table = scanner->load->table;

  return lg_table_inherits_column (table, lg_table_get_column (table, column)->name)
         && scanner->rows.values[lg_table_find_column (table, table->inherit->from)][row].text
                != NULL;
}

/* The real id is not known yet, and will be of the column's own pattern. */
static gboolean
is_on_temporary_id (const LgScanner *scanner, const LgStep *step, guint row)
{
  const LgIdentity *identity = scanner->load->related.identity;

  return identity != NULL && step->column >= 0 && identity->holds_ids[step->column]
         && step->kind != LG_STEP_COUNTRY
         && lg_id_is_temporary (scanner->load->binding.spellings[step->column].type,
                                scanner->rows.values[step->column][row]);
}

static gboolean
is_on_placeholder (const LgScanner *scanner, const LgStep *step, guint row)
{
  for (guint i = 0; scanner->load->job->run_all != NULL && i < step->columns->len; i++)
    {
      guint column = lg_columns_get (step->columns, i);

      if (lg_load_is_placeholder (scanner->load, (int) column, scanner->rows.values[column][row]))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_added (const LgScanner *scanner, guint row)
{
  const LgLoad *load = scanner->load;

  return lg_load_may_add_rows (load)
         && (load->plan->key->len == 0
             || (scanner->keys[row].text != NULL && scanner->key_ids[row] == LG_NO_ID));
}

static gboolean
moves_to_another_country (LgScanner *scanner, const LgStep *step, guint row)
{
  int country = scanner->load->plan->country;
  const LgCell *stored = step->limits->len > 0 ? lg_scanner_read_stored (scanner, row) : NULL;

  return stored != NULL && !lg_cell_equal (stored[country], scanner->rows.values[country][row]);
}

static gboolean
is_exempt (LgScanner *scanner, const LgStep *step, guint row)
{
  const LgLoad *load = scanner->load;

  if ((scanner->flags[row] & LG_ROW_BROKEN) || is_on_temporary_id (scanner, step, row)
      || is_on_placeholder (scanner, step, row)
      || (step->limits->len > 0
          && !lg_step_applies_in (step, scanner->rows.values[load->plan->country][row])))
    return TRUE;
  if (step->kind == LG_STEP_TYPE)
    return scanner->rows.problems[step->column][row] == LG_PROBLEM_REPORTED;
  if (step->kind != LG_STEP_REQUIRED)
    return lg_scanner_lacks_values (scanner, step->columns, row)
           || !(lg_load_gives_any_column (load, step)
                || moves_to_another_country (scanner, step, row));
  if (!load->job->validating
      && (lg_load_supplies_column (load, step->column)
          || is_inherited (scanner, step->column, row)))
    return TRUE;
  if (load->binding.brought[step->column]
      || (load->binding.filled[step->column] && load->related.download == NULL))
    return FALSE;
  return !is_added (scanner, row) && !moves_to_another_country (scanner, step, row);
}

/* A slip in the country must not cost a stored row the values that only its country has. */
static gboolean
would_erase_for_unknown_country (LgScanner *scanner, const LgStep *step, guint row)
{
  const LgPlan *plan = scanner->load->plan;
  const LgCell *stored =
      step->kind == LG_STEP_COUNTRY ? lg_scanner_read_stored (scanner, row) : NULL;

  return stored != NULL && stored[step->column].text != NULL
         && !lg_plan_knows_country (plan, scanner->rows.values[plan->country][row]);
}

static void
add_hit (LgScanner *scanner, const LgStep *step, guint row)
{
  LgValues *rows = &scanner->rows;
  LgCell text = step->column >= 0 ? rows->texts[step->column][row] : LG_CELL_NULL;
  LgHit hit = { step, row, step->column, lg_arena_string (rows->arena, text) };

  if (step->kind == LG_STEP_TYPE)
    {
      g_autofree char *message = lg_spelling_dup_message (
          &scanner->load->binding.spellings[step->column], rows->problems[step->column][row], text);

      hit.message = lg_arena_string (rows->arena, lg_cell_from_string (message));
    }
  else if (would_erase_for_unknown_country (scanner, step, row))
    {
      hit.bearer = LG_BEARER_ERASING_RECORD;
      hit.message = lg_arena_printf (rows->arena,
                                     _ ("The row’s country is empty or unknown, and loading it "
                                        "would erase the stored value of "
                                        "%s. Fix “%s”, or send an empty cell for the value."),
                                     lg_load_get_column_name (scanner->load, step->column),
                                     scanner->load->table->country);
    }
  else if (text.text != NULL || (hit.message = word_null_word (scanner, step, row)) == NULL)
    hit.message = lg_step_word_finding (step, rows, row);
  for (guint i = 0; i < step->context->len; i++)
    scanner->cells[i] = rows->texts[lg_columns_get (step->context, i)][row];
  hit.context =
      lg_load_format_context (scanner->load, step, scanner->cells, scanner->scratch, rows->arena);
  g_array_append_val (scanner->hits, hit);
}

static void
judge_step (LgScanner *scanner, const LgStep *step, guint32 *hits)
{
  const LgLoad *load = scanner->load;
  LgValues *rows = &scanner->rows;
  guint8 *trace = NULL;
  guint n_hits;

  if (step->predicate != NULL && g_strcmp0 (step->info.code, load->job->request->only_code) == 0)
    trace = scanner->trace = lg_arena_alloc (
        rows->arena, (gsize) rows->n_rows * lg_predicate_count_nodes (step->predicate));
  rows->gave_up = FALSE;
  n_hits = lg_step_judge (step, rows, hits, trace);
  if (rows->gave_up)
    {
      g_array_append_vals (scanner->runaways, &(LgRunaway){ step, rows->runaway_row }, 1);
      lg_load_blame_if_late (load, step);
    }
  for (guint i = 0; i < n_hits; i++)
    if (!is_exempt (scanner, step, hits[i]))
      add_hit (scanner, step, hits[i]);
}

static void
apply_waivers (const LgScanner *scanner, LgHit *hit)
{
  LgCell value = hit->column >= 0 ? scanner->incoming[hit->column][hit->row] : LG_CELL_NULL;

  hit->ruling = lg_ruling_under_cover (
      hit->ruling, lg_step_find_cover (hit->step, scanner->keys[hit->row],
                                       lg_cell_from_string (hit->value), value));
}

static void
apply_impacts (LgScanner *scanner)
{
  LgCell **values = scanner->rows.values;

  for (guint i = 0; i < scanner->hits->len; i++)
    {
      LgHit *hit = &g_array_index (scanner->hits, LgHit, i);
      const LgStep *step = hit->step;

      hit->ruling = lg_load_decide (scanner->load, step, hit->bearer);
      if (G_UNLIKELY (step->waivers != NULL))
        apply_waivers (scanner, hit);
      if (hit->ruling.effect == LG_IMPACT_REMOVE_ROW)
        scanner->flags[hit->row] |= LG_ROW_REJECTED;
      if (hit->ruling.effect != LG_IMPACT_REMOVE_VALUE)
        continue;
      if (values[step->column] == scanner->incoming[step->column])
        values[step->column] = lg_scanner_copy_column (scanner, values[step->column]);
      values[step->column][hit->row] = LG_CELL_NULL;
    }
}

void
lg_scanner_judge (LgScanner *scanner)
{
  const LgLoad *load = scanner->load;
  guint32 *hits = lg_arena_array (scanner->rows.arena, guint32, scanner->rows.n_rows);

  g_array_set_size (scanner->runaways, 0);
  scanner->trace = NULL;
  memcpy (scanner->incoming, scanner->rows.values, sizeof (LgCell *) * load->n_columns);
  judge_records (scanner);
  lg_scanner_find_placeholders (scanner);
  for (guint i = LG_N_FIXED_STEPS; i < load->plan->steps->len; i++)
    if (load->tallies[i].runs && lg_step_judges_rows_alone (lg_load_get_step (load, i)))
      judge_step (scanner, lg_load_get_step (load, i), hits);
  lg_scanner_keep_stored_values (scanner);
  apply_impacts (scanner);
}
