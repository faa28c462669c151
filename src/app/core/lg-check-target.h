/* What a file is checked against: a table, by itself or as a source loads it. */
#pragma once

#include <gtk/gtk.h>

#include "model/lg-config.h"
#include "model/lg-result.h"

typedef struct
{
  const char *table;
  const char *source; /* or NULL */
} LgCheckTarget;

/* Returns: (transfer full): each table, then each input of each source. The names are interned.
 * A label for each is appended to @labels. */
GArray *lg_check_targets_new (const LgConfig *config, GtkStringList *labels);

/* Returns: the index of the first target of @source (NULL: of none) for @table (NULL: any), or
 * GTK_INVALID_LIST_POSITION. */
guint lg_check_targets_find (GArray *targets, const char *source, const char *table);

/* Returns: (transfer floating): the Check page's argument for a file and its @table (nullable). */
GVariant *lg_check_argument_new (const char *path, const char *table);

/* The same for one of many files, to which the page then leads back. @source may be NULL. */
GVariant *lg_check_argument_new_among_many (const char *path, const char *table,
                                            const char *source);

/* The same for the file of @job's @table, which has a path and a SHA-256. The page goes on to
 * Export for Upload if the file is still the same. */
GVariant *lg_check_argument_new_for_upload (const LgResult *job, const LgTableResult *table);
