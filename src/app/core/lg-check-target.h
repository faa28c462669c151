/* What a file is checked against: a table, by itself or as a source loads it. */
#pragma once

#include <gtk/gtk.h>

#include "core/lg-worker.h"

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

/* Returns: (transfer none) (nullable): the settings in @config that have the last word on how a
 * file for @table is read: those of @source (nullable) if it loads that table, else the table's. */
LgReadSettings *lg_check_find_read_settings (LgConfig *config, const char *source,
                                             const char *table);

/* A look at a file's headers, to choose its table. */
typedef struct
{
  char *path;
  LgConfig *config;
  char *encoding; /* the user's answer, in place of each table's own; or NULL */

  const char *table;   /* the one with most of its columns there; NULL if none has any */
  gboolean is_bundle;  /* a zip of several files, which are named after their tables */
  gboolean is_foreign; /* it has little in common even with that table */
  LgStrategy strategy; /* of a file of pairs, which has no table; else the default */
} LgTableGuess;

LgTableGuess *lg_table_guess_new (const char *path, LgConfig *config);
void lg_table_guess_free (LgTableGuess *guess);

/* An LgWorkFunc that fills in an LgTableGuess. It fails if no table's settings can read the file.
 */
gpointer lg_table_guess_run (LgWork *work, gpointer input, GError **error);
