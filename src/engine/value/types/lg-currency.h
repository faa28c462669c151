/* ISO 4217's codes. The build makes the list from the iso-codes package, in order. */
#pragma once

#include <glib.h>

extern const char lg_currencies[][4];
extern const gsize lg_n_currencies;

/* Whether the three bytes at @text are the code of a currency, in capitals. */
gboolean lg_currency_is_code (const char *text);
