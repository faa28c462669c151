/* What an extract's columns hold, from one pass over all of it in bounded memory, and a second if
 * late cells settle how earlier ones are read. A profile owns its fields and does not change, so
 * any thread may read it. Arrays are never NULL. */
#pragma once

#include "exchange/suggest/lg-header-hints.h"
#include "read/lg-reader.h"
#include "value/lg-sketch.h"
#include "value/types/lg-spelling.h"

typedef struct
{
  char *name;          /* its header */
  guint hints;         /* LgHeaderHints */
  LgType type;         /* that of all, or nearly all, of its values other than placeholders */
  LgSpelling spelling; /* settled; that of decimals for all numbers */
  LgEvidence evidence; /* of that spelling */
  guint32 n_empty;
  guint32 n_values; /* the cells that are not empty */
  guint32 n_strays; /* values that are not of the type */
  guint32 n_distinct;
  gboolean distinct_is_exact; /* else it is an estimate, good to a few per cent at worst */

  /* LgFrequency: up to LG_PROFILE_COMMONEST values as written, the commonest first. If the column
   * has no more distinct values than that, these are all. Counts may be too low in a column with
   * over a thousand distinct values. */
  GArray *commonest;

  /* LgFrequency: up to 12 bars of equal width, in order, each labelled with its range; of the
   * values for numbers, dates and times, and of their lengths for text. Empty for booleans. */
  GArray *histogram;
  char *min; /* canonical; NULL for text and booleans */
  char *max;

  /* A cell such as 03/04/2024 that the rest of the column does not settle, or NULL. Such cells
   * count as of the type; lg_spelling_list_readings() gives the choices. */
  char *two_readings;

  char *shape; /* a pattern that most values match, such as ^[A-Z]{2}[0-9]{4}$; or NULL */
  guint32 n_shaped;
} LgColumnProfile;

#define LG_PROFILE_COMMONEST 30

typedef struct
{
  guint32 n_rows;   /* that were profiled */
  guint32 n_broken; /* left out: broken records, and a last row of totals */
  guint n_columns;
  LgColumnProfile *columns; /* in the layout's order */

  /* guint: the columns that best tell the rows apart. Empty if none do. */
  GArray *key;
  guint32 n_keys; /* how many distinct values they have together */
  gboolean n_keys_is_exact;

  gboolean has_doubtful_layout;
  char *needed_sheet; /* the one that was read, if others have its columns; else NULL */

  GTimeZone *zone; /* of the spellings; NULL for UTC */
} LgProfile;

/* @share is from 0 to 1. Called from any thread, one call at a time. */
typedef void (*LgProfileProgressFunc) (double share, gpointer data);

/* Blocks. @time_zone and @progress are nullable; @n_threads is an upper bound. */
LgProfile *lg_profile_new (LgReader *reader, const char *time_zone, guint n_threads,
                           LgProfileProgressFunc progress, gpointer data, GCancellable *cancellable,
                           GError **error);
void lg_profile_free (LgProfile *profile);

/* Returns: whether the read settings are the first thing to look at, as the layout is in doubt or
 * many rows are broken.
 */
gboolean lg_profile_seems_misread (const LgProfile *profile);

gboolean lg_profile_is_in_key (const LgProfile *profile, guint column);

/* Returns: the place of a canonical @value on its axis: the number, the day since 1970 or the hour.
 */
double lg_profile_measure (LgType type, LgCell value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgProfile, lg_profile_free)
