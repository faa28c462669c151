/* What a check could not settle by itself, each with the control that settles it. It hides when it
 * has nothing to ask.
 *
 * Signal: answered (LgConfig *config), a copy of the configuration with the answer in it. */
#pragma once

#include <adwaita.h>

#include "model/lg-config.h"
#include "model/lg-result.h"

#define LG_TYPE_QUESTIONS (lg_questions_get_type ())
G_DECLARE_FINAL_TYPE (LgQuestions, lg_questions, LG, QUESTIONS, AdwBin)

void lg_questions_ask (LgQuestions *self, LgConfig *config, const LgTableResult *result);
