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
  LgSqlRow ours = *row;

  ours.project = job->project;
  if (row->table == NULL)
    {
      ours.runs_for_each = TRUE;
      ours.n_rows = job->request->by_hand ? 1 : G_MAXUINT32;
    }
  if (as_written == NULL
      || !lg_exact_sql_init (&expression->exact, lg_project_get_db (job->project), &ours, sql, NULL,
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

static LgProblem
parse (const LgNumberReader *numbers, const LgSpelling *spelling, const LgSqlCell *cell,
       LgArena *arena, LgCell *value)
{
  guint8 problem;

  lg_spelling_parse_many (spelling, &cell->text, 1, arena, value, &problem, numbers->evidence);
  return problem;
}

/* The result of a transform is typed as if the extract had it, so it must be on that clock. */
static LgCell
move_to_clock (LgCell datetime, GTimeZone *zone, LgArena *arena)
{
  static const char midnight[] = "T00:00:00";
  const guint32 length = sizeof midnight - 1;

  if (zone != NULL)
    {
      gint64 time = lg_datetime_to_unix (datetime);
      int interval = g_time_zone_find_interval (zone, G_TIME_TYPE_UNIVERSAL, time / G_USEC_PER_SEC);

      datetime = lg_datetime_from_unix (
          time + g_time_zone_get_offset (zone, interval) * G_TIME_SPAN_SECOND, arena);
    }
  if (memcmp (datetime.text + datetime.len - length, midnight, length) == 0)
    datetime.len -= length;
  return datetime;
}

/* The expression may be there to take a date or a time from a cell that has both. And text that it
 * has put together itself need not be in the column's format. */
static LgProblem
read_moment (const LgNumberReader *numbers, const LgSpelling *own, const LgSqlCell *cell,
             LgArena *arena, LgCell *value)
{
  LgSpelling tries[] = { *own, *own, *own, { LG_TYPE_TIME } };
  guint n_tries = numbers->is_own_text && !cell->may_be_text ? 2 : G_N_ELEMENTS (tries), last = 0;
  LgProblem first = parse (numbers, own, cell, arena, value), problem = first;

  tries[1].type = tries[2].type = LG_TYPE_DATETIME;
  tries[1].zone = tries[2].zone = numbers->zone;
  tries[2].format = NULL;

  /* A time alone has no date, though a format or SQLite would give it one. */
  if (own->type == LG_TYPE_TIME)
    tries[1].format = NULL;
  else if (own->type == LG_TYPE_DATE)
    n_tries = MIN (n_tries, G_N_ELEMENTS (tries) - 1);
  while (problem != LG_PROBLEM_NONE && ++last < n_tries)
    problem = parse (numbers, &tries[last], cell, arena, value);
  if (problem != LG_PROBLEM_NONE)
    return first;
  if (value->text != NULL && tries[last].type == LG_TYPE_DATETIME
      && cell->use != LG_USE_STORED_MOMENT)
    *value = move_to_clock (*value, numbers->zone, arena);
  return LG_PROBLEM_NONE;
}

gboolean
lg_number_reader_read (LgNumberReader *numbers, const LgSqlCell *cell, LgArena *arena,
                       LgCell *value)
{
  gboolean is_moment = cell->use >= LG_USE_MOMENT;
  LgSpelling spelling = { is_moment ? LG_TYPE_DATETIME : LG_TYPE_DECIMAL, .zone = numbers->zone,
                          .now = numbers->now };
  LgProblem problem;

  if (numbers->spelling != NULL)
    spelling = *numbers->spelling;
  problem = (is_moment ? read_moment : parse) (numbers, &spelling, cell, arena, value);

  /* The expression may be there to make the number fit its column. */
  if (!is_moment && problem != LG_PROBLEM_NONE && problem != LG_PROBLEM_DECIMAL_MARK
      && problem != LG_PROBLEM_LOST_DIGITS && spelling.type != LG_TYPE_DECIMAL)
    {
      spelling.type = LG_TYPE_DECIMAL;
      problem = parse (numbers, &spelling, cell, arena, value);
    }
  if (problem != LG_PROBLEM_NONE && numbers->field < 0
      && (!cell->may_be_text || problem == LG_PROBLEM_DECIMAL_MARK
          || problem == LG_PROBLEM_OTHER_CURRENCY || problem == LG_PROBLEM_PERCENT_OR_PLAIN
          || (problem == LG_PROBLEM_DAY_OR_MONTH && numbers->is_own_text)))
    {
      g_autofree char *message = lg_spelling_dup_message (&spelling, problem, cell->text);

      numbers->field = (int) cell->field;
      numbers->text = lg_arena_copy (numbers->arena, cell->text.text, cell->text.len);
      numbers->text.flags = cell->text.flags;
      numbers->message = lg_arena_string (numbers->arena, lg_cell_from_string (message));
    }
  return problem == LG_PROBLEM_NONE;
}
