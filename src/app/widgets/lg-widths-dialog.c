#include "widgets/lg-widths-dialog.h"

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "model/sources/lg-read-settings.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-ruler.h"

struct _LgWidthsDialog
{
  AdwWindow parent_instance;

  GtkWidget *apply_button;
  GtkWidget *ruler_box;
  LgRuler *ruler;
  GtkEditable *widths_row;
  GtkLabel *problem;

  LgReadSettings *settings; /* only its widths */
  gboolean filling;
};

static guint chosen_signal;

G_DEFINE_FINAL_TYPE (LgWidthsDialog, lg_widths_dialog, ADW_TYPE_WINDOW)

static void
show_widths (LgWidthsDialog *self, GStrv widths)
{
  g_autofree char *text = widths != NULL ? g_strjoinv (", ", widths) : NULL;

  gtk_editable_set_text (self->widths_row, text != NULL ? text : "");
}

static void
on_ruler_changed (LgWidthsDialog *self)
{
  g_auto (GStrv) widths = lg_ruler_dup_widths (self->ruler);

  self->filling = TRUE;
  show_widths (self, widths);
  self->filling = FALSE;
}

static void
on_text_changed (LgWidthsDialog *self)
{
  g_auto (GStrv) words = g_strsplit_set (gtk_editable_get_text (self->widths_row), ",; ", -1);
  g_autoptr (GStrvBuilder) widths = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  gboolean is_valid;

  for (guint i = 0; words[i] != NULL; i++)
    if (*words[i] != '\0')
      g_strv_builder_add (widths, words[i]);
  g_strfreev (self->settings->widths);
  self->settings->widths = g_strv_builder_end (widths);
  is_valid = lg_read_settings_validate_shape (self->settings, &error);
  gtk_label_set_text (self->problem, is_valid ? "" : error->message);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), !is_valid);
  gtk_widget_set_sensitive (self->apply_button, is_valid);
  if (is_valid && !self->filling)
    lg_ruler_set_widths (self->ruler, (const char *const *) self->settings->widths);
}

static void
on_apply (LgWidthsDialog *self)
{
  if (!gtk_widget_get_sensitive (self->apply_button))
    return;
  g_signal_emit (self, chosen_signal, 0,
                 lg_read_settings_has_widths (self->settings) ? self->settings->widths : NULL);
  gtk_window_close (GTK_WINDOW (self));
}

void
lg_widths_dialog_show (GtkWidget *parent, const char *text, const char *const *widths,
                       LgWidthsChosenFunc chosen)
{
  LgWidthsDialog *self =
      g_object_new (LG_TYPE_WIDTHS_DIALOG, "transient-for", lg_get_window (parent), NULL);
  gboolean has_text = text != NULL && *text != '\0';

  gtk_widget_set_visible (self->ruler_box, has_text);
  gtk_window_set_default_size (GTK_WINDOW (self), has_text ? 860 : 460, has_text ? 540 : -1);
  lg_ruler_set_text (self->ruler, has_text ? text : "");
  show_widths (self, (GStrv) widths);
  g_signal_connect_object (self, "chosen", G_CALLBACK (chosen), parent, G_CONNECT_SWAPPED);
  gtk_widget_grab_focus (has_text ? GTK_WIDGET (self->ruler) : GTK_WIDGET (self->widths_row));
  gtk_window_present (GTK_WINDOW (self));
}

static void
lg_widths_dialog_finalize (GObject *object)
{
  lg_read_settings_free (LG_WIDTHS_DIALOG (object)->settings);
  G_OBJECT_CLASS (lg_widths_dialog_parent_class)->finalize (object);
}

static void
lg_widths_dialog_class_init (LgWidthsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_template_dispose;
  G_OBJECT_CLASS (klass)->finalize = lg_widths_dialog_finalize;
  chosen_signal = g_signal_new ("chosen", LG_TYPE_WIDTHS_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRV);
  g_type_ensure (LG_TYPE_RULER);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/widgets/lg-widths-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LgWidthsDialog, apply_button);
  gtk_widget_class_bind_template_child (widget_class, LgWidthsDialog, ruler_box);
  gtk_widget_class_bind_template_child (widget_class, LgWidthsDialog, ruler);
  gtk_widget_class_bind_template_child (widget_class, LgWidthsDialog, widths_row);
  gtk_widget_class_bind_template_child (widget_class, LgWidthsDialog, problem);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
  gtk_widget_class_bind_template_callback (widget_class, on_ruler_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
}

static void
lg_widths_dialog_init (LgWidthsDialog *self)
{
  self->settings = lg_read_settings_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
