/* What the Rules page shows: the state that its list, its actions and the page itself share. */
#pragma once

#include "core/lg-edits.h"
#include "forms/lg-form.h"
#include "pages/rules/lg-entries.h"

/* The choices of the filter, in its order. Those of one kind are 1 + LgEntryKind. */
enum
{
  LG_FILTER_NONE = 0,
  LG_FILTER_SWITCHED_OFF = 1 + LG_N_ENTRY_KINDS,
};

typedef struct
{
  GtkWidget *page;
  char *table; /* NULL for all */
  GStrv search;
  guint filter;
  guint limit; /* of rows: for each kind of one table, or for all tables together */

  char *selected_table; /* of the entry that was last opened, or that another page led to */
  char *selected;       /* its code */
  GtkWidget *selected_row;

  GHashTable *counts;  /* table's name -> LgLastCounts */
  GHashTable *dropped; /* table's name -> LgTable: see lg_table_list_entries() */
  GHashTable *entries; /* table's name -> GPtrArray, made when first needed */

  /* What was last built. */
  char *shape;     /* all that decides which rows there are */
  GPtrArray *rows; /* of the entries */
  LgForm *offers;  /* the ready-made guards; or NULL */
} LgRuleBook;

/* Returns: (transfer none) (element-type LgEntry) */
const GPtrArray *lg_rule_book_get_entries (LgRuleBook *book, const LgTable *table);

/* Returns: (nullable): the entry of one of @kind_set, a set of 1 << LgEntryKind. */
const LgEntry *lg_rule_book_find (LgRuleBook *book, const char *table, guint kind_set,
                                  const char *code);

/* An LgFormFunc for an LgRuleBook. */
void lg_rule_book_build (LgForm *form, gpointer data);

/* Brings the rows up to date where they are, since making them anew would swallow a click that is
 * under way. Returns: FALSE if the list now has other rows, and must be built again. */
gboolean lg_rule_book_update (LgRuleBook *book);

/* The actions, which rows know by the prefix "page". Those of an entry take this target. */
#define LG_ENTRY_TARGET "(sus)" /* table, kind and code */
void lg_rule_book_add_actions (LgRuleBook *book, GActionMap *actions);

void lg_rule_book_edit (LgRuleBook *book, const LgEntry *entry);
void lg_rule_book_switch (LgRuleBook *book, const LgEntry *entry, gboolean enabled);
void lg_rule_book_fill_menu (LgRuleBook *book, const LgEntry *entry, GMenu *menu);
GVariant *lg_entry_to_target (const LgEntry *entry); /* floating */

/* Returns: (nullable): NULL if it has gone meanwhile. */
const LgEntry *lg_rule_book_find_target (LgRuleBook *book, GVariant *target);
