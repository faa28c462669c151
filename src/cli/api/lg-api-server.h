/* The HTTP API: it listens on loopback, checks each request's token, and routes it. */
#pragma once

#include "job/lg-job.h"

typedef struct _LgApiServer LgApiServer;

/* Serves while the default main context runs. A @port of 0 is any free one. Each job is a copy of
 * @pattern, which must outlive the server. */
LgApiServer *lg_api_server_new (const LgRequest *pattern, guint16 port, const char *token,
                                GError **error);

/* Cancels the running job, and waits for it to stop. */
void lg_api_server_free (LgApiServer *server);

const char *lg_api_server_get_url (const LgApiServer *server);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgApiServer, lg_api_server_free)
