#include "pages/overview/lg-overview-list.h"

#include "core/lg-page.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-fields.h"

#define LG_TYPE_OVERVIEW_ROW (lg_overview_row_get_type ())
G_DECLARE_FINAL_TYPE (LgOverviewRow, lg_overview_row, LG, OVERVIEW_ROW, GtkListBoxRow)

struct _LgOverviewRow
{
  GtkListBoxRow parent_instance;

  /* Properties. */
  char *icon_name;
  GStrv icon_classes;
  char *title;
  char *detail;
  char *aside;

  const char *action;
  GVariant *target;
};

struct _LgOverviewList
{
  AdwBin parent_instance;

  GtkListBox *list;
  int n_added;
};

G_DEFINE_FINAL_TYPE (LgOverviewRow, lg_overview_row, GTK_TYPE_LIST_BOX_ROW)
G_DEFINE_FINAL_TYPE (LgOverviewList, lg_overview_list, ADW_TYPE_BIN)

static void
lg_overview_row_dispose (GObject *object)
{
  g_clear_pointer (&LG_OVERVIEW_ROW (object)->target, g_variant_unref);
  lg_template_dispose (object);
}

static void
lg_overview_row_class_init (LgOverviewRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_overview_row_dispose;
  lg_class_add_field (klass, LgOverviewRow, icon_name, G_TYPE_STRING);
  lg_class_add_field (klass, LgOverviewRow, icon_classes, G_TYPE_STRV);
  lg_class_add_field (klass, LgOverviewRow, title, G_TYPE_STRING);
  lg_class_add_field (klass, LgOverviewRow, detail, G_TYPE_STRING);
  lg_class_add_field (klass, LgOverviewRow, aside, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/overview/lg-overview-row.ui");
  gtk_widget_class_bind_template_callback (widget_class, lg_has_text);
}

static void
lg_overview_row_init (LgOverviewRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static const char *
get_icon_class (const LgOverviewLine *line)
{
  return line->tone == LG_TONE_NEUTRAL && line->icon_name != NULL
             ? "dim-label"
             : lg_tone_get_css_class (line->tone);
}

void
lg_overview_list_add (LgOverviewList *self, const LgOverviewLine *line)
{
  LgOverviewRow *row = LG_OVERVIEW_ROW (gtk_list_box_get_row_at_index (self->list, self->n_added));

  if (row == NULL)
    {
      row = g_object_new (LG_TYPE_OVERVIEW_ROW, NULL);
      gtk_list_box_append (self->list, GTK_WIDGET (row));
    }
  self->n_added++;
  row->action = line->action;
  g_clear_pointer (&row->target, g_variant_unref);
  row->target = line->target != NULL ? g_variant_ref_sink (line->target) : NULL;
  g_object_set (row, "icon-name",
                line->icon_name != NULL ? line->icon_name : lg_tone_get_icon_name (line->tone),
                "icon-classes", (const char *[]){ get_icon_class (line), NULL }, "title",
                line->title, "detail", line->detail, "aside", line->aside, "activatable",
                line->action != NULL, NULL);
  lg_set_accessible_name (row, line->title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  line->detail != NULL ? line->detail : "", -1);
}

void
lg_overview_list_finish (LgOverviewList *self)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->list, self->n_added)) != NULL)
    {
      lg_release_focus (GTK_WIDGET (row));
      gtk_list_box_remove (self->list, GTK_WIDGET (row));
    }
  self->n_added = 0;
}

static void
on_row_activated (GtkWidget *list, LgOverviewRow *row)
{
  gtk_widget_activate_action_variant (list, row->action, row->target);
}

static void
lg_overview_list_class_init (LgOverviewListClass *klass)
{
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
lg_overview_list_init (LgOverviewList *self)
{
  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  gtk_list_box_set_selection_mode (self->list, GTK_SELECTION_NONE);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "boxed-list");
  g_signal_connect (self->list, "row-activated", G_CALLBACK (on_row_activated), NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
}
