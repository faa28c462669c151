#pragma once

#include "model/gallery/lg-gallery.h"

/* Words in columns' names, as regular expressions for lg_name_has_word(). */
#define LG_WORDS_EARLIER                                                                           \
  "start(ed|s)?|from|begin|created|ordered|order|opened|issued?|born|birth|hired?|von|beginn"
#define LG_WORDS_LATER                                                                             \
  "end(ed|s)?|to|until|due|shipped|ship|delivered|delivery|closed|updated|expir[a-z]+|bis|ende"
#define LG_WORDS_COUNTRY "country|land|nation"
#define LG_WORDS_AMOUNT "amount|total|gross|net|sum|betrag|summe"
