/* Rules, guards and checks. Each struct owns its fields; arrays are never NULL, and those of names
 * hold strings. A _new() function sets the configuration's defaults. */
#pragma once

#include "model/lg-condition.h"
#include "model/lg-enums.h"

typedef struct
{
  gint64 count;   /* 0 if it is a percentage, or not set */
  double percent; /* 0 if it is a count, or not set */
} LgThreshold;

/* Returns: the threshold in rows. A share of @total is rounded up, exactly, to at least one row.
 * One that is not set gives G_MAXINT64. */
gint64 lg_threshold_resolve (LgThreshold threshold, gint64 total);
gboolean lg_threshold_parse (const char *text, LgThreshold *threshold); /* "100" or "2%" */
char *lg_threshold_dup_text (LgThreshold threshold);

/* Open if both literal and column are NULL. */
typedef struct
{
  char *literal;
  char *column;
  gboolean inclusive;
} LgLimit;

typedef struct
{
  char *code;
  char *name;
  char *description;
  gboolean enabled;
  LgRuleKind kind;
  char *column;
  LgImpact impact;
  char *tag;
  char *message;
  GPtrArray *context;
  LgThreshold fail_at;

  LgEmptyMode empty_mode; /* not_empty */
  LgLimit min;            /* range */
  LgLimit max;
  char *pattern;          /* pattern */
  GPtrArray *columns;     /* columns_exist */
  LgCondition *condition; /* row */
  gboolean invalid_when;  /* else the condition is valid_when */
  gboolean nulls_fail;
  char *sql; /* sql: its invalid_when */
  GPtrArray *group_by;
  gboolean stop;
} LgRule;

typedef struct
{
  char *code;
  char *name;
  char *description;
  char *message;
  gboolean enabled;
  LgThreshold threshold;
  gboolean reject_below_threshold;
  LgCondition *when;
} LgGuard;

typedef struct
{
  char *code;
  char *name;
  char *description;
  gboolean enabled;
  LgCheckKind kind;
  LgImpact impact;

  double min_percent; /* row_count */
  char *column;       /* null_increase, fresh */
  gint64 tolerance;   /* null_increase */
  char *time_zone;    /* fresh */
  GPtrArray *columns; /* no_duplicates */
  char *created;      /* timestamps */
  char *updated;
} LgCheck;

LgRule *lg_rule_new (LgRuleKind kind, const char *code);
LgRule *lg_rule_copy (const LgRule *rule);
void lg_rule_free (LgRule *rule);

/* Returns: whether such a rule tests its `column`. For the others it only says what to mark. */
gboolean lg_rule_kind_tests_column (LgRuleKind kind);

LgGuard *lg_guard_new (const char *code);
LgGuard *lg_guard_copy (const LgGuard *guard);
void lg_guard_free (LgGuard *guard);

LgCheck *lg_check_new (LgCheckKind kind, const char *code);
LgCheck *lg_check_copy (const LgCheck *check);
void lg_check_free (LgCheck *check);

/* They do not look into SQL. */
void lg_rule_foreach_column (LgRule *rule, LgColumnNameFunc func, gpointer data);
void lg_check_foreach_column (LgCheck *check, LgColumnNameFunc func, gpointer data);

/* Returns: whether @sql has @name as a word or a quoted identifier, in any case. */
gboolean lg_sql_mentions (const char *sql, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgRule, lg_rule_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgGuard, lg_guard_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgCheck, lg_check_free)
