/* Regular expressions: PCRE2 with Unicode and JIT. They mind case and match anywhere.
 * Matching gives up once the thread's current GCancellable has been cancelled. */
#pragma once

#include "value/lg-cell.h"

#define LG_PATTERN_ERROR (lg_pattern_error_quark ())
GQuark lg_pattern_error_quark (void);

typedef enum
{
  LG_PATTERN_ERROR_SYNTAX,
} LgPatternError;

typedef enum
{
  LG_MATCH_NO,
  LG_MATCH_YES,
  LG_MATCH_GAVE_UP, /* it backtracked past the limit, which is never a pass */
} LgMatch;

typedef struct _LgPattern LgPattern;

/* Refuses what versions of PCRE2 read differently: x{,3} and x{ 1, 3 } are counts from 10.43 on,
 * and plain text before. */
gboolean lg_pattern_check_has_one_meaning (const char *source, GError **error);

/* Refuses only what PCRE2 does, as a saved project may hold a pattern with two meanings. */
gboolean lg_pattern_check_syntax (const char *source, GError **error);

/* Returns: (transfer full): a pattern that any thread may use, or NULL with @error set. */
LgPattern *lg_pattern_new (const char *source, GError **error);
void lg_pattern_free (LgPattern *pattern);

/* @text must be valid UTF-8. */
LgMatch lg_pattern_match (const LgPattern *pattern, LgCell text);

/* Sets an LgMatch for each cell. Null cells get LG_MATCH_NO. Once it gives up on one cell, it gives
 * up on the rest too. */
void lg_pattern_match_many (const LgPattern *pattern, const LgCell *cells, guint n_cells,
                            guint8 *matches);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgPattern, lg_pattern_free)
