/* Runs LibreOffice on a copy, in a folder and with a profile of its own. */
#include "read/workbook/lg-libreoffice-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define BLOCK_SIZE (256u << 10)
#define MAX_KEPT 16
#define PATIENCE (20 * G_TIME_SPAN_MILLISECOND) /* between looks at Cancel */

#define SETTING(path, name, value)                                                                 \
  "<item oor:path='/org.openoffice." path "'><prop oor:name='" name                                \
  "' oor:op='fuse'><value>" value "</value></prop></item>"

/* For links and for calculating, 1 is never. The locale decides how built-in formats are shown. */
/* clang-format off */
static const char profile[] =
  "<oor:items xmlns:oor='http://openoffice.org/2001/registry'>"
  SETTING ("Office.Common/Security/Scripting", "DisableMacrosExecution", "true")
  SETTING ("Office.Common/Security/Scripting", "MacroSecurityLevel", "3")
  SETTING ("Office.Common/Security/Scripting", "DisableActiveContent", "true")
  SETTING ("Office.Common/Security/Scripting", "BlockUntrustedRefererLinks", "true")
  SETTING ("Office.Calc/Content/Update", "Link", "1")
  SETTING ("Office.Calc/Formula/Load", "OOXMLRecalcMode", "1")
  SETTING ("Office.Common/Save/Document", "GenerateThumbnail", "false")
  SETTING ("Setup/L10N", "ooSetupSystemLocale", "en-US")
  "</oor:items>";
/* clang-format on */

typedef struct
{
  char *checksum;
  LgContent *ods;
} Kept;

/* One conversion runs at a time, and only its thread touches what is kept. */
static GMutex mutex;
static GCond turn_ended;
static gboolean is_busy;
static Kept kept[MAX_KEPT];
static guint n_conversions;

static char *
find_program (void)
{
  char *program = g_find_program_in_path ("soffice");

  return program != NULL ? program : g_find_program_in_path ("libreoffice");
}

gboolean
lg_libreoffice_is_installed (void)
{
  g_autofree char *program = find_program ();

  return program != NULL;
}

/* Adds @content to @checksum or to @copy, whichever is not NULL. */
static gboolean
pour (const LgContent *content, GChecksum *checksum, LgContent *copy, GCancellable *cancellable,
      GError **error)
{
  for (guint64 offset = 0; offset < content->size; offset += BLOCK_SIZE)
    {
      g_autoptr (GString) block = lg_content_peek (content, offset, BLOCK_SIZE, error);

      if (block == NULL || g_cancellable_set_error_if_cancelled (cancellable, error)
          || (copy != NULL && !lg_content_append (copy, block->str, block->len, error)))
        return FALSE;
      if (checksum != NULL)
        g_checksum_update (checksum, (const guchar *) block->str, (gssize) block->len);
    }
  return lg_content_check_unchanged (content, error);
}

static LgContent *
open_content (const char *name, int fd, GError **error)
{
  if (fd >= 0)
    return lg_content_new_for_file (name, fd, error);
  lg_fail_to_read (error, name, errno);
  return NULL;
}

static gboolean
fill_folder (const char *folder, const LgContent *content, GCancellable *cancellable,
             GError **error)
{
  g_autofree char *user = g_build_filename (folder, "profile", "user", NULL);
  g_autofree char *settings = g_build_filename (user, "registrymodifications.xcu", NULL);
  g_autofree char *path = g_build_filename (folder, "extract", NULL);
  g_autoptr (LgContent) copy =
      open_content (content->name, open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600), error);

  g_mkdir_with_parents (user, 0700);
  return copy != NULL && pour (content, NULL, copy, cancellable, error)
         && g_file_set_contents_full (settings, profile, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static void
remove_tree (const char *path)
{
  g_autoptr (GDir) folder =
      g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (path, 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      remove_tree (child);
    }
  (void) g_remove (path);
}

/* It is several processes, which can then be ended together. */
static void
start_own_group (gpointer data)
{
  setpgid (0, 0);
}

static gboolean
start (const char *folder, const char *filter, GPid *pid, GError **error)
{
  g_autofree char *program = find_program ();
  g_autofree char *absolute = g_canonicalize_filename (program != NULL ? program : "soffice", NULL);
  g_autofree char *uri = g_filename_to_uri (folder, NULL, NULL);
  g_autofree char *installation = g_strconcat ("-env:UserInstallation=", uri, "/profile", NULL);
  g_autofree char *infilter = g_strconcat ("--infilter=", filter, NULL);
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "TMPDIR", folder, TRUE);
  const char *arguments[] = { absolute, installation,   "--headless", "--norestore",
                              infilter, "--convert-to", "ods",        "--outdir",
                              ".",      "extract",      NULL };

  return g_spawn_async (folder, (char **) arguments, environment,
                        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL
                            | G_SPAWN_STDERR_TO_DEV_NULL,
                        start_own_group, NULL, pid, error);
}

static gboolean
wait_for_end (GPid pid, const char *name, guint max_minutes, int *status, GCancellable *cancellable,
              GError **error)
{
  gint64 deadline = g_get_monotonic_time () + max_minutes * G_TIME_SPAN_MINUTE;

  for (; waitpid (pid, status, WNOHANG) == 0; g_usleep (PATIENCE))
    if (g_cancellable_is_cancelled (cancellable) || g_get_monotonic_time () >= deadline)
      {
        kill (-pid, SIGKILL);
        waitpid (pid, NULL, 0);
        return !g_cancellable_set_error_if_cancelled (cancellable, error)
               && lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                           _ ("%s: LibreOffice did not convert it within the limit of %u minutes. "
                              "Open it and save it as .xlsx or CSV."),
                           name, max_minutes);
      }
  return TRUE;
}

static LgContent *
convert_in (const char *folder, const LgContent *content, const char *filter, guint max_minutes,
            GCancellable *cancellable, GError **error)
{
  g_autofree char *path = g_build_filename (folder, "extract.ods", NULL);
  int status = 0;
  GPid pid;

  if (!fill_folder (folder, content, cancellable, error) || !start (folder, filter, &pid, error)
      || !wait_for_end (pid, content->name, max_minutes, &status, cancellable, error))
    return NULL;

  /* It exits with 0 even when it could not open the file. */
  if (status == 0 && g_file_test (path, G_FILE_TEST_EXISTS))
    return open_content (content->name, open (path, O_RDONLY | O_CLOEXEC), error);
  lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_DAMAGED,
           _ ("%s: LibreOffice Calc could not convert it. It may be password-protected, damaged or "
              "no workbook. Open it and save it as .xlsx without a password, or as CSV."),
           content->name);
  return NULL;
}

static LgContent *
convert (const LgContent *content, const char *filter, guint max_minutes, GCancellable *cancellable,
         GError **error)
{
  g_autofree char *made = g_dir_make_tmp ("loadgate-XXXXXX", error);
  g_autofree char *folder = made != NULL ? g_canonicalize_filename (made, NULL) : NULL;
  LgContent *ods;

  if (folder == NULL)
    return NULL;
  ods = convert_in (folder, content, filter, max_minutes, cancellable, error);
  remove_tree (folder);
  return ods;
}

static gboolean
take_turn (GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&mutex);

  for (; is_busy; g_cond_wait_until (&turn_ended, &mutex, g_get_monotonic_time () + PATIENCE))
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
  is_busy = TRUE;
  return TRUE;
}

static void
end_turn (void)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&mutex);

  is_busy = FALSE;
  g_cond_signal (&turn_ended);
}

static LgContent *
find_kept (const char *checksum)
{
  for (guint i = 0; i < MAX_KEPT; i++)
    if (g_strcmp0 (kept[i].checksum, checksum) == 0)
      return kept[i].ods;
  return NULL;
}

static void
keep (const char *checksum, LgContent *ods)
{
  Kept *oldest = &kept[n_conversions++ % MAX_KEPT];

  g_free (oldest->checksum);
  g_clear_pointer (&oldest->ods, lg_content_unref);
  *oldest = (Kept){ g_strdup (checksum), ods };
}

LgContent *
lg_libreoffice_convert (const LgContent *content, const char *filter, guint max_minutes,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  LgContent *ods;

  if (!pour (content, checksum, NULL, cancellable, error) || !take_turn (cancellable, error))
    return NULL;
  ods = find_kept (g_checksum_get_string (checksum));
  if (ods == NULL && (ods = convert (content, filter, max_minutes, cancellable, error)) != NULL)
    keep (g_checksum_get_string (checksum), ods);

  /* The same bytes may have come under another name. */
  if (ods != NULL)
    ods = open_content (content->name, fcntl (ods->fd, F_DUPFD_CLOEXEC, 0), error);
  end_turn ();
  return ods;
}
