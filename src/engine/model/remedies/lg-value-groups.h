/* A table's findings, by rule and value. */
#pragma once

#include "model/lg-result.h"

typedef struct
{
  gint64 count; /* those that are not waived */
  gint64 new;   /* of the count, if there was an earlier delivery */
  gint64 known; /* likewise */
  gint64 waived;
} LgStandings;

/* The findings of one rule on one value. */
typedef struct
{
  char *rule;
  char *column;
  char *value;      /* NULL for an empty cell */
  guint32 first;    /* the position of its first finding */
  GPtrArray *cells; /* the extract's spellings of the value, "" for an empty cell */
  LgStandings standings;
} LgValueGroup;

typedef struct _LgValueGroups LgValueGroups;

/* Visits every finding. @table has findings, and @rows (nullable) is from lg_job_list_rows().
 * Returns: (transfer full): NULL if cancelled. */
LgValueGroups *lg_value_groups_new (const LgTableResult *table, const LgListing *rows,
                                    GCancellable *cancellable, GError **error);
LgValueGroups *lg_value_groups_ref (LgValueGroups *groups);
void lg_value_groups_unref (LgValueGroups *groups);

/* Only rules and constraints about a column have groups.
 * Returns: (transfer none) (nullable) (element-type LgValueGroup): the commonest first. */
const GPtrArray *lg_value_groups_list (const LgValueGroups *groups, const char *rule);

/* Returns: (nullable) */
const LgValueGroup *lg_value_groups_find (const LgValueGroups *groups, const char *rule,
                                          const char *value);

/* Of one @rule, or with NULL of all. */
LgStandings lg_value_groups_get_standings (const LgValueGroups *groups, const char *rule);

/* Returns: (transfer full) (nullable): "2 new, 5 known, 1 waived", without the zeros. */
char *lg_standings_describe (LgStandings standings);

/* Returns: the column of the rows as read that holds the table's column @name; 0 if none does. */
guint lg_table_result_find_listed_column (const LgTableResult *table, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgValueGroups, lg_value_groups_unref)
