#include "job/run/lg-surprise-rows.h"

#include "job/run/lg-fixed-rows.h"
#include "job/run/lg-run-private.h"
#include "job/stages/lg-noticing-private.h"

typedef struct
{
  const LgSurprise *surprise;
  GArray *columns;    /* guint: its own and the others */
  LgKeySet *contents; /* of the rows so far, if it is about repeats */
  GArray *concerned;  /* guint32: records */
  GArray *filled;     /* likewise */
} Search;

static gboolean
repeats_a_row (Search *search, LgScanner *scanner, guint row)
{
  guint32 n_before = lg_key_set_get_size (search->contents);
  guint64 hash;

  for (guint column = 0; column < scanner->load->n_columns; column++)
    scanner->cells[column] = scanner->rows.values[column][row];
  hash = lg_load_hash_contents (scanner->load, scanner->cells);
  return lg_key_set_add (search->contents, (LgCell){ (const char *) &hash, sizeof hash, 0 })
         < n_before;
}

static void
search_batch (LgScanner *scanner, gpointer data)
{
  Search *search = data;

  for (guint row = 0; row < scanner->rows.n_rows; row++)
    {
      guint32 index = scanner->batch->first_index + row;
      gboolean is_concerned, is_filled = FALSE;

      if (index >= scanner->load->pass.flags->len
          || (*lg_load_get_flags (scanner->load, index) & LG_ROW_BROKEN))
        continue;
      is_concerned = search->contents != NULL && repeats_a_row (search, scanner, row);
      for (guint i = 0; i < search->columns->len; i++)
        {
          guint column = lg_columns_get (search->columns, i);
          LgCell value = scanner->rows.values[column][row];

          /* The other columns have their own limits, which it does not keep. */
          if (lg_values_has_problem (&scanner->rows, (int) column, row)
              || (i > 0 && search->surprise->unit != LG_UNIT_SHARE))
            continue;
          is_filled |= value.text != NULL;
          is_concerned |= lg_surprise_concerns (
              search->surprise, lg_table_get_column (scanner->load->table, column)->type, value);
        }
      if (is_concerned)
        g_array_append_val (search->concerned, index);
      if (is_filled)
        g_array_append_val (search->filled, index);
    }
}

/* Only the change set knows which rows have changed. */
static void
search_changes (const LgLoad *load, Search *search)
{
  const LgChangeSet *set = load->changes;
  g_autofree LgCell *before = g_new (LgCell, set->n_columns);
  g_autofree LgCell *after = g_new (LgCell, set->n_columns);

  g_array_set_size (search->concerned, 0);
  for (guint i = 0; load->result->changes != NULL && i < set->changes->len; i++)
    {
      const LgChange *change = &g_array_index (set->changes, LgChange, i);
      gboolean differs = FALSE;

      if (change->kind != LG_CHANGE_UPDATED || change->index >= load->pass.rows->len)
        continue;
      lg_row_list_get (set->rows, change->old_values, before);
      lg_row_list_get (set->rows, change->new_values, after);
      for (guint c = 0; c < search->columns->len; c++)
        differs |= !lg_cell_equal (before[lg_columns_get (search->columns, c)],
                                   after[lg_columns_get (search->columns, c)]);
      if (differs)
        g_array_append_val (search->concerned, change->index);
    }
}

static void
add_column (GArray *columns, const LgTable *table, const char *name)
{
  int column = lg_table_find_column (table, name);

  if (column >= 0)
    g_array_append_val (columns, column);
}

LgListing *
lg_job_list_surprise_rows (LgJob *job, const char *table, const LgSurprise *surprise,
                           GCancellable *cancellable, GError **error)
{
  g_autoptr (LgListing) rows = lg_job_list_fixed_rows (job, table, NULL, cancellable, error);
  LgLoad *load = lg_job_find_load (job, table);
  LgFigure figure = lg_figure_find (surprise->kind);
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (LgKeySet) contents = figure == LG_FIGURE_REPEATED ? lg_key_set_new (0) : NULL;
  g_autoptr (GArray) concerned = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) filled = g_array_new (FALSE, FALSE, sizeof (guint32));
  Search search = { surprise, columns, contents, concerned, filled };
  const GArray *found;

  if (rows == NULL)
    return NULL;
  add_column (columns, load->table, surprise->column);
  for (GStrv other = surprise->others; *other != NULL; other++)
    add_column (columns, load->table, *other);
  if (!lg_load_read_again (load, NULL, search_batch, &search, cancellable, error))
    return NULL;
  if (figure == LG_FIGURE_CHANGED || figure == LG_FIGURE_JUMPED)
    search_changes (load, &search);
  found = concerned->len > 0 || !surprise->has_rows ? concerned : filled;
  return lg_listing_select (rows, (const guint32 *) (gconstpointer) found->data, found->len);
}
