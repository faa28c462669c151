#include "config.h"

#include "pages/editor/lg-preview-rows.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "forms/lg-form.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-file-choosers.h"

typedef struct
{
  char *path;
  char *source;
} Rows;

struct _LgPreviewRows
{
  AdwBin parent_instance;

  GtkLabel *label;
  GMenu *offers;

  char *table;
  Rows chosen;
  Rows checked; /* as last offered */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgPreviewRows, lg_preview_rows, ADW_TYPE_BIN)

static void
set_rows (Rows *rows, const char *path, const char *source)
{
  Rows old = *rows;

  *rows = (Rows){ g_strdup (path), g_strdup (source) };
  g_free (old.path);
  g_free (old.source);
}

static void
show_chosen (LgPreviewRows *self)
{
  g_autofree char *text = NULL;

  if (self->chosen.path != NULL)
    text = g_filename_display_basename (self->chosen.path);
  else if (self->chosen.source != NULL)
    /* Translators: this follows “Run on 100 rows of”. */
    text = g_strdup_printf (_ ("the source “%s”"), self->chosen.source);
  /* Translators: this follows “Run on 100 rows of”. */
  gtk_label_set_text (self->label, text != NULL ? text : _ ("the stored table"));
}

static void
choose (LgPreviewRows *self, const char *path, const char *source)
{
  set_rows (&self->chosen, path, source);
  show_chosen (self);
  g_signal_emit (self, changed_signal, 0);
}

/* Only files: a run starts after every edit, which is too often to ask a server. A list of keys or
 * of pairs has no rows to judge. */
static gboolean
brings_file_for (const LgSource *source, const char *table)
{
  for (guint i = 0; i < source->inputs->len && !lg_policies[source->strategy].lists_keys; i++)
    {
      const LgInput *input = g_ptr_array_index (source->inputs, i);

      if (input->file != NULL && g_str_equal (input->table, table))
        return TRUE;
    }
  return FALSE;
}

/* Returns: whether the configuration still has what @rows need, and they are not the stored ones.
 */
static gboolean
is_extract (Rows rows, const LgConfig *config, const char *table)
{
  const LgSource *source = lg_config_find_source (config, rows.source);

  if (rows.path != NULL)
    return rows.source == NULL || source != NULL;
  return source != NULL && brings_file_for (source, table);
}

/* Returns: (nullable): the name of the first source that it offers. */
static const char *
fill_menu (LgPreviewRows *self, const LgConfig *config)
{
  const char *first = NULL;

  g_menu_remove_all (self->offers);
  if (self->checked.path != NULL)
    g_menu_append (self->offers, _ ("The File Being Checked"), "rows.checked");
  for (guint i = 0; i < config->sources->len; i++)
    {
      const LgSource *source = g_ptr_array_index (config->sources, i);
      g_autofree char *label = g_strdup_printf (_ ("The Source “%s”"), source->name);

      if (!brings_file_for (source, self->table))
        continue;
      lg_menu_append_for (self->offers, label, "rows.source", source->name);
      first = first != NULL ? first : source->name;
    }
  return first;
}

void
lg_preview_rows_start (LgPreviewRows *self, const LgConfig *config, const char *table,
                       const char *file, const LgCheckedFile *checked, gboolean needs_extract)
{
  Rows offered = checked != NULL ? (Rows){ checked->path, checked->source } : (Rows){ 0 };
  gboolean is_as_before = g_strcmp0 (table, self->table) == 0
                          && g_strcmp0 (offered.path, self->checked.path) == 0
                          && g_strcmp0 (offered.source, self->checked.source) == 0;
  const char *first_source;

  if (!is_extract (offered, config, table))
    offered = (Rows){ 0 };
  lg_set_text (&self->table, table);
  set_rows (&self->checked, offered.path, offered.source);
  first_source = fill_menu (self, config);

  if (file != NULL)
    set_rows (&self->chosen, file, g_strcmp0 (file, offered.path) == 0 ? offered.source : NULL);
  else if (!is_as_before || (needs_extract && !is_extract (self->chosen, config, table)))
    set_rows (&self->chosen, offered.path, offered.source);
  if (!is_extract (self->chosen, config, table))
    set_rows (&self->chosen, NULL, needs_extract ? first_source : NULL);
  show_chosen (self);
}

const char *
lg_preview_rows_get_path (LgPreviewRows *self)
{
  return self->chosen.path;
}

const char *
lg_preview_rows_get_source (LgPreviewRows *self)
{
  return self->chosen.source;
}

void
lg_preview_rows_use_file (LgPreviewRows *self, const char *path)
{
  choose (self, path, NULL);
}

static void
on_file_chosen (gpointer self, const char *path)
{
  lg_preview_rows_use_file (self, path);
}

void
lg_preview_rows_choose_file (LgPreviewRows *self)
{
  lg_choose_file (GTK_WIDGET (self), _ ("Choose an Extract"), LG_FILES_EXTRACTS, on_file_chosen,
                  self);
}

static void
use_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  lg_preview_rows_choose_file (LG_PREVIEW_ROWS (widget));
}

static void
use_checked_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgPreviewRows *self = LG_PREVIEW_ROWS (widget);

  choose (self, self->checked.path, self->checked.source);
}

static void
use_source (GtkWidget *widget, const char *action, GVariant *name)
{
  choose (LG_PREVIEW_ROWS (widget), NULL, g_variant_get_string (name, NULL));
}

static void
use_stored_rows (GtkWidget *widget, const char *action, GVariant *parameter)
{
  choose (LG_PREVIEW_ROWS (widget), NULL, NULL);
}

static void
lg_preview_rows_finalize (GObject *object)
{
  LgPreviewRows *self = LG_PREVIEW_ROWS (object);

  g_free (self->table);
  set_rows (&self->chosen, NULL, NULL);
  set_rows (&self->checked, NULL, NULL);
  G_OBJECT_CLASS (lg_preview_rows_parent_class)->finalize (object);
}

static void
lg_preview_rows_class_init (LgPreviewRowsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_template_dispose;
  G_OBJECT_CLASS (klass)->finalize = lg_preview_rows_finalize;
  changed_signal = g_signal_new ("changed", LG_TYPE_PREVIEW_ROWS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/editor/lg-preview-rows.ui");
  gtk_widget_class_bind_template_child (widget_class, LgPreviewRows, label);
  gtk_widget_class_bind_template_child (widget_class, LgPreviewRows, offers);
  gtk_widget_class_install_action (widget_class, "rows.choose", NULL, use_file);
  gtk_widget_class_install_action (widget_class, "rows.checked", NULL, use_checked_file);
  gtk_widget_class_install_action (widget_class, "rows.source", "s", use_source);
  gtk_widget_class_install_action (widget_class, "rows.stored", NULL, use_stored_rows);
}

static void
lg_preview_rows_init (LgPreviewRows *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  show_chosen (self);
}
