/* What the rest of the program may know of a format. The table is in lg-format.c. */
#pragma once

#include <glib.h>

/* The read settings that only some formats take. */
typedef enum
{
  LG_TAKES_ENCODING = 1 << 0,
  LG_TAKES_SEPARATOR = 1 << 1,   /* and a quote; a record's text is then a row of CSV */
  LG_TAKES_HEADER_ROW = 1 << 2,  /* without it, its columns always have names */
  LG_TAKES_FOOTER_ROWS = 1 << 3, /* without it, no row is taken for a total */
} LgFormatSettings;

typedef struct
{
  const char *name;
  const char *endings[5]; /* in lower case, without the dot, and with a NULL after the last */
  LgFormatSettings settings;
  gboolean has_typed_cells;  /* numbers or dates of its own, and not only text */
  gboolean has_error_cells;  /* such as #N/A, which are no value even in a column of text */
  gboolean has_json_records; /* a record's text is a JSON object */
  gboolean exports_utf8;     /* whatever the encoding setting says */
} LgFormat;

/* Returns: (nullable): the format of that name. That of queries and stored rows is "rows". */
const LgFormat *lg_format_find (const char *name);

/* Returns: (nullable): the format that @path is named for, for when its content is not at hand. */
const LgFormat *lg_format_find_by_ending (const char *path);

/* Returns: whether @path has one of the format's endings, in that same case. */
gboolean lg_format_names_file (const LgFormat *format, const char *path);

/* Returns: the endings of all formats, and of the ways in which a file may be packed. */
const char *const *lg_format_get_all_endings (void);
