/* An entry for a value of one column. While the user types, or presses Down, it offers the values
 * that the column has, today's date, and other columns to compare with.
 *
 * Signal: column-picked (const char *name) */
#pragma once

#include <gtk/gtk.h>

#include "forms/lg-column-values.h"

#define LG_TYPE_VALUE_ENTRY (lg_value_entry_get_type ())
G_DECLARE_FINAL_TYPE (LgValueEntry, lg_value_entry, LG, VALUE_ENTRY, GtkBox)

/* A literal that reads the clock. The list ends with a NULL literal. */
typedef struct
{
  const char *literal;
  const char *label; /* marked with N_() */
} LgClockLiteral;

extern const LgClockLiteral lg_clock_literals[];

/* @values may be NULL. With @table (nullable), its columns are offered too. */
GtkWidget *lg_value_entry_new (const char *name, const LgColumn *column, LgColumnValues *values,
                               const LgTable *table);
GtkEntry *lg_value_entry_get_entry (LgValueEntry *self);

/* Sets its text, without offering anything. The clock's literals are shown in words. */
void lg_value_entry_set_literal (LgValueEntry *self, const char *literal);
const char *lg_value_entry_get_literal (LgValueEntry *self);

/* Makes it a form's field for a stored value: wide, submitting on Enter, and without the clock. */
void lg_value_entry_make_field (LgValueEntry *self, const char *value);

/* Returns: @literal as it is shown in a column of @type. */
const char *lg_literal_get_label (const char *literal, LgType type);

/* Returns: whether @literal can be a value of @type. */
gboolean lg_literal_fits (const char *literal, LgType type);

/* Returns: an example of how a value of @type is written; "" for text. */
const char *lg_type_get_example (LgType type);

/* Returns: the set of types, 1 << LgType for each, that @column can be compared with. */
guint lg_column_get_comparable_types (const LgColumn *column, const LgTable *table);
