#include "pages/packages/lg-export-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "core/lg-worker.h"
#include "exchange/formats/lg-export.h"
#include "model/lg-entities.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-difference-view.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-side-list.h"

#define MAX_LISTED_ITEMS 300

typedef enum
{
  PART_SECTION,
  PART_TABLE,
  PART_RULE,
  PART_LOOKUP,
  PART_SOURCE,
  N_PARTS
} PartKind;

/* Something that can be ticked. */
typedef struct
{
  PartKind kind;
  char *name; /* as in an LgSelection */
  char *searched_text;
  GtkCheckButton *check;
} Part;

struct _LgExportView
{
  AdwBin parent_instance;

  GtkEditable *search_entry;
  GtkListBox *parts;
  GtkListBox *contents;
  GtkDropDown *format_choice;

  LgWorker *worker;
  LgConfig *config;
  char *name;
  GPtrArray *listed; /* Part, one for each row of parts */
  GtkCheckButton *everything;
};

G_DEFINE_FINAL_TYPE (LgExportView, lg_export_view, ADW_TYPE_BIN)

static const LgChoice formats[] = {
  { ".lgpkg", N_ ("Loadgate Package") },
  { ".json", N_ ("Configuration (JSON)") },
  { ".schema.json", N_ ("Table Schema (One Table)") },
  { "datapackage.json", N_ ("Data Package") },
  { ".xml", N_ ("Rule XML") },
  { ".xlsx", N_ ("Excel Template for a Supplier") },
};

static void
part_free (gpointer data)
{
  Part *part = data;

  g_free (part->name);
  g_free (part->searched_text);
  g_free (part);
}

/* Returns: (nullable): the @index'th part, after the one for everything. */
static Part *
get_part (LgExportView *self, guint index)
{
  return index + 1 < self->listed->len ? self->listed->pdata[index + 1] : NULL;
}

/* Returns: (nullable): NULL, with no error, if nothing is ticked. */
static LgPackage *
create_package (LgExportView *self, GError **error)
{
  GPtrArray *names[N_PARTS];
  LgSections sections = 0;
  gboolean has_any = gtk_check_button_get_active (self->everything);
  const Part *part;
  LgPackage *package;

  for (guint kind = 0; kind < N_PARTS; kind++)
    names[kind] = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  for (guint i = 0; (part = get_part (self, i)) != NULL; i++)
    if (gtk_check_button_get_active (part->check))
      {
        has_any = TRUE;
        g_ptr_array_add (names[part->kind], part->name);
        if (part->kind == PART_SECTION)
          sections |= 1 << lg_choice_find (lg_sections, part->name);
      }

  LgSelection selection = { sections,
                            (const char *const *) names[PART_TABLE]->pdata,
                            (const char *const *) names[PART_RULE]->pdata,
                            (const char *const *) names[PART_LOOKUP]->pdata,
                            (const char *const *) names[PART_SOURCE]->pdata,
                            lg_find_project_path (GTK_WIDGET (self)) };
  package = has_any ? lg_package_new (self->config, &selection, error) : NULL;
  for (guint kind = 0; kind < N_PARTS; kind++)
    g_ptr_array_unref (names[kind]);
  return package;
}

static void
list_items (LgExportView *self, const GPtrArray *items, gboolean needed)
{
  guint n_items = 0;

  for (guint i = 0; i < items->len; i++)
    {
      const LgPackageItem *item = items->pdata[i];
      const char *type = lg_object_type_get_label (item->object_type);
      g_autofree char *note = NULL;

      if ((item->needed_by != NULL) != needed || n_items++ >= MAX_LISTED_ITEMS)
        continue;
      note = needed ? g_strdup_printf (_ ("%s, needed by %s"), type, item->needed_by)
                    : g_strdup (type);
      gtk_list_box_row_set_activatable (
          lg_side_list_add (self->contents,
                            needed ? _ ("Added Because It Is Needed") : _ ("Chosen"), item->object,
                            note),
          FALSE);
    }
  lg_side_list_add_rest (self->contents, n_items - MIN (n_items, MAX_LISTED_ITEMS));
}

static void
show_contents (LgExportView *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LgPackage) package = create_package (self, &error);

  lg_list_box_clear (self->contents);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "export.write", package != NULL);
  if (package == NULL)
    {
      const char *why = error != NULL ? error->message : _ ("Tick what the file should hold.");

      gtk_list_box_row_set_activatable (lg_side_list_add (self->contents, NULL, why, NULL), FALSE);
      return;
    }
  list_items (self, lg_package_get_items (package), FALSE);
  list_items (self, lg_package_get_items (package), TRUE);
}

static void on_toggled (LgExportView *self, GtkCheckButton *check);

static void
untick_quietly (LgExportView *self, GtkCheckButton *check)
{
  g_signal_handlers_block_by_func (check, on_toggled, self);
  gtk_check_button_set_active (check, FALSE);
  g_signal_handlers_unblock_by_func (check, on_toggled, self);
}

static void
on_toggled (LgExportView *self, GtkCheckButton *check)
{
  const Part *part;

  if (check != self->everything)
    untick_quietly (self, self->everything);
  for (guint i = 0; check == self->everything && (part = get_part (self, i)) != NULL; i++)
    untick_quietly (self, part->check);
  show_contents (self);
}

static void
on_row_activated (LgExportView *self, GtkListBoxRow *row)
{
  GtkCheckButton *check = ((Part *) self->listed->pdata[gtk_list_box_row_get_index (row)])->check;

  gtk_check_button_set_active (check, !gtk_check_button_get_active (check));
}

static Part *
add_part (LgExportView *self, PartKind kind, const char *name, const char *group, const char *title,
          const char *note)
{
  GtkListBoxRow *row = lg_side_list_add (self->parts, group, title, note);
  g_autofree char *text = g_strjoin (" ", name, title, group, note, NULL);
  Part *part = g_new (Part, 1);

  *part = (Part){ kind, g_strdup (name), g_utf8_casefold (text, -1),
                  lg_side_list_add_check (row, title, group == NULL) };
  gtk_widget_set_focusable (GTK_WIDGET (part->check), FALSE);
  g_signal_connect_swapped (part->check, "toggled", G_CALLBACK (on_toggled), self);
  g_ptr_array_add (self->listed, part);
  return part;
}

static void
add_rule (LgExportView *self, const LgTable *table, const char *type, const char *code,
          const char *name)
{
  g_autofree char *object = g_strconcat (table->name, ".", code, NULL);
  g_autofree char *group = g_strdup_printf (_ ("Single Rules of %s"), table->name);

  add_part (self, PART_RULE, object, group, name != NULL ? name : code,
            lg_object_type_get_label (type));
}

static void
add_rules (LgExportView *self, const LgTable *table)
{
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRule *rule = table->rules->pdata[i];

      add_rule (self, table, "rule", rule->code, rule->name);
    }
  for (guint i = 0; i < table->guards->len; i++)
    {
      const LgGuard *guard = table->guards->pdata[i];

      add_rule (self, table, "guard", guard->code, guard->name);
    }
  for (guint i = 0; i < table->checks->len; i++)
    {
      const LgCheck *check = table->checks->pdata[i];

      add_rule (self, table, "check", check->code, check->name);
    }
}

static void
add_named (LgExportView *self, PartKind kind, const char *group, const char *name)
{
  add_part (self, kind, name, group, name, NULL);
}

/* Not a filter function: GTK 4.8 still offers a screen reader the rows that one leaves out. */
static void
on_search_changed (LgExportView *self)
{
  g_autofree char *wanted = g_utf8_casefold (gtk_editable_get_text (self->search_entry), -1);
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->parts, i)) != NULL; i++)
    {
      const Part *part = self->listed->pdata[i];

      gtk_widget_set_visible (GTK_WIDGET (row), strstr (part->searched_text, wanted) != NULL);
    }
}

void
lg_export_view_set_config (LgExportView *self, LgConfig *config, const char *name)
{
  g_autoptr (GPtrArray) tables = lg_config_list_by_entity (config);

  if (config == self->config)
    return;
  g_clear_pointer (&self->config, lg_config_unref);
  self->config = lg_config_ref (config);
  g_free (self->name);
  self->name = g_strdup (name);

  lg_list_box_clear (self->parts);
  g_ptr_array_set_size (self->listed, 0);
  self->everything = add_part (self, PART_SECTION, "", NULL, _ ("Everything"), NULL)->check;
  for (const LgChoice *section = lg_sections; section->name != NULL; section++)
    add_part (self, PART_SECTION, section->name, _ ("Whole Sections"), _ (section->label), NULL);
  for (guint i = 0; i < tables->len; i++)
    add_named (self, PART_TABLE, _ ("Whole Tables"), ((LgTable *) tables->pdata[i])->name);
  for (guint i = 0; i < tables->len; i++)
    add_rules (self, tables->pdata[i]);
  for (guint i = 0; i < config->lookups->len; i++)
    add_named (self, PART_LOOKUP, _ ("Lists"), ((LgLookup *) config->lookups->pdata[i])->name);
  for (guint i = 0; i < config->sources->len; i++)
    add_named (self, PART_SOURCE, _ ("Sources"), ((LgSource *) config->sources->pdata[i])->name);
  on_search_changed (self);
  show_contents (self);
}

typedef struct
{
  LgPackage *package;
  char *path;
} Writing;

static void
writing_free (gpointer data)
{
  Writing *writing = data;

  lg_package_free (writing->package);
  g_free (writing->path);
  g_free (writing);
}

/* Gives what was left out, a sentence a line. */
static gpointer
write_package (LgWork *work, gpointer input, GError **error)
{
  const Writing *writing = input;
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);

  if (!lg_package_write (writing->package, writing->path, left_out, error) || left_out->len == 0)
    return NULL;
  g_ptr_array_add (left_out, NULL);
  return g_strjoinv ("\n\n", (GStrv) left_out->pdata);
}

static void
on_package_written (gpointer owner, gpointer input, gpointer left_out, const GError *error)
{
  GtkWidget *dialog;

  lg_tell_exported (owner, ((Writing *) input)->path, error);
  if (left_out == NULL)
    return;
  dialog = adw_message_dialog_new (lg_get_window (owner), _ ("Some Things Were Left Out"),
                                   _ ("The file has no place for them."));
  adw_message_dialog_set_extra_child (
      ADW_MESSAGE_DIALOG (dialog),
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", lg_wrapping_label_new (left_out, NULL),
                    "hscrollbar-policy", GTK_POLICY_NEVER, "width-request", 400,
                    "propagate-natural-height", TRUE, "max-content-height", 300, NULL));
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_path_chosen (gpointer owner, const char *path)
{
  static const LgWorkType type = { write_package, on_package_written, writing_free, g_free };
  LgExportView *self = owner;
  Writing writing = { create_package (self, NULL) };

  if (writing.package == NULL)
    return;
  writing.path = g_strdup (path);
  lg_worker_run (self->worker, &type, NULL, g_memdup2 (&writing, sizeof writing));
}

static void
activate_write (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgExportView *self = LG_EXPORT_VIEW (widget);
  const char *ending = formats[gtk_drop_down_get_selected (self->format_choice)].name;
  g_autofree char *name = g_strconcat (ending[0] == '.' ? self->name : "", ending, NULL);

  lg_choose_save_path (widget, _ ("Export"), name, on_path_chosen, self);
}

static void
lg_export_view_dispose (GObject *object)
{
  adw_bin_set_child (ADW_BIN (object), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (object), LG_TYPE_EXPORT_VIEW);
  g_clear_pointer (&LG_EXPORT_VIEW (object)->config, lg_config_unref);
  g_clear_pointer (&LG_EXPORT_VIEW (object)->name, g_free);
  g_clear_pointer (&LG_EXPORT_VIEW (object)->listed, g_ptr_array_unref);
  G_OBJECT_CLASS (lg_export_view_parent_class)->dispose (object);
}

static void
lg_export_view_class_init (LgExportViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_export_view_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/packages/lg-export-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgExportView, search_entry);
  gtk_widget_class_bind_template_child (widget_class, LgExportView, parts);
  gtk_widget_class_bind_template_child (widget_class, LgExportView, contents);
  gtk_widget_class_bind_template_child (widget_class, LgExportView, format_choice);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_install_action (widget_class, "export.write", NULL, activate_write);
}

static void
lg_export_view_init (LgExportView *self)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = lg_worker_new_queue (self);
  self->listed = g_ptr_array_new_with_free_func (part_free);
  lg_side_list_init (self->parts);
  lg_side_list_init (self->contents);
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    gtk_string_list_append (labels, _ (formats[i].label));
  gtk_drop_down_set_model (self->format_choice, G_LIST_MODEL (labels));
}
