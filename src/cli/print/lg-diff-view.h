/* What differs between two files, on standard output. */
#pragma once

#include "exchange/compare/lg-file-diff.h"
#include "print/lg-row-printer.h"

/* @key is empty if rows were matched whole. */
void lg_file_diff_print (const LgFileDiff *comparison, GStrv key, LgRowFormat format);
