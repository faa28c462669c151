/* What differs between two extracts, with no project: the earlier one is loaded into a temporary
 * project, and the later one replaces it in a dry run. Calls with a GCancellable block. */
#pragma once

#include "exchange/compare/lg-file-diff.h"
#include "job/lg-job.h"
#include "read/lg-reader.h"

/* Two extracts that have been profiled. It does not change, so any thread may use it. */
typedef struct _LgFilePair LgFilePair;

/* Each pair is the earlier file's, then the later one's. A setting may be NULL. */
LgFilePair *lg_file_pair_new (const char *const paths[2], LgReadSettings *const settings[2],
                              GCancellable *cancellable, GError **error);
LgFilePair *lg_file_pair_ref (LgFilePair *pair);
void lg_file_pair_unref (LgFilePair *pair);

/* Returns: the columns that both files have, which are the ones compared. Its key is the one
 * suggested, and may be empty. A column has a type if all its values in both files fit it, so that
 * 1.50 equals 1.5; otherwise it is text. */
const LgTable *lg_file_pair_get_table (const LgFilePair *pair);

/* @index is 0 for the earlier file, and 1 for the later. */
const LgLayout *lg_file_pair_get_layout (const LgFilePair *pair, guint index);

/* Columns are named as either file spells them. Each member may be NULL. */
typedef struct
{
  const char *const *key; /* without one, a row is matched by all that it holds */
  const char *const *ignored;
  const char *tolerance; /* numbers that differ by no more are the same */
  gboolean ignores_case;
} LgCompareOptions;

/* Refuses files with no column in common. @watch (nullable) gives the progress function. */
LgFileDiff *lg_file_pair_compare (const LgFilePair *pair, const LgCompareOptions *options,
                                  const LgRequest *watch, GCancellable *cancellable,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgFilePair, lg_file_pair_unref)
