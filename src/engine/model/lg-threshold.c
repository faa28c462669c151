#include "model/lg-rule.h"
#include "value/types/lg-spelling.h"

#include <math.h>

/* Percentages count in millionths, so that 7% of 100 rows is 7 and not a hair more. */
#define UNITS_PER_PERCENT 1000000
#define UNITS_IN_ALL (G_GINT64_CONSTANT (100) * UNITS_PER_PERCENT)

gint64
lg_threshold_resolve (LgThreshold threshold, gint64 total)
{
  if (threshold.percent <= 0)
    return threshold.count > 0 ? threshold.count : G_MAXINT64;

  gint64 units = llround (threshold.percent * UNITS_PER_PERCENT);
  gint64 rows = total / UNITS_IN_ALL * units
                + (total % UNITS_IN_ALL * units + UNITS_IN_ALL - 1) / UNITS_IN_ALL;
  return MAX (rows, MAX (threshold.count, 1));
}

static gboolean
parse_count_or_share (const char *text, LgThreshold *threshold)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgCell cell = lg_text_trim (lg_cell_from_string (text)), number;
  gboolean is_share = cell.len > 0 && cell.text[cell.len - 1] == '%';
  LgSpelling spelling = { .type = is_share ? LG_TYPE_DECIMAL : LG_TYPE_INTEGER, .is_bare = TRUE };
  LgThreshold parsed = { 0 };

  cell.len -= (guint32) is_share;
  if (lg_spelling_parse (&spelling, cell, arena, &number) != LG_PROBLEM_NONE || number.text == NULL)
    return FALSE;
  if (is_share ? !lg_number_to_double (number, &parsed.percent)
                     || parsed.percent < 1.0 / UNITS_PER_PERCENT || parsed.percent > 100
               : !lg_number_to_int64 (number, &parsed.count) || parsed.count < 1)
    return FALSE;
  *threshold = parsed;
  return TRUE;
}

gboolean
lg_threshold_parse (const char *text, LgThreshold *threshold)
{
  g_auto (GStrv) parts = g_regex_split_simple ("(?<=%)[, ]*min\\.?", text, G_REGEX_CASELESS, 0);
  LgThreshold share, least;

  if (g_strv_length (parts) != 2)
    return parse_count_or_share (text, threshold);
  if (!parse_count_or_share (parts[0], &share) || !parse_count_or_share (parts[1], &least)
      || least.count == 0)
    return FALSE;
  *threshold = (LgThreshold){ least.count > 1 ? least.count : 0, share.percent };
  return TRUE;
}

char *
lg_threshold_dup_text (LgThreshold threshold)
{
  g_autofree char *count =
      threshold.count > 0 ? g_strdup_printf ("%" G_GINT64_FORMAT, threshold.count) : NULL;

  if (threshold.percent <= 0)
    return g_strdup (count != NULL ? count : "");

  g_autoptr (LgArena) arena = lg_arena_new ();
  return g_strconcat (lg_arena_string (arena, lg_number_from_double (threshold.percent, arena)),
                      count != NULL ? "%, min. " : "%", count, NULL);
}
