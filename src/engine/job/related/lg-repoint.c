/* Repointing references. A row that thereby gets another key, or repeats another row, has itself
 * moved, and what refers to it follows in turn. */
#include "job/related/lg-draft-private.h"

#include <glib/gi18n-lib.h>

#include "model/lg-entities.h"

typedef struct
{
  const LgLink *link;
  guint32 *moves; /* per value: the position of the move of the row that it names, or LG_NO_ID */
} Follower;

typedef struct
{
  LgLoad *load;
  const GArray *moves; /* of the table that it refers to */
  GArray *followers;
  GArray *repointed; /* LgMove: rows that keep their key; `to` is not used */
  GArray *own_moves;
  LgCell *cells;
} Repointing;

static void
clear_follower (gpointer follower)
{
  g_free (((Follower *) follower)->moves);
}

static gboolean
add_follower (Repointing *repointing, LgLink *link, const guint32 *move_of_key, GError **error)
{
  Follower follower = { link };

  if (!lg_link_resolve (link, TRUE, error))
    return FALSE;
  follower.moves = lg_link_map_to_keys (link);
  for (guint32 value = 0; value < lg_key_set_get_size (link->values->values); value++)
    if (follower.moves[value] != LG_NO_ID)
      follower.moves[value] = move_of_key[follower.moves[value]];
  g_array_append_val (repointing->followers, follower);
  return TRUE;
}

static const LgMove *
find_move (const Repointing *repointing, const Follower *follower, guint32 key)
{
  guint32 value = lg_column_index_get_final (follower->link->values, repointing->load, key);
  guint32 position = value != LG_NO_ID ? follower->moves[value] : LG_NO_ID;

  return position != LG_NO_ID ? &g_array_index (repointing->moves, LgMove, position) : NULL;
}

/* Ranking closes the gap. */
static void
rank_behind_new_siblings (const LgLoad *load, LgCell *cells)
{
  gint64 place;

  for (guint i = 0; i < load->n_columns; i++)
    if (lg_table_get_column (load->table, i)->ordinal && cells[i].text != NULL
        && lg_number_to_int64 (cells[i], &place))
      cells[i] =
          lg_number_from_int64 (MIN (place, G_MAXINT32) + G_MAXINT32, lg_draft_get_arena (load));
}

static void
point_at (const Repointing *repointing, const LgLink *link, const LgMove *move)
{
  const LgLoad *parent = link->parent;
  g_autofree LgCell *target = g_new (LgCell, parent->n_columns);

  lg_draft_get (parent, move->to, target);
  for (guint i = 0; i < link->step->columns->len; i++)
    {
      guint column = lg_columns_get (link->step->target_columns, i);

      repointing->cells[lg_columns_get (link->step->columns, i)] = target[column];
      if (target[column].text == NULL)
        lg_blame_reject (move->blame, LG_STEP_DERIVED_INVALID,
                         lg_draft_printf (parent,
                                          _ ("“%s” has no value in “%s”, by which “%s” would refer "
                                             "to it. Give it one first."),
                                          lg_draft_format_key (parent, move->to),
                                          lg_load_get_column_name (parent, column),
                                          link->child->table->name));
    }
}

static gboolean
would_refer_to_itself (const LgLink *link, guint32 key, const LgMove *move)
{
  return link->parent == link->child && move->to == key && link->step->columns->len == 1
         && !lg_table_get_column (link->child->table, link->step->column)->required
         && !lg_columns_contain (link->child->plan->key, link->step->column);
}

static void
drop_as_repeat (Repointing *repointing, LgMove move)
{
  LgLoad *load = repointing->load;

  lg_draft_put (load, move.from, NULL, move.blame,
                lg_draft_printf (load, _ ("%s This row would then repeat “%s”."), move.cause,
                                 lg_draft_format_key (load, move.to)));
  g_array_append_val (repointing->own_moves, move);
}

static void
repoint_row (Repointing *repointing, guint32 key)
{
  LgLoad *load = repointing->load;
  LgMove own = { .from = key };

  lg_draft_get (load, key, repointing->cells);
  for (guint i = 0; i < repointing->followers->len; i++)
    {
      const Follower *follower = &g_array_index (repointing->followers, Follower, i);
      const LgMove *move = find_move (repointing, follower, key);

      if (move == NULL)
        continue;
      if (would_refer_to_itself (follower->link, key, move))
        repointing->cells[follower->link->step->column] = LG_CELL_NULL;
      else
        point_at (repointing, follower->link, move);
      if (follower->link == load->parent_link)
        rank_behind_new_siblings (load, repointing->cells);
      own.blame = lg_blame_join (load, own.blame, move->blame);
      own.cause = move->cause;
    }
  if ((own.to = lg_draft_number_key (load, repointing->cells)) == LG_NO_ID)
    return;
  if (own.to != key && lg_draft_stands (load, own.to))
    {
      drop_as_repeat (repointing, own);
      return;
    }
  lg_draft_put (load, own.to, repointing->cells, own.blame, own.cause);
  if (own.to != key)
    lg_draft_put (load, key, NULL, own.blame, own.cause);
  g_array_append_val (own.to != key ? repointing->own_moves : repointing->repointed, own);
}

static gboolean
repoint_rows (Repointing *repointing, GError **error)
{
  LgLoad *load = repointing->load;
  guint32 n_keys = load->owners->len;
  g_autofree guint8 *wanted = g_new0 (guint8, n_keys + 1);

  for (guint i = 0; i < repointing->followers->len; i++)
    for (guint32 key = 0; key < n_keys; key++)
      wanted[key] |=
          find_move (repointing, &g_array_index (repointing->followers, Follower, i), key) != NULL;
  if (!lg_load_fetch_stored (load, wanted, error))
    return FALSE;
  for (guint32 key = 0; key < n_keys; key++)
    if (wanted[key])
      repoint_row (repointing, key);
  return TRUE;
}

/* Returns: (transfer full) (nullable): the columns in which two relationships must be equal to be
 * the same. NULL if the table's key says so instead, or it holds no relationships. */
static GArray *
list_identifying_columns (const LgLoad *load)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));

  if (lg_config_get_role (load->job->config, load->table) != LG_ROLE_RELATIONSHIP)
    return NULL;
  for (guint i = 0; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_step (load, i);
      const char *name =
          step->kind == LG_STEP_REFERENCE ? lg_load_get_column_name (load, step->column) : NULL;

      if (name != NULL && step != load->plan->parent
          && (step->columns->len > 1
              || (g_strcmp0 (name, load->table->inherit->from) != 0
                  && g_strcmp0 (name, load->table->reference_data->link) != 0)))
        g_array_append_vals (columns, step->columns->data, step->columns->len);
    }
  for (guint i = 0; i < columns->len; i++)
    if (lg_columns_contain (load->plan->key, lg_columns_get (columns, i)))
      return NULL;
  return g_steal_pointer (&columns);
}

/* Returns: null for a row that refers to nothing but its parent. */
static LgCell
pack_identity (const LgLoad *load, const GArray *columns, const LgCell *cells)
{
  LgArena *arena = lg_draft_get_arena (load);
  const GPtrArray *distinct_by = load->table->distinct_by;
  LgCell *parts = lg_arena_array (arena, LgCell, columns->len + distinct_by->len + 1);
  gboolean refers = FALSE;
  guint n_parts = 0;
  char *packed;

  parts[n_parts++] = cells[load->plan->parent->column];
  for (guint i = 0; i < columns->len; i++)
    refers |= (parts[n_parts++] = cells[lg_columns_get (columns, i)]).text != NULL;
  for (guint i = 0; i < distinct_by->len; i++)
    parts[n_parts++] = cells[lg_table_find_column (load->table, distinct_by->pdata[i])];
  packed = lg_arena_alloc (arena, lg_row_measure (parts, n_parts));
  return refers ? (LgCell){ packed, (guint32) lg_row_pack (parts, n_parts, packed), 0 }
                : LG_CELL_NULL;
}

/* Returns: (transfer full): per key, whether it has the parent of a repointed row and is not one.
 */
static guint8 *
fetch_siblings (const Repointing *repointing, GError **error)
{
  LgLoad *load = repointing->load;
  LgColumnIndex *parents = lg_load_ensure_index (load, load->plan->parent->columns);
  g_autofree guint8 *siblings = g_new0 (guint8, load->owners->len + 1);
  g_autofree guint8 *touched = NULL;

  if (!lg_column_index_read_stored (parents, load, error))
    return NULL;
  touched = g_new0 (guint8, lg_key_set_get_size (parents->values) + 1);

  /* LG_NO_ID + 1 is 0. */
  for (guint i = 0; i < repointing->repointed->len; i++)
    touched[(guint32) (lg_column_index_get_final (
                           parents, load, g_array_index (repointing->repointed, LgMove, i).from)
                       + 1)] = TRUE;
  touched[0] = FALSE;
  for (guint32 key = 0; key < load->owners->len; key++)
    siblings[key] = touched[(guint32) (lg_column_index_get_final (parents, load, key) + 1)];
  for (guint i = 0; i < repointing->repointed->len; i++)
    siblings[g_array_index (repointing->repointed, LgMove, i).from] = FALSE;
  return lg_load_fetch_stored (load, siblings, error) ? g_steal_pointer (&siblings) : NULL;
}

static gboolean
were_alike (const Repointing *repointing, const GArray *columns, guint32 a, guint32 b)
{
  const LgLoad *load = repointing->load;
  LgCell first;

  if (!lg_draft_get_unedited (load, a, repointing->cells))
    return FALSE;
  first = pack_identity (load, columns, repointing->cells);
  return lg_draft_get_unedited (load, b, repointing->cells)
         && lg_cell_equal (first, pack_identity (load, columns, repointing->cells));
}

/* Returns: the first row that was entered with the same identity; @key itself if there is none. */
static guint32
enter_row (const Repointing *repointing, const GArray *columns, LgKeySet *identities,
           GArray *holders, guint32 key)
{
  guint32 id;

  lg_draft_get (repointing->load, key, repointing->cells);
  id = lg_key_set_add (identities, pack_identity (repointing->load, columns, repointing->cells));
  if (id == holders->len)
    g_array_append_val (holders, key);
  return id != LG_NO_ID ? g_array_index (holders, guint32, id) : key;
}

/* Rows that repeated each other before are not this job's doing, and stay. */
static gboolean
drop_repeats (Repointing *repointing, GError **error)
{
  g_autoptr (GArray) columns = list_identifying_columns (repointing->load);
  g_autoptr (GArray) holders = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (LgKeySet) identities = lg_key_set_new (0);
  g_autofree guint8 *siblings = NULL;

  if (columns == NULL || repointing->repointed->len == 0)
    return TRUE;
  if ((siblings = fetch_siblings (repointing, error)) == NULL)
    return FALSE;
  for (guint32 key = 0; key < repointing->load->owners->len; key++)
    if (siblings[key])
      enter_row (repointing, columns, identities, holders, key);
  for (guint i = 0; i < repointing->repointed->len; i++)
    {
      LgMove move = g_array_index (repointing->repointed, LgMove, i);

      move.to = enter_row (repointing, columns, identities, holders, move.from);
      if (move.to != move.from && !were_alike (repointing, columns, move.from, move.to))
        drop_as_repeat (repointing, move);
    }
  return TRUE;
}

static gboolean
repoint_table (LgLoad *child, const LgLoad *parent, const GArray *moves, const guint32 *move_of_key,
               gboolean with_sub_objects, GError **error)
{
  const GPtrArray *links = child->job->links;
  g_autoptr (GArray) followers = g_array_new (FALSE, FALSE, sizeof (Follower));
  g_autoptr (GArray) repointed = g_array_new (FALSE, FALSE, sizeof (LgMove));
  g_autoptr (GArray) own_moves = g_array_new (FALSE, FALSE, sizeof (LgMove));
  g_autofree LgCell *cells = g_new (LgCell, child->n_columns);
  Repointing repointing = { child, moves, followers, repointed, own_moves, cells };

  g_array_set_clear_func (followers, clear_follower);
  for (guint i = 0; i < links->len; i++)
    {
      LgLink *link = links->pdata[i];

      if (link->child == child && link->parent == parent && link->step->kind == LG_STEP_REFERENCE
          && (with_sub_objects || link != child->parent_link)
          && !add_follower (&repointing, link, move_of_key, error))
        return FALSE;
    }
  return followers->len == 0
         || (repoint_rows (&repointing, error) && drop_repeats (&repointing, error)
             && lg_load_repoint (child, own_moves, TRUE, error));
}

gboolean
lg_load_repoint (LgLoad *load, const GArray *moves, gboolean with_sub_objects, GError **error)
{
  g_autofree guint8 *wanted = NULL;

  if (moves->len == 0)
    return TRUE;
  if (with_sub_objects)
    g_array_append_vals (lg_draft_get_moves (load), moves->data, moves->len);
  wanted = g_new0 (guint8, load->owners->len + 1);
  for (guint i = 0; i < moves->len; i++)
    wanted[g_array_index (moves, LgMove, i).to] = TRUE;
  if (!lg_load_fetch_stored (load, wanted, error))
    return FALSE;
  for (guint l = 0; l < load->job->loads->len; l++)
    {
      LgLoad *child = lg_job_get_load (load->job, l);

      /* Made anew each time, because a table that refers to itself may have gained keys. */
      g_autofree guint32 *move_of_key = child->may_derive ? lg_ids_new (load->owners->len) : NULL;

      for (guint32 i = 0; move_of_key != NULL && i < moves->len; i++)
        move_of_key[g_array_index (moves, LgMove, i).from] = i;
      if (move_of_key != NULL
          && !repoint_table (child, load, moves, move_of_key, with_sub_objects, error))
        return FALSE;
    }
  return TRUE;
}
