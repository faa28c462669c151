#include "exchange/formats/lg-condition-sql.h"
#include "exchange/sql/lg-writer-private.h"
#include "model/lg-model-private.h"

#include <glib/gi18n-lib.h>

char *
lg_rule_dup_sql (const LgRule *rule, const LgTable *table, GError **error)
{
  if (rule->kind != LG_RULE_ROW || rule->condition == NULL)
    {
      lg_refuse (error, _ ("Only a rule with a condition has an SQL form."));
      return NULL;
    }
  if (!lg_condition_validate (rule->condition, table, FALSE, error))
    return NULL;

  g_auto (LgWriter) writer = { 0 };
  lg_writer_init (&writer, lg_syntax_get_own (), table, 0);
  return g_strdup (lg_write_row_rule (&writer, rule));
}

LgRule *
lg_rule_convert_to_sql (const LgRule *rule, const LgTable *table, GError **error)
{
  char *sql = lg_rule_dup_sql (rule, table, error);
  if (sql == NULL)
    return NULL;

  LgRule *converted = lg_rule_copy (rule);
  converted->kind = LG_RULE_SQL;
  g_free (converted->sql);
  converted->sql = sql;
  g_clear_pointer (&converted->condition, lg_condition_free);
  converted->invalid_when = FALSE;
  converted->nulls_fail = FALSE;
  return converted;
}
