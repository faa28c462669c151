/* Waivers on their way to another project. Those that name a row hold data, and stay at home. */
#include "exchange/formats/lg-formats-private.h"

#include <glib/gi18n-lib.h>

#include "exchange/formats/lg-import.h"
#include "model/lg-model-private.h"
#include "model/waivers/lg-waiver.h"

void
lg_table_drop_unfit_waivers (LgTable *table)
{
  for (guint i = table->waivers->len; i-- > 0;)
    if (!lg_waiver_check_fit (table->waivers->pdata[i], table, NULL))
      g_ptr_array_remove_index (table->waivers, i);
}

void
lg_config_leave_out_row_waivers (LgConfig *config, GPtrArray *left_out)
{
  for (guint t = 0; t < config->tables->len; t++)
    {
      LgTable *table = config->tables->pdata[t];
      guint n_dropped = table->waivers->len;

      for (guint i = table->waivers->len; i-- > 0;)
        if (((const LgWaiver *) table->waivers->pdata[i])->key->len > 0)
          g_ptr_array_remove_index (table->waivers, i);
      n_dropped -= table->waivers->len;
      if (n_dropped > 0)
        lg_leave_out (left_out,
                      dngettext (GETTEXT_PACKAGE,
                                 "%u waiver of “%s” names a row, and so stays in this project.",
                                 "%u waivers of “%s” name rows, and so stay in this project.",
                                 n_dropped),
                      n_dropped, table->name);
    }
}

static void
keep_row_waivers (LgTable *table, const LgTable *own)
{
  for (guint i = 0; i < own->waivers->len; i++)
    {
      const LgWaiver *waiver = own->waivers->pdata[i];

      if (waiver->key->len > 0 && lg_items_find (table->waivers, waiver->code) == NULL
          && lg_waiver_validate (waiver, table, NULL) && lg_waiver_check_fit (waiver, table, NULL))
        g_ptr_array_insert (table->waivers, (int) MIN (i, table->waivers->len),
                            lg_waiver_copy (waiver));
    }
}

static gboolean
is_own (const LgWaiver *waiver, const LgTable *own)
{
  const LgWaiver *old = own != NULL ? lg_items_find (own->waivers, waiver->code) : NULL;

  return old != NULL && g_str_equal (old->rule, waiver->rule) && old->key->len == waiver->key->len
         && g_strcmp0 (old->value, waiver->value) == 0;
}

gboolean
lg_import_settle_waivers (const LgRulesFile *file, LgConfig *merged, GError **error)
{
  for (guint t = 0; t < merged->tables->len; t++)
    {
      LgTable *table = merged->tables->pdata[t];
      const LgTable *own =
          file->base != NULL ? lg_config_find_table (file->base, table->name) : NULL;

      for (guint i = 0; i < table->waivers->len; i++)
        {
          const LgWaiver *waiver = table->waivers->pdata[i];

          if (is_own (waiver, own) || lg_waiver_check_fit (waiver, table, error))
            continue;
          lg_refuse_in (error, _ ("waiver"), waiver->code);
          lg_refuse_in (error, _ ("table"), table->name);
          g_prefix_error (error, "%s: ", file->path);
          return FALSE;
        }
      if (own != NULL && lg_import_is_package (file->path))
        keep_row_waivers (table, own);
    }
  return TRUE;
}
