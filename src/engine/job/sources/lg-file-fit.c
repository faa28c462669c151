#include "job/sources/lg-file-fit-private.h"

#include <fnmatch.h>

#include "job/sources/lg-periods.h"
#include "report/lg-report.h"

/* Any file with as many columns would fit one that has no headers. */
#define LIKENESS_WITHOUT_HEADERS 0.6

static GHashTable *
names_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static gboolean
has_name (GHashTable *names, const char *name)
{
  g_autofree char *key = lg_text_dup_header_key (name);

  return g_hash_table_contains (names, key);
}

static void
add_map (GHashTable *known, const GPtrArray *map)
{
  for (guint i = 0; i < map->len; i++)
    {
      const LgMapping *mapping = map->pdata[i];

      g_hash_table_insert (known, lg_text_dup_header_key (mapping->header), mapping->column);
    }
}

/* Returns: (transfer full): for each header key, the column that it gives, or NULL for none. */
static GHashTable *
list_known_headers (const LgTable *table, const LgInput *input)
{
  GHashTable *known = names_new ();

  for (guint i = 0; i < table->columns->len; i++)
    g_hash_table_insert (known, lg_text_dup_header_key (lg_table_get_column (table, i)->name),
                         lg_table_get_column (table, i)->name);
  if (input != NULL && input->custom_key->name != NULL)
    g_hash_table_insert (known, lg_text_dup_header_key (input->custom_key->name),
                         table->key->len == 1 ? table->key->pdata[0] : NULL);
  add_map (known, table->map);
  if (input != NULL)
    add_map (known, input->map);
  return known;
}

/* Adds the columns that transforms make of @name. Returns: whether there are any. */
static gboolean
add_transformed (GHashTable *brought, const LgInput *input, const char *name, LgPoint at)
{
  gboolean is_read = FALSE;

  for (guint i = 0; input != NULL && i < input->transforms->len; i++)
    {
      const LgTransform *transform = input->transforms->pdata[i];

      if (transform->at == at && lg_sql_mentions (transform->expression, name))
        {
          g_hash_table_add (brought, transform->column);
          is_read = TRUE;
        }
    }
  return is_read;
}

/* A source that expects headers of its own has not sent a file without them. */
static guint
count_absent (const LgInput *input, const LgHeaderRow *row)
{
  g_autoptr (GHashTable) present = names_new ();
  guint n_absent = 0;

  if (input == NULL)
    return 0;
  for (GStrv header = row->headers; *header != NULL; header++)
    g_hash_table_add (present, lg_text_dup_header_key (*header));
  for (guint i = 0; i < input->map->len; i++)
    n_absent += !has_name (present, ((const LgMapping *) input->map->pdata[i])->header);
  /* A map may also hold the headers of earlier years. */
  if (n_absent < input->map->len)
    n_absent = 0;
  return n_absent
         + (input->custom_key->name != NULL && !has_name (present, input->custom_key->name));
}

LgFileFit
lg_file_fit_measure (const LgTable *table, const LgInput *input, const LgHeaderRow *row)
{
  g_autoptr (GHashTable) known = list_known_headers (table, input);
  g_autoptr (GHashTable) brought = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_headers = g_strv_length (row->headers), n_known = 0, n_ours = 0;
  LgFileFit fit = { 0, table->key->len > 0 };

  for (guint i = 0; i < n_headers; i++)
    {
      g_autofree char *key = lg_text_dup_header_key (row->headers[i]);
      gpointer column = NULL;
      gboolean is_known = g_hash_table_lookup_extended (known, key, NULL, &column);

      n_ours += g_str_equal (row->headers[i], LG_ROW_HEADER)
                || g_str_equal (row->headers[i], LG_REASONS_HEADER);
      n_known += add_transformed (brought, input, row->headers[i], LG_POINT_RAW) || is_known;
      if (column != NULL)
        {
          g_hash_table_add (brought, column);
          add_transformed (brought, input, column, LG_POINT_MAPPED);
        }
    }
  for (guint i = 0; i < table->key->len; i++)
    fit.brings_key &= g_hash_table_contains (brought, table->key->pdata[i]);
  fit.likeness = (double) (n_known + g_hash_table_size (brought))
                 / MAX (table->columns->len + n_headers - n_ours + count_absent (input, row), 1);
  if (row->are_made_up)
    return (LgFileFit){ LIKENESS_WITHOUT_HEADERS
                        * (n_known > 0 ? fit.likeness : n_headers == table->columns->len) };
  return fit;
}

gboolean
lg_input_suits_name (const LgInput *input, const char *path)
{
  if (input->file == NULL)
    return FALSE;

  g_autofree char *pattern = g_path_get_basename (input->file);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *usual = lg_file_name_dup_series (pattern);
  g_autofree char *series = lg_file_name_dup_series (name);

  /* Such a pattern as *.csv says nothing of who sent a file. */
  return *usual != '\0'
         && (g_str_equal (usual, series) || fnmatch (pattern, name, FNM_CASEFOLD) == 0);
}
