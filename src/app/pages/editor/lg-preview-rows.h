/* The menu button that says which rows a preview runs on: the stored ones, a file, a source's own
 * file, or a file as a source maps and transforms it.
 *
 * Signal: changed (), when the user has chosen other rows. */
#pragma once

#include <adwaita.h>

#include "core/lg-checked-file.h"

#define LG_TYPE_PREVIEW_ROWS (lg_preview_rows_get_type ())
G_DECLARE_FINAL_TYPE (LgPreviewRows, lg_preview_rows, LG, PREVIEW_ROWS, AdwBin)

/* Chooses the rows for a rule or guard of @table that has just been opened: @file, or else a file
 * that is newly @checked, or else what was chosen before for this table, or else the stored rows.
 * With @needs_extract, as for a guard, the table's first source stands in for the stored rows.
 * @file and @checked may be NULL. */
void lg_preview_rows_start (LgPreviewRows *self, const LgConfig *config, const char *table,
                            const char *file, const LgCheckedFile *checked, gboolean needs_extract);

void lg_preview_rows_use_file (LgPreviewRows *self, const char *path);
void lg_preview_rows_choose_file (LgPreviewRows *self);

/* Both are NULL for the stored rows. */
const char *lg_preview_rows_get_path (LgPreviewRows *self);
const char *lg_preview_rows_get_source (LgPreviewRows *self);
