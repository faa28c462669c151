/* Two stray quotes can pair up, and make one cell of all the records between them. Such a cell is
 * told from a real one of several lines by whether its lines are records. Where that is not plain,
 * neither reading may be saved. */
#include "read/lg-likeness-private.h"
#include "read/text/lg-csv-private.h"

/* A quoted cell of several lines, in a chunk. */
typedef struct
{
  guint column;
  const char *open; /* its quotes */
  const char *close;
  const char *end; /* of its last line */
} QuotedLines;

typedef enum
{
  LINES_ONE_CELL,
  LINES_IN_DOUBT,
  LINES_RECORDS, /* plainly, so that the quotes are strays */
} Verdict;

typedef struct
{
  guint n_cells;
  guint n_tight;  /* separators inside the quotes that a cell follows at once */
  guint n_spaced; /* those that a space follows, as in a sentence */
  guint n_inside;
  guint n_in_numbers; /* commas between digits, as in 12,50 EUR */
} Line;

static gsize
match_separator (const LgText *text, const char *p)
{
  return lg_dialect_match_separator (&text->dialect, p);
}

/* Splits a line as if the quotes around the cell, which ends at @close, were data. */
static Line
split_line (const LgText *text, const char *p, const char *end, const char *close, LgCell *cells)
{
  guint width = text->reader->width;
  Line line = { 0 };

  memset (cells, 0, width * sizeof *cells);
  for (;; p++)
    {
      const char *start = p;
      const char *quote = p > close && p < end && *p == text->quote
                              ? memchr (p + 1, text->quote, end - p - 1)
                              : NULL;

      for (p = quote != NULL ? quote : p; p < end && match_separator (text, p) == 0;)
        p++;
      if (line.n_cells < width && p > start)
        cells[line.n_cells] = lg_cell_trim ((LgCell){ start, p - start, 0 });
      line.n_cells++;
      if (p == end)
        return line;
      p += match_separator (text, p) - 1;
      line.n_inside += p < close;
      line.n_spaced += p < close && p[1] == ' ';
      line.n_in_numbers +=
          p < close && *p == ',' && g_ascii_isdigit (p[-1]) && g_ascii_isdigit (p[1]);
      line.n_tight += p < close && p + 1 < end && p[1] != ' ' && (p + 1 < close || p + 2 < end);
    }
}

static gboolean
fits_width (const LgText *text, guint n_cells)
{
  return n_cells >= text->min_cells && n_cells <= text->max_cells;
}

static LgLikeness
compare_looks (const LgText *text, const LgCell *cells)
{
  LgLikeness likeness = { 0 };

  for (guint column = 0; column < text->reader->width; column++)
    lg_likeness_add (&likeness, text->looks[column], cells[column]);
  return likeness;
}

typedef struct
{
  guint n_lines;
  guint n_alike;          /* they are like the file's records, or have stored keys */
  guint n_fitting;        /* they fit the table's width and types */
  guint n_plain;          /* they are either, and not a number with its commas */
  gboolean has_sure_sign; /* a stored key in a line of the table's width, or ditto marks */
} Tally;

static void
weigh_line (const LgText *text, Line line, LgCell *cells, LgArena *arena, Tally *tally)
{
  guint width = text->reader->width;
  gboolean fits = fits_width (text, line.n_cells);
  gboolean is_prose = line.n_inside > 0 && line.n_tight == 0;
  gboolean is_alike = FALSE, is_fitting = FALSE;
  LgRecognition recognition;
  LgLikeness likeness;

  if (line.n_cells < MIN (width, 2) || (is_prose && line.n_spaced > 0))
    return;
  likeness = fits ? compare_looks (text, cells) : (LgLikeness){ 0 };
  recognition = lg_reader_recognise (text->reader, cells, arena);
  if (recognition == LG_RECOGNISED_KEY)
    {
      tally->has_sure_sign |= fits;
      is_alike = 2 * line.n_cells > width;
    }
  else if (fits && !is_prose)
    {
      is_alike = likeness.n_alike > likeness.n_unlike
                 || (width > 2 && likeness.n_unlike == 0 && recognition != LG_RECOGNISED_MISFIT);
      is_fitting = width > 1 && recognition != LG_RECOGNISED_MISFIT;
    }
  tally->n_alike += is_alike;
  tally->n_fitting += is_fitting;
  tally->n_plain +=
      (is_alike || is_fitting) && (width == 1 || line.n_in_numbers + 1 < line.n_cells);
}

/* Whether each of the quotes is a cell by itself. */
static gboolean
are_ditto_marks (const LgText *text, const QuotedLines *quoted)
{
  LgCell inside = { quoted->open, quoted->close - quoted->open, 0 };

  return (match_separator (text, quoted->open + 1) > 0 || lg_is_line_end (quoted->open[1]))
         && (lg_dialect_ends_between_cells (&text->dialect, inside)
             || lg_is_line_end (quoted->close[-1]));
}

static Verdict
judge_lines (const LgText *text, const QuotedLines *quoted, LgArena *arena)
{
  const char *p = quoted->open;
  guint n_in_first_line = quoted->column + 1;
  LgCell *cells = lg_arena_array (arena, LgCell, text->reader->width + 1);
  Tally tally = { 0 };

  for (gsize size; !lg_is_line_end (*p); p += MAX (size, 1))
    {
      size = match_separator (text, p);
      n_in_first_line += size > 0;
    }
  while (p < quoted->close)
    {
      const char *start = ++p;
      Line line;

      while (p < quoted->end && !lg_is_line_end (*p))
        p++;
      if (p == start)
        continue;
      tally.n_lines++;

      /* The last line has the rest of the first one's record, unless that is whole by itself. */
      if (p > quoted->close && !fits_width (text, n_in_first_line))
        break;
      line = split_line (text, start, p, quoted->close, cells);
      if (p > quoted->close && fits_width (text, line.n_cells) && are_ditto_marks (text, quoted))
        tally.has_sure_sign = TRUE, tally.n_plain++;
      else
        weigh_line (text, line, cells, arena, &tally);
    }

  /* One line that reads as a number, such as 12,50 EUR, is no sign of a record. */
  if (!tally.has_sure_sign
      && (2 * tally.n_alike <= tally.n_lines || (tally.n_lines == 1 && tally.n_plain == 0))
      && (tally.n_fitting < 2 || 2 * tally.n_fitting <= tally.n_lines))
    return LINES_ONE_CELL;
  return tally.n_plain > 1 && 4 * tally.n_plain > 3 * tally.n_lines ? LINES_RECORDS
                                                                    : LINES_IN_DOUBT;
}

LgCellResult
lg_csv_reject_stray_quotes (const LgText *text, LgParse *parse, gsize start, guint column,
                            LgCellRead *read)
{
  const LgChunk *chunk = parse->chunk;
  gsize last_end = lg_chunk_find_line_end (chunk, read->end);
  QuotedLines lines = { column, chunk->text + start,
                        memrchr (chunk->text + start, text->quote, read->end - start),
                        chunk->text + last_end };
  Verdict verdict;

  if (last_end == chunk->size && !chunk->ends_file)
    return LG_CELL_CUT_SHORT;
  verdict = judge_lines (text, &lines, parse->batch->arena);
  if (verdict != LINES_RECORDS)
    return verdict == LINES_ONE_CELL ? LG_CELL_READ : LG_CELL_IN_DOUBT;
  read->n_line_ends = 0;
  read->end = lg_chunk_find_line_end (chunk, start);
  read->cell = (LgCell){ chunk->text + start, read->end - start, 0 };
  return LG_CELL_BAD_QUOTE;
}
