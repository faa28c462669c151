#pragma once

#include <gtk/gtk.h>

#include "core/lg-item.h"

/* Shows @xml, to read and copy, in a window over that of @parent. */
void lg_show_xml (GtkWidget *parent, const char *title, const char *xml);
void lg_show_item_xml (GtkWidget *parent, LgItem item);
