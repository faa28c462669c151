#include "exchange/sql/lg-statement-private.h"

#include <glib/gi18n-lib.h>

#include "model/fixes/lg-fix.h"
#include "model/lg-entities.h"
#include "model/lg-model-private.h"
#include "model/waivers/lg-waiver.h"

#define CONDITION_INDENT 6

const LgChoice lg_products[] = {
  { "counts", N_ ("Counts"), N_ ("How many rows break each rule and column constraint") },
  { "rows", N_ ("Failing rows"), N_ ("Each row that breaks a rule, with that rule’s code") },
  { "verdict", N_ ("Verdict"),
    N_ ("The counts, the file rules and the status, without the guards") },
  { "changes", N_ ("Guards and changes"),
    N_ ("The verdict on loading a staging table over the stored one") },
  { NULL },
};

static void
omission_free (gpointer data)
{
  LgOmission *omission = data;

  g_free (omission->code);
  g_free (omission->reason);
  g_free (omission);
}

void
lg_compiled_free (LgCompiled *compiled)
{
  if (compiled == NULL)
    return;
  g_free (compiled->sql);
  g_free (compiled->judged);
  g_ptr_array_unref (compiled->omissions);
  g_ptr_array_unref (compiled->targets);
  lg_result_unref (compiled->result);
  g_free (compiled);
}

static void
statement_init (LgStatement *statement)
{
  const LgTable *table = statement->plan->table;
  guint n_columns = table->columns->len;
  LgCompiled *compiled = statement->compiled = g_new0 (LgCompiled, 1);

  compiled->judged =
      g_strdup (lg_statement_has_changes (statement) ? statement->options->staging : table->name);
  compiled->omissions = g_ptr_array_new_with_free_func (omission_free);
  compiled->targets = g_ptr_array_new_with_free_func (g_free);
  compiled->result = lg_result_new ();
  compiled->result->strategy = statement->strategy;
  compiled->result->has_changes = compiled->result->dry_run = lg_statement_has_changes (statement);
  compiled->result->guards_on = compiled->result->has_changes;
  lg_result_add_table (compiled->result, table->name);

  lg_writer_init (&statement->writer, lg_syntax_get (statement->options->dialect), table,
                  statement->options->now);
  statement->writer.indent = CONDITION_INDENT;
  statement->stages = g_ptr_array_new ();
  statement->added = g_ptr_array_new ();
  statement->lines = g_ptr_array_new ();
  statement->rejecting = g_ptr_array_new ();
  statement->removing_table = g_ptr_array_new ();
  statement->sent = g_new0 (const char *, n_columns);
  statement->cells = g_new0 (const char *, n_columns);
  statement->emptiness = g_new0 (const char *, n_columns);
  statement->removing_value = g_new (GPtrArray *, n_columns);
  for (guint i = 0; i < n_columns; i++)
    statement->removing_value[i] = g_ptr_array_new ();
}

static void
statement_clear (LgStatement *statement)
{
  for (guint i = 0; i < statement->plan->n_columns; i++)
    g_ptr_array_unref (statement->removing_value[i]);
  g_free (statement->removing_value);
  g_free (statement->sent);
  g_free (statement->cells);
  g_free (statement->emptiness);
  g_ptr_array_unref (statement->stages);
  g_ptr_array_unref (statement->added);
  g_ptr_array_unref (statement->lines);
  g_ptr_array_unref (statement->rejecting);
  g_ptr_array_unref (statement->removing_table);
  lg_writer_clear (&statement->writer);
  lg_compiled_free (statement->compiled);
}

static void
add_remark (LgWriter *writer, GPtrArray *lines, const char *text)
{
  lg_add_sql (lines, lg_write (writer, "-- %s\n", lg_write_remark (writer, text)));
}

/* Only the data shows whether a column holds text, so this cannot be an omission. */
static void
add_spelling_remark (LgStatement *statement, GPtrArray *lines)
{
  LgWriter *writer = &statement->writer;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < writer->table->columns->len; i++)
    if (writer->problems[i] != NULL)
      lg_add_sql (names, lg_table_get_column (writer->table, i)->name);
  if (names->len == 0 || !writer->syntax->typing->takes_text)
    return;
  add_remark (writer, lines,
              lg_write (writer,
                        _ ("These must be typed, or plain text in UTC, such as -1234.5 "
                           "or 2024-01-31 09:30:00: %s."),
                        lg_write_list (writer, names, ", ")));
  add_remark (writer, lines,
              _ ("Other spellings count as type findings, also those that a job would read."));
}

static const char *
explain_unguarded (void)
{
  return _ ("A verdict runs no guards, as it sees no stored rows. To count them, produce changes.");
}

static void
skip_guards (LgStatement *statement)
{
  for (guint i = 0; i < statement->plan->steps->len; i++)
    {
      const LgStep *step = lg_plan_get_step (statement->plan, i);

      if (step->kind == LG_STEP_GUARD)
        lg_statement_skip (statement, step, explain_unguarded ());
    }
}

static const char *
write_heading (LgStatement *statement)
{
  LgWriter *writer = &statement->writer;
  const LgCompileOptions *options = statement->options;
  const LgCompiled *compiled = statement->compiled;
  g_autoptr (GPtrArray) lines = g_ptr_array_new ();

  add_remark (writer, lines,
              lg_write (writer, _ ("%s of “%s” for %s, compiled by Loadgate."),
                        _ (lg_products[options->product].label), writer->table->name,
                        _ (lg_dialects[options->dialect].label)));
  if (lg_statement_has_changes (statement))
    add_remark (writer, lines,
                lg_write (writer,
                          _ ("It judges loading “%s” with the strategy %s, and changes nothing."),
                          options->staging, lg_strategies[statement->strategy].name));
  if (options->product == LG_PRODUCT_VERDICT && statement->plan->key->len > 0)
    add_remark (writer, lines, explain_unguarded ());
  if (compiled->targets->len > 0)
    add_remark (writer, lines,
                lg_write (writer, _ ("It also reads: %s."),
                          lg_write_list (writer, compiled->targets, ", ")));
  if (writer->needs_regexp && options->dialect == LG_DIALECT_SQLITE)
    add_remark (writer, lines, _ ("It needs a regexp() function, which the sqlite3 shell has."));
  if (writer->syntax->compose == NULL)
    add_remark (writer, lines, _ ("Text must be in Unicode’s composed form, NFC."));
  add_spelling_remark (statement, lines);
  for (guint i = 0; i < compiled->omissions->len; i++)
    {
      const LgOmission *omission = compiled->omissions->pdata[i];

      add_remark (writer, lines,
                  lg_write (writer, _ ("Left out: %s: %s"), omission->code, omission->reason));
    }
  return lg_write_list (writer, lines, "");
}

static void
omit_related_rows (LgStatement *statement)
{
  const LgTable *table = statement->plan->table;
  gboolean has_changes = lg_statement_has_changes (statement);

  if (table->inherit->from != NULL)
    lg_statement_omit (statement, "inherit",
                       _ ("Rows are judged with their own values, and inherit none."));
  if (has_changes && table->custom_keys != NULL)
    lg_statement_omit (statement, "custom_keys",
                       _ ("A retired key does not stand for its survivor."));
  for (guint i = 0; has_changes && i < statement->config->tables->len; i++)
    {
      const LgTable *other = statement->config->tables->pdata[i];

      if (lg_config_find_origin (statement->config, other) == table)
        lg_statement_omit (statement, "inherit",
                           lg_write (&statement->writer,
                                     _ ("Changes do not reach the copies in “%s”."), other->name));
    }
}

static void
omit_waivers (LgStatement *statement)
{
  const GPtrArray *waivers = statement->plan->table->waivers;
  gint64 now = statement->options->now != 0 ? statement->options->now : g_get_real_time ();

  for (guint i = 0; i < waivers->len; i++)
    {
      const LgWaiver *waiver = waivers->pdata[i];

      if (lg_waiver_count_days_left (waiver, now) >= 0)
        lg_statement_omit (
            statement, waiver->code,
            lg_write (&statement->writer,
                      _ ("Waivers are not compiled, so “%s” counts its waived findings too."),
                      waiver->rule));
    }
}

static void
omit_fixes (LgStatement *statement)
{
  const GPtrArray *fixes = statement->plan->table->fixes;

  for (guint i = 0; i < fixes->len; i++)
    if (((const LgFix *) fixes->pdata[i])->enabled)
      lg_statement_omit (statement, lg_item_get_name (fixes->pdata[i]),
                         _ ("Only Loadgate makes fixes, so cells are judged as they are."));
}

static gboolean
write_statement (LgStatement *statement, GError **error)
{
  LgWriter *writer = &statement->writer;
  const char *select;

  lg_statement_read (statement);
  lg_statement_type (statement);
  if (lg_statement_has_changes (statement))
    lg_statement_match (statement);
  if (writer->obstacle != NULL)
    return lg_refuse (error, "%s", writer->obstacle);
  omit_fixes (statement);
  omit_related_rows (statement);
  omit_waivers (statement);
  lg_statement_judge (statement);
  lg_statement_relate (statement);
  if (lg_statement_has_changes (statement))
    lg_statement_guard (statement);
  else if (statement->options->product == LG_PRODUCT_VERDICT)
    skip_guards (statement);
  if (statement->options->product >= LG_PRODUCT_VERDICT)
    lg_statement_count_rows (statement);
  select = lg_statement_write_select (statement);
  if (statement->width > writer->syntax->max_columns)
    return lg_refuse (error,
                      _ ("Its columns and rules need a query %u columns wide, and %s takes %u. "
                         "Export some of the rules, and compile that file."),
                      statement->width, _ (lg_dialects[statement->options->dialect].label),
                      writer->syntax->max_columns);
  statement->compiled->sql = g_strconcat (write_heading (statement), select, NULL);
  return TRUE;
}

static gboolean
check_load (const LgTable *table, const char *staging, LgStrategy strategy, GError **error)
{
  if (strategy > LG_STRATEGY_REPLACE)
    return lg_refuse (
        error, _ ("The strategy %s cannot be compiled. Choose merge, update, delete or replace."),
        lg_strategies[strategy].name);
  if (table->key->len == 0)
    return lg_refuse (error, _ ("It has no key to join the staging table by. Give it one."));
  if (staging[0] == '\0' || !g_utf8_validate (staging, -1, NULL)
      || g_ascii_strcasecmp (staging, table->name) == 0
      || g_ascii_strncasecmp (staging, "lg_", 3) == 0)
    return lg_refuse (
        error, _ ("The staging table needs a name of its own that does not start with lg_."));
  return TRUE;
}

LgCompiled *
lg_compile_from (const LgConfig *config, const LgTable *table, const LgCompileOptions *options,
                 const LgOrigin *origin, GError **error)
{
  g_autofree char *staging = g_strconcat (table->name, "_staging", NULL);
  g_autoptr (LgPlan) plan = lg_plan_compile (config, table, options->now, error);
  LgCompileOptions settled = *options;
  LgStatement statement = { .config = config, .plan = plan, .options = &settled, .origin = origin };
  gboolean has_changes = options->product == LG_PRODUCT_CHANGES;
  LgCompiled *compiled = NULL;

  if (plan == NULL)
    return NULL;
  if (settled.staging == NULL)
    settled.staging = staging;
  statement.strategy = has_changes ? MAX (options->strategy, LG_STRATEGY_MERGE) : LG_STRATEGY_MERGE;
  statement_init (&statement);
  if ((!has_changes || check_load (table, settled.staging, statement.strategy, error))
      && write_statement (&statement, error))
    compiled = g_steal_pointer (&statement.compiled);
  else
    lg_refuse_in (error, _ ("table"), table->name);
  statement_clear (&statement);
  return compiled;
}

LgCompiled *
lg_compile (const LgConfig *config, const LgTable *table, const LgCompileOptions *options,
            GError **error)
{
  return lg_compile_from (config, table, options, NULL, error);
}
