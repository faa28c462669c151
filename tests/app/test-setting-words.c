#include "widgets/lg-setting-words.h"

static void
test_messages (void)
{
  static const char *const cases[][2] = {
    { "Set “footer_rows” if it is a note.", "Set “Footer Rows to Skip” if it is a note." },
    { "Set “header_row” to 0.", "Set “Header Row” to “None”." },
    { "Set “header_row” to 10.", "Set “Header Row” to 10." },
    { "Set “short_rows” to “fill” now.", "Set “Fill Short Rows” to “On” now." },
    { "Setzen Sie »header_row« auf 0.", "Setzen Sie »Header Row« auf »None«." },
    { "Set it to %d/%m/%Y for the first or %m/%d/%y.",
      "Set it to %d/%m/%Y (as in 31/01/2024) for the first or %m/%d/%y (as in 01/31/24)." },
    { "“order_no” is “5 %d”, or 8%.", "“order_no” is “5 %d”, or 8%." },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *reworded = lg_message_reword (cases[i][0]);

      g_assert_cmpstr (reworded, ==, cases[i][1]);
    }
}

static void
get_row (gpointer data, guint32 origin, LgCell *cells)
{
  cells[0] = cells[1] = lg_cell_from_string ("“skip_rows”");
}

static void
test_listing (void)
{
  g_autoptr (LgListing) listing =
      lg_listing_new ((const char *[]){ "value", "message", NULL }, NULL, 1, get_row, NULL, NULL);
  g_autoptr (LgListing) reworded = lg_listing_reword (listing, 1);
  LgCell cells[2];

  lg_listing_get_row (reworded, 0, cells);
  g_assert_cmpstr (cells[0].text, ==, "“skip_rows”");
  g_assert_cmpstr (cells[1].text, ==, "“Rows to Skip Below It”");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/messages", test_messages);
  g_test_add_func ("/listing", test_listing);
  return g_test_run ();
}
