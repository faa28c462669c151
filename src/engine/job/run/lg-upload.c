#include "job/run/lg-upload.h"

#include <glib/gi18n-lib.h>

#include "job/lg-job-paths.h"
#include "job/run/lg-run-private.h"
#include "report/lg-upload-files.h"

/* One walk over the rows of an upload. It feeds either the files or a preview. */
typedef struct
{
  LgLoad *load;
  LgUploadSpeller *speller;
  GPtrArray *scanners;
  guint8 *chosen; /* per record; NULL: every accepted one */
  gboolean leaves_out;
  LgArena *arena;
  LgCell *values; /* per column of the table */
  LgUploadCell *cells;
  LgUploadCounts counts;

  LgUploadFiles *files;

  LgUploadPreview *preview;
  LgRowList *shown;
  LgRowList *findings;
  GString *text;
} Walk;

static void
walk_clear (Walk *walk)
{
  g_clear_pointer (&walk->files, lg_upload_files_free);
  g_clear_pointer (&walk->speller, lg_upload_speller_free);
  g_clear_pointer (&walk->scanners, g_ptr_array_unref);
  g_clear_pointer (&walk->arena, lg_arena_free);
  g_free (walk->chosen);
  g_free (walk->values);
  g_free (walk->cells);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Walk, walk_clear)

static LgCell
get_value (const Walk *walk, guint place)
{
  int source = walk->speller->sources[place];

  return source >= 0 ? walk->values[source] : LG_CELL_NULL;
}

static const char *
explain (const Walk *walk, guint place)
{
  return walk->cells[place].loss == LG_LOSS_NONE
             ? NULL
             : lg_upload_explain (walk->speller, place, get_value (walk, place), walk->cells[place],
                                  walk->arena);
}

static gboolean
is_allowed (const Walk *walk, guint place)
{
  return lg_upload_allows (walk->speller, place, walk->cells[place]);
}

static const char *
get_header (const Walk *walk, guint place)
{
  return lg_upload_column_get_header (walk->speller->layout->columns->pdata[place]);
}

/* What the layout allows is only counted, so that it cannot crowd out what it does not. */
static void
note_finding (Walk *walk, guint32 row, guint place)
{
  if (lg_row_list_get_n_rows (walk->findings) < LG_UPLOAD_MAX_FINDINGS)
    lg_row_list_append (
        walk->findings,
        (LgCell[]){ row > 0 ? lg_number_from_int64 (row, walk->arena) : LG_CELL_NULL,
                    lg_cell_from_string (get_header (walk, place)),
                    lg_cell_from_string (explain (walk, place)) });
}

static void
show_row (Walk *walk, gboolean is_writable)
{
  const LgUploadLayout *layout = walk->speller->layout;
  LgCell *texts = lg_arena_array (walk->arena, LgCell, layout->columns->len);

  for (guint place = 0; place < layout->columns->len; place++)
    {
      texts[place] = walk->cells[place].text;
      g_ptr_array_add (walk->preview->losses, g_strdup (explain (walk, place)));
      g_byte_array_append (walk->preview->allowed, &(guint8){ is_allowed (walk, place) }, 1);
    }
  lg_row_list_append (walk->shown, texts);
  if (is_writable && (layout->max_rows < 0 || walk->counts.n_rows <= layout->max_rows))
    lg_upload_append_row (walk->text, layout, walk->cells);
}

/* @row is its number in the extract, or 0 for a stored row. */
static gboolean
take_row (Walk *walk, guint32 row, GError **error)
{
  gboolean is_writable = TRUE;
  guint n_shortened = 0;

  lg_arena_reset (walk->arena);
  for (guint place = 0; place < walk->speller->layout->columns->len; place++)
    {
      walk->cells[place] =
          lg_upload_spell (walk->speller, place, get_value (walk, place), walk->arena);
      if (walk->cells[place].loss == LG_LOSS_NONE)
        continue;
      if (is_allowed (walk, place))
        {
          n_shortened++;
          continue;
        }
      is_writable = FALSE;
      if (walk->preview != NULL)
        note_finding (walk, row, place);
      else if (!walk->leaves_out && row > 0)
        return lg_job_refuse (error, _ ("Nothing was written. Row %u, column “%s”: %s"), row,
                              get_header (walk, place), explain (walk, place));
      else if (!walk->leaves_out)
        return lg_job_refuse (error, _ ("Nothing was written. A deleted row, column “%s”: %s"),
                              get_header (walk, place), explain (walk, place));
    }
  walk->counts.n_rows += is_writable;
  walk->counts.n_unwritable += !is_writable;
  walk->counts.n_shortened += is_writable ? n_shortened : 0;
  if (walk->preview != NULL && lg_row_list_get_n_rows (walk->shown) < LG_UPLOAD_PREVIEW_ROWS)
    show_row (walk, is_writable);
  return walk->files == NULL || !is_writable
         || lg_upload_files_add_row (walk->files, walk->cells, error);
}

static gboolean
type_batch (LgBatch *batch, guint scanner, gpointer data, GError **error)
{
  LgScanner *own = ((Walk *) data)->scanners->pdata[scanner];

  if (!lg_scanner_prepare (own, batch, error))
    return FALSE;
  lg_scanner_keep_stored_values (own);
  return TRUE;
}

static void
blank_removed_values (Walk *walk, guint32 index)
{
  LgFindingList *findings = walk->load->result->findings;
  guint32 first, n_findings = lg_finding_list_find_row (findings, index, &first);

  for (guint32 i = first; i < first + n_findings; i++)
    {
      LgFinding finding;
      int column;

      lg_finding_list_get (findings, i, &finding);
      column = lg_table_find_column (walk->load->table, finding.column);
      if (finding.impact == LG_IMPACT_REMOVE_VALUE && column >= 0)
        walk->values[column] = LG_CELL_NULL;
    }
}

static gboolean
take_batch (LgBatch *batch, guint scanner, gpointer data, GError **error)
{
  Walk *walk = data;
  const LgLoad *load = walk->load;
  const LgScanner *own = walk->scanners->pdata[scanner];

  for (guint row = 0; row < batch->n_rows; row++)
    {
      guint32 index = batch->first_index + row;

      if (!lg_load_is_accepted (load, index) || (walk->chosen != NULL && !walk->chosen[index]))
        continue;
      for (guint column = 0; column < load->n_columns; column++)
        walk->values[column] =
            lg_load_gives_column (load, column) ? own->rows.values[column][row] : LG_CELL_NULL;
      blank_removed_values (walk, index);
      if (!take_row (walk, lg_load_get_row (load, index)->row, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
take_deleted_rows (Walk *walk, GCancellable *cancellable, GError **error)
{
  const LgChangeSet *set = walk->load->changes;

  for (guint i = 0; i < set->changes->len; i++)
    {
      const LgChange *change = &g_array_index (set->changes, LgChange, i);

      if (change->kind != LG_CHANGE_DELETED)
        continue;
      lg_row_list_get (set->rows, change->old_values, walk->values);
      if (g_cancellable_set_error_if_cancelled (cancellable, error) || !take_row (walk, 0, error))
        return FALSE;
    }
  return TRUE;
}

/* With nothing stored to compare with, every accepted row is an added one. */
static guint8 *
choose_records (const LgLoad *load, LgUploadRows rows)
{
  guint8 *chosen;

  if (rows == LG_UPLOAD_ACCEPTED || (load->n_stored == 0 && rows != LG_UPLOAD_UPDATED))
    return NULL;
  chosen = g_new0 (guint8, load->pass.rows->len + 1);
  for (guint i = 0; i < load->changes->changes->len; i++)
    {
      const LgChange *change = &g_array_index (load->changes->changes, LgChange, i);

      if (change->index < load->pass.rows->len)
        chosen[change->index] = (change->kind == LG_CHANGE_ADDED && rows != LG_UPLOAD_UPDATED)
                                || (change->kind == LG_CHANGE_UPDATED && rows != LG_UPLOAD_ADDED);
    }
  return chosen;
}

static gboolean
check_has_rows (const LgLoad *load, const LgUploadLayout *layout, GError **error)
{
  if (layout->rows != LG_UPLOAD_ACCEPTED && load->n_stored > 0 && !load->job->needs_changes)
    return lg_job_refuse (error,
                          _ ("This job did not work out what would change, so only all accepted "
                             "rows can be written."));
  for (guint i = 0; layout->rows != LG_UPLOAD_DELETED && i < layout->columns->len; i++)
    {
      const char *name = ((const LgUploadColumn *) layout->columns->pdata[i])->column;
      int column = lg_table_find_column (load->table, name);

      if (column >= 0 && load->n_stored > 0 && !lg_load_gives_column (load, column))
        return lg_job_refuse (error,
                              _ ("The extract gives no “%s”, and empty cells could erase what the "
                                 "target holds. Take the column out of the layout, or send it."),
                              name);
    }
  return TRUE;
}

static gboolean
begin (Walk *walk, LgJob *job, const char *table, const LgUploadLayout *layout, GError **error)
{
  if (job->failed_at < LG_N_STAGES)
    return lg_job_refuse (error, _ ("The job was stopped or failed, so no rows are accepted."));
  walk->load = lg_job_find_extract (job, table, error);
  if (walk->load == NULL || !lg_upload_layout_validate (layout, walk->load->table, error)
      || !check_has_rows (walk->load, layout, error))
    return FALSE;
  walk->speller = lg_upload_speller_new (layout, walk->load->table, job->now);
  walk->scanners = lg_scanners_new (walk->load);
  walk->chosen = choose_records (walk->load, layout->rows);
  walk->arena = lg_arena_new ();
  walk->values = g_new (LgCell, walk->load->n_columns);
  walk->cells = g_new (LgUploadCell, layout->columns->len);
  return TRUE;
}

static gboolean
take_rows (Walk *walk, guint32 max_rows, GCancellable *cancellable, GError **error)
{
  const LgUploadLayout *layout = walk->speller->layout;
  LgJob *job = walk->load->job;
  guint32 judged = job->request->max_rows;
  LgScan scan = {
    job->n_threads, judged > 0 && (max_rows == 0 || max_rows > judged) ? judged : max_rows,
    FALSE,          type_batch,
    take_batch,     walk
  };
  gboolean taken = layout->rows == LG_UPLOAD_DELETED
                       ? take_deleted_rows (walk, cancellable, error)
                       : lg_reader_scan (walk->load->reader, &scan, cancellable, error);

  walk->counts.n_files =
      layout->max_rows > 0 ? (guint) (MAX (walk->counts.n_rows - 1, 0) / layout->max_rows + 1) : 1;
  return taken;
}

const LgConfig *
lg_job_get_config (LgJob *job)
{
  return job->config;
}

LgUploadLayout *
lg_job_suggest_layout (LgJob *job, const char *table, const char *name)
{
  const LgLoad *load = lg_job_find_load (job, table);
  LgUploadLayout *layout = lg_upload_layout_new_plain (name, load->table);
  const char *zone = load->result->input != NULL ? load->result->input->read->time_zone : NULL;

  for (guint column = load->n_columns; column-- > 0;)
    if (!lg_load_gives_column (load, column))
      g_ptr_array_remove_index (layout->columns, column);
  if (g_strcmp0 (zone, load->table->read->time_zone) != 0)
    layout->time_zone = g_strdup (zone);
  return layout;
}

static LgListing *
list_shown (const Walk *walk)
{
  guint n_columns = walk->speller->layout->columns->len;
  g_autofree const char **titles = g_new0 (const char *, n_columns + 1);

  for (guint place = 0; place < n_columns; place++)
    titles[place] = get_header (walk, place);
  return lg_listing_new_for_rows (titles, NULL, walk->shown);
}

LgUploadPreview *
lg_job_preview_upload (LgJob *job, const char *table, const LgUploadLayout *layout,
                       guint32 max_rows, GCancellable *cancellable, GError **error)
{
  static const LgType types[] = { LG_TYPE_INTEGER, LG_TYPE_TEXT, LG_TYPE_TEXT };
  const char *const titles[] = { _ ("Row"), _ ("Column"), _ ("Message"), NULL };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&job->reading_lock);
  g_autoptr (LgUploadPreview) preview = g_new0 (LgUploadPreview, 1);
  g_autoptr (LgRowList) shown = lg_row_list_new (MAX (layout->columns->len, 1));
  g_autoptr (LgRowList) findings = lg_row_list_new (G_N_ELEMENTS (types));
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (Walk) walk = { .preview = preview, .shown = shown, .findings = findings, .text = text };

  preview->losses = g_ptr_array_new_with_free_func (g_free);
  preview->allowed = g_byte_array_new ();
  if (!begin (&walk, job, table, layout, error))
    return NULL;
  lg_upload_append_headers (text, layout);
  if (!take_rows (&walk, max_rows, cancellable, error) || !lg_row_list_seal (shown, error)
      || !lg_row_list_seal (findings, error))
    return NULL;
  preview->counts = walk.counts;
  preview->rows = list_shown (&walk);
  preview->text = layout->file == LG_UPLOAD_CSV ? g_strdup (text->str) : NULL;
  preview->findings = lg_listing_new_for_rows (titles, types, findings);
  return g_steal_pointer (&preview);
}

void
lg_upload_preview_free (LgUploadPreview *preview)
{
  g_clear_pointer (&preview->rows, lg_listing_unref);
  g_clear_pointer (&preview->findings, lg_listing_unref);
  g_clear_pointer (&preview->losses, g_ptr_array_unref);
  g_clear_pointer (&preview->allowed, g_byte_array_unref);
  g_free (preview->text);
  g_free (preview);
}

gboolean
lg_job_write_upload (LgJob *job, const char *table, const LgUploadLayout *layout, const char *path,
                     gboolean leave_out, LgUploadCounts *counts, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&job->reading_lock);
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();
  g_auto (Walk) walk = { .leaves_out = leave_out };

  for (guint i = 0; i < job->n_extracts; i++)
    if (lg_job_get_load (job, i)->result->path != NULL)
      g_ptr_array_add (inputs, lg_job_get_load (job, i)->result->path);
  if (!begin (&walk, job, table, layout, error))
    return FALSE;
  walk.files =
      lg_upload_files_open (layout, job->request->project, path, inputs, cancellable, error);
  if (walk.files == NULL || !take_rows (&walk, 0, cancellable, error)
      || !lg_upload_files_finish (walk.files, error))
    return FALSE;
  if (counts != NULL)
    *counts = walk.counts;
  return TRUE;
}

gboolean
lg_job_write_uploads (LgJob *job, const char *path, GCancellable *cancellable, GError **error)
{
  if (!lg_job_check_paths_differ (job, path, error))
    return FALSE;
  for (guint i = 0; i < job->n_extracts; i++)
    {
      const LgTable *table = lg_job_get_load (job, i)->table;
      g_autofree char *own =
          job->n_extracts > 1 ? lg_export_dup_table_path (path, table->name) : g_strdup (path);

      if (!lg_job_write_upload (job, table->name,
                                lg_table_find_layout (table, job->request->layout), own, FALSE,
                                NULL, cancellable, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
lg_job_check_layout (LgJob *job, GError **error)
{
  const char *name = job->request->layout;

  for (guint i = 0; name != NULL && i < job->n_extracts; i++)
    {
      const LgTable *table = lg_job_get_load (job, i)->table;
      const LgUploadLayout *layout = lg_table_find_layout (table, name);
      g_autoptr (GString) known = g_string_new (NULL);

      for (guint l = 0; l < table->layouts->len; l++)
        g_string_append_printf (known, "%s%s", l > 0 ? ", " : "",
                                lg_item_get_name (table->layouts->pdata[l]));
      if (layout == NULL && known->len > 0)
        return lg_job_refuse (error, _ ("Table “%s” has no layout “%s”. Choose one of: %s."),
                              table->name, name, known->str);
      if (layout == NULL)
        return lg_job_refuse (error,
                              _ ("Table “%s” has no layouts. Add one to its “layouts”, or design "
                                 "one with Export for Upload in the window."),
                              table->name);
      job->needs_changes |= layout->rows != LG_UPLOAD_ACCEPTED && !job->validating;
    }
  return TRUE;
}
