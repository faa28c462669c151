#include "model/surprises/lg-delivery-private.h"

#define LONGEST_KEPT_VALUE 200

static LgFigures *
figures_new (const char *name, LgType type)
{
  LgFigures *figures = g_new0 (LgFigures, 1);

  figures->name = g_strdup (name);
  figures->type = type;
  figures->values = lg_key_set_new (0);
  figures->counts = g_array_new (FALSE, TRUE, sizeof (guint32));
  for (guint i = 0; i < LG_N_FIGURES; i++)
    figures->figures[i].value = NAN;
  return figures;
}

static void
figures_free (gpointer data)
{
  LgFigures *figures = data;

  g_free (figures->name);
  lg_key_set_free (figures->values);
  g_array_unref (figures->counts);
  g_clear_pointer (&figures->marks, g_array_unref);
  g_clear_pointer (&figures->percentiles, g_array_unref);
  g_free (figures->min);
  g_free (figures->max);
  g_free (figures->sum);
  g_free (figures);
}

static void
clear_total (gpointer data)
{
  LgGroupTotal *total = data;

  g_free (total->column);
  g_free (total->value);
  g_free (total->summed);
}

LgDelivery *
lg_delivery_new (void)
{
  LgDelivery *delivery = g_new0 (LgDelivery, 1);

  delivery->whole = figures_new ("", LG_TYPE_TEXT);
  delivery->columns = g_ptr_array_new_with_free_func (figures_free);
  delivery->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  delivery->totals = g_array_new (FALSE, FALSE, sizeof (LgGroupTotal));
  g_array_set_clear_func (delivery->totals, clear_total);
  g_hash_table_insert (delivery->by_name, delivery->whole->name, delivery->whole);
  return delivery;
}

void
lg_delivery_free (LgDelivery *delivery)
{
  if (delivery == NULL)
    return;
  g_free (delivery->file);
  g_free (delivery->day);
  g_free (delivery->fingerprint);
  g_hash_table_unref (delivery->by_name);
  figures_free (delivery->whole);
  g_ptr_array_unref (delivery->columns);
  g_array_unref (delivery->totals);
  g_free (delivery);
}

LgFigures *
lg_delivery_add_column (LgDelivery *delivery, const char *name, LgType type)
{
  LgFigures *figures = figures_new (name, type);

  g_ptr_array_add (delivery->columns, figures);
  g_hash_table_insert (delivery->by_name, figures->name, figures);
  return figures;
}

LgFigures *
lg_delivery_find_column (const LgDelivery *delivery, const char *name)
{
  return g_hash_table_lookup (delivery->by_name, name);
}

const char *
lg_delivery_get_label (const LgDelivery *delivery)
{
  if (delivery->file != NULL)
    return delivery->file;
  return delivery->day != NULL ? delivery->day : "";
}

LgFigure
lg_figure_find (const char *name)
{
  guint figure = 0;

  while (figure < LG_N_FIGURES && g_strcmp0 (lg_figure_infos[figure].name, name) != 0)
    figure++;
  return figure;
}

void
lg_figures_count_value (LgFigures *figures, LgCell value, guint32 count)
{
  guint32 id = lg_key_set_add (figures->values, value);

  if (id == figures->counts->len)
    g_array_append_val (figures->counts, count);
  else if (id != LG_NO_ID)
    g_array_index (figures->counts, guint32, id) += count;
}

guint32
lg_figures_get_count (const LgFigures *figures, LgCell value)
{
  guint32 id = lg_key_set_find (figures->values, value);

  return id != LG_NO_ID ? g_array_index (figures->counts, guint32, id) : 0;
}

static int
compare_counts (gconstpointer a, gconstpointer b, gpointer data)
{
  const LgFigures *figures = data;
  guint32 left = *(const guint32 *) a, right = *(const guint32 *) b;
  const guint32 *counts = &g_array_index (figures->counts, guint32, 0);

  if (counts[left] != counts[right])
    return counts[left] > counts[right] ? -1 : 1;
  return lg_value_compare (LG_TYPE_TEXT, lg_key_set_get (figures->values, left),
                           lg_key_set_get (figures->values, right));
}

GArray *
lg_figures_list_commonest (const LgFigures *figures)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint32));

  /* Values that never repeat, such as keys and names, say nothing about the next delivery. */
  double n_distinct = lg_figures_get (figures, LG_FIGURE_DISTINCT);
  gboolean is_list =
      n_distinct <= LG_VALUES_KEPT && 2 * n_distinct <= lg_figures_get (figures, LG_FIGURE_SAMPLED);

  for (guint32 id = 0; id < figures->counts->len; id++)
    if ((is_list || g_array_index (figures->counts, guint32, id) > 1)
        && lg_key_set_get (figures->values, id).len <= LONGEST_KEPT_VALUE)
      g_array_append_val (ids, id);
  g_array_sort_with_data (ids, compare_counts, (gpointer) figures);
  return g_array_set_size (ids, MIN (ids->len, LG_VALUES_KEPT));
}
