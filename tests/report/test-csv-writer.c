#include "lg-test-support.h"
#include "report/lg-csv-writer.h"

typedef struct
{
  const char *name;
  const LgCsvStyle *style;
  const char *cell; /* written between two others */
  const char *line;
} Case;

static const LgCsvStyle semicolons = { .separator = ';', .quote = '\'', .line_end = "\r\n" };
static const LgCsvStyle unquoted = { .separator = '\t', .line_end = "\n" };

static const Case cases[] = {
  { "/csv/null-is-an-empty-cell", &lg_csv_exact, NULL, "a,,z\n" },
  { "/csv/empty-text-is-quoted", &lg_csv_exact, "", "a,\"\",z\n" },
  { "/csv/separator-is-quoted", &lg_csv_exact, "1,5", "a,\"1,5\",z\n" },
  { "/csv/quotes-are-doubled", &lg_csv_exact, "\"5\" pin", "a,\"\"\"5\"\" pin\",z\n" },
  { "/csv/line-feed-is-quoted", &lg_csv_exact, "x\ny", "a,\"x\ny\",z\n" },
  { "/csv/carriage-return-is-quoted", &lg_csv_exact, "x\ry", "a,\"x\ry\",z\n" },
  { "/csv/exact-keeps-a-formula", &lg_csv_exact, "=1+1", "a,=1+1,z\n" },
  { "/csv/style-sets-the-characters", &semicolons, "it's 1,5", "a;'it''s 1,5';z\r\n" },
  { "/csv/without-a-quote-character", &unquoted, "5\" pin", "a\t5\" pin\tz\n" },
  { "/csv/review/equals", &lg_csv_review, "=1+1", "a,'=1+1,z\n" },
  { "/csv/review/at", &lg_csv_review, "@SUM(A1)", "a,'@SUM(A1),z\n" },
  { "/csv/review/plus", &lg_csv_review, "+1-202-555", "a,'+1-202-555,z\n" },
  { "/csv/review/minus", &lg_csv_review, "-2+3", "a,'-2+3,z\n" },
  { "/csv/review/tab", &lg_csv_review, "\t=1", "a,'\t=1,z\n" },
  { "/csv/review/behind-spaces", &lg_csv_review, "  =1", "a,'  =1,z\n" },
  { "/csv/review/mark-is-inside-quotes", &lg_csv_review, "=A(1,2)", "a,\"'=A(1,2)\",z\n" },
  { "/csv/review/behind-a-semicolon", &lg_csv_review, "x;=1", "a,\"x;=1\",z\n" },
  { "/csv/review/own-apostrophe-stays", &lg_csv_review, "'s-Gravenhage", "a,'s-Gravenhage,z\n" },
  { "/csv/review/own-apostrophe-is-told-apart", &lg_csv_review, "'=1", "a,''=1,z\n" },
  { "/csv/review/negative-number-stays", &lg_csv_review, "-12.5", "a,-12.5,z\n" },
  { "/csv/review/exponent-stays", &lg_csv_review, "-1.2e-3", "a,-1.2e-3,z\n" },
};

static void
assert_line (gconstpointer data)
{
  const Case *test = data;
  g_autoptr (GString) out = g_string_new (NULL);
  const LgCell cells[] = { lg_cell_from_string ("a"), lg_cell_from_string (test->cell),
                           lg_cell_from_string ("z") };

  lg_csv_append_row (out, test->style, cells, G_N_ELEMENTS (cells));
  g_assert_cmpstr (out->str, ==, test->line);
}

static void
test_lone_null (void)
{
  g_autoptr (GString) out = g_string_new (NULL);

  lg_csv_append_row (out, &lg_csv_exact, &LG_CELL_NULL, 1);
  g_assert_cmpstr (out->str, ==, "\"\"\n");
}

static void
test_protection_is_undone (void)
{
  static const char *const values[] = { "+1-617", "'+1-617", "''=1", "'",   "'s",
                                        "'-3",    "-3",      " =1",  "' @a" };

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autoptr (GString) out = g_string_new (NULL);
      LgCell value = lg_cell_from_string (values[i]);

      lg_csv_append_row (out, &lg_csv_review, &value, 1);
      g_string_truncate (out, out->len - 1);
      g_assert_cmpstr (lg_csv_unprotect (lg_cell_from_string (out->str)).text, ==, values[i]);
    }
}

/* Plain cells are copied a word at a time, which must overlook no place in one. */
static void
test_special_characters_anywhere (void)
{
  for (const char *special = ",;\"\n\r"; *special != '\0'; special++)
    for (guint32 length = 1; length <= 25; length++)
      for (guint32 place = 0; place <= length; place++)
        {
          g_autoptr (GString) out = g_string_sized_new (64);
          char text[] = "abcdefghijklmnopqrstuvwxyz";

          text[place] = *special;
          lg_csv_append_row (out, &lg_csv_review, &(LgCell){ text, length, 0 }, 1);
          if (place < length)
            g_assert_cmpint (out->str[0], ==, '"');
          else
            g_assert_cmpmem (out->str, out->len - 1, text, length);
        }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].name, &cases[i], assert_line);
  g_test_add_func ("/csv/a-lone-null-is-not-a-blank-line", test_lone_null);
  g_test_add_func ("/csv/review/protection-is-undone", test_protection_is_undone);
  g_test_add_func ("/csv-writer/special-characters-anywhere", test_special_characters_anywhere);
  return g_test_run ();
}
