/* A column's type and limits as a spreadsheet's own test. A cell can have only one. */
#include "exchange/formats/template/lg-dictionary-private.h"

#define EXACT_DIGITS 15
#define SERIAL_OF_1970 25569
#define FIRST_TRUE_SERIAL 61

/* A formula, or NULL if the side is open. */
typedef struct
{
  const char *formula;
  gboolean inclusive;
} Bound;

/* Formulas are about the first row below the header, and move down with their cell. */
static const char *
name_cell (const LgTable *table, guint index, LgArena *arena)
{
  g_autoptr (GString) letters = g_string_new (NULL);

  lg_xlsx_append_column_name (letters, index);
  return lg_arena_printf (arena, "%s%d", letters->str, MAX (table->read->header_row, 1) + 1);
}

static const char *
spell_moment (LgCell value, LgType type, LgArena *arena)
{
  const char *iso =
      lg_arena_printf (arena, "%s%.*s%s", type == LG_TYPE_TIME ? "1970-01-01T" : "",
                       (int) value.len, value.text, type == LG_TYPE_DATE ? "T00:00:00" : "");
  double days = (double) lg_datetime_to_unix (lg_cell_from_string (iso)) / G_TIME_SPAN_DAY;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  days += type == LG_TYPE_TIME ? 0 : SERIAL_OF_1970;
  if (type != LG_TYPE_TIME && days < FIRST_TRUE_SERIAL)
    return NULL;
  return lg_arena_printf (arena, "%s", g_ascii_dtostr (number, sizeof number, days));
}

static Bound
make_bound (const LgTable *table, LgType type, const LgLimit *limit, LgArena *arena)
{
  static const char *const clocks[][2] = { { "${Now.DateUtc}", "TODAY()" },
                                           { "${Yesterday.DateUtc}", "TODAY()-1" },
                                           { "${Now.TimeUtc}", "NOW()" } };
  Bound bound = { NULL, limit->inclusive };
  LgCell value;

  /* Another column may be empty still, and limits are in UTC whatever zone the cells are in. */
  if (limit->literal == NULL || (type == LG_TYPE_DATETIME && table->read->time_zone != NULL))
    return bound;
  for (gsize i = 0; i < G_N_ELEMENTS (clocks); i++)
    if (g_str_equal (limit->literal, clocks[i][0]))
      bound.formula = clocks[i][1];
  if (bound.formula == NULL && lg_literal_resolve (limit->literal, type, 0, arena, &value, NULL))
    bound.formula = lg_type_is_number (type)
                        ? lg_arena_printf (arena, "%.*s", (int) value.len, value.text)
                        : spell_moment (value, type, arena);
  return bound;
}

static void
set_bounds (LgXlsxValidation *validation, Bound min, Bound max)
{
  validation->formulas[0] = min.formula != NULL ? min.formula : max.formula;
  if (min.formula != NULL && max.formula != NULL)
    validation->formulas[1] = max.formula;
  else if (min.formula != NULL)
    validation->comparison = min.inclusive ? "greaterThanOrEqual" : "greaterThan";
  else
    validation->comparison = max.inclusive ? "lessThanOrEqual" : "lessThan";
}

static void
set_length (LgXlsxValidation *validation, const LgLengthRule *length, LgArena *arena)
{
  validation->type = "textLength";
  set_bounds (
      validation,
      (Bound){ length->min >= 0 ? lg_arena_printf (arena, "%d", length->min) : NULL, TRUE },
      (Bound){ length->max >= 0 ? lg_arena_printf (arena, "%d", length->max) : NULL, TRUE });
}

static void
set_custom (LgXlsxValidation *validation, const char *cell, Bound min, Bound max, int n_decimals,
            LgArena *arena)
{
  g_autoptr (GString) terms = g_string_new (NULL);

  if (min.formula != NULL)
    g_string_append_printf (terms, ",%s>%s%s", cell, min.inclusive ? "=" : "", min.formula);
  if (max.formula != NULL)
    g_string_append_printf (terms, ",%s<%s%s", cell, max.inclusive ? "=" : "", max.formula);
  if (n_decimals >= 0)
    g_string_append_printf (terms, ",ROUND(%s,%d)=%s", cell, n_decimals, cell);
  validation->type = "custom";
  validation->formulas[0] = lg_arena_printf (arena, "AND(ISNUMBER(%s)%s)", cell, terms->str);
}

/* A spreadsheet keeps no more than 15 digits, so a longer number is stopped as it is typed. */
static void
bound_by_digits (const LgDigitsRule *digits, Bound *min, Bound *max, LgArena *arena)
{
  int n_digits =
      digits != NULL && digits->before >= 0 ? MIN (digits->before, EXACT_DIGITS) : EXACT_DIGITS;
  int n_decimals = digits != NULL && digits->after >= 0 ? digits->after : EXACT_DIGITS;
  const char *nines = "999999999999999";
  const char *most;

  n_decimals = MIN (n_decimals, EXACT_DIGITS - n_digits);
  most = lg_arena_printf (arena, "%.*s%s%.*s", MAX (n_digits, 1), n_digits > 0 ? nines : "0",
                          n_decimals > 0 ? "." : "", n_decimals, nines);
  if (min->formula == NULL)
    *min = (Bound){ lg_arena_printf (arena, "-%s", most), TRUE };
  if (max->formula == NULL)
    *max = (Bound){ most, TRUE };
}

void
lg_validation_set_limits (LgXlsxValidation *validation, const LgTable *table, guint index,
                          LgArena *arena)
{
  static const char *const types[LG_N_TYPES] = { [LG_TYPE_INTEGER] = "whole",
                                                 [LG_TYPE_DECIMAL] = "decimal",
                                                 [LG_TYPE_DATE] = "date",
                                                 [LG_TYPE_TIME] = "time",
                                                 [LG_TYPE_DATETIME] = "date" };
  const LgColumn *column = lg_table_get_column (table, index);
  LgType type = column->type;
  const LgRangeRule *range =
      (LgRangeRule *) lg_dictionary_find_rule (table, column, &lg_range_rule);
  const LgDigitsRule *digits =
      (LgDigitsRule *) lg_dictionary_find_rule (table, column, &lg_digits_rule);
  const LgRule *length = lg_dictionary_find_rule (table, column, &lg_length_rule);
  int n_decimals = type == LG_TYPE_DECIMAL && digits != NULL ? digits->after : -1;
  Bound min = { 0 }, max = { 0 };
  gboolean is_open;

  if (types[type] == NULL)
    {
      if (length != NULL)
        set_length (validation, LG_LENGTH_RULE (length), arena);
      return;
    }
  if (range != NULL)
    {
      min = make_bound (table, type, &range->min, arena);
      max = make_bound (table, type, &range->max, arena);
    }
  is_open = min.formula == NULL && max.formula == NULL;
  if (lg_type_is_number (type) && (is_open || (digits != NULL && digits->before >= 0)))
    bound_by_digits (digits, &min, &max, arena);
  else if (is_open)
    min = (Bound){ type == LG_TYPE_TIME ? "0" : "1", TRUE };
  if (n_decimals >= 0
      || (min.formula != NULL && max.formula != NULL && !(min.inclusive && max.inclusive)))
    set_custom (validation, name_cell (table, index, arena), min, max,
                type == LG_TYPE_INTEGER || type == LG_TYPE_DATE ? 0 : n_decimals, arena);
  else
    {
      validation->type = types[type];
      set_bounds (validation, min, max);
    }
}
