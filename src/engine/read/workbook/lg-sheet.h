/* Where a record is, in a workbook of several sheets. */
#pragma once

#include "read/lg-reader.h"

/* @reader is nullable, and a scan has delivered the record with this @index.
 * Returns: the name of its sheet; NULL unless several sheets are read. */
const char *lg_reader_find_sheet (const LgReader *reader, guint32 index);

/* @cells are one for each of the layout's columns. */
typedef gboolean (*LgIsMissedFunc) (const LgCell *cells, LgArena *arena, gconstpointer data);

/* Fails if a sheet was passed over unasked, though most of its first rows are missed. */
gboolean lg_reader_check_other_sheets (const LgReader *reader, LgIsMissedFunc is_missed,
                                       gconstpointer data, GError **error);
