/* A layout: the shape of the file that a target system wants. */
#pragma once

#include "model/lg-table.h"

typedef struct
{
  char *header; /* NULL: the column's name */
  char *column; /* NULL for a constant */
  char *value;  /* the constant; NULL for an empty cell */
  char *format;
  int decimals; /* -1: as many as the value has */
  char *decimal_mark;
  char *thousands_mark;
  char *true_text;
  char *false_text;
  int max_length;   /* in characters; -1: any */
  gboolean shorten; /* a value that must be rounded or cut is written, with a warning */
} LgUploadColumn;

typedef enum
{
  LG_UPLOAD_CSV,
  LG_UPLOAD_WORKBOOK,
} LgUploadFile;

typedef enum
{
  LG_QUOTING_NEEDED,
  LG_QUOTING_TEXT,
  LG_QUOTING_ALL,
  LG_QUOTING_NONE,
} LgQuoting;

typedef enum
{
  LG_LINE_END_LF,
  LG_LINE_END_CRLF,
} LgLineEnd;

typedef enum
{
  LG_UPLOAD_ACCEPTED,
  LG_UPLOAD_CHANGED, /* added or updated */
  LG_UPLOAD_ADDED,
  LG_UPLOAD_UPDATED,
  LG_UPLOAD_DELETED,
} LgUploadRows;

extern const LgChoice lg_upload_files[], lg_quotings[], lg_line_ends[], lg_upload_rows[];

typedef struct
{
  char *name;
  GPtrArray *columns; /* LgUploadColumn */
  LgUploadFile file;
  gboolean headers;
  char *separator; /* one character, or "tab"; NULL: a comma */
  LgQuoting quoting;
  char *encoding; /* NULL: UTF-8 */
  gboolean bom;
  LgLineEnd line_end;
  char *time_zone; /* of date-times in a format; NULL: the one that the table is read in */
  LgUploadRows rows;
  int max_rows; /* of each part; -1: one file */
} LgUploadLayout;

#define LG_MAX_DECIMALS 30

LG_DECLARE_BLANK_RECORD (LgUploadColumn, lg_upload_column)
LG_DECLARE_NAMED_RECORD (LgUploadLayout, lg_upload_layout)

/* Returns: (transfer full): a layout with each of @table's columns as it is stored. */
LgUploadLayout *lg_upload_layout_new_plain (const char *name, const LgTable *table);

const char *lg_upload_column_get_header (const LgUploadColumn *column);
char lg_upload_layout_get_separator (const LgUploadLayout *layout);
const char *lg_upload_layout_get_ending (const LgUploadLayout *layout); /* ".csv" or ".xlsx" */

/* Returns: (nullable): the layout called @name, which may be NULL. */
LgUploadLayout *lg_table_find_layout (const LgTable *table, const char *name);

/* Puts a copy of @layout in the place of the one called @old_name (nullable), or else last. */
void lg_table_put_layout (LgTable *table, const char *old_name, const LgUploadLayout *layout);

/* Gives @table the layouts of an @earlier version of it. A column that is gone becomes an empty
 * one, and one of another type is written plainly. */
void lg_table_adopt_layouts (LgTable *table, const LgTable *earlier);

/* Spells out the headers that @column only lends its name to, as renaming must not change them. */
void lg_table_pin_layout_headers (LgTable *table, const char *column);

gboolean lg_upload_layout_validate (const LgUploadLayout *layout, const LgTable *table,
                                    GError **error);
gboolean lg_table_validate_layouts (const LgTable *table, GError **error);
