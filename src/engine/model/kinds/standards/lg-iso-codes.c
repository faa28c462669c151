/* The codes of countries, currencies and languages. */
#include "model/kinds/standards/lg-standards-private.h"

#include <stdlib.h>

#include "value/types/lg-currency.h"

#define LONGEST_NAME 80

static int
compare_two_letters (const void *code, const void *row)
{
  return strncmp (code, row, 2);
}

gconstpointer
lg_find_by_country (const char *code, gconstpointer rows, gsize n_rows, gsize size)
{
  return bsearch (code, rows, n_rows, size, compare_two_letters);
}

const LgCountry *
lg_country_find_code (const char *code)
{
  return lg_find_by_country (code, lg_countries, lg_n_countries, sizeof (LgCountry));
}

static int
compare_name (const void *text, const void *row)
{
  return strcmp (text, ((const LgCountryName *) row)->text);
}

const LgCountry *
lg_country_find (LgCell text)
{
  char lower[LONGEST_NAME + 1];
  const LgCountryName *name;
  guint length = 0;

  if (text.text == NULL || text.len > LONGEST_NAME)
    return NULL;
  for (guint i = 0; i < text.len; i++)
    if (text.text[i] != '.')
      lower[length++] = g_ascii_tolower (text.text[i]);
  lower[length] = '\0';
  name = bsearch (lower, lg_country_names, lg_n_country_names, sizeof *name, compare_name);
  return name != NULL ? &lg_countries[name->country] : NULL;
}

/* @code is the one that was probably meant, or NULL. */
static LgConformity
judge_code (const LgCandidate *candidate, const char *code, const char *list)
{
  if (code == NULL)
    return lg_candidate_fail (candidate, _ ("it is not in %s"), list);
  if (!lg_cell_equal (candidate->text, lg_cell_from_string (code)))
    return lg_candidate_fail (candidate, _ ("the code is %s"), code);
  return LG_STANDARD_MET;
}

LgConformity
lg_judge_country (const LgCandidate *candidate)
{
  const LgCountry *country = lg_country_find (candidate->text);

  return judge_code (candidate, country != NULL ? country->code : NULL, "ISO 3166");
}

LgConformity
lg_judge_country3 (const LgCandidate *candidate)
{
  const LgCountry *country = lg_country_find (candidate->text);

  return judge_code (candidate, country != NULL ? country->code3 : NULL, "ISO 3166");
}

static int
compare_code (const void *text, const void *code)
{
  return g_ascii_strcasecmp (text, code);
}

static const char *
find_code (LgCell text, const char (*codes)[4], gsize n_codes)
{
  char code[sizeof *codes] = { 0 };

  if (text.len >= sizeof code)
    return NULL;
  memcpy (code, text.text, text.len);
  return bsearch (code, codes, n_codes, sizeof code, compare_code);
}

LgConformity
lg_judge_currency (const LgCandidate *candidate)
{
  return judge_code (candidate, find_code (candidate->text, lg_currencies, lg_n_currencies),
                     "ISO 4217");
}

LgConformity
lg_judge_language (const LgCandidate *candidate)
{
  LgCell first = candidate->text;

  /* Of en-GB, it is en. */
  for (guint i = 0; i < first.len; i++)
    if (first.text[i] == '-' || first.text[i] == '_')
      first.len = i;
  return judge_code (candidate, find_code (first, lg_languages, lg_n_languages), "ISO 639");
}

GPtrArray *
lg_standard_list_codes (LgStandard standard)
{
  g_autoptr (GPtrArray) codes = g_ptr_array_new ();

  for (gsize i = 0; standard == LG_STANDARD_COUNTRY && i < lg_n_countries; i++)
    g_ptr_array_add (codes, (gpointer) lg_countries[i].code);
  for (gsize i = 0; standard == LG_STANDARD_COUNTRY3 && i < lg_n_countries; i++)
    g_ptr_array_add (codes, (gpointer) lg_countries[i].code3);
  for (gsize i = 0; standard == LG_STANDARD_CURRENCY && i < lg_n_currencies; i++)
    g_ptr_array_add (codes, (gpointer) lg_currencies[i]);
  for (gsize i = 0; standard == LG_STANDARD_LANGUAGE && i < lg_n_languages; i++)
    g_ptr_array_add (codes, (gpointer) lg_languages[i]);
  return codes->len > 0 ? g_steal_pointer (&codes) : NULL;
}
