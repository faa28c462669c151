/* A result's surprises, for under its verdict. It hides itself while there are none. */
#pragma once

#include <adwaita.h>

#include "job/lg-job.h"

#define LG_TYPE_SURPRISE_LIST (lg_surprise_list_get_type ())
G_DECLARE_FINAL_TYPE (LgSurpriseList, lg_surprise_list, LG, SURPRISE_LIST, AdwBin)

/* NULL empties it. @job is NULL for a recorded @result, whose rows come from its files. */
void lg_surprise_list_show (LgSurpriseList *self, LgResult *result, LgJob *job);
