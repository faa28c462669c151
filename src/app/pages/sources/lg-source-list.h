/* The project's sources, with their switches, their last job and the progress of a run. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"

#define LG_TYPE_SOURCE_LIST (lg_source_list_get_type ())
G_DECLARE_FINAL_TYPE (LgSourceList, lg_source_list, LG, SOURCE_LIST, AdwBin)

/* Called once. @session must outlive the list. */
void lg_source_list_set_session (LgSourceList *self, LgSession *session);
