/* Asks at the terminal for a database's password. Without a terminal, nothing is asked. */
#pragma once

#include <glib.h>

void lg_password_prompt_enable (gboolean enabled);
