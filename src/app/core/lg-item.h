/* A rule or a guard, for the lists and the editor, which treat them alike. */
#pragma once

#include "model/lg-config.h"

/* Exactly one is set. */
typedef struct
{
  LgRule *rule;
  LgGuard *guard;
} LgItem;

/* The place of a field that both have: code, name, description, message or enabled. */
#define LG_ITEM_FIELD(item, field)                                                                 \
  ((item).rule != NULL ? &(item).rule->field : &(item).guard->field)

LgItem lg_item_copy (LgItem item);
void lg_item_clear (LgItem *item);

/* Returns: (transfer none): the table's rule or guard with @code; neither if there is none. */
LgItem lg_item_find (const LgTable *table, const char *code);

static inline gboolean
lg_item_is_set (LgItem item)
{
  return item.rule != NULL || item.guard != NULL;
}

/* Returns: (nullable): where its condition is, if its kind has one. */
LgCondition **lg_item_get_condition (LgItem item);

const char *lg_item_get_title (LgItem item); /* its name, or else its code */
char *lg_item_describe (LgItem item);
char *lg_item_describe_in (LgItem item,
                           const LgTable *table); /* in its ready form's words, if any */
char *lg_item_dup_consequence (LgItem item);      /* its impact, or its threshold */
char *lg_item_dup_json (LgItem item);
gboolean lg_item_validate (LgItem item, const LgTable *table, GError **error);

/* Puts a copy in @table, in place of the one with its code or else last. */
void lg_item_put (LgItem item, LgTable *table);

/* Returns: whether one of the table's rules or guards, other than that with @own_code (nullable),
 * is called @name. */
gboolean lg_item_name_is_taken (const LgTable *table, const char *name, const char *own_code);

/* Calls @item @name, with a number after it if that is taken, and makes its code from that. */
void lg_item_christen (LgItem item, const LgTable *table, const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgItem, lg_item_clear)
