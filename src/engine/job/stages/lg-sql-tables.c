#include "job/stages/lg-sql-tables-private.h"

#include "store/lg-sql-sieve-private.h"

#define SIEVE "sieve"

static gboolean
reads_tables (const LgRule *rule)
{
  g_auto (GStrv) tables = lg_sql_list_tables (lg_rule_get_sql (rule));

  return tables[0] != NULL;
}

/* Returns: whether an enabled SQL rule of the job reads @table or, with a @column, that column of
 * it. */
static gboolean
job_mentions (const LgJob *job, const char *table, const char *column)
{
  for (guint l = 0; l < job->n_extracts; l++)
    {
      const LgLoad *other = lg_job_get_load (job, l);

      for (guint i = 0; i < other->table->rules->len; i++)
        {
          const LgRule *rule = other->table->rules->pdata[i];

          if (lg_rule_get_sql (rule) != NULL
              && (rule->enabled || g_strcmp0 (rule->code, job->request->only_code) == 0)
              && lg_sql_mentions (lg_rule_get_sql (rule), table)
              && (column != NULL || reads_tables (rule))
              && (column == NULL || strchr (lg_rule_get_sql (rule), '*') != NULL
                  || lg_sql_mentions (lg_rule_get_sql (rule), column)))
            return TRUE;
        }
    }
  return FALSE;
}

static gboolean
is_mentioned (const LgLoad *load, const char *column)
{
  return job_mentions (load->job, load->table->name, column);
}

/* A table that really has such a name keeps it. */
static gboolean
is_extract_mentioned (const LgJob *job, const LgTable *table, const char *column)
{
  g_autofree char *name = g_strconcat (table->name, LG_EXTRACT_SUFFIX, NULL);

  if (!job_mentions (job, name, column))
    return FALSE;
  for (guint i = 0; i < job->config->tables->len; i++)
    if (g_ascii_strcasecmp (lg_item_get_name (job->config->tables->pdata[i]), name) == 0)
      return FALSE;
  return TRUE;
}

static gboolean
is_needed (const LgLoad *load, guint column)
{
  const char *name = lg_load_get_column_name (load, column);

  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_running_step (load, i, LG_STEP_SQL);

      if (step != NULL
          && (lg_columns_contain (step->columns, column)
              || lg_columns_contain (step->context, column)
              || (lg_step_is_sql_rule (step)
                  && g_ptr_array_find_with_equal_func (LG_SQL_RULE (step->rule)->group_by, name,
                                                       g_str_equal, NULL))))
        return TRUE;
    }
  return is_mentioned (load, name) || is_extract_mentioned (load->job, load->table, name)
         || (lg_columns_contain (load->plan->key, column) && is_mentioned (load, NULL));
}

static void
append_column_definitions (GString *sql, const LgTable *table)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);

      g_string_append (sql, i > 0 ? ", " : "");
      lg_sql_append_name (sql, column->name);
      g_string_append_printf (sql, " %s", lg_sql_get_column_type (column->type));
    }
}

void
lg_sql_append_columns (GString *sql, const LgLoad *load, const GArray *columns, const char *first)
{
  for (guint i = 0; i < columns->len; i++)
    {
      g_string_append (sql, i > 0 ? ", " : first);
      lg_sql_append_name (sql, lg_load_get_column_name (load, lg_columns_get (columns, i)));
    }
}

static void
make_sieves (LgLoad *load)
{
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_running_step (load, i, LG_STEP_SQL);
      g_autofree char *clause =
          step != NULL ? step->rule->kind->dup_clause (step->rule, load->table) : NULL;
      LgSieve *sieve = clause != NULL ? lg_sieve_new (load->table, clause) : NULL;

      if (sieve != NULL)
        g_datalist_set_data_full (&load->tallies[i].seen, SIEVE, sieve,
                                  (GDestroyNotify) lg_sieve_free);
    }
}

/* Returns: (nullable): a flag for each row that may break a rule; NULL if SQL must see all. */
static const guint8 *
sift (LgScanner *scanner)
{
  LgLoad *load = scanner->load;
  guint n_rows = scanner->rows.n_rows;
  guint8 *suspects = NULL;

  for (guint i = 0; i < load->plan->steps->len; i++)
    if (lg_load_get_running_step (load, i, LG_STEP_SQL) != NULL
        && g_datalist_get_data (&load->tallies[i].seen, SIEVE) == NULL)
      return NULL;
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_running_step (load, i, LG_STEP_SQL);

      if (step == NULL)
        continue;
      if (suspects == NULL)
        suspects = memset (lg_arena_alloc (scanner->rows.arena, n_rows + 1), 0, n_rows);
      lg_sieve_sift (g_datalist_get_data (&load->tallies[i].seen, SIEVE), scanner->incoming, n_rows,
                     lg_sql_rule_find_doubt (load, step) != NULL, suspects);
    }
  return suspects;
}

gboolean
lg_sql_tables_prepare (LgLoad *load, GError **error)
{
  gboolean is_read = (!load->job->validating && is_mentioned (load, NULL))
                     || is_extract_mentioned (load->job, load->table, NULL);

  /* A subquery must find every row, whether it breaks a rule or not. */
  if (!is_read)
    make_sieves (load);
  for (guint i = 0; i < load->plan->steps->len; i++)
    if (lg_load_get_running_step (load, i, LG_STEP_SQL) != NULL)
      {
        is_read = TRUE;
        if (lg_load_get_running_step (load, i, LG_STEP_SQL)->limits->len > 0)
          load->tallies[i].index = lg_load_ensure_index (
              load, lg_load_get_step (load, LG_STEP_TYPE + load->plan->country)->columns);
      }
  if (!is_read || load->job->policy->lists_keys)
    return TRUE;

  for (guint i = 0; i < load->n_columns; i++)
    if (is_needed (load, i))
      g_array_append_val (load->pass.sql_columns, i);
  load->pass.bad_cells = lg_key_set_new (0);
  return lg_sql_tables_create (load, LG_INCOMING, load->pass.sql_columns, &load->pass.sql_insert,
                               error);
}

gboolean
lg_sql_tables_add_bad_cell (LgLoad *load, guint32 index, guint column)
{
  guint32 n_before = lg_key_set_get_size (load->pass.bad_cells);

  return lg_key_set_add (load->pass.bad_cells, LG_CELL_NAME (index, column)) == n_before;
}

gboolean
lg_sql_tables_fill (LgScanner *scanner, GError **error)
{
  LgLoad *load = scanner->load;
  g_autoptr (GMutexLocker) locker = NULL;
  const guint8 *suspects;

  if (load->pass.sql_insert == NULL)
    return TRUE;
  suspects = sift (scanner);
  locker = g_mutex_locker_new (&load->job->project_lock);
  for (guint row = 0; row < scanner->rows.n_rows; row++)
    {
      guint32 index = scanner->batch->first_index + row;

      if ((suspects != NULL && !suspects[row]) || (scanner->flags[row] & LG_ROW_BROKEN)
          || lg_scanner_lacks_values (scanner, load->pass.sql_columns, row))
        continue;
      sqlite3_bind_int64 (load->pass.sql_insert, 1, index);
      for (guint i = 0; i < load->pass.sql_columns->len; i++)
        {
          guint column = lg_columns_get (load->pass.sql_columns, i);

          lg_sql_bind_value (load->pass.sql_insert, (int) i + 2,
                             load->binding.spellings[column].type, scanner->incoming[column][row]);
          if (lg_values_has_problem (&scanner->rows, (int) column, row)
              || lg_load_is_placeholder (load, (int) column, scanner->incoming[column][row]))
            lg_sql_tables_add_bad_cell (load, index, column);
        }
      if (sqlite3_step (load->pass.sql_insert) != SQLITE_DONE)
        return lg_sql_fail (load->job->project, error);
      sqlite3_reset (load->pass.sql_insert);
    }
  return TRUE;
}

static void
is_accepted_function (sqlite3_context *context, int n_arguments, sqlite3_value **arguments)
{
  sqlite3_result_int (context, lg_load_is_accepted (sqlite3_user_data (context),
                                                    (guint32) sqlite3_value_int64 (arguments[0])));
}

gboolean
lg_sql_tables_create (const LgLoad *load, const char *prefix, const GArray *columns,
                      sqlite3_stmt **insert, GError **error)
{
  LgProject *project = load->job->project;
  const char *name = load->table->name;
  g_autoptr (GString) definitions = g_string_new (NULL);
  g_autoptr (GString) values = g_string_new ("(lg_index");

  append_column_definitions (definitions, load->table);
  lg_sql_append_columns (values, load, columns, ", ");
  g_string_append (values, ") VALUES (?");
  for (guint i = 0; i < columns->len; i++)
    g_string_append (values, ", ?");
  return lg_sql_run (project, error, "DROP TABLE IF EXISTS temp.\"%w%w\"", prefix, name)
         && lg_sql_run (project, error,
                        "CREATE TEMP TABLE \"%w%w\" (lg_index INTEGER PRIMARY KEY, %s)", prefix,
                        name, definitions->str)
         && (*insert = lg_sql_prepare (project, error, "INSERT INTO temp.\"%w%w\" %s)", prefix,
                                       name, values->str))
                != NULL;
}

/* A temporary table of the same name hides the stored one from the rules. */
gboolean
lg_sql_tables_lay_over (const LgLoad *load, const LgOverlay *overlay, GError **error)
{
  LgProject *project = load->job->project;
  const char *name = load->table->name;
  g_autoptr (GString) definitions = g_string_new (NULL);
  g_autoptr (GString) columns = g_string_new (NULL);
  g_autoptr (GString) key = g_string_new (NULL);

  append_column_definitions (definitions, load->table);
  lg_sql_append_columns (columns, load, overlay->columns, "");
  lg_sql_append_columns (key, load, load->plan->key, "");
  if (columns->len == 0)
    lg_sql_append_name (columns, lg_load_get_column_name (load, 0));
  return lg_sql_run (project, error, "CREATE TEMP TABLE \"%w\" (%s)", name, definitions->str)
         && lg_sql_run (project, error,
                        "INSERT INTO temp.\"%w\" (%s) SELECT %s FROM temp.\"%w%w\" WHERE %s", name,
                        columns->str, columns->str, overlay->prefix, name, overlay->shown)
         && (load->n_stored == 0 || overlay->hiding == NULL
             || lg_sql_run (project, error,
                            "INSERT INTO temp.\"%w\" (%s) SELECT %s FROM main.\"%w\" "
                            "WHERE ((%s) IN (SELECT %s FROM temp.\"%w%w\" WHERE %s)) IS NOT TRUE",
                            name, columns->str, columns->str, name, key->str, key->str,
                            overlay->prefix, name, overlay->hiding))
         && (key->len == 0
             || lg_sql_run (project, error, "CREATE INDEX temp.\"lg_key_%w\" ON \"%w\" (%s)", name,
                            name, key->str));
}

static gboolean
lay_over_stored (LgLoad *load, GError **error)
{
  sqlite3 *db = lg_project_get_db (load->job->project);
  const char *accepted = "lg_is_accepted (lg_index)";
  LgOverlay overlay = { LG_INCOMING, load->pass.sql_columns, accepted,
                        load->binding.has_keys ? accepted : NULL };
  gboolean done;

  sqlite3_create_function (db, "lg_is_accepted", 1, SQLITE_UTF8, load, is_accepted_function, NULL,
                           NULL);
  done = lg_sql_tables_lay_over (load, &overlay, error);
  sqlite3_create_function (db, "lg_is_accepted", 1, SQLITE_UTF8, NULL, NULL, NULL, NULL);
  return done;
}

gboolean
lg_sql_rule_rests_on_bad_cell (const LgLoad *load, const LgStep *step, guint32 index)
{
  for (guint i = 0; i < lg_sql_step_count_vital_columns (step); i++)
    if (lg_key_set_find (load->pass.bad_cells,
                         LG_CELL_NAME (index, lg_columns_get (step->columns, i)))
        != LG_NO_ID)
      return TRUE;
  return FALSE;
}

static gboolean
needs_overlay (const LgLoad *load)
{
  return load->pass.sql_insert != NULL && !load->job->validating && is_mentioned (load, NULL);
}

/* TABLE__in has all rows that were read, and none if the job has no extract for the table. */
static gboolean
show_extract (LgJob *job, const LgTable *table, GError **error)
{
  g_autoptr (GString) definitions = g_string_new (NULL);
  g_autoptr (GString) columns = g_string_new (NULL);
  const LgLoad *load = NULL;

  append_column_definitions (definitions, table);
  for (guint i = 0; i < table->columns->len; i++)
    lg_sql_append_name (g_string_append (columns, i > 0 ? ", " : ""),
                        lg_table_get_column (table, i)->name);
  for (guint i = 0; i < job->n_extracts; i++)
    if (lg_job_get_load (job, i)->table == table)
      load = lg_job_get_load (job, i);
  return lg_sql_run (job->project, error, "DROP TABLE IF EXISTS temp.\"%w" LG_EXTRACT_SUFFIX "\"",
                     table->name)
         && lg_sql_run (job->project, error, "CREATE TEMP TABLE \"%w" LG_EXTRACT_SUFFIX "\" (%s)",
                        table->name, definitions->str)
         && (load == NULL || load->pass.sql_insert == NULL
             || lg_sql_run (job->project, error,
                            "INSERT INTO temp.\"%w" LG_EXTRACT_SUFFIX
                            "\" SELECT %s FROM temp.\"" LG_INCOMING "%w\"",
                            table->name, columns->str, table->name));
}

gboolean
lg_sql_tables_lay_over_stored (LgJob *job, GError **error)
{
  for (guint i = 0; i < job->config->tables->len; i++)
    if (is_extract_mentioned (job, job->config->tables->pdata[i], NULL)
        && !show_extract (job, job->config->tables->pdata[i], error))
      return FALSE;
  for (guint i = 0; i < job->n_extracts; i++)
    if (needs_overlay (lg_job_get_load (job, i))
        && !lay_over_stored (lg_job_get_load (job, i), error))
      return FALSE;
  return TRUE;
}

gboolean
lg_sql_tables_lift (LgJob *job, GError **error)
{
  for (guint i = 0; i < job->n_extracts; i++)
    {
      LgLoad *load = lg_job_get_load (job, i);

      if (needs_overlay (load)
          && !lg_sql_run (job->project, error, "DROP TABLE temp.\"%w\"", load->table->name))
        return FALSE;
    }
  return TRUE;
}

gboolean
lg_sql_tables_drop_all (LgProject *project)
{
  g_autoptr (sqlite3_stmt) query =
      lg_sql_prepare (project, NULL,
                      "SELECT group_concat(printf('DROP TABLE temp.\"%%w\"', name), ';')"
                      " FROM temp.sqlite_schema WHERE type = 'table' AND name <> 'lg_findings'");
  g_autofree char *drops = NULL;

  if (sqlite3_step (query) != SQLITE_ROW)
    return FALSE;
  drops = g_strdup ((const char *) sqlite3_column_text (query, 0));
  sqlite3_reset (query);
  return drops == NULL || lg_sql_run (project, NULL, "%s", drops);
}
