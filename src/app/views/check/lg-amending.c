#include "views/check/lg-amending.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-edits.h"
#include "core/lg-page.h"
#include "model/lg-config-diff.h"

#define HISTORY_KEY "lg-amendments"

/* The way back from an edit, or from undoing one. */
typedef struct
{
  LgConfig *from; /* it can be taken only while the configuration is this */
  LgConfig *to;
} Step;

typedef struct
{
  GPtrArray *done; /* Step */
  GPtrArray *undone;
  AdwToast *toast; /* the latest, or NULL */
} History;

static void
step_free (gpointer data)
{
  Step *step = data;

  lg_config_unref (step->from);
  lg_config_unref (step->to);
  g_free (step);
}

static void
history_free (gpointer data)
{
  History *history = data;

  g_ptr_array_unref (history->done);
  g_ptr_array_unref (history->undone);
  g_clear_weak_pointer (&history->toast);
  g_free (history);
}

/* A page that shows a load as saved does not check again by itself. */
static void
check_if_nobody_does (LgCheckView *view)
{
  if (lg_check_view_awaits_check (view))
    g_signal_emit_by_name (view, "check-again");
}

static History *
ensure_history (LgCheckView *view)
{
  History *history = g_object_get_data (G_OBJECT (view), HISTORY_KEY);

  if (history != NULL)
    return history;
  history = g_new0 (History, 1);
  history->done = g_ptr_array_new_with_free_func (step_free);
  history->undone = g_ptr_array_new_with_free_func (step_free);
  g_object_set_data_full (G_OBJECT (view), HISTORY_KEY, history, history_free);
  return history;
}

static const LgConfig *
get_config (LgCheckView *view)
{
  return lg_check_view_is_of_project (view) ? lg_edits_get_config (GTK_WIDGET (view))
                                            : lg_check_view_get_config (view);
}

LgConfig *
lg_check_view_dup_config (LgCheckView *view)
{
  return get_config (view) != NULL ? lg_config_copy (get_config (view)) : lg_config_new ();
}

static void
on_saved (GtkWidget *view, const GError *error)
{
  if (error != NULL)
    lg_show_error (view, _ ("Could Not Save"), error);
  check_if_nobody_does (LG_CHECK_VIEW (view));
}

/* Adds the way back to @steps. */
static void
keep (LgCheckView *view, LgConfig *config, GPtrArray *steps)
{
  Step *step = g_new (Step, 1);

  step->to = lg_check_view_dup_config (view);
  lg_check_view_keep_place (view);
  if (lg_check_view_is_of_project (view))
    lg_edits_save (GTK_WIDGET (view), config, NULL, on_saved);
  else
    g_signal_emit_by_name (view, "answered", config);
  step->from = lg_check_view_dup_config (view);
  g_ptr_array_add (steps, step);
}

static AdwToast *
tell (LgCheckView *view, const char *message)
{
  History *history = ensure_history (view);

  if (history->toast != NULL)
    adw_toast_dismiss (history->toast);
  g_set_weak_pointer (&history->toast,
                      message != NULL ? lg_toast (GTK_WIDGET (view), "%s", message) : NULL);
  return history->toast;
}

gboolean
lg_check_view_amend (LgCheckView *view, LgConfig *config, const char *message, GError **error)
{
  History *history = ensure_history (view);
  AdwToast *toast;

  if (!lg_config_validate (config, error))
    return FALSE;
  g_ptr_array_set_size (history->undone, 0);
  keep (view, config, history->done);
  if ((toast = tell (view, message)) != NULL)
    {
      adw_toast_set_button_label (toast, _ ("_Undo"));
      g_signal_connect_object (toast, "button-clicked", G_CALLBACK (lg_check_view_undo), view,
                               G_CONNECT_SWAPPED);
    }
  return TRUE;
}

static gboolean
can_take (LgCheckView *view, const GPtrArray *steps)
{
  g_autoptr (GPtrArray) since =
      steps->len > 0 && get_config (view) != NULL
          ? lg_config_diff (((Step *) steps->pdata[steps->len - 1])->from, get_config (view), FALSE)
          : NULL;

  return since != NULL && since->len == 0;
}

static gboolean
take (LgCheckView *view, GPtrArray *steps, GPtrArray *opposite)
{
  Step *step;

  if (!can_take (view, steps))
    return FALSE;
  step = g_ptr_array_steal_index (steps, steps->len - 1);
  keep (view, step->to, opposite);
  step_free (step);
  return TRUE;
}

void
lg_check_view_undo (LgCheckView *view)
{
  History *history = ensure_history (view);

  tell (view, take (view, history->done, history->undone) ? _ ("The edit was undone")
                                                          : _ ("There is nothing to undo here"));
}

void
lg_check_view_redo (LgCheckView *view)
{
  History *history = ensure_history (view);

  if (take (view, history->undone, history->done))
    tell (view, _ ("The edit was made again"));
}
