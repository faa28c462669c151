#include "model/fixes/lg-variant-groups.h"

#include "model/kinds/lg-whole-checks.h"
#include "value/lg-near-names.h"

#define ROWS_PER_CANCEL_CHECK 4096

typedef struct
{
  guint32 id;
  gint64 count;
} Tally;

static void
clear_variant (gpointer variant)
{
  g_free (((LgSpellingVariant *) variant)->text);
}

static void
group_free (gpointer data)
{
  LgVariantGroup *group = data;

  g_free (group->name);
  g_array_unref (group->variants);
  g_free (group);
}

static int
compare_tallies (gconstpointer a, gconstpointer b)
{
  const Tally *first = a, *second = b;

  return (first->count < second->count) - (first->count > second->count);
}

static int
compare_groups (gconstpointer a, gconstpointer b)
{
  const LgVariantGroup *first = *(LgVariantGroup *const *) a;
  const LgVariantGroup *second = *(LgVariantGroup *const *) b;

  return (first->count < second->count) - (first->count > second->count);
}

static gint64
pair_ids (guint32 a, guint32 b)
{
  return (gint64) ((guint64) MIN (a, b) << 32 | MAX (a, b));
}

static gboolean
are_apart (guint32 earlier, guint32 later, gpointer pairs)
{
  return g_hash_table_contains (pairs, &(gint64){ pair_ids (earlier, later) });
}

static GHashTable *
list_dismissed (const LgTable *table, const char *column, const LgKeySet *names)
{
  GHashTable *pairs = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  for (guint c = 0; c < table->checks->len; c++)
    {
      const LgCheck *check = table->checks->pdata[c];
      const LgNearDuplicatesCheck *near =
          check->kind == &lg_near_duplicates_check ? LG_NEAR_DUPLICATES_CHECK (check) : NULL;

      if (near == NULL || near->columns->len != 1 || !g_str_equal (near->columns->pdata[0], column))
        continue;
      for (guint i = 0; i < near->dismissed->len; i++)
        {
          const LgDismissedPair *pair = near->dismissed->pdata[i];
          gint64 ids = pair_ids (lg_key_set_find (names, lg_cell_from_string (pair->one)),
                                 lg_key_set_find (names, lg_cell_from_string (pair->other)));

          g_hash_table_add (pairs, g_memdup2 (&ids, sizeof ids));
        }
    }
  return pairs;
}

static void
add_variant (LgVariantGroup *group, LgCell text, gint64 count, gboolean is_doubtful)
{
  LgSpellingVariant variant = { lg_cell_dup_string (text), count, is_doubtful, !is_doubtful };

  g_array_append_val (group->variants, variant);
  group->count += count;
}

/* Returns: (transfer full): the signs that may carry a value's meaning, as in A+, C# and -15. */
static char *
dup_signs (LgCell name)
{
  GString *signs = g_string_new (NULL);

  for (const char *p = name.text, *end = p + name.len; p < end; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      GUnicodeType type = g_unichar_type (c);

      if (type == G_UNICODE_MATH_SYMBOL || type == G_UNICODE_CURRENCY_SYMBOL || c == '#' || c == '%'
          || (c == '-' && (p == name.text || p + 1 == end)))
        g_string_append_unichar (signs, c);
    }
  return g_string_free (signs, FALSE);
}

static gboolean
signs_differ (const LgVariantGroup *group, LgCell name)
{
  g_autofree char *usual = dup_signs (lg_cell_from_string (group->name));
  g_autofree char *own = dup_signs (name);

  return !g_str_equal (usual, own);
}

/* @names are in the order of @tallies, commonest first, so a group starts with its commonest. */
static GPtrArray *
make_groups (const LgKeySet *names, const Tally *tallies, GHashTable *dismissed)
{
  guint32 n_names = lg_key_set_get_size (names);
  GPtrArray *groups = g_ptr_array_new_with_free_func (group_free);
  g_autofree LgNearName *near = lg_near_names_find (names, are_apart, dismissed);
  g_autofree LgVariantGroup **group_of = g_new0 (LgVariantGroup *, n_names);

  for (guint32 id = 0; id < n_names; id++)
    {
      guint32 earlier = near[id].earlier;

      if (earlier == LG_NO_ID)
        continue;
      if (group_of[earlier] == NULL)
        {
          LgVariantGroup *group = group_of[earlier] = g_new0 (LgVariantGroup, 1);

          group->name = lg_cell_dup_string (lg_key_set_get (names, earlier));
          group->variants = g_array_new (FALSE, FALSE, sizeof (LgSpellingVariant));
          g_array_set_clear_func (group->variants, clear_variant);
          add_variant (group, lg_key_set_get (names, earlier), tallies[earlier].count, FALSE);
          g_ptr_array_add (groups, group);
        }
      else if (near[earlier].earlier != LG_NO_ID)
        near[id].nearness = MAX (near[id].nearness, near[earlier].nearness);
      group_of[id] = group_of[earlier];
      add_variant (group_of[id], lg_key_set_get (names, id), tallies[id].count,
                   near[id].nearness > LG_NEAR_SPELLING
                       || signs_differ (group_of[id], lg_key_set_get (names, id)));
    }
  g_ptr_array_sort (groups, compare_groups);
  return groups;
}

GPtrArray *
lg_variant_groups_find (const LgTable *table, const char *column, const LgListing *rows,
                        guint listed, GCancellable *cancellable, GError **error)
{
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (rows));
  g_autoptr (LgKeySet) seen = lg_key_set_new (0);
  g_autoptr (LgKeySet) names = lg_key_set_new (0);
  g_autoptr (GArray) tallies = g_array_new (FALSE, FALSE, sizeof (Tally));
  g_autoptr (GHashTable) dismissed = NULL;

  for (guint32 row = 0; row < lg_listing_get_n_rows (rows); row++)
    {
      guint32 id;

      if (row % ROWS_PER_CANCEL_CHECK == 0
          && g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      lg_listing_get_row (rows, row, cells);
      if ((id = lg_key_set_add (seen, cells[listed])) == LG_NO_ID)
        continue;
      if (id == tallies->len)
        g_array_append_vals (tallies, &(Tally){ id }, 1);
      g_array_index (tallies, Tally, id).count++;
    }
  g_array_sort (tallies, compare_tallies);
  for (guint i = 0; i < tallies->len; i++)
    lg_key_set_add (names, lg_key_set_get (seen, g_array_index (tallies, Tally, i).id));
  dismissed = list_dismissed (table, column, names);
  return make_groups (names, (const Tally *) (gconstpointer) tallies->data, dismissed);
}

static gboolean
is_changed (const LgVariantGroup *group, const LgSpellingVariant *variant)
{
  return variant->is_merged && g_strcmp0 (variant->text, group->name) != 0;
}

gint64
lg_variant_groups_count_cells (const GPtrArray *groups)
{
  gint64 count = 0;

  for (guint g = 0; g < groups->len; g++)
    {
      const LgVariantGroup *group = groups->pdata[g];

      for (guint i = 0; i < group->variants->len; i++)
        if (is_changed (group, &g_array_index (group->variants, LgSpellingVariant, i)))
          count += g_array_index (group->variants, LgSpellingVariant, i).count;
    }
  return count;
}

LgFix *
lg_variant_group_make_fix (const LgVariantGroup *group, const char *column)
{
  g_autoptr (LgFix) fix = lg_fix_new (&lg_value_fix, column);
  LgCell name = lg_text_trim (lg_cell_from_string (group->name != NULL ? group->name : ""));

  fix->to = name.len > 0 ? lg_cell_dup_string (name) : NULL;
  for (guint i = 0; i < group->variants->len; i++)
    {
      const LgSpellingVariant *variant = &g_array_index (group->variants, LgSpellingVariant, i);

      if (is_changed (group, variant))
        g_ptr_array_add (fix->values, g_strdup (variant->text));
    }
  return fix->values->len > 0 ? g_steal_pointer (&fix) : NULL;
}
