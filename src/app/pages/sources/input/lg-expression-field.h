/* Edits an SQL expression in place, and checks it as it is typed.
 *
 * Signal: changed () */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-table.h"

#define LG_TYPE_EXPRESSION_FIELD (lg_expression_field_get_type ())
G_DECLARE_FINAL_TYPE (LgExpressionField, lg_expression_field, LG, EXPRESSION_FIELD, GtkBox)

/* @project, @table and @slot must outlive the field. */
void lg_expression_field_edit (LgExpressionField *self, const char *project, const LgTable *table,
                               LgPoint at, char **slot);

/* Checks the expression again, for another point. */
void lg_expression_field_set_point (LgExpressionField *self, LgPoint at);
