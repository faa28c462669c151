/* The state of a project at a glance: what needs attention, its sources and its latest jobs. */
#pragma once

#include "job/recorded/lg-recorded-run.h"

#define LG_OVERVIEW_N_RECENT 5

/* The most urgent first. */
typedef enum
{
  LG_CONCERN_STOPPED, /* by a guard or rule; no later job has taken its place */
  LG_CONCERN_FAILED,  /* the same, by an error */
  LG_CONCERN_MISSED,  /* scheduled runs that ended either way, and were followed by others unseen */
  LG_CONCERN_WAITING, /* for its commit */
  LG_CONCERN_SURPRISES,
  LG_CONCERN_UNGUARDED_BY_HAND, /* jobs without a source */
  LG_CONCERN_UNGUARDED_SOURCE,
  LG_CONCERN_GUARDS_OFF, /* of a table */
  LG_CONCERN_WAIVERS_ENDED,
  LG_CONCERN_WAIVERS_ENDING,
} LgConcernKind;

/* Something that needs attention. */
typedef struct
{
  LgConcernKind kind;
  LgResult *job;      /* of the first five kinds; the last that was missed, the first that waits */
  gboolean is_unseen; /* that job is a scheduled run that nobody has looked at */
  char *subject;      /* the source or table; NULL if it is about neither */
  guint count;        /* of the runs, simulations, surprises, guards or waivers */
  char *detail;       /* for people: the cause, the changes or the names; or NULL */
} LgConcern;

typedef struct
{
  char *name;
  LgJobRecord *last; /* its latest job that is no check; or NULL */
  gint64 next_run;   /* in microseconds since 1970; 0 without a schedule */
  gboolean is_due;   /* that time has come, and it has not run */
} LgSourceState;

typedef struct
{
  GPtrArray *concerns; /* LgConcern, in the order of their kinds */
  GPtrArray *sources;  /* LgSourceState, in the configuration's order */
  GPtrArray *recent;   /* LgJobRecord, newest first; of a Run All, only its last */
  GPtrArray *runs;     /* for each of those, its LgRecordedRun or NULL */
} LgOverview;

/* It blocks, but no longer for a long history than for a short one.
 * @now is in microseconds since 1970. */
LgOverview *lg_overview_load (LgProject *project, const LgConfig *config, gint64 now,
                              GError **error);
void lg_overview_free (LgOverview *overview);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgOverview, lg_overview_free)
