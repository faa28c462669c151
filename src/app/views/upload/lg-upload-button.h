/* Exporting a check's rows for upload: the button for the layout that was used last, and the items
 * of the Export menu. */
#pragma once

#include "views/check/lg-check-view.h"

#define LG_TYPE_UPLOAD_BUTTON (lg_upload_button_get_type ())
G_DECLARE_FINAL_TYPE (LgUploadButton, lg_upload_button, LG, UPLOAD_BUTTON, GtkButton)

/* Puts a button beside @view's verdict, and keeps @section filled with items whose actions it gives
 * to @menu_owner. */
LgUploadButton *lg_upload_button_attach (LgCheckView *view, GtkWidget *menu_owner, GMenu *section);

/* Exports in the usual layout, or opens the designer if there is none. */
void lg_upload_button_start (LgUploadButton *self);
