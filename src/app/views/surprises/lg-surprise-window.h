/* One surprise in full: its chart, its rows, and what can be done about it. */
#pragma once

#include "views/surprises/lg-surprise-actions.h"

/* @from is a part of a page, which outlives the window. */
void lg_surprise_window_show (GtkWidget *from, LgFoundSurprise *found);
