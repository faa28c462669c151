/* The Sources page: the list, or one source's editor. Its argument is an a{sv} with `source` (s),
 * and `validate` (b) to validate it at once. */
#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "core/lg-runner.h"
#include "pages/sources/lg-source-editor.h"
#include "pages/sources/lg-source-list.h"
#include "views/lg-job-questions.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-fields.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-basics.h"

#define LG_TYPE_SOURCES_PAGE (lg_sources_page_get_type ())
G_DECLARE_FINAL_TYPE (LgSourcesPage, lg_sources_page, LG, SOURCES_PAGE, LgPage)

struct _LgSourcesPage
{
  LgPage parent_instance;

  LgProgressRow *progress_row;
  LgSourceList *list;
  LgSourceEditor *editor;

  char *state; /* a property: what choose_view() gives */
  GActionMap *actions;
};

G_DEFINE_FINAL_TYPE (LgSourcesPage, lg_sources_page, LG_TYPE_PAGE)

LG_DEFINE_PAGE (sources, .id = "sources", .title = N_ ("Sources"),
                .icon_name = "folder-download-symbolic", .section = LG_SECTION_SET_UP,
                .position = 20, .get_type = lg_sources_page_get_type, .help = "jobs.md");

static const char *
choose_view (const LgConfig *config, const LgSource *draft)
{
  if (draft != NULL)
    return "editor";
  if (config->sources->len > 0)
    return "list";
  return config->tables->len > 0 ? "empty" : "no-tables";
}

static void
update (LgSourcesPage *self)
{
  LgSession *session = lg_page_get_session (LG_PAGE (self));
  const LgConfig *config = lg_session_get_config (session);
  const LgSource *draft = lg_source_editor_get_draft (self->editor);
  gboolean idle = !lg_worker_is_busy (lg_runner_get_worker (lg_session_get_runner (session)));
  gboolean valid = lg_source_editor_can_save (self->editor);
  const char *subtitle = draft != NULL ? draft->name : "";

  g_object_set (self, "state", choose_view (config, draft), NULL);
  lg_page_set_subtitle (LG_PAGE (self),
                        draft != NULL && *subtitle == '\0' ? _ ("New Source") : subtitle);
  lg_action_map_enable (self->actions, "run-all", idle);
  lg_action_map_enable (self->actions, "validate", valid);
  lg_action_map_enable (self->actions, "start", idle && valid);
  lg_action_map_enable (self->actions, "save", valid && lg_source_editor_has_edits (self->editor));
}

static void
on_editor_closed (LgSourcesPage *self)
{
  lg_source_editor_close (self->editor);
}

static void
on_left_editor (GObject *page, GAsyncResult *answer, gpointer data)
{
  LgSourcesPage *self = LG_SOURCES_PAGE (page);
  g_autoptr (GVariantDict) argument = data;
  const LgSource *source;
  const char *name = NULL;

  if (!g_task_propagate_boolean (G_TASK (answer), NULL))
    return;
  g_variant_dict_lookup (argument, "source", "&s", &name);
  source =
      lg_config_find_source (lg_session_get_config (lg_page_get_session (LG_PAGE (self))), name);
  if (source != NULL)
    lg_source_editor_open (self->editor, source);
  else
    lg_source_editor_close (self->editor);
  if (source != NULL && g_variant_dict_contains (argument, "validate"))
    lg_source_editor_validate (self->editor);
}

/* The window asks nothing when a page leads to itself, so this does. */
static void
lg_sources_page_enter (LgPage *page, GVariant *argument)
{
  g_autoptr (GTask) answer = g_task_new (page, NULL, on_left_editor, g_variant_dict_new (argument));

  lg_source_editor_confirm_leave (LG_SOURCES_PAGE (page)->editor, answer);
}

static void
lg_sources_page_confirm_leave (LgPage *page, GTask *answer)
{
  lg_source_editor_confirm_leave (LG_SOURCES_PAGE (page)->editor, answer);
}

static void
go_back (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lg_sources_page_enter (page, NULL);
}

static void
new_source (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lg_source_editor_open (LG_SOURCES_PAGE (page)->editor, NULL);
}

static void
run_all (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lg_ask_to_start (page, NULL);
}

static void
validate (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lg_source_editor_validate (LG_SOURCES_PAGE (page)->editor);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lg_source_editor_save (LG_SOURCES_PAGE (page)->editor, NULL);
}

static void
on_saved_for_job (GObject *editor, GAsyncResult *answer, gpointer data)
{
  const LgSource *source = lg_source_editor_get_draft (LG_SOURCE_EDITOR (editor));

  if (g_task_propagate_boolean (G_TASK (answer), NULL) && source != NULL)
    lg_ask_to_start (GTK_WIDGET (editor), source);
}

/* A job runs the saved source, so edits are saved first. */
static void
start (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  LgSourceEditor *editor = LG_SOURCES_PAGE (page)->editor;
  g_autoptr (GTask) answer = g_task_new (editor, NULL, on_saved_for_job, NULL);

  lg_source_editor_save (editor, answer);
}

static void
lg_sources_page_constructed (GObject *object)
{
  static const GActionEntry entries[] = {
    { "back", go_back }, { "new", new_source }, { "run-all", run_all },
    { "save", save },    { "start", start },    { "validate", validate },
  };
  LgSourcesPage *self = LG_SOURCES_PAGE (object);
  LgSession *session = lg_page_get_session (LG_PAGE (self));
  LgRunner *runner = lg_session_get_runner (session);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  G_OBJECT_CLASS (lg_sources_page_parent_class)->constructed (object);
  self->actions = G_ACTION_MAP (actions);
  g_action_map_add_action_entries (self->actions, entries, G_N_ELEMENTS (entries), self);
  lg_page_set_actions (LG_PAGE (self), G_ACTION_GROUP (actions));
  lg_progress_row_watch_runner (self->progress_row, runner);
  lg_source_list_set_session (self->list, session);
  lg_source_editor_set_session (self->editor, session);
  g_signal_connect_object (session, "config-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lg_runner_get_worker (runner), "notify::busy", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

static void
lg_sources_page_class_init (LgSourcesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lg_sources_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = lg_template_dispose;
  LG_PAGE_CLASS (klass)->enter = lg_sources_page_enter;
  LG_PAGE_CLASS (klass)->confirm_leave = lg_sources_page_confirm_leave;
  lg_class_add_field (klass, LgSourcesPage, state, G_TYPE_STRING);
  g_type_ensure (LG_TYPE_SOURCE_EDITOR);
  g_type_ensure (LG_TYPE_SOURCE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/sources/lg-sources-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LgSourcesPage, progress_row);
  gtk_widget_class_bind_template_child (widget_class, LgSourcesPage, list);
  gtk_widget_class_bind_template_child (widget_class, LgSourcesPage, editor);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_editor_closed);
  gtk_widget_class_bind_template_callback (widget_class, lg_is);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "page.save",
                                       NULL);
}

static void
lg_sources_page_init (LgSourcesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
