#include "model/kinds/lg-kinds-private.h"

#include "model/gallery/lg-ready-forms.h"
#include "value/types/lg-whole-part.h"

/* Open if the value is null and the column is -1. */
typedef struct
{
  LgCell value;
  int column;
  gboolean inclusive;
} Bound;

#define RANGE(member) offsetof (LgRangeRule, member)
#define WIDENED N_ ("The range allows values that it did not.")

/* A limit is weighed together with whether it is inclusive. */
static const LgField fields[] = {
  { "min", &lg_codec_limit, RANGE (min), .label = N_ ("Lowest"), .laxer = LG_LAXER_LOWER,
    .weakening = WIDENED },
  { "min_inclusive", &lg_codec_boolean, RANGE (min.inclusive), .initial = TRUE,
    .laxer = LG_LAXER_NEVER },
  { "max", &lg_codec_limit, RANGE (max), .label = N_ ("Highest"), .laxer = LG_LAXER_HIGHER,
    .weakening = WIDENED },
  { "max_inclusive", &lg_codec_boolean, RANGE (max.inclusive), .initial = TRUE,
    .laxer = LG_LAXER_NEVER },
  { NULL },
};

static gboolean
validate_limit (const LgLimit *limit, const char *key, const LgTable *table, const LgColumn *column,
                GError **error)
{
  if (limit->column != NULL)
    return lg_require_comparable (table, column, key, limit->column, error);
  return limit->literal == NULL || lg_require_literal (limit->literal, column->type, error)
         || lg_refuse_in (error, NULL, key);
}

static gboolean
validate (gconstpointer item, const LgTable *table, GError **error)
{
  const LgRangeRule *range = item;
  const LgColumn *column = lg_items_find (table->columns, range->rule.column);

  if (range->min.literal == NULL && range->min.column == NULL && range->max.literal == NULL
      && range->max.column == NULL)
    return lg_refuse (error, _ ("A range needs “min”, “max” or both."));
  return validate_limit (&range->min, "min", table, column, error)
         && validate_limit (&range->max, "max", table, column, error);
}

static gboolean
is_backwards (const LgRangeRule *range, LgType type)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  gint64 now = g_get_real_time ();
  LgCell min, max;

  return range->min.literal != NULL && range->max.literal != NULL
         && lg_literal_resolve (range->min.literal, type, now, arena, &min, NULL)
         && lg_literal_resolve (range->max.literal, type, now, arena, &max, NULL)
         && lg_value_compare (type, min, max) > 0;
}

static char *
warn (gconstpointer item, const LgTable *table)
{
  const LgRule *rule = item;
  const LgColumn *column = lg_items_find (table->columns, rule->column);

  if (column != NULL && column->type == LG_TYPE_TEXT)
    return g_strdup_printf (
        _ ("The range “%s” of “%s” is on a text column, where 10 comes before 9."), rule->code,
        table->name);
  if (column != NULL && is_backwards (item, column->type))
    return g_strdup_printf (_ ("The range “%s” of “%s” has its minimum above its maximum, so every "
                               "value breaks it."),
                            rule->code, table->name);
  return NULL;
}

static const char *
word_limit (const LgLimit *limit)
{
  return limit->column != NULL || limit->literal == NULL ? limit->column
                                                         : lg_literal_word (limit->literal);
}

static char *
describe (gconstpointer item)
{
  const LgRangeRule *range = item;
  const char *column = lg_or_dots (range->rule.column);
  const char *min = word_limit (&range->min), *max = word_limit (&range->max);

  if (min != NULL && max != NULL && range->min.inclusive && range->max.inclusive)
    return g_strdup_printf (_ ("%s is from %s to %s"), column, min, max);

  g_autofree char *lower =
      g_strdup_printf (range->min.inclusive ? _ ("at least %s") : _ ("above %s"), lg_or_dots (min));
  g_autofree char *upper =
      g_strdup_printf (range->max.inclusive ? _ ("at most %s") : _ ("below %s"), lg_or_dots (max));
  if (min != NULL && max != NULL)
    return g_strdup_printf (_ ("%s is %s and %s"), column, lower, upper);
  return g_strdup_printf (_ ("%s is %s"), column, max != NULL ? upper : lower);
}

static gboolean
bind_limit (const LgJudge *judge, const LgLimit *limit, Bound *bound, GError **error)
{
  *bound =
      (Bound){ LG_CELL_NULL, lg_table_find_column (judge->table, limit->column), limit->inclusive };
  return limit->literal == NULL
         || lg_literal_resolve (limit->literal, judge->column->type, judge->now, judge->arena,
                                &bound->value, error);
}

static gboolean
prepare (LgJudge *judge, GError **error)
{
  const LgRangeRule *range = judge->item;
  Bound *bounds = judge->state = lg_arena_array (judge->arena, Bound, 2);

  return bind_limit (judge, &range->min, &bounds[0], error)
         && bind_limit (judge, &range->max, &bounds[1], error);
}

/* @side is -1 for a lower bound and 1 for an upper one. */
static inline gboolean
is_beyond (const LgValues *rows, guint row, LgType type, LgCell value, const Bound *bound, int side)
{
  LgCell limit = bound->column >= 0 ? rows->values[bound->column][row] : bound->value;
  int order;

  if (limit.text == NULL)
    return FALSE;
  order = lg_value_compare (type, value, limit) * side;
  return order > 0 || (order == 0 && !bound->inclusive);
}

/* The numbers of digits before the point that put a number without a sign within the range. */
typedef struct
{
  guint32 fewest;
  guint32 most;
} SafeDigits;

static SafeDigits
find_safe_digits (LgType type, const Bound *bounds)
{
  const LgCell min = bounds[0].value, max = bounds[1].value;
  SafeDigits safe = { 1, G_MAXUINT32 };

  if (!lg_type_is_number (type) || bounds[0].column >= 0 || bounds[1].column >= 0
      || (max.text != NULL && max.text[0] == '-'))
    return (SafeDigits){ 1, 0 };
  if (min.text != NULL && min.text[0] != '-'
      && !(bounds[0].inclusive && lg_cell_equal (min, lg_cell_from_string ("0"))))
    safe.fewest = lg_number_measure_whole_part (min) + 1;
  if (max.text != NULL)
    safe.most = lg_number_measure_whole_part (max) - 1;
  return safe;
}

static inline gboolean
is_plainly_within (SafeDigits safe, LgCell value)
{
  guint32 n_digits;

  if (safe.fewest > safe.most || value.text[0] == '-')
    return FALSE;
  n_digits = lg_number_measure_whole_part (value);
  return n_digits >= safe.fewest && n_digits <= safe.most;
}

static guint
judge_rows (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace)
{
  const Bound *bounds = judge->state;
  const LgCell *values = rows->values[judge->index];
  LgType type = judge->column->type;
  SafeDigits safe = find_safe_digits (type, bounds);
  guint n_hits = 0;

  for (guint row = 0; row < rows->n_rows; row++)
    if (values[row].text != NULL && !is_plainly_within (safe, values[row])
        && (is_beyond (rows, row, type, values[row], &bounds[0], -1)
            || is_beyond (rows, row, type, values[row], &bounds[1], 1)))
      hits[n_hits++] = row;
  return n_hits;
}

static char *
word (const LgJudge *judge)
{
  g_autofree char *wanted = describe (judge->item);
  return g_strdup_printf (_ ("“{0}” is out of range. Expected: %s."), wanted);
}

static const char *
explain (const LgJudge *judge, const LgValues *rows, guint row)
{
  const LgRangeRule *range = judge->item;
  int later = ((const Bound *) judge->state)[1].column;

  if (later < 0 || lg_rule_get_ready_form (&range->rule, judge->table) != LG_READY_DATE_ORDER)
    return NULL;
  return lg_arena_printf (
      rows->arena,
      range->max.inclusive ? _ ("%s, %s, is after %s, %s.") : _ ("%s, %s, is not before %s, %s."),
      range->rule.column, lg_arena_string (rows->arena, rows->values[judge->index][row]),
      range->max.column, lg_arena_string (rows->arena, rows->values[later][row]));
}

static void
add_limit (const LgJudge *judge, const LgSqlScope *sql, const LgLimit *limit, char sign,
           GPtrArray *parts)
{
  int other = lg_table_find_column (judge->table, limit->column);

  if (other >= 0 || limit->literal != NULL)
    lg_add_sql (
        parts,
        lg_sql (sql, "%s %c%s %s", sql->values[judge->index], sign, limit->inclusive ? "" : "=",
                other >= 0 ? sql->values[other]
                           : sql->literal (sql->writer, judge->column->type, limit->literal)));
}

static const char *
write_sql (const LgJudge *judge, const LgSqlScope *sql)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  add_limit (judge, sql, &LG_RANGE_RULE (judge->item)->min, '<', parts);
  add_limit (judge, sql, &LG_RANGE_RULE (judge->item)->max, '>', parts);
  return sql->list (sql->writer, parts, " OR ");
}

const LgKind lg_range_rule = {
  "range",
  N_ ("Range"),
  N_ ("A value must lie within limits."),
  "TestValueInRange",
  .flags = LG_KIND_TESTS_COLUMN,
  .types = ~(1U << LG_TYPE_BOOLEAN),
  .size = sizeof (LgRangeRule),
  .fields = fields,
  .validate = validate,
  .warn = warn,
  .describe = describe,
  .prepare = prepare,
  .judge = judge_rows,
  .word = word,
  .explain = explain,
  .write_sql = write_sql,
};
