/* A source's expressions that see the stored row beside the updated one: transforms after the
 * update, then acceptance tests. */
#include "job/stages/lg-expression-private.h"

#include <glib/gi18n-lib.h>

/* The new values come first among the parameters, and the old ones follow. */
static void
append_row (GString *sql, const LgLoad *load, const char *expression, gboolean is_old)
{
  g_string_append (sql, " FROM (SELECT NULL");
  for (guint column = 0; column < load->n_columns; column++)
    if (lg_sql_mentions (expression, lg_load_get_column_name (load, column)))
      {
        g_string_append_printf (sql, ", ?%d AS ",
                                LG_FIELD_PARAMETER (column + (is_old ? load->n_columns : 0)));
        lg_sql_append_name (sql, lg_load_get_column_name (load, column));
      }
  g_string_append (sql, is_old ? ") AS old" : ") AS new");
}

/* A test selects whether it has failed. Only in CASE does SQLite stop at the first part of AND that
 * decides, so that one part can keep what is no number from the next. */
LgExpression *
lg_load_prepare_updating (LgLoad *load, const char *sql, gboolean is_test, GError **error)
{
  g_autofree LgSqlField *fields = lg_sql_fields_new (load->table, FALSE);
  LgSqlRow row = { { "new", "old" }, fields, load->n_columns, .is_condition = is_test };
  g_autoptr (GString) after = g_string_new (is_test ? " THEN 1 END" : "");

  /* The inner row is the nearer, so a bare name is its. */
  append_row (after, load, sql, FALSE);
  g_string_append_c (after, ')');
  append_row (after, load, sql, TRUE);
  for (guint column = 0; column < load->n_columns; column++)
    load->binding.compared[column] |= lg_sql_mentions (sql, lg_load_get_column_name (load, column));
  return lg_expression_new (load->job, &row,
                            is_test ? "SELECT (SELECT CASE WHEN NOT " : "SELECT (SELECT ", sql,
                            after->str, error);
}

gboolean
lg_load_prepare_acceptance (LgLoad *load, GError **error)
{
  const GPtrArray *tests = load->result->input->accept;

  for (guint i = 0; i < tests->len; i++)
    {
      LgExpression *test = lg_load_prepare_updating (
          load, ((const LgAcceptance *) tests->pdata[i])->expression, TRUE, error);

      if (test == NULL)
        {
          g_prefix_error (error, _ ("Acceptance test %u: "), i + 1);
          return FALSE;
        }
      g_ptr_array_add (load->binding.acceptance, test);
    }
  return TRUE;
}

/* Returns: FALSE if the expression has nothing to say about the row, as about a mistyped cell. */
static gboolean
bind_row (LgScanner *scanner, const LgExpression *expression, guint row, LgNumberReader *numbers)
{
  sqlite3_stmt *statement = expression->statement;
  const LgLoad *load = scanner->load;
  gboolean is_stored = scanner->key_ids[row] != LG_NO_ID && load->borrowed_values != NULL;

  if (scanner->flags[row] & LG_ROW_BROKEN)
    return FALSE;
  sqlite3_clear_bindings (statement);
  *numbers = lg_number_reader_new (load->n_columns, scanner->rows.arena);
  numbers->now = load->job->now;
  lg_exact_sql_bind_reader (statement, &numbers->reader);
  if (is_stored)
    lg_row_list_get (load->borrowed_values, scanner->key_ids[row], scanner->cells);
  for (guint i = 0; is_stored && i < load->borrowed->len; i++)
    {
      guint column = lg_columns_get (load->borrowed, i);

      if (sqlite3_bind_parameter_name (statement, LG_FIELD_PARAMETER (column)) != NULL)
        lg_sql_bind_value (statement, LG_FIELD_PARAMETER (load->n_columns + column),
                           load->binding.spellings[column].type, scanner->cells[i]);
    }
  for (guint column = 0; column < load->n_columns; column++)
    if (sqlite3_bind_parameter_name (statement, LG_FIELD_PARAMETER (column)) != NULL)
      {
        if (lg_values_has_problem (&scanner->rows, (int) column, row))
          return FALSE;
        lg_sql_bind_value (statement, LG_FIELD_PARAMETER (column),
                           load->binding.spellings[column].type, scanner->rows.values[column][row]);
      }
  return TRUE;
}

/* Returns: FALSE if the cell had been reported before. */
static gboolean
take_value_away (LgScanner *scanner, guint column, guint row)
{
  guint8 *problem = &lg_scanner_ensure_problems (scanner, column)[row];

  if (*problem == LG_PROBLEM_REPORTED)
    return FALSE;
  if (scanner->rows.values[column] == scanner->rows.texts[column])
    lg_scanner_own_column (scanner, column);
  scanner->rows.values[column][row] = LG_CELL_NULL;
  *problem = LG_PROBLEM_REPORTED;
  return TRUE;
}

static void
report_no_number (LgScanner *scanner, guint column, guint row, const LgNumberReader *numbers)
{
  if (take_value_away (scanner, column, row))
    lg_scanner_report_no_number (scanner, column, row, numbers);
}

/* The transforms before typing could only report their faults, as typing makes the values anew. */
static void
apply_earlier_faults (LgScanner *scanner)
{
  guint n_kept = 0;

  for (guint i = 0; i < scanner->hits->len; i++)
    {
      LgHit hit = g_array_index (scanner->hits, LgHit, i);

      if (hit.step->kind != LG_STEP_TYPE
          || (!scanner->load->binding.removed[hit.column]
              && take_value_away (scanner, (guint) hit.column, hit.row)))
        g_array_index (scanner->hits, LgHit, n_kept++) = hit;
    }
  g_array_set_size (scanner->hits, n_kept);
}

/* Returns: whether that changed the cell. */
static gboolean
store_result (LgScanner *scanner, guint column, guint row, LgCell result)
{
  LgValues *rows = &scanner->rows;
  LgSpelling spelling = lg_spelling_for_values (&scanner->load->binding.spellings[column]);
  LgCell value = LG_CELL_NULL;
  LgProblem problem = LG_PROBLEM_NONE;

  if (result.text != NULL)
    problem = lg_spelling_parse (&spelling, result, rows->arena, &value);
  if (problem == LG_PROBLEM_NONE && lg_cell_equal (value, rows->values[column][row]))
    return FALSE;
  if (problem != LG_PROBLEM_NONE)
    lg_scanner_ensure_problems (scanner, column)[row] = problem;
  rows->texts[column][row] = result;
  rows->values[column][row] = problem == LG_PROBLEM_NONE ? value : LG_CELL_NULL;
  return TRUE;
}

static gboolean
run_transform (LgScanner *scanner, guint index, GError **error)
{
  LgLoad *load = scanner->load;
  const LgTransform *transform = load->result->input->transforms->pdata[index];
  guint target = lg_table_find_column (load->table, transform->column);

  if (load->binding.removed[target])
    return TRUE;
  lg_scanner_own_column (scanner, target);
  for (guint row = 0; row < scanner->rows.n_rows; row++)
    {
      LgNumberReader numbers;
      LgCell result;

      if (lg_values_has_problem (&scanner->rows, (int) target, row)
          || !bind_row (scanner, load->binding.transforms->pdata[index], row, &numbers))
        continue;
      if (!lg_scanner_evaluate (scanner, index, row, &numbers, &result, error))
        return FALSE;
      if (numbers.field >= 0)
        report_no_number (scanner, target, row, &numbers);
      else
        load->pass.n_transformed[index] += store_result (scanner, target, row, result);
    }
  return TRUE;
}

static gboolean
run_test (LgScanner *scanner, guint index, GError **error)
{
  const LgLoad *load = scanner->load;
  const LgAcceptance *test = load->result->input->accept->pdata[index];
  const LgExpression *expression = load->binding.acceptance->pdata[index];
  sqlite3_stmt *statement = expression->statement;

  for (guint row = 0; row < scanner->rows.n_rows; row++)
    {
      LgNumberReader numbers;
      gboolean ran;

      if (!bind_row (scanner, expression, row, &numbers))
        continue;
      ran = sqlite3_step (statement) == SQLITE_ROW || lg_sql_fail (load->job->project, error);
      if (ran && numbers.field >= 0)
        report_no_number (scanner, (guint) numbers.field, row, &numbers);
      else if (ran && sqlite3_column_int (statement, 0))
        lg_scanner_reject (scanner, LG_STEP_NOT_ACCEPTED, row, -1, NULL, test->reason);
      sqlite3_reset (statement);
      if (!ran)
        {
          g_prefix_error (error, _ ("%s, row %u, acceptance test %u: "),
                          lg_extract_get_name (load->extract), scanner->batch->records[row].row,
                          index + 1);
          return FALSE;
        }
    }
  return TRUE;
}

gboolean
lg_scanner_update (LgScanner *scanner, GError **error)
{
  LgLoad *load = scanner->load;
  const GPtrArray *transforms = load->result->input->transforms;
  g_autoptr (GMutexLocker) locker = NULL;

  if (transforms->len == 0 && load->binding.acceptance->len == 0)
    return TRUE;
  apply_earlier_faults (scanner);
  locker = g_mutex_locker_new (&load->job->project_lock);
  for (guint i = 0; i < transforms->len; i++)
    if (((const LgTransform *) transforms->pdata[i])->at == LG_POINT_UPDATED
        && !run_transform (scanner, i, error))
      return FALSE;
  for (guint i = 0; i < load->binding.acceptance->len; i++)
    if (!run_test (scanner, i, error))
      return FALSE;
  return TRUE;
}
