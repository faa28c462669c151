#include "lg-test-config.h"
#include "model/gallery/lg-gallery.h"

#define ORDERS                                                                                     \
  "{'format': 1, 'tables': [{'name': 't', 'columns': [{'name': 'status'}, {'name': 'ownIBAN'}, "   \
  "{'name': 'Ship Date', 'type': 'date'}, {'name': 'order_date', 'type': 'date'}]}]}"

/* Returns: (transfer full): the ids of the first @count offers that the search finds. */
static char *
search (const char *column, const char *query, guint count)
{
  g_autoptr (LgConfig) config = lg_test_load_config (ORDERS);
  g_autoptr (GPtrArray) offers = lg_table_list_offers (config->tables->pdata[0], column);
  g_autoptr (GPtrArray) found = lg_offers_search (offers, query);
  GString *ids = g_string_new (NULL);

  for (guint i = 0; i < MIN (count, found->len); i++)
    g_string_append_printf (ids, i > 0 ? " %s" : "%s", ((LgOffer *) found->pdata[i])->id);
  return g_string_free (ids, FALSE);
}

static void
test_what_suits_comes_first (void)
{
  lg_assert_text (search (NULL, "", 4), "lookup date_order iban required");
  lg_assert_text (search ("ownIBAN", "", 1), "iban");
  lg_assert_text (search ("Ship Date", "", 2), "range date_order");
}

static void
test_search (void)
{
  lg_assert_text (search (NULL, " UNIQUE", 9), "unique unique_in_group no_duplicates");
  lg_assert_text (search (NULL, "e-mail", 1), "email");
  lg_assert_text (search (NULL, "zip codes", 9), "postcode");
  lg_assert_text (search (NULL, "xyzzy", 9), "");
}

static void
test_every_kind_is_offered_as_what_it_is (void)
{
  g_autoptr (LgConfig) config = lg_test_load_config (ORDERS);
  const LgTable *table = config->tables->pdata[0];
  g_autoptr (GPtrArray) offers = lg_table_list_offers (table, NULL);
  g_autoptr (GPtrArray) kinds = g_ptr_array_new ();

  for (guint i = 0; i < offers->len; i++)
    {
      const LgOffer *offer = offers->pdata[i];
      g_autoptr (LgRule) rule = lg_offer_dup_rule (offer->id, table, offer->column);
      g_autoptr (LgCheck) check = lg_offer_dup_check (offer->id, table, offer->column);
      g_autoptr (LgGuard) guard = lg_offer_dup_guard (offer->id, table, offer->column);

      g_assert_cmpint (rule != NULL, ==, offer->category == LG_CATEGORY_RULE);
      g_assert_cmpint (check != NULL, ==, offer->category == LG_CATEGORY_CHECK);
      g_assert_cmpint (guard != NULL, ==, offer->category == LG_CATEGORY_GUARD);
      if (rule != NULL)
        g_assert_cmpint (lg_rule_get_ready_form (rule, table), ==,
                         g_str_equal (offer->id, "listed") ? LG_READY_OTHER_SHEET : offer->form);
      g_ptr_array_add (kinds, (gpointer) (rule != NULL    ? rule->kind
                                          : check != NULL ? check->kind
                                                          : NULL));
    }
  for (const LgKind *const *kind = lg_rule_kinds; *kind != NULL; kind++)
    g_assert_true (g_ptr_array_find (kinds, *kind, NULL));
  for (const LgKind *const *kind = lg_check_kinds; *kind != NULL; kind++)
    g_assert_true (g_ptr_array_find (kinds, *kind, NULL));
}

static void
test_ready_forms_are_known_by_their_shape (void)
{
  g_autoptr (LgConfig) config = lg_test_load_config (ORDERS);
  const LgTable *table = config->tables->pdata[0];
  g_autoptr (LgRule) order = lg_offer_dup_rule ("date_order", table, "Ship Date");
  g_autoptr (LgRule) required = lg_required_when_new ("Ship Date", "status", "sent");

  lg_assert_text (lg_ready_form_describe (order, table), "order_date is not after Ship Date");
  lg_assert_text (lg_ready_form_describe (required, table),
                  "Ship Date is required when status is sent");
  LG_RANGE_RULE (order)->min.literal = g_strdup ("2020-01-01");
  LG_ROW_RULE (required)->nulls_fail = TRUE;
  g_assert_cmpint (lg_rule_get_ready_form (order, table), ==, LG_READY_NONE);
  g_assert_cmpint (lg_rule_get_ready_form (required, table), ==, LG_READY_NONE);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/gallery/what-suits-comes-first", test_what_suits_comes_first);
  g_test_add_func ("/gallery/search", test_search);
  g_test_add_func ("/gallery/every-kind-is-offered-as-what-it-is",
                   test_every_kind_is_offered_as_what_it_is);
  g_test_add_func ("/gallery/ready-forms-are-known-by-their-shape",
                   test_ready_forms_are_known_by_their_shape);
  return g_test_run ();
}
