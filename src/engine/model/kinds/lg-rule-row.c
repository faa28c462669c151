#include "model/kinds/lg-kinds-private.h"

#include "model/gallery/lg-ready-forms.h"
#include "model/json/lg-fields-private.h"

static gboolean
is_invalid_when (const LgField *field)
{
  return strcmp (field->key, "invalid_when") == 0;
}

static gboolean
read_condition (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  LgRowRule *rule = record;
  if (rule->condition != NULL)
    return lg_refuse (error, _ ("Give either “valid_when” or “invalid_when”, not both."));
  rule->invalid_when = is_invalid_when (field);
  rule->condition = lg_condition_from_json (node, error);
  return rule->condition != NULL;
}

static JsonNode *
write_condition (const LgField *field, gconstpointer record, const LgTable *table)
{
  const LgRowRule *rule = record;
  if (!rule->invalid_when != !is_invalid_when (field))
    return NULL;
  return lg_condition_to_json (rule->condition, table);
}

static const LgCodec condition_codec = { LG_SHAPE_CONDITION, read_condition, write_condition };
static const LgChoice null_outcomes[] = { { "pass" }, { "fail" }, { NULL } };

static const LgField fields[] = {
  { "valid_when", &condition_codec, offsetof (LgRowRule, condition) },
  { "invalid_when", &condition_codec, .flags = LG_FIELD_ALIAS },
  { "nulls", &lg_codec_choice, offsetof (LgRowRule, nulls_fail), null_outcomes,
    .laxer = LG_LAXER_LOWER, .weakening = N_ ("Empty cells now pass.") },
  { NULL },
};

LgCondition *
lg_rule_get_condition (const LgRule *rule)
{
  return rule->kind == &lg_row_rule ? LG_ROW_RULE (rule)->condition : NULL;
}

static gboolean
validate (gconstpointer item, const LgTable *table, GError **error)
{
  const LgRowRule *rule = item;

  if (rule->condition == NULL)
    return lg_refuse (error, _ ("A row rule needs “valid_when” or “invalid_when”."));
  return lg_condition_validate (rule->condition, table, FALSE, error);
}

static char *
describe (gconstpointer item)
{
  const LgRowRule *rule = item;
  g_autofree char *condition = lg_condition_describe (rule->condition);

  return rule->invalid_when ? g_strdup_printf (_ ("no row where %s"), condition)
                            : g_steal_pointer (&condition);
}

static gboolean
prepare (LgJudge *judge, GError **error)
{
  judge->predicate =
      lg_predicate_compile (LG_ROW_RULE (judge->item)->condition, judge->table, judge->now, error);
  return judge->predicate != NULL;
}

static guint
judge_rows (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace)
{
  const LgRowRule *rule = judge->item;
  const guint8 *truths = lg_predicate_evaluate (judge->predicate, rows, trace);
  LgTruth breaking = rule->invalid_when ? LG_TRUE : LG_FALSE;
  guint n_hits = 0;

  for (guint row = 0; row < rows->n_rows; row++)
    if (truths[row] == breaking || (truths[row] == LG_UNKNOWN && rule->nulls_fail))
      hits[n_hits++] = row;
  return n_hits;
}

static char *
word (const LgJudge *judge)
{
  const LgRowRule *rule = judge->item;
  g_autofree char *wanted = lg_condition_describe (rule->condition);
  g_autofree char *form = lg_ready_form_describe (&rule->rule, judge->table);

  if (form != NULL)
    return g_strdup_printf (_ ("The cell is empty, but %s."), form);
  return g_strdup_printf (rule->invalid_when ? _ ("Not allowed: %s.") : _ ("Expected: %s."),
                          wanted);
}

static const char *
write_sql (const LgJudge *judge, const LgSqlScope *sql)
{
  const LgRowRule *rule = judge->item;
  const char *breaks = sql->condition (sql->writer, rule->condition);

  if (rule->nulls_fail)
    breaks = lg_sql (sql, "(%s) IS NOT %s", breaks, sql->truths[!rule->invalid_when]);
  else if (!rule->invalid_when)
    breaks = lg_sql (sql, "NOT (%s)", breaks);
  return lg_sql_unless_mistyped (sql, judge->index, breaks);
}

const LgKind lg_row_rule = {
  "row",
  N_ ("Condition"),
  N_ ("Conditions on a row’s columns, combined in groups."),
  "TestRow",
  .size = sizeof (LgRowRule),
  .fields = fields,
  .validate = validate,
  .describe = describe,
  .prepare = prepare,
  .judge = judge_rows,
  .word = word,
  .write_sql = write_sql,
};
