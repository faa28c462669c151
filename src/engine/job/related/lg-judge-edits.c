/* Derived values face the constraints that look at other rows: `unique`, references, and lookups
 * from tables. Only values that an edit changed are judged: the others are stored already, or were
 * judged as records. */
#include "job/related/lg-draft-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  LgLoad *load;
  const LgStep *step;
  LgLink *link;
  LgColumnIndex *counted; /* the column whose final values are counted, once one is needed */
  LgLoad *counted_load;
  guint32 *counts;
  LgCell *cells, *unedited;
} Judge;

static gboolean
count_values (Judge *judge, GError **error)
{
  LgLoad *load = judge->counted_load;

  if (judge->counts != NULL || judge->counted == NULL)
    return TRUE;
  if (!lg_column_index_read_stored (judge->counted, load, error))
    return FALSE;
  judge->counts = g_new0 (guint32, lg_key_set_get_size (judge->counted->values) + 1);
  for (guint32 key = 0; key < load->pass.owners->len; key++)
    {
      guint32 value = lg_column_index_get_final (judge->counted, load, key);

      if (value != LG_NO_ID)
        judge->counts[value]++;
    }
  return TRUE;
}

static guint32
count_holders (const Judge *judge, LgCell value)
{
  guint32 id;

  if (judge->counted == NULL)
    return lg_draft_stands (judge->link->parent, lg_load_find_key (judge->link->parent, value));
  id = lg_key_set_find (judge->counted->values, value);
  return id != LG_NO_ID ? judge->counts[id] : 0;
}

static gboolean
breaks_step (const Judge *judge, LgCell value)
{
  if (value.text == NULL || lg_load_is_placeholder (judge->load, judge->step->column, value))
    return FALSE;
  return judge->step->kind == LG_STEP_UNIQUE ? count_holders (judge, value) > 1
                                             : count_holders (judge, value) == 0;
}

static gboolean
is_changed (const Judge *judge, guint32 key)
{
  if (!lg_draft_get_unedited (judge->load, key, judge->unedited))
    return TRUE;
  for (guint i = 0; i < judge->step->columns->len; i++)
    if (!lg_cell_equal (judge->cells[lg_columns_get (judge->step->columns, i)],
                        judge->unedited[lg_columns_get (judge->step->columns, i)]))
      return TRUE;
  return FALSE;
}

static void
report (const Judge *judge, guint32 key, LgCell value, const LgBlame *blame)
{
  LgLoad *load = judge->load;
  LgArena *arena = lg_draft_get_arena (load);
  const char *text = lg_load_format_key (load, judge->step->columns, value, arena);
  const char *fault =
      judge->step->kind == LG_STEP_UNIQUE
          ? lg_arena_printf (arena, _ ("“%s” would be in “%s” twice."), text,
                             lg_load_get_column_name (load, judge->step->column))
          : lg_catalogue_fill (judge->step->message, lg_cell_from_string (text), arena);

  lg_blame_reject (blame, LG_STEP_DERIVED_INVALID,
                   lg_load_word_invalid_row (load, key, fault, arena));
}

static gboolean
judge_edits (Judge *judge, GError **error)
{
  LgLoad *load = judge->load;
  const GArray *edits = lg_draft_list_edits (load);

  for (guint i = 0; i < edits->len; i++)
    {
      const LgEdit *edit = &g_array_index (edits, LgEdit, i);
      LgCell value;

      if (edit->packed.text == NULL)
        continue;
      lg_draft_get (load, edit->key, judge->cells);
      if (!is_changed (judge, edit->key)
          || (load->plan->country >= 0
              && !lg_step_applies_in (judge->step, judge->cells[load->plan->country])))
        continue;
      if (!count_values (judge, error))
        return FALSE;
      value = lg_load_pack_columns (load, judge->step->columns, judge->cells);
      if (breaks_step (judge, value))
        report (judge, edit->key, value, lg_draft_get_blame (load, edit->key));
      lg_arena_reset (load->arena);
    }
  return TRUE;
}

/* Returns: whether the step is one to judge by, and can be. */
static gboolean
prepare (Judge *judge)
{
  const LgJob *job = judge->load->job;
  LgStepKind kind = judge->step->kind;

  if (judge->step->info.impact == LG_IMPACT_WARNING
      || (judge->step->target != NULL
          && lg_job_explain_partial_view (job, judge->step->target) != NULL))
    return FALSE;
  if (kind == LG_STEP_UNIQUE)
    {
      judge->counted_load = judge->load;
      judge->counted = lg_load_ensure_index (judge->load, judge->step->columns);
    }
  for (guint i = 0; i < job->links->len; i++)
    if (((LgLink *) job->links->pdata[i])->step == judge->step)
      {
        judge->link = job->links->pdata[i];
        judge->counted_load = judge->link->parent;
        judge->counted = judge->link->targets;
      }
  return kind == LG_STEP_UNIQUE || judge->link != NULL;
}

/* Returns: (transfer full): per value of the link's targets, a row that would refer to it. */
static guint32 *
find_referrers (const LgLink *link)
{
  guint32 *referrers = lg_ids_new (lg_key_set_get_size (link->targets->values));

  for (guint32 key = link->child->pass.owners->len; key-- > 0;)
    {
      guint32 value = lg_column_index_get_final (link->values, link->child, key);

      if (value != LG_NO_ID && link->parent_ids[value] != LG_NO_ID)
        referrers[link->parent_ids[value]] = key;
    }
  return referrers;
}

/* An edit may take away the last of a value, other than a key, by which rows refer to its table. */
static gboolean
judge_referrers (LgLink *link, GError **error)
{
  LgLoad *load = link->parent;
  const GArray *edits = lg_draft_list_edits (load);
  Judge judge = { link->child, link->step, link, link->targets, load };
  g_autofree guint32 *referrers = NULL;

  if (!lg_link_resolve (link, TRUE, error) || !count_values (&judge, error))
    return FALSE;
  referrers = find_referrers (link);
  for (guint i = 0; i < edits->len; i++)
    {
      guint32 key = g_array_index (edits, LgEdit, i).key, record = lg_load_get_owner (load, key);
      const guint32 had[] = {
        key < load->n_stored ? link->targets->stored_ids[key] : LG_NO_ID,
        lg_load_is_accepted (load, record) ? lg_column_index_get (link->targets, record) : LG_NO_ID,
      };

      for (gsize h = 0; h < G_N_ELEMENTS (had); h++)
        if (had[h] != LG_NO_ID && judge.counts[had[h]] == 0 && referrers[had[h]] != LG_NO_ID)
          report (&judge, referrers[had[h]], lg_key_set_get (link->targets->values, had[h]),
                  lg_draft_get_blame (load, key));
    }
  g_free (judge.counts);
  return TRUE;
}

gboolean
lg_load_judge_edits (LgLoad *load, GError **error)
{
  const GPtrArray *links = load->job->links;
  g_autofree LgCell *cells = g_new (LgCell, 2 * (gsize) load->n_columns);
  gboolean judged = TRUE;

  for (guint i = 0; judged && i < load->plan->steps->len; i++)
    {
      Judge judge = { load, lg_load_get_step (load, i), .cells = cells,
                      .unedited = cells + load->n_columns };

      judged = !prepare (&judge) || judge_edits (&judge, error);
      g_free (judge.counts);
    }
  for (guint i = 0; judged && i < links->len; i++)
    {
      LgLink *link = links->pdata[i];

      if (link->parent == load && link->targets != NULL)
        judged = judge_referrers (link, error);
    }
  return judged;
}
