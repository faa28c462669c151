/* Says whether a timer runs the project's schedules, and installs or removes it. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"

#define LG_TYPE_TIMER_ROW (lg_timer_row_get_type ())
G_DECLARE_FINAL_TYPE (LgTimerRow, lg_timer_row, LG, TIMER_ROW, AdwActionRow)

GtkWidget *lg_timer_row_new (LgSession *session);
