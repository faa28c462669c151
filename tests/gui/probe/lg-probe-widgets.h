/* What GTK's accessibility layer says of a widget, read from inside the program. */
#pragma once

#include <gtk/gtk.h>

/* A widget keeps its number for life. Returns: (nullable): NULL once it is gone. */
guint lg_probe_get_number (GtkWidget *widget);
GtkWidget *lg_probe_find_widget (guint number);

/* Whether a screen reader would be told of it. */
gboolean lg_probe_is_presented (GtkWidget *widget);

const char *lg_probe_get_role (GtkWidget *widget);

/* Returns: (transfer full): its label, else its labels' text, else its tooltip, else its type. */
char *lg_probe_dup_name (GtkWidget *widget);

/* Returns: (transfer full): words such as "checked focused sensitive". */
char *lg_probe_dup_states (GtkWidget *widget);

/* Returns: (transfer full): what an entry or text view holds. */
char *lg_probe_dup_text (GtkWidget *widget);
void lg_probe_set_text (GtkWidget *widget, const char *text);

/* Its place on the screen; empty if it is not there. */
graphene_rect_t lg_probe_get_bounds (GtkWidget *widget);

/* Scrolls until the point at these fractions of it is in view. Returns: whether it had to. */
gboolean lg_probe_reveal (GtkWidget *widget, float x, float y);
