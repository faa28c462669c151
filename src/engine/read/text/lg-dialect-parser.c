/* Splits text with escapes, or with a separator of several bytes. It looks at every byte, where
 * lg-csv-parser.c jumps, and otherwise follows the same rules. */
#include "read/text/lg-csv-private.h"

typedef struct
{
  const LgText *text;
  LgParse *parse;
  const char *bytes;
  LgEscape escape;
  gboolean is_dry; /* it stores nothing, and a quote must close on its line */
} Splitter;

typedef struct
{
  LgRecord record;
  gsize end;
  guint32 n_lines;
} Split;

static gboolean
ends_cell (const Splitter *splitter, gsize position)
{
  const char *p = splitter->bytes + position;

  return lg_is_line_end (*p) || lg_dialect_match_separator (&splitter->text->dialect, p) > 0;
}

static gsize
skip_padding (const Splitter *splitter, gsize position)
{
  while (lg_is_padding (splitter->bytes[position]) && !ends_cell (splitter, position))
    position++;
  return position;
}

/* Returns: what a backslash and @c stand for, or 0 if both are data. */
static char
unescape_byte (const LgDialect *dialect, char c)
{
  static const char letters[] = "bfnrtvZ", meanings[] = "\b\f\n\r\t\v\x1A";
  const char *letter = strchr (letters, c);

  if (letter != NULL)
    return meanings[letter - letters];
  return c == dialect->separator[0] || ((guchar) c < 0x80 && !g_ascii_isalnum (c)) ? c : '\0';
}

/* A program that leaves one backslash as it is has doubled none, so "\\server\share" stays. */
static gboolean
doubles_backslashes (LgCell cell, char quote)
{
  for (guint32 i = 0; i < cell.len; i++)
    if (cell.text[i] == '\\'
        && (++i == cell.len || (cell.text[i] != '\\' && cell.text[i] != quote)))
      return FALSE;
  return TRUE;
}

/* @quote is 0 for a cell without quotes. Returns: FALSE if it has a \0, which no text can hold. */
static gboolean
unescape (const Splitter *splitter, LgCell *cell, char quote)
{
  const char *p = cell->text, *end = p + cell->len;
  gboolean halves = splitter->escape == LG_ESCAPE_QUOTES && doubles_backslashes (*cell, quote);
  char *out = lg_arena_alloc (splitter->parse->batch->arena, cell->len);
  gboolean is_text = TRUE;
  guint32 len = 0;

  while (p < end)
    {
      char c = *p++;

      if (c == quote)
        p++;
      else if (c == '\\' && p < end && splitter->escape == LG_ESCAPE_ALL)
        {
          char meaning = unescape_byte (&splitter->text->dialect, *p);

          is_text &= *p != '0';
          if (meaning != 0)
            c = meaning, p++;
        }
      else if (c == '\\' && p < end && splitter->escape == LG_ESCAPE_QUOTES
               && (*p == quote || *p == '\\'))
        {
          if (*p == '\\' && !halves)
            out[len++] = c;
          c = *p++;
        }
      out[len++] = c;
    }
  *cell = (LgCell){ out, len, 0 };
  return is_text;
}

static LgCellResult
set_cell (const Splitter *splitter, LgCellRead *read, LgCell cell, char quote, gboolean has_escapes)
{
  gboolean is_text = TRUE;

  if (cell.len == 0)
    cell = (LgCell){ NULL, 0, quote != 0 ? LG_CELL_WAS_EMPTY : 0 };
  else if (splitter->escape == LG_ESCAPE_ALL && lg_cell_equal (cell, lg_cell_from_string ("\\N")))
    cell = LG_CELL_NULL;
  else if (has_escapes)
    is_text = unescape (splitter, &cell, quote);
  read->cell = cell.text != NULL && splitter->parse->trim ? lg_cell_trim (cell) : cell;
  if (!is_text)
    return LG_CELL_IN_DOUBT;
  return quote != 0 ? LG_CELL_READ : LG_CELL_UNQUOTED;
}

static LgCellResult
read_quoted (const Splitter *splitter, gsize open, gboolean is_padded, LgCellRead *read)
{
  LgParse *parse = splitter->parse;
  const LgChunk *chunk = parse->chunk;
  const char *bytes = splitter->bytes;
  const char quote = bytes[open];
  LgCellResult unclosed = is_padded ? LG_CELL_UNQUOTED : LG_CELL_BAD_QUOTE;
  gboolean has_escapes = FALSE;
  gsize close;

  for (close = open + 1; bytes[close] != quote || bytes[close + 1] == quote; close++)
    if (bytes[close] == quote || (bytes[close] == '\\' && splitter->escape != LG_ESCAPE_NONE))
      {
        has_escapes = TRUE;
        close += !lg_is_line_end (bytes[close + 1]);
      }
    else if (!lg_is_line_end (bytes[close]))
      continue;
    else if (is_padded || splitter->is_dry || (gint64) open == parse->unclosed
             || (close == chunk->size && chunk->ends_file))
      return unclosed;
    else if (close == chunk->size)
      {
        parse->open_quote = (gint64) open;
        return LG_CELL_CUT_SHORT;
      }
    else
      read->n_line_ends += bytes[close] == '\r' || bytes[close - 1] != '\r';

  read->end = skip_padding (splitter, close + 1);
  if (ends_cell (splitter, read->end))
    return set_cell (splitter, read, (LgCell){ bytes + open + 1, close - open - 1, 0 }, quote,
                     has_escapes);

  /* The chunk may end in the middle of the separator. */
  if (!chunk->ends_file && lg_chunk_find_line_end (chunk, close) == chunk->size)
    return LG_CELL_CUT_SHORT;
  return unclosed;
}

/* Returns: how many bytes from @position on are data because of a backslash. */
static gsize
measure_escape (const LgChunk *chunk, gsize position)
{
  const char *p = chunk->text + position;
  gsize n_left = chunk->size - position;

  if (p[0] == '\\' && n_left > 1)
    return p[1] == '\r' && p[2] == '\n' && n_left > 2 ? 3 : 2;

  /* Of a CRLF in a cell, MySQL escapes only the LF. */
  return p[0] == '\r' && p[1] == '\\' && p[2] == '\n' && (n_left > 2 || !chunk->ends_file);
}

static LgCellResult
read_unquoted (const Splitter *splitter, gsize start, LgCellRead *read)
{
  const char *bytes = splitter->bytes;
  const char first = splitter->text->separator;
  gboolean has_escapes = FALSE;
  gsize end = start;
  LgCell cell;

  for (;;)
    {
      gsize size;

      while ((guchar) bytes[end] > '\r' && bytes[end] != first && bytes[end] != '\\')
        end++;
      size = splitter->escape == LG_ESCAPE_ALL ? measure_escape (splitter->parse->chunk, end) : 0;
      if (size == 0 && ends_cell (splitter, end))
        break;
      has_escapes |= size > 0;
      end += MAX (size, 1);
    }
  cell = (LgCell){ bytes + start, end - start, 0 };
  read->end = end;
  read->n_line_ends = has_escapes ? lg_count_line_ends (cell.text, cell.len) : 0;
  return set_cell (splitter, read, cell, 0, has_escapes);
}

static LgCellResult
read_cell (const Splitter *splitter, gsize start, guint column, LgCellRead *read)
{
  const LgText *text = splitter->text;
  gsize open = skip_padding (splitter, start);
  LgCellResult result = LG_CELL_UNQUOTED;

  read->n_line_ends = 0;
  if (splitter->bytes[open] == text->quote)
    result = read_quoted (splitter, open, open > start, read);
  if (result == LG_CELL_READ && read->n_line_ends > 0 && text->looks != NULL)
    return lg_csv_reject_stray_quotes (text, splitter->parse, start, column, read);
  if (result == LG_CELL_UNQUOTED)
    return read_unquoted (splitter, start, read);
  if (result == LG_CELL_BAD_QUOTE)
    {
      read->n_line_ends = 0;
      read->end = lg_chunk_find_line_end (splitter->parse->chunk, start);
      set_cell (splitter, read, (LgCell){ splitter->bytes + start, read->end - start, 0 }, 0,
                FALSE);
    }
  return result;
}

/* Returns: FALSE if the chunk ends in one of the record's quoted cells. */
static gboolean
split_record (const Splitter *splitter, Split *split)
{
  const LgDialect *dialect = &splitter->text->dialect;
  const LgParse *parse = splitter->parse;
  LgBatch *batch = parse->batch;
  LgRecord *record = &split->record;
  gsize position = parse->position;

  *split = (Split){ .record = { .row = parse->n_rows, .line = parse->n_lines }, .n_lines = 1 };
  while (dialect->takes_runs && lg_is_padding (splitter->bytes[position]))
    position++;
  for (;;)
    {
      LgCellRead read;
      LgCellResult result = read_cell (splitter, position, record->n_cells, &read);
      gsize size;

      if (result == LG_CELL_CUT_SHORT)
        return FALSE;
      if (result == LG_CELL_BAD_QUOTE || result == LG_CELL_IN_DOUBT)
        record->flags |= LG_RECORD_BAD_QUOTE;
      if (record->n_cells >= batch->n_columns)
        record->flags |= lg_cell_is_blank (read.cell) ? 0 : LG_RECORD_EXTRA_CELLS;
      else if (!splitter->is_dry)
        lg_batch_column (batch, record->n_cells)[batch->n_rows] = read.cell;
      record->n_cells++;
      split->n_lines += read.n_line_ends;
      size = lg_dialect_match_separator (dialect, splitter->bytes + read.end);
      position = read.end + size;
      if (size == 0 || (dialect->takes_runs && lg_is_line_end (splitter->bytes[position])))
        break;
    }
  record->text = (LgCell){ splitter->bytes + parse->position, position - parse->position, 0 };
  split->end = position;
  return TRUE;
}

void
lg_dialect_parse (const LgText *text, LgParse *parse)
{
  const Splitter splitter = { text, parse, parse->chunk->text, text->dialect.escape, FALSE };
  Split split;

  while (parse->position < parse->stop && parse->batch->n_rows < parse->max_rows
         && split_record (&splitter, &split) && lg_chunk_pass_line_end (parse->chunk, &split.end))
    lg_csv_finish_record (text, parse, split.record, split.end, split.n_lines);
}

gboolean
lg_dialect_reread_record (const LgText *text, LgParse *parse)
{
  const LgChunk *chunk = parse->chunk;
  const char escaped[] = { '\\', text->quote };
  gboolean had_escapes = text->dialect.escape != LG_ESCAPE_NONE;
  Splitter splitter = { text, parse, chunk->text, had_escapes ? LG_ESCAPE_NONE : LG_ESCAPE_QUOTES,
                        TRUE };
  gsize size = lg_chunk_find_line_end (chunk, parse->position) - parse->position;
  Split split;

  if (memmem (chunk->text + parse->position, size, escaped, sizeof escaped) == NULL
      || !split_record (&splitter, &split) || lg_csv_find_fault (text, &split.record) != 0)
    return FALSE;

  /* No quote of this line reaches beyond it, so the second reading is the same as the first. */
  splitter.is_dry = FALSE;
  parse->batch->n_rows--;
  split_record (&splitter, &split);
  lg_chunk_pass_line_end (chunk, &split.end);
  lg_csv_finish_record (text, parse, split.record, split.end, 1);
  parse->has_escaped_quotes |= !had_escapes;
  return TRUE;
}
