/* Many files' checks as one table, under their verdict. Below it the selected one is summed up.
 *
 * Signal: chosen (guint index), when the user asks for a file's findings. */
#pragma once

#include <adwaita.h>

#define LG_TYPE_FILES_TABLE (lg_files_table_get_type ())
G_DECLARE_FINAL_TYPE (LgFilesTable, lg_files_table, LG, FILES_TABLE, AdwBin)

/* Shares @checks (LgFileCheck), whose order the user can change. @note may be NULL. */
void lg_files_table_show (LgFilesTable *self, GPtrArray *checks, const char *note);

/* Off while the order is in use, or means nothing. */
void lg_files_table_allow_moving (LgFilesTable *self, gboolean allowed);
