/* Rows that a job wrote out have been through the settings, maps and transforms already. Loaded by
 * the same rules, they must not go through them again. */
#include "job/run/lg-run-private.h"

#include <glib/gi18n-lib.h>

#include "model/lg-config-json.h"
#include "read/lg-own-output.h"

/* Other rules may have been written for just such a file, so the form names all of these. */
static char *
dup_form (const LgLoad *load, const char *shape)
{
  g_autoptr (JsonNode) root = lg_config_to_json (load->job->config);
  g_autofree char *json = lg_json_dup_text (root, FALSE);
  g_autofree char *text = g_strconcat (shape, " ", load->table->name, json, NULL);

  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
}

void
lg_load_mark_export (const LgLoad *load, LgExport what, const char *path)
{
  const char *project = load->job->result->project;
  gboolean is_fixed =
      load->binding.is_fixed || (what != LG_EXPORT_REJECTED && load->binding.fixer != NULL);
  g_autofree char *form = dup_form (load, what == LG_EXPORT_ACCEPTED ? "stored"
                                          : is_fixed                 ? "fixed"
                                                                     : "sent");

  /* Accepted rows may be meant for another project. */
  if (what == LG_EXPORT_REJECTED || project != NULL)
    lg_own_output_mark (path, what == LG_EXPORT_REJECTED ? NULL : project);
  lg_own_output_set_form (path, form);
}

void
lg_load_adapt_to_own_rows (LgLoad *load)
{
  LgInput *input = load->result->input;
  const char *path = lg_extract_get_path (load->extract);
  g_autofree char *form = path != NULL ? lg_own_output_dup_form (path) : NULL;
  g_autofree char *as_sent = form != NULL ? dup_form (load, "sent") : NULL;
  g_autofree char *as_stored = form != NULL ? dup_form (load, "stored") : NULL;
  g_autofree char *as_fixed = form != NULL ? dup_form (load, "fixed") : NULL;

  load->binding.is_fixed = form != NULL && g_str_equal (form, as_fixed);
  if (load->binding.is_fixed)
    g_ptr_array_add (
        load->binding.notes,
        g_strdup (_ ("Loadgate wrote these rows with the fixes made, so none is made again.")));
  if (load->binding.is_fixed || (form != NULL && g_str_equal (form, as_sent)))
    {
      input->read->header_row = MIN (input->read->header_row, 1);
      input->read->footer_rows = -1;
    }
  if (form == NULL || !g_str_equal (form, as_stored))
    return;
  load->binding.is_as_stored = TRUE;
  load->result->input = lg_input_new (input->table, input->file);
  load->result->input->read->encoding = g_strdup (load->table->read->encoding);
  load->result->input->read->verbatim = input->read->verbatim;
  lg_input_free (input);
  g_ptr_array_add (load->binding.notes,
                   g_strdup (_ ("Loadgate wrote these accepted rows, so no read setting, map or "
                                "transform is applied to them again.")));
}
