/* One request that has passed the token check, and the handlers that answer it. */
#pragma once

#include <libsoup/soup.h>

#include "api/lg-api-queue.h"

#define LG_API_JOBS_PATH "/api/v1/jobs/"

/* Its codes are HTTP statuses. Any other error is answered with 500, or 503 if it will pass. */
#define LG_API_ERROR (lg_api_error_quark ())
GQuark lg_api_error_quark (void);

#define LG_STATUS_TOO_MANY_REQUESTS 429

/* What lasts from one request to the next. */
typedef struct
{
  const char *project;
  LgApiQueue *queue;
  LgResult *paged; /* the job whose findings were last asked for, so that paging loads them once */
} LgApiState;

typedef struct
{
  LgApiState *state;
  SoupServerMessage *message;
  GHashTable *path;  /* the decoded parts that the route names, such as {source} */
  GHashTable *query; /* decoded */
} LgApiCall;

/* Each replies, or fails with @error set. */
gboolean lg_api_start_job (LgApiCall *call, GError **error);
gboolean lg_api_get_job (LgApiCall *call, GError **error);
gboolean lg_api_cancel_job (LgApiCall *call, GError **error);
gboolean lg_api_get_findings (LgApiCall *call, GError **error);
gboolean lg_api_get_description (LgApiCall *call, GError **error);

/* Frees @node. */
void lg_api_reply (SoupServerMessage *message, guint status, JsonNode *node);

/* Sets an LG_API_ERROR. Returns: FALSE. */
gboolean lg_api_refuse (GError **error, guint status, const char *format, ...) G_GNUC_PRINTF (3, 4);
