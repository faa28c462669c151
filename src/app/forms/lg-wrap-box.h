/* A box whose children follow each other like words, and wrap. */
#pragma once

#include <gtk/gtk.h>

/* Returns: (transfer floating): a GtkBox, to append to and remove from. */
GtkWidget *lg_wrap_box_new (void);

/* Returns: (transfer floating): @text in a pill. Its button, which removes it, calls @removed with
 * @data and the chip. */
GtkWidget *lg_chip_new (const char *text, void (*removed) (gpointer data, GtkWidget *chip),
                        gpointer data);

/* Returns: (transfer floating): a flat icon button, with @name as its tooltip too. */
GtkWidget *lg_icon_button_new (const char *icon_name, const char *name);

/* The same for a menu; @menu may be NULL. */
GtkWidget *lg_icon_menu_new (const char *icon_name, const char *name, GMenu *menu);

/* Appends an item whose @label is plain text, and whose action takes the string @target. */
void lg_menu_append_for (GMenu *menu, const char *label, const char *action, const char *target);
