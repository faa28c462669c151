#pragma once

#include <glib/gi18n-lib.h>

#include "model/kinds/standards/lg-standards.h"

/* One text before one standard. */
typedef struct
{
  LgCell text;
  LgCell country;
  GString *why; /* or NULL */
} LgCandidate;

/* Each says why, if that is asked for, and returns its verdict. */
LgConformity lg_candidate_fail (const LgCandidate *candidate, const char *format, ...)
    G_GNUC_PRINTF (2, 3);
LgConformity lg_candidate_pass_over (const LgCandidate *candidate, const char *format, ...)
    G_GNUC_PRINTF (2, 3);
LgConformity lg_candidate_fail_at (const LgCandidate *candidate, const char *character);
LgConformity lg_candidate_pass_over_country (const LgCandidate *candidate);

/* Longer than any standard's number. */
#define LG_COMPACT_SIZE 40

typedef struct
{
  char text[LG_COMPACT_SIZE]; /* in capitals; cut short if it does not fit */
  guint len;                  /* of the whole */
} LgCompact;

/* What word processors and web pages put for a space or a hyphen. */
#define LG_OTHER_SPACES "\u00a0\u2009\u202f"
#define LG_OTHER_HYPHENS "\u2010\u2011\u2012\u2013\u2212"

/* Returns: the size of the character at @at if it is one of the @separators, or a form of their
 * space or hyphen; else 0. */
gsize lg_measure_separator (const char *at, const char *separators);

/* Leaves out the @separators. Returns: FALSE, having said why, if anything else is neither a digit
 * nor one of the @letters. */
gboolean lg_candidate_compact (const LgCandidate *candidate, const char *separators,
                               const char *letters, LgCompact *compact);

typedef LgConformity LgStandardFunc (const LgCandidate *candidate);

LgStandardFunc lg_judge_email, lg_judge_url, lg_judge_uuid, lg_judge_ip, lg_judge_iban,
    lg_judge_bic, lg_judge_card, lg_judge_npi, lg_judge_gtin, lg_judge_isbn, lg_judge_country,
    lg_judge_country3, lg_judge_currency, lg_judge_language, lg_judge_phone, lg_judge_postcode;

char *lg_postcode_dup_pattern (const LgCountry *country); /* NULL if it is not known */

/* Returns: (nullable): the country whose code is the two capitals at @code. */
const LgCountry *lg_country_find_code (const char *code);

/* Returns: (nullable): the row that starts with the two capitals at @code, of rows in that order.
 */
gconstpointer lg_find_by_country (const char *code, gconstpointer rows, gsize n_rows, gsize size);
#define LG_FIND_BY_COUNTRY(code, rows)                                                             \
  lg_find_by_country (code, rows, G_N_ELEMENTS (rows), sizeof (rows)[0])

/* The build makes these from the iso-codes package. Each is in the order of its bytes. */
typedef struct
{
  const char *text; /* a code or a name, without dots, its ASCII letters in lower case */
  guint country;
} LgCountryName;

extern const LgCountryName lg_country_names[];
extern const char lg_languages[][4];
extern const gsize lg_n_countries, lg_n_country_names, lg_n_languages;
