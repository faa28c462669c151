#include "config.h"

#include "core/lg-edits.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-navigation.h"
#include "core/lg-worker.h"
#include "job/recorded/lg-commit.h"
#include "model/lg-refusal.h"

/* An edit of the configuration, or else a job. */
typedef struct
{
  LgConfig *before;
  LgConfig *after;
  char *table; /* with column and to, as in LgRename; or NULL */
  char *column;
  char *to;
  gint64 job;
} Step;

typedef enum
{
  SAVE_EDIT,
  SAVE_FOR_GOOD,
  SAVE_UNDO,
  SAVE_REDO,
  SAVE_TRIAL, /* of a deletion, to learn what to ask */
  SAVE_DROP,
  SAVE_REWRITE,
} SaveKind;

typedef struct
{
  LgEdits *edits;
  GWeakRef from;
  SaveKind kind;
  Step *step;
  LgSavedFunc saved;
  char *heading;
  char *body;
  LgRename rename;
  LgConfigChange change; /* its action is interned */
  char *reason;
} Save;

struct _LgEdits
{
  GObject parent_instance;

  LgSession *session; /* which owns this */
  LgWorker *worker;
  GPtrArray *done; /* Step */
  GPtrArray *undone;
  LgConfig *pending;
  guint n_saves;
};

enum
{
  PROP_CAN_UNDO = 1,
  PROP_CAN_REDO,
};

static guint refused_signal;

G_DEFINE_FINAL_TYPE (LgEdits, lg_edits, G_TYPE_OBJECT)

static void start_save (Save *save);

static LgEdits *
find_edits (GtkWidget *from)
{
  return lg_session_get_edits (lg_find_session (from));
}

static Step *
step_new (const LgConfig *before, const LgConfig *after, const LgRename *rename)
{
  Step *step = g_new0 (Step, 1);

  step->before = lg_config_copy (before);
  step->after = lg_config_copy (after);
  if (rename != NULL)
    {
      step->table = g_strdup (rename->table);
      step->column = g_strdup (rename->column);
      step->to = g_strdup (rename->to);
    }
  return step;
}

static void
step_free (gpointer data)
{
  Step *step = data;

  g_clear_pointer (&step->before, lg_config_unref);
  g_clear_pointer (&step->after, lg_config_unref);
  g_free (step->table);
  g_free (step->column);
  g_free (step->to);
  g_free (step);
}

static Save *
save_new (GtkWidget *from, SaveKind kind, Step *step)
{
  Save *save = g_new0 (Save, 1);

  save->edits = g_object_ref (find_edits (from));
  g_weak_ref_init (&save->from, from);
  save->kind = kind;
  save->step = step;
  return save;
}

static void
save_free (gpointer data)
{
  Save *save = data;

  g_object_unref (save->edits);
  g_weak_ref_clear (&save->from);
  g_clear_pointer (&save->step, step_free);
  g_free (save->heading);
  g_free (save->body);
  g_free (save->reason);
  g_free (save);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Save, save_free)

/* Returns: (transfer full): the widget that asked, unless it has left the window. */
static GtkWidget *
dup_asker (Save *save)
{
  g_autoptr (GtkWidget) from = g_weak_ref_get (&save->from);

  return from != NULL && lg_find_session (from) != NULL ? g_steal_pointer (&from) : NULL;
}

static void
notify (LgEdits *self)
{
  g_object_notify (G_OBJECT (self), "can-undo");
  g_object_notify (G_OBJECT (self), "can-redo");
}

static void
forget (LgEdits *self)
{
  g_ptr_array_set_size (self->done, 0);
  g_ptr_array_set_size (self->undone, 0);
}

/* Undoing would also take back whatever another page or program has saved since. */
static void
on_config_changed (LgEdits *self)
{
  if (self->n_saves == 0)
    forget (self);
  notify (self);
}

LgEdits *
lg_edits_new (LgSession *session)
{
  LgEdits *self = g_object_new (LG_TYPE_EDITS, NULL);

  self->session = session;
  g_signal_connect_object (session, "config-changed", G_CALLBACK (on_config_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

const LgConfig *
lg_edits_get_config (GtkWidget *from)
{
  LgEdits *self = find_edits (from);

  return self->pending != NULL ? self->pending : lg_session_get_config (self->session);
}

static void
remember (LgEdits *self, Save *save, gboolean succeeded)
{
  if (save->kind == SAVE_UNDO || save->kind == SAVE_REDO)
    g_ptr_array_add ((save->kind == SAVE_UNDO) == succeeded ? self->undone : self->done,
                     g_steal_pointer (&save->step));
  else if (succeeded && save->kind == SAVE_EDIT)
    {
      g_ptr_array_set_size (self->undone, 0);
      g_ptr_array_add (self->done, g_steal_pointer (&save->step));
    }
  else if (succeeded && save->kind != SAVE_TRIAL)
    forget (self);
  notify (self);
}

static void
on_answered (Save *save, const char *response)
{
  if (g_str_equal (response, "confirm"))
    start_save (save);
  else
    save_free (save);
}

/* Takes @save. */
static void
ask (AdwMessageDialog *dialog, Save *save, SaveKind kind)
{
  save->kind = kind;
  g_signal_connect_swapped (dialog, "response", G_CALLBACK (on_answered), save);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
ask_to_rewrite (GtkWidget *from, Save *save, const GError *refusal)
{
  g_autofree char *body =
      g_strdup_printf (_ ("%s\n\nThis cannot be undone, so the project is first copied to a file "
                          "beside it, with “%s” added to its name."),
                       refusal->message, LG_REWRITE_ENDING);

  ask (lg_question_new (from, _ ("Convert the Stored Values?"), body, _ ("Copy and Con_vert"),
                        ADW_RESPONSE_DESTRUCTIVE),
       save, SAVE_REWRITE);
}

static void
ask_to_delete (GtkWidget *from, Save *save, const GError *would_drop)
{
  g_autofree char *warning =
      would_drop == NULL
          ? NULL
          : g_strdup_printf (_ ("%s This cannot be undone, and is written to the audit log."),
                             would_drop->message);
  AdwMessageDialog *dialog = lg_question_new (
      from, save->heading, warning != NULL ? warning : save->body,
      warning != NULL ? _ ("_Delete with Its Data") : _ ("_Delete"), ADW_RESPONSE_DESTRUCTIVE);

  ask (dialog, save, warning != NULL ? SAVE_DROP : SAVE_EDIT);
}

static void
show_refusal (GtkWidget *from, SaveKind kind, const GError *error)
{
  const char *use = kind == SAVE_TRIAL ? lg_refusal_get_place_of_use (error) : NULL;
  g_autofree char *text =
      use != NULL ? g_strdup_printf (_ ("It is still used in %s. Change that first."), use)
                  : lg_refusal_dup_form_text (error);

  lg_show_message (from,
                   kind == SAVE_TRIAL || kind == SAVE_DROP ? _ ("Could Not Delete")
                   : kind == SAVE_UNDO                     ? _ ("Could Not Undo")
                                                           : _ ("Could Not Save"),
                   text);
}

static void
on_saved (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (Save) save = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GtkWidget) from = dup_asker (save);
  LgEdits *self = save->edits;
  gboolean ok = lg_session_save_config_finish (LG_SESSION (session), result, &error);

  if (save->kind != SAVE_TRIAL && --self->n_saves == 0)
    g_clear_pointer (&self->pending, lg_config_unref);
  remember (self, save, ok);
  if (!ok && save->kind == SAVE_EDIT)
    g_signal_emit (self, refused_signal, 0);
  if (from == NULL)
    return;
  if ((save->kind == SAVE_EDIT || save->kind == SAVE_FOR_GOOD)
      && g_error_matches (error, LG_STORE_ERROR, LG_STORE_ERROR_WOULD_REWRITE))
    {
      if (save->saved != NULL)
        save->saved (from, error);
      ask_to_rewrite (from, g_steal_pointer (&save), error);
    }
  else if (save->saved != NULL)
    save->saved (from, error);
  else if (save->kind == SAVE_TRIAL
           && (ok || g_error_matches (error, LG_STORE_ERROR, LG_STORE_ERROR_WOULD_DROP)))
    ask_to_delete (from, g_steal_pointer (&save), error);
  else if (!ok)
    show_refusal (from, save->kind, error);
}

static void
start_save (Save *save)
{
  LgEdits *self = save->edits;
  const Step *step = save->step;
  gboolean back = save->kind == SAVE_UNDO;
  LgConfig *target = back ? step->before : step->after;
  LgConfigChange *change = &save->change;

  save->rename = !back                  ? (LgRename){ step->table, step->column, step->to }
                 : step->column != NULL ? (LgRename){ step->table, step->to, step->column }
                                        : (LgRename){ step->to, NULL, step->table };
  change->base = back ? step->after : step->before;
  change->renames = &save->rename;
  change->n_renames = step->to != NULL;
  change->dry_run = save->kind == SAVE_TRIAL;
  change->may_drop_data = save->kind == SAVE_DROP;
  change->may_rewrite_data = save->kind == SAVE_REWRITE;
  if (change->action == NULL && (change->may_drop_data || change->may_rewrite_data))
    change->action = change->may_drop_data ? "drop" : "convert";
  if (!change->dry_run)
    {
      self->n_saves++;
      g_clear_pointer (&self->pending, lg_config_unref);
      self->pending = lg_config_ref (target);
    }
  lg_session_save_config_async (self->session, target, change, on_saved, save);
}

void
lg_edits_save (GtkWidget *from, const LgConfig *config, const LgRename *rename, LgSavedFunc saved)
{
  Save *save = save_new (from, SAVE_EDIT, step_new (lg_edits_get_config (from), config, rename));

  save->saved = saved;
  start_save (save);
}

void
lg_edits_save_for_good (GtkWidget *from, const LgConfig *config, const LgConfigChange *change,
                        LgSavedFunc saved)
{
  LgConfigChange given = change != NULL ? *change : (LgConfigChange){ 0 };
  const LgConfig *base =
      given.base != NULL ? given.base : lg_session_get_config (lg_find_session (from));
  Save *save = save_new (from, SAVE_FOR_GOOD, step_new (base, config, NULL));

  save->saved = saved;
  save->change.is_package = given.is_package;
  save->change.action = g_intern_string (given.action);
  save->change.reason = save->reason = g_strdup (given.reason);
  start_save (save);
}

void
lg_edits_delete (GtkWidget *from, const LgConfig *config, const char *heading, const char *body)
{
  Save *save = save_new (from, SAVE_TRIAL, step_new (lg_edits_get_config (from), config, NULL));

  save->heading = g_strdup (heading);
  save->body = g_strdup (body);
  start_save (save);
}

void
lg_edits_add_job (GtkWidget *from, gint64 job)
{
  LgEdits *self = find_edits (from);
  Step *step = g_new0 (Step, 1);

  step->job = job;
  g_ptr_array_set_size (self->undone, 0);
  g_ptr_array_add (self->done, step);
  notify (self);
  lg_session_notify_data_changed (self->session);
}

static gpointer
undo_job (LgWork *work, gpointer input, GError **error)
{
  LgProject *project = lg_work_get_project (work, error);

  if (project != NULL)
    lg_job_undo (project, ((Save *) input)->step->job, error);
  return NULL;
}

static void
on_job_undone (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  g_autoptr (GtkWidget) from = dup_asker (input);

  if (from == NULL)
    return;
  if (error != NULL)
    lg_show_error (from, _ ("Could Not Undo"), error);
  else
    {
      lg_session_notify_data_changed (lg_find_session (from));
      lg_toast (from, _ ("The edit was undone"));
    }
}

void
lg_edits_undo (GtkWidget *from)
{
  static const LgWorkType undoing = { undo_job, on_job_undone, save_free };
  LgEdits *self = find_edits (from);
  Save *save;

  if (self->done->len == 0 || lg_worker_is_busy (self->worker))
    return;
  save = save_new (from, SAVE_UNDO, g_ptr_array_steal_index (self->done, self->done->len - 1));
  if (save->step->job == 0)
    start_save (save);
  else
    lg_worker_run (self->worker, &undoing, lg_session_get_path (self->session), save);
  notify (self);
}

void
lg_edits_redo (GtkWidget *from)
{
  LgEdits *self = find_edits (from);

  if (self->undone->len == 0)
    return;
  start_save (
      save_new (from, SAVE_REDO, g_ptr_array_steal_index (self->undone, self->undone->len - 1)));
  notify (self);
}

static void
lg_edits_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LgEdits *self = LG_EDITS (object);

  g_value_set_boolean (value, (id == PROP_CAN_UNDO ? self->done : self->undone)->len > 0);
}

static void
lg_edits_finalize (GObject *object)
{
  LgEdits *self = LG_EDITS (object);

  g_ptr_array_unref (self->done);
  g_ptr_array_unref (self->undone);
  g_clear_pointer (&self->pending, lg_config_unref);
  G_OBJECT_CLASS (lg_edits_parent_class)->finalize (object);
}

static void
lg_edits_class_init (LgEditsClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = lg_edits_get_property;
  object_class->finalize = lg_edits_finalize;
  refused_signal = g_signal_new ("refused", LG_TYPE_EDITS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  g_object_class_install_property (object_class, PROP_CAN_UNDO,
                                   g_param_spec_boolean ("can-undo", NULL, NULL, FALSE, flags));
  g_object_class_install_property (object_class, PROP_CAN_REDO,
                                   g_param_spec_boolean ("can-redo", NULL, NULL, FALSE, flags));
}

static void
lg_edits_init (LgEdits *self)
{
  self->worker = lg_worker_new (self);
  self->done = g_ptr_array_new_with_free_func (step_free);
  self->undone = g_ptr_array_new_with_free_func (step_free);
}
