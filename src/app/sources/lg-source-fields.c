#include "sources/lg-source-fields.h"

#include <glib/gi18n-lib.h>

#include "sources/lg-connections.h"
#include "sources/lg-row-parts.h"
#include "sources/schedule/lg-timer-row.h"
#include "widgets/lg-basics.h"

#define QUERY_HEIGHT 150
#define LONGEST_MONTH 31

static void
on_new_connection_clicked (GtkWidget *button)
{
  lg_edit_connection (button, NULL);
}

static void
on_edit_connection_clicked (GtkWidget *button, const LgInput *input)
{
  lg_edit_connection (button, input->connection);
}

static void
add_connection (LgForm *form, const LgConfig *config, LgInput *input)
{
  const LgConnection *chosen = lg_config_find_connection (config, input->connection);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  GtkWidget *add = g_object_new (GTK_TYPE_BUTTON, "label", _ ("New Connection…"), "valign",
                                 GTK_ALIGN_CENTER, NULL);
  GtkWidget *row;

  for (guint i = 0; i < config->connections->len; i++)
    g_ptr_array_add (names, ((LgConnection *) config->connections->pdata[i])->name);
  if (names->len == 0)
    row = lg_form_add_row (form, _ ("Connection"), _ ("Add the database that the query runs on."));
  else
    row = lg_form_reshapes (lg_form_add_name (
        form, _ ("Connection"), names, chosen == NULL ? _ ("None") : NULL, &input->connection));
  if (chosen != NULL)
    {
      adw_action_row_set_subtitle (ADW_ACTION_ROW (row),
                                   chosen->address != NULL ? chosen->address
                                                           : _ ("No address in this project yet"));
      g_signal_connect (
          lg_row_add_button (row, "document-edit-symbolic", _ ("Edit the Connection")), "clicked",
          G_CALLBACK (on_edit_connection_clicked), input);
    }
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), add);
  g_signal_connect (add, "clicked", G_CALLBACK (on_new_connection_clicked), NULL);
}

GtkWidget *
lg_form_add_query (LgForm *form, const LgConfig *config, LgInput *input)
{
  GtkWidget *view;

  add_connection (form, config, input);
  view = lg_form_add_sql (form, _ ("Query"), config, lg_config_find_table (config, input->table),
                          &input->query);
  g_object_set (gtk_widget_get_parent (view), "height-request", QUERY_HEIGHT, "margin-top", 8,
                NULL);
  lg_form_add_note (form, _ ("One SELECT in the database’s own SQL. Its fields match the table’s "
                             "columns by name."));
  return view;
}

/* The identifier means nothing without a subject, so it comes and goes with it. */
static void
on_subject_changed (GtkEditable *subject, GtkWidget *identifier)
{
  gboolean has_subject = *gtk_editable_get_text (subject) != '\0';

  gtk_widget_set_visible (identifier, has_subject);
  if (!has_subject)
    adw_combo_row_set_selected (ADW_COMBO_ROW (identifier), 0);
}

void
lg_form_add_dataset (LgForm *form, const LgTable *table, LgDataset *dataset)
{
  guint types = 1U << LG_TYPE_DATETIME;
  g_autoptr (GPtrArray) timestamps = lg_table_list_columns (table, types);
  GtkWidget *subject, *identifier;

  lg_form_reshapes (
      lg_form_add_choice (form, _ ("Kind of Rows"), lg_dataset_types, 0, &dataset->type));
  if (dataset->type != LG_DATASET_PLAIN || dataset->created != NULL)
    lg_form_add_column (form, _ ("Created Timestamp"), table, types, _ ("None"), &dataset->created);
  lg_form_add_column (form, _ ("Updated Timestamp"), table, types, _ ("None"), &dataset->updated);
  if (timestamps->len == 0)
    lg_form_add_note (form,
                      _ ("A timestamp is a column of dates with times, and this table has none."));

  lg_form_add_group (form, NULL, NULL);
  subject = lg_form_add_text (form, _ ("Subject, Such As Contacts (Optional)"), &dataset->subject);
  identifier = lg_form_add_column (form, _ ("Shared Identifier"), table, 0, _ ("None"),
                                   &dataset->identifier);
  lg_form_add_note (form,
                    _ ("Datasets about one subject share its identifier, and no other field."));
  gtk_widget_set_visible (identifier, dataset->subject != NULL);
  g_signal_connect_object (subject, "changed", G_CALLBACK (on_subject_changed), identifier, 0);
}

char *
lg_dataset_dup_summary (const LgDataset *dataset)
{
  const char *kind = _ (lg_dataset_types[dataset->type].label);

  if (dataset->subject != NULL)
    /* Translators: Events about “contacts”. */
    return g_strdup_printf (_ ("%s about “%s”"), kind, dataset->subject);
  return g_strdup (dataset->type != LG_DATASET_PLAIN ? kind : _ ("Timestamps and subject, if any"));
}

static void
on_day_changed (GtkSpinButton *spin, LgSchedule *schedule)
{
  schedule->day = gtk_spin_button_get_value_as_int (spin);
  lg_form_changed (GTK_WIDGET (spin), spin);
}

static void
add_day (LgForm *form, LgSchedule *schedule)
{
  GtkWidget *row =
      lg_form_add_row (form, _ ("Day of the Month"), _ ("A shorter month uses its last."));
  GtkWidget *spin = gtk_spin_button_new_with_range (1, LONGEST_MONTH, 1);

  g_object_set (spin, "value", (double) schedule->day, "valign", GTK_ALIGN_CENTER, NULL);
  lg_set_accessible_name (spin, _ ("Day of the Month"));
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), spin);
  g_signal_connect (spin, "value-changed", G_CALLBACK (on_day_changed), schedule);
}

/* The user means this computer's clock, though a schedule's own default is UTC. */
static void
on_period_chosen (GtkWidget *row, GParamSpec *pspec, LgSchedule *schedule)
{
  g_autoptr (GTimeZone) local = g_time_zone_new_local ();

  if (schedule->every == LG_EVERY_NEVER)
    {
      g_clear_pointer (&schedule->at, g_free);
      g_clear_pointer (&schedule->time_zone, g_free);
      schedule->weekday = 0;
      schedule->day = 1;
    }
  else if (schedule->at == NULL && schedule->time_zone == NULL)
    {
      schedule->at = g_strdup ("06:00");
      schedule->time_zone = g_strdup (g_time_zone_get_identifier (local));
      if (!lg_schedule_validate (schedule, NULL))
        g_clear_pointer (&schedule->time_zone, g_free);
    }
  lg_form_changed (row, NULL);
}

void
lg_form_add_schedule (LgForm *form, LgSession *session, LgSource *source)
{
  LgSchedule *schedule = source->schedule;

  lg_form_add_group (form, _ ("Schedule"), NULL);
  g_signal_connect (
      lg_form_reshapes (lg_form_add_choice (form, _ ("Extract"), lg_periods, 0, &schedule->every)),
      "notify::selected", G_CALLBACK (on_period_chosen), schedule);
  if (schedule->every == LG_EVERY_WEEK)
    lg_form_add_choice (form, _ ("Day of the Week"), lg_weekdays, 0, &schedule->weekday);
  if (schedule->every == LG_EVERY_MONTH)
    add_day (form, schedule);
  if (schedule->every != LG_EVERY_NEVER)
    {
      lg_form_add_text (form,
                        schedule->every == LG_EVERY_HOUR
                            ? _ ("Time, of Which Only the Minutes Count")
                            : _ ("Time, Such As 06:30"),
                        &schedule->at);
      lg_form_add_text (form, _ ("Time Zone, Such As Europe/Paris (empty: UTC)"),
                        &schedule->time_zone);
      lg_form_add (form, lg_timer_row_new (session));
    }
  lg_form_add_switch (form, _ ("Only Updated Rows"),
                      _ ("Its queries extract only rows updated since its last saved job. Choose "
                         "the timestamp under Dataset."),
                      &source->incremental);
}
