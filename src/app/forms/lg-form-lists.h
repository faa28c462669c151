/* A form's rows for conditions, and for lists that grow and shrink. */
#pragma once

#include "forms/lg-form.h"

/* A dialog with a condition in its form should be this wide. */
#define LG_CONDITION_FORM_WIDTH 760

/* The condition builder on @table's columns, below the group's rows. @slot is NULL while the
 * condition is empty. */
GtkWidget *lg_form_add_condition (LgForm *self, const LgTable *table, LgCondition **slot);

/* Gives @row a button called @name that removes @entry from @list. */
void lg_row_add_remove_button (GtkWidget *row, const char *name, GPtrArray *list, gpointer entry);

/* Gives a form's menu @button the items @names. Each calls @picked, and then rebuilds the form. */
typedef void (*LgPickedFunc) (gpointer data, const char *name);
void lg_menu_button_offer (GtkWidget *button, const GPtrArray *names, LgPickedFunc picked,
                           gpointer data);

/* Puts such a button beside the group's title. */
void lg_form_add_group_picker (LgForm *self, const char *label, const GPtrArray *names,
                               LgPickedFunc picked, gpointer data);

/* Gives a row of a form its plain @subtitle. Returns: @row. */
GtkWidget *lg_row_explain (GtkWidget *row, const char *subtitle);
