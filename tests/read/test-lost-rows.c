/* Sorted and joined files, and stray quotes: what would hide rows, or make a row of a header. */
#include "lg-test-reader.h"

typedef struct
{
  const char *name;
  const char *text;
  const char *expected; /* column names, with commas between them */
  const char *wanted;   /* what it reads as, or a part of the refusal */
} Case;

#define NAMES "id,name,note"
#define ABOVE "looks like data"

static const Case readable[] = {
  { "/titles/label-row", "Number,Full name,Amount\nid,name,kg\n1,x,2\n", "id,name,kg",
    "id|name|kg\n3: 1|x|2" },
  { "/titles/label-and-date", "Exported,2024-01-31\nname,kg\nx,2\n", "name,kg", "name|kg\n3: x|2" },
  { "/titles/label-and-count", "Rows,1\n\nname,kg\nx,2\n", "name,kg", "name|kg\n4: x|2" },
  { "/titles/padded", "Staff,,\nBy,Ann,\n" NAMES "\na1,Bob,x\n", NAMES,
    "id|name|note\n4: a1|Bob|x" },
  { "/titles/a-year-apart", "2024,,\n\n" NAMES "\n1,Bob,x\n", NAMES, "id|name|note\n4: 1|Bob|x" },
  { "/titles/groups", "id,name,Q1,\nid,name,plan,real\na1,x,1,2\n", "id,name,plan,real",
    "id|name|plan|real\n3: a1|x|1|2" },

  { "/repeats/in-another-case", "id,full name\n1,a\n ID ,Full_Name\n2,b\n", "",
    "id|full name\n2: 1|a\n4: 2|b" },
  { "/repeats/bom-and-quotes", "\"id\",\"n\"\n1,a\n\xEF\xBB\xBF\"id\",\"n\"\n2,b\n", "",
    "id|n\n2: 1|a\n4: 2|b" },
  { "/repeats/with-its-title", "Staff,,\n" NAMES "\n1,a,x\nStaff,,\n" NAMES "\n2,b,x\n" NAMES,
    NAMES, "id|name|note\n3: 1|a|x\n6: 2|b|x" },
  { "/repeats/after-a-short-table", "Staff,\n\nid,kg\na,1\nStaff,\n\nid,kg\nb,2\n", "",
    "id|kg\n4: a|1\n8: b|2" },
  { "/repeats/after-empty-columns", ",,a,b\n,,1,2\n,,a,b\n,,3,4\n", "", "a|b\n2: 1|2\n4: 3|4" },
  { "/repeats/one-name-is-data", NAMES "\nid,Ida,x\n", NAMES, "id|name|note\n2: id|Ida|x" },
  { "/repeats/numbers-are-data", "0,1\n5,6\n0,1\n", "", "0|1\n2: 5|6\n3: 0|1" },
  { "/repeats/one-column", "word\nWord\nword\nx\n", "", "word\n2: Word\n4: x" },

  { "/quotes/swallow-rows", NAMES "\na1,\"Ann,x\nb2,Bob,x\nk3,Kim 5\",x\nz4,Zed,x\n", NAMES,
    "id|name|note\n2: a1|\"Ann,x|~ !quote\n3: b2|Bob|x\n4: k3|Kim 5\"|x\n5: z4|Zed|x" },
  { "/quotes/one-line-is-in-doubt", "id,size\n1,\"big\n2,pin 5\"\n3,x\n", "",
    "id|size\n2: 1|big\n2,pin 5 !quote\n3/4: 3|x" },
  { "/quotes/a-price", "id,a\n1,\"Preis\n12,50 EUR\"\n", "", "id|a\n2: 1|Preis\n12,50 EUR" },
  { "/quotes/prices-are-in-doubt", "id,a\n1,\"Preis\n12,50 EUR\n13,20 EUR\"\n", "",
    "id|a\n2: 1|Preis\n12,50 EUR\n13,20 EUR !quote" },
  { "/quotes/in-the-first-column", "a,b,c\r\n\"p,q,r\r\nx,y,z\r\ns\",t,u\r\n", "",
    "a|b|c\n2: \"p,q,r|~|~ !quote\n3: x|y|z\n4: s\"|t|u" },
  { "/quotes/close-in-another-column", "id,a,b\n1,\"p,q\n2,x,y\n3,r,s\"\n", "",
    "id|a|b\n2: 1|\"p,q|~ !quote\n3: 2|x|y\n4: 3|r|s\"" },
  { "/quotes/after-a-real-cell", "id,a,b\n1,\"p\nq\",\"r\n2,x,y\n3,s,t\"\n", "",
    "id|a|b\n2: 1|p\nq|\"r !quote\n3/4: 2|x|y\n4/5: 3|s|t\"" },
  { "/quotes/ditto-marks", "id,a,n\n1,Ann,10\n2,\",20\n3,Cy,30\n4,\",40\n", "",
    "id|a|n\n2: 1|Ann|10\n3: 2|\",20|~ !quote\n4: 3|Cy|30\n5: 4|\",40|~ !quote" },
  { "/quotes/ditto-marks-in-a-row", "id,n\na,10\nb,\"\nc,\"\n", "",
    "id|n\n2: a|10\n3: b|c, !quote" },
  { "/quotes/an-address", "id,to\n1,\"2 High St\nLeeds, UK\"\n2,\"Flat\n3, Low St\"\n", "",
    "id|to\n2: 1|2 High St\nLeeds, UK\n3/4: 2|Flat\n3, Low St" },
  { "/quotes/an-address-without-spaces", "id,to\n1,\"2 High St\nLeeds,UK\"\n", "",
    "id|to\n2: 1|2 High St\nLeeds,UK" },
  { "/quotes/lines-that-end-in-commas", "id,to\n1,\"a,\nb,\nc,\nd\"\n", "",
    "id|to\n2: 1|a,\nb,\nc,\nd" },
  { "/quotes/a-first-cell-of-two-lines", "\"Order\nID\",b,c\n\"p\nq\",1,2\n", "",
    "Order\nID|b|c\n2/3: p\nq|1|2" },
  { "/quotes/one-column", "note\n\"a\nb\nc\"\n", "", "note\n2: a\nb\nc" },
};

static const Case refused[] = {
  { "/titles/sorted", "a1,Ann,x\nb2,Bob,x\n" NAMES "\nk3,Kim,x\n", NAMES, "row 1: this " ABOVE },
  { "/titles/sorted-words", "ann,Ann\nid,name\nkim,Kim\n", "id,name", ABOVE },
  { "/titles/sorted-last", "1,5\n2,6\nid,kg\n", "id,kg", ABOVE },
  { "/titles/sorted-sparse", "1,Ann,,\nid,name,b,c\n7,Kim,x,y\n", "id,name,b,c", ABOVE },
  { "/titles/sorted-key-alone", "9,,\n" NAMES "\n1,Ann,x\n", NAMES, ABOVE },
  { "/titles/sorted-code-alone", "a9,,\n" NAMES "\nk1,Ann,x\n", NAMES, ABOVE },
  { "/titles/sorted-orders", "#1001,Ann\nid,name\nk3,Kim\n", "id,name", ABOVE },
  { "/titles/one-column", "a1\nid\nk3\n", "id", ABOVE },
  { "/titles/below-a-title", "Staff\na1,Ann,x\n\n" NAMES "\nk3,Kim,x\n", NAMES, "row 2" },
  { "/titles/narrower-table", "id,name\nann,Ann\nid,name,b,c,d\nk,K,1,2,3\nl,L,1,2,3\n",
    "id,name,b,c,d", "row 2: this " ABOVE },
  { "/repeats/wider", "id,n\n1,a\n2,b\n3,c\nid,n,age\n4,d,5\n", "id,n", "row 5" },
  { "/repeats/in-another-order", NAMES "\na1,Ann,x\nid,note,name\nb2,x,Bob\n", "", "row 3" },
  { "/repeats/with-another-title",
    "May,,\nStaff,,\n" NAMES "\n1,a,x\nJune,,\nStaff,,\n" NAMES "\n2,b,x\n", NAMES,
    "row 5: this may be data" },
  { "/repeats/renamed", NAMES "\na1,Ann,x\nref,name,note\nb2,Bob,x\n", NAMES, "second header" },
  { "/quotes/in-the-header", "id,\"name,note\n1,Ann\",x\n2,Bob,x\n", NAMES, "in the header" },
};

static char *
read_case (const Case *c, GError **error)
{
  g_auto (GStrv) expected = g_strsplit (c->expected, ",", -1);
  g_autoptr (LgReader) reader =
      lg_test_open ("extract.csv", c->text, -1, NULL, (const char *const *) expected, error);

  return reader != NULL ? lg_test_show (reader, (LgScan){ 0 }, error) : NULL;
}

static void
test_readable (gconstpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *shown = read_case (data, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (shown, ==, ((const Case *) data)->wanted);
}

static void
test_refused (gconstpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *shown = read_case (data, &error);

  g_assert_cmpstr (shown, ==, NULL);
  lg_assert_contains (error->message, ((const Case *) data)->wanted);
}

static void
test_header_row_settles_it (void)
{
  lg_test_assert_reads ("a1,Ann\nid,name\nk3,Kim\n", -1, &(LgReadSettings){ .header_row = 2 },
                        "id|name\n3: k3|Kim");
}

static void
test_parts_and_threads_change_nothing (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (15);
  g_autoptr (GString) text = g_string_new ("id,a,b\n");
  g_autoptr (GString) wanted = g_string_new ("id|a|b");
  g_autoptr (LgReader) reader = NULL;
  g_autofree char *note = NULL;
  g_autofree char *count = NULL;
  guint n_headers = 0;

  for (guint row = 2; row < 60000;)
    {
      guint n_between = g_rand_int_range (random, 1, g_rand_int_range (random, 0, 50) ? 3 : 900);

      if (g_rand_int_range (random, 0, 4) == 0)
        g_string_append (text, "id,a,b\n"), row++, n_headers++;
      g_string_append_printf (text, "%u,\"x,y\n", row);
      g_string_append_printf (wanted, "\n%u: %u|\"x,y|~ !quote", row, row);
      for (row++; n_between-- > 0; row++)
        {
          g_string_append_printf (text, "%u,x,y\n", row);
          g_string_append_printf (wanted, "\n%u: %u|x|y", row, row);
        }
      g_string_append_printf (text, "%u,5\",y\n", row);
      g_string_append_printf (wanted, "\n%u: %u|5\"|y", row, row);
      row++;
    }
  reader = lg_test_open ("big.csv", text->str, (gssize) text->len, NULL, NULL, NULL);
  for (guint n_threads = 1; n_threads < 9; n_threads += 3)
    {
      g_autofree char *shown = lg_test_show (reader, (LgScan){ n_threads }, NULL);

      g_assert_true (g_str_equal (shown, wanted->str));
    }
  note = lg_reader_dup_scan_note (reader);
  count = g_strdup_printf ("%u rows repeat", n_headers);
  lg_assert_contains (note, count);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (readable); i++)
    g_test_add_data_func (readable[i].name, &readable[i], test_readable);
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_test_add_data_func (refused[i].name, &refused[i], test_refused);
  g_test_add_func ("/titles/header-row-settles-it", test_header_row_settles_it);
  g_test_add_func ("/parts-and-threads-change-nothing", test_parts_and_threads_change_nothing);
  return g_test_run ();
}
