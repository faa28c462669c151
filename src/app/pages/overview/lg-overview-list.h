/* A list of rows that each lead somewhere. Its rows are reused, so that showing it anew takes
 * neither the focus nor a click away. */
#pragma once

#include <adwaita.h>

#include "widgets/lg-verdict.h"

/* What a row says. The text is plain, and all but the title may be NULL. */
typedef struct
{
  LgTone tone;
  const char *icon_name; /* NULL: the tone's; a neutral one is dimmed */
  const char *title;
  const char *detail;
  const char *aside;  /* a word or a time, at the end */
  const char *action; /* of the window or the page */
  GVariant *target;   /* floating */
} LgOverviewLine;

#define LG_TYPE_OVERVIEW_LIST (lg_overview_list_get_type ())
G_DECLARE_FINAL_TYPE (LgOverviewList, lg_overview_list, LG, OVERVIEW_LIST, AdwBin)

/* Give each line in turn, then finish: that removes the rows which are left from the last time. */
void lg_overview_list_add (LgOverviewList *self, const LgOverviewLine *line);
void lg_overview_list_finish (LgOverviewList *self);
