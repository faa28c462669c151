/* Turns the ticked suggestions into a configuration. */
#include "exchange/suggest/lg-suggest-private.h"
#include "job/sources/lg-periods.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const LgInspection *inspection;
  LgConfig *config;
  LgTable *table;
  LgTable *blank;    /* has no code yet */
  GHashTable *codes; /* that are taken: a table finds its own too slowly when there are many */
} Builder;

static void
copy_texts (GPtrArray *to, const GPtrArray *from)
{
  for (guint i = 0; i < from->len; i++)
    g_ptr_array_add (to, g_strdup (from->pdata[i]));
}

static void
make_code (Builder *builder, const char *name, char **code)
{
  g_autofree char *stem = lg_table_make_code (builder->blank, name);

  g_free (*code);
  *code = g_strdup (stem);
  for (guint number = 2; !g_hash_table_add (builder->codes, g_strdup (*code)); number++)
    {
      g_free (*code);
      *code = g_strdup_printf ("%s_%u", stem, number);
    }
}

/* Takes @rule. */
static void
add_rule (Builder *builder, const LgSuggestion *suggestion, LgRule *rule)
{
  g_autofree char *name = g_strjoin ("_", rule->column, rule->code, NULL);

  make_code (builder, name, &rule->code);
  rule->name = lg_suggestion_dup_title (suggestion, builder->inspection);
  rule->impact = suggestion->impact;
  g_ptr_array_add (builder->table->rules, rule);
}

static void
add_lookup (Builder *builder, LgColumn *column, const LgSuggestion *suggestion)
{
  LgLookup *lookup;

  /* Lookups belong to the whole project, where another table may have a column of this name. */
  column->lookup = g_strjoin ("_", builder->table->name, column->name, NULL);
  column->impact = suggestion->impact;
  lookup = lg_lookup_new (column->lookup);
  copy_texts (lookup->values, suggestion->texts);
  g_ptr_array_add (builder->config->lookups, lookup);
}

/* A column has one impact for its type and constraints. Where that is another, a rule steps in. */
static void
add_required (Builder *builder, LgColumn *column, const LgSuggestion *suggestion)
{
  LgRule *rule;

  if (column->type == LG_TYPE_TEXT && column->lookup == NULL)
    column->impact = suggestion->impact;
  column->required = column->impact == suggestion->impact;
  if (column->required)
    return;
  rule = lg_rule_new (&lg_not_empty_rule, "filled");
  rule->column = g_strdup (column->name);
  add_rule (builder, suggestion, rule);
}

static gboolean
has_one_date_order (const LgInspection *inspection)
{
  gboolean has_day_first = FALSE, has_month_first = FALSE;

  for (guint i = 0; i < inspection->profile->n_columns; i++)
    {
      has_day_first |= inspection->habits[i].date_order == 'd';
      has_month_first |= inspection->habits[i].date_order == 'm';
    }
  return has_day_first != has_month_first;
}

static gboolean
has_one_decimal_mark (const LgProfile *profile, char mark)
{
  for (guint i = 0; i < profile->n_columns; i++)
    if (mark == ',' ? profile->columns[i].evidence.n_points > 0
                          || lg_suggest_get_decimal_mark (&profile->columns[i]) == '.'
                    : profile->columns[i].evidence.n_commas > 0)
      return FALSE;
  return TRUE;
}

/* A column's own spelling would reject a next file that is written another way, where the table's
 * answers only settle cells with two readings. But they cannot serve columns that differ. */
static void
add_format (Builder *builder, LgColumn *column, guint index)
{
  const LgProfile *profile = builder->inspection->profile;
  const LgHabits *habits = &builder->inspection->habits[index];
  char mark = lg_suggest_get_decimal_mark (&profile->columns[index]);

  if (mark != 0 && has_one_decimal_mark (profile, mark))
    builder->table->decimal_mark = mark;
  else
    column->decimal_mark = mark;
  if (habits->date_order != 0 && has_one_date_order (builder->inspection))
    builder->table->date_order =
        habits->date_order == 'd' ? LG_DATE_ORDER_DAY_FIRST : LG_DATE_ORDER_MONTH_FIRST;
  else
    column->format = g_strdup (habits->format);
}

static void
add_guard (Builder *builder, const LgGuard *suggested)
{
  LgGuard *guard = lg_guard_copy (suggested);

  make_code (builder, suggested->code, &guard->code);
  g_ptr_array_add (builder->table->guards, guard);
}

static void
apply (Builder *builder, const LgSuggestion *suggestion)
{
  LgColumn *column = lg_table_get_column (builder->table, MAX (suggestion->column, 0));

  switch (suggestion->kind)
    {
    case LG_SUGGESTION_KEY:
      copy_texts (builder->table->key, suggestion->texts);
      break;
    case LG_SUGGESTION_TYPE:
      column->type = suggestion->type;
      column->impact = suggestion->impact;
      break;
    case LG_SUGGESTION_FORMAT:
      add_format (builder, column, suggestion->column);
      break;
    case LG_SUGGESTION_NULLS:
      copy_texts (column->nulls, suggestion->texts);
      break;
    case LG_SUGGESTION_LOOKUP:
      add_lookup (builder, column, suggestion);
      break;
    case LG_SUGGESTION_REQUIRED:
      add_required (builder, column, suggestion);
      break;
    case LG_SUGGESTION_GUARD:
      if (builder->table->key->len > 0)
        add_guard (builder, suggestion->guard);
      break;
    default:
      add_rule (builder, suggestion, lg_rule_copy (suggestion->rule));
    }
}

static gboolean
check_headers (const LgProfile *profile, GError **error)
{
  if (profile->n_columns == 0)
    return lg_fail (error, LG_MODEL_ERROR, LG_MODEL_ERROR_INVALID,
                    _ ("The extract is empty, so there is nothing to suggest rules for."));
  return TRUE;
}

LgConfig *
lg_suggest_build_config (const LgInspection *inspection, const GPtrArray *suggestions,
                         const char *table_name, const LgReadSettings *read, GError **error)
{
  const LgProfile *profile = inspection->profile;
  g_autofree LgType *types = lg_suggestions_dup_types (suggestions, inspection);
  g_autoptr (LgConfig) config = lg_config_new ();
  g_autoptr (LgTable) blank = lg_table_new (table_name);
  g_autoptr (GHashTable) codes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Builder builder = { inspection, config, lg_table_new (table_name), blank, codes };

  g_ptr_array_add (config->tables, builder.table);
  if (!check_headers (profile, error))
    return NULL;
  for (guint i = 0; i < profile->n_columns; i++)
    g_ptr_array_add (builder.table->columns,
                     lg_column_new (profile->columns[i].name, LG_TYPE_TEXT));

  /* “Required” comes last, since it depends on the column's other constraints. */
  for (int round = 0; round < 2; round++)
    for (guint i = 0; i < suggestions->len; i++)
      {
        const LgSuggestion *suggestion = suggestions->pdata[i];

        if ((suggestion->kind == LG_SUGGESTION_REQUIRED) == round && suggestion->ticked
            && lg_suggestion_applies (suggestion, types))
          apply (&builder, suggestion);
      }
  lg_read_settings_overlay (builder.table->read, read);
  if (builder.table->read->sheet == NULL)
    builder.table->read->sheet = g_strdup (profile->needed_sheet);
  return lg_config_validate (config, error) ? g_steal_pointer (&config) : NULL;
}

char *
lg_suggest_table_name (const char *extract_name)
{
  g_autofree char *base = g_filename_display_basename (extract_name);
  GString *name = g_string_new (NULL);
  gboolean has_gap = FALSE;

  for (const char *p = base; *p != '\0' && *p != '.'; p = g_utf8_next_char (p))
    {
      gunichar c = g_unichar_tolower (g_utf8_get_char (p));
      gboolean is_kept = g_unichar_isalnum (c) || g_unichar_ismark (c);

      if (is_kept && has_gap && name->len > 0)
        g_string_append_c (name, '_');
      if (is_kept)
        g_string_append_unichar (name, c);
      has_gap = !is_kept;
    }
  if (name->len == 0)
    g_string_assign (name, "extract");
  else if (g_str_has_prefix (name->str, "lg_") || g_str_has_prefix (name->str, "sqlite_"))
    g_string_prepend (name, "extract_");
  return g_string_free (name, FALSE);
}

char *
lg_suggest_lasting_table_name (const char *extract_name)
{
  g_autofree char *undated = lg_file_name_dup_undated (extract_name);
  const char *letter = undated;

  while (*letter != '\0' && *letter != '.' && !g_unichar_isalpha (g_utf8_get_char (letter)))
    letter = g_utf8_next_char (letter);
  return *letter != '\0' && *letter != '.' ? lg_suggest_table_name (undated) : g_strdup ("records");
}
