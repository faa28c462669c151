/* It depends on the stored rows and on which rows fall, so the runner judges it with the changes.
 */
#include "model/kinds/lg-kinds-private.h"

static const LgField fields[] = {
  { "unique", &lg_codec_boolean, offsetof (LgColumn, unique), .title = N_ ("Unique"),
    .laxer = LG_LAXER_LOWER, .weakening = N_ ("Its values may now repeat.") },
  { NULL },
};

static char *
describe (gconstpointer item)
{
  return g_strdup (_ ("unique"));
}

const LgKind lg_unique_constraint = {
  "unique", N_ ("{0} is unique"), N_ ("Unique values"), .fields = fields, .describe = describe,
};
