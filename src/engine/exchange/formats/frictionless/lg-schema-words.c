#include "exchange/formats/frictionless/lg-frictionless-private.h"

#include <glib/gi18n-lib.h>

const LgTextForm lg_text_forms[] = {
  { "string", "email", "^[^@\\s]+@[^@\\s.]+(\\.[^@\\s.]+)+$", N_ ("{0} is not an email address") },
  { "string", "uri", "^[A-Za-z][A-Za-z0-9+.-]*:\\S*$", N_ ("{0} is not a URI") },
  { "string", "uuid", "^[0-9A-Fa-f]{8}(-?[0-9A-Fa-f]{4}){4}[0-9A-Fa-f]{8}$",
    N_ ("{0} is not a UUID") },
  { "string", "binary", "^[A-Za-z0-9+/\\s]*={0,2}$", N_ ("{0} is not in Base64") },
  { "year", NULL, "^[0-9]{4}$", N_ ("{0} is not a year of four digits") },
  { "yearmonth", NULL, "^[0-9]{4}-(0[1-9]|1[0-2])$", N_ ("{0} is not a month like 2024-01") },
  { "duration", NULL,
    "^-?P(?=.)([0-9]+Y)?([0-9]+M)?([0-9]+W)?([0-9]+D)?"
    "(T(?=.)([0-9]+H)?([0-9]+M)?([0-9]+(\\.[0-9]+)?S)?)?$",
    N_ ("{0} is not a duration like P1DT2H") },
  { NULL },
};

const char *const lg_schema_types[LG_N_TYPES] = {
  [LG_TYPE_TEXT] = "string",       [LG_TYPE_INTEGER] = "integer", [LG_TYPE_DECIMAL] = "number",
  [LG_TYPE_BOOLEAN] = "boolean",   [LG_TYPE_DATE] = "date",       [LG_TYPE_TIME] = "time",
  [LG_TYPE_DATETIME] = "datetime",
};

/* A date-time's default allows a zone and a fraction, which no single format does. */
const char *const lg_schema_default_formats[LG_N_TYPES] = {
  [LG_TYPE_DATE] = "%Y-%m-%d",
  [LG_TYPE_TIME] = "%H:%M:%S",
};

char *
lg_schema_dup_encoding (const char *name)
{
  /* Python's names, without their punctuation, that differ from the converter's in more. */
  static const char *const aliases[][2] = {
    { "utf8sig", "utf-8" },
    { "u8", "utf-8" },
    { "utf", "utf-8" },
    { "cp65001", "utf-8" },
    { "u16", "utf-16" },
    { "u32", "utf-32" },
    { "latin", "iso-8859-1" },
    { "8859", "iso-8859-1" },
    { "macroman", "macintosh" },
    { "maclatin2", "mac-centraleurope" },
    { "maciceland", "mac-is" },
    { "kz1048", "rk1048" },
    { "ptcp154", "pt154" },
    { "hproman8", "hp-roman8" },
    { "iso2022jp3", "iso-2022-jp-3" },
    { "shiftjis2004", "shift_jisx0213" },
    { "eucjis2004", "euc-jisx0213" },
  };
  g_autofree char *dashed = g_strdelimit (g_ascii_strdown (name, -1), "_ ", '-');
  g_autoptr (GString) bare = g_string_new (dashed);

  g_string_replace (bare, "-", "", 0);

  const char *const spellings[] = { name, dashed, bare->str };
  for (gsize i = 0; i < G_N_ELEMENTS (aliases); i++)
    if (strcmp (bare->str, aliases[i][0]) == 0 && lg_is_encoding (aliases[i][1]))
      return g_strdup (aliases[i][1]);
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (lg_is_encoding (spellings[i]))
      return g_strdup (spellings[i]);
  return g_strdup (name);
}
