#include "store/lg-files.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

int
lg_file_limit_mode (int mode, const char *project)
{
  GStatBuf status;

  if (project == NULL)
    return mode;
  if (g_stat (project, &status) != 0)
    return mode & ~(S_IRWXG | S_IRWXO);
  return mode & ~((status.st_mode & S_IRGRP) != 0 ? 0 : S_IRWXG)
         & ~((status.st_mode & S_IROTH) != 0 ? 0 : S_IRWXO);
}

void
lg_file_keep_private (const char *path, const char *project)
{
  GStatBuf ours, theirs;

  if (project == NULL || g_stat (project, &theirs) != 0 || g_stat (path, &ours) != 0)
    return;

  int mode = (int) ours.st_mode & ~S_IFMT;
  int limited = lg_file_limit_mode (mode, project);

  /* A group's rights are for the project's group, which need not be the one that a new file gets.
   */
  if ((limited & S_IRWXG) != 0 && (theirs.st_mode & S_IROTH) == 0 && ours.st_gid != theirs.st_gid
      && chown (path, (uid_t) -1, theirs.st_gid) != 0)
    limited &= ~S_IRWXG;
  if (limited != mode)
    g_chmod (path, limited);
}

void
lg_file_sync_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  int descriptor = g_open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);

  if (descriptor < 0)
    return;
  fsync (descriptor);
  close (descriptor);
}
