/* The rows behind each entry of a changes view. The calls that list them visit every change, so
 * they belong on a worker thread. */
#pragma once

#include "model/lg-result.h"
#include "widgets/grid/lg-grid.h"

/* Its pointers are borrowed from a table's result. */
typedef struct
{
  gboolean rejected; /* if set, the rest does not apply */
  LgChangeKind kind;
  const LgColumnChanges *column;  /* only updates of this column; or NULL */
  const LgTransition *transition; /* and only from this value to that; or NULL */
} LgChangeFilter;

/* Returns: the index of the column with @name, or -1. */
int lg_change_set_find_column (const LgChangeSet *set, const char *name);
gboolean lg_change_set_is_key (const LgChangeSet *set, guint column);

/* Returns: (transfer full): the changes that pass @filter. @changed has a flag for each column,
 * which is set if one of them updates it. */
LgListing *lg_change_rows_list (LgChangeSet *set, const LgChangeFilter *filter, gboolean *changed,
                                GCancellable *cancellable, GError **error);

/* Marks a cell of such a listing. */
void lg_change_rows_mark (const LgChangeSet *set, guint32 origin, guint column, LgMark *mark);

/* Returns: (transfer full): the updated rows of @shown with these @columns, where each one that
 * is the set's, but not part of the key, is there twice: old, then new. */
LgListing *lg_change_rows_pair (LgChangeSet *set, LgListing *shown, const GArray *columns);

/* Returns: (transfer container) (element-type LgColumnChanges): the most changed first. */
GPtrArray *lg_changed_columns_sort (const LgTableResult *table);

/* Returns: (transfer full): "Active → Inactive", or one such value. Null reads "empty", and a long
 * value is cut short. */
char *lg_change_describe (const char *old_value, const char *new_value);
char *lg_change_describe_value (const char *value);
