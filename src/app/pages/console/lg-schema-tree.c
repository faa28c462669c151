#include "pages/console/lg-schema-tree.h"

#include <glib/gi18n-lib.h>

#include "model/lg-entities.h"
#include "store/lg-console.h"
#include "store/lg-query-text.h"
#include "store/lg-simulation-tables.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-side-list.h"

typedef struct
{
  const char *group;
  char *title;
  char *note;
  char *sql;
  GStrv columns; /* of a table or view */
  gboolean is_saved;
} Entry;

struct _LgSchema
{
  GPtrArray *entries;
  GPtrArray *words; /* borrowed from the entries */
};

struct _LgSchemaTree
{
  AdwBin parent_instance;

  GtkListBox *list;
  LgSchema *schema;
};

G_DEFINE_FINAL_TYPE (LgSchemaTree, lg_schema_tree, ADW_TYPE_BIN)

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_free (entry->title);
  g_free (entry->note);
  g_free (entry->sql);
  g_strfreev (entry->columns);
  g_free (entry);
}

/* Takes @sql. */
static Entry *
add_entry (LgSchema *schema, const char *group, const char *title, const char *note, char *sql)
{
  Entry *entry = g_new0 (Entry, 1);

  *entry = (Entry){ group, g_strdup (title), g_strdup (note), sql };
  g_ptr_array_add (schema->entries, entry);
  return entry;
}

/* A table that cannot be read is still listed, and its query says what is wrong. */
static void
add_table (LgSchema *schema, LgProject *project, const char *group, const char *name,
           const char *note)
{
  Entry *entry = add_entry (schema, group, name, note, lg_query_dup_select (name));
  g_autofree char *probe = g_strconcat (entry->sql, " LIMIT 0", NULL);
  g_autoptr (LgListing) listing = lg_console_list (project, probe, 0, NULL);

  g_ptr_array_add (schema->words, entry->title);
  if (listing == NULL)
    return;
  entry->columns = g_strdupv ((GStrv) lg_listing_get_titles (listing));
  for (guint i = 0; entry->columns[i] != NULL; i++)
    g_ptr_array_add (schema->words, entry->columns[i]);
}

static void
add_simulation (LgSchema *schema, LgProject *project, const LgConfig *config,
                const LgSimulationTable *simulation)
{
  const char *group = _ ("Latest Simulation");
  const LgTable *table = lg_config_find_table (config, simulation->table);
  g_autofree char *title = g_strdup_printf (_ ("Compare with stored %s"), simulation->table);
  g_autofree char *note = g_strdup_printf (
      /* Translators: a source, a job’s number and a user. */
      _ ("%s · job %lld · %s"), simulation->source != NULL ? simulation->source : _ ("No source"),
      (long long) simulation->job, simulation->user);

  add_table (schema, project, group, simulation->name, note);
  if (table != NULL)
    add_entry (schema, group, title, NULL, lg_query_dup_comparison (table));
}

static guint
find_place (const GPtrArray *tables, const LgSimulationTable *simulation)
{
  guint place = 0;

  while (place < tables->len
         && !g_str_equal (((const LgTable *) tables->pdata[place])->name, simulation->table))
    place++;
  return place;
}

static int
compare_simulations (gconstpointer a, gconstpointer b, gpointer tables)
{
  return (int) find_place (tables, *(const LgSimulationTable *const *) a)
         - (int) find_place (tables, *(const LgSimulationTable *const *) b);
}

LgSchema *
lg_schema_load (LgProject *project, GError **error)
{
  g_autoptr (LgConfig) config = lg_project_load_config (project, error);
  g_autoptr (GPtrArray) simulations =
      config != NULL ? lg_simulation_tables_list (project, error) : NULL;
  g_autoptr (GPtrArray) saved = simulations != NULL ? lg_console_list_saved (project, error) : NULL;
  g_autoptr (GPtrArray) tables = NULL;
  LgSchema *schema;

  if (saved == NULL)
    return NULL;
  tables = lg_config_list_by_entity (config);
  schema = g_atomic_rc_box_new (LgSchema);
  schema->entries = g_ptr_array_new_with_free_func (entry_free);
  schema->words = g_ptr_array_new ();
  for (guint i = 0; i < tables->len; i++)
    add_table (schema, project, _ ("Tables"), ((LgTable *) tables->pdata[i])->name, NULL);
  g_ptr_array_sort_with_data (simulations, compare_simulations, tables);
  for (guint i = 0; i < simulations->len; i++)
    add_simulation (schema, project, config, simulations->pdata[i]);
  if (simulations->len == 0)
    add_entry (schema, _ ("Latest Simulation"), _ ("Nothing simulated yet"), NULL, NULL);
  add_table (schema, project, _ ("History"), "lg_jobs", NULL);
  add_table (schema, project, _ ("History"), "lg_findings", NULL);
  add_table (schema, project, _ ("History"), "lg_changes", NULL);
  add_table (schema, project, _ ("History"), "lg_figures", NULL);
  add_table (schema, project, _ ("History"), "lg_audit", NULL);
  for (guint i = 0; i < saved->len; i++)
    {
      const LgSavedQuery *query = saved->pdata[i];

      add_entry (schema, _ ("Saved Queries"), query->name, NULL, g_strdup (query->sql))->is_saved =
          TRUE;
    }
  g_ptr_array_add (schema->words, NULL);
  return schema;
}

static void
schema_clear (gpointer data)
{
  LgSchema *schema = data;

  g_ptr_array_unref (schema->words);
  g_ptr_array_unref (schema->entries);
}

void
lg_schema_unref (LgSchema *schema)
{
  g_atomic_rc_box_release_full (schema, schema_clear);
}

const char *const *
lg_schema_get_words (const LgSchema *schema)
{
  return (const char *const *) schema->words->pdata;
}

static void
set_action (gpointer widget, const char *action, GVariant *target)
{
  g_object_set (widget, "action-target", target, "action-name", action, NULL);
}

static void
on_expander_toggled (GtkToggleButton *expander, const Entry *entry)
{
  GtkWidget *row = gtk_widget_get_ancestor (GTK_WIDGET (expander), GTK_TYPE_LIST_BOX_ROW);
  GtkListBox *list = GTK_LIST_BOX (gtk_widget_get_parent (row));
  gboolean expanded = gtk_toggle_button_get_active (expander);
  int first = gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row)) + 1;

  gtk_button_set_icon_name (GTK_BUTTON (expander),
                            expanded ? "pan-down-symbolic" : "pan-end-symbolic");
  for (int i = 0; entry->columns[i] != NULL; i++)
    if (expanded)
      {
        GtkListBoxRow *column =
            lg_side_list_insert (list, first + i, entry->group, entry->columns[i], NULL);

        gtk_widget_add_css_class (GTK_WIDGET (column), "column");
        set_action (column, "console.insert", g_variant_new_string (entry->columns[i]));
      }
    else
      gtk_list_box_remove (list, GTK_WIDGET (gtk_list_box_get_row_at_index (list, first)));
}

static void
add_row (LgSchemaTree *self, Entry *entry)
{
  GtkListBoxRow *row = lg_side_list_add (self->list, entry->group, entry->title, entry->note);
  GtkBox *box = GTK_BOX (gtk_list_box_row_get_child (row));

  if (entry->sql != NULL)
    set_action (row, "console.open",
                g_variant_new ("(^ayms)", entry->sql, entry->is_saved ? entry->title : NULL));
  else
    gtk_widget_set_sensitive (GTK_WIDGET (row), FALSE);
  if (entry->columns != NULL)
    {
      g_autofree char *name = g_strdup_printf (_ ("Columns of %s"), entry->title);
      GtkWidget *expander =
          g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", "pan-end-symbolic", "has-frame", FALSE,
                        "valign", GTK_ALIGN_CENTER, "tooltip-text", name, NULL);

      lg_set_accessible_name (expander, name);
      g_signal_connect (expander, "toggled", G_CALLBACK (on_expander_toggled), entry);
      gtk_box_prepend (box, expander);
    }
  else if (entry->sql != NULL)
    gtk_box_prepend (box, gtk_image_new_from_icon_name (entry->is_saved ? "user-bookmarks-symbolic"
                                                                        : "view-dual-symbolic"));
  if (entry->is_saved)
    {
      g_autofree char *name = g_strdup_printf (_ ("Delete “%s”"), entry->title);
      GtkWidget *button = lg_icon_button_new ("user-trash-symbolic", name);

      set_action (button, "console.delete", g_variant_new_string (entry->title));
      gtk_box_append (box, button);
    }
}

void
lg_schema_tree_show (LgSchemaTree *self, LgSchema *schema)
{
  lg_list_box_clear (self->list);
  g_clear_pointer (&self->schema, lg_schema_unref);
  self->schema = g_atomic_rc_box_acquire (schema);
  for (guint i = 0; i < schema->entries->len; i++)
    add_row (self, schema->entries->pdata[i]);
}

const char *
lg_schema_tree_find_saved (LgSchemaTree *self, const char *name)
{
  for (guint i = 0; self->schema != NULL && i < self->schema->entries->len; i++)
    {
      const Entry *entry = self->schema->entries->pdata[i];

      if (entry->is_saved && g_str_equal (entry->title, name))
        return entry->sql;
    }
  return NULL;
}

static void
lg_schema_tree_finalize (GObject *object)
{
  g_clear_pointer (&LG_SCHEMA_TREE (object)->schema, lg_schema_unref);
  G_OBJECT_CLASS (lg_schema_tree_parent_class)->finalize (object);
}

static void
lg_schema_tree_class_init (LgSchemaTreeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lg_schema_tree_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "schematree");
}

static void
lg_schema_tree_init (LgSchemaTree *self)
{
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  lg_side_list_init (self->list);
  lg_set_accessible_name (self->list, _ ("Schema"));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
}
