/* A recorded job's findings, with a filter for those that its source's last job did not have. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"
#include "model/lg-result.h"

#define LG_TYPE_ERROR_LOG (lg_error_log_get_type ())
G_DECLARE_FINAL_TYPE (LgErrorLog, lg_error_log, LG, ERROR_LOG, AdwBin)

/* Called once. */
void lg_error_log_set_session (LgErrorLog *self, LgSession *session);

/* Shows @table, which belongs to @result; both may be NULL. */
void lg_error_log_set_table (LgErrorLog *self, LgResult *result, const LgTableResult *table);

/* @code is NULL for all findings. */
void lg_error_log_select_rule (LgErrorLog *self, const char *code);
