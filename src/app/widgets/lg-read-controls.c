#include "widgets/lg-read-controls.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "read/lg-dialect.h"
#include "value/types/lg-spelling.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-widths-dialog.h"

#define N_OFFERED_ROWS 30
#define N_OFFERED_HEADER_ROWS 5

/* The choice of separator that is typed. */
#define OTHER ""

/* A combo row over text values. Its first choice, with a NULL value, leaves the setting unset. */
typedef struct
{
  AdwComboRow *row;
  GPtrArray *values;
} Combo;

typedef struct
{
  const char *value;
  const char *label;
} Option;

struct _LgReadControls
{
  AdwPreferencesGroup parent_instance;

  Combo sheet, separator, quote, escape, header_row, header_rows, skip_rows, footer_rows, encoding;
  GtkEditable *other_separator_row;
  AdwActionRow *widths_row;
  GtkWidget *widths_button;
  GtkWidget *no_widths_button;
  GtkWidget *short_rows_row;
  GtkSwitch *short_rows_switch;
  GtkEditable *nulls_row;
  GtkEditable *time_zone_row;
  GtkSwitch *verbatim_switch;

  LgReadSettings *settings;
  gboolean asks_encoding_only;

  /* Of the file. */
  LgFormatSettings takes;
  GStrv sheets;
  char *first_lines;
  GStrv found_widths;

  gboolean filling;
};

static const Option separators[] = {
  { NULL, N_ ("Automatic") },      { ",", N_ ("Comma") },
  { ";", N_ ("Semicolon") },       { "\t", N_ ("Tab") },
  { "|", N_ ("Vertical Bar") },    { " ", N_ ("Space") },
  { "spaces", N_ ("Any Spaces") }, { "  ", N_ ("Two or More Spaces") },
  { OTHER, N_ ("Other") },
};
static const Option quotes[] = {
  { NULL, N_ ("Automatic") },
  { "\"", N_ ("Double") },
  { "'", N_ ("Single") },
  { "", N_ ("None") },
};
static const Option escapes[] = {
  { NULL, N_ ("Automatic") },
  { "backslash", N_ ("Escapes") },
  { "none", N_ ("Plain Text") },
};
static const Option encodings[] = {
  { NULL, N_ ("UTF-8") },
  { "WINDOWS-1252", N_ ("Western (Windows)") },
  { "UTF-16", N_ ("UTF-16") },
  { "ISO-8859-15", N_ ("Western (ISO)") },
  { "MACINTOSH", N_ ("Western (Mac)") },
  { "WINDOWS-1250", N_ ("Central European") },
  { "WINDOWS-1251", N_ ("Cyrillic") },
  { "WINDOWS-1253", N_ ("Greek") },
  { "WINDOWS-1254", N_ ("Turkish") },
  { "WINDOWS-1255", N_ ("Hebrew") },
  { "WINDOWS-1256", N_ ("Arabic") },
  { "WINDOWS-1257", N_ ("Baltic") },
  { "CP932", N_ ("Japanese") },
  { "GB18030", N_ ("Simplified Chinese") },
  { "BIG5", N_ ("Traditional Chinese") },
  { "CP949", N_ ("Korean") },
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgReadControls, lg_read_controls, ADW_TYPE_PREFERENCES_GROUP)

static void
combo_add (Combo *combo, const char *value, const char *label)
{
  g_ptr_array_add (combo->values, g_strdup (value));
  gtk_string_list_append (GTK_STRING_LIST (adw_combo_row_get_model (combo->row)), label);
}

static void
combo_reset (Combo *combo, const Option *options, gsize n_options)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  g_clear_pointer (&combo->values, g_ptr_array_unref);
  combo->values = g_ptr_array_new_with_free_func (g_free);
  adw_combo_row_set_model (combo->row, G_LIST_MODEL (labels));
  for (gsize i = 0; i < n_options; i++)
    combo_add (combo, options[i].value, _ (options[i].label));
}

/* Returns: the number of values if it is not among them. */
static guint
combo_find (Combo *combo, const char *value)
{
  guint i = 0;

  while (i < combo->values->len && g_strcmp0 (g_ptr_array_index (combo->values, i), value) != 0)
    i++;
  return i;
}

/* A value that is not on offer, as from an imported configuration, is added. */
static void
combo_select (Combo *combo, const char *value)
{
  guint i = combo_find (combo, value);

  if (i == combo->values->len)
    combo_add (combo, value, value);
  adw_combo_row_set_selected (combo->row, i);
}

static void
combo_select_number (Combo *combo, int number)
{
  g_autofree char *value = number >= 0 ? g_strdup_printf ("%d", number) : NULL;

  combo_select (combo, value);
}

static const char *
combo_get (Combo *combo)
{
  return g_ptr_array_index (combo->values, adw_combo_row_get_selected (combo->row));
}

static int
combo_get_number (Combo *combo)
{
  return combo_get (combo) != NULL ? (int) g_ascii_strtoll (combo_get (combo), NULL, 10) : -1;
}

static void
combo_add_numbers (Combo *combo, int last)
{
  for (int i = 1; i <= last; i++)
    {
      g_autofree char *number = g_strdup_printf ("%d", i);

      combo_add (combo, number, number);
    }
}

static void
replace (char **setting, const char *value)
{
  g_free (*setting);
  *setting = g_strdup (value);
}

static void
show_widths (LgReadControls *self)
{
  gboolean is_set = lg_read_settings_has_widths (self->settings);
  GStrv widths = is_set ? self->settings->widths : self->found_widths;
  g_autofree char *text = widths != NULL ? g_strjoinv (", ", widths) : NULL;

  adw_action_row_set_subtitle (self->widths_row,
                               text != NULL ? text : _ ("For columns without a separator"));
  gtk_widget_set_visible (self->no_widths_button, is_set);
}

/* Hides what does not apply to the file's format, or to fixed widths. */
static void
show_rows (LgReadControls *self)
{
  gboolean is_text = (self->takes & LG_TAKES_SEPARATOR) != 0;
  gboolean is_separated = is_text && !lg_read_settings_has_widths (self->settings);
  gboolean has_header = (self->takes & LG_TAKES_HEADER_ROW) != 0;
  const struct
  {
    gpointer row;
    gboolean applies;
  } rows[] = {
    { self->sheet.row, self->sheet.values->len > 1 },
    { self->separator.row, is_separated },
    { self->other_separator_row,
      is_separated && g_strcmp0 (combo_get (&self->separator), OTHER) == 0 },
    { self->widths_row, is_text },
    { self->quote.row, is_separated },
    { self->escape.row, is_separated },
    { self->short_rows_row, is_separated },
    { self->header_row.row, has_header },
    { self->header_rows.row, has_header && self->settings->header_row != 0 },
    { self->skip_rows.row, has_header },
    { self->encoding.row, (self->takes & LG_TAKES_ENCODING) != 0 },
    { self->footer_rows.row, (self->takes & LG_TAKES_FOOTER_ROWS) != 0 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows) && !self->asks_encoding_only; i++)
    gtk_widget_set_visible (rows[i].row, rows[i].applies);
  show_widths (self);
}

static const char *
get_separator (LgReadControls *self)
{
  const char *chosen = combo_get (&self->separator);
  const char *typed = gtk_editable_get_text (self->other_separator_row);

  if (g_strcmp0 (chosen, OTHER) != 0)
    return chosen;
  return *typed != '\0' ? typed : NULL;
}

static void
select_separator (LgReadControls *self, const char *separator)
{
  gboolean is_offered = combo_find (&self->separator, separator) < self->separator.values->len;

  combo_select (&self->separator, is_offered ? separator : OTHER);
  gtk_editable_set_text (self->other_separator_row, is_offered ? "" : separator);
}

static void
on_choice_changed (LgReadControls *self)
{
  LgReadSettings *settings = self->settings;

  if (self->filling)
    return;
  replace (&settings->sheet, combo_get (&self->sheet));
  replace (&settings->separator, get_separator (self));
  replace (&settings->quote, combo_get (&self->quote));
  replace (&settings->escape, combo_get (&self->escape));
  replace (&settings->encoding, combo_get (&self->encoding));
  settings->header_row = combo_get_number (&self->header_row);
  settings->header_rows = settings->header_row != 0 ? combo_get_number (&self->header_rows) : -1;
  settings->skip_rows = combo_get_number (&self->skip_rows);
  settings->footer_rows = combo_get_number (&self->footer_rows);
  show_rows (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_switch_changed (LgReadControls *self, GParamSpec *property, GtkSwitch *changed)
{
  gboolean is_active = gtk_switch_get_active (changed);

  if (self->filling)
    return;
  if (changed == self->verbatim_switch)
    self->settings->verbatim = is_active ? TRUE : -1;
  else
    replace (&self->settings->short_rows, is_active ? "fill" : NULL);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_widths_chosen (gpointer owner, const char *const *widths)
{
  LgReadControls *self = owner;

  g_strfreev (self->settings->widths);
  self->settings->widths = g_strdupv ((GStrv) widths);
  self->filling = TRUE;
  if (widths != NULL)
    select_separator (self, NULL);
  self->filling = FALSE;
  on_choice_changed (self);
}

static void
on_widths_clicked (LgReadControls *self)
{
  GtkWidget *popover = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_POPOVER);
  GStrv widths =
      lg_read_settings_has_widths (self->settings) ? self->settings->widths : self->found_widths;

  /* It would keep the pointer and the keys to itself. */
  if (popover != NULL)
    gtk_popover_popdown (GTK_POPOVER (popover));
  lg_widths_dialog_show (GTK_WIDGET (self), self->first_lines, (const char *const *) widths,
                         on_widths_chosen);
}

static void
on_no_widths_clicked (LgReadControls *self)
{
  gtk_widget_grab_focus (self->widths_button);
  on_widths_chosen (self, NULL);
}

static void
on_nulls_changed (LgReadControls *self)
{
  g_auto (GStrv) words = g_strsplit (gtk_editable_get_text (self->nulls_row), ",", -1);
  g_autoptr (GStrvBuilder) nulls = g_strv_builder_new ();

  if (self->filling)
    return;
  for (guint i = 0; words[i] != NULL; i++)
    if (*g_strstrip (words[i]) != '\0')
      g_strv_builder_add (nulls, words[i]);
  g_strfreev (self->settings->nulls);
  self->settings->nulls = words[0] != NULL ? g_strv_builder_end (nulls) : NULL;
  g_signal_emit (self, changed_signal, 0);
}

/* A name that is still being typed is marked, and leaves the setting as it was. */
static void
on_time_zone_changed (LgReadControls *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->time_zone_row)));
  g_autoptr (GTimeZone) zone = *name != '\0' ? lg_time_zone_new (name, NULL) : NULL;

  if (*name != '\0' && zone == NULL)
    {
      gtk_widget_add_css_class (GTK_WIDGET (self->time_zone_row), "error");
      return;
    }
  gtk_widget_remove_css_class (GTK_WIDGET (self->time_zone_row), "error");
  if (self->filling)
    return;
  replace (&self->settings->time_zone, zone != NULL ? name : NULL);
  g_signal_emit (self, changed_signal, 0);
}

static void
offer_sheets (LgReadControls *self)
{
  self->filling = TRUE;
  combo_reset (&self->sheet, &(Option){ NULL, N_ ("Automatic") }, 1);
  for (guint i = 0; self->sheets != NULL && self->sheets[i] != NULL; i++)
    combo_add (&self->sheet, self->sheets[i], self->sheets[i]);
  if (self->sheet.values->len > 2 || g_strcmp0 (self->settings->sheet, LG_EVERY_SHEET) == 0)
    combo_add (&self->sheet, LG_EVERY_SHEET, _ ("All Matching Sheets"));
  combo_select (&self->sheet, self->settings->sheet);
  self->filling = FALSE;
}

void
lg_read_controls_set_settings (LgReadControls *self, const LgReadSettings *settings)
{
  LgReadSettings *copy = lg_read_settings_copy (settings);
  g_autofree char *nulls = settings->nulls != NULL ? g_strjoinv (", ", settings->nulls) : NULL;

  lg_read_settings_free (self->settings);
  settings = self->settings = copy;
  offer_sheets (self);
  self->filling = TRUE;
  select_separator (self, settings->separator);
  combo_select (&self->escape, settings->escape);
  combo_select (&self->quote, settings->quote);
  combo_select (&self->encoding, settings->encoding);
  combo_select_number (&self->header_row, settings->header_row);
  combo_select_number (&self->header_rows, settings->header_rows);
  combo_select_number (&self->skip_rows, settings->skip_rows > 0 ? settings->skip_rows : -1);
  combo_select_number (&self->footer_rows, settings->footer_rows > 0 ? settings->footer_rows : -1);
  gtk_editable_set_text (self->nulls_row, nulls != NULL ? nulls : "");
  gtk_editable_set_text (self->time_zone_row,
                         settings->time_zone != NULL ? settings->time_zone : "");
  gtk_switch_set_active (self->verbatim_switch, settings->verbatim > 0);
  gtk_switch_set_active (self->short_rows_switch, lg_read_settings_fills_short_rows (settings));
  self->filling = FALSE;
  show_rows (self);
}

const LgReadSettings *
lg_read_controls_get_settings (LgReadControls *self)
{
  return self->settings;
}

/* Takes @found. Where nothing was worked out, the row has its @example. */
static void
show_found (Combo *combo, char *found, const char *example)
{
  adw_preferences_row_set_use_markup (ADW_PREFERENCES_ROW (combo->row), FALSE);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (combo->row),
                               found != NULL && combo_get (combo) == NULL ? found : example);
  g_free (found);
}

static char *
dup_separator_name (const LgDialect *dialect)
{
  const char *value =
      dialect->takes_runs && dialect->separator[1] == '\0' ? "spaces" : dialect->separator;

  if (dialect->n_widths > 0)
    return g_strdup (_ ("None"));
  for (gsize i = 1; i < G_N_ELEMENTS (separators); i++)
    if (g_str_equal (separators[i].value, value))
      return g_strdup (_ (separators[i].label));
  return g_ascii_iscntrl (*value) ? g_strdup_printf ("U+%04X", *value) : g_strdup (value);
}

static void
show_dialect (LgReadControls *self, const LgDialect *dialect)
{
  g_clear_pointer (&self->found_widths, g_strfreev);
  if (dialect != NULL && dialect->is_aligned)
    self->found_widths = g_new0 (char *, dialect->n_widths + 1);
  for (guint i = 0; self->found_widths != NULL && i < dialect->n_widths; i++)
    self->found_widths[i] = g_strdup_printf ("%u", dialect->widths[i]);
  show_found (&self->separator, dialect != NULL ? dup_separator_name (dialect) : NULL,
              _ ("Between the cells"));
  show_found (&self->quote,
              dialect != NULL && dialect->quote == '\'' ? g_strdup (_ ("Single")) : NULL,
              _ ("As in \"Lee, Jo\""));
  show_found (&self->escape, NULL, _ ("MySQL escapes a tab as \\t"));
}

void
lg_read_controls_set_layout (LgReadControls *self, const LgLayout *layout)
{
  self->takes = layout != NULL ? layout->format->settings : G_MAXINT;
  replace (&self->first_lines, layout != NULL ? layout->first_lines : NULL);
  if (layout != NULL && layout->sheets != NULL && self->sheets != NULL
      && g_strv_equal ((const char *const *) layout->sheets, (const char *const *) self->sheets))
    show_found (&self->sheet, g_strdup (layout->sheet), "");
  else
    {
      g_strfreev (self->sheets);
      self->sheets = layout != NULL ? g_strdupv (layout->sheets) : NULL;
      offer_sheets (self);
      show_found (&self->sheet, layout != NULL ? g_strdup (layout->sheet) : NULL, "");
    }
  show_dialect (self, layout != NULL ? layout->dialect : NULL);
  show_found (&self->header_row,
              layout != NULL && layout->header_row > 0
                  ? g_strdup_printf (_ ("Row %u"), layout->header_row)
                  : NULL,
              _ ("With the column names"));
  show_rows (self);
}

void
lg_read_controls_ask_encoding_only (LgReadControls *self)
{
  GtkWidget *encoding = GTK_WIDGET (self->encoding.row);

  self->asks_encoding_only = TRUE;
  for (GtkWidget *row = gtk_widget_get_first_child (gtk_widget_get_parent (encoding)); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    gtk_widget_set_visible (row, row == encoding);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (encoding),
                               _ ("Excel in Western Europe and the Americas saves CSV files as "
                                  "“Western (Windows)”"));
}

GtkWidget *
lg_read_controls_new (void)
{
  return g_object_new (LG_TYPE_READ_CONTROLS, NULL);
}

static void
lg_read_controls_dispose (GObject *object)
{
  LG_READ_CONTROLS (object)->filling = TRUE;
  lg_template_dispose (object);
}

static void
lg_read_controls_finalize (GObject *object)
{
  LgReadControls *self = LG_READ_CONTROLS (object);
  Combo *combos[] = { &self->sheet,     &self->separator,   &self->quote,
                      &self->escape,    &self->header_row,  &self->header_rows,
                      &self->skip_rows, &self->footer_rows, &self->encoding };

  for (gsize i = 0; i < G_N_ELEMENTS (combos); i++)
    g_ptr_array_unref (combos[i]->values);
  lg_read_settings_free (self->settings);
  g_strfreev (self->sheets);
  g_free (self->first_lines);
  g_strfreev (self->found_widths);
  G_OBJECT_CLASS (lg_read_controls_parent_class)->finalize (object);
}

#define BIND_COMBO(name)                                                                           \
  gtk_widget_class_bind_template_child_full (widget_class, #name, FALSE,                           \
                                             G_STRUCT_OFFSET (LgReadControls, name))

static void
lg_read_controls_class_init (LgReadControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_read_controls_dispose;
  G_OBJECT_CLASS (klass)->finalize = lg_read_controls_finalize;
  changed_signal = g_signal_new ("changed", LG_TYPE_READ_CONTROLS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/widgets/lg-read-controls.ui");
  BIND_COMBO (sheet);
  BIND_COMBO (separator);
  BIND_COMBO (quote);
  BIND_COMBO (escape);
  BIND_COMBO (header_row);
  BIND_COMBO (header_rows);
  BIND_COMBO (skip_rows);
  BIND_COMBO (footer_rows);
  BIND_COMBO (encoding);
  gtk_widget_class_bind_template_child (widget_class, LgReadControls, other_separator_row);
  gtk_widget_class_bind_template_child (widget_class, LgReadControls, widths_row);
  gtk_widget_class_bind_template_child (widget_class, LgReadControls, widths_button);
  gtk_widget_class_bind_template_child (widget_class, LgReadControls, no_widths_button);
  gtk_widget_class_bind_template_child (widget_class, LgReadControls, short_rows_row);
  gtk_widget_class_bind_template_child (widget_class, LgReadControls, short_rows_switch);
  gtk_widget_class_bind_template_child (widget_class, LgReadControls, nulls_row);
  gtk_widget_class_bind_template_child (widget_class, LgReadControls, time_zone_row);
  gtk_widget_class_bind_template_child (widget_class, LgReadControls, verbatim_switch);
  gtk_widget_class_bind_template_callback (widget_class, on_choice_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_nulls_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_time_zone_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_switch_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_widths_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_no_widths_clicked);
}

static void
lg_read_controls_init (LgReadControls *self)
{
  static const Option headers[] = { { NULL, N_ ("Automatic") }, { "0", N_ ("None") } };

  self->settings = lg_read_settings_new ();
  self->filling = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  combo_reset (&self->separator, separators, G_N_ELEMENTS (separators));
  combo_reset (&self->quote, quotes, G_N_ELEMENTS (quotes));
  combo_reset (&self->encoding, encodings, G_N_ELEMENTS (encodings));
  combo_reset (&self->header_row, headers, G_N_ELEMENTS (headers));
  combo_add_numbers (&self->header_row, N_OFFERED_ROWS);
  combo_reset (&self->escape, escapes, G_N_ELEMENTS (escapes));
  combo_reset (&self->header_rows, headers, 1);
  combo_add_numbers (&self->header_rows, N_OFFERED_HEADER_ROWS);
  combo_reset (&self->skip_rows, &(Option){ NULL, N_ ("None") }, 1);
  combo_add_numbers (&self->skip_rows, N_OFFERED_ROWS);
  combo_reset (&self->footer_rows, &(Option){ NULL, N_ ("None") }, 1);
  combo_add_numbers (&self->footer_rows, N_OFFERED_ROWS);

  /* A row would name its button after itself. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (self->widths_button),
                                 GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  lg_set_accessible_name (self->widths_button, _ ("Set Fixed Widths"));
  lg_read_controls_set_layout (self, NULL);
}
