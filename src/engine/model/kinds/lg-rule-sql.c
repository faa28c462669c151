/* It needs the project's database, so the runner and `compile` each have a step for it. */
#include "model/kinds/lg-kinds-private.h"
#include "model/kinds/lg-value-rules.h"

static const LgField fields[] = {
  { "invalid_when", &lg_codec_string, offsetof (LgSqlRule, sql), .flags = LG_FIELD_NEEDED },
  { "group_by", &lg_codec_columns, offsetof (LgSqlRule, group_by), .label = N_ ("Count By"),
    .hint = N_ ("Findings are also counted by these columns’ values."), .laxer = LG_LAXER_NEVER },
  { "stop", &lg_codec_boolean, offsetof (LgSqlRule, stop), .title = N_ ("Stop if Broken"),
    .hint = N_ ("Stops the job, and leaves later SQL rules out."), .laxer = LG_LAXER_NEVER },
  { NULL },
};

char **
lg_rule_find_sql (const LgRule *rule)
{
  if (rule->kind == &lg_formula_rule)
    return &LG_FORMULA_RULE (rule)->equals;
  return rule->kind == &lg_sql_rule ? &LG_SQL_RULE (rule)->sql : NULL;
}

const char *
lg_rule_get_sql (const LgRule *rule)
{
  return lg_rule_find_sql (rule) != NULL ? *lg_rule_find_sql (rule) : NULL;
}

gboolean
lg_sql_mentions_extract (const char *sql, const char *table)
{
  g_autofree char *name = g_strconcat (table, LG_EXTRACT_SUFFIX, NULL);
  return lg_sql_mentions (sql, name);
}

gboolean
lg_rule_stops (const LgRule *rule)
{
  return rule->kind == &lg_sql_rule && LG_SQL_RULE (rule)->stop;
}

static gboolean
validate (gconstpointer item, const LgTable *table, GError **error)
{
  return lg_require_text ("invalid_when", LG_SQL_RULE (item)->sql, error);
}

char *
lg_sql_dup_line (const char *sql)
{
  GString *line = g_string_new (NULL);

  for (const char *at = sql; *at != '\0'; at++)
    if (!g_ascii_isspace (*at))
      g_string_append_c (line, *at);
    else if (line->len > 0 && at[1] != '\0' && !g_ascii_isspace (at[1]))
      g_string_append_c (line, ' ');
  return g_string_free (line, FALSE);
}

static char *
describe (gconstpointer item)
{
  g_autofree char *line = lg_sql_dup_line (lg_or_dots (LG_SQL_RULE (item)->sql));
  return g_strdup_printf (_ ("no row where %s"), line);
}

static char *
dup_clause (gconstpointer item, const LgTable *table)
{
  return g_strdup (LG_SQL_RULE (item)->sql);
}

static char *
word (const LgJudge *judge)
{
  return g_strdup_printf (_ ("Not allowed: %s"), LG_SQL_RULE (judge->item)->sql);
}

const LgKind lg_sql_rule = {
  "sql",
  N_ ("SQL"),
  N_ ("A WHERE clause finds the bad rows, and may query other tables."),
  "TestSql",
  .size = sizeof (LgSqlRule),
  .fields = fields,
  .validate = validate,
  .describe = describe,
  .word = word,
  .dup_clause = dup_clause,
};
