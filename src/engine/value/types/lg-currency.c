/* The signs and codes of currencies. */
#include "value/types/lg-spelling-private.h"

#define CODE_LENGTH 3
#define CENT_SIGN 0x00A2

/* ISO 4217's codes, with those that were in use lately. */
static const char codes[] =
    "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP "
    "BYN BZD CAD CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP "
    "GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS "
    "KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR "
    "MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF "
    "SAR SBD SCR SDG SEK SGD SHP SLE SLL SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD "
    "TWD TZS UAH UGX USD UYU UZS VED VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG ZWL ";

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

static gboolean
scan_code (LgScanner *scanner, LgCurrency *currency)
{
  if (scanner->end - scanner->at < CODE_LENGTH || !g_ascii_isupper (scanner->at[1]))
    return FALSE;
  for (const char *code = codes; *code != '\0' && *code <= *scanner->at; code += CODE_LENGTH + 1)
    if (memcmp (code, scanner->at, CODE_LENGTH) == 0)
      {
        memcpy (currency->name, code, CODE_LENGTH);
        scanner->at += CODE_LENGTH;
        return TRUE;
      }
  return FALSE;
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
