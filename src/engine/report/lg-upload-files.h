/* The files of one upload. They appear together or not at all. */
#pragma once

#include "model/layouts/lg-upload-speller.h"
#include "report/lg-output.h"

typedef struct _LgUploadFiles LgUploadFiles;

/* Returns: (transfer full): NAME.1.csv for NAME.csv and the @number 1. */
char *lg_upload_dup_part_path (const char *path, guint number);

/* Returns: (transfer full) (element-type filename): the parts of an earlier upload that writing
 * @layout to @path replaces or removes. */
GPtrArray *lg_upload_list_earlier_parts (const LgUploadLayout *layout, const char *path);

/* Refuses a @path whose ending belies the layout's kind of file. */
gboolean lg_upload_check_ending (const LgUploadLayout *layout, const char *path, GError **error);

/* None of the paths in @inputs is ever replaced or removed. @project is as for
 * lg_output_open_for(). All arguments must outlast the files. */
LgUploadFiles *lg_upload_files_open (const LgUploadLayout *layout, const char *project,
                                     const char *path, const GPtrArray *inputs,
                                     GCancellable *cancellable, GError **error);
gboolean lg_upload_files_add_row (LgUploadFiles *files, const LgUploadCell *cells, GError **error);

/* Puts them in place, and removes what is left of an earlier upload. Without this they leave no
 * trace. */
gboolean lg_upload_files_finish (LgUploadFiles *files, GError **error);
void lg_upload_files_free (LgUploadFiles *files);

/* Each appends a line of a text file, in UTF-8. */
void lg_upload_append_headers (GString *out, const LgUploadLayout *layout);
void lg_upload_append_row (GString *out, const LgUploadLayout *layout, const LgUploadCell *cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgUploadFiles, lg_upload_files_free)
