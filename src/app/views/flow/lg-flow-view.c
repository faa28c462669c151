#include "views/flow/lg-flow-view.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "views/flow/lg-flow-canvas.h"
#include "views/flow/lg-flow-export.h"
#include "views/flow/lg-node-details.h"
#include "widgets/lg-file-choosers.h"
#include "widgets/lg-sql-view.h"
#include "widgets/lg-basics.h"

#define ZOOM_STEP 1.25

struct _LgFlowView
{
  AdwBin parent_instance;

  GtkStack *tabs;
  GtkToggleButton *graph_button;
  GtkLabel *hint;
  GtkWidget *graph;
  GtkWidget *empty_page;
  GtkWidget *xml_window;
  LgFlowCanvas *canvas;
  LgSqlView *xml_view;
  GtkWidget *details_pane;
  GtkLabel *details_title;
  GtkScrolledWindow *details_window;

  LgWorker *export_worker;
  LgPipeline *pipeline;
  const LgNode *selected;
};

G_DEFINE_FINAL_TYPE (LgFlowView, lg_flow_view, ADW_TYPE_BIN)

static guint open_findings_signal, open_changes_signal;

static void
show_tab (LgFlowView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean has_nodes = self->pipeline != NULL && self->pipeline->nodes->len > 0;
  gboolean shows_graph = gtk_toggle_button_get_active (self->graph_button);

  if (has_nodes && !shows_graph)
    {
      g_autofree char *xml = lg_pipeline_dup_xml (self->pipeline);

      lg_sql_view_set_text (self->xml_view, xml);
    }
  gtk_stack_set_visible_child (self->tabs, !has_nodes    ? self->empty_page
                                           : shows_graph ? self->graph
                                                         : self->xml_window);
  gtk_widget_action_set_enabled (widget, "flow.zoom-in", has_nodes && shows_graph);
  gtk_widget_action_set_enabled (widget, "flow.zoom-out", has_nodes && shows_graph);
  gtk_widget_action_set_enabled (widget, "flow.fit", has_nodes && shows_graph);
  gtk_widget_action_set_enabled (widget, "flow.export", has_nodes);
}

static void
select_node (LgFlowView *self, const LgNode *node)
{
  LgNodeLinks links = {
    .findings = g_signal_has_handler_pending (self, open_findings_signal, 0, FALSE),
    .changes = g_signal_has_handler_pending (self, open_changes_signal, 0, FALSE),
  };

  self->selected = node;
  lg_flow_canvas_select (self->canvas, node);
  lg_flow_canvas_reveal (self->canvas, node);
  gtk_label_set_text (self->details_title, node != NULL ? node->title : "");
  gtk_scrolled_window_set_child (self->details_window,
                                 node != NULL ? lg_node_details_new (self->pipeline, node, links)
                                              : NULL);
  gtk_widget_set_visible (self->details_pane, node != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "flow.close-details", node != NULL);
}

/* The lane's head may be scrolled out of view, so the hint names the table. */
static void
show_stop (LgFlowView *self)
{
  g_autoptr (GPtrArray) stops =
      self->pipeline != NULL ? lg_pipeline_list_stops (self->pipeline) : g_ptr_array_new ();
  const LgNode *first = stops->len > 0 ? stops->pdata[0] : NULL;
  g_autofree char *hint =
      /* Translators: a stage, such as “Guards”, and a table. */
      first != NULL ? g_strdup_printf (_ ("Stopped at %s, in “%s”"), first->title, first->table)
                    : g_strdup (_ ("Select a step to open its rules or rows"));

  gtk_label_set_text (self->hint, hint);
  gtk_widget_set_css_classes (GTK_WIDGET (self->hint),
                              (const char *[]){ first != NULL ? "error" : "note", NULL });
  lg_flow_canvas_reveal (self->canvas, first);
}

/* Takes @pipeline. */
static void
show_pipeline (LgFlowView *self, LgPipeline *pipeline)
{
  lg_flow_canvas_set_pipeline (self->canvas, pipeline);
  g_clear_pointer (&self->pipeline, lg_pipeline_free);
  self->pipeline = pipeline;
  select_node (self, NULL);
  show_stop (self);
  show_tab (self);
}

void
lg_flow_view_show_source (LgFlowView *self, LgConfig *config, const LgSource *source, LgMode mode)
{
  show_pipeline (self, lg_pipeline_new_for_source (config, source, mode));
}

void
lg_flow_view_show_job (LgFlowView *self, LgConfig *config, LgResult *result)
{
  show_pipeline (self, lg_pipeline_new_for_job (config, result));
}

void
lg_flow_view_show_project (LgFlowView *self, LgConfig *config)
{
  show_pipeline (self, lg_pipeline_new_for_project (config));
}

void
lg_flow_view_set_progress (LgFlowView *self, const LgProgress *progress)
{
  if (self->pipeline == NULL)
    return;
  lg_pipeline_set_progress (self->pipeline, progress);
  lg_flow_canvas_refresh (self->canvas);
}

static void
activate_zoom (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LgFlowCanvas *canvas = LG_FLOW_VIEW (widget)->canvas;

  if (g_str_equal (action, "flow.fit"))
    lg_flow_canvas_fit (canvas);
  else
    lg_flow_canvas_zoom_by (canvas,
                            g_str_equal (action, "flow.zoom-in") ? ZOOM_STEP : 1 / ZOOM_STEP);
}

static void
activate_close_details (GtkWidget *widget, const char *action, GVariant *parameter)
{
  select_node (LG_FLOW_VIEW (widget), NULL);
}

static void
on_export_path_chosen (gpointer owner, const char *path)
{
  LgFlowView *self = owner;

  lg_flow_export (self->export_worker, path, lg_flow_canvas_record (self->canvas),
                  lg_pipeline_dup_xml (self->pipeline));
}

static void
activate_export (GtkWidget *widget, const char *action, GVariant *ending)
{
  const char *source = LG_FLOW_VIEW (widget)->pipeline->source;
  g_autofree char *name =
      g_strdup_printf ("%s%s%s.%s", source != NULL ? source : "", source != NULL ? "-" : "",
                       _ ("data-flow"), g_variant_get_string (ending, NULL));

  lg_choose_save_path (widget, _ ("Export Data Flow"), name, on_export_path_chosen, widget);
}

/* Leaving the page may make its owner show another pipeline, so the node's text is copied. */
static void
activate_open_rows (GtkWidget *widget, const char *action, GVariant *code)
{
  const LgNode *node = LG_FLOW_VIEW (widget)->selected;
  g_autofree char *table = g_strdup (node->table);

  if (code != NULL)
    g_signal_emit (widget, open_findings_signal, 0, table, g_variant_get_string (code, NULL));
  else
    g_signal_emit (widget, open_changes_signal, 0, table, node->kind == LG_NODE_REJECTED);
}

static void
activate_open_table (GtkWidget *widget, const char *action, GVariant *value)
{
  const char *table = LG_FLOW_VIEW (widget)->selected->table;
  const char *key = g_str_equal (action, "flow.open-rule")    ? "code"
                    : g_str_equal (action, "flow.open-rules") ? "show"
                                                              : "tab";

  lg_navigate (widget, g_str_equal (key, "tab") ? "tables" : "rules",
               g_variant_new_parsed ("{'table': <%s>, %s: %v, 'edit': <true>}", table, key, value));
}

static void
activate_open_source (GtkWidget *widget, const char *action, GVariant *parameter)
{
  lg_navigate (widget, "sources",
               g_variant_new_parsed ("{'source': <%s>}", LG_FLOW_VIEW (widget)->selected->name));
}

static void
activate_open_stages (GtkWidget *widget, const char *action, GVariant *parameter)
{
  lg_navigate (widget, "flow", g_variant_new_string (LG_FLOW_VIEW (widget)->selected->name));
}

static void
activate_open_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  lg_navigate (widget, "outputs", g_variant_new_bytestring (LG_FLOW_VIEW (widget)->selected->name));
}

static void
lg_flow_view_dispose (GObject *object)
{
  adw_bin_set_child (ADW_BIN (object), NULL);
  lg_template_dispose (object);
}

static void
lg_flow_view_finalize (GObject *object)
{
  g_clear_pointer (&LG_FLOW_VIEW (object)->pipeline, lg_pipeline_free);
  G_OBJECT_CLASS (lg_flow_view_parent_class)->finalize (object);
}

static void
install_actions (GtkWidgetClass *widget_class)
{
  static const struct
  {
    const char *name, *parameter_type;
    GtkWidgetActionActivateFunc activate;
    const char *keys;
  } actions[] = {
    { "flow.zoom-in", NULL, activate_zoom, "<Control>plus|<Control>equal|<Control>KP_Add" },
    { "flow.zoom-out", NULL, activate_zoom, "<Control>minus|<Control>KP_Subtract" },
    { "flow.fit", NULL, activate_zoom, "<Control>0" },
    { "flow.close-details", NULL, activate_close_details, "Escape" },
    { "flow.export", "s", activate_export },
    { "flow.open-findings", "s", activate_open_rows },
    { "flow.open-changes", NULL, activate_open_rows },
    { "flow.open-table", "s", activate_open_table },
    { "flow.open-rule", "s", activate_open_table },
    { "flow.open-rules", "s", activate_open_table },
    { "flow.open-source", NULL, activate_open_source },
    { "flow.open-stages", NULL, activate_open_stages },
    { "flow.open-file", NULL, activate_open_file },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      gtk_widget_class_install_action (widget_class, actions[i].name, actions[i].parameter_type,
                                       actions[i].activate);
      if (actions[i].keys != NULL)
        {
          g_autoptr (GtkShortcut) shortcut =
              gtk_shortcut_new (gtk_shortcut_trigger_parse_string (actions[i].keys),
                                gtk_named_action_new (actions[i].name));

          gtk_widget_class_add_shortcut (widget_class, shortcut);
        }
    }
}

static void
lg_flow_view_class_init (LgFlowViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_flow_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = lg_flow_view_finalize;
  open_findings_signal =
      g_signal_new ("open-findings", LG_TYPE_FLOW_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  open_changes_signal = g_signal_new ("open-changes", LG_TYPE_FLOW_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);

  g_type_ensure (LG_TYPE_FLOW_CANVAS);
  g_type_ensure (LG_TYPE_SQL_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/views/lg-flow-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LgFlowView, tabs);
  gtk_widget_class_bind_template_child (widget_class, LgFlowView, graph_button);
  gtk_widget_class_bind_template_child (widget_class, LgFlowView, hint);
  gtk_widget_class_bind_template_child (widget_class, LgFlowView, graph);
  gtk_widget_class_bind_template_child (widget_class, LgFlowView, empty_page);
  gtk_widget_class_bind_template_child (widget_class, LgFlowView, xml_window);
  gtk_widget_class_bind_template_child (widget_class, LgFlowView, canvas);
  gtk_widget_class_bind_template_child (widget_class, LgFlowView, xml_view);
  gtk_widget_class_bind_template_child (widget_class, LgFlowView, details_pane);
  gtk_widget_class_bind_template_child (widget_class, LgFlowView, details_title);
  gtk_widget_class_bind_template_child (widget_class, LgFlowView, details_window);
  gtk_widget_class_bind_template_callback (widget_class, show_tab);
  gtk_widget_class_bind_template_callback (widget_class, select_node);
  install_actions (widget_class);
}

static void
lg_flow_view_init (LgFlowView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->export_worker = lg_worker_new_queue (self);
  lg_sql_view_set_language (self->xml_view, "xml");
  show_pipeline (self, NULL);
}
