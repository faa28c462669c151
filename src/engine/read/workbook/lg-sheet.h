/* Where a record is, in an extract of several sheets. */
#pragma once

#include "read/lg-reader.h"

/* @reader is nullable, and a scan has delivered the record with this @index.
 * Returns: the name of its sheet; NULL unless several sheets are read. */
const char *lg_reader_find_sheet (const LgReader *reader, guint32 index);
