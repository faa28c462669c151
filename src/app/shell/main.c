#include <locale.h>

#include "shell/lg-application.h"
#include "value/lg-language.h"

int
main (int argc, char **argv)
{
  g_autoptr (LgApplication) application = NULL;

  setlocale (LC_ALL, "");
  lg_language_init ();

  application = lg_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
