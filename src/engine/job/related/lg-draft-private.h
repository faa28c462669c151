/* A table's rows as they would stand after the job, while the derived changes are worked out. A
 * draft starts from the changes that the extract brings, and is thrown away whenever more records
 * are rejected. Rows are named by their keys' ids. */
#pragma once

#include "job/related/lg-related-private.h"

/* The records without which a change would not be made. */
typedef struct _LgBlame LgBlame;
struct _LgBlame
{
  LgLoad *load;
  guint32 record;
  const LgBlame *next;
  gboolean rejected; /* with all after it, which many lists may share */
};

/* Both give memory of @load's draft. */
const LgBlame *lg_blame_new (LgLoad *load, guint32 record);
const LgBlame *lg_blame_join (LgLoad *load, const LgBlame *blame, const LgBlame *more);

/* Rejects those that are still accepted, each with a finding of @kind. */
void lg_blame_reject (const LgBlame *blame, LgStepKind kind, const char *message);

typedef struct
{
  guint32 key;
  LgCell packed; /* null if the row is deleted */
  const char *cause;
  const LgBlame *blame;
} LgEdit;

void lg_draft_begin (LgLoad *load);

/* Adds the edits to the change set. The draft can still be asked for blame. */
gboolean lg_draft_finish (LgLoad *load, GError **error);

gboolean lg_draft_stands (const LgLoad *load, guint32 key);
gboolean lg_draft_is_changed (const LgLoad *load, guint32 key);

/* Returns: (nullable): the change that the extract itself brings to the row. */
LgChange *lg_draft_get_direct (const LgLoad *load, guint32 key);

/* Returns: (element-type LgEdit) */
const GArray *lg_draft_list_edits (const LgLoad *load);

/* Returns: (nullable): the records behind the row's change, its own included. */
const LgBlame *lg_draft_get_blame (LgLoad *load, guint32 key);

/* An unchanged stored row must have been fetched. Fetching invalidates the cells. */
void lg_draft_get (const LgLoad *load, guint32 key, LgCell *cells);

/* Gives the row as it was before any edit. Returns: FALSE if only an edit adds it. */
gboolean lg_draft_get_unedited (const LgLoad *load, guint32 key, LgCell *cells);

/* Returns: the id of the key that @cells have, which may be new; LG_NO_ID if it is incomplete. */
guint32 lg_draft_number_key (LgLoad *load, const LgCell *cells);

/* NULL @cells delete the row. @cause must live as long as the draft: see lg_draft_printf(). */
void lg_draft_put (LgLoad *load, guint32 key, const LgCell *cells, const LgBlame *blame,
                   const char *cause);

/* Memory that lasts until the table's next draft. */
LgArena *lg_draft_get_arena (const LgLoad *load);
#define lg_draft_printf(load, ...) lg_arena_printf (lg_draft_get_arena (load), __VA_ARGS__)

/* Returns: the key for people, in the draft's memory. */
const char *lg_draft_format_key (const LgLoad *load, guint32 key);

/* Returns: the number of @cause among the change set's. */
guint lg_draft_number_cause (LgLoad *load, const char *cause);

/* The steps of a derivation, in their order. Each does nothing for a table that lacks it. */
gboolean lg_load_derive_from_pairs (LgLoad *load, GError **error);
gboolean lg_load_unsubscribe (LgLoad *load, GError **error);
gboolean lg_load_download_sub_objects (LgLoad *load, GError **error);
void lg_load_remember_custom_keys (LgLoad *load);
gboolean lg_load_inherit (LgLoad *load, GError **error);
gboolean lg_load_judge_edits (LgLoad *load, GError **error);

/* lg-repoint.c */
typedef struct
{
  guint32 from;
  guint32 to;
  const LgBlame *blame;
  const char *cause;
} LgMove;

/* Returns: (element-type LgMove): the rows that have become other rows, in that order. */
GArray *lg_draft_get_moves (const LgLoad *load);

/* Makes whatever refers to each move's `from` refer to its `to`. */
gboolean lg_load_repoint (LgLoad *load, const GArray *moves, gboolean with_sub_objects,
                          GError **error);

/* lg-repeated-rows.c. Both add a move to @moves for each row that they drop. */

/* Drops the row `from`, which has become @cells, for the row `to`, which takes the values that it
 * lacks. If they differ in a value, the records to blame are rejected. */
void lg_load_fold_row (LgLoad *load, LgMove move, const LgCell *cells, GArray *moves);

/* Drops those of the @repointed relationships (LgMove, without `to`) that now repeat another. */
gboolean lg_load_drop_repeats (LgLoad *load, const GArray *repointed, GArray *moves,
                               GError **error);

/* lg-merged-keys.c. Once a merge has moved the losers' custom keys. */
gboolean lg_load_remember_moved_keys (LgLoad *load, GError **error);

/* lg-custom-keys.c: gives the row @key of @load a custom key. @parts are its system, item, value.
 */
void lg_load_add_custom_key (LgLoad *load, guint32 key, const LgCell *parts, const LgBlame *blame,
                             const char *cause);
