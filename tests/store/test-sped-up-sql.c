/* Temporary tables change no answer, and not which cells are read as numbers. Each expression is
 * worked out with them and without. */
#include "lg-store-test.h"
#include "store/lg-exact-sql-private.h"

#define N_ROWS 48
#define N_TRIALS 400

#define PICK(random, choices) (choices)[g_rand_int_range (random, 0, G_N_ELEMENTS (choices))]
#define TABLE(name, key)                                                                           \
  "{'name': '" name "', 'key': [" key "], 'columns': [{'name': 'id', 'type': 'integer'},"          \
  " {'name': 'kind'}, {'name': 'code'}, {'name': 'n', 'type': 'integer'},"                         \
  " {'name': 'x', 'type': 'decimal'}]}"

/* The rows are not stored in the order of their keys. */
static void
fill (LgProject *project, const char *table, guint n_rows, GRand *random)
{
  static const char *const kinds[] = { "a", "b", "A", "c" };
  static const char *const codes[] = { "7", "007", "3", "2.0", "a", "A", "1e0", " 3", "~" };
  static const char *const counts[] = { "1", "2", "3", "7", "~" };
  static const char *const amounts[] = { "1", "2.5", "7", "-3", "12345678901234567890.5", "~" };
  g_autoptr (GString) rows = g_string_new (NULL);

  for (guint i = 0; i < n_rows; i++)
    {
      g_string_append_printf (rows, "%s%u,%s", i > 0 ? ";" : "", (i * 11 + 5) % n_rows,
                              PICK (random, kinds));
      g_string_append_printf (rows, ",%s", PICK (random, codes));
      g_string_append_printf (rows, ",%s", PICK (random, counts));
      g_string_append_printf (rows, ",%s", PICK (random, amounts));
    }
  store_rows (project, table, rows->str);
}

static LgProject *
create_tables (GRand *random)
{
  LgProject *project = create_project (TABLE ("t", "'id'") "," TABLE ("u", "'id'") "," TABLE (
      "v", "'kind', 'id'") "," TABLE ("empty", "'id'"));

  fill (project, "t", N_ROWS, random);
  fill (project, "u", 14, random);
  fill (project, "v", 12, random);
  return project;
}

typedef struct
{
  LgCellReader reader;
  char has_finding[N_ROWS + 1];
} Reader;

static gboolean
read_digits (LgCellReader *reader, const LgSqlCell *cell, LgArena *arena, LgCell *value)
{
  gboolean is_number = cell->text.len == 1 && g_ascii_isdigit (cell->text.text[0]);

  *value = cell->text;
  if (!is_number && !cell->may_be_text)
    ((Reader *) reader)->has_finding[cell->row] = '!';
  return is_number;
}

/* Returns: (transfer full) (nullable): the value and any finding of each row; NULL for an error. */
static char *
evaluate (LgProject *project, const char *sql, gboolean is_sped_up, guint *n_made)
{
  static const LgSqlField fields[] = { { "id", LG_TYPE_INTEGER },
                                       { "kind", LG_TYPE_TEXT },
                                       { "code", LG_TYPE_TEXT },
                                       { "n", LG_TYPE_INTEGER },
                                       { "x", LG_TYPE_DECIMAL } };
  LgSqlRow row = { { "t" },
                   fields,
                   G_N_ELEMENTS (fields),
                   "t.id",
                   .has_affinity = TRUE,
                   .project = is_sped_up ? project : NULL,
                   .table = "main.t",
                   .n_rows = N_ROWS,
                   .runs_for_each = TRUE };
  Reader reader = { { read_digits, G_N_ELEMENTS (fields) } };
  g_auto (LgExactSql) exact = { 0 };
  g_autoptr (sqlite3_stmt) query = NULL;
  g_autoptr (GString) values = g_string_new (NULL);
  int outcome;

  memset (reader.has_finding, '.', N_ROWS);
  assert_ok (lg_exact_sql_init (&exact, lg_project_get_db (project), &row, sql, NULL, &error));
  assert_ok (query =
                 lg_sql_prepare (project, &error, "SELECT quote(%s) FROM main.t AS t", exact.sql));
  *n_made += exact.made != NULL && exact.made->len > 0;
  lg_exact_sql_bind_reader (query, &reader.reader);
  while ((outcome = sqlite3_step (query)) == SQLITE_ROW)
    g_string_append_printf (values, "%s ", sqlite3_column_text (query, 0));
  return outcome == SQLITE_DONE ? g_strconcat (values->str, reader.has_finding, NULL) : NULL;
}

/* An index may keep another table's text from being used as a number, and so spare an error. */
static void
compare (LgProject *project, const char *sql, gboolean may_spare_error, guint *n_made)
{
  g_autofree char *plain = evaluate (project, sql, FALSE, n_made);
  g_autofree char *fast = evaluate (project, sql, TRUE, n_made);

  if (g_strcmp0 (plain, fast) != 0 && !(may_spare_error && plain == NULL))
    {
      g_test_message ("%s\nplain: %s\nfast:  %s", sql, plain, fast);
      g_test_fail ();
    }
}

static void
test_hard_cases (void)
{
  static const char *const cases[] = {
    "(SELECT count(*) FROM u WHERE u.kind = t.kind AND lower(u.code) IN (SELECT code FROM v))",
    "(SELECT count(*) FROM u WHERE u.kind = t.kind AND u.n + 1 IN (SELECT n FROM v))",
    "EXISTS (SELECT 1 FROM u WHERE u.id = t.id AND (u.n, u.kind) IN (SELECT n, kind FROM v))",
    "EXISTS (SELECT 1 FROM u WHERE (u.n, u.kind) = (SELECT t.n, t.kind))",
    "n IN (SELECT u.n FROM u WHERE u.n >= t.n LIMIT 1)",
    "(SELECT group_concat(u.n) FROM u WHERE u.n >= t.n ORDER BY u.n)",
    "(SELECT id FROM u WHERE u.n <= t.n ORDER BY u.n /* latest */ DESC)",
    "(SELECT code FROM u WHERE u.code = t.code UNION ALL SELECT n FROM v)",
    "(SELECT x FROM u UNION SELECT -x FROM v ORDER BY 1 LIMIT 1 OFFSET 2)",
    "(SELECT sum(u.'n') FROM u WHERE u.kind = t.kind)",
    "EXISTS (SELECT 1 FROM u WHERE u.kind = t.kind AND u.x = 99 AND u.n > t.code)",
    "EXISTS (SELECT 1 FROM u WHERE u.n > t.code AND u.x = t.x + 1)",
    "EXISTS (SELECT 1 FROM empty e WHERE e.n > t.code)",
    "(SELECT count(*) FROM u WHERE u.x = 99 AND u.code + 0 > 5 AND u.code = t.code)",
    "(SELECT count(*) FROM u WHERE u.n <= t.n AND u.x = 99 AND u.n < t.kind)",
    "(SELECT id FROM u WHERE CAST(u.n AS TEXT) = t.n ORDER BY CAST(u.n AS TEXT) DESC)",
    "(SELECT id FROM u WHERE u.n <= t.n AND (u.code = t.kind OR t.kind > u.x) ORDER BY u.n DESC)",
    "(SELECT count(*) FROM v WHERE v.kind BETWEEN t.x AND '7')",
    "(SELECT id FROM v WHERE t.n = v.code ORDER BY v.code DESC)",
    "(SELECT lead(id) OVER (ORDER BY kind) FROM v WHERE t.x = v.code)",
    "(SELECT id FROM v WHERE v.kind = t.kind AND v.n = t.n)",
    "(SELECT v.id FROM v JOIN u ON u.n = v.n WHERE u.kind = t.kind)",
    "EXISTS (SELECT 1 FROM (SELECT n FROM u LIMIT 2) s WHERE s.n = t.n)",
    "(SELECT count(*) FROM (u JOIN t) AS j WHERE t.kind = u.kind)",
    ("iif(n > 2, (WITH c (i) AS (SELECT t.n UNION ALL SELECT i - 1 FROM c WHERE i <> 3)"
     " SELECT count(*) FROM c), 0)"),
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (23);
  g_autoptr (LgProject) project = create_tables (random);
  guint n_made = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    compare (project, cases[i], FALSE, &n_made);
}

/* In a form, ? is a test, @ a value of the query's table, $ one from outside, and # a table. */
static void
expand (GString *sql, const char *form, GRand *random)
{
  static const char *const tables[] = { "u", "u", "v" };
  static const char *const inner[] = { "s.kind",
                                       "s.kind",
                                       "s.code",
                                       "s.n",
                                       "s.n",
                                       "s.x",
                                       "s.id",
                                       "lower(s.kind)",
                                       "s.n + 1",
                                       "trim(s.code)",
                                       "ifnull(s.n, '')",
                                       "CAST(s.n AS TEXT)" };
  static const char *const outer[] = { "t.kind",
                                       "t.kind",
                                       "t.code",
                                       "t.n",
                                       "t.n",
                                       "t.x",
                                       "t.n - 1",
                                       "t.kind COLLATE NOCASE",
                                       "CAST(t.n AS TEXT)",
                                       "'7'",
                                       "3",
                                       "(SELECT n FROM v)" };
  static const char *const tests[] = { "@ = $",
                                       "@ = $",
                                       "$ = @",
                                       "@ IS $",
                                       "@ >= $",
                                       "$ > @",
                                       "@ <> $",
                                       "@ = $ AND ?",
                                       "? AND ?",
                                       "(@ = $ OR ?)",
                                       "@ IN ($, $)",
                                       "@ BETWEEN $ AND $",
                                       "$ BETWEEN @ AND @",
                                       "(@, @) = ($, $)",
                                       "@ = $ AND @ IN (SELECT @ FROM # s)" };

  for (; *form != '\0'; form++)
    if (*form == '?')
      expand (sql, PICK (random, tests), random);
    else if (*form == '@')
      g_string_append (sql, PICK (random, inner));
    else if (*form == '$')
      g_string_append (sql, PICK (random, outer));
    else if (*form == '#')
      g_string_append (sql, PICK (random, tables));
    else
      g_string_append_c (sql, *form);
}

static void
test_random_queries (void)
{
  static const char *const forms[] = {
    "EXISTS (SELECT 1 FROM # s WHERE ?)",
    "(SELECT count(*) FROM # s WHERE ?)",
    "(SELECT s.id FROM # s WHERE ?)",
    "$ = (SELECT @ FROM # s WHERE ?)",
    "$ = (SELECT max(@) FROM # s WHERE ?)",
    "$ NOT IN (SELECT @ FROM # s WHERE ?)",
    "$ IN (SELECT @ FROM # s WHERE ? LIMIT 2)",
    "$ IN (SELECT @ FROM # s)",
    "(SELECT s.id FROM # s WHERE ? ORDER BY @ DESC LIMIT 1)",
    "(SELECT s.id FROM # s WHERE s.n <= t.n AND ? ORDER BY s.n DESC)",
    "(SELECT group_concat(s.id) FROM # s WHERE ?)",
    "(SELECT s.id FROM # s WHERE ? GROUP BY @ HAVING count(*) > 1)",
    "(SELECT lead(s.id) OVER (ORDER BY @) FROM # s WHERE ?)",
    "(SELECT count(*) FROM # s JOIN # o ON o.code = @ WHERE ?)",
    "(SELECT count(s.id) FROM # o LEFT JOIN # s ON o.n = @ AND ?)",
    "(SELECT o.id FROM # s JOIN # o USING (n) WHERE ?)",
    "(SELECT count(*) FROM (SELECT * FROM # s WHERE ?) s WHERE ?)",
    "(SELECT sum(id) FROM (SELECT s.id FROM # s WHERE ? LIMIT 2))",
    "(WITH s AS (SELECT * FROM # LIMIT 9) SELECT count(*) FROM s WHERE ?)",
    "(SELECT @ FROM # s WHERE ? UNION ALL SELECT @ FROM # s)",
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (23);
  g_autoptr (LgProject) project = create_tables (random);
  guint n_trials = g_test_thorough () ? 50 * N_TRIALS : N_TRIALS, n_made = 0;

  for (guint trial = 0; trial < n_trials; trial++)
    {
      g_autoptr (GString) sql = g_string_new (NULL);

      expand (sql, forms[trial % G_N_ELEMENTS (forms)], random);
      compare (project, sql->str, TRUE, &n_made);
    }
  g_assert_cmpuint (n_made, >, n_trials / 3);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/sped-up-sql/hard-cases", test_hard_cases);
  g_test_add_func ("/sped-up-sql/random-queries", test_random_queries);
  return g_test_run ();
}
