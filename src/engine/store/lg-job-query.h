/* Finding recorded jobs. Only those that are returned are parsed, so a query with a limit costs
 * the same however long the history is. */
#pragma once

#include "store/lg-history.h"

/* @outline has only the job's number, action, source, mode, status, reason, user, time and fate,
 * and its tables' names and files. */
typedef gboolean (*LgJobFilter) (const LgJobRecord *outline, gpointer data);

/* A member that is zero lets every job through. */
typedef struct
{
  const char *source;
  gboolean lacks_source;
  const char *table;  /* that it judged; see below */
  guint actions;      /* bits, as 1 << LG_ACTION_LOAD */
  guint statuses;     /* bits, as 1 << LG_STATUS_FAILED */
  LgMode mode;        /* LG_MODE_DEFAULT: any */
  gboolean in_effect; /* it saved, and is not undone */
  gboolean kept;      /* it is not pruned */
  gint64 run;         /* the jobs of that Run All, and their commits */
  gint64 after;
  gint64 before;
  LgJobFilter filter; /* is asked last, in the order of the answer */
  gpointer filter_data;
  gboolean oldest_first;
  guint limit;
} LgJobQuery;

/* The jobs of a table are looked for among those that are kept, those that left one of its
 * deliveries, and each source's last.
 * Returns: (transfer full) (element-type LgJobRecord): newest first, unless asked otherwise. */
GPtrArray *lg_history_find (LgProject *project, const LgJobQuery *query, GError **error);

/* Returns: the first job that lg_history_find() would give without a filter, 0 if there is none,
 * or -1. */
gint64 lg_history_find_id (LgProject *project, const LgJobQuery *query, GError **error);

/* Returns: (transfer full) (element-type utf8): the sources that have a job, the latest first. */
GPtrArray *lg_history_list_sources (LgProject *project, GError **error);

/* A Run All is one entry of the history, in the place of its last job or commit.
 * Returns: (transfer full) (element-type LgJobRecord): the last job of each of @limit entries
 * that end before the job @before (0: any), newest first. */
GPtrArray *lg_history_list_entries (LgProject *project, gint64 before, guint limit, GError **error);

/* Returns: (transfer full) (element-type LgJobRecord): the latest simulation and those that ran
 * with it, oldest first, while they can be committed; else none. */
GPtrArray *lg_history_list_waiting (LgProject *project, GError **error);

/* A simulation's file or a guard log. */
typedef struct
{
  char *job;
  char *source; /* or NULL */
  char *path;
} LgJobOutput;

/* Returns: (transfer full) (element-type LgJobOutput): what @jobs (gint64) wrote, and the jobs that
 * are not pruned. */
GPtrArray *lg_history_list_outputs (LgProject *project, const GArray *jobs, GError **error);

/* Returns: (transfer full) (element-type LgJobRecord): the job before @result that judged the same
 * source's rows, or none. */
GPtrArray *lg_history_find_previous (LgProject *project, const LgResult *result, GError **error);
