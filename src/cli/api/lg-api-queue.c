#include "api/lg-api-queue.h"

#include "print/lg-terminal.h"

static const char *const state_names[] = {
  [LG_TICKET_QUEUED] = "queued",
  [LG_TICKET_RUNNING] = "running",
  [LG_TICKET_CANCELLED] = "cancelled",
  [LG_TICKET_ERROR] = "error",
};

struct _LgTicket
{
  char *id;
  LgTicketState state;
  LgRequest *request;
  GCancellable *cancellable;
  JsonNode *result;
  char *reason; /* why it could not run */

  GMutex lock; /* of the progress, which the job's threads write */
  LgProgress progress;
};

struct _LgApiQueue
{
  const LgRequest *pattern;
  GHashTable *tickets; /* id -> LgTicket, which it owns */
  GQueue waiting;
  GQueue ended; /* oldest first */
  LgTicket *running;
};

const char *
lg_ticket_get_id (const LgTicket *ticket)
{
  return ticket->id;
}

LgTicketState
lg_ticket_get_state (const LgTicket *ticket)
{
  return ticket->state;
}

gint64
lg_ticket_get_job (const LgTicket *ticket)
{
  return ticket->result != NULL
             ? json_object_get_int_member (json_node_get_object (ticket->result), "job")
             : 0;
}

static void
ticket_free (gpointer data)
{
  LgTicket *ticket = data;

  g_clear_pointer (&ticket->result, json_node_unref);
  g_mutex_clear (&ticket->lock);
  g_object_unref (ticket->cancellable);
  lg_request_free (ticket->request);
  g_free (ticket->reason);
  g_free (ticket->id);
  g_free (ticket);
}

static void
note_progress (const LgProgress *progress, gpointer data)
{
  LgTicket *ticket = data;

  g_mutex_lock (&ticket->lock);
  ticket->progress = (LgProgress){ .stage = progress->stage,
                                   .fraction = progress->fraction,
                                   .rows = progress->rows };
  g_mutex_unlock (&ticket->lock);
}

static void
retire (LgApiQueue *queue, LgTicket *ticket, LgTicketState state)
{
  ticket->state = state;
  g_queue_push_tail (&queue->ended, ticket);
  if (queue->ended.length > LG_API_MAX_REMEMBERED)
    g_hash_table_remove (queue->tickets, ((LgTicket *) g_queue_pop_head (&queue->ended))->id);
}

static void
run_in_thread (GTask *task, gpointer source_object, gpointer data, GCancellable *cancellable)
{
  const LgTicket *ticket = data;
  GError *error = NULL;
  g_autoptr (LgJob) job = lg_job_run (ticket->request, cancellable, &error);

  if (job != NULL)
    g_task_return_pointer (task, lg_result_ref (lg_job_get_result (job)),
                           (GDestroyNotify) lg_result_unref);
  else
    g_task_return_error (task, error);
}

static void start_next (LgApiQueue *queue);

static void
on_job_ended (GObject *source_object, GAsyncResult *task, gpointer data)
{
  LgApiQueue *queue = data;
  LgTicket *ticket = g_steal_pointer (&queue->running);
  g_autoptr (GError) error = NULL;
  g_autoptr (LgResult) result = g_task_propagate_pointer (G_TASK (task), &error);
  g_autofree char *verdict = result != NULL ? lg_result_dup_verdict (result) : NULL;

  lg_print_message (LG_STYLE_PLAIN, "%s: %s", ticket->request->source,
                    result != NULL ? verdict : error->message);
  if (result != NULL)
    {
      ticket->result = lg_result_to_json (result);
      json_object_set_string_member (json_node_get_object (ticket->result), "id", ticket->id);
      retire (queue, ticket, LG_TICKET_ENDED);
    }
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    retire (queue, ticket, LG_TICKET_CANCELLED);
  else
    {
      ticket->reason = g_strdup (error->message);
      retire (queue, ticket, LG_TICKET_ERROR);
    }
  start_next (queue);
}

static void
start_next (LgApiQueue *queue)
{
  g_autoptr (GTask) task = NULL;

  if (queue->running != NULL || g_queue_is_empty (&queue->waiting))
    return;
  queue->running = g_queue_pop_head (&queue->waiting);
  queue->running->state = LG_TICKET_RUNNING;
  task = g_task_new (NULL, queue->running->cancellable, on_job_ended, queue);
  /* A late DELETE must not report a saved job as cancelled. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, queue->running, NULL);
  g_task_run_in_thread (task, run_in_thread);
}

LgApiQueue *
lg_api_queue_new (const LgRequest *pattern)
{
  LgApiQueue *queue = g_new0 (LgApiQueue, 1);

  queue->pattern = pattern;
  queue->tickets = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, ticket_free);
  return queue;
}

void
lg_api_queue_free (LgApiQueue *queue)
{
  g_queue_clear (&queue->waiting);
  if (queue->running != NULL)
    g_cancellable_cancel (queue->running->cancellable);
  while (queue->running != NULL)
    g_main_context_iteration (NULL, TRUE);
  g_queue_clear (&queue->ended);
  g_hash_table_unref (queue->tickets);
  g_free (queue);
}

gboolean
lg_api_queue_is_busy (const LgApiQueue *queue)
{
  return queue->running != NULL;
}

LgTicket *
lg_api_queue_add (LgApiQueue *queue, const char *source, LgMode mode, const GPtrArray *expected)
{
  LgTicket *ticket;

  if (queue->waiting.length >= LG_API_MAX_WAITING)
    return NULL;
  ticket = g_new0 (LgTicket, 1);
  ticket->id = g_uuid_string_random ();
  ticket->cancellable = g_cancellable_new ();
  g_mutex_init (&ticket->lock);
  ticket->request = lg_request_copy (queue->pattern);
  ticket->request->source = g_strdup (source);
  ticket->request->mode = mode;
  for (guint i = 0; i < expected->len; i++)
    {
      const LgMapping *figure = expected->pdata[i];

      lg_request_expect (ticket->request, figure->header, figure->column);
    }
  ticket->request->progress = note_progress;
  ticket->request->progress_data = ticket;
  g_hash_table_insert (queue->tickets, ticket->id, ticket);
  g_queue_push_tail (&queue->waiting, ticket);
  start_next (queue);
  return ticket;
}

LgTicket *
lg_api_queue_find (LgApiQueue *queue, const char *id)
{
  return g_hash_table_lookup (queue->tickets, id);
}

void
lg_api_queue_cancel (LgApiQueue *queue, LgTicket *ticket)
{
  g_cancellable_cancel (ticket->cancellable);
  if (g_queue_remove (&queue->waiting, ticket))
    retire (queue, ticket, LG_TICKET_CANCELLED);
}

static JsonObject *
describe_progress (LgTicket *ticket)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&ticket->lock);
  const LgProgress *progress = &ticket->progress;
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "stage", lg_stages[progress->stage].name);
  if (progress->fraction >= 0)
    json_object_set_int_member (object, "percent", (gint64) (progress->fraction * 100));
  else
    json_object_set_null_member (object, "percent");
  json_object_set_int_member (object, "rows", progress->rows);
  return object;
}

JsonNode *
lg_api_queue_describe (LgApiQueue *queue, LgTicket *ticket)
{
  g_autoptr (JsonObject) object = json_object_new ();

  if (ticket->result != NULL)
    return json_node_ref (ticket->result);
  json_object_set_string_member (object, "id", ticket->id);
  json_object_set_string_member (object, "source", ticket->request->source);
  json_object_set_string_member (object, "mode", lg_modes[ticket->request->mode].name);
  json_object_set_string_member (object, "status", state_names[ticket->state]);
  json_object_set_boolean_member (object, "saved", FALSE);
  if (ticket->state == LG_TICKET_QUEUED)
    json_object_set_int_member (object, "position", g_queue_index (&queue->waiting, ticket) + 1);
  if (ticket->state == LG_TICKET_RUNNING)
    json_object_set_object_member (object, "progress", describe_progress (ticket));
  if (ticket->reason != NULL)
    json_object_set_string_member (object, "reason", ticket->reason);
  return json_node_init_object (json_node_alloc (), object);
}
