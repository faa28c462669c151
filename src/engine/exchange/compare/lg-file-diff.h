/* What differs between two extracts. It owns its fields and does not change. */
#pragma once

#include "model/lg-result.h"

/* Of a column of numbers, in the rows that were compared. All three are canonical. */
typedef struct
{
  char *column;
  char *earlier;
  char *later;
  char *difference;
} LgTotalChange;

typedef struct
{
  LgResult *result; /* a dry run's, with one table; its changes are in the order of their keys */
  GPtrArray *notes; /* a sentence for whatever was left out */
  GArray *totals;   /* LgTotalChange */
  gboolean is_same; /* no row differs, not even one that was left out, and no column is missing */

  /* Each change's later values, and then a column of differences for each column of numbers. */
  LgListing *updates;
  int *difference_of; /* for each column of the changes, that one's index in updates; or -1 */
} LgFileDiff;

LgFileDiff *lg_file_diff_ref (LgFileDiff *comparison);
void lg_file_diff_unref (LgFileDiff *comparison);

static inline const LgTableResult *
lg_file_diff_get_table (const LgFileDiff *comparison)
{
  return comparison->result->tables->pdata[0];
}

/* Each returns (transfer full) a sentence: "2 rows differ."; "5 rows are the same in both." */
char *lg_file_diff_dup_verdict (const LgFileDiff *comparison);
char *lg_file_diff_dup_unchanged (const LgFileDiff *comparison);

/* Returns: (transfer full): "Total of fee: 6.5 → 8 (+1.5)" */
char *lg_total_change_describe (const LgTotalChange *total);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgFileDiff, lg_file_diff_unref)
