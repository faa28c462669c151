#include "job/stages/lg-expression-private.h"

/* In users' SQL, '${Now.DateUtc}' and its like are the job's. */
static sqlite3_stmt *
prepare_with_clock (LgJob *job, GString *sql, GError **error)
{
  static const char *const clocks[] = { "${Now.DateUtc}", "${Yesterday.DateUtc}",
                                        "${Now.TimeUtc}" };
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (clocks); i++)
    {
      LgType type = strstr (clocks[i], "Date") != NULL ? LG_TYPE_DATE : LG_TYPE_DATETIME;
      LgCell value;

      if (!lg_literal_resolve (clocks[i], type, job->now, arena, &value, error))
        return NULL;
      g_string_replace (sql, clocks[i], lg_arena_string (arena, value), 0);
    }
  return lg_sql_prepare_query (job->project, sql->str, TRUE, error);
}

static sqlite3_stmt *
prepare (LgJob *job, const char *before, const char *part, const char *after, GError **error)
{
  g_autoptr (GString) sql = g_string_new (NULL);

  g_string_printf (sql, "%s(%s\n)%s", before, part, after);
  return prepare_with_clock (job, sql, error);
}

LgExpression *
lg_expression_new (LgJob *job, const LgSqlRow *row, const char *before, const char *sql,
                   const char *after, GError **error)
{
  /* A mistake is best told of the SQL as it was written. */
  g_autoptr (sqlite3_stmt) as_written = prepare (job, before, sql, after, error);
  g_autoptr (LgExpression) expression = g_new0 (LgExpression, 1);

  if (as_written == NULL
      || !lg_exact_sql_init (&expression->exact, lg_project_get_db (job->project), row, sql, NULL,
                             error))
    return NULL;
  expression->statement = prepare (job, before, expression->exact.sql, after, error);
  return expression->statement != NULL ? g_steal_pointer (&expression) : NULL;
}

void
lg_expression_free (LgExpression *expression)
{
  sqlite3_finalize (expression->statement);
  lg_exact_sql_clear (&expression->exact);
  g_free (expression);
}

static gboolean
read_plainly (LgCellReader *reader, const LgSqlCell *cell, LgArena *arena, LgCell *value)
{
  return lg_number_reader_read ((LgNumberReader *) reader, cell, arena, value);
}

LgNumberReader
lg_number_reader_new (guint n_fields, LgArena *arena)
{
  return (LgNumberReader){ { read_plainly, n_fields }, .arena = arena, .field = -1 };
}

gboolean
lg_number_reader_read (LgNumberReader *numbers, const LgSqlCell *cell, LgArena *arena,
                       LgCell *value)
{
  LgSpelling spelling = { LG_TYPE_DECIMAL };
  guint8 problem;

  if (numbers->spelling != NULL)
    spelling = *numbers->spelling;
  lg_spelling_parse_many (&spelling, &cell->text, 1, arena, value, &problem, numbers->evidence);

  /* The expression may be there to make the number fit its column. */
  if (problem != LG_PROBLEM_NONE && problem != LG_PROBLEM_DECIMAL_MARK
      && problem != LG_PROBLEM_LOST_DIGITS && spelling.type != LG_TYPE_DECIMAL)
    {
      spelling.type = LG_TYPE_DECIMAL;
      lg_spelling_parse_many (&spelling, &cell->text, 1, arena, value, &problem, numbers->evidence);
    }
  if (problem != LG_PROBLEM_NONE && numbers->field < 0
      && (!cell->may_be_text || problem == LG_PROBLEM_DECIMAL_MARK))
    {
      g_autofree char *message = lg_spelling_dup_message (&spelling, problem, cell->text);

      numbers->field = (int) cell->field;
      numbers->text = lg_arena_copy (numbers->arena, cell->text.text, cell->text.len);
      numbers->text.flags = cell->text.flags;
      numbers->message = lg_arena_string (numbers->arena, lg_cell_from_string (message));
    }
  return problem == LG_PROBLEM_NONE;
}
