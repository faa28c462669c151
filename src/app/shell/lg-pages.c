#include "shell/lg-pages.h"

#include "lg-page-list.h"

#define DECLARE(name) extern const LgPageInfo lg_page_info_##name;
#define LIST(name) &lg_page_info_##name,

LG_FOR_EACH_PAGE (DECLARE)

const LgPageInfo *const lg_pages[] = { LG_FOR_EACH_PAGE (LIST) NULL };

const LgPageInfo *
lg_pages_find (const char *id)
{
  for (guint i = 0; lg_pages[i] != NULL; i++)
    if (g_str_equal (lg_pages[i]->id, id))
      return lg_pages[i];
  return NULL;
}
