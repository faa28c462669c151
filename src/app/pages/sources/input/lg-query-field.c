#include "pages/sources/input/lg-query-field.h"

#include <glib/gi18n-lib.h>

#include "forms/lg-connections.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-sql-view.h"

#define QUERY_HEIGHT 150

struct _LgQueryField
{
  AdwBin parent_instance;

  LgForm *form;
  LgSqlView *view; /* in that form */

  LgSession *session;
  LgInput *input;
  guint n_connections; /* that the project had last time */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgQueryField, lg_query_field, ADW_TYPE_BIN)

static void
tell_changed (LgQueryField *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
on_new_connection_clicked (GtkWidget *button)
{
  lg_edit_connection (button, NULL);
}

static void
on_edit_connection_clicked (GtkWidget *button, const LgInput *input)
{
  lg_edit_connection (button, input->connection);
}

static void
add_connection (LgForm *form, const LgConfig *config, LgInput *input)
{
  const LgConnection *chosen = lg_config_find_connection (config, input->connection);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  GtkWidget *add = g_object_new (GTK_TYPE_BUTTON, "label", _ ("New Connection…"), "valign",
                                 GTK_ALIGN_CENTER, NULL);
  GtkWidget *row;

  for (guint i = 0; i < config->connections->len; i++)
    g_ptr_array_add (names, ((LgConnection *) config->connections->pdata[i])->name);
  if (names->len == 0)
    row = lg_form_add_row (form, _ ("Connection"), _ ("Add the database that the query runs on."));
  else
    row = lg_form_reshapes (lg_form_add_name (
        form, _ ("Connection"), names, chosen == NULL ? _ ("None") : NULL, &input->connection));
  if (chosen != NULL)
    {
      adw_action_row_set_subtitle (ADW_ACTION_ROW (row),
                                   chosen->address != NULL ? chosen->address
                                                           : _ ("No address in this project yet"));
      g_signal_connect (
          lg_row_add_button (row, "document-edit-symbolic", _ ("Edit the Connection")), "clicked",
          G_CALLBACK (on_edit_connection_clicked), input);
    }
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), add);
  g_signal_connect (add, "clicked", G_CALLBACK (on_new_connection_clicked), NULL);
}

static void
build (LgForm *form, gpointer data)
{
  LgQueryField *self = data;
  const LgConfig *config = lg_session_get_config (self->session);
  const LgTable *table = lg_config_find_table (config, self->input->table);
  GtkWidget *view;

  self->view = NULL;
  if (self->input->query == NULL || table == NULL)
    return;
  add_connection (form, config, self->input);
  view = lg_form_add_sql (form, _ ("Query"), config, table, &self->input->query);
  g_object_set (gtk_widget_get_parent (view), "height-request", QUERY_HEIGHT, "margin-top", 8,
                NULL);
  lg_form_add_note (form, _ ("One SELECT in the database’s own SQL. Its fields match the table’s "
                             "columns by name."));
  self->view = LG_SQL_VIEW (view);
}

void
lg_query_field_refresh (LgQueryField *self)
{
  lg_form_show (self->form, build, self);
}

/* A connection that has just been added is the one that is wanted. */
static void
on_config_changed (LgQueryField *self)
{
  const GPtrArray *connections = lg_session_get_config (self->session)->connections;
  gboolean has_new = connections->len > self->n_connections;

  self->n_connections = connections->len;
  if (self->input == NULL || self->input->query == NULL)
    return;
  lg_form_queue_rebuild (self->form);
  if (has_new && self->input->connection == NULL)
    {
      lg_set_text (&self->input->connection,
                   ((LgConnection *) connections->pdata[connections->len - 1])->name);
      tell_changed (self);
    }
}

void
lg_query_field_edit (LgQueryField *self, LgSession *session, LgInput *input)
{
  self->session = session;
  self->input = input;
  self->n_connections = lg_session_get_config (session)->connections->len;
  g_signal_connect_object (session, "config-changed", G_CALLBACK (on_config_changed), self,
                           G_CONNECT_SWAPPED);
}

/* The focus alone brings only the cursor into view, which the faults below would then cover. */
static gboolean
scroll_to_top (GtkWidget *row, GdkFrameClock *clock, gpointer data)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (row, GTK_TYPE_VIEWPORT);
  double x, y;

  if (gtk_widget_get_height (row) == 0)
    return G_SOURCE_CONTINUE;
  if (gtk_widget_translate_coordinates (row, gtk_viewport_get_child (GTK_VIEWPORT (viewport)), 0, 0,
                                        &x, &y))
    gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)), y);
  return G_SOURCE_REMOVE;
}

void
lg_query_field_mark (LgQueryField *self, int offset)
{
  GtkTextBuffer *buffer;
  GtkTextIter place;

  if (self->view == NULL)
    return;
  buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));
  lg_set_scroll_to_focus (GTK_WIDGET (self), FALSE);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  lg_set_scroll_to_focus (GTK_WIDGET (self), TRUE);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_top, NULL, NULL);
  if (offset < 0)
    return;
  gtk_text_buffer_get_iter_at_offset (buffer, &place, offset);
  gtk_text_buffer_place_cursor (buffer, &place);
  gtk_text_view_scroll_mark_onscreen (GTK_TEXT_VIEW (self->view),
                                      gtk_text_buffer_get_insert (buffer));
  lg_sql_view_mark_error (
      self->view,
      (int) (g_utf8_offset_to_pointer (self->input->query, gtk_text_iter_get_offset (&place))
             - self->input->query));
}

static void
lg_query_field_dispose (GObject *object)
{
  LG_QUERY_FIELD (object)->input = NULL;
  G_OBJECT_CLASS (lg_query_field_parent_class)->dispose (object);
}

static void
lg_query_field_class_init (LgQueryFieldClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lg_query_field_dispose;
  changed_signal = g_signal_new ("changed", LG_TYPE_QUERY_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
lg_query_field_init (LgQueryField *self)
{
  self->form = g_object_new (LG_TYPE_FORM, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->form), "in-row");
  g_signal_connect_swapped (self->form, "changed", G_CALLBACK (tell_changed), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->form));
}
