#include "model/lg-model-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_QUARK (loadgate_model_error, lg_model_error)

gboolean
lg_refuse (GError **error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_propagate_error (
      error, g_error_new_valist (LG_MODEL_ERROR, LG_MODEL_ERROR_INVALID, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
lg_refuse_in (GError **error, const char *kind, const char *name)
{
  if (error != NULL && *error != NULL && (*error)->domain != LG_MODEL_ERROR)
    {
      (*error)->domain = LG_MODEL_ERROR;
      (*error)->code = LG_MODEL_ERROR_INVALID;
    }
  if (kind != NULL)
    /* Translators: a place in the configuration, such as table “orders”. */
    g_prefix_error (error, _ ("%s “%s”: "), kind, name != NULL ? name : "");
  else
    g_prefix_error (error, _ ("“%s”: "), name);
  return FALSE;
}
