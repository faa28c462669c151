/* Puts each part of an overview into words, with the place where it is dealt with. Each function
 * fills its list anew, and says so in a row if there is nothing to list. */
#pragma once

#include "job/recorded/lg-overview.h"
#include "pages/overview/lg-overview-list.h"

void lg_overview_show_concerns (LgOverviewList *list, const LgOverview *overview);
void lg_overview_show_sources (LgOverviewList *list, const LgOverview *overview);
void lg_overview_show_recent (LgOverviewList *list, const LgOverview *overview);
