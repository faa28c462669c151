#include "job/stages/lg-agenda-private.h"

static int
compare_turns (gconstpointer a, gconstpointer b, gpointer data)
{
  guint64 first = *(const guint64 *) a, second = *(const guint64 *) b;

  return (first > second) - (first < second);
}

void
lg_agenda_init (LgAgenda *agenda, guint32 n_rows)
{
  *agenda = (LgAgenda){ n_rows, .waiting = g_tree_new_full (compare_turns, NULL, g_free, NULL) };
}

void
lg_agenda_clear (LgAgenda *agenda)
{
  g_clear_pointer (&agenda->waiting, g_tree_unref);
}

void
lg_agenda_add (LgAgenda *agenda, guint32 row)
{
  guint64 sweep = agenda->sweep + (row < agenda->next), turn = sweep << 32 | row;

  if (sweep > 0 && row < agenda->n_rows)
    g_tree_insert (agenda->waiting, g_memdup2 (&turn, sizeof turn), NULL);
}

gboolean
lg_agenda_take (LgAgenda *agenda, guint32 *row)
{
  GTreeNode *first;
  guint64 turn;

  if (agenda->sweep == 0 && agenda->next < agenda->n_rows)
    {
      *row = agenda->next++;
      return TRUE;
    }
  first = g_tree_node_first (agenda->waiting);
  turn = first != NULL ? *(const guint64 *) g_tree_node_key (first) : G_MAXUINT64;
  if (turn >> 32 != agenda->sweep)
    {
      agenda->sweep++;
      agenda->next = 0;
      return FALSE;
    }
  g_tree_remove (agenda->waiting, &turn);
  *row = (guint32) turn;
  agenda->next = *row + 1;
  return TRUE;
}
