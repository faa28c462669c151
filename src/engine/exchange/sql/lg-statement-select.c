/* The SELECT that follows the stages. The rows are passed over once, and the one row of totals is
 * then turned into a line for each code: a UNION ALL would have Spark pass over them for each. */
#include "exchange/sql/lg-statement-private.h"

typedef const char *(*LineField) (LgWriter *writer, const LgLine *line);

static const char *
get_flag (LgWriter *writer, const LgLine *line)
{
  return line->flag;
}

static const char *
get_count (LgWriter *writer, const LgLine *line)
{
  return line->count;
}

static const char *
get_threshold (LgWriter *writer, const LgLine *line)
{
  return line->threshold;
}

/* Returns: an expression for the field of the line numbered lg_line. */
static const char *
write_field (LgStatement *statement, LineField get_field)
{
  LgWriter *writer = &statement->writer;
  g_autoptr (GPtrArray) cases = g_ptr_array_new ();

  for (guint i = 0; i < statement->lines->len; i++)
    {
      const char *field = get_field (writer, statement->lines->pdata[i]);

      if (field != NULL)
        lg_add_sql (cases, lg_write (writer, "WHEN %u THEN %s", i + 1, field));
    }
  if (cases->len == 0)
    return "CAST(NULL AS BIGINT)";
  return lg_write (writer, "CASE lg_line\n      %s END", lg_write_list (writer, cases, "\n      "));
}

static void
define_codes (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  for (guint i = 0; i < statement->lines->len; i++)
    {
      const LgLine *line = statement->lines->pdata[i];

      lg_add_sql (rows,
                  lg_write (writer, "(%u, %s, '%s')", i + 1, lg_write_text (writer, line->code),
                            lg_statuses[line->status].name));
    }
  lg_statement_define (statement, "lg_codes(lg_line, lg_code, lg_status)",
                       rows->len > 0
                           ? lg_write (writer, "VALUES %s", lg_write_list (writer, rows, ",\n    "))
                           : "SELECT 0, '', '' WHERE 1 = 0");
}

static void
define_totals (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;
  g_autoptr (GPtrArray) totals = g_ptr_array_new ();

  lg_add_sql (totals, "count(lg_row) AS lg_read");
  if (lg_statement_has_changes (statement))
    lg_add_sql (totals, "(SELECT count(*) FROM lg_stored) AS lg_n_stored");
  for (guint i = 0; i < statement->lines->len; i++)
    {
      const LgLine *line = statement->lines->pdata[i];

      if (line->total != NULL)
        lg_add_sql (totals, lg_write (writer, "%s AS %s", line->total, line->name));
    }
  statement->width = MAX (statement->width, totals->len);
  lg_statement_define (statement, "lg_totals",
                       lg_write (writer, "SELECT %s\n  FROM %s",
                                 lg_write_list (writer, totals, ",\n    "), statement->last));
}

static const char *
write_counts (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;
  gboolean has_verdict = statement->options->product != LG_PRODUCT_COUNTS;

  define_totals (statement);
  lg_statement_define (
      statement, "lg_counts",
      lg_write (writer,
                "SELECT lg_codes.*,\n    %s AS lg_count%s\n  FROM lg_totals CROSS JOIN lg_codes",
                write_field (statement, get_count),
                has_verdict ? lg_write (writer, ",\n    %s AS lg_threshold",
                                        write_field (statement, get_threshold))
                            : ""));
  return lg_write (
      writer, "SELECT lg_code AS %s, lg_count AS %s%s\nFROM lg_counts ORDER BY lg_line ASC",
      lg_write_name (writer, "rule"), lg_write_name (writer, "count"),
      has_verdict ? lg_write (writer,
                              ", lg_threshold AS %s,\n"
                              "  CASE WHEN coalesce(lg_count, 0) = 0 THEN 'passed'"
                              " WHEN lg_count >= lg_threshold THEN 'failed'"
                              " ELSE lg_status END AS %s",
                              lg_write_name (writer, "threshold"), lg_write_name (writer, "status"))
                  : "");
}

static const char *
write_rows (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;
  guint max_rows = statement->options->max_rows;
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();
  g_autoptr (GPtrArray) shown = g_ptr_array_new ();
  g_autoptr (GPtrArray) flags = g_ptr_array_new ();

  lg_add_sql (kept, "lg_line, lg_code, lg_row");
  lg_add_sql (shown, lg_write (writer, "lg_code AS %s, lg_row AS %s",
                               lg_write_name (writer, "rule"), lg_write_name (writer, "row")));
  for (guint i = 0; i < writer->table->columns->len; i++)
    {
      if (statement->sent[i] != NULL)
        lg_add_sql (kept, statement->sent[i]);
      lg_add_sql (shown,
                  lg_write (writer, "%s AS %s",
                            statement->sent[i] != NULL ? statement->sent[i] : "NULL",
                            lg_write_name (writer, lg_table_get_column (writer->table, i)->name)));
    }
  if (max_rows > 0)
    lg_add_sql (kept, "row_number() OVER (PARTITION BY lg_line ORDER BY lg_row ASC) AS lg_place");

  /* Most rows break nothing, and need not meet every code. */
  lg_add_sql (flags, "0");
  for (guint i = 0; i < statement->lines->len; i++)
    if (get_flag (writer, statement->lines->pdata[i]) != NULL)
      lg_add_sql (flags, get_flag (writer, statement->lines->pdata[i]));
  lg_statement_define (
      statement, "lg_failing",
      lg_write (writer,
                "SELECT %s\n  FROM %s CROSS JOIN lg_codes\n  WHERE 1 IN (%s)\n    AND 1 = %s",
                lg_write_list (writer, kept, ", "), statement->last,
                lg_write_list (writer, flags, ", "), write_field (statement, get_flag)));
  return lg_write (writer, "SELECT %s\nFROM lg_failing%s ORDER BY lg_row ASC, lg_line ASC",
                   lg_write_list (writer, shown, ",\n  "),
                   max_rows > 0 ? lg_write (writer, " WHERE lg_place <= %u", max_rows) : "");
}

const char *
lg_statement_write_select (LgStatement *statement)
{
  const char *select;

  define_codes (statement);
  select = statement->options->product == LG_PRODUCT_ROWS ? write_rows (statement)
                                                          : write_counts (statement);
  return lg_write (&statement->writer, "WITH %s\n%s",
                   lg_write_list (&statement->writer, statement->stages, ",\n"), select);
}
