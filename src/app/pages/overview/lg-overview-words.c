#include "pages/overview/lg-overview-words.h"

#include <glib/gi18n-lib.h>

#include "core/lg-job-words.h"
#include "core/lg-time-text.h"
#include "model/results/lg-verdict.h"
#include "views/lg-run-figures.h"
#include "widgets/lg-setting-words.h"

static void
lead_to (LgOverviewLine *line, const char *page, GVariant *argument)
{
  line->action = "win.go";
  line->target = g_variant_new ("(smv)", page, argument);
}

static void
lead_to_job (LgOverviewLine *line, const LgResult *job)
{
  lead_to (line, "jobs", g_variant_new_parsed ("{'job': <%x>}", job->job));
}

static void
lead_to_unseen (LgOverviewLine *line, const LgConcern *concern)
{
  gint64 last = concern->job->job;

  line->action = "overview.see-runs";
  line->target = g_variant_new ("(xx)", concern->kind == LG_CONCERN_MISSED ? 0 : last, last);
}

static void
lead_to_run (LgOverviewLine *line, gint64 run)
{
  lead_to (line, "jobs", g_variant_new_parsed ("{'run': <%x>}", run));
}

static void
lead_to_source (LgOverviewLine *line, const char *source)
{
  lead_to (line, "sources", g_variant_new_parsed ("{'source': <%s>}", source));
}

static void
lead_to_rules (LgOverviewLine *line, const char *table, const char *kind)
{
  lead_to (line, "rules", g_variant_new_parsed ("{'table': <%s>, 'show': <%s>}", table, kind));
}

static char *
dup_concern_title (const LgConcern *concern)
{
  const char *subject = concern->subject;
  guint n = concern->count;

  switch (concern->kind)
    {
    case LG_CONCERN_STOPPED:
      /* Every other page shows such a job as skipped. */
      if (concern->job->status == LG_STATUS_SKIPPED)
        return g_strdup_printf (_ ("“%s” was skipped, because its job was stopped"), subject);
      return g_strdup_printf (_ ("The last job of “%s” was stopped"), subject);
    case LG_CONCERN_FAILED:
      return g_strdup_printf (_ ("The last job of “%s” failed"), subject);
    case LG_CONCERN_MISSED:
      return g_strdup_printf (ngettext ("%u earlier scheduled run did not go through",
                                        "%u earlier scheduled runs did not go through", n),
                              n);
    case LG_CONCERN_WAITING:
      return subject != NULL
                 ? g_strdup_printf (_ ("A simulation of “%s” is waiting to be committed"), subject)
                 : g_strdup_printf (
                     ngettext ("A simulation of %u source is waiting to be committed",
                               "A simulation of %u sources is waiting to be committed", n),
                     n);
    case LG_CONCERN_SURPRISES:
      return g_strdup_printf (ngettext ("The last extract of “%s” has %u surprise",
                                        "The last extract of “%s” has %u surprises", n),
                              subject, n);
    case LG_CONCERN_UNGUARDED_BY_HAND:
      return g_strdup (_ ("Guards are off for jobs without a source"));
    case LG_CONCERN_UNGUARDED_SOURCE:
      return g_strdup_printf (_ ("Guards are off for the source “%s”"), subject);
    case LG_CONCERN_GUARDS_OFF:
      return g_strdup_printf (
          ngettext ("%u guard of “%s” is switched off", "%u guards of “%s” are switched off", n), n,
          subject);
    case LG_CONCERN_WAIVERS_ENDED:
      return g_strdup_printf (
          ngettext ("%u waiver of “%s” has ended", "%u waivers of “%s” have ended", n), n, subject);
    case LG_CONCERN_WAIVERS_ENDING:
    default:
      return g_strdup_printf (
          ngettext ("%u waiver of “%s” ends soon", "%u waivers of “%s” end soon", n), n, subject);
    }
}

static void
add_concern (LgOverviewList *list, const LgConcern *concern)
{
  g_autofree char *title = dup_concern_title (concern);
  g_autofree char *detail = concern->detail != NULL ? lg_message_reword (concern->detail) : NULL;
  g_autofree char *time = concern->job != NULL ? lg_job_dup_time (concern->job) : NULL;
  LgOverviewLine line = { LG_TONE_WARNING, .title = title, .detail = detail, .aside = time };

  switch (concern->kind)
    {
    case LG_CONCERN_STOPPED:
    case LG_CONCERN_FAILED:
    case LG_CONCERN_MISSED:
      line.tone = concern->kind == LG_CONCERN_MISSED ? LG_TONE_WARNING : LG_TONE_BAD;
      if (concern->is_unseen)
        lead_to_unseen (&line, concern);
      else
        lead_to_job (&line, concern->job);
      break;
    case LG_CONCERN_WAITING:
      line.tone = LG_TONE_NEUTRAL;
      if (concern->count > 1)
        lead_to_run (&line, concern->job->batch);
      else
        lead_to_job (&line, concern->job);
      break;
    case LG_CONCERN_SURPRISES:
      lead_to_job (&line, concern->job);
      break;
    case LG_CONCERN_UNGUARDED_BY_HAND:
      line.detail = _ ("No guard can stop a file that you load by hand.");
      line.action = "win.preferences";
      break;
    case LG_CONCERN_UNGUARDED_SOURCE:
      line.detail = _ ("No guard can stop its loads.");
      lead_to_source (&line, concern->subject);
      break;
    case LG_CONCERN_GUARDS_OFF:
      lead_to_rules (&line, concern->subject, "guards");
      break;
    case LG_CONCERN_WAIVERS_ENDED:
    case LG_CONCERN_WAIVERS_ENDING:
    default:
      lead_to_rules (&line, concern->subject, "waivers");
    }
  lg_overview_list_add (list, &line);
}

void
lg_overview_show_concerns (LgOverviewList *list, const LgOverview *overview)
{
  for (guint i = 0; i < overview->concerns->len; i++)
    add_concern (list, overview->concerns->pdata[i]);
  if (overview->concerns->len == 0)
    lg_overview_list_add (
        list, &(LgOverviewLine){ LG_TONE_GOOD, .title = _ ("Nothing needs your attention") });
  lg_overview_list_finish (list);
}

static char *
dup_last_result (const LgJobRecord *last)
{
  g_autofree char *time = last != NULL ? lg_job_dup_time (last->result) : NULL;

  return last != NULL ? g_strjoin (" · ", lg_job_get_kind (last), time, NULL)
                      : g_strdup (_ ("Has not run yet"));
}

static char *
dup_next_run (const LgSourceState *source)
{
  g_autoptr (GDateTime) moment = g_date_time_new_from_unix_utc (source->next_run / G_USEC_PER_SEC);
  g_autofree char *time = lg_time_dup_text (moment);

  return g_strdup_printf (source->is_due ? _ ("Due since %s") : _ ("Next run %s"), time);
}

static void
add_source (LgOverviewList *list, const LgSourceState *source)
{
  g_autofree char *last = dup_last_result (source->last);
  g_autofree char *next = source->next_run != 0 ? dup_next_run (source) : NULL;
  g_autofree char *detail = g_strjoin ("\n", last, next, NULL);
  LgOverviewLine line = { .title = source->name, .detail = detail };

  if (source->last != NULL)
    {
      line.tone = lg_tone_for_result (source->last->result);
      line.aside = _ (lg_result_get_ending (source->last->result)->label);
      lead_to_job (&line, source->last->result);
    }
  else
    {
      line.icon_name = "folder-download-symbolic";
      lead_to_source (&line, source->name);
    }
  lg_overview_list_add (list, &line);
}

void
lg_overview_show_sources (LgOverviewList *list, const LgOverview *overview)
{
  for (guint i = 0; i < overview->sources->len; i++)
    add_source (list, overview->sources->pdata[i]);
  if (overview->sources->len == 0)
    {
      LgOverviewLine line = {
        .icon_name = "folder-download-symbolic",
        .title = _ ("No sources yet"),
        .detail = _ ("Add one for a file or query that comes again and again."),
      };

      lead_to (&line, "sources", NULL);
      lg_overview_list_add (list, &line);
    }
  lg_overview_list_finish (list);
}

static void
add_job (LgOverviewList *list, const LgJobRecord *record)
{
  g_autofree char *title = lg_job_dup_listed_title (record);
  g_autofree char *state = dup_last_result (record);
  g_autofree char *verdict = lg_result_dup_verdict (record->result);
  g_autofree char *detail = g_strjoin ("\n", state, verdict, NULL);
  LgOverviewLine line = { lg_tone_for_result (record->result), .title = title, .detail = detail };

  lead_to_job (&line, record->result);
  lg_overview_list_add (list, &line);
}

static void
add_run (LgOverviewList *list, const LgRecordedRun *run)
{
  g_autofree char *title = lg_run_dup_title (run);
  g_autofree char *time = lg_run_dup_time (run);
  g_autofree char *verdict = lg_run_summary_dup_verdict (run->summary);
  g_autofree char *detail = g_strdup_printf ("%s · %s\n%s", lg_run_get_kind (run), time, verdict);
  LgOverviewLine line = { lg_tone_for_run (run->summary), .title = title, .detail = detail };

  lead_to_run (&line, run->id);
  lg_overview_list_add (list, &line);
}

void
lg_overview_show_recent (LgOverviewList *list, const LgOverview *overview)
{
  for (guint i = 0; i < overview->recent->len; i++)
    if (overview->runs->pdata[i] != NULL)
      add_run (list, overview->runs->pdata[i]);
    else
      add_job (list, overview->recent->pdata[i]);
  if (overview->recent->len == 0)
    lg_overview_list_add (list, &(LgOverviewLine){
                                    .icon_name = "view-list-bullet-symbolic",
                                    .title = _ ("No jobs yet"),
                                    .detail = _ ("Each check and each load is recorded here."),
                                });
  lg_overview_list_finish (list);
}
