/* What stands around a number's figures: a currency, a percent sign, brackets, a minus behind. */
#include "value/types/lg-spelling-private.h"

typedef struct
{
  LgAmount *amount;
  guint n_signs; /* a pair of brackets is one */
  guint n_currencies;
  gboolean is_open;
} Reader;

static gboolean
scan_minus (LgScanner *scanner)
{
  return lg_scan_byte (scanner, '-') || lg_scan_word (scanner, "\u2212")
         || lg_scan_word (scanner, "\u2013");
}

static gboolean
is_dollar_of (LgCurrency sign, LgCurrency code)
{
  return sign.name[0] == '$' && code.name[2] == 'D';
}

/* A second one must only say the same again, as in $5 USD. */
static gboolean
scan_currency (Reader *reader, LgScanner *scanner, gboolean is_in_front)
{
  LgAmount *amount = reader->amount;
  LgScanner rest = *scanner;
  LgCurrency currency;
  gboolean goes_with_point;

  if (reader->n_currencies == 2 || !lg_scan_currency (&rest, &currency, &goes_with_point))
    return FALSE;
  if (reader->n_currencies == 0 || is_dollar_of (amount->currency, currency))
    amount->currency = currency;
  else if (!is_dollar_of (currency, amount->currency)
           && !(lg_currency_equal (currency, amount->currency) && currency.name[2] != '\0'))
    return FALSE;
  amount->goes_with_point |= is_in_front && goes_with_point;
  reader->n_currencies++;
  *scanner = rest;
  return TRUE;
}

static gboolean
scan_unit (Reader *reader, LgScanner *scanner, gboolean is_in_front)
{
  if (reader->amount->is_percentage || !lg_scan_byte (scanner, '%'))
    return scan_currency (reader, scanner, is_in_front);
  reader->amount->is_percentage = TRUE;
  return TRUE;
}

static void
scan_front (Reader *reader, LgScanner *scanner)
{
  LgAmount *amount = reader->amount;

  while (!lg_scan_is_done (scanner) && !lg_is_digit (*scanner->at))
    if (lg_scan_byte (scanner, '('))
      {
        reader->n_signs++;
        reader->is_open = amount->is_negative = amount->has_ledger_sign = TRUE;
      }
    else if (lg_scan_byte (scanner, '+'))
      reader->n_signs++;
    else if (scan_minus (scanner))
      {
        reader->n_signs++;
        amount->is_negative = TRUE;
      }
    else if (!lg_scan_spaces (scanner) && !scan_unit (reader, scanner, TRUE))
      return;
}

static gboolean
scan_back (Reader *reader, LgScanner *scanner)
{
  while (!lg_scan_is_done (scanner))
    if (reader->is_open && lg_scan_byte (scanner, ')'))
      reader->is_open = FALSE;
    else if (scan_minus (scanner))
      {
        reader->n_signs++;
        reader->amount->is_negative = reader->amount->has_ledger_sign = TRUE;
      }
    else if (!lg_scan_spaces (scanner) && !scan_unit (reader, scanner, FALSE))
      return FALSE;
  return !reader->is_open;
}

void
lg_scan_amount_front (LgScanner *scanner, LgAmount *amount)
{
  *amount = (LgAmount){ 0 };
  scan_front (&(Reader){ amount }, scanner);
}

gboolean
lg_amount_read (LgCell cell, LgAmount *amount)
{
  LgScanner front = { cell.text, cell.text + cell.len }, back = { front.end, front.end };
  Reader reader = { amount };

  *amount = (LgAmount){ 0 };
  scan_front (&reader, &front);
  while (back.at > front.at && !lg_is_digit (back.at[-1]))
    back.at--;
  if (back.at == front.at)
    return FALSE;

  gboolean ends_in_mark = lg_scan_byte (&back, '.') || lg_scan_byte (&back, ',');
  amount->figures = (LgCell){ front.at, (guint32) (back.at - front.at), cell.flags };

  /* The dash of 12,- and 12.-- stands for no cents, and is no minus. */
  if (ends_in_mark && scan_minus (&back))
    scan_minus (&back);
  return scan_back (&reader, &back) && reader.n_signs <= 1
         && !(amount->is_percentage && reader.n_currencies > 0);
}
