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
      LgCellResult result;
      LgCellRead read;

      if (place.n_cells < batch->n_columns && chunk->text[place.start] != text->quote
          && !read_plain_cells (chunk, care, text->separator, batch, &place))
        break;
      result = read_cell (text, parse, place.start, &read);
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
      place = (Place){ read.end + 1, place.n_cells + 1 };
      has_more = chunk->text[read.end] == text->separator;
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
