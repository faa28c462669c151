#include "config.h"

#include "pages/check/lg-check-figures.h"

#include <glib/gi18n-lib.h>

#include "model/kinds/lg-whole-checks.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

typedef struct
{
  char *table;
  char *code;
  GtkWidget *bar;
  GtkLabel *label;
  GtkEditable *entry;
} Field;

struct _LgCheckFigures
{
  GtkBox parent_instance;

  GPtrArray *fields;
};

static guint entered_signal;

G_DEFINE_FINAL_TYPE (LgCheckFigures, lg_check_figures, GTK_TYPE_BOX)

static void
field_free (gpointer data)
{
  Field *field = data;

  g_free (field->table);
  g_free (field->code);
  g_free (field);
}

static void
on_entered (LgCheckFigures *self)
{
  g_signal_emit (self, entered_signal, 0);
}

static Field *
ensure_field (LgCheckFigures *self, const char *table, const char *code)
{
  GtkWidget *button;
  Field *field;

  for (guint i = 0; i < self->fields->len; i++)
    if (g_str_equal ((field = self->fields->pdata[i])->table, table)
        && g_str_equal (field->code, code))
      return field;

  field = g_new (Field, 1);
  *field = (Field){ g_strdup (table), g_strdup (code), gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8),
                    GTK_LABEL (lg_wrapping_label_new ("", NULL)),
                    g_object_new (GTK_TYPE_ENTRY, "width-chars", 16, "xalign", 1.0F, "valign",
                                  GTK_ALIGN_CENTER, NULL) };
  button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Compare"), "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (field->bar, "question");
  gtk_widget_set_hexpand (GTK_WIDGET (field->label), TRUE);
  g_signal_connect_swapped (field->entry, "activate", G_CALLBACK (on_entered), self);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_entered), self);
  gtk_box_append (GTK_BOX (field->bar), GTK_WIDGET (field->label));
  gtk_box_append (GTK_BOX (field->bar), GTK_WIDGET (field->entry));
  gtk_box_append (GTK_BOX (field->bar), button);
  gtk_box_append (GTK_BOX (self), field->bar);
  g_ptr_array_add (self->fields, field);
  return field;
}

/* Returns: (nullable): what is typed in @field, if it can be its check's figure. */
static const char *
read_figure (const Field *field, const LgConfig *config, GError **error)
{
  const LgTable *table = lg_config_find_table (config, field->table);
  const LgCheck *check = table != NULL ? lg_table_find_check (table, field->code) : NULL;
  const char *text = gtk_editable_get_text (field->entry);

  return check != NULL && lg_check_asks (check) && *text != '\0'
                 && lg_total_check_accepts (check, table, text, error)
             ? text
             : NULL;
}

static void
show_field (Field *field, const LgConfig *config, const LgCheck *check, const LgRuleResult *rule)
{
  g_autofree char *subject = lg_total_check_dup_subject (check);
  g_autofree char *name = g_strdup_printf (_ ("Supplier’s Figure for %s"), rule->name);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  read_figure (field, config, &error);
  if (error != NULL)
    text = g_strdup (error->message);
  else if (rule->status == LG_RULE_PASSED)
    text = g_strdup_printf (_ ("%s: %s matches the supplier’s figure."), rule->name, subject);
  else if (rule->status == LG_RULE_VIOLATED)
    text =
        g_strdup_printf (_ ("%s: %s does not match the supplier’s figure."), rule->name, subject);
  else
    text = g_strdup_printf (_ ("%s: what does the supplier give as %s?"), rule->name, subject);
  gtk_label_set_text (field->label, text);
  lg_set_accessible_name (field->entry, name);
  (error != NULL ? gtk_widget_add_css_class
                 : gtk_widget_remove_css_class) (GTK_WIDGET (field->entry), "error");
}

void
lg_check_figures_show (LgCheckFigures *self, const LgConfig *config, const LgResult *result)
{
  g_autoptr (GPtrArray) asked = g_ptr_array_new ();

  for (guint t = 0; t < result->tables->len; t++)
    {
      const LgTableResult *checked = result->tables->pdata[t];
      const LgTable *table = lg_config_find_table (config, checked->name);

      for (guint i = 0; table != NULL && i < table->checks->len; i++)
        {
          const LgCheck *check = table->checks->pdata[i];
          const LgRuleResult *rule = lg_table_result_find_rule (checked, check->code);

          if (rule == NULL || !check->enabled || !lg_check_asks (check))
            continue;
          g_ptr_array_add (asked, ensure_field (self, table->name, check->code));
          show_field (asked->pdata[asked->len - 1], config, check, rule);
        }
    }
  for (guint i = 0; i < self->fields->len; i++)
    gtk_widget_set_visible (((Field *) self->fields->pdata[i])->bar,
                            g_ptr_array_find (asked, self->fields->pdata[i], NULL));
  gtk_widget_set_visible (GTK_WIDGET (self), asked->len > 0);
}

void
lg_check_figures_clear (LgCheckFigures *self)
{
  lg_release_focus (GTK_WIDGET (self));
  lg_box_clear (GTK_BOX (self));
  g_ptr_array_set_size (self->fields, 0);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

void
lg_check_figures_give (LgCheckFigures *self, const LgConfig *config, LgRequest *request)
{
  request->asks_later = TRUE;
  for (guint i = 0; i < self->fields->len; i++)
    {
      const Field *field = self->fields->pdata[i];
      g_autofree char *code = g_strconcat (field->table, ".", field->code, NULL);

      lg_request_expect (request, code, read_figure (field, config, NULL));
    }
}

static void
lg_check_figures_finalize (GObject *object)
{
  g_ptr_array_unref (LG_CHECK_FIGURES (object)->fields);
  G_OBJECT_CLASS (lg_check_figures_parent_class)->finalize (object);
}

static void
lg_check_figures_class_init (LgCheckFiguresClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_check_figures_finalize;
  entered_signal = g_signal_new ("entered", LG_TYPE_CHECK_FIGURES, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
lg_check_figures_init (LgCheckFigures *self)
{
  self->fields = g_ptr_array_new_with_free_func (field_free);
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, "margin-start", 12,
                "margin-end", 12, "margin-top", 4, "margin-bottom", 4, "visible", FALSE, NULL);
}
