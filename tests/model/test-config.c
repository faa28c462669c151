#include "lg-test-config.h"
#include "model/describe/lg-describe.h"
#include "model/lg-built-in-guards.h"
#include "model/lg-ready-guards.h"

static void
test_thresholds_round_up_exactly (void)
{
  LgThreshold threshold;
  const char *const refused[] = { "", "0", "-1", "1.5", "0%", "100.1%", "%", "many" };

  for (int tenths = 1; tenths <= 1000; tenths++)
    {
      g_autofree char *text = g_strdup_printf ("%d.%d %%", tenths / 10, tenths % 10);
      g_assert_true (lg_threshold_parse (text, &threshold));
      for (gint64 total = 0; total < G_GINT64_CONSTANT (1) << 40; total = MAX (total * 10, 1))
        g_assert_cmpint (lg_threshold_resolve (threshold, total), ==,
                         MAX (1, (total * tenths + 999) / 1000));
    }
  lg_assert_text (lg_threshold_dup_text (threshold), "100%");
  g_assert_cmpint (lg_threshold_resolve ((LgThreshold){ 0 }, 10), ==, G_MAXINT64);
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (lg_threshold_parse (refused[i], &threshold));
}

static char *
resolve (const char *literal, LgType type)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  gint64 now = lg_datetime_to_unix (lg_cell_from_string ("2024-03-01T12:00:00.5"));
  LgCell value;
  return lg_literal_resolve (literal, type, now, arena, &value, NULL) ? lg_cell_dup_string (value)
                                                                      : NULL;
}

static void
test_literals (void)
{
  lg_assert_text (resolve ("${Yesterday.DateUtc}", LG_TYPE_DATE), "2024-02-29");
  lg_assert_text (resolve ("${Now.DateUtc}", LG_TYPE_DATETIME), "2024-03-01T00:00:00");
  lg_assert_text (resolve ("${Now.TimeUtc}", LG_TYPE_DATETIME), "2024-03-01T12:00:00.5");
  lg_assert_text (resolve ("1.250", LG_TYPE_INTEGER), "1.25");
  lg_assert_text (resolve ("e\u0308", LG_TYPE_TEXT), "ë");
  lg_assert_text (resolve ("", LG_TYPE_TEXT), "");
  lg_assert_text (resolve ("", LG_TYPE_DATE), NULL);
  lg_assert_text (resolve ("1,234", LG_TYPE_DECIMAL), NULL);
}

static void
test_read_settings_overlay (void)
{
  g_autoptr (LgConfig) config = lg_test_load_every_key ();
  g_autoptr (LgReadSettings) settings =
      lg_read_settings_copy (lg_config_find_table (config, "item")->read);
  g_autoptr (LgReadSettings) over = lg_read_settings_new ();

  over->footer_rows = 0;
  over->sheet = g_strdup ("Other");
  lg_read_settings_overlay (settings, over);
  g_assert_cmpint (settings->footer_rows, ==, 0);
  g_assert_cmpstr (settings->sheet, ==, "Other");
  g_assert_cmpstr (settings->nulls[0], ==, "n/a");
  g_assert_cmpint (settings->header_row, ==, 0);
}

static void
test_renaming_everything_leaves_it_valid (void)
{
  g_autoptr (LgConfig) original = lg_test_load_every_key ();
  g_autoptr (LgConfig) config = lg_config_copy (original);
  g_autoptr (GPtrArray) mentions = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  for (guint t = 0; t < config->tables->len; t++)
    {
      LgTable *table = config->tables->pdata[t];
      for (guint i = 0; i <= table->columns->len; i++)
        {
          const char *from =
              i < table->columns->len ? lg_table_get_column (table, i)->name : table->name;
          g_autofree char *to = g_strconcat (from, "2", NULL);
          g_autoptr (GPtrArray) places =
              i < table->columns->len ? lg_config_rename_column (config, table->name, from, to)
                                      : lg_config_rename_table (config, from, to);
          if (places->len > 0)
            g_ptr_array_add (mentions, g_strconcat (to, ": ", places->pdata[0], NULL));
        }
    }
  lg_config_validate (config, &error);
  g_assert_no_error (error);
  lg_assert_text (
      lg_test_join (mentions),
      "town2: Rule “local” of table “item” | maker2: Rule “local” of table “item” | "
      "site2: Rule “local” of table “item” | maker2: Rule “local” of table “item” | "
      "state2: Transform of “state2” in source “feed” | site2: Rule “local” of table “item” | "
      "name2: Acceptance test 1 of source “feed”");
}

static void
test_a_formula_follows_its_columns (void)
{
  g_autoptr (LgConfig) config = lg_test_load_config (
      LG_TEST_RULE ("'kind': 'formula', 'column': 'x', 'equals': 'n * abs([N]) + t.n -- n'"));
  const LgRule *rule = lg_table_find_rule (config->tables->pdata[0], "r");
  g_autoptr (GPtrArray) places = lg_config_rename_column (config, "t", "n", "abs");

  g_assert_cmpuint (places->len, ==, 0);
  g_ptr_array_unref (lg_config_rename_column (config, "t", "abs", "order"));
  g_assert_cmpstr (lg_rule_get_sql (rule), ==, "\"order\" * abs(\"order\") + t.\"order\" -- n");
}

static void
test_sql_mentions (void)
{
  g_assert_true (lg_sql_mentions ("t.EMAIL<>''", "email"));
  g_assert_true (lg_sql_mentions ("1 = \"say \"\"hi\"\"\"", "say \"hi\""));
  g_assert_true (lg_sql_mentions ("'it''s' = [first name]", "first name"));
  g_assert_false (lg_sql_mentions ("email2 = 'email' /* email */ -- email", "email"));
  g_assert_false (lg_sql_mentions ("'unclosed email", "email"));
}

static void
test_descriptions (void)
{
  g_autoptr (LgConfig) config = lg_test_load_every_key ();
  const LgTable *item = lg_config_find_table (config, "item");
  g_autoptr (LgRule) unfinished = lg_rule_new (&lg_range_rule, NULL);

  lg_assert_text (lg_rule_describe (lg_table_find_rule (item, "timely")),
                  "edited is from made to now");
  lg_assert_text (lg_rule_describe (lg_table_find_rule (item, "priced")),
                  "price is above 0.1 and below 70000000000000000001.5");
  lg_assert_text (
      lg_rule_describe (lg_table_find_rule (item, "mixed")),
      "rank is strictly between 1 and 5 or (state is one of open (minding case) and not "
      "(made is greater than the row’s edited))");
  lg_assert_text (lg_rule_describe (lg_table_find_rule (item, "unsold")),
                  "no row where sold is false");
  lg_assert_text (
      lg_guard_describe (lg_table_find_guard (item, "closed")),
      "(the old state is open and the new state is empty) or price changes or the row is deleted");
  lg_assert_text (lg_check_describe (lg_table_find_check (item, "holes")),
                  "state has at most 3 more empty cells than last time");
  lg_assert_text (lg_column_describe (item, lg_table_get_column (item, 6)),
                  "Decimal number, required and not 0, decimal comma, “-” counts as empty, "
                  "“on request” counts as empty");
  lg_assert_text (lg_rule_describe (unfinished), "… is at least …");
}

static void
test_a_share_can_have_a_least_count (void)
{
  const char *refused[] = { "1%, min.", "1%, min. 2%", "5, min. 9", "1%, min. 0",
                            "1% min 2% min 3" };
  LgThreshold threshold;

  g_assert_true (lg_threshold_parse ("1 % Min 10", &threshold));
  lg_assert_text (lg_threshold_dup_text (threshold), "1%, min. 10");
  g_assert_cmpint (lg_threshold_resolve (threshold, 40), ==, 10);
  g_assert_cmpint (lg_threshold_resolve (threshold, 1001), ==, 11);
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (lg_threshold_parse (refused[i], &threshold));
}

static void
test_ready_made_guards (void)
{
  g_autoptr (LgConfig) config =
      lg_test_load_config ("{'format': 1, 'tables': [{'name': 't', 'key': ['id'], 'columns': "
                           "[{'name': 'id', 'required': true}, "
                           "{'name': 'lastName'}, {'name': 'zip', 'required': true}, {'name': "
                           "'Status'}, {'name': 'prototype'}, "
                           "{'name': 'Opted Out', 'type': 'boolean'}, {'name': 'hcp_type'}]}]}");
  LgTable *table = config->tables->pdata[0];
  g_autoptr (GPtrArray) offered = lg_table_offer_guards (table);
  g_autoptr (GPtrArray) words = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < offered->len; i++)
    {
      g_ptr_array_add (words, lg_guard_describe (offered->pdata[i]));
      g_ptr_array_add (table->guards, lg_guard_copy (offered->pdata[i]));
    }
  lg_assert_text (
      lg_test_join (words),
      "lastName is cleared | zip is cleared | Status changes to Inactive, Invalid or Deleted | "
      "Opted Out becomes true | hcp_type had a value and changes | the row is deleted");
  g_assert_true (lg_config_validate (config, NULL));

  g_ptr_array_set_size (lg_table_find_guard (table, "status_inactivated")->when->new_test->values,
                        1);
  g_autoptr (GPtrArray) again = lg_table_offer_guards (table);
  g_assert_cmpuint (again->len, ==, 0);
  lg_assert_text (lg_table_make_code (table, "Zip: cleared!"), "zip_cleared_2");
  lg_assert_text (lg_table_make_code (table, "Row count"), "row_count_2");
}

static void
test_only_master_data_starts_with_guards (void)
{
  static const struct
  {
    const char *table;
    const char *key;
    guint n_guards;
  } cases[] = { { "customer", "id", 2 },
                { "border_posts", "id", 2 },
                { "customer", NULL, 0 },
                { "sales_orders", "id", 0 },
                { "ledger", "InvoiceNo", 0 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (LgTable) table = lg_table_new (cases[i].table);

      g_ptr_array_add (table->columns, lg_column_new ("status", LG_TYPE_TEXT));
      if (cases[i].key != NULL)
        {
          g_ptr_array_add (table->columns, lg_column_new (cases[i].key, LG_TYPE_TEXT));
          g_ptr_array_add (table->key, g_strdup (cases[i].key));
        }
      lg_table_start_with_guards (table);
      g_assert_cmpuint (table->guards->len, ==, cases[i].n_guards);
      for (guint g = 0; g < table->guards->len; g++)
        g_assert_cmpint (
            lg_threshold_resolve (((LgGuard *) table->guards->pdata[g])->threshold, 20), ==, 10);
    }
}

static void
test_a_built_in_guard_comes_back_unless_edited (void)
{
  g_autoptr (LgConfig) config = lg_test_load_config (
      "{'format': 1, 'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, "
      "{'name': 'a'}]}]}");
  LgTable *table = config->tables->pdata[0];

  lg_table_switch_guard (table, "mass_clear", FALSE);
  lg_table_switch_guard (table, "mass_delete", FALSE);
  g_assert_true (lg_config_validate (config, NULL));
  g_assert_false (lg_table_find_guard (table, "mass_clear")->enabled);
  lg_table_find_guard (table, "mass_delete")->threshold.percent = 5;
  lg_table_switch_guard (table, "mass_clear", TRUE);
  lg_table_switch_guard (table, "mass_delete", TRUE);
  g_assert_null (lg_table_find_guard (table, "mass_clear"));
  g_assert_true (lg_table_find_guard (table, "mass_delete")->enabled);
}

static void
test_warnings (void)
{
  g_autoptr (LgConfig) config = lg_test_load_every_key ();
  g_autoptr (LgConfig) backwards =
      lg_test_load_config (LG_TEST_RULE ("'kind': 'range', 'column': 'n', 'min': 10, 'max': 9"));
  g_autoptr (GPtrArray) warnings = lg_config_list_warnings (config);
  g_autoptr (GPtrArray) others = lg_config_list_warnings (backwards);

  lg_assert_text (lg_test_join (warnings),
                  "Table “site” is marked as unused, but “item” refers to it.");
  g_assert_cmpuint (others->len, ==, 1);
  lg_assert_contains (others->pdata[0], "minimum above its maximum");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/config/thresholds-round-up-exactly", test_thresholds_round_up_exactly);
  g_test_add_func ("/config/literals", test_literals);
  g_test_add_func ("/config/read-settings-overlay", test_read_settings_overlay);
  g_test_add_func ("/config/renaming-everything-leaves-it-valid",
                   test_renaming_everything_leaves_it_valid);
  g_test_add_func ("/config/sql-mentions", test_sql_mentions);
  g_test_add_func ("/config/descriptions", test_descriptions);
  g_test_add_func ("/config/least-count", test_a_share_can_have_a_least_count);
  g_test_add_func ("/config/ready-made-guards", test_ready_made_guards);
  g_test_add_func ("/config/only-master-data-starts-with-guards",
                   test_only_master_data_starts_with_guards);
  g_test_add_func ("/config/a-built-in-guard-comes-back-unless-edited",
                   test_a_built_in_guard_comes_back_unless_edited);
  g_test_add_func ("/config/warnings", test_warnings);
  g_test_add_func ("/config/a-formula-follows-its-columns", test_a_formula_follows_its_columns);
  return g_test_run ();
}
