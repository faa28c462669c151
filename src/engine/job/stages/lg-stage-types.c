#include "job/stages/lg-stages-private.h"

#include "model/lg-column-spelling.h"

static gboolean
is_transformed (const LgLoad *load, const LgColumn *column)
{
  const GPtrArray *transforms = load->result->input->transforms;

  for (guint i = 0; i < transforms->len; i++)
    if (g_str_equal (((const LgTransform *) transforms->pdata[i])->column, column->name))
      return TRUE;
  return FALSE;
}

gboolean
lg_load_prepare_spellings (LgLoad *load, GError **error)
{
  const char *zone = load->result->input->read->time_zone;

  if (zone != NULL && (load->binding.zone = lg_time_zone_new (zone, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < load->n_columns; i++)
    {
      const LgColumn *column = lg_table_get_column (load->table, i);
      LgSpelling *spelling = &load->binding.spellings[i];

      *spelling = lg_column_get_spelling (column, load->table, load->job->now);
      if (load->binding.is_as_stored)
        *spelling = lg_spelling_for_values (spelling);
      spelling->zone = load->binding.zone;
      spelling->is_computed = is_transformed (load, column);
    }
  return TRUE;
}

/* The cells of a broken record may lie in the wrong columns, where they must settle nothing. */
static const LgCell *
without_broken_records (LgScanner *scanner, const LgCell *cells)
{
  LgCell *copy = lg_scanner_copy_column (scanner, cells);

  for (guint row = 0; row < scanner->rows.n_rows; row++)
    if (scanner->flags[row] & LG_ROW_BROKEN)
      copy[row] = LG_CELL_NULL;
  return copy;
}

void
lg_scanner_type (LgScanner *scanner)
{
  const LgLoad *load = scanner->load;
  LgValues *rows = &scanner->rows;
  gboolean has_error_cells = lg_reader_get_layout (load->reader)->format->has_error_cells;
  gboolean has_broken =
      memchr (scanner->flags, LG_ROW_BROKEN | LG_ROW_REJECTED, rows->n_rows) != NULL;

  for (guint column = 0; column < load->n_columns; column++)
    {
      const LgSpelling *spelling = &load->binding.spellings[column];
      const LgCell *cells;
      guint8 *problems;

      if (load->binding.removed[column])
        rows->texts[column] = lg_scanner_new_nulls (scanner);
      cells = rows->values[column] = rows->texts[column];
      rows->problems[column] = NULL;
      if (!load->binding.brought[column] || (spelling->type == LG_TYPE_TEXT && !has_error_cells))
        continue;

      if (has_broken)
        cells = without_broken_records (scanner, cells);
      problems = lg_arena_alloc (rows->arena, rows->n_rows);
      rows->values[column] = lg_arena_array (rows->arena, LgCell, rows->n_rows);
      if (lg_spelling_parse_many (spelling, cells, rows->n_rows, rows->arena, rows->values[column],
                                  problems, &scanner->evidence[column])
          > 0)
        rows->problems[column] = problems;
    }
}
