/* Making, finding and moving the nodes of a condition whose root is a group. */
#pragma once

#include "model/lg-table.h"

/* A place among a group's children: before the one at @index. */
typedef struct
{
  LgCondition *group; /* NULL: nowhere */
  guint index;
} LgPlace;

/* A part is what the palette offers: one of these, or LG_PART_COLUMN and a column's name. The
 * groups are in the order of LgConditionKind. */
#define LG_N_GROUP_KINDS 3
#define LG_PART_COLUMN "column:"
#define LG_PART_DELETED "deleted"
extern const LgChoice lg_group_parts[LG_N_GROUP_KINDS + 1];

LgCondition *lg_tree_new_part (const char *part, const LgTable *table, gboolean for_guard);

/* Points a term at @column, and resets what does not suit that column's type. */
void lg_tree_set_column (LgCondition *term, const LgTable *table, const char *column);

/* Returns: (transfer container): the nodes in pre-order, as a job numbers them. */
GPtrArray *lg_tree_list (LgCondition *root);

/* Returns: the place of @node; nowhere for the root. */
LgPlace lg_tree_find (LgCondition *root, const LgCondition *node);

/* Returns: whether @node, in the tree or not, may go into @group: not into itself, nor too deep. */
gboolean lg_tree_can_enter (LgCondition *root, LgCondition *node, const LgCondition *group);

/* Puts @node at @place, which counts it where it is now, if it is in the tree. */
void lg_tree_put (LgCondition *root, LgCondition *node, LgPlace place);

typedef enum
{
  LG_TREE_STEP_UP,
  LG_TREE_STEP_DOWN,
  LG_TREE_STEP_OUT, /* after its group */
  LG_TREE_STEP_IN,  /* into the nearest group before it, or else after it */
} LgTreeStep;

/* Returns: where @step takes @node; nowhere if it cannot be made. */
LgPlace lg_tree_step (LgCondition *root, LgCondition *node, LgTreeStep step);
