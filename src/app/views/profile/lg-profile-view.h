/* A checked file's columns beside those of the last delivery. */
#pragma once

#include <adwaita.h>

#include "job/lg-job.h"

#define LG_TYPE_PROFILE_VIEW (lg_profile_view_get_type ())
G_DECLARE_FINAL_TYPE (LgProfileView, lg_profile_view, LG, PROFILE_VIEW, AdwBin)

/* It reads the extract again, but not before it is looked at. A NULL @job empties it. */
void lg_profile_view_set_table (LgProfileView *self, LgJob *job, const char *table);
