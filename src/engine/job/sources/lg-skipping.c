#include "job/sources/lg-skipping.h"

#include "store/lg-job-query.h"

gboolean
lg_source_has_only_unused_tables (const LgSource *source, const LgConfig *config)
{
  for (guint i = 0; i < source->inputs->len; i++)
    {
      const LgTable *table =
          lg_config_find_table (config, ((const LgInput *) source->inputs->pdata[i])->table);

      if (table == NULL || !table->unused)
        return FALSE;
    }
  return source->inputs->len > 0;
}

gboolean
lg_source_find_skipping (const LgSource *source, const LgConfig *config, LgProject *project,
                         LgSkipping *skipping, GError **error)
{
  gint64 load;

  *skipping = source->skippable ? LG_SKIPPING_FLAGGED : LG_SKIPPING_NEVER;
  if (source->skippable || !lg_source_has_only_unused_tables (source, config))
    return TRUE;
  load = lg_history_find_id (project, &(LgJobQuery){ .source = source->name, .in_effect = TRUE },
                             error);
  *skipping = load > 0 ? LG_SKIPPING_UNUSED : LG_SKIPPING_NOT_YET;
  return load >= 0;
}
