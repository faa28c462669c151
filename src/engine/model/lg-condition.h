/* A tree of groups and terms, as in row rules, guards and ordinals. */
#pragma once

#include "model/lg-operator.h"

#define LG_MAX_GROUP_DEPTH 20

typedef struct
{
  const LgOperator *op;
  GPtrArray *values; /* literals, as text; never NULL */
  char *other;       /* a column, instead of values */
  gboolean match_case;
} LgTest;

typedef enum
{
  LG_CONDITION_ALL,
  LG_CONDITION_ANY,
  LG_CONDITION_NONE,
  LG_CONDITION_TERM,    /* column, test */
  LG_CONDITION_CHANGE,  /* guards: column, and old_test, new_test or both */
  LG_CONDITION_CHANGED, /* guards: column */
  LG_CONDITION_DELETED, /* guards */
} LgConditionKind;

typedef struct
{
  LgConditionKind kind;
  GPtrArray *children; /* LgCondition; empty unless it is a group */
  char *column;
  LgTest *test;
  LgTest *old_test;
  LgTest *new_test;
} LgCondition;

LgTest *lg_test_new (const LgOperator *op);
void lg_test_free (LgTest *test);

LgCondition *lg_condition_new (LgConditionKind kind);
LgCondition *lg_condition_copy (const LgCondition *condition);
void lg_condition_free (LgCondition *condition);

static inline gboolean
lg_condition_is_group (const LgCondition *condition)
{
  return condition->kind <= LG_CONDITION_NONE;
}

/* Returns: whether a guard with @condition (nullable) is given deleted rows too. */
gboolean lg_condition_sees_deletions (const LgCondition *condition);

/* Is given each place that names a column, and may replace the name. */
typedef void (*LgColumnNameFunc) (char **name, gpointer data);

/* @condition may be NULL. */
void lg_condition_foreach_column (LgCondition *condition, LgColumnNameFunc func, gpointer data);

/* Gives a literal's canonical value in a column of @type. ${Now.DateUtc} and its like are taken at
 * @now, in microseconds since 1970. An integer column's literals may have a fraction. */
gboolean lg_literal_resolve (const char *literal, LgType type, gint64 now, LgArena *arena,
                             LgCell *value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgTest, lg_test_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgCondition, lg_condition_free)
