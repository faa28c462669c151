#pragma once

#include <adwaita.h>

#define LG_TYPE_APPLICATION (lg_application_get_type ())
G_DECLARE_FINAL_TYPE (LgApplication, lg_application, LG, APPLICATION, AdwApplication)

LgApplication *lg_application_new (void);
