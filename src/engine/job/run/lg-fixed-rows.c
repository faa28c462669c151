#include "job/run/lg-fixed-rows.h"

#include "job/run/lg-fixed-rows-private.h"
#include "job/run/lg-run-private.h"
#include "model/fixes/lg-fixer.h"

/* A kept cell is null if it is unchanged, and else one of these and then its text. */
#define AS_TEXT 't'
#define AS_NATIVE 'n'

struct _LgFixedCells
{
  const LgFixer *fixer; /* while they are gathered */
  GArray *indexes;      /* guint32: the records that are changed, in order */
  LgRowList *rows;      /* their cells */
  LgListing *sent;      /* if they are listed */
};

void
lg_fixed_cells_free (LgFixedCells *fixed)
{
  g_array_unref (fixed->indexes);
  lg_row_list_unref (fixed->rows);
  g_clear_pointer (&fixed->sent, lg_listing_unref);
  g_free (fixed);
}

static LgCell
wrap_cell (LgCell cell, LgArena *arena)
{
  char *text = lg_arena_alloc (arena, cell.len + 1);

  text[0] = cell.flags & LG_CELL_NATIVE ? AS_NATIVE : AS_TEXT;
  if (cell.len > 0)
    memcpy (text + 1, cell.text, cell.len);
  return (LgCell){ text, cell.len + 1, 0 };
}

static LgCell
unwrap_cell (LgCell kept)
{
  if (kept.len == 1)
    return LG_CELL_NULL;
  return (LgCell){ kept.text + 1, kept.len - 1, kept.text[0] == AS_NATIVE ? LG_CELL_NATIVE : 0 };
}

static gboolean
gather (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  LgFixedCells *fixed = data;
  const LgBatch *mended = lg_fixer_apply (fixed->fixer, batch, NULL, NULL);
  LgCell *cells = lg_arena_array (batch->arena, LgCell, batch->n_columns);

  for (guint row = 0; mended != batch && row < batch->n_rows; row++)
    {
      guint32 index = batch->first_index + row;
      gboolean is_changed = FALSE;

      for (guint i = 0; i < batch->n_columns; i++)
        {
          LgCell cell = lg_batch_column (mended, i)[row];

          cells[i] = lg_cell_equal (cell, lg_batch_column (batch, i)[row])
                         ? LG_CELL_NULL
                         : wrap_cell (cell, batch->arena);
          is_changed |= cells[i].text != NULL;
        }
      if (!is_changed)
        continue;
      g_array_append_val (fixed->indexes, index);
      lg_row_list_append (fixed->rows, cells);
    }
  return TRUE;
}

static gboolean
has_changed_cells (const LgLoad *load)
{
  for (guint i = 0; i < load->result->fixes->len; i++)
    if (((const LgFixResult *) load->result->fixes->pdata[i])->count > 0)
      return TRUE;
  return FALSE;
}

LgFixedCells *
lg_load_gather_fixed_cells (LgLoad *load, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgFixedCells) fixed = g_new0 (LgFixedCells, 1);
  LgScan scan = { load->job->n_threads, load->job->request->max_rows, FALSE, NULL, gather, fixed };

  fixed->fixer = load->binding.fixer;
  fixed->indexes = g_array_new (FALSE, FALSE, sizeof (guint32));
  fixed->rows = lg_row_list_new (lg_reader_get_layout (load->reader)->n_columns);
  if ((has_changed_cells (load) && !lg_reader_scan (load->reader, &scan, cancellable, error))
      || !lg_row_list_seal (fixed->rows, error))
    return NULL;
  return g_steal_pointer (&fixed);
}

static int
compare_indexes (gconstpointer a, gconstpointer b)
{
  guint32 first = *(const guint32 *) a, second = *(const guint32 *) b;

  return (first > second) - (first < second);
}

/* The record's cells are @stride apart. Returns: whether it changed any. */
static gboolean
lay_over_record (const LgFixedCells *fixed, guint32 index, LgCell *cells, gsize stride)
{
  guint n_cells = lg_row_list_get_n_cells (fixed->rows), position;
  g_autofree LgCell *kept = NULL;

  if (!g_array_binary_search (fixed->indexes, &index, compare_indexes, &position))
    return FALSE;
  kept = g_new (LgCell, n_cells);
  lg_row_list_get (fixed->rows, position, kept);
  for (guint i = 0; i < n_cells; i++)
    if (kept[i].text != NULL)
      cells[i * stride] = unwrap_cell (kept[i]);
  return TRUE;
}

void
lg_fixed_cells_lay_over (const LgFixedCells *fixed, LgBatch *batch)
{
  for (guint row = 0; fixed->indexes->len > 0 && row < batch->n_rows; row++)
    if (lay_over_record (fixed, batch->first_index + row, batch->cells + row, batch->capacity))
      batch->records[row].text = LG_CELL_NULL;
}

static void
get_fixed_row (gpointer data, guint32 origin, LgCell *cells)
{
  const LgFixedCells *fixed = data;

  lg_listing_get_row (fixed->sent, origin, cells);
  lay_over_record (fixed, origin, cells + 1, 1);
}

static LgListing *
lay_over_listing (LgJob *job, const char *table, LgListing *sent, GCancellable *cancellable,
                  GError **error)
{
  LgLoad *load = lg_job_find_extract (job, table, error);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&job->reading_lock);
  LgFixedCells *fixed;

  if (load != NULL && !has_changed_cells (load))
    return lg_listing_ref (sent);
  if (load == NULL || (fixed = lg_load_gather_fixed_cells (load, cancellable, error)) == NULL)
    return NULL;
  fixed->sent = lg_listing_ref (sent);
  return lg_listing_new_like (sent, get_fixed_row, fixed, (GDestroyNotify) lg_fixed_cells_free);
}

LgListing *
lg_job_list_fixed_rows (LgJob *job, const char *table, LgListing *sent, GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (LgListing) rows =
      sent != NULL ? lg_listing_ref (sent) : lg_job_list_rows (job, table, cancellable, error);

  return rows != NULL ? lay_over_listing (job, table, rows, cancellable, error) : NULL;
}

gboolean
lg_job_is_broken (LgJob *job, const char *table, guint32 index)
{
  const LgLoad *load = lg_job_find_load (job, table);

  return load != NULL && index < load->pass.rows->len
         && (*lg_load_get_flags (load, index) & LG_ROW_BROKEN);
}
