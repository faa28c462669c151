/* The manual of docs/, built into the program. */
#pragma once

#include <adwaita.h>

#define LG_HELP_INDEX "index.md"

/* Shows @topic, a link such as "jobs.md#job-details", in the one help window of @parent. */
void lg_help_show (GtkWindow *parent, const char *topic);
