/* Rows that are packed down their columns have the bytes of those packed one by one. */
#include "lg-test-support.h"
#include "value/lg-row-packer.h"

#define N_COLUMNS 5
#define N_ROWS 200

static void
test_every_length (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (23);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) buffer = g_string_new (NULL);
  LgCell cells[N_COLUMNS][N_ROWS];
  LgCell *columns[N_COLUMNS];

  for (guint column = 0; column < N_COLUMNS; column++)
    for (guint row = 0; row < N_ROWS; row++)
      {
        guint32 len = column == 2 ? row : (guint32) g_rand_int_range (dice, 0, 40);
        char *text = g_malloc (MAX (len, 1));

        for (guint32 i = 0; i < len; i++)
          text[i] = (char) g_rand_int_range (dice, 1, 256);
        g_ptr_array_add (texts, text);
        cells[column][row] = column != 2 && len == 39 ? LG_CELL_NULL : (LgCell){ text, len, 0 };
        columns[column] = cells[column];
      }
  for (guint first = 0; first < N_ROWS; first += LG_ROWS_PACKED_TOGETHER)
    {
      guint n_rows = MIN (LG_ROWS_PACKED_TOGETHER, N_ROWS - first);
      LgCell packed[LG_ROWS_PACKED_TOGETHER];

      lg_rows_pack (columns, N_COLUMNS, first, n_rows, buffer, packed);
      for (guint i = 0; i < n_rows; i++)
        {
          LgCell row[N_COLUMNS];
          char expected[512];

          for (guint column = 0; column < N_COLUMNS; column++)
            row[column] = cells[column][first + i];

          gsize size = lg_row_pack (row, N_COLUMNS, expected);
          g_assert_cmpmem (packed[i].text, packed[i].len, expected, size);
        }
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/row-packer/every-length", test_every_length);
  return g_test_run ();
}
