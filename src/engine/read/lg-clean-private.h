/* What happens to a cell's text between the file and the rules: trimming, NFC and nulls. */
#pragma once

#include "value/lg-batch.h"
#include "value/types/lg-type.h"

/* Only a cell with such a byte at an end can be changed by lg_cell_trim(). */
static inline gboolean
lg_byte_may_be_space (guchar byte)
{
  return byte <= ' ' || byte == '=' || byte >= 0x80;
}

/* Beyond ASCII, white space and zero-width characters start with one of these bytes. */
static inline gboolean
lg_lead_may_be_space (guchar byte)
{
  return byte <= ' ' || byte == 0xC2 || (byte >= 0xE1 && byte <= 0xE3) || byte == 0xEF;
}

/* Trims a cell that has text. One of nothing but white space becomes null. */
static inline LgCell
lg_cell_trim_spaces (LgCell cell)
{
  const char *last = cell.text + cell.len - 1;
  LgCell trimmed;

  while ((*last & 0xC0) == 0x80 && last > cell.text)
    last--;
  if (!lg_lead_may_be_space (cell.text[0]) && !lg_lead_may_be_space (*last))
    return cell;
  trimmed = lg_text_trim (cell);
  if (trimmed.len == 0)
    return (LgCell){ NULL, 0, LG_CELL_WAS_SPACES };
  return (LgCell){ trimmed.text, trimmed.len, cell.flags };
}

LgCell lg_cell_unwrap (LgCell cell);

/* For a cell of a text file. It also takes 00731 out of ="00731", which exporters write so that a
 * spreadsheet keeps the zeros. */
static inline LgCell
lg_cell_trim (LgCell cell)
{
  if (!lg_byte_may_be_space (cell.text[0]) && !lg_byte_may_be_space (cell.text[cell.len - 1]))
    return cell;
  cell = lg_cell_trim_spaces (cell);
  return cell.len > 2 && cell.text[0] == '=' ? lg_cell_unwrap (cell) : cell;
}

static inline gboolean
lg_cell_is_blank (LgCell cell)
{
  return cell.len == 0 || lg_cell_trim (cell).text == NULL;
}

/* Returns: TRUE only for a character that NFC neither changes nor joins to the one before it. */
static inline gboolean
lg_unichar_is_stable (gunichar c)
{
  /* The common letters and signs, so that ordinary text in these scripts skips normalising. */
  if (c < 0x0900)
    return c < 0x0300                       /* Latin */
           || (c >= 0x0388 && c <= 0x0482)  /* Greek, Cyrillic */
           || (c >= 0x048A && c <= 0x058F)  /* Cyrillic, Armenian */
           || (c >= 0x05D0 && c <= 0x05F4)  /* Hebrew */
           || (c >= 0x0620 && c <= 0x064A); /* Arabic */
  return (c >= 0x30A0 && c <= 0x9FFF)       /* Katakana, ideographs */
         || (c >= 0x3041 && c <= 0x3096)    /* Hiragana */
         || (c >= 0xAC00 && c <= 0xD7A3)    /* Hangul syllables */
         || (c <= 0x094C && c != 0x093C)    /* Devanagari */
         || (c >= 0x0E01 && c <= 0x0E37)    /* Thai */
         || (c >= 0x1E00 && c <= 0x1EFF)    /* Vietnamese */
         || (c >= 0x2002 && c <= 0x20CF)    /* punctuation, currencies */
         || (c >= 0x3000 && c <= 0x3029)    /* CJK punctuation */
         || (c >= 0xFF00 && c <= 0xFFEF)    /* full-width forms */
         || (c >= 0x1F300 && c <= 0x1FAFF); /* emoji */
}

LgCell lg_cell_normalize (LgCell cell, LgArena *arena);
void lg_batch_trim (LgBatch *batch);
void lg_batch_normalize (LgBatch *batch);
void lg_batch_apply_nulls (LgBatch *batch, const char *const *nulls);
