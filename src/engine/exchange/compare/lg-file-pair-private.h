#pragma once

#include "exchange/compare/lg-compare.h"
#include "exchange/suggest/lg-profile.h"

typedef struct
{
  char *name; /* for people */
  LgExtract *extract;
  LgReadSettings *settings;
  LgReader *reader;
  LgProfile *profile;
  GHashTable *columns; /* by header key: LgColumnProfile */
  GPtrArray *unshared; /* headers that the other file lacks */
} LgFileSide;

struct _LgFilePair
{
  LgFileSide sides[2];
  LgTable *table;
};

/* Returns: (nullable): the column with this @header, whatever its case and spacing. */
const LgColumnProfile *lg_file_side_find_column (const LgFileSide *side, const char *header);
