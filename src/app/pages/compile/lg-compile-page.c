/* A table's rules as SQL for another database. It is compiled again after every choice. */
#include <glib/gi18n-lib.h>

#include "core/lg-dialogs.h"
#include "core/lg-page.h"
#include "core/lg-worker.h"
#include "exchange/sql/lg-compile.h"
#include "model/lg-config-json.h"
#include "report/lg-output.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-file-export.h"
#include "widgets/lg-sql-view.h"

#define LG_TYPE_COMPILE_PAGE (lg_compile_page_get_type ())
G_DECLARE_FINAL_TYPE (LgCompilePage, lg_compile_page, LG, COMPILE_PAGE, LgPage)

struct _LgCompilePage
{
  LgPage parent_instance;

  GtkStack *stack;
  GtkDropDown *table_choice;
  GtkDropDown *dialect_choice;
  GtkDropDown *product_choice;
  GtkDropDown *strategy_choice;
  GtkEntry *staging_entry;
  GtkLabel *explanation;
  GtkWidget *load_options;
  GtkStack *outcome;
  AdwStatusPage *refusal;
  GtkLabel *summary;
  GtkImage *summary_icon;
  GtkWidget *omissions_pane;
  GtkListBox *omissions;
  LgSqlView *sql_view;
  GtkWidget *buttons;
  GtkWidget *spark_button;

  LgWorker *worker;
  LgWorker *saver;
  gboolean is_filling;
  char *spark_json; /* of the query that is shown */
};

G_DEFINE_FINAL_TYPE (LgCompilePage, lg_compile_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (compile, .id = "compile", .title = N_ ("Compile to SQL"),
                .section = LG_SECTION_TOOL, .get_type = lg_compile_page_get_type,
                .help = "compile.md");

typedef struct
{
  LgConfig *config;
  const LgTable *table;
  LgCompileOptions options;
  char *staging;
} Order;

static void
order_free (gpointer data)
{
  Order *order = data;

  lg_config_unref (order->config);
  g_free (order->staging);
  g_free (order);
}

static gpointer
compile_order (LgWork *work, gpointer input, GError **error)
{
  Order *order = input;

  return lg_compile (order->config, order->table, &order->options, error);
}

static void
show_omissions (LgCompilePage *self, const GPtrArray *omissions, LgDialect dialect)
{
  const char *label = _ (lg_dialects[dialect].label);
  g_autofree char *summary =
      omissions->len == 0
          ? g_strdup_printf (_ ("Nothing is left out. Run this query in %s."), label)
          : g_strdup_printf (
              g_dngettext (GETTEXT_PACKAGE, "%u part cannot be expressed in %s, and is left out.",
                           "%u parts cannot be expressed in %s, and are left out.", omissions->len),
              omissions->len, label);

  gtk_label_set_text (self->summary, summary);
  g_object_set (self->summary_icon, "icon-name",
                omissions->len == 0 ? "emblem-ok-symbolic" : "dialog-warning-symbolic",
                "css-classes",
                (const char *[]){ omissions->len == 0 ? "success" : "warning", NULL }, NULL);
  gtk_widget_set_visible (self->omissions_pane, omissions->len > 0);
  lg_list_box_clear (self->omissions);
  for (guint i = 0; i < omissions->len; i++)
    {
      const LgOmission *omission = omissions->pdata[i];

      gtk_list_box_append (self->omissions,
                           GTK_WIDGET (lg_text_row_new (omission->code, omission->reason)));
    }
}

static void
on_compiled (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  LgCompilePage *self = owner;
  const Order *order = input;
  LgCompiled *compiled = result;
  g_autofree char *statement = NULL;

  gtk_stack_set_visible_child_name (self->outcome, error != NULL ? "refusal" : "query");
  if (error != NULL)
    {
      lg_status_page_set_error (self->refusal, _ ("This Cannot Be Compiled"), error);
      return;
    }
  statement = g_strconcat (compiled->sql, ";\n", NULL);
  lg_sql_view_set_text (self->sql_view, statement);
  show_omissions (self, compiled->omissions, order->options.dialect);
  gtk_entry_set_placeholder_text (self->staging_entry, compiled->judged);
  g_clear_pointer (&self->spark_json, g_free);
  if (order->options.dialect == LG_DIALECT_SPARK && order->options.product >= LG_PRODUCT_VERDICT)
    {
      g_autoptr (JsonNode) json =
          lg_compiled_to_json (order->config, &order->options, &compiled, 1);

      self->spark_json = lg_json_dup_text (json, TRUE);
    }
  gtk_widget_set_visible (self->spark_button, self->spark_json != NULL);
  gtk_widget_set_sensitive (self->buttons, TRUE);
}

static const char *
get_table_name (LgCompilePage *self)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (self->table_choice);

  return item != NULL ? gtk_string_object_get_string (item) : NULL;
}

static void
compile (LgCompilePage *self)
{
  static const LgWorkType type = { compile_order, on_compiled, order_free,
                                   (GDestroyNotify) lg_compiled_free };
  const char *staging = gtk_editable_get_text (GTK_EDITABLE (self->staging_entry));
  Order *order;

  if (self->is_filling || get_table_name (self) == NULL)
    return;
  order = g_new0 (Order, 1);
  order->config = lg_config_ref (lg_page_get_config (self));
  order->table = lg_config_find_table (order->config, get_table_name (self));
  order->staging = *staging != '\0' ? g_strdup (staging) : NULL;
  order->options = (LgCompileOptions){
    .dialect = gtk_drop_down_get_selected (self->dialect_choice),
    .product = gtk_drop_down_get_selected (self->product_choice),
    .strategy = LG_STRATEGY_MERGE + gtk_drop_down_get_selected (self->strategy_choice),
    .staging = order->staging,
  };
  gtk_label_set_text (self->explanation, _ (lg_products[order->options.product].explanation));
  gtk_widget_set_visible (self->load_options, order->options.product == LG_PRODUCT_CHANGES);

  /* Until the new query is there, the old one must not be taken for it. */
  gtk_widget_set_sensitive (self->buttons, FALSE);
  lg_worker_run (self->worker, &type, NULL, order);
}

static void
list_tables (LgPage *page)
{
  LgCompilePage *self = LG_COMPILE_PAGE (page);
  const GPtrArray *tables = lg_page_get_config (self)->tables;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint chosen = 0;

  for (guint i = 0; i < tables->len; i++)
    {
      const LgTable *table = tables->pdata[i];

      gtk_string_list_append (names, table->name);
      if (g_strcmp0 (table->name, get_table_name (self)) == 0)
        chosen = i;
    }
  self->is_filling = TRUE;
  gtk_drop_down_set_model (self->table_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->table_choice, chosen);
  self->is_filling = FALSE;
  gtk_stack_set_visible_child_name (self->stack, tables->len > 0 ? "form" : "empty");
  compile (self);
}

static void
copy_query (LgCompilePage *self)
{
  g_autofree char *sql = lg_sql_view_dup_text (self->sql_view);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), sql);
  lg_toast (GTK_WIDGET (self), "%s", _ ("The query was copied"));
}

static void
on_sql_path_chosen (gpointer owner, const char *path)
{
  g_autofree char *sql = lg_sql_view_dup_text (LG_COMPILE_PAGE (owner)->sql_view);

  lg_export_text (LG_COMPILE_PAGE (owner)->saver, sql, path);
}

static void
on_json_path_chosen (gpointer owner, const char *path)
{
  lg_export_text (LG_COMPILE_PAGE (owner)->saver, LG_COMPILE_PAGE (owner)->spark_json, path);
}

static void
save_query (LgCompilePage *self, GtkWidget *button)
{
  gboolean is_json = button == self->spark_button;
  g_autofree char *table = lg_output_dup_safe_name (get_table_name (self));
  g_autofree char *name = g_strdup_printf (
      "%s-%s-%s.%s", table, lg_products[gtk_drop_down_get_selected (self->product_choice)].name,
      lg_dialects[gtk_drop_down_get_selected (self->dialect_choice)].name,
      is_json ? "json" : "sql");

  lg_choose_save_path (GTK_WIDGET (self), _ ("Save the Query"), name,
                       is_json ? on_json_path_chosen : on_sql_path_chosen, self);
}

static void
offer (GtkDropDown *drop_down, const LgChoice *choices, guint n_choices)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  for (guint i = 0; i < n_choices; i++)
    gtk_string_list_append (labels, _ (choices[i].label));
  gtk_drop_down_set_model (drop_down, G_LIST_MODEL (labels));
}

static void
lg_compile_page_dispose (GObject *object)
{
  LgCompilePage *self = LG_COMPILE_PAGE (object);

  self->is_filling = TRUE;
  g_clear_pointer (&self->spark_json, g_free);
  lg_template_dispose (object);
}

static void
lg_compile_page_class_init (LgCompilePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  LG_PAGE_CLASS (klass)->config_changed = list_tables;
  G_OBJECT_CLASS (klass)->dispose = lg_compile_page_dispose;

  g_type_ensure (LG_TYPE_SQL_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/compile/lg-compile-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, stack);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, table_choice);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, dialect_choice);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, product_choice);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, strategy_choice);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, staging_entry);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, explanation);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, load_options);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, outcome);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, refusal);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, summary);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, summary_icon);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, omissions_pane);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, omissions);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, sql_view);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, buttons);
  gtk_widget_class_bind_template_child (widget_class, LgCompilePage, spark_button);
  gtk_widget_class_bind_template_callback (widget_class, compile);
  gtk_widget_class_bind_template_callback (widget_class, copy_query);
  gtk_widget_class_bind_template_callback (widget_class, save_query);
}

static void
lg_compile_page_init (LgCompilePage *self)
{
  self->is_filling = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = lg_worker_new (self);
  self->saver = lg_worker_new_queue (self);
  offer (self->dialect_choice, lg_dialects, LG_N_DIALECTS);
  offer (self->product_choice, lg_products, LG_PRODUCT_CHANGES + 1);
  offer (self->strategy_choice, lg_strategies + LG_STRATEGY_MERGE, LG_STRATEGY_REPLACE);
}
