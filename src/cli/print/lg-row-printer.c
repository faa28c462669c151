#include "print/lg-row-printer.h"

#include <unistd.h>

#include "lg-cli.h"
#include "print/lg-terminal.h"
#include "report/lg-csv-writer.h"
#include "value/lg-row.h"

/* So much is held back before any is printed. A table's widths come from that part. */
#define HELD_BYTES ((gsize) 1024 * 1024)
/* A longer cell is printed whole, but does not widen its column. */
#define MAX_COLUMN_WIDTH 48
#define COLUMN_GAP 2

struct _LgRowPrinter
{
  LgRowFormat format;
  guint n_columns;
  guint64 n_rows;
  GString *text;
  gboolean to_terminal;

  /* Of a table. */
  guint *widths;
  GArray *held; /* LgCell, the titles first; NULL once they are printed */
  LgArena *arena;
  gsize held_bytes;
  GString *scratch;
};

gboolean
lg_row_format_choose (gboolean json, gboolean csv, LgRowFormat *format, GError **error)
{
  *format = json ? LG_ROWS_JSON : csv ? LG_ROWS_CSV : LG_ROWS_TABLE;
  return !(json && csv) || lg_cli_misuse (error, _ ("Give --json or --csv, not both."));
}

LgCell
lg_count_cell (LgArena *arena, gint64 count, gboolean known)
{
  LgCell cell = known ? lg_number_from_int64 (count, arena) : LG_CELL_NULL;

  cell.flags = LG_CELL_NATIVE;
  return cell;
}

static void
flush (LgRowPrinter *printer)
{
  if (printer->format == LG_ROWS_JSON)
    lg_terminal_write_code (printer->text->str);
  else
    fwrite (printer->text->str, 1, printer->text->len, stdout);
  g_string_truncate (printer->text, 0);
}

static guint
render (LgRowPrinter *printer, LgCell cell)
{
  return lg_terminal_append (g_string_truncate (printer->scratch, 0), cell);
}

static void
append_table_row (LgRowPrinter *printer, const LgCell *cells)
{
  int owed = 0; /* spaces are written only before text, so that no line ends in them */

  for (guint i = 0; i < printer->n_columns; i++)
    {
      guint width = render (printer, cells[i]);
      int padding = (int) (printer->widths[i] - MIN (width, printer->widths[i]));
      int before = (cells[i].flags & LG_CELL_NATIVE) != 0 ? padding : 0;

      owed += before;
      if (printer->scratch->len > 0)
        {
          g_string_append_printf (printer->text, "%*s%s", owed, "", printer->scratch->str);
          owed = 0;
        }
      owed += padding - before + COLUMN_GAP;
    }
  g_string_append_c (printer->text, '\n');
}

static void
append_title_rule (LgRowPrinter *printer)
{
  for (guint i = 0; i < printer->n_columns; i++)
    {
      for (guint n = 0; n < printer->widths[i]; n++)
        g_string_append (printer->text, "─");
      g_string_append (printer->text, i + 1 < printer->n_columns ? "  " : "\n");
    }
}

static void
release_held (LgRowPrinter *printer)
{
  for (guint at = 0; at < printer->held->len; at += printer->n_columns)
    {
      append_table_row (printer, &g_array_index (printer->held, LgCell, at));
      if (at == 0)
        append_title_rule (printer);
    }
  g_clear_pointer (&printer->held, g_array_unref);
}

static void
hold (LgRowPrinter *printer, const LgCell *cells)
{
  for (guint i = 0; i < printer->n_columns; i++)
    {
      LgCell copy =
          lg_arena_copy (printer->arena, cells[i].len > 0 ? cells[i].text : "", cells[i].len);
      guint width = render (printer, copy);

      copy.flags = cells[i].flags;
      g_array_append_val (printer->held, copy);
      printer->widths[i] = MAX (printer->widths[i], MIN (width, MAX_COLUMN_WIDTH));
      printer->held_bytes += sizeof copy + copy.len;
    }
  if (printer->held_bytes >= HELD_BYTES)
    release_held (printer);
}

static void
append_csv_row (LgRowPrinter *printer, const LgCell *cells)
{
  GString *line = g_string_truncate (printer->scratch, 0);

  lg_csv_append_row (printer->to_terminal ? line : printer->text, &lg_csv_exact, cells,
                     printer->n_columns);
  if (printer->to_terminal)
    {
      lg_terminal_append (printer->text, (LgCell){ .text = line->str, .len = line->len - 1 });
      g_string_append_c (printer->text, '\n');
    }
}

static void
append_json_row (LgRowPrinter *printer, const LgCell *cells)
{
  g_string_append_c (printer->text, '[');
  for (guint i = 0; i < printer->n_columns; i++)
    {
      LgCell cell = cells[i];

      if (i > 0)
        g_string_append (printer->text, ", ");
      /* JSON has no number for SQLite's Inf. */
      if ((cell.flags & LG_CELL_NATIVE) != 0 && cell.len > 0
          && g_ascii_isdigit (cell.text[cell.len - 1]))
        g_string_append_len (printer->text, cell.text, cell.len);
      else
        lg_cell_append_json (printer->text, cell);
    }
  g_string_append_c (printer->text, ']');
}

LgRowPrinter *
lg_row_printer_new (LgRowFormat format, const char *const *titles)
{
  LgRowPrinter *printer = g_new0 (LgRowPrinter, 1);
  guint n_columns = titles != NULL ? g_strv_length ((GStrv) titles) : 0;
  g_autofree LgCell *cells = g_new (LgCell, n_columns);

  printer->format = format;
  printer->n_columns = n_columns;
  printer->text = g_string_new (NULL);
  printer->scratch = g_string_new (NULL);
  printer->to_terminal = isatty (STDOUT_FILENO);
  printer->widths = g_new0 (guint, n_columns);
  printer->arena = lg_arena_new ();
  for (guint i = 0; i < n_columns; i++)
    cells[i] = lg_cell_from_string (titles[i]);

  if (format == LG_ROWS_TABLE)
    {
      printer->held = g_array_new (FALSE, FALSE, sizeof (LgCell));
      hold (printer, cells);
    }
  else if (format == LG_ROWS_JSON)
    {
      g_string_append (printer->text, "{\"columns\": ");
      append_json_row (printer, cells);
      g_string_append (printer->text, ", \"rows\": [");
    }
  else if (n_columns > 0)
    append_csv_row (printer, cells);
  return printer;
}

void
lg_row_printer_add (LgRowPrinter *printer, const LgCell *cells)
{
  if (printer->format == LG_ROWS_JSON)
    {
      g_string_append (printer->text, printer->n_rows > 0 ? ",\n  " : "\n  ");
      append_json_row (printer, cells);
    }
  else if (printer->format == LG_ROWS_CSV)
    append_csv_row (printer, cells);
  else if (printer->held != NULL)
    hold (printer, cells);
  else
    append_table_row (printer, cells);
  printer->n_rows++;
  if (printer->text->len >= HELD_BYTES)
    flush (printer);
}

void
lg_row_printer_finish (LgRowPrinter *printer)
{
  if (printer->held != NULL)
    release_held (printer);
  if (printer->format == LG_ROWS_JSON)
    g_string_append (printer->text, printer->n_rows > 0 ? "\n]}\n" : "]}\n");
  flush (printer);
}

void
lg_row_printer_free (LgRowPrinter *printer)
{
  g_clear_pointer (&printer->held, g_array_unref);
  g_string_free (printer->text, TRUE);
  g_string_free (printer->scratch, TRUE);
  lg_arena_free (printer->arena);
  g_free (printer->widths);
  g_free (printer);
}
