/* The dialogs of the Rules page. */
#pragma once

#include "forms/lg-form-dialog.h"
#include "model/gallery/lg-gallery.h"

/* @column (nullable) is the one that it starts on. */
void lg_show_gallery (GtkWidget *page, const LgTable *table, const char *column);

/* Opens the editor or the dialog for one of the gallery's offers. */
void lg_take_offer (GtkWidget *page, const LgTable *table, const LgOffer *offer);
void lg_row_show_fit (AdwActionRow *row, const LgOffer *offer);
void lg_edit_constraint (GtkWidget *parent, const char *table, const LgOffer *offer);
void lg_edit_new_check (GtkWidget *parent, const char *table, const LgCheck *check,
                        const LgOffer *offer);

/* @check is copied. It is added to the table unless that has one with its code. */
void lg_edit_check (GtkWidget *parent, const char *table, const LgCheck *check);

/* Switches for the file rules that each column can have. */
void lg_edit_column_checks (GtkWidget *parent, const char *table);

/* Copies the rule or guard with @code to columns that the user chooses. */
void lg_apply_to_columns (GtkWidget *parent, const char *table, const char *code);

/* Returns: (nullable): the column that the rule or guard is mainly about, if it can be applied to
 * others. */
const char *lg_find_main_column (const LgTable *table, const char *code);
