#include "exchange/compare/lg-compare.h"
#include "lg-test-support.h"

typedef struct
{
  const char *name;
  const char *earlier, *later;
  const char *counts;  /* added, updated, deleted and unchanged; NULL if it is refused */
  const char *message; /* part of the only note, or of the refusal */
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
    "1 row of “earlier.csv” was left out" },
  { "/compare/empty-key-is-noted", "id,v\n1,a\n2,b\n", "id,v\n1,a\n,b\n", "0 0 1 1",
    "1 row of “later.csv” was left out" },
  { "/compare/no-shared-column", "id,v\n1,a\n", "x,y\n1,a\n", NULL, "no column in common" },
  { "/compare/repeated-header", "id,v\n1,a\n", "id,v,V\n1,a,b\n", "0 0 0 1", "“V_2” is only in" },
  { "/compare/totals-are-noted", "id,n\n1,5\n", "id,n\n1,5\nTotal,5\n", "0 0 0 1",
    "later.csv: 1 row of totals" },
  { "/compare/key-is-always-empty", "id,v\n,a\n", "id,v\n1,a\n", NULL, "cannot be compared" },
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
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (LgFilePair) pair = create_pair (test->earlier, test->later, &error);
  g_autoptr (LgResult) result =
      pair != NULL
          ? lg_file_pair_compare (pair, (const char *[]){ "id", NULL }, NULL, notes, NULL, &error)
          : NULL;

  if (test->counts == NULL)
    {
      g_assert_null (result);
      lg_assert_contains (error->message, test->message);
      return;
    }
  g_assert_no_error (error);

  LgRowCounts rows = lg_result_sum_rows (result);
  g_autofree char *counts = g_strdup_printf ("%d %d %d %d", (int) rows.added, (int) rows.updated,
                                             (int) rows.deleted, (int) rows.unchanged);
  g_assert_cmpstr (counts, ==, test->counts);
  g_assert_cmpuint (notes->len, ==, test->message != NULL);
  if (test->message != NULL)
    lg_assert_contains (notes->pdata[0], test->message);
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
