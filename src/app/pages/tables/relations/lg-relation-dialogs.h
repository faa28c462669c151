/* The dialogs of the Relations tab, and what they share. */
#pragma once

#include "forms/lg-form-lists.h"
#include "model/describe/lg-describe-relations.h"
#include "forms/lg-form-dialog.h"

void lg_edit_parent (GtkWidget *parent, const char *table);
void lg_edit_references (GtkWidget *parent, const char *table);
void lg_edit_inheritance (GtkWidget *parent, const char *table);
void lg_edit_reference_data (GtkWidget *parent, const char *table);
void lg_edit_countries (GtkWidget *parent, const char *table);

/* The data of each such dialog. */
typedef struct
{
  LgConfig *config;
  LgTable *table;
  char *other; /* the table that it is related to, where the dialog asks for one */
} LgRelationEdit;

/* Returns: (transfer full): data for @dialog, which edits @table in its configuration. */
LgRelationEdit *lg_relation_edit_new (LgFormDialog *dialog, const char *table);
void lg_relation_edit_free (gpointer edit);

/* Returns: (nullable): the table that `other` names. */
const LgTable *lg_relation_edit_get_other (const LgRelationEdit *edit);

/* A choice of `other`, among all tables or all but the edited one. After a choice, @start_afresh
 * lets go of all that was chosen for the table before. */
GtkWidget *lg_form_add_other_table (LgForm *form, LgRelationEdit *edit, const char *title,
                                    gboolean offers_itself,
                                    void (*start_afresh) (LgRelationEdit *edit));

/* Puts in @slot the column that most likely names a row of `other`, or NULL. */
void lg_relation_edit_guess_column (const LgRelationEdit *edit, char **slot);
void lg_pairs_forget_theirs (GPtrArray *pairs);

/* A choice of the column that is to refer to `other`. NULL in @slot stands for a new one. */
GtkWidget *lg_form_add_referring_column (LgForm *form, LgRelationEdit *edit, const char *title,
                                         char **slot);

/* A group of @pairs (LgMapping): each of our columns, with the one of `other` that it goes with. */
void lg_form_add_pairs (LgForm *form, LgRelationEdit *edit, const char *title,
                        const char *description, GPtrArray *pairs);

/* Returns: whether there are @pairs and each is complete. If not, @dialog says so. */
gboolean lg_form_dialog_require_pairs (LgFormDialog *dialog, const GPtrArray *pairs);

/* Returns: (transfer full): the label of a choice that adds a column called about @stem. */
char *lg_dup_new_column_label (const LgTable *table, const char *stem);

/* Unless @slot names a column, adds one to @table and names it there. */
void lg_table_ensure_column (LgTable *table, char **slot, const char *stem, LgType type);

/* The same, and makes the column refer to @target. Returns: FALSE, after telling the user, if
 * that key is not one column. */
gboolean lg_form_dialog_ensure_reference (LgFormDialog *dialog, LgTable *table, char **slot,
                                          const LgTable *target);
