#include "pages/jobs/details/lg-job-findings.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-job-log.h"
#include "store/lg-job-query.h"
#include "views/findings/lg-findings-view.h"
#include "widgets/lg-progress-row.h"

#define FINDINGS_PER_CANCEL_CHECK 4096

typedef struct
{
  LgFindingList *findings;
  char *table;
  gint64 previous_job;
} Comparison;

struct _LgJobFindings
{
  AdwBin parent_instance;

  LgFindingsView *view;
  GtkCheckButton *only_new;

  LgSession *session;
  LgResult *result;
  const LgTableResult *table;
  gint64 previous_job; /* 0: there is none to compare with */
  LgWorker *worker;
  LgWorker *finder;
};

G_DEFINE_FINAL_TYPE (LgJobFindings, lg_job_findings, ADW_TYPE_BIN)

static void
comparison_free (gpointer data)
{
  Comparison *comparison = data;

  lg_finding_list_unref (comparison->findings);
  g_free (comparison->table);
  g_free (comparison);
}

/* Row numbers shift from one extract to the next, so they are no part of a finding's identity. */
static GBytes *
identify (LgFindingList *findings, guint32 position)
{
  LgFinding finding;

  lg_finding_list_get (findings, position, &finding);

  const LgCell parts[] = { lg_cell_from_string (finding.rule), lg_cell_from_string (finding.key),
                           lg_cell_from_string (finding.column),
                           lg_cell_from_string (finding.value) };
  char *packed = g_malloc (lg_row_measure (parts, G_N_ELEMENTS (parts)));

  return g_bytes_new_take (packed, lg_row_pack (parts, G_N_ELEMENTS (parts), packed));
}

static GtkBitset *
find_new (LgFindingList *findings, LgFindingList *earlier, GCancellable *cancellable,
          GError **error)
{
  g_autoptr (GHashTable) known =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  g_autoptr (GtkBitset) positions = gtk_bitset_new_empty ();
  guint32 n_earlier = earlier != NULL ? lg_finding_list_get_size (earlier) : 0;

  for (guint32 i = 0; i < n_earlier + lg_finding_list_get_size (findings); i++)
    {
      g_autoptr (GBytes) identity =
          i < n_earlier ? identify (earlier, i) : identify (findings, i - n_earlier);

      if (i % FINDINGS_PER_CANCEL_CHECK == 0
          && g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (i < n_earlier)
        g_hash_table_add (known, g_steal_pointer (&identity));
      else if (!g_hash_table_contains (known, identity))
        gtk_bitset_add (positions, i - n_earlier);
    }
  return g_steal_pointer (&positions);
}

static gpointer
compare_in_thread (LgWork *work, gpointer input, GError **error)
{
  const Comparison *comparison = input;
  LgProject *project = lg_work_get_project (work, error);
  g_autoptr (LgJobRecord) previous =
      project != NULL ? lg_history_load (project, comparison->previous_job, error) : NULL;
  const LgTableResult *table;

  if (previous == NULL
      || !lg_history_load_details (project, previous->result, LG_DETAIL_FINDINGS, error))
    return NULL;
  table = lg_result_find_table (previous->result, comparison->table);
  return find_new (comparison->findings, table != NULL ? table->findings : NULL,
                   lg_work_get_cancellable (work), error);
}

static void
on_compared (gpointer owner, gpointer input, gpointer positions, const GError *error)
{
  LgJobFindings *self = owner;

  if (error == NULL)
    {
      lg_findings_view_set_subset (self->view, positions);
      return;
    }
  gtk_check_button_set_active (self->only_new, FALSE);
  lg_show_error (owner, _ ("Could Not Compare the Jobs"), error);
}

static void
filter_findings (LgJobFindings *self)
{
  static const LgWorkType type = { compare_in_thread, on_compared, comparison_free,
                                   (GDestroyNotify) gtk_bitset_unref };
  Comparison *comparison;

  if (!gtk_check_button_get_active (self->only_new))
    {
      lg_worker_abandon (self->worker);
      lg_findings_view_set_subset (self->view, NULL);
      return;
    }
  comparison = g_new (Comparison, 1);
  *comparison = (Comparison){ lg_finding_list_ref (self->table->findings),
                              g_strdup (self->table->name), self->previous_job };
  lg_worker_run (self->worker, &type, lg_session_get_path (self->session), comparison);
}

static void
show_previous (LgJobFindings *self, const LgJobRecord *previous)
{
  g_autofree char *number = NULL;
  g_autofree char *tooltip = NULL;

  self->previous_job = previous != NULL && !previous->pruned ? previous->result->job : 0;
  number = g_strdup_printf ("%" G_GINT64_FORMAT, self->previous_job);
  if (self->previous_job != 0)
    tooltip = g_strdup_printf (_ ("Leaves out the findings that job %s had too"), number);
  else if (previous != NULL)
    tooltip = g_strdup (_ ("The findings of the job before are no longer kept"));
  else
    tooltip = g_strdup (_ ("There is no earlier job of this source to compare with"));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->only_new), tooltip);
  gtk_widget_set_sensitive (GTK_WIDGET (self->only_new), self->previous_job != 0);
}

static gpointer
find_in_thread (LgWork *work, gpointer result, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  return project != NULL ? lg_history_find_previous (project, result, error) : NULL;
}

static void
on_found (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  const GPtrArray *found = result;

  show_previous (owner, found != NULL && found->len > 0 ? found->pdata[0] : NULL);
}

static void
offer_filter (LgJobFindings *self)
{
  static const LgWorkType type = { find_in_thread, on_found, (GDestroyNotify) lg_result_unref,
                                   (GDestroyNotify) g_ptr_array_unref };

  lg_worker_abandon (self->finder);
  if (self->table != NULL && self->table->findings != NULL)
    lg_worker_run (self->finder, &type, lg_session_get_path (self->session),
                   lg_result_ref (self->result));
}

void
lg_job_findings_set_table (LgJobFindings *self, LgResult *result, const LgTableResult *table)
{
  G_GNUC_UNUSED g_autoptr (LgResult) before = self->result;

  gtk_check_button_set_active (self->only_new, FALSE);
  self->result = result != NULL ? lg_result_ref (result) : NULL;
  self->table = table;
  lg_findings_view_set_table (self->view, result, table, NULL);
  show_previous (self, NULL);
  offer_filter (self);
}

void
lg_job_findings_select_rule (LgJobFindings *self, const char *code)
{
  lg_findings_view_select_rule (self->view, code);
}

void
lg_job_findings_set_session (LgJobFindings *self, LgSession *session)
{
  self->session = session;
  g_signal_connect_object (lg_session_get_job_log (session), "changed", G_CALLBACK (offer_filter),
                           self, G_CONNECT_SWAPPED);
}

static void
lg_job_findings_finalize (GObject *object)
{
  g_clear_pointer (&LG_JOB_FINDINGS (object)->result, lg_result_unref);
  G_OBJECT_CLASS (lg_job_findings_parent_class)->finalize (object);
}

static void
lg_job_findings_class_init (LgJobFindingsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_job_findings_finalize;
}

static void
lg_job_findings_init (LgJobFindings *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkWidget *progress = lg_progress_row_new ();

  self->worker = lg_worker_new (self);
  self->finder = lg_worker_new (self);
  self->view = LG_FINDINGS_VIEW (lg_findings_view_new ());
  self->only_new =
      GTK_CHECK_BUTTON (gtk_check_button_new_with_mnemonic (_ ("_New since last job")));
  g_signal_connect_swapped (self->only_new, "toggled", G_CALLBACK (filter_findings), self);
  lg_findings_view_add_tool (self->view, GTK_WIDGET (self->only_new));
  lg_progress_row_watch (LG_PROGRESS_ROW (progress), self->worker, _ ("Comparing the jobs…"));
  gtk_box_append (box, progress);
  gtk_box_append (box, GTK_WIDGET (self->view));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}
