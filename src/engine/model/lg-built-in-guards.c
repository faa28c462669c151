#include "model/lg-built-in-guards.h"

#include <glib/gi18n-lib.h>

#include "model/json/lg-fields-private.h"

const LgBuiltInGuard lg_built_in_guards[] = {
  { .code = "mass_delete",
    .name = N_ ("Mass deletion"),
    .about =
        N_ ("Built in: stops a job that deletes a quarter of the rows, unless they are very few"),
    .message = N_ ("The row would be deleted."),
    .percent = 25 },
  { .code = "mass_clear",
    .name = N_ ("Mass clearing"),
    .about = N_ ("Built in: stops a job that empties half of a column’s values, unless they are "
                 "very few"),
    .message = N_ ("An empty cell would erase a stored value. To keep the stored values, leave the "
                   "column out of the extract."),
    .percent = 50,
    .counts_cleared = TRUE },
  { NULL },
};

const LgBuiltInGuard *
lg_built_in_guard_find (const char *code)
{
  for (const LgBuiltInGuard *each = lg_built_in_guards; each->code != NULL; each++)
    if (g_strcmp0 (each->code, code) == 0)
      return each;
  return NULL;
}

gint64
lg_built_in_guard_resolve (const LgBuiltInGuard *built_in, gint64 total)
{
  gint64 share = lg_threshold_resolve ((LgThreshold){ .percent = built_in->percent }, total);
  gint64 threshold = MAX (share, LG_LEAST_MASS_CHANGE);

  return !built_in->counts_cleared && total >= LG_LEAST_GUARDED_ROWS ? MIN (threshold, total)
                                                                     : threshold;
}

static LgCondition *
any_column_cleared (const LgTable *table)
{
  LgCondition *any = lg_condition_new (LG_CONDITION_ANY);

  for (guint i = 0; i < table->columns->len; i++)
    {
      const char *name = lg_table_get_column (table, i)->name;
      LgCondition *cleared;

      if (lg_table_is_key_column (table, name))
        continue;
      cleared = lg_condition_new (LG_CONDITION_CHANGE);
      cleared->column = g_strdup (name);
      cleared->old_test = lg_test_new (lg_operator_find ("is_not_null"));
      cleared->new_test = lg_test_new (lg_operator_find ("is_null"));
      g_ptr_array_add (any->children, cleared);
    }
  return any;
}

LgGuard *
lg_built_in_guard_dup_listed (const LgBuiltInGuard *built_in, const LgTable *table)
{
  LgGuard *guard = lg_guard_new (built_in->code);

  guard->name = g_strdup (_ (built_in->name));
  guard->message = g_strdup (_ (built_in->message));
  guard->threshold = (LgThreshold){ .percent = built_in->percent };
  guard->when = built_in->counts_cleared ? any_column_cleared (table)
                                         : lg_condition_new (LG_CONDITION_DELETED);
  return guard;
}

gboolean
lg_guard_only_switches_off (const LgGuard *guard, const LgTable *table)
{
  const LgBuiltInGuard *built_in = lg_built_in_guard_find (guard->code);
  g_autoptr (LgGuard) usual = NULL;
  g_autoptr (JsonNode) usual_when = NULL;
  g_autoptr (JsonNode) own_when = NULL;

  if (built_in == NULL || guard->enabled || guard->reject_below_threshold
      || guard->threshold.percent != built_in->percent || guard->threshold.count > 0)
    return FALSE;
  usual = lg_built_in_guard_dup_listed (built_in, table);
  usual_when = lg_condition_to_json (usual->when, table);
  own_when = lg_condition_to_json (guard->when, table);
  return usual_when != NULL && own_when != NULL && json_node_equal (usual_when, own_when);
}

void
lg_table_switch_guard (LgTable *table, const char *code, gboolean enabled)
{
  const LgBuiltInGuard *built_in = lg_built_in_guard_find (code);
  LgGuard *guard = lg_table_find_guard (table, code);

  if (guard == NULL && built_in != NULL && !enabled)
    g_ptr_array_add (table->guards, guard = lg_built_in_guard_dup_listed (built_in, table));
  if (guard != NULL && enabled && lg_guard_only_switches_off (guard, table))
    g_ptr_array_remove (table->guards, guard);
  else if (guard != NULL)
    guard->enabled = enabled;
}
