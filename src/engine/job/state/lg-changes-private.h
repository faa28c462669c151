/* Reading a load's change set in the columns that rules and guards judge, and editing it. */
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

/* lg-change-editing.c */

/* Gives each change the values in @edited at the same place as its position in @positions. */
gboolean lg_change_set_replace_values (LgChangeSet *set, const GArray *positions, LgRowList *edited,
                                       GError **error);

/* Lets @func replace cells in the old, then the new row of each change. */
typedef gboolean (*LgRewriteFunc) (const LgChange *change, LgCell *cells, gpointer data,
                                   GError **error);
gboolean lg_change_set_rewrite (LgChangeSet *set, gboolean only_added, LgRewriteFunc func,
                                gpointer data, GError **error);

/* A row may have been given its stored values back, as by ranking or inheritance. */
void lg_change_set_drop_empty_updates (LgChangeSet *set);
