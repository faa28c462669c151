#include "config.h"

#include "pages/editor/lg-consequence.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "widgets/lg-basics.h"

struct _LgConsequence
{
  GtkBox parent_instance;

  GtkWidget *rule_part;
  GtkDropDown *impact;
  GtkWidget *guard_part;
  GtkEditable *threshold;
  GtkDropDown *below;

  LgItem item; /* unset while it is being shown */
  char *problem;
};

/* By a guard's reject_below_threshold. */
static const LgChoice below_choices[] = {
  { "warn", N_ ("Warn"), N_ ("The change is reported, and loads.") },
  { "reject", N_ ("Reject the row"), N_ ("The stored row stays as it is, and the others load.") },
  { NULL },
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgConsequence, lg_consequence, GTK_TYPE_BOX)

/* Takes @problem. */
static void
set_problem (LgConsequence *self, char *problem)
{
  g_free (self->problem);
  self->problem = problem;
  if (problem != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (self->threshold), "error");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self->threshold), "error");
}

void
lg_consequence_show (LgConsequence *self, LgItem item)
{
  self->item = (LgItem){ 0 };
  set_problem (self, NULL);
  gtk_widget_set_visible (self->rule_part, item.rule != NULL);
  gtk_widget_set_visible (self->guard_part, item.guard != NULL);
  if (item.rule != NULL)
    gtk_drop_down_set_selected (self->impact, item.rule->impact);
  if (item.guard != NULL)
    {
      g_autofree char *text = lg_threshold_dup_text (item.guard->threshold);

      gtk_editable_set_text (self->threshold, text != NULL ? text : "");
      gtk_drop_down_set_selected (self->below, item.guard->reject_below_threshold);
    }
  self->item = item;
}

const char *
lg_consequence_get_problem (LgConsequence *self)
{
  return self->problem;
}

static void
on_selected (LgConsequence *self)
{
  if (self->item.rule != NULL)
    self->item.rule->impact = (LgImpact) gtk_drop_down_get_selected (self->impact);
  else if (self->item.guard != NULL)
    self->item.guard->reject_below_threshold = gtk_drop_down_get_selected (self->below) == 1;
  else
    return;
  g_signal_emit (self, changed_signal, 0, NULL);
}

static void
on_threshold_typed (LgConsequence *self)
{
  if (self->item.guard == NULL)
    return;
  set_problem (self, lg_threshold_take_typed (&self->item.guard->threshold,
                                              gtk_editable_get_text (self->threshold)));
  g_signal_emit (self, changed_signal, 0, self->threshold);
}

static void
lg_consequence_dispose (GObject *object)
{
  LgConsequence *self = LG_CONSEQUENCE (object);

  self->item = (LgItem){ 0 };
  g_clear_pointer (&self->problem, g_free);
  lg_template_dispose (object);
}

static void
lg_consequence_class_init (LgConsequenceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_consequence_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_CONSEQUENCE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/editor/lg-consequence.ui");
  gtk_widget_class_bind_template_child (widget_class, LgConsequence, rule_part);
  gtk_widget_class_bind_template_child (widget_class, LgConsequence, impact);
  gtk_widget_class_bind_template_child (widget_class, LgConsequence, guard_part);
  gtk_widget_class_bind_template_child (widget_class, LgConsequence, threshold);
  gtk_widget_class_bind_template_child (widget_class, LgConsequence, below);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_threshold_typed);
}

static void
lg_consequence_init (LgConsequence *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lg_drop_down_offer_choices (self->impact, lg_impacts);
  lg_drop_down_offer_choices (self->below, below_choices);
}
