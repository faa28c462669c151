/* Generated values. A change set shows a placeholder for each, or a temporary id for a key, and
 * only applying it takes the real values from the counter, so a simulation uses none up. */
#include "job/related/lg-related-private.h"

#include <glib/gi18n-lib.h>

#include "store/lg-history.h"
#include "store/lg-stored-rows.h"

typedef struct
{
  const LgTable *table;
  guint index;
  const LgColumn *column;
  LgCell placeholder;
  LgCounter *counter;
  LgKeySet *taken;
  char *value;
  LgRenumbering *renumbering; /* if the column is the key */
} Generator;

/* Returns: NULL unless the column is generated. A key has temporary ids instead. */
static char *
dup_placeholder (const LgTable *table, guint index)
{
  const LgColumn *column = lg_table_get_column (table, index);

  if (column->generate == NULL || lg_table_is_key_column (table, column->name))
    return NULL;
  return g_strdelimit (g_strdelimit (g_strdup (column->generate), "A", 'X'), "0", '9');
}

gboolean
lg_load_is_placeholder (const LgLoad *load, int column, LgCell value)
{
  g_autofree char *placeholder = load->job->run_all != NULL && column >= 0
                                     ? dup_placeholder (load->table, (guint) column)
                                     : NULL;

  return placeholder != NULL && lg_cell_equal (value, lg_cell_from_string (placeholder));
}

static gboolean
fill_placeholder (const LgChange *change, LgCell *cells, gpointer data, GError **error)
{
  const Generator *generator = data;

  if (cells[generator->index].text == NULL)
    cells[generator->index] = generator->placeholder;
  return TRUE;
}

gboolean
lg_generated_mark (const LgTable *table, LgChangeSet *changes, GError **error)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      g_autofree char *placeholder = dup_placeholder (table, i);
      Generator generator = { .index = i, .placeholder = lg_cell_from_string (placeholder) };

      if (placeholder != NULL
          && !lg_change_set_rewrite (changes, TRUE, fill_placeholder, &generator, error))
        return FALSE;
    }
  return TRUE;
}

static void
find_placeholders (LgScanner *scanner, guint index, const char *placeholder)
{
  const LgLoad *load = scanner->load;
  LgCell shown = lg_cell_from_string (placeholder);

  for (guint row = 0; row < scanner->rows.n_rows; row++)
    if (scanner->key_ids[row] == LG_NO_ID && !(scanner->flags[row] & LG_ROW_BROKEN)
        && lg_cell_equal (scanner->rows.values[index][row], shown))
      {
        LgHit hit = { lg_load_get_step (load, LG_STEP_TYPE + index), row, (int) index,
                      lg_arena_string (scanner->rows.arena, shown),
                      lg_arena_printf (
                          scanner->rows.arena,
                          _ ("“%s” stands for a value that is yet to be generated. Leave the cell "
                             "empty, or give the pattern of “%s” another digit."),
                          placeholder, lg_load_get_column_name (load, index)) };

        lg_scanner_ensure_problems (scanner, index)[row] = LG_PROBLEM_REPORTED;
        g_array_append_val (scanner->hits, hit);
      }
}

void
lg_scanner_find_placeholders (LgScanner *scanner)
{
  const LgLoad *load = scanner->load;

  for (guint i = 0; i < load->n_columns && lg_load_may_add_rows (load); i++)
    {
      g_autofree char *placeholder = dup_placeholder (load->table, i);

      if (placeholder != NULL)
        find_placeholders (scanner, i, placeholder);
    }
}

static gboolean
take_next_value (Generator *generator, LgCell *cell, GError **error)
{
  const LgColumn *column = generator->column;

  while ((*cell = lg_counter_take (generator->counter, column, generator->value)).text != NULL)
    if (lg_key_set_find (generator->taken, *cell) == LG_NO_ID)
      return TRUE;
  return lg_job_refuse (
      error,
      _ ("The pattern %s of “%s” in “%s” has no values left. Give it more letters or digits."),
      column->generate, column->name, generator->table->name);
}

static gboolean
fill_real_value (const LgChange *change, LgCell *cells, gpointer data, GError **error)
{
  Generator *generator = data;
  LgCell *cell = &cells[generator->index], shown = *cell;

  if (generator->renumbering == NULL)
    return !lg_cell_equal (shown, generator->placeholder)
           || take_next_value (generator, cell, error);
  if (!lg_id_is_temporary (generator->column->type, shown))
    return TRUE;
  if (!take_next_value (generator, cell, error))
    return FALSE;
  lg_renumbering_add (generator->renumbering, generator->table, shown, *cell);
  return TRUE;
}

static gboolean
note_taken (gint64 rowid, const LgCell *cells, gpointer taken, GError **error)
{
  lg_key_set_add (taken, cells[0]);
  return TRUE;
}

/* Values may also have been loaded, so the counter steps over those in use, and over retired keys.
 */
static gboolean
find_taken (LgProject *project, const LgConfig *config, Generator *generator, LgChangeSet *set,
            GError **error)
{
  g_autofree LgCell *cells = g_new (LgCell, set->n_columns);

  for (guint i = 0; i < set->changes->len; i++)
    if (g_array_index (set->changes, LgChange, i).kind != LG_CHANGE_DELETED)
      {
        lg_row_list_get (set->rows, g_array_index (set->changes, LgChange, i).new_values, cells);
        lg_key_set_add (generator->taken, cells[generator->index]);
      }
  if (generator->renumbering != NULL)
    {
      g_autoptr (LgKeyMap) retired = lg_key_map_load (project, config, generator->table,
                                                      LG_RETIRED_SYSTEM, LG_RETIRED_ITEM, error);

      if (retired == NULL)
        return FALSE;
      for (guint32 id = 0; id < retired->n_stored; id++)
        lg_key_set_add (generator->taken, lg_key_set_get (retired->values, id));
    }
  return lg_stored_rows_scan (project, generator->table, &generator->index, 1, 0, note_taken,
                              generator->taken, error);
}

/* Others may still know a row by a value that it has lost, so no other row is given that.
 * Returns: whether the counter had yet to pass any. */
static gboolean
spend_lost_values (const Generator *generator, const LgChangeSet *set)
{
  g_autofree LgCell *old = g_new (LgCell, set->n_columns), *new = g_new (LgCell, set->n_columns);
  guint index = generator->index;
  gboolean spent = FALSE;

  for (guint i = 0; i < set->changes->len; i++)
    {
      const LgChange *change = &g_array_index (set->changes, LgChange, i);
      gboolean stays = change->kind == LG_CHANGE_UPDATED;

      if (change->kind == LG_CHANGE_ADDED || (stays && generator->renumbering != NULL))
        continue;
      lg_row_list_get (set->rows, change->old_values, old);
      if (stays)
        lg_row_list_get (set->rows, change->new_values, new);
      if (!stays || !lg_cell_equal (old[index], new[index]))
        spent |= lg_counter_spend (generator->counter, generator->column, old[index]);
    }
  return spent;
}

static gboolean
assign_column (LgProject *project, const LgConfig *config, Generator generator,
               const LgTableResult *result, gint64 job, GError **error)
{
  g_autofree char *name =
      lg_state_dup_name (generator.table->name, LG_STATE_COUNTER, generator.column->name);
  g_autofree char *placeholder = dup_placeholder (generator.table, generator.index);
  g_autofree char *value = generator.value = g_strdup (generator.column->generate);
  g_autoptr (LgKeySet) taken = generator.taken = lg_key_set_new (0);
  g_autoptr (LgCounter) counter = generator.counter = lg_counter_new ();
  gboolean adds = lg_row_counts_all_added (&result->rows) > 0;

  generator.placeholder = lg_cell_from_string (placeholder);
  if (!lg_counter_read (counter, project, name, error))
    return FALSE;
  if (!spend_lost_values (&generator, result->changes) && !adds)
    return TRUE;
  if (adds
      && !(lg_counter_read_reservations (counter, project, generator.table, generator.column, error)
           && find_taken (project, config, &generator, result->changes, error)
           && lg_change_set_rewrite (result->changes, TRUE, fill_real_value, &generator, error)))
    return FALSE;
  return lg_counter_save (counter, project, job, name, TRUE, error);
}

typedef struct
{
  LgProject *project;
  const LgTable *table;
  guint index;
  LgCell placeholder;
  LgArena *arena;
  const LgChange *change; /* the one at hand */
  LgCell stored;          /* what its row has now, if it had the placeholder */
} Recall;

static gboolean
keep_stored_value (gint64 rowid, const LgCell *cells, gpointer data, GError **error)
{
  Recall *recall = data;
  LgCell stored = cells[recall->index];

  if (stored.text != NULL)
    recall->stored = lg_arena_copy (recall->arena, stored.text, stored.len);
  return TRUE;
}

static gboolean
recall_value (const LgChange *change, LgCell *cells, gpointer data, GError **error)
{
  Recall *recall = data;

  if (change->kind == LG_CHANGE_ADDED)
    return TRUE;
  if (change != recall->change)
    {
      recall->change = change;
      recall->stored = recall->placeholder;
      lg_arena_reset (recall->arena);
      if (lg_cell_equal (cells[recall->index], recall->placeholder)
          && !lg_stored_rows_fetch (recall->project, recall->table, &change->rowid, 1,
                                    keep_stored_value, recall, error))
        return FALSE;
    }
  if (lg_cell_equal (cells[recall->index], recall->placeholder))
    cells[recall->index] = recall->stored;
  return TRUE;
}

/* Simulations that ran together saw each other's placeholders, and those before have been saved. */
static gboolean
recall_values (LgProject *project, const LgTable *table, LgChangeSet *changes, GError **error)
{
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (guint i = 0; changes != NULL && i < table->columns->len; i++)
    {
      g_autofree char *placeholder = dup_placeholder (table, i);
      Recall recall = { project, table, i, lg_cell_from_string (placeholder), arena };

      if (placeholder != NULL
          && !lg_change_set_rewrite (changes, FALSE, recall_value, &recall, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
lg_generated_assign (LgProject *project, const LgConfig *config, const LgResult *result,
                     LgRenumbering *renumbering, GError **error)
{
  for (guint t = 0; t < result->tables->len; t++)
    {
      const LgTableResult *each = result->tables->pdata[t];
      const LgTable *table = lg_config_find_table (config, each->name);

      if (result->batch != 0 && !recall_values (project, table, each->changes, error))
        return FALSE;
      for (guint i = 0; each->changes != NULL && i < table->columns->len; i++)
        {
          const LgColumn *column = lg_table_get_column (table, i);
          Generator generator = { table, i, column,
                                  .renumbering = lg_table_is_key_column (table, column->name)
                                                     ? renumbering
                                                     : NULL };

          if (column->generate != NULL
              && !assign_column (project, config, generator, each, result->job, error))
            return FALSE;
        }
    }
  for (guint t = 0; t < result->tables->len; t++)
    {
      LgChangeSet *changes = ((const LgTableResult *) result->tables->pdata[t])->changes;

      if (changes != NULL && !lg_renumbering_apply (renumbering, config, changes, error))
        return FALSE;
    }
  return TRUE;
}
