#include "widgets/lg-fields.h"

static G_DEFINE_QUARK (lg_field_offset, offset)

/* A property's id is the offset of its field. */
static void
get_field (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, G_STRUCT_MEMBER (gboolean, object, id));
  else if (G_VALUE_HOLDS_STRING (value))
    g_value_set_string (value, G_STRUCT_MEMBER (char *, object, id));
  else if (G_VALUE_HOLDS_BOXED (value))
    g_value_set_boxed (value, G_STRUCT_MEMBER (gpointer, object, id));
  else
    g_value_set_object (value, G_STRUCT_MEMBER (gpointer, object, id));
}

static void
free_value (GType type, gpointer value)
{
  if (type == G_TYPE_STRING)
    g_free (value);
  else if (value != NULL && G_TYPE_IS_BOXED (type))
    g_boxed_free (type, value);
  else if (value != NULL)
    g_object_unref (value);
}

static void
set_field (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  g_auto (GValue) before = G_VALUE_INIT;

  get_field (object, id, g_value_init (&before, pspec->value_type), pspec);
  if (g_param_values_cmp (pspec, &before, value) == 0)
    return;
  if (G_VALUE_HOLDS_BOOLEAN (value))
    G_STRUCT_MEMBER (gboolean, object, id) = g_value_get_boolean (value);
  else
    {
      gpointer *field = G_STRUCT_MEMBER_P (object, id);

      free_value (pspec->value_type, *field);
      if (G_VALUE_HOLDS_STRING (value))
        *field = g_value_dup_string (value);
      else
        *field =
            G_VALUE_HOLDS_BOXED (value) ? g_value_dup_boxed (value) : g_value_dup_object (value);
    }
  g_object_notify_by_pspec (object, pspec);
}

static void
free_fields (GObject *object)
{
  GObjectClass *klass = G_OBJECT_GET_CLASS (object);
  guint n_specs;
  g_autofree GParamSpec **specs = g_object_class_list_properties (klass, &n_specs);

  for (guint i = 0; i < n_specs; i++)
    {
      guint offset = GPOINTER_TO_UINT (g_param_spec_get_qdata (specs[i], offset_quark ()));

      if (offset != 0 && specs[i]->value_type != G_TYPE_BOOLEAN)
        free_value (specs[i]->value_type, G_STRUCT_MEMBER (gpointer, object, offset));
    }
  G_OBJECT_CLASS (g_type_class_peek_parent (klass))->finalize (object);
}

void
lg_class_add_field_full (GObjectClass *klass, const char *name, GType type, guint offset)
{
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY;
  GParamSpec *pspec;

  if (type == G_TYPE_BOOLEAN)
    pspec = g_param_spec_boolean (name, NULL, NULL, FALSE, flags);
  else if (type == G_TYPE_STRING)
    pspec = g_param_spec_string (name, NULL, NULL, NULL, flags);
  else if (G_TYPE_IS_BOXED (type))
    pspec = g_param_spec_boxed (name, NULL, NULL, type, flags);
  else
    pspec = g_param_spec_object (name, NULL, NULL, type, flags);
  g_param_spec_set_qdata (pspec, offset_quark (), GUINT_TO_POINTER (offset));
  klass->get_property = get_field;
  klass->set_property = set_field;
  klass->finalize = free_fields;
  g_object_class_install_property (klass, offset, pspec);
}

gboolean
lg_has_text (gpointer self, const char *text)
{
  return text != NULL && *text != '\0';
}

gboolean
lg_is (gpointer self, const char *state, const char *wanted)
{
  return g_strcmp0 (state, wanted) == 0;
}

gboolean
lg_is_not (gpointer self, const char *state, const char *unwanted)
{
  return g_strcmp0 (state, unwanted) != 0;
}
