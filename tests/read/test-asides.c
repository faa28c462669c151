/* Rows that are no records: totals, rules, comments, notes, footers and other tables. */
#include "lg-test-layouts.h"

#define TWO "id,item,qty\nA1,nut,5\nA2,pin,6\n"
#define READ "id|item|qty\n2: A1|nut|5\n3: A2|pin|6"
#define SHOPS "shop,city,eur\nAcme,Bonn,5\nBolt,Pau,6\n"
#define READ_SHOPS "shop|city|eur\n2: Acme|Bonn|5\n3: Bolt|Pau|6"
#define AGREES "agrees with the rows"

static const LgLayoutCase cases[] = {
  { "/totals/agree", TWO "Grand Total,,11\n", READ, "row 4, where “qty” is 11" },
  { "/totals/differ", TWO "Total,,18\n", READ "\n4: Total|~|18 !total",
    "“qty” as 18, but the rows add up to 11" },
  { "/totals/decorated", TWO "** TOTAL **,***,11\n", READ, AGREES },
  { "/totals/in-russian", TWO "ИТОГО:,,11\n", READ, AGREES },
  { "/totals/in-french", TWO ",Total général,11\n", READ, AGREES },
  { "/totals/in-german", "nr;eur\n1;1.200,50\n2;1.000\nSumme;2.200,50\n",
    "nr|eur\n2: 1|1.200,50\n3: 2|1.000", AGREES },
  { "/totals/of-money", "id,gbp\n1,\"£1,534.24\"\n2,(£34.24)\nTotal,\"£1,500.00\"\n",
    "id|gbp\n2: 1|£1,534.24\n3: 2|(£34.24)", AGREES },
  { "/totals/cents-are-exact", "id,eur\n1,0.1\n2,0.2\nTotal,0.31\n",
    "id|eur\n2: 1|0.1\n3: 2|0.2\n4: Total|0.31 !total", "add up to 0.3." },
  { "/totals/one-of-two-differs", "id,n,eur\n1,1,10\n2,2,20\nTotal,3,18\n",
    "id|n|eur\n2: 1|1|10\n3: 2|2|20\n4: Total|3|18 !total", "“eur” as 18" },
  { "/totals/with-a-count-and-a-mean", "id,a,price,n\n1,x,2,5\n2,y,3,6\nTotal,2,2.5,11\n",
    "id|a|price|n\n2: 1|x|2|5\n3: 2|y|3|6", "“n” is 11" },
  { "/totals/without-a-label", TWO ",,11\n", READ, AGREES },
  { "/totals/a-record-without-its-key", TWO ",,12\n", READ "\n4: ~|~|12" },
  { "/totals/a-small-sum-by-chance", TWO ",,11\nA3,cog,7\n", READ "\n4: ~|~|11\n5: A3|cog|7" },
  { "/totals/on-top", "land,n\nTotal,11\nDE,5\nFR,6\n", "land|n\n3: DE|5\n4: FR|6", AGREES },
  { "/totals/above-their-groups", "id,item,qty\nSubtotal,,5\nA1,nut,5\nSubtotal,,6\nA2,pin,6\n",
    "id|item|qty\n3: A1|nut|5\n5: A2|pin|6", "2 rows of totals agree" },
  { "/totals/nested",
    TWO "Subtotal,,11\nA3,cog,7\nSubtotal,,7\nNorth Total,,18\nA4,cam,1\nSubtotal,,1\n"
        "South Total,,1\nTotal,,19\n",
    READ "\n5: A3|cog|7\n8: A4|cam|1", "6 rows of totals agree" },
  { "/totals/a-wrong-subtotal", TWO "Subtotal,,12\nA3,cog,7\nSubtotal,,7\nTotal,,18\n",
    READ "\n4: Subtotal|~|12 !total\n5: A3|cog|7", "as 12, but the rows add up to 11" },
  { "/totals/of-a-pivot-table",
    "land,item,n\nDE,a,1\nDE,b,2\nDE,Total,3\nFR,a,4\nFR,b,5\nFR,Total,8\n"
    "IT,a,1\nIT,b,1\nIT,Total,2\n",
    "land|item|n\n2: DE|a|1\n3: DE|b|2\n5: FR|a|4\n6: FR|b|5\n7: FR|Total|8 !total\n8: IT|a|1\n9: "
    "IT|b|1",
    "add up to 9" },
  { "/totals/named-after-their-group", "land,item,n\nDE,a,1\nDE Total,,2\nFR,a,4\nFR Total,,4\n",
    "land|item|n\n2: DE|a|1\n3: DE Total|~|2 !total\n4: FR|a|4", "add up to 1." },
  { "/totals/of-words", "id,name\n1,Ann\n2,Bob\nTotal,2\n", "id|name\n2: 1|Ann\n3: 2|Bob", AGREES },
  { "/shell/narrow-columns", "a,b\n-,-\n1,2\n", "a|b\n3: 1|2", "only draws a line" },
  { "/tables/of-words", "a,b,c\nx,y,z\np,q,r\n\nid,e,f,g\nh,i,j,k\nl,m,n,o\n",
    "a|b|c\n2: x|y|z\n3: p|q|r", "begins in row 5" },
  { "/tables/short-records", "name,town,note\nAnn,Ulm,a\nBo,Pau,b\n\nCy,Rom\nDi,Ulm\nEd,Ulm\n",
    "name|town|note\n2: Ann|Ulm|a\n3: Bo|Pau|b\n5: Cy|Rom|~ !short\n6: Di|Ulm|~ !short\n7: "
    "Ed|Ulm|~ !short",
    "short_rows" },
  { "/tables/a-record-without-numbers", "name,a,b\nAnn,1,2\nBo,3,4\n\nCy,away,away\nDi,5,6\n",
    "name|a|b\n2: Ann|1|2\n3: Bo|3|4\n5: Cy|away|away\n6: Di|5|6", "Row 5 was read as data" },
  { "/tables/two-columns-of-words", "code,meaning\nA,on\nB,off\n\n" TWO,
    "code|meaning\n2: A|on\n3: B|off", "begins in row 5" },
  { "/tables/or-labels", "Report,Stock\nOwner,Ann\nDepot,North\n\n" TWO,
    "id|item|qty\n6: A1|nut|5\n7: A2|pin|6", "Rows 1 to 3 were taken as notes" },
  { "/totals/of-sap", ",doc,sum,cur\n,11,5,EUR\n,12,6,EUR\n*,,11,EUR\n,13,1,EUR\n*,,2,EUR\n",
    "column_1|doc|sum|cur\n2: ~|11|5|EUR\n3: ~|12|6|EUR\n5: ~|13|1|EUR\n6: *|~|2|EUR !total",
    "add up to 1." },
  { "/totals/with-a-currency", "shop,city,cur,n\nA,x,EUR,5\nTotal,,EUR,6\n",
    "shop|city|cur|n\n2: A|x|EUR|5\n3: Total|~|EUR|6 !total", "add up to 5." },
  { "/totals/a-supplier-with-a-currency", "shop,cur,n\nA,EUR,5\nTotal,EUR,6\n",
    "shop|cur|n\n2: A|EUR|5\n3: Total|EUR|6" },
  { "/totals/of-pandas", "land,n\nDE,5\nFR,6\nAll,11\n", "land|n\n2: DE|5\n3: FR|6", AGREES },
  { "/totals/a-record-called-all", "land,n\nDE,5\nFR,6\nAll,2\n",
    "land|n\n2: DE|5\n3: FR|6\n4: All|2" },
  { "/totals/nearly-without-a-label", SHOPS "Cam,Ulm,500\n,,521\n",
    READ_SHOPS "\n4: Cam|Ulm|500\n5: ~|~|521 !total", "add up to 511." },
  { "/notes/or-a-record-that-starts-like-one", SHOPS "*Star Ltd,Ulm,\n",
    READ_SHOPS "\n4: *Star Ltd|Ulm|~ !short", "may be a note" },
  { "/notes/scattered",
    "name,a,b,c\nAnn,1,2,3\nBo,1,2,3\nCy,1,2,3\nSome,,,\n,notes at,the,\n,,,end\n",
    "name|a|b|c\n2: Ann|1|2|3\n3: Bo|1|2|3\n4: Cy|1|2|3\n5: Some|~|~|~ !short\n6: ~|notes at|the|~ "
    "!short\n7: ~|~|~|end !short",
    "may be a note" },
  { "/totals/in-a-late-column", "a,b,c,n\nx,y,p,1\nx,y,q,2\nx,y,Total,3\n",
    "a|b|c|n\n2: x|y|p|1\n3: x|y|q|2", AGREES },
  { "/totals/a-supplier-last", SHOPS "Total,Paris,7\n", READ_SHOPS "\n4: Total|Paris|7" },
  { "/totals/a-supplier-with-a-key", TWO "A3,Total,11\n", READ "\n4: A3|Total|11" },
  { "/totals/a-supplier-among-two-columns", "shop,n\nAcme,5\nTotal,5\nBolt,6\nTotal,16\n",
    "shop|n\n2: Acme|5\n3: Total|5\n4: Bolt|6", AGREES },
  { "/totals/a-supplier-with-a-longer-name", SHOPS "Total Gas,,7\nZed,Ulm,1\n",
    READ_SHOPS "\n4: Total Gas|~|7\n5: Zed|Ulm|1" },
  { "/totals/a-place", "name,n\nOise,8\nSomme,5\n", "name|n\n2: Oise|8\n3: Somme|5" },
  { "/totals/a-code", TWO "SUM-1,,11\n", READ "\n4: SUM-1|~|11" },
  { "/totals/verbatim", TWO " Total ,, 11\n", READ, AGREES, WITH (UNSET, .verbatim = 1) },

  { "/shell/sqlcmd", "id,item,qty\n--,----,---\nA1,nut,5\n\n(1 rows affected)\n",
    "id|item|qty\n3: A1|nut|5", "only draws a line" },
  { "/shell/psql", " id | n\n----+---\n  1 | 5\n  2 | 6\n(2 rows)\n", "id|n\n3: 1|5\n4: 2|6",
    "count of rows in row 5 agrees" },
  { "/shell/oracle", TWO "\n2 rows selected.\n", READ, "agrees" },
  { "/shell/oracle-lined-up",
    "ID NAME     N\n-- -------- -\n 1 Ann Lee  5\n 2 Bo       6\n 3 Cy       7\n\n3 rows "
    "selected.\n",
    "ID|NAME|N\n3: 1|Ann Lee|5\n4: 2|Bo|6\n5: 3|Cy|7", "agrees", .expected = "id,name,n" },
  { "/shell/rows-were-lost", TWO "(3 rows affected),,\n", READ "\n4: (3 rows affected)|~|~ !total",
    "as 3, but the file has 2" },
  { "/shell/a-last-row-of-dashes", "a,b\n1,2\n-,-\n", "a|b\n2: 1|2\n3: -|-" },
  { "/shell/a-first-row-of-dashes", "id,kg\n-,-\n1,2\n", "id|kg\n2: -|-\n3: 1|2" },
  { "/shell/dashes-in-one-column", "kg\n1\n---\n2\n", "kg\n2: 1\n3: ---\n4: 2" },
  { "/shell/dashes-for-nothing", TWO "A3,---,-\n", READ "\n4: A3|---|-" },

  { "/comments/among-the-rows", "id,n\n1,5\n# checked, by Ann\n#todo\n2,6\n",
    "id|n\n2: 1|5\n5: 2|6", "2 comments" },
  { "/comments/colours", "rgb,name\n#fff,white\n#abc\n",
    "rgb|name\n2: #fff|white\n3: #abc|~ !short", "short_rows" },
  { "/comments/a-measure", "what,n\nsales,5\n# of shops,6\n",
    "what|n\n2: sales|5\n3: # of shops|6" },
  { "/comments/a-measure-without-a-value", "what,n\nsales,5\ncosts,4\n# of shops,NA\n",
    "what|n\n2: sales|5\n3: costs|4\n4: # of shops|NA" },
  { "/comments/a-record-put-aside", "id,n\nA1,5\n# A2,6\nA3,7\n", "id|n\n2: A1|5\n4: A3|7",
    "1 comment" },
  { "/notes/or-a-record-with-a-number", "what,n,by\nA,5,x\nB,6,y\nNote: C,7,\n",
    "what|n|by\n2: A|5|x\n3: B|6|y\n4: Note: C|7|~ !short", "may be a note" },
  { "/comments/an-error", TWO "#N/A,,\n", READ "\n4: #N/A|~|~" },

  { "/notes/padded", SHOPS "Source: our books,,\n", READ_SHOPS, "“Source: our books”" },
  { "/notes/below-totals", TWO "Total,,11\n,,\nPrices without tax,,\n", READ, "1 note below" },
  { "/notes/or-a-record", SHOPS "\nZed Ltd,,\n", READ_SHOPS "\n5: Zed Ltd|~|~ !short",
    "may be a note" },
  { "/notes/a-bare-record", SHOPS "Zed Ltd,,\n", READ_SHOPS "\n4: Zed Ltd|~|~" },
  { "/notes/a-bare-key", TWO "\nA3,,\n", READ "\n5: A3|~|~" },
  { "/notes/only-below-the-table", SHOPS "\nZed Ltd,,\nCam,Ulm,1\n",
    READ_SHOPS "\n5: Zed Ltd|~|~\n6: Cam|Ulm|1" },

  { "/footer/is-data", TWO, "id|item|qty\n2: A1|nut|5", "A2, pin, 6",
    WITH (UNSET, .footer_rows = 1) },
  { "/footer/counts-the-totals", TWO "Total,,11\n", READ, NULL, WITH (UNSET, .footer_rows = 1) },
  { "/short-rows/filled", TWO "A3,cog\n# end\n", READ "\n4: A3|cog|~", "1 comment",
    WITH (UNSET, .short_rows = "fill") },

  { "/tables/a-narrower-one", TWO "\nland,kg\nDE,2\nFR,3\n", READ, "begins in row 5" },
  { "/tables/a-longer-and-wider-one",
    TWO "\nLands\nland,a,b,c\nDE,2,3,4\nFR,3,4,5\nIT,1,1,1\nES,2,2,2\n", READ, "begins in row 6" },
  { "/tables/each-with-totals", TWO "Total,,11\n\nLands,,\n\nland,kg,\nDE,2,\nFR,3,\nTotal,5,\n",
    READ, "begins in row 8" },
  { "/tables/the-one-that-fits", TWO "\nland,kg\nDE,2\nFR,3\n", "land|kg\n6: DE|2\n7: FR|3",
    "The table in row 1", .expected = "land,kg" },
  { "/tables/a-record-with-a-typo", TWO "\nA3,cog,many\nA4,cam,1\n",
    READ "\n5: A3|cog|many\n6: A4|cam|1" },
  { "/tables/in-doubt", "name,n\nAnn,5\nBob,6\n\nCy,five\nDi,7\n",
    "name|n\n2: Ann|5\n3: Bob|6\n5: Cy|five\n6: Di|7", "Row 5 was read as data" },
  { "/tables/the-first-goes-on", TWO "\nland,kg\nDE,2\nFR,3\n\nid,item,qty\nA3,cog,7\n", NULL,
    "row 9: the header comes again" },
};

static void
test_parts_and_threads_change_nothing (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (18);
  g_autoptr (GString) text = g_string_new ("id,item,qty\n");
  g_autoptr (GString) wanted = g_string_new ("id|item|qty");
  guint group = 0, all = 0, row = 2;

  for (; row < 30000; row++)
    {
      guint n = g_rand_int_range (random, 1, 99);

      /* The first comes late, when other threads are busy. */
      if (row > 20000 && group > 0 && n < 4)
        {
          g_string_append_printf (text, "Subtotal,,%u\n", group + (n == 1));
          if (n == 1)
            g_string_append_printf (wanted, "\n%u: Subtotal|~|%u !total", row, group + 1);
          group = 0;
          continue;
        }
      g_string_append_printf (text, "%u,x,%u\n", row, 2 * n);
      g_string_append_printf (wanted, "\n%u: %u|x|%u", row, row, 2 * n);
      group += 2 * n;
      all += 2 * n;
    }
  g_string_append_printf (text, "Total,,%u\n\nland,kg\nDE,1\nFR,2\n", all);
  for (guint n_threads = 1; n_threads < 6; n_threads += 4)
    {
      g_autoptr (LgReader) reader = lg_test_open ("big.csv", text->str, -1, NULL, NULL, NULL);
      g_autofree char *shown = lg_test_show (reader, (LgScan){ n_threads }, NULL);

      g_assert_true (g_str_equal (shown, wanted->str));
    }
}

/* The first scan meets the asides on its way, and later ones know them from the start. Jobs count
 * on getting the same records each time. */
static void
test_every_scan_gives_the_same_records (void)
{
  static const char *const odd_rows[] = {
    "Total,,7", "x,Total,2", "y,Total,2", ",,200",  "Zed Ltd,,",     "Source: us,,",  "",
    "# note",   "---,---",   "(9 rows)",  "-5,y,1", "Total Gas,y,2", "x Total,,2",    "x",
    "x,y,1",    "Lands",     "land,kg",   "DE,2",   "shop,item,n",   "Subtotal,y,400"
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (18);

  for (guint round = 0; round < 60; round++)
    {
      g_autoptr (GString) text = g_string_new ("shop,item,n\n");
      g_autoptr (LgReader) reader = NULL;
      g_autofree char *first = NULL;
      g_autofree char *second = NULL;

      for (guint stretch = 0; stretch < 3; stretch++)
        {
          lg_test_repeat (text, "x,a rather long description of what was sold there,1\n",
                          g_rand_boolean (random) ? 2 : 5000);
          for (int i = g_rand_int_range (random, 1, 4); i > 0; i--)
            g_string_append_printf (
                text, "%s\n", odd_rows[g_rand_int_range (random, 0, G_N_ELEMENTS (odd_rows))]);
        }
      if ((reader = lg_test_open ("odd.csv", text->str, -1, NULL, NULL, NULL)) == NULL)
        continue;
      first = lg_test_show (reader, (LgScan){ .n_threads = 2 }, NULL);
      second = lg_test_show (reader, (LgScan){ .as_written = TRUE }, NULL);
      g_assert_true (g_strcmp0 (first, second) == 0);
    }
}

static void
test_a_refusal_does_not_depend_on_the_parts (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  lg_test_repeat (text, TWO "\nland,kg\nDE,2\nFR,3\n\n", 9000);
  lg_test_assert_refused (text->str, -1, NULL, LG_READ_ERROR_SETTING,
                          "row 71993: the header comes again, after another table in row 5");
}

static void
test_a_preview_counts_only_records (void)
{
  g_autoptr (LgReader) reader =
      lg_test_open ("a.csv", "id,n\n--,---\n# x\n1,5\nid,n\n2,6\n3,7\n", -1, NULL, NULL, NULL);
  g_autofree char *shown = lg_test_show (reader, (LgScan){ .max_rows = 2 }, NULL);

  g_assert_cmpstr (shown, ==, "id|n\n4: 1|5\n6: 2|6");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].name, &cases[i], lg_test_layout_case);
  g_test_add_func ("/parts-and-threads-change-nothing", test_parts_and_threads_change_nothing);
  g_test_add_func ("/a-refusal-does-not-depend-on-the-parts",
                   test_a_refusal_does_not_depend_on_the_parts);
  g_test_add_func ("/a-preview-counts-only-records", test_a_preview_counts_only_records);
  g_test_add_func ("/every-scan-gives-the-same-records", test_every_scan_gives_the_same_records);
  return g_test_run ();
}
