/* Runs Validate, and shows its faults with their steps, or its sample. It is hidden until then. */
#pragma once

#include <adwaita.h>

#include "job/validate/lg-validation.h"

#define LG_TYPE_VALIDATION_VIEW (lg_validation_view_get_type ())
G_DECLARE_FINAL_TYPE (LgValidationView, lg_validation_view, LG, VALIDATION_VIEW, AdwBin)

/* Takes @request. @task's callback is always called; see lg_validation_view_finish(). */
void lg_validation_view_run (LgValidationView *self, LgRequest *request, GTask *task);

/* Returns: (transfer none) (nullable): NULL if it was cancelled, or could not run. */
const LgValidation *lg_validation_view_finish (LgValidationView *self, GAsyncResult *result);

/* Says that the source has been edited since. Cancels a run. */
void lg_validation_view_outdate (LgValidationView *self);

/* Hides it, and cancels a run. */
void lg_validation_view_clear (LgValidationView *self);
