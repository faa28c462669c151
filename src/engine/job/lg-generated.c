/* Generated values. A change set shows a placeholder for each, and only applying it takes the real
 * values from the counter, so a simulation uses none up. */
#include "job/lg-job-private.h"

#include <glib/gi18n-lib.h>

#include "store/lg-history.h"
#include "store/lg-stored-rows.h"

#define N_LETTERS 26

typedef struct
{
  const LgTable *table;
  guint column;
  const char *pattern;
  LgCell placeholder;
  guint64 counter;
  LgKeySet *taken;
  char *value;
} Generator;

/* Returns: FALSE if the value cannot be given. */
typedef gboolean (*FillFunc) (Generator *generator, LgCell *cell, GError **error);

static char *
dup_placeholder (const char *pattern)
{
  return g_strdelimit (g_strdelimit (g_strdup (pattern), "A", 'X'), "0", '9');
}

/* Calls @fill for each added row whose cell is @from. */
static gboolean
fill_added_rows (Generator *generator, LgChangeSet *set, LgCell from, FillFunc fill, GError **error)
{
  g_autoptr (LgRowList) edited = lg_row_list_new (set->n_columns);
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree LgCell *cells = g_new (LgCell, set->n_columns);

  for (guint32 i = 0; i < set->changes->len; i++)
    {
      const LgChange *change = &g_array_index (set->changes, LgChange, i);

      if (change->kind != LG_CHANGE_ADDED)
        continue;
      lg_row_list_get (set->rows, change->new_values, cells);
      if (!lg_cell_equal (cells[generator->column], from))
        continue;
      if (!fill (generator, &cells[generator->column], error))
        return FALSE;
      lg_row_list_append (edited, cells);
      g_array_append_val (positions, i);
    }
  return lg_change_set_replace_values (set, positions, edited, error);
}

static gboolean
fill_placeholder (Generator *generator, LgCell *cell, GError **error)
{
  *cell = generator->placeholder;
  return TRUE;
}

gboolean
lg_generated_mark (const LgTable *table, LgChangeSet *changes, GError **error)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      const char *pattern = lg_table_get_column (table, i)->generate;
      g_autofree char *placeholder = pattern != NULL ? dup_placeholder (pattern) : NULL;
      Generator generator = { table, i, pattern, lg_cell_from_string (placeholder) };

      if (pattern != NULL
          && !fill_added_rows (&generator, changes, LG_CELL_NULL, fill_placeholder, error))
        return FALSE;
    }
  return TRUE;
}

/* Counts like an odometer. Returns: FALSE if @number does not fit the pattern. */
static gboolean
spell_number (const char *pattern, guint64 number, char *out)
{
  for (gsize i = strlen (pattern); i-- > 0;)
    if (pattern[i] == '0')
      {
        out[i] = (char) ('0' + number % 10);
        number /= 10;
      }
    else if (pattern[i] == 'A')
      {
        out[i] = (char) ('A' + number % N_LETTERS);
        number /= N_LETTERS;
      }
  return number == 0;
}

static gboolean
fill_next_value (Generator *generator, LgCell *cell, GError **error)
{
  *cell = lg_cell_from_string (generator->value);
  while (spell_number (generator->pattern, ++generator->counter, generator->value))
    if (lg_key_set_find (generator->taken, *cell) == LG_NO_ID)
      return TRUE;
  return lg_job_refuse (
      error,
      _ ("The pattern %s of “%s” in “%s” has no values left. Give it more letters or digits."),
      generator->pattern, lg_table_get_column (generator->table, generator->column)->name,
      generator->table->name);
}

static gboolean
note_taken (gint64 rowid, const LgCell *cells, gpointer taken, GError **error)
{
  lg_key_set_add (taken, cells[0]);
  return TRUE;
}

/* Values may also have been loaded, so the counter steps over those in use. */
static gboolean
find_taken (LgProject *project, Generator *generator, LgChangeSet *set, GError **error)
{
  g_autofree LgCell *cells = g_new (LgCell, set->n_columns);

  for (guint i = 0; i < set->changes->len; i++)
    if (g_array_index (set->changes, LgChange, i).kind != LG_CHANGE_DELETED)
      {
        lg_row_list_get (set->rows, g_array_index (set->changes, LgChange, i).new_values, cells);
        lg_key_set_add (generator->taken, cells[generator->column]);
      }
  return lg_stored_rows_scan (project, generator->table, &generator->column, 1, 0, note_taken,
                              generator->taken, error);
}

static gboolean
assign_column (LgProject *project, const LgTable *table, guint index, LgChangeSet *changes,
               gint64 job, GError **error)
{
  const LgColumn *column = lg_table_get_column (table, index);
  g_autofree char *name = lg_state_dup_name (table->name, "counter", column->name);
  g_autofree char *placeholder = dup_placeholder (column->generate);
  g_autofree char *value = g_strdup (column->generate);
  g_autoptr (LgKeySet) taken = lg_key_set_new (0);
  g_autoptr (GBytes) before = NULL;
  g_autoptr (GBytes) after = NULL;
  Generator generator = { table, index, column->generate, lg_cell_from_string (placeholder), 0,
                          taken, value };

  if (!lg_state_load (project, name, &before, error)
      || !find_taken (project, &generator, changes, error))
    return FALSE;
  if (before != NULL && g_bytes_get_size (before) == sizeof generator.counter)
    memcpy (&generator.counter, g_bytes_get_data (before, NULL), sizeof generator.counter);
  generator.counter = GUINT64_FROM_LE (generator.counter);
  if (!fill_added_rows (&generator, changes, generator.placeholder, fill_next_value, error))
    return FALSE;
  generator.counter = GUINT64_TO_LE (generator.counter);
  after = g_bytes_new (&generator.counter, sizeof generator.counter);
  return lg_state_save (project, job, name, after, TRUE, error);
}

gboolean
lg_generated_assign (LgProject *project, const LgTable *table, LgChangeSet *changes, gint64 job,
                     GError **error)
{
  for (guint i = 0; i < table->columns->len && changes->changes->len > 0; i++)
    if (lg_table_get_column (table, i)->generate != NULL
        && !assign_column (project, table, i, changes, job, error))
      return FALSE;
  return TRUE;
}
