#include "job/stages/lg-fixing-private.h"

#include <glib/gi18n-lib.h>

#include "model/lg-model-private.h"
#include "read/lg-overlay.h"
#include "value/types/lg-figures.h"

#define N_IDLE_NAMED 10

static LgBatch *
fix_batch (LgBatch *batch, gpointer fixer)
{
  return lg_fixer_apply (fixer, batch, NULL, NULL);
}

void
lg_load_prepare_fixes (LgLoad *load)
{
  const LgInput *input = load->result->input;

  if (!lg_table_has_enabled_fixes (load->table) || load->job->validating
      || load->binding.is_as_stored || load->binding.is_fixed || input->where != NULL)
    return;
  load->binding.fixer = lg_fixer_new (load->table, load->binding.header_of, load->binding.spellings,
                                      input->read->verbatim <= 0);
  lg_reader_sum_as_fixed (load->reader, fix_batch, load->binding.fixer);
  for (guint i = 0; i < load->table->fixes->len; i++)
    {
      const LgFix *fix = load->table->fixes->pdata[i];
      LgFixResult *result;

      if (!fix->enabled)
        continue;
      result = lg_table_result_add_fix (load->result, fix->code);
      result->column = g_strdup (fix->column);
      result->description = lg_fix_describe (fix);
    }
}

static void
count_cell (guint index, guint row, LgCell value, gpointer counts)
{
  ((guint32 *) counts)[index]++;
}

LgBatch *
lg_scanner_fix (LgScanner *scanner, LgBatch *batch)
{
  const LgLoad *load = scanner->load;
  gsize size;

  if (load->binding.fixer == NULL)
    return batch;
  size = sizeof (guint32) * load->result->fixes->len;
  scanner->n_fixed = memset (lg_arena_alloc (batch->arena, size), 0, size);
  return lg_fixer_apply (load->binding.fixer, batch, count_cell, scanner->n_fixed);
}

void
lg_scanner_count_fixes (const LgScanner *scanner)
{
  const GPtrArray *fixes = scanner->load->result->fixes;

  for (guint i = 0; i < fixes->len; i++)
    ((LgFixResult *) fixes->pdata[i])->count += scanner->n_fixed[i];
}

void
lg_load_reset_fix_counts (LgLoad *load)
{
  for (guint i = 0; i < load->result->fixes->len; i++)
    ((LgFixResult *) load->result->fixes->pdata[i])->count = 0;
}

void
lg_load_note_fixes (LgLoad *load)
{
  g_autoptr (GPtrArray) idle = g_ptr_array_new ();
  g_autofree char *figure = NULL;
  g_autofree char *codes = NULL;
  gint64 n_changes = 0;

  for (guint i = 0; i < load->result->fixes->len; i++)
    {
      LgFixResult *fix = load->result->fixes->pdata[i];

      n_changes += fix->count;
      if (fix->count == 0)
        g_ptr_array_add (idle, fix->code);
    }
  figure = lg_count_format_fixed (n_changes);
  codes = lg_names_join (idle, N_IDLE_NAMED);
  if (n_changes > 0)
    lg_load_add_note (load,
                      g_dngettext (GETTEXT_PACKAGE, "Fixes made %s change to the cells as read.",
                                   "Fixes made %s changes to the cells as read.", n_changes),
                      figure);
  if (idle->len > 0)
    lg_load_add_note (load,
                      g_dngettext (GETTEXT_PACKAGE, "This fix found nothing to change: %s.",
                                   "These fixes found nothing to change: %s.", idle->len),
                      codes);
}
