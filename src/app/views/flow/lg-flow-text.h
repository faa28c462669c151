/* The graph's text, set alike for measuring and for painting. */
#pragma once

#include <graphene.h>
#include <pango/pangocairo.h>

#define LG_FLOW_TITLE_SIZE 13
#define LG_FLOW_SMALL_SIZE 11.5

/* Returns: (transfer full): a layout to reuse for each text. */
PangoLayout *lg_flow_text_new (const char *font_family);

/* Wraps @text into @room pixels, and gives the size that it then has. */
graphene_size_t lg_flow_text_set (PangoLayout *layout, const char *text, double size, gboolean bold,
                                  double room);
