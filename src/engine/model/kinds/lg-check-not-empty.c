#include "model/kinds/lg-kinds-private.h"

#include "value/types/lg-figures.h"

static char *
describe (gconstpointer item)
{
  return g_strdup (_ ("the extract has rows"));
}

static void
finish (LgChecking *checking)
{
  checking->figure = lg_count_format_fixed (checking->n_rows);
  if (checking->n_rows == 0)
    checking->report (checking, NULL, NULL, _ ("The extract has no rows."));
}

static const char *
write_count (const LgJudge *judge, const LgSqlScope *sql)
{
  return "CASE WHEN count(lg_row) = 0 THEN 1 ELSE 0 END";
}

const LgKind lg_not_empty_check = {
  "not_empty",
  N_ ("Has rows"),
  N_ ("The extract must have at least one row."),
  "CheckNotEmpty",
  .flags = LG_KIND_BUILT_IN | LG_KIND_FOR_EXTRACTS,
  .describe = describe,
  .finish = finish,
  .write_count = write_count,
};
