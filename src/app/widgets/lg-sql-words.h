/* Completes names, keywords and functions in an SQL view. */
#pragma once

#include <gtksourceview/gtksource.h>

#define LG_TYPE_SQL_WORDS (lg_sql_words_get_type ())
G_DECLARE_FINAL_TYPE (LgSqlWords, lg_sql_words, LG, SQL_WORDS, GObject)

void lg_sql_words_set_names (LgSqlWords *self, const char *const *names);
