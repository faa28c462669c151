#include "commands/lg-commands.h"

#include "lg-read-flags.h"
#include "print/lg-row-printer.h"
#include "print/lg-terminal.h"
#include "read/lg-reader.h"

typedef struct
{
  const char *name;
  LgReader *reader;
  LgRowPrinter *printer;
  gboolean left_out_rows;
} Reading;

static gboolean
print_batch (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  Reading *reading = data;
  LgCell *cells = lg_arena_array (batch->arena, LgCell, batch->n_columns);

  for (guint row = 0; row < batch->n_rows; row++)
    {
      const LgRecord *record = &batch->records[row];
      guint32 line = record->line != 0 ? record->line : record->row;

      if ((record->flags & LG_RECORD_BROKEN) != 0)
        {
          g_autofree char *message = lg_reader_dup_fault (reading->reader, batch, row);

          lg_print_message (LG_STYLE_PLAIN, "%s:%u: %s", reading->name, line, message);
          reading->left_out_rows = TRUE;
          continue;
        }
      for (guint column = 0; column < batch->n_columns; column++)
        {
          cells[column] = lg_batch_column (batch, column)[row];
          cells[column].flags = 0;
        }
      lg_row_printer_add (reading->printer, cells);
    }
  return TRUE;
}

static LgExit
print_rows (LgCli *cli, LgReader *reader, LgRowFormat format, guint max_rows, GError **error)
{
  const LgLayout *layout = lg_reader_get_layout (reader);
  g_autoptr (LgRowPrinter) printer =
      lg_row_printer_new (format, (const char *const *) layout->headers);
  Reading reading = { .name = cli->arguments[0], .reader = reader, .printer = printer };
  LgScan scan = { .max_rows = max_rows, .merge = print_batch, .data = &reading };
  g_autofree char *skipped = NULL;
  g_autoptr (GArray) dropped = NULL;

  if (!lg_reader_scan (reader, &scan, cli->cancellable, error))
    return LG_EXIT_ERROR;
  lg_row_printer_finish (printer);
  lg_print_messages (_ ("Note:"), layout->notes);
  skipped = lg_reader_dup_scan_note (reader);
  if (skipped != NULL)
    lg_print_message (LG_STYLE_PLAIN, "%s %s", _ ("Note:"), skipped);
  dropped = lg_reader_ref_dropped_records (reader);
  for (guint i = 0; i < dropped->len; i++)
    {
      g_autofree char *message =
          lg_dropped_record_dup_message (&g_array_index (dropped, LgDroppedRecord, i));

      lg_print_message (LG_STYLE_PLAIN, "%s %s", _ ("Note:"), message);
    }
  return reading.left_out_rows ? LG_EXIT_PARTIAL : LG_EXIT_PASSED;
}

LgExit
lg_command_read (LgCli *cli, GError **error)
{
  g_auto (LgReadFlags) read = { 0 };
  g_autofree char *rows = NULL;
  g_autofree char *member = NULL;
  gboolean csv = FALSE;
  const GOptionEntry entries[] = {
    { "rows", 0, 0, G_OPTION_ARG_STRING, &rows, N_ ("Read only the first N rows"), N_ ("N") },
    LG_MEMBER_ENTRY (&member),
    { "csv", 0, 0, G_OPTION_ARG_NONE, &csv, N_ ("Print CSV"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (LgExtract) extract = NULL;
  g_autoptr (LgReader) reader = NULL;
  LgRowFormat format;
  guint max_rows = 0;

  lg_read_flags_add (&read, cli);
  if (!lg_cli_parse (cli, entries,
                     _ ("Broken rows are left out and reported, and the exit status is then 1.\n"
                        "A FILE of - is standard input."),
                     error)
      || !lg_read_flags_finish (&read, error)
      || !lg_cli_parse_number ("--rows", rows, 1, G_MAXINT, &max_rows, error)
      || !lg_row_format_choose (cli->json, csv, &format, error))
    return LG_EXIT_ERROR;
  extract = lg_cli_open_extract (cli, cli->arguments[0], member, max_rows > 0, error);
  if (extract != NULL)
    reader = lg_reader_open_for_preview (extract, read.settings, NULL, max_rows, cli->cancellable,
                                         error);
  return reader != NULL ? print_rows (cli, reader, format, max_rows, error) : LG_EXIT_ERROR;
}
