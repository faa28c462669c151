/* The handlers of the addresses that are about jobs. */
#pragma once

#include "api/lg-api-call.h"

#define LG_API_JOBS_PATH "/api/v1/jobs/"

gboolean lg_api_start_job (LgApiCall *call, GError **error);
gboolean lg_api_get_job (LgApiCall *call, GError **error);
gboolean lg_api_cancel_job (LgApiCall *call, GError **error);
gboolean lg_api_get_findings (LgApiCall *call, GError **error);
