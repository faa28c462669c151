/* The sums of accepted and rejected rows. A row may be rejected long after it was read. */
#include "job/stages/lg-noticing-private.h"

#include "value/lg-amounts.h"

struct _LgLedger
{
  GArray *columns;    /* guint: the decimal ones that came */
  LgRowList *amounts; /* a row for each batch, with a cell for each of those */
  GArray *sizes;      /* guint: the rows of each batch */
};

LgLedger *
lg_ledger_new (const LgLoad *load)
{
  LgLedger *ledger = g_new0 (LgLedger, 1);

  ledger->columns = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < load->n_columns; i++)
    if (load->binding.brought[i] && lg_table_get_column (load->table, i)->type == LG_TYPE_DECIMAL)
      g_array_append_val (ledger->columns, i);
  ledger->amounts = lg_row_list_new (MAX (ledger->columns->len, 1));
  ledger->sizes = g_array_new (FALSE, FALSE, sizeof (guint));
  return ledger;
}

void
lg_ledger_free (LgLedger *ledger)
{
  g_array_unref (ledger->columns);
  lg_row_list_unref (ledger->amounts);
  g_array_unref (ledger->sizes);
  g_free (ledger);
}

void
lg_scanner_pack_amounts (LgScanner *scanner)
{
  const GArray *columns = scanner->load->pass.ledger->columns;
  const LgValues *rows = &scanner->rows;

  scanner->amounts = lg_arena_array (rows->arena, LgCell, columns->len + 1);
  for (guint i = 0; i < columns->len; i++)
    scanner->amounts[i] =
        lg_amounts_pack (rows->values[lg_columns_get (columns, i)], rows->n_rows, rows->arena);
}

void
lg_ledger_merge (LgLedger *ledger, const LgScanner *scanner)
{
  if (ledger->columns->len == 0)
    return;
  lg_row_list_append (ledger->amounts, scanner->amounts);
  g_array_append_val (ledger->sizes, scanner->rows.n_rows);
}

/* Sums the @place-th decimal column over the records whose masked @flags are @wanted. */
static char *
dup_sum (const LgLedger *ledger, guint place, const guint8 *flags, guint8 mask, guint8 wanted)
{
  g_autoptr (LgAmountSum) sum = lg_amount_sum_new ();
  g_autofree LgCell *cells = g_new (LgCell, ledger->columns->len);

  for (guint batch = 0; batch < ledger->sizes->len; batch++)
    {
      guint n_rows = g_array_index (ledger->sizes, guint, batch);

      lg_row_list_get (ledger->amounts, batch, cells);
      lg_amount_sum_add (sum, cells[place], n_rows, flags, mask, wanted);
      flags += n_rows;
    }
  return lg_amount_sum_dup_text (sum);
}

gboolean
lg_load_total_columns (LgLoad *load, LgDelivery *delivery, GError **error)
{
  const LgLedger *ledger = load->pass.ledger;

  if (!lg_row_list_seal (ledger->amounts, error))
    return FALSE;
  for (guint i = 0; i < ledger->columns->len; i++)
    lg_delivery_find_column (delivery,
                             lg_load_get_column_name (load, lg_columns_get (ledger->columns, i)))
        ->sum = dup_sum (ledger, i, (const guint8 *) load->pass.flags->data, LG_ROW_BROKEN, 0);
  return TRUE;
}

static gboolean
has_removed_values (const LgTableResult *result)
{
  for (guint i = 0; i < result->rules->len; i++)
    {
      const LgRuleResult *rule = result->rules->pdata[i];

      if (rule->impact == LG_IMPACT_REMOVE_VALUE && rule->count > 0)
        return TRUE;
    }
  return FALSE;
}

/* A removed value is not loaded, so it counts as rejected though its row is not.
 * Returns: (transfer full) (nullable): the records' flags with that in mind. */
static guint8 *
reject_removed_values (const LgLoad *load, const char *column)
{
  LgFindingList *findings = load->result->findings;
  guint8 *flags = NULL;

  for (guint32 i = 0; i < lg_finding_list_get_size (findings); i++)
    {
      LgFinding finding;

      lg_finding_list_get (findings, i, &finding);
      if (finding.impact != LG_IMPACT_REMOVE_VALUE || finding.index >= load->pass.flags->len
          || g_strcmp0 (finding.column, column) != 0)
        continue;
      if (flags == NULL)
        flags = g_memdup2 (load->pass.flags->data, load->pass.flags->len);
      flags[finding.index] |= LG_ROW_REJECTED;
    }
  return flags;
}

gboolean
lg_load_report_sums (LgLoad *load, GError **error)
{
  static const guint8 mask = LG_ROW_REJECTED | LG_ROW_BROKEN;
  const LgLedger *ledger = load->pass.ledger;

  if (ledger == NULL || ledger->columns->len == 0)
    return TRUE;
  if (!lg_row_list_seal (ledger->amounts, error))
    return FALSE;
  for (guint i = 0; i < ledger->columns->len; i++)
    {
      const char *name = lg_load_get_column_name (load, lg_columns_get (ledger->columns, i));
      g_autofree guint8 *own =
          has_removed_values (load->result) ? reject_removed_values (load, name) : NULL;
      const guint8 *flags = own != NULL ? own : (const guint8 *) load->pass.flags->data;
      g_autofree char *accepted = dup_sum (ledger, i, flags, mask, 0);
      g_autofree char *rejected = own != NULL || load->result->rows.rejected > 0
                                      ? dup_sum (ledger, i, flags, mask, LG_ROW_REJECTED)
                                      : g_strdup ("0");

      lg_table_result_add_sum (load->result, name, accepted, rejected);
    }
  return TRUE;
}
