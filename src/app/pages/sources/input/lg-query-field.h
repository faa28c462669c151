/* Edits an input's connection and query in place.
 *
 * Signal: changed () */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"

#define LG_TYPE_QUERY_FIELD (lg_query_field_get_type ())
G_DECLARE_FINAL_TYPE (LgQueryField, lg_query_field, LG, QUERY_FIELD, AdwBin)

/* Called once. @session and @input must outlive the field. */
void lg_query_field_edit (LgQueryField *self, LgSession *session, LgInput *input);

/* Shows the input again; nothing while it has no query. */
void lg_query_field_refresh (LgQueryField *self);

/* Goes to the query and, unless @offset (in characters) is -1, marks that place in it. */
void lg_query_field_mark (LgQueryField *self, int offset);
