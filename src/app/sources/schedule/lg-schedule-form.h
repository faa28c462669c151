/* When a source runs, and whether it extracts only updated rows. */
#pragma once

#include "forms/lg-form.h"
#include "shell/lg-session.h"

void lg_form_add_schedule (LgForm *form, LgSession *session, LgSource *source);
