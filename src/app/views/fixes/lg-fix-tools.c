#include "views/fixes/lg-fix-tools.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "model/kinds/lg-kinds.h"
#include "views/fixes/lg-fix-dialogs.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

typedef struct
{
  LgCheckView *view;
  LgFindingsView *findings;
  GSimpleActionGroup *actions;
  GtkWidget *list_button;
} Tools;

static void
tools_free (gpointer data)
{
  g_object_unref (((Tools *) data)->actions);
  g_free (data);
}

static LgFixTarget *
dup_target (const Tools *tools)
{
  LgCheckRun *run = lg_check_view_get_run (tools->view);

  return run != NULL ? lg_fix_target_new (tools->view, run, lg_check_view_get_table (tools->view))
                     : NULL;
}

/* Returns: (nullable): the column that was clicked in the row, or else the one that is wrong. */
static const char *
find_column (const Tools *tools, const LgFixTarget *target, guint32 origin)
{
  int clicked = lg_grid_get_clicked_column (lg_findings_view_get_grid (tools->findings), origin);
  const char *rule = lg_findings_view_get_rule (tools->findings), *wrong = NULL;
  guint32 first, count = lg_finding_list_find_row (target->result->findings, origin, &first);

  if (clicked > 0)
    return ((const LgMapping *) target->result->headers->pdata[clicked - 1])->column;
  for (guint32 i = 0; i < count; i++)
    {
      LgFinding finding;

      lg_finding_list_get (target->result->findings, first + i, &finding);
      if (lg_fix_target_find_column (target, finding.column) > 0
          && (wrong == NULL || g_strcmp0 (finding.rule, rule) == 0))
        wrong = finding.column;
    }
  return wrong;
}

static void
edit_row (Tools *tools, guint origin)
{
  g_autoptr (LgFixTarget) target = dup_target (tools);
  const char *column;

  if (target == NULL || !lg_findings_view_lists_rows (tools->findings))
    return;
  column = find_column (tools, target, origin);
  if (column == NULL
      && lg_grid_get_clicked_column (lg_findings_view_get_grid (tools->findings), origin) > 0)
    lg_toast (GTK_WIDGET (tools->view), "%s", _ ("This column is not loaded, so it needs no fix"));
  else
    lg_cell_dialog_show (target, origin, column);
}

static gboolean
get_selected (const Tools *tools, guint32 *origin)
{
  return gtk_widget_get_mapped (GTK_WIDGET (tools->findings))
         && lg_findings_view_lists_rows (tools->findings)
         && lg_grid_get_selected (lg_findings_view_get_grid (tools->findings), origin);
}

static void
edit_cell (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Tools *tools = data;
  guint32 origin;

  if (get_selected (tools, &origin))
    edit_row (tools, origin);
  else
    lg_toast (GTK_WIDGET (tools->view), "%s", _ ("Select a row of the file first"));
}

static void
fix_column (GSimpleAction *action, GVariant *kind, gpointer tools)
{
  g_autoptr (LgFixTarget) target = dup_target (tools);
  guint32 origin;

  if (target != NULL)
    lg_column_fix_dialog_show (
        target, lg_kind_find (lg_fix_kinds, g_variant_get_string (kind, NULL)),
        get_selected (tools, &origin) ? find_column (tools, target, origin) : NULL);
}

static void
merge_variants (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Tools *tools = data;
  g_autoptr (LgFixTarget) target = dup_target (tools);
  guint32 origin;
  gboolean is_clicked =
      get_selected (tools, &origin)
      && lg_grid_get_clicked_column (lg_findings_view_get_grid (tools->findings), origin) > 0;

  if (target != NULL)
    lg_variants_dialog_show (target, is_clicked ? find_column (tools, target, origin) : NULL);
}

static void
list_fixes (GSimpleAction *action, GVariant *parameter, gpointer tools)
{
  g_autoptr (LgFixTarget) target = dup_target (tools);

  if (target != NULL)
    lg_fix_list_dialog_show (GTK_WIDGET (target->view), target->table->name, target->result);
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer tools)
{
  lg_check_view_undo (((Tools *) tools)->view);
}

static void
redo (GSimpleAction *action, GVariant *parameter, gpointer tools)
{
  lg_check_view_redo (((Tools *) tools)->view);
}

static char *
dup_list_label (const LgFixTarget *target)
{
  guint n_fixes = target->table->fixes->len, n_idle = 0;
  g_autofree char *label = g_strdup_printf (ngettext ("%u Fix", "%u Fixes", n_fixes), n_fixes);

  for (guint i = 0; i < target->result->fixes->len; i++)
    n_idle += ((const LgFixResult *) target->result->fixes->pdata[i])->count == 0;
  if (n_idle == 0)
    return g_steal_pointer (&label);
  /* Translators: such as “5 Fixes, 2 Found Nothing”. */
  return g_strdup_printf (ngettext ("%s, %u Found Nothing", "%s, %u Found Nothing", n_idle), label,
                          n_idle);
}

/* While the file is checked again, the tools stay as they are. */
static void
update (Tools *tools)
{
  g_autoptr (LgFixTarget) target = dup_target (tools);
  g_autofree char *label = target != NULL ? dup_list_label (target) : NULL;
  static const char *const names[] = { "cell", "column", "merge", "list" };

  if (lg_check_view_get_run (tools->view) == NULL)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    lg_action_map_enable (tools->actions, names[i], target != NULL);
  gtk_widget_set_visible (tools->list_button, target != NULL && target->table->fixes->len > 0);
  if (label != NULL)
    gtk_button_set_label (GTK_BUTTON (tools->list_button), label);
}

static void
append_item (GMenu *menu, const char *label, const char *action, const char *accelerator)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, action);

  if (accelerator != NULL)
    g_menu_item_set_attribute (item, "accel", "s", accelerator);
  g_menu_append_item (menu, item);
}

static GMenuModel *
create_menu (void)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) cell = g_menu_new ();
  g_autoptr (GMenu) column = g_menu_new ();
  g_autoptr (GMenu) made = g_menu_new ();

  append_item (cell, _ ("_Edit Cell…"), "fix.cell", "F2");
  append_item (column, _ ("_Unify Variants…"), "fix.merge", NULL);
  append_item (column, _ ("Find and _Replace…"), "fix.column::replace", "<Control>h");
  append_item (column, _ ("Change _Case…"), "fix.column::case", NULL);
  append_item (column, _ ("Pad with _Zeros…"), "fix.column::pad", NULL);
  append_item (column, _ ("Repair _Garbled Accents…"), "fix.column::repair", NULL);
  append_item (column, _ ("_Fill Empty Cells…"), "fix.column::fill", NULL);
  append_item (made, _ ("_Undo"), "fix.undo", "<Control>z");
  append_item (made, _ ("_All Fixes…"), "fix.list", NULL);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (cell));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (column));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (made));
  return G_MENU_MODEL (menu);
}

static void
add_shortcut (GtkEventController *keys, const char *trigger, const char *action)
{
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger),
                                                        gtk_named_action_new (action)));
}

static void
replace (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_action_group_activate_action (G_ACTION_GROUP (((Tools *) data)->actions), "column",
                                  g_variant_new_string (lg_replace_fix.name));
}

void
lg_fix_tools_attach (LgCheckView *view, LgFindingsView *findings)
{
  static const GActionEntry entries[] = {
    { "cell", edit_cell },  { "column", fix_column, "s" }, { "merge", merge_variants },
    { "list", list_fixes }, { "replace", replace },        { "undo", undo },
    { "redo", redo },
  };
  GtkEventController *keys = gtk_shortcut_controller_new ();
  g_autoptr (GMenuModel) menu = create_menu ();
  Tools *tools = g_new (Tools, 1);

  *tools = (Tools){ view, findings, g_simple_action_group_new (),
                    g_object_new (GTK_TYPE_BUTTON, "action-name", "fix.list", "valign",
                                  GTK_ALIGN_CENTER, "visible", FALSE, NULL) };
  g_object_set_data_full (G_OBJECT (view), "lg-fix-tools", tools, tools_free);
  g_action_map_add_action_entries (G_ACTION_MAP (tools->actions), entries, G_N_ELEMENTS (entries),
                                   tools);
  gtk_widget_insert_action_group (GTK_WIDGET (view), "fix", G_ACTION_GROUP (tools->actions));
  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (keys), GTK_SHORTCUT_SCOPE_MANAGED);
  add_shortcut (keys, "F2", "fix.cell");
  add_shortcut (keys, "<Control>h", "fix.replace");
  add_shortcut (keys, "<Control>z", "fix.undo");
  add_shortcut (keys, "<Control><Shift>z", "fix.redo");
  gtk_widget_add_controller (GTK_WIDGET (view), keys);

  lg_findings_view_set_fix_tools (findings, menu);
  lg_check_view_add_verdict_button (view, tools->list_button);
  g_signal_connect_swapped (view, "changed", G_CALLBACK (update), tools);
  g_signal_connect_swapped (lg_findings_view_get_grid (findings), "row-activated",
                            G_CALLBACK (edit_row), tools);
}
