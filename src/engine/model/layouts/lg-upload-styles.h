/* The usual ways to write a value in an upload, to be chosen by example. */
#pragma once

#include "model/layouts/lg-upload-layout.h"

/* Returns: (transfer full) (element-type LgUploadColumn): the styles for @type, the plain one
 * first. Each has only a format, marks or words, and its example as its header. */
GPtrArray *lg_upload_styles_new (LgType type);

/* Returns: (transfer full): a value of @type as @column's style writes it. */
char *lg_upload_style_dup_example (const LgUploadColumn *column, LgType type);

gboolean lg_upload_style_equal (gconstpointer a, gconstpointer b);
void lg_upload_style_apply (const LgUploadColumn *style, LgUploadColumn *column);

/* Makes @column write the table's column called @name, plainly; with NULL, an empty constant. */
void lg_upload_column_set_source (LgUploadColumn *column, const char *name);
