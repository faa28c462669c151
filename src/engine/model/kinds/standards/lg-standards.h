/* Whether a text is what a public standard allows. Any thread may ask. */
#pragma once

#include "model/lg-enums.h"
#include "value/lg-cell.h"

typedef enum
{
  LG_STANDARD_EMAIL,
  LG_STANDARD_URL,
  LG_STANDARD_UUID,
  LG_STANDARD_IP,
  LG_STANDARD_IBAN,
  LG_STANDARD_BIC,
  LG_STANDARD_CARD,
  LG_STANDARD_NPI,
  LG_STANDARD_GTIN,
  LG_STANDARD_ISBN,
  LG_STANDARD_COUNTRY,
  LG_STANDARD_COUNTRY3,
  LG_STANDARD_CURRENCY,
  LG_STANDARD_LANGUAGE,
  LG_STANDARD_PHONE,
  LG_STANDARD_POSTCODE,
  LG_N_STANDARDS
} LgStandard;

/* Each one's explanation is an example. */
extern const LgChoice lg_standards[];

/* Returns: translated, with its article: "an IBAN". */
const char *lg_standard_get_noun (LgStandard standard);

static inline gboolean
lg_standard_takes_country (LgStandard standard)
{
  return standard == LG_STANDARD_PHONE || standard == LG_STANDARD_POSTCODE;
}

typedef enum
{
  LG_STANDARD_BROKEN,
  LG_STANDARD_MET,
  LG_STANDARD_NOT_CHECKED, /* nothing is known to be wrong, but its country's form is not known */
} LgConformity;

/* @text is not null. @country is a code or an English name, and may be null; a postcode is not
 * checked without one. Unless the standard is met, @why (nullable) gets a clause that says why. */
LgConformity lg_standard_judge (LgStandard standard, LgCell text, LgCell country, GString *why);

static inline gboolean
lg_standard_is_met (LgStandard standard, LgCell text, LgCell country)
{
  return text.text != NULL && lg_standard_judge (standard, text, country, NULL) == LG_STANDARD_MET;
}

/* Returns: (transfer full) (nullable): a pattern that matches just what meets the standard. */
char *lg_standard_dup_pattern (LgStandard standard, LgCell country);

/* Returns: (transfer container) (nullable): all that meets the standard, if that is a list. */
GPtrArray *lg_standard_list_codes (LgStandard standard);

typedef struct
{
  char code[3];
  char code3[4];
  const char *name; /* in English */
} LgCountry;

/* Those of ISO 3166-1, by code. The last has a NULL name. */
extern const LgCountry lg_countries[];

/* Returns: (nullable): the country with this code or English name, in any case. */
const LgCountry *lg_country_find (LgCell text);

gboolean lg_country_has_known_postcodes (const LgCountry *country);
