#include "model/lg-refusal.h"

#include "model/lg-record-private.h"

#include <glib/gi18n-lib.h>

/* The wording for forms, which each LG_MODEL_ERROR carries beside its message. */
typedef struct
{
  char *place; /* NULL until there is one */
  char *cause; /* NULL while it is the whole message */
  gboolean is_of_unknown;
} LgModelErrorPrivate;

static void
lg_model_error_private_init (LgModelErrorPrivate *wording)
{
  *wording = (LgModelErrorPrivate){ NULL };
}

static void
lg_model_error_private_copy (const LgModelErrorPrivate *from, LgModelErrorPrivate *to)
{
  *to =
      (LgModelErrorPrivate){ g_strdup (from->place), g_strdup (from->cause), from->is_of_unknown };
}

static void
lg_model_error_private_clear (LgModelErrorPrivate *wording)
{
  g_free (wording->place);
  g_free (wording->cause);
}

G_DEFINE_EXTENDED_ERROR (LgModelError, lg_model_error)

static const char *
get_label (const char *key)
{
  /* A condition's terms are the one thing without a list of fields. */
  const char *label = strcmp (key, "other") == 0
                          ? N_ ("Value")
                          : lg_record_type_find_label (&lg_config_record, key);

  return label != NULL ? _ (label) : key;
}

G_GNUC_PRINTF (2, 0)
static void
refuse (GError **error, const char *format, va_list arguments)
{
  g_propagate_error (
      error, g_error_new_valist (LG_MODEL_ERROR, LG_MODEL_ERROR_INVALID, format, arguments));
}

gboolean
lg_refuse (GError **error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  refuse (error, format, arguments);
  va_end (arguments);
  return FALSE;
}

gboolean
lg_refuse_unknown (GError **error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  refuse (error, format, arguments);
  va_end (arguments);
  if (error != NULL)
    lg_model_error_get_private (*error)->is_of_unknown = TRUE;
  return FALSE;
}

gboolean
lg_refuse_missing (GError **error, const char *key)
{
  lg_refuse (error, _ ("“%s” is missing."), key);
  return lg_reword_for_forms (error, _ ("“%s” is missing."), get_label (key));
}

gboolean
lg_refuse_key (GError **error, const char *key, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  refuse (error, format, arguments);
  va_end (arguments);
  return lg_refuse_in (error, NULL, key);
}

gboolean
lg_reword_for_forms (GError **error, const char *format, ...)
{
  va_list arguments;

  if (error == NULL)
    return FALSE;
  g_free (lg_model_error_get_private (*error)->cause);
  va_start (arguments, format);
  lg_model_error_get_private (*error)->cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return FALSE;
}

/* Makes *@error a refusal, if it is not one yet, and puts @place around its wording for forms. */
static void
add_form_place (GError **error, const char *place)
{
  LgModelErrorPrivate *wording;
  g_autofree char *inner = NULL;

  if ((*error)->domain != LG_MODEL_ERROR)
    {
      g_autoptr (GError) cause = g_steal_pointer (error);

      lg_refuse (error, "%s", cause->message);
    }
  wording = lg_model_error_get_private (*error);
  if (wording->cause == NULL)
    wording->cause = g_strdup ((*error)->message);
  inner = wording->place;
  wording->place = g_strjoin (" › ", place, inner, NULL);
}

gboolean
lg_refuse_in_coded (GError **error, const char *kind, const char *code, const char *name)
{
  g_autofree char *place = NULL;

  if (error == NULL || *error == NULL)
    return FALSE;
  code = code != NULL ? code : "";
  /* Translators: a place in the configuration, such as table “orders”. */
  place = g_strdup_printf (_ ("%s “%s”"), kind, name != NULL ? name : code);
  add_form_place (error, place);
  /* Translators: a place in the configuration, such as table “orders”. */
  g_prefix_error (error, _ ("%s “%s”: "), kind, code);
  return FALSE;
}

gboolean
lg_refuse_in (GError **error, const char *kind, const char *name)
{
  if (kind != NULL)
    return lg_refuse_in_coded (error, kind, name, NULL);
  if (error != NULL && *error != NULL)
    add_form_place (error, get_label (name));
  g_prefix_error (error, _ ("“%s”: "), name);
  return FALSE;
}

static const LgModelErrorPrivate *
get_wording (const GError *error)
{
  static const LgModelErrorPrivate none = { NULL };

  return error->domain == LG_MODEL_ERROR ? lg_model_error_get_private (error) : &none;
}

char *
lg_refusal_dup_form_text (const GError *error)
{
  const LgModelErrorPrivate *wording = get_wording (error);

  if (wording->place != NULL)
    /* Translators: a place in the configuration, then what is wrong there. */
    return g_strdup_printf (_ ("In %s: %s"), wording->place, wording->cause);
  return g_strdup (wording->cause != NULL ? wording->cause : error->message);
}

const char *
lg_refusal_get_place_of_use (const GError *error)
{
  return get_wording (error)->is_of_unknown ? get_wording (error)->place : NULL;
}
