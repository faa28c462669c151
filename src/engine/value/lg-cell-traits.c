#include "value/lg-cell-traits.h"

#define MAX_PLACEHOLDER_SIZE 14

typedef struct
{
  char text[MAX_PLACEHOLDER_SIZE + 1];
  guint8 len;
} Word;

#define WORD(text)                                                                                 \
  {                                                                                                \
    text, sizeof (text) - 1                                                                        \
  }

static const Word placeholders[] = {
  WORD ("n/a"),
  WORD ("n.a."),
  WORD ("n.a"),
  WORD ("n\\a"),
  WORD ("<na>"),
  WORD ("null"),
  WORD ("(null)"),
  WORD ("<null>"),
  WORD ("[null]"),
  WORD ("(blank)"),
  WORD ("(empty)"),
  WORD ("(none)"),
  WORD ("unknown"),
  WORD ("(unknown)"),
  WORD ("not known"),
  WORD ("undefined"),
  WORD ("not available"),
  WORD ("not applicable"),
  WORD ("no data"),
  WORD ("k.a."),
  WORD ("#n/a"),
  WORD ("#na"),
  WORD ("#nv"),
  WORD ("#n/d"),
  WORD ("#ref!"),
  WORD ("#value!"),
  WORD ("#div/0!"),
  WORD ("#name?"),
  WORD ("#num!"),
  WORD ("#null!"),
  WORD ("#error!"),
  WORD ("\\n"),
  WORD ("–"),
  WORD ("—"),
  WORD ("…"),
  WORD ("0000-00-00"),
  WORD ("00/00/0000"),
};

static const Word doubtful[] = {
  WORD ("na"),  WORD ("nan"), WORD ("nat"),     WORD ("none"),  WORD ("nil"),
  WORD ("n/d"), WORD ("n/k"), WORD ("missing"), WORD ("blank"), WORD ("empty"),
  WORD ("tbc"), WORD ("tbd"), WORD ("tba"),     WORD ("xxx"),
};

static gboolean
is_one_of (LgCell cell, const Word *words, gsize n_words)
{
  char first;

  if (cell.len == 0 || cell.len > MAX_PLACEHOLDER_SIZE)
    return FALSE;
  first = (char) (g_ascii_isupper (cell.text[0]) ? cell.text[0] | 0x20 : cell.text[0]);
  for (const Word *word = words; word < words + n_words; word++)
    if (word->text[0] == first && word->len == cell.len
        && g_ascii_strncasecmp (word->text, cell.text, cell.len) == 0)
      return TRUE;
  return FALSE;
}

/* Such as -, ... or ???, and the #### of a spreadsheet's narrow column. */
static gboolean
is_filler (LgCell cell)
{
  char mark = cell.text[0];

  if (mark != '-' && mark != '.' && mark != '?' && mark != '#' && mark != '_')
    return FALSE;
  for (guint32 i = 1; i < cell.len; i++)
    if (cell.text[i] != mark)
      return FALSE;
  return TRUE;
}

gboolean
lg_cell_is_placeholder (LgCell cell)
{
  if (cell.text == NULL || cell.len == 0 || (cell.text[0] >= '1' && cell.text[0] <= '9'))
    return FALSE;
  return (cell.flags & LG_CELL_ERROR) || is_filler (cell)
         || is_one_of (cell, placeholders, G_N_ELEMENTS (placeholders))
         || lg_cell_equal (cell, (LgCell){ "NaN", 3, 0 });
}

gboolean
lg_cell_may_be_placeholder (LgCell cell)
{
  return cell.text != NULL && is_one_of (cell, doubtful, G_N_ELEMENTS (doubtful));
}

/* Returns: whether @c is what a byte from 0x80 to 0xBF becomes when it is misread. */
static gboolean
is_misread_tail (gunichar c)
{
  return (c >= 0x80 && c <= 0xBF)
         || (c > 0xFF && g_utf8_strchr ("€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ", -1, c) != NULL);
}

/* Returns: whether real text has @c after an accented letter, as in «café». */
static gboolean
may_follow_a_letter (gunichar c)
{
  return g_utf8_strchr ("\u00A0\u00AD»«›‹‘’“”…–—®™²³´ŠšŽž", -1, c) != NULL;
}

static gboolean
is_misread (gunichar lead, gunichar second, gunichar third)
{
  if (lead < 0xC2 || lead > 0xF0 || !is_misread_tail (second))
    return FALSE;
  if (lead <= 0xC3)
    return TRUE;
  if (lead < 0xE0)
    return !may_follow_a_letter (second) && lead != 0xD7 && lead != 0xD8;
  return is_misread_tail (third) && !(may_follow_a_letter (second) && may_follow_a_letter (third));
}

static gunichar
next_character (const char **p, const char *end)
{
  gunichar c;

  if (*p >= end)
    return 0;
  c = g_utf8_get_char (*p);
  *p = g_utf8_next_char (*p);
  return c;
}

gboolean
lg_cell_is_garbled (LgCell cell)
{
  const char *p = cell.text, *end;

  if (p == NULL)
    return FALSE;
  for (end = p + cell.len; p < end;)
    {
      const char *rest;
      gunichar c, second;

      if ((guchar) *p < 0x80)
        {
          p++;
          continue;
        }
      c = next_character (&p, end);
      rest = p;
      second = next_character (&rest, end);
      if (c == 0xFFFD || c < 0xA0 || is_misread (c, second, next_character (&rest, end)))
        return TRUE;
    }
  return FALSE;
}

gboolean
lg_cell_is_scientific (LgCell cell)
{
  const char *exponent;

  if (cell.len < strlen ("4E+12") || cell.len > strlen ("4.0063800000000E+12"))
    return FALSE;
  exponent = cell.text + cell.len - strlen ("E+12");
  if ((exponent[0] != 'E' && exponent[0] != 'e') || exponent[1] != '+'
      || !g_ascii_isdigit (exponent[2]) || !g_ascii_isdigit (exponent[3]))
    return FALSE;
  for (const char *at = cell.text; at < exponent; at++)
    if (at == cell.text + 1 ? *at != '.' && *at != ',' : !g_ascii_isdigit (*at))
      return FALSE;
  return TRUE;
}

gboolean
lg_cell_is_upper_case (LgCell cell)
{
  gboolean has_capital = FALSE;

  for (guint32 i = 0; i < cell.len; i++)
    {
      guchar byte = (guchar) cell.text[i];
      gunichar c = byte >= 0xC0 ? g_utf8_get_char (cell.text + i) : 0;

      /* Text in capitals often keeps its ß. */
      if (g_ascii_islower (byte) || (c != 0 && c != 0xDF && g_unichar_islower (c)))
        return FALSE;
      has_capital |= g_ascii_isupper (byte) || (c != 0 && g_unichar_isupper (c));
    }
  return has_capital;
}
