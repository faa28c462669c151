/* A pattern, with a field to try it in. "Match the whole value" is a pair of anchors around it. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-wrap-box.h"
#include "pages/editor/lg-item-forms.h"
#include "value/lg-pattern.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define MAX_TRIED_LINES 200

typedef struct
{
  LgPatternRule *rule;
  char *body; /* the pattern without its anchors */
  gboolean whole;
  GtkWidget *entry;
  GtkTextBuffer *samples;
  GtkWidget *verdicts;
} PatternForm;

static const struct
{
  const char *label;
  const char *body;
} common_patterns[] = {
  { N_ ("Email address"), "[^@\\s]+@[^@\\s]+\\.[^@\\s.]{2,}" },
  { N_ ("International phone number"), "\\+[0-9][0-9 ()-]{5,18}[0-9]" },
  { N_ ("Web address"), "https?://[^\\s/]+(/\\S*)?" },
  { N_ ("Digits only"), "[0-9]+" },
  { N_ ("Letters only"), "\\p{L}+" },
  { N_ ("Capitals and digits"), "[A-Z0-9]+" },
  { N_ ("Two-letter code"), "[A-Z]{2}" },
  { N_ ("US ZIP code"), "[0-9]{5}(-[0-9]{4})?" },
  { N_ ("UUID"), "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}" },
  { N_ ("At most 50 characters"), ".{1,50}" },
};

static void
pattern_form_free (gpointer data)
{
  g_free (((PatternForm *) data)->body);
  g_free (data);
}

/* Returns: (transfer full) (nullable): what is between @start and @end, if that is a pattern. */
static char *
dup_between (const char *pattern, const char *start, const char *end)
{
  gsize n_outside = strlen (start) + strlen (end);
  g_autofree char *inner = NULL;
  g_autoptr (LgPattern) compiled = NULL;

  if (strlen (pattern) <= n_outside || !g_str_has_prefix (pattern, start)
      || !g_str_has_suffix (pattern, end))
    return NULL;
  inner = g_strndup (pattern + strlen (start), strlen (pattern) - n_outside);
  compiled = lg_pattern_new (inner, NULL);
  return compiled != NULL ? g_steal_pointer (&inner) : NULL;
}

static void
take_apart (PatternForm *form, const char *pattern)
{
  form->whole = TRUE;
  if (pattern == NULL)
    return;
  form->body = dup_between (pattern, "^(?:", ")$");
  if (form->body == NULL && strchr (pattern, '|') == NULL)
    form->body = dup_between (pattern, "^", "$");
  form->whole = form->body != NULL;
  if (!form->whole)
    form->body = g_strdup (pattern);
}

static void
add_verdict (PatternForm *form, const char *sample, LgMatch match)
{
  static const char *const looks[][2] = {
    [LG_MATCH_NO] = { N_ ("✗ %s does not match"), "false" },
    [LG_MATCH_YES] = { N_ ("✓ %s matches"), "true" },
    [LG_MATCH_GAVE_UP] = { N_ ("? %s takes too long"), "unknown" },
  };
  g_autoptr (GString) text = g_string_new (_ (looks[match][0]));

  g_string_replace (text, "%s", sample, 1);
  gtk_box_append (GTK_BOX (form->verdicts),
                  g_object_new (GTK_TYPE_LABEL, "label", text->str, "ellipsize",
                                PANGO_ELLIPSIZE_MIDDLE, "css-classes",
                                (const char *[]){ "count", looks[match][1], NULL }, NULL));
}

static void
try_samples (PatternForm *form)
{
  g_autoptr (LgPattern) pattern =
      form->rule->pattern != NULL ? lg_pattern_new (form->rule->pattern, NULL) : NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  lg_box_clear (GTK_BOX (form->verdicts));
  g_object_get (form->samples, "text", &text, NULL);
  lines = g_strsplit (text, "\n", -1);
  for (guint i = 0; pattern != NULL && lines[i] != NULL && i < MAX_TRIED_LINES; i++)
    {
      LgCell cell = lg_text_trim (lg_cell_from_string (lines[i]));
      g_autofree char *sample = lg_cell_dup_string (cell);

      if (cell.len > 0)
        add_verdict (form, sample, lg_pattern_match (pattern, cell));
    }
}

static void
put_together (PatternForm *form, gpointer typed_in)
{
  const char *body = gtk_editable_get_text (GTK_EDITABLE (form->entry));

  g_clear_pointer (&form->rule->pattern, g_free);
  if (*body != '\0' && !form->whole)
    form->rule->pattern = g_strdup (body);
  else if (*body != '\0')
    form->rule->pattern = strchr (body, '|') != NULL ? g_strconcat ("^(?:", body, ")$", NULL)
                                                     : g_strconcat ("^", body, "$", NULL);
  try_samples (form);
  lg_form_changed (form->entry, typed_in);
}

static void
on_whole_toggled (GtkCheckButton *button, PatternForm *form)
{
  form->whole = gtk_check_button_get_active (button);
  put_together (form, NULL);
}

static void
use_common_pattern (GSimpleAction *action, GVariant *body, PatternForm *form)
{
  gtk_editable_set_text (GTK_EDITABLE (form->entry), g_variant_get_string (body, NULL));
}

static GtkWidget *
create_common_menu (PatternForm *form)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GSimpleAction) action = g_simple_action_new ("use", G_VARIANT_TYPE_STRING);
  g_autoptr (GMenu) menu = g_menu_new ();
  GtkWidget *button;

  for (gsize i = 0; i < G_N_ELEMENTS (common_patterns); i++)
    lg_menu_append_for (menu, _ (common_patterns[i].label), "pattern.use", common_patterns[i].body);
  button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Common Patterns"), "menu-model", menu, NULL);
  g_signal_connect (action, "activate", G_CALLBACK (use_common_pattern), form);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (action));
  gtk_widget_insert_action_group (button, "pattern", G_ACTION_GROUP (actions));
  lg_set_accessible_name (button, _ ("Common Patterns"));
  return button;
}

static GtkWidget *
create_controls (PatternForm *form)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 6, "margin-top", 10, NULL);
  GtkWidget *whole = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Match the whole value"),
                                   "active", form->whole, NULL);
  GtkWidget *samples =
      g_object_new (GTK_TYPE_TEXT_VIEW, "accepts-tab", FALSE, "wrap-mode", GTK_WRAP_CHAR,
                    "top-margin", 7, "bottom-margin", 7, "left-margin", 9, "right-margin", 9, NULL);

  form->entry = g_object_new (GTK_TYPE_ENTRY, "text", form->body != NULL ? form->body : "",
                              "hexpand", TRUE, "placeholder-text", _ ("Regular expression"), NULL);
  form->samples = gtk_text_view_get_buffer (GTK_TEXT_VIEW (samples));
  form->verdicts = lg_wrap_box_new ();
  gtk_widget_add_css_class (form->entry, "monospace");
  gtk_widget_add_css_class (samples, "text-area");
  lg_set_accessible_name (form->entry, _ ("Pattern"));
  lg_set_accessible_name (samples, _ ("Values to Try"));
  gtk_grid_attach (grid, form->entry, 0, 0, 1, 1);
  gtk_grid_attach (grid, create_common_menu (form), 1, 0, 1, 1);
  gtk_grid_attach (grid, whole, 0, 1, 2, 1);
  gtk_grid_attach (grid, lg_wrapping_label_new (_ ("Try it here, with one value a line:"), "note"),
                   0, 2, 2, 1);
  gtk_grid_attach (grid, samples, 0, 3, 2, 1);
  gtk_grid_attach (grid, form->verdicts, 0, 4, 2, 1);
  g_signal_connect_swapped (form->entry, "changed", G_CALLBACK (put_together), form);
  g_signal_connect_swapped (form->samples, "changed", G_CALLBACK (try_samples), form);
  g_signal_connect (whole, "toggled", G_CALLBACK (on_whole_toggled), form);
  return GTK_WIDGET (grid);
}

void
lg_build_pattern_form (LgForm *form, gpointer data)
{
  const LgItemDraft *draft = data;
  PatternForm *state = g_new0 (PatternForm, 1);
  GtkWidget *controls;

  state->rule = LG_PATTERN_RULE (draft->item.rule);
  take_apart (state, state->rule->pattern);
  controls = create_controls (state);
  g_object_set_data_full (G_OBJECT (controls), "state", state, pattern_form_free);
  lg_form_add (form, controls);
}
