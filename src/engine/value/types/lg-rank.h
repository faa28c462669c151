/* A value's place in its type's order, roughly, as one number. Of two values with different ranks
 * the one with the lower is less; with the same rank, lg_value_compare() must tell. */
#pragma once

#include "value/lg-short-text.h"
#include "value/types/lg-type.h"
#include "value/types/lg-whole-part.h"

static inline guint64
lg_text_get_rank (LgCell text)
{
  guint64 word = 0;

  if (text.len >= sizeof word)
    {
      memcpy (&word, text.text, sizeof word);
      return GUINT64_FROM_BE (word);
    }
  return text.len > 0 ? GUINT64_SWAP_LE_BE (lg_text_load_word (text.text, text.len)) : 0;
}

/* @value is canonical and not null. A number goes by its sign, its whole digits and its start. */
static inline guint64
lg_value_get_rank (LgType type, LgCell value)
{
  const guint64 most_digits = 127, zero = G_GUINT64_CONSTANT (1) << 63;
  guint32 is_negative;
  guint64 n_whole, size;

  if (!lg_type_is_number (type))
    return lg_text_get_rank (value);
  is_negative = value.len > 0 && value.text[0] == '-';
  value = (LgCell){ value.text + is_negative, value.len - is_negative, 0 };
  n_whole = lg_number_measure_whole_part (value);
  size = n_whole < most_digits ? n_whole << 56 | lg_text_get_rank (value) >> 8 : most_digits << 56;
  return is_negative ? zero - 1 - size : zero + size;
}
