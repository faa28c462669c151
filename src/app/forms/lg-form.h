/* Groups of rows, made by a function from a struct of the model, that write straight into it. All
 * text is plain, not markup.
 *
 * Signal: changed (gpointer typed_in), after the user's edits. @typed_in is the field if the edit
 * was a keystroke, and NULL otherwise. */
#pragma once

#include <adwaita.h>

#include "model/lg-config.h"

#define LG_TYPE_FORM (lg_form_get_type ())
G_DECLARE_FINAL_TYPE (LgForm, lg_form, LG, FORM, GtkBox)

typedef void (*LgFormFunc) (LgForm *form, gpointer data);

/* Fills the form with @build; NULL empties it. The focus stays in its place. */
void lg_form_show (LgForm *self, LgFormFunc build, gpointer data);

/* Fills it again, once the current event has been handled. */
void lg_form_queue_rebuild (LgForm *self);

/* Fills it again with what a worker has found. That waits while the user chooses from a list. */
void lg_form_refresh (LgForm *self);

/* Returns: (nullable): what is wrong with text that could not be written to its place. */
const char *lg_form_get_problem (LgForm *self);

/* Starts a group, which takes the rows that follow. Both texts may be NULL. */
AdwPreferencesGroup *lg_form_add_group (LgForm *self, const char *title, const char *description);
void lg_form_add (LgForm *self, GtkWidget *row);

/* Puts a button with @label, a mnemonic, beside the group's title. Returns: the button. */
GtkWidget *lg_form_add_group_button (LgForm *self, const char *label, GMenu *menu);

/* For rows: each is called with a widget anywhere in a form. @problem is NULL once it is mended. */
void lg_form_changed (GtkWidget *inside, gpointer typed_in);
void lg_form_set_problem (GtkWidget *row, const char *problem);

/* Says that which other rows there are depends on @row. Returns: @row. */
GtkWidget *lg_form_reshapes (GtkWidget *row);

/* The same for a choice on which the choice in @dependent rests. Choosing empties that, since a
 * column of the same name in another table is another column. */
GtkWidget *lg_form_resets (GtkWidget *row, char **dependent);

/* A new widget has no place yet, so focusing it would scroll to the top. Call this with FALSE
 * before that, and with TRUE after; @inside is any widget in the scrolled window. */
void lg_set_scroll_to_focus (GtkWidget *inside, gboolean scrolls);

/* Replaces the string in @slot with a copy of @text (nullable). */
void lg_set_text (char **slot, const char *text);

/* Returns: (transfer container): the names of @config's tables, main ones first. */
GPtrArray *lg_config_list_tables (const LgConfig *config);

/* Returns: (transfer container): the names of the columns whose type is in @types, a set of
 * 1 << LgType; 0 for all. */
GPtrArray *lg_table_list_columns (const LgTable *table, guint types);

/* Fills a drop-down outside a form with @choices, each with its explanation in the list. */
void lg_drop_down_offer_choices (GtkDropDown *drop_down, const LgChoice *choices);

/* Returns: (transfer full) (nullable): what is wrong with @text. An empty one is no threshold. */
char *lg_threshold_take_typed (LgThreshold *slot, const char *text);

/* Each of these adds a row, and returns it. */
GtkWidget *lg_form_add_row (LgForm *self, const char *title, const char *subtitle);
GtkWidget *lg_form_add_note (LgForm *self, const char *text);
GtkWidget *lg_form_add_text (LgForm *self, const char *title, char **slot); /* NULL if empty */
GtkWidget *lg_form_add_threshold (LgForm *self, const char *title, LgThreshold *slot);
void lg_form_add_optional_count (LgForm *self, const char *title, int *slot); /* -1 if empty */
GtkWidget *lg_form_add_switch (LgForm *self, const char *title, const char *subtitle,
                               gboolean *slot);

/* @slot is an enum. @offered is a set of 1 << value; 0 for all. */
GtkWidget *lg_form_add_choice (LgForm *self, const char *title, const LgChoice *choices,
                               guint offered, gpointer slot);

/* One of @names or, if @none labels that, NULL. */
GtkWidget *lg_form_add_name (LgForm *self, const char *title, const GPtrArray *names,
                             const char *none, char **slot);
GtkWidget *lg_form_add_column (LgForm *self, const char *title, const LgTable *table, guint types,
                               const char *none, char **slot);

/* Several of @table's columns, in order, as chips. */
GtkWidget *lg_form_add_columns (LgForm *self, const char *title, const char *subtitle,
                                const LgTable *table, GPtrArray *names);

/* Several lines of text, below the group's rows. Returns: the GtkTextView. */
GtkWidget *lg_form_add_lines (LgForm *self, const char *name, char **slot);

/* SQL over @table, with completion from @config. Returns: the LgSqlView. */
GtkWidget *lg_form_add_sql (LgForm *self, const char *name, const LgConfig *config,
                            const LgTable *table, char **slot);

/* A row for each labelled field of @kind, in @item: a rule, check or column of @table. */
void lg_form_add_kind (LgForm *self, const LgKind *kind, gpointer item, const LgTable *table);
