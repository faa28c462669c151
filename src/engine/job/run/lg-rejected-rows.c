/* The rejected rows as read, which history keeps after the extract has gone. */
#include "job/run/lg-run-private.h"

#include <glib/gi18n-lib.h>

void
lg_load_keep_rejected (LgLoad *load, const LgBatch *batch)
{
  LgCell *cells;

  if (load->pass.rejected == NULL)
    return;
  cells = lg_arena_array (batch->arena, LgCell, batch->n_columns + 1);
  for (guint row = 0; row < batch->n_rows; row++)
    {
      guint32 number = batch->records[row].row;

      if (lg_load_is_accepted (load, batch->first_index + row))
        continue;
      cells[0] = number > 0 ? lg_number_from_int64 (number, batch->arena) : LG_CELL_NULL;
      lg_load_respell (load, batch, row, cells + 1);
      lg_row_list_append (load->pass.rejected, cells);
    }
}

static gboolean
keep_rejected (LgBatch *batch, guint scanner, gpointer load, GError **error)
{
  lg_load_keep_rejected (load, batch);
  return TRUE;
}

gboolean
lg_load_list_rejected (LgLoad *load, GError **error)
{
  const LgJob *job = load->job;
  LgScan scan = { job->n_threads, job->request->max_rows, FALSE, NULL, keep_rejected, load };
  g_autoptr (GPtrArray) titles = g_ptr_array_new ();
  g_autofree LgType *types = NULL;
  const LgLayout *layout;

  if (load->pass.rejected == NULL)
    return TRUE;
  layout = lg_reader_get_layout (load->reader);

  /* Rows that fell after their batch had gone take a second pass. */
  if (lg_row_list_get_n_rows (load->pass.rejected) != load->result->rows.rejected)
    {
      lg_row_list_unref (load->pass.rejected);
      load->pass.rejected = lg_row_list_new (layout->n_columns + 1);
      if (!lg_reader_scan (load->reader, &scan, job->cancellable, error))
        return FALSE;
    }
  if (!lg_row_list_seal (load->pass.rejected, error))
    return FALSE;

  types = g_new0 (LgType, layout->n_columns + 1);
  types[0] = LG_TYPE_INTEGER;
  g_ptr_array_add (titles, (gpointer) _ ("Row"));
  for (guint i = 0; i < layout->n_columns; i++)
    g_ptr_array_add (titles, layout->headers[i]);
  g_ptr_array_add (titles, NULL);
  load->result->rejected =
      lg_listing_new_for_rows ((const char *const *) titles->pdata, types, load->pass.rejected);
  return TRUE;
}
