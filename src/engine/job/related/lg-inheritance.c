/* Copies take values from their origins. The rows that are due are found by numbers alone, and only
 * they and their origins are fetched. */
#include "job/related/lg-draft-private.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  UNSEEN,
  ON_PATH,
  SETTLED,
  DUE,
} Mark;

typedef struct
{
  LgLoad *load;
  LgLoad *origin;
  const LgPredicate *qualifies;
  guint from;
  guint status;
  GArray *ours;     /* guint: the inherited columns */
  GArray *theirs;   /* guint: the origin's, in the same order */
  guint32 *origins; /* per key: its origin's, or LG_NO_ID */
  guint8 *marks;
  GArray *due; /* guint32: keys, each after its origin */
  LgCell *old, *now, *source, *result;
} Heritage;

static gboolean
is_sent (const LgLoad *load, guint32 key)
{
  return !load->job->policy->lists_keys
         && lg_load_is_accepted (load, lg_load_get_owner (load, key));
}

/* A row that a merge gives another key is not. */
static gboolean
is_new (const LgLoad *load, guint32 key)
{
  return key >= load->n_stored && !load->job->policy->takes_pairs;
}

static gboolean
has_new_origin (const LgLoad *load, guint32 key)
{
  const LgColumnIndex *links = load->related.origin_link->values;

  return key >= load->n_stored
         || links->stored_ids[key] != lg_column_index_get_final (links, load, key);
}

/* A cycle that is stored already has no record to blame. Its rows are left without an origin. */
static void
break_cycle (Heritage *heritage, guint32 key)
{
  LgLoad *load = heritage->load;

  for (guint32 next; (next = heritage->origins[key]) != LG_NO_ID; key = next)
    {
      heritage->origins[key] = LG_NO_ID;
      if (has_new_origin (load, key))
        lg_blame_reject (
            lg_draft_get_blame (load, key), LG_STEP_INHERIT_CYCLE,
            lg_draft_printf (
                load, _ ("The row “%s” of “%s” would inherit from itself. Give it another origin."),
                lg_draft_format_key (load, key), load->table->name));
    }
}

static void
settle (Heritage *heritage, guint32 key)
{
  const LgLoad *load = heritage->load;
  guint32 origin = heritage->origins[key];
  gboolean is_due = lg_draft_is_changed (load, key)
                    || (origin != LG_NO_ID
                        && (is_sent (load, key) || lg_draft_is_changed (heritage->origin, origin)
                            || (heritage->origin == load && heritage->marks[origin] == DUE)));

  heritage->marks[key] = is_due && lg_draft_stands (load, key) ? DUE : SETTLED;
  if (heritage->marks[key] == DUE)
    g_array_append_val (heritage->due, key);
}

static void
list_due (Heritage *heritage)
{
  const LgLoad *load = heritage->load;
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 first = 0; first < load->pass.owners->len; first++)
    {
      guint32 key = first;

      for (; key != LG_NO_ID && heritage->marks[key] == UNSEEN;
           key = heritage->origin == load ? heritage->origins[key] : LG_NO_ID)
        {
          heritage->marks[key] = ON_PATH;
          g_array_append_val (path, key);
        }
      if (key != LG_NO_ID && heritage->marks[key] == ON_PATH)
        break_cycle (heritage, key);
      for (guint i = path->len; i-- > 0;)
        settle (heritage, g_array_index (path, guint32, i));
      g_array_set_size (path, 0);
    }
}

static gboolean
fetch_due (const Heritage *heritage, GError **error)
{
  g_autofree guint8 *copies = g_new0 (guint8, heritage->load->pass.owners->len + 1);
  g_autofree guint8 *origins = g_new0 (guint8, heritage->origin->pass.owners->len + 1);

  for (guint i = 0; i < heritage->due->len; i++)
    {
      guint32 key = g_array_index (heritage->due, guint32, i);

      copies[key] = TRUE;
      if (heritage->origins[key] != LG_NO_ID)
        origins[heritage->origins[key]] = TRUE;
    }
  return lg_load_fetch_stored (heritage->load, copies, error)
         && lg_load_fetch_stored (heritage->origin, origins, error);
}

static gboolean
is_word (LgCell cell, const char *word)
{
  return cell.text != NULL && cell.len == strlen (word)
         && g_ascii_strncasecmp (cell.text, word, cell.len) == 0;
}

/* By hand the status comes along as it is stored, and an edited value says more. */
static gboolean
is_told (const Heritage *heritage, guint32 key, const char *status)
{
  const LgLoad *load = heritage->load;
  LgCell now = heritage->now[heritage->status];

  return is_word (now, status)
         && (!lg_cell_equal (now, heritage->old[heritage->status])
             || (lg_load_was_sent (load, key, heritage->status)
                 && (!load->job->request->by_hand || g_str_equal (status, LG_UNSYNCED))));
}

/* A value that is neither the stored one nor the origin's can only be meant. So can any that a row
 * had before its table began to inherit, or before a merge gave it an origin. With @sent_counts, so
 * is a stored one that is sent again. Returns: its column, or -1. */
static int
find_own_value (const Heritage *heritage, guint32 key, gboolean is_relinked, gboolean sent_counts)
{
  const LgLoad *load = heritage->load;
  gboolean was_outside = heritage->old[heritage->status].text == NULL && !is_relinked;

  for (guint i = 0; i < heritage->ours->len; i++)
    {
      guint column = lg_columns_get (heritage->ours, i);
      LgCell value = heritage->now[column];
      gboolean is_meant = !lg_cell_equal (value, heritage->old[column])
                          || (was_outside && value.text != NULL)
                          || (sent_counts && lg_load_was_sent (load, key, column));

      if ((value.text != NULL || load->job->request->by_hand) && is_meant
          && !lg_cell_equal (value, heritage->source[lg_columns_get (heritage->theirs, i)]))
        return (int) column;
    }
  return -1;
}

/* Believing either would lose the other, and differently on the next load. */
static void
refuse_contradiction (const Heritage *heritage, guint32 key, guint column)
{
  LgLoad *load = heritage->load;

  lg_blame_reject (
      lg_blame_new (load, lg_load_get_owner (load, key)), LG_STEP_DERIVED_INVALID,
      lg_draft_printf (
          load,
          _ ("“%s” is not its origin’s %s, yet “%s” says that the row follows its "
             "origin. Send unsynced to keep the value, or empty it to inherit."),
          lg_arena_string (lg_draft_get_arena (load),
                           lg_value_display (load->changes->types[column], heritage->now[column])),
          lg_load_get_column_name (load, column),
          lg_load_get_column_name (load, heritage->status)));
}

static const char *
choose_status (const Heritage *heritage, guint32 key)
{
  const LgLoad *load = heritage->load;
  LgCell before = heritage->old[heritage->status];
  gboolean by_hand = load->job->request->by_hand;
  gboolean is_resumed = is_told (heritage, key, LG_SYNCED);
  gboolean starts_anew =
      is_sent (load, key)
      && (is_resumed
          || !lg_cell_equal (heritage->old[heritage->from], heritage->now[heritage->from]));
  gboolean says_it_follows =
      is_sent (load, key) && !by_hand && (is_resumed || is_told (heritage, key, LG_DISQUALIFIED));
  gboolean qualifies = heritage->origins[key] != LG_NO_ID
                       && (heritage->qualifies == NULL
                           || lg_predicate_holds (heritage->qualifies, heritage->source,
                                                  heritage->origin->n_columns, load->arena, NULL));
  int own = -1;

  if (heritage->now[heritage->from].text == NULL)
    return NULL;
  if (is_told (heritage, key, LG_UNSYNCED)
      || (is_word (before, LG_UNSYNCED) && !is_resumed && !starts_anew))
    return LG_UNSYNCED;
  if (is_sent (load, key) || before.text == NULL)
    own = find_own_value (heritage, key, starts_anew,
                          !by_hand && !says_it_follows
                              && (qualifies || is_word (before, LG_UNSYNCED)));

  /* Without an origin to follow, the values that a row comes with are the last that it had. */
  if (own >= 0 && says_it_follows && qualifies)
    refuse_contradiction (heritage, key, (guint) own);
  else if (own >= 0 && !says_it_follows)
    return LG_UNSYNCED;
  return qualifies ? LG_SYNCED : LG_DISQUALIFIED;
}

static void
take_values (const Heritage *heritage, guint32 key, const char *status)
{
  const LgLoad *load = heritage->load;
  LgCell *result = heritage->result;

  for (guint i = 0; i < heritage->ours->len; i++)
    {
      guint column = lg_columns_get (heritage->ours, i);
      gboolean is_left_empty = result[column].text == NULL && !load->job->request->by_hand;

      if (g_str_equal (status, LG_SYNCED)
          || (is_left_empty && is_new (load, key) && g_str_equal (status, LG_UNSYNCED)))
        result[column] = heritage->source[lg_columns_get (heritage->theirs, i)];
      else if (is_left_empty)
        result[column] = heritage->old[column];
    }
  for (guint i = 0; i < heritage->ours->len; i++)
    if (!lg_load_has_column_in_row (load, lg_columns_get (heritage->ours, i), result))
      result[lg_columns_get (heritage->ours, i)] = LG_CELL_NULL;
}

static void
read_rows (const Heritage *heritage, guint32 key)
{
  const LgLoad *load = heritage->load;

  memset (heritage->old, 0, sizeof (LgCell) * load->n_columns);
  memset (heritage->source, 0, sizeof (LgCell) * heritage->origin->n_columns);
  if (key < load->n_stored)
    lg_row_list_get (load->changes->rows, load->pass.old_values[key], heritage->old);
  if (heritage->origins[key] != LG_NO_ID)
    lg_draft_get (heritage->origin, heritage->origins[key], heritage->source);
  lg_draft_get (load, key, heritage->now);
  memcpy (heritage->result, heritage->now, sizeof (LgCell) * load->n_columns);
  if (key >= load->n_stored && !is_new (load, key))
    memcpy (heritage->old, heritage->now, sizeof (LgCell) * load->n_columns);
}

static void
judge_sent_status (const Heritage *heritage, guint32 key)
{
  LgLoad *load = heritage->load;
  LgCell sent = heritage->now[heritage->status];

  if (is_sent (load, key) && sent.text != NULL
      && !lg_cell_equal (sent, heritage->old[heritage->status]) && !is_word (sent, LG_SYNCED)
      && !is_word (sent, LG_UNSYNCED) && !is_word (sent, LG_DISQUALIFIED))
    lg_blame_reject (
        lg_blame_new (load, lg_load_get_owner (load, key)), LG_STEP_DERIVED_INVALID,
        lg_draft_printf (
            load, _ ("“%s” is not a status. Send synced or unsynced in “%s”, or leave it empty."),
            lg_arena_string (lg_draft_get_arena (load), sent),
            lg_load_get_column_name (load, heritage->status)));
}

static gboolean
leaves_a_cell_empty (const Heritage *heritage)
{
  for (guint i = 0; i < heritage->ours->len; i++)
    if (heritage->result[lg_columns_get (heritage->ours, i)].text == NULL)
      return TRUE;
  return FALSE;
}

static gboolean
follows_a_change (const Heritage *heritage, const char *status)
{
  gboolean changes =
      !lg_cell_equal (heritage->result[heritage->status], heritage->old[heritage->status]);

  for (guint i = 0; i < heritage->ours->len; i++)
    changes |= !lg_cell_equal (heritage->result[lg_columns_get (heritage->ours, i)],
                               heritage->old[lg_columns_get (heritage->ours, i)]);
  return changes
         && (g_strcmp0 (status, LG_UNSYNCED) != 0 || heritage->old[heritage->status].text == NULL);
}

static void
inherit_row (const Heritage *heritage, guint32 key)
{
  LgLoad *load = heritage->load;
  guint32 origin = heritage->origins[key];
  const LgBlame *blame = NULL;
  const char *status, *cause = _ ("It has no origin to inherit from.");
  gboolean differs = FALSE;

  read_rows (heritage, key);
  judge_sent_status (heritage, key);
  status = choose_status (heritage, key);
  lg_arena_reset (load->arena);
  heritage->result[heritage->status] = lg_cell_from_string (status);
  if (status != NULL)
    take_values (heritage, key, status);
  for (guint i = 0; i < load->n_columns; i++)
    differs |= !lg_cell_equal (heritage->result[i], heritage->now[i]);

  /* `required` has let a record's empty cells through, and judges them only if the row is put. */
  if (!differs && (lg_draft_get_direct (load, key) == NULL || !leaves_a_cell_empty (heritage)))
    return;
  if (origin != LG_NO_ID && !has_new_origin (load, key) && follows_a_change (heritage, status))
    blame = lg_draft_get_blame (heritage->origin, origin);
  if (blame == NULL && !lg_draft_is_changed (load, key) && is_sent (load, key))
    blame = lg_blame_new (load, lg_load_get_owner (load, key));
  if (origin != LG_NO_ID)
    cause = lg_draft_printf (
        load,
        g_strcmp0 (status, LG_DISQUALIFIED) == 0 ? _ ("Its origin “%s” in “%s” does not qualify.")
                                                 : _ ("It inherits from “%s” in “%s”."),
        lg_draft_format_key (heritage->origin, origin), heritage->origin->table->name);
  lg_draft_put (load, key, heritage->result, blame, cause);
}

static gboolean
inherit_all (Heritage *heritage, GError **error)
{
  LgLoad *load = heritage->load;
  LgLink *link = load->related.origin_link;

  if (!lg_link_resolve (link, TRUE, error))
    return FALSE;
  for (guint32 key = 0; key < load->pass.owners->len; key++)
    {
      guint32 value = lg_column_index_get_final (link->values, load, key);

      if (value != LG_NO_ID && lg_draft_stands (heritage->origin, link->parent_ids[value]))
        heritage->origins[key] = link->parent_ids[value];
    }
  list_due (heritage);
  if (!fetch_due (heritage, error))
    return FALSE;
  for (guint i = 0; i < heritage->due->len; i++)
    inherit_row (heritage, g_array_index (heritage->due, guint32, i));
  return TRUE;
}

gboolean
lg_load_inherit (LgLoad *load, GError **error)
{
  const LgInheritance *inherit = load->table->inherit;
  LgLoad *origin = load->related.origin_link->parent;
  gsize n = load->n_columns;
  g_autoptr (LgPredicate) qualifies =
      inherit->when != NULL
          ? lg_predicate_compile (inherit->when, origin->table, load->job->now, error)
          : NULL;
  g_autoptr (GArray) ours = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) theirs = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) due = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint32 *origins = lg_ids_new (load->pass.owners->len);
  g_autofree guint8 *marks = g_new0 (guint8, load->pass.owners->len + 1);
  g_autofree LgCell *cells = g_new (LgCell, 3 * n + origin->n_columns);
  Heritage heritage = {
    .load = load,
    .origin = origin,
    .qualifies = qualifies,
    .from = lg_table_find_column (load->table, inherit->from),
    .status = lg_table_find_column (load->table, inherit->status),
    .ours = ours,
    .theirs = theirs,
    .origins = origins,
    .marks = marks,
    .due = due,
    .old = cells,
    .now = cells + n,
    .result = cells + 2 * n,
    .source = cells + 3 * n,
  };

  for (guint i = 0; i < inherit->columns->len; i++)
    {
      const LgMapping *pair = inherit->columns->pdata[i];

      g_array_append_vals (ours, &(int){ lg_table_find_column (load->table, pair->column) }, 1);
      g_array_append_vals (theirs, &(int){ lg_table_find_column (origin->table, pair->header) }, 1);
    }
  return (inherit->when == NULL || qualifies != NULL) && inherit_all (&heritage, error);
}
