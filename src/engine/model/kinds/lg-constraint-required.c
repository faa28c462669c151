#include "model/kinds/lg-kinds-private.h"

static const LgField fields[] = {
  { "required", &lg_codec_boolean, offsetof (LgColumn, required), .title = N_ ("Required"),
    .laxer = LG_LAXER_LOWER, .weakening = N_ ("It is no longer required.") },
  { "zero_is_empty", &lg_codec_boolean, offsetof (LgColumn, zero_is_empty),
    .types = LG_NUMBER_TYPES, .title = N_ ("Zero Counts as Empty"), .laxer = LG_LAXER_LOWER,
    .weakening = N_ ("Zero no longer counts as empty.") },
  { NULL },
};

static char *
describe (gconstpointer item)
{
  return g_strdup (((const LgColumn *) item)->zero_is_empty ? _ ("required and not 0")
                                                            : _ ("required"));
}

static guint
judge_rows (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace)
{
  const LgCell *values = rows->values[judge->index];
  gboolean zero_is_empty = judge->column->zero_is_empty;
  guint n_hits = 0;

  for (guint row = 0; row < rows->n_rows; row++)
    if (values[row].text == NULL
        || (zero_is_empty && values[row].len == 1 && values[row].text[0] == '0'))
      hits[n_hits++] = row;
  return n_hits;
}

static char *
word (const LgJudge *judge)
{
  return g_strdup_printf (judge->column->zero_is_empty ? _ ("%s is required, but is empty or zero.")
                                                       : _ ("%s is required, but is empty."),
                          judge->column->name);
}

static const char *
write_sql (const LgJudge *judge, const LgSqlScope *sql)
{
  const LgColumn *column = judge->column;
  const char *value = sql->values[judge->index], *is_empty = lg_sql (sql, "%s IS NULL", value);

  if (column->generate != NULL || column->ordinal)
    return "1 = 0";
  if (column->zero_is_empty && column->type <= LG_TYPE_BOOLEAN)
    is_empty = lg_sql (sql, "%s OR %s = %s", is_empty, value,
                       sql->literal (sql->writer, column->type, "0"));
  return lg_sql_unless_mistyped (sql, judge->index, is_empty);
}

const LgKind lg_required_constraint = {
  "required",
  N_ ("{0} is required"),
  N_ ("Required values"),
  .flags = LG_KIND_IGNORES_DIGITS,
  .fields = fields,
  .describe = describe,
  .judge = judge_rows,
  .word = word,
  .write_sql = write_sql,
};
