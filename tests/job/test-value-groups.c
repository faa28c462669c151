/* Findings by value, and what is offered for each. */
#include "lg-test-desk.h"
#include "model/remedies/lg-value-remedies.h"
#include "model/lg-config-json.h"
#include "value/lg-bounded.h"

#define CONFIG                                                                                     \
  "'lookups': [{'name': 'states', 'values': ['Shut', 'Open', 'Depot 12']}],"                       \
  " 'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'},"                           \
  " {'name': 'state', 'lookup': 'states', 'required': true}, {'name': 'fee', 'type': 'decimal'}]," \
  " 'rules': [{'code': 'small', 'kind': 'sql', 'column': 'fee', 'invalid_when': 'fee > 99'}]}]"
#define EXTRACT                                                                                    \
  "id,state,fee\n1,x,500\n2,opn,500.00\n3,opn,1O\n4,Shut,5 pcs\n5,,none\n6,Depot 13,1\n7,S,1\n"    \
  "7,Shut,1\n"

typedef struct
{
  LgDesk *desk;
  LgConfig *config;
  LgListing *rows;
  LgValueGroups *groups;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
{
  g_autoptr (LgProject) project = NULL;

  fixture->desk = lg_desk_new (CONFIG);
  g_free (lg_desk_run (fixture->desk, LG_MODE_TEST, EXTRACT));
  project = lg_desk_open (fixture->desk);
  fixture->config = lg_project_load_config (project, NULL);
  fixture->rows = lg_job_list_rows (fixture->desk->job, "t", NULL, NULL);
  fixture->groups =
      lg_value_groups_new (lg_desk_get_table (fixture->desk, 0), fixture->rows, NULL, NULL);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  lg_value_groups_unref (fixture->groups);
  lg_listing_unref (fixture->rows);
  lg_config_unref (fixture->config);
  lg_desk_free (fixture->desk);
}

static void
test_commonest_first (Fixture *fixture, gconstpointer data)
{
  const GPtrArray *states = lg_value_groups_list (fixture->groups, "lookup:state");
  const LgValueGroup *first = states->pdata[0];

  g_assert_cmpuint (states->len, ==, 4);
  g_assert_cmpstr (first->value, ==, "opn");
  g_assert_cmpint (first->standings.count, ==, 2);
  g_assert_cmpuint (lg_value_groups_list (fixture->groups, "key:duplicate")->len, ==, 0);
}

static char *
list_remedies (const Fixture *fixture, const char *rule, const char *value)
{
  GString *letters = g_string_new (NULL);

  for (LgValueRemedy remedy = 0; remedy < LG_N_VALUE_REMEDIES; remedy++)
    if (lg_value_remedy_fits (remedy, fixture->config, fixture->config->tables->pdata[0],
                              lg_value_groups_find (fixture->groups, rule, value)))
      g_string_append_c (letters, "RLEW"[remedy]);
  return g_string_free (letters, FALSE);
}

static void
test_only_what_fits (Fixture *fixture, gconstpointer data)
{
  lg_assert_text (list_remedies (fixture, "lookup:state", "opn"), "RLW");
  lg_assert_text (list_remedies (fixture, "required:state", NULL), "RW");
  lg_assert_text (list_remedies (fixture, "type:fee", "none"), "RE");
  lg_assert_text (list_remedies (fixture, "small", "500"), "REW");
}

/* Returns: (transfer full): the first offer, after a question mark unless it is near. */
static char *
dup_likeliest (const Fixture *fixture, const char *rule, const char *value)
{
  g_autoptr (GPtrArray) offers = lg_value_group_list_replacements (
      lg_value_groups_find (fixture->groups, rule, value), fixture->config,
      lg_desk_get_table (fixture->desk, 0), fixture->rows, NULL, NULL);
  const LgReplacement *first = offers->len > 0 ? offers->pdata[0] : NULL;

  return first != NULL ? g_strconcat (first->is_near ? "" : "?", first->value, NULL)
                       : g_strdup ("");
}

static void
test_likeliest_first (Fixture *fixture, gconstpointer data)
{
  lg_assert_text (dup_likeliest (fixture, "lookup:state", "opn"), "Open");
  lg_assert_text (dup_likeliest (fixture, "lookup:state", "S"), "Shut");
  lg_assert_text (dup_likeliest (fixture, "lookup:state", "Depot 13"), "?Shut");
  lg_assert_text (dup_likeliest (fixture, "type:fee", "1O"), "10");
  lg_assert_text (dup_likeliest (fixture, "type:fee", "5 pcs"), "5");
  lg_assert_text (dup_likeliest (fixture, "type:fee", "none"), "");
}

static void
test_every_spelling_is_replaced (Fixture *fixture, gconstpointer data)
{
  g_autoptr (LgProject) project = lg_desk_open (fixture->desk);

  lg_value_group_replace (lg_value_groups_find (fixture->groups, "small", "500"),
                          fixture->config->tables->pdata[0], "50");
  lg_value_group_replace (lg_value_groups_find (fixture->groups, "required:state", NULL),
                          fixture->config->tables->pdata[0], "Open");
  g_assert_true (lg_project_save_config (project, fixture->config, NULL, NULL));
  lg_assert_test (fixture->desk, "id,state,fee\n1,Open,500\n2,,500.00\n", "passed");
}

static void
test_no_waiver_for_a_shortened_value (void)
{
  g_autofree char *json = lg_test_json (
      "{'format': 1, 'tables': [{'name': 't', 'columns': [{'name': 'v'}], 'rules': [{'code': 'r',"
      " 'kind': 'pattern', 'column': 'v', 'pattern': '^z'}]}]}");
  g_autoptr (LgConfig) config = lg_config_from_text (json, "rules", NULL);

  for (gsize size = LG_BOUNDED_SIZE; size <= LG_BOUNDED_SIZE + 1; size++)
    {
      g_autofree char *cell = g_strnfill (size, 'x');
      g_autofree char *value = lg_dup_bounded (cell);
      g_autoptr (LgWaiver) draft =
          lg_waiver_draft (config->tables->pdata[0], &(LgFinding){ .rule = "r", .value = value });

      g_assert_cmpint (draft != NULL, ==, size == LG_BOUNDED_SIZE);
      g_assert_true (lg_cell_matches_bounded (lg_cell_from_string (cell), value));
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add ("/value-groups/commonest-first", Fixture, NULL, set_up, test_commonest_first,
              tear_down);
  g_test_add ("/value-groups/only-what-fits", Fixture, NULL, set_up, test_only_what_fits,
              tear_down);
  g_test_add ("/value-groups/likeliest-first", Fixture, NULL, set_up, test_likeliest_first,
              tear_down);
  g_test_add ("/value-groups/every-spelling-is-replaced", Fixture, NULL, set_up,
              test_every_spelling_is_replaced, tear_down);
  g_test_add_func ("/value-groups/no-waiver-for-a-shortened-value",
                   test_no_waiver_for_a_shortened_value);
  return g_test_run ();
}
