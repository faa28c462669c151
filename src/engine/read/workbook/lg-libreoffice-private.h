/* LibreOffice, where it is installed, converts the workbooks that Loadgate has no reader for. */
#pragma once

#include "read/lg-content-private.h"

gboolean lg_libreoffice_is_installed (void);

/* Returns: (transfer full): @content as .ods. @filter is LibreOffice's name for what it is. The
 * latest results are kept, so that a further look at the same bytes converts nothing. */
LgContent *lg_libreoffice_convert (const LgContent *content, const char *filter, guint max_minutes,
                                   GCancellable *cancellable, GError **error);

/* Returns: (transfer full): a copy of an HTML table or of Excel's XML, in which LibreOffice finds
 * nothing to retype, calculate or fetch. @encoding is nullable. */
LgContent *lg_markup_copy (LgContent *content, const char *encoding, const char **filter,
                           GCancellable *cancellable, GError **error);
