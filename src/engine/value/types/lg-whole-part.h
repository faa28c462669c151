#pragma once

#include "value/lg-cell.h"

/* Returns: the bytes before a canonical number's point. */
static inline guint32
lg_number_measure_whole_part (LgCell number)
{
  guint32 len = 0;
  while (len < number.len && number.text[len] != '.')
    len++;
  return len;
}
