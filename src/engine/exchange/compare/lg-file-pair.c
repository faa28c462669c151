/* Two extracts, and the columns, types and key that they share. */
#include "exchange/compare/lg-file-pair-private.h"

#include "exchange/suggest/lg-suggest.h"

static void
pair_clear (gpointer data)
{
  LgFilePair *pair = data;

  for (LgFileSide *side = pair->sides; side < pair->sides + 2; side++)
    {
      g_free (side->name);
      g_clear_pointer (&side->unshared, g_ptr_array_unref);
      g_clear_pointer (&side->columns, g_hash_table_unref);
      g_clear_pointer (&side->profile, lg_profile_free);
      g_clear_pointer (&side->reader, lg_reader_free);
      g_clear_pointer (&side->settings, lg_read_settings_free);
      g_clear_pointer (&side->extract, lg_extract_unref);
    }
  g_clear_pointer (&pair->table, lg_table_free);
}

LgFilePair *
lg_file_pair_ref (LgFilePair *pair)
{
  return g_atomic_rc_box_acquire (pair);
}

void
lg_file_pair_unref (LgFilePair *pair)
{
  g_atomic_rc_box_release_full (pair, pair_clear);
}

const LgTable *
lg_file_pair_get_table (const LgFilePair *pair)
{
  return pair->table;
}

const LgLayout *
lg_file_pair_get_layout (const LgFilePair *pair, guint index)
{
  return lg_reader_get_layout (pair->sides[index].reader);
}

static gboolean
read_side (LgFileSide *side, const char *path, const LgReadSettings *settings,
           GCancellable *cancellable, GError **error)
{
  side->name = g_filename_display_basename (path);
  side->settings = lg_read_settings_new ();
  lg_read_settings_overlay (side->settings, settings);
  side->extract = lg_extract_open (path, cancellable, error);
  if (side->extract != NULL)
    side->reader = lg_reader_open (side->extract, side->settings, NULL, cancellable, error);
  if (side->reader != NULL)
    side->profile = lg_profile_new (side->reader, side->settings->time_zone,
                                    g_get_num_processors (), NULL, NULL, cancellable, error);
  if (side->profile == NULL)
    return FALSE;

  side->unshared = g_ptr_array_new ();
  side->columns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < side->profile->n_columns; i++)
    g_hash_table_insert (side->columns, lg_text_dup_header_key (side->profile->columns[i].name),
                         &side->profile->columns[i]);
  return TRUE;
}

const LgColumnProfile *
lg_file_side_find_column (const LgFileSide *side, const char *header)
{
  g_autofree char *key = lg_text_dup_header_key (header);

  return g_hash_table_lookup (side->columns, key);
}

/* A value that did not fit would reject its row, which would then pass for added or unchanged. */
static LgType
choose_type (const LgColumnProfile *earlier, const LgColumnProfile *later)
{
  if (earlier->n_strays + later->n_strays > 0 || earlier->two_readings != NULL
      || later->two_readings != NULL)
    return LG_TYPE_TEXT;
  if (earlier->type == later->type)
    return earlier->type;
  return lg_type_is_number (earlier->type) && lg_type_is_number (later->type) ? LG_TYPE_DECIMAL
                                                                              : LG_TYPE_TEXT;
}

static void
share_columns (LgFilePair *pair)
{
  for (guint i = 0; i < 2; i++)
    {
      LgFileSide *side = &pair->sides[i];

      for (guint j = 0; j < side->profile->n_columns; j++)
        {
          const LgColumnProfile *column = &side->profile->columns[j];
          const LgColumnProfile *other =
              lg_file_side_find_column (&pair->sides[1 - i], column->name);

          if (other == NULL)
            g_ptr_array_add (side->unshared, column->name);
          else if (i == 0)
            g_ptr_array_add (pair->table->columns,
                             lg_column_new (column->name, choose_type (column, other)));
        }
    }
}

static void
suggest_key (LgFilePair *pair, const LgFileSide *side)
{
  const GArray *key = side->profile->key;

  for (guint i = 0; i < key->len; i++)
    {
      const char *header = side->profile->columns[g_array_index (key, guint, i)].name;
      const LgColumnProfile *earlier = lg_file_side_find_column (&pair->sides[0], header);

      if (earlier == NULL || lg_file_side_find_column (&pair->sides[1], header) == NULL)
        {
          g_ptr_array_set_size (pair->table->key, 0);
          return;
        }
      g_ptr_array_add (pair->table->key, g_strdup (earlier->name));
    }
}

LgFilePair *
lg_file_pair_new (const char *const paths[2], LgReadSettings *const settings[2],
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (LgFilePair) pair = g_atomic_rc_box_new0 (LgFilePair);
  g_autofree char *name = lg_suggest_table_name (paths[1]);
  LgFileSide *sides = pair->sides;

  for (guint i = 0; i < 2; i++)
    if (!read_side (&sides[i], paths[i], settings[i], cancellable, error))
      return NULL;
  pair->table = lg_table_new (name);
  share_columns (pair);
  for (guint i = 0; i < 2 && pair->table->key->len == 0; i++)
    suggest_key (pair, &sides[i]);
  return g_steal_pointer (&pair);
}
