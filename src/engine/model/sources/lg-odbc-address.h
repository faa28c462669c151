/* The address of an ODBC connection: “odbc:” and a connection string, as in
 * odbc:DSN=warehouse;UID=reader. Keys are compared whatever their case. */
#pragma once

#include <glib.h>

#define LG_ODBC_SCHEME "odbc:"

/* Returns: (transfer full) (nullable): keys and values in turn; NULL if @address is malformed. */
GStrv lg_odbc_address_split (const char *address);

/* Returns: (transfer full) (nullable): the value, without its braces. */
char *lg_odbc_address_get (const char *address, const char *key);

/* Replaces *@address, which is well-formed. A @value of NULL takes the key out. */
void lg_odbc_address_set (char **address, const char *key, const char *value);

/* Returns: (transfer full): @value in braces, between which no character has a meaning. */
char *lg_odbc_quote (const char *value);
