/* The running account of one column. Cells are examined on any thread, and counted in order. */
#pragma once

#include "exchange/suggest/lg-profile.h"

/* What a cell could be. Each cell is of one sort. */
typedef enum
{
  LG_SORT_EMPTY,
  LG_SORT_TEXT,
  LG_SORT_PLACEHOLDER,
  LG_SORT_CODE, /* digits that a number would spoil, as in 00417 */
  LG_SORT_BIT,  /* 0 or 1 */
  LG_SORT_INTEGER,
  LG_SORT_DECIMAL,
  LG_SORT_SCIENTIFIC, /* 4.0E+12, which may have been a code */
  LG_SORT_BOOLEAN,
  LG_SORT_DATE,
  LG_SORT_DATETIME,
  LG_SORT_TIME,
  LG_N_SORTS
} LgSort;

/* Sorts whose values are on one axis. */
typedef enum
{
  LG_AXIS_LENGTH,
  LG_AXIS_NUMBER,
  LG_AXIS_DAY,
  LG_AXIS_HOUR,
  LG_N_AXES
} LgAxis;

/* One batch of a column, examined. The arrays are in the batch's arena. */
typedef struct
{
  const LgCell *cells;
  guint n_cells;
  guint8 *sorts;
  LgCell *values;   /* canonical; null for text, and for a cell with two readings */
  double *measures; /* on the sort's axis */
  guint64 *hashes;
  LgCell *shapes;
  LgEvidence evidence[LG_N_TYPES];
} LgExamined;

typedef struct
{
  LgHistogram histogram;
  GString *min;
  GString *max;
  char *two_readings;
} LgSpread;

typedef struct
{
  LgSpelling spellings[LG_N_TYPES];
  guint hints; /* LgHeaderHints */
  LgEvidence evidence[LG_N_TYPES];
  guint32 counts[LG_N_SORTS];
  LgSpread spreads[LG_N_AXES];
  LgDistinct distinct;
  LgFrequent frequent;
  LgFrequent shapes;
} LgCensus;

void lg_census_init (LgCensus *census, const char *header, GTimeZone *zone, guint32 max_slots);
void lg_census_examine (const LgCensus *census, const LgCell *cells, guint n_cells, LgArena *arena,
                        LgExamined *examined);
void lg_census_count (LgCensus *census, const LgExamined *examined);

gboolean lg_census_has_decimal_commas (const LgCensus *census);

/* Returns: whether later cells settled how earlier ones are read. If so, count them again. */
gboolean lg_census_settle (LgCensus *census, gboolean beside_commas);

/* Forgets what was counted, but not what was settled. */
void lg_census_reset (LgCensus *census);
void lg_census_describe (const LgCensus *census, LgColumnProfile *column);

/* Returns: @cell with each capital as A and each digit as 9; null unless it looks like a code. */
LgCell lg_shape_of (LgCell cell, LgArena *arena);

/* Returns: (transfer full) (nullable): a pattern for the commonest kind of shape. */
char *lg_shapes_dup_pattern (const LgFrequent *shapes, guint32 *n_matches);
