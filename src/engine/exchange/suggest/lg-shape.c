/* The shape of a code such as AB-1234, and the pattern that a column of codes follows. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "exchange/suggest/lg-census-private.h"
#include "exchange/suggest/lg-suggest-private.h"

#define MAX_CODE_SIZE 32
#define SPECIAL "\\^$.|?*+()[]{}"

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
        g_string_append_printf (pattern, "%s%c", strchr (SPECIAL, *shape) ? "\\" : "", *shape);
      if (g_ascii_isalnum (*shape) && !with_lengths)
        g_string_append_c (pattern, '+');
      else if (length > 1)
        g_string_append_printf (pattern, "{%u}", (guint) length);
      shape += length;
    }
  return g_string_free (g_string_append_c (pattern, '$'), FALSE);
}

/* Describes the run of letters or digits at @at, and moves past it. */
static char *
take_run (const char **at)
{
  gboolean of_letters = (*at)[1] == 'A';
  guint length = 1;

  *at += strlen ("[A-Z]");
  if (**at == '+')
    {
      ++*at;
      return g_strdup (of_letters ? _ ("capital letters") : _ ("digits"));
    }
  if (**at == '{')
    {
      gsize n_digits = strspn (*at + 1, "0123456789");

      if (n_digits > 0 && n_digits <= 2 && (*at)[n_digits + 1] == '}')
        {
          length = (guint) g_ascii_strtoull (*at + 1, NULL, 10);
          *at += n_digits + 2;
        }
    }
  return g_strdup_printf (of_letters ? ngettext ("%u capital letter", "%u capital letters", length)
                                     : ngettext ("%u digit", "%u digits", length),
                          length);
}

char *
lg_shape_describe_pattern (const char *pattern)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  const char *at = pattern;

  if (at == NULL || *at++ != '^')
    return NULL;
  while (!g_str_equal (at, "$"))
    if (g_str_has_prefix (at, "[A-Z]") || g_str_has_prefix (at, "[0-9]"))
      g_ptr_array_add (parts, take_run (&at));
    else if (g_str_has_prefix (at, "-?"))
      {
        g_ptr_array_add (parts, g_strdup (_ ("perhaps a minus")));
        at += strlen ("-?");
      }
    else
      {
        gboolean is_escaped = *at == '\\';
        char sign[2] = "";

        at += is_escaped;
        if (!g_ascii_ispunct (*at) || (!is_escaped && strchr (SPECIAL, *at) != NULL))
          return NULL;
        sign[0] = *at++;
        g_ptr_array_add (parts, g_strdup_printf (_ ("“%s”"), sign));
      }
  return parts->len > 0 ? g_strjoinv (", ", (GStrv) parts->pdata) : NULL;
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
