/* A source while it is edited, and how it stands to the one in the project. */
#pragma once

#include "model/lg-config.h"

/* It owns its fields. Zeroed, it stands for no source. */
typedef struct
{
  LgSource *source;
  GError *text_error; /* why text that was typed could not become the source */
  char *saved_name;   /* NULL for a new source */
  char *saved_json;   /* of the source that the edits began from */
} LgSourceDraft;

void lg_source_draft_clear (LgSourceDraft *draft);

/* Counts edits from @source on. @in_project is FALSE for a new one. */
void lg_source_draft_set_base (LgSourceDraft *draft, const LgSource *source, gboolean in_project);

char *lg_source_draft_dup_json (const LgSourceDraft *draft);
gboolean lg_source_draft_has_edits (const LgSourceDraft *draft);

/* Each returns a copy of @config: with the draft in the saved source's place, or without either. */
LgConfig *lg_source_draft_dup_config (const LgSourceDraft *draft, const LgConfig *config);
LgConfig *lg_source_draft_dup_config_without (const LgSourceDraft *draft, const LgConfig *config);

/* Returns: (transfer full) (nullable): why it cannot be saved in @config. */
char *lg_source_draft_dup_problem (const LgSourceDraft *draft, const LgConfig *config);

/* Returns: whether it is still worth editing now that the project has @config. Another program may
 * have changed the source; edits are kept unless their tables are gone. */
gboolean lg_source_draft_holds_in (const LgSourceDraft *draft, const LgConfig *config);
