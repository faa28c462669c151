/* Bringing a project of an earlier format up to date. */
#include <glib/gi18n-lib.h>

#include "store/lg-project-private.h"

/* The first takes format 1 to format 2, and so on. Once released, a step never changes. */
const char *const lg_upgrade_steps[] = { NULL };

G_STATIC_ASSERT (G_N_ELEMENTS (lg_upgrade_steps) == LG_PROJECT_FORMAT);

static gboolean
back_up_and_upgrade (LgProject *project, int format, const char *const *steps, GError **error)
{
  g_autofree char *ending = g_strdup_printf (".format-%d", format);
  g_autofree char *backup = lg_project_dup_spare_path (project, ending);
  gboolean ok = lg_project_save_copy (project, backup, error);

  for (; ok && steps[format - 1] != NULL; format++)
    ok = lg_sql_run (project, error, "%s; PRAGMA main.user_version = %d", steps[format - 1],
                     format + 1);
  if (!ok)
    g_prefix_error (error, "%s ", _ ("The project needs an upgrade, which could not be made."));
  return ok;
}

gboolean
lg_project_upgrade (LgProject *project, const char *const *steps, GError **error)
{
  gint64 format = 0;

  /* One lock from here on, so that the backup is exactly what gets upgraded. */
  if (!lg_project_begin_read (project, error))
    return FALSE;

  gboolean ok = lg_sql_query_integer (project, &format, error, "PRAGMA main.user_version");
  if (ok && format < 1)
    ok = lg_project_fail_damaged (project, error);
  if (ok && format <= g_strv_length ((GStrv) steps))
    ok = back_up_and_upgrade (project, (int) format, steps, error);
  return lg_project_end (project, ok, error);
}
