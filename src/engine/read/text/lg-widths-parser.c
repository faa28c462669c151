/* Cuts lines into cells of fixed widths, which count characters and not bytes. */
#include "read/lg-labels-private.h"
#include "read/text/lg-csv-private.h"

static const char *
skip_characters (const char *p, const char *end, guint n_characters)
{
  for (; n_characters > 0 && p < end; n_characters--)
    p = g_utf8_next_char (p);
  return p;
}

/* Spaces are the only way to leave a cell out, so they are a plain null. */
static LgCell
make_cell (const LgParse *parse, const char *start, const char *end)
{
  LgCell cell = { start, end - start, 0 };
  LgCell trimmed = cell.len > 0 ? lg_cell_trim (cell) : LG_CELL_NULL;

  if (trimmed.text == NULL)
    return LG_CELL_NULL;
  return parse->trim ? trimmed : cell;
}

/* Such as “(3 rows affected)”, which must stay in one piece to be known. The test of its ends
 * spares nearly all lines the rest. */
static gboolean
is_row_count (LgCell line)
{
  guint64 count;

  return line.len > 0 && strchr (").d", line.text[line.len - 1]) != NULL
         && lg_cell_read_row_count (line, &count);
}

static void
add_record (const LgDialect *dialect, LgParse *parse, LgCell line)
{
  LgBatch *batch = parse->batch;
  LgRecord record = { line, parse->n_rows, parse->n_lines, dialect->n_widths, 0 };
  const char *p = line.text, *end = p + line.len;

  if (is_row_count (line))
    {
      lg_batch_column (batch, 0)[batch->n_rows] = line;
      record.n_cells = 1;
      lg_parse_add_record (parse, record, 1);
      return;
    }
  for (guint column = 0; column < MIN (dialect->n_widths, batch->n_columns); column++)
    {
      const char *start = p;

      p = dialect->is_aligned && column + 1 == dialect->n_widths
              ? end
              : skip_characters (p, end, dialect->widths[column]);

      /* It stays in one piece, as it may well be a title or a note. */
      if (dialect->is_aligned && p < end && !lg_is_space_at (p)
          && !lg_is_space_at (g_utf8_prev_char (p)))
        {
          lg_batch_column (batch, 0)[batch->n_rows] = make_cell (parse, line.text, end);
          record.n_cells = 1;
          record.flags = LG_RECORD_EXTRA_CELLS;
          break;
        }
      lg_batch_column (batch, column)[batch->n_rows] = make_cell (parse, start, p);
    }
  if (!lg_cell_is_blank ((LgCell){ p, end - p, 0 }))
    record.flags = LG_RECORD_EXTRA_CELLS;
  lg_parse_add_record (parse, record, record.n_cells);
}

void
lg_widths_parse (const LgText *text, LgParse *parse)
{
  const LgChunk *chunk = parse->chunk;

  while (parse->position < parse->stop && parse->batch->n_rows < parse->max_rows)
    {
      gsize end = lg_chunk_find_line_end (chunk, parse->position);
      LgCell line = { chunk->text + parse->position, end - parse->position, 0 };

      if (!lg_chunk_pass_line_end (chunk, &end))
        return;
      add_record (&text->dialect, parse, line);
      parse->position = end;
      parse->n_rows++;
      parse->n_lines++;
    }
}
