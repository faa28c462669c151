/* One entity as a job leaves it: a main row and its sub-objects, each with what happened to it. */
#pragma once

#include "model/lg-result.h"
#include "store/lg-project.h"

/* It owns its fields, but for the table. Values are as people see them, and NULL for null. */
typedef struct
{
  const LgTable *table;
  char *key;             /* its parts, joined by commas */
  GPtrArray *values;     /* one for each column; of a deleted row, those that it had */
  GPtrArray *old_values; /* NULL unless it is updated */
  gboolean is_changed;
  LgChangeKind kind;      /* if it is changed */
  gboolean is_derived;    /* the job has no record for it */
  char *cause;            /* NULL if its record says it all */
  gboolean moves_away;    /* to another entity */
  gboolean is_asked_for;  /* the row whose entity this is */
  GPtrArray *sub_objects; /* LgEntityRow, their tables in the order of lg_config_list_by_entity() */
} LgEntityRow;

/* Returns: whether a table's changes in @result are to rows that can have a parent or sub-objects.
 */
gboolean lg_entity_can_gather (const LgConfig *config, const LgTableResult *result);

/* Gathers the entity of the change at @position in @table_result, which belongs to @result. Rows
 * that the job does not change are as they are stored now. @config must outlive the rows. Blocks.
 * Returns: (transfer full): the main row; or the topmost one that there is, if a parent is missing.
 */
LgEntityRow *lg_entity_gather (LgProject *project, const LgConfig *config, const LgResult *result,
                               const LgTableResult *table_result, guint32 position, GError **error);
void lg_entity_row_free (LgEntityRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgEntityRow, lg_entity_row_free)
