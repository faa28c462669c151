#include "exchange/formats/lg-formats-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

#define BLOCK_SIZE 65536

char *
lg_rules_file_load (const char *path, gsize *size, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GString) bytes = g_string_new (NULL);
  FILE *stream = fopen (path, "rbe");
  int cause = stream == NULL ? errno : 0;

  /* A pipe has no size to ask for, so the limit is applied while reading. */
  while (cause == 0 && !feof (stream) && bytes->len <= LG_MAX_CONFIG_BYTES)
    {
      char block[BLOCK_SIZE];
      gsize n_read = fread (block, 1, sizeof block, stream);
      cause = ferror (stream) ? errno : 0;
      g_string_append_len (bytes, block, (gssize) n_read);
    }
  if (stream != NULL)
    fclose (stream);

  *size = bytes->len;
  if (cause != 0)
    g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (cause), _ ("%s cannot be read: %s."),
                 name, g_strerror (cause));
  else if (bytes->len > LG_MAX_CONFIG_BYTES)
    g_set_error (error, LG_MODEL_ERROR, LG_MODEL_ERROR_LIMIT,
                 _ ("%s is larger than 64 MiB, the limit for a configuration."), name);
  else
    return g_string_free (g_steal_pointer (&bytes), FALSE);
  return NULL;
}

char *
lg_rules_file_dup_stem (const LgRulesFile *file)
{
  char *stem = g_filename_display_basename (file->path);
  char *dot = strrchr (stem, '.');

  if (dot != NULL && dot != stem)
    *dot = '\0';
  if (g_str_has_suffix (stem, ".schema") && strcmp (stem, ".schema") != 0)
    *strrchr (stem, '.') = '\0';
  return stem;
}

gpointer
lg_items_find_any_case (const GPtrArray *items, const char *name)
{
  for (guint i = 0; name != NULL && i < items->len; i++)
    if (g_ascii_strcasecmp (lg_item_get_name (items->pdata[i]), name) == 0)
      return items->pdata[i];
  return NULL;
}

void
lg_leave_out (GPtrArray *left_out, const char *format, ...)
{
  if (left_out == NULL)
    return;

  va_list arguments;
  va_start (arguments, format);
  g_ptr_array_add (left_out, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}
