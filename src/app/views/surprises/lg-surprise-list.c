#include "views/surprises/lg-surprise-list.h"

#include <glib/gi18n-lib.h>

#include "core/lg-navigation.h"
#include "views/surprises/lg-surprise-window.h"
#include "widgets/charts/lg-series-chart.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"

/* More than these scroll, so that the findings stay in sight. */
#define MOST_IN_FULL 2
#define SCROLLED_HEIGHT 124

struct _LgSurpriseList
{
  AdwBin parent_instance;

  GPtrArray *found; /* LgFoundSurprise */
  gboolean follows_config;
};

G_DEFINE_FINAL_TYPE (LgSurpriseList, lg_surprise_list, ADW_TYPE_BIN)

static GtkWidget *
menu_new (const LgSurpriseActions *actions)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) general = g_menu_new ();
  g_autoptr (GString) mute = g_string_new (actions->mute_label);
  GtkWidget *button;

  g_string_replace (mute, "_", "__", 0);
  g_menu_append (menu, mute->str, LG_SURPRISE_ACTIONS ".mute");
  if (actions->remedy_label != NULL)
    g_menu_append (menu, actions->remedy_label, LG_SURPRISE_ACTIONS ".remedy");
  g_menu_append (general, lg_surprises_stop_get_label (), LG_SURPRISE_ACTIONS ".stop");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (general));
  button = lg_icon_menu_new ("view-more-symbolic", _ ("What to Do About This Surprise"), menu);
  gtk_widget_insert_action_group (button, LG_SURPRISE_ACTIONS, actions->group);
  return button;
}

static GtkWidget *
row_new (LgSurpriseList *self, LgFoundSurprise *found)
{
  g_auto (LgSurpriseActions) actions = lg_surprise_actions_make (GTK_WIDGET (self), found);
  GtkBox *line = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, NULL);
  g_autofree char *text =
      found->result->tables->len > 1
          ? g_strdup_printf ("%s: %s", found->table->name, found->surprise->message)
          : g_strdup (found->surprise->message);
  GtkWidget *message = lg_wrapping_label_new (text, NULL);
  GtkWidget *button =
      gtk_button_new_with_label (found->surprise->has_rows ? _ ("Show Rows") : _ ("Details"));

  gtk_widget_set_hexpand (message, TRUE);
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (gtk_widget_activate), row);
  gtk_box_append (line, message);
  if (actions.is_muted)
    gtk_box_append (line, lg_badge_new (_ ("Muted")));
  gtk_box_append (line, lg_surprise_chart_new (found->surprise, LG_CHART_SMALL));
  gtk_box_append (line, button);
  if (actions.group != NULL)
    gtk_box_append (line, menu_new (&actions));
  lg_set_accessible_name (row, text);
  return row;
}

static void
on_row_activated (LgSurpriseList *self, GtkListBoxRow *row)
{
  lg_surprise_window_show (GTK_WIDGET (self), self->found->pdata[gtk_list_box_row_get_index (row)]);
}

static GtkWidget *
list_new (LgSurpriseList *self)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  lg_set_accessible_name (list, _ ("Surprises"));
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (on_row_activated), self);
  for (guint i = 0; i < self->found->len; i++)
    gtk_list_box_append (GTK_LIST_BOX (list), row_new (self, self->found->pdata[i]));
  if (self->found->len <= MOST_IN_FULL)
    return list;
  return g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
      "min-content-height", SCROLLED_HEIGHT, "child",
      g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", list, NULL), NULL);
}

static void
fill (LgSurpriseList *self)
{
  gboolean has_any = self->found->len > 0 && lg_find_session (GTK_WIDGET (self)) != NULL;

  lg_release_focus (GTK_WIDGET (self));
  adw_bin_set_child (ADW_BIN (self), has_any ? list_new (self) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), has_any);
}

void
lg_surprise_list_show (LgSurpriseList *self, LgResult *result, LgJob *job)
{
  LgSession *session = lg_find_session (GTK_WIDGET (self));

  g_ptr_array_set_size (self->found, 0);
  for (guint t = 0; result != NULL && t < result->tables->len; t++)
    {
      const LgTableResult *table = result->tables->pdata[t];

      for (guint i = 0; i < table->surprises->len; i++)
        g_ptr_array_add (self->found,
                         lg_found_surprise_new (result, job, table, table->surprises->pdata[i]));
    }
  if (session != NULL && !self->follows_config)
    g_signal_connect_object (session, "config-changed", G_CALLBACK (fill), self, G_CONNECT_SWAPPED);
  self->follows_config |= session != NULL;
  fill (self);
}

static void
lg_surprise_list_finalize (GObject *object)
{
  g_ptr_array_unref (LG_SURPRISE_LIST (object)->found);
  G_OBJECT_CLASS (lg_surprise_list_parent_class)->finalize (object);
}

static void
lg_surprise_list_class_init (LgSurpriseListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_surprise_list_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "surpriselist");
}

static void
lg_surprise_list_init (LgSurpriseList *self)
{
  self->found = g_ptr_array_new_with_free_func (lg_found_surprise_unref);
  g_object_set (self, "visible", FALSE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
}
