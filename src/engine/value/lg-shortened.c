#include "value/lg-shortened.h"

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
