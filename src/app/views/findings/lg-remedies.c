#include "config.h"

#include "views/findings/lg-remedies.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-wrap-box.h"
#include "value/lg-shortened.h"
#include "widgets/lg-basics.h"

#define MAX_TITLE_CHARACTERS 60
#define MAX_TITLE_WORDS 3
#define MAX_SECTION_CHARACTERS 24

static const struct
{
  const char *label;
  const char *tooltip;
} words[LG_N_VALUE_REMEDIES] = {
  [LG_VALUE_REPLACE] = { N_ ("Replace With…"),
                         N_ ("Changes every such cell of the column, now and in later files") },
  [LG_VALUE_ADD_TO_LIST] = { N_ ("Add to the List"), N_ ("Allows this value from now on") },
  [LG_VALUE_TREAT_AS_EMPTY] = { N_ ("Treat as Empty"), N_ ("Empties every such cell of the column, "
                                                           "now and in later files") },
  [LG_VALUE_WAIVE] = { N_ ("Accept with a Reason…"),
                       N_ ("Lets it through as an exception, and keeps the finding") },
};

/* Cells such as “tbc” count as empty, and are in one group with those that are. */
static char *
dup_empty_title (const LgValueGroup *group)
{
  g_autoptr (GPtrArray) quoted = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;

  for (guint i = 0; i < group->cells->len; i++)
    if (*(const char *) group->cells->pdata[i] != '\0')
      g_ptr_array_add (quoted, g_strdup_printf (_ ("“%s”"), (const char *) group->cells->pdata[i]));
  if (quoted->len == 0)
    return g_strdup (_ ("Empty cells"));
  list = lg_names_join (quoted, MAX_TITLE_WORDS);
  return quoted->len < group->cells->len ? g_strdup_printf (_ ("Empty cells and %s"), list)
                                         : g_steal_pointer (&list);
}

char *
lg_value_group_dup_title (const LgValueGroup *group)
{
  g_autofree char *shown = NULL;

  if (group->value == NULL)
    return dup_empty_title (group);
  shown = lg_dup_shown (group->value, MAX_TITLE_CHARACTERS);
  return g_strdup_printf (_ ("“%s”"), shown);
}

static const LgValueGroup *
find_group (const LgRemedies *remedies, const LgFinding *finding)
{
  return remedies->groups != NULL && finding->column != NULL
             ? lg_value_groups_find (remedies->groups, finding->rule, finding->value)
             : NULL;
}

static gboolean
fits (const LgRemedies *remedies, LgValueRemedy remedy, const LgValueGroup *group)
{
  return group != NULL && lg_value_remedy_fits (remedy, remedies->config, remedies->table, group);
}

static void
waive (const LgRemedies *remedies, const LgFinding *finding, gboolean is_about_value)
{
  const LgWaiver *own = lg_table_find_waiver (remedies->table, finding->waiver);
  g_autoptr (LgWaiver) draft = lg_waiver_draft (remedies->table, finding);
  const LgValueGroup *group = find_group (remedies, finding);

  /* Of many rows, the first is not the one that is meant. */
  if (is_about_value && draft != NULL && group != NULL
      && group->standings.count + group->standings.waived > 1)
    g_ptr_array_set_size (draft->key, 0);
  if (own != NULL && !(is_about_value && group != NULL && group->standings.count > 0))
    lg_edit_waiver (remedies->view, remedies->config, remedies->table->name, own, FALSE,
                    remedies->fixed);
  else if (draft != NULL)
    lg_edit_waiver (remedies->view, remedies->config, remedies->table->name, draft,
                    draft->key->len == 0, remedies->fixed);
}

static void
apply_at_once (const LgRemedies *remedies, LgValueRemedy remedy, const LgValueGroup *group)
{
  g_autoptr (LgConfig) config = lg_config_copy (remedies->config);
  LgTable *table = lg_config_find_table (config, remedies->table->name);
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
  remedies->fixed (remedies->view, config, told);
}

void
lg_remedies_start (const LgRemedies *remedies, GVariant *target)
{
  guint32 remedy, position;
  gboolean is_about_value;
  const LgValueGroup *group;
  LgFinding finding;

  if (remedies->table == NULL)
    return;
  g_variant_get (target, LG_REMEDIES_TARGET, &remedy, &position, &is_about_value);
  lg_finding_list_get (remedies->findings->findings, position, &finding);
  group = find_group (remedies, &finding);
  if (remedy == LG_VALUE_WAIVE)
    waive (remedies, &finding, is_about_value);
  else if (!fits (remedies, remedy, group))
    return;
  else if (remedy == LG_VALUE_REPLACE)
    lg_ask_for_replacement (remedies, group);
  else
    apply_at_once (remedies, remedy, group);
}

static GVariant *
new_target (LgValueRemedy remedy, guint32 position, gboolean is_about_value)
{
  return g_variant_new (LG_REMEDIES_TARGET, remedy, position, is_about_value);
}

static GtkWidget *
create_button (const char *label, const char *tooltip, GVariant *target)
{
  return g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip, "valign",
                       GTK_ALIGN_CENTER, "action-target", target, "action-name", LG_REMEDIES_ACTION,
                       NULL);
}

static gboolean
has_own_waiver (const LgRemedies *remedies, guint32 position)
{
  LgFinding finding;

  lg_finding_list_get (remedies->findings->findings, position, &finding);
  return lg_table_find_waiver (remedies->table, finding.waiver) != NULL;
}

static GtkWidget *
create_waiver_button (guint32 position)
{
  return create_button (_ ("Edit Waiver…"), NULL, new_target (LG_VALUE_WAIVE, position, FALSE));
}

GtkWidget *
lg_remedies_create_bar (const LgRemedies *remedies, const LgValueGroup *group)
{
  GtkWidget *bar;

  if (remedies->table == NULL)
    return NULL;
  bar = lg_wrap_box_new ();
  for (LgValueRemedy remedy = 0; remedy < LG_N_VALUE_REMEDIES; remedy++)
    if (fits (remedies, remedy, group))
      gtk_box_append (GTK_BOX (bar),
                      create_button (_ (words[remedy].label), _ (words[remedy].tooltip),
                                     new_target (remedy, group->first, TRUE)));
  if (group->standings.count == 0 && has_own_waiver (remedies, group->first))
    gtk_box_append (GTK_BOX (bar), create_waiver_button (group->first));
  gtk_widget_add_css_class (bar, "remedies");
  gtk_widget_set_visible (bar, gtk_widget_get_first_child (bar) != NULL);
  return bar;
}

GtkWidget *
lg_remedies_create_waiver_button (const LgRemedies *remedies, guint32 position)
{
  return remedies->table != NULL && has_own_waiver (remedies, position)
             ? create_waiver_button (position)
             : NULL;
}

static gboolean
fits_finding (const LgRemedies *remedies, LgValueRemedy remedy, const LgFinding *finding)
{
  g_autoptr (LgWaiver) draft = NULL;

  if (remedies->table == NULL || lg_table_find_waiver (remedies->table, finding->waiver) != NULL)
    return FALSE;
  if (remedy != LG_VALUE_WAIVE)
    return fits (remedies, remedy, find_group (remedies, finding));
  draft = lg_waiver_draft (remedies->table, finding);
  return draft != NULL;
}

GtkWidget *
lg_remedies_create_first_button (const LgRemedies *remedies, guint32 position)
{
  LgFinding finding;

  lg_finding_list_get (remedies->findings->findings, position, &finding);
  for (LgValueRemedy remedy = 0; remedy < LG_N_VALUE_REMEDIES; remedy++)
    if (fits_finding (remedies, remedy, &finding))
      return create_button (_ (words[remedy].label), _ (words[remedy].tooltip),
                            new_target (remedy, position, FALSE));
  return NULL;
}

static char *
dup_section_title (const LgFinding *finding)
{
  g_autofree char *shown = lg_dup_shown (finding->value, MAX_SECTION_CHARACTERS);

  if (finding->column == NULL || shown == NULL)
    return g_strdup (finding->column);
  return g_strdup_printf (_ ("%s: “%s”"), finding->column, shown);
}

void
lg_remedies_append_section (const LgRemedies *remedies, guint32 position, GMenu *menu)
{
  g_autoptr (GMenu) section = g_menu_new ();
  g_autofree char *title = NULL;
  LgFinding finding;

  lg_finding_list_get (remedies->findings->findings, position, &finding);
  for (LgValueRemedy remedy = 0; remedy < LG_N_VALUE_REMEDIES; remedy++)
    if (fits_finding (remedies, remedy, &finding))
      {
        g_autoptr (GMenuItem) item = g_menu_item_new (_ (words[remedy].label), NULL);

        g_menu_item_set_action_and_target_value (item, LG_REMEDIES_ACTION,
                                                 new_target (remedy, position, FALSE));
        g_menu_append_item (section, item);
      }
  title = dup_section_title (&finding);
  if (g_menu_model_get_n_items (G_MENU_MODEL (section)) > 0)
    g_menu_append_section (menu, title, G_MENU_MODEL (section));
}
