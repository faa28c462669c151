#include "views/findings/lg-findings-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-edits.h"
#include "core/lg-page.h"
#include "core/lg-worker.h"
#include "value/lg-shortened.h"
#include "views/findings/lg-finding-details.h"
#include "views/findings/lg-rule-list.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-setting-words.h"

/* In a listing of rows as read, the row number comes before the extract's columns. */
#define ROW_COLUMN 0
#define MESSAGE_COLUMN 6 /* of a listing of findings */
#define MAX_SENT_IN_TOOLTIP 400
#define FINDINGS_PER_CANCEL_CHECK 4096
#define GROUPED_AT_ONCE 5000 /* so few findings take less than a frame */

/* What the grid lists. */
typedef enum
{
  LISTS_ROWS,
  LISTS_FINDINGS,
  LISTS_FINDINGS_WITHOUT_ROWS, /* all are about stored rows, or the whole file */
} Listed;

/* What the grid is to show. A thread works out the last four fields. */
typedef struct
{
  LgFindingList *findings;
  LgListing *rows;
  GtkBitset *subset;
  char *code;
  char *value; /* "" for empty cells; NULL for any */
  gboolean keeps_place;

  LgListing *chosen;
  Listed listed;
  char *column;  /* of the first finding */
  guint32 start; /* the position of the first that is not waived, or else 0 */
} Selection;

struct _LgFindingsView
{
  AdwBin parent_instance;

  LgRuleList *rule_list;
  AdwBin *figures;
  LgGrid *grid;
  GtkWidget *details_pane;
  AdwBin *details;
  GtkWidget *fix_button;
  GMenuModel *fix_tools; /* or NULL */

  LgResult *result;
  const LgTableResult *table;
  LgListing *rows;
  LgListing *sent;
  gboolean keeps_place;
  GtkBitset *subset;
  Listed listed;
  LgWorker *worker;
  LgConfig *config;
  LgValueGroups *groups; /* NULL until they are known */
  LgWorker *grouper;
  char *last_value; /* that was selected in the result before, as in a Selection */
};

/* Of lg_finding_list_to_listing(), with the message third so that it is in sight. */
static const guint finding_columns[] = { ROW_COLUMN, 1, MESSAGE_COLUMN, 3, 4, 5, 2, 7, 8 };
static const guint columns_without_row[] = { MESSAGE_COLUMN, 1, 3, 4, 5, 2, 7, 8 };

static guint rule_selected_signal;
static guint fixed_signal;

G_DEFINE_FINAL_TYPE (LgFindingsView, lg_findings_view, ADW_TYPE_BIN)

static void
selection_free (gpointer data)
{
  Selection *selection = data;

  lg_finding_list_unref (selection->findings);
  g_clear_pointer (&selection->rows, lg_listing_unref);
  g_clear_pointer (&selection->subset, gtk_bitset_unref);
  g_clear_pointer (&selection->chosen, lg_listing_unref);
  g_free (selection->code);
  g_free (selection->value);
  g_free (selection->column);
  g_free (selection);
}

static LgListing *
list_findings (const Selection *selection)
{
  g_autoptr (LgListing) findings = lg_finding_list_to_listing (selection->findings);

  return lg_listing_reword (findings, MESSAGE_COLUMN);
}

static gpointer
select_in_thread (LgWork *work, gpointer input, GError **error)
{
  Selection *selection = input;
  guint32 n_rows = selection->rows != NULL ? lg_listing_get_n_rows (selection->rows) : 0;
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) indexes = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (LgListing) source = NULL;
  gboolean all_have_rows = TRUE, any_has_number = FALSE;
  guint32 open_position = G_MAXUINT32, open_index = 0;
  GArray *origins;

  for (guint32 i = 0; i < lg_finding_list_get_size (selection->findings); i++)
    {
      LgFinding finding;

      if (i % FINDINGS_PER_CANCEL_CHECK == 0
          && g_cancellable_set_error_if_cancelled (lg_work_get_cancellable (work), error))
        return NULL;
      lg_finding_list_get (selection->findings, i, &finding);
      if ((selection->code != NULL && !g_str_equal (finding.rule, selection->code))
          || (selection->value != NULL
              && !g_str_equal (finding.value != NULL ? finding.value : "", selection->value))
          || (selection->subset != NULL && !gtk_bitset_contains (selection->subset, i)))
        continue;
      if (positions->len == 0)
        selection->column = g_strdup (finding.column);
      g_array_append_val (positions, i);
      any_has_number |= finding.row > 0;
      if (finding.index >= n_rows)
        all_have_rows = FALSE;
      else if (indexes->len == 0
               || g_array_index (indexes, guint32, indexes->len - 1) != finding.index)
        g_array_append_val (indexes, finding.index);
      if (finding.waiver == NULL && open_position == G_MAXUINT32)
        {
          open_position = positions->len - 1;
          open_index = finding.index < n_rows ? indexes->len - 1 : 0;
        }
    }

  /* Findings about the whole file, or about stored rows, have no row of the extract to mark. */
  if (selection->rows != NULL && (all_have_rows || (selection->code == NULL && indexes->len > 0)))
    selection->listed = LISTS_ROWS;
  else
    selection->listed = any_has_number ? LISTS_FINDINGS : LISTS_FINDINGS_WITHOUT_ROWS;
  source = selection->listed == LISTS_ROWS ? lg_listing_ref (selection->rows)
                                           : list_findings (selection);
  origins = selection->listed == LISTS_ROWS ? indexes : positions;
  if (open_position != G_MAXUINT32)
    selection->start = selection->listed == LISTS_ROWS ? open_index : open_position;
  selection->chosen = lg_listing_select (source, (const guint32 *) origins->data, origins->len);
  return NULL;
}

static void
add_to_mark (LgMark *mark, const LgFinding *finding)
{
  g_autofree char *before = mark->tooltip;
  g_autofree char *reworded = lg_message_reword (finding->message);
  g_autofree char *message =
      finding->waiver != NULL ? g_strdup_printf (_ ("Waived: %s"), reworded) : g_strdup (reworded);

  if (mark->kind == LG_MARK_CHANGED && finding->waiver == NULL)
    mark->kind = LG_MARK_NONE;
  if (finding->waiver == NULL)
    mark->kind = MAX (mark->kind, lg_mark_kind_for_impact (finding->impact));
  mark->tooltip = before != NULL ? g_strjoin ("\n", before, message, NULL) : g_strdup (message);
}

static void
mark_fixed (LgFindingsView *self, guint32 origin, guint column, LgMark *mark)
{
  guint n_columns = lg_listing_get_n_columns (self->rows);
  g_autofree LgCell *sent = g_new (LgCell, 2 * (gsize) n_columns);
  LgCell *fixed = sent + n_columns;
  g_autofree char *whole = NULL;

  lg_listing_get_row (self->sent, origin, sent);
  lg_listing_get_row (self->rows, origin, fixed);
  if (lg_cell_equal (sent[column], fixed[column]))
    return;
  mark->kind = LG_MARK_CHANGED;
  mark->has_old_value = TRUE;
  mark->old_value = lg_cell_dup_string (sent[column]);
  whole = lg_dup_shortened (sent[column].text, MAX_SENT_IN_TOOLTIP);
  mark->tooltip = whole != NULL ? g_strdup_printf (_ ("It was sent as “%s”."), whole)
                                : g_strdup (_ ("It was sent empty."));
}

static void
mark_cell (gpointer data, guint32 origin, guint column, LgMark *mark)
{
  LgFindingsView *self = data;
  const char *name = NULL;
  guint32 first = origin, count = 1;

  if (self->listed == LISTS_ROWS && self->sent != NULL && self->sent != self->rows)
    mark_fixed (self, origin, column, mark);
  if (self->listed == LISTS_FINDINGS_WITHOUT_ROWS && column == MESSAGE_COLUMN)
    column = ROW_COLUMN;
  if (self->table->findings == NULL || (self->listed != LISTS_ROWS && column != ROW_COLUMN))
    return;
  if (self->listed == LISTS_ROWS)
    count = lg_finding_list_find_row (self->table->findings, origin, &first);
  if (column != ROW_COLUMN && column <= self->table->headers->len)
    name = ((LgMapping *) g_ptr_array_index (self->table->headers, column - 1))->column;

  for (guint32 i = 0; i < count && (name != NULL || column == ROW_COLUMN); i++)
    {
      LgFinding finding;

      lg_finding_list_get (self->table->findings, first + i, &finding);
      if (name != NULL && g_strcmp0 (finding.column, name) != 0)
        continue;
      add_to_mark (mark, &finding);
      if (name != NULL && finding.old_value != NULL && !mark->has_old_value)
        {
          mark->has_old_value = TRUE;
          mark->old_value = g_strdup (finding.old_value);
        }
    }
}

/* Returns: (nullable): the open project's configuration, if the findings are about an extract and
 * are shown on one of its pages. */
static const LgConfig *
find_config_to_fix (LgFindingsView *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  LgSession *session =
      GTK_IS_APPLICATION_WINDOW (root) ? lg_find_session (GTK_WIDGET (self)) : NULL;

  return session != NULL && self->result->action != LG_ACTION_VALIDATE
             ? lg_session_get_config (session)
             : NULL;
}

static void
on_saved (GtkWidget *view, const GError *error)
{
  if (error != NULL)
    lg_show_error (view, _ ("Could Not Remember That"), error);
  else
    lg_toast (view, "%s", _ ("Saved. It holds from the next job on."));
}

static void
on_fixed (GtkWidget *view, LgConfig *config, const char *told)
{
  if (LG_FINDINGS_VIEW (view)->config != NULL)
    g_signal_emit (view, fixed_signal, 0, config, told);
  else
    lg_edits_save (view, config, NULL, on_saved);
}

static LgRemedies
get_remedies (LgFindingsView *self)
{
  const LgConfig *config = self->config;

  if (config == NULL && find_config_to_fix (self) != NULL)
    config = lg_edits_get_config (GTK_WIDGET (self));
  return (LgRemedies){ GTK_WIDGET (self),
                       config,
                       config != NULL ? lg_config_find_table (config, self->table->name) : NULL,
                       self->result,
                       self->table,
                       self->rows,
                       self->groups,
                       on_fixed };
}

static void
start_remedy (GtkWidget *widget, const char *action, GVariant *target)
{
  LgRemedies remedies = get_remedies (LG_FINDINGS_VIEW (widget));

  lg_remedies_start (&remedies, target);
}

/* Returns: whether a row is selected. */
static gboolean
find_details (LgFindingsView *self, LgRemedies *remedies, LgFindingDetails *details)
{
  guint32 origin;

  if (self->table == NULL || self->table->findings == NULL
      || !lg_grid_get_selected (self->grid, &origin))
    return FALSE;
  *remedies = get_remedies (self);
  *details = (LgFindingDetails){ remedies,
                                 origin,
                                 1,
                                 lg_findings_view_get_rule (self),
                                 find_config_to_fix (self),
                                 lg_rule_list_get_group (self->rule_list) != NULL };
  if (self->listed == LISTS_ROWS)
    details->count = lg_finding_list_find_row (self->table->findings, origin, &details->first);
  return TRUE;
}

/* The selected row's first finding that has remedies, and then the tools for cells and columns. */
static GMenuModel *
create_fix_menu (LgFindingsView *self)
{
  GMenu *menu = g_menu_new ();
  LgFindingDetails details;
  LgRemedies remedies;

  if (find_details (self, &remedies, &details))
    {
      g_autoptr (GArray) positions = lg_finding_details_list (&details);

      for (guint i = 0; i < positions->len && g_menu_model_get_n_items (G_MENU_MODEL (menu)) == 0;
           i++)
        lg_remedies_append_section (&remedies, g_array_index (positions, guint32, i), menu);
    }
  for (int i = 0; self->fix_tools != NULL && i < g_menu_model_get_n_items (self->fix_tools); i++)
    {
      g_autoptr (GMenuItem) section = g_menu_item_new_from_model (self->fix_tools, i);

      g_menu_append_item (menu, section);
    }
  return G_MENU_MODEL (menu);
}

static void
fill_fix_menu (GtkMenuButton *button, gpointer view)
{
  g_autoptr (GMenuModel) menu = create_fix_menu (view);

  gtk_menu_button_set_menu_model (button, menu);
}

static void
show_details (LgFindingsView *self)
{
  g_autoptr (GMenuModel) menu = create_fix_menu (self);
  const char *hint = _ ("Select a row to see what is wrong with it.");
  LgFindingDetails details = { 0 };
  LgRemedies remedies;

  if (find_details (self, &remedies, &details))
    hint = _ ("This row has no findings.");
  gtk_widget_set_visible (self->fix_button, g_menu_model_get_n_items (menu) > 0);
  lg_release_popover (GTK_WIDGET (self->details));
  adw_bin_set_child (self->details, details.count > 0 ? lg_finding_details_new (&details)
                                                      : lg_wrapping_label_new (hint, "dim-label"));
}

static void
show_listing (LgFindingsView *self, LgListing *listing, Listed listed, const char *empty_text)
{
  self->listed = listed;
  lg_grid_set_empty_text (self->grid, empty_text);
  lg_grid_set_listing (self->grid, listing);
  if (listed == LISTS_FINDINGS)
    lg_grid_set_columns (self->grid, finding_columns, G_N_ELEMENTS (finding_columns));
  else if (listed == LISTS_FINDINGS_WITHOUT_ROWS)
    lg_grid_set_columns (self->grid, columns_without_row, G_N_ELEMENTS (columns_without_row));
}

static void
on_selected (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgFindingsView *self = owner;
  Selection *selection = input;

  if (error != NULL)
    return;
  show_listing (self, selection->chosen, selection->listed, _ ("There are no findings."));
  if (selection->keeps_place)
    return;
  lg_grid_select (self->grid, selection->start);
  if (selection->listed == LISTS_ROWS)
    lg_grid_reveal_column (self->grid,
                           selection->code != NULL
                               ? lg_table_result_find_listed_column (self->table, selection->column)
                               : ROW_COLUMN);
}

/* Returns: (transfer full) (nullable): the selected value, as in a Selection. */
static char *
dup_selected_value (LgFindingsView *self)
{
  const LgValueGroup *group = lg_rule_list_get_group (self->rule_list);

  return group != NULL ? g_strdup (group->value != NULL ? group->value : "") : NULL;
}

/* Above the grid: a value's remedies, or a rule's figures. */
static void
show_figures (LgFindingsView *self)
{
  const LgRuleResult *rule = lg_rule_list_get_rule (self->rule_list);
  const LgValueGroup *group = lg_rule_list_get_group (self->rule_list);
  GtkWidget *child = NULL;

  if (group != NULL)
    {
      LgRemedies remedies = get_remedies (self);

      child = lg_remedies_create_bar (&remedies, group);
    }
  else if (rule != NULL)
    child = lg_rule_figures_new (rule);
  lg_release_focus (GTK_WIDGET (self->figures));
  adw_bin_set_child (self->figures, child);
}

static void
update_grid (LgFindingsView *self)
{
  static const LgWorkType type = { select_in_thread, on_selected, selection_free };
  const LgRuleResult *rule = lg_rule_list_get_rule (self->rule_list);
  Selection *selection;

  lg_worker_abandon (self->worker);
  show_figures (self);
  if (self->table == NULL)
    return;
  if (lg_rule_list_wants_all_rows (self->rule_list))
    show_listing (self, self->rows, LISTS_ROWS, _ ("The file has no rows."));
  else if (rule != NULL && rule->count == 0 && rule->reason != NULL)
    show_listing (self, NULL, LISTS_ROWS, rule->reason);
  else if (self->table->findings == NULL)
    show_listing (self, NULL, LISTS_ROWS, _ ("The findings of this job are no longer kept."));
  else
    {
      selection = g_new0 (Selection, 1);
      selection->findings = lg_finding_list_ref (self->table->findings);
      selection->rows = self->rows != NULL ? lg_listing_ref (self->rows) : NULL;
      selection->subset = self->subset != NULL ? gtk_bitset_copy (self->subset) : NULL;
      selection->code = rule != NULL ? g_strdup (rule->code) : NULL;
      selection->value = dup_selected_value (self);
      selection->keeps_place = self->keeps_place;
      lg_worker_run (self->worker, &type, NULL, selection);
    }
}

static void
on_rule_changed (LgFindingsView *self)
{
  g_clear_pointer (&self->last_value, g_free);
  update_grid (self);
  g_signal_emit (self, rule_selected_signal, 0);
}

/* Once a value has been fixed, the rule's next one is selected in its place. */
static void
select_value_again (LgFindingsView *self)
{
  g_autofree char *value = g_steal_pointer (&self->last_value);
  const char *code = lg_findings_view_get_rule (self);
  const GPtrArray *values = code != NULL ? lg_value_groups_list (self->groups, code) : NULL;
  const LgValueGroup *same;

  if (value == NULL || values == NULL || values->len == 0)
    return;
  same = lg_value_groups_find (self->groups, code, value);
  lg_rule_list_select_group (self->rule_list,
                             same != NULL && same->standings.count > 0 ? same : values->pdata[0]);
}

/* A table and what keeps it alive. */
typedef struct
{
  LgResult *result;
  const LgTableResult *table;
  LgListing *rows;
} Grouping;

static void
grouping_free (gpointer data)
{
  Grouping *grouping = data;

  lg_result_unref (grouping->result);
  g_clear_pointer (&grouping->rows, lg_listing_unref);
  g_free (grouping);
}

static gpointer
group_in_thread (LgWork *work, gpointer input, GError **error)
{
  const Grouping *grouping = input;

  return lg_value_groups_new (grouping->table, grouping->rows, lg_work_get_cancellable (work),
                              error);
}

static void
on_grouped (gpointer owner, gpointer input, gpointer groups, const GError *error)
{
  LgFindingsView *self = owner;
  gboolean wants_all_rows = lg_rule_list_wants_all_rows (self->rule_list);

  if (error != NULL)
    return;
  self->groups = lg_value_groups_ref (groups);
  lg_rule_list_set_table (self->rule_list, self->table, self->groups, self->rows != NULL,
                          lg_findings_view_get_rule (self));
  if (wants_all_rows)
    lg_rule_list_select_all_rows (self->rule_list);
  select_value_again (self);
  if (lg_rule_list_get_group (self->rule_list) != NULL)
    update_grid (self);
  show_details (self);
}

static void
group_findings (LgFindingsView *self)
{
  static const LgWorkType type = { group_in_thread, on_grouped, grouping_free,
                                   (GDestroyNotify) lg_value_groups_unref };
  Grouping *grouping;

  self->groups = NULL;
  lg_worker_abandon (self->grouper);
  if (self->table == NULL || self->table->findings == NULL)
    return;
  if (lg_finding_list_get_size (self->table->findings) <= GROUPED_AT_ONCE)
    {
      self->groups = lg_value_groups_new (self->table, self->rows, NULL, NULL);
      return;
    }
  grouping = g_new (Grouping, 1);
  *grouping = (Grouping){ lg_result_ref (self->result), self->table,
                          self->rows != NULL ? lg_listing_ref (self->rows) : NULL };
  lg_worker_run (self->grouper, &type, NULL, grouping);
}

void
lg_findings_view_set_config (LgFindingsView *self, LgConfig *config)
{
  G_GNUC_UNUSED g_autoptr (LgConfig) before = self->config;

  self->config = config != NULL ? lg_config_ref (config) : NULL;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), LG_REMEDIES_ACTION, TRUE);
}

void
lg_findings_view_outdate_config (LgFindingsView *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), LG_REMEDIES_ACTION, FALSE);
}

void
lg_findings_view_set_table (LgFindingsView *self, LgResult *result, const LgTableResult *table,
                            LgListing *rows)
{
  LgResult *result_before = self->result;
  LgListing *rows_before = self->rows;
  G_GNUC_UNUSED g_autoptr (LgValueGroups) groups_before = self->groups;
  const char *code = lg_findings_view_get_rule (self);
  gboolean same_table =
      table != NULL && self->table != NULL && g_str_equal (table->name, self->table->name);
  gboolean wanted_all_rows = lg_rule_list_wants_all_rows (self->rule_list);
  guint32 origin;
  gboolean follows_row;

  g_free (self->last_value);
  self->last_value = same_table ? dup_selected_value (self) : NULL;
  self->keeps_place &=
      same_table && self->listed == LISTS_ROWS && rows != NULL && self->last_value == NULL;
  /* With the last finding gone, all rows are shown, and among them the one that was fixed. */
  follows_row = self->keeps_place && !wanted_all_rows
                && lg_finding_list_get_size (table->findings) == 0
                && lg_grid_get_selected (self->grid, &origin);
  if (self->keeps_place && !follows_row)
    lg_grid_keep_place (self->grid);
  else
    show_listing (self, NULL, LISTS_ROWS, "");
  g_clear_pointer (&self->subset, gtk_bitset_unref);
  self->result = result != NULL ? lg_result_ref (result) : NULL;
  self->rows = rows != NULL ? lg_listing_ref (rows) : NULL;
  self->table = table;
  gtk_widget_set_visible (self->details_pane,
                          table != NULL && table->findings != NULL
                              && lg_finding_list_get_size (table->findings) > 0);
  group_findings (self);
  lg_rule_list_set_table (self->rule_list, table, self->groups, rows != NULL,
                          same_table ? code : NULL);
  if (self->groups != NULL)
    select_value_again (self);
  if (self->keeps_place && wanted_all_rows)
    lg_rule_list_select_all_rows (self->rule_list);
  update_grid (self);
  if (follows_row)
    lg_grid_select (self->grid, origin);
  self->keeps_place = FALSE;
  g_clear_pointer (&result_before, lg_result_unref);
  g_clear_pointer (&rows_before, lg_listing_unref);
}

void
lg_findings_view_set_sent (LgFindingsView *self, LgListing *sent)
{
  g_clear_pointer (&self->sent, lg_listing_unref);
  self->sent = sent != NULL ? lg_listing_ref (sent) : NULL;
}

void
lg_findings_view_keep_place (LgFindingsView *self)
{
  self->keeps_place = TRUE;
}

gboolean
lg_findings_view_lists_rows (LgFindingsView *self)
{
  return self->listed == LISTS_ROWS;
}

LgGrid *
lg_findings_view_get_grid (LgFindingsView *self)
{
  return self->grid;
}

void
lg_findings_view_set_subset (LgFindingsView *self, GtkBitset *positions)
{
  g_clear_pointer (&self->subset, gtk_bitset_unref);
  self->subset = positions != NULL ? gtk_bitset_copy (positions) : NULL;
  update_grid (self);
}

void
lg_findings_view_add_tool (LgFindingsView *self, GtkWidget *tool)
{
  lg_grid_add_tool (self->grid, tool);
}

void
lg_findings_view_set_fix_tools (LgFindingsView *self, GMenuModel *tools)
{
  g_set_object (&self->fix_tools, tools);
  show_details (self);
}

void
lg_findings_view_select_rule (LgFindingsView *self, const char *code)
{
  lg_rule_list_select (self->rule_list, code);
}

const char *
lg_findings_view_get_rule (LgFindingsView *self)
{
  const LgRuleResult *rule = lg_rule_list_get_rule (self->rule_list);

  return rule != NULL ? rule->code : NULL;
}

GtkWidget *
lg_findings_view_new (void)
{
  return g_object_new (LG_TYPE_FINDINGS_VIEW, NULL);
}

static void
lg_findings_view_dispose (GObject *object)
{
  LgFindingsView *self = LG_FINDINGS_VIEW (object);

  if (self->grid != NULL)
    lg_findings_view_set_table (self, NULL, NULL, NULL);
  g_clear_pointer (&self->config, lg_config_unref);
  g_clear_pointer (&self->sent, lg_listing_unref);
  g_clear_object (&self->fix_tools);
  lg_template_dispose (object);
}

static void
lg_findings_view_class_init (LgFindingsViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_findings_view_dispose;
  rule_selected_signal = g_signal_new ("rule-selected", LG_TYPE_FINDINGS_VIEW, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 0);
  fixed_signal = g_signal_new ("fixed", LG_TYPE_FINDINGS_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_STRING);
  gtk_widget_class_install_action (widget_class, LG_REMEDIES_ACTION, LG_REMEDIES_TARGET,
                                   start_remedy);

  g_type_ensure (LG_TYPE_RULE_LIST);
  gtk_widget_class_set_css_name (widget_class, "findingsview");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/views/lg-findings-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgFindingsView, rule_list);
  gtk_widget_class_bind_template_child (widget_class, LgFindingsView, figures);
  gtk_widget_class_bind_template_child (widget_class, LgFindingsView, grid);
  gtk_widget_class_bind_template_child (widget_class, LgFindingsView, details_pane);
  gtk_widget_class_bind_template_child (widget_class, LgFindingsView, details);
  gtk_widget_class_bind_template_child (widget_class, LgFindingsView, fix_button);
  gtk_widget_class_bind_template_callback (widget_class, on_rule_changed);
  gtk_widget_class_bind_template_callback (widget_class, show_details);
}

/* A GtkPaned's height for a width follows its handle, but its natural width does not, and GTK warns
 * when they disagree. So the view asks for one size, and what wraps takes room from the grid. */
static void
measure (GtkWidget *view, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (adw_bin_get_child (ADW_BIN (view)), orientation, -1, minimum, natural, NULL,
                      NULL);
}

static void
allocate (GtkWidget *view, int width, int height, int baseline)
{
  GtkWidget *panes = adw_bin_get_child (ADW_BIN (view));
  int needed;

  gtk_widget_measure (panes, GTK_ORIENTATION_VERTICAL, width, &needed, NULL, NULL, NULL);
  gtk_widget_allocate (panes, width, MAX (height, needed), -1, NULL);
}

static void
lg_findings_view_init (LgFindingsView *self)
{
  self->worker = lg_worker_new (self);
  self->grouper = lg_worker_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (GTK_WIDGET (self),
                                 gtk_custom_layout_new (NULL, measure, allocate));
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  lg_grid_set_mark_func (self->grid, mark_cell, self);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->fix_button), fill_fix_menu, self,
                                         NULL);
  lg_grid_add_tool (self->grid, self->fix_button);
  show_details (self);
}
