/* The project file. An LgProject is one connection, for one thread at a time; opening another is
 * cheap. Every call may block. */
#pragma once

#include <gio/gio.h>

#include "model/lg-config.h"
#include "value/lg-fail.h"

#define LG_STORE_ERROR (lg_store_error_quark ())
GQuark lg_store_error_quark (void);

typedef enum
{
  LG_STORE_ERROR_FAILED,
  LG_STORE_ERROR_NOT_A_PROJECT,
  LG_STORE_ERROR_TOO_NEW,
  LG_STORE_ERROR_EXISTS,
  LG_STORE_ERROR_BUSY,
  LG_STORE_ERROR_NOT_FOUND,
  LG_STORE_ERROR_UNFIT,      /* stored values do not fit the new configuration */
  LG_STORE_ERROR_WOULD_DROP, /* it would drop stored values, and may_drop_data is not set */
  LG_STORE_ERROR_QUERY,
  LG_STORE_ERROR_INEXACT,       /* SQL that cannot be made exact */
  LG_STORE_ERROR_WOULD_REWRITE, /* a new type would lose part of stored values; see may_rewrite_data
                                 */
} LgStoreError;

typedef struct _LgProject LgProject;

LgProject *lg_project_create (const char *path, GError **error);
LgProject *lg_project_open (const char *path, GError **error);

/* Returns: (transfer full): a project in memory with @config and no rows. */
LgProject *lg_project_new_in_memory (const LgConfig *config, GError **error);
void lg_project_close (LgProject *project);

/* Returns: whether the file starts like a SQLite database, and so is no extract or rule file. */
gboolean lg_project_sniff (const char *path);

const char *lg_project_get_path (const LgProject *project); /* absolute; NULL in memory */

/* From now on @cancellable (nullable) interrupts statements and waits, but never a commit. */
void lg_project_set_cancellable (LgProject *project, GCancellable *cancellable);

/* Transactions nest. Closing a project rolls back what is open. A read transaction may still write
 * temporary tables. */
gboolean lg_project_begin_read (LgProject *project, GError **error);
gboolean lg_project_begin_write (LgProject *project, GError **error);
gboolean lg_project_commit (LgProject *project, GError **error);
void lg_project_roll_back (LgProject *project);

/* Commits if @ok, and else rolls back. Returns: whether it committed. */
gboolean lg_project_end (LgProject *project, gboolean ok, GError **error);

LgConfig *lg_project_load_config (LgProject *project, GError **error);

/* Returns: (transfer full): a mark that differs once the configuration or any stored row has
 * changed, by Loadgate or by another program. */
char *lg_project_dup_version (LgProject *project, GError **error);

typedef struct
{
  const char *table;  /* its name before any renaming */
  const char *column; /* NULL: the table itself is renamed */
  const char *to;
} LgRename;

#define LG_REWRITE_ENDING ".before-conversion"

typedef struct
{
  const LgConfig *base; /* (nullable): what was edited; refused if the project has moved on */
  const LgRename *renames;
  guint n_renames;
  gboolean may_drop_data;
  gboolean may_rewrite_data; /* the project is first copied to its path and LG_REWRITE_ENDING */
  gboolean dry_run;          /* only say whether it would be refused */
  gboolean
      is_package; /* an earlier version may have made it, so what only a job must refuse goes in */
  const char *action; /* for the audit log, such as "import"; NULL: "edit" */
  const char *reason;
} LgConfigChange;

/* Validates @config and its SQL, reshapes the stored tables, and audits each difference: all of
 * that or nothing. @change may be NULL. */
gboolean lg_project_save_config (LgProject *project, const LgConfig *config,
                                 const LgConfigChange *change, GError **error);

/* Writes a whole copy without free space, in place of any file at @path. */
gboolean lg_project_save_copy (LgProject *project, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgProject, lg_project_close)
