/* What one row of a dictionary makes of its column. An aspect without a header stays as the project
 * has it, and so does all that a dictionary has no place for. */
#include "exchange/formats/template/lg-dictionary-private.h"

#include <glib/gi18n-lib.h>

#include "value/types/lg-spelling.h"

#define MAX_COUNT 100000000
#define NO_LIMIT "none|any|anything|unlimited|nolimit|max|free(text)?"
#define OPEN_ENDED                                                                                 \
  "(?:^|[\\s(,;])(?:e\\.\\s?g\\b|eg\\.|for example|examples?:|such "                               \
  "as|z\\.\\s?B\\.|etc\\b|usw\\b)|(?:\\.{3}|…)\\)?$"
#define CODE_AND_MEANING "^((?-i)[A-Z0-9_]{1,10})(?:\\s+[-–]\\s+|:\\s+|\\s+\\()\\pL"
#define BETWEEN                                                                                    \
  "^(?:between |from "                                                                             \
  ")?(.+?)(?:\\s*(?:\\.{2,3}|–|…)\\s*|\\s+(?:-|to|and|bis)\\s+|(?<=\\d)-(?=[\\d.]+$))(.+)$"

static gboolean
has (const char *text)
{
  return text != NULL && *text != '\0';
}

static void
pass_over (const LgEntry *entry, const char *text, const char *why)
{
  /* Translators: a place, a cell, a column's name, and perhaps a sentence on why. */
  g_autofree char *sentence = g_strdup_printf (_ ("%s: “%s” was not understood for “%s”. %s"),
                                               entry->place, text, entry->column->name, why);

  lg_leave_out (entry->dictionary->file->left_out, "%s", g_strchomp (sentence));
}

/* Returns: (transfer full) (nullable): the match, and then its groups. */
static GStrv
split (const char *text, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return text != NULL && g_regex_match (regex, text, 0, &match) ? g_match_info_fetch_all (match)
                                                                : NULL;
}

static int
parse_count (const char *text)
{
  guint64 count;

  return text != NULL && g_ascii_string_to_unsigned (text, 10, 0, MAX_COUNT, &count, NULL)
             ? (int) count
             : -1;
}

static void
read_count (const LgEntry *entry, LgAspect aspect, int *count)
{
  const char *text = entry->cells[aspect];
  g_auto (GStrv) counted = split (
      text, "^(?:max\\.? ?|up to )?(\\d+) ?(?:chars?\\.?|characters?|digits?|zeichen|stellen)?$");

  if (text == NULL)
    return;
  if (counted != NULL)
    text = counted[1];
  if (!has (text) || lg_words_match (text, NO_LIMIT) || parse_count (text) >= 0)
    *count = parse_count (text);
  else
    pass_over (entry, text, _ ("Write a whole number."));
}

/* Returns: 1, 0, or -1 if the entry does not say. */
static int
read_answer (const LgEntry *entry, LgAspect aspect)
{
  const char *text = entry->cells[aspect];
  int answer = text != NULL ? lg_words_find_answer (text, aspect) : -1;

  if (text != NULL && answer < 0)
    pass_over (entry, text, _ ("Write yes or no."));
  return answer;
}

/* Standards and formats are written under Type too, and types under Format. */
static void
read_type (LgEntry *entry)
{
  const char **cells = entry->cells;
  const char *text;
  g_auto (GStrv) sizes = NULL;
  g_auto (GStrv) bracketed = NULL;
  int type;

  if (!has (cells[LG_ASPECT_TYPE]) && has (cells[LG_ASPECT_FORMAT])
      && lg_words_find_type (cells[LG_ASPECT_FORMAT]) >= 0)
    cells[LG_ASPECT_TYPE] = g_steal_pointer (&cells[LG_ASPECT_FORMAT]);
  text = cells[LG_ASPECT_TYPE];
  sizes = split (text, "\\(\\s*(\\d+)\\s*(?:[,;]\\s*(\\d+)\\s*|char|byte)?\\)");
  entry->size = sizes != NULL ? parse_count (sizes[1]) : -1;
  entry->scale = sizes != NULL ? parse_count (sizes[2]) : -1;
  if (!has (text))
    return;
  type = lg_words_find_type (text);
  if (type < 0 && lg_words_find_standard (text) >= 0 && !has (cells[LG_ASPECT_STANDARD]))
    {
      cells[LG_ASPECT_STANDARD] = text;
      type = LG_TYPE_TEXT;
    }
  if (type < 0)
    pass_over (entry, text, _ ("Write a type such as text, whole number, decimal or date."));
  else if (type >= LG_TYPE_DATE && sizes == NULL && !has (cells[LG_ASPECT_FORMAT])
           && (bracketed = split (text, "\\((.+)\\)$")) != NULL)
    cells[LG_ASPECT_FORMAT] = g_intern_string (bracketed[1]);
  else if (strchr (text, '(') != NULL && sizes == NULL
           && !lg_words_match (strchr (text, '(') + 1, NO_LIMIT))
    pass_over (entry, strchr (text, '('), "");
  if (type >= 0 && (LgType) type != entry->column->type)
    {
      entry->column->type = type;
      entry->column->decimal_mark = 0;
      g_clear_pointer (&entry->column->format, g_free);
    }
}

static void
read_format (LgEntry *entry)
{
  const char *text = entry->cells[LG_ASPECT_FORMAT];
  LgColumn *column = entry->column;
  g_autofree char *format = has (text) ? lg_words_dup_format (text) : NULL;

  if (text == NULL)
    return;
  if (!has (text) || (column->type >= LG_TYPE_DATE && lg_words_match (text, "iso(8601)?")))
    g_clear_pointer (&column->format, g_free);
  else if (format != NULL && column->type >= LG_TYPE_DATE
           && lg_spelling_check_format (column->type, format, NULL))
    lg_replace_string (&column->format, format);
  else if (*text == '^' && !has (entry->cells[LG_ASPECT_PATTERN]))
    entry->cells[LG_ASPECT_PATTERN] = text;
  else if (column->type == LG_TYPE_TEXT && lg_words_find_standard (text) >= 0
           && !has (entry->cells[LG_ASPECT_STANDARD]))
    entry->cells[LG_ASPECT_STANDARD] = text;
  else if (lg_words_find_type (text) != (int) column->type)
    pass_over (entry, text, "");
}

static void
read_required (const LgEntry *entry)
{
  LgColumn *column = entry->column;
  LgRule *rule = lg_dictionary_find_rule (entry->table, column, &lg_not_empty_rule);
  int required = read_answer (entry, LG_ASPECT_REQUIRED);
  int nullable =
      has (entry->cells[LG_ASPECT_NULLABLE]) ? read_answer (entry, LG_ASPECT_NULLABLE) : -1;

  if (required < 0 && nullable >= 0)
    required = !nullable;
  if (rule != NULL && required != 0)
    g_hash_table_add (entry->dictionary->rules, rule);
  if (required == 0 || (required == 1 && rule == NULL && entry->key_rank == 0))
    column->required = required;
}

void
lg_entry_read_column (LgEntry *entry)
{
  const char *description = entry->cells[LG_ASPECT_DESCRIPTION];
  int rank = parse_count (entry->cells[LG_ASPECT_KEY]);
  int unique = read_answer (entry, LG_ASPECT_UNIQUE);
  g_auto (GStrv) marked = split (entry->cells[LG_ASPECT_REQUIRED], "\\((?:pk|(?:primary )?key)\\)");

  read_type (entry);
  read_format (entry);
  entry->key_rank = rank >= 0 ? rank : MAX (read_answer (entry, LG_ASPECT_KEY), marked != NULL);
  read_required (entry);
  if (unique >= 0)
    entry->column->unique = unique;
  if (description != NULL)
    lg_replace_string (&entry->column->description, has (description) ? description : NULL);
}

/* Returns: (transfer full): a copy of the rule that the column has, or a new one. */
static LgRule *
draft_rule (const LgEntry *entry, const LgKind *kind)
{
  const LgRule *own = lg_dictionary_find_rule (entry->table, entry->column, kind);
  g_autofree char *name = g_strconcat (entry->column->name, " ", kind->name, NULL);
  g_autofree char *code = own == NULL ? lg_table_make_code (entry->table, name) : NULL;
  LgRule *rule = own != NULL ? lg_rule_copy (own) : lg_rule_new (kind, code);

  lg_replace_string (&rule->column, entry->column->name);
  return rule;
}

/* Takes @draft, and puts it in the table if it @says_something. @text is the cell to blame. */
static void
settle_rule (const LgEntry *entry, LgRule *draft, gboolean says_something, const char *text)
{
  g_autoptr (LgRule) rule = draft;
  g_autoptr (GError) error = NULL;
  GPtrArray *rules = entry->table->rules;
  int index = lg_items_find_index (rules, rule->code);

  if (!says_something)
    return;
  if (!lg_rule_validate (rule, entry->table, &error))
    {
      pass_over (entry, has (text) ? text : rule->code, error->message);
      return;
    }
  if (index >= 0)
    g_ptr_array_remove_index (rules, index);
  g_hash_table_add (entry->dictionary->rules, rule);
  g_ptr_array_insert (rules, index, g_steal_pointer (&rule));
}

static const char *
either (const char *text, const char *other)
{
  return has (text) ? text : other;
}

/* @text is a value or a column, which may be in square brackets. */
static void
set_operand (const LgEntry *entry, const char *text, LgLimit *limit)
{
  g_auto (GStrv) bracketed = split (text, "^\\[(.+)\\]$");
  gboolean may_be_column =
      bracketed != NULL || (entry->column->type != LG_TYPE_TEXT && !g_ascii_isdigit (*text));
  const LgColumn *column =
      lg_items_find_any_case (entry->table->columns, bracketed != NULL ? bracketed[1] : text);

  lg_replace_string (&limit->column, may_be_column && column != NULL ? column->name : NULL);
  lg_replace_string (&limit->literal, limit->column == NULL && has (text) ? text : NULL);
}

static void
read_limit (const LgEntry *entry, const char *text, char sign, LgLimit *limit)
{
  LgType type = entry->column->type;

  if (text == NULL)
    return;
  if (type != LG_TYPE_TEXT && lg_words_match (text, NO_LIMIT))
    text = "";
  limit->inclusive = text[0] != sign || text[1] == '=';
  if (*text == sign)
    text += 1 + (text[1] == '=');
  else if (g_str_has_prefix (text, sign == '>' ? "≥" : "≤"))
    text += strlen ("≥");
  text += strspn (text, " ");
  set_operand (entry, type >= LG_TYPE_DATE ? lg_words_to_literal (text) : text, limit);
}

/* Returns: whether @text is like “1 to 5” or “>= 0”, and so has been read. */
static gboolean
read_span (const LgEntry *entry, const char *text, LgRangeRule *range)
{
  gboolean is_one_value = entry->column->type >= LG_TYPE_DATE && strpbrk (text, " .–…") == NULL;
  g_auto (GStrv) ends = is_one_value ? NULL : split (text, BETWEEN);

  if (ends != NULL)
    {
      read_limit (entry, ends[1], '>', &range->min);
      read_limit (entry, ends[2], '<', &range->max);
    }
  else if (*text == '>' || g_str_has_prefix (text, "≥"))
    read_limit (entry, text, '>', &range->min);
  else if (*text == '<' || g_str_has_prefix (text, "≤"))
    read_limit (entry, text, '<', &range->max);
  else
    return FALSE;
  return TRUE;
}

/* Allowed values that are a span are taken out of the entry. */
static void
read_range (LgEntry *entry)
{
  LgRangeRule *range = LG_RANGE_RULE (draft_rule (entry, &lg_range_rule));
  const char **cells = entry->cells;
  const char *span = cells[LG_ASPECT_RANGE], *values = cells[LG_ASPECT_VALUES];

  read_limit (entry, cells[LG_ASPECT_MIN], '>', &range->min);
  read_limit (entry, cells[LG_ASPECT_MAX], '<', &range->max);
  if (has (span) && !read_span (entry, span, range))
    pass_over (entry, span, _ ("Write it like 1 to 5."));
  if (has (values) && entry->column->type != LG_TYPE_TEXT && entry->column->type != LG_TYPE_BOOLEAN
      && strpbrk (values, ";|\n") == NULL && strstr (values, ", ") == NULL
      && read_span (entry, values, range))
    {
      span = values;
      cells[LG_ASPECT_VALUES] = "";
    }

  g_autofree char *both = g_strconcat (either (cells[LG_ASPECT_MIN], ""), " … ",
                                       either (cells[LG_ASPECT_MAX], ""), NULL);
  settle_rule (entry, &range->rule,
               range->min.literal != NULL || range->min.column != NULL || range->max.literal != NULL
                   || range->max.column != NULL,
               either (span, g_strstrip (both)));
}

static void
read_sizes (const LgEntry *entry)
{
  LgLengthRule *length = LG_LENGTH_RULE (draft_rule (entry, &lg_length_rule));
  LgDigitsRule *digits = LG_DIGITS_RULE (draft_rule (entry, &lg_digits_rule));
  const char *const *cells = entry->cells;
  gboolean is_number = lg_type_is_number (entry->column->type);
  int precision = is_number ? entry->size : -1;
  g_auto (GStrv) both =
      is_number ? split (cells[LG_ASPECT_MAX_LENGTH], "^\\(?(\\d+), ?(\\d{1,2})\\)?$") : NULL;

  read_count (entry, LG_ASPECT_MIN_LENGTH, &length->min);
  if (both == NULL)
    read_count (entry, LG_ASPECT_MAX_LENGTH, &length->max);
  if (entry->column->type == LG_TYPE_TEXT && entry->size >= 0 && !has (cells[LG_ASPECT_MAX_LENGTH]))
    length->max = entry->size;
  read_count (entry, LG_ASPECT_DIGITS_BEFORE, &digits->before);
  read_count (entry, LG_ASPECT_DIGITS_AFTER, &digits->after);
  if (has (cells[LG_ASPECT_PRECISION]))
    read_count (entry, LG_ASPECT_PRECISION, &precision);
  if (is_number && entry->scale >= 0)
    digits->after = entry->scale;
  if (both != NULL)
    {
      precision = parse_count (both[1]);
      digits->after = parse_count (both[2]);
    }
  if (precision >= 0 && precision >= digits->after)
    digits->before = precision - MAX (digits->after, 0);
  settle_rule (entry, &length->rule, length->min >= 0 || length->max >= 0,
               either (cells[LG_ASPECT_MAX_LENGTH], cells[LG_ASPECT_MIN_LENGTH]));
  settle_rule (entry, &digits->rule, digits->before >= 0 || digits->after >= 0,
               either (cells[LG_ASPECT_DIGITS_AFTER], cells[LG_ASPECT_DIGITS_BEFORE]));
}

static void
read_standard (const LgEntry *entry)
{
  const char *text = entry->cells[LG_ASPECT_STANDARD];
  const char *country = entry->cells[LG_ASPECT_COUNTRY];
  int standard = has (text) ? lg_words_find_standard (text) : -1;
  LgStandardRule *rule;

  if (standard < 0)
    {
      if (has (either (text, country)))
        pass_over (entry, either (text, country), _ ("Name a standard such as email or IBAN."));
      return;
    }
  rule = LG_STANDARD_RULE (draft_rule (entry, &lg_standard_rule));
  rule->standard = standard;
  if (country != NULL || !lg_standard_takes_country (standard))
    set_operand (entry, either (country, ""), &rule->country);
  settle_rule (entry, &rule->rule, TRUE, text);
}

static void
read_pattern_and_formula (const LgEntry *entry)
{
  LgPatternRule *pattern = LG_PATTERN_RULE (draft_rule (entry, &lg_pattern_rule));
  LgFormulaRule *formula = LG_FORMULA_RULE (draft_rule (entry, &lg_formula_rule));
  const char *text = entry->cells[LG_ASPECT_PATTERN], *equals = entry->cells[LG_ASPECT_EQUALS];
  const char *tolerance = entry->cells[LG_ASPECT_TOLERANCE];

  if (text != NULL)
    lg_replace_string (&pattern->pattern, text);
  if (equals != NULL)
    lg_replace_string (&formula->equals, equals + strspn (equals, "= "));
  if (tolerance != NULL)
    lg_replace_string (&formula->tolerance, has (tolerance) ? tolerance : NULL);
  settle_rule (entry, &pattern->rule, has (pattern->pattern), text);
  settle_rule (entry, &formula->rule, has (formula->equals), equals);
}

/* Splits at the first kind of separator that is there. Of “1 = open”, the code counts. */
static void
split_values (const char *text, GPtrArray *values)
{
  g_auto (GStrv) inner = split (text, "(?s)^[[{](.*)[]}]$");
  const char *list = inner != NULL ? inner[1] : text;
  const char *separator = "\n;|,/";
  g_auto (GStrv) parts = NULL;

  while (separator[1] != '\0' && strchr (list, *separator) == NULL)
    separator++;
  parts = g_strsplit (list, (char[]){ *separator, '\0' }, -1);
  for (guint i = 0; parts[i] != NULL; i++)
    {
      g_auto (GStrv) bare =
          split (g_strstrip (parts[i]), "^[\"']?([^=]+?)[\"']?\\s*(?:=.*|[,;])?$");

      if (bare != NULL)
        g_ptr_array_add (values, g_strdup (bare[1]));
    }
}

/* A person writes “A - Active, I - Inactive” for two codes, and “red, green or blue” for three
 * colours. */
static void
read_as_prose (const char *text, GPtrArray *values)
{
  g_auto (GStrv) last = values->len > 0 && strpbrk (text, "\n;|") == NULL
                            ? split (values->pdata[values->len - 1],
                                     values->len > 1 ? "^(.*?) ?\\b(?-i:or|oder) (.+)$"
                                                     : "^(\\S+) (?:or|oder) (\\S+)$")
                            : NULL;
  g_autoptr (GPtrArray) codes = lg_names_new ();

  if (last != NULL)
    g_ptr_array_set_size (values, (int) values->len - 1);
  for (guint i = 1; last != NULL && i <= 2; i++)
    if (has (last[i]))
      g_ptr_array_add (values, g_strdup (last[i]));
  for (guint i = 0; i < values->len; i++)
    {
      g_auto (GStrv) parts = split (values->pdata[i], CODE_AND_MEANING);

      if (parts == NULL || g_ptr_array_find_with_equal_func (codes, parts[1], g_str_equal, NULL))
        return;
      g_ptr_array_add (codes, g_strdup (parts[1]));
    }
  for (guint i = 0; i < values->len && values->len > 1; i++)
    lg_replace_string ((char **) &values->pdata[i], codes->pdata[i]);
}

/* A list is a column of another sheet, under its name. */
static void
find_values (const LgDictionary *dictionary, const char *name, GPtrArray *values)
{
  for (guint s = 0; s < dictionary->sheets->len && values->len == 0; s++)
    {
      LgSheetText *sheet = dictionary->sheets->pdata[s];
      const LgTextRow *rows = (const LgTextRow *) sheet->rows->data;
      guint column = 0;

      if (sheet->rows->len == 0 || g_hash_table_lookup (dictionary->used_sheets, sheet) != NULL)
        continue;
      while (column < sheet->width && !g_str_equal (rows->cells[column], name))
        column++;
      for (guint i = 1; column < sheet->width && i < sheet->rows->len; i++)
        if (has (rows[i].cells[column]))
          g_ptr_array_add (values, g_strdup (rows[i].cells[column]));
      if (values->len > 0)
        g_hash_table_insert (dictionary->used_sheets, sheet, NULL);
    }
}

static gboolean
are_same (const GPtrArray *values, const GPtrArray *others)
{
  for (guint i = 0; i < values->len && values->len == others->len; i++)
    if (!g_str_equal (values->pdata[i], others->pdata[i]))
      return FALSE;
  return values->len == others->len;
}

/* The project's list of that name is changed only if the entry or its column names it. */
static void
set_list (const LgEntry *entry, const char *wanted, GPtrArray *values)
{
  const LgConfig *base = entry->dictionary->file->base;
  LgConfig *config = entry->dictionary->config;
  g_autofree char *name = g_strdup (either (wanted, entry->column->name));

  for (guint n = 2;; n++)
    {
      const LgLookup *read = lg_config_find_lookup (config, name);
      const LgLookup *own = base != NULL ? lg_config_find_lookup (base, name) : NULL;

      if (read != NULL && are_same (read->values, values))
        break;
      if (read == NULL
          && (own == NULL
              || (own->table == NULL
                  && ((has (wanted) && n == 2) || are_same (own->values, values)))))
        {
          LgLookup *list = own != NULL ? lg_lookup_copy (own) : lg_lookup_new (name);

          g_ptr_array_unref (list->values);
          list->values = g_ptr_array_ref (values);
          g_ptr_array_add (config->lookups, list);
          break;
        }
      g_free (name);
      name = g_strdup_printf ("%s_%u", either (wanted, entry->column->name), n);
    }
  lg_replace_string (&entry->column->lookup, name);
}

static gboolean
check_values (const LgEntry *entry, const char *text, const GPtrArray *values)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GError) error = NULL;
  LgCell value;

  for (guint i = 0; i < values->len && error == NULL; i++)
    lg_literal_resolve (values->pdata[i], entry->column->type, 0, arena, &value, &error);
  if (error != NULL)
    pass_over (entry, text, error->message);
  return error == NULL;
}

static void
read_list (const LgEntry *entry)
{
  const LgConfig *base = entry->dictionary->file->base;
  const char *text = entry->cells[LG_ASPECT_VALUES], *name = entry->cells[LG_ASPECT_LIST];
  g_autoptr (GPtrArray) values = lg_names_new ();
  g_auto (GStrv) open_end = has (name) ? NULL : split (text, OPEN_ENDED);
  LgColumn *column = entry->column;

  if (open_end != NULL)
    {
      pass_over (entry, text, _ ("These are only examples, so any value is allowed."));
      return;
    }
  if (has (text) && !lg_words_match (text, NO_LIMIT))
    split_values (text, values);
  else if (has (name))
    find_values (entry->dictionary, name, values);

  /* A template names its lists, and their values are exact. */
  if (has (text) && !has (name))
    read_as_prose (text, values);

  /* “See the contract” is no list of one. */
  if (has (text) && !has (name) && values->len == 1 && strchr (values->pdata[0], ' ') != NULL)
    pass_over (entry, text, _ ("Put semicolons between the allowed values."));
  else if (values->len > 0)
    {
      if (check_values (entry, either (text, name), values)
          && (column->type != LG_TYPE_BOOLEAN || has (name)))
        set_list (entry, either (name, column->lookup), values);
    }
  else if (!has (name))
    {
      if (name != NULL || (text != NULL && base != NULL && lg_dictionary_find_list (base, column)))
        g_clear_pointer (&column->lookup, g_free);
    }
  else if (base != NULL && lg_config_find_lookup (base, name) != NULL)
    lg_replace_string (&column->lookup, name);
  else
    pass_over (entry, name, _ ("No sheet has a list under that name."));
}

static void
read_reference (const LgEntry *entry)
{
  const LgDictionary *dictionary = entry->dictionary;
  const char *text = entry->cells[LG_ASPECT_REFERENCE];
  g_auto (GStrv) parts = split (text, "^([^.(]+?)\\s*(?:[.(]\\s*(.+?)\\)?)?$");
  const char *name = parts != NULL ? parts[1] : NULL;
  const LgTable *table = lg_items_find_any_case (dictionary->config->tables, name);
  const LgColumn *target = NULL;

  if (table == NULL && dictionary->file->base != NULL)
    table = lg_items_find_any_case (dictionary->file->base->tables, name);
  if (table != NULL && parts != NULL && (has (parts[2]) || table->key->len == 1))
    target =
        lg_items_find_any_case (table->columns, has (parts[2]) ? parts[2] : table->key->pdata[0]);
  if (has (text) && target == NULL)
    pass_over (entry, text, _ ("There is no such table and column to refer to."));
  else if (text != NULL)
    {
      lg_replace_string (&entry->column->reference_table, target != NULL ? table->name : NULL);
      lg_replace_string (&entry->column->reference_column, target != NULL ? target->name : NULL);
    }
}

/* A project that has the rules which the words describe loses nothing. */
static void
read_other_rules (const LgEntry *entry)
{
  const LgConfig *base = entry->dictionary->file->base;
  const char *text = entry->cells[LG_ASPECT_OTHER_RULES];
  const LgTable *table = base != NULL ? lg_config_find_table (base, entry->table->name) : NULL;
  const LgColumn *column =
      table != NULL ? lg_items_find (table->columns, entry->column->name) : NULL;
  g_auto (GStrv) own =
      has (text) && column != NULL ? lg_dictionary_dup_entry (base, table, column) : NULL;

  if (has (text) && (own == NULL || !g_str_equal (own[LG_ASPECT_OTHER_RULES], text)))
    pass_over (entry, text, _ ("A rule in words has to be added by hand."));
}

void
lg_entry_read_rules (LgEntry *entry)
{
  read_range (entry);
  read_sizes (entry);
  read_standard (entry);
  read_pattern_and_formula (entry);
  read_list (entry);
  read_reference (entry);
  read_other_rules (entry);
}
