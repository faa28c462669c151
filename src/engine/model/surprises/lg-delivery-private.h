/* A delivery: the figures that an extract leaves behind. Surprises are judged against them, and
 * the checks that look back read the last one. */
#pragma once

#include <math.h>

#include "model/surprises/lg-surprise.h"
#include "value/lg-key-set.h"
#include "value/lg-row-list.h"

#define LG_DELIVERIES_COMPARED 36u
#define LG_VALUES_KEPT 64u
#define LG_N_PERCENTILES 101u

/* Of several that are unusual in one column, the first tells the cause best. */
typedef enum
{
  LG_FIGURE_ROWS,
  LG_FIGURE_REPEATED,

  LG_FIGURE_EMPTY,
  LG_FIGURE_PLACEHOLDER,
  LG_FIGURE_GARBLED,
  LG_FIGURE_MIDNIGHT,
  LG_FIGURE_ZERO,
  LG_FIGURE_NEGATIVE,
  LG_FIGURE_LETTERS,
  LG_FIGURE_LEADING_ZERO,
  LG_FIGURE_SIZE,
  LG_FIGURE_FRACTIONAL,
  LG_FIGURE_CUT,
  LG_FIGURE_UPPER_CASE,
  LG_FIGURE_LOWER_CASE,
  LG_FIGURE_DATE,
  LG_FIGURE_EARLY_DATE,
  LG_FIGURE_LATE_DATE,
  LG_FIGURE_STRAY_DATE,
  LG_FIGURE_HOUR,
  LG_FIGURE_LARGE_SIZE,
  LG_FIGURE_SMALL_SIZE,
  LG_FIGURE_ACCENTED, /* from here on, new and vanished values tell it better */
  LG_FIGURE_DIGITS,
  LG_FIGURE_PUNCTUATION,
  LG_FIGURE_SPACES,
  LG_FIGURE_LENGTH,
  LG_FIGURE_JUMPED,
  LG_FIGURE_CHANGED,
  LG_FIGURE_COMMONEST,
  LG_FIGURE_PERIOD,
  LG_FIGURE_TOTAL,

  /* These are kept, but not judged. */
  LG_FIGURE_EMPTY_CELLS,
  LG_FIGURE_SAMPLED,
  LG_FIGURE_DISTINCT,
  LG_FIGURE_SHORTEST,
  LG_FIGURE_LONG, /* the length that one text in fifty reaches */
  LG_FIGURE_LONGEST,
  LG_N_FIGURES
} LgFigure;

#define LG_N_JUDGED_FIGURES LG_FIGURE_EMPTY_CELLS

typedef enum
{
  LG_SPACING_SHARE, /* the angle 2 asin √p, in which sampling errs alike at every share */
  LG_SPACING_RATIO, /* the logarithm */
  LG_SPACING_PLAIN,
} LgSpacing;

typedef struct
{
  const char *name; /* in the project file, and as a surprise's kind */
  LgUnit unit;
  LgSpacing spacing;
  double slight;     /* in its spacing: a move that is never worth a word */
  double gross;      /* and one that is, after a single delivery */
  const char *title; /* these are marked with N_() */
  const char *rise;  /* NULL if that is no surprise */
  const char *fall;
} LgFigureInfo;

extern const LgFigureInfo lg_figure_infos[LG_N_FIGURES];

/* Returns: LG_N_FIGURES if there is none of this name. */
LgFigure lg_figure_find (const char *name);

typedef struct
{
  double value; /* NaN if it was not measured */
  double error; /* the standard error that chance gives it, in its spacing */
} LgMeasure;

/* Of one column, or of the whole extract. */
typedef struct
{
  char *name; /* "" for the whole extract */
  LgType type;
  gboolean is_key; /* known only of today's */
  LgMeasure figures[LG_N_FIGURES];
  LgKeySet *values; /* those in the sample; of an earlier delivery, only the commonest */
  GArray *counts;   /* guint32 per value */

  /* Each of these may be NULL. A mark is a guint32 that stands for one cell of a few rows, chosen
   * by their keys; the whole extract's marks stand for those keys. */
  GArray *marks;
  GArray *percentiles; /* LG_N_PERCENTILES floats: numbers, days or hours */
  char *min, *max, *sum;
} LgFigures;

/* The sum of a decimal column over the rows that have one value in another. */
typedef struct
{
  char *column;
  char *value; /* "" for null */
  char *summed;
  double total;
} LgGroupTotal;

typedef struct _LgDelivery
{
  gint64 job;          /* 0 for an old file */
  char *file;          /* or NULL */
  char *day;           /* on which it was recorded, or NULL */
  char *fingerprint;   /* of all its rows, in any order; or NULL */
  gboolean is_sampled; /* known only of today's */
  LgFigures *whole;
  GPtrArray *columns; /* LgFigures, of those that came. One that a rule removed has no figures. */
  GHashTable *by_name;
  GArray *totals; /* LgGroupTotal */
} LgDelivery;

LgDelivery *lg_delivery_new (void);
void lg_delivery_free (LgDelivery *delivery);
LgFigures *lg_delivery_add_column (LgDelivery *delivery, const char *name, LgType type);

/* Returns: NULL if it did not come. "" gives the whole extract's. */
LgFigures *lg_delivery_find_column (const LgDelivery *delivery, const char *name);
const char *lg_delivery_get_label (const LgDelivery *delivery);

static inline double
lg_figures_get (const LgFigures *figures, LgFigure figure)
{
  return figures->figures[figure].value;
}

static inline gboolean
lg_figures_have (const LgFigures *figures, LgFigure figure)
{
  return !isnan (figures->figures[figure].value);
}

static inline double
lg_delivery_get_rows (const LgDelivery *delivery)
{
  return lg_figures_get (delivery->whole, LG_FIGURE_ROWS);
}

void lg_figures_count_value (LgFigures *figures, LgCell value, guint32 count);
guint32 lg_figures_get_count (const LgFigures *figures, LgCell value);

/* Returns: (transfer full) (element-type guint32): the ids of the values that are worth keeping,
 * the commonest first. */
GArray *lg_figures_list_commonest (const LgFigures *figures);

/* lg-measure.c */

/* Some rows, chosen by the hashes of their keys, or all. */
typedef struct
{
  guint n_rows;
  const guint64 *hashes; /* ascending */
  gboolean has_keys;
  double share; /* of the extract's rows */
} LgSample;

LgMeasure lg_measure_share (double count, double of);
void lg_delivery_mark_keys (LgDelivery *delivery, const LgSample *sample);

/* @values has a cell for each of the sample's rows. @figures' sum, if it has one, is already set.
 */
void lg_figures_measure (LgFigures *figures, const LgSample *sample, const LgCell *values);

/* Gives the days beyond which a date is far from the rest. @figures has percentiles. */
void lg_figures_get_date_fences (const LgFigures *figures, double *first, double *last);

/* Adds the figures that tell how the same rows have changed since @last (nullable). */
void lg_delivery_measure_changes (LgDelivery *delivery, const LgDelivery *last);

/* Returns: the number, days since 1970, or hour that @value is; NaN if it is none. */
double lg_value_get_position (LgType type, LgCell value);

/* Returns: whether @value, which is not null, counts towards the share @figure. */
gboolean lg_value_has_trait (LgType type, LgCell value, LgFigure figure);

/* lg-notice.c. @past is oldest first. A delta brings only news.
 * Returns: (transfer full) (element-type LgSurprise): but for those that @table mutes. */
GPtrArray *lg_delivery_notice (const LgDelivery *today, const GPtrArray *past, const LgTable *table,
                               gboolean is_delta);

/* Returns: whether a row with @value in the surprise's column is one of those behind it. */
gboolean lg_surprise_concerns (const LgSurprise *surprise, LgType type, LgCell value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgDelivery, lg_delivery_free)
