#include <glib/gi18n-lib.h>

#include "read/workbook/lg-sheet-texts.h"
#include "report/lg-report.h"
#include "report/lg-summary.h"
#include "report/xlsx/lg-supplier-private.h"
#include "value/types/lg-figures.h"

#define TEXT(text)                                                                                 \
  {                                                                                                \
    .value = lg_cell_from_string (text)                                                            \
  }
#define STYLED(text, style)                                                                        \
  {                                                                                                \
    .value = lg_cell_from_string (text), .look = (style)                                           \
  }
#define ADD_ROW(workbook, error, ...)                                                              \
  lg_xlsx_add_row ((workbook), (const LgXlsxCell[]){ __VA_ARGS__ },                                \
                   sizeof ((const LgXlsxCell[]){ __VA_ARGS__ }) / sizeof (LgXlsxCell), (error))

gboolean
lg_supplier_column_is_named (const char *column, const char *named)
{
  gsize length = strlen (column);

  for (const char *part = named; part != NULL; part = strchr (part, '+'), part += part != NULL)
    if (strncmp (part, column, length) == 0 && (part[length] == '\0' || part[length] == '+'))
      return TRUE;
  return FALSE;
}

const char *
lg_supplier_find_header (const LgTableResult *table, const char *named)
{
  for (guint i = 0; i < table->headers->len; i++)
    {
      const LgMapping *mapping = table->headers->pdata[i];

      if (mapping->column != NULL && lg_supplier_column_is_named (mapping->column, named))
        return mapping->header;
    }
  return NULL;
}

static void
replace_subject (GString *text, const char *column, const char *header)
{
  g_autofree char *ours = g_strconcat (": ", column, " ", NULL);
  g_autofree char *theirs = g_strconcat (": ", header, " ", NULL);

  g_string_replace (text, ours, theirs, 0);
}

/* A message has a column's name in quotes, or at the start of a clause. Elsewhere the same letters
 * are only a word. */
char *
lg_supplier_dup_message (const LgTableResult *table, const LgFinding *finding)
{
  GString *message = g_string_new (": ");
  const char *header = lg_supplier_find_header (table, finding->column);

  g_string_append (message, finding->message != NULL ? finding->message : finding->rule);
  if (header != NULL
      && (finding->value == NULL || strstr (finding->value, finding->column) == NULL))
    {
      g_autofree char *ours = g_strdup_printf (_ ("“%s”"), finding->column);
      g_autofree char *theirs = g_strdup_printf (_ ("“%s”"), header);

      g_string_replace (message, ours, theirs, 0);
      replace_subject (message, finding->column, header);
    }
  return g_string_free (g_string_erase (message, 0, strlen (": ")), FALSE);
}

/* Rows that the job would delete or derive are ours, and no business of the supplier's. */
static gboolean
is_about_the_file (const LgTableResult *table, const LgFinding *finding)
{
  return finding->waiver == NULL
         && (finding->index == LG_NO_ROW || finding->index < table->rows.read);
}

/* Returns: (transfer full): the numbers of the rows that have their reasons beside them. */
static GHashTable *
index_explained_rows (const LgSupplierGuides *guides)
{
  GHashTable *rows = g_hash_table_new (NULL, NULL);
  LgListing *rejected = guides->table->rejected;
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (rejected));

  for (guint32 i = 0; guides->has_reasons && i < lg_listing_get_n_rows (rejected); i++)
    {
      lg_listing_get_row (rejected, i, cells);
      if (cells[0].text != NULL)
        g_hash_table_add (rows, GUINT_TO_POINTER (g_ascii_strtoull (cells[0].text, NULL, 10)));
    }
  return rows;
}

/* Returns: (transfer full) (element-type guint32): the positions of the findings to list. */
static GArray *
list_warnings (const LgSupplierGuides *guides)
{
  g_autoptr (GHashTable) explained = index_explained_rows (guides);
  GArray *positions = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = 0; i < lg_finding_list_get_size (guides->table->findings); i++)
    {
      LgFinding finding;

      lg_finding_list_get (guides->table->findings, i, &finding);
      if (is_about_the_file (guides->table, &finding)
          && (finding.index == LG_NO_ROW
              || !g_hash_table_contains (explained, GUINT_TO_POINTER (finding.row))))
        g_array_append_val (positions, i);
    }
  return positions;
}

/* A sheet's name is cut at 31 characters, and must not lose its ending. */
static char *
dup_guide_name (const char *name)
{
  g_autofree char *start = g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), 20));

  return g_strconcat (start, LG_GUIDE_SHEET_SUFFIX, NULL);
}

static gboolean
add_warning (LgXlsx *workbook, const LgTableResult *table, const LgFinding *finding, GError **error)
{
  g_autofree char *row = finding->row != 0 ? g_strdup_printf ("%u", finding->row) : NULL;
  g_autofree char *key = finding->key != NULL ? lg_finding_dup_key_text (finding) : NULL;
  g_autofree char *message = lg_supplier_dup_message (table, finding);
  const char *header = lg_supplier_find_header (table, finding->column);

  return ADD_ROW (
      workbook, error, { .value = lg_cell_from_string (row), .type = LG_TYPE_INTEGER }, TEXT (key),
      TEXT (header != NULL ? header : finding->column),
      STYLED (finding->value, finding->impact == LG_IMPACT_WARNING ? LG_LOOK_WARNING : LG_LOOK_BAD),
      TEXT (_ (lg_impacts[finding->impact].label)), TEXT (message));
}

gboolean
lg_supplier_write_warnings (LgXlsx *workbook, const LgSupplierGuides *guides, GError **error)
{
  static const guint widths[] = { 9, 16, 22, 28, 18, 100 };
  const char *const titles[] = { _ ("Row"),   _ ("Key"),         _ ("Column"),
                                 _ ("Value"), _ ("Consequence"), _ ("Message") };
  g_autoptr (GArray) positions = list_warnings (guides);
  g_autofree char *name = dup_guide_name (_ ("Warnings"));
  LgXlsxSheet sheet = { name, G_N_ELEMENTS (titles), titles, widths, .fits_page = TRUE };
  /* One more sheet would have a number after its name, and so be no guide. */
  guint n_listed = MIN (positions->len, LG_XLSX_MAX_ROWS - 2);
  gboolean ok = n_listed == 0 || lg_xlsx_start_sheet (workbook, &sheet, error);

  for (guint i = 0; ok && i < n_listed; i++)
    {
      LgFinding finding;

      lg_finding_list_get (guides->table->findings, g_array_index (positions, guint32, i),
                           &finding);
      ok = add_warning (workbook, guides->table, &finding, error);
    }
  return ok
         && (n_listed == positions->len
             || ADD_ROW (workbook, error, TEXT (_ ("There are more than a sheet can hold."))));
}

static gboolean
add_fact (LgXlsx *workbook, const char *label, const char *value, GError **error)
{
  return value == NULL || ADD_ROW (workbook, error, STYLED (label, LG_LOOK_STRONG), TEXT (value));
}

static gboolean
add_count (LgXlsx *workbook, const char *label, gint64 count, GError **error)
{
  g_autofree char *text = lg_count_format_fixed (count);

  return add_fact (workbook, label, text, error);
}

static gboolean
add_facts (LgXlsx *workbook, const LgSupplierGuides *guides, GError **error)
{
  const LgTableResult *table = guides->table;
  g_autofree char *started = lg_summary_dup_started (guides->result);

  return add_fact (workbook, _ ("File"), table->file, error)
         && add_fact (workbook, "SHA-256", table->sha256, error)
         && add_fact (workbook, _ ("Checked on"), started, error)
         && add_count (workbook, _ ("Rows in the file"), table->rows.read, error)
         && add_count (workbook, _ ("Rows to correct"), table->rows.rejected, error);
}

static gboolean
add_line (LgXlsx *workbook, gboolean applies, const char *format, const char *name, GError **error)
{
  g_autoptr (GString) line = g_string_new (format);

  g_string_replace (line, "{0}", name, 1);
  return !applies || ADD_ROW (workbook, error, TEXT (line->str));
}

static gboolean
add_steps (LgXlsx *workbook, const LgSupplierGuides *guides, GError **error)
{
  g_autoptr (GArray) warnings = list_warnings (guides);
  g_autofree char *name = dup_guide_name (_ ("Warnings"));
  gboolean has_rows = guides->table->rows.rejected > 0;
  gboolean has_reasons = has_rows && guides->has_reasons;

  return ADD_ROW (workbook, error, STYLED (_ ("What to do"), LG_LOOK_STRONG))
         && add_line (workbook, guides->result->status >= LG_STATUS_SKIPPED,
                      _ ("The file as a whole could not be accepted. Please correct it, and send "
                         "all of it again."),
                      "", error)
         && add_line (workbook, has_rows,
                      _ ("The sheet “{0}” has the rows that were rejected. Correct the red cells "
                         "there, and look at the yellow ones."),
                      guides->rows_sheet, error)
         && add_line (workbook, has_reasons,
                      _ ("The column “{0}” gives each row’s number in your file."), LG_ROW_HEADER,
                      error)
         && add_line (workbook, has_reasons, _ ("The column “{0}” says what is wrong."),
                      LG_REASONS_HEADER, error)
         && add_line (workbook, has_rows,
                      _ ("Send this workbook back with its sheets and headers as they are."), "",
                      error)
         && add_line (workbook, warnings->len > 0,
                      _ ("The sheet “{0}” lists what else was found. Changes there are not read: "
                         "please make them in your own records."),
                      name, error);
}

/* A title may begin with our name for the column, where the supplier knows only their header. */
static char *
dup_title (const LgRuleResult *rule, const char *column, const char *header)
{
  const char *title = lg_rule_result_get_title (rule);

  if (header != NULL && g_str_has_prefix (title, column) && title[strlen (column)] == ' ')
    return g_strconcat (header, title + strlen (column), NULL);
  return g_strdup (title);
}

static gboolean
add_problem (LgXlsx *workbook, const LgTableResult *table, const LgRuleResult *rule,
             const LgFinding *first, GError **error)
{
  const char *header = lg_supplier_find_header (table, first->column);
  g_autofree char *title = dup_title (rule, first->column, header);
  g_autofree char *count = g_strdup_printf ("%" G_GINT64_FORMAT, rule->count);

  return ADD_ROW (workbook, error, TEXT (header != NULL ? header : first->column), TEXT (title),
                  STYLED (lg_summary_get_consequence (rule),
                          lg_summary_is_mild (rule) ? LG_LOOK_WARNING : LG_LOOK_BAD),
                  { .value = lg_cell_from_string (count), .type = LG_TYPE_INTEGER });
}

static gboolean
add_problems (LgXlsx *workbook, const LgTableResult *table, GError **error)
{
  g_autoptr (GHashTable) examples = lg_summary_find_examples (table, 1);
  gboolean ok = ADD_ROW (
      workbook, error, STYLED (_ ("Column"), LG_LOOK_HEADER), STYLED (_ ("Rule"), LG_LOOK_HEADER),
      STYLED (_ ("Consequence"), LG_LOOK_HEADER), STYLED (_ ("Findings"), LG_LOOK_HEADER));

  for (guint i = 0; ok && i < table->rules->len; i++)
    {
      const LgRuleResult *rule = table->rules->pdata[i];
      const GArray *positions = g_hash_table_lookup (examples, rule->code);
      LgFinding first;

      if (rule->count == 0 || positions == NULL)
        continue;
      lg_finding_list_get (table->findings, g_array_index (positions, guint32, 0), &first);
      ok = add_problem (workbook, table, rule, &first, error);
    }
  return ok;
}

gboolean
lg_supplier_write_cover (LgXlsx *workbook, const LgSupplierGuides *guides, GError **error)
{
  static const guint widths[] = { 24, 66, 20, 11 };
  g_autofree char *name = dup_guide_name (_ ("Read me"));
  g_autofree char *title = g_strdup_printf (_ ("What to correct in %s"), guides->table->file);
  LgXlsxSheet sheet = { name, G_N_ELEMENTS (widths), NULL, widths, .fits_page = TRUE };

  return lg_xlsx_start_sheet (workbook, &sheet, error)
         && ADD_ROW (workbook, error, STYLED (title, LG_LOOK_TITLE))
         && lg_xlsx_add_row (workbook, NULL, 0, error) && add_facts (workbook, guides, error)
         && lg_xlsx_add_row (workbook, NULL, 0, error) && add_steps (workbook, guides, error)
         && lg_xlsx_add_row (workbook, NULL, 0, error)
         && add_problems (workbook, guides->table, error);
}
