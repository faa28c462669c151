#pragma once

#include "read/lg-archive-private.h"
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

  guint64 enough;    /* how much text to unpack; 0: all */
  LgContent *packed; /* NULL unless the content is only the start of what this holds */
  LgPacking packing;
  char *packed_member;

  gint on_one_thread; /* atomic */
  GMutex workbook_mutex;
  LgWorkbook *workbook; /* once a reader has opened it */

  GStrv headers;
  LgRowList *rows;
  gboolean native;
  gboolean is_query; /* its rows are those of lg_query_rows_append() */
};

/* Returns: (transfer full): @extract with about @size bytes unpacked, or with 0 all of them. */
LgExtract *lg_extract_unpack_more (LgExtract *extract, guint64 size, GCancellable *cancellable,
                                   GError **error);
