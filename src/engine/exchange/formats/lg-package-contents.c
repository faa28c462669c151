/* From a selection to a package: what was asked for, and all that it needs. */
#include "exchange/formats/lg-formats-private.h"
#include "model/lg-entities.h"
#include "model/validation/lg-validation-private.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "model/kinds/lg-value-rules.h"

#define EVERY_SECTION ((LG_SECTION_SOURCES << 1) - 1)

const LgChoice lg_sections[] = {
  { "settings", N_ ("Settings") },
  { "lookups", N_ ("Lists") },
  { "tables", N_ ("Tables"), N_ ("With their columns, rules and guards.") },
  { "rules", N_ ("Rules") },
  { "guards", N_ ("Guards") },
  { "checks", N_ ("File Rules") },
  { "sources", N_ ("Sources") },
  { NULL },
};

/* Works on a copy of the configuration, from which the rest is then removed. */
typedef struct
{
  LgConfig *config;
  GHashTable *reasons; /* an object that is kept -> what needs it, or NULL if it is selected */
  GHashTable *whole;   /* tables that keep their own properties */
  GStringChunk *labels;
} Picker;

typedef struct
{
  Picker *picker;
  LgTable *table;
  const char *reason;
} Need;

static void pick_table (Picker *picker, LgTable *table, const char *reason);
static void pick_column (Picker *picker, LgTable *table, const char *name, const char *reason);

/* Returns: whether @object is new, so that its own needs are still to be picked. */
static gboolean
pick (Picker *picker, gpointer object, const char *reason)
{
  gboolean is_new = object != NULL && !g_hash_table_contains (picker->reasons, object);
  if (is_new || (object != NULL && reason == NULL))
    g_hash_table_insert (picker->reasons, object, (gpointer) reason);
  return is_new;
}

static const char *
label_part (Picker *picker, const LgTable *table, gconstpointer part)
{
  g_autofree char *label = g_strconcat (table->name, ".", lg_item_get_name (part), NULL);
  return g_string_chunk_insert (picker->labels, label);
}

static void
need_column (char **name, gpointer data)
{
  const Need *need = data;
  pick_column (need->picker, need->table, *name, need->reason);
}

static void
pick_lookup (Picker *picker, LgLookup *lookup, const char *reason)
{
  if (pick (picker, lookup, reason))
    pick_column (picker, lg_config_find_table (picker->config, lookup->table), lookup->column,
                 lookup->name);
}

static void
pick_column (Picker *picker, LgTable *table, const char *name, const char *reason)
{
  LgColumn *column = table != NULL ? lg_items_find (table->columns, name) : NULL;
  if (!pick (picker, column, reason))
    return;

  Need need = { picker, table, label_part (picker, table, column) };
  LgTable *target = lg_config_find_table (picker->config, column->reference_table);
  pick_table (picker, table, reason != NULL ? reason : need.reason);
  pick_lookup (picker, lg_config_find_lookup (picker->config, column->lookup), need.reason);
  pick_table (picker, target, need.reason);
  pick_column (picker, target, column->reference_column, need.reason);
  if (column->ordinal)
    pick_column (picker, table, table->parent, need.reason);
  if (column->countries->len > 0)
    pick_column (picker, table, table->country, need.reason);
  lg_condition_foreach_column (column->active_when, need_column, &need);
}

/* A table is of no use without its key, and not valid without a column. */
static void
pick_table (Picker *picker, LgTable *table, const char *reason)
{
  if (!pick (picker, table, reason))
    return;
  lg_names_foreach (table->key, need_column, &(Need){ picker, table, table->name });
  if (table->key->len == 0)
    pick_column (picker, table, lg_table_get_column (table, 0)->name, table->name);
}

static void
pick_for_sql (const Need *need, const char *sql)
{
  const GPtrArray *tables = need->picker->config->tables;

  for (guint t = 0; sql != NULL && t < tables->len; t++)
    {
      LgTable *table = tables->pdata[t];
      if (table != need->table && !lg_sql_mentions (sql, table->name)
          && !lg_sql_mentions_extract (sql, table->name))
        continue;
      pick_table (need->picker, table, need->reason);
      for (guint i = 0; i < table->columns->len; i++)
        if (lg_sql_mentions (sql, lg_table_get_column (table, i)->name))
          pick_column (need->picker, table, lg_table_get_column (table, i)->name, need->reason);
    }
}

/* Returns: whether the table has a rule, guard or check with this code. */
static gboolean
pick_coded (Picker *picker, LgTable *table, const char *code)
{
  LgRule *rule = lg_table_find_rule (table, code);
  LgGuard *guard = lg_table_find_guard (table, code);
  LgCheck *check = lg_table_find_check (table, code);
  gpointer part = rule != NULL ? (gpointer) rule : guard != NULL ? (gpointer) guard : check;

  if (!pick (picker, part, NULL))
    return part != NULL;

  Need need = { picker, table, label_part (picker, table, part) };
  pick_table (picker, table, need.reason);
  if (rule != NULL)
    {
      lg_rule_foreach_column (rule, need_column, &need);
      pick_for_sql (&need, lg_rule_get_sql (rule));
    }
  else if (guard != NULL)
    lg_condition_foreach_column (guard->when, need_column, &need);
  else
    lg_record_foreach_name (&lg_check_record, check, &lg_codec_column, need_column, &need);
  return TRUE;
}

static void
pick_all_coded (Picker *picker, LgTable *table, LgSections sections)
{
  const GPtrArray *lists[] = { table->rules, table->guards, table->checks };
  const LgSections of_list[] = { LG_SECTION_RULES, LG_SECTION_GUARDS, LG_SECTION_CHECKS };

  for (gsize l = 0; l < G_N_ELEMENTS (lists); l++)
    for (guint i = 0; (sections & of_list[l]) != 0 && i < lists[l]->len; i++)
      pick_coded (picker, table, lg_item_get_name (lists[l]->pdata[i]));
}

/* Its properties and columns, but not its rules. */
static void
pick_structure (Picker *picker, LgTable *table, const char *reason)
{
  const LgTable *needed[] = { lg_config_find_origin (picker->config, table),
                              lg_config_find_table (picker->config, table->custom_keys),
                              lg_config_find_table (picker->config, table->reference_data->table),
                              table->reference_data->table != NULL
                                      && table->reference_data->match->len == 0
                                  ? lg_config_find_parent (picker->config, table)
                                  : NULL };

  pick_table (picker, table, reason);
  if (!g_hash_table_add (picker->whole, table) && reason != NULL)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (needed); i++)
    if (needed[i] != NULL)
      pick_structure (picker, (LgTable *) needed[i], table->name);
  for (guint i = 0; i < table->columns->len; i++)
    pick_column (picker, table, lg_table_get_column (table, i)->name, reason);
  for (guint i = 0; i < table->references->len; i++)
    {
      const LgReference *reference = table->references->pdata[i];
      pick_table (picker, lg_config_find_table (picker->config, reference->table), table->name);
    }
}

static void
pick_source (Picker *picker, LgSource *source)
{
  pick (picker, source, NULL);
  for (guint n = 0; n < source->inputs->len; n++)
    {
      const LgInput *input = source->inputs->pdata[n];
      Need need = { picker, lg_config_find_table (picker->config, input->table), source->name };
      pick_structure (picker, need.table, source->name);
      pick (picker, lg_config_find_connection (picker->config, input->connection), source->name);
      for (guint i = 0; i < input->transforms->len; i++)
        pick_for_sql (&need, ((const LgTransform *) input->transforms->pdata[i])->expression);
      for (guint i = 0; i < input->accept->len; i++)
        pick_for_sql (&need, ((const LgAcceptance *) input->accept->pdata[i])->expression);
      for (guint i = 0; i < input->custom_references->len; i++)
        {
          const LgColumn *column = lg_items_find (
              need.table->columns, lg_item_get_name (input->custom_references->pdata[i]));
          pick_structure (picker, lg_config_find_table (picker->config, column->reference_table),
                          source->name);
        }
    }
}

static gboolean
pick_named_rule (Picker *picker, const char *name, GError **error)
{
  /* A table's name may have dots, but a code has none. */
  const char *dot = strrchr (name, '.');
  if (dot == NULL)
    return lg_refuse (error, _ ("Write “%s” with its table, as TABLE.CODE."), name);

  g_autofree char *table_name = g_strndup (name, (gsize) (dot - name));
  LgTable *table = (LgTable *) lg_require_table (picker->config, table_name, error);
  if (table == NULL)
    return FALSE;
  return pick_coded (picker, table, dot + 1)
         || lg_refuse (error, _ ("Table “%s” has no rule or guard “%s”."), table_name, dot + 1);
}

static gboolean
is_listed (const char *const *names, const char *name)
{
  return names != NULL && g_strv_contains (names, name);
}

static gboolean
check_names (const LgConfig *config, const LgSelection *selection, GError **error)
{
  for (const char *const *name = selection->tables; name != NULL && *name != NULL; name++)
    if (lg_require_table (config, *name, error) == NULL)
      return FALSE;
  for (const char *const *name = selection->lookups; name != NULL && *name != NULL; name++)
    if (lg_config_find_lookup (config, *name) == NULL)
      return lg_refuse (error, _ ("There is no list “%s”."), *name);
  for (const char *const *name = selection->sources; name != NULL && *name != NULL; name++)
    if (lg_config_find_source (config, *name) == NULL)
      return lg_refuse (error, _ ("There is no source “%s”."), *name);
  return TRUE;
}

static gboolean
pick_selection (Picker *picker, const LgSelection *selection, GError **error)
{
  const LgConfig *config = picker->config;
  LgSections sections = selection->sections;

  if (!check_names (config, selection, error))
    return FALSE;
  for (const char *const *name = selection->rules; name != NULL && *name != NULL; name++)
    if (!pick_named_rule (picker, *name, error))
      return FALSE;
  for (guint i = 0; i < config->tables->len; i++)
    {
      LgTable *table = config->tables->pdata[i];
      gboolean is_whole =
          (sections & LG_SECTION_TABLES) != 0 || is_listed (selection->tables, table->name);
      if (is_whole)
        pick_structure (picker, table, NULL);
      pick_all_coded (picker, table, is_whole ? EVERY_SECTION : sections);
    }
  for (guint i = 0; i < config->lookups->len; i++)
    if ((sections & LG_SECTION_LOOKUPS) != 0
        || is_listed (selection->lookups, lg_item_get_name (config->lookups->pdata[i])))
      pick_lookup (picker, config->lookups->pdata[i], NULL);
  for (guint i = 0; i < config->sources->len; i++)
    if ((sections & LG_SECTION_SOURCES) != 0
        || is_listed (selection->sources, lg_item_get_name (config->sources->pdata[i])))
      pick_source (picker, config->sources->pdata[i]);
  return TRUE;
}

static void
item_free (gpointer data)
{
  LgPackageItem *item = data;
  g_free (item->object);
  g_free (item->needed_by);
  g_free (item);
}

static void
add_item (GPtrArray *items, const char *object_type, const char *object, const char *needed_by)
{
  LgPackageItem *item = g_new (LgPackageItem, 1);
  *item = (LgPackageItem){ object_type, g_strdup (object), g_strdup (needed_by) };
  g_ptr_array_add (items, item);
}

/* Removes what was not picked from @objects, and lists the rest in @package. */
static void
keep_picked (Picker *picker, LgPackage *package, const char *object_type, const LgTable *table,
             GPtrArray *objects)
{
  for (guint i = 0; i < objects->len;)
    {
      gpointer object = objects->pdata[i], reason;
      if (!g_hash_table_lookup_extended (picker->reasons, object, NULL, &reason))
        {
          g_ptr_array_remove_index (objects, i);
          continue;
        }
      add_item (package->items, object_type,
                table != NULL ? label_part (picker, table, object) : lg_item_get_name (object),
                reason);
      if (objects == package->config->tables)
        {
          LgTable *kept = object;
          keep_picked (picker, package, "column", kept, kept->columns);
          keep_picked (picker, package, "rule", kept, kept->rules);
          keep_picked (picker, package, "guard", kept, kept->guards);
          keep_picked (picker, package, "check", kept, kept->checks);
        }
      i++;
    }
}

/* A table that is there for its parts' sake must not change the receiving table's properties. */
static void
strip_properties (LgTable *table)
{
  gboolean needs_parent = FALSE, needs_country = FALSE;
  for (guint i = 0; i < table->columns->len; i++)
    {
      needs_parent |= lg_table_get_column (table, i)->ordinal;
      needs_country |= lg_table_get_column (table, i)->countries->len > 0;
    }

  g_clear_pointer (&table->description, g_free);
  if (!needs_parent)
    g_clear_pointer (&table->parent, g_free);
  if (!needs_country)
    g_clear_pointer (&table->country, g_free);
  g_clear_pointer (&table->custom_keys, g_free);
  g_ptr_array_set_size (table->distinct_by, 0);
  lg_inheritance_free (table->inherit);
  table->inherit = lg_inheritance_new ();
  lg_pairing_free (table->reference_data);
  table->reference_data = lg_pairing_new ();
  table->duplicates = LG_DUPLICATES_KEEP_FIRST;
  table->unused = FALSE;
  g_ptr_array_set_size (table->references, 0);
  g_ptr_array_set_size (table->fixes, 0);
  g_ptr_array_set_size (table->waivers, 0);
  g_ptr_array_set_size (table->map, 0);
  g_ptr_array_set_size (table->layouts, 0);
  lg_read_settings_free (table->read);
  table->read = lg_read_settings_new ();
}

/* An absolute path tells of this machine, and fits no other. Returns: FALSE if only the
 * file's name is left. */
static gboolean
shorten_path (const LgPackage *package, char **path)
{
  g_autoptr (GFile) project =
      package->project != NULL ? g_file_new_for_path (package->project) : NULL;
  g_autoptr (GFile) folder = project != NULL ? g_file_get_parent (project) : NULL;

  if (*path == NULL || !g_path_is_absolute (*path))
    return TRUE;

  g_autofree char *whole = g_steal_pointer (path);
  g_autoptr (GFile) file = g_file_new_for_path (whole);
  *path = folder != NULL ? g_file_get_relative_path (folder, file) : NULL;
  if (*path != NULL)
    return TRUE;
  *path = g_path_get_basename (whole);
  return FALSE;
}

static void
shorten_paths (LgPackage *package, const LgSource *source)
{
  for (guint i = 0; i < source->inputs->len; i++)
    {
      LgInput *input = source->inputs->pdata[i];
      g_autofree char *label = g_strconcat (source->name, ".", input->table, NULL);

      if (!shorten_path (package, &input->file))
        add_item (package->loose_files, "file", label, source->name);
    }
}

static void
shorten_rules_paths (LgPackage *package, const LgTable *table)
{
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRule *rule = table->rules->pdata[i];
      g_autofree char *label = g_strconcat (table->name, ".", rule->code, NULL);

      if (rule->kind == &lg_listed_rule && !shorten_path (package, &LG_LISTED_RULE (rule)->file))
        add_item (package->loose_files, "rule", label, label);
    }
}

static gboolean
names_nothing (const LgSelection *selection)
{
  const char *const *const lists[] = { selection->tables, selection->rules, selection->lookups,
                                       selection->sources };
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    if (lists[i] != NULL && lists[i][0] != NULL)
      return FALSE;
  return selection->sections == 0;
}

LgPackage *
lg_package_new (const LgConfig *config, const LgSelection *selection, GError **error)
{
  static const LgSelection everything = { .sections = EVERY_SECTION };
  g_autoptr (LgPackage) package = g_new0 (LgPackage, 1);
  g_autoptr (GHashTable) reasons = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) whole = g_hash_table_new (NULL, NULL);
  g_autoptr (GStringChunk) labels = g_string_chunk_new (1024);

  package->project = selection != NULL ? g_strdup (selection->project) : NULL;
  if (selection == NULL || names_nothing (selection))
    selection = &everything;
  package->config = lg_config_copy (config);
  package->has_settings = (selection->sections & LG_SECTION_SETTINGS) != 0;
  package->items = g_ptr_array_new_with_free_func (item_free);
  package->loose_files = g_ptr_array_new_with_free_func (item_free);
  package->whole_tables = lg_names_new ();

  Picker picker = { package->config, reasons, whole, labels };
  if (!pick_selection (&picker, selection, error))
    return NULL;
  if (package->has_settings)
    add_item (package->items, "settings", "settings", NULL);
  keep_picked (&picker, package, "lookup", NULL, package->config->lookups);
  keep_picked (&picker, package, "table", NULL, package->config->tables);
  keep_picked (&picker, package, "connection", NULL, package->config->connections);
  keep_picked (&picker, package, "source", NULL, package->config->sources);

  /* Each environment binds a connection for itself. */
  for (guint i = 0; i < package->config->connections->len; i++)
    g_clear_pointer (&((LgConnection *) package->config->connections->pdata[i])->address, g_free);
  for (guint i = 0; i < package->config->sources->len; i++)
    shorten_paths (package, package->config->sources->pdata[i]);

  for (guint i = 0; i < package->config->tables->len; i++)
    {
      LgTable *table = package->config->tables->pdata[i];
      shorten_rules_paths (package, table);
      lg_table_drop_unfit_waivers (table);
      if (g_hash_table_contains (whole, table))
        g_ptr_array_add (package->whole_tables, g_strdup (table->name));
      else
        strip_properties (table);
    }
  return g_steal_pointer (&package);
}

void
lg_package_free (LgPackage *package)
{
  if (package == NULL)
    return;
  lg_config_unref (package->config);
  g_ptr_array_unref (package->items);
  g_ptr_array_unref (package->whole_tables);
  g_ptr_array_unref (package->loose_files);
  g_free (package->project);
  g_free (package);
}

const GPtrArray *
lg_package_get_items (const LgPackage *package)
{
  return package->items;
}
