/* It is about headers and not rows, so the runner judges it when it has read them. */
#include "model/kinds/lg-kinds-private.h"

static const LgField fields[] = {
  { "columns", &lg_codec_columns, offsetof (LgColumnsExistRule, columns), .flags = LG_FIELD_NEEDED,
    .label = N_ ("Columns"), .hint = N_ ("Each one that is missing is a finding."),
    .laxer = LG_LAXER_REMOVED, .weakening = N_ ("Some columns no longer have to be there.") },
  { NULL },
};

static void
init (gpointer item)
{
  ((LgRule *) item)->impact = LG_IMPACT_REMOVE_TABLE;
}

static char *
describe (gconstpointer item)
{
  const GPtrArray *columns = LG_COLUMNS_EXIST_RULE (item)->columns;
  g_autofree char *names = lg_names_join (columns, LG_MAX_LISTED);

  return g_strdup_printf (dngettext (GETTEXT_PACKAGE, "the extract has the column %s",
                                     "the extract has the columns %s", columns->len),
                          names);
}

static char *
word (const LgJudge *judge)
{
  return g_strdup (_ ("The extract lacks the column “{0}”."));
}

/* The query names every column, and does not run at all without one. */
static const char *
write_sql (const LgJudge *judge, const LgSqlScope *sql)
{
  return "1 = 0";
}

const LgKind lg_columns_exist_rule = {
  "columns_exist",
  N_ ("Columns exist"),
  N_ ("The extract must have certain columns."),
  "TestColumnsExist",
  .flags = LG_KIND_IGNORES_DIGITS,
  .size = sizeof (LgColumnsExistRule),
  .fields = fields,
  .init = init,
  .describe = describe,
  .word = word,
  .write_sql = write_sql,
};
