/* Rows that repeat each other once references are repointed. No value of a dropped row is lost: the
 * row that stays has it or takes it, or else the pair is rejected. */
#include "job/related/lg-draft-private.h"

#include <glib/gi18n-lib.h>

static gboolean
is_synced (const LgLoad *load, const LgCell *cells)
{
  int status = lg_table_find_column (load->table, load->table->inherit->status);

  return status >= 0 && lg_cell_equal (cells[status], lg_cell_from_string (LG_SYNCED));
}

static gboolean
is_inherited (const LgLoad *load, const LgCell *cells, guint column)
{
  return lg_table_inherits_column (load->table, lg_load_get_column_name (load, column))
         && is_synced (load, cells);
}

/* A key of several columns has parts such as a date, which say something about the row. */
static gboolean
only_tells_rows_apart (const LgLoad *load, guint column)
{
  return (int) column == lg_table_get_single_key (load->table)
         || lg_table_get_column (load->table, column)->ordinal;
}

static void
drop (LgLoad *load, LgMove move, GArray *moves)
{
  lg_draft_put (load, move.from, NULL, move.blame,
                lg_draft_printf (load, _ ("%s This row would then repeat “%s”."), move.cause,
                                 lg_draft_format_key (load, move.to)));
  g_array_append_val (moves, move);
}

static gboolean
differ (const LgLoad *load, const LgCell *a, const LgCell *b, guint column)
{
  gboolean a_follows = is_inherited (load, a, column), b_follows = is_inherited (load, b, column);

  return !only_tells_rows_apart (load, column) && !(a_follows && b_follows)
         && (a[column].text != NULL || a_follows) && (b[column].text != NULL || b_follows)
         && !lg_cell_equal (a[column], b[column]);
}

void
lg_load_fold_row (LgLoad *load, LgMove move, const LgCell *cells, GArray *moves)
{
  g_autofree LgCell *kept = g_new (LgCell, load->n_columns);
  gboolean gains = FALSE;

  lg_draft_get (load, move.to, kept);
  for (guint i = 0; i < load->n_columns; i++)
    if (differ (load, kept, cells, i))
      lg_blame_reject (
          move.blame, LG_STEP_DERIVED_INVALID,
          lg_draft_printf (load,
                           _ ("The rows “%s” and “%s” of “%s” would become one, but they differ in "
                              "“%s”. Make them agree, or delete one of them first."),
                           lg_draft_format_key (load, move.from),
                           lg_draft_format_key (load, move.to), load->table->name,
                           lg_load_get_column_name (load, i)));
  for (guint i = 0; i < load->n_columns; i++)
    if (kept[i].text == NULL && cells[i].text != NULL && !only_tells_rows_apart (load, i))
      {
        kept[i] = cells[i];
        gains = TRUE;
      }
  if (gains)
    lg_draft_put (load, move.to, kept, move.blame, move.cause);
  drop (load, move, moves);
}

/* Returns: (transfer full) (nullable): the columns by which a relationship refers to rows beside
 * its parent. NULL if the table's key holds one of them, or it holds no relationships. */
static GArray *
list_referring_columns (const LgLoad *load)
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

/* Returns: (transfer full): per key, whether it has the parent of a repointed row and is not one.
 */
static guint8 *
fetch_siblings (LgLoad *load, const GArray *repointed, GError **error)
{
  LgColumnIndex *parents = lg_load_ensure_index (load, load->plan->parent->columns);
  g_autofree guint8 *siblings = g_new0 (guint8, load->pass.owners->len + 1);
  g_autofree guint8 *touched = NULL;

  if (!lg_column_index_read_stored (parents, load, error))
    return NULL;
  touched = g_new0 (guint8, lg_key_set_get_size (parents->values) + 1);

  /* LG_NO_ID + 1 is 0. */
  for (guint i = 0; i < repointed->len; i++)
    touched[(guint32) (lg_column_index_get_final (parents, load,
                                                  g_array_index (repointed, LgMove, i).from)
                       + 1)] = TRUE;
  touched[0] = FALSE;
  for (guint32 key = 0; key < load->pass.owners->len; key++)
    siblings[key] = touched[(guint32) (lg_column_index_get_final (parents, load, key) + 1)];
  for (guint i = 0; i < repointed->len; i++)
    siblings[g_array_index (repointed, LgMove, i).from] = FALSE;
  return lg_load_fetch_stored (load, siblings, error) ? g_steal_pointer (&siblings) : NULL;
}

/* Relationships that had the same identity before the job are one `side`. Their repeating each
 * other is not the job's doing, so a row stands in for one row of each other side at most. */
typedef struct
{
  LgLoad *load;
  const GArray *repointed;
  const GArray *columns; /* see list_referring_columns() */
  const guint8 *siblings;
  GArray *moves;
  guint32 *twins; /* per key: the row that it was dropped for, or LG_NO_ID */
  LgKeySet *sides;
  LgKeySet *taken; /* a row and a side that it stands for */
  LgCell *cells;
} Matching;

/* The rows that are alike in some respect, in the order in which they came. */
typedef struct
{
  LgKeySet *likenesses;
  GPtrArray *rows;    /* per likeness: GArray of keys */
  LgKeySet *searches; /* a likeness and a side */
  GArray *n_passed;   /* guint32 per search */
} Groups;

typedef LgCell (*PackFunc) (const Matching *matching, const LgCell *cells);

static LgCell
pack (const LgLoad *load, const LgCell *parts, guint n_parts)
{
  char *packed = lg_arena_alloc (lg_draft_get_arena (load), lg_row_measure (parts, n_parts));

  return (LgCell){ packed, (guint32) lg_row_pack (parts, n_parts, packed), 0 };
}

static gboolean
refers_beside_parent (const Matching *matching, const LgCell *cells)
{
  for (guint i = 0; i < matching->columns->len; i++)
    if (cells[lg_columns_get (matching->columns, i)].text != NULL)
      return TRUE;
  return FALSE;
}

static LgCell
pack_identity (const Matching *matching, const LgCell *cells)
{
  const LgLoad *load = matching->load;
  const GPtrArray *distinct_by = load->table->distinct_by;
  g_autofree LgCell *parts = g_new (LgCell, matching->columns->len + distinct_by->len + 1);
  guint n_parts = 0;

  parts[n_parts++] = cells[load->plan->parent->column];
  for (guint i = 0; i < matching->columns->len; i++)
    parts[n_parts++] = cells[lg_columns_get (matching->columns, i)];
  for (guint i = 0; i < distinct_by->len; i++)
    parts[n_parts++] = cells[lg_table_find_column (load->table, distinct_by->pdata[i])];
  return pack (load, parts, n_parts);
}

static LgCell
pack_own_values (const Matching *matching, const LgCell *cells)
{
  const LgLoad *load = matching->load;
  g_autofree LgCell *parts = g_new (LgCell, load->n_columns);

  for (guint i = 0; i < load->n_columns; i++)
    parts[i] = (int) i != load->plan->parent->column
                       && (only_tells_rows_apart (load, i) || is_inherited (load, cells, i))
                   ? LG_CELL_NULL
                   : cells[i];
  return pack (load, parts, load->n_columns);
}

static guint32
number_pair (LgKeySet *pairs, guint32 a, guint32 b)
{
  const guint32 pair[] = { a, b };

  return lg_key_set_add (pairs, (LgCell){ (const char *) pair, sizeof pair, 0 });
}

/* Returns: whether the row @key did not stand for the @side yet. */
static gboolean
take (const Matching *matching, guint32 key, guint32 side)
{
  guint32 n_taken = lg_key_set_get_size (matching->taken);

  return number_pair (matching->taken, key, side) == n_taken;
}

/* Leaves the row's values in the cells. If it @may_go, it is not entered if it has a twin.
 * Returns: that twin, or LG_NO_ID. */
static guint32
enter_row (const Matching *matching, const Groups *groups, PackFunc pack_likeness, guint32 key,
           gboolean may_go)
{
  guint32 side = LG_NO_ID, likeness, search, *n_passed;
  GArray *rows;

  if (lg_draft_get_unedited (matching->load, key, matching->cells))
    side = lg_key_set_add (matching->sides, pack_identity (matching, matching->cells));
  lg_draft_get (matching->load, key, matching->cells);
  if (!refers_beside_parent (matching, matching->cells))
    return LG_NO_ID;
  take (matching, key, side);
  likeness = lg_key_set_add (groups->likenesses, pack_likeness (matching, matching->cells));
  if (likeness == groups->rows->len)
    g_ptr_array_add (groups->rows, g_array_new (FALSE, FALSE, sizeof (guint32)));
  rows = groups->rows->pdata[likeness];
  if ((search = number_pair (groups->searches, likeness, side)) == groups->n_passed->len)
    g_array_append_vals (groups->n_passed, &(guint32){ 0 }, 1);
  for (n_passed = &g_array_index (groups->n_passed, guint32, search);
       may_go && *n_passed < rows->len; ++*n_passed)
    if (take (matching, g_array_index (rows, guint32, *n_passed), side))
      return g_array_index (rows, guint32, *n_passed);
  g_array_append_val (rows, key);
  return LG_NO_ID;
}

static void
fold_alike (const Matching *matching, PackFunc pack_likeness)
{
  g_autoptr (LgKeySet) likenesses = lg_key_set_new (0);
  g_autoptr (LgKeySet) searches = lg_key_set_new (0);
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) n_passed = g_array_new (FALSE, FALSE, sizeof (guint32));
  const Groups groups = { likenesses, rows, searches, n_passed };

  for (guint32 key = 0; key < matching->load->pass.owners->len; key++)
    if (matching->siblings[key])
      enter_row (matching, &groups, pack_likeness, key, FALSE);
  for (guint i = 0; i < matching->repointed->len; i++)
    {
      LgMove move = g_array_index (matching->repointed, LgMove, i);

      if (matching->twins[move.from] != LG_NO_ID)
        continue;
      move.to = matching->twins[move.from] =
          enter_row (matching, &groups, pack_likeness, move.from, TRUE);
      if (move.to != LG_NO_ID)
        lg_load_fold_row (matching->load, move, matching->cells, matching->moves);
    }
}

gboolean
lg_load_drop_repeats (LgLoad *load, const GArray *repointed, GArray *moves, GError **error)
{
  g_autoptr (GArray) columns = repointed->len > 0 ? list_referring_columns (load) : NULL;
  g_autofree guint8 *siblings = columns != NULL ? fetch_siblings (load, repointed, error) : NULL;

  if (siblings == NULL)
    return columns == NULL;

  g_autoptr (LgKeySet) sides = lg_key_set_new (0);
  g_autoptr (LgKeySet) taken = lg_key_set_new (0);
  g_autofree guint32 *twins = lg_ids_new (load->pass.owners->len);
  g_autofree LgCell *cells = g_new (LgCell, load->n_columns);
  const Matching matching = {
    load, repointed, columns, siblings, moves, twins, sides, taken, cells
  };

  fold_alike (&matching, pack_own_values);

  /* Only the table can say that rows with other values are still the same relationship. */
  if (load->table->distinct_by->len > 0)
    fold_alike (&matching, pack_identity);
  for (guint i = 0; i < moves->len; i++)
    for (guint32 *to = &g_array_index (moves, LgMove, i).to; twins[*to] != LG_NO_ID;)
      *to = twins[*to];
  return TRUE;
}
