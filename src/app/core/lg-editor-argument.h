/* The editor page's argument, an a{sv}:
 *
 *   table (s)     always
 *   code (s)      a rule or guard to edit; or else
 *   kind (s)      a kind of rule, or "guard", to start a new one; or
 *   offer (s)     the id of one of the gallery's rules or guards
 *   column (s)    what the new one tests
 *   old, new (s)  a new guard's values: "" for an empty cell, absent for any
 *   deleted (b)   a new guard watches for deleted rows
 *   file (ay)     an extract to run on
 */
#pragma once

#include <gtk/gtk.h>

#include "core/lg-item.h"

/* Returns: (transfer full): the rule or guard that @argument asks for, if there is one. A new one
 * has neither name nor code. */
LgItem lg_editor_argument_dup_item (GVariant *argument, const LgTable *table);

/* Goes to the editor, with @key, "code" or "kind", set to @value. */
void lg_open_editor (GtkWidget *from, const char *table, const char *key, const char *value);
