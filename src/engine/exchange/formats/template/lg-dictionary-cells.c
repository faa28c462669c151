/* What a dictionary says of one column. */
#include "exchange/formats/template/lg-dictionary-private.h"

#include <glib/gi18n-lib.h>

#include "model/describe/lg-describe.h"

/* Excel's limit for a list that is written into a validation. */
#define MAX_JOINED_SIZE 255

static const LgKind *const held_kinds[] = { &lg_not_empty_rule, &lg_range_rule,    &lg_length_rule,
                                            &lg_digits_rule,    &lg_standard_rule, &lg_pattern_rule,
                                            &lg_formula_rule };

/* An entry's rules reject a row, so one that lets it through is only described. */
LgRule *
lg_dictionary_find_rule (const LgTable *table, const LgColumn *column, const LgKind *kind)
{
  for (guint i = 0; i < table->rules->len; i++)
    {
      LgRule *rule = table->rules->pdata[i];

      if (rule->kind == kind && rule->enabled && rule->impact >= LG_IMPACT_REMOVE_ROW
          && g_strcmp0 (rule->column, column->name) == 0)
        return rule;
    }
  return NULL;
}

gboolean
lg_dictionary_holds_rule (const LgTable *table, const LgRule *rule)
{
  const LgColumn *column =
      rule->column != NULL ? lg_items_find (table->columns, rule->column) : NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (held_kinds) && column != NULL; i++)
    if (rule->kind == held_kinds[i])
      return lg_dictionary_find_rule (table, column, rule->kind) == rule;
  return FALSE;
}

const LgLookup *
lg_dictionary_find_list (const LgConfig *config, const LgColumn *column)
{
  const LgLookup *lookup = lg_config_find_lookup (config, column->lookup);

  return lookup != NULL && lookup->table == NULL && lookup->values->len > 0 ? lookup : NULL;
}

gboolean
lg_list_fits_cell (const LgLookup *list)
{
  gsize size = 0;

  for (guint i = 0; i < list->values->len; i++)
    {
      LgCell value = lg_cell_from_string (list->values->pdata[i]);

      if (value.len == 0 || strpbrk (value.text, ",;|=\"'[]{}\r\n") != NULL
          || lg_text_trim (value).len < value.len)
        return FALSE;
      size += value.len + 1;
    }
  return list->values->len > 1 && size <= MAX_JOINED_SIZE;
}

static char *
dup_count (int count)
{
  return count >= 0 ? g_strdup_printf ("%d", count) : NULL;
}

static char *
dup_limit (const LgLimit *limit, const char *if_exclusive)
{
  const char *sign = limit->inclusive ? "" : if_exclusive;

  if (limit->column != NULL)
    return g_strconcat (sign, "[", limit->column, "]", NULL);
  return limit->literal != NULL ? g_strconcat (sign, lg_words_from_literal (limit->literal), NULL)
                                : NULL;
}

static void
set_rule_cells (const LgRule *rule, char **cells)
{
  if (rule->kind == &lg_range_rule)
    {
      cells[LG_ASPECT_MIN] = dup_limit (&LG_RANGE_RULE (rule)->min, "> ");
      cells[LG_ASPECT_MAX] = dup_limit (&LG_RANGE_RULE (rule)->max, "< ");
    }
  else if (rule->kind == &lg_length_rule)
    {
      cells[LG_ASPECT_MIN_LENGTH] = dup_count (LG_LENGTH_RULE (rule)->min);
      cells[LG_ASPECT_MAX_LENGTH] = dup_count (LG_LENGTH_RULE (rule)->max);
    }
  else if (rule->kind == &lg_digits_rule)
    {
      cells[LG_ASPECT_DIGITS_BEFORE] = dup_count (LG_DIGITS_RULE (rule)->before);
      cells[LG_ASPECT_DIGITS_AFTER] = dup_count (LG_DIGITS_RULE (rule)->after);
    }
  else if (rule->kind == &lg_standard_rule)
    {
      cells[LG_ASPECT_STANDARD] = g_strdup (lg_standards[LG_STANDARD_RULE (rule)->standard].name);
      cells[LG_ASPECT_COUNTRY] = dup_limit (&LG_STANDARD_RULE (rule)->country, "");
    }
  else if (rule->kind == &lg_pattern_rule)
    cells[LG_ASPECT_PATTERN] = g_strdup (LG_PATTERN_RULE (rule)->pattern);
  else if (rule->kind == &lg_formula_rule)
    {
      cells[LG_ASPECT_EQUALS] = g_strdup (LG_FORMULA_RULE (rule)->equals);
      cells[LG_ASPECT_TOLERANCE] = g_strdup (LG_FORMULA_RULE (rule)->tolerance);
    }
}

static void
note_first_column (char **name, gpointer first)
{
  if (*(const char **) first == NULL)
    *(const char **) first = *name;
}

static gboolean
is_listed_under (const LgTable *table, LgRule *rule, const LgColumn *column)
{
  const char *first = rule->column;

  lg_rule_foreach_column (rule, note_first_column, (gpointer) &first);
  return first != NULL ? g_str_equal (first, column->name) : column == table->columns->pdata[0];
}

static void
add_sentence (GString *text, const char *sentence)
{
  g_string_append_printf (text, "%s%s%s", text->len > 0 ? " " : "", sentence,
                          g_str_has_suffix (sentence, ".") ? "" : ".");
}

static void
add_rule_sentence (GString *text, const LgRule *rule)
{
  gboolean is_code = rule->kind == &lg_sql_rule || rule->kind == &lg_pattern_rule;
  const char *own = rule->description != NULL ? rule->description : rule->name;
  g_autofree char *words = is_code && own != NULL ? g_strdup (own) : lg_rule_describe (rule);
  g_autofree char *warning =
      rule->impact == LG_IMPACT_WARNING ? g_strdup_printf (_ ("Preferably: %s"), words) : NULL;

  add_sentence (text, warning != NULL ? warning : words);
}

static void
set_list_cells (const LgLookup *list, char **cells, GString *summary)
{
  g_autofree char *sentence = NULL;

  if (lg_list_fits_cell (list))
    {
      g_autoptr (GString) joined = g_string_new (list->values->pdata[0]);

      for (guint i = 1; i < list->values->len; i++)
        g_string_append_printf (joined, "; %s", (const char *) list->values->pdata[i]);
      cells[LG_ASPECT_VALUES] = g_strdup (joined->str);
      sentence = g_strdup_printf (_ ("One of: %s"), joined->str);
    }
  else
    sentence = g_strdup_printf (_ ("One of the list “%s”, on the last sheet"), list->name);
  add_sentence (summary, sentence);
}

static void
set_column_cells (const LgTable *table, const LgColumn *column, char **cells, GString *summary)
{
  guint rank;
  gboolean is_key = g_ptr_array_find_with_equal_func (table->key, column->name, g_str_equal, &rank);
  gboolean is_required = column->required || (is_key && column->generate == NULL)
                         || lg_dictionary_find_rule (table, column, &lg_not_empty_rule) != NULL;

  cells[LG_ASPECT_TABLE] = g_strdup (table->name);
  cells[LG_ASPECT_COLUMN] = g_strdup (column->name);
  cells[LG_ASPECT_DESCRIPTION] = g_strdup (column->description);
  cells[LG_ASPECT_TYPE] = g_strdup (lg_type_get_label (column->type));
  cells[LG_ASPECT_REQUIRED] = g_strdup (is_required ? _ ("yes") : _ ("no"));
  cells[LG_ASPECT_UNIQUE] = g_strdup (column->unique ? _ ("yes") : NULL);
  cells[LG_ASPECT_LIST] = g_strdup (column->lookup);
  cells[LG_ASPECT_FORMAT] = g_strdup (column->format);
  if (is_key)
    cells[LG_ASPECT_KEY] = table->key->len > 1 ? dup_count ((int) rank + 1) : g_strdup (_ ("yes"));
  if (column->reference_table != NULL)
    cells[LG_ASPECT_REFERENCE] =
        g_strjoin (".", column->reference_table, column->reference_column, NULL);

  add_sentence (summary, cells[LG_ASPECT_TYPE]);
  add_sentence (summary, is_required ? _ ("Must be filled in") : _ ("May be left empty"));
  if (column->unique || (is_key && table->key->len == 1))
    add_sentence (summary, _ ("No value may repeat"));
  else if (is_key)
    {
      g_autofree char *names = lg_names_join (table->key, table->key->len);
      g_autofree char *sentence = g_strdup_printf (_ ("No two rows agree in all of %s"), names);

      add_sentence (summary, sentence);
    }
}

static void
add_origin (GString *summary, const char *table)
{
  g_autofree char *sentence =
      table != NULL ? g_strdup_printf (_ ("Must be found in “%s”"), table) : NULL;

  if (sentence != NULL)
    add_sentence (summary, sentence);
}

GStrv
lg_dictionary_dup_entry (const LgConfig *config, const LgTable *table, const LgColumn *column)
{
  GStrv cells = g_new0 (char *, LG_N_WRITTEN_ASPECTS + 1);
  GString *summary = g_string_new (NULL), *others = g_string_new (NULL);
  const LgLookup *lookup = lg_config_find_lookup (config, column->lookup);

  set_column_cells (table, column, cells, summary);
  if (lg_dictionary_find_list (config, column) != NULL)
    set_list_cells (lookup, cells, summary);
  add_origin (summary, lookup != NULL ? lookup->table : NULL);
  add_origin (summary, column->reference_table);
  for (guint i = 0; i < table->rules->len; i++)
    {
      LgRule *rule = table->rules->pdata[i];

      if (!rule->enabled || !is_listed_under (table, rule, column))
        continue;
      if (lg_dictionary_holds_rule (table, rule))
        set_rule_cells (rule, cells);
      else
        add_rule_sentence (others, rule);
      if (rule->kind != &lg_not_empty_rule)
        add_rule_sentence (summary, rule);
    }
  cells[LG_ASPECT_SUMMARY] = g_string_free (summary, FALSE);
  cells[LG_ASPECT_OTHER_RULES] = g_string_free (others, FALSE);
  for (guint i = 0; i < LG_N_WRITTEN_ASPECTS; i++)
    if (cells[i] == NULL)
      cells[i] = g_strdup ("");
  return cells;
}
