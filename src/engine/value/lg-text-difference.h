/* Where two texts differ, as a reader would point it out: by words, or within a long one. */
#pragma once

#include <glib.h>

typedef struct
{
  gsize start, end; /* in bytes */
  gboolean differs;
} LgTextPart;

/* Cuts each text into LgTextPart, shared and differing by turns. Both have the same shared text. */
void lg_text_find_differences (const char *a, const char *b, GArray **a_parts, GArray **b_parts);
