/* Which table a file is for, going by its headers. */
#pragma once

#include <gio/gio.h>

#include "model/lg-config.h"

typedef struct
{
  const char *table;   /* in the configuration: the one that fits best; NULL if none fits at all */
  gboolean is_bundle;  /* a zip of several files, which are named after their tables */
  gboolean is_foreign; /* it has little in common even with that table */
  LgStrategy strategy; /* of a file of pairs, which has no table; else the default */
} LgTableGuess;

/* Reads the file with each table's settings, but in @encoding if that is not NULL. It fails if
 * none of them can read it. Blocks. */
gboolean lg_config_guess_table (const LgConfig *config, const char *path, const char *encoding,
                                LgTableGuess *guess, GCancellable *cancellable, GError **error);

/* Returns: (transfer none) (nullable): the settings in @config that have the last word on how a
 * file for @table is read: those of @source (nullable) if it loads that table, else the table's. */
LgReadSettings *lg_config_find_read_settings (const LgConfig *config, const char *source,
                                              const char *table);
