#pragma once

#include "read/lg-content-private.h"

struct _LgExtract
{
  char *name;
  char *path;
  char *stamp;
  LgContent *content; /* unpacked; NULL for rows in memory */
  GStrv members;

  GStrv headers;
  LgRowList *rows;
  gboolean native;
};
