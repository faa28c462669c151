#include "shell/help/lg-markdown.h"

#include "widgets/lg-basics.h"

#define SPANS "`([^`]+)`|\\*\\*(.+?)\\*\\*|\\*(\\w[^*]*)\\*|(!?)\\[([^]]*)\\]\\(([^)]+)\\)"
#define LIST_MARK "^\\s*(-|\\d+\\.) +"
#define NARROW_CELL_CHARS 22
#define NARROW_ROW_CHARS 60

enum
{
  SPAN_CODE = 1,
  SPAN_STRONG,
  SPAN_EMPHASIS,
  SPAN_PICTURE,
  SPAN_LINK_TEXT,
  SPAN_LINK_TARGET,
};

typedef struct
{
  char **line; /* the next to read */
  LgLinkFilter can_follow;
  GRegex *spans;
  GRegex *list_mark;
} Reading;

static void
append_escaped (GString *markup, const char *text, gssize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);

  g_string_append (markup, escaped);
}

static void append_spans (const Reading *reading, GString *markup, const char *text);

static gboolean
append_group (const Reading *reading, GString *markup, GMatchInfo *match, int group,
              const char *tag)
{
  g_autofree char *text = g_match_info_fetch (match, group);

  if (text == NULL || *text == '\0')
    return FALSE;
  g_string_append_printf (markup, "<%s>", tag);
  if (group == SPAN_CODE)
    append_escaped (markup, text, -1);
  else
    append_spans (reading, markup, text);
  g_string_append_printf (markup, "</%.*s>", (int) strcspn (tag, " "), tag);
  return TRUE;
}

static void
append_link (const Reading *reading, GString *markup, GMatchInfo *match)
{
  g_autofree char *picture = g_match_info_fetch (match, SPAN_PICTURE);
  g_autofree char *target = g_match_info_fetch (match, SPAN_LINK_TARGET);
  g_autofree char *tag = g_markup_printf_escaped ("a href=\"%s\"", target);

  if (*picture == '\0')
    append_group (reading, markup, match, SPAN_LINK_TEXT,
                  reading->can_follow (target) ? tag : "span");
}

static void
append_spans (const Reading *reading, GString *markup, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;
  int done = 0;

  for (g_regex_match (reading->spans, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      int start, end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      append_escaped (markup, text + done, start - done);
      done = end;
      if (!append_group (reading, markup, match, SPAN_CODE, "span face='monospace' size='90%'")
          && !append_group (reading, markup, match, SPAN_STRONG, "b")
          && !append_group (reading, markup, match, SPAN_EMPHASIS, "i"))
        append_link (reading, markup, match);
    }
  append_escaped (markup, text + done, -1);
}

static gboolean
follow_link (GtkWidget *label, const char *target)
{
  gtk_widget_activate_action (label, "help.show", "s", target);
  return TRUE;
}

static GtkWidget *
create_label (const Reading *reading, const char *text, const char *css_class)
{
  g_autoptr (GString) markup = g_string_new (NULL);
  GtkWidget *label = lg_wrapping_label_new ("", css_class);

  append_spans (reading, markup, text);
  g_object_set (label, "yalign", 0.0F, "visible", markup->len > 0, NULL);
  gtk_label_set_markup (GTK_LABEL (label), markup->str);
  g_signal_connect (label, "activate-link", G_CALLBACK (follow_link), NULL);
  return label;
}

static GtkWidget *
read_heading (Reading *reading)
{
  const char *line = *reading->line++;
  gsize level = strspn (line, "#");
  const char *title = line + level + strspn (line + level, " ");
  GtkWidget *label = create_label (reading, title, level == 1 ? "title-1" : "title-3");
  g_autoptr (GString) anchor = g_string_new (NULL);

  for (const char *c = title; *c != '\0'; c++)
    if (g_ascii_isalnum (*c) || strchr (" -_", *c) != NULL)
      g_string_append_c (anchor, *c == ' ' ? '-' : g_ascii_tolower (*c));
  gtk_widget_set_name (label, anchor->str);
  return label;
}

static GtkWidget *
read_code (Reading *reading)
{
  g_autoptr (GString) code = g_string_new (NULL);
  GtkWidget *label;

  while (*++reading->line != NULL && !g_str_has_prefix (*reading->line, "```"))
    g_string_append_printf (code, "%s%s", code->len > 0 ? "\n" : "", *reading->line);
  reading->line += *reading->line != NULL;
  label = lg_wrapping_label_new (code->str, "code");
  gtk_label_set_selectable (GTK_LABEL (label), TRUE);
  return label;
}

static void
attach_row (const Reading *reading, GtkGrid *grid, int row)
{
  g_auto (GStrv) cells = g_regex_split_simple ("(?<!\\\\)\\|", *reading->line + 1, 0, 0);
  glong narrow = MIN (NARROW_CELL_CHARS, NARROW_ROW_CHARS / MAX (g_strv_length (cells) - 1, 1));

  for (int i = 0; cells[i] != NULL && cells[i + 1] != NULL; i++)
    {
      g_autoptr (GString) text = g_string_new (g_strstrip (cells[i]));
      GtkWidget *label;

      g_string_replace (text, "\\|", "|", 0);
      label = create_label (reading, text->str, row == 0 ? "heading" : NULL);
      /* Without a least width, a long neighbour squeezes a short cell to a letter a line. */
      g_object_set (label, "visible", TRUE, "hexpand", cells[i + 2] == NULL, "width-chars",
                    (int) MIN (g_utf8_strlen (gtk_label_get_text (GTK_LABEL (label)), -1), narrow),
                    NULL);
      gtk_grid_attach (grid, label, i, row, 1, 1);
    }
}

static GtkWidget *
read_table (Reading *reading)
{
  GtkWidget *grid = gtk_grid_new ();

  for (int row = 0; *reading->line != NULL && **reading->line == '|'; reading->line++)
    if (strspn (*reading->line, "|-: ") < strlen (*reading->line))
      attach_row (reading, GTK_GRID (grid), row++);
  return grid;
}

static GtkWidget *
read_paragraph (Reading *reading)
{
  g_auto (GStrv) parts = g_regex_split_full (reading->list_mark, *reading->line, -1, 0, 0, 2, NULL);
  gboolean is_item = parts[1] != NULL;
  g_autoptr (GString) text = g_string_new (parts[is_item ? 2 : 0]);
  GtkBox *item;

  while (*++reading->line != NULL && **reading->line != '\0' && **reading->line != '|'
         && !g_str_has_prefix (*reading->line, "```")
         && !g_regex_match (reading->list_mark, *reading->line, 0, NULL))
    g_string_append_printf (text, " %s", g_strchug (*reading->line));
  if (!is_item)
    return create_label (reading, text->str, NULL);
  item = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  gtk_box_append (item, g_object_new (GTK_TYPE_LABEL, "label", *parts[1] == '-' ? "•" : parts[1],
                                      "yalign", 0.0F, NULL));
  gtk_box_append (item, create_label (reading, text->str, NULL));
  return GTK_WIDGET (item);
}

GtkWidget *
lg_markdown_new (const char *text, LgLinkFilter can_follow)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GRegex) spans = g_regex_new (SPANS, 0, 0, NULL);
  g_autoptr (GRegex) list_mark = g_regex_new (LIST_MARK, 0, 0, NULL);
  Reading reading = { lines, can_follow, spans, list_mark };
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 12));

  gtk_widget_add_css_class (GTK_WIDGET (box), "manual");
  while (*reading.line != NULL)
    if (**reading.line == '\0')
      reading.line++;
    else if (**reading.line == '#')
      gtk_box_append (box, read_heading (&reading));
    else if (**reading.line == '|')
      gtk_box_append (box, read_table (&reading));
    else if (g_str_has_prefix (*reading.line, "```"))
      gtk_box_append (box, read_code (&reading));
    else
      gtk_box_append (box, read_paragraph (&reading));
  return GTK_WIDGET (box);
}
