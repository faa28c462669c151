#include "lg-cli.h"

#include <glib/gstdio.h>
#include <stdio.h>

#include "lg-terminal.h"
#include "model/lg-config-json.h"
#include "report/lg-output.h"

#define MAX_THREADS 4096

G_DEFINE_QUARK (lg_cli_error, lg_cli_error)

gboolean
lg_cli_misuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (LG_CLI_ERROR, LG_CLI_ERROR_USAGE, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
lg_cli_parse (LgCli *cli, const GOptionEntry *entries, const char *details, GError **error)
{
  const LgCommand *command = cli->command;
  const GOptionEntry common[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &cli->json, N_ ("Print JSON, for scripts"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &cli->arguments, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GError) cause = NULL;
  guint n_arguments;

  if (entries != NULL)
    g_option_context_add_main_entries (cli->options, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (cli->options, common, GETTEXT_PACKAGE);
  g_option_context_set_summary (cli->options, _ (command->summary));
  g_option_context_set_description (cli->options, details);
  if (!g_option_context_parse_strv (cli->options, &cli->argv, &cause))
    return lg_cli_misuse (error, "%s", cause->message);

  n_arguments = cli->arguments != NULL ? g_strv_length (cli->arguments) : 0;
  if (n_arguments < command->min_arguments)
    return lg_cli_misuse (error, _ ("An argument is missing: “%s” takes %s."), command->name,
                          _ (command->usage));
  if (n_arguments > command->max_arguments)
    return lg_cli_misuse (error, _ ("“%s” is one argument too many: “%s” takes %s."),
                          cli->arguments[command->max_arguments], command->name,
                          _ (command->usage));
  return TRUE;
}

gboolean
lg_cli_parse_number (const char *flag, const char *text, guint min, guint max, guint *value,
                     GError **error)
{
  guint64 number;

  if (text == NULL)
    return TRUE;
  if (!g_ascii_string_to_unsigned (text, 10, min, max, &number, NULL))
    return lg_cli_misuse (error, _ ("%s takes a whole number from %u to %u, not “%s”."), flag, min,
                          max, text);
  *value = (guint) number;
  return TRUE;
}

gboolean
lg_cli_parse_choice (const char *flag, const char *text, const LgChoice *choices, int *value,
                     GError **error)
{
  g_autofree char *names = NULL;

  if (text == NULL)
    return TRUE;
  *value = lg_choice_find (choices, text);
  if (*value >= 0)
    return TRUE;
  names = lg_choice_dup_names (choices);
  return lg_cli_misuse (error, _ ("%s cannot be “%s”. Choose one of: %s."), flag, text, names);
}

gboolean
lg_cli_parse_bits (const char *flag, GStrv names, const LgChoice *choices, guint *bits,
                   GError **error)
{
  for (; names != NULL && *names != NULL; names++)
    {
      int bit = 0;

      if (!lg_cli_parse_choice (flag, *names, choices, &bit, error))
        return FALSE;
      *bits |= 1U << bit;
    }
  return TRUE;
}

gboolean
lg_cli_parse_threads (const char *text, guint *n_threads, GError **error)
{
  return lg_cli_parse_number ("--threads", text, 1, MAX_THREADS, n_threads, error);
}

LgProject *
lg_cli_open_project (LgCli *cli, GError **error)
{
  LgProject *project = lg_project_open (cli->arguments[0], error);

  if (project != NULL)
    lg_project_set_cancellable (project, cli->cancellable);
  return project;
}

LgProject *
lg_cli_open_job (LgCli *cli, gint64 *job, GError **error)
{
  if (g_ascii_string_to_signed (cli->arguments[1], 10, 1, G_MAXINT64, job, NULL))
    return lg_cli_open_project (cli, error);
  lg_cli_misuse (error, _ ("“%s” is not a job’s number. The “jobs” command lists them."),
                 cli->arguments[1]);
  return NULL;
}

gboolean
lg_cli_is_same_file (const char *a, const char *b)
{
  g_autofree char *full_a = g_canonicalize_filename (a, NULL);
  g_autofree char *full_b = g_canonicalize_filename (b, NULL);
  GStatBuf status_a;
  GStatBuf status_b;

  /* Any number of outputs may go to one device, such as /dev/null. */
  if (g_stat (a, &status_a) == 0 && g_stat (b, &status_b) == 0)
    return S_ISREG (status_a.st_mode) && status_a.st_dev == status_b.st_dev
           && status_a.st_ino == status_b.st_ino;
  return g_str_equal (full_a, full_b);
}

gboolean
lg_cli_check_output (const char *output, const char *const *inputs, GError **error)
{
  gboolean precious = lg_project_sniff (output);

  for (; *inputs != NULL; inputs++)
    precious |= lg_cli_is_same_file (output, g_str_equal (*inputs, "-") ? "/dev/stdin" : *inputs);
  if (precious)
    {
      g_set_error (error, LG_CLI_ERROR, LG_CLI_ERROR_REFUSED,
                   _ ("Writing “%s” would overwrite a project, or a file that this command reads. "
                      "Choose another name."),
                   output);
      return FALSE;
    }
  return lg_output_check_path (output, error);
}

LgExit
lg_cli_get_exit (LgStatus status)
{
  if (status == LG_STATUS_PASSED)
    return LG_EXIT_PASSED;
  return status == LG_STATUS_FAILED ? LG_EXIT_FAILED : LG_EXIT_PARTIAL;
}

void
lg_cli_print_written (const LgCli *cli, const char *path)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  if (!cli->json)
    {
      lg_print_line (LG_STYLE_PLAIN, _ ("Wrote “%s”."), path);
      return;
    }
  lg_json_add_text (json_builder_begin_object (builder), "file", path);
  lg_cli_print_built (json_builder_end_object (builder));
}

void
lg_cli_print_json (JsonNode *node)
{
  g_autofree char *text = lg_json_dup_text (node, TRUE);

  lg_terminal_write_code (g_strchomp (text));
  lg_print_line_end ();
  json_node_unref (node);
}

void
lg_cli_print_built (JsonBuilder *builder)
{
  lg_cli_print_json (json_builder_get_root (builder));
}

void
lg_json_add_text (JsonBuilder *builder, const char *name, const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  json_builder_set_member_name (builder, name);
  if (valid != NULL)
    json_builder_add_string_value (builder, valid);
  else
    json_builder_add_null_value (builder);
}

void
lg_json_add_parsed (JsonBuilder *builder, const char *name, const char *json)
{
  JsonNode *node = json != NULL ? lg_json_parse (json, -1, name, NULL) : NULL;

  if (node != NULL)
    json_builder_add_value (json_builder_set_member_name (builder, name), node);
  else
    lg_json_add_text (builder, name, json);
}

void
lg_json_add_texts (JsonBuilder *builder, const char *name, const GPtrArray *texts)
{
  json_builder_begin_array (json_builder_set_member_name (builder, name));
  for (guint i = 0; i < texts->len; i++)
    json_builder_add_string_value (builder, g_ptr_array_index (texts, i));
  json_builder_end_array (builder);
}

void
lg_json_add_number (JsonBuilder *builder, const char *name, gint64 number)
{
  json_builder_add_int_value (json_builder_set_member_name (builder, name), number);
}

void
lg_json_add_flag (JsonBuilder *builder, const char *name, gboolean flag)
{
  json_builder_add_boolean_value (json_builder_set_member_name (builder, name), flag);
}
