#include "exchange/compare/lg-compare.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "exchange/suggest/lg-suggest.h"
#include "store/lg-project.h"
#include "value/types/lg-figures.h"

typedef struct
{
  char *name; /* for people */
  LgExtract *extract;
  LgReadSettings *settings;
  LgReader *reader;
  LgProfile *profile;
  GHashTable *columns; /* by header key: LgColumnProfile */
  GPtrArray *unshared; /* headers that the other file lacks */
} Side;

struct _LgFilePair
{
  Side sides[2];
  LgTable *table;
};

static void
pair_clear (gpointer data)
{
  LgFilePair *pair = data;

  for (Side *side = pair->sides; side < pair->sides + 2; side++)
    {
      g_free (side->name);
      g_clear_pointer (&side->unshared, g_ptr_array_unref);
      g_clear_pointer (&side->columns, g_hash_table_unref);
      g_clear_pointer (&side->profile, lg_profile_unref);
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
read_side (Side *side, const char *path, const LgReadSettings *settings, GCancellable *cancellable,
           GError **error)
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

static const LgColumnProfile *
find_column (const Side *side, const char *header)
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
      Side *side = &pair->sides[i];

      for (guint j = 0; j < side->profile->n_columns; j++)
        {
          const LgColumnProfile *column = &side->profile->columns[j];
          const LgColumnProfile *other = find_column (&pair->sides[1 - i], column->name);

          if (other == NULL)
            g_ptr_array_add (side->unshared, column->name);
          else if (i == 0)
            g_ptr_array_add (pair->table->columns,
                             lg_column_new (column->name, choose_type (column, other)));
        }
    }
}

static void
suggest_key (LgFilePair *pair, const Side *side)
{
  const GArray *key = side->profile->key;

  for (guint i = 0; i < key->len; i++)
    {
      const char *header = side->profile->columns[g_array_index (key, guint, i)].name;
      const LgColumnProfile *earlier = find_column (&pair->sides[0], header);

      if (earlier == NULL || find_column (&pair->sides[1], header) == NULL)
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
  Side *sides = pair->sides;

  for (guint i = 0; i < 2; i++)
    if (!read_side (&sides[i], paths[i], settings[i], cancellable, error))
      return NULL;
  pair->table = lg_table_new (name);
  share_columns (pair);
  for (guint i = 0; i < 2 && pair->table->key->len == 0; i++)
    suggest_key (pair, &sides[i]);
  return g_steal_pointer (&pair);
}

/* A comparison judges nothing, so it has no guards, and an empty file is no fault. */
static LgConfig *
create_config (const LgFilePair *pair, const char *const *key)
{
  LgConfig *config = lg_config_new ();
  LgTable *table = lg_table_copy (pair->table);
  LgCheck *not_empty = lg_check_new (&lg_not_empty_check, lg_not_empty_check.name);

  g_ptr_array_set_size (table->key, 0);
  for (guint i = 0; key[i] != NULL; i++)
    g_ptr_array_add (table->key, g_strdup (key[i]));
  not_empty->enabled = FALSE;
  g_ptr_array_add (table->checks, not_empty);
  g_ptr_array_add (config->tables, table);
  config->guard_adhoc_jobs = FALSE;
  return config;
}

static LgRequest *
create_request (const LgFilePair *pair, guint index, const char *project, const LgRequest *watch)
{
  const Side *side = &pair->sides[index];
  LgRequest *request = lg_request_new (index == 0 ? LG_JOB_RUN : LG_JOB_DRY_RUN, project);

  lg_request_add_extract (request, pair->table->name, side->extract);
  lg_read_settings_overlay (request->read, side->settings);
  for (guint i = 0; i < side->unshared->len; i++)
    lg_mappings_set (request->map, side->unshared->pdata[i], NULL);
  if (watch != NULL)
    {
      request->progress = watch->progress;
      request->progress_data = watch->progress_data;
    }
  if (index == 0)
    request->mode = LG_MODE_SAVE;
  else
    {
      request->strategy = LG_STRATEGY_REPLACE;
      g_ptr_array_add (request->overrides, g_strdup ("key:unreadable"));
      request->reason = g_strdup (_ ("A comparison deletes nothing."));
    }
  return request;
}

static void
add_notes (const Side *side, const LgTableResult *table, GPtrArray *notes)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *count = lg_count_format_fixed (table->rows.rejected);
  g_autofree char *skipped = lg_reader_dup_scan_note (side->reader);

  if (skipped != NULL)
    g_ptr_array_add (notes, g_strdup_printf ("%s: %s", side->name, skipped));
  for (guint i = 0; i < side->unshared->len; i++)
    g_string_append_printf (names, "%s“%s”", i > 0 ? ", " : "", (char *) side->unshared->pdata[i]);
  if (side->unshared->len > 0)
    g_ptr_array_add (
        notes,
        g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                      "The column %s is only in “%s”, and was not compared.",
                                      "The columns %s are only in “%s”, and were not compared.",
                                      side->unshared->len),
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

static LgResult *
run_side (const LgFilePair *pair, guint index, const char *project, const LgRequest *watch,
          GPtrArray *notes, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgRequest) request = create_request (pair, index, project, watch);
  g_autoptr (LgJob) job = lg_job_run (request, cancellable, error);
  LgResult *result = job != NULL ? lg_job_get_result (job) : NULL;

  if (result == NULL)
    return NULL;
  if (result->status == LG_STATUS_FAILED)
    {
      lg_job_refuse (error, _ ("“%s” cannot be compared by this key. %s"), pair->sides[index].name,
                     result->reason);
      return NULL;
    }
  add_notes (&pair->sides[index], result->tables->pdata[0], notes);
  return lg_result_ref (result);
}

static gboolean
create_project (const char *path, const LgConfig *config, GError **error)
{
  g_autoptr (LgProject) project = lg_project_create (path, error);

  return project != NULL && lg_project_save_config (project, config, NULL, error);
}

LgResult *
lg_file_pair_compare (const LgFilePair *pair, const char *const *key, const LgRequest *watch,
                      GPtrArray *notes, GCancellable *cancellable, GError **error)
{
  if (pair->table->columns->len == 0)
    {
      lg_job_refuse (
          error,
          _ ("“%s” and “%s” have no column in common. Check that they are extracts of the "
             "same table, and that each has its header row."),
          pair->sides[0].name, pair->sides[1].name);
      return NULL;
    }

  g_autoptr (LgConfig) config = create_config (pair, key);
  g_autofree char *folder = g_dir_make_tmp ("loadgate-compare-XXXXXX", error);
  g_autofree char *project = NULL;
  g_autoptr (LgResult) earlier = NULL;
  LgResult *later = NULL;

  if (folder == NULL)
    return NULL;
  project = g_build_filename (folder, "earlier.loadgate", NULL);
  if (create_project (project, config, error))
    earlier = run_side (pair, 0, project, watch, notes, cancellable, error);
  if (earlier != NULL)
    later = run_side (pair, 1, project, watch, notes, cancellable, error);
  g_unlink (project);
  g_rmdir (folder);
  return later;
}
