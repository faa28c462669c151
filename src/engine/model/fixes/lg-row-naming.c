#include "model/fixes/lg-row-naming.h"

#include "model/lg-column-spelling.h"

guint
lg_headers_find_listed (const GPtrArray *headers, const char *column)
{
  for (guint i = 0; column != NULL && i < headers->len; i++)
    if (g_strcmp0 (((const LgMapping *) headers->pdata[i])->column, column) == 0)
      return i + 1;
  return 0;
}

typedef struct
{
  guint listed;
  LgSpelling spelling;
} KeyPart;

/* 7 and 007 are one key where it is a number. */
static LgCell
pack_key (const KeyPart *parts, guint n_parts, const LgCell *cells, LgArena *arena)
{
  LgCell *values = lg_arena_array (arena, LgCell, n_parts);

  for (guint i = 0; i < n_parts; i++)
    if (cells[parts[i].listed].text == NULL
        || lg_spelling_parse (&parts[i].spelling, cells[parts[i].listed], arena, &values[i])
               != LG_PROBLEM_NONE)
      values[i] = cells[parts[i].listed];
  return lg_key_pack (values, n_parts, arena);
}

static gboolean
has_own_key (const LgTable *table, const GPtrArray *headers, const LgListing *sent, guint32 origin,
             const LgCell *own)
{
  g_autofree KeyPart *parts = g_new (KeyPart, table->key->len);
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (sent));
  g_autoptr (LgArena) kept = lg_arena_new ();
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell key;

  for (guint i = 0; i < table->key->len; i++)
    {
      const char *name = table->key->pdata[i];

      parts[i].listed = lg_headers_find_listed (headers, name);
      parts[i].spelling = lg_column_get_spelling (
          lg_table_get_column (table, lg_table_find_column (table, name)), table, 0);
      if (parts[i].listed == 0 || own[parts[i].listed].len == 0)
        return FALSE;
    }
  key = pack_key (parts, table->key->len, own, kept);
  for (guint32 row = 0; row < lg_listing_get_n_rows (sent); row++)
    {
      lg_listing_get_row (sent, row, cells);
      if (row != origin && lg_cell_equal (key, pack_key (parts, table->key->len, cells, arena)))
        return FALSE;
      lg_arena_reset (arena);
    }
  return TRUE;
}

void
lg_fix_name_row (LgFix *fix, const LgTable *table, const GPtrArray *headers, const LgListing *sent,
                 guint32 origin)
{
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (sent));

  lg_listing_get_row (sent, origin, cells);
  if (table->key->len == 0 || !has_own_key (table, headers, sent, origin, cells))
    {
      lg_fix_name_row_by_content (fix, headers, sent, origin);
      return;
    }
  for (guint i = 0; i < table->key->len; i++)
    g_ptr_array_add (fix->key, lg_cell_dup_string (
                                   cells[lg_headers_find_listed (headers, table->key->pdata[i])]));
}

void
lg_fix_name_row_by_content (LgFix *fix, const GPtrArray *headers, const LgListing *sent,
                            guint32 origin)
{
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (sent));

  lg_listing_get_row (sent, origin, cells);
  for (guint i = 0; i < headers->len; i++)
    {
      const char *column = ((const LgMapping *) headers->pdata[i])->column;
      LgSentCell *cell;

      if (lg_headers_find_listed (headers, column) != i + 1)
        continue;
      cell = lg_sent_cell_new (column);
      cell->value = lg_cell_dup_string (cells[i + 1]);
      g_ptr_array_add (fix->row, cell);
    }
}
