/* Asks for a key, and shows that row's way through a job. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"

#define LG_TYPE_EXPLAIN_VIEW (lg_explain_view_get_type ())
G_DECLARE_FINAL_TYPE (LgExplainView, lg_explain_view, LG, EXPLAIN_VIEW, AdwBin)

/* @session must outlive the view. */
void lg_explain_view_set_table (LgExplainView *self, LgSession *session, gint64 job,
                                const char *table);

/* Types @key, which has a part for each key column, and explains its row. */
void lg_explain_view_explain (LgExplainView *self, const char *const *key);
