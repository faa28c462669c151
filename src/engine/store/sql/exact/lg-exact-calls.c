/* Arithmetic and SQLite's functions. */
#include "store/sql/exact/lg-rewriter-private.h"

#include <glib/gi18n-lib.h>

#include "value/types/lg-rational-private.h"

#define INEXACT                                                                                    \
  " acos acosh asin asinh atan atan2 atanh cos cosh degrees exp ln log log10 log2 pi radians sin " \
  "sinh tan tanh median percentile percentile_cont percentile_disc "
#define SUMS " sum total avg "
#define EXTREMES " min max "
#define FORMATS " printf format "
#define MOMENTS " date time datetime "
#define CALENDAR MOMENTS "strftime julianday unixepoch "
#define COUNTS                                                                                     \
  " count length octet_length instr unicode like glob regexp regexp_like decimal_cmp row_number "  \
  "rank dense_rank ntile json_array_length json_valid "
#define READS_TEXT                                                                                 \
  " length octet_length instr unicode like glob regexp regexp_like lower upper casefold trim "     \
  "ltrim rtrim replace concat concat_ws group_concat string_agg hex soundex "
#define GIVES_TEXT                                                                                 \
  " lower upper casefold trim ltrim rtrim replace concat concat_ws group_concat string_agg hex "   \
  "soundex substr substring char quote typeof zeroblob unhex json json_array json_object "         \
  "json_group_array json_group_object json_quote json_type "

static const struct
{
  const char *names;
  guint n_arguments;
  LgOperation operation;
} operations[] = {
  { " round ", 1, LG_OPERATION_ROUND },     { " round ", 2, LG_OPERATION_ROUND_TO },
  { " abs ", 1, LG_OPERATION_ABSOLUTE },    { " sign ", 1, LG_OPERATION_SIGN },
  { " floor ", 1, LG_OPERATION_FLOOR },     { " ceil ceiling ", 1, LG_OPERATION_CEILING },
  { " trunc ", 1, LG_OPERATION_TRUNCATE },  { " mod ", 2, LG_OPERATION_REMAINDER },
  { " pow power ", 2, LG_OPERATION_POWER }, { " sqrt ", 1, LG_OPERATION_ROOT },
};

/* Returns: (nullable): what is done to the operands of @node, if it is arithmetic. */
static const char *
get_operations (const LgSqlNode *node, char buffer[2])
{
  buffer[0] = buffer[1] = '\0';
  if (node->type == LG_SQL_INFIX && lg_sql_is_among (node->name, " + - * / % "))
    buffer[0] = node->name[0];
  else if (lg_sql_node_is (node, LG_SQL_PREFIX, "-"))
    buffer[0] = LG_OPERATION_NEGATE;
  else if (node->type == LG_SQL_CAST && lg_cast_get_kind (node) == LG_SQL_KIND_NUMBER)
    return buffer;
  else if (node->type == LG_SQL_CAST && lg_cast_get_kind (node) == LG_SQL_KIND_INTEGER)
    buffer[0] = LG_OPERATION_TRUNCATE;
  else if (lg_sql_node_is (node, LG_SQL_CALL, "julianday"))
    buffer[0] = LG_OPERATION_DAYS;
  for (gsize i = 0; node->type == LG_SQL_CALL && i < G_N_ELEMENTS (operations); i++)
    if (node->n_children == operations[i].n_arguments
        && lg_sql_is_among (node->name, operations[i].names))
      buffer[0] = (char) operations[i].operation;
  return buffer[0] != '\0' ? buffer : NULL;
}

gboolean
lg_node_calculates (const LgSqlNode *node)
{
  char buffer[2];

  return get_operations (node, buffer) != NULL;
}

typedef struct
{
  GString *operations;
  GString *operands;
  guint n_operands;
} Calculation;

/* @room is how many operands @node may take, and at least 1. */
static void
add_to_calculation (LgRewriter *rewriter, Calculation *calculation, const LgSqlNode *node,
                    guint room)
{
  guint limit = calculation->n_operands + room, n_left;
  char buffer[2];
  const char *operation, *operand = NULL;

  while (node->type == LG_SQL_BRACKETS)
    node = node->first;
  operation = get_operations (node, buffer);
  n_left = node->n_children;
  if (operation != NULL && *operation == LG_OPERATION_DAYS)
    operand = lg_rewrite_call (rewriter, node);
  else if (operation == NULL || n_left > room)
    {
      operand = lg_rewrite (rewriter, node, LG_FORM_NUMBER);
      operation = "";
    }
  else
    for (const LgSqlNode *child = node->first; child != NULL; child = child->next)
      add_to_calculation (rewriter, calculation, child, limit - calculation->n_operands - --n_left);
  if (operand != NULL)
    {
      g_string_append_printf (calculation->operands, ", %s", operand);
      g_string_append_c (calculation->operations, LG_OPERATION_TAKE);
      calculation->n_operands++;
    }
  g_string_append (calculation->operations, operation);
}

const char *
lg_rewrite_calculation (LgRewriter *rewriter, const LgSqlNode *node)
{
  g_autoptr (GString) steps = g_string_new (NULL);
  g_autoptr (GString) operands = g_string_new (NULL);

  lg_rewriter_differ (rewriter, node, NULL);
  add_to_calculation (rewriter, &(Calculation){ steps, operands }, node, LG_MAX_OPERANDS);
  return lg_rewriter_printf (rewriter, "lg_calculate(%s, '%s'%s)",
                             lg_rewrite_place (rewriter, node), steps->str, operands->str);
}

static gboolean
is_extreme (const LgSqlNode *node)
{
  return lg_sql_is_among (node->name, EXTREMES) && node->n_arguments > 0;
}

/* Numbers make numbers of the other arguments, but for a word among them. */
static void
find_extreme_kind (LgRewriter *rewriter, const LgSqlNode *node)
{
  LgFacts *facts = lg_facts (rewriter, node);
  LgSqlKind lowest = LG_SQL_KIND_MIXED, highest = LG_SQL_KIND_NULL;
  gboolean has_word = FALSE, is_short = TRUE;
  guint place = 0;

  for (const LgSqlNode *argument = node->first; argument != NULL; argument = argument->next)
    if (place++ < node->n_arguments && lg_kind (rewriter, argument) != LG_SQL_KIND_NULL)
      {
        lowest = MIN (lowest, lg_compared_kind (rewriter, argument));
        highest = MAX (highest, lg_compared_kind (rewriter, argument));
        has_word |=
            argument->type == LG_SQL_TEXT && lg_node_get_number (rewriter, argument) == NULL;
        is_short = is_short && lg_node_is_short (rewriter, argument);
      }
  if (lowest <= LG_SQL_KIND_CELL && !has_word)
    *facts =
        (LgFacts){ highest == LG_SQL_KIND_INTEGER ? highest : LG_SQL_KIND_NUMBER, -1, is_short };
  else
    facts->kind = lowest <= LG_SQL_KIND_NUMBER || lowest == LG_SQL_KIND_MIXED ? LG_SQL_KIND_MIXED
                  : highest == LG_SQL_KIND_MOMENT                             ? LG_SQL_KIND_MOMENT
                                                                              : LG_SQL_KIND_TEXT;
}

/* The facts so far are those of text that is made of the arguments, or of a choice among them. */
void
lg_rewriter_find_call_kind (LgRewriter *rewriter, const LgSqlNode *node)
{
  LgFacts *facts = lg_facts (rewriter, node);
  const LgSqlNode *first = node->first;

  if (lg_sql_is_among (node->name, COUNTS))
    *facts = (LgFacts){ LG_SQL_KIND_INTEGER, -1, TRUE };
  else if (lg_sql_is_among (node->name, " unixepoch percent_rank cume_dist "))
    *facts = (LgFacts){ LG_SQL_KIND_NUMBER, -1, TRUE };
  else if (lg_sql_is_among (node->name, SUMS))
    *facts = (LgFacts){ LG_SQL_KIND_NUMBER, -1 };
  else if (lg_sql_is_among (node->name, CALENDAR))
    *facts =
        (LgFacts){ lg_sql_is_among (node->name, MOMENTS) ? LG_SQL_KIND_MOMENT : LG_SQL_KIND_TEXT,
                   -1 };
  else if (is_extreme (node))
    find_extreme_kind (rewriter, node);
  else if (first != NULL && g_str_equal (node->name, "nullif"))
    *facts = (LgFacts){ lg_kind (rewriter, first), lg_facts (rewriter, first)->field,
                        lg_facts (rewriter, first)->is_short,
                        .mixes_cells = lg_facts (rewriter, first)->mixes_cells,
                        .is_moment_cell = lg_facts (rewriter, first)->is_moment_cell };
  else if (first != NULL && lg_sql_is_among (node->name, FORMATS))
    {
      facts->spells_number = TRUE;
      if (first->type == LG_SQL_TEXT && strchr (first->name, 's') == NULL)
        facts->field = -1;
    }
  else if (!lg_sql_is_among (node->name, GIVES_TEXT) && !lg_node_passes_on (node, first, 0)
           && !lg_sql_is_among (node->name, " iif if "))
    facts->kind = LG_SQL_KIND_MIXED;
}

/* Returns: the place of the bracket after the function's name. */
static const char *
skip_name (const LgSqlNode *node)
{
  return strchr (node->start, '(');
}

static const char *
write_sum (LgRewriter *rewriter, const LgSqlNode *node)
{
  const char *call;

  lg_rewriter_differ (rewriter, node, NULL);
  lg_facts (rewriter, node->first)->form = LG_FORM_NUMBER;
  call = lg_rewrite_children (rewriter, node, skip_name (node));
  if (g_str_equal (node->name, "total"))
    return lg_rewriter_printf (rewriter, "coalesce(lg_sum%s, 0)", call);
  return lg_rewriter_printf (rewriter, "lg_%s%s", node->name, call);
}

/* SQLite's own min() and max() stay, as they also choose the row for a query's other columns. */
static const char *
write_aggregate_extreme (LgRewriter *rewriter, const LgSqlNode *node)
{
  const LgSqlNode *argument = node->first;
  const char *number = lg_rewrite (rewriter, argument, LG_FORM_NUMBER);

  return lg_rewriter_printf (rewriter, "lg_number(%.*s lg_text(%s) COLLATE lg_decimal %s, '')",
                             (int) (argument->start - node->start), node->start, number,
                             lg_rewrite_children (rewriter, node, argument->end));
}

/* Returns: whether they are so read, as one is a cell of dates or times. */
static gboolean
read_arguments_as_moments (LgRewriter *rewriter, const LgSqlNode *node)
{
  const LgSqlNode *argument = node->first;

  while (argument != NULL && !lg_facts (rewriter, argument)->is_moment_cell)
    argument = argument->next;
  if (argument == NULL)
    return FALSE;
  argument = node->first;
  for (guint place = 0; place < node->n_arguments; place++, argument = argument->next)
    lg_facts (rewriter, argument)->form = LG_FORM_MOMENT;
  rewriter->spells_moments = TRUE;
  return TRUE;
}

static const char *
write_extreme (LgRewriter *rewriter, const LgSqlNode *node)
{
  const LgFacts *facts = lg_facts (rewriter, node);
  gboolean is_mixed = facts->kind == LG_SQL_KIND_MIXED;
  g_autoptr (GString) arguments = g_string_new (NULL);

  if (facts->kind > LG_SQL_KIND_NUMBER && read_arguments_as_moments (rewriter, node))
    return lg_rewrite_children (rewriter, node, node->start);
  if (is_mixed && node->n_arguments == 1)
    lg_facts (rewriter, node->first)->form = LG_FORM_UNMARKED;
  if (is_mixed ? node->n_arguments == 1 : facts->kind != LG_SQL_KIND_NUMBER || facts->is_short)
    return lg_rewrite_children (rewriter, node, node->start);
  lg_rewriter_differ (rewriter, node, NULL);
  if (node->n_arguments == 1)
    return write_aggregate_extreme (rewriter, node);
  for (const LgSqlNode *argument = node->first; argument != NULL; argument = argument->next)
    {
      if (is_mixed)
        g_string_append_printf (arguments, ", %s",
                                lg_rewrite (rewriter, argument, LG_FORM_NUMBER_IF_ANY));
      g_string_append_printf (
          arguments, ", %s",
          lg_rewrite (rewriter, argument, is_mixed ? LG_FORM_MARKED : LG_FORM_NUMBER));
    }
  return lg_rewriter_printf (rewriter, "lg_extreme(%d, %d%s)",
                             g_str_equal (node->name, "max") ? 1 : -1, 1 + is_mixed,
                             arguments->str);
}

/* One conversion of printf(), from after its percent sign. */
typedef struct
{
  int n_flags;
  gint64 width;
  gint64 precision;
  const char *type;
} Conversion;

static Conversion
read_conversion (const char *at)
{
  Conversion conversion = { (int) strspn (at, "-+ 0#,!"), 0, 6 };
  char *end;

  conversion.width = g_ascii_strtoll (at + conversion.n_flags, &end, 10);
  if (*end == '.')
    conversion.precision = g_ascii_strtoll (end + 1, &end, 10);
  conversion.type = end + strspn (end, "l");
  return conversion;
}

static gboolean
takes_number (const Conversion *conversion)
{
  return strchr ("fdiuxXo", *conversion->type) != NULL;
}

/* A number becomes text by itself, so that null gives none and not the digits of 0. */
static const char *
write_converted (LgRewriter *rewriter, const LgSqlNode *argument, const char *flags,
                 const Conversion *conversion)
{
  const char *place = lg_rewrite_place (rewriter, argument), *number;

  if (strchr ("eEgG*", *conversion->type) != NULL)
    return lg_rewriter_refuse (rewriter, argument, _ ("Write its format as %.2f or the like."));
  if (!takes_number (conversion))
    return lg_rewrite (rewriter, argument, LG_FORM_TEXT);
  number = lg_rewriter_differ (rewriter, argument, lg_rewrite (rewriter, argument, LG_FORM_NUMBER));
  if (*conversion->type != 'f')
    return lg_rewriter_printf (rewriter,
                               "CASE WHEN (%s) NOTNULL THEN printf('%%%.*s', "
                               "lg_native(lg_calculate(%s, 'xt', %s), %s, %d)) END",
                               number, (int) (conversion->type + 1 - flags), flags, place, number,
                               place, LG_NATIVE_WHOLE);
  return lg_rewriter_printf (
      rewriter, "lg_fixed(%s, %s, '%.*s', %" G_GINT64_FORMAT ", %" G_GINT64_FORMAT ")", number,
      place, conversion->n_flags, flags, conversion->width, conversion->precision);
}

static const char *
write_unknown_format (LgRewriter *rewriter, const LgSqlNode *node)
{
  for (const LgSqlNode *argument = node->first; argument != NULL; argument = argument->next)
    if (lg_kind (rewriter, argument) == LG_SQL_KIND_NUMBER
        || lg_kind (rewriter, argument) == LG_SQL_KIND_CELL)
      return lg_rewriter_refuse (rewriter, node, _ ("Write its format out, in quotes."));
  return lg_rewrite_children (rewriter, node, node->start);
}

static const char *
write_format (LgRewriter *rewriter, const LgSqlNode *node)
{
  g_autoptr (GString) format = g_string_new (NULL);
  g_autoptr (GString) arguments = g_string_new (NULL);
  const LgSqlNode *argument = node->first->next;
  const char *at = node->first->name, *percent;

  if (node->first->type != LG_SQL_TEXT || strstr (at, "%*") != NULL || strstr (at, ".*") != NULL)
    return write_unknown_format (rewriter, node);
  while (argument != NULL && (percent = strchr (at, '%')) != NULL)
    {
      Conversion conversion = read_conversion (percent + 1);

      if (*conversion.type == '\0')
        break;
      g_string_append_len (format, at,
                           (takes_number (&conversion) ? percent : conversion.type + 1) - at);
      g_string_append (format, takes_number (&conversion) ? "%s" : "");
      at = conversion.type + 1;
      if (*conversion.type == '%' || *conversion.type == 'n')
        continue;
      g_string_append_printf (arguments, ", %s",
                              write_converted (rewriter, argument, percent + 1, &conversion));
      argument = argument->next;
    }
  return lg_rewriter_printf (rewriter, "printf(%s%s)",
                             lg_rewriter_quote (rewriter, "%Q", g_string_append (format, at)->str),
                             arguments->str);
}

/* Its first modifier may say that @moment is a number. */
static LgForm
choose_moment_form (const LgSqlNode *moment)
{
  const char *modifier =
      moment->next != NULL && moment->next->type == LG_SQL_TEXT ? moment->next->name : "-";

  if (lg_sql_is_among (modifier, " unixepoch julianday "))
    return LG_FORM_NUMBER;
  return lg_sql_is_among (modifier, " auto ") ? LG_FORM_CELL_MOMENT_OR_NUMBER : LG_FORM_CELL_MOMENT;
}

/* SQLite alone would take a day that does not exist for a date. A condition may ask whether text is
 * one, but a transform would store the null. */
static const char *
write_calendar_call (LgRewriter *rewriter, const LgSqlNode *node)
{
  const LgSqlNode *moment = g_str_equal (node->name, "strftime") ? node->first->next : node->first;

  if (moment != NULL && lg_kind (rewriter, moment) > LG_SQL_KIND_MOMENT
      && (moment->type != LG_SQL_TEXT || lg_sql_is_no_date (moment->name)))
    lg_rewriter_differ (rewriter, node, NULL);
  if (moment != NULL && !rewriter->row->is_condition)
    lg_facts (rewriter, moment)->form = choose_moment_form (moment);
  rewriter->spells_moments |= lg_sql_is_among (node->name, MOMENTS);
  if (moment == NULL || moment->next == NULL)
    return lg_rewrite_children (rewriter, node, node->start);
  return lg_rewriter_printf (rewriter, "%s%s(%s",
                             rewriter->row->is_condition ? LG_SQL_JUDGED_DATE : LG_SQL_STORED_DATE,
                             node->name, lg_rewrite_children (rewriter, node, node->first->start));
}

/* SQLite makes a float of a number in JSON, but -> gives it as it is written. */
const char *
lg_rewrite_json_value (LgRewriter *rewriter, const LgSqlNode *node)
{
  const char *value = lg_rewrite_children (rewriter, node, node->start);
  const char *json = lg_rewrite (rewriter, node->first, LG_FORM_AS_IS);

  return lg_rewriter_printf (
      rewriter, "CASE typeof(%s) WHEN 'real' THEN lg_mark(lg_number((%s) -> (%s), %s)) ELSE %s END",
      value, json, lg_rewrite (rewriter, node->last, LG_FORM_AS_IS),
      lg_rewrite_place (rewriter, node), value);
}

static LgForm
choose_argument_form (const LgSqlNode *node, guint place)
{
  if (lg_sql_is_among (node->name, " substr substring "))
    return place == 0 ? LG_FORM_TEXT : LG_FORM_NUMBER;
  if (g_str_equal (node->name, "char"))
    return LG_FORM_NUMBER;
  if (lg_sql_is_among (node->name, " iif if "))
    return LG_FORM_TRUTH;
  return lg_sql_is_among (node->name, READS_TEXT) ? LG_FORM_TEXT : LG_FORM_AS_IS;
}

const char *
lg_rewrite_call (LgRewriter *rewriter, const LgSqlNode *node)
{
  guint place = 0;

  if (lg_sql_is_among (node->name, INEXACT))
    return lg_rewriter_refuse (rewriter, node, _ ("Compare without it, or leave it to a query."));
  if (node->n_arguments == 0)
    return lg_rewrite_children (rewriter, node, node->start);
  if (lg_sql_is_among (node->name, SUMS))
    return write_sum (rewriter, node);
  if (is_extreme (node))
    return write_extreme (rewriter, node);
  if (lg_sql_is_among (node->name, FORMATS))
    return write_format (rewriter, node);
  if (g_str_equal (node->name, "nullif")
      && lg_equality_converts (rewriter, node->first, node->last))
    return lg_rewrite_nullif (rewriter, node);
  if (lg_sql_is_among (node->name, CALENDAR))
    return write_calendar_call (rewriter, node);
  if (lg_sql_is_among (node->name, " json_extract jsonb_extract ") && node->n_arguments == 2)
    return lg_rewrite_json_value (rewriter, node);
  for (const LgSqlNode *argument = node->first; argument != NULL; argument = argument->next)
    {
      LgFacts *facts = lg_facts (rewriter, argument);

      if (place < node->n_arguments && !lg_node_passes_on (node, argument, place))
        facts->form = facts->kind == LG_SQL_KIND_CELL && g_str_equal (node->name, "decimal_cmp")
                          ? LG_FORM_NUMBER
                          : choose_argument_form (node, place);
      place++;
    }
  return lg_rewrite_children (rewriter, node, node->start);
}
