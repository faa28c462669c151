/* A box whose children follow each other like words, and wrap. */
#pragma once

#include <gtk/gtk.h>

/* Returns: (transfer floating): a GtkBox, to append to and remove from. */
GtkWidget *lg_wrap_box_new (void);

/* Returns: (transfer floating): @text in a pill. Its button, which removes it, calls @removed with
 * @data and the chip. */
GtkWidget *lg_chip_new (const char *text, void (*removed) (gpointer data, GtkWidget *chip),
                        gpointer data);
