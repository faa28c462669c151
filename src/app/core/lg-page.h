/* A page of the window. It is made when it is first shown, and lives until its project closes. */
#pragma once

#include <adwaita.h>

#include "core/lg-navigation.h"

#define LG_RESOURCE_PATH "/org/loadgate/Loadgate"

#define LG_TYPE_PAGE (lg_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (LgPage, lg_page, LG, PAGE, AdwBin)

/* Each function is optional. */
struct _LgPageClass
{
  AdwBinClass parent_class;

  /* Called each time the page is gone to, once it is in the window. @argument is NULL from the
   * sidebar; otherwise its type is the page's own business. */
  void (*enter) (LgPage *self, GVariant *argument);

  /* Called before another page is shown, and before the project or the window closes. The page
   * answers with g_task_return_boolean(), TRUE to let that happen; to answer later, after asking
   * about unsaved edits, it keeps a reference to @answer. */
  void (*confirm_leave) (LgPage *self, GTask *answer);

  /* Called once the page is made, and after each of the session's "config-changed". */
  void (*config_changed) (LgPage *self);

  /* Called after the session's "data-changed", but only while the page is shown. */
  void (*data_changed) (LgPage *self);
};

/* Returns: (transfer none): the open project, from constructed() on (not yet in init()); NULL for
 * a page of LG_SECTION_NO_PROJECT. */
LgSession *lg_page_get_session (LgPage *self);

/* Each returns the session's, for the LgPage @self of a project. */
LgConfig *lg_page_get_config (gpointer self);
const char *lg_page_get_project_path (gpointer self);

/* What the header bar shows for this page. They are also the properties "subtitle", "header-start"
 * and "header-end", for templates. Actions that the page inserts under the prefix "page", with
 * lg_page_set_actions(), reach those widgets too. */
void lg_page_set_subtitle (LgPage *self, const char *subtitle);
void lg_page_set_actions (LgPage *self, GActionGroup *actions);

/* Has the window close its project, if any, and open @session on the page @id. That destroys @self.
 * Sinks @argument (nullable). */
void lg_page_open_project (LgPage *self, LgSession *session, const char *id, GVariant *argument);

/* For the window: GTK 4.8 cuts header widgets off from their actions when they are put back. */
void lg_page_reconnect_actions (LgPage *self);

/* The first three are the groups of the sidebar, from the top. */
typedef enum
{
  LG_SECTION_WORK,       /* overview 5, check 10 */
  LG_SECTION_SET_UP,     /* rules 5, tables 10, sources 20 */
  LG_SECTION_MORE,       /* jobs 20, packages 30, tools 40 */
  LG_SECTION_TOOL,       /* reached from Tools, to which the header bar leads back */
  LG_SECTION_HIDDEN,     /* of a project, but only reached from other pages */
  LG_SECTION_NO_PROJECT, /* shown while no project is open */
} LgSection;

typedef struct
{
  const char *id;
  const char *title; /* marked with N_() */
  const char *icon_name;
  LgSection section;
  int position; /* in its section */
  GType (*get_type) (void);
  const char *help;   /* what F1 shows: a link into docs/, or NULL */
  const char *parent; /* the id of the place that the sidebar marks for a hidden page */
} LgPageInfo;

/* Registers a page, together with `app_pages += 'NAME'` in its folder's meson.build. */
#define LG_DEFINE_PAGE(name, ...) const LgPageInfo lg_page_info_##name = { __VA_ARGS__ }
