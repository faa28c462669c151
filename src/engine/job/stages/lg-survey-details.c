/* What a sample would get wrong in a profile: the least and greatest value of each typed column,
 * and the totals of the first decimal columns by each text column that has few values. */
#include "job/stages/lg-noticing-private.h"

#include "value/types/lg-rank.h"

#define MOST_SUMMED 3u
#define MOST_GROUPS 250u
#define MOST_GROUPED_COLUMNS 40u

typedef struct
{
  guint column;
  LgKeySet *values;                            /* NULL once they are too many */
  double totals[MOST_GROUPS + 1][MOST_SUMMED]; /* the last is of null */
} Grouping;

struct _LgSurveyDetails
{
  const LgLoad *load;
  char **least, **greatest; /* per column */
  guint summed[MOST_SUMMED];
  guint n_summed;
  GArray *groupings;
};

typedef struct
{
  LgCell *least, *greatest;
  double (*amounts)[MOST_SUMMED];
  LgCell **values; /* before any impact */
  guint32 *ids;    /* room for each row's group */
} Seen;

static LgType
get_type (const LgLoad *load, guint column)
{
  return lg_table_get_column (load->table, column)->type;
}

static gboolean
is_attribute (const LgLoad *load, guint column, LgType type)
{
  return load->binding.brought[column] && get_type (load, column) == type
         && !(load->plan->key->len == 1 && lg_columns_contain (load->plan->key, column));
}

LgSurveyDetails *
lg_survey_details_new (const LgLoad *load)
{
  LgSurveyDetails *details = g_new0 (LgSurveyDetails, 1);

  details->load = load;
  details->least = g_new0 (char *, load->n_columns);
  details->greatest = g_new0 (char *, load->n_columns);
  details->groupings = g_array_new (FALSE, TRUE, sizeof (Grouping));
  for (guint i = 0; i < load->n_columns && details->n_summed < MOST_SUMMED; i++)
    if (is_attribute (load, i, LG_TYPE_DECIMAL))
      details->summed[details->n_summed++] = i;
  for (guint i = 0; i < load->n_columns && details->n_summed > 0; i++)
    if (is_attribute (load, i, LG_TYPE_TEXT) && details->groupings->len < MOST_GROUPED_COLUMNS)
      g_array_append_vals (details->groupings, &(Grouping){ i, lg_key_set_new (MOST_GROUPS) }, 1);
  return details;
}

void
lg_survey_details_free (LgSurveyDetails *details)
{
  for (guint i = 0; i < details->load->n_columns; i++)
    {
      g_free (details->least[i]);
      g_free (details->greatest[i]);
    }
  for (guint i = 0; i < details->groupings->len; i++)
    g_clear_pointer (&g_array_index (details->groupings, Grouping, i).values, lg_key_set_free);
  g_free (details->least);
  g_free (details->greatest);
  g_array_unref (details->groupings);
  g_free (details);
}

static void
find_range (const LgScanner *scanner, guint column, LgCell *least, LgCell *greatest)
{
  LgType type = get_type (scanner->load, column);
  const LgCell *values = scanner->rows.values[column];
  guint64 lowest = G_MAXUINT64, highest = 0;

  for (guint row = 0, n_rows = scanner->rows.n_rows; row < n_rows; row++)
    {
      guint64 rank;

      if (values[row].text == NULL || (scanner->flags[row] & LG_ROW_BROKEN))
        continue;
      rank = lg_value_get_rank (type, values[row]);
      if (rank > highest || greatest->text == NULL
          || (rank == highest && lg_value_compare (type, values[row], *greatest) > 0))
        *greatest = values[row], highest = rank;
      if (rank < lowest || least->text == NULL
          || (rank == lowest && lg_value_compare (type, values[row], *least) < 0))
        *least = values[row], lowest = rank;
    }
}

gpointer
lg_survey_details_see (const LgSurveyDetails *details, LgScanner *scanner)
{
  const LgLoad *load = details->load;
  const LgValues *rows = &scanner->rows;
  Seen *seen = lg_arena_array (rows->arena, Seen, 1);

  seen->least = lg_arena_array (rows->arena, LgCell, load->n_columns);
  seen->greatest = lg_arena_array (rows->arena, LgCell, load->n_columns);
  seen->values = lg_arena_array (rows->arena, LgCell *, load->n_columns);
  seen->ids = lg_arena_array (rows->arena, guint32, rows->n_rows);
  seen->amounts = lg_arena_alloc (rows->arena, sizeof *seen->amounts * rows->n_rows);
  for (guint column = 0; column < load->n_columns; column++)
    {
      seen->values[column] = rows->values[column];
      seen->least[column] = seen->greatest[column] = LG_CELL_NULL;
      if (load->binding.brought[column] && get_type (load, column) != LG_TYPE_TEXT
          && get_type (load, column) != LG_TYPE_BOOLEAN)
        find_range (scanner, column, &seen->least[column], &seen->greatest[column]);
    }
  for (guint i = 0; i < details->n_summed; i++)
    for (guint row = 0; row < rows->n_rows; row++)
      {
        double amount =
            lg_value_get_position (LG_TYPE_DECIMAL, rows->values[details->summed[i]][row]);

        seen->amounts[row][i] = isnan (amount) ? 0 : amount;
      }
  return seen;
}

static void
add_to_groups (Grouping *grouping, guint n_summed, const LgScanner *scanner, const Seen *seen)
{
  const LgCell *values = seen->values[grouping->column];
  guint n_rows = scanner->rows.n_rows;

  for (guint row = 0; row < n_rows;)
    {
      guint end = row;

      /* A broken record, which is rare, ends a run of rows and is left out. */
      while (end < n_rows && !(scanner->flags[end] & LG_ROW_BROKEN))
        end++;
      lg_key_set_add_many (grouping->values, values + row, end - row, seen->ids + row);
      if (lg_key_set_get_size (grouping->values) > MOST_GROUPS)
        {
          g_clear_pointer (&grouping->values, lg_key_set_free);
          return;
        }
      for (; row < end; row++)
        for (guint i = 0; i < n_summed; i++)
          grouping->totals[MIN (seen->ids[row], MOST_GROUPS)][i] += seen->amounts[row][i];
      row++;
    }
}

void
lg_survey_details_merge (LgSurveyDetails *details, const LgScanner *scanner, gconstpointer data)
{
  const Seen *seen = data;

  for (guint i = 0; i < details->load->n_columns; i++)
    {
      lg_value_keep_extreme (&details->least[i], get_type (details->load, i), seen->least[i], -1);
      lg_value_keep_extreme (&details->greatest[i], get_type (details->load, i), seen->greatest[i],
                             1);
    }
  for (guint i = 0; i < details->groupings->len; i++)
    if (g_array_index (details->groupings, Grouping, i).values != NULL)
      add_to_groups (&g_array_index (details->groupings, Grouping, i), details->n_summed, scanner,
                     seen);
}

static void
list_totals (const LgSurveyDetails *details, const Grouping *grouping, GArray *totals)
{
  guint n_values = lg_key_set_get_size (grouping->values);

  for (guint id = 0; id <= n_values; id++)
    for (guint i = 0; i < details->n_summed; i++)
      {
        LgGroupTotal total = { .total = grouping->totals[id < n_values ? id : MOST_GROUPS][i] };

        if (total.total == 0)
          continue;
        total.column = g_strdup (lg_load_get_column_name (details->load, grouping->column));
        total.summed = g_strdup (lg_load_get_column_name (details->load, details->summed[i]));
        total.value = id < n_values ? lg_cell_dup_string (lg_key_set_get (grouping->values, id))
                                    : g_strdup ("");
        g_array_append_val (totals, total);
      }
}

void
lg_survey_details_finish (const LgSurveyDetails *details, LgDelivery *delivery)
{
  for (guint i = 0; i < details->load->n_columns; i++)
    if (details->least[i] != NULL)
      {
        LgFigures *figures =
            lg_delivery_find_column (delivery, lg_load_get_column_name (details->load, i));

        figures->min = g_strdup (details->least[i]);
        figures->max = g_strdup (details->greatest[i]);
      }

  /* A column whose values hardly repeat makes no groups. */
  for (guint i = 0; i < details->groupings->len; i++)
    {
      const Grouping *grouping = &g_array_index (details->groupings, Grouping, i);

      if (grouping->values != NULL
          && 2.0 * lg_key_set_get_size (grouping->values) <= lg_delivery_get_rows (delivery))
        list_totals (details, grouping, delivery->totals);
    }
}
