#include "views/changes/lg-rejected-rows.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "model/results/lg-listed-columns.h"

enum
{
  ROW_COLUMN,
  REASON_COLUMN,
  FIRST_CELL_COLUMN,
};

typedef struct
{
  LgListing *rejected;
  LgFindingList *findings;
} Rows;

/* Findings about the whole extract come first, and those about stored rows last. */
static guint32
get_rank (LgFindingList *findings, guint32 position)
{
  LgFinding finding;

  lg_finding_list_get (findings, position, &finding);
  if (finding.index == LG_NO_ROW)
    return 0;
  return finding.row != 0 ? finding.row : G_MAXUINT32;
}

/* Returns: how many findings the row with this @number has; they start at position @first. */
static guint32
find_row (LgFindingList *findings, LgCell number, guint32 *first)
{
  guint32 row = number.text != NULL ? (guint32) g_ascii_strtoull (number.text, NULL, 10) : 0;
  guint32 size = lg_finding_list_get_size (findings);
  guint32 low = 0, high = size;

  while (low < high)
    {
      guint32 middle = low + (high - low) / 2;

      if (get_rank (findings, middle) < row)
        low = middle + 1;
      else
        high = middle;
    }
  while (row != 0 && high < size && get_rank (findings, high) == row)
    high++;
  *first = low;
  return high - low;
}

static void
get_row (gpointer data, guint32 position, LgCell *cells)
{
  const Rows *rows = data;
  LgImpact hardest = LG_IMPACT_WARNING;
  guint32 first, count;

  lg_listing_get_row (rows->rejected, position, cells + 1);
  cells[ROW_COLUMN] = cells[1];
  cells[REASON_COLUMN] = lg_cell_from_string (_ ("The whole extract was rejected."));
  count = find_row (rows->findings, cells[ROW_COLUMN], &first);
  for (guint32 i = first; i < first + count; i++)
    {
      LgFinding finding;

      lg_finding_list_get (rows->findings, i, &finding);
      if (finding.impact > hardest)
        cells[REASON_COLUMN] = lg_cell_from_string (finding.message);
      hardest = MAX (hardest, finding.impact);
    }
}

static void
rows_free (gpointer data)
{
  Rows *rows = data;

  lg_listing_unref (rows->rejected);
  lg_finding_list_unref (rows->findings);
  g_free (rows);
}

static gboolean
rejects_row (gpointer findings, guint32 origin, const LgCell *cells)
{
  LgFinding finding;

  lg_finding_list_get (findings, origin, &finding);
  return finding.impact == LG_IMPACT_REMOVE_ROW || finding.impact == LG_IMPACT_REMOVE_TABLE;
}

static LgListing *
list_with_reasons (const LgTableResult *table)
{
  guint n_listed = lg_listing_get_n_columns (table->rejected);
  g_autofree const char **titles = g_new0 (const char *, n_listed + 2);
  g_autofree LgType *types = g_new0 (LgType, n_listed + 1);
  Rows *rows = g_new (Rows, 1);
  LgListing *listing;

  *rows = (Rows){ lg_listing_ref (table->rejected), lg_finding_list_ref (table->findings) };
  titles[REASON_COLUMN] = _ ("Reason");
  for (guint i = 0; i < n_listed; i++)
    {
      guint column = i == 0 ? ROW_COLUMN : i + 1;

      titles[column] = lg_listing_get_titles (table->rejected)[i];
      types[column] = lg_listing_get_column_type (table->rejected, i);
    }
  listing = lg_listing_new (titles, types, lg_listing_get_n_rows (table->rejected), get_row, rows,
                            rows_free);
  lg_listing_declare_column (listing, ROW_COLUMN, LG_TYPE_INTEGER, TRUE);
  return listing;
}

LgListing *
lg_rejected_rows_list (const LgTableResult *table, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgListing) findings = NULL;

  if (table->rejected != NULL)
    return list_with_reasons (table);
  findings = lg_finding_list_to_listing (table->findings);
  return lg_listing_filter (findings, rejects_row, table->findings, cancellable, error);
}

void
lg_rejected_rows_declare (const LgTableResult *table, LgListing *rows, GtkWidget *widget)
{
  LgSession *session = lg_find_session (widget);
  const LgTable *configured =
      session != NULL ? lg_config_find_table (lg_session_get_config (session), table->name) : NULL;

  if (configured != NULL && table->rejected != NULL)
    lg_listing_declare_extract (rows, FIRST_CELL_COLUMN, table, configured);
}

void
lg_rejected_rows_mark (const LgTableResult *table, guint32 origin, guint column, LgMark *mark)
{
  g_autofree LgCell *cells = NULL;
  const LgMapping *header;
  guint32 first, count;

  if (table->rejected == NULL || column < FIRST_CELL_COLUMN
      || column - FIRST_CELL_COLUMN >= table->headers->len)
    return;
  header = g_ptr_array_index (table->headers, column - FIRST_CELL_COLUMN);
  cells = g_new (LgCell, lg_listing_get_n_columns (table->rejected));
  lg_listing_get_row (table->rejected, origin, cells);
  count = find_row (table->findings, cells[ROW_COLUMN], &first);
  for (guint32 i = first; i < first + count && header->column != NULL; i++)
    {
      LgFinding finding;
      LgMarkKind kind;

      lg_finding_list_get (table->findings, i, &finding);
      kind = lg_mark_kind_for_impact (finding.impact);
      if (g_strcmp0 (finding.column, header->column) != 0 || kind <= mark->kind)
        continue;
      g_free (mark->tooltip);
      mark->tooltip = g_strdup (finding.message);
      mark->kind = kind;
    }
}

GStrv
lg_rejected_rows_dup_key (const LgTableResult *table, guint32 origin)
{
  g_autofree LgCell *cells = g_new (LgCell, lg_listing_get_n_columns (table->rejected));
  g_autoptr (GStrvBuilder) parts = g_strv_builder_new ();
  g_autoptr (JsonNode) key = NULL;
  LgFinding finding;
  guint32 first;

  lg_listing_get_row (table->rejected, origin, cells);
  if (find_row (table->findings, cells[ROW_COLUMN], &first) == 0)
    return NULL;
  lg_finding_list_get (table->findings, first, &finding);
  key = finding.key != NULL ? json_from_string (finding.key, NULL) : NULL;
  if (key == NULL || !JSON_NODE_HOLDS_ARRAY (key))
    return NULL;
  for (guint i = 0; i < json_array_get_length (json_node_get_array (key)); i++)
    {
      const char *part = json_array_get_string_element (json_node_get_array (key), i);

      if (part == NULL || *part == '\0')
        return NULL;
      g_strv_builder_add (parts, part);
    }
  return g_strv_builder_end (parts);
}
