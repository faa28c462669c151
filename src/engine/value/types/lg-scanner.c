#include "value/types/lg-spelling-private.h"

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
