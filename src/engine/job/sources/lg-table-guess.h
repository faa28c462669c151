/* Which project, table and source a file is for, going by its headers and its name. */
#pragma once

#include <gio/gio.h>

#include "model/lg-config.h"

typedef struct
{
  const char *table;   /* in the configuration: the one that fits best; NULL if none fits at all */
  gboolean is_bundle;  /* a zip of several files, which are named after their tables */
  gboolean is_foreign; /* it has little in common even with that table */
  LgStrategy strategy; /* of a file of pairs, which has no table; else the default */
  const char *source;  /* in the configuration: the one that loads such files; or NULL */
  gboolean is_ambiguous; /* another source fits just as well */
  double fit;            /* 1 if the headers are just the columns; more if the name suits too */
} LgTableGuess;

/* Reads the file with the settings of each table and source, and @over (nullable) laid over them.
 * It fails if none of them can read it. Blocks. */
gboolean lg_config_guess_table (const LgConfig *config, const char *path,
                                const LgReadSettings *over, LgTableGuess *guess,
                                GCancellable *cancellable, GError **error);

/* Returns: (transfer none) (nullable): the first of the @projects that the file fits best, if it
 * plainly belongs to any. It changes none, and passes over those that cannot be read. Blocks. */
const char *lg_guess_project (const char *const *projects, const char *path,
                              GCancellable *cancellable);

/* Returns: (transfer none) (nullable): the settings in @config that have the last word on how a
 * file for @table is read: those of @source (nullable) if it loads that table, else the table's. */
LgReadSettings *lg_config_find_read_settings (const LgConfig *config, const char *source,
                                              const char *table);
