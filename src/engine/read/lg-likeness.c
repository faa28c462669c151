#include "read/lg-likeness-private.h"

LgLook
lg_cell_get_look (LgCell cell)
{
  gboolean has_digit = FALSE, has_letter = FALSE, has_space = FALSE, is_divided = FALSE;
  guint n_dots = 0;

  for (const char *p = cell.text; cell.len > 0 && p < cell.text + cell.len;
       p = g_utf8_next_char (p))
    {
      /* ISO date-times have two letters. */
      has_letter |=
          g_unichar_isalpha (g_utf8_get_char (p)) && !(has_digit && (*p == 'T' || *p == 'Z'));
      has_space |= g_ascii_isspace (*p);
      is_divided |= has_digit && (*p == '-' || *p == '/' || *p == ':');
      n_dots += *p == '.';
      has_digit |= g_ascii_isdigit (*p);
    }
  if (!has_digit || (has_letter && has_space))
    return LG_LOOK_WORDS;
  if (has_letter)
    return LG_LOOK_CODE;
  return is_divided || (n_dots == 2 && cell.len == strlen ("31.01.2024")) ? LG_LOOK_MOMENT
                                                                          : LG_LOOK_NUMBER;
}

void
lg_likeness_add (LgLikeness *likeness, LgLook usual, LgCell cell)
{
  LgLook look;

  if (usual == LG_LOOK_WORDS || cell.len == 0)
    return;
  look = lg_cell_get_look (cell);
  if (look == usual || (usual == LG_LOOK_CODE && look != LG_LOOK_WORDS))
    likeness->n_alike++;
  else if (usual == LG_LOOK_CODE ? memchr (cell.text, ' ', cell.len) != NULL : look != LG_LOOK_CODE)
    likeness->n_unlike++;
}
