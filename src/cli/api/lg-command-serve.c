#include "commands/lg-commands.h"

#include <errno.h>
#include <sys/random.h>

#include "api/lg-api-server.h"
#include "print/lg-json-output.h"
#include "print/lg-terminal.h"

#define DEFAULT_PORT 8477
#define TOKEN_VARIABLE "LOADGATE_TOKEN"
#define TOKEN_BYTES 32

static char *
make_token (GError **error)
{
  guint8 bytes[TOKEN_BYTES];

  if (getentropy (bytes, sizeof bytes) == 0)
    return g_compute_checksum_for_data (G_CHECKSUM_SHA256, bytes, sizeof bytes);
  g_set_error (error, LG_CLI_ERROR, LG_CLI_ERROR_REFUSED,
               _ ("Cannot make a token: %s. Give one with --token-file."), g_strerror (errno));
  return NULL;
}

static gboolean
fits_in_header (const char *token)
{
  for (const char *p = token; *p != '\0'; p++)
    if (!g_ascii_isprint (*p))
      return FALSE;
  return *token != '\0';
}

/* Sets @token to NULL if none is given. */
static gboolean
read_token (const char *path, char **token, GError **error)
{
  if (path == NULL)
    *token = g_strdup (g_getenv (TOKEN_VARIABLE));
  else if (!g_file_get_contents (path, token, NULL, error))
    return FALSE;
  return *token == NULL || fits_in_header (g_strstrip (*token))
         || lg_cli_misuse (error, _ ("The token in %s must be one line of ASCII, and not empty."),
                           path != NULL ? path : TOKEN_VARIABLE);
}

/* @made_token is NULL if the user gave the token, which is then never printed. */
static void
announce (const LgCli *cli, const char *url, const char *made_token)
{
  g_autoptr (JsonObject) object = json_object_new ();

  if (cli->json)
    {
      json_object_set_string_member (object, "url", url);
      json_object_set_string_member (object, "token", made_token);
      lg_cli_print_object (object);
    }
  else
    {
      lg_print_line (LG_STYLE_GOOD, _ ("Listening on %s"), url);
      if (made_token != NULL)
        lg_print_line (LG_STYLE_PLAIN, _ ("Token: %s"), made_token);
    }
  fflush (stdout);
}

static gboolean
on_interrupted (GCancellable *cancellable, gpointer loop)
{
  g_main_loop_quit (loop);
  return G_SOURCE_REMOVE;
}

static void
run_until_interrupted (GCancellable *cancellable)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  g_autoptr (GSource) source = g_cancellable_source_new (cancellable);

  g_source_set_callback (source, G_SOURCE_FUNC (on_interrupted), loop, NULL);
  g_source_attach (source, NULL);
  g_main_loop_run (loop);
}

static gboolean
serve (LgCli *cli, LgRequest *pattern, guint port, const char *token, GError **error)
{
  g_autoptr (LgProject) project = lg_cli_open_project (cli, error);
  g_autofree char *made_token = project != NULL && token == NULL ? make_token (error) : NULL;
  g_autoptr (LgApiServer) server = NULL;

  if (project == NULL || (token == NULL && made_token == NULL))
    return FALSE;
  pattern->is_unattended = TRUE;
  pattern->project = g_strdup (lg_project_get_path (project));
  /* Between jobs the project stays closed, and so is one file that can be copied. */
  g_clear_pointer (&project, lg_project_close);
  server = lg_api_server_new (pattern, port, token != NULL ? token : made_token, error);
  if (server == NULL)
    return FALSE;
  announce (cli, lg_api_server_get_url (server), made_token);
  run_until_interrupted (cli->cancellable);
  return TRUE;
}

LgExit
lg_command_serve (LgCli *cli, GError **error)
{
  g_autoptr (LgRequest) pattern = lg_request_new (LG_JOB_RUN, NULL);
  g_autofree char *port_text = NULL;
  g_autofree char *token_file = NULL;
  g_autofree char *threads = NULL;
  g_autofree char *time_limit = NULL;
  const GOptionEntry entries[] = {
    { "port", 0, 0, G_OPTION_ARG_STRING, &port_text,
      N_ ("The port on 127.0.0.1, or 0 for any free one; 8477 unless set"), N_ ("N") },
    { "token-file", 0, 0, G_OPTION_ARG_FILENAME, &token_file,
      N_ ("Read the bearer token from this file"), N_ ("FILE") },
    LG_OUT_ENTRY (&pattern->out_folder),
    LG_THREADS_ENTRY (&threads),
    LG_TIME_LIMIT_ENTRY (&time_limit),
    G_OPTION_ENTRY_NULL,
  };
  g_autofree char *token = NULL;
  guint port = DEFAULT_PORT;

  return lg_cli_parse (cli, entries,
                       _ ("Every request needs the token: that of --token-file, else of "
                          "LOADGATE_TOKEN, else one that is made and\nprinted at the start. Ctrl-C "
                          "cancels the running job and stops the server."),
                       error)
                 && lg_cli_parse_number ("--port", port_text, 0, G_MAXUINT16, &port, error)
                 && lg_cli_parse_threads (threads, &pattern->n_threads, error)
                 && lg_cli_parse_time_limit (time_limit, &pattern->time_limit, error)
                 && read_token (token_file, &token, error)
                 && serve (cli, pattern, port, token, error)
             ? LG_EXIT_PASSED
             : LG_EXIT_ERROR;
}
