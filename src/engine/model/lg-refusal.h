/* Why a configuration was refused, for someone who edits it in forms. An error's own message names
 * the place by codes and JSON keys, which no form shows. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): the refusal with names and labels instead; the message of any other
 * error. */
char *lg_refusal_dup_form_text (const GError *error);

/* Returns: (nullable): if @error refuses a use of a table, column or lookup that is not there, the
 * place of that use, likewise. */
const char *lg_refusal_get_place_of_use (const GError *error);
