/* Buttons, rows, menus and actions that pages make in code. All text is plain, not markup. */
#pragma once

#include <adwaita.h>

/* Each returns a floating control for the end of a row. An icon has @name as its tooltip too. */
GtkWidget *lg_icon_button_new (const char *icon_name, const char *name);
GtkWidget *lg_icon_menu_new (const char *icon_name, const char *name, GMenu *menu); /* nullable */
GtkWidget *lg_switch_new (const char *name, gboolean active);

/* Adds an icon button to an AdwActionRow, and returns it. */
GtkWidget *lg_row_add_button (GtkWidget *row, const char *icon_name, const char *name);

/* Returns: (transfer floating): a row. @subtitle may be NULL. */
AdwActionRow *lg_text_row_new (const char *title, const char *subtitle);
void lg_text_row_set_subtitle (gpointer row, const char *subtitle);

/* Appends an item whose action takes the string @target. */
void lg_menu_append_for (GMenu *menu, const char *label, const char *action, const char *target);

void lg_box_clear (GtkBox *box);

/* Returns: (nullable): the chosen string; NULL for the first, which stands for all. */
const char *lg_drop_down_get_filter (GtkDropDown *choice);

/* @actions is a GActionMap of GSimpleActions. */
void lg_action_map_enable (gpointer actions, const char *name, gboolean enabled);

/* Adds an action that calls @callback with @object, for as long as that lives. */
void lg_action_map_add (gpointer actions, const char *name, GCallback callback, gpointer object);
