#include "value/types/lg-type.h"

#include "value/lg-shortened.h"

#define MAX_UTF8_BYTES 6

/* Returns: the size of the character at @at. A stray byte stands for itself, as U+FFFD. */
static inline gsize
decode (const char *at, const char *end, gunichar *character)
{
  *character = (guchar) *at;
  if (*character < 0x80)
    return 1;
  *character = g_utf8_get_char_validated (at, end - at);
  if (g_unichar_validate (*character))
    return (gsize) (g_utf8_next_char (at) - at);
  *character = 0xFFFD;
  return 1;
}

static inline gunichar
to_lower (gunichar character)
{
  if (character < 0x80)
    return character - 'A' < 26 ? character + ('a' - 'A') : character;
  return g_unichar_tolower (character);
}

LgCell
lg_text_fold (LgCell text, LgArena *arena)
{
  if (text.text == NULL)
    return text;

  const char *at = text.text, *end = text.text + text.len;
  gunichar character;
  while (at < end)
    {
      gsize size = decode (at, end, &character);
      if (to_lower (character) != character)
        break;
      at += size;
    }
  if (at == end)
    return text;

  /* A two-byte letter may have a three-byte lower case; no other grows. */
  char *folded = lg_arena_alloc (arena, (gsize) text.len + text.len / 2 + MAX_UTF8_BYTES);
  char *out = mempcpy (folded, text.text, (gsize) (at - text.text));
  while (at < end)
    {
      gsize size = decode (at, end, &character);
      gunichar lower = to_lower (character);
      if (lower < 0x80)
        *out++ = (char) lower;
      else if (lower == character)
        out = mempcpy (out, at, size);
      else
        out += g_unichar_to_utf8 (lower, out);
      at += size;
    }
  *out = '\0';
  return (LgCell){ folded, (guint32) (out - folded), 0 };
}

/* Unicode's White_Space: g_unichar_isspace() leaves out the vertical tab and U+0085. */
static inline gboolean
is_space (gunichar character)
{
  if (character < 0x80)
    return character == ' ' || character - '\t' <= '\r' - '\t';
  return character == 0x85 || g_unichar_isspace (character);
}

static inline gboolean
is_padding (gunichar character)
{
  return is_space (character) || (character >= 0x80 && lg_unichar_is_invisible (character));
}

LgCell
lg_text_trim (LgCell text)
{
  if (text.text == NULL)
    return text;

  const char *start = text.text, *end = text.text + text.len;
  gunichar character;
  while (start < end)
    {
      gsize size = decode (start, end, &character);
      if (!is_padding (character))
        break;
      start += size;
    }
  while (start < end)
    {
      const char *last = end - 1;
      while (last > start && ((guchar) *last & 0xC0) == 0x80)
        last--;
      if (last + decode (last, end, &character) != end || !is_padding (character))
        break;
      end = last;
    }
  return (LgCell){ start, (guint32) (end - start), text.flags };
}

char *
lg_text_dup_header_key (const char *header)
{
  g_autofree char *valid = g_utf8_make_valid (header, -1);
  g_autofree char *folded = g_utf8_casefold (valid, -1);
  g_autofree char *composed = g_utf8_normalize (folded, -1, G_NORMALIZE_NFC);
  LgCell trimmed = lg_text_trim (lg_cell_from_string (composed));
  GString *key = g_string_new (NULL);

  for (const char *at = trimmed.text; at < trimmed.text + trimmed.len; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);
      if (character != '_' && character != '-' && !is_space (character))
        g_string_append_unichar (key, character);
      else if (key->len == 0 || key->str[key->len - 1] != '_')
        g_string_append_c (key, '_');
    }
  return g_string_free (key, FALSE);
}

gboolean
lg_text_is_same_header (const char *a, const char *b)
{
  g_autofree char *first = lg_text_dup_header_key (a);
  g_autofree char *second = lg_text_dup_header_key (b);

  return g_str_equal (first, second);
}

gboolean
lg_is_encoding (const char *name)
{
  g_autofree char *nothing = g_convert ("", 0, "UTF-8", name, NULL, NULL, NULL);

  return nothing != NULL;
}
