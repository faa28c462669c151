/* The steps from figures to surprises. */
#pragma once

#include <glib/gi18n-lib.h>

#include "model/surprises/lg-delivery-private.h"

/* In fewer rows, anything can happen. */
#define LG_FEWEST_ROWS 20

/* A rule that is made from a surprise allows so many times what came before. */
#define LG_SIZE_ROOM 3
#define LG_LENGTH_ROOM 2

/* The kinds that are not figures. */
#define LG_SENT_BEFORE "sent_before"
#define LG_SWAPPED "swapped"
#define LG_VANISHED_VALUES "vanished_values"
#define LG_NEW_VALUES "new_values"
#define LG_VALUE_SHARE "value_share"

/* One column, or the whole extract, over the deliveries that can be compared with today's. */
typedef struct
{
  const LgFigures *today;
  gboolean has_lookup; /* or a reference: new values are theirs to judge */
  guint n;
  const LgFigures *past[LG_DELIVERIES_COMPARED];
  const LgDelivery *deliveries[LG_DELIVERIES_COMPARED];
} LgTrack;

/* One figure, likewise. */
typedef struct
{
  LgMeasure now;
  double shrinkage; /* how many times smaller today's sample is than the last; at least 1 */
  guint n;
  LgMeasure past[LG_DELIVERIES_COMPARED];
  const LgDelivery *deliveries[LG_DELIVERIES_COMPARED];
} LgSeries;

/* A surprise, while it may still turn out to follow from another. */
typedef struct
{
  LgSurprise *surprise;
  const LgTrack *track;
  double strength;   /* 1 is only just unusual */
  double shift;      /* from the usual, in the figure's spacing */
  double lost_share; /* of the rows, if values have vanished and none has come in their place */
} LgCandidate;

/* lg-usual.c */
void lg_series_init (LgSeries *series, const LgTrack *track, LgFigure figure);
double lg_series_get_median (const LgSeries *series);
double lg_spacing_apply (LgSpacing spacing, double value);

/* Returns: how many times further today's figure lies from the earlier ones than is likely. It is
 * negative below them, and 0 unless it is unusual. */
double lg_series_judge (const LgSeries *series, const LgFigureInfo *info);

/* lg-notice-values.c. Each leaves the candidate's surprise NULL if it finds none. */
gboolean lg_track_is_list (const LgTrack *track);
LgCandidate lg_track_notice_values (const LgTrack *track);
LgCandidate lg_track_notice_mix (const LgTrack *track);
void lg_surprise_note_known_values (LgSurprise *surprise, const LgTrack *track);

/* lg-notice-causes.c: leaves one of @candidates for each cause. @tracks are those of all columns.
 */
void lg_candidates_find_swaps (GArray *candidates, const LgTrack *tracks, guint n_tracks);
void lg_candidates_drop_consequences (GArray *candidates);
void lg_candidates_join_alike (GArray *candidates);

/* lg-surprise-words.c */

/* Returns: (transfer full): a surprise with its chart, but no message. */
LgSurprise *lg_surprise_new_for_series (const char *kind, const LgTrack *track,
                                        const LgSeries *series, const char *title, LgUnit unit);
LgSurprise *lg_surprise_new_for_figure (const LgTrack *track, const LgSeries *series,
                                        LgFigure figure, gboolean rose);

/* Notes how far earlier cells reached, which tells today's rows apart and gives a rule its limits.
 */
void lg_surprise_note_reach (LgSurprise *surprise, const LgTrack *track, LgFigure figure);

/* Adds a sentence. In @words, {column}, {now}, {usual} and {what} are filled in. */
void lg_surprise_say (LgSurprise *surprise, const char *words, const char *what);

/* Returns: (transfer full): the first few of @names in quotation marks, and how many are left. */
char *lg_quote_some (const char *const *names);
void lg_strv_append (GStrv *strings, LgCell text);
