/* Carrying a new name through the configuration. */
#include "model/lg-record-private.h"

#include <glib/gi18n-lib.h>
#include <sqlite3.h>

#include "model/kinds/lg-value-rules.h"
#include "model/layouts/lg-upload-layout.h"
#include "model/lg-entities.h"
#include "model/waivers/lg-waiver.h"

static gboolean
is_word_byte (char byte)
{
  return g_ascii_isalnum (byte) || byte == '_' || byte == '$' || (guchar) byte >= 0x80;
}

/* Reads the quoted token at @at into @token. Returns: its end. */
static const char *
read_quoted (const char *at, GString *token)
{
  char closing = *at == '[' ? ']' : *at;
  for (at++; *at != '\0'; at++)
    {
      if (*at == closing && (closing == ']' || *++at != closing))
        return closing == ']' ? at + 1 : at;
      g_string_append_c (token, *at);
    }
  return at;
}

static const char *
skip_past (const char *at, const char *ending)
{
  const char *found = strstr (at, ending);
  return found != NULL ? found + strlen (ending) : at + strlen (at);
}

/* Returns: (nullable): the first word or quoted identifier that is @name, which ends at @end. */
static const char *
find_mention (const char *sql, const char *name, const char **end)
{
  g_autoptr (GString) token = g_string_new (NULL);

  for (const char *at = sql; at != NULL && *at != '\0';)
    {
      const char *start = at;
      gboolean is_text = *at == '\'';
      g_string_truncate (token, 0);
      if (g_str_has_prefix (at, "--"))
        at = skip_past (at, "\n");
      else if (g_str_has_prefix (at, "/*"))
        at = skip_past (at + 2, "*/");
      else if (strchr ("'\"`[", *at) != NULL)
        at = read_quoted (at, token);
      else if (!is_word_byte (*at))
        at++;
      else
        while (is_word_byte (*at))
          g_string_append_c (token, *at++);
      if (!is_text && token->len > 0 && g_ascii_strcasecmp (token->str, name) == 0)
        {
          *end = at;
          return start;
        }
    }
  return NULL;
}

gboolean
lg_sql_mentions (const char *sql, const char *name)
{
  const char *end;

  return find_mention (sql, name, &end) != NULL;
}

/* In a formula without a query, every name is one of the row's columns or a function. */
static gboolean
follows_renaming (const LgRule *rule)
{
  return rule->kind == &lg_formula_rule && !lg_sql_mentions (lg_rule_get_sql (rule), "SELECT");
}

static void
append_name (GString *sql, const char *name)
{
  g_autoptr (GString) quoted = g_string_new (name);

  g_string_replace (quoted, "\"", "\"\"", 0);
  if (g_regex_match_simple ("^[A-Za-z_][A-Za-z0-9_]*\\z", name, G_REGEX_DEFAULT,
                            G_REGEX_MATCH_DEFAULT)
      && !sqlite3_keyword_check (name, (int) strlen (name)))
    g_string_append (sql, name);
  else
    g_string_append_printf (sql, "\"%s\"", quoted->str);
}

static void
rename_in_formulas (const LgTable *table, const char *from, const char *to)
{
  for (guint i = 0; i < table->rules->len; i++)
    {
      char **sql = follows_renaming (table->rules->pdata[i])
                       ? lg_rule_find_sql (table->rules->pdata[i])
                       : NULL;
      g_autoptr (GString) renamed = g_string_new (NULL);
      const char *rest = sql != NULL ? *sql : NULL, *start, *end;

      if (rest == NULL)
        continue;
      for (; (start = find_mention (rest, from, &end)) != NULL; rest = end)
        {
          char next = end[strspn (end, " \t\r\n")];
          gboolean is_column = next != '(' && next != '.';

          g_string_append_len (renamed, rest, (is_column ? start : end) - rest);
          if (is_column)
            append_name (renamed, to);
        }
      lg_replace_string (sql, g_string_append (renamed, rest)->str);
    }
}

typedef struct
{
  const LgConfig *config;
  const char *table;
  const char *column;
  LgSqlFunc func;
  gpointer data;
} Search;

/* SQL can mean a table's column if it belongs to that table, or names it. Takes @place. */
static void
search_sql (const Search *search, char **sql, const char *owner, char *place)
{
  gboolean is_own = search->column != NULL && strcmp (owner, search->table) == 0;

  if ((search->column == NULL || lg_sql_mentions (*sql, search->column))
      && (is_own || lg_sql_mentions (*sql, search->table)
          || lg_sql_mentions_extract (*sql, search->table)))
    search->func (sql, place, lg_config_find_table (search->config, owner), search->data);
  g_free (place);
}

static void
search_input (const Search *search, const char *source, const LgInput *input)
{
  for (guint i = 0; i < input->accept->len; i++)
    search_sql (search, &((LgAcceptance *) input->accept->pdata[i])->expression, input->table,
                g_strdup_printf (_ ("Acceptance test %u of source “%s”"), i + 1, source));
  for (guint i = 0; i < input->transforms->len; i++)
    {
      LgTransform *transform = input->transforms->pdata[i];
      search_sql (
          search, &transform->expression, input->table,
          g_strdup_printf (_ ("Transform of “%s” in source “%s”"), transform->column, source));
    }
}

void
lg_config_foreach_mention (const LgConfig *config, const char *table, const char *column,
                           LgSqlFunc func, gpointer data)
{
  Search search = { config, table, column, func, data };

  for (guint t = 0; t < config->tables->len; t++)
    {
      const LgTable *owner = config->tables->pdata[t];
      for (guint i = 0; i < owner->rules->len; i++)
        {
          const LgRule *rule = owner->rules->pdata[i];
          if (lg_rule_get_sql (rule) != NULL && !(column != NULL && follows_renaming (rule)))
            search_sql (&search, lg_rule_find_sql (rule), owner->name,
                        g_strdup_printf (_ ("Rule “%s” of table “%s”"),
                                         rule->name != NULL ? rule->name : rule->code,
                                         owner->name));
        }
    }
  for (guint s = 0; s < config->sources->len; s++)
    {
      const LgSource *source = config->sources->pdata[s];
      for (guint i = 0; i < source->inputs->len; i++)
        search_input (&search, source->name, source->inputs->pdata[i]);
    }
}

static void
note_place (char **sql, const char *place, const LgTable *table, gpointer places)
{
  g_ptr_array_add (places, g_strdup (place));
}

static GPtrArray *
list_sql_places (const LgConfig *config, const char *table, const char *column)
{
  GPtrArray *places = lg_names_new ();

  lg_config_foreach_mention (config, table, column, note_place, places);
  return places;
}

typedef struct
{
  const char *from;
  const char *to;
} Renaming;

static void
rename_slot (char **name, gpointer data)
{
  const Renaming *renaming = data;
  if (g_strcmp0 (*name, renaming->from) == 0)
    lg_replace_string (name, renaming->to);
}

GPtrArray *
lg_config_rename_table (LgConfig *config, const char *from, const char *to)
{
  /* The caller's strings may be among those that are replaced. */
  g_autofree char *old_name = g_strdup (from);
  g_autofree char *new_name = g_strdup (to);
  Renaming renaming = { old_name, new_name };

  lg_record_foreach_name (&lg_config_record, config, &lg_codec_table, rename_slot, &renaming);
  return list_sql_places (config, old_name, NULL);
}

static void
rename_theirs (GPtrArray *pairs, Renaming *renaming)
{
  for (guint i = 0; i < pairs->len; i++)
    rename_slot (&((LgMapping *) pairs->pdata[i])->header, renaming);
}

/* For a column of @renamed, in a table that takes values from it. */
static void
rename_in_dependant (const LgConfig *config, LgTable *table, const char *renamed,
                     Renaming *renaming)
{
  const LgTable *origin = lg_config_find_origin (config, table);

  if (origin != NULL && strcmp (origin->name, renamed) == 0)
    {
      rename_theirs (table->inherit->columns, renaming);
      lg_condition_foreach_column (table->inherit->when, rename_slot, renaming);
    }
  if (g_strcmp0 (table->reference_data->table, renamed) == 0)
    rename_theirs (table->reference_data->match, renaming);
}

static gboolean
is_own_key_of_a_source (const LgConfig *config, const char *table, const char *header)
{
  for (guint i = 0; i < config->sources->len; i++)
    {
      const LgInput *input =
          lg_items_find (((LgSource *) config->sources->pdata[i])->inputs, table);

      if (input != NULL && input->custom_key->name != NULL
          && lg_text_is_same_header (input->custom_key->name, header))
        return TRUE;
    }
  return FALSE;
}

/* The supplier goes on sending the old header. One that has a meaning already keeps it. */
static void
remember_header (const LgConfig *config, LgTable *table, const Renaming *renaming)
{
  gboolean has_meaning = lg_text_is_same_header (renaming->from, renaming->to)
                         || is_own_key_of_a_source (config, table->name, renaming->from);

  for (guint i = table->map->len; i-- > 0;)
    {
      const LgMapping *mapping = table->map->pdata[i];

      has_meaning |= lg_text_is_same_header (mapping->header, renaming->from);
      if (g_strcmp0 (mapping->column, renaming->to) == 0
          && lg_text_is_same_header (mapping->header, renaming->to))
        g_ptr_array_remove_index (table->map, i);
    }
  if (!has_meaning)
    lg_mappings_set (table->map, renaming->from, renaming->to);
}

GPtrArray *
lg_config_rename_column (LgConfig *config, const char *table, const char *from, const char *to)
{
  g_autofree char *old_name = g_strdup (from);
  g_autofree char *new_name = g_strdup (to);
  Renaming renaming = { old_name, new_name };

  for (guint i = 0; i < config->lookups->len; i++)
    {
      LgLookup *lookup = config->lookups->pdata[i];
      if (g_strcmp0 (lookup->table, table) == 0)
        rename_slot (&lookup->column, &renaming);
    }
  for (guint t = 0; t < config->tables->len; t++)
    {
      LgTable *each = config->tables->pdata[t];
      if (strcmp (each->name, table) == 0)
        {
          lg_table_pin_layout_headers (each, old_name);
          lg_record_foreach_name (&lg_table_record, each, &lg_codec_column, rename_slot, &renaming);
          rename_in_formulas (each, old_name, new_name);
          lg_table_rename_in_waivers (each, old_name, new_name);
          remember_header (config, each, &renaming);
        }
      rename_in_dependant (config, each, table, &renaming);
      for (guint i = 0; i < each->columns->len; i++)
        if (g_strcmp0 (lg_table_get_column (each, i)->reference_table, table) == 0)
          rename_slot (&lg_table_get_column (each, i)->reference_column, &renaming);
    }
  for (guint i = 0; i < config->sources->len; i++)
    {
      LgInput *input = lg_items_find (((LgSource *) config->sources->pdata[i])->inputs, table);
      if (input != NULL)
        lg_record_foreach_name (&lg_input_record, input, &lg_codec_column, rename_slot, &renaming);
    }
  return list_sql_places (config, table, old_name);
}
