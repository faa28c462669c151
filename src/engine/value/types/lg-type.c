#include "value/types/lg-type.h"

#include "value/types/lg-whole-part.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *name;
  const char *label;
} types[LG_N_TYPES] = {
  [LG_TYPE_TEXT] = { "text", N_ ("Text") },
  [LG_TYPE_INTEGER] = { "integer", N_ ("Whole number") },
  [LG_TYPE_DECIMAL] = { "decimal", N_ ("Decimal number") },
  [LG_TYPE_BOOLEAN] = { "boolean", N_ ("Yes or no") },
  [LG_TYPE_DATE] = { "date", N_ ("Date") },
  [LG_TYPE_TIME] = { "time", N_ ("Time") },
  [LG_TYPE_DATETIME] = { "datetime", N_ ("Date and time") },
};

const char *
lg_type_get_name (LgType type)
{
  return types[type].name;
}

const char *
lg_type_get_label (LgType type)
{
  return _ (types[type].label);
}

gboolean
lg_type_from_name (const char *name, LgType *type)
{
  for (LgType candidate = 0; candidate < LG_N_TYPES; candidate++)
    if (g_strcmp0 (name, types[candidate].name) == 0)
      {
        *type = candidate;
        return TRUE;
      }
  return FALSE;
}

static inline int
compare_sizes (guint32 a, guint32 b)
{
  return (a > b) - (a < b);
}

/* Numbers are short: plain loops beat calls to memchr() and memcmp(). */
static int
compare_magnitudes (LgCell a, LgCell b)
{
  int order = compare_sizes (lg_number_measure_whole_part (a), lg_number_measure_whole_part (b));
  if (order != 0)
    return order;
  for (guint32 i = 0; i < MIN (a.len, b.len); i++)
    if (a.text[i] != b.text[i])
      return a.text[i] < b.text[i] ? -1 : 1;
  return compare_sizes (a.len, b.len);
}

int
lg_value_compare (LgType type, LgCell a, LgCell b)
{
  if (lg_type_is_number (type))
    {
      gboolean a_negative = a.len > 0 && a.text[0] == '-';
      gboolean b_negative = b.len > 0 && b.text[0] == '-';
      if (a_negative != b_negative)
        return a_negative ? -1 : 1;
      return a_negative ? -compare_magnitudes (a, b) : compare_magnitudes (a, b);
    }

  int order = memcmp (a.text, b.text, MIN (a.len, b.len));
  if (order != 0)
    return order < 0 ? -1 : 1;
  return compare_sizes (a.len, b.len);
}

LgCell
lg_value_display (LgType type, LgCell value)
{
  if (type != LG_TYPE_BOOLEAN || value.text == NULL || value.len != 1
      || (value.text[0] != '0' && value.text[0] != '1'))
    return value;
  return lg_cell_from_string (value.text[0] == '1' ? "true" : "false");
}

void
lg_value_keep_extreme (char **kept, LgType type, LgCell value, int side)
{
  if (value.text == NULL
      || (*kept != NULL && lg_value_compare (type, value, lg_cell_from_string (*kept)) * side <= 0))
    return;
  g_free (*kept);
  *kept = lg_cell_dup_string (value);
}
