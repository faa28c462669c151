/* A project's whole configuration. It owns its fields; arrays are never NULL. One that is shared
 * between threads is not changed: edit a copy. */
#pragma once

#include "model/sources/lg-connection.h"
#include "model/kinds/lg-kinds.h"

#define LG_CONFIG_FORMAT 1

#define LG_MODEL_ERROR (lg_model_error_quark ())
GQuark lg_model_error_quark (void);

typedef enum
{
  LG_MODEL_ERROR_SYNTAX,
  LG_MODEL_ERROR_INVALID,
  LG_MODEL_ERROR_TOO_NEW,
  LG_MODEL_ERROR_LIMIT,
} LgModelError;

typedef struct
{
  char *name;
  GPtrArray *values; /* text */
  char *table;       /* with column, instead of values */
  char *column;
  GHashTable *map; /* a code as sent -> our value; never NULL */
} LgLookup;

typedef struct
{
  gboolean guard_adhoc_jobs;
  guint keep_jobs;          /* how many jobs keep their findings and undo data; 100 by default */
  guint time_limit_minutes; /* of a job that nobody watches */
  GPtrArray *lookups;       /* LgLookup */
  GPtrArray *tables;        /* LgTable */
  GPtrArray *sources;       /* LgSource */

  GPtrArray *connections; /* LgConnection */
} LgConfig;

LG_DECLARE_NAMED_RECORD (LgLookup, lg_lookup)

LgConfig *lg_config_new (void);
LgConfig *lg_config_copy (const LgConfig *config);
LgConfig *lg_config_ref (LgConfig *config);
void lg_config_unref (LgConfig *config);

/* Each returns NULL if there is none, also for a NULL @name. */
LgTable *lg_config_find_table (const LgConfig *config, const char *name);
LgLookup *lg_config_find_lookup (const LgConfig *config, const char *name);
LgSource *lg_config_find_source (const LgConfig *config, const char *name);
LgConnection *lg_config_find_connection (const LgConfig *config, const char *name);

/* Refuses whatever a job could not run with, naming its place. SQL is checked by the store. */
gboolean lg_config_validate (const LgConfig *config, GError **error);

/* Refuses a pattern that has two meanings, unless the saved configuration, @before, has it too. */
gboolean lg_config_check_new_patterns (const LgConfig *config, const LgConfig *before,
                                       GError **error);

/* Validates one part, which need not be in @table yet; the message leaves out its place. */
gboolean lg_rule_validate (const LgRule *rule, const LgTable *table, GError **error);
gboolean lg_guard_validate (const LgGuard *guard, const LgTable *table, GError **error);
gboolean lg_check_validate (const LgCheck *check, const LgTable *table, GError **error);
gboolean lg_condition_validate (const LgCondition *condition, const LgTable *table,
                                gboolean in_guard, GError **error);

/* Returns: (transfer full) (element-type utf8): what is allowed but probably a mistake. */
GPtrArray *lg_config_list_warnings (const LgConfig *config);

/* Is given a piece of SQL, which it may replace, with its place in words and its table. */
typedef void (*LgSqlFunc) (char **sql, const char *place, const LgTable *table, gpointer data);

/* Calls @func with each piece of SQL that may mean @table, or its @column (nullable). */
void lg_config_foreach_mention (const LgConfig *config, const char *table, const char *column,
                                LgSqlFunc func, gpointer data);

/* Carry a new name through everything that uses the old one, except SQL.
 * Return: (transfer full) (element-type utf8): the places whose SQL mentions the old name. */
GPtrArray *lg_config_rename_table (LgConfig *config, const char *from, const char *to);
GPtrArray *lg_config_rename_column (LgConfig *config, const char *table, const char *from,
                                    const char *to);

/* Returns: (transfer full): the first @max_names of @names, joined by commas. */
char *lg_names_join (const GPtrArray *names, guint max_names);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgConfig, lg_config_unref)
