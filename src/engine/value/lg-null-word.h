/* A cell that one of the `nulls` has emptied remembers which, so that a finding can quote it. The
 * word's number lies in the cell's flags, above those of LgCellFlags. */
#pragma once

#include "value/lg-cell.h"

/* Whose list of `nulls` it is. */
typedef enum
{
  LG_NULL_WORD_OF_FILE = 1 << 14,
  LG_NULL_WORD_OF_COLUMN = 1 << 15,
} LgNullWordList;

#define LG_NULL_WORD_SHIFT 16

static inline LgCell
lg_cell_from_null_word (LgNullWordList list, guint number)
{
  return (LgCell){ NULL, 0, number <= G_MAXUINT16 ? list | number << LG_NULL_WORD_SHIFT : 0 };
}

/* Returns: (nullable): the one of @words, which are that @list, that the cell was sent as. */
static inline const char *
lg_cell_find_null_word (LgCell cell, LgNullWordList list, const char *const *words, guint n)
{
  guint number = cell.flags >> LG_NULL_WORD_SHIFT;

  return cell.text == NULL && (cell.flags & list) != 0 && number < n ? words[number] : NULL;
}
