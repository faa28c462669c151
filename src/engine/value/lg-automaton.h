/* A short cut for the patterns that rules mostly have: ^ and $ around characters, classes, groups
 * and counts. It takes one look into a table for each byte, and only ever vouches for a match:
 * what it does not accept is still for PCRE2 to judge. */
#pragma once

#include "value/lg-cell.h"

typedef struct _LgAutomaton LgAutomaton;

/* @source is a valid pattern. Returns: (transfer full) (nullable): NULL if it is not that simple.
 */
LgAutomaton *lg_automaton_new (const char *source);
void lg_automaton_free (LgAutomaton *automaton);

/* Sets 1 for each cell that certainly matches, and 0 for null and the others.
 */
void lg_automaton_accept_many (const LgAutomaton *automaton, const LgCell *cells, guint n_cells,
                               guint8 *accepted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgAutomaton, lg_automaton_free)
