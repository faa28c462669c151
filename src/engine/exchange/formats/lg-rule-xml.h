/* Rules, guards, checks and whole tables as XML, and back without loss. */
#pragma once

#include "model/lg-config.h"

/* Each returns (transfer full) indented XML, also of something that is not valid yet. */
char *lg_rule_to_xml (const LgRule *rule);
char *lg_guard_to_xml (const LgGuard *guard);
char *lg_check_to_xml (const LgCheck *check);
char *lg_table_to_xml (const LgTable *table);

/* Each validates against @table unless that is NULL. On failure it returns NULL, and sets @line
 * (optional) to the error's line, from 1. The message does not repeat the line. */
LgRule *lg_rule_from_xml (const char *xml, const LgTable *table, guint *line, GError **error);
LgGuard *lg_guard_from_xml (const char *xml, const LgTable *table, guint *line, GError **error);
LgCheck *lg_check_from_xml (const char *xml, const LgTable *table, guint *line, GError **error);

/* Its relations to other tables are left to lg_config_validate(). */
LgTable *lg_table_from_xml (const char *xml, guint *line, GError **error);
