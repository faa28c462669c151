#include "config.h"

#include "forms/lg-renaming.h"

#include <glib/gi18n-lib.h>

void
lg_save_renamed (LgFormDialog *dialog, const LgRename *rename, gboolean *warned)
{
  g_autoptr (LgConfig) config = lg_config_copy (lg_form_dialog_get_config (dialog));
  const char *from = rename->column != NULL ? rename->column : rename->table;
  g_autoptr (GPtrArray) places = NULL;
  g_autofree char *caution = NULL;

  if (g_str_equal (from, rename->to))
    {
      lg_form_dialog_save (dialog, config, NULL);
      return;
    }
  places = rename->column != NULL
               ? lg_config_rename_column (config, rename->table, rename->column, rename->to)
               : lg_config_rename_table (config, rename->table, rename->to);
  if (places->len == 0 || *warned)
    {
      lg_form_dialog_save (dialog, config, rename);
      return;
    }
  *warned = TRUE;
  caution =
      g_strdup_printf (_ ("Some SQL mentions “%s”, and is not renamed for you. Change it below "
                          "where it should say “%s”, and save again."),
                       from, rename->to);
  lg_form_dialog_tell (dialog, caution, FALSE);
  lg_form_queue_rebuild (lg_form_dialog_get_form (dialog));
}

typedef struct
{
  LgForm *form;
  const LgConfig *config;
} Mentions;

static void
add_mention (char **sql, const char *place, const LgTable *table, gpointer data)
{
  const Mentions *mentions = data;

  lg_form_add_group (mentions->form, place, NULL);
  lg_form_add_sql (mentions->form, place, mentions->config, table, sql);
}

void
lg_form_add_sql_mentions (LgForm *form, LgConfig *config, const char *table, const char *column)
{
  lg_config_foreach_mention (config, table, column, add_mention, &(Mentions){ form, config });
}
