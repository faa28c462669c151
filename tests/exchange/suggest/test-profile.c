#include "../../read/lg-test-reader.h"

#include "exchange/suggest/lg-profile.h"

static LgProfile *
profile_text (const char *text, guint n_threads)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LgReader) reader = lg_test_open ("a.csv", text, -1, NULL, NULL, &error);
  LgProfile *profile = lg_profile_new (reader, NULL, n_threads, NULL, NULL, NULL, &error);

  g_assert_no_error (error);
  return profile;
}

static char *
dup_tallies (const GArray *tallies)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < tallies->len; i++)
    g_string_append_printf (text, "%s%s=%u", i > 0 ? ", " : "",
                            g_array_index (tallies, LgFrequency, i).label,
                            g_array_index (tallies, LgFrequency, i).count);
  return g_string_free (text, FALSE);
}

static void
assert_tallies (const GArray *tallies, const char *wanted)
{
  g_autofree char *text = dup_tallies (tallies);

  g_assert_cmpstr (text, ==, wanted);
}

static void
test_types (void)
{
  static const struct
  {
    const char *cells;
    LgType type;
    const char *min, *max, *two_readings;
  } columns[] = {
    { "9|-3|1,234,567", LG_TYPE_INTEGER, "-3", "1234567" },
    { "0|1|1", LG_TYPE_INTEGER, "0", "1" },
    { "12.00|7.00", LG_TYPE_DECIMAL, "7", "12" },
    { "1,234|12,5", LG_TYPE_DECIMAL, "1.234", "12.5" },
    { "1,234|5", LG_TYPE_DECIMAL, "5", "5", "1,234" },
    { "10001|00417", LG_TYPE_TEXT },
    { "+4915112345678|+4915112345679", LG_TYPE_TEXT },
    { "70000000000000000001|2", LG_TYPE_TEXT },
    { "Yes|n|1", LG_TYPE_BOOLEAN },
    { "t|f", LG_TYPE_BOOLEAN },
    { "F|F", LG_TYPE_TEXT },
    { "1.2.10|2.4.12", LG_TYPE_TEXT },
    { "2024-01-31 00:00:00|3 Feb 2024", LG_TYPE_DATE, "2024-01-31", "2024-02-03" },
    { "05/06/2024|25/06/2024", LG_TYPE_DATE, "2024-06-05", "2024-06-25" },
    { "05/06/2024|07/06/2024", LG_TYPE_DATE, NULL, NULL, "05/06/2024" },
    { "2024-01-31|2024-02-01T09:30:00+01:00", LG_TYPE_DATETIME, "2024-01-31T00:00:00",
      "2024-02-01T08:30:00" },
    { "09:30|23:00:01", LG_TYPE_TIME, "09:30:00", "23:00:01" },
    { "1|x", LG_TYPE_TEXT },
    { "1|2|3|4|5|6|7|8|9|x", LG_TYPE_INTEGER, "1", "9" },
    { "1|2|3|4|5|6|7|8|9|1|2|3|4|5|6|7|8|9|1-684|1-264", LG_TYPE_TEXT },
    { "|", LG_TYPE_TEXT },
    { "12E3|4E5", LG_TYPE_TEXT },
    { "CAD100|CAD101", LG_TYPE_TEXT },
    { "1.5e-3|2", LG_TYPE_DECIMAL, "0.0015", "2" },
    { "4006381333931|4.00638E+12", LG_TYPE_TEXT },
    { "NULL|n/a|7|NA", LG_TYPE_INTEGER, "7", "7" },
    { "NULL|-", LG_TYPE_TEXT },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      g_autoptr (GString) text = g_string_new ("v\tw|");
      g_autoptr (LgProfile) profile = NULL;

      g_string_append_printf (text, "%s|", columns[i].cells);
      g_string_replace (text, "|", "\tx\n", 0);
      g_string_replace (text, "w\tx", "w", 1);
      profile = profile_text (text->str, 1);
      g_test_message ("%s", columns[i].cells);
      g_assert_cmpint (profile->columns[0].type, ==, columns[i].type);
      g_assert_cmpstr (profile->columns[0].min, ==, columns[i].min);
      g_assert_cmpstr (profile->columns[0].max, ==, columns[i].max);
      g_assert_cmpstr (profile->columns[0].two_readings, ==, columns[i].two_readings);
    }
}

static void
test_counts (void)
{
  g_autoptr (LgProfile) profile = profile_text (
      "w,x,d\nb,0.1,2024-01-01\nccc,0.3,2024-01-02\n,0.3,\nb,,\nbroken\nTotal,0.8,\n", 1);

  g_assert_cmpuint (profile->n_rows, ==, 4);
  g_assert_cmpuint (profile->n_broken, ==, 2);
  g_assert_cmpuint (profile->columns[0].n_empty, ==, 1);
  g_assert_cmpuint (profile->columns[0].n_distinct, ==, 2);
  assert_tallies (profile->columns[0].commonest, "b=2, ccc=1");
  assert_tallies (profile->columns[0].histogram, "1=2, 2=0, 3=1");
  g_assert_cmpstr (g_array_index (profile->columns[1].histogram, LgFrequency, 10).label, ==,
                   "0.3 – 0.32");
  g_assert_cmpuint (g_array_index (profile->columns[1].histogram, LgFrequency, 10).count, ==, 2);
  assert_tallies (profile->columns[2].histogram, "2024-01-01=1, 2024-01-02=1");
}

/* So many columns leave each little memory, and its distinct values are estimated. */
static void
test_beyond_memory (void)
{
  g_autoptr (GString) text = g_string_new ("id,half,late");
  g_autoptr (LgProfile) one = NULL;
  g_autoptr (LgProfile) many = NULL;

  for (guint column = 0; column < 300; column++)
    g_string_append_printf (text, ",c%u", column);
  for (guint row = 0; row < 30000; row++)
    {
      g_string_append_printf (text, "\n%u,h%u,v%u", row, row / 2, row < 20000 ? row : 0);
      lg_test_repeat (text, ",", 300);
    }
  one = profile_text (text->str, 1);
  many = profile_text (text->str, 4);
  g_assert_false (one->columns[1].distinct_is_exact);
  g_assert_cmpuint (one->columns[0].n_distinct, ==, 30000);
  g_assert_cmpfloat_with_epsilon (one->columns[1].n_distinct, 15000, 500);
  g_assert_cmpfloat_with_epsilon (one->columns[2].n_distinct, 20000, 600);
  g_assert_cmpuint (many->columns[1].n_distinct, ==, one->columns[1].n_distinct);
  g_assert_cmpstr (g_array_index (one->columns[2].commonest, LgFrequency, 0).label, ==, "v0");
  assert_tallies (many->columns[0].histogram,
                  "0 – 4999=5000, 5000 – 9999=5000, 10000 – 14999=5000, 15000 – 19999=5000, "
                  "20000 – 24999=5000, 25000 – 29999=5000");
}

static void
test_keys (void)
{
  static const char *const cases[][2] = {
    { "name,Order No\nx,1\ny,2\nx,3\n", "Order No" },
    { "id,mail\n1,a\n2,b\n3,c\n4,d\n4,e\n", "id" },
    { "land,year,people\nx,2020,5\nx,2021,6\ny,2020,7\ny,2021,8\n", "land,year" },
    { "kind,title,iso\nx,Chad,TD\nx,Peru,PE\n", "iso" },
    { "a,b\nx,1.5\nx,2.5\n", "" },
    { "a,b\n", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (LgProfile) profile = profile_text (cases[i][0], 1);
      g_autoptr (GString) key = g_string_new (NULL);

      for (guint part = 0; part < profile->key->len; part++)
        g_string_append_printf (key, "%s%s", part > 0 ? "," : "",
                                profile->columns[g_array_index (profile->key, guint, part)].name);
      g_assert_cmpstr (key->str, ==, cases[i][1]);
    }
}

static void
test_headers_hint_at_types (void)
{
  g_autoptr (LgProfile) profile =
      profile_text ("UnitPrice,Zip Code,Order No,Cost Days\n5,10001,7,3\n", 1);

  g_assert_cmpint (profile->columns[0].type, ==, LG_TYPE_DECIMAL);
  g_assert_cmpint (profile->columns[1].type, ==, LG_TYPE_TEXT);
  g_assert_cmpint (profile->columns[2].type, ==, LG_TYPE_INTEGER);
  g_assert_cmpint (profile->columns[3].type, ==, LG_TYPE_INTEGER);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/profile/types", test_types);
  g_test_add_func ("/profile/header-hints", test_headers_hint_at_types);
  g_test_add_func ("/profile/counts", test_counts);
  g_test_add_func ("/profile/beyond-memory", test_beyond_memory);
  g_test_add_func ("/profile/keys", test_keys);
  return g_test_run ();
}
