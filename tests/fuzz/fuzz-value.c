/* Value parsing. The input is a cell and, on a second line, a format. Whatever is accepted must
 * give a canonical value, which reads back as itself. */
#include "lg-fuzz.h"

#include "read/lg-clean-private.h"
#include "value/lg-shortened.h"
#include "value/types/lg-spelling.h"

#define NOW (G_GINT64_CONSTANT (1780272000) * G_USEC_PER_SEC)

/* Beside other units and orders, a cell gets the messages that only a settled column gives. */
static void
check_mixed_column (LgSpelling spelling, LgCell cell, LgArena *arena)
{
  const LgCell cells[] = { cell, lg_cell_from_string ("$1,5"), lg_cell_from_string ("8%"),
                           lg_cell_from_string ("99/12/31") };
  LgCell values[G_N_ELEMENTS (cells)];
  guint8 problems[G_N_ELEMENTS (cells)];
  LgEvidence evidence = { 0 };

  lg_spelling_parse_many (&spelling, cells, G_N_ELEMENTS (cells), arena, values, problems,
                          &evidence);
  lg_spelling_settle (&spelling, evidence);
  lg_spelling_parse_many (&spelling, cells, 1, arena, values, problems, NULL);
  if (problems[0] != LG_PROBLEM_NONE)
    g_free (lg_spelling_dup_message (&spelling, problems[0], cell));
}

static void
check_spelling (LgSpelling spelling, LgCell cell, LgArena *arena)
{
  LgSpelling plain = { .type = spelling.type };
  LgEvidence evidence = { 0 };
  LgCell value, again;
  guint8 problem;

  lg_spelling_parse_many (&spelling, &cell, 1, arena, &value, &problem, &evidence);
  if (problem != LG_PROBLEM_NONE)
    {
      g_autofree char *message = lg_spelling_dup_message (&spelling, problem, cell);

      g_assert_true (g_utf8_validate (message, -1, NULL));
      return;
    }
  check_mixed_column (spelling, cell, arena);
  lg_spelling_settle (&spelling, evidence);
  g_free (lg_spelling_dup_note (&spelling, "column"));
  g_assert_nonnull (value.text);
  value.flags = LG_CELL_NATIVE;
  g_assert_cmpint (lg_spelling_parse (&plain, value, arena, &again), ==, LG_PROBLEM_NONE);
  g_assert_cmpmem (again.text, again.len, value.text, value.len);
  g_assert_cmpint (lg_value_compare (spelling.type, value, again), ==, 0);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static GTimeZone *zone;
  const uint8_t *line_end = memchr (data, '\n', size);
  gsize len = line_end != NULL ? (gsize) (line_end - data) : size;

  /* A copy of the exact size, so that reading past the cell is noticed. */
  g_autofree char *text = g_memdup2 (data, len);
  g_autofree char *format =
      len + 1 < size ? g_strndup ((const char *) line_end + 1, size - len - 1) : NULL;
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell cell = { text, len, 0 };

  if (len == 0 || !g_utf8_validate_len ((const char *) data, size, NULL))
    return 0;
  if (zone == NULL)
    zone = lg_time_zone_new ("Europe/Berlin", NULL);
  lg_text_fold (lg_text_trim (cell), arena);
  g_assert_cmpuint (lg_cell_trim (cell).len, <=, cell.len);
  g_assert_cmpuint (lg_cell_make_visible (cell, arena).len, >=, cell.len);
  for (LgType type = 0; type < LG_N_TYPES; type++)
    {
      check_spelling ((LgSpelling){ type, .now = NOW }, cell, arena);
      check_spelling ((LgSpelling){ type, .is_bare = TRUE }, cell, arena);
      check_spelling ((LgSpelling){ type, .earliest_year = 9900, .excel_days = TRUE,
                                    .usual_order = 'm', .usual_mark = ',' },
                      cell, arena);
      if (lg_type_is_number (type))
        {
          check_spelling ((LgSpelling){ type, .decimal_mark = ',' }, cell, arena);
          check_spelling ((LgSpelling){ type, .decimal_mark = '.' }, cell, arena);
        }
      else if (type >= LG_TYPE_DATE)
        check_spelling ((LgSpelling){ type, format, .zone = zone, .now = NOW }, cell, arena);
      g_ptr_array_unref (lg_spelling_list_readings (type, cell));
    }
  return 0;
}
