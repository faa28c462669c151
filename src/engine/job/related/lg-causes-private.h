/* What a rule or a guard does about a change that it will not have: the records and deletions that
 * lead to it fall, and the job is_unsettled. */
#pragma once

#include "job/related/lg-draft-private.h"

typedef struct
{
  guint32 position; /* of the change */
  const LgStep *step;
  const char *message; /* for the causes' findings */
} LgObjection;

/* @own_is_told: the changed row has a finding already, so its own record needs no other. */
void lg_load_reject_causes (LgLoad *load, const GArray *objections, gboolean own_is_told);

/* Returns: the sentence for a cause of the row @key, which has the @fault. */
const char *lg_load_word_invalid_row (const LgLoad *load, guint32 key, const char *fault,
                                      LgArena *arena);
