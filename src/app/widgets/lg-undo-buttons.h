/* Undo and Redo of the configuration's edits, for the pages that save each edit at once. */
#pragma once

#include "core/lg-page.h"

/* Puts the buttons at the start of @page's header, gives it their keys, and adds their actions to
 * its @actions. Call it once the page has its session. */
void lg_page_add_undo_buttons (LgPage *page, GActionMap *actions);
