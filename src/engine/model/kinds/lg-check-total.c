#include "model/kinds/lg-kinds-private.h"
#include "model/kinds/lg-whole-checks.h"

#include "value/lg-row.h"
#include "value/types/lg-figures.h"
#include "value/types/lg-rational-private.h"
#include "value/types/lg-spelling.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MP_RAT, mpq_clear)

const LgChoice lg_total_functions[] = {
  { "sum", N_ ("Sum") },
  { "count", N_ ("Count") },
  { "distinct", N_ ("Different values") },
  { "min", N_ ("Least") },
  { "max", N_ ("Greatest") },
  { "mean", N_ ("Mean") },
  { NULL },
};

#define TOTAL(member) offsetof (LgTotalCheck, member)
#define WIDENED N_ ("It allows totals that it did not.")

static const LgField fields[] = {
  { "function", &lg_codec_choice, TOTAL (function), lg_total_functions, .flags = LG_FIELD_REQUIRED,
    .label = N_ ("Total") },
  { "column", &lg_codec_column, TOTAL (column), .label = N_ ("Column") },
  { "group_by", &lg_codec_columns, TOTAL (group_by), .label = N_ ("For Each"),
    .hint = N_ ("Rows that agree in these columns have a total of their own.") },
  { "equals", &lg_codec_scalar, TOTAL (equals), .label = N_ ("Figure"), .laxer = LG_LAXER_REMOVED },
  { "min", &lg_codec_scalar, TOTAL (min), .label = N_ ("Lowest"), .laxer = LG_LAXER_LOWER,
    .weakening = WIDENED },
  { "max", &lg_codec_scalar, TOTAL (max), .label = N_ ("Highest"), .laxer = LG_LAXER_HIGHER,
    .weakening = WIDENED },
  { "tolerance", &lg_codec_scalar, TOTAL (tolerance), "0", .label = N_ ("Tolerance"),
    .laxer = LG_LAXER_HIGHER, .weakening = WIDENED },
  { NULL },
};

gboolean
lg_check_asks (const LgCheck *check)
{
  return check->kind == &lg_total_check
         && g_strcmp0 (LG_TOTAL_CHECK (check)->equals, LG_TOTAL_ASK) == 0;
}

static gboolean
adds_up (const LgTotalCheck *own)
{
  return own->function == LG_TOTAL_SUM || own->function == LG_TOTAL_MEAN;
}

static gboolean
counts (const LgTotalCheck *own)
{
  return own->function == LG_TOTAL_COUNT || own->function == LG_TOTAL_DISTINCT;
}

static LgType
get_type (const LgTotalCheck *own, const LgTable *table)
{
  const LgColumn *column = lg_items_find (table->columns, own->column);

  return counts (own) ? LG_TYPE_INTEGER : adds_up (own) ? LG_TYPE_DECIMAL : column->type;
}

/* A figure may be spelt as its column's cells are, and 1,204 rows are not 1.204. */
static gboolean
read_figure (const LgTotalCheck *own, const LgTable *table, const char *text, gint64 now,
             LgArena *arena, LgCell *value, GError **error)
{
  const LgColumn *column = lg_items_find (table->columns, own->column);
  LgType type = get_type (own, table);
  gboolean is_whole =
      counts (own) || (own->function != LG_TOTAL_MEAN && column->type == LG_TYPE_INTEGER);
  LgSpelling spelling = { .type = is_whole ? LG_TYPE_INTEGER : type,
                          .now = now,
                          .is_bare = counts (own) };
  LgCell cell = lg_text_trim (lg_cell_from_string (text));

  text = lg_arena_string (arena, cell);
  if (lg_literal_resolve (text, type, now, arena, value, NULL))
    return TRUE;
  if (!counts (own))
    {
      spelling.earliest_year = column->earliest_year;
      spelling.format = adds_up (own) ? NULL : column->format;
      spelling.decimal_mark =
          column->decimal_mark != 0 ? column->decimal_mark : table->decimal_mark;
    }
  return (cell.len > 0 && lg_spelling_parse (&spelling, cell, arena, value) == LG_PROBLEM_NONE
          && value->text != NULL)
         || lg_literal_resolve (text, type, now, arena, value, error);
}

gboolean
lg_total_check_accepts (const LgCheck *check, const LgTable *table, const char *text,
                        GError **error)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell value;

  return read_figure (LG_TOTAL_CHECK (check), table, text, 0, arena, &value, error);
}

static gboolean
validate_figure (const LgTotalCheck *own, const LgTable *table, const char *key, const char *text,
                 GError **error)
{
  return text == NULL || lg_total_check_accepts (&own->check, table, text, error)
         || lg_refuse_in (error, NULL, key);
}

static gboolean
validate (gconstpointer item, const LgTable *table, GError **error)
{
  const LgTotalCheck *own = item;
  const LgColumn *column = lg_items_find (table->columns, own->column);

  if (column == NULL && own->function != LG_TOTAL_COUNT)
    return lg_refuse_missing (error, "column");
  if (adds_up (own) && !lg_type_is_number (column->type))
    return lg_refuse (error,
                      _ ("“%s” is of type %s, so it cannot be added up. Make it a decimal or "
                         "integer column."),
                      column->name, lg_type_get_name (column->type));
  if (own->equals == NULL && own->min == NULL && own->max == NULL)
    {
      lg_refuse (error, _ ("A total needs “equals”, “min” or “max”."));
      return lg_reword_for_forms (error, _ ("Give a figure or a limit for the total."));
    }
  return (lg_check_asks (item) || validate_figure (own, table, "equals", own->equals, error))
         && validate_figure (own, table, "min", own->min, error)
         && validate_figure (own, table, "max", own->max, error)
         && lg_require_tolerance (own->tolerance, get_type (own, table), error);
}

char *
lg_total_check_dup_subject (const LgCheck *check)
{
  static const char *const subjects[] = {
    N_ ("the sum of {0}"),
    N_ ("the number of values in {0}"),
    N_ ("the number of different values in {0}"),
    N_ ("the least {0}"),
    N_ ("the greatest {0}"),
    N_ ("the mean of {0}"),
  };
  const LgTotalCheck *own = LG_TOTAL_CHECK (check);
  GString *subject = g_string_new (own->function == LG_TOTAL_COUNT && own->column == NULL
                                       ? _ ("the number of rows")
                                       : _ (subjects[own->function]));

  g_string_replace (subject, "{0}", lg_or_dots (own->column), 1);
  return g_string_free (subject, FALSE);
}

static char *
dup_demand (const LgTotalCheck *own)
{
  if (own->equals != NULL)
    return g_strdup (lg_check_asks (&own->check) ? _ ("the figure that comes with the extract")
                                                 : lg_literal_word (own->equals));
  if (own->min != NULL && own->max != NULL)
    return g_strdup_printf (_ ("from %s to %s"), lg_literal_word (own->min),
                            lg_literal_word (own->max));
  if (own->min != NULL)
    return g_strdup_printf (_ ("at least %s"), lg_literal_word (own->min));
  return own->max != NULL ? g_strdup_printf (_ ("at most %s"), lg_literal_word (own->max))
                          : g_strdup ("…");
}

static char *
describe (gconstpointer item)
{
  const LgTotalCheck *own = item;
  g_autofree char *subject = lg_total_check_dup_subject (item);
  g_autofree char *demand = dup_demand (own);
  g_autofree char *groups = lg_names_join (own->group_by, LG_MAX_LISTED);
  g_autofree char *tolerance = lg_tolerance_dup (own->tolerance);
  g_autofree char *sentence =
      own->group_by->len > 0
          ? g_strdup_printf (_ ("for each %s, %s is %s"), groups, subject, demand)
          : g_strdup_printf (_ ("%s is %s"), subject, demand);

  return tolerance != NULL ? g_strdup_printf (_ ("%s, within %s"), sentence, tolerance)
                           : g_steal_pointer (&sentence);
}

typedef struct
{
  gint64 count;
  gint64 n_unread; /* cells with a type finding */
  mpq_ptr sum;     /* NULL until it has a term */
  char *extreme;
} Group;

typedef struct
{
  LgKeySet *keys;   /* packed rows */
  GArray *groups;   /* Group, by key */
  LgKeySet *values; /* for `distinct`: a group's id, then a value */
} Totals;

static void
group_clear (gpointer data)
{
  Group *group = data;

  if (group->sum != NULL)
    mpq_clear (group->sum);
  g_free (group->sum);
  g_free (group->extreme);
}

static void
totals_free (gpointer data)
{
  Totals *totals = data;

  lg_key_set_free (totals->keys);
  lg_key_set_free (totals->values);
  g_array_unref (totals->groups);
  g_free (totals);
}

static Totals *
ensure_totals (LgChecking *checking)
{
  Totals *totals = g_datalist_get_data (checking->seen, "totals");

  if (totals != NULL)
    return totals;
  totals = g_new (Totals, 1);
  *totals =
      (Totals){ lg_key_set_new (0), g_array_new (FALSE, TRUE, sizeof (Group)), lg_key_set_new (0) };
  g_array_set_clear_func (totals->groups, group_clear);
  if (LG_TOTAL_CHECK (checking->judge->item)->group_by->len == 0)
    g_array_set_size (totals->groups, 1);
  g_datalist_set_data_full (checking->seen, "totals", totals, totals_free);
  return totals;
}

/* Returns: each row's group. A broken row is in none, unless all rows are one group. */
static guint32 *
find_groups (LgChecking *checking, Totals *totals, const LgValues *rows)
{
  const GPtrArray *names = LG_TOTAL_CHECK (checking->judge->item)->group_by;
  guint32 *ids = memset (lg_arena_array (rows->arena, guint32, rows->n_rows), 0,
                         sizeof (guint32) * rows->n_rows);
  LgCell *parts = lg_arena_array (rows->arena, LgCell, names->len + 1);
  int *columns = lg_arena_array (rows->arena, int, names->len + 1);

  if (names->len == 0)
    return ids;
  for (guint i = 0; i < names->len; i++)
    columns[i] = lg_table_find_column (checking->judge->table, names->pdata[i]);
  for (guint row = 0; row < rows->n_rows; row++)
    {
      char *packed;

      for (guint i = 0; i < names->len; i++)
        parts[i] = (lg_values_has_problem (rows, columns[i], row) ? rows->texts
                                                                  : rows->values)[columns[i]][row];
      packed = lg_arena_alloc (rows->arena, lg_row_measure (parts, names->len));
      ids[row] = checking->broken[row]
                     ? LG_NO_ID
                     : lg_key_set_add (
                         totals->keys,
                         (LgCell){ packed, (guint32) lg_row_pack (parts, names->len, packed), 0 });
    }
  g_array_set_size (totals->groups, lg_key_set_get_size (totals->keys));
  return ids;
}

static gboolean
is_new_in_group (Totals *totals, guint32 group, LgCell value, LgArena *arena)
{
  char *key = lg_arena_alloc (arena, sizeof group + value.len);
  guint32 n_before = lg_key_set_get_size (totals->values);

  memcpy (mempcpy (key, &group, sizeof group), value.text, value.len);
  return lg_key_set_add (totals->values, (LgCell){ key, sizeof group + value.len, 0 }) == n_before;
}

static void
add_term (Group *group, LgCell value, mpq_ptr term, LgArena *arena)
{
  if (group->sum == NULL)
    mpq_init (group->sum = g_new (MP_RAT, 1));
  lg_rational_set_canonical (term, value, arena);
  mpq_add (group->sum, group->sum, term);
}

static void
see (LgChecking *checking, const LgValues *rows)
{
  const LgJudge *judge = checking->judge;
  const LgTotalCheck *own = judge->item;
  Totals *totals = ensure_totals (checking);
  const guint32 *ids = find_groups (checking, totals, rows);
  g_auto (MP_RAT) term;

  mpq_init (&term);
  for (guint row = 0; row < rows->n_rows; row++)
    {
      Group *group = ids[row] != LG_NO_ID ? &g_array_index (totals->groups, Group, ids[row]) : NULL;
      LgCell value = judge->index >= 0 ? rows->values[judge->index][row] : LG_CELL_NULL;

      if (group == NULL)
        continue;
      if (judge->index < 0)
        group->count++;
      else if (checking->broken[row] || lg_values_has_problem (rows, judge->index, row))
        group->n_unread++;
      else if (value.text != NULL)
        {
          group->count += own->function != LG_TOTAL_DISTINCT
                          || is_new_in_group (totals, ids[row], value, rows->arena);
          if (adds_up (own))
            add_term (group, value, &term, rows->arena);
          else if (!counts (own))
            lg_value_keep_extreme (&group->extreme, judge->column->type, value,
                                   own->function == LG_TOTAL_MAX ? 1 : -1);
        }
    }
}

/* Returns: the group's total, or null if it has none. If that is a number, it is also in @number.
 */
static LgCell
work_out (const LgTotalCheck *own, LgType type, const Group *group, mpq_ptr number, LgArena *arena)
{
  lg_rational_set_int64 (number, group->count);
  if (own->function == LG_TOTAL_SUM && group->sum != NULL)
    mpq_set (number, group->sum);
  else if (own->function == LG_TOTAL_SUM || counts (own))
    return lg_number_from_int64 (group->count, arena);
  else if (group->count == 0)
    return LG_CELL_NULL;
  else if (own->function == LG_TOTAL_MEAN)
    mpq_div (number, group->sum, number);
  else if (lg_type_is_number (type))
    lg_rational_set_canonical (number, lg_cell_from_string (group->extreme), arena);
  else
    return lg_cell_from_string (group->extreme);
  return lg_rational_to_canonical (number, arena);
}

typedef struct
{
  LgType type;
  LgCell equals, min, max; /* each may be null */
  MP_RAT tolerance;
  MP_RAT total; /* of the group at hand */
  MP_RAT gap;   /* from the figure that it was last compared with */
} Weighing;

/* Returns: the side of @figure on which the total is, beyond the tolerance; else 0. */
static int
compare (Weighing *weighing, LgCell total, LgCell figure, LgArena *arena)
{
  int side;

  if (figure.text == NULL)
    return 0;
  if (!lg_type_is_number (weighing->type))
    return lg_value_compare (weighing->type, total, figure);
  lg_rational_set_canonical (&weighing->gap, figure, arena);
  mpq_sub (&weighing->gap, &weighing->total, &weighing->gap);
  side = mpq_sgn (&weighing->gap);
  mpq_abs (&weighing->gap, &weighing->gap);
  return mpq_cmp (&weighing->gap, &weighing->tolerance) > 0 ? side : 0;
}

/* Returns: (nullable): what is wrong with @total, as a sentence without its capital. */
static const char *
weigh (Weighing *weighing, const char *subject, LgCell total, LgArena *arena)
{
  const char *shown = lg_arena_string (arena, total);
  int side;

  if (total.text == NULL)
    return weighing->equals.text == NULL
               ? NULL
               : lg_arena_printf (arena, _ ("%s should be %s, but there are no values."), subject,
                                  weighing->equals.text);
  if ((side = compare (weighing, total, weighing->equals, arena)) != 0)
    return !lg_type_is_number (weighing->type)
               ? lg_arena_printf (arena, _ ("%s is %s, but should be %s."), subject, shown,
                                  weighing->equals.text)
               : lg_arena_printf (arena,
                                  side > 0 ? _ ("%s is %s, but should be %s. It is %s too high.")
                                           : _ ("%s is %s, but should be %s. It is %s too low."),
                                  subject, shown, weighing->equals.text,
                                  lg_rational_to_canonical (&weighing->gap, arena).text);
  if (compare (weighing, total, weighing->min, arena) < 0)
    return lg_arena_printf (arena, _ ("%s is %s, but should be at least %s."), subject, shown,
                            weighing->min.text);
  if (compare (weighing, total, weighing->max, arena) > 0)
    return lg_arena_printf (arena, _ ("%s is %s, but should be at most %s."), subject, shown,
                            weighing->max.text);
  return NULL;
}

static char *
dup_group_name (const LgJudge *judge, LgCell packed)
{
  const GPtrArray *names = LG_TOTAL_CHECK (judge->item)->group_by;
  g_autofree LgCell *parts = g_new (LgCell, names->len);
  GString *name = g_string_new (NULL);

  lg_row_unpack (packed.text, packed.text + packed.len, parts, names->len);
  for (guint i = 0; i < names->len; i++)
    {
      const LgColumn *column = lg_items_find (judge->table->columns, names->pdata[i]);

      g_string_append (name, i > 0 ? ", " : "");
      if (parts[i].text == NULL)
        g_string_append_printf (name, _ ("an empty %s"), column->name);
      else
        g_string_append_printf (name, _ ("%s “%s”"), column->name,
                                parts[i].len == 1 ? lg_value_display (column->type, parts[i]).text
                                                  : parts[i].text);
    }
  return g_string_free (name, FALSE);
}

static void
report (LgChecking *checking, const Totals *totals, guint32 id, const char *total,
        const char *fault)
{
  gint64 n_unread = g_array_index (totals->groups, Group, id).n_unread;
  g_autofree char *count = lg_count_format_fixed (n_unread);
  g_autoptr (GString) message = g_string_new (NULL);

  if (lg_key_set_get_size (totals->keys) > 0)
    {
      g_autofree char *group = dup_group_name (checking->judge, lg_key_set_get (totals->keys, id));

      g_string_printf (message, _ ("For %s, %s"), group, fault);
    }
  else
    g_string_append (g_string_append_unichar (message, g_unichar_totitle (g_utf8_get_char (fault))),
                     g_utf8_next_char (fault));
  if (n_unread > 0)
    g_string_append_printf (
        g_string_append_c (message, ' '),
        dngettext (GETTEXT_PACKAGE, "%s cell could not be read, and is left out.",
                   "%s cells could not be read, and are left out.", (gulong) n_unread),
        count);
  checking->report (checking, NULL, total, "%s", message->str);
}

static LgCell
resolve (const LgJudge *judge, const char *text, LgArena *arena)
{
  LgCell value;

  if (text == NULL
      || !read_figure (judge->item, judge->table, text, judge->now, arena, &value, NULL))
    return LG_CELL_NULL;
  return lg_arena_copy (arena, value.text, value.len);
}

static void
finish (LgChecking *checking)
{
  const LgJudge *judge = checking->judge;
  const LgTotalCheck *own = judge->item;
  const Totals *totals = ensure_totals (checking);
  gboolean asks = lg_check_asks (&own->check);
  g_autoptr (LgArena) figures = lg_arena_new ();
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autofree char *subject = lg_total_check_dup_subject (&own->check);
  g_autofree char *tolerance = lg_tolerance_dup (own->tolerance);
  Weighing weighing = { get_type (own, judge->table),
                        resolve (judge, asks ? checking->expected : own->equals, figures),
                        resolve (judge, own->min, figures), resolve (judge, own->max, figures) };
  guint n_faults = 0;

  mpq_inits (&weighing.tolerance, &weighing.total, &weighing.gap, NULL);
  if (tolerance != NULL)
    lg_rational_set_canonical (&weighing.tolerance, lg_cell_from_string (tolerance), figures);
  for (guint32 id = 0; id < totals->groups->len; id++)
    {
      LgCell total = work_out (own, weighing.type, &g_array_index (totals->groups, Group, id),
                               &weighing.total, arena);
      const char *fault = weigh (&weighing, subject, total, arena);

      n_faults += fault != NULL;
      if (fault != NULL)
        report (checking, totals, id, lg_arena_string (arena, total), fault);
      if (own->group_by->len == 0)
        checking->figure = g_strdup (lg_arena_string (arena, total));
      lg_arena_reset (arena);
    }
  mpq_clears (&weighing.tolerance, &weighing.total, &weighing.gap, NULL);
  if (asks && checking->expected == NULL && n_faults == 0)
    checking->why_not_run = _ ("Its figure was not given.");
}

/* Counts alone are exact in every dialect. */
static const char *
write_count (const LgJudge *judge, const LgSqlScope *sql)
{
  const LgTotalCheck *own = judge->item;
  g_autofree char *tolerance = lg_tolerance_dup (own->tolerance);
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  const char *const figures[] = { own->equals, own->min, own->max };
  const char *const signs[] = { "<>", "<", ">" };

  if (lg_check_asks (&own->check))
    return sql->give_up (sql->writer, _ ("Its figure comes with each job."));
  if (!counts (own) || own->group_by->len > 0 || tolerance != NULL)
    return sql->give_up (sql->writer, _ ("Of totals, only a count of the whole extract without a "
                                         "tolerance is compiled."));
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    if (figures[i] != NULL)
      lg_add_sql (parts, lg_sql (sql, "count(%s%s) %s %s",
                                 own->function == LG_TOTAL_DISTINCT ? "DISTINCT " : "",
                                 judge->index >= 0 ? sql->values[judge->index] : "*", signs[i],
                                 resolve (judge, figures[i], sql->arena).text));
  return lg_sql (sql, "CASE WHEN %s THEN 1 ELSE 0 END", sql->list (sql->writer, parts, " OR "));
}

const LgKind lg_total_check = {
  "total",
  N_ ("Control total"),
  N_ ("A sum or a count must match a figure, or lie within limits."),
  "CheckTotal",
  .flags = LG_KIND_FOR_EXTRACTS,
  .size = sizeof (LgTotalCheck),
  .fields = fields,
  .validate = validate,
  .describe = describe,
  .see = see,
  .finish = finish,
  .write_count = write_count,
};
