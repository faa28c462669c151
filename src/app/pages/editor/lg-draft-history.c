#include "pages/editor/lg-draft-history.h"

struct _LgDraftHistory
{
  GArray *states; /* LgItem */
  guint position;
  gconstpointer typed_in; /* of the latest step */
};

static gboolean
are_equal (LgItem a, LgItem b)
{
  g_autofree char *first = lg_item_dup_json (a);
  g_autofree char *second = lg_item_dup_json (b);

  /* Until there is a condition, JSON has no place for its sense. */
  return g_str_equal (first, second)
         && (a.rule == NULL || a.rule->kind != &lg_row_rule || b.rule->kind != &lg_row_rule
             || LG_ROW_RULE (a.rule)->invalid_when == LG_ROW_RULE (b.rule)->invalid_when);
}

static LgItem
get_state (const LgDraftHistory *history, guint position)
{
  return g_array_index (history->states, LgItem, position);
}

static void
append (LgDraftHistory *history, LgItem item)
{
  LgItem copy = lg_item_copy (item);

  history->position = history->states->len;
  g_array_append_val (history->states, copy);
}

LgDraftHistory *
lg_draft_history_new (LgItem first)
{
  LgDraftHistory *history = g_new0 (LgDraftHistory, 1);

  history->states = g_array_new (FALSE, FALSE, sizeof (LgItem));
  g_array_set_clear_func (history->states, (GDestroyNotify) lg_item_clear);
  append (history, first);
  return history;
}

void
lg_draft_history_free (LgDraftHistory *history)
{
  g_array_unref (history->states);
  g_free (history);
}

void
lg_draft_history_record (LgDraftHistory *history, LgItem item, gconstpointer typed_in)
{
  gboolean continues = typed_in != NULL && typed_in == history->typed_in;

  if (typed_in == NULL)
    history->typed_in = NULL;
  if (are_equal (item, get_state (history, history->position)))
    return;
  g_array_set_size (history->states, history->position + (continues ? 0 : 1));
  append (history, item);
  history->typed_in = typed_in;
}

gboolean
lg_draft_history_can_move (const LgDraftHistory *history, int by)
{
  return by < 0 ? history->position > 0 : history->position + 1 < history->states->len;
}

LgItem
lg_draft_history_move (LgDraftHistory *history, int by)
{
  history->position += (guint) by;
  history->typed_in = NULL;
  return lg_item_copy (get_state (history, history->position));
}

gboolean
lg_draft_history_is_changed (const LgDraftHistory *history)
{
  return !are_equal (get_state (history, 0), get_state (history, history->position));
}
