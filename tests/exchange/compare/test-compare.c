#include "exchange/compare/lg-compare.h"
#include "lg-test-support.h"

typedef struct
{
  const char *name;
  const char *earlier, *later;
  const char *counts;       /* added, updated, deleted and unchanged; NULL if it is refused */
  const char *message;      /* part of the only note, or of the refusal */
  gboolean left_out_differ; /* which is a second note */
  const char *ignored, *tolerance;
  gboolean ignores_case, has_no_key;
  const char *total; /* the first */
} Case;

static const Case cases[] = {
  { "/compare/each-kind-of-change", "id,v\n1,a\n2,b\n3,c\n", "id,v\n4,d\n2,x\n1,a\n", "1 1 1 1" },
  { "/compare/spelling-is-no-change", "id,unit price,day\n1,1.50,2024-01-31\n2,2,2024-02-01\n",
    "Day;ID;Unit_Price\n31.01.2024;1;1,5\n01.02.2024;2;2,0\n", "0 0 0 2" },
  { "/compare/leading-zeros-are-a-change", "id,zip\n1,00417\n2,00500\n", "id,zip\n1,417\n2,00500\n",
    "0 1 0 1" },
  { "/compare/value-of-another-type-is-a-change", "id,n\n1,1\n2,2\n", "id,n\n1,1\n2,two\n",
    "0 1 0 1" },
  { "/compare/ambiguous-dates-are-text", "id,d\n1,03/04/2024\n2,05/06/2024\n",
    "id,d\n1,04/03/2024\n2,05/06/2024\n", "0 1 0 1" },
  { "/compare/later-file-is-empty", "id,v\n1,a\n2,b\n", "id,v\n", "0 0 2 0" },
  { "/compare/earlier-file-is-empty", "id,v\n", "id,v\n1,a\n2,b\n", "2 0 0 0" },
  { "/compare/new-column-is-noted", "id,v\n1,a\n", "id,v,w\n1,a,b\n", "0 0 0 1",
    "“w” is only in “later.csv”" },
  { "/compare/repeated-key-is-noted", "id,v\n1,a\n1,b\n", "id,v\n1,a\n", "0 0 0 1",
    "1 row of “earlier.csv” was left out", TRUE },
  { "/compare/empty-key-is-noted", "id,v\n1,a\n2,b\n", "id,v\n1,a\n,b\n", "0 0 1 1",
    "1 row of “later.csv” was left out", TRUE },
  { "/compare/no-shared-column", "id,v\n1,a\n", "x,y\n1,a\n", NULL, "no column in common" },
  { "/compare/repeated-header", "id,v\n1,a\n", "id,v,V\n1,a,b\n", "0 0 0 1", "“V_2” is only in" },
  { "/compare/totals-are-noted", "id,n\n1,5\n", "id,n\n1,5\nTotal,5\n", "0 0 0 1",
    "later.csv: 1 row of totals" },
  { "/compare/key-is-always-empty", "id,v\n,a\n", "id,v\n1,a\n", NULL, "cannot be compared" },
  { "/compare/case-counts", "id,v\na,x\nb,é\n", "id,v\nA,x\nb,É\n", "1 1 1 0" },
  { "/compare/case-is-ignored", "id,v\na,x\nb,é\nc,y\n", "id,v\nA,x\nb,É\nC,z\n", "0 1 0 2",
    .ignores_case = TRUE },
  { "/compare/columns-are-ignored", "id,v,seen\n1,a,x\n", "id,v,Seen\n1,a,y\n", "0 0 0 1",
    .ignored = "SEEN" },
  { "/compare/ignored-column-must-exist", "id\n1\n", "id\n1\n", NULL, "Neither", .ignored = "x" },
  { "/compare/tolerance-is-exact", "id,n\n1,0.3\n2,1.10\n3,5\n4,\n",
    "id,n\n1,0.4\n2,1\n3,5.11\n4,0\n", "0 2 0 2", .tolerance = "0.1",
    .total = "Total of n: 6.4 → 6.51 (+0.11)" },
  { "/compare/tolerance-is-a-number", "id\n1\n", "id\n1\n", NULL, "no tolerance",
    .tolerance = "5%" },
  { "/compare/totals-count-every-row", "id,n\n1,1\n2,2\n3,4\n", "id,n\n1,1\n2,3\n4,1\n", "1 1 1 1",
    .total = "Total of n: 7 → 5 (-2)" },
  { "/compare/numbers-beside-a-stray", "id,n\n1,\"£1,200.50\"\n2,£2.00\n3,£3.00\n4,£4.00\n5,N/A\n",
    "id,n\n1,1200.5\n2,2\n3,3\n4,4.25\n5,N/A\n", "0 1 0 4",
    .total = "Total of n: 1209.5 → 1209.75 (+0.25)" },
  { "/compare/whole-rows", "v,n\na,1\na,1\na,1\n,2\n", "v,n\n,2.0\na,1\nb,1\na,1\n", "1 0 1 3",
    .has_no_key = TRUE, .total = "Total of n: 5 in both" },
};

static LgFilePair *
create_pair (const char *earlier, const char *later, GError **error)
{
  g_autofree char *first = lg_test_write ("earlier.csv", earlier, -1);
  g_autofree char *second = lg_test_write ("later.csv", later, -1);

  return lg_file_pair_new ((const char *[]){ first, second }, (LgReadSettings *[]){ NULL, NULL },
                           NULL, error);
}

static void
test_case (gconstpointer data)
{
  const Case *test = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (LgFilePair) pair = create_pair (test->earlier, test->later, &error);
  const LgCompareOptions options = { (const char *[]){ test->has_no_key ? NULL : "id", NULL },
                                     (const char *[]){ test->ignored, NULL }, test->tolerance,
                                     test->ignores_case };
  g_autoptr (LgFileDiff) comparison =
      pair != NULL ? lg_file_pair_compare (pair, &options, NULL, NULL, &error) : NULL;

  if (test->counts == NULL)
    {
      g_assert_null (comparison);
      lg_assert_contains (error->message, test->message);
      return;
    }
  g_assert_no_error (error);

  const GPtrArray *notes = comparison->notes;
  LgRowCounts rows = lg_result_sum_rows (comparison->result);
  g_autofree char *counts = g_strdup_printf ("%d %d %d %d", (int) rows.added, (int) rows.updated,
                                             (int) rows.deleted, (int) rows.unchanged);
  g_assert_cmpstr (counts, ==, test->counts);
  g_assert_cmpuint (notes->len, ==, (test->message != NULL) + test->left_out_differ);
  if (test->message != NULL)
    lg_assert_contains (notes->pdata[0], test->message);
  if (test->total != NULL)
    {
      g_autofree char *total =
          lg_total_change_describe (&g_array_index (comparison->totals, LgTotalChange, 0));

      g_assert_cmpstr (total, ==, test->total);
    }
}

static void
test_key_is_suggested (void)
{
  g_autoptr (LgFilePair) pair =
      create_pair ("town,code\nAyr,A1\nAyr,A2\nEly,A3\n", "Code,Town\nA1,Ayr\n", NULL);
  const GPtrArray *key = lg_file_pair_get_table (pair)->key;

  g_assert_cmpuint (key->len, ==, 1);
  g_assert_cmpstr (key->pdata[0], ==, "code");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].name, &cases[i], test_case);
  g_test_add_func ("/compare/key-is-suggested", test_key_is_suggested);
  return g_test_run ();
}
