/* What a job would do to one stored table. Simulating writes it out; saving applies it. */
#pragma once

#include "model/lg-table.h"
#include "value/lg-key-set.h"
#include "value/lg-listing.h"

typedef struct
{
  gint64 rowid;       /* of the stored row; for an added row, the one that it gets */
  guint32 index;      /* as in LgFinding */
  guint32 new_values; /* in the set's rows; LG_NO_ID if it is deleted */
  guint32 old_values; /* in the set's rows; LG_NO_ID if it is added */
  guint cause : 24;   /* in the set's causes; 0 if the extract itself says it all */
  guint kind : 8;     /* LgChangeKind */
} LgChange;

typedef struct
{
  char *table;
  guint n_columns;
  GStrv columns;
  LgType *types;
  guint n_key;
  guint *key;         /* column indexes */
  LgRowList *rows;    /* canonical values, a cell per column; may hold rows that no change uses */
  GArray *changes;    /* LgChange */
  GPtrArray *causes;  /* sentences; the first is NULL */
  gboolean keys_only; /* history kept only the keys of the added rows */
} LgChangeSet;

/* Copies the table's shape. */
LgChangeSet *lg_change_set_new (const LgTable *table);
LgChangeSet *lg_change_set_ref (LgChangeSet *set);
void lg_change_set_unref (LgChangeSet *set);

/* Returns: whether @table still has the columns, types and key that @set was made for. */
gboolean lg_change_set_fits (const LgChangeSet *set, const LgTable *table);

/* Returns: (transfer full): the changes that take @set back. It shares the rows. */
LgChangeSet *lg_change_set_invert (const LgChangeSet *set);

/* Returns: (transfer full): the changes of @kind, as people see their values. It has the table's
 * columns, with the old values for deleted rows and the new values otherwise. A row's origin is its
 * position in `changes`. The rows must be sealed. */
LgListing *lg_change_set_to_listing (LgChangeSet *set, LgChangeKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgChangeSet, lg_change_set_unref)
