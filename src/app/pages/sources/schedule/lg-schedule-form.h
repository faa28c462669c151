/* When a source runs, and whether it extracts only updated rows. */
#pragma once

#include "core/lg-session.h"
#include "forms/lg-form.h"

void lg_form_add_schedule (LgForm *form, LgSession *session, LgSource *source);
