/* Extracting only the rows that a source's saved jobs have not loaded.
 *
 * Such a job leaves two marks, each a time and the hashes of some rows from then on. The times come
 * from the data, so the two machines' clocks need not agree.
 *
 *   extracted  Rows from this time on are extracted, but for those that came already. It lies a
 *              little before the latest row, since a row is stamped before it is committed.
 *   rejected   Earlier rows that are extracted all the same, because they may load by now. It has
 *              their keys and times too, by either of which one is known once it is mended. So the
 *              first mark also keeps the rows that came already and share one of those. */
#include "job/sources/lg-sources-private.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

#include "model/lg-model-private.h"
#include "value/types/lg-figures.h"

#define MARK_TYPE "(ssat)" /* what it is a mark of, the time, and the sorted hashes */
#define MARK_EXTRACTED "extracted"
#define MARK_REJECTED "rejected"
#define OVERLAP G_TIME_SPAN_HOUR
#define NO_TIME (G_GINT64_CONSTANT (-62135596800) * G_USEC_PER_SEC) /* the start of year 1 */

typedef struct
{
  GVariant *saved; /* holds the hashes; NULL without a mark */
  gint64 since;
  const guint64 *hashes;
  gsize n_hashes;
} Mark;

/* A row that is extracted or lies after either mark. */
typedef struct
{
  guint64 hash;
  guint64 key; /* a hash too */
  gint64 time; /* NO_TIME unless it is sound */
  guint32 row; /* in the extract, from 1; 0 if it came already */
} Seen;

typedef struct
{
  char *subject;
  Mark extracted;
  Mark rejected;
  GArray *seen; /* Seen, in the query's order */
  guint32 n_rows;
  guint32 n_retried; /* of those */
} Increment;

typedef struct
{
  Increment *increment;
  int field;
  guint n_fields;
  GArray *key_fields; /* int */
  LgSpelling spelling;
  LgArena *arena;
  gint64 now;
} Filter;

static void
increment_free (gpointer data)
{
  Increment *increment = data;

  g_free (increment->subject);
  g_clear_pointer (&increment->extracted.saved, g_variant_unref);
  g_clear_pointer (&increment->rejected.saved, g_variant_unref);
  g_array_unref (increment->seen);
  g_free (increment);
}

static Increment *
add_increment (LgJob *job, const char *table)
{
  Increment *increment = g_new0 (Increment, 1);

  increment->extracted.since = increment->rejected.since = G_MININT64;
  increment->seen = g_array_new (FALSE, FALSE, sizeof (Seen));
  if (job->increments == NULL)
    job->increments = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, increment_free);
  g_hash_table_insert (job->increments, g_strdup (table), increment);
  return increment;
}

static const Increment *
find_increment (const LgLoad *load)
{
  return load->job->increments != NULL
             ? g_hash_table_lookup (load->job->increments, load->table->name)
             : NULL;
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

static gboolean
has_hash (const Mark *mark, guint64 hash)
{
  return mark->n_hashes > 0
         && bsearch (&hash, mark->hashes, mark->n_hashes, sizeof hash, compare_hashes) != NULL;
}

static gboolean
resembles_rejected (const Mark *rejected, const Seen *seen)
{
  return has_hash (rejected, seen->key) || has_hash (rejected, (guint64) seen->time);
}

static gboolean
read_time (Filter *filter, LgCell cell, gint64 *time)
{
  LgCell text = cell.text != NULL ? lg_text_trim (cell) : cell, value;

  lg_arena_reset (filter->arena);
  text.flags = cell.flags;
  if (text.len == 0
      || lg_spelling_parse (&filter->spelling, text, filter->arena, &value) != LG_PROBLEM_NONE)
    return FALSE;
  *time = lg_datetime_to_unix (value);
  return TRUE;
}

static gboolean
keep_row (const LgCell *cells, gpointer data)
{
  Filter *filter = data;
  Increment *increment = filter->increment;
  const Mark *rejected = &increment->rejected;
  Seen seen = { 0 };

  /* A row whose time is missing or unreadable is kept, so that the job judges it. A time in the
   * future must not move the mark: it would hide every update until then. */
  if (!read_time (filter, cells[filter->field], &seen.time) || seen.time > filter->now)
    seen.time = NO_TIME;

  gboolean is_recent = seen.time == NO_TIME || seen.time >= increment->extracted.since;
  if (!is_recent && (rejected->n_hashes == 0 || seen.time < rejected->since))
    return FALSE;
  seen.hash = hash_row (cells, filter->n_fields);
  for (guint i = 0; i < filter->key_fields->len; i++)
    seen.key = seen.key * 31 + hash_row (&cells[g_array_index (filter->key_fields, int, i)], 1);

  gboolean is_retried = has_hash (rejected, seen.hash);
  if (is_retried
      || ((is_recent || resembles_rejected (rejected, &seen))
          && !has_hash (&increment->extracted, seen.hash)))
    seen.row = ++increment->n_rows;
  increment->n_retried += is_retried;
  g_array_append_val (increment->seen, seen);
  return seen.row != 0;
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

/* Leaves @mark as it is if there is none for @subject. */
static gboolean
load_mark (LgJob *job, const char *table, const char *kind, const char *subject, Mark *mark,
           GError **error)
{
  g_autofree char *name = lg_state_dup_name (table, kind, job->source->name);
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GVariant) saved = NULL;
  g_autoptr (GVariant) hashes = NULL;
  const char *marked, *text;
  LgCell since;

  if (!lg_job_load_state (job, name, &bytes, error))
    return FALSE;
  if (bytes == NULL)
    return TRUE;
  saved = g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (MARK_TYPE), bytes, FALSE));
  g_variant_get (saved, "(&s&s@at)", &marked, &text, &hashes);
  if (!g_str_equal (marked, subject) || *text == '\0'
      || lg_spelling_parse (&(LgSpelling){ LG_TYPE_DATETIME, .is_bare = TRUE },
                            lg_cell_from_string (text), arena, &since)
             != LG_PROBLEM_NONE)
    return TRUE;
  mark->since = lg_datetime_to_unix (since);
  mark->hashes = g_variant_get_fixed_array (hashes, &mark->n_hashes, sizeof (guint64));
  mark->saved = g_steal_pointer (&hashes);
  return TRUE;
}

static void
leave_mark (const LgLoad *load, const char *kind, gint64 since, GArray *hashes)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GVariant) mark = NULL;

  g_array_sort (hashes, compare_hashes);
  mark = g_variant_ref_sink (
      g_variant_new ("(ss@at)", find_increment (load)->subject,
                     lg_arena_string (arena, lg_datetime_from_unix (since, arena)),
                     g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, hashes->data, hashes->len,
                                                sizeof (guint64))));
  g_hash_table_insert (load->job->state,
                       lg_state_dup_name (load->table->name, kind, load->job->source->name),
                       g_variant_get_data_as_bytes (mark));
}

static void
mark_extracted (const LgLoad *load, const Increment *increment, const Mark *rejected)
{
  g_autoptr (GArray) hashes = g_array_new (FALSE, FALSE, sizeof (guint64));
  const Seen *all = (const Seen *) (gpointer) increment->seen->data;
  gint64 since = increment->extracted.since;

  for (guint i = 0; i < increment->seen->len; i++)
    since = MAX (since, all[i].time - OVERLAP);
  for (guint i = 0; i < increment->seen->len; i++)
    if (all[i].time >= since || (all[i].time != NO_TIME && resembles_rejected (rejected, &all[i])))
      g_array_append_val (hashes, all[i].hash);
  if (since > NO_TIME)
    leave_mark (load, MARK_EXTRACTED, since, hashes);
}

/* A repeat of a key that was loaded is not tried again: alone, it would overwrite that row. */
static gboolean
is_worth_retrying (const LgLoad *load, guint32 record)
{
  guint32 key = lg_load_get_row (load, record)->key;

  return !lg_load_is_accepted (load, record)
         && (key == LG_NO_ID || !lg_load_is_accepted (load, lg_load_get_owner (load, key)));
}

/* Fills @hashes. */
static void
mark_rejected (const LgLoad *load, const Increment *increment, GArray *hashes)
{
  gint64 since = load->job->now;
  guint32 record = 0;

  for (guint i = 0; i < increment->seen->len; i++)
    {
      const Seen *seen = &g_array_index (increment->seen, Seen, i);

      while (record < load->pass.rows->len && lg_load_get_row (load, record)->row < seen->row)
        record++;
      if (record < load->pass.rows->len && lg_load_get_row (load, record)->row == seen->row
          && is_worth_retrying (load, record))
        {
          since = MIN (since, seen->time);
          g_array_append_vals (hashes, (guint64[]){ seen->hash, seen->key, (guint64) seen->time },
                               3);
        }
    }
  leave_mark (load, MARK_REJECTED, since, hashes);
}

void
lg_load_leave_marks (const LgLoad *load)
{
  const Increment *increment = find_increment (load);
  g_autoptr (GArray) rejected = g_array_new (FALSE, FALSE, sizeof (guint64));

  /* A baseline's state takes effect, though it stores no row. */
  if (increment == NULL || load->pass.table_removed || load->job->request->kind == LG_JOB_BASELINE)
    return;
  mark_rejected (load, increment, rejected);
  if (increment->n_rows > 0)
    mark_extracted (load, increment,
                    &(Mark){ .hashes = (gpointer) rejected->data, .n_hashes = rejected->len });
}

gint64
lg_job_count_retried (const LgJob *job)
{
  gint64 n_retried = 0;

  for (guint i = 0; i < job->n_extracts; i++)
    {
      const Increment *increment = find_increment (lg_job_get_load (job, i));

      n_retried += increment != NULL ? increment->n_retried : 0;
    }
  return n_retried;
}

static char *
dup_note (const Increment *increment, LgArena *arena)
{
  GString *note = g_string_new (NULL);
  g_autofree char *count = lg_count_format_fixed (increment->n_retried);

  if (increment->extracted.saved == NULL)
    g_string_append (note,
                     _ ("All rows were extracted: no load has marked where this query left off."));
  else
    g_string_append_printf (
        note, _ ("Only rows updated since %s UTC were extracted."),
        lg_arena_string (arena, lg_datetime_from_unix (increment->extracted.since, arena)));
  if (increment->n_retried > 0)
    g_string_append_printf (
        g_string_append_c (note, ' '),
        g_dngettext (GETTEXT_PACKAGE, "%s row that was rejected before is tried again.",
                     "%s rows that were rejected before are tried again.", increment->n_retried),
        count);
  return g_string_free (note, FALSE);
}

static gboolean
extract_since_marks (LgJob *job, const LgInput *input, LgDatabase *database, LgQuery *query,
                     Filter *filter, LgQueried *queried, GError **error)
{
  g_autofree char *name = lg_input_dup_query_name (input);
  g_autoptr (LgArena) arena = lg_arena_new ();
  Increment *increment = filter->increment;
  const Mark *extracted = &increment->extracted, *rejected = &increment->rejected;

  if (!job->request->full
      && !(load_mark (job, input->table, MARK_EXTRACTED, increment->subject, &increment->extracted,
                      error)
           && load_mark (job, input->table, MARK_REJECTED, increment->subject, &increment->rejected,
                         error)))
    return FALSE;

  gint64 since = MIN (extracted->since, rejected->n_hashes > 0 ? rejected->since : G_MAXINT64);
  if (since > NO_TIME)
    query->since = lg_arena_string (arena, lg_datetime_from_unix (since, arena));
  queried->extract = lg_database_extract (database, name, query, keep_row, filter, error);
  if (queried->extract != NULL && !job->request->full)
    queried->note = dup_note (increment, arena);
  return queried->extract != NULL;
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
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GArray) key_fields = g_array_new (FALSE, FALSE, sizeof (int));
  Filter filter = { .increment = add_increment (job, input->table),
                    .key_fields = key_fields,
                    .spelling = { LG_TYPE_DATETIME, column->format, 0, zone },
                    .arena = arena,
                    .now = job->now };

  if (fields == NULL)
    return FALSE;
  if (job->policy->deletes_lacking && !job->request->full)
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
  for (guint i = 0; i < table->key->len; i++)
    {
      int field = find_field (fields, settings->map, table->key->pdata[i]);

      if (field >= 0)
        g_array_append_val (key_fields, field);
    }
  filter.increment->subject =
      dup_subject (job, input, fields[filter.field], column->format, zone_name);
  return extract_since_marks (job, input, database,
                              &(LgQuery){ input->query, .since_field = fields[filter.field] },
                              &filter, queried, error);
}
