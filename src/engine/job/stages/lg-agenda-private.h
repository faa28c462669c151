/* The rows that a sweep over a table has yet to visit. The first sweep visits all, and each later
 * one those that were added since, in their order. So sweeps find what whole passes would, in the
 * same order, at the cost of what has changed. */
#pragma once

#include <glib.h>

typedef struct
{
  guint32 n_rows;
  guint32 sweep;
  guint32 next;   /* the first row that this sweep has not passed */
  GTree *waiting; /* the sweep and the row, as one guint64 */
} LgAgenda;

void lg_agenda_init (LgAgenda *agenda, guint32 n_rows);
void lg_agenda_clear (LgAgenda *agenda);

/* A row that this sweep has passed waits for the next. */
void lg_agenda_add (LgAgenda *agenda, guint32 row);

/* Returns: FALSE at the end of a sweep. The next call begins another. */
gboolean lg_agenda_take (LgAgenda *agenda, guint32 *row);

/* Returns: whether adding a row can make a difference. */
static inline gboolean
lg_agenda_has_begun (const LgAgenda *agenda)
{
  return agenda->n_rows > 0 && (agenda->sweep > 0 || agenda->next > 0);
}
