#pragma once

/* Registers the shared widgets, so that any template can name them. */
void lg_widgets_init (void);
