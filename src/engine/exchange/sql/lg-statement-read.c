/* From the columns of a database's table to the values that a job would judge: cleaned as cells
 * are, with codes mapped, and matched to the stored rows. */
#include "exchange/sql/lg-statement-private.h"

#include <glib/gi18n-lib.h>

#define LAST_SPACE 0xFEFF

static const char *
write_spaces (LgWriter *writer)
{
  g_autoptr (GString) spaces = g_string_new (NULL);

  for (gunichar character = 1; character <= LAST_SPACE; character++)
    {
      char bytes[6];
      LgCell cell = { bytes, (guint32) g_unichar_to_utf8 (character, bytes) };

      if (lg_text_trim (cell).len == 0)
        g_string_append_unichar (spaces, character);
    }
  return lg_write_text (writer, spaces->str);
}

static const char *
write_trimmed (LgWriter *writer, const char *text)
{
  return lg_write_template (writer, writer->syntax->trim, text, "lg_spaces");
}

static const LgReadSettings *
get_settings (const LgStatement *statement)
{
  return statement->origin != NULL ? statement->origin->read : statement->plan->table->read;
}

/* Returns: (nullable): whether @text is one of the strings that mean null. */
static const char *
write_means_null (LgStatement *statement, const LgColumn *column, const char *text)
{
  LgWriter *writer = &statement->writer;
  g_autoptr (GPtrArray) nulls = g_ptr_array_new ();

  for (GStrv null = get_settings (statement)->nulls; null != NULL && *null != NULL; null++)
    if (**null != '\0')
      lg_add_sql (nulls, lg_write_text (writer, *null));
  for (guint i = 0; i < column->nulls->len; i++)
    if (*(const char *) column->nulls->pdata[i] != '\0')
      lg_add_sql (nulls, lg_write_text (writer, column->nulls->pdata[i]));
  if (nulls->len == 0)
    return NULL;
  return lg_write (writer, "%s IN (%s)", text, lg_write_list (writer, nulls, ", "));
}

static const char *
write_tidied (LgStatement *statement, const char *text)
{
  LgWriter *writer = &statement->writer;

  if (get_settings (statement)->verbatim > 0)
    return text;
  text = write_trimmed (writer, text);
  return writer->syntax->compose != NULL ? lg_write_template (writer, writer->syntax->compose, text)
                                         : text;
}

static const char *
write_emptiness (LgStatement *statement, const LgColumn *column, const char *text)
{
  LgWriter *writer = &statement->writer;
  const char *means_null = write_means_null (statement, column, write_tidied (statement, text));

  return lg_write (writer,
                   "CASE WHEN %s IS NULL%s%s THEN %d WHEN %s = '' THEN %d WHEN %s = '' THEN %d"
                   " ELSE %d END",
                   text, means_null != NULL ? " OR " : "", means_null != NULL ? means_null : "",
                   LG_EMPTY_NULL, text, LG_EMPTY_EMPTY, write_trimmed (writer, text),
                   LG_EMPTY_WHITESPACE, LG_EMPTY_WHITESPACE + 1);
}

/* Returns: (nullable): the WHEN clauses that map the codes of the column's lookup. */
static const char *
write_code_map (LgStatement *statement, const LgColumn *column)
{
  LgWriter *writer = &statement->writer;
  const LgLookup *lookup = lg_config_find_lookup (statement->config, column->lookup);
  g_autoptr (GPtrArray) cases = g_ptr_array_new ();
  g_autoptr (GList) codes = NULL;

  if (lookup == NULL || g_hash_table_size (lookup->map) == 0)
    return NULL;
  codes = g_list_sort (g_hash_table_get_keys (lookup->map), (GCompareFunc) strcmp);
  for (GList *code = codes; code != NULL; code = code->next)
    {
      const char *value = g_hash_table_lookup (lookup->map, code->data);

      lg_add_sql (cases,
                  lg_write (writer, "WHEN %s THEN %s", lg_write_text (writer, code->data),
                            column->type == LG_TYPE_TEXT || writer->syntax->typing->takes_text
                                ? lg_write_text (writer, value)
                                : lg_write_literal (writer, column->type, value)));
    }
  return lg_write_list (writer, cases, " ");
}

static const char *
write_cell (LgStatement *statement, const LgColumn *column, const char *sent)
{
  LgWriter *writer = &statement->writer;
  const char *text = write_tidied (statement, lg_write_shown (writer, sent));
  const char *means_null = write_means_null (statement, column, text);
  const char *code_map = write_code_map (statement, column);
  const char *cell = lg_write (writer, "nullif(%s, '')", text);

  if (column->type != LG_TYPE_TEXT)
    cell = lg_write_cell (writer, column, sent, cell);
  if (code_map != NULL)
    cell = lg_write (writer, "CASE %s %s ELSE %s END", text, code_map, cell);
  if (means_null != NULL)
    cell = lg_write (writer, "CASE WHEN %s THEN NULL ELSE %s END", means_null, cell);

  /* Only a cast gives SQLite's column the affinity that it has in an SQL rule. */
  if (column->type == LG_TYPE_TEXT && statement->options->dialect == LG_DIALECT_SQLITE)
    return lg_write_template (writer, writer->syntax->as_text, cell);
  return cell;
}

static gboolean
has_not_empty_rule (const LgPlan *plan, guint column)
{
  for (guint i = 0; i < plan->steps->len; i++)
    if (lg_plan_get_step (plan, i)->judge.kind == &lg_not_empty_rule
        && lg_plan_get_step (plan, i)->column == (int) column)
      return TRUE;
  return FALSE;
}

/* SQLite renames a subquery's column that is called true or false. */
static gboolean
can_keep_name (const char *name)
{
  return g_ascii_strncasecmp (name, "lg_", 3) != 0 && g_ascii_strcasecmp (name, "true") != 0
         && g_ascii_strcasecmp (name, "false") != 0;
}

static void
add_cells (LgStatement *statement, guint index, const char *name)
{
  LgWriter *writer = &statement->writer;
  const LgColumn *column = lg_table_get_column (writer->table, index);

  /* Without its table, SQLite would take a name that it does not know for text. */
  const char *sent = lg_write (writer, "lg_s.%s", lg_write_name (writer, name));

  if (!can_keep_name (column->name))
    writer->values[index] = lg_write (writer, "lg_value_%u", index + 1);
  statement->cells[index] =
      lg_statement_add (statement, write_cell (statement, column, sent),
                        column->type == LG_TYPE_TEXT ? writer->values[index]
                                                     : lg_write (writer, "lg_cell_%u", index + 1));
  if (statement->options->product == LG_PRODUCT_ROWS)
    statement->sent[index] =
        lg_statement_add (statement, sent, lg_write (writer, "lg_sent_%u", index + 1));
  if (has_not_empty_rule (statement->plan, index))
    statement->emptiness[index] = lg_statement_add (
        statement, write_emptiness (statement, column, lg_write_shown (writer, sent)),
        lg_write (writer, "lg_empty_%u", index + 1));
}

static const char *
write_origin (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;

  if (statement->origin != NULL)
    return statement->origin->from;
  return lg_write_name (writer, statement->compiled->judged);
}

static gboolean
is_read (const LgStatement *statement, guint column)
{
  if (statement->origin != NULL)
    return statement->origin->columns[column] != NULL;
  return statement->strategy != LG_STRATEGY_DELETE
         || lg_columns_contain (statement->plan->key, column);
}

void
lg_statement_read (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;
  const LgTable *table = writer->table;

  lg_statement_define (statement, "lg_white",
                       lg_write (writer, "SELECT %s AS lg_spaces", write_spaces (writer)));
  lg_statement_add (statement, writer->syntax->row_number, "lg_row");
  for (guint i = 0; i < table->columns->len; i++)
    if (is_read (statement, i))
      add_cells (statement, i,
                 statement->origin != NULL ? statement->origin->columns[i]
                                           : lg_table_get_column (table, i)->name);
  statement->last = "lg_cells";
  lg_statement_define (statement, statement->last,
                       lg_write (writer, "SELECT %s\n  FROM %s AS lg_s CROSS JOIN lg_white",
                                 lg_write_list (writer, statement->added, ",\n    "),
                                 write_origin (statement)));
  g_ptr_array_set_size (statement->added, 0);
}

static const char *
write_stored_cell (LgWriter *writer, const LgColumn *column)
{
  const char *stored = lg_write (writer, "lg_s.%s", lg_write_name (writer, column->name));
  const char *text = lg_write_shown (writer, stored);

  if (column->type != LG_TYPE_TEXT)
    return lg_write_cell (writer, column, stored, text);
  return lg_write_template (writer, writer->syntax->as_text,
                            lg_write (writer, "nullif(%s, '')", text));
}

const char *
lg_statement_write_stored (LgStatement *statement, const LgTable *table, const GArray *columns,
                           const char *prefix)
{
  LgWriter *writer = &statement->writer;
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  g_autoptr (GPtrArray) values = g_ptr_array_new ();

  for (guint i = 0; i < (columns != NULL ? columns->len : table->columns->len); i++)
    {
      const LgColumn *column =
          lg_table_get_column (table, columns != NULL ? lg_columns_get (columns, i) : i);
      const char *cell = lg_write (writer, "lg_cell_%u", i + 1);

      lg_add_sql (cells, lg_write (writer, "%s AS %s", write_stored_cell (writer, column), cell));
      lg_add_sql (
          values,
          lg_write (writer, "%s AS %s%u",
                    column->type == LG_TYPE_TEXT ? cell : lg_write_typed (writer, column, cell),
                    prefix, i + 1));
    }
  return lg_write (writer, "%s\n  FROM (SELECT %s\n    FROM %s AS lg_s) AS lg_s",
                   lg_write_list (writer, values, ",\n    "),
                   lg_write_list (writer, cells, ",\n    "), lg_write_name (writer, table->name));
}

static void
define_stored (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;
  const LgTable *table = writer->table;

  for (guint i = 0; i < table->columns->len; i++)
    writer->old_values[i] = lg_write (writer, "lg_old_%u", i + 1);
  statement->width += table->columns->len + 1;
  lg_statement_define (statement, "lg_stored",
                       lg_write (writer, "SELECT 1 AS lg_is_stored,\n    %s%s%s",
                                 lg_statement_write_stored (statement, table, NULL, "lg_old_"),
                                 writer->syntax->fence != NULL ? "\n  " : "",
                                 writer->syntax->fence != NULL ? writer->syntax->fence : ""));
}

/* Not a FULL JOIN, for which SQLite builds no index. */
void
lg_statement_match (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;
  const GArray *key = statement->plan->key;
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  const char *select = "SELECT lg_t.*, lg_stored.*\n  FROM $1 AS lg_t LEFT JOIN lg_stored ON $2";

  define_stored (statement);
  lg_statement_add_target (statement, writer->table->name);
  for (guint i = 0; i < key->len; i++)
    lg_add_sql (parts, lg_write (writer, "%s = %s", writer->values[lg_columns_get (key, i)],
                                 writer->old_values[lg_columns_get (key, i)]));
  if (statement->strategy == LG_STRATEGY_REPLACE)
    select = lg_write (writer,
                       "%s\n  UNION ALL\n  SELECT lg_t.*, lg_stored.*\n"
                       "  FROM lg_stored LEFT JOIN $1 AS lg_t ON $2 WHERE lg_row IS NULL",
                       select);
  lg_statement_define (
      statement, "lg_matched",
      lg_write_template (writer, select, statement->last, lg_write_list (writer, parts, " AND ")));
  statement->last = "lg_matched";

  for (guint i = 0; i < writer->table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (writer->table, i);

      if (statement->cells[i] == NULL)
        writer->values[i] = writer->old_values[i];
      else if ((column->generate != NULL || column->ordinal) && !lg_columns_contain (key, i))
        writer->values[i] =
            lg_write (writer, "CASE WHEN %s IS NULL THEN %s ELSE %s END", statement->cells[i],
                      writer->old_values[i], writer->values[i]);
      if (column->ordinal)
        lg_statement_omit (
            statement, lg_write (writer, "ordinal:%s", column->name),
            _ ("Rows are not renumbered, so changes to their order are not counted."));
    }
}
