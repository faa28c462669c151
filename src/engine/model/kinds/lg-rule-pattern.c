#include "model/kinds/lg-kinds-private.h"

#include "value/lg-pattern.h"

static const LgField fields[] = {
  { "pattern", &lg_codec_string, offsetof (LgPatternRule, pattern), .flags = LG_FIELD_NEEDED },
  { NULL },
};

static gboolean
validate (gconstpointer item, const LgTable *table, GError **error)
{
  return lg_require_pattern (LG_PATTERN_RULE (item)->pattern, error);
}

static char *
describe (gconstpointer item)
{
  const LgPatternRule *own = item;
  return g_strdup_printf (_ ("%s matches the pattern %s"), lg_or_dots (own->rule.column),
                          lg_or_dots (own->pattern));
}

static gboolean
prepare (LgJudge *judge, GError **error)
{
  judge->state = lg_pattern_new (LG_PATTERN_RULE (judge->item)->pattern, error);
  judge->free_state = (GDestroyNotify) lg_pattern_free;
  return judge->state != NULL;
}

static guint
judge_rows (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace)
{
  const LgCell *texts = rows->texts[judge->index];
  guint8 *matches = lg_arena_alloc (rows->arena, rows->n_rows);
  guint n_hits = 0;

  lg_pattern_match_many (judge->state, texts, rows->n_rows, matches);
  if (matches[rows->n_rows - 1] == LG_MATCH_GAVE_UP)
    {
      rows->gave_up = TRUE;
      rows->runaway_row = (guint8 *) memchr (matches, LG_MATCH_GAVE_UP, rows->n_rows) - matches;
    }
  for (guint row = 0; row < rows->n_rows; row++)
    if (matches[row] == LG_MATCH_NO && texts[row].text != NULL)
      hits[n_hits++] = row;
  return n_hits;
}

static char *
word (const LgJudge *judge)
{
  return g_strdup_printf (_ ("“{0}” does not match the pattern %s"),
                          LG_PATTERN_RULE (judge->item)->pattern);
}

static const char *
write_sql (const LgJudge *judge, const LgSqlScope *sql)
{
  const char *text = lg_sql_as_written (judge, sql);
  const char *matches = sql->match (sql->writer, text, LG_PATTERN_RULE (judge->item)->pattern);

  return lg_sql_unless_mistyped (sql, judge->index,
                                 lg_sql (sql, "%s IS NOT NULL AND NOT (%s)", text, matches));
}

const LgKind lg_pattern_rule = {
  "pattern",
  N_ ("Pattern"),
  N_ ("Text must match a regular expression."),
  "TestPattern",
  .flags = LG_KIND_TESTS_COLUMN | LG_KIND_JUDGES_SPELLING | LG_KIND_IGNORES_DIGITS,
  .size = sizeof (LgPatternRule),
  .fields = fields,
  .validate = validate,
  .describe = describe,
  .prepare = prepare,
  .judge = judge_rows,
  .word = word,
  .write_sql = write_sql,
};
