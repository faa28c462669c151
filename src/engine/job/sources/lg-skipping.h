/* Whether Run All goes on when a source fails, and why. */
#pragma once

#include "store/lg-project.h"

typedef enum
{
  LG_SKIPPING_NEVER,
  LG_SKIPPING_NOT_YET, /* its tables are unused, but it has no good data to fall back on */
  LG_SKIPPING_FLAGGED,
  LG_SKIPPING_UNUSED,
} LgSkipping;

static inline gboolean
lg_skipping_applies (LgSkipping skipping)
{
  return skipping >= LG_SKIPPING_FLAGGED;
}

gboolean lg_source_has_only_unused_tables (const LgSource *source, const LgConfig *config);
gboolean lg_source_find_skipping (const LgSource *source, const LgConfig *config,
                                  LgProject *project, LgSkipping *skipping, GError **error);
