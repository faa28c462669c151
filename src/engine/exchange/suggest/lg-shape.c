/* The shape of a code such as AB-1234, and the pattern that a column of codes follows. */
#include "exchange/suggest/lg-census-private.h"

#define MAX_CODE_SIZE 32

LgCell
lg_shape_of (LgCell cell, LgArena *arena)
{
  char shape[MAX_CODE_SIZE];

  if (cell.len > MAX_CODE_SIZE)
    return LG_CELL_NULL;
  for (guint32 i = 0; i < cell.len; i++)
    {
      char c = cell.text[i];

      if (g_ascii_isupper (c))
        shape[i] = 'A';
      else if (g_ascii_isdigit (c))
        shape[i] = '9';
      else if (g_ascii_ispunct (c))
        shape[i] = c;
      else
        return LG_CELL_NULL;
    }
  return lg_arena_copy (arena, shape, cell.len);
}

static char *
dup_pattern (const char *shape, gboolean with_lengths)
{
  GString *pattern = g_string_new ("^");

  while (*shape != '\0')
    {
      char run[] = { *shape, '\0' };
      gsize length = g_ascii_isalnum (*shape) ? strspn (shape, run) : 1;

      if (g_ascii_isalnum (*shape))
        g_string_append (pattern, *shape == 'A' ? "[A-Z]" : "[0-9]");
      else
        g_string_append_printf (pattern, "%s%c", strchr ("\\^$.|?*+()[]{}", *shape) ? "\\" : "",
                                *shape);
      if (g_ascii_isalnum (*shape) && !with_lengths)
        g_string_append_c (pattern, '+');
      else if (length > 1)
        g_string_append_printf (pattern, "{%u}", (guint) length);
      shape += length;
    }
  return g_string_free (g_string_append_c (pattern, '$'), FALSE);
}

char *
lg_shapes_dup_pattern (const LgFrequent *shapes, guint32 *n_matches)
{
  g_autoptr (GArray) tallies = lg_frequent_list (shapes, G_MAXUINT);
  const LgFrequency *commonest = (const LgFrequency *) (gpointer) tallies->data;
  g_autofree char *loose = NULL;

  *n_matches = 0;
  if (tallies->len == 0)
    return NULL;
  loose = dup_pattern (commonest->label, FALSE);
  for (guint i = 0; i < tallies->len; i++)
    {
      g_autofree char *pattern = dup_pattern (commonest[i].label, FALSE);

      *n_matches += g_str_equal (pattern, loose) ? commonest[i].count : 0;
    }

  /* Codes that count up from 1 have other lengths in a tenth of their rows; mistakes are rarer. */
  if (commonest->count < 0.99 * *n_matches)
    return g_steal_pointer (&loose);
  *n_matches = commonest->count;
  return dup_pattern (commonest->label, TRUE);
}
