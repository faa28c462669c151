/* JSON text, in and out. json-glib recurses without limit, rounds long numbers, takes comments
 * and repeated keys, and prints 0.1 as 0.10000000000000001; this file sees to all that. */
#include "model/lg-config-json.h"
#include "value/lg-row.h"
#include "value/types/lg-spelling.h"

#include <glib/gi18n-lib.h>

#include "value/lg-fail.h"

#define MAX_DEPTH 128
#define INDENT 2
#define MAX_INLINE_WIDTH 100

typedef struct
{
  const char *at;
  const char *end;
  guint line;
  GString *out;
  LgArena *arena;
  gboolean by_value; /* a number's spelling is not kept */
} Screening;

static gboolean
refuse_syntax (GError **error, const char *cause)
{
  g_set_error_literal (error, LG_MODEL_ERROR, LG_MODEL_ERROR_SYNTAX, cause);
  return FALSE;
}

static gboolean
is_unicode_escape (const char *at, const char *end, gunichar first, gunichar last)
{
  gunichar code = 0;
  if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
    return FALSE;
  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (at[i]))
        return FALSE;
      code = code * 16 + (gunichar) g_ascii_xdigit_value (at[i]);
    }
  return code >= first && code <= last;
}

/* Returns: the length of the escape at @at; 0 if it is none, or stands for no character. */
static gsize
measure_escape (const char *at, const char *end)
{
  if (is_unicode_escape (at, end, 0xD800, 0xDBFF))
    return is_unicode_escape (at + 6, end, 0xDC00, 0xDFFF) ? 12 : 0;
  if (is_unicode_escape (at, end, 1, 0xD7FF) || is_unicode_escape (at, end, 0xE000, 0xFFFF))
    return 6;
  return at + 1 < end && strchr ("\"\\/bfnrt", at[1]) != NULL ? 2 : 0;
}

static gboolean
screen_string (Screening *screening, GError **error)
{
  const char *at = screening->at + 1;

  while (at < screening->end && *at != '"' && *at != '\n')
    {
      gsize size = *at == '\\' ? measure_escape (at, screening->end) : 1;
      if (size == 0)
        return refuse_syntax (error, _ ("A backslash starts no valid escape. In JSON a backslash "
                                        "itself is written twice, as in \\\\d."));
      at += size;
    }
  if (at == screening->end || *at != '"')
    return refuse_syntax (error, _ ("A string lacks its closing quote."));
  g_string_append_len (screening->out, screening->at, at + 1 - screening->at);
  screening->at = at + 1;
  return TRUE;
}

/* A number that would not come back as it is written is handed on as a string. */
static gboolean
screen_number (Screening *screening, GError **error)
{
  static const LgSpelling spelling = { .type = LG_TYPE_DECIMAL,
                                       .decimal_mark = '.',
                                       .is_bare = TRUE };
  LgCell written = { screening->at, 0, 0 }, number;
  gint64 integer;
  double real;

  while (screening->at < screening->end
         && (g_ascii_isalnum (*screening->at) || strchr ("+-.", *screening->at) != NULL))
    screening->at++;
  written.len = (guint32) (screening->at - written.text);
  lg_arena_reset (screening->arena);
  if (lg_spelling_parse (&spelling, written, screening->arena, &number) != LG_PROBLEM_NONE)
    return refuse_syntax (error, _ ("A number is not valid. Dates and other text need quotes."));

  if (screening->by_value)
    written = number;

  gboolean survives = lg_cell_equal (number, written)
                      && (memchr (number.text, '.', number.len) != NULL
                              ? lg_number_to_double (number, &real)
                              : lg_number_to_int64 (number, &integer) && integer != G_MININT64);
  g_string_append_printf (screening->out, survives ? "%.*s" : "\"%.*s\"", (int) written.len,
                          written.text);
  return TRUE;
}

static gboolean
screen_word (Screening *screening, GError **error)
{
  static const char *const words[] = { "true", "false", "null" };
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    {
      gsize len = strlen (words[i]);
      if ((gsize) (screening->end - screening->at) >= len
          && memcmp (screening->at, words[i], len) == 0)
        {
          g_string_append (screening->out, words[i]);
          screening->at += len;
          return TRUE;
        }
    }
  return refuse_syntax (
      error, _ ("This is not JSON. Text needs straight double quotes, and there are no comments."));
}

static gboolean
screen (Screening *screening, GError **error)
{
  int depth = 0;
  gboolean is_complete = FALSE;

  while (screening->at < screening->end)
    {
      char byte = *screening->at;
      gboolean is_space = strchr (" \t\r\n", byte) != NULL;

      if (is_complete && !is_space)
        return refuse_syntax (error, _ ("There is more text after the end of the JSON."));
      if (is_space || strchr ("{}[]:,", byte) != NULL)
        {
          depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
          screening->line += byte == '\n';
          g_string_append_c (screening->out, *screening->at++);
        }
      else if (byte == '"'                             ? !screen_string (screening, error)
               : byte == '-' || g_ascii_isdigit (byte) ? !screen_number (screening, error)
                                                       : !screen_word (screening, error))
        return FALSE;
      is_complete |= depth <= 0 && !is_space;

      if (depth > MAX_DEPTH)
        return lg_fail (error, LG_MODEL_ERROR, LG_MODEL_ERROR_LIMIT,
                        _ ("The JSON is nested too deeply. Groups may be %d deep."),
                        LG_MAX_GROUP_DEPTH);
    }
  return is_complete || refuse_syntax (error, _ ("The JSON ends too early."));
}

typedef struct
{
  guint n_members[MAX_DEPTH + 1]; /* read so far, in each open object */
  guint depth;
  char *repeated;
  guint line;
} KeyWatch;

static void
on_object_start (JsonParser *parser, KeyWatch *watch)
{
  watch->n_members[++watch->depth] = 0;
}

static void
on_object_end (JsonParser *parser, JsonObject *object, KeyWatch *watch)
{
  watch->depth--;
}

static void
on_object_member (JsonParser *parser, JsonObject *object, const char *key, KeyWatch *watch)
{
  if (++watch->n_members[watch->depth] != json_object_get_size (object) && watch->repeated == NULL)
    {
      watch->repeated = g_strdup (key);
      watch->line = json_parser_get_current_line (parser);
    }
}

static void
on_error (JsonParser *parser, const GError *error, KeyWatch *watch)
{
  watch->line = json_parser_get_current_line (parser);
}

static JsonNode *
parse_screened (const GString *text, guint *line, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  KeyWatch watch = { .line = *line };

  g_signal_connect (parser, "object-start", G_CALLBACK (on_object_start), &watch);
  g_signal_connect (parser, "object-end", G_CALLBACK (on_object_end), &watch);
  g_signal_connect (parser, "object-member", G_CALLBACK (on_object_member), &watch);
  g_signal_connect (parser, "error", G_CALLBACK (on_error), &watch);
  gboolean parsed = json_parser_load_from_data (parser, text->str, (gssize) text->len, NULL);
  g_autofree char *repeated = watch.repeated;

  *line = watch.line;
  if (!parsed || json_parser_get_root (parser) == NULL)
    refuse_syntax (error, _ ("This is not valid JSON. Look for a comma, colon or bracket that is "
                             "missing or left over."));
  else if (repeated != NULL)
    g_set_error (error, LG_MODEL_ERROR, LG_MODEL_ERROR_SYNTAX,
                 _ ("The key “%s” is given twice. Keep one of them."), repeated);
  else
    return json_node_copy (json_parser_get_root (parser));
  return NULL;
}

static JsonNode *
parse (const char *text, gssize length, gboolean by_value, const char *origin, GError **error)
{
  gsize size = length < 0 ? strlen (text) : (gsize) length;
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GString) screened = g_string_new (NULL);
  Screening screening = { text, text + size, 1, screened, arena, by_value };
  const char *invalid;
  JsonNode *root = NULL;

  if (origin == NULL)
    origin = "JSON";
  if (size > LG_MAX_CONFIG_BYTES)
    {
      g_set_error (error, LG_MODEL_ERROR, LG_MODEL_ERROR_LIMIT,
                   _ ("%s is larger than 64 MiB, the limit for a configuration."), origin);
      return NULL;
    }
  if (size >= 3 && memcmp (text, "\xEF\xBB\xBF", 3) == 0)
    screening.at += 3;

  if (!g_utf8_validate_len (text, size, &invalid))
    {
      for (const char *at = text; at < invalid; at++)
        screening.line += *at == '\n';
      refuse_syntax (error, _ ("The text is not valid UTF-8. Save the file in that encoding."));
    }
  else if (screen (&screening, error))
    root = parse_screened (screened, &screening.line, error);
  if (root == NULL)
    g_prefix_error (error, _ ("%s, line %u: "), origin, screening.line);
  return root;
}

JsonNode *
lg_json_parse (const char *text, gssize length, const char *origin, GError **error)
{
  return parse (text, length, FALSE, origin, error);
}

JsonNode *
lg_json_parse_by_value (const char *text, gssize length, const char *origin, GError **error)
{
  return parse (text, length, TRUE, origin, error);
}

static void
write_scalar (GString *out, JsonNode *node)
{
  GType type = JSON_NODE_HOLDS_VALUE (node) ? json_node_get_value_type (node) : G_TYPE_NONE;

  if (type == G_TYPE_STRING)
    lg_cell_append_json (out, lg_cell_from_string (json_node_get_string (node)));
  else if (type == G_TYPE_BOOLEAN)
    g_string_append (out, json_node_get_boolean (node) ? "true" : "false");
  else if (type == G_TYPE_INT64)
    g_string_append_printf (out, "%" G_GINT64_FORMAT, json_node_get_int (node));
  else if (type == G_TYPE_DOUBLE)
    {
      g_autoptr (LgArena) arena = lg_arena_new ();
      LgCell number = lg_number_from_double (json_node_get_double (node), arena);
      g_string_append (out, number.text != NULL ? lg_arena_string (arena, number) : "null");
    }
  else
    g_string_append (out, "null");
}

typedef enum
{
  LAYOUT_COMPACT,
  LAYOUT_ONE_LINE,
  LAYOUT_LINES,
} Layout;

static void write_node (GString *out, JsonNode *node, Layout layout, guint depth);

static void
write_break (GString *out, Layout layout, guint depth, gboolean after_comma)
{
  if (layout == LAYOUT_LINES)
    g_string_append_printf (out, "\n%*s", (int) (depth * INDENT), "");
  else if (layout == LAYOUT_ONE_LINE && after_comma)
    g_string_append_c (out, ' ');
}

static void
write_container (GString *out, JsonNode *node, Layout layout, guint depth)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  g_autoptr (GList) items = object != NULL ? json_object_get_members (object)
                                           : json_array_get_elements (json_node_get_array (node));

  g_string_append_c (out, object != NULL ? '{' : '[');
  for (GList *item = items; item != NULL; item = item->next)
    {
      if (item != items)
        g_string_append_c (out, ',');
      write_break (out, layout, depth + 1, item != items);
      if (object != NULL)
        {
          lg_cell_append_json (out, lg_cell_from_string (item->data));
          g_string_append (out, layout == LAYOUT_COMPACT ? ":" : ": ");
        }
      write_node (out, object != NULL ? json_object_get_member (object, item->data) : item->data,
                  layout, depth + 1);
    }
  if (items != NULL)
    write_break (out, layout, depth, FALSE);
  g_string_append_c (out, object != NULL ? '}' : ']');
}

/* A list of objects always has a line for each, so that adding one adds one line to a diff. */
static gboolean
holds_list_of_objects (JsonNode *node)
{
  if (JSON_NODE_HOLDS_ARRAY (node))
    return json_array_get_length (json_node_get_array (node)) > 0
           && JSON_NODE_HOLDS_OBJECT (json_array_get_element (json_node_get_array (node), 0));
  if (!JSON_NODE_HOLDS_OBJECT (node))
    return FALSE;

  g_autoptr (GList) values = json_object_get_values (json_node_get_object (node));
  for (GList *value = values; value != NULL; value = value->next)
    if (holds_list_of_objects (value->data))
      return TRUE;
  return FALSE;
}

static void
write_node (GString *out, JsonNode *node, Layout layout, guint depth)
{
  if (!JSON_NODE_HOLDS_OBJECT (node) && !JSON_NODE_HOLDS_ARRAY (node))
    {
      write_scalar (out, node);
      return;
    }
  if (layout == LAYOUT_LINES && depth > 0 && !holds_list_of_objects (node))
    {
      gsize start = out->len;
      write_container (out, node, LAYOUT_ONE_LINE, depth);
      if (out->len - start + (gsize) depth * INDENT <= MAX_INLINE_WIDTH)
        return;
      g_string_truncate (out, start);
    }
  write_container (out, node, layout, depth);
}

char *
lg_json_dup_text (JsonNode *node, gboolean pretty)
{
  GString *out = g_string_new (NULL);
  write_node (out, node, pretty ? LAYOUT_LINES : LAYOUT_COMPACT, 0);
  return g_string_free (out, FALSE);
}
