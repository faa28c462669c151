#include "views/check/lg-read-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-worker.h"
#include "job/sources/lg-table-guess.h"
#include "widgets/lg-read-controls.h"

typedef struct
{
  GtkWidget *parent;
  LgConfig *config;
  LgReadSettings *settings; /* inside config */
  LgReadControls *controls;
  LgReadEditedFunc edited;
} Edit;

static void
edit_free (gpointer data, GClosure *closure)
{
  lg_config_unref (((Edit *) data)->config);
  g_free (data);
}

typedef struct
{
  char *path;
  LgReadSettings *settings;
} Look;

static void
look_free (gpointer data)
{
  g_free (((Look *) data)->path);
  lg_read_settings_free (((Look *) data)->settings);
  g_free (data);
}

/* The check itself says why a file cannot be read. Wrong widths must not hide the ruler's lines. */
static gpointer
open_reader (LgWork *work, gpointer input, GError **error)
{
  Look *look = input;
  GCancellable *cancellable = lg_work_get_cancellable (work);
  g_autoptr (LgExtract) extract = lg_extract_open_for_preview (look->path, cancellable, error);

  g_clear_pointer (&look->settings->widths, g_strfreev);
  return extract != NULL
             ? lg_reader_open_for_preview (extract, look->settings, NULL, 1, cancellable, error)
             : NULL;
}

static void
on_opened (gpointer controls, gpointer input, gpointer reader, const GError *error)
{
  if (reader != NULL)
    lg_read_controls_set_layout (controls, lg_reader_get_layout (reader));
}

static void
look_at_file (Edit *edit, const char *path)
{
  static const LgWorkType type = { open_reader, on_opened, look_free,
                                   (GDestroyNotify) lg_reader_free };
  Look *look = g_new (Look, 1);

  *look = (Look){ g_strdup (path), lg_read_settings_copy (edit->settings) };
  lg_worker_run (lg_worker_new (edit->controls), &type, NULL, look);
}

static void
on_confirmed (Edit *edit)
{
  g_autoptr (LgReadSettings) chosen =
      lg_read_settings_copy (lg_read_controls_get_settings (edit->controls));
  LgReadSettings before = *edit->settings;

  *edit->settings = *chosen;
  *chosen = before;
  edit->edited (edit->parent, edit->config);
}

void
lg_read_dialog_show (GtkWidget *parent, const LgConfig *config, LgCheckTarget target,
                     const char *path, LgReadEditedFunc edited)
{
  g_autofree char *body =
      target.source != NULL
          ? g_strdup_printf (_ ("These are remembered for the source “%s”."), target.source)
          : g_strdup_printf (_ ("These are remembered for the table “%s”."), target.table);
  AdwMessageDialog *dialog =
      lg_question_new (parent, _ ("Read Settings"), body, _ ("_Apply"), ADW_RESPONSE_SUGGESTED);
  Edit *edit = g_new0 (Edit, 1);
  GClosure *confirmed = g_cclosure_new_swap (G_CALLBACK (on_confirmed), edit, edit_free);

  edit->parent = parent;
  edit->config = lg_config_copy (config);
  edit->settings = lg_config_find_read_settings (edit->config, target.source, target.table);
  edit->controls = g_object_new (LG_TYPE_READ_CONTROLS, "margin-start", 2, "margin-end", 2,
                                 "margin-top", 2, "margin-bottom", 2, NULL);
  edit->edited = edited;
  lg_read_controls_set_settings (edit->controls, edit->settings);
  if (path != NULL)
    look_at_file (edit, path);
  adw_message_dialog_set_extra_child (dialog, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child",
                                                            edit->controls, "hscrollbar-policy",
                                                            GTK_POLICY_NEVER, "min-content-height",
                                                            350, "width-request", 380, NULL));
  g_object_watch_closure (G_OBJECT (parent), confirmed);
  g_signal_connect_closure (dialog, "response::confirm", confirmed, FALSE);
  gtk_window_present (GTK_WINDOW (dialog));
}
