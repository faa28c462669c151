/* What happens to a cell's text between the file and the rules: trimming, NFC and nulls. */
#pragma once

#include "value/lg-batch.h"
#include "value/types/lg-type.h"

/* Only a cell with such a byte at an end can have white space there. */
static inline gboolean
lg_byte_may_be_space (guchar byte)
{
  return byte <= ' ' || byte >= 0x80;
}

/* Trims a cell that has text. One of nothing but white space becomes null. */
static inline LgCell
lg_cell_trim (LgCell cell)
{
  LgCell trimmed;

  if (!lg_byte_may_be_space (cell.text[0]) && !lg_byte_may_be_space (cell.text[cell.len - 1]))
    return cell;
  trimmed = lg_text_trim (cell);
  if (trimmed.len == 0)
    return (LgCell){ NULL, 0, LG_CELL_WAS_SPACES };
  return (LgCell){ trimmed.text, trimmed.len, cell.flags };
}

static inline gboolean
lg_cell_is_blank (LgCell cell)
{
  return cell.len == 0 || lg_cell_trim (cell).text == NULL;
}

/* Returns: TRUE only for a character that NFC neither changes nor joins to the one before it. */
gboolean lg_unichar_is_stable (gunichar c);

LgCell lg_cell_normalize (LgCell cell, LgArena *arena);
void lg_batch_trim (LgBatch *batch);
void lg_batch_normalize (LgBatch *batch);
void lg_batch_apply_nulls (LgBatch *batch, const char *const *nulls);
