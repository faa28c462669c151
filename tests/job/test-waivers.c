/* Waivers, and the standing of findings. */
#include "lg-test-desk.h"
#include "store/lg-history.h"

#define JUNE_30 (G_GINT64_CONSTANT (1782777600) * G_USEC_PER_SEC)

#define ORDERS(rules, waivers)                                                                     \
  "'lookups': [{'name': 'states', 'values': ['Open']}], 'tables': [{'name': 't', 'key': ['id'],"   \
  " 'columns': [{'name': 'id', 'type': 'integer'}, {'name': 'state', 'lookup': 'states',"          \
  " 'required': true}, {'name': 'fee', 'type': 'decimal'}],"                                       \
  " 'rules': [" rules "], 'waivers': [" waivers "]}]"
#define SMALL(more) "{'code': 'small', 'kind': 'range', 'column': 'fee', 'max': 99" more "}"
#define WAIVER(rule, more) "{'code': 'w', 'rule': '" rule "', 'reason': 'Agreed', " more "}"
#define HEAD "id,state,fee\n"
#define FEES HEAD "1,Open,500\n2,Open,500.00\n3,Open,600\n4,Open,1\n"

#define WAIVED                                                                                     \
  "SELECT row FROM lg_findings WHERE waiver = 'w' AND job = (SELECT max(id) FROM lg_jobs)"

typedef struct
{
  const char *name;
  const char *config;
  const char *csv;
  const char *waived_rows;
  const char *stored;
} Case;

static const Case cases[] = {
  { "value-in-any-spelling", ORDERS (SMALL (""), WAIVER ("small", "'value': '500.0'")), FEES, "2 3",
    "1,500 2,500 4,1" },
  { "amount-as-sent", ORDERS (SMALL (""), WAIVER ("small", "'value': '£500.00'")), FEES, "2 3",
    "1,500 2,500 4,1" },
  { "row", ORDERS (SMALL (""), WAIVER ("small", "'key': ['03']")), FEES, "4", "3,600 4,1" },
  { "row-and-value", ORDERS (SMALL (""), WAIVER ("small", "'key': [2], 'value': 500")), FEES, "3",
    "2,500 4,1" },
  { "row-with-another-value", ORDERS (SMALL (""), WAIVER ("small", "'key': [3], 'value': 500")),
    FEES, "", "4,1" },
  { "value-is-kept",
    ORDERS (SMALL (", 'impact': 'remove_value'"), WAIVER ("small", "'value': 600")), FEES, "4",
    "1,- 2,- 3,600 4,1" },
  { "column-is-kept",
    ORDERS (SMALL (", 'impact': 'remove_column'"), WAIVER ("small", "'value': 600")),
    HEAD "3,Open,600\n", "2", "3,600" },
  { "job-does-not-fail", ORDERS (SMALL (", 'fail_at': 2"), WAIVER ("small", "'value': 500")), FEES,
    "2 3", "1,500 2,500 4,1" },
  { "formula",
    ORDERS ("{'code': 'f', 'kind': 'sql', 'column': 'fee', 'invalid_when': 'fee > 99'}",
            WAIVER ("f", "'key': [1], 'value': '500.0'")),
    FEES, "2", "1,500 4,1" },
  { "lookup-minds-case", ORDERS ("", WAIVER ("lookup:state", "'value': 'Held'")),
    HEAD "1,Held,1\n2,held,2\n", "2", "1,1" },
  { "empty-cell", ORDERS ("", WAIVER ("required:state", "'value': ''")), HEAD "1,,1\n2,x,2\n", "2",
    "1,1" },
  { "other-rules-still-hold", ORDERS (SMALL (""), WAIVER ("small", "'key': [1]")),
    HEAD "1,x,500\n2,Open,2\n", "2", "2,2" },
  { "rule-is-gone", ORDERS (SMALL (""), WAIVER ("gone", "'value': 500")), FEES, "", "4,1" },
};

static void
test_case (gconstpointer data)
{
  const Case *one = data;
  g_autoptr (LgDesk) desk = lg_desk_new (one->config);

  g_free (lg_desk_run (desk, LG_MODE_SAVE, one->csv));
  lg_assert_rows (desk, WAIVED, one->waived_rows);
  lg_assert_rows (desk, "SELECT id, fee FROM t ORDER BY id", one->stored);
}

static void
test_last_day (void)
{
  g_autoptr (LgDesk) desk =
      lg_desk_new (ORDERS (SMALL (""), WAIVER ("small", "'value': 500, 'until': '2026-06-30'")));
  const LgRuleResult *rule;
  const LgWaiverUse *use;

  desk->request->now = JUNE_30 + G_TIME_SPAN_DAY - 1;
  lg_assert_test (desk, HEAD "1,Open,500\n", "passed small@2");
  rule = lg_table_result_find_rule (lg_desk_get_table (desk, 0), "small");
  g_assert_true (rule->count == 0 && rule->waived == 1 && rule->status == LG_RULE_PASSED);
  lg_assert_text (lg_result_dup_verdict (lg_job_get_result (desk->job)),
                  "1 row would be accepted. 1 finding is waived.");

  desk->request->now = JUNE_30 + G_TIME_SPAN_DAY;
  lg_assert_test (desk, HEAD "1,Open,500\n2,Open,1\n", "partial small@2");
  lg_assert_rows (desk, "SELECT job FROM lg_findings WHERE message LIKE '%ended on 2026-06-30.'",
                  "2");
  use = lg_desk_get_table (desk, 0)->waivers->pdata[0];
  g_assert_true (use->ended && use->count == 0);
}

static void
test_history (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (ORDERS (SMALL (""), WAIVER ("small", "'key': [9]")));
  g_autoptr (LgProject) project = NULL;
  g_autoptr (LgResult) result = NULL;
  const LgTableResult *table;
  LgFinding finding;

  g_free (lg_desk_run (desk, LG_MODE_TEST, HEAD "1,Open,500\n2,Open,500\n"));
  g_free (lg_desk_run (desk, LG_MODE_TEST, HEAD "9,Open,700\n1,Open,500\n2,Open,501\n"));
  lg_assert_rows (desk, "SELECT job, key_text, known, waiver FROM lg_findings",
                  "1,1,-,- 1,2,-,- 2,9,0,w 2,1,1,- 2,2,0,-");

  project = lg_desk_open (desk);
  result = lg_history_load_result (project, 2, LG_DETAIL_FINDINGS, NULL);
  table = result->tables->pdata[0];
  g_assert_cmpint (lg_table_result_find_rule (table, "small")->waived, ==, 1);
  g_assert_cmpstr (((const LgWaiverUse *) table->waivers->pdata[0])->reason, ==, "Agreed");
  for (guint32 i = 0; i < 3; i++)
    {
      lg_finding_list_get (table->findings, i, &finding);
      g_assert_cmpstr (lg_finding_get_standing_label (&finding), ==,
                       ((const char *[]){ "Waived", "Known", "New" })[i]);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/waivers/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/waivers/last-day", test_last_day);
  g_test_add_func ("/waivers/history", test_history);
  return g_test_run ();
}
