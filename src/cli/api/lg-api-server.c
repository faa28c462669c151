#include "api/lg-api-server.h"

#include "api/lg-api-jobs.h"
#include "lg-cli.h"

#define LISTEN_BACKLOG 128
#define DESCRIPTION "/org/loadgate/api/openapi.json"
#define HAS_BODY "lg-has-body"

struct _LgApiServer
{
  SoupServer *soup;
  char *url;
  char *token_digest;
  LgApiState state;
};

typedef struct
{
  const char *method;
  const char *path;
  const char *parameters[3];
  LgApiHandler handle;
} Route;

static gboolean
get_description (LgApiCall *call, GError **error)
{
  g_autoptr (GBytes) description = g_resources_lookup_data (DESCRIPTION, 0, error);

  if (description != NULL)
    lg_api_call_reply_with_text (call, SOUP_STATUS_OK, g_bytes_get_data (description, NULL));
  return description != NULL;
}

static const Route routes[] = {
  { .method = "POST",
    .path = "/api/v1/subscription/{source}/job",
    .parameters = { "mode", "expect" },
    .handle = lg_api_start_job },
  { .method = "POST",
    .path = "/api/v1/systems/{system}/source_subscriptions/{source}/job",
    .parameters = { "mode", "expect" },
    .handle = lg_api_start_job },
  { .method = "GET", .path = LG_API_JOBS_PATH "{id}", .handle = lg_api_get_job },
  { .method = "DELETE", .path = LG_API_JOBS_PATH "{id}", .handle = lg_api_cancel_job },
  { .method = "GET",
    .path = LG_API_JOBS_PATH "{id}/findings",
    .parameters = { "offset", "limit" },
    .handle = lg_api_get_findings },
  { .method = "GET", .path = "/api/v1/openapi.json", .handle = get_description },
};

/* Digests are compared, so that the time taken tells nothing about the token. */
static char *
dup_digest (const char *token)
{
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, token, -1);
}

static gboolean
check_token (const LgApiServer *server, LgApiCall *call, GError **error)
{
  static const char scheme[] = "Bearer ";
  const char *header = soup_message_headers_get_one (
      soup_server_message_get_request_headers (call->message), "Authorization");
  g_autofree char *digest = NULL;

  if (header != NULL && g_ascii_strncasecmp (header, scheme, strlen (scheme)) == 0)
    digest = dup_digest (header + strlen (scheme) + strspn (header + strlen (scheme), " "));
  if (g_strcmp0 (digest, server->token_digest) == 0)
    return TRUE;
  lg_api_call_set_header (call, "WWW-Authenticate", "Bearer");
  return lg_api_refuse (error, SOUP_STATUS_UNAUTHORIZED,
                        _ ("Send the server’s token in the header “Authorization: Bearer TOKEN”."));
}

/* Parts are decoded after the path is split, so that a source's name may have a slash in it. */
static gboolean
match_path (const Route *route, const char *path, GHashTable *found)
{
  g_auto (GStrv) wanted = g_strsplit (route->path, "/", -1);
  g_auto (GStrv) parts = g_strsplit (path, "/", -1);

  g_hash_table_remove_all (found);
  if (g_strv_length (wanted) != g_strv_length (parts))
    return FALSE;
  for (guint i = 0; parts[i] != NULL; i++)
    {
      g_autofree char *part = g_uri_unescape_string (parts[i], NULL);

      if (part == NULL || (wanted[i][0] != '{' && !g_str_equal (part, wanted[i])))
        return FALSE;
      g_hash_table_insert (found, g_strdup (wanted[i]), g_steal_pointer (&part));
    }
  return TRUE;
}

static const Route *
find_route (LgApiCall *call, const char *path, GError **error)
{
  const char *method = soup_server_message_get_method (call->message);
  g_autoptr (GString) allowed = g_string_new (NULL);

  for (const Route *route = routes; route < routes + G_N_ELEMENTS (routes); route++)
    {
      if (!match_path (route, path, call->path))
        continue;
      if (g_str_equal (method, route->method))
        return route;
      g_string_append_printf (allowed, "%s%s", allowed->len > 0 ? ", " : "", route->method);
    }
  if (allowed->len == 0)
    {
      lg_api_refuse (
          error, SOUP_STATUS_NOT_FOUND,
          _ ("There is nothing at this address. /api/v1/openapi.json describes the API."));
      return NULL;
    }
  lg_api_call_set_header (call, "Allow", allowed->str);
  lg_api_refuse (error, SOUP_STATUS_METHOD_NOT_ALLOWED, _ ("This address takes only: %s."),
                 allowed->str);
  return NULL;
}

/* A misspelt ?mode= must not run the job in its source's own mode, which may save. */
static gboolean
parse_query (LgApiCall *call, const Route *route, GError **error)
{
  const char *query = g_uri_get_query (soup_server_message_get_uri (call->message));
  g_autoptr (GError) cause = NULL;
  GUriParamsIter parameters;
  char *name;
  char *value;

  g_uri_params_iter_init (&parameters, query != NULL ? query : "", -1, "&", G_URI_PARAMS_WWW_FORM);
  while (g_uri_params_iter_next (&parameters, &name, &value, &cause))
    {
      /* The one parameter that may be repeated. */
      if (g_str_equal (name, "expect") && g_strv_contains (route->parameters, name))
        {
          g_strv_builder_add (call->expected, value);
          g_free (name);
          g_free (value);
          continue;
        }
      if (!g_hash_table_replace (call->query, name, value))
        return lg_api_refuse (error, SOUP_STATUS_BAD_REQUEST,
                              _ ("The parameter “%s” is given twice."), name);
      if (!g_strv_contains (route->parameters, name))
        return lg_api_refuse (error, SOUP_STATUS_BAD_REQUEST,
                              _ ("This address has no parameter “%s”."), name);
    }
  if (cause != NULL)
    return lg_api_refuse (error, SOUP_STATUS_BAD_REQUEST, _ ("The query cannot be read: %s."),
                          cause->message);
  return g_object_get_data (G_OBJECT (call->message), HAS_BODY) == NULL
         || lg_api_refuse (error, SOUP_STATUS_BAD_REQUEST,
                           _ ("Send no body. Parameters go in the address, as in ?mode=test_mode, "
                              "and a job reads its source’s own files."));
}

static void
on_request (SoupServer *soup, SoupServerMessage *message, const char *path, GHashTable *form,
            gpointer data)
{
  LgApiServer *server = data;
  g_autoptr (LgApiCall) call = lg_api_call_new (&server->state, message);
  g_autoptr (GError) error = NULL;
  const Route *route = check_token (server, call, &error) ? find_route (call, path, &error) : NULL;

  if (route == NULL || !parse_query (call, route, &error) || !route->handle (call, &error))
    lg_api_call_reply_with_error (call, error);
}

/* Some schedulers cannot post without a body, so {} counts as none. */
static void
on_body_chunk (SoupServerMessage *message, GBytes *chunk, gpointer data)
{
  gsize size;
  const char *bytes = g_bytes_get_data (chunk, &size);

  for (gsize i = 0; i < size; i++)
    if (bytes[i] != '{' && bytes[i] != '}' && !g_ascii_isspace (bytes[i]))
      {
        g_object_set_data (G_OBJECT (message), HAS_BODY, message);
        return;
      }
}

/* No body is ever kept, so none can fill the memory. */
static void
on_headers (SoupServer *soup, SoupServerMessage *message, const char *path, GHashTable *form,
            gpointer data)
{
  soup_message_body_set_accumulate (soup_server_message_get_request_body (message), FALSE);
  g_signal_connect (message, "got-chunk", G_CALLBACK (on_body_chunk), NULL);
}

/* libsoup 3.2 never closes a kept connection that the client has left, and would run out of
 * descriptors. On loopback a new one costs next to nothing. */
static void
on_request_started (SoupServer *soup, SoupServerMessage *message, gpointer data)
{
  soup_message_headers_replace (soup_server_message_get_response_headers (message), "Connection",
                                "close");
}

/* With a socket of our own, because the default backlog of 10 would stall a burst of requests. */
static gboolean
listen_on_loopback (LgApiServer *server, guint16 port, GError **error)
{
  g_autoptr (GSocketAddress) wanted = g_inet_socket_address_new_from_string ("127.0.0.1", port);
  g_autoptr (GSocketAddress) bound = NULL;
  g_autoptr (GSocket) socket =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);

  if (socket == NULL)
    return FALSE;
  g_socket_set_listen_backlog (socket, LISTEN_BACKLOG);
  if (!g_socket_bind (socket, wanted, TRUE, error) || !g_socket_listen (socket, error)
      || !soup_server_listen_socket (server->soup, socket, 0, error))
    return FALSE;
  bound = g_socket_get_local_address (socket, error);
  if (bound != NULL)
    server->url = g_strdup_printf ("http://127.0.0.1:%u",
                                   g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));
  return bound != NULL;
}

LgApiServer *
lg_api_server_new (const LgRequest *pattern, guint16 port, const char *token, GError **error)
{
  g_autoptr (LgApiServer) server = g_new0 (LgApiServer, 1);
  g_autoptr (GError) cause = NULL;

  server->soup = soup_server_new ("raw-paths", TRUE, NULL);
  server->token_digest = dup_digest (token);
  server->state = (LgApiState){ .project = pattern->project,
                                .queue = lg_api_queue_new (pattern),
                                .stopping = g_cancellable_new () };
  g_signal_connect (server->soup, "request-started", G_CALLBACK (on_request_started), NULL);
  soup_server_add_early_handler (server->soup, NULL, on_headers, NULL, NULL);
  soup_server_add_handler (server->soup, NULL, on_request, server, NULL);
  if (listen_on_loopback (server, port, &cause))
    return g_steal_pointer (&server);
  g_set_error (error, LG_CLI_ERROR, LG_CLI_ERROR_REFUSED,
               _ ("Cannot listen on port %u (%s). Choose another with --port."), port,
               cause->message);
  return NULL;
}

void
lg_api_server_free (LgApiServer *server)
{
  g_cancellable_cancel (server->state.stopping);
  soup_server_disconnect (server->soup);
  lg_api_queue_free (server->state.queue);
  while (server->state.n_reading > 0)
    g_main_context_iteration (NULL, TRUE);
  g_object_unref (server->soup);
  g_object_unref (server->state.stopping);
  g_clear_pointer (&server->state.config, lg_config_unref);
  g_clear_pointer (&server->state.paged, lg_result_unref);
  g_free (server->token_digest);
  g_free (server->url);
  g_free (server);
}

const char *
lg_api_server_get_url (const LgApiServer *server)
{
  return server->url;
}
