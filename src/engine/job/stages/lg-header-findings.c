/* What is wrong with an extract's headers, once they are matched to columns. */
#include "job/stages/lg-stages-private.h"

#include <glib/gi18n-lib.h>

static void
judge_repeats (LgLoad *load)
{
  const LgStep *step = lg_load_get_step (load, LG_STEP_DUPLICATE_HEADER);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < load->result->headers->len; i++)
    {
      const LgMapping *mapping = load->result->headers->pdata[i];
      int column = lg_table_find_column (load->table, mapping->column);

      if (column >= 0 && load->binding.header_of[column] != (int) i)
        lg_load_record_whole (
            load, step, mapping->column, mapping->header,
            _ ("The headers “%s” and “%s” both give the column “%s”. Remove or rename one."),
            ((const LgMapping *) load->result->headers->pdata[load->binding.header_of[column]])
                ->header,
            mapping->header, mapping->column);
    }
  for (guint i = 0; i < load->result->unknown->len; i++)
    {
      const char *header = load->result->unknown->pdata[i];

      if (!g_hash_table_add (seen, lg_text_dup_header_key (header)))
        lg_load_record_whole (load, step, NULL, header,
                              _ ("The header “%s” is repeated. Remove, rename or ignore it."),
                              header);
    }
}

static gboolean
is_watched (const LgLoad *load, guint column)
{
  for (guint i = LG_N_FIXED_STEPS; i < load->plan->steps->len; i++)
    {
      const LgStep *step = lg_load_get_step (load, i);

      if (step->kind != LG_STEP_TYPE && step->info.enabled
          && lg_columns_contain (step->columns, column))
        return TRUE;
    }
  return FALSE;
}

static void
judge_missing_side (LgLoad *load)
{
  const LgStep *step = lg_load_get_step (load, LG_STEP_MISSING_KEY_COLUMN);
  const LgPolicy *policy = load->job->policy;

  if (load->tallies[step->index].result->count > 0)
    return;
  if (policy->takes_pairs)
    lg_load_record_whole (load, step, NULL, NULL,
                          _ ("The extract needs the headers “%s” and “%s”. Rename its columns so."),
                          policy->merges ? "loser" : "from", policy->merges ? "survivor" : "to");
  else
    lg_load_record_whole (
        load, step, NULL, NULL,
        _ ("The extract lacks “%s”, the source’s custom key. Check the header row, or the source."),
        load->result->input->custom_key->name);
}

static void
judge_missing (LgLoad *load, const char *name, const char *unknown)
{
  guint column = lg_table_find_column (load->table, name);

  if (lg_columns_contain (load->plan->key, column) && lg_load_needs_side (load))
    judge_missing_side (load);
  else if (lg_columns_contain (load->plan->key, column))
    lg_load_record_whole (
        load, lg_load_get_step (load, LG_STEP_MISSING_KEY_COLUMN), name, NULL,
        _ ("The extract lacks the key column “%s”. Map a header to it, or check the header row."),
        name);
  else if (!load->tallies[LG_STEP_MISSING_COLUMN].runs)
    return;
  else if (*unknown != '\0' && is_watched (load, column))
    lg_load_record_whole (load, lg_load_get_step (load, LG_STEP_RENAMED_COLUMN), name, NULL,
                          _ ("The extract lacks “%s” but has %s, so the column was probably "
                             "renamed. Map the header to it, or ignore the header."),
                          name, unknown);
  else
    lg_load_record_whole (load, lg_load_get_step (load, LG_STEP_MISSING_COLUMN), name, NULL,
                          _ ("The extract lacks “%s”. Stored rows keep their value."), name);
}

static void
judge_columns_exist (LgLoad *load, const LgStep *step)
{
  for (guint i = 0; i < step->columns->len; i++)
    {
      guint column = lg_columns_get (step->columns, i);
      const char *name = lg_load_get_column_name (load, column);

      if (!lg_load_has_come (load, column))
        lg_load_record (load, step,
                        &(LgFinding){ .index = LG_NO_ROW, .column = name, .value = name });
    }
}

void
lg_load_judge_headers (LgLoad *load)
{
  const LgLayout *layout = lg_reader_get_layout (load->reader);
  const GPtrArray *unknown = load->result->unknown;
  g_autoptr (GString) listed = g_string_new (NULL);

  for (guint i = 0; i < layout->notes->len; i++)
    lg_load_add_note (load, "%s", (const char *) layout->notes->pdata[i]);
  for (guint i = 0; i < load->binding.notes->len; i++)
    lg_load_add_note (load, "%s", (const char *) load->binding.notes->pdata[i]);

  /* A file with nothing in it is for the not_empty check to judge. */
  if (layout->n_columns == 0)
    return;
  if (lg_load_goes_by_position (load))
    lg_load_add_note (load, _ ("There is no header row, so cells are taken in the table’s order."));

  judge_repeats (load);
  if (lg_load_needs_side (load) && load->binding.side_header < 0)
    judge_missing_side (load);
  for (guint i = 0; i < MIN (unknown->len, 5); i++)
    g_string_append_printf (listed, i > 0 ? ", “%s”" : "“%s”", (const char *) unknown->pdata[i]);

  /* Without a key, nothing else would keep such rows from being added with no values. */
  if (load->plan->key->len == 0 && unknown->len == layout->n_columns
      && load->result->missing->len > 0)
    lg_load_record_whole (load, lg_load_get_step (load, LG_STEP_RENAMED_COLUMN), NULL, NULL,
                          _ ("No header is a column of “%s”. Map the headers to its columns or, if "
                             "the extract has none, set “header_row” to 0."),
                          load->table->name);
  for (guint i = 0; i < load->result->missing->len; i++)
    judge_missing (load, load->result->missing->pdata[i], listed->str);
  for (guint i = 0; i < unknown->len && load->tallies[LG_STEP_UNKNOWN_COLUMN].runs; i++)
    lg_load_record_whole (load, lg_load_get_step (load, LG_STEP_UNKNOWN_COLUMN), NULL,
                          unknown->pdata[i], _ ("“%s” is not a column of “%s”, and is not loaded."),
                          (const char *) unknown->pdata[i], load->table->name);
  for (guint i = 0; i < load->plan->steps->len; i++)
    if (lg_load_get_running_step (load, i, LG_STEP_COLUMNS_EXIST) != NULL)
      judge_columns_exist (load, lg_load_get_step (load, i));
}
