/* Tells the reader whether some cells, which it would not give as a record, are one of the table's.
 */
#include "job/stages/lg-recognise-private.h"

/* As at the first reading, so that every later one finds the same records. */
static LgProblem
read_cell (const LgLoad *load, guint column, LgCell cell, LgArena *arena, LgCell *value)
{
  LgSpelling spelling = load->binding.spellings[column];

  spelling.settled = 0;
  return lg_spelling_parse (&spelling, cell, arena, value);
}

guint32
lg_load_find_stored_row (const LgLoad *load, const LgCell *cells, LgArena *arena)
{
  const GArray *key = load->plan->key;
  LgCell *parts = lg_arena_array (arena, LgCell, key->len + 1);

  /* Custom keys are claimed in a reading that comes before the stored rows are known. */
  if (load->n_stored == 0 || !load->binding.has_keys || load->binding.side_header >= 0)
    return LG_NO_ID;
  for (guint i = 0; i < key->len; i++)
    {
      guint column = lg_columns_get (key, i);
      int header = load->binding.header_of[column];

      if (header < 0 || cells[header].text == NULL
          || read_cell (load, column, cells[header], arena, &parts[i]) != LG_PROBLEM_NONE)
        return LG_NO_ID;
    }
  return lg_key_set_find (load->stored->keys, lg_key_pack (parts, key->len, arena));
}

static LgRecognition
recognise (const LgCell *cells, LgArena *arena, gpointer data)
{
  const LgLoad *load = data;
  int balance = 0;

  if (lg_load_find_stored_row (load, cells, arena) != LG_NO_ID)
    return LG_RECOGNISED_KEY;
  for (guint column = 0; column < load->n_columns && load->binding.side_header < 0; column++)
    {
      int header = load->binding.header_of[column];
      LgCell value;

      if (header >= 0 && cells[header].text != NULL
          && load->binding.spellings[column].type != LG_TYPE_TEXT)
        balance +=
            read_cell (load, column, cells[header], arena, &value) == LG_PROBLEM_INVALID ? -1 : 1;
    }
  return balance < 0 ? LG_RECOGNISED_MISFIT : LG_RECOGNISED_NOTHING;
}

gboolean
lg_load_lend_recogniser (LgLoad *load, GError **error)
{
  return lg_reader_set_recogniser (load->reader, recognise, load, error);
}
