/* The SQL that sets up a session on PostgreSQL and checks its snapshot, through libpq or ODBC. */
#pragma once

/* How values are written must not depend on the server, the role or the environment. */
#define LG_POSTGRES_SETTINGS                                                                       \
  "SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL TimeZone = 'UTC';"     \
  "SET LOCAL bytea_output = hex; SET LOCAL extra_float_digits = 1;"                                \
  "SET LOCAL gin_fuzzy_search_limit = 0"

/* The SELECT takes the snapshot, after which the transaction cannot be made writable. With
 * row_security off, a policy gives an error and not fewer rows; the address may turn it on. */
#define LG_POSTGRES_TAKE_SNAPSHOT                                                                  \
  "SELECT set_config(name, 'off', true) FROM pg_settings"                                          \
  " WHERE name = 'row_security' AND source <> 'client'"

/* The catalogue's tables answer as of the snapshot, and its functions as of now. A view has no such
 * function, but its old rule names the transaction that replaced it. The last bracket is open. */
#define LG_POSTGRES_LIST_REPLACED                                                                  \
  "SELECT DISTINCT present.identity FROM pg_locks AS l"                                            \
  " CROSS JOIN pg_identify_object('pg_class'::regclass, l.relation, 0) AS present"                 \
  " LEFT JOIN pg_class AS c ON c.oid = l.relation"                                                 \
  " LEFT JOIN pg_namespace AS n ON n.oid = c.relnamespace"                                         \
  " WHERE l.pid = pg_backend_pid() AND l.locktype = 'relation' AND l.mode = 'AccessShareLock'"     \
  " AND present.type IN ('table', 'view', 'materialized view')"                                    \
  " AND (c.oid IS NULL"                                                                            \
  "  OR c.relfilenode <> 0 AND c.relfilenode <> pg_relation_filenode(c.oid)"                       \
  "  OR quote_ident(n.nspname) || '.' || quote_ident(c.relname) <> present.identity"               \
  "  OR EXISTS (SELECT FROM pg_rewrite AS r, txid_current_snapshot() AS s"                         \
  "   WHERE r.ev_class = c.oid AND r.ev_type = '1'"                                                \
  "   AND (age(r.xmax) <= age((txid_snapshot_xmax(s) % 4294967296)::text::xid)"                    \
  "    OR r.xmax::text IN (SELECT (txid_snapshot_xip(s) % 4294967296)::text)))"
