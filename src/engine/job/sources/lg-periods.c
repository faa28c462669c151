#include "job/sources/lg-periods.h"

#include <string.h>

#define YEAR "(?<year>(?:19|20)\\d\\d)"
#define MONTH "(?<month>0[1-9]|1[0-2])"
#define DAY "(?<day>0[1-9]|[12]\\d|3[01])"

/* Returns: from 1 to 12, for a month's name or its first three letters or more; else 0. */
static guint
find_month (const char *word)
{
  static const char *const months[][2] = {
    { "january", "januar" },  { "february", "februar" },  { "march", "märz" },
    { "april", "april" },     { "may", "mai" },           { "june", "juni" },
    { "july", "juli" },       { "august", "august" },     { "september", "september" },
    { "october", "oktober" }, { "november", "november" }, { "december", "dezember" },
  };

  for (guint i = 0; strlen (word) >= 3 && i < G_N_ELEMENTS (months); i++)
    if (g_str_has_prefix (months[i][0], word) || g_str_has_prefix (months[i][1], word))
      return i + 1;
  return 0;
}

static char *
dup_stem (const char *name)
{
  g_autofree char *shown = g_filename_display_basename (name);
  char *dot = strrchr (shown, '.');

  if (dot != NULL)
    *dot = '\0';
  return g_utf8_strdown (shown, -1);
}

static GStrv
split_words (const char *stem)
{
  return g_regex_split_simple ("\\PL+", stem, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);
}

char *
lg_file_name_dup_series (const char *name)
{
  g_autofree char *stem = dup_stem (name);
  g_auto (GStrv) words = split_words (stem);
  GString *series = g_string_new (NULL);

  for (GStrv word = words; *word != NULL; word++)
    if (find_month (*word) == 0)
      g_string_append (series, *word);
  return g_string_free (series, FALSE);
}

static guint
fetch (const GMatchInfo *match, const char *group)
{
  g_autofree char *digits = g_match_info_fetch_named (match, group);

  return digits != NULL ? (guint) g_ascii_strtoull (digits, NULL, 10) : 0;
}

/* Returns: what @pattern finds of a period in @stem, where no other digit touches it. */
static guint
match_period (const char *pattern, const char *stem)
{
  g_autofree char *whole = g_strconcat ("(?<!\\d)", pattern, "(?!\\d)", NULL);
  g_autoptr (GRegex) regex = g_regex_new (whole, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, stem, G_REGEX_MATCH_DEFAULT, &match)
             ? fetch (match, "year") * 10000 + fetch (match, "month") * 100 + fetch (match, "day")
             : 0;
}

guint
lg_file_name_get_period (const char *name)
{
  g_autofree char *stem = dup_stem (name);
  g_auto (GStrv) words = split_words (stem);
  guint period = match_period (YEAR "[-_. ]?" MONTH "(?:[-_. ]?" DAY ")?", stem);

  for (GStrv word = words; period == 0 && *word != NULL; word++)
    if (find_month (*word) > 0)
      {
        guint year = match_period (YEAR, stem);

        /* Beside a month's name, and with no other year, two digits are the year. */
        period =
            year > 0 ? year + match_period (DAY, stem) : match_period ("(?<year>\\d\\d)", stem);
        period += find_month (*word) * 100;
      }
  /* Only dots say that the day comes first. */
  if (period == 0)
    period = match_period (DAY "\\." MONTH "\\." YEAR, stem);
  return period > 0 ? period : match_period ("(?<!\\d[-_. ])" MONTH "[-_. ]" YEAR, stem);
}

static gboolean
drop_month (const GMatchInfo *match, GString *result, gpointer data)
{
  g_autofree char *word = g_match_info_fetch (match, 0);

  if (find_month (word) == 0)
    g_string_append (result, word);
  return FALSE;
}

#define NUMBER(pattern) "(?<!\\d)(?:" pattern ")(?!\\d)"
#define LONG_DATE "(?:19|20)\\d\\d(?:[01]\\d(?:[0-3]\\d)?)?|[0-3]\\d[01]\\d(?:19|20)\\d\\d"
#define QUARTER "(?<!\\pL)q[1-4]"
#define ANY_DATE NUMBER (LONG_DATE "|" QUARTER)

char *
lg_file_name_dup_undated (const char *name)
{
  g_autofree char *stem = dup_stem (name);
  g_autoptr (GRegex) words = g_regex_new ("\\pL+", G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
  g_autofree char *monthless =
      g_regex_replace_eval (words, stem, -1, 0, G_REGEX_MATCH_DEFAULT, drop_month, NULL, NULL);
  /* Beside a month or a year, a short number is part of the date. */
  gboolean is_dated =
      !g_str_equal (stem, monthless)
      || g_regex_match_simple (ANY_DATE, stem, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);
  g_autoptr (GRegex) dates = g_regex_new (
      ANY_DATE "|" NUMBER ("(?<!\\pL)\\d\\d?(?:st|nd|rd|th)?(?!\\pL)") "|(?<=\\d)\\.(?=\\d)",
      G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);

  return is_dated
             ? g_regex_replace_literal (dates, monthless, -1, 0, " ", G_REGEX_MATCH_DEFAULT, NULL)
             : g_steal_pointer (&stem);
}
