/* What a layout would write of a check's rows, and which values it could not.
 *
 * Signal: settled (), once it has looked at all rows, or has found that it cannot. */
#pragma once

#include <adwaita.h>

#include "job/run/lg-upload.h"

#define LG_TYPE_LAYOUT_PREVIEW (lg_layout_preview_get_type ())
G_DECLARE_FINAL_TYPE (LgLayoutPreview, lg_layout_preview, LG, LAYOUT_PREVIEW, AdwBin)

/* Copies @layout, and works off the main loop. */
void lg_layout_preview_show (LgLayoutPreview *self, LgJob *job, const char *table,
                             const LgUploadLayout *layout);

/* Shows why there can be no preview. */
void lg_layout_preview_refuse (LgLayoutPreview *self, const char *reason);

/* Returns: (nullable): the counts for the whole extract, if it has settled with some. */
const LgUploadCounts *lg_layout_preview_get_counts (LgLayoutPreview *self);
