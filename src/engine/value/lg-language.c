#include "config.h"

#include "value/lg-language.h"

#include <glib/gi18n-lib.h>

void
lg_language_init (void)
{
  const char *folder = g_getenv ("LOADGATE_LOCALE_DIR");

  bindtextdomain (GETTEXT_PACKAGE, folder != NULL ? folder : LG_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
