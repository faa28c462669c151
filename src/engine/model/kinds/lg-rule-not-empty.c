#include "model/kinds/lg-kinds-private.h"

static const LgChoice modes[] = {
  { "null", N_ ("Missing"), N_ ("Only a missing value counts as empty.") },
  { "empty", N_ ("Missing or empty text"),
    N_ ("A pair of quotes with nothing between counts too.") },
  { "whitespace", N_ ("Missing, empty or spaces"), N_ ("A cell of spaces counts too.") },
  { NULL },
};

static const LgField fields[] = {
  { "mode", &lg_codec_choice, offsetof (LgNotEmptyRule, mode), modes,
    .initial = LG_EMPTY_WHITESPACE, .title = N_ ("Counts as Empty"), .laxer = LG_LAXER_LOWER,
    .weakening = N_ ("Fewer cells count as empty.") },
  { NULL },
};

static char *
describe (gconstpointer item)
{
  return g_strdup_printf (_ ("%s is not empty"), lg_or_dots (((const LgRule *) item)->column));
}

/* Returns: the mildest mode that finds the cell, or one beyond them all. */
static inline guint
emptiness_of (LgCell cell)
{
  if (cell.text == NULL && (cell.flags & LG_CELL_WAS_SPACES))
    return LG_EMPTY_WHITESPACE;
  if (cell.text == NULL)
    return cell.flags & LG_CELL_WAS_EMPTY ? LG_EMPTY_EMPTY : LG_EMPTY_NULL;
  if (cell.len == 0)
    return LG_EMPTY_EMPTY;
  if (!g_ascii_isgraph (cell.text[0]) && lg_text_trim (cell).len == 0)
    return LG_EMPTY_WHITESPACE;
  return LG_EMPTY_WHITESPACE + 1;
}

static guint
judge_rows (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace)
{
  const LgCell *texts = rows->texts[judge->index];
  LgEmptyMode mode = LG_NOT_EMPTY_RULE (judge->item)->mode;
  guint n_hits = 0;

  for (guint row = 0; row < rows->n_rows; row++)
    if (emptiness_of (texts[row]) <= mode)
      hits[n_hits++] = row;
  return n_hits;
}

static char *
word (const LgJudge *judge)
{
  return g_strdup_printf (_ ("%s is empty."), judge->column->name);
}

static const char *
write_sql (const LgJudge *judge, const LgSqlScope *sql)
{
  return lg_sql (sql, "%s <= %d", sql->emptiness[judge->index],
                 LG_NOT_EMPTY_RULE (judge->item)->mode);
}

const LgKind lg_not_empty_rule = {
  "not_empty",
  N_ ("Not empty"),
  N_ ("A column must have a value."),
  "TestNotEmpty",
  .flags = LG_KIND_TESTS_COLUMN | LG_KIND_IGNORES_DIGITS,
  .size = sizeof (LgNotEmptyRule),
  .fields = fields,
  .describe = describe,
  .judge = judge_rows,
  .word = word,
  .write_sql = write_sql,
};
