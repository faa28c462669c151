#include "exchange/formats/frictionless/lg-frictionless-private.h"

#include <glib/gi18n-lib.h>

LgProperties *
lg_properties_new (JsonObject *object, GPtrArray *left_out, const char *place_format, ...)
{
  LgProperties *properties = g_new (LgProperties, 1);
  va_list arguments;

  va_start (arguments, place_format);
  *properties = (LgProperties){ object, g_ptr_array_new (),
                                g_strdup_vprintf (place_format, arguments), left_out };
  va_end (arguments);
  return properties;
}

void
lg_properties_free (LgProperties *properties)
{
  g_ptr_array_unref (properties->taken);
  g_free (properties->place);
  g_free (properties);
}

JsonNode *
lg_properties_take (LgProperties *properties, const char *key, JsonNodeType type)
{
  JsonNode *node = lg_json_find (properties->object, key);
  if (node == NULL || json_node_get_node_type (node) != type)
    return NULL;
  g_ptr_array_add (properties->taken, node);
  return node;
}

char *
lg_properties_take_text (LgProperties *properties, const char *key)
{
  JsonNode *node = lg_properties_take (properties, key, JSON_NODE_VALUE);
  char *text = NULL;
  if (node != NULL)
    lg_json_read_scalar (node, &text, NULL);
  return text;
}

GPtrArray *
lg_properties_take_values (LgProperties *properties, const char *key)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  JsonNode *node = lg_json_find (properties->object, key);
  gboolean has_labels = FALSE;

  if (node == NULL || JSON_NODE_HOLDS_OBJECT (node))
    return NULL;

  JsonArray *list = JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
  for (guint i = 0; i < (list != NULL ? json_array_get_length (list) : 1); i++)
    {
      /* Version 2 of the standard may give each value a label, in an object. */
      JsonNode *item = list != NULL ? json_array_get_element (list, i) : node;
      if (JSON_NODE_HOLDS_OBJECT (item))
        {
          has_labels |= json_object_has_member (json_node_get_object (item), "label");
          item = lg_json_find (json_node_get_object (item), "value");
        }
      if (item == NULL || !JSON_NODE_HOLDS_VALUE (item))
        return NULL;
      g_ptr_array_add (values, item);
    }
  if (has_labels)
    lg_properties_report (properties, _ ("Loadgate has no place for the labels of %s."), key);
  g_ptr_array_add (properties->taken, node);
  return g_steal_pointer (&values);
}

GPtrArray *
lg_properties_take_texts (LgProperties *properties, const char *key)
{
  g_autoptr (GPtrArray) values = lg_properties_take_values (properties, key);
  GPtrArray *texts = values != NULL ? lg_names_new () : NULL;

  for (guint i = 0; values != NULL && i < values->len; i++)
    {
      char *text = NULL;
      lg_json_read_scalar (values->pdata[i], &text, NULL);
      g_ptr_array_add (texts, text);
    }
  return texts;
}

gboolean
lg_properties_take_flag (LgProperties *properties, const char *key, gboolean fallback)
{
  JsonNode *node = lg_json_find (properties->object, key);
  if (node != NULL && lg_json_read_boolean (node, &fallback, NULL))
    g_ptr_array_add (properties->taken, node);
  return fallback;
}

char *
lg_properties_take_description (LgProperties *properties)
{
  g_autofree char *title = lg_properties_take_text (properties, "title");
  g_autofree char *description = lg_properties_take_text (properties, "description");
  gboolean has_title = title != NULL && *title != '\0';
  gboolean has_description = description != NULL && *description != '\0';

  if (has_title && has_description)
    return g_strconcat (title, ": ", description, NULL);
  return has_title         ? g_steal_pointer (&title)
         : has_description ? g_steal_pointer (&description)
                           : NULL;
}

void
lg_properties_report (LgProperties *properties, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *what = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  lg_leave_out (properties->left_out, "%s: %s", properties->place, what);
}

void
lg_properties_report_untaken (LgProperties *properties)
{
  g_autoptr (GList) keys = json_object_get_members (properties->object);
  g_autoptr (GPtrArray) untaken = g_ptr_array_new ();

  for (GList *key = keys; key != NULL; key = key->next)
    {
      JsonNode *node = lg_json_find (properties->object, key->data);
      if (node != NULL && !g_ptr_array_find (properties->taken, node, NULL)
          && strcmp (key->data, "$schema") != 0 && strcmp (key->data, "profile") != 0)
        g_ptr_array_add (untaken, key->data);
    }
  if (untaken->len == 0)
    return;

  g_autofree char *names = lg_names_join (untaken, untaken->len);
  lg_properties_report (properties, _ ("Loadgate has no place for %s."), names);
}
