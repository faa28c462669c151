/* Lists that grow with the data fail, rather than end the program, when memory runs short. */
#include "lg-test-support.h"

#include <sys/resource.h>

#include "model/lg-finding.h"
#include "value/lg-key-set.h"
#include "value/lg-listing.h"
#include "value/lg-memory.h"

/* The next one makes a list ask for room. */
#define N_ELEMENTS (LG_ELEMENTS_BETWEEN_CHECKS - 1)

/* Small allocations still come from what malloc() has. */
static void
set_memory_short (gboolean is_short)
{
  struct rlimit limit;

  g_assert_cmpint (getrlimit (RLIMIT_DATA, &limit), ==, 0);
  limit.rlim_cur = is_short ? 4096 : limit.rlim_max;
  g_assert_cmpint (setrlimit (RLIMIT_DATA, &limit), ==, 0);
}

static void
test_keys (void)
{
  g_autoptr (LgKeySet) set = lg_key_set_new (0);
  g_autofree char *text = g_strnfill (1 << 20, 'k');
  LgCell keys[] = { lg_cell_from_string ("a"), lg_cell_from_string (text) };
  gboolean has_room;

  set_memory_short (TRUE);
  has_room = lg_key_set_reserve (set, keys, 2, NULL);
  set_memory_short (FALSE);
  g_assert_false (has_room);
  g_assert_true (lg_key_set_reserve (set, keys, 2, NULL));
  set_memory_short (TRUE);
  lg_key_set_add (set, keys[1]);
  set_memory_short (FALSE);
  g_assert_cmpuint (lg_key_set_find (set, keys[1]), ==, 0);
}

static void
test_findings (void)
{
  g_autoptr (LgFindingList) list = lg_finding_list_new ();
  g_autoptr (GError) error = NULL;
  LgFinding finding = { .rule = "r" };

  for (guint i = 0; i < N_ELEMENTS; i++)
    lg_finding_list_append (list, &finding);
  set_memory_short (TRUE);
  lg_finding_list_append (list, &finding);
  set_memory_short (FALSE);
  lg_finding_list_append (list, &finding);
  g_assert_false (lg_finding_list_seal (list, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOMEM);
}

static void
test_rows (void)
{
  g_autoptr (LgRowList) rows = lg_row_list_new (1);
  g_autoptr (LgListing) listing = NULL;
  g_autoptr (LgListing) sorted = NULL;
  g_autoptr (GError) error = NULL;
  LgCell cell = lg_cell_from_string ("a");

  /* Its offsets are one more than its rows. */
  for (guint i = 1; i < N_ELEMENTS; i++)
    lg_row_list_append (rows, &cell);
  g_assert_true (lg_row_list_seal (rows, NULL));
  listing = lg_listing_new_for_rows ((const char *const[]){ "c", NULL }, NULL, rows);
  set_memory_short (TRUE);
  sorted = lg_listing_sort (listing, 0, FALSE, NULL, NULL);
  lg_row_list_append (rows, &cell);
  set_memory_short (FALSE);
  g_assert_null (sorted);
  g_assert_false (lg_row_list_seal (rows, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOMEM);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/memory/keys", test_keys);
  g_test_add_func ("/memory/findings", test_findings);
  g_test_add_func ("/memory/rows", test_rows);
  return g_test_run ();
}
