/* A close look at an extract: its profile, its oddities, and what its other rows have in common.
 * An inspection owns its fields and does not change, so any thread may read it. */
#pragma once

#include "exchange/suggest/inspect/lg-oddity.h"
#include "exchange/suggest/lg-profile.h"
#include "model/kinds/standards/lg-standards.h"

/* What is usual in a column. Broken rows and junk rows play no part. */
typedef struct
{
  guint32 n_filled;
  guint32 n_empty;
  guint32 n_placeholders;
  gboolean is_full; /* but for a few cells */
  GPtrArray *nulls; /* the placeholders that stand for no value, rather than for an error */

  guint32 n_misfits;       /* values that are not of the column's type */
  guint32 n_coded_misfits; /* those of them that have a digit, as 12A has */
  char *misfit;            /* the first, or NULL */

  /* LgFrequency, in the order of their text: the values that are no oddity. NULL if there are more
   * than LG_MAX_USUAL_VALUES, or the column is not of text. */
  GArray *values;
  guint code_width; /* the digits of a whole code, if some have lost theirs; else 0 */

  /* Round values that part the far ones below and above from the rest, with room to spare; or NULL.
   */
  char *limits[2];

  char date_order; /* 'd' or 'm' if the dates show which comes first; else 0 */
  char *format;    /* that all of those dates have, or NULL */
} LgHabits;

#define LG_MAX_USUAL_VALUES 30
#define LG_MAX_OPERANDS 3

typedef enum
{
  LG_REGULARITY_STANDARD,
  LG_REGULARITY_SUM,
  LG_REGULARITY_PRODUCT,
  LG_REGULARITY_ORDER, /* of dates: the column is not before its operand */
} LgRegularityKind;

/* Something that holds for a column in all rows, or nearly all. */
typedef struct
{
  LgRegularityKind kind;
  guint column;
  guint operands[LG_MAX_OPERANDS];
  guint n_operands;
  LgStandard standard;
  int rounded_to; /* how many decimals a product has, if it is rounded; else -1 */
  guint32 n_tried;
  guint32 n_broken;
} LgRegularity;

typedef struct
{
  LgProfile *profile;
  LgHabits *habits;     /* one for each column */
  GArray *regularities; /* LgRegularity, by column */
  GPtrArray *oddities;  /* LgOddity, the most telling first */
  guint32 n_odd_rows;
  guint32 n_repeated_rows;
  LgListing *listing; /* the rows that oddities have kept: the number, and then the cells */
} LgInspection;

/* Blocks, as lg_profile_new() does. Each oddity keeps up to @max_rows of its rows. */
LgInspection *lg_inspection_new (LgReader *reader, const char *time_zone, guint n_threads,
                                 guint32 max_rows, LgProfileProgressFunc progress, gpointer data,
                                 GCancellable *cancellable, GError **error);
LgInspection *lg_inspection_ref (LgInspection *inspection);
void lg_inspection_unref (LgInspection *inspection);

/* Returns: (transfer full): "3 oddities in 41 of 3,836 rows" */
char *lg_inspection_dup_verdict (const LgInspection *inspection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgInspection, lg_inspection_unref)
