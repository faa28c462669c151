/* The forms of postcodes. Whether one is in use is not known. */
#include "model/kinds/standards/lg-standards-private.h"

/* In a form, # is a digit, @ a letter, * either, and [..] one of those characters. A space or a
 * hyphen stands for any number of either, and letters may be in either case. | parts a country's
 * forms. */
typedef struct
{
  char country[3];
  const char *example;
  const char *forms;
} Postcodes;

#define NOT_0 "[123456789]"
#define CA_FIRST "[ABCEGHJKLMNPRSTVXY]"
#define CA_NEXT "[ABCEGHJKLMNPRSTVWXYZ]"
#define GB_FIRST "[ABCDEFGHIJKLMNOPRSTUWYZ]"
#define GB_SECOND "[ABCDEFGHKLMNOPQRSTUVWXY]"
#define GB_END " #[ABDEFGHJLNPQRSTUWXYZ][ABDEFGHJLNPQRSTUWXYZ]"
#define IE_LETTER "[ACDEFHKNPRTVWXY]"
#define IE_ANY "[0123456789ACDEFHKNPRTVWXY]"
#define IE_END " " IE_ANY IE_ANY IE_ANY IE_ANY
#define ZIP "#####|#####-####"

static const Postcodes postcodes[] = {
  { "AD", "AD500", "AD###" },
  { "AR", "C1002AAB", "@####@@@|####" },
  { "AT", "1010", NOT_0 "###" },
  { "AU", "2000", "####" },
  { "BA", "71000", "#####" },
  { "BD", "1205", "####" },
  { "BE", "1000", NOT_0 "###" },
  { "BG", "1000", NOT_0 "###" },
  { "BR", "01310-100", "#####-###" },
  { "BY", "220030", "######" },
  { "CA", "K1A 0B1", CA_FIRST "#" CA_NEXT " #" CA_NEXT "#" },
  { "CH", "8001", NOT_0 "###" },
  { "CL", "8320000", "###-####" },
  { "CN", "100000", "######" },
  { "CO", "110111", "######" },
  { "CY", "1010", "####" },
  { "CZ", "110 00", "[1234567]## ##" },
  { "DE", "10115", "#####" },
  { "DK", "1050", "####" },
  { "EE", "10111", "#####" },
  { "ES", "28001", "0" NOT_0 "###|[1234]####|5[012]###" },
  { "FI", "00100", "#####" },
  { "FR", "75001", "## ###" },
  { "GB", "SW1A 1AA",
    GB_FIRST "#" GB_END "|" GB_FIRST "#*" GB_END "|" GB_FIRST GB_SECOND "#" GB_END
             "|" GB_FIRST GB_SECOND "#*" GB_END "|GIR 0AA" },
  { "GG", "GY1 1AA", "GY#" GB_END "|GY##" GB_END },
  { "GR", "105 57", "### ##" },
  { "HR", "10000", "## ###" },
  { "HU", "1011", NOT_0 "###" },
  { "ID", "10110", "#####" },
  { "IE", "D02 X285", IE_LETTER "##" IE_END "|D6W" IE_END },
  { "IL", "9103401", "#######|#####" },
  { "IM", "IM1 1AA", "IM#" GB_END "|IM##" GB_END },
  { "IN", "110001", NOT_0 "## ###" },
  { "IS", "101", "###" },
  { "IT", "00184", "#####" },
  { "JE", "JE2 3AB", "JE#" GB_END },
  { "JP", "100-0001", "###-####" },
  { "KE", "00100", "#####" },
  { "KR", "03051", "#####" },
  { "LI", "9490", "94[89]#" },
  { "LT", "LT-01100", "LT#####|#####" },
  { "LU", "1009", "L-####|####" },
  { "LV", "LV-1050", "LV####|####" },
  { "MA", "10000", "#####" },
  { "MC", "98000", "980##" },
  { "MT", "VLT 1117", "@@@ ####" },
  { "MX", "06000", "#####" },
  { "MY", "50050", "#####" },
  { "NG", "100001", "######" },
  { "NL", "1012 AB", NOT_0 "### @@" },
  { "NO", "0150", "####" },
  { "NZ", "6011", "####" },
  { "PH", "1000", "####" },
  { "PK", "44000", "#####" },
  { "PL", "00-950", "##-###" },
  { "PR", "00901", "00[679]##|00[679]##-####" },
  { "PT", "1100-148", NOT_0 "###-###" },
  { "RO", "010011", "######" },
  { "RS", "11000", "#####|######" },
  { "RU", "101000", "######" },
  { "SA", "11564", ZIP },
  { "SE", "114 55", NOT_0 "## ##" },
  { "SG", "018956", "######" },
  { "SI", "1000", "SI####|####" },
  { "SK", "811 01", "[089]## ##" },
  { "TH", "10200", "#####" },
  { "TR", "06100", "#####" },
  { "TW", "100", "###|###-##|###-###" },
  { "UA", "01001", "#####" },
  { "US", "02134", ZIP },
  { "ZA", "0002", "####" },
};

/* Beside its ISO code, what a country's postcodes have before them on letters from abroad. */
static const struct
{
  char country[3];
  const char *text;
} prefixes[] = { { "AT", "A" },   { "BE", "B" }, { "DE", "D" }, { "ES", "E" },
                 { "FI", "FIN" }, { "FR", "F" }, { "HU", "H" }, { "IT", "I" },
                 { "LI", "FL" },  { "NO", "N" }, { "PT", "P" }, { "SE", "S" } };

#define SEPARATOR_PATTERN "[ " LG_OTHER_SPACES LG_OTHER_HYPHENS "-]"

static const char *
get_other_prefix (const LgCountry *country)
{
  __typeof__ (&prefixes[0]) prefix = LG_FIND_BY_COUNTRY (country->code, prefixes);

  return prefix != NULL ? prefix->text : country->code;
}

static guint32
skip_separators (LgCell text, guint32 at)
{
  for (gsize size; at < text.len && (size = lg_measure_separator (text.text + at, " -")) > 0;)
    at += (guint32) size;
  return at;
}

/* Returns: where @text goes on after @prefix and a separator; 0 if it does not start so. */
static guint32
skip_prefix (LgCell text, const char *prefix)
{
  guint32 length = (guint32) strlen (prefix);

  if (text.len <= length || memcmp (text.text, prefix, length) != 0)
    return 0;
  return skip_separators (text, length) > length ? skip_separators (text, length) : 0;
}

static inline gboolean
is_separator (char sign)
{
  return sign == ' ' || sign == '-';
}

static const char *
skip_sign (const char *form)
{
  return *form == '[' ? strchr (form, ']') + 1 : form + 1;
}

static gboolean
sign_allows (const char *sign, char character)
{
  switch (*sign)
    {
    case '#':
      return g_ascii_isdigit (character);
    case '@':
      return g_ascii_isalpha (character);
    case '*':
      return g_ascii_isalnum (character);
    case '[':
      return memchr (sign + 1, g_ascii_toupper (character), strcspn (sign + 1, "]")) != NULL;
    default:
      return *sign == g_ascii_toupper (character);
    }
}

static gboolean
has_form (LgCell text, guint32 at, const char *form)
{
  for (; *form != '\0' && *form != '|'; form = skip_sign (form))
    if (is_separator (*form))
      at = skip_separators (text, at);
    else if (at < text.len && sign_allows (form, text.text[at]))
      at++;
    else
      return FALSE;
  return at == text.len;
}

gboolean
lg_country_has_known_postcodes (const LgCountry *country)
{
  return LG_FIND_BY_COUNTRY (country->code, postcodes) != NULL;
}

LgConformity
lg_judge_postcode (const LgCandidate *candidate)
{
  const LgCountry *country = lg_country_find (candidate->country);
  const Postcodes *known;
  guint32 start;

  if (candidate->country.text == NULL)
    return lg_candidate_pass_over (candidate, _ ("it has no country"));
  if (country == NULL)
    return lg_candidate_pass_over_country (candidate);
  if ((known = LG_FIND_BY_COUNTRY (country->code, postcodes)) == NULL)
    return lg_candidate_pass_over (candidate, _ ("the postcodes of %s (%s) are not known"),
                                   country->name, country->code);
  start = MAX (skip_prefix (candidate->text, country->code),
               skip_prefix (candidate->text, get_other_prefix (country)));
  for (const char *form = known->forms; form != NULL; form = strchr (form, '|'))
    if (has_form (candidate->text, start, form += *form == '|'))
      return LG_STANDARD_MET;
  return lg_candidate_fail (candidate, _ ("those of %s are like %s"), country->code,
                            known->example);
}

char *
lg_postcode_dup_pattern (const LgCountry *country)
{
  const Postcodes *known = LG_FIND_BY_COUNTRY (country->code, postcodes);
  GString *pattern;

  if (known == NULL)
    return NULL;
  pattern = g_string_new (NULL);
  g_string_printf (pattern, "^((%s|%s)" SEPARATOR_PATTERN "+)?(", country->code,
                   get_other_prefix (country));
  for (const char *sign = known->forms; *sign != '\0'; sign = skip_sign (sign))
    if (*sign == '|' || is_separator (*sign))
      g_string_append (pattern, *sign == '|' ? "|" : SEPARATOR_PATTERN "*");
    else
      {
        g_string_append_c (pattern, '[');
        for (int character = '0'; character <= 'z'; character++)
          if (sign_allows (sign, (char) character))
            g_string_append_c (pattern, (char) character);
        g_string_append_c (pattern, ']');
      }
  return g_string_free (g_string_append (pattern, ")$"), FALSE);
}
