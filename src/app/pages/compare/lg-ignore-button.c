#include "pages/compare/lg-ignore-button.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

struct _LgIgnoreButton
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  GtkCheckButton *case_check;
  GtkEditable *tolerance_entry;
  GtkBox *columns;

  char *tolerance; /* as last applied */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgIgnoreButton, lg_ignore_button, ADW_TYPE_BIN)

GStrv
lg_box_dup_ticked (GtkBox *box)
{
  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();

  for (GtkWidget *check = gtk_widget_get_first_child (GTK_WIDGET (box)); check != NULL;
       check = gtk_widget_get_next_sibling (check))
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (check)))
      g_strv_builder_add (labels, gtk_check_button_get_label (GTK_CHECK_BUTTON (check)));
  return g_strv_builder_end (labels);
}

gboolean
lg_headers_contain (GStrv headers, const char *header)
{
  for (; *headers != NULL; headers++)
    if (lg_text_is_same_header (*headers, header))
      return TRUE;
  return FALSE;
}

gboolean
lg_ignore_button_get_case (LgIgnoreButton *self)
{
  return gtk_check_button_get_active (self->case_check);
}

const char *
lg_ignore_button_get_tolerance (LgIgnoreButton *self)
{
  return self->tolerance;
}

GStrv
lg_ignore_button_dup_columns (LgIgnoreButton *self)
{
  return lg_box_dup_ticked (self->columns);
}

static void
show_count (LgIgnoreButton *self)
{
  g_auto (GStrv) columns = lg_ignore_button_dup_columns (self);
  guint count =
      g_strv_length (columns) + lg_ignore_button_get_case (self) + (*self->tolerance != '\0');
  g_autofree char *label = g_strdup_printf (_ ("Ignore (%u)"), count);

  gtk_menu_button_set_label (self->button, count > 0 ? label : _ ("Ignore"));
}

static void
on_changed (LgIgnoreButton *self)
{
  show_count (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
apply_tolerance (LgIgnoreButton *self)
{
  if (self->tolerance == NULL
      || g_str_equal (self->tolerance, gtk_editable_get_text (self->tolerance_entry)))
    return;
  g_free (self->tolerance);
  self->tolerance = g_strdup (gtk_editable_get_text (self->tolerance_entry));
  on_changed (self);
}

void
lg_ignore_button_set_table (LgIgnoreButton *self, const LgTable *table)
{
  g_auto (GStrv) ticked = lg_ignore_button_dup_columns (self);

  lg_box_clear (self->columns);
  for (guint i = 0; i < table->columns->len; i++)
    {
      const char *name = lg_table_get_column (table, i)->name;
      GtkWidget *check = gtk_check_button_new_with_label (name);

      gtk_check_button_set_active (GTK_CHECK_BUTTON (check), lg_headers_contain (ticked, name));
      g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_changed), self);
      gtk_box_append (self->columns, check);
    }
  show_count (self);
}

static void
lg_ignore_button_dispose (GObject *object)
{
  g_clear_pointer (&LG_IGNORE_BUTTON (object)->tolerance, g_free);
  adw_bin_set_child (ADW_BIN (object), NULL);
  lg_template_dispose (object);
}

static void
lg_ignore_button_class_init (LgIgnoreButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_ignore_button_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_IGNORE_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/compare/lg-ignore-button.ui");
  gtk_widget_class_bind_template_child (widget_class, LgIgnoreButton, button);
  gtk_widget_class_bind_template_child (widget_class, LgIgnoreButton, case_check);
  gtk_widget_class_bind_template_child (widget_class, LgIgnoreButton, tolerance_entry);
  gtk_widget_class_bind_template_child (widget_class, LgIgnoreButton, columns);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, apply_tolerance);
}

static void
lg_ignore_button_init (LgIgnoreButton *self)
{
  self->tolerance = g_strdup ("");
  gtk_widget_init_template (GTK_WIDGET (self));
}
