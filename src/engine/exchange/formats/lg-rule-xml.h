/* Rules, guards and whole tables as XML, for the editor. lg_import_read() reads them all back. */
#pragma once

#include "model/lg-config.h"

/* Each returns (transfer full) indented XML, also of something that is not valid yet. */
char *lg_rule_to_xml (const LgRule *rule);
char *lg_guard_to_xml (const LgGuard *guard);
char *lg_table_to_xml (const LgTable *table);

/* Validates against @table unless that is NULL. On failure it returns NULL, and sets @line
 * (optional) to the error's line, from 1. The message does not repeat the line. */
LgRule *lg_rule_from_xml (const char *xml, const LgTable *table, guint *line, GError **error);
