/* Its formula is SQL, so the runner and `compile` treat it as they do an SQL rule. */
#include "model/kinds/lg-kinds-private.h"
#include "model/kinds/lg-value-rules.h"

static const LgField fields[] = {
  { "equals", &lg_codec_sql, offsetof (LgFormulaRule, equals), .flags = LG_FIELD_NEEDED,
    .label = N_ ("Formula") },
  { "tolerance", &lg_codec_scalar, offsetof (LgFormulaRule, tolerance), "0",
    .label = N_ ("Tolerance"), .laxer = LG_LAXER_HIGHER,
    .weakening = N_ ("It allows a greater difference.") },
  { NULL },
};

static gboolean
validate (gconstpointer item, const LgTable *table, GError **error)
{
  const LgFormulaRule *own = item;
  const LgColumn *column = lg_items_find (table->columns, own->rule.column);

  return lg_require_text ("equals", own->equals, error)
         && lg_require_tolerance (
             own->tolerance, column->type == LG_TYPE_TEXT ? LG_TYPE_DECIMAL : column->type, error);
}

static char *
describe (gconstpointer item)
{
  const LgFormulaRule *own = item;
  g_autofree char *formula = lg_sql_dup_line (lg_or_dots (own->equals));
  g_autofree char *tolerance = lg_tolerance_dup (own->tolerance);

  if (tolerance == NULL)
    return g_strdup_printf (_ ("%s equals %s"), lg_or_dots (own->rule.column), formula);
  return g_strdup_printf (_ ("%s equals %s, within %s"), lg_or_dots (own->rule.column), formula,
                          tolerance);
}

static char *
word (const LgJudge *judge)
{
  g_autofree char *wanted = describe (judge->item);
  return g_strdup_printf (_ ("Expected: %s."), wanted);
}

const char *
lg_formula_rule_explain (const LgRule *rule, const char *value, const char *result, LgArena *arena)
{
  g_autofree char *formula = lg_sql_dup_line (LG_FORMULA_RULE (rule)->equals);
  g_autofree char *tolerance = lg_tolerance_dup (LG_FORMULA_RULE (rule)->tolerance);

  if (tolerance == NULL)
    return lg_arena_printf (arena, _ ("%s is %s, but %s is %s."), rule->column, value, formula,
                            result);
  return lg_arena_printf (arena, _ ("%s is %s, but %s is %s. They may differ by %s."), rule->column,
                          value, formula, result, tolerance);
}

/* The line break ends any comment. */
static char *
dup_clause (gconstpointer item, const LgTable *table)
{
  const LgFormulaRule *own = item;
  g_autoptr (GString) name = g_string_new (own->rule.column);
  g_autofree char *tolerance = lg_tolerance_dup (own->tolerance);

  g_string_replace (name, "\"", "\"\"", 0);
  if (tolerance == NULL)
    return g_strdup_printf ("\"%s\" <> (%s\n)", name->str, own->equals);
  return g_strdup_printf ("abs(\"%s\" - (%s\n)) > %s", name->str, own->equals, tolerance);
}

/* The runner finds these rows in the query that judges the formula. */
static guint
leave_to_query (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace)
{
  return 0;
}

static char *
word_doubt (const LgJudge *judge)
{
  g_autofree char *formula = lg_sql_dup_line (LG_FORMULA_RULE (judge->item)->equals);

  return g_strdup_printf (_ ("“{0}” was not checked: %s has no result, since a cell is empty or it "
                             "divides by zero. The rule’s form can count empty cells as 0."),
                          formula);
}

static const LgKind doubt = {
  "not_checked",        N_ ("{0} could be checked"), N_ ("Rules"),       .fields = fields,
  .describe = describe, .judge = leave_to_query,     .word = word_doubt,
};

/* A rule that only warns would make as much of a gap as of a wrong figure. */
static const LgKind *
get_doubt (gconstpointer item)
{
  return ((const LgRule *) item)->impact != LG_IMPACT_WARNING ? &doubt : NULL;
}

const LgKind lg_formula_rule = {
  "formula",
  N_ ("Formula"),
  N_ ("A value must equal what the row’s other columns give."),
  "TestFormula",
  .flags = LG_KIND_TESTS_COLUMN,
  .size = sizeof (LgFormulaRule),
  .fields = fields,
  .validate = validate,
  .describe = describe,
  .word = word,
  .get_doubt = get_doubt,
  .dup_clause = dup_clause,
};
