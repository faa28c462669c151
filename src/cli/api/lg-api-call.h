/* One request, and the ways to answer it. Everything here is called from the main loop. */
#pragma once

#include <libsoup/soup.h>

#include "api/lg-api-queue.h"
#include "store/lg-project.h"

/* Its codes are HTTP statuses. Any other error is answered with 500, or 503 if it will pass. */
#define LG_API_ERROR (lg_api_error_quark ())
GQuark lg_api_error_quark (void);

#define LG_STATUS_TOO_MANY_REQUESTS 429

/* What lasts from one request to the next. */
typedef struct
{
  const char *project;
  LgApiQueue *queue;
  LgConfig *config; /* as it was last read, or NULL */
  LgResult *paged;  /* the job whose findings were last asked for, so that paging loads them once */
  GCancellable *stopping;
  guint n_reading;
} LgApiState;

typedef struct _LgApiCall LgApiCall;

/* Replies, or goes on with lg_api_call_read_project(), or fails with @error set. */
typedef gboolean (*LgApiHandler) (LgApiCall *call, GError **error);

/* Runs on another thread, and so may touch only the call's job, config and result. */
typedef gboolean (*LgApiReadFunc) (LgApiCall *call, LgProject *project, GError **error);

struct _LgApiCall
{
  LgApiState *state;
  SoupServerMessage *message;
  GHashTable *path;       /* the decoded parts that the route names, such as {source} */
  GHashTable *query;      /* decoded */
  GStrvBuilder *expected; /* each ?expect= */

  gint64 job;
  LgConfig *config;
  LgResult *result;

  /*< private >*/
  LgApiReadFunc read;
  LgApiHandler then;
  gboolean abandoned;
};

LgApiCall *lg_api_call_new (LgApiState *state, SoupServerMessage *message);
void lg_api_call_unref (LgApiCall *call);

/* A job that is saving can keep readers waiting for minutes, and other requests must not wait with
 * them. So this calls @read on a thread, and @then once that has succeeded. Returns: TRUE. */
gboolean lg_api_call_read_project (LgApiCall *call, LgApiReadFunc read, LgApiHandler then);

void lg_api_call_set_header (LgApiCall *call, const char *name, const char *value);
void lg_api_call_reply_with_text (LgApiCall *call, guint status, const char *json);
void lg_api_call_reply_with_error (LgApiCall *call, const GError *error);

/* Frees @node. */
void lg_api_call_reply (LgApiCall *call, guint status, JsonNode *node);

/* Sets an LG_API_ERROR. Returns: FALSE. */
gboolean lg_api_refuse (GError **error, guint status, const char *format, ...) G_GNUC_PRINTF (3, 4);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgApiCall, lg_api_call_unref)
