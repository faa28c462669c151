#include "value/types/lg-spelling-private.h"

#define FULL_WIDTH_LEAD 0xEF
#define FIRST_FULL_WIDTH 0xFF01
#define LAST_FULL_WIDTH 0xFF5E
#define FULL_WIDTH_YEN 0xFFE5
#define FULL_WIDTH_POUND 0xFFE1
#define FULL_WIDTH_WON 0xFFE6

LgCell
lg_cell_undisguise (LgCell cell, LgArena *arena)
{
  if (cell.len > 1 && cell.text[0] == '\'')
    cell = (LgCell){ cell.text + 1, cell.len - 1, cell.flags };
  if (memchr (cell.text, FULL_WIDTH_LEAD, cell.len) == NULL
      || !g_utf8_validate_len (cell.text, cell.len, NULL))
    return cell;

  char *narrow = lg_arena_alloc (arena, cell.len), *out = narrow;
  for (const char *at = cell.text; at < cell.text + cell.len; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if ((character >= FIRST_FULL_WIDTH && character <= LAST_FULL_WIDTH)
          || character == FULL_WIDTH_YEN || character == FULL_WIDTH_POUND
          || character == FULL_WIDTH_WON)
        g_unichar_fully_decompose (character, TRUE, &character, 1);
      out += g_unichar_to_utf8 (character, out);
    }
  return (LgCell){ narrow, (guint32) (out - narrow), cell.flags };
}

gboolean
lg_scan_word (LgScanner *scanner, const char *word)
{
  const char *at = scanner->at;
  for (; *word != '\0'; word++, at++)
    if (at == scanner->end || (*at != *word && g_ascii_tolower (*at) != g_ascii_tolower (*word)))
      return FALSE;
  scanner->at = at;
  return TRUE;
}

gboolean
lg_scan_space (LgScanner *scanner)
{
  if (lg_scan_is_done (scanner))
    return FALSE;
  if ((guchar) *scanner->at < 0x80)
    return lg_scan_byte (scanner, ' ') || lg_scan_byte (scanner, '\t');

  gunichar character = g_utf8_get_char_validated (scanner->at, scanner->end - scanner->at);
  if (!g_unichar_validate (character) || !g_unichar_isspace (character))
    return FALSE;
  scanner->at = g_utf8_next_char (scanner->at);
  return TRUE;
}

gboolean
lg_scan_spaces (LgScanner *scanner)
{
  const char *start = scanner->at;
  while (lg_scan_space (scanner))
    continue;
  return scanner->at != start;
}

int
lg_scan_sign (LgScanner *scanner)
{
  if (lg_scan_is_done (scanner) || lg_is_digit (*scanner->at))
    return 0;
  if (lg_scan_byte (scanner, '+'))
    return 1;
  return lg_scan_byte (scanner, '-') || lg_scan_word (scanner, "\u2212") ? -1 : 0;
}
