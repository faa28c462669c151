#include "api/lg-api-jobs.h"

#include "lg-cli.h"
#include "lg-job-flags.h"
#include "report/lg-report.h"
#include "store/lg-history.h"

#define DEFAULT_PAGE_SIZE 100
#define MAX_PAGE_SIZE 10000

static gboolean
check_source (const LgApiCall *call, const LgConfig *config, GError **error)
{
  const char *name = g_hash_table_lookup (call->path, "{source}");
  const char *system = g_hash_table_lookup (call->path, "{system}");
  const LgSource *source = lg_config_find_source (config, name);

  if (source == NULL)
    return lg_api_refuse (error, SOUP_STATUS_NOT_FOUND, _ ("The project has no source “%s”."),
                          name);
  if (system != NULL && g_strcmp0 (source->system, system) != 0)
    return lg_api_refuse (error, SOUP_STATUS_NOT_FOUND,
                          _ ("The source “%s” does not belong to the system “%s”."), name, system);
  return TRUE;
}

static gboolean
enqueue (LgApiCall *call, GError **error)
{
  g_autofree char *location = NULL;
  g_autoptr (LgRequest) asked = lg_request_new (LG_JOB_RUN, NULL);
  g_auto (GStrv) expected = g_strv_builder_end (call->expected);
  int mode = LG_MODE_DEFAULT;
  LgTicket *ticket;

  if (!lg_cli_parse_choice ("mode", g_hash_table_lookup (call->query, "mode"), lg_modes, &mode,
                            error)
      || !lg_job_flags_expect (asked, (const char *const *) expected, "expect", error))
    return FALSE;
  ticket = lg_api_queue_add (call->state->queue, g_hash_table_lookup (call->path, "{source}"), mode,
                             asked->expected);
  if (ticket == NULL)
    return lg_api_refuse (error, LG_STATUS_TOO_MANY_REQUESTS,
                          _ ("The queue is full. Ask again when some of its jobs have ended."));
  location = g_strconcat (LG_API_JOBS_PATH, lg_ticket_get_id (ticket), NULL);
  lg_api_call_set_header (call, "Location", location);
  lg_api_call_reply (call, SOUP_STATUS_ACCEPTED,
                     lg_api_queue_describe (call->state->queue, ticket));
  return TRUE;
}

static gboolean
read_config (LgApiCall *call, LgProject *project, GError **error)
{
  call->config = lg_project_load_config (project, error);
  return call->config != NULL;
}

static gboolean
enqueue_if_known (LgApiCall *call, GError **error)
{
  g_clear_pointer (&call->state->config, lg_config_unref);
  call->state->config = lg_config_ref (call->config);
  return check_source (call, call->config, error) && enqueue (call, error);
}

/* The configuration is read afresh, since the window may have edited it. But a running job may have
 * the project locked, and then the last reading will do: each job looks its source up again. */
gboolean
lg_api_start_job (LgApiCall *call, GError **error)
{
  if (lg_api_queue_is_busy (call->state->queue) && check_source (call, call->state->config, NULL))
    return enqueue (call, error);
  return lg_api_call_read_project (call, read_config, enqueue_if_known);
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
    lg_api_call_reply (call, SOUP_STATUS_OK, lg_api_queue_describe (call->state->queue, ticket));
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
  lg_api_call_reply (call, state == LG_TICKET_RUNNING ? SOUP_STATUS_ACCEPTED : SOUP_STATUS_OK,
                     lg_api_queue_describe (call->state->queue, ticket));
  return TRUE;
}

static gboolean
read_findings (LgApiCall *call, LgProject *project, GError **error)
{
  g_autoptr (GError) cause = NULL;

  call->result = lg_history_load_result (project, call->job, LG_DETAIL_FINDINGS, &cause);
  if (g_error_matches (cause, LG_STORE_ERROR, LG_STORE_ERROR_NOT_FOUND))
    return lg_api_refuse (error, SOUP_STATUS_GONE, "%s", cause->message);
  if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return call->result != NULL;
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

static gboolean
reply_with_page (LgApiCall *call, GError **error)
{
  g_autoptr (GString) page = g_string_new ("{\"findings\": [");
  guint offset = 0;
  guint limit = DEFAULT_PAGE_SIZE;
  guint64 total;

  if (!lg_cli_parse_number ("offset", g_hash_table_lookup (call->query, "offset"), 0, G_MAXINT,
                            &offset, error)
      || !lg_cli_parse_number ("limit", g_hash_table_lookup (call->query, "limit"), 1,
                               MAX_PAGE_SIZE, &limit, error))
    return FALSE;
  g_clear_pointer (&call->state->paged, lg_result_unref);
  call->state->paged = lg_result_ref (call->result);

  total = append_findings (page, call->result, offset, offset + limit);
  g_string_append_printf (
      page,
      "\n], \"total\": %" G_GUINT64_FORMAT ", \"offset\": %u, \"limit\": %u, \"next\": ", total,
      offset, limit);
  if (offset + limit < total)
    g_string_append_printf (page, "\"" LG_API_JOBS_PATH "%s/findings?offset=%u&limit=%u\"}\n",
                            (char *) g_hash_table_lookup (call->path, "{id}"), offset + limit,
                            limit);
  else
    g_string_append (page, "null}\n");
  lg_api_call_reply_with_text (call, SOUP_STATUS_OK, page->str);
  return TRUE;
}

gboolean
lg_api_get_findings (LgApiCall *call, GError **error)
{
  LgTicket *ticket = find_ticket (call, error);
  LgResult *paged = call->state->paged;

  if (ticket == NULL)
    return FALSE;
  if (lg_ticket_get_state (ticket) != LG_TICKET_ENDED)
    return lg_api_refuse (error, SOUP_STATUS_CONFLICT,
                          _ ("The job has no result, and so no findings. Its status says why."));
  call->job = lg_ticket_get_job (ticket);
  if (paged == NULL || paged->job != call->job)
    return lg_api_call_read_project (call, read_findings, reply_with_page);
  call->result = lg_result_ref (paged);
  return reply_with_page (call, error);
}
