/* A form's rows for text, numbers and switches. */
#include "config.h"

#include "forms/lg-form.h"

#include <glib/gi18n-lib.h>

#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-sql-view.h"

#define TEXT_AREA_HEIGHT 110

void
lg_set_text (char **slot, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*slot);
  *slot = copy;
}

GtkWidget *
lg_form_add_row (LgForm *self, const char *title, const char *subtitle)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

  g_object_set (row, "title", title, "subtitle", subtitle != NULL ? subtitle : "", NULL);
  lg_form_add (self, row);
  return row;
}

GtkWidget *
lg_form_add_note (LgForm *self, const char *text)
{
  GtkWidget *label = lg_wrapping_label_new (text, "note");

  gtk_widget_set_margin_top (label, 6);
  lg_form_add (self, label);
  return label;
}

static GtkWidget *
add_entry (LgForm *self, const char *title, const char *text, GCallback changed, gpointer slot)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ENTRY_ROW, "use-markup", FALSE, NULL);

  g_object_set (row, "title", title, "text", text != NULL ? text : "", "activates-default", TRUE,
                NULL);
  lg_set_accessible_name (row, title);
  g_signal_connect (row, "changed", changed, slot);
  lg_form_add (self, row);
  return row;
}

static void
on_text_changed (GtkWidget *row, char **slot)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (row));

  lg_set_text (slot, *text != '\0' ? text : NULL);
  lg_form_changed (row, row);
}

GtkWidget *
lg_form_add_text (LgForm *self, const char *title, char **slot)
{
  return add_entry (self, title, *slot, G_CALLBACK (on_text_changed), slot);
}

char *
lg_threshold_take_typed (LgThreshold *slot, const char *text)
{
  *slot = (LgThreshold){ 0 };
  if (*text == '\0' || lg_threshold_parse (text, slot))
    return NULL;
  return g_strdup_printf (
      _ ("“%s” is not a threshold. Type a number of rows, such as 100, or a share, such as 2%%."),
      text);
}

static void
on_threshold_changed (GtkWidget *row, LgThreshold *slot)
{
  g_autofree char *problem =
      lg_threshold_take_typed (slot, gtk_editable_get_text (GTK_EDITABLE (row)));

  lg_form_set_problem (row, problem);
  lg_form_changed (row, row);
}

GtkWidget *
lg_form_add_threshold (LgForm *self, const char *title, LgThreshold *slot)
{
  g_autofree char *text = lg_threshold_dup_text (*slot);

  return add_entry (self, title, text, G_CALLBACK (on_threshold_changed), slot);
}

static void
on_optional_count_changed (GtkWidget *row, int *slot)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (row))));
  g_autofree char *problem = NULL;
  guint64 count;

  *slot = g_ascii_string_to_unsigned (text, 10, 0, G_MAXINT, &count, NULL) ? (int) count : -1;
  if (*slot < 0 && *text != '\0')
    problem = g_strdup_printf (_ ("“%s” is not a count. Type a whole number, or nothing."), text);
  lg_form_set_problem (row, problem);
  lg_form_changed (row, row);
}

void
lg_form_add_optional_count (LgForm *self, const char *title, int *slot)
{
  g_autofree char *text = *slot >= 0 ? g_strdup_printf ("%d", *slot) : NULL;

  add_entry (self, title, text, G_CALLBACK (on_optional_count_changed), slot);
}

static void
on_switched (GtkWidget *toggle, GParamSpec *pspec, gboolean *slot)
{
  *slot = gtk_switch_get_active (GTK_SWITCH (toggle));
  lg_form_changed (toggle, NULL);
}

GtkWidget *
lg_form_add_switch (LgForm *self, const char *title, const char *subtitle, gboolean *slot)
{
  GtkWidget *row = lg_form_add_row (self, title, subtitle);
  GtkWidget *toggle = lg_switch_new (title, *slot);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row), toggle);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), toggle);
  gtk_widget_set_focusable (row, FALSE);
  g_signal_connect (toggle, "notify::active", G_CALLBACK (on_switched), slot);
  return row;
}

static void
on_percent_changed (GtkWidget *spin, double *slot)
{
  *slot = gtk_spin_button_get_value (GTK_SPIN_BUTTON (spin));
  lg_form_changed (spin, spin);
}

static void
on_count_changed (GtkWidget *spin, gint64 *slot)
{
  *slot = gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (spin));
  lg_form_changed (spin, spin);
}

static void
add_number (LgForm *self, const char *title, const char *subtitle, gboolean is_percent,
            gpointer slot)
{
  GtkWidget *row = lg_form_add_row (self, title, subtitle);
  GtkWidget *spin = gtk_spin_button_new_with_range (0, is_percent ? LG_MAX_PERCENT : G_MAXINT32, 1);

  g_object_set (spin, "digits", is_percent ? 2 : 0, "value",
                is_percent ? *(double *) slot : (double) *(gint64 *) slot, "valign",
                GTK_ALIGN_CENTER, NULL);
  lg_set_accessible_name (spin, title);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), spin);
  gtk_widget_set_focusable (row, FALSE);
  g_signal_connect (spin, "value-changed",
                    is_percent ? G_CALLBACK (on_percent_changed) : G_CALLBACK (on_count_changed),
                    slot);
}

static void
add_field (LgForm *self, const LgField *field, gpointer slot, const LgTable *table)
{
  const LgCodec *codec = field->codec;
  const char *title = _ (field->title != NULL ? field->title : field->label);
  const char *hint = field->hint != NULL ? _ (field->hint) : NULL;

  if (codec == &lg_codec_boolean)
    lg_form_add_switch (self, title, hint, slot);
  else if (codec == &lg_codec_choice)
    lg_form_add_choice (self, title, field->detail, 0, slot);
  else if (codec == &lg_codec_count || codec == &lg_codec_percent)
    add_number (self, title, hint, codec == &lg_codec_percent, slot);
  else if (codec == &lg_codec_optional_count)
    lg_form_add_optional_count (self, title, slot);
  else if (codec == &lg_codec_threshold)
    lg_form_add_threshold (self, title, slot);
  else if (codec == &lg_codec_column)
    lg_form_add_column (self, title, table, field->types,
                        field->flags & LG_FIELD_NEEDED ? NULL : _ ("None"), slot);
  else if (codec == &lg_codec_columns)
    lg_form_add_columns (self, title, hint, table, *(GPtrArray **) slot);
  else if (codec == &lg_codec_string || codec == &lg_codec_word || codec == &lg_codec_scalar
           || codec == &lg_codec_sql)
    lg_form_add_text (self, title, slot);
  else
    g_critical ("The field “%s” needs a form of its own.", field->key);
}

/* A constraint's setting is offered for the columns that it suits, and wherever it is set. */
static gboolean
is_offered (const LgKind *kind, const LgField *field, gconstpointer item)
{
  guint types = field->types != 0 && field->codec != &lg_codec_column ? field->types : kind->types;

  return lg_kind_find (lg_constraint_kinds, kind->name) != kind || types == 0
         || (types & 1U << ((const LgColumn *) item)->type) || lg_field_is_set (field, item);
}

void
lg_form_add_kind (LgForm *self, const LgKind *kind, gpointer item, const LgTable *table)
{
  for (const LgField *field = kind->fields; field != NULL && field->key != NULL; field++)
    if ((field->title != NULL || field->label != NULL) && is_offered (kind, field, item))
      add_field (self, field, G_STRUCT_MEMBER_P (item, field->offset), table);
}

static void
add_text_area (LgForm *self, GtkWidget *view)
{
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "height-request",
                                      TEXT_AREA_HEIGHT, "overflow", GTK_OVERFLOW_HIDDEN, NULL);

  g_object_set (view, "top-margin", 8, "bottom-margin", 8, "left-margin", 10, "right-margin", 10,
                NULL);
  gtk_widget_add_css_class (scroller, "text-area");
  lg_form_add (self, scroller);
}

static void
on_lines_changed (GtkTextBuffer *buffer, GtkWidget *view)
{
  char **slot = g_object_get_data (G_OBJECT (view), "slot");

  g_free (*slot);
  g_object_get (buffer, "text", slot, NULL);
  lg_form_changed (view, view);
}

GtkWidget *
lg_form_add_lines (LgForm *self, const char *name, char **slot)
{
  GtkWidget *view = g_object_new (GTK_TYPE_TEXT_VIEW, "accepts-tab", FALSE, NULL);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));

  gtk_text_buffer_set_text (buffer, *slot != NULL ? *slot : "", -1);
  lg_set_accessible_name (view, name);
  g_object_set_data (G_OBJECT (view), "slot", slot);
  g_signal_connect_object (buffer, "changed", G_CALLBACK (on_lines_changed), view, 0);
  add_text_area (self, view);
  return view;
}

static void
on_sql_changed (GtkWidget *view, char **slot)
{
  g_free (*slot);
  *slot = lg_sql_view_dup_text (LG_SQL_VIEW (view));
  lg_form_changed (view, view);
}

GtkWidget *
lg_form_add_sql (LgForm *self, const char *name, const LgConfig *config, const LgTable *table,
                 char **slot)
{
  GtkWidget *view = lg_sql_view_new (name);
  g_autoptr (GPtrArray) words = lg_table_list_columns (table, 0);

  for (guint i = 0; i < config->tables->len; i++)
    {
      const LgTable *other = config->tables->pdata[i];

      g_ptr_array_add (words, other->name);
      for (guint c = 0; other != table && c < other->columns->len; c++)
        g_ptr_array_add (words, lg_table_get_column (other, c)->name);
    }
  g_ptr_array_add (words, NULL);
  lg_sql_view_set_words (LG_SQL_VIEW (view), (const char *const *) words->pdata);
  lg_sql_view_set_text (LG_SQL_VIEW (view), *slot);
  g_signal_connect (view, "changed", G_CALLBACK (on_sql_changed), slot);
  add_text_area (self, view);
  return view;
}
