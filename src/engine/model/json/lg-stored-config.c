/* What an earlier build could save in a project, and validation would now refuse. */
#include "model/json/lg-fields-private.h"

#include "value/types/lg-spelling.h"

/* A POSIX zone such as EST-5 is no longer taken. The stored rows were read with its offset. */
static void
spell_out_zone (char **name)
{
  g_autoptr (GTimeZone) zone = NULL;
  int offset, minutes;

  if (*name == NULL || strchr (*name, '/') != NULL
      || (zone = lg_time_zone_new (*name, NULL)) != NULL
      || (zone = g_time_zone_new_identifier (*name)) == NULL)
    return;
  offset = g_time_zone_get_offset (zone, 0);
  minutes = ABS (offset) / 60;
  g_free (*name);
  *name = g_strdup_printf ("%c%02d:%02d", offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

void
lg_config_update_stored (LgConfig *config)
{
  for (guint t = 0; t < config->tables->len; t++)
    {
      LgTable *table = config->tables->pdata[t];

      spell_out_zone (&table->read->time_zone);
      for (guint i = 0; i < table->checks->len; i++)
        spell_out_zone (&((LgCheck *) table->checks->pdata[i])->time_zone);
    }
  for (guint s = 0; s < config->sources->len; s++)
    {
      LgSource *source = config->sources->pdata[s];

      if (source->schedule != NULL)
        spell_out_zone (&source->schedule->time_zone);
      for (guint i = 0; i < source->inputs->len; i++)
        spell_out_zone (&((LgInput *) source->inputs->pdata[i])->read->time_zone);
    }
}
