/* Excel's day numbers, which a date becomes when its cell loses its format. */
#include "value/types/lg-moment-private.h"

#define DAY_NUMBER_OF_1970 25569
#define FIRST_TRUE_DAY 61 /* Excel counts a 29 February 1900 that never was */
#define LAST_DAY 2958465  /* 31 December 9999 */
#define MAX_DAY_DIGITS 7
#define FRACTION_DIGITS 9

/* 1927 to 2099. Other numbers are more likely years, codes or dates without their punctuation. */
#define FIRST_LIKELY_DAY 10000
#define LAST_LIKELY_DAY 73050

gboolean
lg_moment_read_day_number (LgCell cell, gboolean is_expected, LgMoment *moment)
{
  LgScanner scanner = { cell.text, cell.text + cell.len };
  gint64 scale = 1;
  int day, fraction = 0;

  lg_scan_number (&scanner, MAX_DAY_DIGITS, &day);
  if (lg_scan_byte (&scanner, '.') || lg_scan_byte (&scanner, ','))
    {
      for (guint n = lg_scan_number (&scanner, FRACTION_DIGITS, &fraction); n > 0; n--)
        scale *= 10;
      lg_scan_digits (&scanner);
    }
  if (!lg_scan_is_done (&scanner) || day < FIRST_TRUE_DAY || day > LAST_DAY || cell.text[0] == '0'
      || (!is_expected && day != LAST_DAY && (day < FIRST_LIKELY_DAY || day > LAST_LIKELY_DAY)))
    return FALSE;

  /* To the second, since a third of a day has no exact fraction. */
  *moment = (LgMoment){ 0 };
  lg_moment_set_seconds (moment,
                         (gint64) (day - DAY_NUMBER_OF_1970) * LG_SECONDS_PER_DAY
                             + ((gint64) fraction * LG_SECONDS_PER_DAY + scale / 2) / scale);
  return TRUE;
}
