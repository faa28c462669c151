#include "api/lg-api-call.h"

#include "lg-cli.h"
#include "print/lg-json-output.h"

#define RETRY_SECONDS "5"

G_DEFINE_QUARK (lg_api_error, lg_api_error)

gboolean
lg_api_refuse (GError **error, guint status, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (LG_API_ERROR, (int) status, format, arguments));
  va_end (arguments);
  return FALSE;
}

LgApiCall *
lg_api_call_new (LgApiState *state, SoupServerMessage *message)
{
  LgApiCall *call = g_rc_box_new0 (LgApiCall);

  call->state = state;
  call->message = g_object_ref (message);
  call->path = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  call->expected = g_strv_builder_new ();
  call->query = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return call;
}

static void
clear_call (gpointer data)
{
  LgApiCall *call = data;

  g_signal_handlers_disconnect_by_data (call->message, call);
  g_object_unref (call->message);
  g_hash_table_unref (call->path);
  g_hash_table_unref (call->query);
  g_strv_builder_unref (call->expected);
  g_clear_pointer (&call->config, lg_config_unref);
  g_clear_pointer (&call->result, lg_result_unref);
}

void
lg_api_call_unref (LgApiCall *call)
{
  g_rc_box_release_full (call, clear_call);
}

void
lg_api_call_set_header (LgApiCall *call, const char *name, const char *value)
{
  soup_message_headers_replace (soup_server_message_get_response_headers (call->message), name,
                                value);
}

void
lg_api_call_reply_with_text (LgApiCall *call, guint status, const char *json)
{
  soup_server_message_set_status (
      call->message, status, status == LG_STATUS_TOO_MANY_REQUESTS ? "Too Many Requests" : NULL);
  lg_api_call_set_header (call, "Cache-Control", "no-store");
  soup_server_message_set_response (call->message, "application/json", SOUP_MEMORY_COPY, json,
                                    strlen (json));
}

void
lg_api_call_reply (LgApiCall *call, guint status, JsonNode *node)
{
  g_autofree char *text = lg_json_free_to_text (node);

  lg_api_call_reply_with_text (call, status, text);
}

void
lg_api_call_reply_with_error (LgApiCall *call, const GError *error)
{
  g_autoptr (JsonObject) object = json_object_new ();
  guint status = SOUP_STATUS_INTERNAL_SERVER_ERROR;

  if (error->domain == LG_API_ERROR)
    status = error->code;
  else if (g_error_matches (error, LG_CLI_ERROR, LG_CLI_ERROR_USAGE))
    status = SOUP_STATUS_BAD_REQUEST;
  else if (g_error_matches (error, LG_STORE_ERROR, LG_STORE_ERROR_BUSY))
    status = SOUP_STATUS_SERVICE_UNAVAILABLE;
  if (status == SOUP_STATUS_SERVICE_UNAVAILABLE || status == LG_STATUS_TOO_MANY_REQUESTS)
    lg_api_call_set_header (call, "Retry-After", RETRY_SECONDS);
  json_object_set_string_member (object, "error", error->message);
  lg_api_call_reply (call, status, json_node_init_object (json_node_alloc (), object));
}

static void
read_in_thread (GTask *task, gpointer source_object, gpointer data, GCancellable *cancellable)
{
  LgApiCall *call = data;
  GError *error = NULL;
  LgProject *project = lg_project_open (call->state->project, &error);

  if (project != NULL)
    {
      lg_project_set_cancellable (project, cancellable);
      call->read (call, project, &error);
      lg_project_close (project);
    }
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
on_project_read (GObject *source_object, GAsyncResult *task, gpointer data)
{
  g_autoptr (LgApiCall) call = data;
  g_autoptr (GError) error = NULL;

  call->state->n_reading--;
  if (call->abandoned || g_cancellable_is_cancelled (call->state->stopping))
    return;
  if (!g_task_propagate_boolean (G_TASK (task), &error) || !call->then (call, &error))
    lg_api_call_reply_with_error (call, error);
  soup_server_message_unpause (call->message);
}

static void
on_finished (SoupServerMessage *message, gpointer data)
{
  ((LgApiCall *) data)->abandoned = TRUE;
}

gboolean
lg_api_call_read_project (LgApiCall *call, LgApiReadFunc read, LgApiHandler then)
{
  g_autoptr (GTask) task =
      g_task_new (NULL, call->state->stopping, on_project_read, g_rc_box_acquire (call));

  call->read = read;
  call->then = then;
  call->state->n_reading++;
  g_signal_connect (call->message, "finished", G_CALLBACK (on_finished), call);
  soup_server_message_pause (call->message);
  g_task_set_task_data (task, call, NULL);
  g_task_run_in_thread (task, read_in_thread);
  return TRUE;
}
