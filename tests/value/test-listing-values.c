#include "lg-test-support.h"
#include "value/lg-listing-values.h"

/* Rows end in "|", and cells in "/"; "~" is null. */
static LgListing *
create_listing (const char *text)
{
  g_autoptr (LgRowList) rows = lg_row_list_new (2);
  g_auto (GStrv) lines = g_strsplit (text, "|", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) texts = g_strsplit (lines[i], "/", 2);
      LgCell cells[2] = { 0 };

      for (guint j = 0; texts[j] != NULL; j++)
        if (!g_str_equal (texts[j], "~"))
          cells[j] = lg_cell_from_string (texts[j]);
      lg_row_list_append (rows, cells);
    }
  g_assert_true (lg_row_list_seal (rows, NULL));
  return lg_listing_new_for_rows ((const char *[]){ "a", "b", NULL }, NULL, rows);
}

static void
assert_counts (LgListing *listing, const LgValueFilter *chosen, const char *search, guint most,
               const char *expected)
{
  g_autoptr (LgValueCounts) counts =
      lg_listing_count_values (listing, chosen, search, most, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < counts->counts->len; i++)
    {
      const LgValueCount *one = &g_array_index (counts->counts, LgValueCount, i);

      g_string_append_printf (text, "%s:%u ", one->value != NULL ? one->value : "~", one->count);
    }
  g_string_append (text, counts->has_more ? "more" : "all");
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_counts (void)
{
  g_autoptr (LgListing) listing = create_listing ("10|Étés|~|9|Étés|été");
  g_autoptr (LgValueFilter) chosen = lg_value_filter_new (0);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  assert_counts (listing, chosen, "", 9, "~:1 Étés:2 9:1 10:1 été:1 all");
  assert_counts (listing, chosen, "ÉTÉ", 9, "été:1 Étés:2 all");
  lg_value_filter_set_has (chosen, "10", TRUE);
  lg_value_filter_set_has (chosen, "gone", TRUE);
  assert_counts (listing, chosen, "", 2, "~:1 Étés:2 10:1 gone:0 more");
  g_cancellable_cancel (cancellable);
  g_assert_null (lg_listing_count_values (listing, chosen, "", 9, cancellable, NULL));
}

static void
test_counts_of_more_values_than_are_kept (void)
{
  g_autoptr (GString) text = g_string_new ("v");
  g_autoptr (LgValueFilter) chosen = lg_value_filter_new (0);
  g_autoptr (LgListing) listing = NULL;

  for (guint i = 0; i < LG_MAX_COUNTED_VALUES * 5 / 2; i++)
    g_string_append_printf (text, "|v%u%s", i,
                            i >= LG_MAX_COUNTED_VALUES && i % 1000 == 0 ? "|very late" : "");
  listing = create_listing (text->str);
  lg_value_filter_set_has (chosen, "v25000", TRUE);
  assert_counts (listing, chosen, "", 1, "very late:30 v25000:1 more");
  assert_counts (listing, chosen, "V", 2, "v:1 very late:30 v25000:1 more");
}

static void
test_filters_combine (void)
{
  g_autoptr (LgListing) listing = create_listing ("x/1|y/1|~/2|x/~|X/1|x/2");
  g_autoptr (GPtrArray) filters =
      g_ptr_array_new_with_free_func ((GDestroyNotify) lg_value_filter_free);
  LgValueFilter *first = lg_value_filter_new (0), *second = lg_value_filter_new (1);
  g_autoptr (LgListing) kept = NULL;

  g_ptr_array_add (filters, first);
  g_ptr_array_add (filters, second);
  lg_value_filter_set_has (first, "x", TRUE);
  lg_value_filter_set_has (first, NULL, TRUE);
  lg_value_filter_set_has (second, "1", TRUE);
  lg_value_filter_set_has (second, "2", TRUE);
  lg_value_filter_set_has (second, "2", FALSE);
  second->excludes = TRUE;
  kept = lg_listing_filter_values (listing, filters, NULL, NULL);
  g_assert_cmpuint (lg_listing_get_n_rows (kept), ==, 3);
  g_assert_cmpuint (lg_listing_get_origin (kept, 0), ==, 2);
  g_assert_cmpuint (lg_listing_get_origin (kept, 1), ==, 3);
  g_assert_cmpuint (lg_listing_get_origin (kept, 2), ==, 5);
}

static void
test_numbers_are_told_by_type_or_values (void)
{
  static const char *const numbers[] = {
    "0",  "-1,234.50", "1.234,5 €",   "($12)",        "7%",
    ".5", "1.2E+10",   "1|NULL|~|NA", "1|2|3|4|five", "1 000",
  };
  static const char *const others[] = {
    "~", "007", "31.01.2024", "2024-01-31", "+1-617-555", "10.0.0.1", "1|two", "12:30", "A1",
  };
  g_autoptr (LgListing) typed = create_listing ("12345/many");

  for (gsize i = 0; i < G_N_ELEMENTS (numbers) + G_N_ELEMENTS (others); i++)
    {
      gboolean is_number = i < G_N_ELEMENTS (numbers);
      const char *text = is_number ? numbers[i] : others[i - G_N_ELEMENTS (numbers)];
      g_autoptr (LgListing) listing = create_listing (text);

      if (lg_listing_holds_numbers (listing, 0) != is_number)
        g_test_fail_printf ("%s", text);
    }
  lg_listing_declare_column (typed, 0, LG_TYPE_TEXT, FALSE);
  lg_listing_declare_column (typed, 1, LG_TYPE_INTEGER, FALSE);
  g_assert_false (lg_listing_holds_numbers (typed, 0));
  g_assert_true (lg_listing_holds_numbers (typed, 1));
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/listing/counts", test_counts);
  g_test_add_func ("/listing/counts-of-many", test_counts_of_more_values_than_are_kept);
  g_test_add_func ("/listing/filters-combine", test_filters_combine);
  g_test_add_func ("/listing/numbers", test_numbers_are_told_by_type_or_values);
  return g_test_run ();
}
