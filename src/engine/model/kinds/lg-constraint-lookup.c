/* The runner judges a lookup from a table as it does a reference. This judges one that lists. */
#include "model/kinds/lg-kinds-private.h"

static const LgField fields[] = {
  { "lookup", &lg_codec_string, offsetof (LgColumn, lookup), .laxer = LG_LAXER_REMOVED,
    .weakening = N_ ("The list “%s” is no longer checked.") },
  { NULL },
};

static const LgLookup *
get_lookup (const LgJudge *judge)
{
  return lg_config_find_lookup (judge->config, judge->column->lookup);
}

static char *
describe (gconstpointer item)
{
  return g_strdup_printf (_ ("one of %s"), ((const LgColumn *) item)->lookup);
}

static gboolean
prepare (LgJudge *judge, GError **error)
{
  judge->state = lg_judge_resolve_list (judge, get_lookup (judge)->values, judge->column->type);
  judge->free_state = (GDestroyNotify) lg_key_set_free;
  return TRUE;
}

static guint
judge_rows (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace)
{
  return lg_judge_find_unlisted (judge, judge->state, rows, hits);
}

static char *
word (const LgJudge *judge)
{
  return g_strdup_printf (
      g_hash_table_size (get_lookup (judge)->map) > 0
          ? _ ("“{0}” is not in the list “%s”, and is not mapped to a value of it.")
          : _ ("“{0}” is not in the list “%s”."),
      judge->column->lookup);
}

static const char *
write_sql (const LgJudge *judge, const LgSqlScope *sql)
{
  const GPtrArray *literals = get_lookup (judge)->values;
  g_autoptr (GPtrArray) values = g_ptr_array_new ();

  for (guint i = 0; i < literals->len; i++)
    lg_add_sql (values, sql->literal (sql->writer, judge->column->type, literals->pdata[i]));
  if (values->len == 0)
    return lg_sql (sql, "%s IS NOT NULL", sql->values[judge->index]);
  return lg_sql (sql, "%s NOT IN (%s)", sql->values[judge->index],
                 sql->list (sql->writer, values, ", "));
}

const LgKind lg_lookup_constraint = {
  "lookup",
  N_ ("{0} is in its list"),
  N_ ("Lists"),
  .fields = fields,
  .describe = describe,
  .prepare = prepare,
  .judge = judge_rows,
  .word = word,
  .write_sql = write_sql,
};
