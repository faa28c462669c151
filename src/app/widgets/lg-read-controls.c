#include "widgets/lg-read-controls.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "read/lg-dialect.h"
#include "value/types/lg-spelling.h"
#include "widgets/lg-basics.h"

#define N_OFFERED_ROWS 30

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

  Combo sheet, separator, quote, header_row, footer_rows, encoding;
  GtkEditable *nulls_row;
  GtkEditable *time_zone_row;
  GtkSwitch *verbatim_switch;

  LgReadSettings *settings;
  GStrv sheets;
  gboolean filling;
};

static const Option separators[] = {
  { NULL, N_ ("Automatic") }, { ",", N_ ("Comma") },        { ";", N_ ("Semicolon") },
  { "\t", N_ ("Tab") },       { "|", N_ ("Vertical Bar") }, { " ", N_ ("Space") },
};
static const Option quotes[] = {
  { NULL, N_ ("Double") },
  { "'", N_ ("Single") },
  { "", N_ ("None") },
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

/* A value that is not on offer, as from an imported configuration, is added. */
static void
combo_select (Combo *combo, const char *value)
{
  guint i = 0;

  while (i < combo->values->len && g_strcmp0 (g_ptr_array_index (combo->values, i), value) != 0)
    i++;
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
combo_add_numbers (Combo *combo)
{
  for (int i = 1; i <= N_OFFERED_ROWS; i++)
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
on_choice_changed (LgReadControls *self)
{
  LgReadSettings *settings = self->settings;

  if (self->filling)
    return;
  replace (&settings->sheet, combo_get (&self->sheet));
  replace (&settings->separator, combo_get (&self->separator));
  replace (&settings->quote, combo_get (&self->quote));
  replace (&settings->encoding, combo_get (&self->encoding));
  settings->header_row = combo_get_number (&self->header_row);
  settings->footer_rows = combo_get_number (&self->footer_rows);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_verbatim_changed (LgReadControls *self)
{
  if (self->filling)
    return;
  self->settings->verbatim = gtk_switch_get_active (self->verbatim_switch) ? TRUE : -1;
  g_signal_emit (self, changed_signal, 0);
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
  gtk_widget_set_visible (GTK_WIDGET (self->sheet.row), self->sheet.values->len > 1);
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
  combo_select (&self->separator, settings->separator);
  combo_select (&self->quote, settings->quote);
  combo_select (&self->encoding, settings->encoding);
  combo_select_number (&self->header_row, settings->header_row);
  combo_select_number (&self->footer_rows, settings->footer_rows > 0 ? settings->footer_rows : -1);
  gtk_editable_set_text (self->nulls_row, nulls != NULL ? nulls : "");
  gtk_editable_set_text (self->time_zone_row,
                         settings->time_zone != NULL ? settings->time_zone : "");
  gtk_switch_set_active (self->verbatim_switch, settings->verbatim > 0);
  self->filling = FALSE;
}

const LgReadSettings *
lg_read_controls_get_settings (LgReadControls *self)
{
  return self->settings;
}

/* Takes @found. */
static void
show_found (Combo *combo, char *found)
{
  g_autofree char *markup =
      found != NULL && combo_get (combo) == NULL ? g_markup_escape_text (found, -1) : NULL;

  adw_action_row_set_subtitle (ADW_ACTION_ROW (combo->row), markup != NULL ? markup : "");
  g_free (found);
}

static char *
dup_separator_name (char separator)
{
  for (gsize i = 1; i < G_N_ELEMENTS (separators); i++)
    if (*separators[i].value == separator)
      return g_strdup (_ (separators[i].label));
  return g_strndup (&separator, 1);
}

void
lg_read_controls_set_layout (LgReadControls *self, const LgLayout *layout)
{
  guint takes = layout != NULL ? layout->format->settings : G_MAXUINT;

  if (layout != NULL && layout->sheets != NULL && self->sheets != NULL
      && g_strv_equal ((const char *const *) layout->sheets, (const char *const *) self->sheets))
    show_found (&self->sheet, g_strdup (layout->sheet));
  else
    {
      g_strfreev (self->sheets);
      self->sheets = layout != NULL ? g_strdupv (layout->sheets) : NULL;
      offer_sheets (self);
      show_found (&self->sheet, layout != NULL ? g_strdup (layout->sheet) : NULL);
    }
  show_found (&self->separator, layout != NULL && layout->dialect != NULL
                                    ? dup_separator_name (layout->dialect->separator[0])
                                    : NULL);
  show_found (&self->header_row, layout != NULL && layout->header_row > 0
                                     ? g_strdup_printf (_ ("Row %u"), layout->header_row)
                                     : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->separator.row), (takes & LG_TAKES_SEPARATOR) != 0);
  gtk_widget_set_visible (GTK_WIDGET (self->quote.row), (takes & LG_TAKES_SEPARATOR) != 0);
  gtk_widget_set_visible (GTK_WIDGET (self->header_row.row), (takes & LG_TAKES_HEADER_ROW) != 0);
  gtk_widget_set_visible (GTK_WIDGET (self->encoding.row), (takes & LG_TAKES_ENCODING) != 0);
  gtk_widget_set_visible (GTK_WIDGET (self->footer_rows.row), (takes & LG_TAKES_FOOTER_ROWS) != 0);
}

void
lg_read_controls_ask_encoding_only (LgReadControls *self)
{
  GtkWidget *encoding = GTK_WIDGET (self->encoding.row);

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
  Combo *combos[] = { &self->sheet,      &self->separator,   &self->quote,
                      &self->header_row, &self->footer_rows, &self->encoding };

  for (gsize i = 0; i < G_N_ELEMENTS (combos); i++)
    g_ptr_array_unref (combos[i]->values);
  lg_read_settings_free (self->settings);
  g_strfreev (self->sheets);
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
  BIND_COMBO (header_row);
  BIND_COMBO (footer_rows);
  BIND_COMBO (encoding);
  gtk_widget_class_bind_template_child (widget_class, LgReadControls, nulls_row);
  gtk_widget_class_bind_template_child (widget_class, LgReadControls, time_zone_row);
  gtk_widget_class_bind_template_child (widget_class, LgReadControls, verbatim_switch);
  gtk_widget_class_bind_template_callback (widget_class, on_choice_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_nulls_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_time_zone_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_verbatim_changed);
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
  combo_add_numbers (&self->header_row);
  combo_reset (&self->footer_rows, &(Option){ NULL, N_ ("None") }, 1);
  combo_add_numbers (&self->footer_rows);
  offer_sheets (self);
}
