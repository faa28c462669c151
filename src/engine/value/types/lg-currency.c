/* The signs and codes of currencies. */
#include "value/types/lg-currency.h"

#include <stdlib.h>

#include "value/types/lg-spelling-private.h"

#define CODE_LENGTH 3
#define CENT_SIGN 0x00A2

/* A sign that several currencies share, such as $, is named for none of them. */
static const struct
{
  const char *sign;
  LgCurrency currency;
  gboolean goes_with_point; /* those who write it in front have a decimal point */
} signs[] = {
  { "$", { "$" }, TRUE },     { "£", { "GBP" }, TRUE },   { "€", { "EUR" } },
  { "¥", { "¥" }, TRUE },     { "₹", { "INR" }, TRUE },   { "₩", { "KRW" }, TRUE },
  { "₪", { "ILS" }, TRUE },   { "฿", { "THB" }, TRUE },   { "₦", { "NGN" }, TRUE },
  { "₽", { "RUB" } },       { "₺", { "TRY" } },         { "₴", { "UAH" } },
  { "US$", { "USD" }, TRUE }, { "CA$", { "CAD" }, TRUE }, { "C$", { "CAD" }, TRUE },
  { "AU$", { "AUD" }, TRUE }, { "A$", { "AUD" }, TRUE },  { "NZ$", { "NZD" }, TRUE },
  { "HK$", { "HKD" }, TRUE }, { "S$", { "SGD" }, TRUE },  { "MX$", { "MXN" }, TRUE },
  { "NT$", { "TWD" }, TRUE }, { "R$", { "BRL" } },        { "zł", { "PLN" } },
  { "Kč", { "CZK" } },        { "lei", { "RON" } },       { "kr.", { "kr" } },
  { "kr", { "kr" } },         { "Fr.", { "Fr." } },       { "Rs.", { "Rs" }, TRUE },
  { "Rs", { "Rs" }, TRUE },
};

static int
compare_code (const void *text, const void *code)
{
  return memcmp (text, code, CODE_LENGTH);
}

gboolean
lg_currency_is_code (const char *text)
{
  /* XXX is the code for no currency, and also masks digits. */
  return g_ascii_isupper (text[1]) && memcmp (text, "XXX", CODE_LENGTH) != 0
         && bsearch (text, lg_currencies, lg_n_currencies, sizeof *lg_currencies, compare_code)
                != NULL;
}

static gboolean
scan_code (LgScanner *scanner, LgCurrency *currency)
{
  if (scanner->end - scanner->at < CODE_LENGTH || !lg_currency_is_code (scanner->at))
    return FALSE;
  memcpy (currency->name, scanner->at, CODE_LENGTH);
  scanner->at += CODE_LENGTH;
  return TRUE;
}

/* 50¢ is not 50 of anything that a column holds. */
static gboolean
scan_other_sign (LgScanner *scanner, LgCurrency *currency)
{
  gunichar character = g_utf8_get_char_validated (scanner->at, scanner->end - scanner->at);

  if (!g_unichar_validate (character) || g_unichar_type (character) != G_UNICODE_CURRENCY_SYMBOL
      || character == CENT_SIGN || character > 0xD7FF)
    return FALSE;
  scanner->at += g_unichar_to_utf8 (character, currency->name);
  return TRUE;
}

gboolean
lg_scan_currency (LgScanner *scanner, LgCurrency *currency, gboolean *goes_with_point)
{
  *currency = (LgCurrency){ 0 };
  *goes_with_point = FALSE;
  if (lg_scan_is_done (scanner))
    return FALSE;
  if (scan_code (scanner, currency))
    return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if ((*scanner->at | 0x20) == (*signs[i].sign | 0x20) && lg_scan_word (scanner, signs[i].sign))
      {
        *currency = signs[i].currency;
        *goes_with_point = signs[i].goes_with_point;
        return TRUE;
      }
  return scan_other_sign (scanner, currency);
}
