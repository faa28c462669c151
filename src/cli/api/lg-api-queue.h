/* Jobs that were asked for over HTTP. They run one at a time, in the order they came. Everything
 * here is called from the main loop. */
#pragma once

#include "job/lg-job.h"

#define LG_API_MAX_WAITING 32
#define LG_API_MAX_REMEMBERED 1000

typedef enum
{
  LG_TICKET_QUEUED,
  LG_TICKET_RUNNING,
  LG_TICKET_ENDED, /* with a result, whatever its status */
  LG_TICKET_CANCELLED,
  LG_TICKET_ERROR, /* it could not run */
} LgTicketState;

/* A job has a number only once it is recorded, so its address has a ticket's id instead. */
typedef struct _LgTicket LgTicket;

const char *lg_ticket_get_id (const LgTicket *ticket);
LgTicketState lg_ticket_get_state (const LgTicket *ticket);
gint64 lg_ticket_get_job (const LgTicket *ticket); /* 0 unless it has ended */

typedef struct _LgApiQueue LgApiQueue;

/* Each job is a copy of @pattern, which must outlive the queue. */
LgApiQueue *lg_api_queue_new (const LgRequest *pattern);

/* Cancels the running job, and waits for it to stop. */
void lg_api_queue_free (LgApiQueue *queue);

gboolean lg_api_queue_is_busy (const LgApiQueue *queue);

/* Both return a ticket that is lent until the main loop next runs. NULL if the queue is full, or
 * has no such ticket. */
LgTicket *lg_api_queue_add (LgApiQueue *queue, const char *source, LgMode mode,
                            const GPtrArray *expected);
LgTicket *lg_api_queue_find (LgApiQueue *queue, const char *id);

/* A running job may still end with a result, if it was already saving. */
void lg_api_queue_cancel (LgApiQueue *queue, LgTicket *ticket);

/* Returns: (transfer full): the job's result if it has one, and its state otherwise. */
JsonNode *lg_api_queue_describe (LgApiQueue *queue, LgTicket *ticket);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgApiQueue, lg_api_queue_free)
