/* Shows the Markdown that the manual is written in: headings, paragraphs, lists, tables and code,
 * with links, code spans and emphasis inside them. Pictures are left out. */
#pragma once

#include <gtk/gtk.h>

/* Whether a link to @target leads anywhere. One that does not is shown as plain text. */
typedef gboolean (*LgLinkFilter) (const char *target);

/* Returns: (transfer floating): a box with a child for each block. A heading's widget name is its
 * anchor, such as "run-on-n-rows". A link activates the action "help.show" with its target. */
GtkWidget *lg_markdown_new (const char *text, LgLinkFilter can_follow);
