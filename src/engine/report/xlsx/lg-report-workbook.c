/* A job as a workbook: a summary, the findings, their counts, then the changes. */
#include <glib/gi18n-lib.h>

#include "report/lg-report-private.h"
#include "report/lg-summary.h"
#include "report/xlsx/lg-xlsx-private.h"
#include "model/results/lg-verdict.h"

typedef struct
{
  LgXlsx *workbook;
  LgArena *arena; /* for one row */
  GError **error;
} Book;

/* A sheet with rows from each table. */
typedef struct
{
  const char *name; /* marked with N_(), as the titles are */
  const char *titles[13];
  guint widths[12];
  gboolean (*is_wanted) (const LgTableResult *table); /* NULL: always */
  gboolean (*add_rows) (Book *book, const LgTableResult *table);
} Part;

static LgXlsxCell
text (const char *value)
{
  return (LgXlsxCell){ .value = lg_cell_from_string (value) };
}

static LgXlsxCell
styled (const char *value, LgXlsxLook look)
{
  return (LgXlsxCell){ .value = lg_cell_from_string (value), .look = look };
}

static LgXlsxCell
number_if (Book *book, gint64 number, gboolean known)
{
  return (LgXlsxCell){ .value = known ? lg_number_from_int64 (number, book->arena) : LG_CELL_NULL,
                       .type = LG_TYPE_INTEGER };
}

static LgXlsxCell
number (Book *book, gint64 value)
{
  return number_if (book, value, TRUE);
}

static gboolean
add_cells (Book *book, const LgXlsxCell *cells, guint n_cells)
{
  gboolean added = lg_xlsx_add_row (book->workbook, cells, n_cells, book->error);

  lg_arena_reset (book->arena);
  return added;
}

#define ADD_ROW(book, ...)                                                                         \
  add_cells ((book), (const LgXlsxCell[]){ __VA_ARGS__ },                                          \
             sizeof ((const LgXlsxCell[]){ __VA_ARGS__ }) / sizeof (LgXlsxCell))

static gboolean
add_blank_row (Book *book)
{
  return add_cells (book, NULL, 0);
}

static gboolean
add_verdict (Book *book, const LgResult *result)
{
  g_auto (LgVerdictParts) verdict = lg_result_word_verdict_fixed (result);
  g_autoptr (GPtrArray) facts = lg_summary_list_facts (result);
  gboolean ok = ADD_ROW (book, styled (verdict.headline, LG_LOOK_TITLE))
                && (verdict.reason == NULL || ADD_ROW (book, text (verdict.reason)))
                && (verdict.override == NULL || ADD_ROW (book, text (verdict.override)))
                && (verdict.changes == NULL || ADD_ROW (book, text (verdict.changes)))
                && add_blank_row (book);

  for (guint i = 0; ok && i < facts->len; i += 2)
    ok = ADD_ROW (book, styled (facts->pdata[i], LG_LOOK_STRONG), text (facts->pdata[i + 1]));
  return ok && add_blank_row (book);
}

static gboolean
add_row_counts (Book *book, const LgResult *result)
{
  gboolean changes = result->has_changes;
  LgRowCounts total = lg_result_sum_rows (result);
  gboolean related = changes && total.derived + total.downloaded > 0;
  const char *const titles[] = { _ ("Table"),
                                 C_ ("count of rows", "Read"),
                                 _ ("Accepted"),
                                 _ ("Rejected"),
                                 _ ("Added"),
                                 _ ("Updated"),
                                 _ ("Unchanged"),
                                 _ ("Deleted"),
                                 _ ("Derived additions"),
                                 _ ("Derived updates"),
                                 _ ("Downloaded") };
  LgXlsxCell cells[G_N_ELEMENTS (titles)];
  gboolean ok;

  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    cells[i] = styled (titles[i], LG_LOOK_HEADER);
  ok = add_cells (book, cells, related ? G_N_ELEMENTS (titles) : changes ? 8 : 4);
  for (guint i = 0; ok && i < result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, i);
      const LgRowCounts *rows = &table->rows;

      ok = ADD_ROW (
          book, text (table->name), number (book, rows->read), number (book, rows->accepted),
          number (book, rows->rejected), number_if (book, rows->added, changes),
          number_if (book, rows->updated, changes), number_if (book, rows->unchanged, changes),
          number_if (book, rows->deleted, changes), number_if (book, rows->derived_added, related),
          number_if (book, rows->derived - rows->derived_added, related),
          number_if (book, rows->downloaded, related));
    }
  return ok && add_blank_row (book);
}

static gboolean
add_notes (Book *book, const LgResult *result)
{
  for (guint i = 0; i < result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, i);

      for (guint n = 0; n < table->notes->len; n++)
        if (!ADD_ROW (book, text (table->name), text (table->notes->pdata[n])))
          return FALSE;
    }
  return add_blank_row (book);
}

static gboolean
add_surprises (Book *book, const LgResult *result)
{
  gboolean ok = lg_result_count_surprises (result) == 0
                || ADD_ROW (book, styled (_ ("Surprises"), LG_LOOK_STRONG));

  for (guint i = 0; ok && i < result->tables->len; i++)
    {
      const LgTableResult *table = g_ptr_array_index (result->tables, i);

      for (guint n = 0; ok && n < table->surprises->len; n++)
        ok = ADD_ROW (book, styled (table->name, LG_LOOK_WARNING),
                      text (((const LgSurprise *) table->surprises->pdata[n])->message));
    }
  return ok && (lg_result_count_surprises (result) == 0 || add_blank_row (book));
}

static gboolean
add_summary (Book *book, const LgReportJobs *jobs)
{
  static const guint widths[] = { 24, 12, 12, 12, 12, 12, 12, 12 };
  LgXlsxSheet sheet = { .name = _ ("Summary"),
                        .n_columns = G_N_ELEMENTS (widths),
                        .widths = widths };
  gboolean ok = lg_xlsx_start_sheet (book->workbook, &sheet, book->error);

  for (guint i = 0; ok && i < jobs->n_results; i++)
    ok = add_verdict (book, jobs->results[i]) && add_row_counts (book, jobs->results[i])
         && add_surprises (book, jobs->results[i]) && add_notes (book, jobs->results[i]);
  return ok;
}

static gboolean
add_finding (Book *book, const LgFinding *finding)
{
  g_autofree char *key = finding->key != NULL ? lg_finding_dup_key_text (finding) : NULL;
  g_autofree char *context = finding->context != NULL ? lg_summary_dup_context (finding) : NULL;

  return ADD_ROW (book, text (finding->table), number_if (book, finding->row, finding->row != 0),
                  number_if (book, finding->line, finding->line != 0), text (key),
                  text (finding->rule), text (finding->column), text (finding->value),
                  text (finding->old_value), text (finding->message),
                  text (lg_finding_get_impact_label (finding)), text (finding->tag),
                  text (context));
}

static gboolean
add_findings (Book *book, const LgTableResult *table)
{
  guint32 size = table->findings != NULL ? lg_finding_list_get_size (table->findings) : 0;

  for (guint32 i = 0; i < size; i++)
    {
      LgFinding finding;

      lg_finding_list_get (table->findings, i, &finding);
      if (!add_finding (book, &finding))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_rule (Book *book, const LgTableResult *table, const LgRuleResult *rule)
{
  gboolean found = lg_summary_has_findings (rule);
  LgXlsxLook look = rule->status == LG_RULE_ERROR || (found && !lg_summary_is_mild (rule))
                        ? LG_LOOK_BAD
                    : found ? LG_LOOK_WARNING
                            : LG_LOOK_PLAIN;

  return ADD_ROW (book, text (table->name), text (rule->tag), text (rule->code),
                  text (lg_rule_result_get_title (rule)),
                  styled (_ (lg_rule_statuses[rule->status].label), look),
                  number_if (book, lg_summary_count_rows (rule), rule->status != LG_RULE_NOT_RUN),
                  number_if (book, rule->threshold, rule->threshold >= 0),
                  text (found ? lg_summary_get_consequence (rule) : NULL), text (rule->reason));
}

/* The rules with findings come first. */
static gboolean
add_rules (Book *book, const LgTableResult *table)
{
  for (int with_findings = TRUE; with_findings >= FALSE; with_findings--)
    for (guint i = 0; i < table->rules->len; i++)
      {
        const LgRuleResult *rule = g_ptr_array_index (table->rules, i);

        if (lg_summary_has_findings (rule) == with_findings && !add_rule (book, table, rule))
          return FALSE;
      }
  return TRUE;
}

static gboolean
has_groups (const LgTableResult *table)
{
  for (guint i = 0; i < table->rules->len; i++)
    if (((LgRuleResult *) g_ptr_array_index (table->rules, i))->groups->len > 0)
      return TRUE;
  return FALSE;
}

static gboolean
add_groups (Book *book, const LgTableResult *table)
{
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = g_ptr_array_index (table->rules, i);

      for (guint g = 0; g < rule->groups->len; g++)
        {
          const LgGroupCount *group = g_ptr_array_index (rule->groups, g);
          g_autofree char *columns = g_strjoinv (", ", rule->group_by);
          g_autofree char *values = g_strjoinv (", ", group->values);

          if (!ADD_ROW (book, text (table->name), text (rule->code), text (columns), text (values),
                        number (book, group->count)))
            return FALSE;
        }
    }
  return TRUE;
}

static gboolean
has_transitions (const LgTableResult *table)
{
  return table->changed_columns->len > 0;
}

static gboolean
add_transitions (Book *book, const LgTableResult *table)
{
  for (guint i = 0; i < table->changed_columns->len; i++)
    {
      const LgColumnChanges *changes = g_ptr_array_index (table->changed_columns, i);
      gint64 others = changes->changed_cells;

      for (guint t = 0; t < changes->transitions->len; t++)
        {
          const LgTransition *transition = g_ptr_array_index (changes->transitions, t);

          others -= transition->count;
          if (!ADD_ROW (book, text (table->name), text (changes->column),
                        text (transition->old_value), text (transition->new_value),
                        number (book, transition->count)))
            return FALSE;
        }
      if (others > 0
          && !ADD_ROW (book, text (table->name), text (changes->column),
                       styled (_ ("All others"), LG_LOOK_STRONG), text (NULL),
                       number (book, others)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
has_changes (const LgTableResult *table)
{
  return table->changes != NULL;
}

static char *
dup_key_text (const LgChangeSet *set, const LgCell *values)
{
  g_autofree LgCell *parts = g_new (LgCell, set->n_key);
  GString *key = g_string_new (NULL);

  for (guint i = 0; i < set->n_key; i++)
    parts[i] = lg_value_display (set->types[set->key[i]], values[set->key[i]]);
  lg_key_append_text (key, parts, set->n_key);
  return g_string_free (key, FALSE);
}

static LgXlsxCell
typed (LgType type, LgCell value)
{
  return (LgXlsxCell){ .value = lg_value_display (type, value), .type = type };
}

/* A row for each changed cell, and one for an added or deleted row. */
static gboolean
add_change (Book *book, const LgChangeSet *set, const LgChange *change, LgCell *before,
            LgCell *after)
{
  LgXlsxCell kind = text (_ (lg_change_kinds[change->kind].label));
  LgXlsxCell cause = text (change->cause != 0 ? set->causes->pdata[change->cause] : NULL);
  g_autofree char *key = NULL;

  if (change->old_values != LG_NO_ID)
    lg_row_list_get (set->rows, change->old_values, before);
  if (change->new_values != LG_NO_ID)
    lg_row_list_get (set->rows, change->new_values, after);
  key = dup_key_text (set, change->kind == LG_CHANGE_DELETED ? before : after);
  if (change->kind != LG_CHANGE_UPDATED)
    return ADD_ROW (book, text (set->table), text (key), kind, text (NULL), text (NULL),
                    text (NULL), cause);
  for (guint i = 0; i < set->n_columns; i++)
    if (!lg_cell_equal (before[i], after[i])
        && !ADD_ROW (book, text (set->table), text (key), kind, text (set->columns[i]),
                     typed (set->types[i], before[i]), typed (set->types[i], after[i]), cause))
      return FALSE;
  return TRUE;
}

static gboolean
add_changes (Book *book, const LgTableResult *table)
{
  const LgChangeSet *set = table->changes;
  g_autofree LgCell *before = g_new0 (LgCell, set->n_columns);
  g_autofree LgCell *after = g_new0 (LgCell, set->n_columns);

  for (guint i = 0; i < set->changes->len; i++)
    if (!add_change (book, set, &g_array_index (set->changes, LgChange, i), before, after))
      return FALSE;
  return TRUE;
}

static gboolean
has_sums (const LgTableResult *table)
{
  return table->sums->len > 0;
}

static gboolean
add_sums (Book *book, const LgTableResult *table)
{
  for (guint i = 0; i < table->sums->len; i++)
    {
      const LgColumnSum *sum = g_ptr_array_index (table->sums, i);

      if (!ADD_ROW (book, text (table->name), text (sum->column),
                    typed (LG_TYPE_DECIMAL, lg_cell_from_string (sum->accepted)),
                    typed (LG_TYPE_DECIMAL, lg_cell_from_string (sum->rejected))))
        return FALSE;
    }
  return TRUE;
}

static const Part parts[] = {
  { .name = N_ ("Findings"),
    .titles = { N_ ("Table"), N_ ("Row"), N_ ("Line"), N_ ("Key"), N_ ("Rule"), N_ ("Column"),
                N_ ("Value"), N_ ("Old value"), N_ ("Message"), N_ ("Consequence"), N_ ("Tag"),
                N_ ("Context") },
    .widths = { 14, 9, 9, 16, 24, 18, 22, 14, 70, 18, 16, 40 },
    .add_rows = add_findings },
  { .name = N_ ("Counts"),
    .titles = { N_ ("Table"), N_ ("Tag"), N_ ("Rule"), N_ ("Name"), N_ ("Status"), N_ ("Findings"),
                N_ ("Threshold"), N_ ("Consequence"), N_ ("Reason") },
    .widths = { 14, 18, 24, 44, 12, 12, 13, 18, 70 },
    .add_rows = add_rules },
  { .name = N_ ("Groups"),
    .titles = { N_ ("Table"), N_ ("Rule"), N_ ("Grouped by"), N_ ("Values"), N_ ("Findings") },
    .widths = { 14, 24, 24, 40, 12 },
    .is_wanted = has_groups,
    .add_rows = add_groups },
  { .name = N_ ("Transitions"),
    .titles = { N_ ("Table"), N_ ("Column"), N_ ("Old value"), N_ ("New value"), N_ ("Cells") },
    .widths = { 14, 20, 30, 30, 12 },
    .is_wanted = has_transitions,
    .add_rows = add_transitions },
  { .name = N_ ("Changes"),
    .titles = { N_ ("Table"), N_ ("Key"), N_ ("Change"), N_ ("Column"), N_ ("Old value"),
                N_ ("New value"), N_ ("Cause") },
    .widths = { 14, 18, 12, 20, 30, 30, 50 },
    .is_wanted = has_changes,
    .add_rows = add_changes },
  { .name = N_ ("Sums"),
    .titles = { N_ ("Table"), N_ ("Column"), N_ ("Accepted"), N_ ("Rejected") },
    .widths = { 14, 24, 22, 22 },
    .is_wanted = has_sums,
    .add_rows = add_sums },
};

static gboolean
add_part (Book *book, const Part *part, const LgReportJobs *jobs)
{
  const char *titles[G_N_ELEMENTS (part->titles)] = { NULL };
  LgXlsxSheet sheet = { .name = _ (part->name), .titles = titles, .widths = part->widths };
  gboolean started = FALSE;

  for (; part->titles[sheet.n_columns] != NULL; sheet.n_columns++)
    titles[sheet.n_columns] = _ (part->titles[sheet.n_columns]);
  for (guint job = 0; job < jobs->n_results; job++)
    for (guint i = 0; i < jobs->results[job]->tables->len; i++)
      {
        const LgTableResult *table = g_ptr_array_index (jobs->results[job]->tables, i);

        if (part->is_wanted != NULL && !part->is_wanted (table))
          continue;
        if (!started && !lg_xlsx_start_sheet (book->workbook, &sheet, book->error))
          return FALSE;
        started = TRUE;
        if (!part->add_rows (book, table))
          return FALSE;
      }
  return TRUE;
}

gboolean
lg_report_write_workbook (LgSink *zip, const LgReportJobs *jobs, GError **error)
{
  g_autoptr (LgXlsx) workbook = lg_xlsx_new (zip, LG_XLSX_MAX_ROWS);
  g_autoptr (LgArena) arena = lg_arena_new ();
  Book book = { .workbook = workbook, .arena = arena, .error = error };
  gboolean ok = add_summary (&book, jobs);

  for (gsize i = 0; ok && i < G_N_ELEMENTS (parts); i++)
    ok = add_part (&book, &parts[i], jobs);
  return ok && lg_xlsx_finish (workbook, error);
}
