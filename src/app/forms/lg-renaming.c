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

/* Takes @title. */
static void
add_mention (LgForm *form, const LgConfig *config, const LgTable *owner, char *title, char **sql)
{
  lg_form_add_group (form, title, NULL);
  lg_form_add_sql (form, title, config, owner, sql);
  g_free (title);
}

static gboolean
mentions (const char *sql, const char *owner, const char *table, const char *column)
{
  if (column != NULL && !lg_sql_mentions (sql, column))
    return FALSE;
  return (column != NULL && g_str_equal (owner, table)) || lg_sql_mentions (sql, table);
}

static void
add_expressions (LgForm *form, LgConfig *config, const LgSource *source, const char *table,
                 const char *column)
{
  for (guint n = 0; n < source->inputs->len; n++)
    {
      const LgInput *input = source->inputs->pdata[n];

      for (guint i = 0; i < input->transforms->len; i++)
        {
          LgTransform *transform = input->transforms->pdata[i];

          if (mentions (transform->expression, input->table, table, column))
            add_mention (form, config, lg_config_find_table (config, input->table),
                         g_strdup_printf (_ ("Transform of “%s” in source “%s”"), transform->column,
                                          source->name),
                         &transform->expression);
        }
      for (guint i = 0; i < input->accept->len; i++)
        {
          LgAcceptance *test = input->accept->pdata[i];

          if (mentions (test->expression, input->table, table, column))
            add_mention (
                form, config, lg_config_find_table (config, input->table),
                g_strdup_printf (_ ("Acceptance test %u of source “%s”"), i + 1, source->name),
                &test->expression);
        }
    }
}

void
lg_form_add_sql_mentions (LgForm *form, LgConfig *config, const char *table, const char *column)
{
  for (guint t = 0; t < config->tables->len; t++)
    {
      const LgTable *owner = config->tables->pdata[t];

      for (guint i = 0; i < owner->rules->len; i++)
        {
          LgRule *rule = owner->rules->pdata[i];

          if (mentions (lg_rule_get_sql (rule), owner->name, table, column))
            add_mention (form, config, owner,
                         g_strdup_printf (_ ("Rule “%s” of table “%s”"),
                                          rule->name != NULL ? rule->name : rule->code,
                                          owner->name),
                         &LG_SQL_RULE (rule)->sql);
        }
    }
  for (guint i = 0; i < config->sources->len; i++)
    add_expressions (form, config, config->sources->pdata[i], table, column);
}
