#pragma once

#include "read/lg-digest-private.h"
#include "read/lg-format-private.h"
#include "read/workbook/lg-workbook-private.h"

struct _LgExtract
{
  char *name;
  char *path;
  char *stamp;
  LgContent *content; /* unpacked; NULL for rows in memory */
  LgDigest *digest;   /* likewise; a member shares its zip's */
  GStrv members;
  const LgFormatRow *format; /* NULL for text, which must first be decoded */

  gint on_one_thread; /* atomic */
  GMutex workbook_mutex;
  LgWorkbook *workbook; /* once a reader has opened it */

  GStrv headers;
  LgRowList *rows;
  gboolean native;
  gboolean is_query; /* its rows are those of lg_query_rows_append() */
};
