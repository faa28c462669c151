/* A change set's rows in the columns that rules and guards judge. */
#pragma once

#include "job/state/lg-job-private.h"

#define LG_CHANGE_BATCH_ROWS 256

typedef struct
{
  LgValues rows; /* a deleted row has its old values twice, and an added one no old ones */
  guint32 positions[LG_CHANGE_BATCH_ROWS]; /* in the change set */
} LgChangeBatch;

typedef gboolean (*LgChangeFilter) (const LgLoad *load, const LgChange *change);
typedef void (*LgChangeBatchFunc) (LgChangeBatch *batch, gpointer data);

/* Stops early if the job is cancelled. */
void lg_load_visit_changes (LgLoad *load, LgChangeFilter is_wanted, LgChangeBatchFunc func,
                            gpointer data);

static inline const LgChange *
lg_load_get_change (const LgLoad *load, guint32 position)
{
  return &g_array_index (load->changes->changes, LgChange, position);
}
