#include "config.h"

#include "views/findings/lg-mending.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-wrap-box.h"
#include "value/lg-shortened.h"
#include "widgets/lg-basics.h"

#define MAX_TITLE_CHARACTERS 60

static const struct
{
  const char *label;
  const char *tooltip;
} remedies[LG_N_VALUE_REMEDIES] = {
  [LG_VALUE_REPLACE] = { N_ ("Replace With…"),
                         N_ ("Changes every such cell of the column, now and in later files") },
  [LG_VALUE_ADD_TO_LIST] = { N_ ("Add to the List"), N_ ("Allows this value from now on") },
  [LG_VALUE_TREAT_AS_EMPTY] = { N_ ("Treat as Empty"), N_ ("Empties every such cell of the column, "
                                                           "now and in later files") },
  [LG_VALUE_WAIVE] = { N_ ("Accept with a Reason…"),
                       N_ ("Lets it through as an exception, and keeps the finding") },
};

char *
lg_value_group_dup_title (const LgValueGroup *group)
{
  g_autofree char *shown = NULL;

  if (group->value == NULL)
    return g_strdup (_ ("Empty cells"));
  shown = lg_dup_shown (group->value, MAX_TITLE_CHARACTERS);
  return g_strdup_printf (_ ("“%s”"), shown);
}

static const LgValueGroup *
find_group (const LgMending *mending, const LgFinding *finding)
{
  return mending->groups != NULL && finding->column != NULL
             ? lg_value_groups_find (mending->groups, finding->rule, finding->value)
             : NULL;
}

static gboolean
fits (const LgMending *mending, LgValueRemedy remedy, const LgValueGroup *group)
{
  return group != NULL && lg_value_remedy_fits (remedy, mending->config, mending->table, group);
}

static void
waive (const LgMending *mending, const LgFinding *finding, gboolean is_about_value)
{
  const LgWaiver *own = lg_table_find_waiver (mending->table, finding->waiver);
  g_autoptr (LgWaiver) draft = lg_waiver_draft (mending->table, finding);
  const LgValueGroup *group = find_group (mending, finding);

  /* Of many rows, the first is not the one that is meant. */
  if (is_about_value && draft != NULL && group != NULL
      && group->standings.count + group->standings.waived > 1)
    g_ptr_array_set_size (draft->key, 0);
  if (own != NULL && !(is_about_value && group != NULL && group->standings.count > 0))
    lg_edit_waiver (mending->view, mending->config, mending->table->name, own, FALSE,
                    mending->mended);
  else if (draft != NULL)
    lg_edit_waiver (mending->view, mending->config, mending->table->name, draft,
                    draft->key->len == 0, mending->mended);
}

static void
mend_at_once (const LgMending *mending, LgValueRemedy remedy, const LgValueGroup *group)
{
  g_autoptr (LgConfig) config = lg_config_copy (mending->config);
  LgTable *table = lg_config_find_table (config, mending->table->name);
  g_autofree char *title = lg_value_group_dup_title (group);
  g_autofree char *told = NULL;

  if (remedy == LG_VALUE_ADD_TO_LIST)
    told = g_strdup_printf (_ ("%s added to the list “%s”"), title,
                            lg_value_group_add_to_list (group, config, table)->name);
  else
    {
      lg_value_group_replace (group, table, NULL);
      told = g_strdup_printf (_ ("%s is treated as empty"), title);
    }
  mending->mended (mending->view, config, told);
}

void
lg_mending_start (const LgMending *mending, GVariant *target)
{
  guint32 remedy, position;
  gboolean is_about_value;
  const LgValueGroup *group;
  LgFinding finding;

  if (mending->table == NULL)
    return;
  g_variant_get (target, LG_MENDING_TARGET, &remedy, &position, &is_about_value);
  lg_finding_list_get (mending->findings->findings, position, &finding);
  group = find_group (mending, &finding);
  if (remedy == LG_VALUE_WAIVE)
    waive (mending, &finding, is_about_value);
  else if (!fits (mending, remedy, group))
    return;
  else if (remedy == LG_VALUE_REPLACE)
    lg_ask_for_replacement (mending, group);
  else
    mend_at_once (mending, remedy, group);
}

static GVariant *
new_target (LgValueRemedy remedy, guint32 position, gboolean is_about_value)
{
  return g_variant_new (LG_MENDING_TARGET, remedy, position, is_about_value);
}

static GtkWidget *
create_button (const char *label, const char *tooltip, GVariant *target)
{
  return g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip, "valign",
                       GTK_ALIGN_CENTER, "action-target", target, "action-name", LG_MENDING_ACTION,
                       NULL);
}

static gboolean
has_own_waiver (const LgMending *mending, guint32 position)
{
  LgFinding finding;

  lg_finding_list_get (mending->findings->findings, position, &finding);
  return lg_table_find_waiver (mending->table, finding.waiver) != NULL;
}

static GtkWidget *
create_waiver_button (guint32 position)
{
  return create_button (_ ("Edit Waiver…"), NULL, new_target (LG_VALUE_WAIVE, position, FALSE));
}

GtkWidget *
lg_mending_create_bar (const LgMending *mending, const LgValueGroup *group)
{
  GtkWidget *bar;

  if (mending->table == NULL)
    return NULL;
  bar = lg_wrap_box_new ();
  for (LgValueRemedy remedy = 0; remedy < LG_N_VALUE_REMEDIES; remedy++)
    if (fits (mending, remedy, group))
      gtk_box_append (GTK_BOX (bar),
                      create_button (_ (remedies[remedy].label), _ (remedies[remedy].tooltip),
                                     new_target (remedy, group->first, TRUE)));
  if (group->standings.count == 0 && has_own_waiver (mending, group->first))
    gtk_box_append (GTK_BOX (bar), create_waiver_button (group->first));
  gtk_widget_add_css_class (bar, "remedies");
  gtk_widget_set_visible (bar, gtk_widget_get_first_child (bar) != NULL);
  return bar;
}

GtkWidget *
lg_mending_create_button (const LgMending *mending, guint32 position)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (LgWaiver) draft = NULL;
  GtkWidget *button;
  LgFinding finding;

  if (mending->table == NULL)
    return NULL;
  if (has_own_waiver (mending, position))
    return create_waiver_button (position);
  lg_finding_list_get (mending->findings->findings, position, &finding);
  draft = lg_waiver_draft (mending->table, &finding);
  for (LgValueRemedy remedy = 0; remedy < LG_N_VALUE_REMEDIES; remedy++)
    if (remedy == LG_VALUE_WAIVE ? draft != NULL
                                 : fits (mending, remedy, find_group (mending, &finding)))
      {
        g_autoptr (GMenuItem) item = g_menu_item_new (_ (remedies[remedy].label), NULL);

        g_menu_item_set_action_and_target_value (item, LG_MENDING_ACTION,
                                                 new_target (remedy, position, FALSE));
        g_menu_append_item (menu, item);
      }
  if (g_menu_model_get_n_items (G_MENU_MODEL (menu)) == 0)
    return NULL;
  button = g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Fix"), "menu-model", menu, "valign",
                         GTK_ALIGN_CENTER, NULL);
  lg_set_accessible_name (button, _ ("Fix"));
  return button;
}
