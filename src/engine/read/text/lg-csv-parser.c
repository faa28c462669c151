/* Splits delimited text into cells, jumping from mark to mark. */
#include "read/text/lg-csv-private.h"

#define BLOCK_SIZE (256u << 10)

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
static inline LgCellResult
read_quoted (const LgText *text, LgParse *parse, gsize open, gboolean is_padded, LgCellRead *quoted)
{
  const LgChunk *chunk = parse->chunk;
  const char *bytes = chunk->text;
  LgCellResult unclosed = is_padded ? LG_CELL_UNQUOTED : LG_CELL_BAD_QUOTE;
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
          return LG_CELL_CUT_SHORT;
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
  return LG_CELL_READ;
}

/* Reads any cell. read_plain_cells() is the faster way for most. */
static inline LgCellResult
read_cell (const LgText *text, LgParse *parse, gsize start, LgCellRead *read)
{
  const LgChunk *chunk = parse->chunk;
  gsize open = chunk->text[start] == text->quote ? start : skip_padding (text, chunk->text, start);
  LgCellResult result = LG_CELL_UNQUOTED;

  if (chunk->text[open] == text->quote)
    result = read_quoted (text, parse, open, open > start, read);
  if (result == LG_CELL_READ || result == LG_CELL_CUT_SHORT)
    return result;
  read->n_line_ends = 0;
  read->end = result == LG_CELL_BAD_QUOTE ? lg_chunk_find_line_end (chunk, start)
                                          : lg_marks_next (chunk->marks.cell_ends, start);
  read->cell = (LgCell){ chunk->text + start, read->end - start, 0 };
  if (read->cell.len == 0)
    read->cell = LG_CELL_NULL;
  else if (parse->trim)
    read->cell = lg_cell_trim (read->cell);
  return result;
}

/* Whether trimming certainly leaves the bytes from @start to @end, which are some, as they are. */
static inline gboolean
is_trimmed (const char *start, const char *end)
{
  const char *last = end - 1;

  while ((*last & 0xC0) == 0x80 && last > start)
    last--;
  return !lg_lead_may_be_space (*start) && !lg_lead_may_be_space (*last) && *start != '=';
}

/* The ends of cells from some byte on. Their blocks start near it, and not at multiples of 64, so
 * that like records run out of marks at like cells, which the processor can foresee. */
typedef struct
{
  const char *block;
  const char *word;
  guint64 marks;
} Ends;

static inline guint64
load_marks (const char *word)
{
  guint64 marks;

  memcpy (&marks, word, sizeof marks);
  return GUINT64_FROM_LE (marks);
}

static inline Ends
find_ends (const char *bytes, LgMarks marks, gsize position)
{
  const char *word = (const char *) marks.cell_ends + position / 8;

  return (Ends){ bytes + position / 8 * 8, word, load_marks (word) & G_MAXUINT64 << position % 8 };
}

static inline const char *
take_end (Ends *ends)
{
  const char *end;

  for (; G_UNLIKELY (ends->marks == 0); ends->block += 64)
    ends->marks = load_marks (ends->word += sizeof ends->marks);
  end = ends->block + (gsize) __builtin_ctzll (ends->marks);
  ends->marks &= ends->marks - 1;
  return end;
}

typedef struct
{
  gsize start; /* of the next cell */
  guint32 n_cells;
  gboolean has_more; /* cells in this record */
} Place;

/* What reading plain cells needs, in a copy that storing a cell cannot change. */
typedef struct
{
  const char *bytes;
  LgMarks marks;
  LgCell *cells;
  gsize stride;
  guint n_columns;
  char separator, quote;
  signed char
      highest_doubtful; /* of white space, all beyond ASCII, the quote and the end of ="1" */
} Plain;

static inline Plain
prepare_plain (const LgText *text, const LgParse *parse)
{
  const LgBatch *batch = parse->batch;

  return (Plain){ parse->chunk->text, parse->chunk->marks,
                  batch->cells,       batch->capacity,
                  batch->n_columns,   text->separator,
                  text->quote,        MAX ((signed char) text->quote, '"') };
}

/* Returns: (nullable): the end of a cell that starts with a quote, if it is plain. */
static inline const char *
read_plain_quoted (const Plain *plain, const char *open, LgCell *cell)
{
  const char *close =
      plain->bytes + lg_marks_next (plain->marks.quote_ends, open + 1 - plain->bytes);

  if (*close != *open || (close[1] != plain->separator && !lg_is_line_end (close[1])))
    return NULL;
  if (close == open + 1)
    *cell = (LgCell){ NULL, 0, LG_CELL_WAS_EMPTY };
  else if (G_LIKELY (MIN ((signed char) open[1], (signed char) close[-1]) > plain->highest_doubtful)
           || is_trimmed (open + 1, close))
    *cell = (LgCell){ open + 1, close - open - 1, 0 };
  else
    return NULL;
  return close + 1;
}

/* Reads cells that need no trimming, and have no quote or line end between their quotes, if they
 * have quotes. This is where nearly all the time goes. */
static inline __attribute__ ((always_inline)) Place
read_plain_cells (const Plain *plain, guint row, Place place)
{
  const char *start = plain->bytes + place.start;
  LgCell *cell = plain->cells + row + place.n_cells * plain->stride;
  guint n_left = plain->n_columns - place.n_cells;
  Ends ends = find_ends (plain->bytes, plain->marks, place.start);

  for (;;)
    {
      const char *end = take_end (&ends);
      gboolean is_doubtful = G_UNLIKELY ((signed char) *start <= plain->highest_doubtful
                                         || (signed char) end[-1] <= plain->highest_doubtful);

      if (is_doubtful && *start == plain->quote)
        {
          const char *after = read_plain_quoted (plain, start, cell);

          if (after == NULL)
            break;
          while (end < after)
            end = take_end (&ends);
        }
      else if (!is_doubtful || end == start || is_trimmed (start, end))
        *cell = (LgCell){ end > start ? start : NULL, end - start, 0 };
      else
        break;
      cell += plain->stride;
      start = end + 1;
      if (--n_left == 0 || *end != plain->separator)
        return (Place){ start - plain->bytes, plain->n_columns - n_left, *end == plain->separator };
    }
  return (Place){ start - plain->bytes, plain->n_columns - n_left, TRUE };
}

/* Reads the records that are all plain cells, and as many as there are columns.
 * Returns: how far it came in the next one. */
G_GNUC_NO_INLINE static Place
read_plain_records (const LgText *text, LgParse *parse)
{
  const LgChunk *chunk = parse->chunk;
  LgBatch *batch = parse->batch;
  const Plain plain = prepare_plain (text, parse);
  const guint n_columns = batch->n_columns;
  const guint n_before = batch->n_rows, max_rows = parse->max_rows;
  const gsize stop =
      n_columns >= MAX (text->min_cells, 1) && n_columns <= text->max_cells ? parse->stop : 0;
  Place place = { parse->position, 0, TRUE };
  gsize start = place.start;
  guint row = n_before;

  for (; start < stop && row < max_rows; row++)
    {
      gsize end;

      place = read_plain_cells (&plain, row, (Place){ start, 0, TRUE });
      if (G_UNLIKELY (
              place.has_more || place.n_cells < n_columns || place.start >= chunk->size
              || (plain.cells[row].text == NULL && lg_batch_is_blank (batch, row, n_columns))))
        break;
      end = place.start - 1;
      batch->records[row] = (LgRecord){ { plain.bytes + start, end - start, 0 },
                                        parse->n_rows + row - n_before,
                                        parse->n_lines + row - n_before,
                                        n_columns,
                                        0 };
      start = end + 1 + (plain.bytes[end] == '\r' && plain.bytes[end + 1] == '\n');
      place = (Place){ start, 0, TRUE };
    }
  batch->n_rows = row;
  parse->position = start;
  parse->n_rows += row - n_before;
  parse->n_lines += row - n_before;
  return place;
}

/* Reads any record, from @place on. Returns: FALSE if the chunk does not hold it whole. */
static inline gboolean
finish_record (const LgText *text, LgParse *parse, Place place)
{
  const LgChunk *chunk = parse->chunk;
  LgBatch *batch = parse->batch;
  const Plain plain = prepare_plain (text, parse);
  LgRecord record = { .row = parse->n_rows, .line = parse->n_lines };
  guint32 n_lines = 1;
  gsize end;

  while (place.has_more)
    {
      LgCellRead read;
      LgCellResult result = read_cell (text, parse, place.start, &read);

      if (G_UNLIKELY (result == LG_CELL_READ && read.n_line_ends > 0 && text->looks != NULL))
        result = lg_csv_reject_stray_quotes (text, parse, place.start, place.n_cells, &read);
      if (result == LG_CELL_CUT_SHORT)
        return FALSE;
      if (result == LG_CELL_BAD_QUOTE || result == LG_CELL_IN_DOUBT)
        record.flags |= LG_RECORD_BAD_QUOTE;
      if (place.n_cells < batch->n_columns)
        lg_batch_column (batch, place.n_cells)[batch->n_rows] = read.cell;
      else if (!lg_cell_is_blank (read.cell))
        record.flags |= LG_RECORD_EXTRA_CELLS;
      n_lines += read.n_line_ends;
      place = (Place){ read.end + 1, place.n_cells + 1, chunk->text[read.end] == text->separator };
      if (place.has_more && place.n_cells < batch->n_columns
          && !lg_is_padding (chunk->text[place.start]))
        place = read_plain_cells (&plain, batch->n_rows, place);
    }

  end = place.start - 1;
  record.text = (LgCell){ chunk->text + parse->position, end - parse->position, 0 };
  record.n_cells = place.n_cells;
  if (!lg_chunk_pass_line_end (chunk, &end))
    return FALSE;
  lg_csv_finish_record (text, parse, record, end, n_lines);
  return TRUE;
}

void
lg_csv_parse (const LgText *text, LgParse *parse)
{
  for (;;)
    {
      Place place = read_plain_records (text, parse);

      if (parse->position >= parse->stop || parse->batch->n_rows >= parse->max_rows
          || !finish_record (text, parse, place))
        return;
    }
}

gboolean
lg_csv_check_closes (const LgText *text, guint64 offset, gboolean *closes, GError **error)
{
  gboolean has_escapes = text->dialect.escape != LG_ESCAPE_NONE;
  gboolean is_inside = TRUE, is_escaped = FALSE;

  for (offset++; offset < text->end; offset += BLOCK_SIZE)
    {
      g_autoptr (GString) block =
          lg_content_peek (text->content, offset, MIN (BLOCK_SIZE, text->end - offset), error);

      if (block == NULL)
        return FALSE;
      for (const char *p = block->str, *end = p + block->len; p < end; p++)
        {
          if (is_inside && !has_escapes && (p = memchr (p, text->quote, end - p)) == NULL)
            break;
          if (*p == text->quote && !is_escaped)
            is_inside = !is_inside;
          else if (is_inside)
            is_escaped = !is_escaped && *p == '\\';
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
