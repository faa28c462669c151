#include "model/kinds/lg-kinds-private.h"
#include "model/kinds/lg-size-rules.h"

#define WIDENED N_ ("It allows lengths that it did not.")

static const LgField fields[] = {
  { "min", &lg_codec_optional_count, offsetof (LgLengthRule, min), .initial = -1,
    .title = N_ ("Fewest Characters"), .laxer = LG_LAXER_LOWER, .weakening = WIDENED },
  { "max", &lg_codec_optional_count, offsetof (LgLengthRule, max), .initial = -1,
    .title = N_ ("Most Characters"), .laxer = LG_LAXER_HIGHER, .weakening = WIDENED },
  { NULL },
};

static gboolean
validate (gconstpointer item, const LgTable *table, GError **error)
{
  const LgLengthRule *own = item;

  if (own->min < 0 && own->max < 0)
    {
      lg_refuse (error, _ ("A length needs “min”, “max” or both."));
      return lg_reword_for_forms (error, _ ("Give the fewest characters, the most, or both."));
    }
  return own->max < 0 || own->min <= own->max
         || lg_refuse (error, _ ("No value has at least %d characters and at most %d."), own->min,
                       own->max);
}

static char *
describe (gconstpointer item)
{
  const LgLengthRule *own = item;
  const char *column = lg_or_dots (own->rule.column);
  int last = own->max >= 0 ? own->max : own->min;

  if (last < 0)
    return g_strdup_printf (_ ("%s has … characters"), column);
  if (own->min == own->max)
    return g_strdup_printf (
        dngettext (GETTEXT_PACKAGE, "%s has %d character", "%s has %d characters", last), column,
        last);
  if (own->min >= 0 && own->max >= 0)
    return g_strdup_printf (dngettext (GETTEXT_PACKAGE, "%s has from %d to %d character",
                                       "%s has from %d to %d characters", last),
                            column, own->min, own->max);
  return g_strdup_printf (own->max >= 0
                              ? dngettext (GETTEXT_PACKAGE, "%s has at most %d character",
                                           "%s has at most %d characters", last)
                              : dngettext (GETTEXT_PACKAGE, "%s has at least %d character",
                                           "%s has at least %d characters", last),
                          column, last);
}

static guint
judge_rows (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace)
{
  const LgLengthRule *own = judge->item;
  const LgCell *texts = lg_judge_get_texts (judge, rows);
  gint64 max = own->max >= 0 ? own->max : G_MAXINT64;
  guint n_hits = 0;

  for (guint row = 0; row < rows->n_rows; row++)
    {
      gint64 count;

      /* A character has from one to four bytes, which often settles it. */
      if (texts[row].text == NULL
          || (texts[row].len <= max && ((gint64) texts[row].len + 3) / 4 >= own->min))
        continue;
      count = lg_cell_count_characters (texts[row]);
      if (count < own->min || count > max)
        hits[n_hits++] = row;
    }
  return n_hits;
}

static char *
word (const LgJudge *judge)
{
  g_autofree char *wanted = describe (judge->item);
  return g_strdup_printf (_ ("“{0}” has the wrong length. Expected: %s."), wanted);
}

static const char *
explain (const LgJudge *judge, const LgValues *rows, guint row)
{
  const LgLengthRule *own = judge->item;
  int count = (int) lg_cell_count_characters (lg_judge_get_texts (judge, rows)[row]);

  return lg_arena_printf (
      rows->arena,
      count < own->min
          ? dngettext (GETTEXT_PACKAGE, "%s has %d character, but needs at least %d.",
                       "%s has %d characters, but needs at least %d.", count)
          : dngettext (GETTEXT_PACKAGE, "%s has %d character, but may have at most %d.",
                       "%s has %d characters, but may have at most %d.", count),
      judge->column->name, count, count < own->min ? own->min : own->max);
}

static const char *
write_sql (const LgJudge *judge, const LgSqlScope *sql)
{
  const LgLengthRule *own = judge->item;
  const char *text = judge->column->type == LG_TYPE_TEXT ? sql->values[judge->index]
                                                         : lg_sql_as_written (judge, sql);
  const char *breaks =
      own->max >= 0 ? lg_sql (sql, "length(%s) NOT BETWEEN %d AND %d", text, own->min, own->max)
                    : lg_sql (sql, "length(%s) < %d", text, own->min);

  return lg_sql_unless_mistyped (sql, judge->index, breaks);
}

const LgKind lg_length_rule = {
  "length",
  N_ ("Length"),
  N_ ("Text must have at least, or at most, so many characters."),
  "TestLength",
  .flags = LG_KIND_TESTS_COLUMN | LG_KIND_JUDGES_SPELLING | LG_KIND_IGNORES_DIGITS,
  .size = sizeof (LgLengthRule),
  .fields = fields,
  .validate = validate,
  .describe = describe,
  .judge = judge_rows,
  .word = word,
  .explain = explain,
  .write_sql = write_sql,
};
