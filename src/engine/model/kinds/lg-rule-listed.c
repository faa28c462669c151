/* The runner reads the other file or sheet anew for each job, and gives the judge its values. */
#include "model/kinds/lg-kinds-private.h"
#include "model/kinds/lg-value-rules.h"

#define LISTED(member) offsetof (LgListedRule, member)

static const LgField fields[] = {
  { "file", &lg_codec_string, LISTED (file), .label = N_ ("File") },
  { "sheet", &lg_codec_scalar, LISTED (sheet), .label = N_ ("Sheet") },
  { "header", &lg_codec_scalar, LISTED (header), .flags = LG_FIELD_NEEDED, .label = N_ ("Header") },
  { "encoding", &lg_codec_word, LISTED (encoding), .label = N_ ("Encoding"),
    .laxer = LG_LAXER_NEVER },
  { NULL },
};

static gboolean
validate (gconstpointer item, const LgTable *table, GError **error)
{
  const LgListedRule *own = item;

  if (own->file == NULL && own->sheet == NULL)
    {
      lg_refuse (error, _ ("It needs a “file”, a “sheet” of the extract’s own workbook, or both."));
      return lg_reword_for_forms (error, _ ("Choose the file or the sheet that has the values."));
    }
  return own->encoding == NULL || lg_is_encoding (own->encoding)
         || lg_refuse_key (error, "encoding", _ ("No encoding has this name."));
}

char *
lg_listed_rule_dup_place (const LgRule *rule)
{
  const LgListedRule *own = LG_LISTED_RULE (rule);
  g_autofree char *file = own->file != NULL ? g_filename_display_basename (own->file) : NULL;

  if (file != NULL && own->sheet != NULL)
    return g_strdup_printf (_ ("the sheet “%s” of %s"), own->sheet, file);
  return own->sheet != NULL ? g_strdup_printf (_ ("the sheet “%s”"), own->sheet)
                            : g_strdup (lg_or_dots (file));
}

static char *
describe (gconstpointer item)
{
  g_autofree char *place = lg_listed_rule_dup_place (item);

  return g_strdup_printf (_ ("%s is under “%s” in %s"),
                          lg_or_dots (LG_LISTED_RULE (item)->rule.column),
                          lg_or_dots (LG_LISTED_RULE (item)->header), place);
}

static void
list_free (gpointer data)
{
  lg_key_set_free (((LgListedValues *) data)->values);
}

static gboolean
prepare (LgJudge *judge, GError **error)
{
  LgListedValues *list = judge->state = lg_arena_array (judge->arena, LgListedValues, 1);

  list->values = NULL;
  judge->free_state = list_free;
  return TRUE;
}

static guint
judge_rows (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace)
{
  const LgListedValues *list = judge->state;

  return list->values != NULL ? lg_judge_find_unlisted (judge, list->values, rows, hits) : 0;
}

static char *
word (const LgJudge *judge)
{
  g_autofree char *place = lg_listed_rule_dup_place (judge->item);

  return g_strdup_printf (_ ("“{0}” is not under “%s” in %s."),
                          LG_LISTED_RULE (judge->item)->header, place);
}

const LgKind lg_listed_rule = {
  "listed",
  N_ ("Listed elsewhere"),
  N_ ("A value must be in a column of another file or sheet."),
  "TestListed",
  .flags = LG_KIND_TESTS_COLUMN,
  .size = sizeof (LgListedRule),
  .fields = fields,
  .validate = validate,
  .describe = describe,
  .prepare = prepare,
  .judge = judge_rows,
  .word = word,
};
