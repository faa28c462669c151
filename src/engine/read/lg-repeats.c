/* Files that were joined have their header, and their titles, again among the rows. */
#include "read/lg-clean-private.h"
#include "read/lg-header-private.h"

#include <glib/gi18n-lib.h>

#define N_SLOTS 4096u
#define MAX_TITLE_HEIGHT 64u

/* A header is looked for in this many columns, as a later file may have renamed its first. */
#define N_WATCHED_COLUMNS 2u

struct _LgRepeats
{
  const LgSampleRow *header;
  GHashTable *places;  /* a name's key -> 1 + its column; names that are numbers are left out */
  gboolean is_certain; /* it has a name that was expected, so it is no record taken for a header */
  guint8 slots[N_SLOTS]; /* lets nearly every row pass without a comparison */
  guint64 lengths[256];  /* coarser and quicker: by a cell's first byte, a bit for each length */
};

typedef enum
{
  REPEATS_NOTHING,
  REPEATS_TITLE,
  REPEATS_HEADER,
  REPEATS_WITH_CHANGES,
} Repetition;

/* The same for letters that differ only in case. */
static inline guint
fold_byte (guchar byte)
{
  return MIN (byte, 0x80) | 0x20;
}

static inline guint
find_slot (LgCell cell)
{
  return ((fold_byte (cell.text[0]) * 37 + fold_byte (cell.text[cell.len - 1])) * 37 + cell.len)
         % N_SLOTS;
}

static void
make_known (LgRepeats *repeats, LgCell cell)
{
  if (cell.len == 0)
    return;
  repeats->slots[find_slot (cell)] = TRUE;
  for (guint byte = 0; byte < G_N_ELEMENTS (repeats->lengths); byte++)
    if (fold_byte (byte) == fold_byte (cell.text[0]))
      repeats->lengths[byte] |= G_GUINT64_CONSTANT (1) << cell.len % 64;
}

static inline gboolean
is_plainly_unknown (const LgRepeats *repeats, LgCell trimmed)
{
  return trimmed.len > 0 && !(repeats->lengths[(guchar) trimmed.text[0]] >> trimmed.len % 64 & 1);
}

/* After a byte order mark, which is trimmed, a quote is read as data. */
static inline LgCell
get_bare (LgCell cell, gboolean is_trimmed)
{
  if (!is_trimmed && cell.len > 0)
    cell = lg_cell_trim (cell);
  if (G_UNLIKELY (cell.len >= 2 && cell.text[0] == '"' && cell.text[cell.len - 1] == '"'))
    return lg_text_trim ((LgCell){ cell.text + 1, cell.len - 2, 0 });
  return cell;
}

static inline gboolean
may_be_known (const LgRepeats *repeats, LgCell bare)
{
  return bare.len > 0 && repeats->slots[find_slot (bare)];
}

static char *
dup_key (LgCell cell)
{
  g_autofree char *text = cell.len > 0 ? lg_cell_dup_string (cell) : g_strdup ("");

  return lg_text_dup_header_key (text);
}

LgRepeats *
lg_repeats_new (const LgSampleRow *header, const char *const *expected)
{
  LgRepeats *repeats = g_new0 (LgRepeats, 1);

  repeats->header = header;
  repeats->places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  repeats->is_certain = lg_sample_count_matches (header, expected) > 0;
  for (guint column = 0; column < header->extent; column++)
    {
      LgCell name = lg_sample_row_get_cell (header, column);

      if (name.len > 0 && lg_cell_get_look (name) < LG_LOOK_NUMBER)
        g_hash_table_insert (repeats->places, dup_key (name), GUINT_TO_POINTER (column + 1));
    }
  for (const LgSampleRow *row = lg_sample_get (header->sample, 0); row <= header; row++)
    for (guint column = 0; column < row->extent; column++)
      make_known (repeats, lg_sample_row_get_cell (row, column));
  repeats->lengths['"'] = G_MAXUINT64;
  return repeats;
}

void
lg_repeats_free (LgRepeats *repeats)
{
  g_hash_table_unref (repeats->places);
  g_free (repeats);
}

/* Returns: how many of the header's names are among @cells. */
static guint
count_names (const LgRepeats *repeats, const LgCell *cells, guint n_cells)
{
  g_autoptr (GHashTable) found = g_hash_table_new (NULL, NULL);

  for (guint column = 0; column < n_cells; column++)
    {
      g_autofree char *key = dup_key (cells[column]);
      gpointer place = g_hash_table_lookup (repeats->places, key);

      if (place != NULL)
        g_hash_table_add (found, place);
    }
  return g_hash_table_size (found);
}

gboolean
lg_repeats_has_name (const LgRepeats *repeats, LgCell name)
{
  return count_names (repeats, &name, 1) > 0;
}

static gboolean
is_mostly (guint n_names, guint n_filled)
{
  return n_names > 1 && 2 * n_names > n_filled;
}

gboolean
lg_repeats_is_like_header (const LgRepeats *repeats, const LgSampleRow *row)
{
  g_autofree LgCell *cells = g_new (LgCell, row->extent + 1);
  guint n_names;

  for (guint column = 0; column < row->extent; column++)
    cells[column] = lg_sample_row_get_cell (row, column);
  n_names = count_names (repeats, cells, row->extent);
  return is_mostly (n_names, row->n_filled) || n_names == repeats->header->n_filled;
}

static gboolean
is_same_row (const LgSampleRow *row, const LgCell *cells, guint n_cells, gboolean in_any_case)
{
  for (guint column = 0; column < MAX (n_cells, row->extent); column++)
    {
      LgCell cell = column < n_cells && cells[column].len > 0 ? cells[column] : LG_CELL_NULL;
      LgCell known = lg_sample_row_get_cell (row, column);
      g_autofree char *key = NULL;
      g_autofree char *known_key = NULL;

      if (lg_cell_equal (cell, known))
        continue;
      if (!in_any_case || !g_str_equal (key = dup_key (cell), known_key = dup_key (known)))
        return FALSE;
    }
  return TRUE;
}

/* @cells has room for a row of the batch. */
static Repetition
compare_row (const LgRepeats *repeats, const LgBatch *batch, guint row, LgCell *cells)
{
  const LgSampleRow *header = repeats->header;
  gboolean is_whole = !(batch->records[row].flags & LG_RECORD_EXTRA_CELLS);
  guint n_filled = 0, n_known = 0, n_names;

  for (guint column = 0; column < batch->n_columns; column++)
    {
      cells[column] = get_bare (lg_batch_column (batch, column)[row], FALSE);
      n_filled += cells[column].len > 0;
      n_known += may_be_known (repeats, cells[column]);
    }

  /* A record can equal a header that is all numbers. */
  if (2 * n_known <= n_filled || g_hash_table_size (repeats->places) == 0)
    return REPEATS_NOTHING;
  if (is_whole && is_same_row (header, cells, batch->n_columns, header->n_filled > 1))
    return REPEATS_HEADER;
  for (const LgSampleRow *title = lg_sample_get (header->sample, 0); title < header; title++)
    if (is_whole && (title->n_filled < header->n_filled || title->is_header_part)
        && is_same_row (title, cells, batch->n_columns, FALSE))
      return REPEATS_TITLE;
  n_names = count_names (repeats, cells, batch->n_columns);
  return is_mostly (n_names, n_filled) && (repeats->is_certain || n_names == header->n_filled)
             ? REPEATS_WITH_CHANGES
             : REPEATS_NOTHING;
}

/* Returns: the first row from @row on that may repeat something, or @end. */
static guint
find_suspect (const LgRepeats *repeats, const LgBatch *batch, gboolean is_trimmed, guint row,
              guint end)
{
  const LgCell *first = lg_batch_column (batch, 0);
  const LgCell *second = lg_batch_column (batch, MIN (N_WATCHED_COLUMNS, batch->n_columns) - 1);

  for (; row < end; row++)
    {
      if (G_LIKELY (is_trimmed && is_plainly_unknown (repeats, first[row])
                    && is_plainly_unknown (repeats, second[row])))
        continue;
      if (may_be_known (repeats, get_bare (first[row], is_trimmed))
          || may_be_known (repeats, get_bare (second[row], is_trimmed))
          || (first[row].len == 0 && second[row].len == 0))
        break;
    }
  return row;
}

void
lg_batch_move_rows (LgBatch *batch, guint to, guint from, guint n_rows)
{
  if (to == from)
    return;
  memmove (batch->records + to, batch->records + from, n_rows * sizeof (LgRecord));
  for (guint column = 0; column < batch->n_columns; column++)
    memmove (lg_batch_column (batch, column) + to, lg_batch_column (batch, column) + from,
             n_rows * sizeof (LgCell));
}

static gboolean
is_filled_like (const LgSampleRow *title, const LgBatch *batch, guint row)
{
  for (guint column = 0; column < batch->n_columns; column++)
    if (lg_cell_is_blank (lg_batch_column (batch, column)[row])
        != (lg_sample_row_get_cell (title, column).len == 0))
      return FALSE;
  return TRUE;
}

static void
remember_last_kept (const LgRepeats *repeats, const LgBatch *batch, guint n_kept,
                    LgRepeatsSeen *seen)
{
  const LgSampleRow *header = repeats->header;

  if (n_kept == 0)
    return;
  seen->last_kept = batch->records[n_kept - 1].row;
  seen->title_heights = 0;
  for (const LgSampleRow *title = lg_sample_get (header->sample, 0); title < header; title++)
    {
      guint32 height = header->position.row - title->position.row;

      if (height < MAX_TITLE_HEIGHT && !title->is_header_part
          && !(batch->records[n_kept - 1].flags & LG_RECORD_BROKEN)
          && title->n_filled < header->n_filled && is_filled_like (title, batch, n_kept - 1))
        seen->title_heights |= G_GUINT64_CONSTANT (1) << height;
    }
}

/* A later file's title may name another day. It cannot be told from a record that is mostly empty,
 * so it is neither stored nor skipped. */
static gboolean
check_title (const LgReader *reader, const LgRepeatsSeen *seen, guint32 header_row, GError **error)
{
  guint32 height = header_row - seen->last_kept;

  if (height >= MAX_TITLE_HEIGHT || !(seen->title_heights >> height & 1))
    return TRUE;
  return lg_fail (
      error, LG_READ_ERROR, LG_READ_ERROR_DAMAGED,
      _ ("%s, row %u: this may be data, or a title of the second header in row %u. Remove it if "
         "it is a title; otherwise remove that header."),
      reader->name, seen->last_kept, header_row);
}

gboolean
lg_reader_drop_repeats (const LgReader *reader, LgCursor *cursor, guint32 n_wanted,
                        LgRepeatsSeen *seen, GError **error)
{
  const LgRepeats *repeats = reader->repeats;
  LgBatch *batch = cursor->batch;
  LgCell *cells = NULL;
  guint n_kept = 0;

  if (repeats == NULL || batch->n_rows == 0 || batch->n_columns == 0)
    return TRUE;
  for (guint row = 0; row < batch->n_rows; row++)
    {
      guint suspect = find_suspect (repeats, batch, cursor->trim, row, batch->n_rows);
      Repetition repetition = REPEATS_NOTHING;

      lg_batch_move_rows (batch, n_kept, row, suspect - row);
      n_kept += suspect - row;
      row = suspect;
      if (row == batch->n_rows)
        break;
      if (cells == NULL)
        cells = lg_arena_array (batch->arena, LgCell, batch->n_columns);
      if (n_kept < n_wanted)
        repetition = compare_row (repeats, batch, row, cells);
      if (repetition == REPEATS_WITH_CHANGES)
        return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_DAMAGED,
                        _ ("%s, row %u: this is a second header, and its columns are not those of "
                           "the header in row %u. Split the file here, and load each part by "
                           "itself."),
                        reader->name, batch->records[row].row, repeats->header->position.row);
      if (repetition == REPEATS_HEADER)
        {
          seen->last_header = batch->records[row].row;
          remember_last_kept (repeats, batch, n_kept, seen);
          if (!check_title (reader, seen, batch->records[row].row, error))
            return FALSE;
        }
      if (repetition == REPEATS_NOTHING)
        lg_batch_move_rows (batch, n_kept++, row, 1);
    }
  remember_last_kept (repeats, batch, n_kept, seen);
  seen->n_dropped += batch->n_rows - n_kept;
  batch->n_rows = n_kept;
  return TRUE;
}
