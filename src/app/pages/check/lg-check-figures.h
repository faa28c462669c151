/* A field for each figure that the checked tables' totals ask for.
 *
 * Signal: entered (), when the user wants the file checked against them. */
#pragma once

#include <adwaita.h>

#include "job/lg-job.h"

#define LG_TYPE_CHECK_FIGURES (lg_check_figures_get_type ())
G_DECLARE_FINAL_TYPE (LgCheckFigures, lg_check_figures, LG, CHECK_FIGURES, GtkBox)

/* Shows the fields of @result's tables. What was typed stays. */
void lg_check_figures_show (LgCheckFigures *self, const LgConfig *config, const LgResult *result);

/* Forgets the fields, as another file has figures of its own. */
void lg_check_figures_clear (LgCheckFigures *self);

/* Gives @request the figures that are typed and fit, and lets it run without the others. */
void lg_check_figures_give (LgCheckFigures *self, const LgConfig *config, LgRequest *request);
