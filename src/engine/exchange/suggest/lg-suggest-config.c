/* Turns the ticked suggestions into a configuration. */
#include "exchange/suggest/lg-suggest-private.h"

#include <glib/gi18n-lib.h>

static void
add_description (char **description, const char *sentence)
{
  g_autofree char *former = *description;

  *description = former != NULL ? g_strjoin (" ", former, sentence, NULL) : g_strdup (sentence);
}

static void
add_lookup (LgConfig *config, const LgTable *table, LgColumn *column,
            const LgColumnProfile *profile)
{
  LgLookup *lookup;
  guint32 n_others;

  /* Lookups belong to the whole project, where another table may have a column of this name. */
  column->lookup = g_strjoin ("_", table->name, column->name, NULL);
  lookup = lg_lookup_new (column->lookup);
  g_ptr_array_extend_and_steal (lookup->values, lg_suggest_list_values (profile, &n_others));
  g_ptr_array_add (config->lookups, lookup);
}

static void
add_rule (LgTable *table, const LgRule *suggested)
{
  LgRule *rule = lg_rule_copy (suggested);
  g_autofree char *name = g_strjoin ("_", rule->column, rule->code, NULL);

  g_free (rule->code);
  rule->code = lg_table_make_code (table, name);
  g_ptr_array_add (table->rules, rule);
}

static void
apply (LgConfig *config, LgTable *table, const LgProfile *profile, const LgSuggestion *suggestion)
{
  LgColumn *column = lg_table_get_column (table, suggestion->column);

  switch (suggestion->kind)
    {
    case LG_SUGGESTION_KEY:
      for (guint i = 0; i < profile->key->len; i++)
        g_ptr_array_add (table->key,
                         g_strdup (profile->columns[g_array_index (profile->key, guint, i)].name));
      break;
    case LG_SUGGESTION_TYPE:
      column->type = profile->columns[suggestion->column].type;
      break;
    case LG_SUGGESTION_REQUIRED:
      column->required = TRUE;
      break;
    case LG_SUGGESTION_LOOKUP:
      add_lookup (config, table, column, &profile->columns[suggestion->column]);
      break;
    default:
      if (suggestion->kind != LG_SUGGESTION_RANGE || column->type != LG_TYPE_TEXT)
        add_rule (table, suggestion->rule);
      return;
    }
  add_description (&column->description, suggestion->evidence);
}

LgConfig *
lg_suggest_build_table (const LgProfile *profile, const GPtrArray *suggestions,
                        const char *table_name)
{
  LgConfig *config = lg_config_new ();
  LgTable *table = lg_table_new (table_name);

  g_ptr_array_add (config->tables, table);
  for (guint i = 0; i < profile->n_columns; i++)
    g_ptr_array_add (table->columns, lg_column_new (profile->columns[i].name, LG_TYPE_TEXT));
  for (guint i = 0; i < suggestions->len; i++)
    {
      const LgSuggestion *suggestion = g_ptr_array_index (suggestions, i);

      if (suggestion->ticked && suggestion->kind != LG_SUGGESTION_GUARD)
        apply (config, table, profile, suggestion);
    }
  return config;
}

/* A guard is offered anew, as it may no longer suit a column whose type was unticked. */
static void
add_guards (LgTable *table, const GPtrArray *suggestions)
{
  g_autoptr (GPtrArray) offered = lg_table_offer_guards (table);

  for (guint i = 0; i < suggestions->len && table->key->len > 0; i++)
    {
      const LgSuggestion *suggestion = g_ptr_array_index (suggestions, i);

      for (guint j = 0; j < offered->len && suggestion->ticked && suggestion->guard != NULL; j++)
        if (g_str_equal (((LgGuard *) g_ptr_array_index (offered, j))->code,
                         suggestion->guard->code))
          {
            LgGuard *guard = g_ptr_array_steal_index (offered, j);

            add_description (&guard->description, suggestion->evidence);
            g_ptr_array_add (table->guards, guard);
            break;
          }
    }
}

static gboolean
check_headers (const LgProfile *profile, GError **error)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (profile->n_columns == 0)
    return lg_fail (error, LG_MODEL_ERROR, LG_MODEL_ERROR_INVALID,
                    _ ("The extract is empty, so there is nothing to suggest rules for."));
  for (guint i = 0; i < profile->n_columns; i++)
    if (!g_hash_table_add (keys, lg_text_dup_header_key (profile->columns[i].name)))
      return lg_fail (error, LG_MODEL_ERROR, LG_MODEL_ERROR_INVALID,
                      _ ("The header “%s” is repeated. Rename one of the columns, or set "
                         "“header_row” if this is not the header."),
                      profile->columns[i].name);
  return TRUE;
}

LgConfig *
lg_suggest_build_config (const LgProfile *profile, const GPtrArray *suggestions,
                         const char *table_name, const LgReadSettings *read, GError **error)
{
  g_autoptr (LgConfig) config = lg_suggest_build_table (profile, suggestions, table_name);
  LgTable *table = g_ptr_array_index (config->tables, 0);

  add_guards (table, suggestions);
  lg_read_settings_overlay (table->read, read);
  if (!check_headers (profile, error) || !lg_config_validate (config, error))
    return NULL;
  return g_steal_pointer (&config);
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
