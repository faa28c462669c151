/* A project in the test's scratch folder, and jobs on it summed up in a line. JSON is written as
 * for lg_test_json(), and without its "format". */
#pragma once

#include "job/lg-job.h"
#include "lg-test-support.h"
#include "store/lg-project.h"

typedef struct
{
  char *path;
  LgRequest *request; /* of the next job; each job starts a fresh one */
  LgJob *job;         /* the latest */
  LgProject *reader;  /* kept open for queries, as reading the schema costs more than most */
  guint n_files;
} LgDesk;

LgDesk *lg_desk_new (const char *members);
void lg_desk_free (LgDesk *desk);
void lg_desk_import (LgDesk *desk, const char *members); /* replaces the configuration */
void lg_desk_amend (LgDesk *desk, const char *members);  /* merges into it */
LgProject *lg_desk_open (LgDesk *desk);

/* Adds an extract to the next job. */
void lg_desk_add (LgDesk *desk, const char *table, const char *csv);

/* Runs a job on @csv (nullable) and what was added.
 * Returns: (transfer full): the status; for each table "+added ~updated -deleted" if it has
 * changes; and its findings as RULE@ROW, or RULE@[KEY] for a stored row. If the job is refused,
 * "refused: MESSAGE". */
char *lg_desk_run (LgDesk *desk, LgMode mode, const char *csv);

/* Simulates the job, commits it, undoes it and saves it directly, and checks that the stored rows
 * are each time what they must be. Returns: (transfer full): the simulation, as lg_desk_run(). */
char *lg_desk_run_every_way (LgDesk *desk, const char *csv);

/* Returns: (transfer full) (nullable): the commit of the simulation @job. */
LgResult *lg_test_commit (LgProject *project, gint64 job, GError **error);

/* Makes the next job that of @source. */
void lg_desk_use_source (LgDesk *desk, const char *source);

/* Returns: (transfer full): the rows, joined by spaces, their cells by commas; null is "-". */
char *lg_desk_query (LgDesk *desk, const char *sql);

/* Returns: a table's part of the latest job's result. */
LgTableResult *lg_desk_get_table (LgDesk *desk, guint index);

#define lg_assert_test(desk, csv, expected)                                                        \
  lg_assert_text (lg_desk_run (desk, LG_MODE_TEST, csv), expected)
#define lg_assert_save(desk, csv, expected)                                                        \
  lg_assert_text (lg_desk_run (desk, LG_MODE_SAVE, csv), expected)
#define lg_assert_simulate(desk, csv, expected)                                                    \
  lg_assert_text (lg_desk_run (desk, LG_MODE_SIMULATION, csv), expected)
#define lg_assert_every_way(desk, csv, expected)                                                   \
  lg_assert_text (lg_desk_run_every_way (desk, csv), expected)
#define lg_assert_rows(desk, sql, expected) lg_assert_text (lg_desk_query (desk, sql), expected)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgDesk, lg_desk_free)
