/* A source as text to edit, copy and paste. Its name and its outcome are no part of that text. */
#pragma once

#include "model/lg-config.h"

char *lg_source_dup_text (const LgSource *source);

/* Returns: (transfer full): a line for each property that follows from @mode. */
char *lg_mode_dup_derived_text (LgMode mode);

/* Returns: (transfer full): the source that @text describes, valid in @config, with the name and
 * mode of @like. @ignored is set if the text tried to give another mode, or a derived property. */
LgSource *lg_source_from_text (const char *text, const LgSource *like, const LgConfig *config,
                               gboolean *ignored, GError **error);
