#include "api/lg-api-call.h"

#include "lg-cli.h"
#include "model/lg-config-json.h"
#include "report/lg-report.h"
#include "store/lg-history.h"

#define DESCRIPTION "/org/loadgate/api/openapi.json"
#define DEFAULT_PAGE_SIZE 100
#define MAX_PAGE_SIZE 10000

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

static void
reply_with_text (SoupServerMessage *message, guint status, const char *json)
{
  soup_server_message_set_status (message, status, NULL);
  soup_message_headers_replace (soup_server_message_get_response_headers (message), "Cache-Control",
                                "no-store");
  soup_server_message_set_response (message, "application/json", SOUP_MEMORY_COPY, json,
                                    strlen (json));
}

void
lg_api_reply (SoupServerMessage *message, guint status, JsonNode *node)
{
  g_autofree char *text = lg_json_dup_text (node, TRUE);

  reply_with_text (message, status, text);
  json_node_unref (node);
}

/* The configuration is read afresh, since the window may have edited it. */
static gboolean
check_source (const LgApiCall *call, const char *name, GError **error)
{
  const char *system = g_hash_table_lookup (call->path, "{system}");
  g_autoptr (LgProject) project = lg_project_open (call->state->project, error);
  g_autoptr (LgConfig) config = project != NULL ? lg_project_load_config (project, error) : NULL;
  const LgSource *source = config != NULL ? lg_config_find_source (config, name) : NULL;

  if (config == NULL)
    return FALSE;
  if (source == NULL)
    return lg_api_refuse (error, SOUP_STATUS_NOT_FOUND,
                          _ ("The project has no source “%s”."), name);
  if (system != NULL && g_strcmp0 (source->system, system) != 0)
    return lg_api_refuse (error, SOUP_STATUS_NOT_FOUND,
                          _ ("The source “%s” does not belong to the system “%s”."), name, system);
  return TRUE;
}

gboolean
lg_api_start_job (LgApiCall *call, GError **error)
{
  const char *source = g_hash_table_lookup (call->path, "{source}");
  g_autofree char *location = NULL;
  int mode = LG_MODE_DEFAULT;
  LgTicket *ticket;

  if (!lg_cli_parse_choice ("mode", g_hash_table_lookup (call->query, "mode"), lg_modes, &mode,
                            error)
      || !check_source (call, source, error))
    return FALSE;
  ticket = lg_api_queue_add (call->state->queue, source, mode);
  if (ticket == NULL)
    return lg_api_refuse (error, LG_STATUS_TOO_MANY_REQUESTS,
                          _ ("The queue is full. Ask again when some of its jobs have ended."));
  location = g_strconcat (LG_API_JOBS_PATH, lg_ticket_get_id (ticket), NULL);
  soup_message_headers_replace (soup_server_message_get_response_headers (call->message),
                                "Location", location);
  lg_api_reply (call->message, SOUP_STATUS_ACCEPTED,
                lg_api_queue_describe (call->state->queue, ticket));
  return TRUE;
}

static LgTicket *
find_ticket (const LgApiCall *call, GError **error)
{
  const char *id = g_hash_table_lookup (call->path, "{id}");
  LgTicket *ticket = lg_api_queue_find (call->state->queue, id);

  if (ticket == NULL)
    lg_api_refuse (error, SOUP_STATUS_NOT_FOUND,
                   _ ("This server knows no job “%s”. Use the address in the Location header that "
                      "came when the job was started."),
                      id);
  return ticket;
}

gboolean
lg_api_get_job (LgApiCall *call, GError **error)
{
  LgTicket *ticket = find_ticket (call, error);

  if (ticket != NULL)
    lg_api_reply (call->message, SOUP_STATUS_OK,
                  lg_api_queue_describe (call->state->queue, ticket));
  return ticket != NULL;
}

gboolean
lg_api_cancel_job (LgApiCall *call, GError **error)
{
  LgTicket *ticket = find_ticket (call, error);
  LgTicketState state;

  if (ticket == NULL)
    return FALSE;
  state = lg_ticket_get_state (ticket);
  if (state == LG_TICKET_ENDED || state == LG_TICKET_ERROR)
    return lg_api_refuse (error, SOUP_STATUS_CONFLICT, _ ("The job has already ended."));
  lg_api_queue_cancel (call->state->queue, ticket);
  lg_api_reply (call->message, state == LG_TICKET_RUNNING ? SOUP_STATUS_ACCEPTED : SOUP_STATUS_OK,
                lg_api_queue_describe (call->state->queue, ticket));
  return TRUE;
}

static gboolean
load_findings (LgApiState *state, gint64 job, GError **error)
{
  g_autoptr (LgProject) project = NULL;
  g_autoptr (LgJobRecord) record = NULL;

  if (state->paged != NULL && state->paged->job == job)
    return TRUE;
  project = lg_project_open (state->project, error);
  record = project != NULL ? lg_history_load (project, job, error) : NULL;
  if (record == NULL)
    return FALSE;
  if (record->pruned)
    return lg_api_refuse (
        error, SOUP_STATUS_GONE,
        _ ("The job’s findings have been pruned. Raise the setting “keep_jobs” to "
                             "keep findings for longer."));
  if (!lg_history_load_details (project, record->result, LG_DETAIL_FINDINGS, error))
    return FALSE;
  g_clear_pointer (&state->paged, lg_result_unref);
  state->paged = lg_result_ref (record->result);
  return TRUE;
}

/* Returns: how many findings the job has in all. */
static guint64
append_findings (GString *out, const LgResult *result, guint64 from, guint64 to)
{
  guint64 total = 0;

  for (guint t = 0; t < result->tables->len; t++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, t);
      guint32 size = table->findings != NULL ? lg_finding_list_get_size (table->findings) : 0;

      for (guint64 i = MAX (from, total); i < MIN (to, total + size); i++)
        {
          LgFinding finding;

          lg_finding_list_get (table->findings, i - total, &finding);
          lg_report_append_finding_json (g_string_append (out, i > from ? ",\n" : "\n"), &finding);
        }
      total += size;
    }
  return total;
}

gboolean
lg_api_get_findings (LgApiCall *call, GError **error)
{
  LgTicket *ticket = find_ticket (call, error);
  g_autoptr (GString) page = g_string_new ("{\"findings\": [");
  guint offset = 0;
  guint limit = DEFAULT_PAGE_SIZE;
  guint64 total;

  if (ticket == NULL
      || !lg_cli_parse_number ("offset", g_hash_table_lookup (call->query, "offset"), 0, G_MAXINT,
                               &offset, error)
      || !lg_cli_parse_number ("limit", g_hash_table_lookup (call->query, "limit"), 1,
                               MAX_PAGE_SIZE, &limit, error))
    return FALSE;
  if (lg_ticket_get_state (ticket) != LG_TICKET_ENDED)
    return lg_api_refuse (error, SOUP_STATUS_CONFLICT,
                          _ ("The job has no result, and so no findings. Its status says why."));
  if (!load_findings (call->state, lg_ticket_get_job (ticket), error))
    return FALSE;

  total = append_findings (page, call->state->paged, offset, offset + limit);
  g_string_append_printf (
      page,
      "\n], \"total\": %" G_GUINT64_FORMAT ", \"offset\": %u, \"limit\": %u, \"next\": ", total,
      offset, limit);
  if (offset + limit < total)
    g_string_append_printf (page, "\"" LG_API_JOBS_PATH "%s/findings?offset=%u&limit=%u\"}\n",
                            lg_ticket_get_id (ticket), offset + limit, limit);
  else
    g_string_append (page, "null}\n");
  reply_with_text (call->message, SOUP_STATUS_OK, page->str);
  return TRUE;
}

gboolean
lg_api_get_description (LgApiCall *call, GError **error)
{
  g_autoptr (GBytes) description = g_resources_lookup_data (DESCRIPTION, 0, error);

  if (description != NULL)
    reply_with_text (call->message, SOUP_STATUS_OK, g_bytes_get_data (description, NULL));
  return description != NULL;
}
