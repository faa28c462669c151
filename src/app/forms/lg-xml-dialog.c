#include "config.h"

#include "forms/lg-xml-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "exchange/formats/lg-rule-xml.h"
#include "widgets/lg-sql-view.h"

static void
copy_all (LgSqlView *view)
{
  g_autofree char *text = lg_sql_view_dup_text (view);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (view)), text);
  lg_toast (GTK_WIDGET (view), _ ("Copied"));
}

void
lg_show_xml (GtkWidget *parent, const char *title, const char *xml)
{
  g_autoptr (GtkBuilder) builder = NULL;
  GtkWindow *window;
  LgSqlView *view;

  g_type_ensure (LG_TYPE_SQL_VIEW);
  builder = gtk_builder_new_from_resource (LG_RESOURCE_PATH "/forms/lg-xml-dialog.ui");
  window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  view = LG_SQL_VIEW (gtk_builder_get_object (builder, "view"));
  lg_sql_view_set_language (view, "xml");
  lg_sql_view_set_text (view, xml);
  g_signal_connect_swapped (gtk_builder_get_object (builder, "copy"), "clicked",
                            G_CALLBACK (copy_all), view);
  gtk_window_set_title (window, title);
  gtk_window_set_transient_for (window, GTK_WINDOW (gtk_widget_get_root (parent)));
  gtk_window_present (window);
}

void
lg_show_item_xml (GtkWidget *parent, LgItem item)
{
  g_autofree char *xml =
      item.rule != NULL ? lg_rule_to_xml (item.rule) : lg_guard_to_xml (item.guard);

  lg_show_xml (parent, lg_item_get_title (item), xml);
}
