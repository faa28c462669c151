/* The counter of a generated column. Its state is the last number that it gave out, then the runs
 * of higher numbers that it must step over, all as 64 bits with the low byte first. */
#include "job/related/lg-related-private.h"

#include "store/lg-history.h"

#define N_LETTERS 26

typedef struct
{
  guint64 first;
  guint64 last;
} Run;

struct _LgCounter
{
  guint64 last;
  GArray *spent; /* Run; once it is tidy, ascending and apart */
  gboolean is_tidy;
  guint n_passed;
};

LgCounter *
lg_counter_new (void)
{
  LgCounter *counter = g_new0 (LgCounter, 1);

  counter->spent = g_array_new (FALSE, FALSE, sizeof (Run));
  return counter;
}

void
lg_counter_free (LgCounter *counter)
{
  g_array_unref (counter->spent);
  g_free (counter);
}

static void
add_run (LgCounter *counter, Run run)
{
  g_array_append_val (counter->spent, run);
  counter->is_tidy = FALSE;
}

static int
compare_runs (gconstpointer a, gconstpointer b)
{
  guint64 one = ((const Run *) a)->first, other = ((const Run *) b)->first;

  return (one > other) - (one < other);
}

static void
tidy (LgCounter *counter)
{
  Run *runs = (Run *) (gpointer) counter->spent->data;
  guint n_runs = 0;

  g_array_sort (counter->spent, compare_runs);
  for (guint i = 0; i < counter->spent->len; i++)
    if (runs[i].last <= counter->last)
      continue;
    else if (n_runs > 0 && runs[i].first - 1 <= runs[n_runs - 1].last)
      runs[n_runs - 1].last = MAX (runs[n_runs - 1].last, runs[i].last);
    else
      runs[n_runs++] = runs[i];
  g_array_set_size (counter->spent, n_runs);
  counter->is_tidy = TRUE;
  counter->n_passed = 0;
}

static guint64
read_number (GBytes *bytes, gsize position)
{
  guint64 number;

  memcpy (&number, (const char *) g_bytes_get_data (bytes, NULL) + position * sizeof number,
          sizeof number);
  return GUINT64_FROM_LE (number);
}

gboolean
lg_counter_read (LgCounter *counter, LgProject *project, const char *name, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  gsize n_numbers;

  if (!lg_state_load (project, name, &bytes, error))
    return FALSE;
  n_numbers = bytes != NULL ? g_bytes_get_size (bytes) / sizeof (guint64) : 0;
  if (n_numbers > 0)
    counter->last = MAX (counter->last, read_number (bytes, 0));
  for (gsize i = 1; i + 1 < n_numbers; i += 2)
    add_run (counter, (Run){ read_number (bytes, i), read_number (bytes, i + 1) });
  return TRUE;
}

gboolean
lg_counter_save (LgCounter *counter, LgProject *project, gint64 job, const char *name,
                 gboolean in_effect, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  guint64 *numbers;
  gsize n_numbers = 0;

  tidy (counter);
  numbers = g_new (guint64, 2 * (gsize) counter->spent->len + 1);
  numbers[n_numbers++] = GUINT64_TO_LE (counter->last);
  for (guint i = 0; i < counter->spent->len; i++)
    {
      numbers[n_numbers++] = GUINT64_TO_LE (g_array_index (counter->spent, Run, i).first);
      numbers[n_numbers++] = GUINT64_TO_LE (g_array_index (counter->spent, Run, i).last);
    }
  bytes = g_bytes_new_take (numbers, n_numbers * sizeof *numbers);
  return lg_state_save (project, job, name, bytes, in_effect, error);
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

/* Returns: the number that the pattern spells as @value; 0 if there is none. */
static guint64
read_value (const LgColumn *column, LgCell value)
{
  const char *pattern = column->generate;
  gsize length = strlen (pattern), n_zeros = length - value.len;
  guint64 number = 0;

  if (value.text == NULL || value.len > length || (n_zeros > 0 && column->type != LG_TYPE_INTEGER))
    return 0;
  for (gsize i = 0; i < length; i++)
    {
      guint digit = (guint) ((i < n_zeros ? '0' : value.text[i - n_zeros]) - pattern[i]);
      guint base = pattern[i] == '0' ? 10 : pattern[i] == 'A' ? N_LETTERS : 1;

      if (digit >= base || !g_uint64_checked_mul (&number, number, base)
          || !g_uint64_checked_add (&number, number, digit))
        return 0;
    }
  return number;
}

gboolean
lg_counter_spend (LgCounter *counter, const LgColumn *column, LgCell value)
{
  guint64 number = read_value (column, value);
  GArray *spent = counter->spent;

  if (number <= counter->last)
    return FALSE;

  /* Extracts are often in the order of their keys. */
  if (!counter->is_tidy && spent->len > 0
      && g_array_index (spent, Run, spent->len - 1).last == number - 1)
    g_array_index (spent, Run, spent->len - 1).last = number;
  else
    add_run (counter, (Run){ number, number });
  return TRUE;
}

LgCell
lg_counter_take (LgCounter *counter, const LgColumn *column, char *buffer)
{
  if (!counter->is_tidy)
    tidy (counter);
  counter->last++;
  if (counter->n_passed < counter->spent->len
      && g_array_index (counter->spent, Run, counter->n_passed).first <= counter->last)
    counter->last = g_array_index (counter->spent, Run, counter->n_passed++).last + 1;
  if (counter->last == 0 || !spell_number (column->generate, counter->last, buffer))
    return LG_CELL_NULL;
  return lg_cell_from_string (buffer
                              + (column->type == LG_TYPE_INTEGER ? strspn (buffer, "0") : 0));
}

char *
lg_counter_dup_reservations_name (const LgTable *table, const LgColumn *column)
{
  return lg_state_dup_name (table->name, "reserved", column->name);
}

gboolean
lg_job_leave_reservations (LgJob *job, GError **error)
{
  const LgResult *result = job->result;

  for (guint l = 0; job->run_all != NULL && result->mode != LG_MODE_TEST && l < job->loads->len;
       l++)
    {
      const LgLoad *load = lg_job_get_load (job, l);

      for (guint i = 0; i < load->n_columns && load->changes->changes->len > 0; i++)
        {
          g_autofree char *name =
              lg_counter_dup_reservations_name (load->table, lg_table_get_column (load->table, i));
          LgCounter *counter = g_hash_table_lookup (job->run_all->reserved, name);

          if (counter != NULL
              && !lg_counter_save (counter, job->project, result->job, name,
                                   result->mode == LG_MODE_SAVE, error))
            return FALSE;
        }
    }
  return TRUE;
}

gboolean
lg_counter_read_reservations (LgCounter *counter, LgProject *project, const LgTable *table,
                              const LgColumn *column, GError **error)
{
  g_autofree char *name = lg_counter_dup_reservations_name (table, column);

  return lg_counter_read (counter, project, name, error);
}
