/* The numbers of banks, cards, health providers, goods and books. */
#include "model/kinds/standards/lg-standards-private.h"

/* By the IBAN registry. */
static const struct
{
  char country[3];
  guint8 length;
} ibans[] = {
  { "AD", 24 }, { "AE", 23 }, { "AL", 28 }, { "AT", 20 }, { "AZ", 28 }, { "BA", 20 }, { "BE", 16 },
  { "BG", 22 }, { "BH", 22 }, { "BI", 27 }, { "BR", 29 }, { "BY", 28 }, { "CH", 21 }, { "CR", 22 },
  { "CY", 28 }, { "CZ", 24 }, { "DE", 22 }, { "DJ", 27 }, { "DK", 18 }, { "DO", 28 }, { "EE", 20 },
  { "EG", 29 }, { "ES", 24 }, { "FI", 18 }, { "FK", 18 }, { "FO", 18 }, { "FR", 27 }, { "GB", 22 },
  { "GE", 22 }, { "GI", 23 }, { "GL", 18 }, { "GR", 27 }, { "GT", 28 }, { "HN", 28 }, { "HR", 21 },
  { "HU", 28 }, { "IE", 22 }, { "IL", 23 }, { "IQ", 23 }, { "IS", 26 }, { "IT", 27 }, { "JO", 30 },
  { "KW", 30 }, { "KZ", 20 }, { "LB", 28 }, { "LC", 32 }, { "LI", 21 }, { "LT", 20 }, { "LU", 20 },
  { "LV", 21 }, { "LY", 25 }, { "MC", 27 }, { "MD", 24 }, { "ME", 22 }, { "MK", 19 }, { "MN", 20 },
  { "MR", 27 }, { "MT", 31 }, { "MU", 30 }, { "NI", 28 }, { "NL", 18 }, { "NO", 15 }, { "OM", 23 },
  { "PK", 24 }, { "PL", 28 }, { "PS", 29 }, { "PT", 25 }, { "QA", 29 }, { "RO", 24 }, { "RS", 22 },
  { "RU", 33 }, { "SA", 24 }, { "SC", 31 }, { "SD", 18 }, { "SE", 24 }, { "SI", 19 }, { "SK", 24 },
  { "SM", 27 }, { "SO", 23 }, { "ST", 25 }, { "SV", 28 }, { "TL", 23 }, { "TN", 24 }, { "TR", 26 },
  { "UA", 29 }, { "VA", 22 }, { "VG", 24 }, { "XK", 20 }, { "YE", 30 },
};

#define SHORTEST_IBAN 15
#define LONGEST_IBAN 34
#define SEPARATORS " -"

/* Banks give Kosovo a code, though ISO does not. */
static gboolean
is_banking_country (const char *code)
{
  return lg_country_find_code (code) != NULL || strncmp (code, "XK", 2) == 0;
}

static LgConformity
judge_check_digit (const LgCandidate *candidate, gboolean matches)
{
  return matches ? LG_STANDARD_MET
                 : lg_candidate_fail (candidate, _ ("the check digit does not match"));
}

static LgConformity
fail_for_digits (const LgCandidate *candidate, guint count, const char *wanted)
{
  return lg_candidate_fail (
      candidate,
      dngettext (GETTEXT_PACKAGE, "it has %u digit, not %s", "it has %u digits, not %s", count),
      count, wanted);
}

static guint
find_iban_remainder (const LgCompact *iban)
{
  guint remainder = 0;

  for (guint i = 0; i < iban->len; i++)
    {
      char next = iban->text[(i + 4) % iban->len];

      remainder = g_ascii_isdigit (next) ? (remainder * 10 + (guint) (next - '0')) % 97
                                         : (remainder * 100 + (guint) (next - 'A') + 10) % 97;
    }
  return remainder;
}

LgConformity
lg_judge_iban (const LgCandidate *candidate)
{
  __typeof__ (&ibans[0]) known;
  LgCompact iban;

  if (!lg_candidate_compact (candidate, SEPARATORS, G_CSET_A_2_Z, &iban))
    return LG_STANDARD_BROKEN;
  if (!is_banking_country (iban.text) || strspn (iban.text + 2, G_CSET_DIGITS) < 2)
    return lg_candidate_fail (candidate,
                              _ ("it does not start with a country code and two digits"));
  known = LG_FIND_BY_COUNTRY (iban.text, ibans);
  if (known != NULL && iban.len != known->length)
    return lg_candidate_fail (candidate, _ ("it has %u characters, but those of %s have %u"),
                              iban.len, known->country, known->length);
  if (iban.len < SHORTEST_IBAN || iban.len > LONGEST_IBAN)
    return lg_candidate_fail (candidate, _ ("it has %u characters, not from %u to %u"), iban.len,
                              SHORTEST_IBAN, LONGEST_IBAN);
  if (find_iban_remainder (&iban) != 1)
    return lg_candidate_fail (candidate, _ ("the check digits do not match"));
  return known != NULL ? LG_STANDARD_MET
                       : lg_candidate_pass_over (
                           candidate, _ ("the length of IBANs in %.2s is not known"), iban.text);
}

LgConformity
lg_judge_bic (const LgCandidate *candidate)
{
  LgCompact bic;

  if (!lg_candidate_compact (candidate, SEPARATORS, G_CSET_A_2_Z, &bic))
    return LG_STANDARD_BROKEN;
  if (bic.len != 8 && bic.len != 11)
    return lg_candidate_fail (candidate,
                              dngettext (GETTEXT_PACKAGE, "it has %u character, not 8 or 11",
                                         "it has %u characters, not 8 or 11", bic.len),
                              bic.len);
  if (strspn (bic.text, G_CSET_A_2_Z) < 4)
    return lg_candidate_fail (candidate, _ ("it does not start with four letters"));
  if (!is_banking_country (bic.text + 4))
    return lg_candidate_fail (candidate,
                              _ ("its fifth and sixth characters, %.2s, are not a country code"),
                              bic.text + 4);
  return LG_STANDARD_MET;
}

static guint
get_digit_from_end (const LgCompact *number, guint place)
{
  return (guint) (number->text[number->len - 1 - place] - '0');
}

static guint
sum_by_luhn (const LgCompact *number)
{
  guint sum = 0;

  for (guint place = 0; place < number->len; place++)
    {
      guint term = get_digit_from_end (number, place) << place % 2;

      sum += term / 10 + term % 10;
    }
  return sum;
}

LgConformity
lg_judge_card (const LgCandidate *candidate)
{
  LgCompact card;

  if (!lg_candidate_compact (candidate, SEPARATORS, "", &card))
    return LG_STANDARD_BROKEN;
  if (card.len < 12 || card.len > 19)
    return fail_for_digits (candidate, card.len, _ ("from 12 to 19"));
  if (sum_by_luhn (&card) == 0)
    return lg_candidate_fail (candidate, _ ("it is all zeros"));
  return judge_check_digit (candidate, sum_by_luhn (&card) % 10 == 0);
}

LgConformity
lg_judge_npi (const LgCandidate *candidate)
{
  const guint prefix = 24; /* what 80840, its unwritten start, adds to the sum */
  LgCompact npi;

  if (!lg_candidate_compact (candidate, SEPARATORS, "", &npi))
    return LG_STANDARD_BROKEN;
  if (npi.len != 10)
    return fail_for_digits (candidate, npi.len, "10");
  return judge_check_digit (candidate, (prefix + sum_by_luhn (&npi)) % 10 == 0);
}

/* They have a matching check digit, and stand for no number. */
static gboolean
is_all_zeros (const LgCompact *number)
{
  return strspn (number->text, "0") == number->len;
}

static gboolean
has_gtin_check_digit (const LgCompact *number)
{
  guint sum = 0;

  for (guint place = 0; place < number->len; place++)
    sum += get_digit_from_end (number, place) * (place % 2 == 0 ? 1 : 3);
  return sum % 10 == 0;
}

LgConformity
lg_judge_gtin (const LgCandidate *candidate)
{
  LgCompact gtin;

  if (!lg_candidate_compact (candidate, SEPARATORS, "", &gtin))
    return LG_STANDARD_BROKEN;
  if (gtin.len != 8 && (gtin.len < 12 || gtin.len > 14))
    return fail_for_digits (candidate, gtin.len, _ ("8, 12, 13 or 14"));
  if (is_all_zeros (&gtin))
    return lg_candidate_fail (candidate, _ ("it is all zeros"));
  return judge_check_digit (candidate, has_gtin_check_digit (&gtin));
}

LgConformity
lg_judge_isbn (const LgCandidate *candidate)
{
  LgCompact isbn;
  guint sum = 0;

  if (!lg_candidate_compact (candidate, SEPARATORS, "X", &isbn))
    return LG_STANDARD_BROKEN;
  if (isbn.len != 10 && isbn.len != 13)
    return fail_for_digits (candidate, isbn.len, _ ("10 or 13"));
  if (is_all_zeros (&isbn))
    return lg_candidate_fail (candidate, _ ("it is all zeros"));
  if (strspn (isbn.text, G_CSET_DIGITS) < (isbn.len == 10 ? 9 : 13))
    return lg_candidate_fail (candidate, _ ("only the last of ten characters may be an X"));
  if (isbn.len == 13 && !g_str_has_prefix (isbn.text, "978")
      && !g_str_has_prefix (isbn.text, "979"))
    return lg_candidate_fail (candidate, _ ("it does not start with 978 or 979"));
  if (isbn.len == 13)
    return judge_check_digit (candidate, has_gtin_check_digit (&isbn));
  for (guint i = 0; i < 10; i++)
    sum += (10 - i) * (isbn.text[i] == 'X' ? 10 : (guint) (isbn.text[i] - '0'));
  return judge_check_digit (candidate, sum % 11 == 0);
}
