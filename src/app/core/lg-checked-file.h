/* The rows that the Check page shows, for other pages to start on. */
#pragma once

#include "core/lg-session.h"

typedef struct
{
  char *path;   /* NULL: the source's own files */
  char *source; /* that maps and transforms it; or NULL */
  char *table;
} LgCheckedFile;

/* With neither @path nor @source, no rows are being checked. */
void lg_session_set_checked_file (LgSession *session, const char *path, const char *source,
                                  const char *table);

/* Returns: (transfer none) (nullable): the file being checked, if it is for @table. */
const LgCheckedFile *lg_session_get_checked_file (LgSession *session, const char *table);
