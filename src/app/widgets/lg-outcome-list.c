#include "widgets/lg-outcome-list.h"

#include <glib/gi18n-lib.h>

#include "core/lg-job-words.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

#define N_MODES (LG_MODE_SAVE + 1)

struct _LgOutcomeList
{
  AdwBin parent_instance;

  GtkListBox *list;
  GtkCheckButton *buttons[N_MODES];
  gboolean setting;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgOutcomeList, lg_outcome_list, ADW_TYPE_BIN)

static void
on_toggled (LgOutcomeList *self, GtkCheckButton *button)
{
  if (!self->setting && gtk_check_button_get_active (button))
    g_signal_emit (self, changed_signal, 0);
}

static void
offer (LgOutcomeList *self, LgMode mode)
{
  AdwActionRow *row =
      lg_text_row_new (lg_outcome_get_label (mode), lg_outcome_get_explanation (mode));
  GtkCheckButton *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, "group",
                                         self->buttons[LG_MODE_SAVE], NULL);

  self->buttons[mode] = button;
  g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_toggled), self);
  adw_action_row_add_prefix (row, GTK_WIDGET (button));
  adw_action_row_set_activatable_widget (row, GTK_WIDGET (button));
  gtk_list_box_prepend (self->list, GTK_WIDGET (row));
}

void
lg_outcome_list_set_mode (LgOutcomeList *self, LgMode mode)
{
  if (self->buttons[mode] == NULL)
    offer (self, mode);
  self->setting = TRUE;
  gtk_check_button_set_active (self->buttons[mode], TRUE);
  self->setting = FALSE;
}

LgMode
lg_outcome_list_get_mode (LgOutcomeList *self)
{
  for (LgMode mode = LG_MODE_DEFAULT; mode < N_MODES; mode++)
    if (self->buttons[mode] != NULL && gtk_check_button_get_active (self->buttons[mode]))
      return mode;
  return LG_MODE_TEST;
}

static void
lg_outcome_list_class_init (LgOutcomeListClass *klass)
{
  changed_signal = g_signal_new ("changed", LG_TYPE_OUTCOME_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
lg_outcome_list_init (LgOutcomeList *self)
{
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "boxed-list");
  lg_set_accessible_name (self->list, _ ("Mode"));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
  offer (self, LG_MODE_SAVE);
  offer (self, LG_MODE_SIMULATION);
  offer (self, LG_MODE_TEST);
}
