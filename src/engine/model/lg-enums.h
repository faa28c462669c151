/* The closed lists of the configuration and results, with their names and labels. */
#pragma once

#include <glib.h>

/* From mildest to hardest. */
typedef enum
{
  LG_IMPACT_WARNING,
  LG_IMPACT_REMOVE_VALUE,
  LG_IMPACT_REMOVE_ROW,
  LG_IMPACT_REMOVE_COLUMN,
  LG_IMPACT_REMOVE_TABLE,
  LG_IMPACT_FAIL_JOB,
} LgImpact;

typedef enum
{
  LG_MODE_DEFAULT,
  LG_MODE_TEST,
  LG_MODE_SIMULATION,
  LG_MODE_SAVE,
} LgMode;

typedef enum
{
  LG_STRATEGY_DEFAULT,
  LG_STRATEGY_MERGE,
  LG_STRATEGY_UPDATE,
  LG_STRATEGY_DELETE,
  LG_STRATEGY_REPLACE,
  LG_STRATEGY_DELETE_LOCAL,
  LG_STRATEGY_UNSUBSCRIBE,
  LG_STRATEGY_BULK_MERGE,
  LG_STRATEGY_REPOINT,
} LgStrategy;

/* Where in a job a transform runs. */
typedef enum
{
  LG_POINT_RAW,
  LG_POINT_MAPPED,
  LG_POINT_UPDATED,
} LgPoint;

typedef enum
{
  LG_DUPLICATES_KEEP_FIRST,
  LG_DUPLICATES_KEEP_LAST,
  LG_DUPLICATES_REJECT_ALL,
} LgDuplicates;

typedef enum
{
  LG_STATUS_PASSED,
  LG_STATUS_PARTIAL,
  LG_STATUS_SKIPPED,
  LG_STATUS_FAILED,
} LgStatus;

typedef enum
{
  LG_RULE_PASSED,
  LG_RULE_VIOLATED,
  LG_RULE_NOT_RUN,
  LG_RULE_ERROR,
} LgRuleStatus;

typedef enum
{
  LG_CATEGORY_STRUCTURE,  /* structure: and key: codes */
  LG_CATEGORY_CONSTRAINT, /* type:, required:, unique:, lookup:, reference:, parent_rejected: */
  LG_CATEGORY_RULE,
  LG_CATEGORY_CHECK,
  LG_CATEGORY_GUARD,
} LgCategory;

typedef enum
{
  LG_STAGE_READ,
  LG_STAGE_TRANSFORM,
  LG_STAGE_TYPES,
  LG_STAGE_MATCH,
  LG_STAGE_RULES,
  LG_STAGE_CHANGES,
  LG_STAGE_GUARDS,
  LG_STAGE_OUTCOME,
  LG_N_STAGES
} LgStage;

typedef enum
{
  LG_STAGE_SKIPPED,
  LG_STAGE_DONE,
  LG_STAGE_STOPPED, /* it failed the job */
} LgStageStatus;

typedef enum
{
  LG_CHANGE_ADDED,
  LG_CHANGE_UPDATED,
  LG_CHANGE_DELETED,
} LgChangeKind;

typedef enum
{
  LG_ACTION_LOAD,
  LG_ACTION_VALIDATE, /* of stored rows */
  LG_ACTION_EDIT,     /* by hand */
  LG_ACTION_COMMIT,
  LG_ACTION_BASELINE,
  LG_ACTION_CHECK, /* in the window, and recorded afterwards */
} LgAction;

/* A table of these is indexed by its enum, and ends with a NULL name. */
typedef struct
{
  const char *name;        /* in JSON and on the command line */
  const char *label;       /* marked with N_() */
  const char *explanation; /* one line, marked with N_(); or NULL */
} LgChoice;

extern const LgChoice lg_impacts[], lg_modes[], lg_strategies[], lg_duplicates[], lg_statuses[],
    lg_rule_statuses[], lg_categories[], lg_stages[], lg_stage_statuses[], lg_change_kinds[],
    lg_actions[], lg_points[];

/* Returns: the enum value with this name, or -1. */
int lg_choice_find (const LgChoice *choices, const char *name);

/* Returns: (transfer full): the names, joined by commas, for a message. */
char *lg_choice_dup_names (const LgChoice *choices);
