#include "core/lg-time-text.h"

#include <langinfo.h>

char *
lg_time_dup_text (GDateTime *time)
{
  g_autoptr (GDateTime) local = time != NULL ? g_date_time_to_local (time) : NULL;
  /* With no locale set, %x would give 03/04/24, which nobody can read for sure. */
  gboolean has_locale = !g_str_equal (nl_langinfo (D_FMT), "%m/%d/%y");

  return local != NULL ? g_date_time_format (local, has_locale ? "%x %R" : "%F %R") : g_strdup ("");
}
