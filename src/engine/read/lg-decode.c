/* Text in another encoding is converted once, so that every parser sees UTF-8. */
#include "read/lg-content-private.h"

#include <glib/gi18n-lib.h>

#define BLOCK_SIZE (256u << 10)

gboolean
lg_fail_to_decode (GError **error, const char *name, guint line, const char *encoding)
{
  g_set_error (error, LG_READ_ERROR, LG_READ_ERROR_ENCODING,
               _ ("%s, line %u: the text is not valid %s. Set “encoding” to the one that the file "
                  "was saved in, such as windows-1252 or utf-16."),
               name, line, encoding != NULL ? encoding : "UTF-8");
  return FALSE;
}

/* The line of the undecodable bytes is the one on which the text before them ends. */
static gboolean
fail_after (const LgContent *text, const char *encoding, GError **error)
{
  guint32 line = 1;
  char previous = 0;

  for (guint64 offset = 0; offset < text->size; offset += BLOCK_SIZE)
    {
      g_autoptr (GString) block = lg_content_peek (text, offset, BLOCK_SIZE, error);

      if (block == NULL)
        return FALSE;
      line += lg_count_line_ends (block->str, block->len);
      line -= previous == '\r' && block->str[0] == '\n';
      previous = block->str[block->len - 1];
    }
  return lg_fail_to_decode (error, text->name, line, encoding);
}

static gboolean
convert (GConverter *converter, const LgContent *content, LgContent *text, const char *encoding,
         GCancellable *cancellable, GError **error)
{
  g_autofree char *in = g_malloc (BLOCK_SIZE);
  g_autofree char *out = g_malloc (4 * BLOCK_SIZE);
  GConverterResult result = G_CONVERTER_CONVERTED;

  for (guint64 offset = 0; result != G_CONVERTER_FINISHED;)
    {
      gsize size = MIN (BLOCK_SIZE, content->size - offset);
      gsize n_read = 0;
      gsize n_written = 0;

      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !lg_content_read (content, offset, in, size, error))
        return FALSE;
      result = g_converter_convert (converter, in, size, out, 4 * BLOCK_SIZE,
                                    size == 0 ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS,
                                    &n_read, &n_written, NULL);
      if (result == G_CONVERTER_ERROR)
        return fail_after (text, encoding, error);
      if (!lg_content_append (text, out, n_written, error))
        return FALSE;
      offset += n_read;
    }
  return lg_content_check_unchanged (content, error);
}

LgContent *
lg_content_decode (LgContent *content, const char *encoding, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (GCharsetConverter) converter = NULL;
  g_autoptr (LgContent) text = NULL;

  if (encoding == NULL || g_ascii_strcasecmp (encoding, "utf-8") == 0
      || g_ascii_strcasecmp (encoding, "utf8") == 0)
    return lg_content_ref (content);

  /* To iconv an empty name is the locale's encoding, and a suffix such as //IGNORE drops bytes. */
  if (*encoding != '\0' && strchr (encoding, '/') == NULL)
    converter = g_charset_converter_new ("UTF-8", encoding, NULL);
  if (converter == NULL)
    {
      g_set_error (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                   _ ("%s: there is no encoding called “%s”. Set “encoding” to a name such as "
                      "utf-8, windows-1252 or utf-16."),
                   content->name, encoding);
      return NULL;
    }
  text = lg_content_new_temporary (content->name, error);
  if (text == NULL
      || !convert (G_CONVERTER (converter), content, text, encoding, cancellable, error))
    return NULL;
  return g_steal_pointer (&text);
}
