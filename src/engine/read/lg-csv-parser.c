/* Splits delimited text into cells, jumping from mark to mark. */
#include "read/lg-clean-private.h"
#include "read/lg-text-private.h"

#define BLOCK_SIZE (256u << 10)

typedef enum
{
  CELL_READ,
  CELL_UNQUOTED,  /* its quote is data */
  CELL_BAD_QUOTE, /* it takes the rest of its line */
  CELL_CUT_SHORT, /* by the end of the chunk */
} CellResult;

typedef struct
{
  LgCell cell;
  gsize end; /* the separator or line end after it */
  guint32 n_line_ends;
} Quoted;

static inline gsize
skip_padding (const LgText *text, const char *bytes, gsize position)
{
  while ((bytes[position] == ' ' || bytes[position] == '\t') && bytes[position] != text->separator)
    position++;
  return position;
}

static inline gboolean
ends_cell (const LgText *text, char c)
{
  return c == text->separator || c == '\n' || c == '\r';
}

static LgCell
undouble_quotes (LgCell cell, char quote, LgArena *arena)
{
  char *out = lg_arena_alloc (arena, cell.len);
  guint32 len = 0;

  for (guint32 i = 0; i < cell.len; i += 1 + (cell.text[i] == quote))
    out[len++] = cell.text[i];
  return (LgCell){ out, len, 0 };
}

/* With @is_padded, as in a, "b, c", the quote only counts if it closes properly on its line. */
static inline CellResult
read_quoted (const LgText *text, LgParse *parse, gsize open, gboolean is_padded, Quoted *quoted)
{
  const LgChunk *chunk = parse->chunk;
  const char *bytes = chunk->text;
  CellResult unclosed = is_padded ? CELL_UNQUOTED : CELL_BAD_QUOTE;
  gboolean has_doubled = FALSE;
  gsize close = open;

  quoted->n_line_ends = 0;
  for (;;)
    {
      close = lg_marks_next (chunk->marks.quote_ends, close + 1);
      if (G_LIKELY (bytes[close] == text->quote))
        {
          if (G_LIKELY (bytes[close + 1] != text->quote))
            break;
          has_doubled = TRUE;
          close++;
        }
      else if (is_padded || (gint64) open == parse->unclosed
               || (close == chunk->size && chunk->ends_file))
        return unclosed;
      else if (close == chunk->size)
        {
          parse->open_quote = (gint64) open;
          return CELL_CUT_SHORT;
        }
      else
        quoted->n_line_ends += bytes[close] == '\r' || bytes[close - 1] != '\r';
    }

  quoted->end = close + 1;
  if (G_UNLIKELY (!ends_cell (text, bytes[quoted->end])))
    {
      quoted->end = skip_padding (text, bytes, quoted->end);
      if (!ends_cell (text, bytes[quoted->end]))
        return unclosed;
    }
  quoted->cell = (LgCell){ bytes + open + 1, close - open - 1, 0 };
  if (G_UNLIKELY (has_doubled))
    quoted->cell = undouble_quotes (quoted->cell, text->quote, parse->batch->arena);
  if (G_UNLIKELY (quoted->cell.len == 0))
    quoted->cell = (LgCell){ NULL, 0, LG_CELL_WAS_EMPTY };
  else if (parse->trim)
    quoted->cell = lg_cell_trim (quoted->cell);
  return CELL_READ;
}

/* Reads any cell. The loop in read_record() takes the plain ones itself. */
static inline CellResult
read_cell (const LgText *text, LgParse *parse, gsize start, Quoted *read)
{
  const LgChunk *chunk = parse->chunk;
  gsize open = chunk->text[start] == text->quote ? start : skip_padding (text, chunk->text, start);
  CellResult result = CELL_UNQUOTED;

  if (chunk->text[open] == text->quote)
    result = read_quoted (text, parse, open, open > start, read);
  if (result == CELL_READ || result == CELL_CUT_SHORT)
    return result;
  read->n_line_ends = 0;
  read->end = result == CELL_BAD_QUOTE ? lg_chunk_find_line_end (chunk, start)
                                       : lg_marks_next (chunk->marks.cell_ends, start);
  read->cell = (LgCell){ chunk->text + start, read->end - start, 0 };
  if (read->cell.len == 0)
    read->cell = LG_CELL_NULL;
  else if (parse->trim)
    read->cell = lg_cell_trim (read->cell);
  return result;
}

static gboolean
is_blank_row (const LgCell *cells, gsize stride, guint n_cells)
{
  for (guint i = 0; i < n_cells; i++)
    if (!lg_cell_is_blank (cells[i * stride]))
      return FALSE;
  return TRUE;
}

static inline void
add_record (const LgText *text, LgParse *parse, LgRecord record)
{
  LgBatch *batch = parse->batch;
  LgCell *cells = batch->cells + batch->n_rows;

  if (record.flags == 0
      && is_blank_row (cells, batch->capacity, MIN (record.n_cells, batch->n_columns)))
    return;
  for (guint column = record.n_cells; column < batch->n_columns; column++)
    cells[(gsize) column * batch->capacity] = LG_CELL_NULL;
  if (record.flags & LG_RECORD_BAD_QUOTE)
    record.flags = LG_RECORD_BAD_QUOTE;
  else if (record.n_cells > text->max_cells)
    record.flags = LG_RECORD_EXTRA_CELLS;
  else if (record.n_cells < text->min_cells)
    record.flags = LG_RECORD_MISSING_CELLS;
  batch->records[batch->n_rows++] = record;
}

enum
{
  CARE_AT_START = 1 << 0,
  CARE_AT_END = 1 << 1,
};

/* Returns: FALSE if the chunk does not hold the whole record. */
static inline gboolean
read_record (const LgText *text, LgParse *parse, const guint8 *care)
{
  const guchar *bytes = (const guchar *) parse->chunk->text;
  const guint64 *cell_ends = parse->chunk->marks.cell_ends;
  const guchar separator = text->separator;
  const gsize stride = parse->batch->capacity;
  const guint width = parse->batch->n_columns;
  LgCell *cells = parse->batch->cells + parse->batch->n_rows;
  guint32 n_cells = 0, n_lines = 1, flags = 0;
  gsize start = parse->position, end;
  LgCell whole;

  for (;; start = end + 1)
    {
      LgCell cell;

      end = lg_marks_next (cell_ends, start);
      cell = (LgCell){ end > start ? (const char *) bytes + start : NULL, end - start, 0 };
      if (G_UNLIKELY ((care[bytes[start]] & CARE_AT_START)
                      | (care[(bytes + end)[-1]] & CARE_AT_END)))
        {
          Quoted read;
          CellResult result = read_cell (text, parse, start, &read);

          if (result == CELL_CUT_SHORT)
            return FALSE;
          flags |= result == CELL_BAD_QUOTE ? LG_RECORD_BAD_QUOTE : 0;
          n_lines += read.n_line_ends;
          cell = read.cell;
          end = read.end;
        }
      if (G_LIKELY (n_cells < width))
        cells[n_cells * stride] = cell;
      else if (!lg_cell_is_blank (cell))
        flags |= LG_RECORD_EXTRA_CELLS;
      n_cells++;
      if (bytes[end] != separator)
        break;
    }

  whole = (LgCell){ (const char *) bytes + parse->position, end - parse->position, 0 };
  if (!lg_chunk_pass_line_end (parse->chunk, &end))
    return FALSE;
  add_record (text, parse, (LgRecord){ whole, parse->n_rows, parse->n_lines, n_cells, flags });
  parse->position = end;
  parse->n_rows++;
  parse->n_lines += n_lines;
  return TRUE;
}

void
lg_csv_parse (const LgText *text, LgParse *parse)
{
  guint8 care[256];

  for (guint byte = 0; byte < 256; byte++)
    care[byte] = parse->trim && lg_byte_may_be_space (byte) ? CARE_AT_START | CARE_AT_END : 0;
  care[' '] |= CARE_AT_START;
  care['\t'] |= CARE_AT_START;
  care[(guchar) text->quote] |= CARE_AT_START;
  care[(guchar) text->separator] = care['\n'] = care['\r'] = 0;

  while (parse->position < parse->stop && parse->batch->n_rows < parse->max_rows
         && read_record (text, parse, care))
    ;
}

gboolean
lg_csv_check_closes (const LgText *text, guint64 offset, gboolean *closes, GError **error)
{
  gboolean is_inside = TRUE;

  for (offset++; offset < text->end; offset += BLOCK_SIZE)
    {
      g_autoptr (GString) block =
          lg_content_peek (text->content, offset, MIN (BLOCK_SIZE, text->end - offset), error);

      if (block == NULL)
        return FALSE;
      for (const char *p = block->str, *end = p + block->len; p < end; p++)
        {
          if (is_inside && (p = memchr (p, text->quote, end - p)) == NULL)
            break;
          if (*p == text->quote)
            is_inside = !is_inside;
          else if (ends_cell (text, *p) || (*p != ' ' && *p != '\t'))
            {
              *closes = ends_cell (text, *p);
              return TRUE;
            }
        }
    }
  *closes = !is_inside;
  return TRUE;
}
