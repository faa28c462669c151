/* Ignoring case as the engine does. Each database's own lower() follows a locale, or knows only
 * ASCII, so the query is given the engine's letters. */
#include "exchange/sql/lg-writer-private.h"

#define LAST_CASED_CHARACTER 0x1FFFF

/* SQLite's parser takes few nested calls. */
#define MAX_REPLACEMENTS 3

typedef struct
{
  gunichar upper;
  gunichar lower;
} Letter;

static gpointer
list_letters (gpointer unused)
{
  GArray *letters = g_array_new (FALSE, FALSE, sizeof (Letter));

  for (gunichar character = 1; character <= LAST_CASED_CHARACTER; character++)
    if (g_unichar_tolower (character) != character)
      g_array_append_vals (letters, &(Letter){ character, g_unichar_tolower (character) }, 1);
  return letters;
}

/* Lists the letters whose lower case is in @wanted; all if that is NULL. */
static void
collect_letters (const char *wanted, GString *uppers, GString *lowers)
{
  static GOnce once = G_ONCE_INIT;
  const GArray *letters = g_once (&once, list_letters, NULL);
  g_autoptr (GHashTable) present = g_hash_table_new (NULL, NULL);

  for (const char *at = wanted; at != NULL && *at != '\0'; at = g_utf8_next_char (at))
    g_hash_table_add (present, GUINT_TO_POINTER (g_utf8_get_char (at)));
  for (guint i = 0; i < letters->len; i++)
    {
      Letter letter = g_array_index (letters, Letter, i);

      if (wanted != NULL && !g_hash_table_contains (present, GUINT_TO_POINTER (letter.lower)))
        continue;
      g_string_append_unichar (uppers, letter.upper);
      g_string_append_unichar (lowers, letter.lower);
    }
}

/* Returns: (nullable): NULL if it would take too many. The ASCII letters come first. */
static const char *
write_replacements (LgWriter *writer, const char *text, const char *uppers, const char *lowers)
{
  gsize n_ascii = strspn (uppers, G_CSET_A_2_Z);

  if (g_utf8_strlen (uppers + n_ascii, -1) > MAX_REPLACEMENTS)
    return NULL;
  for (const char *upper = uppers + n_ascii, *lower = lowers + n_ascii; *upper != '\0';
       upper = g_utf8_next_char (upper), lower = g_utf8_next_char (lower))
    text = lg_write (writer, "replace(%s, '%.*s', '%.*s')", text,
                     (int) (g_utf8_next_char (upper) - upper), upper,
                     (int) (g_utf8_next_char (lower) - lower), lower);
  return n_ascii > 0 ? lg_write (writer, "lower(%s)", text) : text;
}

const char *
lg_write_folded (LgWriter *writer, const char *text, const char *letters)
{
  const LgSyntax *syntax = writer->syntax;

  if (letters != NULL && !syntax->folds_as_engine)
    {
      g_autoptr (GString) uppers = g_string_new (NULL);
      g_autoptr (GString) lowers = g_string_new (NULL);
      const char *folded;

      collect_letters (letters, uppers, lowers);
      folded = syntax->translates && uppers->len > 0
                   ? lg_write (writer, "translate(%s, '%s', '%s')", text, uppers->str, lowers->str)
                   : write_replacements (writer, text, uppers->str, lowers->str);
      if (folded != NULL)
        return folded;
    }
  writer->needs_case = TRUE;
  return lg_write_template (writer, syntax->fold, text);
}

const char *
lg_write_case_table (LgWriter *writer)
{
  g_autoptr (GString) uppers = g_string_new (NULL);
  g_autoptr (GString) lowers = g_string_new (NULL);

  collect_letters (NULL, uppers, lowers);
  return lg_write (writer, "SELECT '%s' AS lg_upper,\n    '%s' AS lg_lower", uppers->str,
                   lowers->str);
}
