/* The words in dates and times. All languages count in every locale: files never follow it. */
#include "value/types/lg-moment-private.h"

#define ABBREVIATION_LENGTH 3
#define MAX_NAME_SIZE 32

/* Other languages' names are in lower case and without accents, with a space before and after each.
 * They are German, Dutch, Danish, Norwegian, Swedish, French, Spanish, Portuguese, Italian,
 * Romanian, Polish, Czech, Hungarian, Finnish, Greek and Russian. */
static const char *const other_months[] = {
  " januar janner januari janvier enero janeiro gennaio ianuarie styczen stycznia leden ledna "
  "tammikuu tammikuuta ιανουαριος ιανουαριου январь января ",
  " februar februari fevrier febrero fevereiro febbraio februarie luty lutego unor unora helmikuu "
  "helmikuuta φεβρουαριος φεβρουαριου февраль февраля ",
  " mar marz maerz mrz maart mrt marts mars marzo marco martie marzec marca brezen brezna marcius "
  "maaliskuu maaliskuuta μαρτιος μαρτιου март марта ",
  " avril abril aprile aprilie kwiecien kwietnia duben dubna aprilis huhtikuu huhtikuuta απριλιος "
  "απριλιου апрель апреля ",
  " mai mei maj mayo maio maggio maja kveten kvetna majus toukokuu toukokuuta μαιος μαιου маи мая ",
  " juni juin junio junho giugno iunie czerwiec czerwca cerven cervna cvn junius kesakuu kesakuuta "
  "ιουνιος ιουνιου июнь июня ",
  " juli juillet julio julho luglio iulie lipiec lipca cervenec cervence cvc julius heinakuu "
  "heinakuuta ιουλιος ιουλιου июль июля ",
  " augustus augusti aout agosto sierpien sierpnia srpen srpna augusztus elokuu elokuuta αυγουστος "
  "αυγουστου август августа ",
  " septembre septiembre setiembre setembro settembre septembrie wrzesien wrzesnia zari szeptember "
  "syyskuu syyskuuta σεπτεμβριος σεπτεμβριου сентябрь сентября ",
  " oktober octobre octubre outubro ottobre octombrie pazdziernik pazdziernika rijen rijna lokakuu "
  "lokakuuta οκτωβριος οκτωβριου октябрь октября ",
  " novembre noviembre novembro noiembrie listopad listopada listopadu marraskuu marraskuuta "
  "νοεμβριος νοεμβριου ноябрь ноября нояб ",
  " dezember desember decembre diciembre dezembro dicembre decembrie grudzien grudnia prosinec "
  "prosince joulukuu joulukuuta δεκεμβριος δεκεμβριου декабрь декабря ",
  NULL,
};

/* In full only: “mar” is a Tuesday as well as March. */
static const char *const other_weekdays[] = {
  " montag maandag mandag lundi lunes lunedi ",
  " dienstag dinsdag tirsdag tisdag mardi martes martedi ",
  " mittwoch woensdag onsdag mercredi miercoles mercoledi ",
  " donnerstag donderdag torsdag jeudi jueves giovedi ",
  " freitag vrijdag fredag vendredi viernes venerdi ",
  " samstag sonnabend zaterdag lørdag lordag samedi sabado sabato ",
  " sonntag zondag søndag sondag dimanche domingo domenica ",
  NULL,
};

/* Returns: the letter at @at, or 0. */
static gunichar
peek_letter (const char *at, const char *end)
{
  if (at == end || (guchar) *at < 0x80)
    return at < end && g_ascii_isalpha (*at) ? (gunichar) *at : 0;

  gunichar character = g_utf8_get_char_validated (at, end - at);
  return g_unichar_validate (character) && g_unichar_isalpha (character) ? character : 0;
}

/* Takes a whole word that starts one of @names, such as Sep, Sept or September. */
static int
scan_english_name (LgScanner *scanner, const char *const *names)
{
  gsize len = 0;
  while (scanner->at + len < scanner->end && g_ascii_isalpha (scanner->at[len]))
    len++;
  if (len < ABBREVIATION_LENGTH || peek_letter (scanner->at + len, scanner->end) != 0)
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

/* Returns: the number of the only one of @lists that holds @text, or 0. */
static int
find_only (const char *const *lists, const char *text)
{
  int found = 0;

  for (int i = 0; lists[i] != NULL; i++)
    if (strstr (lists[i], text) != NULL)
      {
        if (found != 0)
          return 0;
        found = i + 1;
      }
  return found;
}

/* A word that is cut short must start the names of one month alone, which “jui” does not. */
static int
scan_other_name (LgScanner *scanner, const char *const *lists, gboolean may_be_short)
{
  char word[MAX_NAME_SIZE + 8];
  const char *at = scanner->at;
  gsize size = 1, n_letters = 0;
  int found;

  for (gunichar letter; (letter = peek_letter (at, scanner->end)) != 0; at = g_utf8_next_char (at))
    {
      if (size >= MAX_NAME_SIZE)
        return 0;
      g_unichar_fully_decompose (g_unichar_tolower (letter), FALSE, &letter, 1);
      size += (gsize) g_unichar_to_utf8 (letter, word + size);
      n_letters++;
    }
  if (n_letters < ABBREVIATION_LENGTH)
    return 0;
  word[0] = word[size] = ' ';
  word[size + 1] = '\0';
  found = find_only (lists, word);
  word[size] = '\0';
  if (found == 0 && may_be_short)
    found = find_only (lists, word);
  if (found != 0)
    scanner->at = at;
  return found;
}

int
lg_scan_month (LgScanner *scanner)
{
  static const char *const months[] = { "january",  "february", "march",  "april",     "may",
                                        "june",     "july",     "august", "september", "october",
                                        "november", "december", NULL };
  int month = scan_english_name (scanner, months);

  return month != 0 ? month : scan_other_name (scanner, other_months, TRUE);
}

int
lg_scan_weekday (LgScanner *scanner)
{
  static const char *const weekdays[] = { "monday", "tuesday",  "wednesday", "thursday",
                                          "friday", "saturday", "sunday",    NULL };

  if (lg_scan_is_done (scanner) || lg_is_digit (*scanner->at))
    return 0;

  /* Most dates that start with a word start with a month of three letters. */
  int weekday = scan_english_name (scanner, weekdays);
  if (weekday != 0 || scanner->end - scanner->at <= ABBREVIATION_LENGTH
      || peek_letter (scanner->at + ABBREVIATION_LENGTH, scanner->end) == 0)
    return weekday;
  return scan_other_name (scanner, other_weekdays, FALSE);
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
