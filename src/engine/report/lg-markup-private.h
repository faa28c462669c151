/* Users' text in XML and HTML. */
#pragma once

#include "value/lg-cell.h"

/* For content and for attributes in double quotes. A character that XML cannot hold becomes its
 * picture, such as ␁. */
void lg_markup_append (GString *out, const char *text);

/* Each %s in @format takes a string (nullable), which is escaped. It has no other conversion. */
void lg_markup_append_format (GString *out, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* For a workbook's text, which keeps such characters exactly, as _x0001_. */
void lg_markup_append_cell (GString *out, LgCell text);
