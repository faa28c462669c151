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
  guint n_files;
} LgDesk;

LgDesk *lg_desk_new (const char *members);
void lg_desk_free (LgDesk *desk);
void lg_desk_import (LgDesk *desk, const char *members);
LgProject *lg_desk_open (LgDesk *desk);

/* Adds an extract to the next job. */
void lg_desk_add (LgDesk *desk, const char *table, const char *csv);

/* Runs a job on @csv (nullable) and what was added.
 * Returns: (transfer full): the status; for each table "+added ~updated -deleted" if it has
 * changes; and its findings as RULE@ROW, or RULE@[KEY] for a stored row. If the job is refused,
 * "refused: MESSAGE". */
char *lg_desk_run (LgDesk *desk, LgMode mode, const char *csv);

/* Returns: (transfer full): the rows, joined by spaces, their cells by commas; null is "-". */
char *lg_desk_query (LgDesk *desk, const char *sql);

/* Returns: a table's part of the latest job's result. */
LgTableResult *lg_desk_get_table (LgDesk *desk, guint index);

#define lg_assert_text(expression, expected)                                                       \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *actual_ = (expression);                                                       \
    g_assert_cmpstr (actual_, ==, (expected));                                                     \
  }                                                                                                \
  G_STMT_END

#define lg_assert_test(desk, csv, expected)                                                        \
  lg_assert_text (lg_desk_run (desk, LG_MODE_TEST, csv), expected)
#define lg_assert_save(desk, csv, expected)                                                        \
  lg_assert_text (lg_desk_run (desk, LG_MODE_SAVE, csv), expected)
#define lg_assert_simulate(desk, csv, expected)                                                    \
  lg_assert_text (lg_desk_run (desk, LG_MODE_SIMULATION, csv), expected)
#define lg_assert_rows(desk, sql, expected) lg_assert_text (lg_desk_query (desk, sql), expected)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgDesk, lg_desk_free)
