/* It counts the digits of the value, so zeros that change nothing do not count: 007.50 has one
 * before the point and one after it, and 0.5 has none before it. */
#include "model/kinds/lg-kinds-private.h"
#include "model/kinds/lg-size-rules.h"

/* Of those that every dialect holds exactly. */
#define MOST_SQL_BEFORE 18
#define MOST_SQL_AFTER 17

#define WIDENED N_ ("It allows more digits.")

static const LgField fields[] = {
  { "before", &lg_codec_optional_count, offsetof (LgDigitsRule, before), .initial = -1,
    .label = N_ ("Most Digits Before the Point"), .laxer = LG_LAXER_HIGHER, .weakening = WIDENED },
  { "after", &lg_codec_optional_count, offsetof (LgDigitsRule, after), .initial = -1,
    .label = N_ ("Most Digits After the Point"), .laxer = LG_LAXER_HIGHER, .weakening = WIDENED },
  { NULL },
};

static gboolean
validate (gconstpointer item, const LgTable *table, GError **error)
{
  const LgDigitsRule *own = item;

  if (own->before >= 0 || own->after >= 0)
    return TRUE;
  lg_refuse (error, _ ("A rule on digits needs “before”, “after” or both."));
  return lg_reword_for_forms (error,
                              _ ("Give the most digits before the point, after it, or both."));
}

static char *
describe (gconstpointer item)
{
  const LgDigitsRule *own = item;
  const char *column = lg_or_dots (own->rule.column);

  if (own->before >= 0 && own->after >= 0)
    return g_strdup_printf (
        dngettext (GETTEXT_PACKAGE, "%s has at most %d digit before the point and %d after it",
                   "%s has at most %d digits before the point and %d after it", own->before),
        column, own->before, own->after);
  if (own->before >= 0)
    return g_strdup_printf (dngettext (GETTEXT_PACKAGE, "%s has at most %d digit before the point",
                                       "%s has at most %d digits before the point", own->before),
                            column, own->before);
  if (own->after >= 0)
    return g_strdup_printf (dngettext (GETTEXT_PACKAGE, "%s has at most %d digit after the point",
                                       "%s has at most %d digits after the point", own->after),
                            column, own->after);
  return g_strdup_printf (_ ("%s has at most … digits"), column);
}

typedef struct
{
  int before;
  int after;
} Digits;

static Digits
count_digits (LgCell number)
{
  const char *end = number.text + number.len, *point = memchr (number.text, '.', number.len);
  const char *first = number.text + (*number.text == '-');

  first += *first == '0';
  return point != NULL ? (Digits){ (int) (point - first), (int) (end - point - 1) }
                       : (Digits){ (int) (end - first), 0 };
}

static inline gboolean
exceeds (int count, int most)
{
  return most >= 0 && count > most;
}

static guint
judge_rows (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace)
{
  const LgDigitsRule *own = judge->item;
  const LgCell *values = rows->values[judge->index];
  guint n_hits = 0;

  for (guint row = 0; row < rows->n_rows; row++)
    if (values[row].text != NULL)
      {
        Digits digits = count_digits (values[row]);

        if (exceeds (digits.before, own->before) || exceeds (digits.after, own->after))
          hits[n_hits++] = row;
      }
  return n_hits;
}

static char *
word (const LgJudge *judge)
{
  g_autofree char *wanted = describe (judge->item);
  return g_strdup_printf (_ ("“{0}” has too many digits. Expected: %s."), wanted);
}

static const char *
explain (const LgJudge *judge, const LgValues *rows, guint row)
{
  const LgDigitsRule *own = judge->item;
  Digits digits = count_digits (rows->values[judge->index][row]);
  const char *text = lg_arena_string (rows->arena, rows->texts[judge->index][row]);

  if (exceeds (digits.before, own->before))
    return lg_arena_printf (
        rows->arena,
        dngettext (GETTEXT_PACKAGE, "“%s” has %d digit before the point, but may have %d.",
                   "“%s” has %d digits before the point, but may have %d.", digits.before),
        text, digits.before, own->before);
  return lg_arena_printf (
      rows->arena,
      dngettext (GETTEXT_PACKAGE, "“%s” has %d digit after the point, but may have %d.",
                 "“%s” has %d digits after the point, but may have %d.", digits.after),
      text, digits.after, own->after);
}

static const char *
write_sql (const LgJudge *judge, const LgSqlScope *sql)
{
  const LgDigitsRule *own = judge->item;
  const char *value = sql->values[judge->index];
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  if (own->before > MOST_SQL_BEFORE || own->after > MOST_SQL_AFTER)
    return sql->give_up (sql->writer, _ ("It allows more digits than every database keeps."));
  if (own->before >= 0)
    {
      g_autofree char *zeros = g_strnfill (own->before, '0');

      lg_add_sql (parts, lg_sql (sql, "%s >= 1%s OR %s <= -1%s", value, zeros, value, zeros));
    }
  if (own->after >= 0 && judge->column->type == LG_TYPE_DECIMAL)
    lg_add_sql (parts, lg_sql (sql, "round(%s, %d) <> %s", value, own->after, value));
  return parts->len > 0 ? sql->list (sql->writer, parts, " OR ") : "1 = 0";
}

const LgKind lg_digits_rule = {
  "digits",
  N_ ("Digits"),
  N_ ("A number may have only so many digits before and after the point."),
  "TestDigits",
  .flags = LG_KIND_TESTS_COLUMN,
  .types = LG_NUMBER_TYPES,
  .size = sizeof (LgDigitsRule),
  .fields = fields,
  .validate = validate,
  .describe = describe,
  .judge = judge_rows,
  .word = word,
  .explain = explain,
  .write_sql = write_sql,
};
