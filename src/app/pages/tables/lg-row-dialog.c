/* Adding, editing or deleting a stored row. Each is a job: a dry run first, whose findings are
 * shown beside their fields, and the real one if it has none or the user insists. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-navigation.h"
#include "core/lg-worker.h"
#include "forms/lg-value-entry.h"
#include "job/recorded/lg-again.h"
#include "model/describe/lg-describe.h"
#include "pages/tables/lg-row-dialog.h"

typedef struct
{
  LgFormDialog *dialog;
  LgWorker *worker;
  LgColumnValues *offers;
  const LgTable *table;
  LgChangeKind kind;
  char *version;        /* of the project, when the row was read; NULL for a new row */
  GPtrArray *values;    /* text, or NULL, for each column */
  GPtrArray *rows;      /* the form's, likewise */
  GPtrArray *overrides; /* codes of the guards that stopped these values */
  GtkWidget *reason_row;
  char *reason;
  gboolean was_warned; /* about these values */
} RowEdit;

typedef struct
{
  LgRequest *request;
  LgChangeKind kind;
  gboolean insists;
  char *version;
} Attempt;

/* By LgChangeKind. */
static const struct
{
  LgStrategy strategy;
  const char *title;
  const char *verb;
  const char *insisting_verb;
  const char *done;
} kinds[] = {
  { LG_STRATEGY_MERGE, N_ ("New Row"), N_ ("_Add"), N_ ("_Add Anyway"), N_ ("The row was added") },
  { LG_STRATEGY_UPDATE, N_ ("Edit Row"), N_ ("_Save"), N_ ("_Save Anyway"),
    N_ ("The row was saved") },
  { LG_STRATEGY_DELETE, N_ ("Delete This Row?"), N_ ("_Delete"), N_ ("_Delete Anyway"),
    N_ ("The row was deleted") },
};

static void
row_edit_free (gpointer data)
{
  RowEdit *edit = data;

  g_object_unref (edit->offers);
  g_ptr_array_unref (edit->values);
  g_ptr_array_unref (edit->rows);
  g_ptr_array_unref (edit->overrides);
  g_free (edit->version);
  g_free (edit->reason);
  g_free (edit);
}

static void
attempt_free (gpointer data)
{
  lg_request_free (((Attempt *) data)->request);
  g_free (((Attempt *) data)->version);
  g_free (data);
}

static gboolean
is_refused (const LgResult *result, LgChangeKind kind)
{
  LgRowCounts rows = lg_result_sum_rows (result);

  return result->status == LG_STATUS_FAILED || rows.rejected > 0
         || (kind == LG_CHANGE_DELETED && rows.deleted == 0);
}

static gboolean
has_findings (const LgResult *result)
{
  for (guint i = 0; i < result->tables->len; i++)
    {
      const GPtrArray *rules = ((LgTableResult *) result->tables->pdata[i])->rules;

      for (guint r = 0; r < rules->len; r++)
        if (((const LgRuleResult *) rules->pdata[r])->count > 0)
          return TRUE;
    }
  return FALSE;
}

static LgJob *
run_job (LgWork *work, const LgRequest *request, GError **error)
{
  g_autoptr (GError) failure = NULL;
  LgJob *job = lg_job_run (request, lg_work_get_cancellable (work), &failure);

  if (g_error_matches (failure, LG_JOB_ERROR, LG_JOB_ERROR_OUTDATED))
    g_set_error_literal (error, LG_JOB_ERROR, LG_JOB_ERROR_REQUEST,
                         _ ("Another program has changed the project meanwhile. Cancel, and make "
                            "your change again."));
  else if (failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return job;
}

/* The job brings the whole row, and so would put back values that have changed since it was read,
 * or overwrite a row that has been added since the dry run. */
static gboolean
expect_version (LgWork *work, const Attempt *attempt, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL)
    attempt->request->expected_version = attempt->version != NULL
                                             ? g_strdup (attempt->version)
                                             : lg_project_dup_version (project, error);
  return attempt->request->expected_version != NULL;
}

static gpointer
run_attempt (LgWork *work, gpointer input, GError **error)
{
  const Attempt *attempt = input;
  g_autoptr (LgJob) dry_run =
      expect_version (work, attempt, error) ? run_job (work, attempt->request, error) : NULL;
  const LgResult *result = dry_run != NULL ? lg_job_get_result (dry_run) : NULL;

  if (result == NULL)
    return NULL;
  if (attempt->kind == LG_CHANGE_ADDED && lg_result_sum_rows (result).matched > 0)
    {
      g_set_error_literal (
          error, LG_JOB_ERROR, LG_JOB_ERROR_REQUEST,
          _ ("A stored row already has this key. Edit that row, or give this one another key."));
      return NULL;
    }
  if (is_refused (result, attempt->kind) || (has_findings (result) && !attempt->insists))
    return g_steal_pointer (&dry_run);
  attempt->request->kind = LG_JOB_RUN;
  attempt->request->mode = LG_MODE_SAVE;
  return run_job (work, attempt->request, error);
}

static void
describe_field (const RowEdit *edit, guint index)
{
  GtkWidget *row = edit->rows->pdata[index];
  g_autofree char *summary =
      lg_column_describe (edit->table, lg_table_get_column (edit->table, index));

  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), summary);
  gtk_widget_remove_css_class (row, "found");
  gtk_widget_remove_css_class (row, "bad");
}

static void
mark_field (GtkWidget *row, const LgFinding *finding, gboolean is_first)
{
  g_autofree char *text = gtk_widget_has_css_class (row, "found")
                              ? g_strjoin ("\n", adw_action_row_get_subtitle (ADW_ACTION_ROW (row)),
                                           finding->message, NULL)
                              : g_strdup (finding->message);

  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), text);
  gtk_widget_add_css_class (row, "found");
  if (finding->impact != LG_IMPACT_WARNING)
    gtk_widget_add_css_class (row, "bad");
  if (is_first)
    gtk_widget_child_focus (row, GTK_DIR_TAB_FORWARD);
}

/* Findings that belong to no field are appended to @others. */
static void
show_findings (RowEdit *edit, const LgTableResult *table, GString *others)
{
  gboolean is_own = g_str_equal (table->name, edit->table->name);

  for (guint32 i = 0; is_own && i < lg_finding_list_get_size (table->findings); i++)
    {
      LgFinding finding;
      int index;

      lg_finding_list_get (table->findings, i, &finding);
      if (finding.waiver != NULL)
        continue;
      index = lg_table_find_column (edit->table, finding.column);
      if (index >= 0)
        mark_field (edit->rows->pdata[index], &finding, i == 0);
      else
        g_string_append_printf (others, "\n%s", finding.message);
    }
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = table->rules->pdata[i];

      if (!is_own && rule->count > 0)
        g_string_append_printf (others, _ ("\nIn table “%s”: %s"), table->name,
                                lg_rule_result_get_title (rule));
    }
}

static void
show_result (RowEdit *edit, const LgResult *result)
{
  gboolean refused = is_refused (result, edit->kind);
  g_autoptr (GString) text = g_string_new (NULL);

  g_ptr_array_unref (edit->overrides);
  edit->overrides = lg_result_list_edit_overrides (result);
  for (guint i = 0; i < edit->rows->len; i++)
    describe_field (edit, i);
  for (guint i = 0; i < result->tables->len; i++)
    show_findings (edit, result->tables->pdata[i], text);
  edit->was_warned = !refused || edit->overrides->len > 0;
  if (edit->overrides->len > 0)
    g_string_prepend (
        text, _ ("A guard stops this change. If it is intended, give a reason for the audit log."));
  else if (refused && !has_findings (result) && result->reason != NULL)
    g_string_assign (text, result->reason);
  else if (refused)
    g_string_prepend (text, _ ("This change is refused, and nothing was saved."));
  else if (result->status != LG_STATUS_PASSED)
    g_string_prepend (text, _ ("If you go on, the values marked in red are left out."));
  else
    g_string_prepend (text, _ ("Nothing is saved yet. Look at the warnings before you go on."));
  lg_form_dialog_tell (edit->dialog, text->str, refused);
  gtk_widget_set_visible (edit->reason_row, edit->overrides->len > 0);
  if (edit->overrides->len > 0)
    gtk_widget_grab_focus (edit->reason_row);
  lg_form_dialog_set_verb (edit->dialog, edit->was_warned ? _ (kinds[edit->kind].insisting_verb)
                                                          : _ (kinds[edit->kind].verb));
}

static void
on_attempted (gpointer dialog, gpointer input, gpointer job, const GError *error)
{
  RowEdit *edit = lg_form_dialog_get_data (dialog);
  const LgResult *result = job != NULL ? lg_job_get_result (job) : NULL;

  lg_form_dialog_set_busy (dialog, FALSE);
  if (result == NULL)
    {
      lg_form_dialog_tell_error (dialog, error);
      lg_session_refresh (lg_find_session (dialog));
    }
  else if (!result->saved)
    show_result (edit, result);
  else
    {
      lg_edits_add_job (dialog, result->job);
      lg_toast (dialog, "%s", _ (kinds[edit->kind].done));
      gtk_window_destroy (dialog);
    }
}

static LgExtract *
create_extract (const RowEdit *edit, GError **error)
{
  guint n_columns = edit->values->len;
  g_autoptr (GPtrArray) headers = lg_table_list_columns (edit->table, 0);
  g_autoptr (LgRowList) rows = lg_row_list_new (n_columns);
  g_autofree LgCell *cells = g_new (LgCell, n_columns);

  for (guint i = 0; i < n_columns; i++)
    cells[i] = lg_cell_from_string (edit->values->pdata[i]);
  g_ptr_array_add (headers, NULL);
  lg_row_list_append (rows, cells);
  if (!lg_row_list_seal (rows, error))
    return NULL;
  return lg_extract_new_for_rows (_ ("Edit by hand"), (const char *const *) headers->pdata, rows,
                                  TRUE);
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  static const LgWorkType attempting = { run_attempt, on_attempted, attempt_free,
                                         (GDestroyNotify) lg_job_unref };
  const RowEdit *edit = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (LgExtract) extract = create_extract (edit, &error);
  Attempt attempt = { NULL, edit->kind, edit->was_warned };

  if (extract == NULL || (edit->overrides->len > 0 && edit->reason == NULL))
    {
      lg_form_dialog_tell (
          dialog, error != NULL ? error->message : _ ("Give a reason for overriding the guard."),
          TRUE);
      return;
    }
  attempt.request = lg_request_new (LG_JOB_DRY_RUN, lg_find_project_path (GTK_WIDGET (dialog)));
  attempt.version = g_strdup (edit->version);
  attempt.request->by_hand = TRUE;
  attempt.request->strategy = kinds[edit->kind].strategy;
  for (guint i = 0; i < edit->overrides->len; i++)
    g_ptr_array_add (attempt.request->overrides, g_strdup (edit->overrides->pdata[i]));
  attempt.request->reason = edit->overrides->len > 0 ? g_strdup (edit->reason) : NULL;
  lg_request_add_extract (attempt.request, edit->table->name, extract);
  lg_form_dialog_set_busy (dialog, TRUE);
  lg_worker_run (edit->worker, &attempting, attempt.request->project,
                 g_memdup2 (&attempt, sizeof attempt));
}

static void
on_typed (GtkWidget *entry, RowEdit *edit)
{
  LgCell text = lg_text_trim (lg_cell_from_string (gtk_editable_get_text (GTK_EDITABLE (entry))));
  guint index = 0;

  g_ptr_array_find (edit->rows, gtk_widget_get_ancestor (entry, ADW_TYPE_ACTION_ROW), &index);
  g_free (edit->values->pdata[index]);
  edit->values->pdata[index] =
      text.len > 0 ? g_utf8_normalize (text.text, text.len, G_NORMALIZE_NFC) : NULL;
  edit->was_warned = FALSE;
  g_ptr_array_set_size (edit->overrides, 0);
  lg_form_dialog_set_verb (edit->dialog, _ (kinds[edit->kind].verb));
  lg_form_changed (entry, entry);
}

static GtkWidget *
create_field (RowEdit *edit, const LgColumn *column, const char *value)
{
  GtkWidget *field;
  GtkEntry *entry;

  if (edit->kind == LG_CHANGE_DELETED
      || (edit->kind == LG_CHANGE_UPDATED && lg_table_is_key_column (edit->table, column->name)))
    return g_object_new (GTK_TYPE_LABEL, "label", value != NULL ? value : "", "ellipsize",
                         PANGO_ELLIPSIZE_END, "max-width-chars", 28, NULL);
  field = lg_value_entry_new (column->name, column, edit->offers, NULL);
  lg_value_entry_make_field (LG_VALUE_ENTRY (field), value);
  entry = lg_value_entry_get_entry (LG_VALUE_ENTRY (field));
  g_signal_connect (entry, "changed", G_CALLBACK (on_typed), edit);
  return field;
}

static void
build (LgForm *form, gpointer data)
{
  RowEdit *edit = data;

  edit->reason_row = lg_form_add_text (form, _ ("Reason for Overriding"), &edit->reason);
  gtk_widget_set_visible (edit->reason_row, FALSE);
  for (guint i = 0; i < edit->table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (edit->table, i);
      GtkWidget *row = lg_form_add_row (form, column->name, NULL);

      g_ptr_array_add (edit->rows, row);
      gtk_widget_set_focusable (row, FALSE);
      adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                                 create_field (edit, column, edit->values->pdata[i]));
      describe_field (edit, i);
    }
}

void
lg_edit_row (GtkWidget *parent, const char *table, LgChangeKind kind, const LgCell *values,
             const char *version)
{
  static const LgFormDialogType type = { build, submit, row_edit_free };
  LgFormDialog *dialog = lg_form_dialog_new (parent, _ (kinds[kind].title), _ (kinds[kind].verb));
  LgConfig *config = lg_form_dialog_get_config (dialog);
  RowEdit *edit = g_new (RowEdit, 1);

  *edit = (RowEdit){
    .dialog = dialog,
    .worker = lg_worker_new (dialog),
    .offers = g_object_new (LG_TYPE_COLUMN_VALUES, NULL),
    .table = lg_config_find_table (config, table),
    .kind = kind,
    .version = g_strdup (version),
    .values = g_ptr_array_new_with_free_func (g_free),
    .rows = g_ptr_array_new (),
    .overrides = g_ptr_array_new_with_free_func (g_free),
  };
  for (guint i = 0; i < edit->table->columns->len; i++)
    g_ptr_array_add (edit->values, values != NULL ? lg_cell_dup_string (values[i]) : NULL);
  if (kind == LG_CHANGE_DELETED)
    lg_form_dialog_set_destructive (dialog);
  lg_column_values_load (edit->offers, lg_find_project_path (parent), config, table, NULL);
  lg_form_dialog_present (dialog, &type, edit);
}
