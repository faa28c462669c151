#include "exchange/many/lg-file-table.h"

#include <glib/gi18n-lib.h>

#include "model/results/lg-verdict.h"

typedef struct
{
  const char *table;
  const char *column;
  gboolean is_rejected;
} Sum;

static const LgResult *
get_result (const GPtrArray *checks, guint index)
{
  return ((const LgFileCheck *) checks->pdata[index])->result;
}

/* A column's rejected sum goes right after its accepted one. */
static void
add_sum (GArray *sums, Sum sum)
{
  guint place = sums->len;

  for (guint i = 0; i < sums->len; i++)
    {
      const Sum *known = &g_array_index (sums, Sum, i);

      if (!g_str_equal (known->table, sum.table) || !g_str_equal (known->column, sum.column))
        continue;
      if (known->is_rejected == sum.is_rejected)
        return;
      place = i + 1;
    }
  g_array_insert_val (sums, place, sum);
}

static GArray *
list_sums (const GPtrArray *checks)
{
  GArray *sums = g_array_new (FALSE, FALSE, sizeof (Sum));

  for (guint i = 0; i < checks->len; i++)
    for (guint t = 0; t < get_result (checks, i)->tables->len; t++)
      {
        const LgTableResult *table = get_result (checks, i)->tables->pdata[t];

        for (guint s = 0; s < table->sums->len; s++)
          {
            const LgColumnSum *sum = table->sums->pdata[s];

            add_sum (sums, (Sum){ table->name, sum->column, FALSE });
            if (!g_str_equal (sum->rejected, "0"))
              add_sum (sums, (Sum){ table->name, sum->column, TRUE });
          }
      }
  return sums;
}

static const char *
find_sum (const LgResult *result, const Sum *wanted)
{
  const LgTableResult *table = lg_result_find_table (result, wanted->table);

  for (guint i = 0; table != NULL && i < table->sums->len; i++)
    {
      const LgColumnSum *sum = table->sums->pdata[i];

      if (g_str_equal (sum->column, wanted->column))
        return wanted->is_rejected ? sum->rejected : sum->accepted;
    }
  return NULL;
}

static LgCell
write_target (const LgResult *result, LgArena *arena)
{
  const char *table =
      result->tables->len > 0 ? ((const LgTableResult *) result->tables->pdata[0])->name : NULL;

  return lg_cell_from_string (table != NULL && result->source != NULL ? lg_arena_printf (
                                  arena, _ ("%s, from source “%s”"), table, result->source)
                                                                      : table);
}

static void
append_row (LgRowList *rows, guint index, const LgFileCheck *check, const GArray *sums)
{
  const LgResult *result = check->result;
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autofree LgCell *cells = g_new0 (LgCell, lg_row_list_get_n_cells (rows));
  LgCell *rest = cells + LG_FILE_COLUMN_SURPRISES + 1;
  const char *status = _ (lg_result_get_ending (result)->label);

  cells[LG_FILE_COLUMN_NUMBER] = lg_number_from_int64 (index + 1, arena);
  cells[LG_FILE_COLUMN_NAME] = lg_cell_from_string (check->name);
  cells[LG_FILE_COLUMN_VERDICT] = lg_cell_from_string (
      result->saved ? lg_arena_printf (arena, _ ("%s, loaded"), status) : status);
  if (result->tables->len > 0)
    {
      LgRowCounts counts = lg_result_sum_rows (result);

      cells[LG_FILE_COLUMN_ROWS] = lg_number_from_int64 (counts.read, arena);
      cells[LG_FILE_COLUMN_REJECTED] = lg_number_from_int64 (counts.rejected, arena);
      cells[LG_FILE_COLUMN_WARNINGS] =
          lg_number_from_int64 (lg_result_count_warnings (result), arena);
      cells[LG_FILE_COLUMN_SURPRISES] =
          lg_number_from_int64 (lg_result_count_surprises (result), arena);
    }
  for (guint i = 0; i < sums->len; i++)
    *rest++ = lg_cell_from_string (find_sum (result, &g_array_index (sums, Sum, i)));
  *rest = write_target (result, arena);
  lg_row_list_append (rows, cells);
}

LgListing *
lg_file_checks_list (const GPtrArray *checks)
{
  static const struct
  {
    const char *title;
    LgType type;
  } first[] = {
    [LG_FILE_COLUMN_NUMBER] = { N_ ("No."), LG_TYPE_INTEGER },
    [LG_FILE_COLUMN_NAME] = { N_ ("File"), LG_TYPE_TEXT },
    [LG_FILE_COLUMN_VERDICT] = { N_ ("Verdict"), LG_TYPE_TEXT },
    [LG_FILE_COLUMN_ROWS] = { N_ ("Rows"), LG_TYPE_INTEGER },
    [LG_FILE_COLUMN_REJECTED] = { N_ ("Rejected"), LG_TYPE_INTEGER },
    [LG_FILE_COLUMN_WARNINGS] = { N_ ("Warnings"), LG_TYPE_INTEGER },
    [LG_FILE_COLUMN_SURPRISES] = { N_ ("Surprises"), LG_TYPE_INTEGER },
  };
  g_autoptr (GArray) sums = list_sums (checks);
  g_autoptr (GPtrArray) titles = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autofree LgType *types = g_new0 (LgType, G_N_ELEMENTS (first) + sums->len + 1);
  g_autoptr (LgRowList) rows = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (first); i++)
    {
      types[i] = first[i].type;
      g_ptr_array_add (titles, g_strdup (_ (first[i].title)));
    }
  for (guint i = 0; i < sums->len; i++)
    {
      const Sum *sum = &g_array_index (sums, Sum, i);

      types[titles->len] = LG_TYPE_DECIMAL;
      g_ptr_array_add (
          titles,
          g_strdup_printf (sum->is_rejected ? _ ("%s rejected") : _ ("%s accepted"), sum->column));
    }
  g_ptr_array_add (titles, g_strdup (_ ("Checked As")));
  rows = lg_row_list_new (titles->len);
  for (guint i = 0; i < checks->len; i++)
    append_row (rows, i, checks->pdata[i], sums);
  /* A line for each file is too little to spill to disk. */
  lg_row_list_seal (rows, NULL);
  return lg_listing_new_for_rows ((const char *const *) titles->pdata, types, rows);
}

LgStatus
lg_file_checks_get_status (const GPtrArray *checks)
{
  LgStatus worst = LG_STATUS_PASSED;

  for (guint i = 0; i < checks->len; i++)
    worst = MAX (worst, get_result (checks, i)->status);
  return worst;
}

char *
lg_file_checks_dup_verdict (const GPtrArray *checks)
{
  guint counts[LG_STATUS_FAILED + 1] = { 0 };
  guint n_stopped = 0, n_surprising = 0;
  GString *verdict = g_string_new (NULL);

  for (guint i = 0; i < checks->len; i++)
    {
      counts[get_result (checks, i)->status]++;
      n_stopped += lg_result_was_stopped (get_result (checks, i));
      n_surprising += lg_result_count_surprises (get_result (checks, i)) > 0;
    }
  g_string_printf (verdict, _ ("Files passed: %u, partial: %u, stopped: %u, failed: %u."),
                   counts[LG_STATUS_PASSED], counts[LG_STATUS_PARTIAL], n_stopped,
                   counts[LG_STATUS_SKIPPED] + counts[LG_STATUS_FAILED] - n_stopped);
  if (n_surprising > 0)
    g_string_append_printf (g_string_append_c (verdict, ' '),
                            g_dngettext (GETTEXT_PACKAGE, "%u file has surprises.",
                                         "%u files have surprises.", n_surprising),
                            n_surprising);
  return g_string_free (verdict, FALSE);
}
