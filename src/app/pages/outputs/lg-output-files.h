/* The files below a project's outbound/ folder, and what is in them. Both calls block. */
#pragma once

#include "value/lg-listing.h"

typedef struct
{
  char *path;
  char *group; /* its folder, for people */
  char *title;
  char *note;
  gint64 modified; /* microseconds since 1970 */
} LgOutputFile;

/* Returns: (transfer full) (element-type LgOutputFile): by folder, the newest first. A job's file
 * that was written elsewhere is listed too, while it exists. */
GPtrArray *lg_output_files_list (const char *project_path, GCancellable *cancellable,
                                 GError **error);

typedef struct
{
  GStrv members;   /* of a zip of several files; else NULL */
  LgListing *rows; /* NULL if the file holds nothing */
} LgOutputContent;

/* Reads the file, or its @member'th member. */
LgOutputContent *lg_output_content_read (const char *path, guint member, GCancellable *cancellable,
                                         GError **error);
void lg_output_content_free (LgOutputContent *content);
