/* Ordinals number a parent's rows from 1, active ones first. A rank that was sent is the place that
 * the row asks for, and the others fill the rest in the order they had. So the same extract gives
 * the same ranks again. Any change to one row ranks its siblings again. */
#include "job/related/lg-related-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  guint32 family; /* the value that names its parent */
  gboolean active;
  gboolean asks; /* for its place */
  gint64 place;  /* its ordinal so far */
  gint64 stored_place;
  gint64 rowid;
  guint32 values;
  guint32 position; /* of its change, or LG_NO_ID */
  guint32 key;
} Sibling;

gboolean
lg_load_has_ordinal (const LgLoad *load, const GArray *columns)
{
  for (guint i = 0; i < columns->len; i++)
    if (lg_table_get_column (load->table, lg_columns_get (columns, i))->ordinal)
      return TRUE;
  return FALSE;
}

static GArray *
gather_siblings (LgLoad *load, GError **error)
{
  const LgLink *link = load->related.parent_link;
  const GArray *changes = load->changes->changes;
  g_autoptr (GArray) siblings = g_array_new (FALSE, FALSE, sizeof (Sibling));
  g_autofree guint8 *touched = g_new0 (guint8, lg_key_set_get_size (link->values->values) + 1);
  g_autofree guint8 *bystanders = g_new0 (guint8, load->n_stored + 1);

  for (guint32 i = 0; i < changes->len; i++)
    {
      const LgChange *change = &g_array_index (changes, LgChange, i);
      guint32 before = lg_link_get_value (link, change, TRUE);
      Sibling sibling = { .family = lg_link_get_value (link, change, FALSE),
                          .rowid = change->rowid,
                          .values = change->new_values,
                          .position = i,
                          .key = lg_load_get_key_id (load, change->index) };

      if (before != LG_NO_ID)
        touched[before] = TRUE;
      if (sibling.family == LG_NO_ID)
        continue;
      touched[sibling.family] = TRUE;
      g_array_append_val (siblings, sibling);
    }
  for (guint32 stored = 0; stored < load->n_stored; stored++)
    bystanders[stored] =
        link->values->stored_ids[stored] != LG_NO_ID && touched[link->values->stored_ids[stored]];
  for (guint32 i = 0; i < changes->len; i++)
    if (g_array_index (changes, LgChange, i).kind != LG_CHANGE_ADDED)
      bystanders[lg_load_get_key_id (load, g_array_index (changes, LgChange, i).index)] = FALSE;

  if (!lg_load_fetch_stored (load, bystanders, error))
    return NULL;
  for (guint32 stored = 0; stored < load->n_stored; stored++)
    if (bystanders[stored])
      {
        Sibling sibling = { .family = link->values->stored_ids[stored],
                            .rowid = load->stored->rowids[stored],
                            .values = load->pass.old_values[stored],
                            .position = LG_NO_ID,
                            .key = stored };

        g_array_append_val (siblings, sibling);
      }
  return g_steal_pointer (&siblings);
}

static gint64
read_place (LgCell cell)
{
  gint64 place;

  return cell.text != NULL && lg_number_to_int64 (cell, &place) ? place : G_MAXINT64;
}

static void
read_siblings (LgLoad *load, guint column, const LgPredicate *active_when, GArray *siblings)
{
  g_autofree LgCell *cells = g_new (LgCell, load->n_columns);

  for (guint i = 0; i < siblings->len; i++)
    {
      Sibling *sibling = &g_array_index (siblings, Sibling, i);

      lg_row_list_get (load->changes->rows, sibling->values, cells);
      sibling->active =
          active_when == NULL
          || lg_predicate_holds (active_when, cells, load->n_columns, load->arena, NULL);
      sibling->place = read_place (cells[column]);
      sibling->asks = cells[column].text != NULL && lg_load_was_sent (load, sibling->key, column);
      sibling->stored_place = G_MAXINT64;
      if (sibling->key < load->n_stored)
        {
          lg_row_list_get (load->changes->rows, load->pass.old_values[sibling->key], cells);
          sibling->stored_place = read_place (cells[column]);
        }
      lg_arena_reset (load->arena);
    }
}

static int
compare_siblings (gconstpointer first, gconstpointer second)
{
  const Sibling *a = first, *b = second;

  if (a->family != b->family)
    return a->family < b->family ? -1 : 1;
  if (a->active != b->active)
    return a->active ? -1 : 1;
  if (a->asks != b->asks)
    return a->asks ? -1 : 1;
  if (a->place != b->place)
    return a->place < b->place ? -1 : 1;
  if (a->stored_place != b->stored_place)
    return a->stored_place < b->stored_place ? -1 : 1;
  return (a->rowid > b->rowid) - (a->rowid < b->rowid);
}

/* Returns: (transfer full): the @sorted siblings in the order of their new ranks. */
static GArray *
interleave (const GArray *sorted)
{
  const Sibling *all = (const Sibling *) (gconstpointer) sorted->data;
  GArray *ranked = g_array_sized_new (FALSE, FALSE, sizeof (Sibling), sorted->len);
  gint64 place = 1;

  for (guint first = 0, end; first < sorted->len; first = end)
    {
      guint asking = first, end_of_asking = first, other;

      if (first > 0 && all[first - 1].family != all[first].family)
        place = 1;
      for (end = first; end < sorted->len && all[end].family == all[first].family
                        && all[end].active == all[first].active;
           end++)
        end_of_asking += all[end].asks;
      for (other = end_of_asking; asking < end_of_asking || other < end; place++)
        {
          gboolean is_its_turn =
              asking < end_of_asking && (other == end || all[asking].place <= place);

          g_array_append_vals (ranked, &all[is_its_turn ? asking++ : other++], 1);
        }
    }
  return ranked;
}

static gboolean
renumber (LgLoad *load, guint column, const GArray *siblings, GError **error)
{
  LgChangeSet *set = load->changes;
  g_autoptr (LgRowList) edited = lg_row_list_new (load->n_columns);
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree LgCell *cells = g_new (LgCell, load->n_columns);
  gint64 place = 0;

  g_ptr_array_add (
      set->causes,
      g_strdup_printf (_ ("Another row of its parent changed, so “%s” was ranked again."),
                       lg_load_get_column_name (load, column)));
  for (guint i = 0; i < siblings->len; i++)
    {
      const Sibling *sibling = &g_array_index (siblings, Sibling, i);
      guint32 position = sibling->position != LG_NO_ID ? sibling->position : set->changes->len;

      place = i > 0 && sibling[-1].family == sibling->family ? place + 1 : 1;
      if (place == sibling->place)
        continue;
      if (sibling->position == LG_NO_ID)
        {
          LgChange change = { sibling->rowid,       lg_load_index_of_stored (load, sibling->key),
                              sibling->values,      sibling->values,
                              set->causes->len - 1, LG_CHANGE_UPDATED };

          g_array_append_val (set->changes, change);
        }
      lg_row_list_get (set->rows, sibling->values, cells);
      cells[column] = lg_number_from_int64 (place, load->arena);
      lg_row_list_append (edited, cells);
      g_array_append_val (positions, position);
      lg_arena_reset (load->arena);
    }
  return lg_change_set_replace_values (set, positions, edited, error);
}

static gboolean
rank_column (LgLoad *load, guint column, GError **error)
{
  const LgCondition *condition = lg_table_get_column (load->table, column)->active_when;
  g_autoptr (LgPredicate) active_when = NULL;
  g_autoptr (GArray) siblings = NULL;
  g_autoptr (GArray) ranked = NULL;

  if (condition != NULL
      && (active_when = lg_predicate_compile (condition, load->table, load->job->now, error))
             == NULL)
    return FALSE;
  if (!lg_column_index_read_stored (load->related.parent_link->values, load, error)
      || (siblings = gather_siblings (load, error)) == NULL)
    return FALSE;
  read_siblings (load, column, active_when, siblings);
  g_array_sort (siblings, compare_siblings);
  ranked = interleave (siblings);
  return renumber (load, column, ranked, error);
}

gboolean
lg_load_rank_ordinals (LgLoad *load, GError **error)
{
  for (guint i = 0; i < load->n_columns && load->related.parent_link != NULL; i++)
    {
      if (!lg_table_get_column (load->table, i)->ordinal || load->changes->changes->len == 0)
        continue;
      if (!rank_column (load, i, error))
        return FALSE;
      lg_change_set_drop_empty_updates (load->changes);
    }
  return TRUE;
}
