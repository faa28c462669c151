/* What the parsers of delimited text share, and how one of them is chosen. */
#pragma once

#include "read/lg-clean-private.h"
#include "read/text/lg-text-private.h"

/* For a separator of one byte, without escapes. It is by far the fastest. */
void lg_csv_parse (const LgText *text, LgParse *parse);

/* For any separator, and for escapes. */
void lg_dialect_parse (const LgText *text, LgParse *parse);
void lg_widths_parse (const LgText *text, LgParse *parse);

/* The batch's last record is broken, and the parse is still at its start. If its first line is a
 * whole record when \" is taken the other way, puts that in its place and moves on.
 * Returns: whether it did. */
gboolean lg_dialect_reread_record (const LgText *text, LgParse *parse);

/* For a text that is laid out, and goes on beyond its sample. */
void lg_text_await_escapes (LgText *text);

/* For a text that awaits escapes. Returns: the one by which to parse a chunk with a backslash. */
const LgText *lg_text_settle_escapes (const LgText *text);

/* Fills in what @settings say. The separator stays empty if it is to be worked out. */
gboolean lg_dialect_from_settings (LgDialect *dialect, LgText *text, const LgReadSettings *settings,
                                   GError **error);

/* Copies @dialect, and chooses its parser. */
void lg_text_use_dialect (LgText *text, const LgDialect *dialect);

/* Says what was worked out about the text's dialect. */
void lg_text_note_dialect (const LgText *text, LgReader *reader, const LgReadSettings *settings);

static inline gboolean
lg_is_line_end (char c)
{
  return c == '\n' || c == '\r';
}

static inline gboolean
lg_is_padding (char c)
{
  return c == ' ' || c == '\t';
}

/* Whether the character at @p can line up columns. Text from a web page has no-break spaces. */
static inline gboolean
lg_is_space_at (const char *p)
{
  return *p == ' ' || (p[0] == '\xC2' && p[1] == '\xA0');
}

/* Returns: the size of the separator that starts at @p, or 0. A line end must follow somewhere. */
static inline gsize
lg_dialect_match_separator (const LgDialect *dialect, const char *p)
{
  gsize size = 0;

  if (dialect->takes_runs)
    {
      while (lg_is_padding (p[size]))
        size++;
      return size > 1 || dialect->separator[1] == '\0' || *p == '\t' ? size : 0;
    }
  for (; dialect->separator[size] != '\0'; size++)
    if (p[size] != dialect->separator[size])
      return 0;
  return size;
}

/* Whether the first @n_set cells of @row have nothing in them. */
static inline gboolean
lg_batch_is_blank (const LgBatch *batch, guint row, guint n_set)
{
  for (guint column = 0; column < MIN (n_set, batch->n_columns); column++)
    if (!lg_cell_is_blank (lg_batch_column (batch, column)[row]))
      return FALSE;
  return TRUE;
}

/* Adds a record whose first @n_set cells are in the batch, unless it is blank. Returns: whether it
 * was added. */
static inline gboolean
lg_parse_add_record (LgParse *parse, LgRecord record, guint n_set)
{
  LgBatch *batch = parse->batch;
  LgCell *cells = batch->cells + batch->n_rows;

  if (record.flags == 0 && lg_batch_is_blank (batch, batch->n_rows, n_set))
    return FALSE;
  for (guint column = n_set; column < batch->n_columns; column++)
    cells[(gsize) column * batch->capacity] = LG_CELL_NULL;
  batch->records[batch->n_rows++] = record;
  return TRUE;
}

/* Returns: the one flag that says what is wrong with a record of separated cells, or 0. */
static inline guint32
lg_csv_find_fault (const LgText *text, const LgRecord *record)
{
  if (record->flags & LG_RECORD_BAD_QUOTE)
    return LG_RECORD_BAD_QUOTE;
  if (record->n_cells > text->max_cells)
    return LG_RECORD_EXTRA_CELLS;
  return record->n_cells < text->min_cells ? LG_RECORD_MISSING_CELLS : record->flags;
}

/* Adds a record of separated cells, and moves on to @next, which is @n_lines further. */
static inline void
lg_csv_finish_record (const LgText *text, LgParse *parse, LgRecord record, gsize next,
                      guint32 n_lines)
{
  guint32 fault = lg_csv_find_fault (text, &record);

  if (lg_parse_add_record (parse, record, record.n_cells) && G_UNLIKELY (fault != 0))
    {
      parse->batch->records[parse->batch->n_rows - 1].flags = fault;
      if (text->may_reread && lg_dialect_reread_record (text, parse))
        return;
    }
  parse->position = next;
  parse->n_rows++;
  parse->n_lines += n_lines;
}

typedef enum
{
  LG_CELL_READ,
  LG_CELL_UNQUOTED,  /* its quote is data */
  LG_CELL_BAD_QUOTE, /* it takes the rest of its line */
  LG_CELL_IN_DOUBT,  /* it was read, but its lines may be records */
  LG_CELL_CUT_SHORT, /* by the end of the chunk */
} LgCellResult;

typedef struct
{
  LgCell cell;
  gsize end; /* the separator or line end after it */
  guint32 n_line_ends;
} LgCellRead;

/* For a quoted cell of several lines that was just read from @start. */
LgCellResult lg_csv_reject_stray_quotes (const LgText *text, LgParse *parse, gsize start,
                                         guint column, LgCellRead *read);

/* Follows the quoted cell that opens at @offset through the file, without holding it in memory. */
gboolean lg_csv_check_closes (const LgText *text, guint64 offset, gboolean *closes, GError **error);
