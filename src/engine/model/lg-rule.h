/* Rules, guards and checks. A _new() function sets the configuration's defaults. */
#pragma once

#include "model/lg-record.h"

typedef struct
{
  gint64 count;   /* 0 if not set; beside a percentage, the least that this comes to */
  double percent; /* 0 if it is a count, or not set */
} LgThreshold;

/* Returns: the threshold in rows. A share of @total is rounded up, exactly, to at least one row.
 * One that is not set gives G_MAXINT64. */
gint64 lg_threshold_resolve (LgThreshold threshold, gint64 total);
gboolean lg_threshold_parse (const char *text, LgThreshold *threshold); /* "9", "2%, min. 9" */
char *lg_threshold_dup_text (LgThreshold threshold);

/* Open if both literal and column are NULL. */
typedef struct
{
  char *literal;
  char *column;
  gboolean inclusive;
} LgLimit;

/* What every rule has. A kind with settings of its own has a struct that starts with this. */
typedef struct
{
  char *code;
  char *name;
  char *description;
  gboolean enabled;
  const LgKind *kind;
  char *column;
  LgImpact impact;
  char *tag;
  char *message;
  GPtrArray *context;
  LgThreshold fail_at;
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

/* What every check has, likewise. */
typedef struct
{
  char *code;
  char *name;
  char *description;
  gboolean enabled;
  const LgKind *kind;
  LgImpact impact;
} LgCheck;

LgRule *lg_rule_new (const LgKind *kind, const char *code);
LG_DECLARE_RECORD (LgRule, lg_rule)

LG_DECLARE_NAMED_RECORD (LgGuard, lg_guard)

LgCheck *lg_check_new (const LgKind *kind, const char *code);
LG_DECLARE_RECORD (LgCheck, lg_check)

/* It does not look into SQL. */
void lg_rule_foreach_column (LgRule *rule, LgColumnNameFunc func, gpointer data);

/* Returns: whether @sql has @name as a word or a quoted identifier, in any case. */
gboolean lg_sql_mentions (const char *sql, const char *name);
