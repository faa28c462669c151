#include "print/lg-run-view.h"

#include "lg-cli.h"
#include "model/results/lg-verdict.h"
#include "print/lg-row-printer.h"
#include "print/lg-terminal.h"

enum
{
  N_FIGURES = 5,
  N_TESTED_FIGURES = 2,
  N_SOURCE_COLUMNS = 3,
};

/* The figures follow @n_first cells, which the caller has filled. */
static void
add_row (LgRowPrinter *printer, LgCell *cells, guint n_first, const LgRunFigures *figures,
         LgArena *arena)
{
  const gint64 counts[N_FIGURES] = { figures->read, figures->rejected, figures->added,
                                     figures->updated, figures->deleted };

  for (guint i = 0; i < N_FIGURES; i++)
    cells[n_first + i] =
        lg_count_cell (arena, counts[i], i < N_TESTED_FIGURES || figures->has_changes);
  lg_row_printer_add (printer, cells);
}

void
lg_run_summary_print (const LgRunSummary *summary)
{
  const char *titles[] = {
    _ ("Source"),   _ ("Job"),
    _ ("Status"),   C_ ("count of rows", "Read"),
    _ ("Rejected"), summary->total.has_changes ? _ ("Added") : NULL,
    _ ("Updated"),  _ ("Deleted"),
    NULL,
  };
  g_autofree char *changes = lg_run_summary_dup_changes (summary);
  g_autoptr (LgRowPrinter) sources = lg_row_printer_new (LG_ROWS_TABLE, titles);
  g_autoptr (LgRowPrinter) tables = NULL;
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell cells[N_SOURCE_COLUMNS + N_FIGURES];

  if (changes != NULL)
    lg_print_line (LG_STYLE_PLAIN, "%s", changes);
  lg_print_line_end ();
  for (guint i = 0; i < summary->results->len; i++)
    {
      const LgResult *result = summary->results->pdata[i];

      cells[0] = lg_cell_from_string (result->source);
      cells[1] = lg_count_cell (arena, result->job, TRUE);
      cells[2] = lg_cell_from_string (lg_result_get_ending (result)->name);
      add_row (sources, cells, N_SOURCE_COLUMNS, &g_array_index (summary->sources, LgRunFigures, i),
               arena);
    }
  lg_row_printer_finish (sources);
  if (summary->tables->len == 0)
    return;

  lg_print_line_end ();
  titles[N_SOURCE_COLUMNS - 1] = _ ("Table");
  tables = lg_row_printer_new (LG_ROWS_TABLE, titles + N_SOURCE_COLUMNS - 1);
  for (guint i = 0; i < summary->tables->len; i++)
    {
      const LgRunFigures *figures = &g_array_index (summary->tables, LgRunFigures, i);

      cells[0] = lg_cell_from_string (figures->name);
      add_row (tables, cells, 1, figures, arena);
    }
  lg_row_printer_finish (tables);
}
