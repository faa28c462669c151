/* A modal window with a form, Cancel and a button that submits it. It asks before it loses edits.
 */
#pragma once

#include "core/lg-edits.h"
#include "forms/lg-form.h"

#define LG_TYPE_FORM_DIALOG (lg_form_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LgFormDialog, lg_form_dialog, LG, FORM_DIALOG, AdwWindow)

/* A kind of dialog; keep it in a static constant. Each function is given the dialog's data. */
typedef struct
{
  LgFormFunc build;
  void (*submit) (LgFormDialog *dialog, gpointer data);
  GDestroyNotify free;
} LgFormDialogType;

/* @verb, with a mnemonic, labels the button. */
LgFormDialog *lg_form_dialog_new (GtkWidget *parent, const char *title, const char *verb);

/* Takes @data. */
void lg_form_dialog_present (LgFormDialog *self, const LgFormDialogType *type, gpointer data);

/* Returns: (transfer none): the dialog's own copy of the configuration, for its form to edit. */
LgConfig *lg_form_dialog_get_config (LgFormDialog *self);
gpointer lg_form_dialog_get_data (LgFormDialog *self);
LgForm *lg_form_dialog_get_form (LgFormDialog *self);
void lg_form_dialog_set_verb (LgFormDialog *self, const char *verb);

void lg_form_dialog_set_destructive (LgFormDialog *self);

/* What the form holds now was not the user's doing, so closing loses nothing. */
void lg_form_dialog_forget_edits (LgFormDialog *self);

/* Stops input, as while saving. */
void lg_form_dialog_set_busy (LgFormDialog *self, gboolean busy);

/* Says above the form why it was not submitted. With @is_error FALSE it is only a caution. */
void lg_form_dialog_tell (LgFormDialog *self, const char *message, gboolean is_error);
void lg_form_dialog_tell_error (LgFormDialog *self, const GError *error);

/* Returns: FALSE, after telling the user, if the project has changed since the dialog was made. */
gboolean lg_form_dialog_require_current (LgFormDialog *self);

/* Saves @config, and then closes or tells why not. @rename may be NULL. */
void lg_form_dialog_save (LgFormDialog *self, const LgConfig *config, const LgRename *rename);

/* Returns: (transfer full) (nullable): @name without spaces at its ends; NULL, after telling the
 * user, if that leaves nothing. */
char *lg_form_dialog_require_name (LgFormDialog *self, const char *name);
