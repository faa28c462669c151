/* An output file that appears whole or not at all. */
#pragma once

#include <gio/gio.h>

#include "value/lg-fail.h"

#define LG_REPORT_ERROR (lg_report_error_quark ())
GQuark lg_report_error_quark (void);

typedef enum
{
  LG_REPORT_ERROR_UNWRITABLE,
  LG_REPORT_ERROR_FORMAT,
} LgReportError;

typedef struct _LgOutput LgOutput;

/* Refuses a path that could not be written or is a project, before any long work. Changes nothing.
 */
gboolean lg_output_check_path (const char *path, GError **error);

/* A device or a pipe is written as the data comes. A file is as private as the @project
 * (nullable) that it is made from. */
LgOutput *lg_output_open_for (const char *project, const char *path, GError **error);
gboolean lg_output_write (LgOutput *output, const char *data, gsize size, GError **error);

/* Puts the file in place. Freeing an output that was not finished leaves no trace of it. */
gboolean lg_output_finish (LgOutput *output, GError **error);
void lg_output_free (LgOutput *output);

/* Returns: (transfer full): users' text as a safe part of a file name. */
char *lg_output_dup_safe_name (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgOutput, lg_output_free)
