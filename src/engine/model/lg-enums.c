#include "model/lg-enums.h"

#include <glib/gi18n-lib.h>

const LgChoice lg_impacts[] = {
  { "warning", N_ ("Warn"), N_ ("The row is reported, and loads as it is.") },
  { "remove_value", N_ ("Remove the value"), N_ ("The row loads with this cell empty.") },
  { "remove_row", N_ ("Reject the row"), N_ ("The row is left out, and the others load.") },
  { "remove_column", N_ ("Remove the column"),
    N_ ("The extract loads as if it lacked this column.") },
  { "remove_table", N_ ("Reject the table"),
    N_ ("No row of this table loads; other tables go on.") },
  { "fail_job", N_ ("Stop the job"), N_ ("Nothing is loaded.") },
  { NULL },
};

const LgChoice lg_modes[] = {
  { "default", N_ ("Default"), N_ ("The source’s own mode, or else a test.") },
  { "test_mode", N_ ("Test"), N_ ("Finds the wrong rows, and loads nothing.") },
  { "simulation_mode", N_ ("Simulate"), N_ ("Shows what would change, and loads nothing.") },
  { "save_changes", N_ ("Load"), N_ ("Loads the accepted rows, unless the job is stopped.") },
  { NULL },
};

const LgChoice lg_strategies[] = {
  { "default", N_ ("Default"), N_ ("As the source says, or else only changes.") },
  { "merge", N_ ("Only Changes"), N_ ("Adds new rows and updates stored ones.") },
  { "update", N_ ("Updates, No New Rows"), N_ ("Updates stored rows, and rejects new keys.") },
  { "delete", N_ ("Rows to Delete"), N_ ("Deletes the stored rows that the extract lists.") },
  { "replace", N_ ("The Full List"),
    N_ ("Adds and updates rows, and deletes the stored rows that the extract lacks.") },
  { "delete_local", N_ ("Local Rows to Delete"),
    N_ ("Deletes the listed rows, unless they are subscribed to reference data.") },
  { "unsubscribe", N_ ("Rows to Unsubscribe"),
    N_ ("Keeps the listed rows, and cuts their link to reference data.") },
  { "bulk_merge", N_ ("Pairs to Merge"),
    N_ ("Merges each “loser” of the extract into its “survivor”.") },
  { "repoint", N_ ("Pairs to Repoint"),
    N_ ("Makes what refers to each “from” of the extract refer to its “to”.") },
  { NULL },
};

const LgChoice lg_points[] = {
  { "raw", N_ ("On the raw fields"), N_ ("Sees every field by its header, mapped or not.") },
  { "mapped", N_ ("After mapping"), N_ ("Sees the table’s columns, as text.") },
  { "updated", N_ ("After the update"),
    N_ ("Sees the stored row as old, and the updated row as new.") },
  { NULL },
};

const LgChoice lg_duplicates[] = {
  { "keep_first", N_ ("Keep the first"), N_ ("Later rows with the same key are rejected.") },
  { "keep_last", N_ ("Keep the last"), N_ ("Earlier rows with the same key are rejected.") },
  { "reject_all", N_ ("Reject them all"), N_ ("No row whose key repeats is loaded.") },
  { NULL },
};

const LgChoice lg_statuses[] = {
  { "passed", N_ ("Passed"), N_ ("Nothing worse than warnings was found.") },
  { "partial", N_ ("Partial"), N_ ("Some rows, values, columns or tables were left out.") },
  { "skipped", N_ ("Skipped"), N_ ("The source failed, and its last good data stays.") },
  { "failed", N_ ("Stopped or Failed"), N_ ("Nothing was loaded.") },
  { NULL },
};

const LgChoice lg_rule_statuses[] = {
  { "passed", N_ ("Passed") },
  { "violated", N_ ("Broken") },
  { "not_run", N_ ("Not run") },
  { "error", N_ ("Error") },
  { NULL },
};

const LgChoice lg_categories[] = {
  { "structure", N_ ("Structure") }, { "constraint", N_ ("Constraint") }, { "rule", N_ ("Rule") },
  { "check", N_ ("File rule") },     { "guard", N_ ("Guard") },           { NULL },
};

const LgChoice lg_stages[] = {
  { "read", N_ ("Read"), N_ ("Reads the rows, and maps headers to columns.") },
  { "transform", N_ ("Transform"), N_ ("Applies the source’s transforms.") },
  { "types", N_ ("Types"), N_ ("Reads numbers, dates and times.") },
  { "match", N_ ("Match"), N_ ("Finds the stored row with each key.") },
  { "rules", N_ ("Rules"), N_ ("Applies the rules.") },
  { "changes", N_ ("Changes"), N_ ("Works out what would change, and checks references.") },
  { "guards", N_ ("Guards"), N_ ("Counts the changes that the guards watch for.") },
  { "outcome", N_ ("Outcome"), N_ ("Writes the simulation, or loads the changes.") },
  { NULL },
};

const LgChoice lg_stage_statuses[] = {
  { "skipped", N_ ("Skipped") },
  { "done", N_ ("Done") },
  { "stopped", N_ ("Stopped") },
  { NULL },
};

const LgChoice lg_change_kinds[] = {
  { "added", N_ ("Added") },
  { "updated", N_ ("Updated") },
  { "deleted", N_ ("Deleted") },
  { NULL },
};

const LgChoice lg_actions[] = {
  { "load", N_ ("Load") },
  { "validate", N_ ("Check of stored rows") },
  { "edit", N_ ("Edit by hand") },
  { "commit", N_ ("Commit") },
  { "baseline", N_ ("Baseline") },
  { "check", N_ ("Check") },
  { NULL },
};

int
lg_choice_find (const LgChoice *choices, const char *name)
{
  for (int i = 0; choices[i].name != NULL; i++)
    if (g_strcmp0 (choices[i].name, name) == 0)
      return i;
  return -1;
}

char *
lg_choice_dup_names (const LgChoice *choices)
{
  GString *names = g_string_new (choices->name);
  for (const LgChoice *choice = choices + 1; choice->name != NULL; choice++)
    g_string_append_printf (names, ", %s", choice->name);
  return g_string_free (names, FALSE);
}
