/* The manual of docs/, built into the program. */
#pragma once

#include <adwaita.h>

/* Shows @topic, a link such as "editor.md#run-on-n-rows", in the one help window of @parent. */
void lg_help_show (GtkWindow *parent, const char *topic);
