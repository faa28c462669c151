/* Rows for each read setting, as a preferences group. It emits "changed" when the user changes
 * one. */
#pragma once

#include <adwaita.h>

#include "read/lg-reader.h"

#define LG_TYPE_READ_CONTROLS (lg_read_controls_get_type ())
G_DECLARE_FINAL_TYPE (LgReadControls, lg_read_controls, LG, READ_CONTROLS, AdwPreferencesGroup)

GtkWidget *lg_read_controls_new (void);
void lg_read_controls_set_settings (LgReadControls *self, const LgReadSettings *settings);

/* Returns: (transfer none): what is left on "Automatic", or at its default, is not set. */
const LgReadSettings *lg_read_controls_get_settings (LgReadControls *self);

/* Shows what was worked out for a file, offers its sheets, and hides what does not apply to its
 * format. With NULL, as at first, all but the sheet are offered. */
void lg_read_controls_set_layout (LgReadControls *self, const LgLayout *layout);

/* Hides every other row, to settle an error about the encoding. */
void lg_read_controls_ask_encoding_only (LgReadControls *self);
