/* Says what each tool is for, and leads to it. */
#include <glib/gi18n-lib.h>

#include "core/lg-page.h"

#define LG_TYPE_TOOLS_PAGE (lg_tools_page_get_type ())
G_DECLARE_FINAL_TYPE (LgToolsPage, lg_tools_page, LG, TOOLS_PAGE, LgPage)

struct _LgToolsPage
{
  LgPage parent_instance;
};

G_DEFINE_FINAL_TYPE (LgToolsPage, lg_tools_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (tools, .id = "tools", .title = N_ ("Tools"), .icon_name = "toolbox-symbolic",
                .section = LG_SECTION_MORE, .position = 40, .get_type = lg_tools_page_get_type,
                .help = "window-tools.md");

static void
lg_tools_page_class_init (LgToolsPageClass *klass)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               LG_RESOURCE_PATH "/tools/lg-tools-page.ui");
}

static void
lg_tools_page_init (LgToolsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
