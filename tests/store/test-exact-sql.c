#include "lg-store-test.h"
#include "store/lg-exact-sql-private.h"

#define LONG "12345678901234567890.5"

static LgProject *
create_shop (void)
{
  LgProject *project = create_project (
      "{'name': 'item', 'key': ['id'], 'columns': [{'name': 'id', 'type': 'integer'},"
      " {'name': 'price', 'type': 'decimal'}, {'name': 'word'}]},"
      "{'name': 'code', 'key': ['code'], 'columns': [{'name': 'code'}]},"
      "{'name': 'rate', 'key': ['rate'], 'columns': [{'name': 'rate', 'type': 'decimal'}]}");

  store_rows (project, "item", "1,0.1,a;2,0.2,b;3,-" LONG ",c;4," LONG ",d;5,~,e;6,9,f");
  store_rows (project, "code", "1;2;3;x");
  store_rows (project, "rate", "0.1;0.3;2;2.5");
  return project;
}

/* Returns: (transfer full): the value, or the error. */
static char *
evaluate (LgProject *project, const char *expression)
{
  g_auto (LgExactSql) exact = { 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (sqlite3_stmt) statement = NULL;
  sqlite3 *db = lg_project_get_db (project);

  if (!lg_exact_sql_init (&exact, db, &(LgSqlRow){ { "t" } }, expression, NULL, &error))
    return g_strdup (error->message);
  statement = lg_sql_prepare (project, &error, "SELECT %s", exact.sql);
  g_assert_no_error (error);
  if (sqlite3_step (statement) != SQLITE_ROW)
    return g_strdup (sqlite3_errmsg (db));

  LgCell value = lg_exact_sql_get_result (&exact, statement, arena);
  return value.text != NULL ? g_strndup (value.text, value.len) : g_strdup ("~");
}

static void
assert_answers (const char *const (*answers)[2], gsize n_answers)
{
  g_autoptr (LgProject) project = create_shop ();

  for (gsize i = 0; i < n_answers; i++)
    {
      g_autofree char *answer = evaluate (project, answers[i][0]);

      if (!g_str_equal (answer, answers[i][1]))
        g_test_fail_printf ("%s is %s, not %s", answers[i][0], answer, answers[i][1]);
    }
}

static void
test_arithmetic (void)
{
  static const char *const answers[][2] = {
    { "0.1 + 0.2", "0.3" },
    { "0.1 + 0.2 = 0.3", "1" },
    { "1999 / 100", "19.99" },
    { "2 / 3", "0.6666666666666666666666666667" },
    { "1 / 3000", "0.0003333333333333333333333333333" },
    { "1 / 3 * 3", "1" },
    { "1 / 0", "~" },
    { "NULL + 1", "~" },
    { "-7.5 % 2", "-1.5" },
    { "2 - -3 * - (4)", "-10" },
    { "9223372036854775807 + 1", "9223372036854775808" },
    { "abs(-9223372036854775808)", "9223372036854775808" },
    { "0x10 + 1e2 + .5 + 5.", "121.5" },
    { "'1.5' * 2", "3" },
    { "round(2.675, 2) || ' ' || round(-2.5) || ' ' || round(1250, -2)", "2.68 -3 1300" },
    { "floor(-0.5) || ceil(0.5) || trunc(2.9) || sign(-0.1) || mod(7, 4)", "-112-13" },
    { "power(1.1, 2) + sqrt(0.25)", "1.71" },
    { "CAST('12.9' AS INTEGER) + CAST('0.1' AS REAL)", "12.1" },
    { "CAST(0.00001 AS TEXT)", "0.00001" },
    { "printf('%.2f|%05d|%s|%,.1f%%', 2.675, 7 / 2, 0.1 + 0.2, 1234.25)",
      "2.68|00003|0.3|1,234.3%" },
    { "printf('[%05d%.2f]', NULL, NULL)", "[]" },
    { "substr('abcdef', 6 / 2, 1 + 1)", "cd" },
    { "json_extract('[1234567890123456.78]', '$[0]') * 3", "3703703670370370.34" },
    { "'{\"a\": [" LONG "]}' ->> 'a' ->> 0", LONG },
    { "'[99999999999999999999, 1e-7]' ->> 0 + '[0, 1e-7]' ->> 1", "99999999999999999999.0000001" },
    { "'[" LONG "]' ->> 0 = " LONG " AND '[" LONG "]' ->> 0 < 1e20", "1" },
    { "json_array(json_extract('[[1], 2.5]', '$[0]'), '[2.5]' ->> 0, '[\"a\"]' ->> 0)",
      "[[1],2.5,\"a\"]" },
    { "1 + /* 2 + */ 3 -- + 4", "4" },
  };

  assert_answers (answers, G_N_ELEMENTS (answers));
}

static void
test_comparisons (void)
{
  static const char *const answers[][2] = {
    { "-" LONG " < 0", "1" },
    { "0.30000000000000000001 > 0.3", "1" },
    { "0.30000000000000000001 BETWEEN 0.3 AND 0.30000000000000000002", "1" },
    { "0.29999999999999999999 NOT BETWEEN 0.3 AND 1", "1" },
    { "9007199254740993 > 9007199254740992.5", "1" },
    { "0.1 * 3 IN ('a', 0.3)", "1" },
    { "1 NOT IN (2, NULL)", "~" },
    { "CASE 0.1 * 3 WHEN 0.3 THEN 'same' END", "same" },
    { "nullif(0.1 * 3, 0.3)", "~" },
    { "(0.1 * 3, 1) = (0.3, 2 / 2)", "1" },
    { "(SELECT 0.1 * 3, 1 + 1) = (SELECT id * 0.3, 2 FROM item WHERE id = 1)", "1" },
    { "(SELECT 1 + 1, 0.2) IN (SELECT id, price FROM item)", "1" },
    { "max(-" LONG ", 1) || min(-" LONG ", 1)", "1-" LONG },
    { "coalesce(NULL, -" LONG ", 'a') < 1", "1" },
    { "NOT 0.1 + 0.2 - 0.3", "1" },
    { "'10' < '9'", "1" },
    { "10 < '9'", "0" },
  };

  assert_answers (answers, G_N_ELEMENTS (answers));
}

static void
test_queries (void)
{
  static const char *const answers[][2] = {
    { "(SELECT sum(price) FROM item)", "9.3" },
    { "(SELECT avg(price) FROM item)", "1.86" },
    { "(SELECT sum(price) FROM item WHERE 0)", "~" },
    { "(SELECT total(price) FROM item WHERE 0)", "0" },
    { "(SELECT sum(DISTINCT abs(price)) FILTER (WHERE id > 2) FROM item)",
      "12345678901234567899.5" },
    { "(SELECT min(price) || ' ' || max(price) FROM item)", "-" LONG " " LONG },
    { "(SELECT word FROM (SELECT min(price), word FROM item))", "c" },
    { "(SELECT group_concat(word, '') FROM (SELECT word FROM item ORDER BY price DESC))",
      "dfbace" },
    { "(SELECT price p FROM item WHERE p NOTNULL ORDER BY 1 LIMIT 2 / 2)", "-" LONG },
    { "(SELECT count(*) FROM item WHERE price < 1)", "3" },
    { "(SELECT count(*) FROM item a JOIN item b ON a.price < b.price)", "10" },
    { "(SELECT count(*) FROM rate WHERE rate < 0.30000000000000000001)", "2" },
    { "(SELECT count(*) FROM item WHERE price * 3 IN (SELECT rate FROM rate))", "1" },
    { "(SELECT s FROM (SELECT id, sum(price) OVER (ORDER BY id ROWS 1 PRECEDING) s FROM item)"
      " WHERE id = 2)",
      "0.3" },
    { "(SELECT r FROM (SELECT id, rank() OVER w r FROM item WINDOW w AS (ORDER BY price))"
      " WHERE id = 3)",
      "2" },
    { "(WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 0.1 FROM n WHERE i < 1)"
      " SELECT count(*) || ' ' || max(i) FROM n)",
      "11 1" },
    { "(SELECT sum(value) FROM json_each('[0.1, 0.2]'))", "0.3" },
    { "(SELECT count(*) FROM item GROUP BY id % 2 HAVING sum(price) < 0)", "3" },
  };

  assert_answers (answers, G_N_ELEMENTS (answers));
}

static void
test_dates (void)
{
  static const char *const answers[][2] = {
    { "date('2024-02-30')", "~" },
    { "date('2023-02-29', '+0 days')", "~" },
    { "datetime('2024-04-31 10:00')", "~" },
    { "julianday('1900-02-29')", "~" },
    { "strftime('%d', '2024-02-30')", "~" },
    { "date('2024-02-29', '+' || (1 + 1) || ' days')", "2024-03-02" },
    { "date(julianday('2024-02-28') + 1)", "2024-02-29" },
    { "(julianday('2024-01-01 00:00:01') - julianday('2024-01-01')) * 86400", "1" },
    { "strftime('%Y', '2024-02-29') - 1", "2023" },
  };

  assert_answers (answers, G_N_ELEMENTS (answers));
}

static void
test_errors_name_their_place (void)
{
  static const char *const refused[][2] = {
    { "1 + ln(2)", "“ln(2)”, at character 5" },
    { "printf('%e', 1.5)", "“1.5”, at character 14" },
    { "1e9999", "“1e9999”, at character 1" },
    { "power(2, 0.3)", "“power(2, 0.3)” has no exact result" },
    { "power(10, 100000)", "more than 10000 digits" },
    { "(SELECT sum(value) FROM json_each('[\"1" LONG "\", " LONG "]'))", "holds " LONG ", which" },
    { "(SELECT sum(word) FROM item)", "“word” needs a number, but got “a”" },
    { "(SELECT price FROM item UNION SELECT 1 ORDER BY 1)", "“price” cannot be exact here" },
  };
  g_autoptr (LgProject) project = create_shop ();

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autofree char *message = evaluate (project, refused[i][0]);

      lg_assert_contains (message, refused[i][1]);
    }
}

static void
test_keys_are_still_found_by_index (void)
{
  static const char *const lookups[] = {
    "item WHERE item.id = t.n",      "item WHERE item.id = t.n + 1",
    "item WHERE item.id = t.x",      "item WHERE t.w = item.id",
    "item WHERE item.id > t.x * 50", "item WHERE item.id IN (t.n - 1, t.x)",
    "code WHERE code.code = t.w",    "code WHERE code.code = t.n * 2",
    "rate WHERE rate.rate = t.x",    "rate WHERE rate.rate = round(t.x / 3, 1)",
    "rate WHERE rate.rate = t.w",    "rate WHERE rate.rate BETWEEN t.x + 5 AND t.x + 6",
  };
  g_autoptr (LgProject) project = create_shop ();

  for (gsize i = 0; i < G_N_ELEMENTS (lookups) * 2; i++)
    {
      gboolean is_untyped = i % 2 == 1;
      const LgSqlField fields[] = { { "n", LG_TYPE_INTEGER, is_untyped },
                                    { "x", LG_TYPE_DECIMAL, is_untyped },
                                    { "w", LG_TYPE_TEXT, is_untyped } };
      g_autofree char *sql = g_strdup_printf ("(SELECT count(*) FROM %s)", lookups[i / 2]);
      g_auto (LgExactSql) exact = { 0 };
      g_autoptr (sqlite3_stmt) query = NULL;

      assert_ok (lg_exact_sql_init (&exact, lg_project_get_db (project),
                                    &(LgSqlRow){ { "t" }, fields, G_N_ELEMENTS (fields) }, sql,
                                    NULL, &error));
      assert_ok (query = lg_sql_prepare (project, &error,
                                         "SELECT %s FROM (SELECT 2 AS n, 2.5 AS x, '3' AS w) AS t",
                                         exact.sql));
      g_assert_cmpint (sqlite3_step (query), ==, SQLITE_ROW);
      if (sqlite3_stmt_status (query, SQLITE_STMTSTATUS_FULLSCAN_STEP, FALSE) > 0)
        g_test_fail_printf ("%s reads the whole table", exact.sql);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/exact-sql/arithmetic", test_arithmetic);
  g_test_add_func ("/exact-sql/comparisons", test_comparisons);
  g_test_add_func ("/exact-sql/queries", test_queries);
  g_test_add_func ("/exact-sql/dates", test_dates);
  g_test_add_func ("/exact-sql/errors-name-their-place", test_errors_name_their_place);
  g_test_add_func ("/exact-sql/keys-are-still-found-by-index", test_keys_are_still_found_by_index);
  return g_test_run ();
}
