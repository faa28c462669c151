#include "value/lg-shortened.h"

#include <string.h>

char *
lg_dup_shortened (const char *text, guint max_characters)
{
  const char *end = text;

  if (text == NULL)
    return NULL;
  /* The text may hold megabytes, so it is not measured. */
  for (guint i = 0; i < max_characters && *end != '\0'; i++)
    end = g_utf8_next_char (end);
  return g_strdup_printf ("%.*s%s", (int) (end - text), text, *end != '\0' ? "…" : "");
}

gboolean
lg_unichar_is_invisible (gunichar c)
{
  return c == 0x00AD                     /* soft hyphen */
         || (c >= 0x200B && c <= 0x200F) /* zero-width space, joiners, marks of direction */
         || (c >= 0x202A && c <= 0x202E) /* more marks of direction */
         || (c >= 0x2066 && c <= 0x2069) || c == 0x2060 /* word joiner */
         || c == 0xFEFF;                                /* byte order mark */
}

/* Returns: (nullable): the first invisible character from @at on. */
static const char *
find_invisible (const char *at, const char *end)
{
  for (; at < end; at++)
    if ((guchar) *at >= 0xC0 && lg_unichar_is_invisible (g_utf8_get_char_validated (at, end - at)))
      return at;
  return NULL;
}

static GString *
spell_out (const char *at, const char *end)
{
  GString *visible = g_string_new (NULL);

  for (const char *found; (found = find_invisible (at, end)) != NULL; at = g_utf8_next_char (found))
    {
      g_string_append_len (visible, at, found - at);
      g_string_append_printf (visible, "<U+%04X>", g_utf8_get_char (found));
    }
  return g_string_append_len (visible, at, end - at);
}

LgCell
lg_cell_make_visible (LgCell cell, LgArena *arena)
{
  if (cell.len == 0 || find_invisible (cell.text, cell.text + cell.len) == NULL)
    return cell;

  g_autoptr (GString) visible = spell_out (cell.text, cell.text + cell.len);
  return lg_arena_copy (arena, visible->str, visible->len);
}

char *
lg_dup_shown (const char *text, guint max_characters)
{
  g_autofree char *shortened = lg_dup_shortened (text, max_characters);

  if (shortened == NULL)
    return NULL;
  return g_string_free (spell_out (shortened, shortened + strlen (shortened)), FALSE);
}
