#include "model/kinds/lg-kinds-private.h"
#include "model/kinds/lg-value-rules.h"

static const LgField fields[] = {
  { "standard", &lg_codec_choice, offsetof (LgStandardRule, standard), lg_standards,
    .flags = LG_FIELD_REQUIRED, .label = N_ ("Standard") },
  { "country", &lg_codec_limit, offsetof (LgStandardRule, country), .label = N_ ("Country") },
  { NULL },
};

static gboolean
has_country (const LgStandardRule *own)
{
  return own->country.literal != NULL || own->country.column != NULL;
}

static gboolean
validate (gconstpointer item, const LgTable *table, GError **error)
{
  const LgStandardRule *own = item;

  if (has_country (own) && !lg_standard_takes_country (own->standard))
    return lg_refuse_key (error, "country", _ ("Only a postcode or a phone number has one."));
  if (!has_country (own) && own->standard == LG_STANDARD_POSTCODE)
    {
      lg_refuse (error, _ ("A postcode needs a “country”: a code, or a column."));
      return lg_reword_for_forms (error, _ ("Choose the country, or the column that has it."));
    }
  return own->country.column == NULL
         || lg_require_column (table, "country", own->country.column, error) != NULL;
}

static gboolean
knows_fixed_country (const LgStandardRule *own)
{
  const LgCountry *country = lg_country_find (lg_cell_from_string (own->country.literal));

  return country != NULL
         && (own->standard != LG_STANDARD_POSTCODE || lg_country_has_known_postcodes (country));
}

static char *
warn (gconstpointer item, const LgTable *table)
{
  const LgStandardRule *own = item;

  if (own->country.literal == NULL || knows_fixed_country (own))
    return NULL;
  return g_strdup_printf (_ ("The rule “%s” of “%s” does not know the country “%s”, so it will "
                             "report values as not checked."),
                          own->rule.code, table->name, own->country.literal);
}

static char *
describe (gconstpointer item)
{
  const LgStandardRule *own = item;
  const char *column = lg_or_dots (own->rule.column);
  const char *noun = lg_standard_get_noun (own->standard);

  if (own->country.column != NULL)
    return g_strdup_printf (_ ("%s is %s of the country in %s"), column, noun, own->country.column);
  if (own->country.literal != NULL)
    return g_strdup_printf (_ ("%s is %s of %s"), column, noun, own->country.literal);
  return g_strdup_printf (_ ("%s is %s"), column, noun);
}

static guint
find_rows (const LgJudge *judge, const LgValues *rows, LgConformity wanted, guint32 *hits)
{
  const LgStandardRule *own = judge->item;
  const LgCell *texts = lg_judge_get_texts (judge, rows);
  int countries = lg_table_find_column (judge->table, own->country.column);
  LgCell country = lg_cell_from_string (own->country.literal);
  guint n_hits = 0;

  for (guint row = 0; row < rows->n_rows; row++)
    if (texts[row].text != NULL
        && lg_standard_judge (own->standard, texts[row],
                              countries >= 0 ? rows->values[countries][row] : country, NULL)
               == wanted)
      hits[n_hits++] = row;
  return n_hits;
}

static guint
find_broken (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace)
{
  return find_rows (judge, rows, LG_STANDARD_BROKEN, hits);
}

static guint
find_unchecked (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace)
{
  return find_rows (judge, rows, LG_STANDARD_NOT_CHECKED, hits);
}

static char *
word (const LgJudge *judge)
{
  return g_strdup_printf (_ ("“{0}” is not %s."),
                          lg_standard_get_noun (LG_STANDARD_RULE (judge->item)->standard));
}

static char *
word_doubt (const LgJudge *judge)
{
  return g_strdup (_ ("“{0}” was not checked."));
}

static const char *
explain (const LgJudge *judge, const LgValues *rows, guint row)
{
  const LgStandardRule *own = judge->item;
  LgCell text = lg_judge_get_texts (judge, rows)[row];
  int countries = lg_table_find_column (judge->table, own->country.column);
  LgCell country =
      countries >= 0 ? rows->values[countries][row] : lg_cell_from_string (own->country.literal);
  g_autoptr (GString) why = g_string_new (NULL);
  LgConformity verdict = lg_standard_judge (own->standard, text, country, why);

  return lg_arena_printf (rows->arena,
                          verdict == LG_STANDARD_BROKEN ? _ ("“%s” is not %s: %s.")
                                                        : _ ("“%s” was not checked as %s: %s."),
                          lg_arena_string (rows->arena, text), lg_standard_get_noun (own->standard),
                          why->str);
}

static const LgKind doubt = {
  "not_checked",
  N_ ("{0} could be checked"),
  N_ ("Rules"),
  .flags = LG_KIND_JUDGES_SPELLING,
  .fields = fields,
  .describe = describe,
  .judge = find_unchecked,
  .word = word_doubt,
  .explain = explain,
};

static const LgKind *
get_doubt (gconstpointer item)
{
  const LgStandardRule *own = item;

  if (own->standard == LG_STANDARD_POSTCODE && knows_fixed_country (own))
    return NULL;
  return has_country (own) || own->standard == LG_STANDARD_IBAN ? &doubt : NULL;
}

static const char *
write_sql (const LgJudge *judge, const LgSqlScope *sql)
{
  const LgStandardRule *own = judge->item;
  g_autofree char *pattern =
      lg_standard_dup_pattern (own->standard, lg_cell_from_string (own->country.literal));
  g_autoptr (GPtrArray) codes = lg_standard_list_codes (own->standard);
  const char *text;

  if (pattern == NULL && codes == NULL)
    return sql->give_up (sql->writer, _ ("Only a job can tell whether a value is %s."),
                         lg_standard_get_noun (own->standard));
  text = judge->column->type == LG_TYPE_TEXT ? sql->values[judge->index]
                                             : lg_sql_as_written (judge, sql);
  for (guint i = 0; codes != NULL && i < codes->len; i++)
    codes->pdata[i] = (gpointer) sql->literal (sql->writer, LG_TYPE_TEXT, codes->pdata[i]);
  return lg_sql_unless_mistyped (
      sql, judge->index,
      codes != NULL ? lg_sql (sql, "%s NOT IN (%s)", text, sql->list (sql->writer, codes, ", "))
                    : lg_sql (sql, "NOT (%s)", sql->match (sql->writer, text, pattern)));
}

const LgKind lg_standard_rule = {
  "standard",
  N_ ("Standard format"),
  N_ ("A value must be an IBAN, an email address, a postcode or the like."),
  "TestStandard",
  .flags = LG_KIND_TESTS_COLUMN | LG_KIND_JUDGES_SPELLING | LG_KIND_IGNORES_DIGITS,
  .types = 1U << LG_TYPE_TEXT | LG_NUMBER_TYPES,
  .size = sizeof (LgStandardRule),
  .fields = fields,
  .validate = validate,
  .warn = warn,
  .describe = describe,
  .judge = find_broken,
  .word = word,
  .explain = explain,
  .get_doubt = get_doubt,
  .write_sql = write_sql,
};
