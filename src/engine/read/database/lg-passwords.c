/* Passwords that the user has typed. They are only ever in memory. */
#include "read/database/lg-database-private.h"

static LgPasswordFunc password_func;
static gpointer password_data;

/* By address, so that one never goes to another server than it was typed for. */
static GHashTable *passwords;
static GMutex passwords_lock;

void
lg_database_set_password_func (LgPasswordFunc func, gpointer data)
{
  password_func = func;
  password_data = data;
}

char *
lg_password_ask (const LgConnection *connection, const char *refusal, GCancellable *cancellable)
{
  return password_func != NULL ? password_func (connection, refusal, cancellable, password_data)
                               : NULL;
}

char *
lg_password_dup_remembered (const LgConnection *connection)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&passwords_lock);

  return passwords != NULL ? g_strdup (g_hash_table_lookup (passwords, connection->address)) : NULL;
}

void
lg_password_remember (const LgConnection *connection, const char *password)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&passwords_lock);

  if (passwords == NULL)
    passwords = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_hash_table_insert (passwords, g_strdup (connection->address), g_strdup (password));
}
