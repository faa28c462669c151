#include "views/fixes/lg-fix-target.h"

#include <glib/gi18n-lib.h>

#include "model/fixes/lg-row-naming.h"

LgFixTarget *
lg_fix_target_new (LgCheckView *view, LgCheckRun *run, guint table)
{
  g_autoptr (LgFixTarget) target = g_atomic_rc_box_new0 (LgFixTarget);

  target->view = view;
  target->run = lg_check_run_ref (run);
  target->result = run->result->tables->pdata[table];
  target->sent = run->sent->pdata[table];
  target->rows = run->rows->pdata[table];
  target->config = lg_check_view_dup_config (view);
  target->table = lg_config_find_table (target->config, target->result->name);
  return target->table != NULL && target->rows != NULL ? g_steal_pointer (&target) : NULL;
}

LgFixTarget *
lg_fix_target_ref (LgFixTarget *target)
{
  return g_atomic_rc_box_acquire (target);
}

static void
clear (gpointer data)
{
  LgFixTarget *target = data;

  lg_check_run_unref (target->run);
  lg_config_unref (target->config);
}

void
lg_fix_target_unref (LgFixTarget *target)
{
  g_atomic_rc_box_release_full (target, clear);
}

GPtrArray *
lg_fix_target_list_columns (const LgFixTarget *target, guint types)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < target->result->headers->len; i++)
    {
      char *name = ((const LgMapping *) target->result->headers->pdata[i])->column;
      int column = lg_table_find_column (target->table, name);

      if (column >= 0 && lg_fix_target_find_column (target, name) == i + 1
          && (types == 0 || (types & 1U << lg_table_get_column (target->table, column)->type)))
        g_ptr_array_add (names, name);
    }
  return names;
}

guint
lg_fix_target_find_column (const LgFixTarget *target, const char *column)
{
  return lg_headers_find_listed (target->result->headers, column);
}

void
lg_fix_target_add (const LgFixTarget *target, LgFormDialog *dialog, LgFix *const *fixes,
                   guint n_fixes, gint64 n_cells)
{
  g_autoptr (LgConfig) config = lg_check_view_dup_config (target->view);
  LgTable *table = lg_config_find_table (config, target->result->name);
  g_autoptr (GError) error = NULL;
  g_autofree char *count = lg_count_format (n_cells);
  g_autofree char *message =
      g_strdup_printf (ngettext ("%s cell fixed", "%s cells fixed", n_cells), count);

  for (guint i = 0; table != NULL && i < n_fixes; i++)
    lg_table_add_fix (table, lg_fix_copy (fixes[i]));
  if (table == NULL)
    lg_form_dialog_tell (dialog,
                         _ ("Another program has changed the project meanwhile. Cancel, and make "
                            "your change again."),
                         TRUE);
  else if (lg_check_view_amend (target->view, config,
                                n_cells > 0 ? message : _ ("The fix is kept for later files"),
                                &error))
    gtk_window_destroy (GTK_WINDOW (dialog));
  else
    lg_form_dialog_tell_error (dialog, error);
}
