/* A source's SQL expressions, then the code maps of lookups. Both work on text, before typing. */
#include "job/stages/lg-expression-private.h"

#include <glib/gi18n-lib.h>

#include "value/lg-null-word.h"
#include "value/types/lg-figures.h"

static const LgTransform *
get_transform (const LgLoad *load, guint index)
{
  return load->result->input->transforms->pdata[index];
}

/* Returns: how many fields a transform sees: the extract's own, or the table's columns. */
static guint
count_fields (const LgLoad *load, LgPoint at)
{
  return at == LG_POINT_RAW ? lg_reader_get_layout (load->reader)->n_columns : load->n_columns;
}

/* Returns: the column that a field is or is mapped to, or -1. */
static int
find_column (const LgLoad *load, LgPoint at, guint field)
{
  for (guint column = 0; at == LG_POINT_RAW && column < load->n_columns; column++)
    if (load->binding.header_of[column] == (int) field)
      return (int) column;
  return at == LG_POINT_RAW ? -1 : (int) field;
}

static LgExpression *
prepare_on_text (LgLoad *load, const LgTransform *transform, GError **error)
{
  guint n_fields = count_fields (load, transform->at);
  g_autofree LgSqlField *fields = g_new (LgSqlField, n_fields + 1);
  g_autoptr (GString) from = g_string_new (" FROM (SELECT NULL");

  for (guint i = 0; i < n_fields; i++)
    {
      int column = find_column (load, transform->at, i);

      fields[i] = (LgSqlField){ transform->at == LG_POINT_RAW
                                    ? lg_reader_get_layout (load->reader)->headers[i]
                                    : lg_load_get_column_name (load, i),
                                column >= 0 ? load->binding.spellings[column].type : LG_TYPE_TEXT,
                                TRUE, column < 0 };

      /* Only the fields that it uses need binding. */
      if (!lg_sql_mentions (transform->expression, fields[i].name))
        continue;
      g_string_append_printf (from, ", ?%d AS ", LG_FIELD_PARAMETER (i));
      lg_sql_append_name (from, fields[i].name);
    }
  g_string_append (from, ") AS ");
  lg_sql_append_name (from, load->table->name);
  return lg_expression_new (load->job, &(LgSqlRow){ { load->table->name }, fields, n_fields },
                            "SELECT ", transform->expression, from->str, error);
}

gboolean
lg_load_prepare_transforms (LgLoad *load, GError **error)
{
  for (guint i = 0; i < load->result->input->transforms->len; i++)
    {
      const LgTransform *transform = get_transform (load, i);
      LgExpression *expression =
          transform->at == LG_POINT_UPDATED
              ? lg_load_prepare_updating (load, transform->expression, FALSE, error)
              : prepare_on_text (load, transform, error);

      if (expression == NULL)
        {
          g_prefix_error (error, _ ("The transform of “%s”: "), transform->column);
          return FALSE;
        }
      g_ptr_array_add (load->binding.transforms, expression);
    }
  return lg_load_prepare_acceptance (load, error);
}

/* What the extract sent is not what is loaded, and a simulation should say so. */
void
lg_load_note_transforms (LgLoad *load)
{
  for (guint i = 0; i < load->binding.transforms->len; i++)
    {
      g_autofree char *count = lg_count_format_fixed (load->pass.n_transformed[i]);

      if (load->pass.n_transformed[i] > 0)
        lg_load_add_note (
            load,
            g_dngettext (GETTEXT_PACKAGE, "The transform of “%s” (%s) changed %s value.",
                         "The transform of “%s” (%s) changed %s values.",
                         load->pass.n_transformed[i]),
            get_transform (load, i)->column, lg_points[get_transform (load, i)->at].name, count);
    }
}

gboolean
lg_scanner_evaluate (LgScanner *scanner, guint index, guint row, LgNumberReader *numbers,
                     LgCell *result, GError **error)
{
  const LgLoad *load = scanner->load;
  const LgExpression *expression = load->binding.transforms->pdata[index];
  gboolean ran;

  numbers->field = -1;
  ran =
      sqlite3_step (expression->statement) == SQLITE_ROW || lg_sql_fail (load->job->project, error);
  if (ran)
    *result =
        lg_exact_sql_get_result (&expression->exact, expression->statement, scanner->rows.arena);
  else
    g_prefix_error (error, _ ("%s, row %u, the transform of “%s”: "),
                    lg_extract_get_name (load->extract), scanner->batch->records[row].row,
                    get_transform (load, index)->column);
  sqlite3_reset (expression->statement);
  if (ran && result->text != NULL && result->len == 0)
    *result = (LgCell){ .flags = LG_CELL_WAS_EMPTY };
  return ran;
}

void
lg_scanner_report_no_number (LgScanner *scanner, guint column, guint row,
                             const LgNumberReader *numbers)
{
  LgHit hit = { lg_load_get_step (scanner->load, LG_STEP_TYPE + column), row, (int) column,
                numbers->text.text, numbers->message };

  g_array_append_val (scanner->hits, hit);
}

/* A transform on its way through a batch. */
typedef struct
{
  LgNumberReader numbers;
  LgScanner *scanner;
  guint index;
  guint target;
  guint row;
  GArray *fields; /* guint: those that it uses */
} Run;

static LgCell
get_field (const Run *run, guint field)
{
  return (get_transform (run->scanner->load, run->index)->at == LG_POINT_RAW
              ? lg_batch_column (run->scanner->batch, field)
              : run->scanner->rows.texts[field])[run->row];
}

static int
find_field_column (const Run *run, guint field)
{
  return find_column (run->scanner->load, get_transform (run->scanner->load, run->index)->at,
                      field);
}

static gboolean
is_moment (LgType type)
{
  return type == LG_TYPE_DATE || type == LG_TYPE_TIME || type == LG_TYPE_DATETIME;
}

/* A field whose column does not hold what it is used as is read as the column that it is going to.
 */
static gboolean
read_cell (LgCellReader *reader, const LgSqlCell *cell, LgArena *arena, LgCell *value)
{
  Run *run = (Run *) reader;
  const LgSpelling *spellings = run->scanner->load->binding.spellings;
  int column = find_field_column (run, cell->field);
  gboolean (*fits) (LgType) = cell->use >= LG_USE_MOMENT ? is_moment : lg_type_is_number;
  gboolean is_own =
      column >= 0
      && (fits (spellings[column].type)
          || (spellings[column].type == LG_TYPE_BOOLEAN && cell->use < LG_USE_MOMENT));
  LgSqlCell sent = *cell;

  if (cell->use == LG_USE_OTHER_MOMENT)
    column = -1;
  else if (!is_own)
    column = fits (spellings[run->target].type) ? (int) run->target : -1;
  run->numbers.is_own_text =
      is_own && column >= 0 && lg_cell_equal (cell->text, get_field (run, cell->field));
  run->numbers.spelling = column >= 0 ? &spellings[column] : NULL;
  run->numbers.evidence = column >= 0 ? &run->scanner->evidence[column] : NULL;
  if (sent.text.flags == 0 && cell->use != LG_USE_OTHER_MOMENT)
    sent.text.flags = get_field (run, cell->field).flags;
  return lg_number_reader_read (&run->numbers, &sent, arena, value);
}

/* Returns: whether typing will get the cells of @column as this transform sees or leaves them. */
static gboolean
is_left_to_typing (const Run *run, guint column)
{
  const LgLoad *load = run->scanner->load;
  LgType type = load->binding.spellings[column].type;

  for (guint i = 0; i < load->binding.transforms->len; i++)
    if (i != run->index && get_transform (load, i)->at != LG_POINT_UPDATED
        && lg_table_find_column (load->table, get_transform (load, i)->column) == (int) column)
      return FALSE;
  return (lg_type_is_number (type) || is_moment (type)) && !load->binding.removed[column]
         && lg_table_get_column (load->table, column)->lookup == NULL;
}

/* A cell that cannot be read gets its own column's finding, if that keeps the row from being stored
 * without a result. Else the target gets one. Returns: what the target then holds. */
static LgCell
blame_cell (Run *run)
{
  LgScanner *scanner = run->scanner;
  const LgLoad *load = scanner->load;
  LgCell text = run->numbers.text, value;
  int column = find_field_column (run, (guint) run->numbers.field);

  if (column >= 0 && is_left_to_typing (run, (guint) column)
      && lg_spelling_parse (&load->binding.spellings[column], text, scanner->rows.arena, &value)
             != LG_PROBLEM_NONE)
    {
      if (column == (int) run->target)
        return text;
      if (lg_cell_equal (text, get_field (run, (guint) run->numbers.field))
          && lg_load_decide (load, lg_load_get_step (load, LG_STEP_TYPE + column), LG_BEARER_RECORD)
                     .effect
                 == LG_IMPACT_REMOVE_ROW)
        return LG_CELL_NULL;
    }
  lg_scanner_report_no_number (scanner, run->target, run->row, &run->numbers);
  return text;
}

/* A workbook's number or error that only passes through is still one. A date that the SQL
 * wrote is not in the column's format. */
static LgCell
keep_flags (const Run *run, LgCell result)
{
  const LgBinding *binding = &run->scanner->load->binding;
  const LgExpression *expression = binding->transforms->pdata[run->index];

  for (guint i = 0; result.text != NULL && result.flags == 0 && i < run->fields->len; i++)
    if (lg_cell_equal (result, get_field (run, lg_columns_get (run->fields, i))))
      return get_field (run, lg_columns_get (run->fields, i));
  if (expression->exact.spells_moments && binding->spellings[run->target].format != NULL
      && lg_sql_has_moment_shape (result))
    result.flags = LG_CELL_NATIVE;
  return result;
}

static gboolean
run_on_text (LgScanner *scanner, guint index, GError **error)
{
  const LgLoad *load = scanner->load;
  const LgTransform *transform = get_transform (load, index);
  sqlite3_stmt *statement = ((LgExpression *) load->binding.transforms->pdata[index])->statement;
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (guint));
  Run run = { lg_number_reader_new (count_fields (load, transform->at), scanner->rows.arena),
              scanner,
              index,
              lg_table_find_column (load->table, transform->column),
              0,
              fields };
  LgCell *results = lg_scanner_copy_column (scanner, scanner->rows.texts[run.target]);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&load->job->project_lock);

  run.numbers.reader.read = read_cell;
  run.numbers.zone = load->binding.zone;
  run.numbers.now = load->job->now;
  lg_exact_sql_bind_reader (statement, &run.numbers.reader);
  for (guint i = 0; i < run.numbers.reader.n_fields; i++)
    if (sqlite3_bind_parameter_name (statement, LG_FIELD_PARAMETER (i)) != NULL)
      g_array_append_val (fields, i);
  for (; run.row < scanner->rows.n_rows; run.row++)
    {
      LgCell result;
      gboolean is_same;

      if (scanner->flags[run.row] & LG_ROW_BROKEN)
        continue;
      for (guint i = 0; i < fields->len; i++)
        lg_sql_bind_value (statement, LG_FIELD_PARAMETER (lg_columns_get (fields, i)), LG_TYPE_TEXT,
                           get_field (&run, lg_columns_get (fields, i)));
      if (!lg_scanner_evaluate (scanner, index, run.row, &run.numbers, &result, error))
        return FALSE;
      result = run.numbers.field >= 0 ? blame_cell (&run) : keep_flags (&run, result);
      is_same = lg_cell_equal (result, results[run.row]);
      load->pass.n_transformed[index] += !is_same && run.numbers.field < 0;
      if (!is_same || result.text != NULL)
        results[run.row] = result;
    }
  scanner->rows.texts[run.target] = results;
  return TRUE;
}

static void
map_codes (LgScanner *scanner, guint column, GHashTable *map)
{
  LgCell *cells = lg_scanner_copy_column (scanner, scanner->rows.texts[column]);

  for (guint row = 0; row < scanner->rows.n_rows; row++)
    if (cells[row].text != NULL)
      {
        const char *value =
            g_hash_table_lookup (map, lg_arena_string (scanner->rows.arena, cells[row]));

        if (value != NULL)
          cells[row] = lg_cell_from_string (value);
      }
  scanner->rows.texts[column] = cells;
}

/* A value of ours may also be a supplier's code for another. */
static gboolean
has_our_codes (const LgLoad *load)
{
  return load->job->validating || load->binding.is_as_stored || load->result->input->where != NULL;
}

/* Like the `nulls` of the read settings, a column's own are for extracts and not for our rows. */
static void
apply_column_nulls (LgScanner *scanner, guint column)
{
  const LgLoad *load = scanner->load;
  const GPtrArray *nulls = lg_table_get_column (load->table, column)->nulls;
  LgCell *cells;

  if (nulls->len == 0 || has_our_codes (load))
    return;
  cells = scanner->rows.texts[column] =
      lg_scanner_copy_column (scanner, scanner->rows.texts[column]);
  for (guint i = 0; i < nulls->len; i++)
    {
      LgCell null = lg_cell_from_string (nulls->pdata[i]);

      for (guint row = 0; row < scanner->rows.n_rows; row++)
        if (cells[row].text != NULL && lg_cell_equal (cells[row], null))
          cells[row] = lg_cell_from_null_word (LG_NULL_WORD_OF_COLUMN, i);
    }
}

gboolean
lg_scanner_transform (LgScanner *scanner, GError **error)
{
  LgLoad *load = scanner->load;

  for (guint column = 0; column < load->n_columns; column++)
    apply_column_nulls (scanner, column);
  for (LgPoint at = LG_POINT_RAW; at <= LG_POINT_MAPPED; at++)
    for (guint i = 0; i < load->binding.transforms->len; i++)
      if (get_transform (load, i)->at == at && !run_on_text (scanner, i, error))
        return FALSE;
  for (guint column = 0; column < load->n_columns && !has_our_codes (load); column++)
    {
      const LgLookup *lookup = lg_config_find_lookup (
          load->job->config, lg_table_get_column (load->table, column)->lookup);

      if (lookup != NULL && load->binding.brought[column] && g_hash_table_size (lookup->map) > 0)
        map_codes (scanner, column, lookup->map);
    }
  return TRUE;
}
