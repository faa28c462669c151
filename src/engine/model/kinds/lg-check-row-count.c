#include "model/kinds/lg-kinds-private.h"
#include "model/surprises/lg-delivery-private.h"

#include "value/types/lg-figures.h"

static const LgField fields[] = {
  { "min_percent", &lg_codec_percent, offsetof (LgRowCountCheck, min_percent), .initial = 75,
    .title = N_ ("Percent of Last Time"), .hint = N_ ("The fewest rows that pass."),
    .laxer = LG_LAXER_LOWER, .weakening = N_ ("It allows a greater loss of rows.") },
  { NULL },
};

static gboolean
validate (gconstpointer item, const LgTable *table, GError **error)
{
  double percent = LG_ROW_COUNT_CHECK (item)->min_percent;

  return (isgreaterequal (percent, 0.0) && percent <= LG_MAX_PERCENT)
         || lg_refuse (error, _ ("“min_percent” must be from 0 to 1000."));
}

static char *
describe (gconstpointer item)
{
  g_autofree char *percent = lg_percent_format_fixed (LG_ROW_COUNT_CHECK (item)->min_percent);
  return g_strdup_printf (_ ("there are at least %s as many rows as last time"), percent);
}

static void
finish (LgChecking *checking)
{
  LgThreshold share = { .percent = LG_ROW_COUNT_CHECK (checking->judge->item)->min_percent };
  g_autofree char *percent = lg_percent_format_fixed (share.percent);
  gint64 last_rows = (gint64) fmax (lg_delivery_get_rows (checking->last), 0);

  checking->figure = lg_count_format_fixed (checking->n_rows);
  checking->last_figure = lg_count_format_fixed (last_rows);
  if (share.percent > 0 && last_rows > 0
      && checking->n_rows < lg_threshold_resolve (share, last_rows))
    checking->report (
        checking, NULL, NULL,
        g_dngettext (GETTEXT_PACKAGE, "The extract has %s row, under %s of last time’s %s.",
                     "The extract has %s rows, under %s of last time’s %s.", checking->n_rows),
        checking->figure, percent, checking->last_figure);
}

const LgKind lg_row_count_check = {
  "row_count",
  N_ ("Row count"),
  N_ ("There must not be far fewer rows than last time."),
  "CheckRowCount",
  .flags = LG_KIND_BUILT_IN | LG_KIND_FOR_EXTRACTS | LG_KIND_LOOKS_BACK,
  .size = sizeof (LgRowCountCheck),
  .fields = fields,
  .validate = validate,
  .describe = describe,
  .finish = finish,
};
