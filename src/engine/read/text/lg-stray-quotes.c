/* Two stray quotes can pair up, and make one cell of all the records between them. Such a cell is
 * told from a real one of several lines by whether its lines are records. Where that is not plain,
 * neither reading may be saved. */
#include "read/lg-clean-private.h"
#include "read/lg-likeness-private.h"
#include "read/text/lg-text-private.h"

typedef struct
{
  guint n_cells;
  guint n_tight;  /* separators inside the quotes that a cell follows at once */
  guint n_spaced; /* those that a space follows, as in a sentence */
  guint n_inside;
  guint n_in_numbers; /* commas between digits, as in 12,50 EUR */
} Line;

static gboolean
is_line_end (char c)
{
  return c == '\n' || c == '\r';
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

      for (p = quote != NULL ? quote : p; p < end && *p != text->separator;)
        p++;
      if (line.n_cells < width && p > start)
        cells[line.n_cells] = lg_cell_trim ((LgCell){ start, p - start, 0 });
      line.n_cells++;
      if (p == end)
        return line;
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
are_ditto_marks (const LgText *text, const LgQuotedLines *quoted)
{
  return (quoted->open[1] == text->separator || is_line_end (quoted->open[1]))
         && (quoted->close[-1] == text->separator || is_line_end (quoted->close[-1]));
}

LgLinesVerdict
lg_csv_judge_lines (const LgText *text, const LgQuotedLines *quoted, LgArena *arena)
{
  const char *p = quoted->open;
  guint n_in_first_line = quoted->column + 1;
  LgCell *cells = lg_arena_array (arena, LgCell, text->reader->width + 1);
  Tally tally = { 0 };

  for (; !is_line_end (*p); p++)
    n_in_first_line += *p == text->separator;
  while (p < quoted->close)
    {
      const char *start = ++p;
      Line line;

      while (p < quoted->end && !is_line_end (*p))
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
    return LG_LINES_ONE_CELL;
  return tally.n_plain > 1 && 4 * tally.n_plain > 3 * tally.n_lines ? LG_LINES_RECORDS
                                                                    : LG_LINES_IN_DOUBT;
}
