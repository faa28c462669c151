#include "model/surprises/lg-surprise.h"

static const char *const units[] = { "number", "share", "date", "hour" };

static void
clear_past_figure (gpointer data)
{
  g_free (((LgPastFigure *) data)->label);
}

LgSurprise *
lg_surprise_new (const char *kind, const char *column)
{
  LgSurprise *surprise = g_new0 (LgSurprise, 1);

  surprise->kind = g_strdup (kind);
  surprise->column = g_strdup (column);
  surprise->others = g_new0 (char *, 1);
  surprise->values = g_new0 (char *, 1);
  surprise->known = g_new0 (char *, 1);
  surprise->past = g_array_new (FALSE, FALSE, sizeof (LgPastFigure));
  g_array_set_clear_func (surprise->past, clear_past_figure);
  return surprise;
}

void
lg_surprise_free (LgSurprise *surprise)
{
  if (surprise == NULL)
    return;
  g_free (surprise->kind);
  g_free (surprise->column);
  g_free (surprise->message);
  g_free (surprise->check);
  g_strfreev (surprise->others);
  g_strfreev (surprise->values);
  g_strfreev (surprise->known);
  g_free (surprise->figure);
  g_array_unref (surprise->past);
  g_free (surprise);
}

static void
write_strings (JsonObject *object, const char *name, GStrv strings)
{
  JsonArray *array = json_array_new ();

  for (; *strings != NULL; strings++)
    json_array_add_string_element (array, *strings);
  json_object_set_array_member (object, name, array);
}

JsonNode *
lg_surprise_to_json (const LgSurprise *surprise)
{
  g_autoptr (JsonObject) object = json_object_new ();
  JsonArray *past = json_array_new ();

  json_object_set_string_member (object, "kind", surprise->kind);
  json_object_set_string_member (object, "column", surprise->column);
  json_object_set_string_member (object, "message", surprise->message);
  json_object_set_string_member (object, "check", surprise->check);
  write_strings (object, "other_columns", surprise->others);
  write_strings (object, "values", surprise->values);
  write_strings (object, "known_values", surprise->known);
  json_object_set_string_member (object, "figure", surprise->figure);
  json_object_set_string_member (object, "unit", units[surprise->unit]);
  json_object_set_double_member (object, "now", surprise->now);
  json_object_set_double_member (object, "low", surprise->low);
  json_object_set_double_member (object, "high", surprise->high);
  json_object_set_double_member (object, "least", surprise->least);
  json_object_set_double_member (object, "most", surprise->most);
  json_object_set_boolean_member (object, "has_rows", surprise->has_rows);
  for (guint i = 0; i < surprise->past->len; i++)
    {
      const LgPastFigure *figure = &g_array_index (surprise->past, LgPastFigure, i);
      JsonObject *entry = json_object_new ();

      json_object_set_string_member (entry, "label", figure->label);
      if (figure->job != 0)
        json_object_set_int_member (entry, "job", figure->job);
      json_object_set_double_member (entry, "value", figure->value);
      json_array_add_object_element (past, entry);
    }
  json_object_set_array_member (object, "past", past);
  return json_node_init_object (json_node_alloc (), object);
}

static JsonNode *
get_member (JsonNode *node, const char *name, JsonNodeType type)
{
  JsonNode *member = JSON_NODE_HOLDS_OBJECT (node)
                         ? json_object_get_member (json_node_get_object (node), name)
                         : NULL;

  return member != NULL && JSON_NODE_TYPE (member) == type ? member : NULL;
}

static const char *
get_string (JsonNode *node, const char *name)
{
  JsonNode *member = get_member (node, name, JSON_NODE_VALUE);

  return member != NULL ? json_node_get_string (member) : NULL;
}

static double
get_number (JsonNode *node, const char *name)
{
  JsonNode *member = get_member (node, name, JSON_NODE_VALUE);

  return member != NULL ? json_node_get_double (member) : 0;
}

static GList *
list_elements (JsonNode *node, const char *name)
{
  JsonNode *member = get_member (node, name, JSON_NODE_ARRAY);

  return member != NULL ? json_array_get_elements (json_node_get_array (member)) : NULL;
}

static void
read_strings (JsonNode *node, const char *name, GStrv *strings)
{
  g_autoptr (GList) elements = list_elements (node, name);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (const GList *each = elements; each != NULL; each = each->next)
    if (json_node_get_value_type (each->data) == G_TYPE_STRING)
      g_strv_builder_add (builder, json_node_get_string (each->data));
  g_strfreev (*strings);
  *strings = g_strv_builder_end (builder);
}

LgSurprise *
lg_surprise_from_json (JsonNode *node)
{
  g_autoptr (GList) past = list_elements (node, "past");
  LgSurprise *surprise;

  if (get_string (node, "kind") == NULL || get_string (node, "message") == NULL || past == NULL)
    return NULL;
  surprise = lg_surprise_new (get_string (node, "kind"), get_string (node, "column"));
  surprise->message = g_strdup (get_string (node, "message"));
  surprise->check = g_strdup (get_string (node, "check"));
  surprise->figure = g_strdup (get_string (node, "figure"));
  read_strings (node, "other_columns", &surprise->others);
  read_strings (node, "values", &surprise->values);
  read_strings (node, "known_values", &surprise->known);
  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_strcmp0 (units[i], get_string (node, "unit")) == 0)
      surprise->unit = i;
  surprise->now = get_number (node, "now");
  surprise->low = get_number (node, "low");
  surprise->high = get_number (node, "high");
  surprise->least = get_number (node, "least");
  surprise->most = get_number (node, "most");
  surprise->has_rows = get_number (node, "has_rows") > 0;
  for (const GList *each = past; each != NULL; each = each->next)
    {
      LgPastFigure figure = { g_strdup (get_string (each->data, "label")),
                              (gint64) get_number (each->data, "job"),
                              get_number (each->data, "value") };

      g_array_append_val (surprise->past, figure);
    }
  return surprise;
}
