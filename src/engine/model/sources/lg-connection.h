/* A database that query inputs name. It owns its fields. */
#pragma once

#include <glib.h>

typedef struct
{
  char *name;
  char *address; /* a postgresql:// URI, or a SQLite file relative to the project; NULL: unbound */
} LgConnection;

LgConnection *lg_connection_new (const char *name, const char *address);
LgConnection *lg_connection_copy (const LgConnection *connection);
void lg_connection_free (LgConnection *connection);

gboolean lg_connection_is_postgres (const LgConnection *connection);

/* Refuses an address that holds a password, or that is neither kind. The message never repeats
 * the address. */
gboolean lg_connection_validate (const LgConnection *connection, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgConnection, lg_connection_free)
