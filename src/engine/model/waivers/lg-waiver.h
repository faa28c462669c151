/* Waivers: accepted exceptions to a rule, with a reason. */
#pragma once

#include "model/lg-config.h"

/* A waiver is about to end if its last day is at most so many days away. */
#define LG_WAIVER_NOTICE_DAYS 30

typedef struct
{
  char *code;
  char *rule;     /* a rule's code, required:COLUMN or lookup:COLUMN */
  GPtrArray *key; /* of the one row that it covers; empty for any row */
  char *value;    /* the one value that it covers, "" being the empty cell; NULL for any */
  char *reason;
  char *until; /* its last day, in UTC, as 2026-06-30; or NULL */
} LgWaiver;

LG_DECLARE_NAMED_RECORD (LgWaiver, lg_waiver)

/* In the order in which they need attention. */
typedef enum
{
  LG_WAIVER_ENDING,
  LG_WAIVER_ENDED,
  LG_WAIVER_UNUSED,
  LG_WAIVER_IN_FORCE,
  LG_N_WAIVER_STATES
} LgWaiverState;

/* Returns: NULL if there is none, also for a NULL @code. */
LgWaiver *lg_table_find_waiver (const LgTable *table, const char *code);

/* Refuses what is wrong with the waiver itself, or with waiving that kind of finding. A waiver may
 * outlive its rule, so that deleting a rule can be undone. */
gboolean lg_waiver_validate (const LgWaiver *waiver, const LgTable *table, GError **error);

/* Refuses a waiver that can cover nothing in @table as it is now. */
gboolean lg_waiver_check_fit (const LgWaiver *waiver, const LgTable *table, GError **error);

/* Returns: whether findings with the code @rule can be waived. */
gboolean lg_table_can_waive (const LgTable *table, const char *rule);

/* Returns: (nullable): the column whose values the findings with the code @rule show. */
const LgColumn *lg_table_find_waived_column (const LgTable *table, const char *rule);

/* Adds a copy of @waiver, in place of one that has its code or covers the same. Otherwise it gets
 * a code of its own. */
gboolean lg_table_put_waiver (LgTable *table, const LgWaiver *waiver, GError **error);

/* Carries a column's new name into the codes that waivers name. */
void lg_table_rename_in_waivers (LgTable *table, const char *from, const char *to);

/* Returns: the days from that of @now (microseconds since 1970) to the last: 0 on it, negative
 * after it, and G_MAXINT if there is none. */
int lg_waiver_count_days_left (const LgWaiver *waiver, gint64 now);

/* @last_count is how many findings it covered in the last job, or -1 if that is not known. */
LgWaiverState lg_waiver_get_state (const LgWaiver *waiver, const LgTable *table, gint64 now,
                                   gint64 last_count);

/* Returns: (transfer full): its rule, as findings name it for people. */
char *lg_waiver_dup_rule_name (const LgWaiver *waiver, const LgTable *table);

/* Returns: (transfer full): what it covers: “500” in row 17. */
char *lg_waiver_describe (const LgWaiver *waiver);
