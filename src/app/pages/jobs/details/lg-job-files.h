/* Files from a job: the reports that can be written of it, and the outputs that it left. */
#pragma once

#include <adwaita.h>

#include "model/lg-result.h"
#include "widgets/lg-progress-row.h"

#define LG_TYPE_JOB_FILES (lg_job_files_get_type ())
G_DECLARE_FINAL_TYPE (LgJobFiles, lg_job_files, LG, JOB_FILES, AdwBin)

/* Called once. @row shows the progress of writing. */
void lg_job_files_set_up (LgJobFiles *self, LgProgressRow *row);

/* Lists the outputs of @result (nullable), or hides. Reports are written from it and from its
 * @table (nullable), so they need its details. */
void lg_job_files_set_result (LgJobFiles *self, LgResult *result, const LgTableResult *table);

/* Each asks where to write. @extension names the report's format, as in ".xlsx". */
void lg_job_files_write_report (LgJobFiles *self, const char *extension);
void lg_job_files_write_for_supplier (LgJobFiles *self);
