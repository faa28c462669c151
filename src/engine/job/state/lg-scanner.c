#include "job/state/lg-scanner-private.h"

static void
scanner_free (gpointer data)
{
  LgScanner *scanner = data;

  g_free (scanner->rows.texts);
  g_free (scanner->rows.values);
  g_free (scanner->rows.problems);
  g_free (scanner->incoming);
  g_array_unref (scanner->hits);
  g_array_unref (scanner->runaways);
  g_free (scanner->evidence);
  g_string_free (scanner->scratch, TRUE);
  g_free (scanner->cells);
  g_free (scanner->stored);
  g_free (scanner);
}

GPtrArray *
lg_scanners_new (LgLoad *load)
{
  GPtrArray *scanners = g_ptr_array_new_with_free_func (scanner_free);

  for (guint i = 0; i < load->job->n_threads; i++)
    {
      LgScanner *scanner = g_new0 (LgScanner, 1);

      scanner->load = load;
      scanner->rows.texts = g_new0 (LgCell *, load->n_columns);
      scanner->rows.values = g_new0 (LgCell *, load->n_columns);
      scanner->rows.problems = g_new0 (guint8 *, load->n_columns);
      scanner->incoming = g_new0 (LgCell *, load->n_columns);
      scanner->hits = g_array_new (FALSE, FALSE, sizeof (LgHit));
      scanner->runaways = g_array_new (FALSE, FALSE, sizeof (LgRunaway));
      scanner->evidence = g_new0 (LgEvidence, load->n_columns);
      scanner->scratch = g_string_new (NULL);
      scanner->cells = g_new (LgCell, load->n_columns);
      scanner->stored = g_new0 (LgCell, load->n_columns);
      scanner->mark = g_get_monotonic_time ();
      g_ptr_array_add (scanners, scanner);
    }
  return scanners;
}

void
lg_scanner_lap (LgScanner *scanner, LgStage stage)
{
  gint64 now = g_get_monotonic_time ();

  scanner->seconds[stage] += (double) (now - scanner->mark) / G_USEC_PER_SEC;
  scanner->mark = now;
}

void
lg_scanner_reject (LgScanner *scanner, LgStepKind kind, guint row, int column, const char *value,
                   const char *message)
{
  LgHit hit = { lg_load_get_step (scanner->load, kind), row, column, value, message, NULL };

  g_array_append_val (scanner->hits, hit);
  scanner->flags[row] |= LG_ROW_REJECTED;
}

void
lg_scanner_own_column (LgScanner *scanner, guint column)
{
  scanner->rows.texts[column] = lg_scanner_copy_column (scanner, scanner->rows.texts[column]);
  scanner->rows.values[column] = lg_scanner_copy_column (scanner, scanner->rows.values[column]);
}

guint8 *
lg_scanner_ensure_problems (LgScanner *scanner, guint column)
{
  LgValues *rows = &scanner->rows;

  if (rows->problems[column] == NULL)
    rows->problems[column] = memset (lg_arena_alloc (rows->arena, rows->n_rows), 0, rows->n_rows);
  return rows->problems[column];
}

const LgCell *
lg_scanner_read_stored (LgScanner *scanner, guint row)
{
  const LgLoad *load = scanner->load;

  if (scanner->key_ids[row] == LG_NO_ID || load->borrowed_values == NULL)
    return NULL;
  lg_row_list_get (load->borrowed_values, scanner->key_ids[row], scanner->cells);
  for (guint i = 0; i < load->borrowed->len; i++)
    scanner->stored[lg_columns_get (load->borrowed, i)] = scanner->cells[i];
  return scanner->stored;
}
