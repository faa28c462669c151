/* What a header says about its column, beyond what the cells show. */
#pragma once

#include <glib.h>

typedef enum
{
  LG_HINT_KEY = 1 << 0,     /* Order No */
  LG_HINT_CODE = 1 << 1,    /* Postcode: its digits are no quantity */
  LG_HINT_MEASURE = 1 << 2, /* Price: it can have a fraction */
  LG_HINT_MONEY = 1 << 3,
  LG_HINT_NAME = 1 << 4,
  LG_HINT_EVENT = 1 << 5, /* Invoice: each row happens once */
} LgHeaderHints;

guint lg_header_get_hints (const char *header);

/* Returns: whether @header has one of @words, which are in small letters and parted by spaces. */
gboolean lg_header_has_word (const char *header, const char *words);
