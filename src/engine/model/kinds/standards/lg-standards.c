#include "model/kinds/standards/lg-standards-private.h"

const LgChoice lg_standards[] = {
  { "email", N_ ("Email address"), N_ ("Such as ana@example.org") },
  { "url", N_ ("Web address (URL)"), N_ ("Such as https://example.org/prices") },
  { "uuid", N_ ("UUID"), N_ ("Such as 123e4567-e89b-12d3-a456-426614174000") },
  { "ip", N_ ("IP address"), N_ ("Such as 192.0.2.1 or 2001:db8::1") },
  { "iban", N_ ("Bank account (IBAN)"), N_ ("Such as DE89 3704 0044 0532 0130 00") },
  { "bic", N_ ("Bank code (BIC)"), N_ ("Such as DEUTDEFF") },
  { "card", N_ ("Payment card number"), N_ ("Such as 4111 1111 1111 1111") },
  { "npi", N_ ("US health provider number (NPI)"), N_ ("Such as 1234567893") },
  { "gtin", N_ ("Barcode number (GTIN, EAN, UPC)"), N_ ("Such as 4006381333931") },
  { "isbn", N_ ("Book number (ISBN)"), N_ ("Such as 978-0-306-40615-7") },
  { "country", N_ ("Country code"), N_ ("Such as DE or GB") },
  { "country3", N_ ("Country code of three letters"), N_ ("Such as DEU or GBR") },
  { "currency", N_ ("Currency code"), N_ ("Such as EUR or JPY") },
  { "language", N_ ("Language code"), N_ ("Such as en or deu") },
  { "phone", N_ ("International phone number"), N_ ("Such as +44 20 7946 0958") },
  { "postcode", N_ ("Postcode"), N_ ("Such as SW1A 1AA in GB, or 10115 in DE") },
  { NULL },
};

static const struct
{
  LgStandardFunc *judge;
  const char *noun;
} standards[] = {
  { lg_judge_email, N_ ("an email address") },
  { lg_judge_url, N_ ("a web address") },
  { lg_judge_uuid, N_ ("a UUID") },
  { lg_judge_ip, N_ ("an IP address") },
  { lg_judge_iban, N_ ("an IBAN") },
  { lg_judge_bic, N_ ("a BIC") },
  { lg_judge_card, N_ ("a payment card number") },
  { lg_judge_npi, N_ ("an NPI") },
  { lg_judge_gtin, N_ ("a GTIN") },
  { lg_judge_isbn, N_ ("an ISBN") },
  { lg_judge_country, N_ ("a country code") },
  { lg_judge_country3, N_ ("a country code of three letters") },
  { lg_judge_currency, N_ ("a currency code") },
  { lg_judge_language, N_ ("a language code") },
  { lg_judge_phone, N_ ("an international phone number") },
  { lg_judge_postcode, N_ ("a postcode") },
};

G_STATIC_ASSERT (G_N_ELEMENTS (standards) == LG_N_STANDARDS);
G_STATIC_ASSERT (G_N_ELEMENTS (lg_standards) == LG_N_STANDARDS + 1);

const char *
lg_standard_get_noun (LgStandard standard)
{
  return _ (standards[standard].noun);
}

LgConformity
lg_standard_judge (LgStandard standard, LgCell text, LgCell country, GString *why)
{
  return standards[standard].judge (&(LgCandidate){ text, country, why });
}

char *
lg_standard_dup_pattern (LgStandard standard, LgCell country)
{
  if (standard == LG_STANDARD_UUID)
    return g_strdup ("^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){4}[0-9A-Fa-f]{8}$");
  if (standard == LG_STANDARD_POSTCODE && lg_country_find (country) != NULL)
    return lg_postcode_dup_pattern (lg_country_find (country));
  return NULL;
}

LgConformity
lg_candidate_fail (const LgCandidate *candidate, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (candidate->why != NULL)
    g_string_vprintf (candidate->why, format, arguments);
  va_end (arguments);
  return LG_STANDARD_BROKEN;
}

LgConformity
lg_candidate_pass_over (const LgCandidate *candidate, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (candidate->why != NULL)
    g_string_vprintf (candidate->why, format, arguments);
  va_end (arguments);
  return LG_STANDARD_NOT_CHECKED;
}

LgConformity
lg_candidate_pass_over_country (const LgCandidate *candidate)
{
  return lg_candidate_pass_over (candidate, _ ("“%.*s” is not known as a country"),
                                 (int) candidate->country.len, candidate->country.text);
}

LgConformity
lg_candidate_fail_at (const LgCandidate *candidate, const char *character)
{
  gunichar code = g_utf8_get_char (character);

  if (code == ' ')
    return lg_candidate_fail (candidate, _ ("it has a space in it"));
  if (!g_unichar_isgraph (code))
    return lg_candidate_fail (candidate, _ ("it has the invisible character U+%04X in it"), code);
  return lg_candidate_fail (candidate, _ ("it has “%.*s” in it"),
                            (int) (g_utf8_next_char (character) - character), character);
}

gsize
lg_measure_separator (const char *at, const char *separators)
{
  char plain = *at;

  if ((guchar) plain >= 0x80)
    plain = g_utf8_strchr (LG_OTHER_SPACES, -1, g_utf8_get_char (at)) != NULL    ? ' '
            : g_utf8_strchr (LG_OTHER_HYPHENS, -1, g_utf8_get_char (at)) != NULL ? '-'
                                                                                 : '\0';
  return plain != '\0' && strchr (separators, plain) != NULL ? (gsize) (g_utf8_next_char (at) - at)
                                                             : 0;
}

gboolean
lg_candidate_compact (const LgCandidate *candidate, const char *separators, const char *letters,
                      LgCompact *compact)
{
  const char *end = candidate->text.text + candidate->text.len;

  *compact = (LgCompact){ 0 };
  for (const char *at = candidate->text.text; at < end; at = g_utf8_next_char (at))
    if (g_ascii_isdigit (*at)
        || (g_ascii_isalpha (*at) && strchr (letters, g_ascii_toupper (*at)) != NULL))
      {
        if (compact->len < LG_COMPACT_SIZE - 1)
          compact->text[compact->len] = g_ascii_toupper (*at);
        compact->len++;
      }
    else if (lg_measure_separator (at, separators) == 0)
      {
        lg_candidate_fail_at (candidate, at);
        return FALSE;
      }
  return TRUE;
}
