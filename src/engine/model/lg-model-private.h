/* Small things that the model's files share. */
#pragma once

#include "model/lg-config.h"
#include "model/lg-refusal-private.h"

/* Returns: whether every table has a guard or check of this code, unless it lists its own. */
gboolean lg_code_is_built_in (const char *code);
/* Returns: whether an item of @category with this code turns off a built-in one of another. */
gboolean lg_code_displaces_built_in (const char *code, LgCategory category);

GPtrArray *lg_names_new (void);
void lg_names_foreach (GPtrArray *names, LgColumnNameFunc func, gpointer data);

/* For structs whose first member is their name or code. Returns: the index, or -1. */
int lg_items_find_index (const GPtrArray *items, const char *name);
gpointer lg_items_find (const GPtrArray *items, const char *name);

static inline const char *
lg_item_get_name (gconstpointer item)
{
  return *(char *const *) item;
}

static inline void
lg_replace_string (char **slot, const char *text)
{
  char *copy = g_strdup (text);
  g_free (*slot);
  *slot = copy;
}

/* @words is a regular expression. A name's words are parted by spaces, underscores, hyphens or
 * camelCase. */
GRegex *lg_name_words_new (const char *words);
gboolean lg_name_has_word (const char *name, const GRegex *words);
