#include "value/lg-bounded.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>

#include "value/types/lg-figures.h"

#define START_SIZE 1000
#define END_SIZE 200
#define LONGEST_CHARACTER 4

static const char *
find_character_start (const char *at, const char *first)
{
  while (at > first && ((guchar) *at & 0xC0) == 0x80)
    at--;
  return at;
}

static char *
dup_with_gap (LgCell cell)
{
  const char *end = cell.text + cell.len;
  const char *gap = find_character_start (cell.text + START_SIZE, cell.text);
  const char *rest = find_character_start (end - END_SIZE, gap);
  guint32 n_left_out = lg_cell_count_characters ((LgCell){ gap, (guint32) (rest - gap), 0 });
  g_autofree char *count = lg_count_format_fixed (n_left_out);
  g_autofree char *note = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s character left out", "%s characters left out", n_left_out),
      count);

  return g_strdup_printf ("%.*s… [%s] …%.*s", (int) (gap - cell.text), cell.text, note,
                          (int) (end - rest), rest);
}

LgCell
lg_cell_bound (LgCell cell, LgArena *arena)
{
  if (G_LIKELY (cell.len <= LG_BOUNDED_SIZE))
    return cell;

  g_autofree char *bounded = dup_with_gap (cell);
  return lg_arena_copy (arena, bounded, strlen (bounded));
}

char *
lg_dup_bounded (const char *text)
{
  LgCell cell = lg_cell_from_string (text);

  return cell.len > LG_BOUNDED_SIZE ? dup_with_gap (cell) : g_strdup (text);
}

gboolean
lg_text_has_gap (const char *text)
{
  return text != NULL && strlen (text) > START_SIZE + END_SIZE
         && g_strstr_len (text + START_SIZE - LONGEST_CHARACTER, LONGEST_CHARACTER + sizeof "… [",
                          "… [")
                != NULL;
}

gboolean
lg_cell_matches_bounded (LgCell cell, const char *bounded)
{
  g_autofree char *with_gap = cell.len > LG_BOUNDED_SIZE ? dup_with_gap (cell) : NULL;

  return lg_cell_equal (cell, lg_cell_from_string (bounded))
         || (with_gap != NULL && g_strcmp0 (with_gap, bounded) == 0);
}

static void
bound_node (gpointer node, gpointer unused)
{
  if (json_node_get_value_type (node) != G_TYPE_STRING)
    return;

  g_autofree char *bounded = lg_dup_bounded (json_node_get_string (node));
  json_node_set_string (node, bounded);
}

LgCell
lg_cell_bound_json (LgCell json, LgArena *arena)
{
  if (G_LIKELY (json.len <= LG_BOUNDED_SIZE))
    return json;

  g_autoptr (JsonParser) parser = json_parser_new ();
  if (!json_parser_load_from_data (parser, json.text, json.len, NULL))
    return json;

  JsonNode *root = json_parser_get_root (parser);
  g_autoptr (GList) parts = JSON_NODE_HOLDS_ARRAY (root)
                                ? json_array_get_elements (json_node_get_array (root))
                                : json_object_get_values (json_node_get_object (root));
  g_list_foreach (parts, bound_node, NULL);

  g_autofree char *bounded = json_to_string (root, FALSE);
  return lg_arena_copy (arena, bounded, strlen (bounded));
}
