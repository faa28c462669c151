/* Finding the waiver that covers a finding. */
#include "rules/lg-waiver-index-private.h"

#include "model/lg-column-spelling.h"

/* @key is packed. Either may be null, for any. */
static GBytes *
name_case (LgCell key, LgCell value)
{
  const LgCell parts[] = { key, value };
  char *packed = g_malloc (lg_row_measure (parts, G_N_ELEMENTS (parts)));

  return g_bytes_new_take (packed, lg_row_pack (parts, G_N_ELEMENTS (parts), packed));
}

/* Returns: the canonical value of @text in @column, or null if it has none. */
static LgCell
read_value (LgPlan *plan, const LgColumn *column, const char *text)
{
  LgSpelling of_cells = lg_column_get_spelling (column, plan->table, plan->now);
  LgSpelling of_values = lg_spelling_for_values (&of_cells);
  LgCell cell = lg_cell_from_string (text), value;

  return lg_spelling_parse (&of_cells, cell, plan->arena, &value) == LG_PROBLEM_NONE
                 || lg_spelling_parse (&of_values, cell, plan->arena, &value) == LG_PROBLEM_NONE
             ? value
             : LG_CELL_NULL;
}

/* A key is written as findings give it, and so never in the extract's spelling. */
static LgCell
pack_key (LgPlan *plan, const LgWaiver *waiver)
{
  LgCell *parts = lg_arena_array (plan->arena, LgCell, plan->key->len);

  for (guint i = 0; i < plan->key->len; i++)
    {
      LgType type = lg_table_get_column (plan->table, lg_columns_get (plan->key, i))->type;

      parts[i] = lg_cell_from_string (waiver->key->pdata[i]);
      if (type != LG_TYPE_TEXT)
        lg_literal_resolve (waiver->key->pdata[i], type, plan->now, plan->arena, &parts[i], NULL);
    }
  return lg_key_pack (parts, plan->key->len, plan->arena);
}

static void
add_case (LgStep *step, LgCell key, LgCell value, const LgCover *cover)
{
  GBytes *name = name_case (key, value);
  const LgCover *earlier = g_hash_table_lookup (step->waivers, name);

  g_hash_table_insert (step->waivers, name,
                       (gpointer) (earlier != NULL && !earlier->has_ended ? earlier : cover));
}

static void
add_waiver (LgPlan *plan, LgStep *step, const LgWaiver *waiver)
{
  LgCover *cover = lg_arena_array (plan->arena, LgCover, 1);
  LgCell key = waiver->key->len > 0 ? pack_key (plan, waiver) : LG_CELL_NULL;
  LgCell value = LG_CELL_NULL;

  *cover = (LgCover){ waiver, lg_waiver_count_days_left (waiver, plan->now) < 0 };
  if (step->waivers == NULL)
    step->waivers =
        g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  add_case (step, key, lg_cell_from_string (waiver->value), cover);
  if (waiver->value != NULL && *waiver->value != '\0')
    value = read_value (plan, lg_table_get_column (plan->table, step->column), waiver->value);
  if (value.text != NULL)
    add_case (step, key, value, cover);
}

void
lg_plan_index_waivers (LgPlan *plan)
{
  const GPtrArray *waivers = plan->table->waivers;

  for (guint w = 0; w < waivers->len; w++)
    {
      const LgWaiver *waiver = waivers->pdata[w];

      if (!lg_waiver_check_fit (waiver, plan->table, NULL))
        continue;
      for (guint i = LG_N_FIXED_STEPS; i < plan->steps->len; i++)
        if (g_str_equal (lg_plan_get_step (plan, i)->info.code, waiver->rule))
          add_waiver (plan, plan->steps->pdata[i], waiver);
    }
}

const LgCover *
lg_step_find_cover (const LgStep *step, LgCell key, LgCell text, LgCell value)
{
  LgCell sent = text.text != NULL ? text : lg_cell_from_string ("");
  const LgCell cases[][2] = { { key, sent },
                              { key, value },
                              { key, LG_CELL_NULL },
                              { LG_CELL_NULL, sent },
                              { LG_CELL_NULL, value } };
  const LgCover *ended = NULL;

  for (gsize i = 0; step->waivers != NULL && i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) name = name_case (cases[i][0], cases[i][1]);
      const LgCover *cover = g_hash_table_lookup (step->waivers, name);

      if (cover != NULL && !cover->has_ended)
        return cover;
      if (ended == NULL)
        ended = cover;
    }
  return ended;
}
