#include "views/surprises/lg-surprise-actions.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-edits.h"
#include "core/lg-item.h"
#include "model/describe/lg-describe.h"
#include "model/surprises/lg-surprise-remedies.h"

LgFoundSurprise *
lg_found_surprise_new (LgResult *result, LgJob *job, const LgTableResult *table,
                       const LgSurprise *surprise)
{
  LgFoundSurprise found = { lg_result_ref (result), job != NULL ? lg_job_ref (job) : NULL, table,
                            surprise };

  return g_atomic_rc_box_dup (sizeof found, &found);
}

static void
clear_found (gpointer data)
{
  LgFoundSurprise *found = data;

  lg_result_unref (found->result);
  g_clear_pointer (&found->job, lg_job_unref);
}

void
lg_found_surprise_unref (gpointer found)
{
  g_atomic_rc_box_release_full (found, clear_found);
}

static void
attach (gpointer object, LgFoundSurprise *found)
{
  g_object_set_data_full (object, "found", g_atomic_rc_box_acquire (found),
                          lg_found_surprise_unref);
}

static void
tell (GtkWidget *from, const GError *error, const char *news)
{
  if (error != NULL)
    lg_show_error (from, _ ("Could Not Save"), error);
  else
    lg_toast (from, "%s", news);
}

static void
on_muted (GtkWidget *from, const GError *error)
{
  tell (from, error, _ ("Muted for this and later files"));
}

static void
on_unmuted (GtkWidget *from, const GError *error)
{
  tell (from, error, _ ("No longer muted"));
}

static void
on_remedy_added (GtkWidget *from, const GError *error)
{
  tell (from, error, _ ("Added to the table. Change it on the Rules page."));
}

static void
set_muted (GObject *action, GtkWidget *from, gboolean muted)
{
  const LgFoundSurprise *found = g_object_get_data (action, "found");
  g_autoptr (LgConfig) config = lg_config_copy (lg_edits_get_config (from));
  LgTable *table = lg_config_find_table (config, found->table->name);

  if (table == NULL)
    return;
  (muted ? lg_table_mute_surprise : lg_table_unmute_surprise) (table, found->surprise);
  lg_edits_save (from, config, NULL, muted ? on_muted : on_unmuted);
}

static void
mute (GObject *action, GVariant *parameter, GtkWidget *from)
{
  set_muted (action, from, TRUE);
}

static void
unmute (GObject *action, GVariant *parameter, GtkWidget *from)
{
  set_muted (action, from, FALSE);
}

static void
on_remedy_answered (GObject *dialog, const char *response, GtkWidget *from)
{
  const LgFoundSurprise *found = g_object_get_data (dialog, "found");
  g_autoptr (LgConfig) config = lg_config_copy (lg_edits_get_config (from));
  LgTable *table = lg_config_find_table (config, found->table->name);

  if (g_str_equal (response, "confirm") && table != NULL
      && lg_table_add_remedy (table, found->surprise))
    lg_edits_save (from, config, NULL, on_remedy_added);
}

static void
ask_to_add_remedy (GObject *action, GVariant *parameter, GtkWidget *from)
{
  LgFoundSurprise *found = g_object_get_data (action, "found");
  const LgTable *table = lg_config_find_table (lg_edits_get_config (from), found->table->name);
  g_autoptr (LgRule) rule = table != NULL ? lg_surprise_make_rule (found->surprise, table) : NULL;
  g_autoptr (LgCheck) check =
      table != NULL ? lg_surprise_make_check (found->surprise, table) : NULL;
  g_autofree char *words = NULL;
  g_autofree char *body = NULL;
  AdwMessageDialog *dialog;

  if (rule == NULL && check == NULL)
    return;
  words = rule != NULL ? lg_item_describe_in ((LgItem){ rule }, table) : lg_check_describe (check);
  body = g_strjoin ("\n\n", words,
                    rule == NULL ? _ ("A file that breaks this rule stops its job.")
                    : rule->impact == LG_IMPACT_WARNING
                        ? _ ("Rows that break this rule get a warning.")
                        : _ ("Rows that break this rule are rejected."),
                    NULL);
  dialog = lg_question_new (from, rule != NULL ? _ ("Add This Rule?") : _ ("Add This File Rule?"),
                            body, _ ("_Add"), ADW_RESPONSE_SUGGESTED);
  attach (dialog, found);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_remedy_answered), from, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_stop_saved (GtkWidget *from, const GError *error)
{
  tell (from, error, _ ("From now on, a surprise in this table stops the job"));
}

static void
on_going_on_saved (GtkWidget *from, const GError *error)
{
  tell (from, error, _ ("Surprises in this table no longer stop the job"));
}

static void
set_stop (GSimpleAction *action, GVariant *state, GtkWidget *from)
{
  g_autoptr (LgConfig) config = lg_config_copy (lg_edits_get_config (from));
  LgTable *table = lg_config_find_table (config, g_object_get_data (G_OBJECT (action), "table"));
  gboolean stops = g_variant_get_boolean (state);

  if (table == NULL)
    return;
  lg_table_set_surprises_stop (table, stops);
  lg_edits_save (from, config, NULL, stops ? on_stop_saved : on_going_on_saved);
}

GAction *
lg_surprises_stop_action_new (GtkWidget *from, const LgTable *table)
{
  GSimpleAction *action = g_simple_action_new_stateful (
      "stop", NULL, g_variant_new_boolean (lg_table_get_surprises_stop (table)));

  g_object_set_data_full (G_OBJECT (action), "table", g_strdup (table->name), g_free);
  g_signal_connect_object (action, "change-state", G_CALLBACK (set_stop), from, 0);
  return G_ACTION (action);
}

const char *
lg_surprises_stop_get_label (void)
{
  return _ ("Stop the Job on Any Surprise");
}

static void
add_action (GActionGroup *group, const char *name, GCallback callback, GtkWidget *from,
            LgFoundSurprise *found)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new (name, NULL);

  attach (action, found);
  g_signal_connect_object (action, "activate", callback, from, 0);
  g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (action));
}

static char *
dup_mute_label (const LgSurprise *surprise, gboolean is_muted)
{
  if (is_muted)
    return g_strdup (_ ("Unmute"));
  if (surprise->column == NULL)
    return g_strdup (_ ("Mute This Kind of Surprise"));
  return surprise->others[0] != NULL ? g_strdup (_ ("Mute These Columns"))
                                     : g_strdup_printf (_ ("Mute “%s”"), surprise->column);
}

static const char *
find_remedy_label (const LgSurprise *surprise, const LgTable *table)
{
  g_autoptr (LgRule) rule = lg_surprise_make_rule (surprise, table);
  g_autoptr (LgCheck) check = lg_surprise_make_check (surprise, table);

  if (lg_table_has_remedy (table, surprise))
    return NULL;
  return rule != NULL ? _ ("Make It a Rule…") : check != NULL ? _ ("Make It a File Rule…") : NULL;
}

LgSurpriseActions
lg_surprise_actions_make (GtkWidget *from, LgFoundSurprise *found)
{
  const LgTable *table = lg_config_find_table (lg_edits_get_config (from), found->table->name);
  g_autoptr (GAction) stop = table != NULL ? lg_surprises_stop_action_new (from, table) : NULL;
  LgSurpriseActions actions = { 0 };

  if (table == NULL)
    return actions;
  actions.group = G_ACTION_GROUP (g_simple_action_group_new ());
  actions.is_muted = lg_table_mutes_surprise (table, found->surprise);
  actions.mute_label = dup_mute_label (found->surprise, actions.is_muted);
  actions.remedy_label = find_remedy_label (found->surprise, table);
  if (found->surprise->column == NULL || lg_table_find_column (table, found->surprise->column) >= 0)
    add_action (actions.group, "mute", actions.is_muted ? G_CALLBACK (unmute) : G_CALLBACK (mute),
                from, found);
  add_action (actions.group, "remedy", G_CALLBACK (ask_to_add_remedy), from, found);
  g_action_map_add_action (G_ACTION_MAP (actions.group), stop);
  return actions;
}

void
lg_surprise_actions_clear (LgSurpriseActions *actions)
{
  g_clear_object (&actions->group);
  g_clear_pointer (&actions->mute_label, g_free);
}
