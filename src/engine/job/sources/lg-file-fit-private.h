/* How well a file's headers and name suit one way of loading a table. */
#pragma once

#include "model/lg-table.h"

/* What a reader found at the head of a file. */
typedef struct
{
  GStrv headers;
  gboolean are_made_up; /* the file has none, so they are column_1 and so on */
} LgHeaderRow;

typedef struct
{
  double likeness; /* of the headers and the columns, from 0 to 1 */
  gboolean brings_key;
} LgFileFit;

/* @input (nullable) is a source's, whose map and transforms then count too. */
LgFileFit lg_file_fit_measure (const LgTable *table, const LgInput *input, const LgHeaderRow *row);

/* Returns: whether @path is named as @input's files are, whatever the date or number in it. */
gboolean lg_input_suits_name (const LgInput *input, const char *path);
