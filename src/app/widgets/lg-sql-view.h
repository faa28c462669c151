/* A text view for SQL, with highlighting, completion and an error mark. It follows the dark style,
 * and Tab moves the focus on. Put it in a GtkScrolledWindow. For a template to name it, call
 * g_type_ensure (LG_TYPE_SQL_VIEW) first.
 *
 * Signal: changed (), after the user's edits but not after lg_sql_view_set_text(). */
#pragma once

#include <gtksourceview/gtksource.h>

#define LG_TYPE_SQL_VIEW (lg_sql_view_get_type ())
G_DECLARE_FINAL_TYPE (LgSqlView, lg_sql_view, LG, SQL_VIEW, GtkSourceView)

/* @label is its accessible name. */
GtkWidget *lg_sql_view_new (const char *label);

void lg_sql_view_set_text (LgSqlView *self, const char *text); /* nullable */
char *lg_sql_view_dup_text (LgSqlView *self);

/* Names of tables and columns to offer, besides SQL's keywords and functions. They are given bare,
 * and quoted on insertion if they need it. @words (nullable) is copied. */
void lg_sql_view_set_words (LgSqlView *self, const char *const *words);

/* Underlines the word at byte @offset of the text, until the next edit; -1 removes the mark. */
void lg_sql_view_mark_error (LgSqlView *self, int offset);

/* Highlights another of GtkSourceView's languages, such as "json" or "xml", without completion. */
void lg_sql_view_set_language (LgSqlView *self, const char *id);

/* Puts @text at the cursor or, with @replace_all, in place of everything, as an edit to undo. */
void lg_sql_view_insert (LgSqlView *self, const char *text, gboolean replace_all);
