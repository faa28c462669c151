/* A check's settings. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-navigation.h"
#include "core/lg-page.h"
#include "core/lg-worker.h"
#include "forms/lg-form-lists.h"
#include "model/kinds/lg-check-surprises.h"
#include "model/kinds/lg-whole-checks.h"
#include "model/surprises/lg-surprise-remedies.h"
#include "pages/rules/lg-rule-dialogs.h"
#include "widgets/lg-file-choosers.h"

/* The form lists only the latest dismissed pairs. */
#define MOST_PAIRS_SHOWN 100
#define MOST_FINDINGS_SHOWN 3

typedef enum
{
  TARGET_ASKED,
  TARGET_FIXED,
  TARGET_LIMITS,
} Target;

static const LgChoice targets[] = {
  { "asked", N_ ("The supplier’s figure"), N_ ("The Check page asks for it with each file.") },
  { "fixed", N_ ("A fixed figure") },
  { "limits", N_ ("Within limits") },
  { NULL },
};

typedef struct
{
  LgFormDialog *dialog;
  char *project;
  LgWorker *worker; /* tries the check on a file */
  LgTable *table;
  LgCheck *check;
  LgReadyForm form;

  /* Of a total. */
  int target;
  char *figure;
  gboolean keeps_limits; /* it came with both a figure and limits */

  /* Of one that is unique within a group. */
  char *column;
  GPtrArray *group;
} CheckEdit;

static void
check_edit_free (gpointer data)
{
  CheckEdit *edit = data;

  g_free (edit->project);
  g_free (edit->figure);
  g_free (edit->column);
  g_ptr_array_unref (edit->group);
  g_free (edit);
}

static void
add_total (LgForm *form, CheckEdit *edit)
{
  LgTotalCheck *total = LG_TOTAL_CHECK (edit->check);
  gboolean adds_up = total->function == LG_TOTAL_SUM || total->function == LG_TOTAL_MEAN;
  g_autofree char *flag =
      g_strdup_printf (_ ("A script gives it as --expect %s=FIGURE."), edit->check->code);

  lg_form_reshapes (
      lg_form_add_choice (form, _ ("Total"), lg_total_functions, 0, &total->function));
  lg_form_add_column (form, _ ("Column"), edit->table, adds_up ? LG_NUMBER_TYPES : 0,
                      total->function == LG_TOTAL_COUNT ? _ ("All rows") : NULL, &total->column);
  lg_form_add_columns (form, _ ("For Each"), _ ("With none, the whole extract has one total."),
                       edit->table, total->group_by);
  lg_form_add_group (form, NULL, NULL);
  lg_form_reshapes (lg_form_add_choice (form, _ ("Must Be"), targets, 0, &edit->target));
  if (edit->target == TARGET_FIXED)
    lg_form_add_text (form, _ ("Figure"), &edit->figure);
  if (edit->target == TARGET_LIMITS || edit->keeps_limits)
    {
      lg_form_add_text (form, _ ("Lowest"), &total->min);
      lg_form_add_text (form, _ ("Highest"), &total->max);
    }
  lg_form_add_text (form, _ ("Tolerance"), &total->tolerance);
  if (edit->target == TARGET_ASKED)
    lg_form_add_note (form, flag);
  lg_form_add_group (form, NULL, NULL);
}

static void
add_dismissed (LgForm *form, GPtrArray *pairs)
{
  if (pairs->len > 0)
    lg_form_add_group (form, _ ("Dismissed Pairs"),
                       _ ("These were found to be different, and are not reported."));
  for (guint i = pairs->len; i > 0 && pairs->len - i < MOST_PAIRS_SHOWN; i--)
    {
      LgDismissedPair *pair = pairs->pdata[i - 1];
      g_autofree char *name = g_strdup_printf (_ ("Report “%s” Again"), pair->one);

      lg_row_add_remove_button (lg_form_add_row (form, pair->one, pair->other), name, pairs, pair);
    }
}

static void
mute_kind (gpointer muted, const char *title)
{
  g_auto (GStrv) kinds = lg_surprise_list_kinds ();

  for (GStrv kind = kinds; *kind != NULL; kind++)
    if (g_str_equal (lg_surprise_kind_get_title (*kind), title))
      g_ptr_array_add (muted, g_strdup (*kind));
}

static void
add_muted_kinds (LgForm *form, GPtrArray *muted)
{
  g_auto (GStrv) kinds = lg_surprise_list_kinds ();
  g_autoptr (GPtrArray) titles = g_ptr_array_new ();

  for (GStrv kind = kinds; *kind != NULL; kind++)
    if (!g_ptr_array_find_with_equal_func (muted, *kind, g_str_equal, NULL))
      g_ptr_array_add (titles, (gpointer) lg_surprise_kind_get_title (*kind));
  lg_form_add_group (form, _ ("Muted Kinds"), _ ("These are no surprise in any column."));
  lg_form_add_group_picker (form, _ ("Mute a _Kind"), titles, mute_kind, muted);
  for (guint i = 0; i < muted->len; i++)
    {
      const char *title = lg_surprise_kind_get_title (muted->pdata[i]);
      g_autofree char *name = g_strdup_printf (_ ("Unmute “%s”"), title);

      lg_row_add_remove_button (lg_form_add_row (form, title, NULL), name, muted, muted->pdata[i]);
    }
}

static void on_try_clicked (GtkWidget *dialog);

static void
build (LgForm *form, gpointer data)
{
  CheckEdit *edit = data;
  LgCheck *check = edit->check;

  lg_form_add_group (
      form, NULL,
      edit->form == LG_READY_UNIQUE_IN_GROUP
          ? _ ("A value may come only once in each group. All rows that share one are shown.")
          : _ (check->kind->explanation));
  if (!(check->kind->flags & LG_KIND_LOOKS_BACK))
    g_signal_connect_swapped (lg_form_add_group_button (form, _ ("_Try on a File…"), NULL),
                              "clicked", G_CALLBACK (on_try_clicked), edit->dialog);
  if (edit->form == LG_READY_UNIQUE_IN_GROUP)
    {
      lg_form_add_column (form, _ ("Column"), edit->table, 0, NULL, &edit->column);
      lg_form_add_columns (form, _ ("Within Each"),
                           _ ("Rows that agree in these columns are a group."), edit->table,
                           edit->group);
    }
  else if (check->kind == &lg_total_check)
    add_total (form, edit);
  else
    lg_form_add_kind (form, check->kind, check, edit->table);
  lg_form_add_choice (form, _ ("Consequence"), lg_impacts,
                      1U << LG_IMPACT_WARNING | 1U << LG_IMPACT_FAIL_JOB
                          | (lg_check_can_reject (check) ? 1U << LG_IMPACT_REMOVE_ROW : 0),
                      &check->impact);
  if (check->kind == &lg_surprises_check)
    add_muted_kinds (form, ((LgSurprisesCheck *) check)->mute_kinds);
  lg_form_add_group (form, NULL, NULL);
  lg_form_add_text (form, _ ("Name"), &check->name);
  lg_form_add_text (form, _ ("Description"), &check->description);
  lg_form_add_switch (form, _ ("Switched On"), NULL, &check->enabled);
  if (check->kind == &lg_near_duplicates_check)
    add_dismissed (form, LG_NEAR_DUPLICATES_CHECK (check)->dismissed);
}

static void
settle_total (const CheckEdit *edit, LgTotalCheck *total)
{
  lg_set_text (&total->equals, edit->target == TARGET_ASKED   ? LG_TOTAL_ASK
                               : edit->target == TARGET_FIXED ? edit->figure
                                                              : NULL);
  if (edit->target == TARGET_LIMITS || edit->keeps_limits)
    return;
  g_clear_pointer (&total->min, g_free);
  g_clear_pointer (&total->max, g_free);
}

static void
settle_group (const CheckEdit *edit, GPtrArray *columns)
{
  g_ptr_array_set_size (columns, 0);
  g_ptr_array_add (columns, g_strdup (edit->column));
  for (guint i = 0; i < edit->group->len; i++)
    g_ptr_array_add (columns, g_strdup (edit->group->pdata[i]));
}

/* Returns: FALSE, after telling the user, if the form does not make a check yet. */
static gboolean
settle (LgFormDialog *dialog, const CheckEdit *edit)
{
  if (edit->form == LG_READY_UNIQUE_IN_GROUP && (edit->column == NULL || edit->group->len == 0))
    {
      lg_form_dialog_tell (dialog, _ ("Choose the column, and add the one that makes its groups."),
                           TRUE);
      return FALSE;
    }
  if (edit->form == LG_READY_UNIQUE_IN_GROUP)
    settle_group (edit, LG_NO_DUPLICATES_CHECK (edit->check)->columns);
  else if (edit->check->kind == &lg_total_check)
    settle_total (edit, LG_TOTAL_CHECK (edit->check));
  return TRUE;
}

static void
submit (LgFormDialog *dialog, gpointer data)
{
  if (settle (dialog, data))
    lg_form_dialog_save (dialog, lg_form_dialog_get_config (dialog), NULL);
}

static char *
dup_outcome (const LgTableResult *table, const LgRuleResult *rule)
{
  g_autofree char *rows = lg_count_format (table->rows.read);
  g_autofree char *count = lg_count_format (rule->count);
  GString *text = g_string_new (NULL);

  if (rule->status == LG_RULE_NOT_RUN && rule->figure != NULL)
    g_string_printf (text, _ ("In this file, the total is %s."), rule->figure);
  else if (rule->status == LG_RULE_NOT_RUN || rule->status == LG_RULE_ERROR)
    g_string_printf (text, _ ("It could not run on this file. %s"), rule->reason);
  else
    g_string_printf (text, _ ("Rows read: %s. Findings: %s."), rows, count);
  for (guint32 i = 0, n = 0;
       i < lg_finding_list_get_size (table->findings) && n < MOST_FINDINGS_SHOWN; i++)
    {
      LgFinding finding;

      lg_finding_list_get (table->findings, i, &finding);
      if (!g_str_equal (finding.rule, rule->code))
        continue;
      g_string_append_printf (text, "\n%s", finding.message);
      n++;
    }
  return g_string_free (text, FALSE);
}

static void
on_tried (gpointer dialog, gpointer request, gpointer job, const GError *error)
{
  const CheckEdit *edit = lg_form_dialog_get_data (dialog);
  const LgTableResult *table =
      error == NULL ? lg_result_find_table (lg_job_get_result (job), edit->table->name) : NULL;
  const LgRuleResult *rule =
      table != NULL ? lg_table_result_find_rule (table, edit->check->code) : NULL;
  g_autofree char *outcome = rule != NULL ? dup_outcome (table, rule) : NULL;

  if (error != NULL)
    lg_form_dialog_tell_error (dialog, error);
  else
    lg_form_dialog_tell (dialog, outcome != NULL ? outcome : lg_job_get_result (job)->reason,
                         FALSE);
}

/* A check means nothing on the first rows, so it is tried on all. */
static void
try_on_file (gpointer dialog, const char *path)
{
  const CheckEdit *edit = lg_form_dialog_get_data (dialog);
  LgRequest *request = lg_request_new (LG_JOB_CHECK, edit->project);

  request->config = lg_config_copy (lg_form_dialog_get_config (dialog));
  request->only_code = g_strdup (edit->check->code);
  request->asks_later = TRUE;
  lg_request_add_file (request, edit->table->name, path);
  lg_form_dialog_tell (dialog, _ ("Running…"), FALSE);
  lg_worker_run_job (edit->worker, request, on_tried);
}

static void
on_try_clicked (GtkWidget *dialog)
{
  if (settle (LG_FORM_DIALOG (dialog), lg_form_dialog_get_data (LG_FORM_DIALOG (dialog))))
    lg_choose_file (dialog, _ ("Choose an Extract"), LG_FILES_EXTRACTS, try_on_file, dialog);
}

static void
take_apart (CheckEdit *edit)
{
  if (edit->check->kind == &lg_total_check)
    {
      const LgTotalCheck *total = LG_TOTAL_CHECK (edit->check);

      edit->target = lg_check_asks (edit->check) ? TARGET_ASKED
                     : total->equals != NULL     ? TARGET_FIXED
                                                 : TARGET_LIMITS;
      edit->figure = edit->target == TARGET_FIXED ? g_strdup (total->equals) : NULL;
      edit->keeps_limits = total->equals != NULL && (total->min != NULL || total->max != NULL);
    }
  else if (edit->form == LG_READY_UNIQUE_IN_GROUP)
    {
      const GPtrArray *columns = LG_NO_DUPLICATES_CHECK (edit->check)->columns;

      edit->column = columns->len > 0 ? g_strdup (columns->pdata[0]) : NULL;
      for (guint i = 1; i < columns->len; i++)
        g_ptr_array_add (edit->group, g_strdup (columns->pdata[i]));
    }
}

static void
present (GtkWidget *parent, const char *table, const LgCheck *check, const char *title,
         LgReadyForm form)
{
  static const LgFormDialogType type = { build, submit, check_edit_free };
  LgFormDialog *dialog = lg_form_dialog_new (parent, title, _ ("_Save"));
  CheckEdit *edit = g_new0 (CheckEdit, 1);

  edit->table = lg_config_find_table (lg_form_dialog_get_config (dialog), table);
  if (lg_table_find_check (edit->table, check->code) == NULL)
    g_ptr_array_add (edit->table->checks, lg_check_copy (check));
  edit->check = lg_table_find_check (edit->table, check->code);
  edit->dialog = dialog;
  edit->worker = lg_worker_new (dialog);
  edit->project = g_strdup (lg_session_get_path (lg_find_session (parent)));
  edit->form = form;
  edit->group = g_ptr_array_new_with_free_func (g_free);
  take_apart (edit);
  lg_form_dialog_present (dialog, &type, edit);
}

void
lg_edit_check (GtkWidget *parent, const char *table, const LgCheck *check)
{
  present (parent, table, check, lg_check_get_label (check), lg_check_get_ready_form (check));
}

void
lg_edit_new_check (GtkWidget *parent, const char *table, const LgCheck *check, const LgOffer *offer)
{
  present (parent, table, check, offer->title, offer->form);
}
