/* The words in dates and times. They are English whatever the locale: files never follow it. */
#include "value/types/lg-moment-private.h"

#define ABBREVIATION_LENGTH 3

/* Takes a whole word that starts one of @names, such as Sep, Sept or September. */
static int
scan_name (LgScanner *scanner, const char *const *names)
{
  gsize len = 0;
  while (scanner->at + len < scanner->end && g_ascii_isalpha (scanner->at[len]))
    len++;
  if (len < ABBREVIATION_LENGTH)
    return 0;

  for (int i = 0; names[i] != NULL; i++)
    if ((scanner->at[0] | 0x20) == names[i][0]
        && g_ascii_strncasecmp (scanner->at, names[i], len) == 0)
      {
        scanner->at += len;
        return i + 1;
      }
  return 0;
}

int
lg_scan_month (LgScanner *scanner)
{
  static const char *const months[] = { "january",  "february", "march",  "april",     "may",
                                        "june",     "july",     "august", "september", "october",
                                        "november", "december", NULL };
  return scan_name (scanner, months);
}

int
lg_scan_weekday (LgScanner *scanner)
{
  static const char *const weekdays[] = { "monday", "tuesday",  "wednesday", "thursday",
                                          "friday", "saturday", "sunday",    NULL };
  return scan_name (scanner, weekdays);
}

int
lg_scan_half_of_day (LgScanner *scanner)
{
  if (lg_scan_is_done (scanner))
    return -1;
  if (lg_scan_word (scanner, "am") || lg_scan_word (scanner, "a.m."))
    return 0;
  return lg_scan_word (scanner, "pm") || lg_scan_word (scanner, "p.m.") ? 12 : -1;
}

gboolean
lg_moment_apply_half_of_day (LgMoment *moment, int half)
{
  if (moment->hour < 1 || moment->hour > 12)
    return FALSE;
  moment->hour = moment->hour % 12 + half;
  return TRUE;
}
