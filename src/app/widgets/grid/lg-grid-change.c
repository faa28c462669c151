#include "widgets/grid/lg-grid-change.h"

#include <glib/gi18n-lib.h>

#include "value/lg-shortened.h"
#include "value/lg-text-difference.h"

#define DIM_ALPHA 0xa000
#define OLD_ALPHA 0xc000
#define MARK_ALPHA 0x4800
#define CONTEXT_CHARACTERS 24
#define CHARACTERS_IN_PANE 10000 /* laying out more would hold the window up */

static void
style_from (PangoAttrList *attributes, PangoAttribute *attribute, gsize start, const GString *text)
{
  attribute->start_index = start;
  attribute->end_index = text->len;
  pango_attr_list_insert (attributes, attribute);
}

void
lg_grid_append_value (GString *text, PangoAttrList *attributes, const char *value,
                      guint max_characters)
{
  g_autofree char *shown = lg_dup_shortened (value, max_characters);
  gsize start = text->len;

  g_string_append (text, shown != NULL ? shown : _ ("empty"));
  if (value != NULL)
    return;
  style_from (attributes, pango_attr_style_new (PANGO_STYLE_ITALIC), start, text);
  style_from (attributes, pango_attr_foreground_alpha_new (DIM_ALPHA), start, text);
}

gboolean
lg_grid_value_is_longer (const char *value, guint max_characters)
{
  if (value == NULL)
    return FALSE;
  for (guint i = 0; i < max_characters && *value != '\0'; i++)
    value = g_utf8_next_char (value);
  return *value != '\0';
}

/* Returns: (transfer full): the ends of @shared that touch a difference. */
static char *
dup_context (const char *shared, gboolean is_first, gboolean is_last)
{
  const char *head_end, *tail;

  if (!lg_grid_value_is_longer (shared, 2 * CONTEXT_CHARACTERS))
    return g_strdup (shared);
  head_end = is_first ? shared : g_utf8_offset_to_pointer (shared, CONTEXT_CHARACTERS);
  tail = g_utf8_offset_to_pointer (shared + strlen (shared), is_last ? 0 : -CONTEXT_CHARACTERS);
  return g_strdup_printf ("%.*s…%s", (int) (head_end - shared), shared, tail);
}

/* What differs may be just what cannot be seen. */
static void
append_visibly (GString *text, const char *part, guint max_characters)
{
  g_autofree char *shown = lg_dup_shown (part, max_characters);
  g_autoptr (GString) visible = g_string_new (shown);

  g_string_replace (visible, "\n", "↵", 0);
  g_string_replace (visible, "\r", "␍", 0);
  g_string_replace (visible, "\t", "⇥", 0);
  g_string_append (text, visible->str);
}

static void
mark_from (PangoAttrList *attributes, gboolean is_old, gsize start, const GString *text)
{
  style_from (attributes,
              is_old ? pango_attr_strikethrough_new (TRUE)
                     : pango_attr_underline_new (PANGO_UNDERLINE_SINGLE),
              start, text);
  if (!is_old)
    style_from (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD), start, text);
  style_from (attributes,
              is_old ? pango_attr_background_new (0xe000, 0x1b00, 0x2400)
                     : pango_attr_background_new (0x2e00, 0xc200, 0x7e00),
              start, text);
  style_from (attributes, pango_attr_background_alpha_new (MARK_ALPHA), start, text);
}

static void
append_side (GString *text, PangoAttrList *attributes, const char *value, const GArray *parts,
             gboolean is_old, guint max_characters)
{
  gboolean is_long = lg_grid_value_is_longer (value, max_characters);
  gsize value_start = text->len;
  glong room = max_characters;

  if (value == NULL)
    {
      lg_grid_append_value (text, attributes, NULL, 0);
      return;
    }
  for (guint i = 0; i < parts->len && room >= 0; i++)
    {
      const LgTextPart *part = &g_array_index (parts, LgTextPart, i);
      g_autofree char *whole = g_strndup (value + part->start, part->end - part->start);
      g_autofree char *shown = is_long && !part->differs
                                   ? dup_context (whole, i == 0, i + 1 == parts->len)
                                   : g_steal_pointer (&whole);
      gsize start = text->len;

      append_visibly (text, shown, (guint) room);
      room -= g_utf8_strlen (shown, -1);
      if (part->differs)
        mark_from (attributes, is_old, start, text);
    }
  if (is_old)
    style_from (attributes, pango_attr_foreground_alpha_new (OLD_ALPHA), value_start, text);
}

gsize
lg_grid_append_change (GString *text, PangoAttrList *attributes, const char *old_value,
                       const char *new_value, guint max_characters)
{
  g_autoptr (GArray) old_parts = NULL;
  g_autoptr (GArray) new_parts = NULL;
  gsize joint;

  lg_text_find_differences (old_value != NULL ? old_value : "", new_value != NULL ? new_value : "",
                            &old_parts, &new_parts);
  append_side (text, attributes, old_value, old_parts, TRUE, max_characters);
  joint = text->len;
  g_string_append (text, " → ");
  append_side (text, attributes, new_value, new_parts, FALSE, max_characters);
  return joint;
}

void
lg_grid_append_titled_change (GString *text, PangoAttrList *attributes, const char *title,
                              const char *old_value, const char *new_value)
{
  gsize start, joint;

  if (text->len > 0)
    g_string_append (text, "\n\n");
  start = text->len;
  g_string_append_printf (text, "%s\n", title);
  style_from (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD), start, text);
  joint = lg_grid_append_change (text, attributes, old_value, new_value, CHARACTERS_IN_PANE);
  text->str[joint] = '\n';
  style_from (attributes, pango_attr_insert_hyphens_new (FALSE), start, text);
}
