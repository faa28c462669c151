/* A table's mutes, and the rules and checks that were made from its surprises. */
#pragma once

#include "model/surprises/lg-surprise.h"

typedef enum
{
  LG_MUTE_COLUMN,
  LG_MUTE_KIND,
} LgMute;

/* Returns: (transfer container): the names of the muted columns, or kinds. */
GPtrArray *lg_table_list_mutes (const LgTable *table, LgMute mute);
void lg_table_unmute (LgTable *table, LgMute mute, const char *name);

/* Takes back whatever silences it. */
void lg_table_unmute_surprise (LgTable *table, const LgSurprise *surprise);

/* Returns: what people call @kind, which is one of lg_surprise_list_kinds(). */
const char *lg_surprise_kind_get_title (const char *kind);

/* Adds the surprise's rule or check. Returns: FALSE if it has neither. */
gboolean lg_table_add_remedy (LgTable *table, const LgSurprise *surprise);

/* Returns: whether @table already has one that says the same. */
gboolean lg_table_has_remedy (const LgTable *table, const LgSurprise *surprise);
