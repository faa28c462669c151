#include "commands/lg-commands.h"

#include "exchange/formats/lg-import.h"
#include "exchange/sql/lg-compile.h"
#include "print/lg-json-output.h"
#include "print/lg-terminal.h"

typedef struct
{
  char *dialect;
  char *product;
  char *staging;
  char *strategy;
  char *limit;
  char *now;
  GStrv tables;
} Flags;

static void
flags_clear (Flags *flags)
{
  g_free (flags->dialect);
  g_free (flags->product);
  g_free (flags->staging);
  g_free (flags->strategy);
  g_free (flags->limit);
  g_free (flags->now);
  g_strfreev (flags->tables);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Flags, flags_clear)

static gboolean
parse_options (LgCli *cli, Flags *flags, LgCompileOptions *options, GError **error)
{
  const GOptionEntry entries[] = {
    { "dialect", 0, 0, G_OPTION_ARG_STRING, &flags->dialect,
      N_ ("sqlite, postgres, duckdb or spark"), N_ ("NAME") },
    { "produce", 0, 0, G_OPTION_ARG_STRING, &flags->product,
      N_ ("counts (the default), rows, verdict or changes"), N_ ("WHAT") },
    { "table", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags->tables,
      N_ ("Compile only this table; repeatable"), N_ ("NAME") },
    { "limit", 0, 0, G_OPTION_ARG_STRING, &flags->limit,
      N_ ("For rows: give at most N for each rule"), N_ ("N") },
    { "staging", 0, 0, G_OPTION_ARG_STRING, &flags->staging,
      N_ ("For changes: the table with the new rows; TABLE_staging by default"), N_ ("NAME") },
    { "strategy", 0, 0, G_OPTION_ARG_STRING, &flags->strategy,
      N_ ("For changes: merge (the default), update, delete or replace"), N_ ("NAME") },
    { "now", 0, 0, G_OPTION_ARG_STRING, &flags->now,
      N_ ("Fix the clock, instead of reading the database’s on each run"), N_ ("TIME") },
    G_OPTION_ENTRY_NULL,
  };
  int dialect = -1, product = LG_PRODUCT_COUNTS, strategy = LG_STRATEGY_DEFAULT;

  if (!lg_cli_parse (
          cli, entries,
          _ ("RULES is a project, or any file that “import” takes. Each table gives one "
             "SELECT, over a table\nof its name. What the dialect cannot express exactly "
             "is named and left out, with exit status 1."),
          error)
      || !lg_cli_parse_choice ("--dialect", flags->dialect, lg_dialects, &dialect, error)
      || !lg_cli_parse_choice ("--produce", flags->product, lg_products, &product, error)
      || !lg_cli_parse_choice ("--strategy", flags->strategy, lg_strategies, &strategy, error)
      || !lg_cli_parse_number ("--limit", flags->limit, 1, G_MAXINT, &options->max_rows, error)
      || !lg_cli_parse_now (flags->now, &options->now, error))
    return FALSE;
  if (dialect < 0)
    return lg_cli_misuse (error, _ ("Name a --dialect: sqlite, postgres, duckdb or spark."));
  if (product != LG_PRODUCT_CHANGES && (flags->staging != NULL || flags->strategy != NULL))
    return lg_cli_misuse (error, _ ("--staging and --strategy go with --produce changes."));
  if (product != LG_PRODUCT_ROWS && flags->limit != NULL)
    return lg_cli_misuse (error, _ ("--limit goes with --produce rows."));
  options->dialect = dialect;
  options->product = product;
  options->strategy = strategy;
  options->staging = flags->staging;
  return TRUE;
}

static LgConfig *
read_rules (LgCli *cli, GPtrArray *left_out, GError **error)
{
  g_autoptr (LgProject) project = NULL;

  if (!lg_project_sniff (cli->arguments[0]))
    return lg_import_read (cli->arguments[0], NULL, FALSE, left_out, error);
  project = lg_cli_open_project (cli, error);
  return project != NULL ? lg_project_load_config (project, error) : NULL;
}

static gboolean
choose_tables (const LgConfig *config, const Flags *flags, GPtrArray *tables, GError **error)
{
  if (flags->tables == NULL)
    g_ptr_array_extend (tables, config->tables, NULL, NULL);
  for (GStrv name = flags->tables; name != NULL && *name != NULL; name++)
    {
      LgTable *table = lg_config_find_table (config, *name);

      if (table == NULL)
        return lg_cli_misuse (error, _ ("These rules have no table “%s”."), *name);
      g_ptr_array_add (tables, table);
    }
  if (tables->len == 0)
    return lg_cli_misuse (error, _ ("These rules have no tables, so there is nothing to compile."));
  if (tables->len > 1 && flags->staging != NULL)
    return lg_cli_misuse (error, _ ("--staging is for one table. Name that with --table."));
  return TRUE;
}

/* Returns: whether there were any. */
static gboolean
print_omissions (const LgTable *table, const LgCompiled *compiled)
{
  for (guint i = 0; i < compiled->omissions->len; i++)
    {
      const LgOmission *omission = compiled->omissions->pdata[i];

      lg_print_message (LG_STYLE_WARNING, _ ("Left out of “%s”: %s: %s"), table->name,
                        omission->code, omission->reason);
    }
  return compiled->omissions->len > 0;
}

LgExit
lg_command_compile (LgCli *cli, GError **error)
{
  g_auto (Flags) flags = { 0 };
  LgCompileOptions options = { 0 };
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) tables = g_ptr_array_new ();
  g_autoptr (GPtrArray) queries =
      g_ptr_array_new_with_free_func ((GDestroyNotify) lg_compiled_free);
  g_autoptr (LgConfig) config = NULL;
  gboolean is_partial;

  if (!parse_options (cli, &flags, &options, error)
      || (config = read_rules (cli, left_out, error)) == NULL
      || !choose_tables (config, &flags, tables, error))
    return LG_EXIT_ERROR;
  for (guint i = 0; i < tables->len; i++)
    {
      LgCompiled *compiled = lg_compile (config, tables->pdata[i], &options, error);

      if (compiled == NULL)
        return LG_EXIT_ERROR;
      g_ptr_array_add (queries, compiled);
    }

  if (cli->json)
    lg_cli_print_json (
        lg_compiled_to_json (config, &options, (LgCompiled **) queries->pdata, queries->len));
  for (guint i = 0; i < queries->len && !cli->json; i++)
    {
      g_autofree char *statement =
          g_strconcat (i > 0 ? "\n" : "", ((LgCompiled *) queries->pdata[i])->sql, ";\n", NULL);

      lg_terminal_write_code (statement);
    }
  fflush (stdout);
  lg_print_messages (_ ("Not carried over:"), left_out);
  is_partial = left_out->len > 0;
  for (guint i = 0; i < queries->len; i++)
    is_partial |= print_omissions (tables->pdata[i], queries->pdata[i]);
  return is_partial ? LG_EXIT_PARTIAL : LG_EXIT_PASSED;
}
