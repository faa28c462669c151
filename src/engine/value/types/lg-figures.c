#include "value/types/lg-figures.h"

#include <glib/gi18n-lib.h>
#include <langinfo.h>

#include "value/types/lg-type.h"

static char *
group_digits (gint64 count, const char *separator)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%" G_GINT64_FORMAT, count);
  for (gssize at = (gssize) text->len - 3; at > (count < 0); at -= 3)
    g_string_insert (text, at, separator);
  return g_string_free (text, FALSE);
}

char *
lg_count_format (gint64 count)
{
  const char *separator = nl_langinfo (THOUSEP);

  return *separator != '\0' ? group_digits (count, separator) : lg_count_format_fixed (count);
}

char *
lg_count_format_fixed (gint64 count)
{
  /* Translators: what stands between the groups of digits in 1,204. */
  return group_digits (count, C_ ("digit grouping", ","));
}

char *
lg_percent_format_fixed (double percent)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strconcat (g_ascii_formatd (digits, sizeof digits, "%g", percent), "%", NULL);
}
