/* "Run on N rows": its controls, its headline and the rows that it found.
 *
 * Signals, both without arguments:
 *   traced            lg_preview_get_job() or lg_preview_get_truths() differs
 *   extract-changed   the user chose other rows to run on
 */
#pragma once

#include <adwaita.h>

#include "job/lg-job.h"
#include "pages/editor/lg-preview-rows.h"

#define LG_TYPE_PREVIEW (lg_preview_get_type ())
G_DECLARE_FINAL_TYPE (LgPreview, lg_preview, LG, PREVIEW, AdwBin)

/* Runs the rule or guard with @code, a moment from now, unless it is called again before then. */
void lg_preview_run (LgPreview *self, const char *project, LgConfig *config, const char *table,
                     const char *code);

/* Stops running, and shows why: what is left to do or, with @is_error, what is wrong. */
void lg_preview_hold (LgPreview *self, const char *reason, gboolean is_error);

/* Stops running, and lets go of what it has read of the stored rows. */
void lg_preview_close (LgPreview *self);

LgPreviewRows *lg_preview_get_rows (LgPreview *self);

/* Returns: (nullable): the path of the file that it runs on. */
const char *lg_preview_get_extract (LgPreview *self);

/* Both are NULL unless the latest edit has run, alone. The truths are the selected row's. */
LgJob *lg_preview_get_job (LgPreview *self);
const guint8 *lg_preview_get_truths (LgPreview *self);
