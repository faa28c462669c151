/* Headers that are missing, short, repeated, below titles or of several rows. */
#include "lg-test-layouts.h"

#define PLACES "column_1|column_2|column_3"
#define BARE "101,nut,5.5\n102,pin,6\n"
#define READ_BARE PLACES "\n1: 101|nut|5.5\n2: 102|pin|6"
#define QUARTERS "id,Q1,,Q2,\n,plan,real,plan,real\na,1,2,3,4\n"
#define READ_QUARTERS "id|Q1 plan|Q1 real|Q2 plan|Q2 real\n3: a|1|2|3|4"
#define ROW_NAMES "id\tn\nr1\tA\t5\nr2\tB\t6\n"
#define READ_ROW_NAMES "column_1|id|n\n2: r1|A|5\n3: r2|B|6"
#define UNITS "id,item,qty\n,,[pieces]\nA1,nut,5\nA2,pin,6\n"
#define NONE "There is no header"

static const LgLayoutCase cases[] = {
  { "/none/numbers", BARE, READ_BARE, NONE },
  { "/none/one-row", "101,nut,5.5\n", PLACES "\n1: 101|nut|5.5", NONE },
  { "/none/a-faulty-cell", "1,2.5,lots\n2,3.5,6\n", PLACES "\n1: 1|2.5|lots\n2: 2|3.5|6", NONE },
  { "/numbers/sizes", "id,5,7.5\n1,2,9\n", "id|5|7.5\n2: 1|2|9", "“header_row” to 0" },
  { "/none/codes", "A1,nut\nA2,pin\n", "column_1|column_2\n1: A1|nut\n2: A2|pin", NONE },
  { "/none/addresses", "Ann,a@x.org\nBob,b@x.org\n",
    "column_1|column_2\n1: Ann|a@x.org\n2: Bob|b@x.org", NONE },
  { "/none/years-of-birth", "Ann,1990\nBob,1985\n", "column_1|column_2\n1: Ann|1990\n2: Bob|1985",
    NONE },
  { "/none/a-missing-value", "101,nut,NA\n102,pin,6\n", PLACES "\n1: 101|nut|NA\n2: 102|pin|6",
    NONE },
  { "/none/a-sparse-first-row", "100,,\n" BARE, PLACES "\n1: 100|~|~\n2: 101|nut|5.5\n3: 102|pin|6",
    NONE },
  { "/none/below-a-title", "Our stock\n" BARE, PLACES "\n2: 101|nut|5.5\n3: 102|pin|6",
    "starts in row 2" },
  { "/none/the-order-is-not-guessed", BARE, NULL, "set “header_row” to 0",
    .expected = "id,item,qty" },
  { "/none/a-table-of-places", BARE, READ_BARE, NONE, .expected = "column_1,column_2,column_3" },
  { "/none/a-word-comes-again", "Ann,Ulm\nBo,Ulm\n", "column_1|column_2\n1: Ann|Ulm\n2: Bo|Ulm",
    NONE },
  { "/none/short-codes", "DE,Bonn\nFR,Pau\nIT,Rom\n",
    "column_1|column_2\n1: DE|Bonn\n2: FR|Pau\n3: IT|Rom", NONE },
  { "/none/names-of-months", "Gas,4 Nov 2016\nOil,15 May 2020\n",
    "column_1|column_2\n1: Gas|4 Nov 2016\n2: Oil|15 May 2020", NONE },
  { "/none/cannot-be-told", "Ann,Ulm\nBo,Pau\n", "Ann|Ulm\n2: Bo|Pau", "“header_row” to 0" },
  { "/words/usual-names", "ID,Town\nFR,Pau\nIT,Rom\n", "ID|Town\n2: FR|Pau\n3: IT|Rom" },
  { "/words/in-another-case", "who,where\nBo,Pau\n", "who|where\n2: Bo|Pau" },
  { "/comments/names", "# x y z\n1.5 2 3\n4 5 6\n", "x|y|z\n2: 1.5|2|3\n3: 4|5|6", "spaces" },
  { "/comments/prose", "# made by me\n1.5 2 3\n4 5 6\n", PLACES "\n2: 1.5|2|3\n3: 4|5|6", NONE },
  { "/comments/names-and-units", "#YY,WSPD\n#yr,m/s\n2024,5\n2024,6\n2024,7\n",
    "#YY|WSPD\n2: #yr|m/s\n3: 2024|5\n4: 2024|6\n5: 2024|7", "“skip_rows”" },
  { "/frames/r-with-spaces", "\"n\" \"t\"\n\"a b\" 21 \"x\"\n\"c\" 6 NA\n",
    "column_1|n|t\n2: a b|21|x\n3: c|6|NA", "one cell short" },
  { "/frames/aggregates", ",eur,eur\n,sum,mean\nland,,\nDE,10,5\nFR,8,4\n",
    "land|eur sum|eur mean\n4: DE|10|5\n5: FR|8|4", "rows 1 to 3" },
  { "/none/overruled", BARE, "101|nut|5.5\n2: 102|pin|6", NULL, WITH (.header_row = 1) },

  { "/numbers/years", "land,2022,2023\nDE,5,6000\n", "land|2022|2023\n2: DE|5|6000",
    "“header_row” to 0" },
  { "/numbers/days", "land,2024-01-01,2024-01-02\nDE,5,6\n",
    "land|2024-01-01|2024-01-02\n2: DE|5|6" },
  { "/numbers/months", "land,1,2,3\nDE,5,9,2\n", "land|1|2|3\n2: DE|5|9|2", "“header_row” to 0" },
  { "/numbers/numbered-names", "col1,col2\nval1,val2\n", "col1|col2\n2: val1|val2",
    "like the rows below it" },

  { "/titles/with-commas", "Stock on Monday, 3 June, by depot\nid,qty\n1,5\n2,6\n",
    "id|qty\n3: 1|5\n4: 2|6", "row 2" },
  { "/titles/as-wide", "Stock report,June\nname,qty\nnut,5\n", "name|qty\n3: nut|5", "row 2" },
  { "/titles/above-words", "Staff list, by town, 2024\nname,town\nAnn,Ulm\nBob,Pau\n",
    "name|town\n3: Ann|Ulm\n4: Bob|Pau", "row 2" },
  { "/titles/a-typo-is-no-header", "first name,age\nBob,five\nCy,5\n",
    "first name|age\n2: Bob|five\n3: Cy|5", "Row 2 has words" },
  { "/titles/a-lone-key", "A9\nid,name,n\nA1,x,5\nA2,y,6\n", NULL, "row 1: this looks like data",
    .expected = "id,name,n" },
  { "/titles/a-lone-key-apart", "17,,\n\nid,name,n\n11,x,5\n", NULL, "row 1: this looks like data",
    .expected = "id,name,n" },
  { "/titles/a-lone-year", "2024,,\nid,name,n\n1,x,5\n2,y,6\n", "id|name|n\n3: 1|x|5\n4: 2|y|6",
    "row 2" },
  { "/titles/a-header-as-a-comment", "# id,n\n1,5\n", "id|n\n2: 1|5", .expected = "id,n" },

  { "/frames/a-blank-first-name", ",qty\na,\nb,6\nc,7\n", "column_1|qty\n2: a|~\n3: b|6\n4: c|7" },
  { "/frames/row-names", ROW_NAMES, READ_ROW_NAMES, "one cell short" },
  { "/frames/row-names-of-a-table", ROW_NAMES, READ_ROW_NAMES, "one cell short",
    .expected = "column_1,id,n" },
  { "/frames/quoted-row-names", "\"id\",\"n\"\n\"1\",7,5\n\"2\",8,6\n",
    "column_1|id|n\n2: 1|7|5\n3: 2|8|6", "one cell short", .expected = "id,n" },
  { "/frames/keys-are-not-moved", "id,name\n1,Ann,x\n2,Bob,y\n",
    "id|name\n2: 1|Ann !long\n3: 2|Bob !long", "start the header with a separator",
    .expected = "id,name" },
  { "/frames/decimal-commas", "id,kg\n1,12,5\n2,13,7\n", "id|kg\n2: 1|12 !long\n3: 2|13 !long",
    "one cell more" },

  { "/rows/two", QUARTERS, READ_QUARTERS, "rows 1 to 2" },
  { "/rows/below-a-title", "Spend,June\n" QUARTERS,
    "id|Q1 plan|Q1 real|Q2 plan|Q2 real\n4: a|1|2|3|4", "rows 2 to 3" },
  { "/rows/of-a-table", QUARTERS, READ_QUARTERS, "rows 1 to 2", .expected = "id,q1_plan,q2_plan" },
  { "/rows/again-on-each-page", QUARTERS QUARTERS, READ_QUARTERS "\n6: a|1|2|3|4",
    "2 rows repeat" },
  { "/rows/of-years", ",Sales,,Cost,\nland,2022,2023,2022,2023\nDE,1,2,3,5\n",
    "land|Sales 2022|Sales 2023|Cost 2022|Cost 2023\n3: DE|1|2|3|5", "rows 1 to 2" },
  { "/rows/three", "Title\n,A,,,\n,Q1,,Q2,\nid,p,r,p,r\nx,1,2,3,5\n",
    "id|A Q1 p|A Q1 r|A Q2 p|A Q2 r\n5: x|1|2|3|5", "rows 2 to 4" },
  { "/rows/set", "first,home\nname,town\nAnn,Ulm\n", "first name|home town\n3: Ann|Ulm",
    "rows 1 to 2", WITH (UNSET, .header_rows = 2) },
  { "/rows/set-too-high", "id,n\n1,5\n2,6\n", NULL, "row 2: this looks like data",
    WITH (UNSET, .header_rows = 2) },
  { "/rows/units", UNITS, "id|item|qty\n2: ~|~|[pieces]\n3: A1|nut|5\n4: A2|pin|6", "“skip_rows”" },
  { "/rows/units-skipped", UNITS, "id|item|qty\n3: A1|nut|5\n4: A2|pin|6", NULL,
    WITH (UNSET, .skip_rows = 1) },
  { "/rows/a-record-skipped", "id,n\n1,5\n2,6\n", "id|n\n3: 2|6", "Row 2 looks like data",
    WITH (UNSET, .skip_rows = 1) },
  { "/rows/a-blank-one-skipped", "id,n\n\n1,5\n", "id|n\n3: 1|5", NULL,
    WITH (UNSET, .skip_rows = 1) },

  { "/repeated/numbered", "n,N,n_2,n\n1,2,3,5\n", "n|N_3|n_2|n_4\n2: 1|2|3|5",
    "the second “N” is “N_3”" },
  { "/repeated/of-a-table", "n,n\n1,2\n", "n|n_2\n2: 1|2", "numbered", .expected = "n,n_2" },
  { "/repeated/left-for-the-job", "n,n\n1,2\n", "n|n\n2: 1|2", .expected = "n" },
};

static void
test_skipping_beyond_the_first_rows (void)
{
  g_autoptr (GString) text = g_string_new ("id,n\n");

  lg_test_repeat (text, "1,5\n", 3000);
  g_string_append (text, "2,6\n");
  lg_test_assert_reads (text->str, -1, WITH (UNSET, .skip_rows = 3000), "id|n\n3002: 2|6");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].name, &cases[i], lg_test_layout_case);
  g_test_add_func ("/rows/skipping-beyond-the-first", test_skipping_beyond_the_first_rows);
  return g_test_run ();
}
