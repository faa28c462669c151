#include "report/lg-output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "store/lg-files.h"
#include "store/lg-project.h"

/* Two such parts and a suffix still fit the 255 bytes of a file name. */
#define MAX_SAFE_NAME_BYTES 80

struct _LgOutput
{
  char *path;      /* as given, for messages */
  char *target;    /* with links followed, so that renaming does not replace a link */
  char *temporary; /* NULL once in place, and for a device or pipe */
  int fd;
};

G_DEFINE_QUARK (lg_report_error, lg_report_error)

static gboolean
fail (const char *path, int code, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (code == ENOENT)
    return lg_fail (error, LG_REPORT_ERROR, LG_REPORT_ERROR_UNWRITABLE,
                    _ ("Cannot write “%s”: its folder does not exist. Create the folder, or choose "
                       "another."),
                    name);
  return lg_fail (error, LG_REPORT_ERROR, LG_REPORT_ERROR_UNWRITABLE, _ ("Cannot write “%s”: %s."),
                  name, g_strerror (code));
}

static char *
dup_target (const char *path)
{
  char *resolved = realpath (path, NULL);

  return resolved != NULL ? resolved : g_strdup (path);
}

static gboolean
check_is_no_database (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (!lg_project_sniff (path))
    return TRUE;
  return lg_fail (error, LG_REPORT_ERROR, LG_REPORT_ERROR_UNWRITABLE,
                  _ ("Writing “%s” would overwrite a project or a database. Choose another name."),
                  name);
}

gboolean
lg_output_check_path (const char *path, GError **error)
{
  g_autofree char *target = dup_target (path);
  g_autofree char *folder = g_path_get_dirname (target);
  GStatBuf status;

  if (g_stat (path, &status) == 0)
    {
      if (S_ISDIR (status.st_mode))
        return fail (path, EISDIR, error);
      if (g_access (path, W_OK) != 0)
        return fail (path, errno, error);
      if (!S_ISREG (status.st_mode))
        return TRUE;
      if (!check_is_no_database (path, error))
        return FALSE;
    }
  else if (errno != ENOENT || *path == '\0')
    return fail (path, *path == '\0' ? EINVAL : errno, error);
  return g_access (folder, W_OK | X_OK) == 0 || fail (path, errno, error);
}

LgOutput *
lg_output_open_for (const char *project, const char *path, GError **error)
{
  g_autoptr (LgOutput) output = NULL;
  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;

  if (!lg_output_check_path (path, error))
    return NULL;
  output = g_new0 (LgOutput, 1);
  output->path = g_strdup (path);
  output->target = dup_target (path);
  if (exists && !S_ISREG (status.st_mode))
    output->fd = g_open (path, O_WRONLY | O_CLOEXEC, 0);
  else
    {
      g_autofree char *folder = g_path_get_dirname (output->target);

      output->temporary = g_build_filename (folder, ".loadgate-XXXXXX", NULL);
      output->fd = g_mkstemp_full (output->temporary, O_WRONLY | O_CLOEXEC,
                                   exists ? 0600 : lg_file_limit_mode (0666, project));
      /* Whatever the umask, those who could use the earlier file can use this one. */
      if (exists && output->fd >= 0)
        fchmod (output->fd, lg_file_limit_mode ((int) status.st_mode & 0777, project));
      if (output->fd >= 0)
        lg_file_keep_private (output->temporary, project);
    }
  if (output->fd < 0)
    {
      fail (path, errno, error);
      g_clear_pointer (&output->temporary, g_free);
      return NULL;
    }
  return g_steal_pointer (&output);
}

gboolean
lg_output_write (LgOutput *output, const char *data, gsize size, GError **error)
{
  while (size > 0)
    {
      gssize written = write (output->fd, data, size);

      if (written < 0 && errno == EINTR)
        continue;
      if (written < 0)
        return fail (output->path, errno, error);
      data += written;
      size -= written;
    }
  return TRUE;
}

gboolean
lg_output_finish (LgOutput *output, GError **error)
{
  /* Otherwise a loss of power could leave the new name on an empty file. EINVAL: it cannot sync. */
  if (output->temporary != NULL && fsync (output->fd) != 0 && errno != EINVAL)
    return fail (output->path, errno, error);
  if (close (g_steal_fd (&output->fd)) != 0
      || (output->temporary != NULL && g_rename (output->temporary, output->target) != 0))
    return fail (output->path, errno, error);
  if (output->temporary != NULL)
    lg_file_sync_folder (output->target);
  g_clear_pointer (&output->temporary, g_free);
  return TRUE;
}

void
lg_output_free (LgOutput *output)
{
  if (output->fd >= 0)
    close (output->fd);
  if (output->temporary != NULL)
    g_unlink (output->temporary);
  g_free (output->temporary);
  g_free (output->target);
  g_free (output->path);
  g_free (output);
}

char *
lg_output_dup_safe_name (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *name = g_string_new (NULL);

  for (const char *p = valid; *p != '\0' && name->len < MAX_SAFE_NAME_BYTES;
       p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      gboolean reserved = c < 0x80 && strchr ("/\\:*?\"<>|", (int) c) != NULL;
      gboolean bad_start = p == valid && (c == '.' || c == '-' || c == ' ');

      g_string_append_unichar (name, reserved || bad_start || !g_unichar_isprint (c) ? '_' : c);
    }
  if (name->len == 0)
    g_string_append_c (name, '_');
  return g_string_free (name, FALSE);
}
