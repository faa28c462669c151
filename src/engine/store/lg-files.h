/* Files that are made from a project: its copies and its outputs. Nobody may use one who may not
 * read the project. Each @project is a path, or NULL if there is none. */
#pragma once

#include <glib.h>

/* Returns: @mode without the rights of those who may not read @project. */
int lg_file_limit_mode (int mode, const char *project);

/* Takes those rights from the file or folder at @path. */
void lg_file_keep_private (const char *path, const char *project);

/* Makes the name of the file at @path outlast a loss of power, where the file system can. */
void lg_file_sync_folder (const char *path);
