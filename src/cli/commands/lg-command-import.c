#include "commands/lg-commands.h"

#include "exchange/formats/ddl/lg-ddl.h"
#include "exchange/formats/lg-import.h"
#include "model/lg-config-diff.h"
#include "model/lg-config-json.h"
#include "print/lg-json-output.h"
#include "print/lg-terminal.h"
#include "value/lg-shortened.h"

#define MAX_SHOWN_CHARACTERS 160

typedef enum
{
  ADDED,
  CHANGED,
  REMOVED,
  UNCHANGED,
  N_KINDS
} Kind;

static const struct
{
  const char *name;
  const char *mark;
} kinds[N_KINDS] = {
  [ADDED] = { .name = "added", .mark = "+" },
  [CHANGED] = { .name = "changed", .mark = "~" },
  [REMOVED] = { .name = "removed", .mark = "-" },
  [UNCHANGED] = { .name = "unchanged" },
};

static Kind
get_kind (const LgDifference *difference)
{
  if (difference->before == NULL || difference->after == NULL)
    return difference->before == NULL ? ADDED : REMOVED;
  return g_str_equal (difference->before, difference->after) ? UNCHANGED : CHANGED;
}

static char *
dup_member_text (JsonObject *object, const char *name)
{
  JsonNode *member = json_object_get_member (object, name);

  return member != NULL ? lg_json_dup_text (member, FALSE) : g_strdup (_ ("(default)"));
}

static void
print_member_change (JsonObject *before, JsonObject *after, const char *name)
{
  g_autofree char *old_text = dup_member_text (before, name);
  g_autofree char *new_text = dup_member_text (after, name);
  g_autofree char *old_shown = lg_dup_shortened (old_text, MAX_SHOWN_CHARACTERS);
  g_autofree char *new_shown = lg_dup_shortened (new_text, MAX_SHOWN_CHARACTERS);

  if (!g_str_equal (old_text, new_text))
    lg_print_line (LG_STYLE_PLAIN, "      %s: %s → %s", name, old_shown, new_shown);
}

static void
print_member_changes (const LgDifference *difference)
{
  g_autoptr (JsonNode) before = lg_json_parse (difference->before, -1, difference->object, NULL);
  g_autoptr (JsonNode) after = lg_json_parse (difference->after, -1, difference->object, NULL);
  g_autoptr (GList) old_names = NULL;
  g_autoptr (GList) new_names = NULL;
  JsonObject *old_object;
  JsonObject *new_object;

  if (before == NULL || after == NULL || !JSON_NODE_HOLDS_OBJECT (before)
      || !JSON_NODE_HOLDS_OBJECT (after))
    return;
  old_object = json_node_get_object (before);
  new_object = json_node_get_object (after);
  old_names = json_object_get_members (old_object);
  new_names = json_object_get_members (new_object);
  for (GList *name = old_names; name != NULL; name = name->next)
    print_member_change (old_object, new_object, name->data);
  for (GList *name = new_names; name != NULL; name = name->next)
    if (!json_object_has_member (old_object, name->data))
      print_member_change (old_object, new_object, name->data);
}

static void
print_differences (const GPtrArray *differences, gboolean dry_run)
{
  guint counts[N_KINDS] = { 0 };
  guint n_weakening = 0;

  for (guint i = 0; i < differences->len; i++)
    {
      const LgDifference *difference = g_ptr_array_index (differences, i);
      Kind kind = get_kind (difference);

      counts[kind]++;
      if (kind == UNCHANGED)
        continue;
      lg_print_line (LG_STYLE_PLAIN, "  %s %s %s", kinds[kind].mark, difference->object_type,
                     difference->object != NULL ? difference->object : "");
      if (kind == CHANGED)
        print_member_changes (difference);
      if (difference->weakening == NULL)
        continue;
      n_weakening++;
      lg_print (LG_STYLE_PLAIN, "      ");
      lg_print_line (LG_STYLE_WARNING, _ ("Weakens protection: %s"), difference->weakening);
    }
  lg_print_line (LG_STYLE_STRONG, _ ("Added: %u, changed: %u, removed: %u, left alone: %u."),
                 counts[ADDED], counts[CHANGED], counts[REMOVED], counts[UNCHANGED]);
  if (n_weakening > 0)
    lg_print_line (LG_STYLE_WARNING,
                   g_dngettext (GETTEXT_PACKAGE, "%u difference weakens protection.",
                                "%u differences weaken protection.", n_weakening),
                   n_weakening);
  if (dry_run)
    lg_print_line (LG_STYLE_PLAIN, _ ("This was only a preview: the project is as it was."));
}

static void
add_differences (JsonArray *array, const GPtrArray *differences)
{
  for (guint i = 0; i < differences->len; i++)
    {
      const LgDifference *difference = g_ptr_array_index (differences, i);
      JsonObject *object = json_object_new ();

      json_object_set_string_member (object, "change", kinds[get_kind (difference)].name);
      json_object_set_string_member (object, "object_type", difference->object_type);
      json_object_set_string_member (object, "object", difference->object);
      lg_json_set_parsed (object, "before", difference->before);
      lg_json_set_parsed (object, "after", difference->after);
      json_object_set_string_member (object, "weakening", difference->weakening);
      json_array_add_object_element (array, object);
    }
}

static void
print_outcome (LgCli *cli, const LgConfigChange *change, const LgConfig *merged,
               const GPtrArray *left_out)
{
  g_autoptr (GPtrArray) differences = lg_config_diff (change->base, merged, TRUE);
  g_autoptr (GPtrArray) warnings = lg_config_list_warnings (merged);
  g_autoptr (JsonObject) object = json_object_new ();

  if (cli->json)
    {
      json_object_set_boolean_member (object, "saved", !change->dry_run);
      add_differences (lg_json_set_array (object, "differences"), differences);
      lg_json_set_texts (object, "left_out", left_out);
      lg_json_set_texts (object, "warnings", warnings);
      lg_cli_print_object (object);
    }
  else
    print_differences (differences, change->dry_run);
  lg_print_messages (_ ("Not carried over:"), left_out);
  lg_print_messages (_ ("Warning:"), warnings);
}

static gboolean
save (LgProject *project, const LgConfig *config, const LgConfigChange *change, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (lg_project_save_config (project, config, change, &failure))
    return TRUE;
  if (g_error_matches (failure, LG_STORE_ERROR, LG_STORE_ERROR_WOULD_REWRITE))
    g_set_error (
        error, failure->domain, failure->code,
        _ ("%s Keep the type, or change it in the window, which copies the project first."),
        failure->message);
  else
    g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static LgConfig *
read_table (LgCli *cli, const char *name, const LgConfig *base, gboolean prune, GPtrArray *left_out,
            GError **error)
{
  const LgConnection *connection = lg_config_find_connection (base, name);
  g_autoptr (LgDatabase) database = NULL;
  g_autoptr (LgTableScript) script = NULL;

  if (connection == NULL)
    {
      lg_cli_misuse (
          error, _ ("The project has no connection “%s”. Add it with “loadgate-cli bind”."), name);
      return NULL;
    }
  database = lg_database_open (connection, cli->arguments[0], cli->cancellable, error);
  script = database != NULL ? lg_database_script_table (database, cli->arguments[1], error) : NULL;
  return script != NULL ? lg_import_read_script (script, base, prune, left_out, error) : NULL;
}

LgExit
lg_command_import (LgCli *cli, GError **error)
{
  LgConfigChange change = { .action = "import" };
  gboolean prune = FALSE;
  g_autofree char *connection = NULL;
  g_autofree char *reason = NULL;
  const GOptionEntry entries[] = {
    { "dry-run", 0, 0, G_OPTION_ARG_NONE, &change.dry_run,
      N_ ("Show what would change, and change nothing"), NULL },
    { "prune", 0, 0, G_OPTION_ARG_NONE, &prune,
      N_ ("Remove the rules and guards that the file’s tables leave out"), NULL },
    { "connection", 0, 0, G_OPTION_ARG_STRING, &connection,
      N_ ("Take the rules from the table FILE on this connection"), N_ ("NAME") },
    { "reason", 0, 0, G_OPTION_ARG_STRING, &reason, N_ ("Why it is imported, for the audit log"),
      N_ ("TEXT") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (LgProject) project = NULL;
  g_autoptr (LgConfig) base = NULL;
  g_autoptr (LgConfig) merged = NULL;

  if (!lg_cli_parse (
          cli, entries,
          _ ("FILE is a configuration, a package, a Table Schema or Data Package, rule "
             "blocks, rule XML,\nCREATE TABLE statements or a data dictionary in a workbook.\n"
             "It is merged by name and code, all or nothing."),
          error))
    return LG_EXIT_ERROR;
  project = lg_cli_open_project (cli, error);
  base = project != NULL ? lg_project_load_config (project, error) : NULL;
  if (base != NULL)
    merged = connection != NULL ? read_table (cli, connection, base, prune, left_out, error)
                                : lg_import_read (cli->arguments[1], base, prune, left_out, error);
  change.base = base;
  change.reason = reason != NULL && *g_strstrip (reason) != '\0' ? reason : NULL;
  change.is_package = lg_import_is_package (cli->arguments[1]);
  if (merged == NULL || !save (project, merged, &change, error))
    return LG_EXIT_ERROR;
  print_outcome (cli, &change, merged, left_out);
  return LG_EXIT_PASSED;
}
