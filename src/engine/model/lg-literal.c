#include "model/lg-model-private.h"
#include "value/types/lg-spelling.h"

#include <glib/gi18n-lib.h>

/* Returns: the value of ${Now.DateUtc} or its like, or null if @literal is none of them. */
static LgCell
read_clock (const char *literal, gint64 now, LgArena *arena, gboolean *has_time)
{
  *has_time = strcmp (literal, "${Now.TimeUtc}") == 0;
  if (strcmp (literal, "${Yesterday.DateUtc}") == 0)
    now -= G_TIME_SPAN_DAY;
  else if (!*has_time && strcmp (literal, "${Now.DateUtc}") != 0)
    return LG_CELL_NULL;

  LgCell datetime = lg_datetime_from_unix (now, arena);
  return *has_time ? datetime : lg_arena_copy (arena, datetime.text, strcspn (datetime.text, "T"));
}

/* Cells are in NFC, so a literal that is not would equal none of them. */
static LgCell
compose (const char *text, LgArena *arena)
{
  g_autofree char *composed =
      g_str_is_ascii (text) ? NULL : g_utf8_normalize (text, -1, G_NORMALIZE_NFC);
  if (composed != NULL)
    text = composed;
  return lg_arena_copy (arena, text, strlen (text));
}

static gboolean
refuse_literal (const char *literal, LgType type, GError **error)
{
  static const char *const examples[LG_N_TYPES] = {
    [LG_TYPE_INTEGER] = "1234",  [LG_TYPE_DECIMAL] = "1234.5",
    [LG_TYPE_BOOLEAN] = "true",  [LG_TYPE_DATE] = "2024-01-31",
    [LG_TYPE_TIME] = "09:30:00", [LG_TYPE_DATETIME] = "2024-01-31T09:30:00",
  };

  if (g_str_has_prefix (literal, "${"))
    return lg_refuse (error,
                      _ ("“%s” does not fit a column of type %s. Dates take ${Now.DateUtc} and "
                         "${Yesterday.DateUtc}; date-times also take ${Now.TimeUtc}."),
                      literal, lg_type_get_name (type));
  return lg_refuse (error, _ ("“%s” does not fit a column of type %s. Write it like %s."), literal,
                    lg_type_get_name (type), examples[type]);
}

gboolean
lg_literal_resolve (const char *literal, LgType type, gint64 now, LgArena *arena, LgCell *value,
                    GError **error)
{
  gboolean has_time;
  LgCell cell = read_clock (literal, now, arena, &has_time);
  LgSpelling spelling = { .type = type == LG_TYPE_INTEGER ? LG_TYPE_DECIMAL : type };

  /* A two-digit year would change its meaning with the clock. */
  spelling.is_bare = type >= LG_TYPE_DATE;

  if (cell.text == NULL)
    cell = compose (literal, arena);
  if ((has_time && type == LG_TYPE_DATE)
      || lg_spelling_parse (&spelling, cell, arena, value) != LG_PROBLEM_NONE
      || value->text == NULL)
    return refuse_literal (literal, type, error);
  if (value->len != cell.len)
    *value = lg_arena_copy (arena, value->text, value->len);
  return TRUE;
}
