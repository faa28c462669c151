/* Extracting only the rows updated since a source's last saved job.
 *
 * That job leaves a mark: the latest `updated` among its rows. It comes from the data, so the two
 * machines' clocks need not agree. More rows may yet get that very time, so the mark also has the
 * hashes of those that did, and only these are left out next time. */
#include "job/sources/lg-sources-private.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

#include "model/lg-model-private.h"

#define MARK_TYPE "(ssat)" /* what it is a mark of, the time, and the sorted hashes */

typedef struct
{
  int field;
  guint n_fields;
  LgSpelling spelling;
  LgArena *arena;
  LgCell now;

  LgCell since; /* null without a mark */
  const guint64 *old_hashes;
  gsize n_old_hashes;

  GString *latest;
  GArray *hashes; /* guint64, of the rows at latest */
  gboolean has_news;
} Filter;

static char *
dup_mark_name (const LgJob *job, const char *table)
{
  return lg_state_dup_name (table, "extracted", job->source->name);
}

void
lg_job_forget_increment (LgJob *job, const char *table)
{
  g_autofree char *name = dup_mark_name (job, table);

  g_hash_table_remove (job->state, name);
}

static int
compare_hashes (gconstpointer a, gconstpointer b)
{
  guint64 first = *(const guint64 *) a, second = *(const guint64 *) b;

  return (first > second) - (first < second);
}

static guint64
hash_row (const LgCell *cells, guint n_cells)
{
  guint64 hash = 0;

  for (guint i = 0; i < n_cells; i++)
    hash = XXH3_64bits_withSeed (cells[i].text, cells[i].len, hash + (cells[i].text != NULL));
  return hash;
}

/* A row whose time is missing or unreadable is kept, so that the job judges it. */
static gboolean
keep_row (const LgCell *cells, gpointer data)
{
  Filter *filter = data;
  LgCell text = cells[filter->field], time;
  int to_since, to_latest;
  guint64 hash;

  lg_arena_reset (filter->arena);
  if (text.text == NULL || (text = lg_text_trim (text)).len == 0)
    return TRUE;
  text.flags = cells[filter->field].flags;
  if (lg_spelling_parse (&filter->spelling, text, filter->arena, &time) != LG_PROBLEM_NONE)
    return TRUE;
  to_since =
      filter->since.text != NULL ? lg_value_compare (LG_TYPE_DATETIME, time, filter->since) : 1;

  /* A time in the future must not become the mark: it would hide every update until then. */
  if (to_since < 0 || lg_value_compare (LG_TYPE_DATETIME, time, filter->now) > 0)
    return to_since >= 0;

  hash = hash_row (cells, filter->n_fields);
  to_latest = lg_value_compare (LG_TYPE_DATETIME, time, lg_cell_from_string (filter->latest->str));
  if (to_latest > 0)
    {
      g_string_append_len (g_string_truncate (filter->latest, 0), time.text, time.len);
      g_array_set_size (filter->hashes, 0);
    }
  if (to_latest >= 0)
    g_array_append_val (filter->hashes, hash);
  if (to_since == 0 && filter->n_old_hashes > 0
      && bsearch (&hash, filter->old_hashes, filter->n_old_hashes, sizeof hash, compare_hashes))
    return FALSE;
  filter->has_news = TRUE;
  return TRUE;
}

/* Returns: the first of @fields that gives @column, or -1. */
static int
find_field (GStrv fields, const GPtrArray *map, const char *column)
{
  for (int i = 0; fields[i] != NULL; i++)
    {
      const LgMapping *mapping = lg_items_find (map, fields[i]);

      for (guint m = map->len; mapping == NULL && m-- > 0;)
        if (lg_text_is_same_header (lg_item_get_name (map->pdata[m]), fields[i]))
          mapping = map->pdata[m];
      if (mapping != NULL ? g_strcmp0 (mapping->column, column) == 0
                          : lg_text_is_same_header (fields[i], column))
        return i;
    }
  return -1;
}

/* A mark says nothing about the rows of another query or database, or of times read otherwise. */
static char *
dup_subject (const LgJob *job, const LgInput *input, const char *field, const char *format,
             const char *zone)
{
  g_autofree char *text =
      g_strjoin ("\n", lg_config_find_connection (job->config, input->connection)->address,
                 input->query, field, format != NULL ? format : "", zone != NULL ? zone : "", NULL);

  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
}

/* Sets @mark to NULL if there is none for @subject. */
static gboolean
load_mark (LgJob *job, const char *table, const char *subject, GVariant **mark, GError **error)
{
  g_autofree char *name = dup_mark_name (job, table);
  g_autoptr (GBytes) bytes = NULL;
  const char *marked;

  if (job->request->full)
    return TRUE;
  if (!lg_job_load_state (job, name, &bytes, error))
    return FALSE;
  if (bytes == NULL)
    return TRUE;
  *mark = g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (MARK_TYPE), bytes, FALSE));
  g_variant_get_child (*mark, 0, "&s", &marked);
  if (!g_str_equal (marked, subject))
    g_clear_pointer (mark, g_variant_unref);
  return TRUE;
}

static void
leave_mark (LgJob *job, const char *table, const char *subject, const Filter *filter)
{
  g_autoptr (GVariant) mark = NULL;

  /* A baseline's state takes effect, though it stores no row. */
  if (!filter->has_news || job->request->kind == LG_JOB_BASELINE)
    return;
  g_array_sort (filter->hashes, compare_hashes);
  mark = g_variant_ref_sink (
      g_variant_new ("(ss@at)", subject, filter->latest->str,
                     g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, filter->hashes->data,
                                                filter->hashes->len, sizeof (guint64))));
  g_hash_table_insert (job->state, dup_mark_name (job, table), g_variant_get_data_as_bytes (mark));
}

static gboolean
extract_since_mark (LgJob *job, const LgInput *input, LgDatabase *database, LgQuery *query,
                    const char *subject, Filter *filter, LgQueried *queried, GError **error)
{
  g_autofree char *name = lg_input_dup_query_name (input);
  g_autoptr (GVariant) mark = NULL;
  g_autoptr (GVariant) hashes = NULL;
  LgCell since;

  if (!load_mark (job, input->table, subject, &mark, error))
    return FALSE;
  if (mark != NULL)
    g_variant_get (mark, "(&s&s@at)", NULL, &query->since, &hashes);

  /* It goes into SQL, and the project file may have come from anyone. */
  if (mark != NULL
      && lg_spelling_parse (&(LgSpelling){ LG_TYPE_DATETIME }, lg_cell_from_string (query->since),
                            filter->arena, &since)
             == LG_PROBLEM_NONE
      && lg_cell_equal (since, lg_cell_from_string (query->since)))
    {
      filter->since = lg_cell_from_string (query->since);
      filter->old_hashes =
          g_variant_get_fixed_array (hashes, &filter->n_old_hashes, sizeof (guint64));
    }
  query->since = filter->since.text;
  queried->extract = lg_database_extract (database, name, query, keep_row, filter, error);
  if (queried->extract == NULL)
    return FALSE;
  if (query->since != NULL)
    queried->note =
        g_strdup_printf (_ ("Only rows updated since %s UTC were extracted."), query->since);
  else if (!job->request->full)
    queried->note = g_strdup (_ ("All rows were extracted: no saved job has marked where this "
                                 "query left off."));
  leave_mark (job, input->table, subject, filter);
  return TRUE;
}

gboolean
lg_job_extract_increment (LgJob *job, const LgInput *input, LgDatabase *database,
                          LgQueried *queried, GError **error)
{
  const LgTable *table = lg_config_find_table (job->config, input->table);
  const LgColumn *column = lg_items_find (table->columns, input->dataset->updated);
  g_autoptr (LgInput) settings = lg_job_combine_settings (job, table, NULL);
  const char *zone_name = settings->read->time_zone;
  g_autoptr (GTimeZone) zone = zone_name != NULL ? lg_time_zone_new (zone_name, NULL) : NULL;
  g_auto (GStrv) fields = lg_database_describe (database, input->query, error);
  g_autoptr (LgArena) row_arena = lg_arena_new ();
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GString) latest = g_string_new (NULL);
  g_autoptr (GArray) hashes = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autofree char *subject = NULL;
  Filter filter = { .spelling = { LG_TYPE_DATETIME, column->format, 0, zone },
                    .arena = row_arena,
                    .now = lg_datetime_from_unix (job->now, arena),
                    .latest = latest,
                    .hashes = hashes };

  if (fields == NULL)
    return FALSE;
  if (job->result->strategy == LG_STRATEGY_REPLACE && !job->request->full)
    return lg_job_refuse (error,
                          _ ("“%s” extracts only updated rows, so “replace” would delete all the "
                             "others. Extract all rows for this job, with --full."),
                          job->source->name);
  filter.n_fields = g_strv_length (fields);
  filter.field = find_field (fields, settings->map, column->name);
  if (filter.field < 0)
    return lg_job_refuse (error,
                          _ ("The query of the source “%s” has no field for “%s”, which tells "
                             "the updated rows. Select it, or map a field to it."),
                          job->source->name, column->name);
  subject = dup_subject (job, input, fields[filter.field], column->format, zone_name);
  return extract_since_mark (job, input, database,
                             &(LgQuery){ input->query, .since_field = fields[filter.field] },
                             subject, &filter, queried, error);
}
