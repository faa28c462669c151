/* Text for people. All of it passes through here, so that users' text cannot drive the terminal. */
#pragma once

#include <stdio.h>

#include "value/lg-cell.h"

typedef enum
{
  LG_STYLE_PLAIN,
  LG_STYLE_STRONG,
  LG_STYLE_FAINT,
  LG_STYLE_GOOD,
  LG_STYLE_WARNING,
  LG_STYLE_BAD,
} LgStyle;

/* Returns: whether @stream is a terminal that understands escape sequences. */
gboolean lg_terminal_is_capable (FILE *stream);

/* Appends @text with control characters and bytes that are not UTF-8 spelled out, as \n or \x1b.
 * Returns: how many columns it takes. */
guint lg_terminal_append (GString *out, LgCell text);

/* Writes JSON or SQL to standard output. On a terminal, the control characters that they allow in
 * their strings are escaped too. */
void lg_terminal_write_code (const char *code);

/* Returns: (transfer full): a value in quotes, cut short if it is long; or the word for null. */
char *lg_terminal_dup_value (const char *value);

/* Prints to standard output, without a line end. */
void lg_print (LgStyle style, const char *format, ...) G_GNUC_PRINTF (2, 3);
void lg_print_line (LgStyle style, const char *format, ...) G_GNUC_PRINTF (2, 3);
void lg_print_line_end (void);

/* Prints a line to standard error. */
void lg_print_message (LgStyle style, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Prints each of the @sentences (nullable) to standard error, after @label. */
void lg_print_messages (const char *label, const GPtrArray *sentences);
