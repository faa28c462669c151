#include "model/fixes/lg-text-mending.h"

#include "value/lg-cell-traits.h"

#define MAX_MISREADINGS 3
#define MAX_CHARACTER_SIZE 4

/* What Windows-1252 has from 0x80 to 0x9F. Its gaps keep their numbers. */
static const gunichar windows_characters[] = {
  0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
  0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
  0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
};

LgCell
lg_text_replace (LgCell text, LgCell part, LgCell with, LgArena *arena)
{
  const char *rest = text.text, *end = rest + text.len;
  const char *found = memmem (rest, text.len, part.text, part.len);
  g_autoptr (GString) replaced = NULL;

  if (found == NULL)
    return text;
  replaced = g_string_sized_new (text.len);
  for (; found != NULL; found = memmem (rest, (gsize) (end - rest), part.text, part.len))
    {
      g_string_append_len (replaced, rest, found - rest);
      g_string_append_len (replaced, with.text, with.len);
      rest = found + part.len;
    }
  g_string_append_len (replaced, rest, end - rest);
  return lg_arena_copy (arena, replaced->str, replaced->len);
}

static gboolean
continues_word (gunichar c)
{
  return g_unichar_isalnum (c) || g_unichar_ismark (c);
}

/* Letter by letter, so that the result does not depend on the user's language. An apostrophe after
 * one letter starts a word, as in O'Neil, and after more does not, as in John's. */
LgCell
lg_text_change_case (LgCell text, LgLetterCase letters, LgArena *arena)
{
  char *start = lg_arena_alloc (arena, 2 * (gsize) text.len + 1), *out = start;
  guint in_word = 0;

  for (const char *p = text.text; p < text.text + text.len; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      out +=
          g_unichar_to_utf8 (letters == LG_LETTERS_UPPER                   ? g_unichar_toupper (c)
                             : letters == LG_LETTERS_TITLE && in_word == 0 ? g_unichar_totitle (c)
                                                                           : g_unichar_tolower (c),
                             out);
      in_word = continues_word (c) || (in_word > 1 && (c == '\'' || c == 0x2019)) ? in_word + 1 : 0;
    }
  return (LgCell){ start, (guint32) (out - start), 0 };
}

LgCell
lg_text_pad_digits (LgCell text, guint width, LgArena *arena)
{
  char *padded;

  if (text.len >= width)
    return text;
  for (guint32 i = 0; i < text.len; i++)
    if (!g_ascii_isdigit (text.text[i]))
      return text;
  padded = lg_arena_alloc (arena, width);
  for (guint i = 0; i < width - text.len; i++)
    padded[i] = '0';
  memcpy (padded + width - text.len, text.text, text.len);
  return (LgCell){ padded, width, 0 };
}

/* Returns: the byte that was misread as @c, or 0. */
static char
find_byte (gunichar c)
{
  for (guint i = 0; c > 0xFF && i < G_N_ELEMENTS (windows_characters); i++)
    if (windows_characters[i] == c)
      return (char) (0x80 + i);
  return c >= 0x80 && c <= 0xFF ? (char) c : '\0';
}

/* Appends the character that those at @p once were, or else the first of them. Returns: the rest.
 */
static const char *
repair_character (const char *p, const char *end, GString *repaired)
{
  char bytes[MAX_CHARACTER_SIZE];
  const char *next = p;

  for (int n = 0; n < MAX_CHARACTER_SIZE && next < end;)
    {
      if ((bytes[n++] = find_byte (g_utf8_get_char (next))) == '\0')
        break;
      next = g_utf8_next_char (next);
      if (g_utf8_validate (bytes, n, NULL))
        {
          g_string_append_len (repaired, bytes, n);
          return next;
        }
    }
  next = g_utf8_next_char (p);
  g_string_append_len (repaired, p, next - p);
  return next;
}

LgCell
lg_text_repair (LgCell text, LgArena *arena)
{
  for (int round = 0; round < MAX_MISREADINGS && lg_cell_is_garbled (text); round++)
    {
      g_autoptr (GString) repaired = g_string_sized_new (text.len);
      g_autofree char *normal = NULL;

      for (const char *p = text.text, *end = p + text.len; p < end;)
        p = repair_character (p, end, repaired);
      normal = g_utf8_normalize (repaired->str, (gssize) repaired->len, G_NORMALIZE_NFC);
      text = lg_arena_copy (arena, normal, strlen (normal));
    }
  return text;
}
