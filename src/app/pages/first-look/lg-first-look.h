/* The blocking steps of a first look at a file. Each is an LgWorkFunc on an LgFirstLook. */
#pragma once

#include "core/lg-worker.h"
#include "exchange/suggest/lg-suggest.h"

#define LG_PREVIEW_ROWS 1000
#define LG_ODDITY_ROWS 10000

typedef struct
{
  char *path;
  char *member; /* of a zip of several files; NULL for the first */
  LgReadSettings *settings;
  LgListing *sent; /* (nullable): with @fixed, the rows of a check whose fixes are to count */
  LgListing *fixed;

  /* As far as lg_first_look_preview() got. */
  GStrv members;
  LgExtract *extract;
  LgReader *reader;
  LgListing *preview;
} LgFirstLook;

LgFirstLook *lg_first_look_new (const char *path, const char *member,
                                const LgReadSettings *settings);
void lg_first_look_free (LgFirstLook *look);

gpointer lg_first_look_preview (LgWork *work, gpointer input, GError **error);

/* Gives the LgInspection of the whole file. */
gpointer lg_first_look_inspect (LgWork *work, gpointer input, GError **error);

/* Returns: (transfer full): @base with the table and lookups of @suggested added, under names that
 * are still free. The table is its last. */
LgConfig *lg_first_look_add_table (const LgConfig *base, const LgConfig *suggested);
