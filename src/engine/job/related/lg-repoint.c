/* Repointing references. A row that thereby gets another key, or repeats another row, has itself
 * moved, and what refers to it follows in turn. */
#include "job/related/lg-draft-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const LgLink *link;
  guint32 *moves; /* per value: the position of the move of the row that it names, or LG_NO_ID */
} Follower;

/* A repointed row whose new key another row has. */
typedef struct
{
  LgMove move;
  const char *packed, *end; /* its values */
} Collision;

typedef struct
{
  LgLoad *load;
  const GArray *moves; /* of the table that it refers to */
  GArray *followers;
  GArray *repointed; /* LgMove: rows that keep their key; `to` is not used */
  GArray *own_moves;
  GArray *collisions;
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
note_collision (const Repointing *repointing, LgMove move)
{
  const LgLoad *load = repointing->load;
  char *packed = lg_arena_alloc (lg_draft_get_arena (load),
                                 lg_row_measure (repointing->cells, load->n_columns));
  Collision collision = { move, packed,
                          packed + lg_row_pack (repointing->cells, load->n_columns, packed) };

  g_array_append_val (repointing->collisions, collision);
}

static gboolean
fold_collisions (const Repointing *repointing, GError **error)
{
  LgLoad *load = repointing->load;
  g_autofree guint8 *wanted = g_new0 (guint8, load->pass.owners->len + 1);

  for (guint i = 0; i < repointing->collisions->len; i++)
    wanted[g_array_index (repointing->collisions, Collision, i).move.to] = TRUE;
  if (!lg_load_fetch_stored (load, wanted, error))
    return FALSE;
  for (guint i = 0; i < repointing->collisions->len; i++)
    {
      const Collision *collision = &g_array_index (repointing->collisions, Collision, i);

      lg_row_unpack (collision->packed, collision->end, repointing->cells, load->n_columns);
      lg_load_fold_row (load, collision->move, repointing->cells, repointing->own_moves);
    }
  return TRUE;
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
      if (follower->link == load->related.parent_link)
        rank_behind_new_siblings (load, repointing->cells);
      own.blame = lg_blame_join (load, own.blame, move->blame);
      own.cause = move->cause;
    }
  if ((own.to = lg_draft_number_key (load, repointing->cells)) == LG_NO_ID)
    return;
  if (own.to != key && lg_draft_stands (load, own.to))
    {
      note_collision (repointing, own);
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
  guint32 n_keys = load->pass.owners->len;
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
  return fold_collisions (repointing, error);
}

static gboolean
is_followed (const LgLink *link, gboolean with_sub_objects)
{
  /* Other rows may well have a lookup's value too, unless it is the key. */
  return link->step->kind == LG_STEP_REFERENCE
             ? with_sub_objects || link != link->child->related.parent_link
             : link->targets == NULL;
}

static gboolean
repoint_table (LgLoad *child, const LgLoad *parent, const GArray *moves, const guint32 *move_of_key,
               gboolean with_sub_objects, GError **error)
{
  const GPtrArray *links = child->job->links;
  g_autoptr (GArray) followers = g_array_new (FALSE, FALSE, sizeof (Follower));
  g_autoptr (GArray) repointed = g_array_new (FALSE, FALSE, sizeof (LgMove));
  g_autoptr (GArray) own_moves = g_array_new (FALSE, FALSE, sizeof (LgMove));
  g_autoptr (GArray) collisions = g_array_new (FALSE, FALSE, sizeof (Collision));
  g_autofree LgCell *cells = g_new (LgCell, child->n_columns);
  Repointing repointing = { child, moves, followers, repointed, own_moves, collisions, cells };

  g_array_set_clear_func (followers, clear_follower);
  for (guint i = 0; i < links->len; i++)
    {
      LgLink *link = links->pdata[i];

      if (link->child == child && link->parent == parent && is_followed (link, with_sub_objects)
          && !add_follower (&repointing, link, move_of_key, error))
        return FALSE;
    }
  return followers->len == 0
         || (repoint_rows (&repointing, error)
             && lg_load_drop_repeats (child, repointed, own_moves, error)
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
  wanted = g_new0 (guint8, load->pass.owners->len + 1);
  for (guint i = 0; i < moves->len; i++)
    wanted[g_array_index (moves, LgMove, i).to] = TRUE;
  if (!lg_load_fetch_stored (load, wanted, error))
    return FALSE;
  for (guint l = 0; l < load->job->loads->len; l++)
    {
      LgLoad *child = lg_job_get_load (load->job, l);

      /* Made anew each time, because a table that refers to itself may have gained keys. */
      g_autofree guint32 *move_of_key =
          child->related.may_derive ? lg_ids_new (load->pass.owners->len) : NULL;

      for (guint32 i = 0; move_of_key != NULL && i < moves->len; i++)
        move_of_key[g_array_index (moves, LgMove, i).from] = i;
      if (move_of_key != NULL
          && !repoint_table (child, load, moves, move_of_key, with_sub_objects, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
looks_up_key (const LgConfig *config, const LgColumn *column, const LgTable *target)
{
  const LgLookup *lookup = lg_config_find_lookup (config, column->lookup);

  return lookup != NULL && g_strcmp0 (lookup->table, target->name) == 0 && target->key->len == 1
         && lg_table_is_key_column (target, lookup->column);
}

LgReach
lg_repointing_get_reach (const LgConfig *config, const LgTable *target, const LgTable *table)
{
  gboolean follows = lg_table_refers_to (table, target->name, FALSE);
  gboolean may_move =
      table->references->len > 0 || lg_config_get_role (config, table) == LG_ROLE_RELATIONSHIP;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const LgColumn *column = lg_table_get_column (table, i);
      gboolean looks_up = looks_up_key (config, column, target);

      follows |= looks_up;
      may_move |= (looks_up || column->reference_table != NULL)
                  && lg_table_is_key_column (table, column->name);
    }
  return !follows ? LG_REACH_NONE : may_move ? LG_REACH_BEYOND : LG_REACH_TABLE;
}
