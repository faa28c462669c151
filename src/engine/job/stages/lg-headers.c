/* Matching an extract's headers to a table's columns. */
#include "job/stages/lg-stages-private.h"

#include <glib/gi18n-lib.h>

#include "report/lg-report.h"

#define UNKNOWN (-1)
#define IGNORED (-2)

/* Maps a name to a column's index or IGNORED, by its exact spelling first. */
typedef struct
{
  GHashTable *exact;
  GHashTable *loose;
} Names;

static void
add_name (Names *names, const char *name, int column)
{
  g_hash_table_insert (names->exact, (gpointer) name, g_memdup2 (&column, sizeof column));
  g_hash_table_insert (names->loose, lg_text_dup_header_key (name),
                       g_memdup2 (&column, sizeof column));
}

static int
find_name (const Names *names, const char *header)
{
  g_autofree char *key = lg_text_dup_header_key (header);
  const int *column = g_hash_table_lookup (names->exact, header);

  if (column == NULL)
    column = g_hash_table_lookup (names->loose, key);
  return column != NULL ? *column : UNKNOWN;
}

static Names
names_new (void)
{
  return (Names){ g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free),
                  g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
}

static void
names_clear (Names *names)
{
  g_hash_table_unref (names->exact);
  g_hash_table_unref (names->loose);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Names, names_clear)

gboolean
lg_load_has_no_headers (const LgLoad *load)
{
  const LgLayout *layout = lg_reader_get_layout (load->reader);

  return layout->header_row == 0 && (layout->format->settings & LG_TAKES_HEADER_ROW);
}

gboolean
lg_load_goes_by_position (const LgLoad *load)
{
  const GPtrArray *map = load->result->input->map;
  const LgLayout *layout = lg_reader_get_layout (load->reader);

  if (!lg_load_has_no_headers (load))
    return FALSE;
  /* The map may hold only the earlier names of renamed columns. */
  for (guint m = 0; m < map->len; m++)
    for (guint i = 0; i < layout->n_columns; i++)
      if (lg_text_is_same_header (((const LgMapping *) map->pdata[m])->header, layout->headers[i]))
        return FALSE;
  return TRUE;
}

gboolean
lg_load_is_sent_back (const LgLoad *load)
{
  return lg_items_find (load->result->headers, LG_REASONS_HEADER) != NULL;
}

/* A transform of columns that did not come would turn stored values into nulls. */
static void
choose_transforms (LgLoad *load)
{
  GPtrArray *transforms = load->result->input->transforms;

  for (guint i = 0; i < transforms->len; i++)
    {
      const LgTransform *transform = transforms->pdata[i];

      if (transform->at != LG_POINT_MAPPED)
        (transform->at == LG_POINT_RAW
             ? load->binding.brought
             : load->binding.filled)[lg_table_find_column (load->table, transform->column)] = TRUE;
    }
  for (guint i = 0; i < transforms->len;)
    {
      const LgTransform *transform = transforms->pdata[i];
      guint n_read = 0, n_brought = 0;

      if (transform->at != LG_POINT_MAPPED)
        {
          i++;
          continue;
        }

      for (guint column = 0; column < load->n_columns; column++)
        if (lg_sql_mentions (transform->expression, lg_load_get_column_name (load, column)))
          {
            n_read++;
            n_brought += load->binding.brought[column];
          }
      if (n_brought < n_read)
        g_ptr_array_add (load->binding.notes,
                         g_strdup_printf (n_brought == 0
                                              ? _ ("The transform of “%s” did not run: none of the "
                                                   "columns that it reads is in the extract.")
                                              : _ ("The transform of “%s” reads a column that is "
                                                   "not in the extract, and sees it as empty."),
                                          transform->column));
      if (n_read > 0 && n_brought == 0)
        {
          g_ptr_array_remove_index (transforms, i);
          continue;
        }
      load->binding.brought[lg_table_find_column (load->table, transform->column)] = TRUE;
      i++;
    }
}

static gboolean
is_read_raw (const LgInput *input, const char *header)
{
  for (guint i = 0; i < input->transforms->len; i++)
    {
      const LgTransform *transform = input->transforms->pdata[i];

      if (transform->at == LG_POINT_RAW && lg_sql_mentions (transform->expression, header))
        return TRUE;
    }
  return FALSE;
}

static void
name_sides (const LgLoad *load, Names *columns, Names *sides)
{
  const char *custom_key = load->result->input->custom_key->name;

  if (load->job->policy->takes_pairs && load->plan->key->len > 0)
    {
      add_name (columns, "loser", (int) lg_columns_get (load->plan->key, 0));
      add_name (columns, "from", (int) lg_columns_get (load->plan->key, 0));
      add_name (sides, "survivor", IGNORED);
      add_name (sides, "to", IGNORED);
    }
  else if (custom_key != NULL)
    add_name (sides, custom_key, IGNORED);
}

/* With an unknown header about, the key was more likely renamed than left to be generated. */
static void
choose_key_source (LgLoad *load)
{
  int key = lg_table_get_single_key (load->table);

  if (key < 0 || load->binding.brought[key] || load->job->policy->takes_pairs)
    return;
  if (lg_load_needs_side (load))
    load->binding.brought[key] = TRUE;
  else if (lg_table_generates_key (load->table) && load->job->policy->adds_rows
           && !load->job->policy->deletes_lacking && load->result->unknown->len == 0)
    {
      load->binding.brought[key] = TRUE;
      g_ptr_array_add (
          load->binding.notes,
          g_strdup_printf (_ ("The extract lacks the generated key “%s”, so every row is new."),
                           lg_load_get_column_name (load, key)));
    }
}

static gboolean
is_missed (const LgLoad *load, guint column)
{
  const LgTable *table = load->table;
  const char *name = lg_load_get_column_name (load, column);

  /* Leaving these out is how a source asks for them to be inherited or downloaded. */
  if (load->result->unknown->len == 0
      && (load->result->input->download
          || (lg_table_inherits_column (table, name)
              && load->binding.brought[lg_table_find_column (table, table->inherit->from)])))
    return FALSE;
  return !load->binding.brought[column] && !load->binding.filled[column]
         && !lg_load_supplies_column (load, column)
         && g_strcmp0 (name, table->reference_data->link) != 0;
}

/* Returns: the column that the header at @place gives, IGNORED or UNKNOWN. */
static int
find_column (LgLoad *load, guint place, const Names *mapped, const Names *columns,
             const Names *sides)
{
  const LgInput *input = load->result->input;
  const char *header = lg_reader_get_layout (load->reader)->headers[place];
  gboolean is_side = load->binding.side_header < 0 && find_name (sides, header) != UNKNOWN;
  int column = find_name (mapped, header);

  if (is_side)
    load->binding.side_header = (int) place;
  if (column != UNKNOWN)
    return column;
  column = find_name (columns, header);

  /* The source's own “id” is not ours. */
  if (is_side && (column < 0 || lg_columns_contain (load->plan->key, column)))
    return IGNORED;
  if (column != UNKNOWN)
    return column;
  if (is_read_raw (input, header))
    return IGNORED;
  return lg_load_goes_by_position (load) && place < load->n_columns ? (int) place : UNKNOWN;
}

void
lg_load_map_headers (LgLoad *load)
{
  const LgLayout *layout = lg_reader_get_layout (load->reader);
  const LgInput *input = load->result->input;
  g_auto (Names) mapped = names_new ();
  g_auto (Names) columns = names_new ();
  g_auto (Names) sides = names_new ();

  add_name (&columns, LG_ROW_HEADER, IGNORED);
  add_name (&columns, LG_REASONS_HEADER, IGNORED);
  for (guint i = 0; i < load->n_columns; i++)
    add_name (&columns, lg_load_get_column_name (load, i), (int) i);
  name_sides (load, &columns, &sides);
  for (guint i = 0; i < input->map->len; i++)
    {
      const LgMapping *mapping = input->map->pdata[i];
      int column = lg_table_find_column (load->table, mapping->column);

      if (column >= 0 || mapping->column == NULL)
        add_name (&mapped, mapping->header, column >= 0 ? column : IGNORED);
    }

  for (guint i = 0; i < layout->n_columns; i++)
    {
      int column = find_column (load, i, &mapped, &columns, &sides);

      if (column == UNKNOWN)
        g_ptr_array_add (load->result->unknown, g_strdup (layout->headers[i]));
      if (column >= 0 && load->binding.header_of[column] < 0)
        load->binding.header_of[column] = (int) i;
      lg_table_result_add_header (load->result, layout->headers[i],
                                  column >= 0 ? lg_load_get_column_name (load, column) : NULL);
    }

  for (guint i = 0; i < load->n_columns; i++)
    load->binding.brought[i] = load->binding.header_of[i] >= 0;
  choose_transforms (load);
  choose_key_source (load);
  load->binding.has_keys =
      load->plan->key->len > 0 && (load->binding.side_header >= 0 || !lg_load_needs_side (load));
  for (guint i = 0; i < load->n_columns; i++)
    {
      const LgColumn *column = lg_table_get_column (load->table, i);
      gboolean in_key = lg_columns_contain (load->plan->key, i);

      if (!load->binding.brought[i] && (in_key || is_missed (load, i)))
        g_ptr_array_add (load->result->missing, g_strdup (column->name));
      load->binding.has_keys &= load->binding.brought[i] || !in_key;
    }
}
