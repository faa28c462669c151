/* The files that a job reads and writes, for whoever must know them before it runs. */
#pragma once

#include "model/sources/lg-source.h"

/* Returns: (transfer full) (element-type filename): the file that @input names, or else all that
 * its glob matches, by name, but for unfinished files and Loadgate's own. It starts from the folder
 * of @project; without one, from the current folder. */
GPtrArray *lg_input_list_files (const LgInput *input, const char *project);

/* Returns: whether the file is unfinished, a by-product or Loadgate's own. A sign of that in its
 * name does not count if @pattern spells it out. */
gboolean lg_path_is_never_an_extract (const char *path, const char *pattern, const char *project);

/* Returns: (transfer full): @input's file or glob, starting from there too. */
char *lg_input_dup_path (const LgInput *input, const char *project);

/* Returns: (transfer full): where @table's rows go when those of several are exported to @path. */
char *lg_export_dup_table_path (const char *path, const char *table);

/* Returns: (transfer full): the whole path of a @file that the configuration names. */
char *lg_project_file_dup_path (const char *file, const char *project);

/* The other way. It is relative if @path is in or below the project's folder. */
char *lg_project_file_dup_name (const char *path, const char *project);

/* Returns: the length of the folder that all @paths are in, with its last separator. */
gsize lg_paths_measure_shared_folder (const GPtrArray *paths);
