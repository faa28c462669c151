/* The one way to save a project's configuration. It remembers edits for Undo and Redo. Each
 * function takes any widget of the project's window, or of one of its dialogs.
 *
 * Properties, to read: "can-undo" and "can-redo".
 * Signal: refused (), after a save that failed, for controls that already show its edit. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"

#define LG_TYPE_EDITS (lg_edits_get_type ())
G_DECLARE_FINAL_TYPE (LgEdits, lg_edits, LG, EDITS, GObject)

/* Not called once @from is gone. */
typedef void (*LgSavedFunc) (GtkWidget *from, const GError *error);

/* For the session; others call lg_session_get_edits(). */
LgEdits *lg_edits_new (LgSession *session);

/* Returns: (transfer none): the configuration as it will be once the saves under way are done. */
const LgConfig *lg_edits_get_config (GtkWidget *from);

/* Saves @config, an edited copy of that. @rename and @saved may be NULL; without @saved a refusal
 * is shown in a dialog. A type that would lose part of stored values is asked about, and if the
 * answer is yes, @saved is called again and the edit cannot be undone. */
void lg_edits_save (GtkWidget *from, const LgConfig *config, const LgRename *rename,
                    LgSavedFunc saved);

/* The same for what is not an edit of a table: it cannot be undone, nor can the edits before it.
 * @config was made from the session's configuration, unless @change (nullable) has another base.
 * Of @change, only base, is_package, action and reason count. */
void lg_edits_save_for_good (GtkWidget *from, const LgConfig *config, const LgConfigChange *change,
                             LgSavedFunc saved);

/* Saves @config, which lacks something, after a question with @heading and @body. If stored values
 * would go too, the question says so, and the edit cannot be undone. */
void lg_edits_delete (GtkWidget *from, const LgConfig *config, const char *heading,
                      const char *body);

/* Makes a saved job, an edit by hand, the next thing to undo. */
void lg_edits_add_job (GtkWidget *from, gint64 job);

void lg_edits_undo (GtkWidget *from);
void lg_edits_redo (GtkWidget *from);
