#include "read/lg-own-output.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#define ATTRIBUTE "user.loadgate.output"
#define FORM_ATTRIBUTE "user.loadgate.form"
#define FOR_ANY "*"

/* A checksum, as the file may be sent to someone who should not learn the project's path. */
static char *
dup_mark (const char *project)
{
  g_autofree char *resolved = project != NULL ? realpath (project, NULL) : NULL;

  return resolved != NULL ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, resolved, -1)
                          : g_strdup (FOR_ANY);
}

void
lg_own_output_mark (const char *path, const char *project)
{
  g_autofree char *mark = dup_mark (project);

  setxattr (path, ATTRIBUTE, mark, strlen (mark), 0);
}

gboolean
lg_own_output_is_marked (const char *path, const char *project)
{
  g_autofree char *own = NULL;
  char mark[128] = "";

  if (getxattr (path, ATTRIBUTE, mark, sizeof mark - 1) < 0)
    return FALSE;
  own = dup_mark (project);
  return g_str_equal (mark, FOR_ANY) || g_str_equal (mark, own);
}

static char *
dup_stamp (const char *path)
{
  struct stat status = { 0 };

  stat (path, &status);
  return g_strdup_printf ("%lld:%lld.%ld ", (long long) status.st_size,
                          (long long) status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

void
lg_own_output_set_form (const char *path, const char *form)
{
  g_autofree char *stamp = dup_stamp (path);
  g_autofree char *note = g_strconcat (stamp, form, NULL);

  setxattr (path, FORM_ATTRIBUTE, note, strlen (note), 0);
}

char *
lg_own_output_dup_form (const char *path)
{
  g_autofree char *stamp = NULL;
  char note[256] = "";

  if (getxattr (path, FORM_ATTRIBUTE, note, sizeof note - 1) < 0)
    return NULL;
  stamp = dup_stamp (path);
  return g_str_has_prefix (note, stamp) ? g_strdup (note + strlen (stamp)) : NULL;
}
