#include "lg-test-support.h"
#include "value/lg-key-set.h"
#include "value/lg-listing.h"
#include "value/lg-row-diff.h"

static void
test_key_set_numbers_distinct_keys (void)
{
  g_autoptr (LgKeySet) set = lg_key_set_new (0);
  g_autoptr (LgArena) arena = lg_arena_new ();
  const guint n = 50000;
  LgCell *keys = lg_arena_array (arena, LgCell, n);
  guint32 *ids = lg_arena_array (arena, guint32, n);

  for (guint i = 0; i < n; i++)
    keys[i] = lg_cell_from_string (lg_arena_printf (arena, "key %u", i % 30000));
  lg_key_set_add_many (set, keys, n, ids);
  g_assert_cmpuint (lg_key_set_get_size (set), ==, 30000);
  for (guint i = 0; i < n; i++)
    g_assert_cmpuint (ids[i], ==, i % 30000);

  keys[0] = LG_CELL_NULL;
  keys[1] = lg_cell_from_string ("Key 1");
  lg_key_set_find_many (set, keys, n, ids);
  for (guint i = 0; i < n; i++)
    g_assert_cmpuint (ids[i], ==, i < 2 ? LG_NO_ID : i % 30000);
  g_assert_true (lg_cell_equal (lg_key_set_get (set, 7), keys[7]));
}

static void
test_key_set_agrees_with_a_hash_table (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (23);
  g_autoptr (LgKeySet) set = lg_key_set_new (0);
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GHashTable) numbers = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint n = 0; n < 300; n++)
    {
      LgCell keys[300];
      guint32 found[300], added[300], n_before = lg_key_set_get_size (set);

      /* Keys of one letter but for a few places, so that each place must be looked at. */
      for (guint i = 0; i < n; i++)
        {
          int len = g_rand_int_range (random, 0, 20);
          char *text = (char *) lg_arena_copy (arena, "aaaaaaaaaaaaaaaaaaaa", len).text;

          for (guint change = 0; len > 0 && change <= n / 100; change++)
            text[g_rand_int_range (random, 0, len)] = 'b';
          keys[i] = i % 50 == 49 ? LG_CELL_NULL : (LgCell){ text, len, 0 };
        }
      lg_key_set_find_many (set, keys, n, found);
      lg_key_set_add_many (set, keys, n, added);
      for (guint i = 0; i < n; i++)
        {
          char *text = (char *) keys[i].text;
          guint32 id = LG_NO_ID;

          if (text != NULL && !g_hash_table_contains (numbers, text))
            g_hash_table_insert (numbers, text, GUINT_TO_POINTER (g_hash_table_size (numbers)));
          if (text != NULL)
            id = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, text));
          g_assert_cmpuint (added[i], ==, id);
          g_assert_cmpuint (found[i], ==, id < n_before ? id : LG_NO_ID);
        }
    }
}

static void
test_small_key_set_tells_short_keys_apart (void)
{
  g_autoptr (LgKeySet) set = lg_key_set_new (0);
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const guint n = 20000;
  LgCell *keys = lg_arena_array (arena, LgCell, n);
  guint32 *ids = lg_arena_array (arena, guint32, n);

  for (guint i = 0; i < n; i++)
    {
      char *text = lg_arena_alloc (arena, 10);

      for (guint place = 0; place < 10; place++)
        text[place] = "\0\1a"[g_rand_int_range (random, 0, 3)];
      keys[i] = i % 50 == 49 ? LG_CELL_NULL : (LgCell){ text, i % 11, 0 };
    }
  lg_key_set_add_many (set, keys, 300, ids);
  lg_key_set_find_many (set, keys, n, ids);
  for (guint i = 0; i < n; i++)
    g_assert_cmpuint (ids[i], ==, lg_key_set_find (set, keys[i]));
}

static void
test_row_list_spills_and_grows_again (void)
{
  g_autoptr (LgRowList) list = lg_row_list_new (3);
  g_autofree char *wide = g_strnfill (100000, 'w');
  LgCell cells[3];

  for (guint round = 1; round <= 2; round++)
    {
      for (guint i = 0; i < 300; i++)
        lg_row_list_append (list,
                            (LgCell[]){ { wide, 100000 - i, 0 }, LG_CELL_NULL, { "", 0, 0 } });
      g_assert_true (lg_row_list_seal (list, NULL));
      g_assert_cmpuint (lg_row_list_get_n_rows (list), ==, 300 * round);
      for (guint i = 0; i < 300 * round; i++)
        {
          lg_row_list_get (list, i, cells);
          g_assert_cmpuint (strlen (cells[0].text), ==, 100000 - i % 300);
          g_assert_null (cells[1].text);
          g_assert_cmpstr (cells[2].text, ==, "");
        }
    }
}

/* Project files hold these bytes and this hash. */
static void
test_packed_rows_keep_their_format (void)
{
  const LgCell cells[] = { { "ab", 2, 0 }, LG_CELL_NULL };
  LgCell unpacked[2];
  char packed[32];
  gsize size = lg_row_pack (cells, 2, packed);

  g_assert_cmpmem (packed, size, "\003ab\0\0", 5);
  g_assert_cmphex (lg_row_hash ("", 0).low, ==, G_GUINT64_CONSTANT (0x6001C324468D497F));
  for (gsize cut = 0; cut < size; cut++)
    g_assert_null (lg_row_unpack (packed, packed + cut, unpacked, 2));
}

static char *
join_column (LgListing *view)
{
  g_autoptr (LgListing) listing = view;
  GString *text = g_string_new (NULL);
  LgCell cell;

  for (guint32 i = 0; i < lg_listing_get_n_rows (listing); i++)
    {
      lg_listing_get_row (listing, i, &cell);
      g_string_append_printf (text, "%s:%u ", cell.text != NULL ? cell.text : "-",
                              lg_listing_get_origin (listing, i));
    }
  return g_string_free (text, FALSE);
}

static void
test_listing_sorts_and_searches (void)
{
  const char *texts[] = { "10", NULL, "Été", "9", "b", "A" };
  g_autoptr (LgRowList) rows = lg_row_list_new (1);
  g_autoptr (LgListing) listing = NULL;
  g_autofree char *up = NULL, *down = NULL, *found = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    lg_row_list_append (rows, (LgCell[]){ lg_cell_from_string (texts[i]) });
  g_assert_true (lg_row_list_seal (rows, NULL));
  listing = lg_listing_new_for_rows ((const char *[]){ "v", NULL }, NULL, rows);
  up = join_column (lg_listing_sort (listing, 0, FALSE, NULL, NULL));
  down = join_column (lg_listing_sort (listing, 0, TRUE, NULL, NULL));
  found = join_column (lg_listing_search (listing, "éT", NULL, NULL));
  g_assert_cmpstr (up, ==, "9:3 10:0 A:5 b:4 Été:2 -:1 ");
  g_assert_cmpstr (down, ==, "Été:2 b:4 A:5 10:0 9:3 -:1 ");
  g_assert_cmpstr (found, ==, "Été:2 ");
}

static void
test_row_diff_finds_each_changed_cell (void)
{
  enum
  {
    N_CELLS = 6
  };
  g_autofree char *long_text = g_strnfill (300, 'a');
  const char *texts[] = { NULL,     "", "a", "b", "aaaaaaaaab", long_text + 173, long_text + 174,
                          long_text };
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);
  g_autoptr (LgRowList) rows = lg_row_list_new (N_CELLS);

  for (guint32 row = 0; row < 10000; row += 2)
    {
      LgCell before[N_CELLS], after[N_CELLS];
      LgCellChange changes[N_CELLS];
      guint n_seen = 0;

      for (guint i = 0; i < N_CELLS; i++)
        {
          before[i] = lg_cell_from_string (texts[g_rand_int (chance) % G_N_ELEMENTS (texts)]);
          after[i] = g_rand_boolean (chance)
                         ? before[i]
                         : lg_cell_from_string (texts[g_rand_int (chance) % G_N_ELEMENTS (texts)]);
        }
      lg_row_list_append (rows, before);
      lg_row_list_append (rows, after);
      g_assert_true (lg_row_list_seal (rows, NULL));

      guint n_changes = lg_row_list_diff (rows, row, row + 1, changes);
      for (guint i = 0; i < N_CELLS; i++)
        if (!lg_cell_equal (before[i], after[i]))
          {
            g_assert_cmpuint (n_seen, <, n_changes);
            g_assert_cmpuint (changes[n_seen].column, ==, i);
            g_assert_true (lg_cell_equal (changes[n_seen].old_value, before[i]));
            g_assert_true (lg_cell_equal (changes[n_seen++].new_value, after[i]));
          }
      g_assert_cmpuint (n_seen, ==, n_changes);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/key-set/agrees-with-a-hash-table", test_key_set_agrees_with_a_hash_table);
  g_test_add_func ("/key-set/short-keys", test_small_key_set_tells_short_keys_apart);
  g_test_add_func ("/key-set/numbers-distinct-keys", test_key_set_numbers_distinct_keys);
  g_test_add_func ("/row-list/spills-and-grows-again", test_row_list_spills_and_grows_again);
  g_test_add_func ("/row-list/diff", test_row_diff_finds_each_changed_cell);
  g_test_add_func ("/row/keeps-its-format", test_packed_rows_keep_their_format);
  g_test_add_func ("/listing/sorts-and-searches", test_listing_sorts_and_searches);
  return g_test_run ();
}
