/* What the console can query: stored tables, simulation tables, history and saved queries.
 *
 * Its rows activate these actions:
 *   console.open (ayms)   a query and, if it is saved, its name
 *   console.insert (s)    a column
 *   console.delete (s)    a saved query */
#pragma once

#include <adwaita.h>

#include "store/lg-project.h"

typedef struct _LgSchema LgSchema;

/* Blocks. */
LgSchema *lg_schema_load (LgProject *project, GError **error);
void lg_schema_unref (LgSchema *schema);

/* Returns: the names of all tables, views and columns. */
const char *const *lg_schema_get_words (const LgSchema *schema);

#define LG_TYPE_SCHEMA_TREE (lg_schema_tree_get_type ())
G_DECLARE_FINAL_TYPE (LgSchemaTree, lg_schema_tree, LG, SCHEMA_TREE, AdwBin)

void lg_schema_tree_show (LgSchemaTree *self, LgSchema *schema);

/* Returns: (nullable): the SQL that is saved under @name. */
const char *lg_schema_tree_find_saved (LgSchemaTree *self, const char *name);
