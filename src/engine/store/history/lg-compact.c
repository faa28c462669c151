#include "store/lg-compact.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "store/history/lg-compact-private.h"
#include "store/history/lg-history-private.h"
#include "store/lg-audit.h"
#include "value/types/lg-figures.h"

#define MAX_NAMED_FILES 5

gint64
lg_project_measure (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 ? status.st_size : 0;
}

void
lg_compaction_free (LgCompaction *compaction)
{
  g_clear_pointer (&compaction->left, g_ptr_array_unref);
  g_free (compaction);
}

static void
report (const LgCompacting *options, double fraction, const char *text)
{
  if (options->report != NULL)
    options->report (fraction, text, options->report_data);
}

/* Returns: (transfer full) (element-type filename): the files that are to go. */
static GPtrArray *
tidy_history (LgProject *project, const LgCompacting *options, LgCompaction *done, GError **error)
{
  if ((options->forgets_history && !lg_history_forget (project, &done->n_forgotten_jobs, error))
      || !lg_history_share_old_blocks (project, error))
    return NULL;

  g_autoptr (GPtrArray) files = lg_history_list_old_outputs (
      project, options->forgets_history || options->removes_outputs, error);
  if (files == NULL)
    return NULL;

  g_autofree char *name = g_filename_display_basename (project->path);
  g_autofree char *after = g_strdup_printf (
      "{\"forget_history\":%s,\"forgotten_jobs\":%" G_GINT64_FORMAT ",\"removed_files\":%u}",
      options->forgets_history ? "true" : "false", done->n_forgotten_jobs, files->len);
  return lg_audit_add (project, "compact", "project", name, NULL, after, options->reason, error)
             ? g_steal_pointer (&files)
             : NULL;
}

static gboolean
remove_files (LgProject *project, const GPtrArray *files, LgCompaction *done, GError **error)
{
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *name = g_filename_display_name (files->pdata[i]);
      gint64 size = lg_project_measure (files->pdata[i]);

      if (g_cancellable_set_error_if_cancelled (project->cancellable, error))
        return FALSE;
      if (g_unlink (files->pdata[i]) != 0 && errno != ENOENT)
        return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_FAILED,
                        _ ("“%s” cannot be removed: %s. Check your permissions, then compact the "
                           "project again."),
                        name, g_strerror (errno));
      done->n_removed_files++;
      done->removed_size += size;
    }
  return TRUE;
}

LgCompaction *
lg_project_compact (LgProject *project, const LgCompacting *options, GError **error)
{
  g_autoptr (LgCompaction) done = g_new0 (LgCompaction, 1);

  g_return_val_if_fail (project->path != NULL && project->depth == 0, NULL);
  done->size_before = lg_project_measure (project->path);
  report (options, 0, _ ("Going through the history…"));
  if (!lg_project_begin_write (project, error))
    return NULL;

  /* The audit log has the entry before any file goes. */
  g_autoptr (GPtrArray) files = tidy_history (project, options, done, error);
  if (!lg_project_end (project, files != NULL, error) || files == NULL)
    return NULL;
  report (options, 0.3, _ ("Removing output files…"));
  if (!remove_files (project, files, done, error))
    return NULL;
  report (options, 0.4, _ ("Writing the project afresh…"));
  if (!lg_project_vacuum (project, error))
    return NULL;
  done->size_after = lg_project_measure (project->path);
  done->left = options->forgets_history ? lg_project_list_neighbours (project) : g_ptr_array_new ();
  return g_steal_pointer (&done);
}

static void
describe_left (GString *text, const GPtrArray *left)
{
  g_autofree char *count = lg_count_format_fixed (left->len);

  g_string_append_printf (
      g_string_append_c (text, '\n'),
      g_dngettext (GETTEXT_PACKAGE,
                   "%s file was left, because it is a backup or not known to be this project’s. "
                   "It may hold old values:",
                   "%s files were left, because they are backups or not known to be this "
                   "project’s. They may hold old values:",
                   left->len),
      count);
  for (guint i = 0; i < MIN (left->len, MAX_NAMED_FILES); i++)
    {
      g_autofree char *name = g_filename_display_name (left->pdata[i]);

      g_string_append_printf (text, "\n%s", name);
    }
  if (left->len > MAX_NAMED_FILES)
    g_string_append (text, "\n…");
}

char *
lg_compaction_describe (const LgCompaction *compaction)
{
  g_autofree char *before = g_format_size (compaction->size_before);
  g_autofree char *after = g_format_size (compaction->size_after);
  g_autofree char *removed = g_format_size (compaction->removed_size);
  g_autofree char *n_files = lg_count_format_fixed (compaction->n_removed_files);
  g_autofree char *n_jobs = lg_count_format_fixed (compaction->n_forgotten_jobs);
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("The project took %s, and now takes %s."), before, after);
  if (compaction->n_forgotten_jobs > 0)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            g_dngettext (GETTEXT_PACKAGE, "The details of %s job were forgotten.",
                                         "The details of %s jobs were forgotten.",
                                         compaction->n_forgotten_jobs),
                            n_jobs);
  if (compaction->n_removed_files > 0)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            g_dngettext (GETTEXT_PACKAGE, "%s output file of %s was removed.",
                                         "%s output files of %s were removed.",
                                         compaction->n_removed_files),
                            n_files, removed);
  if (compaction->left->len > 0)
    describe_left (text, compaction->left);
  return g_string_free (text, FALSE);
}
