/* A cell: borrowed UTF-8 text, or null.
 *
 * A typed value is a cell too, in its one canonical spelling (see types/lg-type.h). Equal values
 * are therefore equal bytes, and keys, hashes and change detection need to know no types. */
#pragma once

#include <glib.h>
#include <string.h>

typedef enum
{
  LG_CELL_WAS_EMPTY = 1 << 0,  /* null, but sent as "" */
  LG_CELL_WAS_SPACES = 1 << 1, /* null, but sent as white space */
  LG_CELL_ERROR = 1 << 2,      /* a workbook's error cell; the text is its code, such as #N/A */
  LG_CELL_NATIVE = 1 << 3,     /* a number, date or boolean that its source had already typed, in
                                  plain or ISO spelling: format and decimal_mark do not apply */
  LG_CELL_MASKED = 1 << 4, /* a workbook's whole number as it is shown, such as 00417-0001: where
                              a number is wanted, its digits are that number */
} LgCellFlags;

typedef struct
{
  const char *text; /* NULL for null; not NUL-terminated unless its owner says so */
  guint32 len;
  guint32 flags;
} LgCell;

#define LG_CELL_NULL ((LgCell){ NULL, 0, 0 })

static inline LgCell
lg_cell_from_string (const char *text)
{
  return (LgCell){ text, text != NULL ? (guint32) strlen (text) : 0, 0 };
}

/* Null equals null. */
static inline gboolean
lg_cell_equal (LgCell a, LgCell b)
{
  if (a.text == NULL || b.text == NULL)
    return a.text == b.text;
  return a.len == b.len && memcmp (a.text, b.text, a.len) == 0;
}

/* Returns: (transfer full) (nullable) */
static inline char *
lg_cell_dup_string (LgCell cell)
{
  return g_strndup (cell.text, cell.len);
}

static inline guint32
lg_cell_count_characters (LgCell cell)
{
  guint32 n = 0;

  for (guint32 i = 0; i < cell.len; i++)
    n += ((guchar) cell.text[i] & 0xC0) != 0x80;
  return n;
}
