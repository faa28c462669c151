/* Text in another encoding is converted once, so that every parser sees UTF-8. */
#include "read/lg-content-private.h"

#include <glib/gi18n-lib.h>

gboolean
lg_fail_to_decode (GError **error, const char *name, guint line, const char *encoding)
{
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_ENCODING,
                  _ ("%s, line %u: the text is not valid %s. Set “encoding” to the one that the "
                     "file was saved in, such as windows-1252 or utf-16."),
                  name, line, encoding != NULL ? encoding : "UTF-8");
}

static gboolean
convert (GConverter *converter, const LgContent *content, LgContent *text, const char *encoding,
         GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;
  guint64 offset = 0;
  guint32 line;

  if (lg_content_convert (content, &offset, converter, text, &cause, cancellable, error))
    return lg_content_check_unchanged (content, error);
  return cause != NULL && lg_content_find_line (text, text->size, &line, error)
         && lg_fail_to_decode (error, text->name, line, encoding);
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

  /* To iconv an empty name is the locale's encoding, and a suffix such as //IGNORE drops bytes.
   * With GNU libiconv, g_charset_converter_new() crashes on a name that it does not know. */
  if (*encoding != '\0' && strchr (encoding, '/') == NULL && lg_is_encoding (encoding))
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
