/* Asks for a key, and shows that record's way through a job. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"

#define LG_TYPE_EXPLAIN_VIEW (lg_explain_view_get_type ())
G_DECLARE_FINAL_TYPE (LgExplainView, lg_explain_view, LG, EXPLAIN_VIEW, AdwBin)

/* @session must outlive the view. */
void lg_explain_view_set_table (LgExplainView *self, LgSession *session, gint64 job,
                                const char *table);
