/* A worker guesses where the first record of its part starts and parses from there. When its turn
 * comes the true start is known: a right guess is kept, and after a wrong one it parses again. */
#include "read/text/lg-csv-private.h"

#include <glib/gi18n-lib.h>

/* A part is half a usual batch, so that it, its masks and its cells stay in the second-level cache.
 */
#define MIN_PART_ROWS 64u
#define MAX_PART_SIZE (256u << 10)
#define MIN_PART_SIZE (4u << 10)

/* Read beyond a part, for the record that crosses its end. */
#define MIN_OVERHANG (1u << 10)

/* How many lines of a quoted cell a guess can step over. */
#define MAX_GUESSES 16

#define HEAD_SIZE (64u << 10)
#define BOM "\xEF\xBB\xBF"

typedef struct
{
  LgChunk chunk;
  LgParse parse;
  guint64 parsed_from; /* where the records in the batch start; G_MAXUINT64 once they are taken */
  guint32 overhang;
} State;

static State *
ensure_state (LgCursor *cursor)
{
  if (cursor->state == NULL)
    {
      State *state = g_new0 (State, 1);

      state->overhang = MIN_OVERHANG;
      cursor->state = state;
    }
  return cursor->state;
}

static void
free_state (gpointer data)
{
  State *state = data;

  lg_chunk_clear (&state->chunk);
  g_free (state);
}

static guint64
get_part_end (const LgText *text, guint64 part)
{
  return MIN (text->start + (part + 1) * text->part_size, text->end);
}

static gboolean
read_chunk (const LgText *text, LgChunk *chunk, guint64 offset, guint64 size, GError **error)
{
  size = MIN (size, text->end - offset);
  if (!lg_chunk_read (chunk, text->content, offset, size, error))
    return FALSE;
  chunk->ends_file = offset + size == text->end;
  chunk->may_have_escapes =
      text->late_escapes != NULL && memchr (chunk->text, '\\', chunk->size) != NULL;
  return TRUE;
}

static void
parse_chunk (const LgText *text, LgCursor *cursor, guint64 from, guint64 stop, guint max_rows,
             gint64 unclosed)
{
  State *state = cursor->state;
  const LgChunk *chunk = &state->chunk;

  lg_batch_reset (cursor->batch);
  lg_batch_reserve (cursor->batch, max_rows);
  state->parsed_from = from;
  state->parse = (LgParse){ .chunk = chunk,
                            .batch = cursor->batch,
                            .max_rows = max_rows,
                            .trim = cursor->trim,
                            .stop = MIN (stop - chunk->offset, chunk->size),
                            .unclosed = unclosed,
                            .position = from - chunk->offset,
                            .open_quote = -1,
                            .is_normal = chunk->is_normal };
  if (chunk->may_have_escapes)
    text = lg_text_settle_escapes (text);
  text->parse (text, &state->parse);
}

static guint
get_max_rows (const LgCursor *cursor)
{
  /* Not a power of two, or a row's cells would compete for the same cache lines. */
  return 2 * lg_batch_rows_for_width (cursor->batch->n_columns) | 12;
}

/* The first line that reads as a whole record is probably not the inside of a quoted cell. */
static guint64
guess_start (const LgText *text, LgCursor *cursor, gsize first_line, guint64 stop)
{
  const LgChunk *chunk = &((State *) cursor->state)->chunk;
  const LgBatch *batch = cursor->batch;
  gsize line = first_line;

  for (guint i = 0; i < MAX_GUESSES && text->quote != 0; i++)
    {
      parse_chunk (text, cursor, chunk->offset + line, stop, 1, -1);
      if (batch->n_rows == 0 || batch->records[0].flags == 0)
        return chunk->offset + line;
      line = lg_chunk_find_line_end (chunk, line);
      if (!lg_chunk_pass_line_end (chunk, &line))
        break;
    }
  return chunk->offset + first_line;
}

static void
prepare_text (gconstpointer input, LgCursor *cursor)
{
  const LgText *text = input;
  State *state = ensure_state (cursor);
  LgChunk *chunk = &state->chunk;
  guint64 stop = get_part_end (text, cursor->part);

  /* The byte before the part tells whether a line starts with it. */
  guint64 from = text->start + cursor->part * text->part_size - (cursor->part > 0);
  gsize line = 0;

  /* An error comes up again when the part is taken. */
  state->parsed_from = G_MAXUINT64;
  if (!read_chunk (text, chunk, from, stop - from + state->overhang, NULL))
    return;
  while (cursor->part > 0 && line < chunk->size && (chunk->text[line] & 0xC0) == 0x80)
    line++;
  lg_chunk_mark (chunk, line, text->separator, text->quote);
  if (cursor->part > 0)
    {
      line = lg_chunk_find_line_end (chunk, line);
      if (!lg_chunk_pass_line_end (chunk, &line))
        return;
      from = guess_start (text, cursor, line, stop);
    }
  parse_chunk (text, cursor, from, stop, get_max_rows (cursor), -1);
}

/* @line is the one that the chunk starts on. */
static gboolean
fail_at_chunk_end (const LgText *text, const LgChunk *chunk, guint32 line, GError **error)
{
  char byte;

  line += lg_count_line_ends (chunk->text, chunk->size);
  if (!lg_content_read (text->content, chunk->offset + chunk->size, &byte, 1, error))
    return FALSE;
  if (byte != '\0')
    return lg_fail_to_decode (error, text->content->name, line, text->encoding);
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_ENCODING,
                  _ ("%s, line %u: there is a NUL byte, which is not text. Remove it or, if the "
                     "file is in UTF-16, set “encoding” to utf-16."),
                  text->content->name, line);
}

/* The longest record, a CRLF, and a character that the chunk may cut in two. */
#define MAX_CHUNK_SIZE (LG_MAX_RECORD_SIZE + 6)

/* Parses from a true start, reading as much as its first record needs. */
static gboolean
parse_from (const LgText *text, LgCursor *cursor, const LgPosition *position, guint64 stop,
            guint max_rows, GError **error)
{
  State *state = cursor->state;
  LgChunk *chunk = &state->chunk;
  const char *name = text->content->name;
  guint64 from = position->offset;
  guint64 size = MIN (stop - from, MAX_PART_SIZE) + state->overhang;

  if (from >= chunk->offset && from < chunk->offset + chunk->size)
    {
      parse_chunk (text, cursor, from, stop, max_rows, -1);
      if (state->parse.n_rows > 0)
        return TRUE;
      state->overhang = MIN (2 * state->overhang, MAX_PART_SIZE / 4);
    }
  for (;; size = MIN (4 * size, MAX_CHUNK_SIZE))
    {
      gboolean closes = TRUE;

      if (!read_chunk (text, chunk, from, size, error))
        return FALSE;
      lg_chunk_mark (chunk, 0, text->separator, text->quote);
      parse_chunk (text, cursor, from, stop, max_rows, -1);
      if (state->parse.n_rows == 0 && chunk->ends_invalid)
        return fail_at_chunk_end (text, chunk, position->line, error);
      if (state->parse.n_rows == 0 && size < MAX_CHUNK_SIZE)
        continue;

      /* A stray quote costs its row only, however much of the file follows it. */
      if (state->parse.n_rows == 0 && state->parse.open_quote >= 0
          && !lg_csv_check_closes (text, from + state->parse.open_quote, &closes, error))
        return FALSE;
      if (!closes)
        parse_chunk (text, cursor, from, stop, max_rows, state->parse.open_quote);
      if (state->parse.n_rows == 0
          || (cursor->batch->n_rows > 0 && cursor->batch->records[0].text.len > LG_MAX_RECORD_SIZE))
        return lg_fail_long_record (error, name, position->line);
      return TRUE;
    }
}

static void
accept_records (const LgText *text, LgCursor *cursor, LgPosition *position)
{
  State *state = cursor->state;
  LgBatch *batch = cursor->batch;
  LgPosition first = *position;

  for (guint row = 0; row < batch->n_rows; row++)
    {
      batch->records[row].row += first.row;
      batch->records[row].line += first.line;
    }
  position->offset = state->chunk.offset + state->parse.position;
  position->row += state->parse.n_rows;
  position->line += state->parse.n_lines;
  state->parsed_from = G_MAXUINT64;
  cursor->is_normal = state->parse.is_normal;
  cursor->ends_input = position->offset == text->end;
}

static void
flag_unended (const LgText *text, LgCursor *cursor)
{
  const LgBatch *batch = cursor->batch;
  LgRecord *last = &batch->records[batch->n_rows - 1];

  if (last->flags == 0 && last->n_cells == batch->n_columns
      && lg_text_locate (cursor, last) + last->text.len == text->end
      && last->text.text[last->text.len - 1] != text->quote)
    last->flags = text->reader->is_cut_off ? LG_RECORD_CUT_OFF : LG_RECORD_UNENDED;
}

static gboolean
take_text (gconstpointer input, LgCursor *cursor, LgPosition *position, GError **error)
{
  const LgText *text = input;
  const State *state = cursor->state;
  guint64 stop = get_part_end (text, cursor->part);

  if (position->offset >= stop)
    lg_batch_reset (cursor->batch);
  else if (state->parsed_from == position->offset
           || parse_from (text, cursor, position, stop, get_max_rows (cursor), error))
    accept_records (text, cursor, position);
  else
    return FALSE;
  if (cursor->batch->n_rows > 0 && state->parse.has_escaped_quotes)
    g_atomic_int_set (&((LgText *) text)->met_escaped_quotes, TRUE);
  if (position->offset == text->end && text->may_be_cut && cursor->batch->n_rows > 0)
    flag_unended (text, cursor);
  cursor->has_more = position->offset < stop;
  return TRUE;
}

gboolean
lg_text_read (const LgText *text, LgCursor *cursor, LgPosition *position, guint max_rows,
              GError **error)
{
  ensure_state (cursor);
  if (!parse_from (text, cursor, position, text->end, max_rows, error))
    return FALSE;
  accept_records (text, cursor, position);
  return TRUE;
}

guint64
lg_text_locate (const LgCursor *cursor, const LgRecord *record)
{
  const LgChunk *chunk = &((const State *) cursor->state)->chunk;

  return chunk->offset + (record->text.text - chunk->text);
}

void
lg_text_divide (LgText *text, LgReader *reader, LgPosition start, gsize record_size)
{
  guint64 size =
      (guint64) record_size * MAX (lg_batch_rows_for_width (reader->width) / 2, MIN_PART_ROWS);

  text->start = start.offset;
  text->part_size = CLAMP (size, MIN_PART_SIZE, MAX_PART_SIZE);
  reader->start = start;
  reader->n_parts = (text->end - text->start + text->part_size - 1) / text->part_size;
}

static void
free_text (gpointer data)
{
  LgText *text = data;

  g_clear_pointer (&text->content, lg_content_unref);
  g_free (text->encoding);
  g_free (text->looks);
  g_free (text->widths);
  g_free (text->late_escapes);
  g_free (text->first_lines);
  g_clear_pointer (&text->keys, lg_key_set_free);
  g_free (text);
}

const LgInputClass lg_text_class = {
  .prepare = prepare_text,
  .take = take_text,
  .free_state = free_state,
  .free_input = free_text,
};

gboolean
lg_text_open (LgReader *reader, const LgReadSettings *settings, GCancellable *cancellable,
              GError **error)
{
  LgText *text = g_new0 (LgText, 1);
  g_autoptr (GString) head = NULL;
  const LgFormatRow *row;
  char last = 0;

  reader->input_class = &lg_text_class;
  reader->input = text;
  text->reader = reader;
  text->encoding = g_strdup (settings->encoding);
  text->content =
      lg_content_decode (reader->extract->content, settings->encoding, cancellable, error);
  if (text->content == NULL
      || (head = lg_content_peek (text->content, 0, HEAD_SIZE, error)) == NULL)
    return FALSE;
  text->end = text->content->size;
  if (text->end > 0 && !lg_content_read (text->content, text->end - 1, &last, 1, error))
    return FALSE;

  /* Exports from DOS and mainframes end in Ctrl-Z. */
  text->end -= last == '\x1A';
  g_string_truncate (head, text->end);
  while (g_str_has_prefix (head->str + text->start, BOM))
    text->start += strlen (BOM);
  g_string_erase (head, 0, (gssize) text->start);
  reader->layout.has_bom = text->start > 0;
  text->may_be_cut = last != '\x1A';
  text->head = head;
  row = lg_text_identify (reader->name, head);
  reader->layout.format = &row->format;
  return row->open (reader, settings, cancellable, error);
}
