/* Read by clang-tidy before each file. GLib defines seven inline functions for every type that
 * g_autoptr() can hold, and checking GTK's thousands of them took most of the time. None of our
 * checks follows a cleanup, so here such a variable is a plain pointer. */
#pragma clang system_header

#include <glib.h>

#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(...)
#undef g_autoptr
#define g_autoptr(Type) Type *
#undef g_autolist
#define g_autolist(Type) GList *
