/* Offers to make a table of each sheet of a workbook, and does so. It is for use inside an LgPage.
 */
#pragma once

#include <adwaita.h>

#include "read/lg-extract.h"

#define LG_TYPE_SHEETS_BAR (lg_sheets_bar_get_type ())
G_DECLARE_FINAL_TYPE (LgSheetsBar, lg_sheets_bar, LG, SHEETS_BAR, GtkBox)

/* It shows only if @extract (nullable) has been read, and is a file with several sheets. */
void lg_sheets_bar_offer (LgSheetsBar *self, LgExtract *extract);
