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
