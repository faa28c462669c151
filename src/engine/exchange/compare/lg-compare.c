/* The two jobs of a comparison. */
#include "exchange/compare/lg-compare-private.h"
#include "exchange/compare/lg-file-pair-private.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "store/lg-project.h"
#include "value/types/lg-figures.h"

/* Stands in for the key that rows need to be loaded. */
#define ROW_NUMBER "lg compared row"

typedef struct
{
  const LgFilePair *pair;
  const LgCompareOptions *options;
  const LgRequest *watch;
  GCancellable *cancellable;
  LgTable *table; /* the columns that are compared, and the key */
  char *project;
  LgFileDiff *comparison;
  GHashTable *left_out; /* for each such row, how many more of it the earlier file has */
  gboolean lacks_columns;
} Comparing;

static gboolean
is_among (const char *const *names, const char *header)
{
  for (; names != NULL && *names != NULL; names++)
    if (lg_text_is_same_header (*names, header))
      return TRUE;
  return FALSE;
}

static gboolean
check_ignored (const LgFilePair *pair, const char *const *names, GError **error)
{
  for (; names != NULL && *names != NULL; names++)
    if (lg_file_side_find_column (&pair->sides[LG_EARLIER], *names) == NULL
        && lg_file_side_find_column (&pair->sides[LG_LATER], *names) == NULL)
      return lg_job_refuse (error, _ ("Neither file has a column “%s” to ignore."), *names);
  return TRUE;
}

static gboolean
set_key (LgTable *table, const LgFilePair *pair, const LgCompareOptions *options, GError **error)
{
  for (const char *const *name = options->key; name != NULL && *name != NULL; name++)
    {
      const LgColumnProfile *column = lg_file_side_find_column (&pair->sides[LG_EARLIER], *name);

      for (guint side = LG_EARLIER; side <= LG_LATER; side++)
        if (lg_file_side_find_column (&pair->sides[side], *name) == NULL)
          return lg_job_refuse (error, _ ("“%s” has no column “%s”. Choose a key that both have."),
                                pair->sides[side].name, *name);
      if (is_among (options->ignored, *name))
        return lg_job_refuse (error, _ ("“%s” is part of the key, so it cannot be ignored."),
                              *name);
      if (!lg_table_is_key_column (table, column->name))
        g_ptr_array_add (table->key, g_strdup (column->name));
    }
  return TRUE;
}

static LgTable *
create_table (const LgFilePair *pair, const LgCompareOptions *options, GError **error)
{
  g_autoptr (LgTable) table = lg_table_copy (pair->table);

  g_ptr_array_set_size (table->key, 0);
  for (guint i = table->columns->len; i-- > 0;)
    if (is_among (options->ignored, lg_table_get_column (table, i)->name))
      g_ptr_array_remove_index (table->columns, i);
  if (pair->table->columns->len == 0)
    lg_job_refuse (error,
                   _ ("“%s” and “%s” have no column in common. Check that they are extracts of the "
                      "same table, and that each has its header row."),
                   pair->sides[LG_EARLIER].name, pair->sides[LG_LATER].name);
  else if (table->columns->len == 0)
    lg_job_refuse (error, _ ("Every column is ignored, so there is nothing to compare."));
  else if (check_ignored (pair, options->ignored, error) && set_key (table, pair, options, error))
    return g_steal_pointer (&table);
  return NULL;
}

static gboolean
parse_tolerance (const char *text, LgArena *arena, LgSifting *sifting, GError **error)
{
  const LgSpelling plain = { LG_TYPE_DECIMAL, .is_bare = TRUE };
  LgCell cell = text != NULL ? lg_text_trim (lg_cell_from_string (text)) : LG_CELL_NULL;

  if (cell.len == 0)
    return TRUE;
  if (lg_spelling_parse (&plain, cell, arena, &sifting->tolerance) != LG_PROBLEM_NONE
      || sifting->tolerance.text[0] == '-')
    return lg_job_refuse (error, _ ("“%s” is no tolerance. Give a number such as 0.01."), text);
  return sifting->table->key->len > 0
         || lg_job_refuse (error,
                           _ ("A tolerance needs a key, to say which rows are the same one."));
}

static LgComparedColumn *
describe_columns (const LgFilePair *pair, const LgTable *table)
{
  LgComparedColumn *columns = g_new0 (LgComparedColumn, table->columns->len);

  for (guint i = 0; i < table->columns->len; i++)
    {
      guint n_numeric = 0, n_blank = 0;

      for (guint side = LG_EARLIER; side <= LG_LATER; side++)
        {
          const LgColumnProfile *profile =
              lg_file_side_find_column (&pair->sides[side], lg_table_get_column (table, i)->name);
          gboolean is_numeric = lg_type_is_number (profile->type);

          n_numeric += is_numeric;
          n_blank += !is_numeric && profile->n_values == 0;
          columns[i].spellings[side] =
              is_numeric ? profile->spelling : (LgSpelling){ LG_TYPE_DECIMAL };
        }
      columns[i].has_numbers = n_numeric > 0 && n_numeric + n_blank == 2;
    }
  return columns;
}

/* A comparison judges nothing, so it has no guards, and an empty file is no fault. */
static gboolean
create_project (const Comparing *comparing, GError **error)
{
  g_autoptr (LgProject) project = lg_project_create (comparing->project, error);
  g_autoptr (LgConfig) config = lg_config_new ();
  LgTable *table = lg_table_copy (comparing->table);
  LgCheck *not_empty = lg_check_new (&lg_not_empty_check, lg_not_empty_check.name);

  if (table->key->len == 0)
    {
      LgColumn *number = lg_column_new (ROW_NUMBER, LG_TYPE_TEXT);

      number->generate = g_strdup ("0000000000");
      g_ptr_array_add (table->columns, number);
      g_ptr_array_add (table->key, g_strdup (ROW_NUMBER));
    }
  not_empty->enabled = FALSE;
  g_ptr_array_add (table->checks, not_empty);
  g_ptr_array_add (config->tables, table);
  config->guard_adhoc_jobs = FALSE;
  return project != NULL && lg_project_save_config (project, config, NULL, error);
}

static LgRequest *
create_request (const Comparing *comparing, guint index)
{
  const LgFileSide *side = &comparing->pair->sides[index];
  LgRequest *request = lg_request_new (LG_JOB_DRY_RUN, comparing->project);

  lg_request_add_extract (request, comparing->table->name, side->extract);
  lg_read_settings_overlay (request->read, side->settings);
  for (guint i = 0; i < side->unshared->len; i++)
    lg_mappings_set (request->map, side->unshared->pdata[i], NULL);
  for (const char *const *name = comparing->options->ignored; name != NULL && *name != NULL; name++)
    lg_mappings_set (request->map, *name, NULL);
  if (comparing->watch != NULL)
    {
      request->progress = comparing->watch->progress;
      request->progress_data = comparing->watch->progress_data;
    }
  if (comparing->table->key->len > 0 && index == LG_EARLIER)
    {
      request->kind = LG_JOB_RUN;
      request->mode = LG_MODE_SAVE;
    }
  else if (comparing->table->key->len > 0)
    {
      request->strategy = LG_STRATEGY_REPLACE;
      g_ptr_array_add (request->overrides, g_strdup ("key:unreadable"));
      request->reason = g_strdup (_ ("A comparison deletes nothing."));
    }
  return request;
}

static void
add_notes (const LgFileSide *side, const GPtrArray *unshared, const LgTableResult *table,
           GPtrArray *notes)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *count = lg_count_format_fixed (table->rows.rejected);
  g_autofree char *skipped = lg_reader_dup_scan_note (side->reader);

  if (skipped != NULL)
    g_ptr_array_add (notes, g_strdup_printf ("%s: %s", side->name, skipped));
  for (guint i = 0; i < unshared->len; i++)
    g_string_append_printf (names, "%s“%s”", i > 0 ? ", " : "", (char *) unshared->pdata[i]);
  if (unshared->len > 0)
    g_ptr_array_add (
        notes,
        g_strdup_printf (
            g_dngettext (GETTEXT_PACKAGE, "The column %s is only in “%s”, and was not compared.",
                         "The columns %s are only in “%s”, and were not compared.", unshared->len),
            names->str, side->name));
  if (table->rows.rejected > 0)
    g_ptr_array_add (
        notes, g_strdup_printf (
                   g_dngettext (GETTEXT_PACKAGE,
                                "%s row of “%s” was left out: it is broken, or its key is empty or "
                                "repeated.",
                                "%s rows of “%s” were left out: they are broken, or their keys are "
                                "empty or repeated.",
                                table->rows.rejected),
                   count, side->name));
}

static char *
dup_row_text (const LgTable *table, const LgTableResult *result, const LgCell *cells)
{
  g_autofree LgCell *ordered = g_new0 (LgCell, table->columns->len);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < result->headers->len; i++)
    {
      int column = lg_table_find_column (table, ((LgMapping *) result->headers->pdata[i])->column);

      if (column >= 0)
        ordered[column] = cells[i];
    }
  for (guint i = 0; i < table->columns->len; i++)
    g_string_append_printf (text, "%u:%s", ordered[i].len,
                            ordered[i].text != NULL ? ordered[i].text : "");
  return g_string_free (text, FALSE);
}

/* Rows without a key of their own cannot be matched, but the files are only the same if those are.
 */
static gboolean
count_left_out (Comparing *comparing, LgJob *job, int step, GError **error)
{
  const LgTableResult *result = lg_job_get_result (job)->tables->pdata[0];
  g_autoptr (LgListing) rows = lg_job_list_rows (job, result->name, comparing->cancellable, error);
  g_autofree LgCell *cells = g_new (LgCell, result->headers->len + 1);

  for (guint32 i = 0; rows != NULL && i < lg_listing_get_n_rows (rows); i++)
    if (lg_job_is_rejected (job, result->name, lg_listing_get_origin (rows, i)))
      {
        g_autofree char *text = NULL;
        int *count;

        lg_listing_get_row (rows, i, cells);
        text = dup_row_text (comparing->table, result, cells + 1);
        if ((count = g_hash_table_lookup (comparing->left_out, text)) == NULL)
          g_hash_table_insert (comparing->left_out, g_strdup (text), count = g_new0 (int, 1));
        if ((*count += step) == 0)
          g_hash_table_remove (comparing->left_out, text);
      }
  return rows != NULL;
}

static LgResult *
run_side (Comparing *comparing, guint index, GError **error)
{
  const LgFileSide *side = &comparing->pair->sides[index];
  g_autoptr (LgRequest) request = create_request (comparing, index);
  g_autoptr (LgJob) job = lg_job_run (request, comparing->cancellable, error);
  g_autoptr (GPtrArray) unshared = g_ptr_array_new ();
  LgResult *result = job != NULL ? lg_job_get_result (job) : NULL;

  if (result == NULL)
    return NULL;
  if (result->status == LG_STATUS_FAILED)
    {
      lg_job_refuse (error, _ ("“%s” cannot be compared by this key. %s"), side->name,
                     result->reason);
      return NULL;
    }
  for (guint i = 0; i < side->unshared->len; i++)
    if (!is_among (comparing->options->ignored, side->unshared->pdata[i]))
      g_ptr_array_add (unshared, side->unshared->pdata[i]);
  comparing->lacks_columns |= unshared->len > 0;
  add_notes (side, unshared, result->tables->pdata[0], comparing->comparison->notes);
  return lg_result_sum_rows (result).rejected == 0
                 || count_left_out (comparing, job, index == LG_EARLIER ? 1 : -1, error)
             ? lg_result_ref (result)
             : NULL;
}

/* Returns: (transfer full): the earlier file's result. The comparison gets the later one's. */
static LgResult *
run_jobs (Comparing *comparing, GError **error)
{
  g_autofree char *folder = g_dir_make_tmp ("loadgate-compare-XXXXXX", error);
  g_autofree char *project = NULL;
  g_autoptr (LgResult) earlier = NULL;

  if (folder == NULL)
    return NULL;
  comparing->project = project = g_build_filename (folder, "earlier.loadgate", NULL);
  if (create_project (comparing, error))
    earlier = run_side (comparing, LG_EARLIER, error);
  if (earlier != NULL)
    comparing->comparison->result = run_side (comparing, LG_LATER, error);
  g_unlink (project);
  g_rmdir (folder);
  comparing->project = NULL;
  return comparing->comparison->result != NULL ? g_steal_pointer (&earlier) : NULL;
}

LgFileDiff *
lg_file_pair_compare (const LgFilePair *pair, const LgCompareOptions *options,
                      const LgRequest *watch, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgTable) table = create_table (pair, options, error);
  g_autoptr (LgFileDiff) comparison = lg_file_diff_new ();
  g_autoptr (GHashTable) left_out = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autofree LgComparedColumn *columns = table != NULL ? describe_columns (pair, table) : NULL;
  g_autoptr (LgResult) earlier = NULL;
  Comparing comparing = { pair, options, watch, cancellable, table, NULL, comparison, left_out };
  LgSifting sifting = { table, columns, options->ignores_case };

  if (table == NULL || !parse_tolerance (options->tolerance, arena, &sifting, error)
      || (earlier = run_jobs (&comparing, error)) == NULL)
    return NULL;
  sifting.sets[LG_EARLIER] = ((const LgTableResult *) earlier->tables->pdata[0])->changes;
  sifting.sets[LG_LATER] = lg_file_diff_get_table (comparison)->changes;
  lg_file_diff_add_totals (comparison, &sifting, cancellable);
  if (!lg_file_diff_sift (comparison, &sifting, cancellable, error))
    return NULL;
  if (g_hash_table_size (left_out) > 0)
    g_ptr_array_add (comparison->notes,
                     g_strdup (_ ("The rows that were left out are not the same in both files.")));
  comparison->is_same = lg_file_diff_get_table (comparison)->changes->changes->len == 0
                        && g_hash_table_size (left_out) == 0 && !comparing.lacks_columns;
  return g_steal_pointer (&comparison);
}
