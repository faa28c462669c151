#include "model/kinds/lg-kinds-private.h"
#include "model/surprises/lg-delivery-private.h"

#include "value/types/lg-figures.h"

typedef struct
{
  LgCheck check;
  char *column;
  gint64 tolerance;
} NullIncrease;

static const LgField fields[] = {
  { "column", &lg_codec_column, offsetof (NullIncrease, column), .flags = LG_FIELD_NEEDED,
    .label = N_ ("Column") },
  { "tolerance", &lg_codec_count, offsetof (NullIncrease, tolerance), .title = N_ ("Tolerance"),
    .hint = N_ ("How many more empty cells than last time pass."), .laxer = LG_LAXER_HIGHER,
    .weakening = N_ ("It allows more empty cells.") },
  { NULL },
};

static char *
describe (gconstpointer item)
{
  const NullIncrease *check = item;
  g_autofree char *count = lg_count_format_fixed (check->tolerance);

  if (check->tolerance == 0)
    return g_strdup_printf (_ ("%s has no more empty cells than last time"),
                            lg_or_dots (check->column));
  return g_strdup_printf (
      dngettext (GETTEXT_PACKAGE, "%s has at most %s more empty cell than last time",
                 "%s has at most %s more empty cells than last time", (gulong) check->tolerance),
      lg_or_dots (check->column), count);
}

/* Returns: -1 if the column was not loaded. */
static gint64
count_nulls (const LgDelivery *delivery, const char *column)
{
  const LgFigures *figures = lg_delivery_find_column (delivery, column);

  return figures != NULL && lg_figures_have (figures, LG_FIGURE_EMPTY_CELLS)
             ? (gint64) lg_figures_get (figures, LG_FIGURE_EMPTY_CELLS)
             : -1;
}

static void
finish (LgChecking *checking)
{
  const NullIncrease *check = checking->judge->item;
  gint64 nulls = MAX (count_nulls (checking->today, check->column), 0);
  gint64 last_nulls = count_nulls (checking->last, check->column);

  if (last_nulls < 0)
    {
      checking->why_not_run = _ ("The column was not loaded last time.");
      return;
    }
  checking->figure = lg_count_format_fixed (nulls);
  checking->last_figure = lg_count_format_fixed (last_nulls);
  if (nulls - last_nulls > check->tolerance)
    checking->report (checking, NULL, NULL, _ ("Empty cells in “%s” rose from %s to %s."),
                      check->column, checking->last_figure, checking->figure);
}

const LgKind lg_null_increase_check = {
  "null_increase",
  N_ ("No more empty cells"),
  N_ ("A column must not have more empty cells than last time."),
  "CheckNullIncrease",
  .flags = LG_KIND_FOR_EXTRACTS | LG_KIND_LOOKS_BACK,
  .size = sizeof (NullIncrease),
  .fields = fields,
  .describe = describe,
  .finish = finish,
};
