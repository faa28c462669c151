#include "store/sql/exact/lg-exact-functions-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "store/lg-exact-sql-private.h"
#include "store/lg-project-private.h"
#include "value/types/lg-rational-private.h"
#include "value/types/lg-spelling.h"

#define READER "LgCellReader"
#define MAX_FLOAT_DIGITS 17
#define FLOATS_ARE_WHOLE_FROM 0x1p52

/* One for each connection. It lasts, so that a call allocates next to nothing. */
typedef struct
{
  LgArena *arena;
  mpq_t stack[LG_MAX_OPERANDS + 1];
} Calculator;

static Calculator *
begin_call (sqlite3_context *context)
{
  Calculator *calculator = sqlite3_user_data (context);

  lg_arena_reset (calculator->arena);
  return calculator;
}

static G_GNUC_PRINTF (2, 3) void fail (sqlite3_context *context, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  sqlite3_result_error (context, message, -1);
}

static const char *
get_string (sqlite3_value *value)
{
  const char *text = (const char *) sqlite3_value_text (value);

  return text != NULL ? text : "";
}

static gboolean
is_short (sqlite3_value *value)
{
  return sqlite3_value_type (value) == SQLITE_INTEGER || sqlite3_value_type (value) == SQLITE_FLOAT;
}

static gboolean
is_null (sqlite3_value *value)
{
  return sqlite3_value_type (value) == SQLITE_NULL;
}

/* Digits, with any minus and any fraction. */
static gboolean
is_plain (LgCell text)
{
  guint32 first = text.len > 0 && text.text[0] == '-';
  guint n_points = 0;

  for (guint32 i = first; i < text.len; i++)
    if (!g_ascii_isdigit (text.text[i])
        && (text.text[i] != '.' || i == first || i + 1 == text.len || n_points++ > 0))
      return FALSE;
  return text.len > first;
}

static gboolean
may_fit_a_float (LgCell number)
{
  const char *start = number.text, *end = start + number.len;

  while (start < end && (*start < '1' || *start > '9'))
    start++;
  while (end > start && end[-1] == '0')
    end--;
  return end - start <= MAX_FLOAT_DIGITS + 1;
}

static void
give_canonical (sqlite3_context *context, LgCell number)
{
  gint64 integer;
  double real;

  if (number.text == NULL)
    sqlite3_result_null (context);
  else if (lg_number_to_int64 (number, &integer))
    sqlite3_result_int64 (context, integer);
  else if (may_fit_a_float (number) && lg_number_to_double (number, &real))
    sqlite3_result_double (context, real);
  else
    sqlite3_result_text (context, number.text, (int) number.len, SQLITE_TRANSIENT);
}

static void
give_rational (sqlite3_context *context, mpq_srcptr number, LgArena *arena)
{
  gint64 integer;

  if (lg_rational_to_int64 (number, &integer))
    sqlite3_result_int64 (context, integer);
  else
    give_canonical (context, lg_rational_to_canonical (number, arena));
}

/* Returns: whether @value, which is not null, is a number with a decimal point, or empty. */
static gboolean
read_canonical (sqlite3_value *value, LgArena *arena, LgCell *number)
{
  static const LgSpelling plain = { .type = LG_TYPE_DECIMAL, .decimal_mark = '.', .is_bare = TRUE };

  *number = lg_sql_read_value (value, LG_TYPE_TEXT, arena);
  return (number->flags & LG_CELL_NATIVE)
         || lg_spelling_parse (&plain, *number, arena, number) == LG_PROBLEM_NONE;
}

static void
refuse_text (sqlite3_context *context, sqlite3_value *value, sqlite3_value *place)
{
  fail (context, _ ("“%s” needs a number, but got “%s”. Leave such values out with CASE or WHERE"),
        get_string (place), get_string (value));
}

/* Returns: FALSE if the call is over, with null or an error. */
static gboolean
read_rational (sqlite3_context *context, sqlite3_value *value, sqlite3_value *place, mpq_ptr number)
{
  LgArena *arena = ((Calculator *) sqlite3_user_data (context))->arena;
  LgCell canonical = LG_CELL_NULL;

  if (sqlite3_value_type (value) == SQLITE_INTEGER)
    {
      lg_rational_set_int64 (number, sqlite3_value_int64 (value));
      return TRUE;
    }
  if (!is_null (value) && !read_canonical (value, arena, &canonical))
    refuse_text (context, value, place);
  else if (canonical.text != NULL)
    {
      lg_rational_set_canonical (number, canonical, arena);
      return TRUE;
    }
  return FALSE;
}

static gboolean
apply (sqlite3_context *context, LgOperation operation, mpq_ptr left, mpq_ptr right,
       sqlite3_value *place)
{
  LgRationalOutcome outcome = lg_rational_apply (operation, left, right);

  if (outcome == LG_RATIONAL_TOO_LONG)
    fail (context, _ ("“%s” comes to more than %d digits. Round on the way"), get_string (place),
          LG_RATIONAL_MAX_DIGITS);
  else if (outcome == LG_RATIONAL_INEXACT)
    fail (context, _ ("“%s” has no exact result. Use a whole exponent, or sqrt()"),
          get_string (place));
  return outcome == LG_RATIONAL_OK;
}

/* lg_calculate(place, operations, number...) */
static void
call_calculate (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  mpq_t *stack = begin_call (context)->stack;
  guint height = 0;
  int next = 2;

  for (const char *step = n_values > 2 ? get_string (values[1]) : ""; *step != '\0'; step++)
    if (*step != LG_OPERATION_TAKE)
      {
        guint n_operands = lg_operation_count_operands ((LgOperation) *step);

        if (height < n_operands)
          return;
        height -= n_operands - 1;
        if (!apply (context, (LgOperation) *step, stack[height - 1], stack[height], values[0]))
          return;
      }
    else if (next == n_values || height == LG_MAX_OPERANDS
             || !read_rational (context, values[next++], values[0], stack[height++]))
      return;
  if (height == 1)
    give_rational (context, stack[0], begin_call (context)->arena);
}

/* lg_number(value, place), for text that comes from no field. Without a place, other text stays. */
static void
call_number (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  LgCell number = LG_CELL_NULL;
  gboolean may_be_text = is_null (values[1]);

  if (is_short (values[0]) || is_null (values[0]))
    sqlite3_result_value (context, values[0]);
  else if (read_canonical (values[0], begin_call (context)->arena, &number)
           && (number.text != NULL || !may_be_text))
    give_canonical (context, number);
  else if (may_be_text)
    sqlite3_result_text (context, get_string (values[0]), -1, SQLITE_TRANSIENT);
  else
    refuse_text (context, values[0], values[1]);
}

/* lg_cell(value, place, reader, field, row, use) */
static void
call_cell (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  LgCellReader *reader = sqlite3_value_pointer (values[2], READER);
  LgArena *arena = begin_call (context)->arena;
  LgCellUse use = (LgCellUse) sqlite3_value_int (values[5]);
  LgCell value;

  if (reader == NULL || (guint) sqlite3_value_int (values[3]) >= reader->n_fields
      || sqlite3_value_type (values[0]) != SQLITE_TEXT)
    {
      if (use >= LG_USE_MOMENT)
        sqlite3_result_value (context, values[0]);
      else
        call_number (context, 2, values);
      return;
    }

  LgSqlCell cell = { (guint) sqlite3_value_int (values[3]),
                     (guint32) sqlite3_value_int64 (values[4]),
                     lg_sql_read_value (values[0], LG_TYPE_TEXT, arena), is_null (values[1]), use };
  if (use == LG_USE_POINTED_NUMBER)
    cell.text.flags = LG_CELL_NATIVE;

  gboolean is_read = reader->read (reader, &cell, arena, &value) && value.text != NULL;
  if (is_read && use >= LG_USE_MOMENT)
    sqlite3_result_text (context, value.text, (int) value.len, SQLITE_TRANSIENT);
  else if (is_read)
    give_canonical (context, value);
  else if (cell.may_be_text)
    sqlite3_result_value (context, values[0]);
}

void
lg_exact_sql_bind_reader (sqlite3_stmt *statement, LgCellReader *reader)
{
  if (sqlite3_bind_parameter_count (statement) > 0)
    sqlite3_bind_pointer (statement, 1, reader, READER, NULL);
}

/* SQLite would write a float with 15 digits or 17, by version, and a small one as 1.0e-05. */
static void
call_text (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  LgCell text = lg_sql_read_value (values[0], LG_TYPE_TEXT, begin_call (context)->arena);

  sqlite3_result_text (context, text.text, (int) text.len, SQLITE_TRANSIENT);
}

static void
call_mark (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  if (sqlite3_value_type (values[0]) == SQLITE_TEXT)
    sqlite3_result_blob (context, get_string (values[0]), (int) strlen (get_string (values[0])),
                         SQLITE_TRANSIENT);
  else
    sqlite3_result_value (context, values[0]);
}

LgCell
lg_exact_sql_get_result (const LgExactSql *exact, sqlite3_stmt *statement, LgArena *arena)
{
  gboolean is_marked = exact->marks_numbers && sqlite3_column_type (statement, 0) == SQLITE_BLOB;
  LgCell result = lg_sql_get_value (statement, 0, LG_TYPE_TEXT, arena);

  if ((is_marked || exact->spells_numbers) && is_plain (result))
    result.flags = LG_CELL_NATIVE;
  return result;
}

/* Canonical numbers come before other text, as in SQLite. */
static int
compare_texts (LgCell a, LgCell b)
{
  gboolean is_number = is_plain (a);

  if (is_number != is_plain (b))
    return is_number ? -1 : 1;
  return lg_value_compare (is_number ? LG_TYPE_DECIMAL : LG_TYPE_TEXT, a, b);
}

static int
collate (void *data, int a_size, const void *a, int b_size, const void *b)
{
  return compare_texts ((LgCell){ a, (guint32) a_size, 0 }, (LgCell){ b, (guint32) b_size, 0 });
}

static int
compare_values (sqlite3_value *a, sqlite3_value *b, LgArena *arena)
{
  /* Floats that differ are in the order of their numbers, whatever an integer lost on the way. */
  if (is_short (a) && is_short (b) && sqlite3_value_double (a) != sqlite3_value_double (b))
    return sqlite3_value_double (a) < sqlite3_value_double (b) ? -1 : 1;
  return compare_texts (lg_sql_read_value (a, LG_TYPE_TEXT, arena),
                        lg_sql_read_value (b, LG_TYPE_TEXT, arena));
}

static void
call_compare (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  if (!is_null (values[0]) && !is_null (values[1]))
    sqlite3_result_int (context,
                        compare_values (values[0], values[1], begin_call (context)->arena));
}

/* lg_extreme(sign, width, ...): the least or the greatest. With a width of 2, each number is
 * followed by the value to give for it. */
static void
call_extreme (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  LgArena *arena = begin_call (context)->arena;
  int width = n_values > 3 && sqlite3_value_int (values[1]) == 2 ? 2 : 1, best = 2;

  for (int i = 2; i + width <= n_values; i += width)
    if (is_null (values[i]))
      return;
    else if ((compare_values (values[i], values[best], arena) > 0)
             == (sqlite3_value_int (values[0]) > 0))
      best = i;
  if (best < n_values)
    sqlite3_result_value (context, values[best + width - 1]);
}

/* lg_beside(number, sign): the nearest short number on that side, which an index can look for. */
static void
call_beside (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  Calculator *calculator = begin_call (context);
  gboolean is_above = sqlite3_value_int (values[1]) > 0;
  LgCell number;
  gint64 whole;

  if (sqlite3_value_type (values[0]) != SQLITE_TEXT
      || !read_canonical (values[0], calculator->arena, &number) || number.text == NULL)
    {
      sqlite3_result_value (context, values[0]);
      return;
    }

  double real = g_ascii_strtod (lg_arena_string (calculator->arena, number), NULL);
  real = CLAMP (real, -G_MAXDOUBLE, G_MAXDOUBLE);
  int order =
      lg_value_compare (LG_TYPE_DECIMAL, lg_number_from_double (real, calculator->arena), number);
  if (is_above ? order < 0 : order > 0)
    real = nextafter (real, is_above ? INFINITY : -INFINITY);

  lg_rational_set_canonical (calculator->stack[0], number, calculator->arena);
  lg_rational_apply (is_above ? LG_OPERATION_CEILING : LG_OPERATION_FLOOR, calculator->stack[0],
                     calculator->stack[1]);
  if (fabs (real) >= FLOATS_ARE_WHOLE_FROM && lg_rational_to_int64 (calculator->stack[0], &whole))
    sqlite3_result_int64 (context, whole);
  else if (fabs (real) >= FLOATS_ARE_WHOLE_FROM && fabs (real) < 0x1p63)
    sqlite3_result_int64 (context, real > 0 ? G_MAXINT64 : G_MININT64);
  else
    sqlite3_result_double (context, real);
}

/* lg_native(value, place, demand) */
static void
call_native (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  LgNativeDemand demand = (LgNativeDemand) sqlite3_value_int (values[2]);
  int type = sqlite3_value_type (values[0]);
  double real = type == SQLITE_FLOAT ? sqlite3_value_double (values[0]) : 0;

  if (type == SQLITE_BLOB || (type == SQLITE_TEXT && demand >= LG_NATIVE_SHORT)
      || (demand >= LG_NATIVE_HALVES
          && (rint (real * 2) != real * 2 || fabs (real) >= FLOATS_ARE_WHOLE_FROM)))
    fail (context, _ ("“%s” cannot be exact here for %s. Round it, or scale it to a whole number"),
          get_string (values[1]),
          lg_sql_read_value (values[0], LG_TYPE_TEXT, begin_call (context)->arena).text);
  else
    sqlite3_result_value (context, values[0]);
}

/* lg_short_json(json, place), for json_each() and json_tree(), whose numbers are SQLite's own. */
static void
call_short_json (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  static const LgSpelling plain = { .type = LG_TYPE_DECIMAL, .decimal_mark = '.', .is_bare = TRUE };
  const char *at = sqlite3_value_type (values[0]) == SQLITE_TEXT ? get_string (values[0]) : "";
  gboolean is_quoted = FALSE;

  while (*at != '\0')
    {
      LgCell written = { at, is_quoted ? 0 : (guint32) strspn (at, "0123456789.eE+-") }, number;
      gint64 integer;
      double real;

      if (written.len > 0
          && lg_spelling_parse (&plain, written, begin_call (context)->arena, &number)
                 == LG_PROBLEM_NONE
          && !lg_number_to_double (number, &real)
          && !(number.len == written.len && lg_number_to_int64 (number, &integer)))
        {
          fail (context,
                _ ("“%s” holds %.*s, which would lose digits here. Take it with json_extract()"),
                get_string (values[1]), (int) written.len, at);
          return;
        }
      is_quoted ^= *at == '"';
      at += *at == '\\' && at[1] != '\0' ? 2 : MAX (written.len, 1);
    }
  sqlite3_result_value (context, values[0]);
}

/* lg_fixed(number, place, flags, width, decimals): what printf() means by %f. */
static void
call_fixed (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  Calculator *calculator = begin_call (context);
  const char *flags = get_string (values[2]);
  int width = CLAMP (sqlite3_value_int (values[3]), 0, LG_RATIONAL_MAX_DIGITS);
  gsize n_decimals = (gsize) MAX (sqlite3_value_int (values[4]), 0);

  lg_rational_set_int64 (calculator->stack[1], (gint64) n_decimals);
  if (!read_rational (context, values[0], values[1], calculator->stack[0])
      || !apply (context, LG_OPERATION_ROUND_TO, calculator->stack[0], calculator->stack[1],
                 values[1]))
    return;

  const char *digits = lg_rational_to_canonical (calculator->stack[0], calculator->arena).text;
  const char *sign = *digits == '-'        ? "-"
                     : strchr (flags, '+') ? "+"
                     : strchr (flags, ' ') ? " "
                                           : "";
  g_autoptr (GString) text = g_string_new (digits + (*digits == '-'));
  gsize point = strcspn (text->str, ".");

  while (n_decimals > 0 && text->len <= point + n_decimals)
    g_string_append_c (text, text->len == point ? '.' : '0');
  for (; strchr (flags, ',') != NULL && point > 3; point -= 3)
    g_string_insert_c (text, (gssize) point - 3, ',');
  while (strchr (flags, '0') != NULL && strchr (flags, '-') == NULL
         && text->len + strlen (sign) < (gsize) width)
    g_string_prepend_c (text, '0');
  g_string_prepend (text, sign);
  sqlite3_result_text (
      context, g_strdup_printf ("%*s", strchr (flags, '-') != NULL ? -width : width, text->str), -1,
      g_free);
}

typedef struct
{
  gboolean has_begun;
  gint64 count;
  mpq_t total;
} Sum;

static void
change_sum (sqlite3_context *context, sqlite3_value *value, int change)
{
  Calculator *calculator = begin_call (context);
  Sum *sum = sqlite3_aggregate_context (context, sizeof *sum);
  LgCell number;

  if (sum == NULL)
    {
      sqlite3_result_error_nomem (context);
      return;
    }
  if (!sum->has_begun)
    mpq_init (sum->total);
  sum->has_begun = TRUE;
  if (sqlite3_value_type (value) == SQLITE_INTEGER)
    lg_rational_set_int64 (calculator->stack[0], sqlite3_value_int64 (value));
  else if (!is_null (value) && !read_canonical (value, calculator->arena, &number))
    {
      fail (context, _ ("a sum needs numbers, but got “%s”"), get_string (value));
      return;
    }
  else if (is_null (value) || number.text == NULL)
    return;
  else
    lg_rational_set_canonical (calculator->stack[0], number, calculator->arena);
  (change > 0 ? mpq_add : mpq_sub) (sum->total, sum->total, calculator->stack[0]);
  sum->count += change;
}

static void
add_to_sum (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  change_sum (context, values[0], 1);
}

static void
take_from_sum (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  change_sum (context, values[0], -1);
}

static void
give_quotient (sqlite3_context *context, gboolean is_mean)
{
  Calculator *calculator = begin_call (context);
  const Sum *sum = sqlite3_aggregate_context (context, 0);

  if (sum == NULL || sum->count == 0)
    return;
  lg_rational_set_int64 (calculator->stack[0], is_mean ? sum->count : 1);
  mpq_div (calculator->stack[0], sum->total, calculator->stack[0]);
  give_rational (context, calculator->stack[0], calculator->arena);
}

static void
give_sum (sqlite3_context *context)
{
  give_quotient (context, FALSE);
}

static void
give_mean (sqlite3_context *context)
{
  give_quotient (context, TRUE);
}

static void
clear_sum (sqlite3_context *context)
{
  Sum *sum = sqlite3_aggregate_context (context, 0);

  if (sum != NULL && sum->has_begun)
    mpq_clear (sum->total);
}

static void
end_sum (sqlite3_context *context)
{
  give_sum (context);
  clear_sum (context);
}

static void
end_mean (sqlite3_context *context)
{
  give_mean (context);
  clear_sum (context);
}

static void
calculator_free (void *data)
{
  Calculator *calculator = data;

  for (gsize i = 0; i < G_N_ELEMENTS (calculator->stack); i++)
    mpq_clear (calculator->stack[i]);
  lg_arena_free (calculator->arena);
  g_free (calculator);
}

int
lg_sql_add_exact_functions (sqlite3 *db)
{
  static const struct
  {
    const char *name;
    int n_arguments;
    void (*call) (sqlite3_context *, int, sqlite3_value **);
  } functions[] = {
    { "lg_calculate", -1, call_calculate },
    { "lg_number", 2, call_number },
    { "lg_cell", 6, call_cell },
    { "lg_text", 1, call_text },
    { "lg_mark", 1, call_mark },
    { "lg_compare", 2, call_compare },
    { "lg_extreme", -1, call_extreme },
    { "lg_beside", 2, call_beside },
    { "lg_native", 3, call_native },
    { "lg_short_json", 2, call_short_json },
    { "lg_fixed", 5, call_fixed },
  };
  const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
  Calculator *calculator = g_new (Calculator, 1);

  calculator->arena = lg_arena_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (calculator->stack); i++)
    mpq_init (calculator->stack[i]);

  /* The first owns the calculator. */
  int status = sqlite3_create_window_function (db, "lg_sum", 1, flags, calculator, add_to_sum,
                                               end_sum, give_sum, take_from_sum, calculator_free);
  if (status == SQLITE_OK)
    status = sqlite3_create_window_function (db, "lg_avg", 1, flags, calculator, add_to_sum,
                                             end_mean, give_mean, take_from_sum, NULL);
  for (gsize i = 0; status == SQLITE_OK && i < G_N_ELEMENTS (functions); i++)
    status = sqlite3_create_function (db, functions[i].name, functions[i].n_arguments, flags,
                                      calculator, functions[i].call, NULL, NULL);
  return status == SQLITE_OK
             ? sqlite3_create_collation (db, "lg_decimal", SQLITE_UTF8, NULL, collate)
             : status;
}
