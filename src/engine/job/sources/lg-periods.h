/* The month or day that a file's name stands for, as in spend-March-2024.csv. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): the words that all files of a series share: those of @name in lower
 * case, without its ending, numbers and months. */
char *lg_file_name_dup_series (const char *name);

/* Returns: the period as 20240300, with zeros for what @name does not say; 0 without a month. */
guint lg_file_name_get_period (const char *name);

/* Returns: (transfer full): @name in lower case, without its folder, its ending and any date. */
char *lg_file_name_dup_undated (const char *name);
