#include "job/sources/lg-notifying.h"

gboolean
lg_config_notifies (const LgConfig *config, const char *source, LgStatus status)
{
  const LgSource *found = config != NULL ? lg_config_find_source (config, source) : NULL;

  return source != NULL && status >= LG_STATUS_SKIPPED && (found == NULL || found->notify);
}
