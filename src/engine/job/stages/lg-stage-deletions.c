/* Which stored rows a strategy would delete. References and guards may yet hold some back. */
#include "job/stages/lg-recognise-private.h"
#include "read/workbook/lg-sheet.h"

#include <glib/gi18n-lib.h>

#include "value/types/lg-figures.h"

static void
delete_what_is_lacking (LgLoad *load)
{
  g_autofree guint8 *named = g_new0 (guint8, load->n_stored + 1);
  g_autofree char *count = NULL;
  gulong n_spared = 0;

  if (load->job->request->max_rows > 0)
    {
      lg_load_add_note (load, _ ("A preview cannot tell which rows the full list would delete."));
      return;
    }
  lg_load_find_named_by_custom_keys (load, named);

  /* A rejected row's key still has an owner. Otherwise one typo would delete the stored row. */
  for (guint32 stored = 0; stored < load->n_stored; stored++)
    if (lg_load_get_owner (load, stored) != LG_NO_ID || named[stored])
      continue;
    else if (load->pass.held[stored])
      n_spared++;
    else
      load->pass.fates[stored] = LG_STORED_GOES;

  count = lg_count_format_fixed ((gint64) n_spared);
  if (n_spared > 0)
    lg_load_add_note (
        load,
        g_dngettext (GETTEXT_PACKAGE,
                     "%s row that the extract lacks is kept: another source holds it.",
                     "%s rows that the extract lacks are kept: other sources hold them.", n_spared),
        count);
}

static gboolean
would_go (const LgCell *cells, LgArena *arena, gconstpointer data)
{
  const LgLoad *load = data;
  guint32 stored = lg_load_find_stored_row (load, cells, arena);

  return stored < load->n_stored && load->pass.fates[stored] == LG_STORED_GOES;
}

gboolean
lg_load_choose_deletions (LgLoad *load, GError **error)
{
  const LgPolicy *policy = load->job->policy;

  if (policy->deletes_lacking && lg_load_may_lose_rows (load))
    {
      load->pass.held = g_new0 (guint8, load->n_stored + 1);
      if (!lg_load_find_held_by_others (load, load->pass.held, error))
        return FALSE;
    }
  if (load->extract == NULL)
    return TRUE;
  lg_load_judge_pairs (load);
  if (!lg_load_spare_subscribed (load, error))
    return FALSE;
  if (policy->deletes_listed)
    for (guint32 stored = 0; stored < load->n_stored; stored++)
      if (lg_load_is_accepted (load, lg_load_get_owner (load, stored)))
        load->pass.fates[stored] = LG_STORED_GOES;
  if (!policy->deletes_lacking || !load->binding.has_keys)
    return TRUE;
  delete_what_is_lacking (load);
  return lg_load_spare_derived (load, error)
         && lg_reader_check_other_sheets (load->reader, would_go, load, error);
}

void
lg_load_judge_unreadable_keys (LgLoad *load)
{
  g_autofree char *count = lg_count_format_fixed (load->pass.n_unreadable_keys);

  if (!load->job->policy->deletes_lacking || load->pass.n_unreadable_keys == 0
      || memchr (load->pass.fates, LG_STORED_GOES, load->n_stored) == NULL)
    return;
  lg_load_record_whole (
      load, lg_load_get_step (load, LG_STEP_KEY_UNREADABLE), NULL, NULL,
      g_dngettext (
          GETTEXT_PACKAGE,
          "%s row has no readable key, and may be a stored row that would be deleted as missing. "
          "Fix it, or override key:unreadable.",
          "%s rows have no readable key, and may be stored rows that would be deleted as "
          "missing. Fix them, or override key:unreadable.",
          load->pass.n_unreadable_keys),
      count);
}
