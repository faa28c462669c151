#include "model/lg-model-private.h"

GPtrArray *
lg_names_new (void)
{
  return g_ptr_array_new_with_free_func (g_free);
}

void
lg_names_foreach (GPtrArray *names, LgColumnNameFunc func, gpointer data)
{
  for (guint i = 0; i < names->len; i++)
    func ((char **) &names->pdata[i], data);
}

char *
lg_names_join (const GPtrArray *names, guint max_names)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < names->len && i <= max_names; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "",
                            i < max_names ? (const char *) names->pdata[i] : "…");
  return g_string_free (text, FALSE);
}

int
lg_items_find_index (const GPtrArray *items, const char *name)
{
  for (guint i = 0; name != NULL && i < items->len; i++)
    if (g_strcmp0 (lg_item_get_name (items->pdata[i]), name) == 0)
      return (int) i;
  return -1;
}

gpointer
lg_items_find (const GPtrArray *items, const char *name)
{
  int index = lg_items_find_index (items, name);
  return index >= 0 ? items->pdata[index] : NULL;
}

GRegex *
lg_name_words_new (const char *words)
{
  g_autofree char *pattern = g_strdup_printf ("(^|_)(%s)(_|$)", words);

  return g_regex_new (pattern, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
}

gboolean
lg_name_has_word (const char *name, const GRegex *words)
{
  g_autoptr (GString) parted = g_string_new (NULL);
  g_autofree char *key = NULL;

  for (const char *at = name; *at != '\0'; at++)
    {
      g_string_append_c (parted, *at);
      if (g_ascii_islower (at[0]) && g_ascii_isupper (at[1]))
        g_string_append_c (parted, '_');
    }
  key = lg_text_dup_header_key (parted->str);
  return g_regex_match (words, key, G_REGEX_MATCH_DEFAULT, NULL);
}
