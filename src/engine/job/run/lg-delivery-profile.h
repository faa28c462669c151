/* A checked extract's columns beside those of the last delivery. */
#pragma once

#include "job/lg-job.h"

/* Each pair of figures is indexed by this. */
typedef enum
{
  LG_THIS_TIME,
  LG_LAST_TIME,
  LG_N_TIMES
} LgTime;

/* A common value, or a bar of a histogram. */
typedef struct
{
  char *label;
  double shares[LG_N_TIMES]; /* of the cells with a value, from 0 to 1; NaN if not known */
} LgSharePair;

typedef struct
{
  char *name;
  LgType type;
  gboolean came[LG_N_TIMES]; /* if not, that side's figures are 0, NULL or NaN */
  gint64 n_empty[LG_N_TIMES];
  char *sum[LG_N_TIMES]; /* exact, of a decimal column's rows, rejected ones too; else NULL */
  char *min[LG_N_TIMES]; /* exact, of numbers, dates and times; else NULL */
  char *max[LG_N_TIMES];
  GArray *commonest; /* LgSharePair: today's first, then last time's that they lack */
  GArray *histogram; /* LgSharePair: bars of one width, true to about 1%; empty for text */
} LgColumnComparison;

/* The total of a decimal column over the rows with one value in a text column. */
typedef struct
{
  char *column;
  char *value; /* NULL for the rows in which it is empty */
  char *summed;
  double totals[LG_N_TIMES];
} LgGroupMove;

typedef struct
{
  gint64 rows[LG_N_TIMES];
  char *last_label;    /* the last delivery's file or day; NULL if there is none */
  gint64 last_job;     /* 0 if it is an old file */
  gboolean is_sampled; /* today's shares are from a sample */
  GPtrArray *columns;  /* LgColumnComparison, in the table's order */
  GArray *moves;       /* LgGroupMove: the 20 that moved their total most, first. With no last
                          delivery they are the largest, and last time's totals are 0. */
} LgDeliveryProfile;

/* It may read the extract again, so call it on a worker thread. Last time is as the job saw it.
 * Returns: (transfer full) */
LgDeliveryProfile *lg_job_profile_delivery (LgJob *job, const char *table,
                                            GCancellable *cancellable, GError **error);
void lg_delivery_profile_free (LgDeliveryProfile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgDeliveryProfile, lg_delivery_profile_free)
