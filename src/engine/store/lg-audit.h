/* The audit log, which can only grow. */
#pragma once

#include "store/lg-project.h"

/* The texts of its query, in their order. */
typedef struct
{
  char *time; /* 2024-01-31T09:30:00Z */
  char *user;
  char *action;
  char *object_type;
  char *object;
  char *before; /* JSON, or NULL */
  char *after;
  char *reason;
  char *weakening; /* how an imported item lowered protection, in sentences; else NULL */
} LgAuditEntry;

/* NULL lets everything through. The dates, as 2024-01-31 in UTC, are both included. */
typedef struct
{
  const char *object_type;
  const char *object;
  const char *user;
  const char *since;
  const char *until;
  gboolean only_weakening;
} LgAuditFilter;

/* Adds an entry by the current user, now, inside the caller's write transaction. */
gboolean lg_audit_add (LgProject *project, const char *action, const char *object_type,
                       const char *object, const char *before, const char *after,
                       const char *reason, GError **error);

/* Returns: (transfer full) (element-type LgAuditEntry): oldest first. @filter may be NULL. */
GPtrArray *lg_audit_list (LgProject *project, const LgAuditFilter *filter, GError **error);
