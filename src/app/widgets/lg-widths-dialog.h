/* The dialog in which the widths of columns are set on a ruler, or typed. */
#pragma once

#include <adwaita.h>

#define LG_TYPE_WIDTHS_DIALOG (lg_widths_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LgWidthsDialog, lg_widths_dialog, LG, WIDTHS_DIALOG, AdwWindow)

/* @widths is NULL if the user has removed them all. */
typedef void (*LgWidthsChosenFunc) (gpointer parent, const char *const *widths);

/* @text is the start of a file, or NULL if none is at hand. @widths may be NULL. @chosen is not
 * called once @parent is gone. */
void lg_widths_dialog_show (GtkWidget *parent, const char *text, const char *const *widths,
                            LgWidthsChosenFunc chosen);
