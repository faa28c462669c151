/* What the window asks of fixes. What each kind does is tested through the command line. */
#include "job/recorded/lg-explain.h"
#include "job/run/lg-fixed-rows.h"
#include "lg-test-desk.h"
#include "model/fixes/lg-fix-trial.h"
#include "model/fixes/lg-row-naming.h"
#include "model/fixes/lg-variant-groups.h"

#define TABLE(rest)                                                                                \
  "'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id', 'type': 'integer'}, "        \
  "{'name': 'v'}]" rest "}]"
#define FIXES                                                                                      \
  ", 'fixes': [{'code': 'a', 'kind': 'value', 'column': 'v', 'from': ['opn'], 'to': 'open'}, "     \
  "{'code': 'b', 'kind': 'case', 'column': 'v', 'row': [{'column': 'id', 'value': '1'}]}, "        \
  "{'code': 'c', 'kind': 'value', 'column': 'v', 'from': ['-']}]"

static char *
dup_column (const LgListing *listing, guint column)
{
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (listing));
  GString *text = g_string_new (NULL);

  for (guint32 i = 0; i < lg_listing_get_n_rows (listing); i++)
    {
      lg_listing_get_row (listing, i, cells);
      g_string_append_printf (text, "%s|", cells[column].text != NULL ? cells[column].text : "");
    }
  return g_string_free (text, FALSE);
}

static LgConfig *
load_config (LgDesk *desk)
{
  g_autoptr (LgProject) project = lg_desk_open (desk);

  return lg_project_load_config (project, NULL);
}

static LgListing *
list_extract (LgDesk *desk, const char *csv)
{
  g_free (lg_desk_run (desk, LG_MODE_TEST, csv));
  return lg_job_list_rows (desk->job, "t", NULL, NULL);
}

static void
test_totals_agree_as_sent_or_as_fixed (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new (TABLE (", 'fixes': [{'code': 'a', 'kind': 'value', 'column': 'v', 'from': "
                          "['2O', '21'], 'to': '20'}]"));

  lg_assert_test (desk, "id,v\n1,10\n2,2O\n3,35\nTotal,65\n", "passed");
  lg_assert_test (desk, "id,v\n1,10\n2,21\n3,35\nTotal,66\n", "passed");
  lg_assert_test (desk, "id,v\n1,10\n2,2O\n3,35\nTotal,75\n", "partial structure:totals_row@5");
}

static void
test_listing (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE (FIXES));
  g_autoptr (LgListing) sent = list_extract (desk, "id,v\n1,opn\n2,x\n3,-\n4,opn,broken\n5,opn\n");
  g_autoptr (LgListing) fixed = lg_job_list_fixed_rows (desk->job, "t", sent, NULL, NULL);

  lg_assert_text (dup_column (sent, 2), "opn|x|-|opn|opn|");
  lg_assert_text (dup_column (fixed, 2), "OPEN|x||opn|open|");
  g_assert_true (lg_job_is_broken (desk->job, "t", 3));
  g_assert_false (lg_job_is_broken (desk->job, "t", 2));
}

static void
test_explain (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE (FIXES));
  g_autoptr (LgProject) project = NULL;
  g_autoptr (LgExplanation) explanation = NULL;
  g_autofree char *words = NULL;

  lg_assert_every_way (desk, "id,v\n1,opn\n", "passed +1 ~0 -0");
  lg_desk_amend (desk, TABLE (", 'fixes': [{'code': 'later', 'kind': 'replace', 'column': 'v', "
                              "'from': 'O'}]"));
  project = lg_desk_open (desk);
  explanation = lg_job_explain (project, lg_job_get_result (desk->job)->job, "t",
                                (const char *[]){ "1", NULL }, NULL, NULL);
  lg_assert_text (dup_column (explanation->steps, 2), "1|opn|open|OPEN|||");
  words = dup_column (explanation->steps, 3);
  lg_assert_contains (words, "After the fix “a”. In “v”, “opn” becomes “open”.");
}

static void
test_naming_a_row (void)
{
  static const char *const expected[] = { "7 v", "2", "007 v", "- v" };
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE (""));
  g_autoptr (LgListing) sent = list_extract (desk, "id,v\n7,a\n2,b\n007,c\n,d\n");
  g_autoptr (LgConfig) config = load_config (desk);

  for (guint32 row = 0; row < G_N_ELEMENTS (expected); row++)
    {
      g_autoptr (LgFix) fix = lg_fix_new_value ("v", "a", "z");
      const LgSentCell *const *cells;

      lg_fix_name_row (fix, config->tables->pdata[0], lg_desk_get_table (desk, 0)->headers, sent,
                       row);
      cells = (const LgSentCell *const *) fix->row->pdata;
      lg_assert_text (fix->key->len > 0
                          ? g_strdup (fix->key->pdata[0])
                          : g_strdup_printf ("%s %s",
                                             cells[0]->value != NULL ? cells[0]->value : "-",
                                             cells[1]->column),
                      expected[row]);
    }
}

static void
test_columns_renamed_and_deleted (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE (FIXES));
  g_autoptr (LgConfig) stored = load_config (desk);
  g_autoptr (LgConfig) config = lg_config_copy (stored);
  LgTable *table = config->tables->pdata[0];

  g_ptr_array_unref (lg_config_rename_column (config, "t", "v", "w"));
  g_ptr_array_unref (lg_config_rename_column (config, "t", "id", "no"));
  g_assert_true (lg_config_validate (config, NULL));
  g_assert_cmpstr (lg_table_add_fix (table, lg_fix_new_value ("w", "x", "Y"))->code, ==, "w_y");
  g_assert_cmpstr (lg_table_add_fix (table, lg_fix_new_value ("w", "z", "Y"))->code, ==, "w_y_2");

  /* A fix that knew its row by that column alone must not become one of all rows. */
  lg_table_forget_fixes_of (table, "no");
  g_assert_null (lg_table_find_fix (table, "b"));
  g_assert_cmpuint (table->fixes->len, ==, 4);
}

static void
test_trial (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (TABLE (""));
  g_autoptr (LgListing) sent = list_extract (desk, "id,v\n1,a\n2,B\n3,a\n4,c\n");
  g_autoptr (LgConfig) config = load_config (desk);
  g_autoptr (LgFix) fix = lg_fix_new (&lg_case_fix, "v");
  g_autoptr (LgFixTrial) trial = lg_fix_try (
      fix, config->tables->pdata[0], lg_desk_get_table (desk, 0)->headers, sent, NULL, NULL);

  g_assert_cmpint (trial->n_cells, ==, 3);
  g_assert_cmpuint (trial->n_examples, ==, 2);
  g_assert_cmpstr (trial->after[1], ==, "C");
}

static char *
dup_merges (const char *members, const char *csv)
{
  g_autoptr (LgDesk) desk = lg_desk_new (members);
  g_autoptr (LgListing) sent = list_extract (desk, csv);
  g_autoptr (LgConfig) config = load_config (desk);
  g_autoptr (GPtrArray) groups =
      lg_variant_groups_find (config->tables->pdata[0], "v", sent, 2, NULL, NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < groups->len; i++)
    {
      g_autoptr (LgFix) fix = lg_variant_group_make_fix (groups->pdata[i], "v");
      g_autofree char *description = fix != NULL ? lg_fix_describe (fix) : g_strdup ("Doubtful.");

      g_string_append (text, description);
    }
  return g_string_free (text, FALSE);
}

static void
test_variants (void)
{
  lg_assert_text (dup_merges (TABLE (""), "id,v\n1,CANON (UK) lTD\n2,Canon UK Ltd\n3,Canon UK Ltd\n"
                                          "4,Cannon UK Ltd\n5,Depot 12\n6,Depot 13\n7,\n"),
                  "In “v”, “CANON (UK) lTD” becomes “Canon UK Ltd”.");
  lg_assert_text (dup_merges (TABLE (""), "id,v\n1,Acme Trading\n2,Acme Trading Ltd\n"),
                  "Doubtful.");
  lg_assert_text (dup_merges (TABLE (""), "id,v\n1,\n"), "");
  lg_assert_text (
      dup_merges (TABLE (", 'checks': [{'code': 'c', 'kind': 'near_duplicates', 'columns': ['v'], "
                         "'dismissed': [{'one': 'RESIGN', 'other': 'Re-sign'}]}]"),
                  "id,v\n1,Re-sign\n2,RESIGN\n"),
      "");
}

/* Signs make these different, however alike they fold. */
static void
test_signs_are_not_merged_unasked (void)
{
  g_autofree char *merges =
      dup_merges (TABLE (""), "id,v\n1,A+\n2,A-\n3,C#\n4,C++\n5,-15\n6,15\n7,<5 kg\n8,>5 kg\n");

  g_assert_null (strstr (merges, "become"));
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/fixes/listing", test_listing);
  g_test_add_func ("/fixes/explain", test_explain);
  g_test_add_func ("/fixes/naming-a-row", test_naming_a_row);
  g_test_add_func ("/fixes/columns-renamed-and-deleted", test_columns_renamed_and_deleted);
  g_test_add_func ("/fixes/trial", test_trial);
  g_test_add_func ("/fixes/variants", test_variants);
  g_test_add_func ("/fixes/signs", test_signs_are_not_merged_unasked);
  g_test_add_func ("/fixes/totals-agree-as-sent-or-as-fixed",
                   test_totals_agree_as_sent_or_as_fixed);
  return g_test_run ();
}
