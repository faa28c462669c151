/* What can be done about one surprise, as actions: "mute", "remedy" and the toggle "stop". */
#pragma once

#include <adwaita.h>

#include "job/lg-job.h"

#define LG_SURPRISE_ACTIONS "surprise"

/* A surprise with what keeps it alive. It is a counted box. */
typedef struct
{
  LgResult *result;
  LgJob *job; /* NULL if the result is a recorded one */
  const LgTableResult *table;
  const LgSurprise *surprise;
} LgFoundSurprise;

LgFoundSurprise *lg_found_surprise_new (LgResult *result, LgJob *job, const LgTableResult *table,
                                        const LgSurprise *surprise);
void lg_found_surprise_unref (gpointer found);

typedef struct
{
  GActionGroup *group; /* NULL, as are the labels, if the table has gone */
  gboolean is_muted;
  char *mute_label;         /* plain text */
  const char *remedy_label; /* NULL if no new rule or check would catch it */
} LgSurpriseActions;

/* They are for the configuration as it is now, and work while @from, a part of a page, lives. */
LgSurpriseActions lg_surprise_actions_make (GtkWidget *from, LgFoundSurprise *found);
void lg_surprise_actions_clear (LgSurpriseActions *actions);

/* Returns: (transfer full): the toggle "stop" by itself, for @table. */
GAction *lg_surprises_stop_action_new (GtkWidget *from, const LgTable *table);
const char *lg_surprises_stop_get_label (void);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgSurpriseActions, lg_surprise_actions_clear)
