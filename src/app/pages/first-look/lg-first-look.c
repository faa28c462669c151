#include "pages/first-look/lg-first-look.h"

#include "read/lg-overlay.h"

LgFirstLook *
lg_first_look_new (const char *path, const char *member, const LgReadSettings *settings)
{
  LgFirstLook *look = g_new0 (LgFirstLook, 1);

  look->path = g_strdup (path);
  look->member = g_strdup (member);
  look->settings = lg_read_settings_copy (settings);
  return look;
}

void
lg_first_look_free (LgFirstLook *look)
{
  g_clear_pointer (&look->preview, lg_listing_unref);
  g_clear_pointer (&look->reader, lg_reader_free);
  g_clear_pointer (&look->extract, lg_extract_unref);
  g_clear_pointer (&look->sent, lg_listing_unref);
  g_clear_pointer (&look->fixed, lg_listing_unref);
  g_strfreev (look->members);
  lg_read_settings_free (look->settings);
  g_free (look->member);
  g_free (look->path);
  g_free (look);
}

static gboolean
open_reader (LgFirstLook *look, guint32 n_rows, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgExtract) file =
      (n_rows > 0 ? lg_extract_open_for_preview : lg_extract_open) (look->path, cancellable, error);

  if (file == NULL)
    return FALSE;
  look->members = g_strdupv ((GStrv) lg_extract_get_members (file));
  if (look->members != NULL && look->member == NULL)
    look->member = g_strdup (look->members[0]);
  look->extract = look->members != NULL
                      ? lg_extract_open_member (file, look->member, cancellable, error)
                      : lg_extract_ref (file);
  if (look->extract != NULL)
    look->reader = lg_reader_open_for_preview (look->extract, look->settings, NULL, n_rows,
                                               cancellable, error);
  return look->reader != NULL;
}

gpointer
lg_first_look_preview (LgWork *work, gpointer input, GError **error)
{
  LgFirstLook *look = input;

  if (open_reader (look, LG_PREVIEW_ROWS, lg_work_get_cancellable (work), error))
    look->preview =
        lg_reader_list (look->reader, LG_PREVIEW_ROWS, lg_work_get_cancellable (work), error);
  return NULL;
}

static void
report_share (double share, gpointer work)
{
  lg_work_report (work, share, NULL);
}

gpointer
lg_first_look_inspect (LgWork *work, gpointer input, GError **error)
{
  LgFirstLook *look = input;

  if (!open_reader (look, 0, lg_work_get_cancellable (work), error))
    return NULL;
  if (look->fixed != NULL)
    lg_reader_lay_over (look->reader, look->sent, look->fixed);
  return lg_inspection_new (look->reader, look->settings->time_zone, g_get_num_processors (),
                            LG_ODDITY_ROWS, report_share, work, lg_work_get_cancellable (work),
                            error);
}

/* SQLite takes names that differ only in case for the same. */
static gboolean
is_taken (const LgConfig *config, const char *name)
{
  for (guint i = 0; i < config->tables->len; i++)
    if (g_ascii_strcasecmp (((LgTable *) config->tables->pdata[i])->name, name) == 0)
      return TRUE;
  return lg_config_find_lookup (config, name) != NULL;
}

static void
make_name_free (const LgConfig *config, char **name)
{
  g_autofree char *wanted = g_strdup (*name);

  for (guint n = 2; is_taken (config, *name); n++)
    {
      g_free (*name);
      *name = g_strdup_printf ("%s_%u", wanted, n);
    }
}

LgConfig *
lg_first_look_add_table (const LgConfig *base, const LgConfig *suggested)
{
  LgConfig *config = lg_config_copy (base);
  LgTable *table = lg_table_copy (g_ptr_array_index (suggested->tables, 0));

  make_name_free (config, &table->name);
  for (guint i = 0; i < table->columns->len; i++)
    {
      LgColumn *column = lg_table_get_column (table, i);
      const LgLookup *original = lg_config_find_lookup (suggested, column->lookup);
      LgLookup *lookup;

      if (original == NULL)
        continue;
      lookup = lg_lookup_copy (original);
      make_name_free (config, &lookup->name);
      g_ptr_array_add (config->lookups, lookup);
      g_free (column->lookup);
      column->lookup = g_strdup (lookup->name);
    }
  g_ptr_array_add (config->tables, table);
  return config;
}
