/* All that judges a table's rows, in the words in which the Rules page lists it. */
#pragma once

#include "model/lg-config.h"
#include "store/lg-last-counts.h"

/* In the order in which they are listed. */
typedef enum
{
  LG_ENTRY_RULE,
  LG_ENTRY_CONSTRAINT,
  LG_ENTRY_CHECK,
  LG_ENTRY_GUARD,
  LG_ENTRY_WAIVER,
  LG_N_ENTRY_KINDS
} LgEntryKind;

typedef struct
{
  LgEntryKind kind;
  char *table;
  char *code; /* as findings have it */
  char *title;
  char *summary;
  char *consequence; /* of a waiver, its state */
  char *searched;    /* all its words, folded */
  gboolean enabled;
  gboolean has_switch;
  gboolean is_built_in;
  gint64 count; /* in the table's last job; -1 if it did not run */
  gint64 job;

  /* Of a constraint. The column is NULL for a reference of several; the kind is NULL for a type,
   * countries and references. */
  char *column;
  const LgKind *constraint;
} LgEntry;

/* Returns: (transfer full) (element-type LgEntry): by kind. @counts may be NULL.
 * @dropped (nullable) is a table whose columns have constraints that were just switched off. The
 * configuration no longer has those, but they are listed, so that they can be switched on again. */
GPtrArray *lg_table_list_entries (const LgTable *table, const LgLastCounts *counts,
                                  const LgTable *dropped);

/* Returns: (transfer full): the words of @search, for lg_entry_matches(). */
GStrv lg_entry_split_search (const char *search);
gboolean lg_entry_matches (const LgEntry *entry, const GStrv words);

/* Gives @column the constraint of @entry as @model has it; takes it away if @model is NULL. */
void lg_entry_set_constraint (const LgEntry *entry, LgColumn *column, const LgColumn *model);

/* Returns: (nullable): the table's column with this name. */
LgColumn *lg_find_column (const LgTable *table, const char *name);
