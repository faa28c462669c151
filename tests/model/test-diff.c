#include "lg-test-config.h"
#include "model/lg-built-in-guards.h"
#include "model/lg-config-diff.h"

static char *
show_differences (const LgConfig *before, const LgConfig *after)
{
  g_autoptr (GPtrArray) differences = lg_config_diff (before, after, FALSE);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < differences->len; i++)
    {
      const LgDifference *each = differences->pdata[i];
      g_ptr_array_add (lines, g_strdup_printf ("%c%s %s%s",
                                               each->before == NULL  ? '+'
                                               : each->after == NULL ? '-'
                                                                     : '~',
                                               each->object_type, each->object,
                                               each->weakening != NULL ? "!" : ""));
    }
  return lg_test_join (lines);
}

static void
test_each_object_is_one_difference (void)
{
  g_autoptr (LgConfig) before = lg_test_load_every_key ();
  g_autoptr (LgConfig) after = lg_config_copy (before);
  LgTable *item = lg_config_find_table (after, "item");

  after->keep_jobs++;
  g_ptr_array_remove (item->rules, lg_table_find_rule (item, "coded"));
  g_ptr_array_add (item->columns, lg_column_new ("note", LG_TYPE_TEXT));
  LG_SLOT (gint64, &lg_null_increase_check.fields[1], lg_table_find_check (item, "holes")) = 0;

  g_autofree char *shown = show_differences (before, after);
  g_assert_cmpstr (
      shown, ==, "~settings settings | +column item.note | -rule item.coded! | ~check item.holes");
}

/* The audit log keeps only a difference's JSON. */
static void
assert_weighed_alike_later (const GPtrArray *differences)
{
  for (guint i = 0; i < differences->len; i++)
    {
      const LgDifference *each = differences->pdata[i];
      g_autofree char *later = lg_difference_weigh (each->object_type, each->before, each->after);

      g_assert_cmpstr (later, ==, each->weakening);
    }
}

static void
test_every_object_is_weighed_from_its_json (void)
{
  g_autoptr (LgConfig) full = lg_test_load_every_key ();
  g_autoptr (LgConfig) empty = lg_config_new ();
  g_autoptr (GPtrArray) added = lg_config_diff (empty, full, FALSE);
  g_autoptr (GPtrArray) removed = lg_config_diff (full, empty, FALSE);

  assert_weighed_alike_later (added);
  assert_weighed_alike_later (removed);
  g_assert_null (lg_difference_weigh ("rule", "no JSON", NULL));
  g_assert_null (lg_difference_weigh (NULL, "{}", NULL));
}

/* Going from @strict to @lax must be flagged with @part; going back must not, if @is_certain. */
static void
assert_weakens (const char *strict, const char *lax, const char *part, gboolean is_certain)
{
  g_autoptr (LgConfig) before = lg_test_load_config (strict);
  g_autoptr (LgConfig) after = lg_test_load_config (lax);
  g_autoptr (GPtrArray) forth = lg_config_diff (before, after, FALSE);
  g_autoptr (GPtrArray) back = lg_config_diff (after, before, FALSE);

  g_assert_cmpuint (forth->len, ==, 1);
  assert_weighed_alike_later (forth);
  assert_weighed_alike_later (back);
  lg_assert_contains (((const LgDifference *) forth->pdata[0])->weakening, part);
  if (is_certain)
    g_assert_cmpstr (((const LgDifference *) back->pdata[0])->weakening, ==, NULL);
}

#define RANGE(rest) LG_TEST_RULE ("'kind': 'range', 'column': 'x', " rest)
#define DELETED(rest) LG_TEST_GUARD ("'when': {'op': 'deleted'}, " rest)
#define COLUMN(rest) "{'format': 1, 'tables': [{'name': 't', 'columns': [{'name': 'c'" rest "}]}]}"

static void
test_weakening (void)
{
  assert_weakens (RANGE ("'min': 10"), RANGE ("'min': 9"), "range allows", TRUE);
  assert_weakens (RANGE ("'min': 1, 'max': 2"), RANGE ("'min': 1"), "range allows", TRUE);
  assert_weakens (RANGE ("'max': 2, 'max_inclusive': false"), RANGE ("'max': 2.0"), "range allows",
                  TRUE);
  assert_weakens (RANGE ("'min': 1"), RANGE ("'min': 1, 'enabled': false"), "switched off", TRUE);
  assert_weakens (RANGE ("'min': 1"), RANGE ("'min': 1, 'impact': 'warning'"), "softened", TRUE);
  assert_weakens (RANGE ("'min': 1, 'fail_at': 3"), RANGE ("'min': 1"), "no longer stops", TRUE);
  assert_weakens (RANGE ("'min': 1"), LG_TEST_TABLE (""), "removed", TRUE);
  assert_weakens (LG_TEST_TERM ("{'column': 'n', 'op': 'is_null'}"),
                  LG_TEST_TERM ("{'column': 'x', 'op': 'is_null'}"), "may let more", FALSE);
  assert_weakens (DELETED ("'threshold': 5"), DELETED ("'threshold': 2000"),
                  "raised from 5 to 2000", TRUE);
  assert_weakens (DELETED ("'threshold': '1%'"), DELETED ("'threshold': '1%, min. 10'"),
                  "raised from 1% to 1%, min. 10", TRUE);
  assert_weakens (DELETED ("'threshold': 10"), DELETED ("'threshold': '1%, min. 10'"),
                  "higher for some tables", TRUE);
  assert_weakens (DELETED ("'threshold': 1"), DELETED ("'threshold': '1%'"), "from 1 to 1%", TRUE);
  assert_weakens (DELETED ("'reject_below_threshold': true"), DELETED ("'name': 'G'"),
                  "no longer rejected", TRUE);
  assert_weakens (
      LG_TEST_TABLE (""),
      LG_TEST_TABLE (
          ", 'guards': [{'code': 'mass_delete', 'threshold': '90%', 'when': {'op': 'deleted'}}]"),
      "built-in", FALSE);
  assert_weakens (
      LG_TEST_TABLE (""),
      LG_TEST_TABLE (", 'checks': [{'code': 'row_count', 'kind': 'row_count', 'min_percent': 10}]"),
      "loss of rows", FALSE);
  assert_weakens (LG_TEST_TABLE (""), LG_TEST_TABLE (", 'unused': true"), "unused", TRUE);
  assert_weakens (COLUMN (", 'required': true"), COLUMN (""), "no longer required", TRUE);
  assert_weakens (COLUMN (""), COLUMN (", 'nulls': ['-99']"), "count as empty", TRUE);
  assert_weakens (COLUMN (", 'type': 'date'"), COLUMN (""), "widened", TRUE);
  assert_weakens ("{'format': 1}", "{'format': 1, 'settings': {'guard_adhoc_jobs': false}}",
                  "switched off", TRUE);
  assert_weakens ("{'format': 1, 'lookups': [{'name': 'l', 'values': [1]}]}",
                  "{'format': 1, 'lookups': [{'name': 'l', 'values': [1, 2]}]}", "1 more value",
                  TRUE);
}

#define CODED(list, code, rest) LG_TEST_TABLE (", '" list "': [{'code': '" code "', " rest "}]")

static void
test_taking_a_built_in_code_weakens_and_warns (void)
{
  static const char *const takers[] = {
    CODED ("rules", "mass_delete", "'kind': 'not_empty', 'column': 'w'"),
    CODED ("rules", "not_empty", "'kind': 'not_empty', 'column': 'w', 'enabled': false"),
    CODED ("guards", "row_count", "'when': {'op': 'deleted'}"),
    CODED ("checks", "mass_delete", "'kind': 'not_empty'"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (takers); i++)
    {
      g_autoptr (LgConfig) config = lg_test_load_config (takers[i]);
      g_autoptr (GPtrArray) warnings = lg_config_list_warnings (config);

      assert_weakens (LG_TEST_TABLE (""), takers[i], "no longer runs", FALSE);
      g_assert_cmpuint (warnings->len, ==, 1);
      lg_assert_contains (warnings->pdata[0], "does not run");
    }
}

#define LOOKUP(map) "{'format': 1, 'lookups': [{'name': 'l', 'values': ['a'], 'map': {" map "}}]}"
#define ACCEPTING(tests)                                                                           \
  "{'format': 1, 'tables': [{'name': 't', 'columns': [{'name': 'c'}]}], "                          \
  "'sources': [{'name': 's', 'inputs': [{'table': 't', 'accept': [" tests "]}]}]}"
#define ACCEPT(sql) "{'expression': '" sql "', 'reason': 'No'}"

static void
test_letting_more_rows_in_weakens (void)
{
  assert_weakens (LOOKUP ("'A': 'a'"), LOOKUP ("'A': 'a', 'B': 'a'"), "1 more value", TRUE);
  assert_weakens (LG_TEST_TABLE (", 'duplicates': 'reject_all'"), LG_TEST_TABLE (""),
                  "no longer all rejected", TRUE);
  assert_weakens (ACCEPTING (ACCEPT ("c > 1")), ACCEPTING (""), "acceptance test", TRUE);
  assert_weakens (ACCEPTING (ACCEPT ("c > 1")), ACCEPTING (ACCEPT ("1")), "acceptance test", FALSE);
}

static void
test_only_chosen_differences_are_made (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (8);
  g_autoptr (LgConfig) before = lg_test_load_every_key ();
  g_autoptr (LgConfig) after = lg_config_copy (before);
  LgTable *item = lg_config_find_table (after, "item");

  after->guard_adhoc_jobs = TRUE;
  item->duplicates = LG_DUPLICATES_REJECT_ALL;
  g_ptr_array_remove_range (item->rules, 1, 3);
  g_ptr_array_add (item->guards,
                   lg_built_in_guard_dup_listed (lg_built_in_guard_find ("mass_delete"), item));
  g_ptr_array_add (after->lookups, lg_lookup_new ("new"));
  lg_table_get_column (item, 2)->unique = FALSE;
  lg_config_find_source (after, "feed")->delta = FALSE;

  for (guint round = 0; round < 50; round++)
    {
      g_autoptr (GPtrArray) chosen = lg_config_diff (before, after, FALSE);
      for (guint i = chosen->len; i > 0; i--)
        if (g_rand_boolean (random))
          g_ptr_array_remove_index (chosen, i - 1);

      g_autoptr (LgConfig) result = lg_config_apply_differences (before, after, chosen, NULL);
      g_autoptr (GPtrArray) made = lg_config_diff (before, result, FALSE);
      g_assert_cmpuint (made->len, ==, chosen->len);
      for (guint i = 0; i < made->len; i++)
        {
          const LgDifference *actual = made->pdata[i], *expected = chosen->pdata[i];
          g_assert_cmpstr (actual->object, ==, expected->object);
          g_assert_cmpstr (actual->after, ==, expected->after);
        }
    }
}

static void
test_a_choice_that_lacks_what_it_needs_is_refused (void)
{
  g_autoptr (LgConfig) before = lg_config_new ();
  g_autoptr (LgConfig) after = lg_test_load_config (RANGE ("'min': 1"));
  g_autoptr (GPtrArray) chosen = lg_config_diff (before, after, FALSE);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (((const LgDifference *) chosen->pdata[4])->object, ==, "t.x");
  g_ptr_array_remove_index (chosen, 4);
  g_assert_null (lg_config_apply_differences (before, after, chosen, &error));
  lg_assert_contains (error->message, "no column “x”");

  g_ptr_array_remove_index (chosen, 0);
  g_autoptr (LgConfig) without_table = lg_config_apply_differences (before, after, chosen, NULL);
  lg_assert_same_config (without_table, before);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/diff/each-object-is-one-difference", test_each_object_is_one_difference);
  g_test_add_func ("/diff/weakening", test_weakening);
  g_test_add_func ("/diff/taking-a-built-in-code-weakens-and-warns",
                   test_taking_a_built_in_code_weakens_and_warns);
  g_test_add_func ("/diff/letting-more-rows-in-weakens", test_letting_more_rows_in_weakens);
  g_test_add_func ("/diff/only-chosen-differences-are-made", test_only_chosen_differences_are_made);
  g_test_add_func ("/diff/a-choice-that-lacks-what-it-needs-is-refused",
                   test_a_choice_that_lacks_what_it_needs_is_refused);
  g_test_add_func ("/diff/weighed-from-json", test_every_object_is_weighed_from_its_json);
  return g_test_run ();
}
