#include "lg-test-inspection.h"

#include "exchange/suggest/lg-suggest-private.h"
#include "model/kinds/lg-value-rules.h"

static LgInspection *
inspect_staff (void)
{
  g_autoptr (GString) text = g_string_new ("no,age,status,mail,note,joined\n");

  for (guint row = 0; row < 1000; row++)
    g_string_append_printf (text, "S.%04u,%s,%s,%s%s,%s,%u/3/%u\n", row,
                            row == 5       ? "old"
                            : row == 6     ? "NULL"
                            : row % 2 != 0 ? "20"
                                           : "59",
                            row == 7       ? "ACTIVE"
                            : row == 8     ? "Activ"
                            : row == 9     ? "Total"
                            : row % 3 != 0 ? "Active"
                                           : "Inactive",
                            row == 3 || row == 4 ? "" : "u",
                            row == 3 || row == 4 ? "" : "@example.org", row == 0 ? "x" : "",
                            row % 28 + 1, 2000 + row % 20);
  return lg_test_inspect (text->str, 2);
}

static LgSuggestion *
find (const GPtrArray *suggestions, LgSuggestionKind kind, int column)
{
  for (guint i = 0; i < suggestions->len; i++)
    {
      LgSuggestion *suggestion = g_ptr_array_index (suggestions, i);

      if (suggestion->kind == kind && suggestion->column == column)
        return suggestion;
    }
  return NULL;
}

static LgConfig *
build (const LgInspection *inspection, const GPtrArray *suggestions)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) own = suggestions == NULL ? lg_suggest (inspection) : NULL;
  g_autoptr (LgReadSettings) read = lg_read_settings_new ();
  LgConfig *config;

  read->sheet = g_strdup ("S");
  config = lg_suggest_build_config (inspection, own != NULL ? own : suggestions, "t", read, &error);
  g_assert_no_error (error);
  return config;
}

static LgConfig *
suggest_for (const char *text)
{
  g_autoptr (LgInspection) inspection = lg_test_inspect (text, 1);

  return build (inspection, NULL);
}

static void
test_suggested_table (void)
{
  g_autoptr (LgInspection) inspection = inspect_staff ();
  g_autoptr (GPtrArray) suggestions = lg_suggest (inspection);
  g_autoptr (LgConfig) config = build (inspection, suggestions);
  const LgTable *table = config->tables->pdata[0];
  const LgColumn *age = lg_table_get_column (table, 1), *status = lg_table_get_column (table, 2);
  const LgLookup *states = lg_config_find_lookup (config, status->lookup);

  g_assert_cmpstr (find (suggestions, LG_SUGGESTION_TYPE, 1)->evidence, ==,
                   "99.8% of 999 values are whole numbers; 1 is not: “old”.");
  g_assert_cmpstr (g_ptr_array_index (table->key, 0), ==, "no");
  g_assert_cmpstr (table->read->sheet, ==, "S");
  g_assert_cmpint (age->type, ==, LG_TYPE_INTEGER);
  g_assert_cmpint (age->impact, ==, LG_IMPACT_REMOVE_ROW);
  g_assert_cmpstr (age->nulls->pdata[0], ==, "NULL");
  g_assert_null (age->description);
  g_assert_nonnull (lg_table_find_rule (table, "age_filled"));
  g_assert_null (lg_table_find_rule (table, "age_range"));
  g_assert_true (lg_table_get_column (table, 3)->required);
  g_assert_false (lg_table_get_column (table, 4)->required);
  g_assert_null (lg_table_get_column (table, 5)->format);
  g_assert_cmpint (table->date_order, ==, LG_DATE_ORDER_DAY_FIRST);
  g_assert_cmpuint (states->values->len, ==, 2);
  g_assert_cmpint (status->impact, ==, LG_IMPACT_WARNING);
  g_assert_cmpstr (LG_PATTERN_RULE (lg_table_find_rule (table, "no_pattern"))->pattern, ==,
                   "^[A-Z]\\.[0-9]{4}$");
  g_assert_true (g_str_has_suffix (lg_table_find_rule (table, "no_pattern")->name,
                                   " is a code: 1 capital letter, “.”, 4 digits"));
  g_assert_cmpint (LG_STANDARD_RULE (lg_table_find_rule (table, "mail_standard"))->standard, ==,
                   LG_STANDARD_EMAIL);
  g_assert_nonnull (lg_table_find_guard (table, "status_inactivated"));
  for (guint i = 0; i < table->rules->len; i++)
    {
      g_assert_cmpint (((LgRule *) table->rules->pdata[i])->impact, ==, LG_IMPACT_WARNING);
      g_assert_null (((LgRule *) table->rules->pdata[i])->description);
    }
}

static void
test_what_is_not_suggested (void)
{
  g_autoptr (GString) text = g_string_new ("Invoice No,day,amount,type,house,kind\n");
  g_autoptr (LgConfig) config = NULL;
  const LgTable *table;

  for (guint row = 0; row < 300; row++)
    g_string_append_printf (text, "%u,2024-03-0%u,%u,t%u,%u%s,k%u\n",
                            1000 + row / 20 * 19 + row % 20, row % 3 + 1, row * 7, row % 2, row,
                            row % 30 == 0 ? "A" : "", row < 290 ? row % 3 : row);
  config = suggest_for (text->str);
  table = config->tables->pdata[0];
  g_assert_cmpuint (table->key->len, ==, 0);
  g_assert_cmpuint (table->guards->len, ==, 0);
  g_assert_null (lg_table_get_column (table, 1)->lookup);
  g_assert_cmpint (lg_table_get_column (table, 2)->type, ==, LG_TYPE_DECIMAL);
  g_assert_nonnull (lg_table_get_column (table, 3)->lookup);
  g_assert_cmpint (lg_table_get_column (table, 4)->type, ==, LG_TYPE_TEXT);
  g_assert_nonnull (lg_table_find_rule (table, "house_pattern"));
  g_assert_null (lg_table_get_column (table, 5)->lookup);
}

static void
test_formulas_and_orders (void)
{
  g_autoptr (GString) text =
      g_string_new ("Order No,qty,unit price,net,vat,gross,sent,paid,other\n");
  g_autoptr (LgConfig) config = NULL;
  const LgTable *table;

  for (guint row = 0; row < 200; row++)
    {
      guint qty = row % 7 + 1, price = row * 37 % 900 + 101, net = qty * price,
            vat = row * 13 % 500;

      g_string_append_printf (
          text, "%u,%u,%u.%02u,%u.%02u,%u.%02u,%u.%02u,2024-03-%02u,2024-03-%02u,2024-03-%02u\n",
          row, qty, price / 100, price % 100, net / 100, net % 100, vat / 100, vat % 100,
          (net + vat) / 100 + (row == 9), (net + vat) % 100, row % 20 + 1, row % 20 + 1 + row % 3,
          row * 11 % 28 + 1);
    }
  config = suggest_for (text->str);
  table = config->tables->pdata[0];
  g_assert_cmpstr (LG_FORMULA_RULE (lg_table_find_rule (table, "net_formula"))->equals, ==,
                   "\"qty\" * \"unit price\"");
  g_assert_cmpstr (LG_FORMULA_RULE (lg_table_find_rule (table, "net_formula"))->tolerance, ==, "0");
  g_assert_cmpstr (LG_FORMULA_RULE (lg_table_find_rule (table, "gross_formula"))->equals, ==,
                   "\"net\" + \"vat\"");
  g_assert_null (lg_table_find_rule (table, "vat_formula"));
  g_assert_cmpstr (LG_RANGE_RULE (lg_table_find_rule (table, "paid_range"))->min.column, ==,
                   "sent");
  g_assert_null (lg_table_find_rule (table, "other_range"));
  g_assert_cmpuint (table->key->len, ==, 1);
  g_assert_cmpuint (table->guards->len, ==, 0);
}

static void
test_a_default_date_is_far_from_dates_of_birth (void)
{
  g_autoptr (GString) text = g_string_new ("born\n1900-01-01\n");
  g_autoptr (LgConfig) config = NULL;

  for (guint row = 0; row < 200; row++)
    g_string_append_printf (text, "%u-03-%02u\n", 1955 + row % 50, row % 28 + 1);
  config = suggest_for (text->str);
  g_assert_nonnull (lg_table_find_rule (config->tables->pdata[0], "born_range"));
}

static void
test_limits_leave_out_far_values (void)
{
  g_autoptr (GString) text = g_string_new ("size,day\n");
  g_autoptr (LgConfig) config = NULL;
  const LgRangeRule *size, *day;

  for (guint row = 0; row < 100; row++)
    g_string_append_printf (text, "%u,%s-03-%02u\n", row == 7 ? 99999 : 20 + row % 41,
                            row == 8   ? "1924"
                            : row == 9 ? "2026"
                                       : "2024",
                            row % 28 + 1);
  config = suggest_for (text->str);
  size = LG_RANGE_RULE (lg_table_find_rule (config->tables->pdata[0], "size_range"));
  day = LG_RANGE_RULE (lg_table_find_rule (config->tables->pdata[0], "day_range"));
  g_assert_null (size->min.literal);
  g_assert_cmpstr (size->max.literal, ==, "90");
  g_assert_true (g_str_has_prefix (day->min.literal, "1974-"));
  g_assert_null (day->max.literal);
}

static void
test_formats (void)
{
  g_autoptr (LgConfig) config =
      suggest_for ("a;b;c;d\n03/25/2024;1,50;25/03/2024 "
                   "09:30;03/04/2024\n03/04/2024;2,75;03/04/2024 10:00;05/04/2024\n");
  const LgTable *table = config->tables->pdata[0];

  g_assert_cmpstr (lg_table_get_column (table, 0)->format, ==, "%m/%d/%Y");
  g_assert_cmpint (table->decimal_mark, ==, ',');
  g_assert_cmpint (table->date_order, ==, LG_DATE_ORDER_ASK);
  g_assert_null (lg_table_get_column (table, 3)->format);
}

static void
test_spellings (void)
{
  g_autoptr (LgConfig) config = suggest_for (
      "a;b;c;d;e\n£5;8%;25/3/99;4-Nov-16;4. März 2024\n£7;10%;3/4/24;5-Nov-16;5. Mai 2024\n");
  const LgTable *table = config->tables->pdata[0];

  for (guint i = 0; i < table->columns->len; i++)
    g_assert_cmpint (lg_table_get_column (table, i)->type, ==,
                     i < 2 ? LG_TYPE_DECIMAL : LG_TYPE_DATE);
  g_assert_null (lg_table_get_column (table, 2)->format);
  g_assert_cmpint (table->date_order, ==, LG_DATE_ORDER_DAY_FIRST);
}

static void
test_two_readings_are_in_the_evidence (void)
{
  g_autoptr (LgInspection) inspection = lg_test_inspect ("on\n05/06/2024\n", 1);
  g_autoptr (GPtrArray) suggestions = lg_suggest (inspection);

  lg_assert_contains (find (suggestions, LG_SUGGESTION_TYPE, 0)->evidence,
                      "“05/06/2024” has two readings");
}

static void
test_changes (void)
{
  g_autoptr (LgInspection) inspection = inspect_staff ();
  g_autoptr (GPtrArray) suggestions = lg_suggest (inspection);
  g_autoptr (LgConfig) config = NULL;
  const LgTable *table;

  find (suggestions, LG_SUGGESTION_RANGE, 1)->ticked = TRUE;
  find (suggestions, LG_SUGGESTION_TYPE, 1)->ticked = FALSE;
  find (suggestions, LG_SUGGESTION_KEY, -1)->ticked = FALSE;
  find (suggestions, LG_SUGGESTION_REQUIRED, 3)->impact = LG_IMPACT_REMOVE_ROW;
  lg_suggestions_set_type (suggestions, 2, LG_TYPE_BOOLEAN);
  lg_suggestions_set_type (suggestions, 5, LG_TYPE_TEXT);
  config = build (inspection, suggestions);
  table = config->tables->pdata[0];
  g_assert_cmpint (lg_table_get_column (table, 1)->type, ==, LG_TYPE_TEXT);
  g_assert_null (lg_table_find_rule (table, "age_range"));
  g_assert_cmpint (lg_table_get_column (table, 2)->type, ==, LG_TYPE_BOOLEAN);
  g_assert_null (lg_table_get_column (table, 2)->lookup);
  g_assert_cmpint (lg_table_get_column (table, 3)->impact, ==, LG_IMPACT_REMOVE_ROW);
  g_assert_null (lg_table_get_column (table, 5)->format);
  g_assert_cmpuint (table->key->len, ==, 0);
  g_assert_cmpuint (table->guards->len, ==, 0);
}

static void
test_no_table (void)
{
  g_autoptr (LgInspection) inspection = lg_test_inspect ("", 1);
  g_autoptr (GPtrArray) suggestions = lg_suggest (inspection);
  g_autoptr (GError) error = NULL;

  g_assert_null (lg_suggest_build_config (inspection, suggestions, "t", NULL, &error));
  lg_assert_contains (error->message, "empty");
}

static void
test_lasting_table_names (void)
{
  static const char *const cases[][2] = {
    { "/2024/Spend over 500 March 2024.csv.gz", "spend_over_500" },
    { "march.csv", "records" },
    { "2024-03-31.xlsx", "records" },
    { "orders20240131.csv", "orders" },
    { "31.01.2024 Lager.csv", "lager" },
    { "staff_1st_Sept24_v2.csv", "staff_v2" },
    { "Q3 sales 2023-24.csv", "sales" },
    { "market_12.csv", "market_12" },
    { "icd10", "icd10" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = lg_suggest_lasting_table_name (cases[i][0]);

      g_assert_cmpstr (name, ==, cases[i][1]);
    }
}

static void
test_table_names (void)
{
  static const char *const cases[][2] = {
    { "/data/Staff List (März).csv.gz", "staff_list_märz" },
    { "-", "extract" },
    { "lg_jobs__s.csv", "extract_lg_jobs_s" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = lg_suggest_table_name (cases[i][0]);

      g_assert_cmpstr (name, ==, cases[i][1]);
    }
}

static void
test_only_simple_patterns_are_put_in_words (void)
{
  static const char *const cases[][2] = {
    { "^[A-Z]+-[0-9]{12}$", "capital letters, “-”, 12 digits" },
    { "^-?[0-9]+$", "perhaps a minus, digits" },
    { "^\\$[0-9]$", "“$”, 1 digit" },
    { "^[0-9]{2,4}$" },
    { "^[0-9]+?$" },
    { "^\\d$" },
    { "^[0-9]{" },
    { "^[0-9]" },
    { "^\\" },
    { "^$" },
    { "" },
    { NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *words = lg_shape_describe_pattern (cases[i][0]);

      g_assert_cmpstr (words, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/suggest/table", test_suggested_table);
  g_test_add_func ("/suggest/pattern-words", test_only_simple_patterns_are_put_in_words);
  g_test_add_func ("/suggest/left-out", test_what_is_not_suggested);
  g_test_add_func ("/suggest/formulas-and-orders", test_formulas_and_orders);
  g_test_add_func ("/suggest/limits", test_limits_leave_out_far_values);
  g_test_add_func ("/suggest/default-date", test_a_default_date_is_far_from_dates_of_birth);
  g_test_add_func ("/suggest/spellings", test_spellings);
  g_test_add_func ("/suggest/formats", test_formats);
  g_test_add_func ("/suggest/two-readings", test_two_readings_are_in_the_evidence);
  g_test_add_func ("/suggest/changes", test_changes);
  g_test_add_func ("/suggest/no-table", test_no_table);
  g_test_add_func ("/suggest/table-names", test_table_names);
  g_test_add_func ("/suggest/lasting-table-names", test_lasting_table_names);
  return g_test_run ();
}
