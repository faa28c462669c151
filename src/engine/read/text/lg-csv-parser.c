/* Splits delimited text into cells, jumping from mark to mark. */
#include "read/lg-clean-private.h"
#include "read/text/lg-text-private.h"

#define BLOCK_SIZE (256u << 10)

typedef enum
{
  CELL_READ,
  CELL_UNQUOTED,  /* its quote is data */
  CELL_BAD_QUOTE, /* it takes the rest of its line */
  CELL_IN_DOUBT,  /* it was read, but its lines may be records */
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

/* Reads any cell. read_plain_cells() is the faster way for most. */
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

/* For a cell of several lines that was just read from @start. */
G_GNUC_NO_INLINE static CellResult
reject_stray_quotes (const LgText *text, LgParse *parse, gsize start, guint column, Quoted *read)
{
  const LgChunk *chunk = parse->chunk;
  gsize last_end = lg_chunk_find_line_end (chunk, read->end);
  LgQuotedLines lines = { column, chunk->text + start,
                          memrchr (chunk->text + start, text->quote, read->end - start),
                          chunk->text + last_end };
  LgLinesVerdict verdict;

  if (last_end == chunk->size && !chunk->ends_file)
    return CELL_CUT_SHORT;
  verdict = lg_csv_judge_lines (text, &lines, parse->batch->arena);
  if (verdict != LG_LINES_RECORDS)
    return verdict == LG_LINES_ONE_CELL ? CELL_READ : CELL_IN_DOUBT;
  read->n_line_ends = 0;
  read->end = lg_chunk_find_line_end (chunk, start);
  read->cell = (LgCell){ chunk->text + start, read->end - start, 0 };
  return CELL_BAD_QUOTE;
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

typedef struct
{
  gsize start; /* of the next cell */
  guint32 n_cells;
} Place;

/* Reads cells that need no care, which is where nearly all the time goes. It is a function of its
 * own so that all it needs stays in registers. Returns: whether the record has further cells. */
G_GNUC_NO_INLINE static gboolean
read_plain_cells (const LgChunk *chunk, const guint8 *care, guchar separator, LgBatch *batch,
                  Place *place)
{
  const guchar *start = (const guchar *) chunk->text + place->start;
  const guchar *block = (const guchar *) chunk->text + place->start / 64 * 64;
  const guint64 *word = chunk->marks.cell_ends + place->start / 64;
  guint64 marks = GUINT64_FROM_LE (*word) & G_MAXUINT64 << place->start % 64;
  const gsize stride = batch->capacity;
  LgCell *cell = batch->cells + batch->n_rows + place->n_cells * stride;
  guint n_left = batch->n_columns - place->n_cells;
  gboolean has_more = TRUE;

  do
    {
      const guchar *end;

      for (; marks == 0; block += 64)
        marks = GUINT64_FROM_LE (*++word);
      end = block + __builtin_ctzll (marks);
      marks &= marks - 1;
      if (G_UNLIKELY ((care[*start] & CARE_AT_START) | (care[end[-1]] & CARE_AT_END)))
        break;
      *cell = (LgCell){ end > start ? (const char *) start : NULL, end - start, 0 };
      cell += stride;
      start = end + 1;
      has_more = *end == separator;
    }
  while (--n_left > 0 && has_more);
  place->n_cells = batch->n_columns - n_left;
  place->start = (const char *) start - chunk->text;
  return has_more;
}

/* Returns: FALSE if the chunk does not hold the whole record. */
static inline gboolean
read_record (const LgText *text, LgParse *parse, const guint8 *care)
{
  const LgChunk *chunk = parse->chunk;
  LgBatch *batch = parse->batch;
  LgRecord record = { .row = parse->n_rows, .line = parse->n_lines };
  Place place = { .start = parse->position };
  guint32 n_lines = 1;
  gsize end;

  for (gboolean has_more = TRUE; has_more;)
    {
      CellResult result;
      Quoted read;

      if (place.n_cells < batch->n_columns && chunk->text[place.start] != text->quote
          && !read_plain_cells (chunk, care, text->separator, batch, &place))
        break;
      result = read_cell (text, parse, place.start, &read);
      if (G_UNLIKELY (result == CELL_READ && read.n_line_ends > 0 && text->looks != NULL))
        result = reject_stray_quotes (text, parse, place.start, place.n_cells, &read);
      if (result == CELL_CUT_SHORT)
        return FALSE;
      if (result == CELL_BAD_QUOTE || result == CELL_IN_DOUBT)
        record.flags |= LG_RECORD_BAD_QUOTE;
      if (place.n_cells < batch->n_columns)
        lg_batch_column (batch, place.n_cells)[batch->n_rows] = read.cell;
      else if (!lg_cell_is_blank (read.cell))
        record.flags |= LG_RECORD_EXTRA_CELLS;
      n_lines += read.n_line_ends;
      place = (Place){ read.end + 1, place.n_cells + 1 };
      has_more = chunk->text[read.end] == text->separator;
    }

  end = place.start - 1;
  record.text = (LgCell){ chunk->text + parse->position, end - parse->position, 0 };
  record.n_cells = place.n_cells;
  if (!lg_chunk_pass_line_end (chunk, &end))
    return FALSE;
  add_record (text, parse, record);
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
