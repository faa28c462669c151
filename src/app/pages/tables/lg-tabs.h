/* The tabs of the Tables page that list a table's configuration. */
#pragma once

#include "core/lg-edits.h"
#include "forms/lg-form.h"

/* What the tabs show. It is the data of their build functions and of their actions. */
typedef struct
{
  GtkWidget *page;
  char *name; /* of the table; NULL if there is none */
  GtkEditable *search;
  guint n_listed;
} LgShown;

const LgTable *lg_shown_get_table (const LgShown *shown);

/* Returns: (transfer full): a copy of the configuration. @table is set to the shown one in it. */
LgConfig *lg_shown_dup_config (const LgShown *shown, LgTable **table);

/* Returns: whether a row with these texts is to be listed: the search finds it, and there is room.
 */
gboolean lg_shown_admits (LgShown *shown, const char *title, const char *subtitle);

/* Says so below the list if the search found nothing, or if rows were left out. */
void lg_shown_end_list (LgShown *shown, LgForm *form);

/* Adds a row that activates @action with the string @target. */
AdwActionRow *lg_form_add_link (LgForm *form, const char *title, const char *subtitle,
                                const char *action, const char *target);

/* Returns: the target of such a row, from a widget @inside it. */
const char *lg_link_get_target (gpointer inside);

/* Adds a menu to such a row. It is made by @fill, when it is opened. */
typedef void (*LgMenuFunc) (GMenu *menu, const LgShown *shown, const char *target);
void lg_row_add_menu (AdwActionRow *row, LgMenuFunc fill, LgShown *shown);

void lg_build_columns_tab (LgForm *form, gpointer data);
void lg_build_relations_tab (LgForm *form, gpointer data);

/* Each adds actions, which the rows know by the prefix "page". */
void lg_add_column_actions (GActionMap *actions, LgShown *shown);
void lg_add_relation_actions (GActionMap *actions, LgShown *shown);
