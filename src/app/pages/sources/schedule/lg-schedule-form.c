#include "pages/sources/schedule/lg-schedule-form.h"

#include <glib/gi18n-lib.h>

#include "pages/sources/schedule/lg-timer-row.h"
#include "widgets/lg-basics.h"

#define LONGEST_MONTH 31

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
  g_signal_connect (lg_form_reshapes (lg_form_add_choice (form, _ ("How Often"), lg_periods, 0,
                                                          &schedule->every)),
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
  lg_form_add_switch (
      form, _ ("Only Updated Rows"),
      _ ("Its queries extract only rows updated since its last load. Choose the timestamp under "
         "Dataset."),
      &source->incremental);
}
