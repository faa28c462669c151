/* A table whose shape changes is built anew under a working name. The old tables go only when all
 * new ones are built, so tables and columns can even swap names. */
#include <glib/gi18n-lib.h>

#include "store/history/lg-history-private.h"
#include "store/rows/lg-reshape-private.h"
#include "store/rows/lg-row-index-private.h"
#include "store/lg-stored-rows.h"
#include "value/types/lg-figures.h"

#define WORKING_NAME "lg_reshaped_%u"

typedef struct
{
  LgProject *project;
  const LgConfigChange *change;
  GString *losses; /* what conversions would lose, of all tables, so that one answer covers them */
  GPtrArray *add_ons; /* a list from lg_add_ons_list() for each table that is built anew */
} LgReshaping;

/* Returns: the name that the table, or its @column, will have; NULL if another takes that over. */
static const char *
follow_renames (const LgConfigChange *change, const char *table, const char *column)
{
  const char *name = column != NULL ? column : table;
  gboolean taken = FALSE;

  for (guint i = 0; i < change->n_renames; i++)
    {
      const LgRename *rename = &change->renames[i];

      if (g_str_equal (rename->table, table) && g_strcmp0 (rename->column, column) == 0)
        return rename->to;
      if (g_str_equal (rename->to, name)
          && (column != NULL ? rename->column != NULL && g_str_equal (rename->table, table)
                             : rename->column == NULL))
        taken = TRUE;
    }
  return taken ? NULL : name;
}

static const LgTable *
find_origin (const LgConfig *before, const LgTable *table, const LgConfigChange *change)
{
  for (guint i = 0; i < before->tables->len; i++)
    {
      const LgTable *candidate = g_ptr_array_index (before->tables, i);

      if (g_strcmp0 (follow_renames (change, candidate->name, NULL), table->name) == 0)
        return candidate;
    }
  return NULL;
}

static int *
find_column_origins (const LgTable *before, const LgTable *after, const LgConfigChange *change)
{
  int *origins = g_new (int, after->columns->len);

  for (guint i = 0; i < after->columns->len; i++)
    origins[i] = -1;
  for (guint i = 0; i < before->columns->len; i++)
    {
      const char *name = lg_table_get_column (before, i)->name;
      int index = lg_table_find_column (after, follow_renames (change, before->name, name));

      if (index >= 0)
        origins[index] = (int) i;
    }
  return origins;
}

static gboolean
check_table_can_go (const LgReshaping *reshaping, const char *table, GError **error)
{
  gint64 n_rows = reshaping->change->may_drop_data
                      ? 0
                      : lg_stored_rows_count (reshaping->project, table, error);

  if (n_rows > 0)
    {
      g_autofree char *count = lg_count_format_fixed (n_rows);

      g_set_error (error, LG_STORE_ERROR, LG_STORE_ERROR_WOULD_DROP,
                   g_dngettext (GETTEXT_PACKAGE, "Removing table “%s” would drop %s stored row.",
                                "Removing table “%s” would drop %s stored rows.", n_rows),
                   table, count);
    }
  return n_rows == 0;
}

/* @stored has the file's own columns, which include any that another program has added. */
static gboolean
check_columns_can_go (const LgReshaping *reshaping, const LgTable *before, const LgTable *after,
                      const GPtrArray *stored, GError **error)
{
  for (guint i = 0; i < stored->len && !reshaping->change->may_drop_data; i++)
    {
      const char *name = g_ptr_array_index (stored, i);
      gint64 n_values;

      if (lg_table_find_column (before, name) >= 0
          && lg_table_find_column (after, follow_renames (reshaping->change, before->name, name))
                 >= 0)
        continue;
      if (!lg_sql_query_integer (reshaping->project, &n_values, error,
                                 "SELECT count(\"%w\") FROM main.\"%w\"", name, before->name))
        return FALSE;
      if (n_values > 0)
        {
          g_autofree char *count = lg_count_format_fixed (n_values);

          return lg_fail (
              error, LG_STORE_ERROR, LG_STORE_ERROR_WOULD_DROP,
              g_dngettext (GETTEXT_PACKAGE,
                           "Removing column “%s” from “%s” would drop %s stored value.",
                           "Removing column “%s” from “%s” would drop %s stored values.", n_values),
              name, before->name, count);
        }
    }
  return TRUE;
}

static gboolean
can_stay (const LgTable *before, const LgTable *after, const int *origins, const GPtrArray *stored)
{
  g_autofree char *old_shape = lg_schema_dup_shape (before);
  g_autofree char *new_shape = lg_schema_dup_shape (after);

  if (!g_str_equal (before->name, after->name) || !g_str_equal (old_shape, new_shape))
    return FALSE;
  for (guint i = 0; i < after->columns->len; i++)
    if (origins[i] != (int) i
        || !lg_schema_has_column (stored, lg_table_get_column (after, i)->name))
      return FALSE;
  return TRUE;
}

static gboolean
copy_rows (const LgReshaping *reshaping, const LgTable *before, const LgTable *after,
           const int *origins, const char *name, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (lg_reshape_copy_rows (reshaping->project, before, after, origins, name,
                            reshaping->change->may_rewrite_data, &failure))
    return TRUE;
  if (g_error_matches (failure, LG_STORE_ERROR, LG_STORE_ERROR_WOULD_REWRITE))
    {
      g_string_append_printf (reshaping->losses, "%s%s", reshaping->losses->len > 0 ? " " : "",
                              failure->message);
      return TRUE;
    }
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
set_add_ons_aside (const LgReshaping *reshaping, const LgTable *before, const LgTable *after,
                   const GPtrArray *stored, GError **error)
{
  GPtrArray *add_ons = lg_add_ons_list (reshaping->project, before->name, error);

  if (add_ons == NULL)
    return FALSE;
  g_ptr_array_add (reshaping->add_ons, add_ons);
  for (guint i = 0; i < stored->len; i++)
    {
      const char *name = g_ptr_array_index (stored, i);
      gboolean stays = g_strcmp0 (follow_renames (reshaping->change, before->name, name), name) == 0
                       && lg_table_find_column (after, name) >= 0;

      if (!stays && !lg_add_ons_check_unused (add_ons, name, error))
        return FALSE;
    }
  return g_str_equal (before->name, after->name)
         || lg_add_ons_check_unused (add_ons, before->name, error);
}

/* Builds @after as the working table @number, unless the stored table @stays. */
static gboolean
build_table (const LgReshaping *reshaping, const LgTable *before, const LgTable *after,
             guint number, gboolean *stays, GError **error)
{
  LgProject *project = reshaping->project;
  g_autofree char *name = g_strdup_printf (WORKING_NAME, number);

  g_autoptr (GPtrArray) stored = lg_schema_list_columns (project, before->name, error);
  g_autofree int *origins = find_column_origins (before, after, reshaping->change);
  if (stored == NULL)
    return FALSE;
  *stays = can_stay (before, after, origins, stored);
  return *stays
         || (set_add_ons_aside (reshaping, before, after, stored, error)
             && check_columns_can_go (reshaping, before, after, stored, error)
             && lg_schema_create_table (project, name, after, error)
             && copy_rows (reshaping, before, after, origins, name, error)
             && lg_state_follow_columns (project, before, after, origins, name, error));
}

/* @heir is the working table that has its rows, or NULL. */
static gboolean
retire_table (const LgReshaping *reshaping, const char *table, const char *heir, GError **error)
{
  return (heir != NULL || check_table_can_go (reshaping, table, error))
         && lg_schema_drop_table (reshaping->project, table, error)
         && lg_state_rename_table (reshaping->project, table, heir, error);
}

/* A new table is only made now: each renaming has SQLite read the whole schema again. */
static gboolean
put_in_place (LgProject *project, const LgTable *table, guint number, gboolean is_new,
              GError **error)
{
  g_autofree char *name = g_strdup_printf (WORKING_NAME, number);

  return (is_new ? lg_schema_create_table (project, table->name, table, error)
                 : lg_sql_run (project, error, "ALTER TABLE main.%s RENAME TO \"%w\"", name,
                               table->name)
                       && lg_state_rename_table (project, name, table->name, error))
         && lg_schema_adopt_table (project, table, error)
         && lg_row_index_rebuild (project, table, error);
}

gboolean
lg_reshape_tables (LgProject *project, const LgConfig *before, const LgConfig *after,
                   const LgConfigChange *change, GError **error)
{
  g_autoptr (GString) losses = g_string_new (NULL);
  g_autoptr (GPtrArray) add_ons =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  const LgReshaping reshaping = { project, change, losses, add_ons };
  g_autofree gboolean *stays = g_new0 (gboolean, after->tables->len);
  g_autofree gboolean *is_new = g_new0 (gboolean, after->tables->len);

  for (guint i = 0; i < after->tables->len; i++)
    {
      const LgTable *table = g_ptr_array_index (after->tables, i);
      const LgTable *origin = find_origin (before, table, change);

      is_new[i] = origin == NULL;
      if (origin != NULL && !build_table (&reshaping, origin, table, i, &stays[i], error))
        return FALSE;
    }
  if (losses->len > 0)
    return lg_fail (error, LG_STORE_ERROR, LG_STORE_ERROR_WOULD_REWRITE, "%s", losses->str);
  for (guint i = 0; i < before->tables->len; i++)
    {
      const LgTable *table = g_ptr_array_index (before->tables, i);
      LgTable *heir = lg_config_find_table (after, follow_renames (change, table->name, NULL));
      guint index = 0;
      gboolean kept = g_ptr_array_find (after->tables, heir, &index);
      g_autofree char *name = kept ? g_strdup_printf (WORKING_NAME, index) : NULL;

      if (!(kept && stays[index]) && !retire_table (&reshaping, table->name, name, error))
        return FALSE;
    }
  for (guint i = 0; i < after->tables->len; i++)
    if (!stays[i]
        && !put_in_place (project, g_ptr_array_index (after->tables, i), i, is_new[i], error))
      return FALSE;
  for (guint i = 0; i < add_ons->len; i++)
    if (!lg_add_ons_restore (project, add_ons->pdata[i], error))
      return FALSE;
  return TRUE;
}
