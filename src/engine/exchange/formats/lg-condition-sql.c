#include "exchange/formats/lg-condition-sql.h"
#include "exchange/sql/lg-writer-private.h"
#include "model/lg-model-private.h"

#include <glib/gi18n-lib.h>

char *
lg_rule_dup_sql (const LgRule *rule, const LgTable *table, GError **error)
{
  if (lg_rule_get_condition (rule) == NULL)
    {
      lg_refuse (error, _ ("Only a rule with a condition has an SQL form."));
      return NULL;
    }
  if (!lg_condition_validate (lg_rule_get_condition (rule), table, FALSE, error))
    return NULL;

  g_auto (LgWriter) writer = { 0 };
  lg_writer_init (&writer, lg_syntax_get_own (), table, 0);
  LgSqlScope sql = lg_writer_get_scope (&writer);
  return g_strdup (lg_row_rule.write_sql (&(LgJudge){ .item = rule, .index = -1 }, &sql));
}

LgRule *
lg_rule_convert_to_sql (const LgRule *rule, const LgTable *table, GError **error)
{
  char *sql = lg_rule_dup_sql (rule, table, error);
  if (sql == NULL)
    return NULL;

  LgRule *converted = lg_record_convert (&lg_rule_record, rule, &lg_sql_rule);
  LG_SQL_RULE (converted)->sql = sql;
  return converted;
}
