/* The functions that Loadgate adds to SQLite's. Each gives null if an argument is null. */
#include <glib/gi18n-lib.h>

#include "store/lg-project-private.h"
#include "store/sql/exact/lg-exact-functions-private.h"
#include "value/lg-pattern.h"
#include "value/lg-shortened.h"
#include "value/types/lg-spelling.h"

#define MAX_KEPT_PATTERNS 256
#define MAX_ARGUMENTS 2
#define MAX_SHOWN_CHARACTERS 60

typedef struct
{
  const char *name;
  int n_arguments;
  void (*call) (LgProject *project, sqlite3_context *context, const LgCell *arguments);
} LgSqlFunction;

typedef struct
{
  LgProject *project;
  const LgSqlFunction *function;
} LgBoundFunction;

static const LgPattern *
get_pattern (LgProject *project, const char *source, GError **error)
{
  LgPattern *pattern = g_hash_table_lookup (project->patterns, source);

  if (pattern != NULL || (pattern = lg_pattern_new (source, error)) == NULL)
    return pattern;
  if (g_hash_table_size (project->patterns) >= MAX_KEPT_PATTERNS)
    g_hash_table_remove_all (project->patterns);
  g_hash_table_insert (project->patterns, g_strdup (source), pattern);
  return pattern;
}

static void
call_regexp_like (LgProject *project, sqlite3_context *context, const LgCell *arguments)
{
  g_autoptr (GError) error = NULL;
  const char *source = lg_arena_string (project->scratch, arguments[1]);
  const LgPattern *pattern = get_pattern (project, source, &error);

  if (pattern == NULL)
    {
      /* The text becomes part of another sentence. */
      int length = (int) strlen (error->message) - g_str_has_suffix (error->message, ".");

      sqlite3_result_error (context, error->message, length);
      return;
    }

  if (project->cancellable != NULL)
    g_cancellable_push_current (project->cancellable);
  LgMatch match = lg_pattern_match (pattern, arguments[0]);
  if (project->cancellable != NULL)
    g_cancellable_pop_current (project->cancellable);
  if (match != LG_MATCH_GAVE_UP)
    {
      sqlite3_result_int (context, match == LG_MATCH_YES);
      return;
    }

  g_autofree char *shown =
      lg_dup_shown (lg_arena_string (project->scratch, arguments[0]), MAX_SHOWN_CHARACTERS);
  sqlite3_result_error (context,
                        lg_arena_printf (project->scratch,
                                         _ ("the pattern “%s” reached its limit on backtracking "
                                            "in “%s”, and must be simplified"),
                                         source, shown),
                        -1);
}

/* SQLite turns “text REGEXP pattern” into regexp(pattern, text). */
static void
call_regexp (LgProject *project, sqlite3_context *context, const LgCell *arguments)
{
  call_regexp_like (project, context, (const LgCell[]){ arguments[1], arguments[0] });
}

static void
call_decimal_cmp (LgProject *project, sqlite3_context *context, const LgCell *arguments)
{
  const LgSpelling spelling = { .type = LG_TYPE_DECIMAL, .decimal_mark = '.', .is_bare = TRUE };
  LgCell numbers[2];

  for (guint i = 0; i < 2; i++)
    if (arguments[i].len == 0
        || lg_spelling_parse (&spelling, arguments[i], project->scratch, &numbers[i])
               != LG_PROBLEM_NONE)
      {
        sqlite3_result_error (context,
                              lg_arena_printf (project->scratch,
                                               _ ("decimal_cmp() needs numbers, but got “%s”"),
                                               lg_arena_string (project->scratch, arguments[i])),
                              -1);
        return;
      }

  int order = lg_value_compare (LG_TYPE_DECIMAL, numbers[0], numbers[1]);
  sqlite3_result_int (context, (order > 0) - (order < 0));
}

static void
call_lower (LgProject *project, sqlite3_context *context, const LgCell *arguments)
{
  LgCell folded = lg_text_fold (arguments[0], project->scratch);

  sqlite3_result_text (context, folded.text, (int) folded.len, SQLITE_TRANSIENT);
}

/* Character by character, because g_utf8_strup() follows the locale. */
static void
call_upper (LgProject *project, sqlite3_context *context, const LgCell *arguments)
{
  const char *end = arguments[0].text + arguments[0].len;
  char *upper = lg_arena_alloc (project->scratch, (gsize) arguments[0].len * 2 + 1);
  int length = 0;

  for (const char *c = arguments[0].text; c < end; c = g_utf8_next_char (c))
    length += g_unichar_to_utf8 (g_unichar_toupper (g_utf8_get_char (c)), upper + length);
  sqlite3_result_text (context, upper, length, SQLITE_TRANSIENT);
}

static const LgSqlFunction functions[] = {
  { "regexp", 2, call_regexp },
  { "regexp_like", 2, call_regexp_like },
  { "decimal_cmp", 2, call_decimal_cmp },
  { "casefold", 1, call_lower },
  { "lower", 1, call_lower },
  { "upper", 1, call_upper },
};

static void
dispatch (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  const LgBoundFunction *bound = sqlite3_user_data (context);
  LgCell arguments[MAX_ARGUMENTS];

  lg_arena_reset (bound->project->scratch);
  for (int i = 0; i < n_values; i++)
    {
      arguments[i] = lg_sql_read_value (values[i], LG_TYPE_TEXT, bound->project->scratch);
      if (arguments[i].text == NULL)
        return;
    }
  bound->function->call (bound->project, context, arguments);
}

int
lg_sql_add_functions (LgProject *project)
{
  int status = lg_sql_add_exact_functions (project->db);

  if (status == SQLITE_OK)
    status = lg_sql_add_date_functions (project->db, project->clock.name);
  for (gsize i = 0; status == SQLITE_OK && i < G_N_ELEMENTS (functions); i++)
    {
      LgBoundFunction bound = { project, &functions[i] };

      status = sqlite3_create_function_v2 (project->db, functions[i].name, functions[i].n_arguments,
                                           SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS,
                                           g_memdup2 (&bound, sizeof bound), dispatch, NULL, NULL,
                                           g_free);
    }
  return status;
}
