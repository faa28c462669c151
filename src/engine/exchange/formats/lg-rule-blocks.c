/* .rules files: blocks of “key: value” lines, parted by blank lines, each an SQL rule. */
#include "exchange/formats/lg-formats-private.h"
#include "model/validation/lg-validation-private.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  KEY_DISABLED,
  KEY_TABLE,
  KEY_RULE,
  KEY_CONDITION,
  KEY_FIELDS,
  KEY_PRIMARY_KEYS,
  KEY_STOP,
  N_KEYS
} Key;

static const char *const key_names[N_KEYS] = { "disabled",       "table",  "rule",
                                               "condition",      "fields", "primaryKeys",
                                               "stopOnCondition" };

typedef struct
{
  const LgRulesFile *file;
  LgConfig *config;
  guint line; /* that is being read, or that an error is about */

  /* The block so far. */
  GString *values[N_KEYS];
  guint lines[N_KEYS]; /* 0 for a key that it lacks */
  guint first_line;    /* 0 between blocks */
  Key last_key;        /* N_KEYS after an unknown one */
} Reader;

static const char *
get_value (Reader *reader, Key key)
{
  reader->line = reader->lines[key] != 0 ? reader->lines[key] : reader->first_line;
  return g_strstrip (reader->values[key]->str);
}

static gboolean
read_flag (Reader *reader, Key key, gboolean *flag, GError **error)
{
  const char *text = get_value (reader, key);
  *flag = g_ascii_strcasecmp (text, "true") == 0;
  return *flag || *text == '\0' || g_ascii_strcasecmp (text, "false") == 0
         || lg_refuse (error, _ ("“%s” must be true or false, not “%s”."), key_names[key], text);
}

/* @known is the project's table; without one, @table gains the columns. */
static gboolean
read_columns (Reader *reader, Key key, const LgTable *known, LgTable *table, GPtrArray *names,
              GError **error)
{
  g_auto (GStrv) parts = g_strsplit_set (get_value (reader, key), ",\n", -1);

  for (GStrv part = parts; *part != NULL; part++)
    {
      const char *name = g_strstrip (*part);
      if (*name == '\0')
        continue;
      if (known == NULL && lg_items_find_any_case (table->columns, name) == NULL)
        g_ptr_array_add (table->columns, lg_column_new (name, LG_TYPE_TEXT));

      const LgColumn *column =
          lg_items_find_any_case ((known != NULL ? known : table)->columns, name);
      if (column == NULL)
        return lg_require_column (known, key_names[key], name, error) != NULL;
      if (!g_ptr_array_find_with_equal_func (names, column->name, g_str_equal, NULL))
        g_ptr_array_add (names, g_strdup (column->name));
    }
  return TRUE;
}

static LgTable *
ensure_table (Reader *reader, const LgTable **known, GError **error)
{
  const LgConfig *base = reader->file->base;
  const char *name = get_value (reader, KEY_TABLE);

  *known = base != NULL ? lg_items_find_any_case (base->tables, name) : NULL;
  if (base != NULL && *known == NULL)
    {
      lg_require_table (base, name, error);
      return NULL;
    }

  LgTable *table = lg_items_find_any_case (reader->config->tables, name);
  if (table != NULL)
    return table;
  table = lg_table_new (*known != NULL ? (*known)->name : name);
  g_ptr_array_add (reader->config->tables, table);
  if (*known == NULL)
    lg_leave_out (reader->file->left_out,
                  _ ("Rule blocks give no types, so the columns of “%s” are read as text, in which "
                     "10 comes before 9. For numbers and dates, import the blocks into a project."),
                  name);
  return table;
}

/* A block's “rule” is free text, but a code is not. */
static void
name_rule (Reader *reader, LgRule *rule)
{
  const char *written = get_value (reader, KEY_RULE);
  GString *code = g_string_new (NULL);

  for (const char *at = written; *at != '\0'; at = g_utf8_next_char (at))
    g_string_append_unichar (
        code, *at == '-' || g_unichar_isalnum (g_utf8_get_char (at)) ? g_utf8_get_char (at) : '_');
  rule->code = g_string_free (code, FALSE);
  if (strcmp (rule->code, written) == 0)
    return;
  rule->name = g_strdup (written);
  lg_leave_out (reader->file->left_out, _ ("“%s” cannot be a code, so that rule’s code is “%s”."),
                written, rule->code);
}

static gboolean
add_rule (Reader *reader, GError **error)
{
  static const Key required[] = { KEY_TABLE, KEY_RULE, KEY_CONDITION };
  g_autoptr (LgRule) rule = lg_rule_new (&lg_sql_rule, NULL);
  const LgTable *known;
  gboolean disabled;

  for (gsize i = 0; i < G_N_ELEMENTS (required); i++)
    if (*get_value (reader, required[i]) == '\0')
      return lg_refuse (error, _ ("This block has no “%s”. A blank line ends a block."),
                        key_names[required[i]]);

  LgTable *table = ensure_table (reader, &known, error);
  if (table == NULL || !read_flag (reader, KEY_DISABLED, &disabled, error)
      || !read_flag (reader, KEY_STOP, &LG_SQL_RULE (rule)->stop, error)
      || !read_columns (reader, KEY_PRIMARY_KEYS, known, table, rule->context, error)
      || !read_columns (reader, KEY_FIELDS, known, table, LG_SQL_RULE (rule)->group_by, error))
    return FALSE;
  rule->enabled = !disabled;
  LG_SQL_RULE (rule)->sql = g_strdup (get_value (reader, KEY_CONDITION));
  if (known == NULL)
    lg_table_add_columns_of_sql (table, LG_SQL_RULE (rule)->sql);

  name_rule (reader, rule);
  if (lg_table_find_rule (table, rule->code) != NULL)
    return lg_refuse (error, _ ("Table “%s” has the rule “%s” twice."), table->name, rule->code);
  g_ptr_array_add (table->rules, g_steal_pointer (&rule));
  return TRUE;
}

static gboolean
end_block (Reader *reader, GError **error)
{
  if (reader->first_line != 0 && !add_rule (reader, error))
    return FALSE;
  for (Key key = 0; key < N_KEYS; key++)
    {
      g_string_truncate (reader->values[key], 0);
      reader->lines[key] = 0;
    }
  reader->first_line = 0;
  return TRUE;
}

static Key
find_key (const char *name)
{
  Key key = 0;
  while (key < N_KEYS && g_ascii_strcasecmp (name, key_names[key]) != 0)
    key++;
  return key;
}

static gboolean
read_line (Reader *reader, const char *line, GError **error)
{
  const char *start = line + strspn (line, " \t"), *end = start;
  while (g_ascii_isalnum (*end) || *end == '_')
    end++;

  const char *colon = end + strspn (end, " \t");
  g_autofree char *name = g_strndup (start, (gsize) (end - start));
  Key key = find_key (name);
  gboolean has_key =
      end > start && colon[0] == ':' && colon[1] != ':' && (key < N_KEYS || start == line);

  if (*start == '\0')
    return end_block (reader, error);
  if (*start == '#')
    return TRUE;
  if (!has_key && reader->first_line == 0)
    return lg_refuse (error, _ ("A block starts with a line like “table: NAME”. A condition "
                                "cannot have a blank line inside it."));
  if (!has_key)
    {
      if (reader->last_key < N_KEYS)
        g_string_append_printf (reader->values[reader->last_key], "\n%s", line);
      return TRUE;
    }

  if (reader->first_line == 0)
    reader->first_line = reader->line;
  reader->last_key = key;
  if (key == N_KEYS)
    lg_leave_out (reader->file->left_out, _ ("Line %u: “%s” is not a key of rule blocks."),
                  reader->line, name);
  else if (reader->lines[key] != 0)
    return lg_refuse (error, _ ("This block has “%s” twice. Put a blank line between blocks."),
                      key_names[key]);
  else
    {
      reader->lines[key] = reader->line;
      g_string_assign (reader->values[key], colon + 1);
    }
  return TRUE;
}

static gboolean
read_lines (Reader *reader, GError **error)
{
  const char *at = reader->file->bytes, *end = at + reader->file->size;

  if (g_str_has_prefix (at, "\xEF\xBB\xBF"))
    at += 3;
  for (guint number = 1; at < end; number++)
    {
      gsize len = strcspn (at, "\r\n");
      g_autofree char *line = g_strndup (at, len);

      reader->line = number;
      if (!g_utf8_validate (line, -1, NULL) || (at + len < end && at[len] == '\0'))
        return lg_refuse (error,
                          _ ("The text is not valid UTF-8. Save the file in that encoding."));
      if (!read_line (reader, line, error))
        return FALSE;
      at += len + (at[len] == '\r' && at[len + 1] == '\n' ? 2 : 1);
    }
  return end_block (reader, error)
         && (reader->config->tables->len > 0 || lg_refuse (error, _ ("There is no rule block.")));
}

JsonNode *
lg_rule_blocks_read (const LgRulesFile *file, GError **error)
{
  g_autoptr (LgConfig) config = lg_config_new ();
  Reader reader = { .file = file, .config = config, .line = 1 };

  for (Key key = 0; key < N_KEYS; key++)
    reader.values[key] = g_string_new (NULL);
  gboolean is_read = read_lines (&reader, error);
  for (Key key = 0; key < N_KEYS; key++)
    g_string_free (reader.values[key], TRUE);

  if (!is_read)
    g_prefix_error (error, _ ("%s, line %u: "), file->path, reader.line);
  return is_read ? lg_config_to_json (config) : NULL;
}
