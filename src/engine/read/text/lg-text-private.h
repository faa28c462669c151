/* The input of the formats whose records are lines of text. A part is a fixed range of bytes, and
 * has the records that start in it. */
#pragma once

#include "read/text/lg-chunk-private.h"
#include "read/lg-dialect.h"
#include "read/lg-reader-private.h"
#include "value/lg-key-set.h"

typedef struct _LgText LgText;
typedef struct _LgLateEscapes LgLateEscapes;

/* One run of a parser over a chunk. It ends at @stop, when the batch has @max_rows, or before a
 * record that the chunk does not hold whole. */
typedef struct
{
  const LgChunk *chunk;
  LgBatch *batch; /* with room for @max_rows */
  guint max_rows;
  gboolean trim;
  guint32 stop;     /* no record starts here or later */
  gint64 unclosed;  /* a quote in the chunk that is known not to close, or -1 */
  guint32 position; /* of the next record */
  guint32 n_rows;   /* passed so far, blank ones too; records are numbered from 0 */
  guint32 n_lines;
  gint64 open_quote;           /* the quote of the cell in which the chunk ended, or -1 */
  gboolean is_normal;          /* cleared by a parser that makes text which may not be in NFC */
  gboolean has_escaped_quotes; /* a row was only whole with \" as a quote */
} LgParse;

struct _LgText
{
  LgContent *content;
  char *encoding;
  const GString *head; /* its first bytes, only while it is being opened */
  guint64 start;       /* of the first part */
  guint64 end;
  guint32 part_size;
  gboolean may_be_cut; /* it has no mark of its end */
  void (*parse) (const LgText *text, LgParse *parse);

  /* Of delimited text. */
  LgDialect dialect;
  char separator; /* the bytes that chunks mark */
  char quote;
  guint *widths;               /* (nullable): those that a dialect borrows */
  gboolean may_reread;         /* no setting says how to take \" */
  gint met_escaped_quotes;     /* atomic: a scan has reread a row */
  LgLateEscapes *late_escapes; /* NULL if the first rows have settled how to take \" */
  char *first_lines;
  guint min_cells;
  guint max_cells; /* those beyond the batch's width must be empty */
  const LgReader *reader;
  guint8 *looks; /* LgLook per column; NULL until the layout is known */

  LgKeySet *keys; /* of JSON Lines */
};

extern const LgInputClass lg_text_class;

/* Cuts the text from @start on into parts, for records of about @record_size bytes. */
void lg_text_divide (LgText *text, LgReader *reader, LgPosition start, gsize record_size);

/* Reads at least one row from @position on, though it may be blank, and at most @max_rows. Moves
 * @position past them. Free the cursor's state with lg_text_class. */
gboolean lg_text_read (const LgText *text, LgCursor *cursor, LgPosition *position, guint max_rows,
                       GError **error);

/* Returns: where a record that was just read starts in the file. */
guint64 lg_text_locate (const LgCursor *cursor, const LgRecord *record);

/* Moves @end, which is at a line end, past it. Returns: FALSE if the chunk may be too short. */
static inline gboolean
lg_chunk_pass_line_end (const LgChunk *chunk, gsize *end)
{
  if (G_UNLIKELY (*end + 1 >= chunk->size))
    {
      gboolean is_whole = *end < chunk->size && (chunk->text[*end] == '\n' || chunk->ends_invalid);

      *end = chunk->size;
      return is_whole || chunk->ends_file;
    }
  *end += 1 + (chunk->text[*end] == '\r' && chunk->text[*end + 1] == '\n');
  return TRUE;
}

/* Returns: the position of the next line end, or the chunk's size. */
static inline gsize
lg_chunk_find_line_end (const LgChunk *chunk, gsize position)
{
  for (;; position++)
    {
      position = lg_marks_next (chunk->marks.quote_ends, position);
      if (chunk->text[position] == '\n' || chunk->text[position] == '\r')
        return position;
    }
}
