/* Each figure, and what an analyst would say of it. */
#include "model/surprises/lg-notice-private.h"

#include "model/surprises/lg-surprise-remedies.h"
#include "value/types/lg-figures.h"

#define MOST_NAMED 4
#define LONGEST_NAMED 40
#define LAST_DAY 2932896
#define FIRST_DAY (-719162)

#define SHARE LG_UNIT_SHARE, LG_SPACING_SHARE
#define RATIO LG_UNIT_NUMBER, LG_SPACING_RATIO
#define DAYS LG_UNIT_DATE, LG_SPACING_PLAIN, 7, 800

const LgFigureInfo lg_figure_infos[LG_N_FIGURES] = {
  [LG_FIGURE_ROWS] = { "rows", RATIO, 0.06, 0.85, N_ ("Rows"),
                       /* Translators: keep what is in braces. {usual} is a figure, or a range such
                          as "3 to 5". */
                       N_ ("There are {now} rows, usually {usual}. Does the extract cover more "
                           "than it should?"),
                       N_ ("There are only {now} rows, usually {usual}. Was the extract filtered "
                           "or cut short?") },
  [LG_FIGURE_REPEATED] = { "repeated", SHARE, 0.2, 0.6, N_ ("Share of repeated rows"),
                           N_ ("{now} of the rows repeat another row, usually {usual}. Was "
                               "something exported twice?") },
  [LG_FIGURE_EMPTY] = { "empty", SHARE, 0.15, 0.6, N_ ("Share of empty cells"),
                        N_ ("“{column}” is empty in {now} of the rows, usually {usual}."),
                        N_ ("“{column}” is empty in {now} of the rows, usually {usual}. Were the "
                            "gaps filled with "
                            "a default?") },
  [LG_FIGURE_PLACEHOLDER] = { "placeholder", SHARE, 0.15, 0.6, N_ ("Share of placeholders"),
                              N_ ("{now} of “{column}” is placeholders such as {what}, usually "
                                  "{usual}. Did a lookup "
                                  "fail?") },
  [LG_FIGURE_GARBLED] = { "garbled", SHARE, 0.1, 0.4, N_ ("Share of garbled text"),
                          N_ ("{now} of “{column}” is garbled, as in {what}, usually {usual}. Was "
                              "the file saved in "
                              "another encoding?") },
  [LG_FIGURE_MIDNIGHT] = { "midnight", SHARE, 0.3, 0.8, N_ ("Share of times at midnight"),
                           N_ ("{now} of “{column}” is at 00:00:00, usually {usual}. Was the time "
                               "of day lost?") },
  [LG_FIGURE_ZERO] = { "zero", SHARE, 0.25, 0.7, N_ ("Share of zeros"),
                       N_ ("{now} of “{column}” is zero, usually {usual}. Zeros in place of "
                           "missing values?"),
                       N_ ("{now} of “{column}” is zero, usually {usual}.") },
  [LG_FIGURE_NEGATIVE] = { "negative", SHARE, 0.15, 0.7, N_ ("Share of negative numbers"),
                           N_ ("{now} of “{column}” is negative, usually {usual}. Were the signs "
                               "turned round?"),
                           N_ ("{now} of “{column}” is negative, usually {usual}. Were the signs "
                               "lost?") },
  [LG_FIGURE_LEADING_ZERO] = { "leading_zero", SHARE, 0.25, 0.55, N_ ("Share with a leading zero"),
                               N_ ("{now} of “{column}” begins with a zero, usually {usual}. Are "
                                   "the codes padded now?"),
                               N_ ("{now} of “{column}” begins with a zero, usually {usual}. Did a "
                                   "spreadsheet take the "
                                   "codes for numbers?") },
  [LG_FIGURE_SIZE] = { "size", RATIO, 0.18, 1.6, N_ ("Median size"),
                       N_ ("“{column}” is about {what} times its usual size (median {now}, usually "
                           "{usual})."),
                       N_ ("“{column}” is about {what} times smaller than usual (median {now}, "
                           "usually {usual}).") },
  [LG_FIGURE_FRACTIONAL] = { "fractional", SHARE, 0.35, 0.9, N_ ("Share with decimals"),
                             N_ ("{now} of “{column}” has decimals, usually {usual}. Was it "
                                 "converted or calculated?"),
                             N_ ("{now} of “{column}” has decimals, usually {usual}. Was it "
                                 "rounded?") },
  [LG_FIGURE_CUT] = { "cut", SHARE, 0.3, 0.6, N_ ("Share at the greatest length"),
                      N_ ("Nothing in “{column}” is longer than {what} characters, and {now} is "
                          "just that long, "
                          "usually {usual}. Was the text cut off?") },
  [LG_FIGURE_UPPER_CASE] = { "upper_case", SHARE, 0.35, 0.9, N_ ("Share in capitals"),
                             N_ ("{now} of “{column}” is in capitals, usually {usual}."),
                             N_ ("{now} of “{column}” is in capitals, usually {usual}.") },
  [LG_FIGURE_LOWER_CASE] = { "lower_case", SHARE, 0.35, 0.9, N_ ("Share in small letters"),
                             N_ ("{now} of “{column}” is in small letters, usually {usual}."),
                             N_ ("{now} of “{column}” is in small letters, usually {usual}.") },
  [LG_FIGURE_DATE] = { "date", DAYS, N_ ("Middle date"),
                       N_ ("The dates in “{column}” are later than expected: around {now}, after "
                           "{what} last time."),
                       N_ ("The dates in “{column}” are earlier than expected: around {now}, after "
                           "{what} last time. "
                           "An old file, or the wrong year?") },
  [LG_FIGURE_EARLY_DATE] = { "early_date", DAYS, N_ ("Early dates"), NULL,
                             N_ ("Some dates in “{column}” go back to {now} or before, against "
                                 "{what} last time. A default "
                                 "date, or day and month swapped?") },
  [LG_FIGURE_LATE_DATE] = { "late_date", DAYS, N_ ("Late dates"),
                            N_ ("Some dates in “{column}” reach {now} or beyond, against {what} "
                                "last time. A default date, "
                                "or day and month swapped?") },
  [LG_FIGURE_STRAY_DATE] = { "stray_date", SHARE, 0.15, 0.25,
                             N_ ("Share of dates far from the rest"),
                             N_ ("{now} of “{column}” is far from the other dates, such as {what}, "
                                 "usually {usual}. A default date, or the wrong century?") },
  [LG_FIGURE_HOUR] = { "hour", LG_UNIT_HOUR, LG_SPACING_PLAIN, 1.5, 6, N_ ("Average time of day"),
                       N_ ("The times in “{column}” lie around {now}, usually {usual}. Another "
                           "time zone?"),
                       N_ ("The times in “{column}” lie around {now}, usually {usual}. Another "
                           "time zone?") },
  [LG_FIGURE_LARGE_SIZE] = { "large_size", RATIO, 0.7, 3, N_ ("Size of the largest tenth"),
                             N_ ("A tenth of “{column}” is {now} or more, usually {usual}. Are "
                                 "some rows in another "
                                 "unit?") },
  [LG_FIGURE_SMALL_SIZE] = { "small_size", RATIO, 0.7, 3, N_ ("Size of the smallest tenth"), NULL,
                             N_ ("A tenth of “{column}” is {now} or less, usually {usual}. Are "
                                 "some rows in another "
                                 "unit?") },
  [LG_FIGURE_ACCENTED] = { "accented", SHARE, 0.25, 0.7, N_ ("Share with accents or symbols"),
                           N_ ("{now} of “{column}” has accents or symbols, usually {usual}."),
                           N_ ("{now} of “{column}” has accents or symbols, usually {usual}. Were "
                               "they lost in "
                               "another encoding?") },
  [LG_FIGURE_LETTERS] = { "letters", SHARE, 0.35, 0.9, N_ ("Share with letters"),
                          N_ ("{now} of “{column}” has letters, as in {what}, usually {usual}."),
                          N_ ("{now} of “{column}” has letters, usually {usual}. Codes in place of "
                              "names?") },
  [LG_FIGURE_DIGITS] = { "digits", SHARE, 0.35, 0.9, N_ ("Share with digits"),
                         N_ ("{now} of “{column}” has digits, as in {what}, usually {usual}."),
                         N_ ("{now} of “{column}” has digits, usually {usual}.") },
  [LG_FIGURE_PUNCTUATION] = { "punctuation", SHARE, 0.35, 0.9, N_ ("Share with punctuation"),
                              N_ ("{now} of “{column}” has punctuation, as in {what}, usually "
                                  "{usual}."),
                              N_ ("{now} of “{column}” has punctuation, usually {usual}. Has its "
                                  "format changed?") },
  [LG_FIGURE_SPACES] = { "spaces", SHARE, 0.35, 0.9, N_ ("Share with spaces"),
                         N_ ("{now} of “{column}” has spaces, as in {what}, usually {usual}."),
                         N_ ("{now} of “{column}” has spaces, usually {usual}. Has its format "
                             "changed?") },
  [LG_FIGURE_LENGTH] = { "length", RATIO, 0.15, 0.7, N_ ("Average length"),
                         N_ ("“{column}” is longer than usual: {now} characters on average, "
                             "usually {usual}."),
                         N_ ("“{column}” is shorter than usual: {now} characters on average, "
                             "usually {usual}.") },
  [LG_FIGURE_JUMPED] = { "jumped", SHARE, 0.6, 1.4, N_ ("Share that moved by over a quarter"),
                         N_ ("“{column}” has moved by over a quarter in {now} of the rows that "
                             "came last time, usually "
                             "{usual}. Was the column sorted or shifted on its own?") },
  [LG_FIGURE_CHANGED] = { "changed", SHARE, 0.6, 1.4, N_ ("Share changed since last time"),
                          N_ ("“{column}” has changed in {now} of the rows that came last time, "
                              "usually {usual}. Was the "
                              "column sorted or shifted on its own?") },
  [LG_FIGURE_COMMONEST] = { "commonest", SHARE, 0.3, 1, N_ ("Share of the commonest value"),
                            N_ ("{now} of “{column}” is {what}, where the commonest value usually "
                                "has {usual}. Was one "
                                "value filled down, or a default used?") },
  [LG_FIGURE_PERIOD] = { "period", RATIO, 0.25, 1.2, N_ ("Days covered"),
                         N_ ("Most of “{column}” spans {now} days, usually {usual}. Does the "
                             "extract cover more than it "
                             "should?"),
                         N_ ("Most of “{column}” spans only {now} days, usually {usual}. Is part "
                             "of the period "
                             "missing?") },
  [LG_FIGURE_TOTAL] = { "total", RATIO, 0.15, 1, N_ ("Total"),
                        N_ ("The total of “{column}” is {now}, which is {what} above the usual "
                            "{usual}."),
                        N_ ("The total of “{column}” is {now}, which is {what} below the usual "
                            "{usual}.") },
  [LG_FIGURE_EMPTY_CELLS] = { "empty_cells" },
  [LG_FIGURE_SAMPLED] = { "sampled" },
  [LG_FIGURE_DISTINCT] = { "distinct" },
  [LG_FIGURE_SHORTEST] = { "shortest" },
  [LG_FIGURE_LONG] = { "long" },
  [LG_FIGURE_LONGEST] = { "longest" },
};

static const char *const other_kinds[][2] = {
  { LG_SENT_BEFORE, N_ ("A file that was sent before") }, { LG_SWAPPED, N_ ("Swapped columns") },
  { LG_VANISHED_VALUES, N_ ("Vanished values") },         { LG_NEW_VALUES, N_ ("New values") },
  { LG_VALUE_SHARE, N_ ("Share of one value") },
};

const char *
lg_surprise_kind_get_title (const char *kind)
{
  LgFigure figure = lg_figure_find (kind);

  for (gsize i = 0; i < G_N_ELEMENTS (other_kinds); i++)
    if (g_str_equal (kind, other_kinds[i][0]))
      return _ (other_kinds[i][1]);
  return figure < LG_N_JUDGED_FIGURES ? _ (lg_figure_infos[figure].title) : kind;
}

GStrv
lg_surprise_list_kinds (void)
{
  g_autoptr (GStrvBuilder) kinds = g_strv_builder_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (other_kinds); i++)
    g_strv_builder_add (kinds, other_kinds[i][0]);
  for (guint figure = 0; figure < LG_N_JUDGED_FIGURES; figure++)
    g_strv_builder_add (kinds, lg_figure_infos[figure].name);
  return g_strv_builder_end (kinds);
}

static double
round_to_digits (double value, int n_digits)
{
  double unit = value != 0 ? pow (10, floor (log10 (fabs (value))) + 1 - n_digits) : 1;

  return round (value / unit) * unit;
}

static char *
format_number (double value, int n_digits)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  GString *text;

  if (fabs (value) >= 100 && fabs (value) < 1e18)
    return lg_count_format_fixed (llround (value));
  text = g_string_new (
      g_ascii_formatd (digits, sizeof digits, "%g", round_to_digits (value, n_digits)));

  /* Translators: what stands before the decimals in 12.5. */
  g_string_replace (text, ".", C_ ("decimal mark", "."), 1);
  return g_string_free (text, FALSE);
}

char *
lg_unit_format (LgUnit unit, double value)
{
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autofree char *percent = NULL;
  int minutes = (int) lround (CLAMP (value, 0, 24) * 60);

  switch (unit)
    {
    case LG_UNIT_SHARE:
      /* Nearly all is not all. */
      percent = format_number (value < 1 ? MIN (100 * value, 99.9) : 100, value > 0.99 ? 3 : 2);
      return g_strconcat (percent, "%", NULL);
    case LG_UNIT_DATE:
      return g_strndup (lg_datetime_from_unix (
                            llround (CLAMP (value, FIRST_DAY, LAST_DAY)) * G_TIME_SPAN_DAY, arena)
                            .text,
                        strlen ("2024-01-31"));
    case LG_UNIT_HOUR:
      return g_strdup_printf ("%02d:%02d", minutes / 60, minutes % 60);
    case LG_UNIT_NUMBER:
    default:
      return format_number (value, 3);
    }
}

static char *
dup_usual (const LgSurprise *surprise)
{
  g_autofree char *low = lg_unit_format (surprise->unit, surprise->low);
  g_autofree char *high = lg_unit_format (surprise->unit, surprise->high);

  return g_str_equal (low, high) ? g_strdup (low)
                                 : g_strdup_printf (C_ ("usual range", "%s to %s"), low, high);
}

void
lg_surprise_say (LgSurprise *surprise, const char *words, const char *what)
{
  g_autofree char *now = lg_unit_format (surprise->unit, surprise->now);
  g_autofree char *usual = dup_usual (surprise);
  const char *const blanks[][2] = {
    { "{column}", surprise->column }, { "{now}", now }, { "{usual}", usual }, { "{what}", what }
  };
  GString *text = g_string_new (surprise->message);

  if (text->len > 0)
    g_string_append_c (text, ' ');
  while (*words != '\0')
    {
      guint i = 0;

      while (i < G_N_ELEMENTS (blanks)
             && (blanks[i][1] == NULL || !g_str_has_prefix (words, blanks[i][0])))
        i++;
      if (i == G_N_ELEMENTS (blanks))
        g_string_append_c (text, *words++);
      else
        {
          g_string_append (text, blanks[i][1]);
          words += strlen (blanks[i][0]);
        }
    }
  g_free (surprise->message);
  surprise->message = g_string_free (text, FALSE);
}

char *
lg_quote_some (const char *const *names)
{
  guint n = g_strv_length ((GStrv) names);
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < MIN (n, MOST_NAMED); i++)
    {
      gboolean is_long = g_utf8_strlen (names[i], -1) > LONGEST_NAMED;
      g_autofree char *start = g_utf8_substring (names[i], 0, is_long ? LONGEST_NAMED : -1);
      g_autofree char *shown = g_strconcat (start, is_long ? "…" : "", NULL);

      g_string_append (list, i > 0 ? ", " : "");
      g_string_append_printf (list, _ ("“%s”"), shown);
    }
  if (n <= MOST_NAMED)
    return g_strdup (list->str);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s and %u other", "%s and %u others", n - MOST_NAMED),
      list->str, n - MOST_NAMED);
}

void
lg_strv_append (GStrv *strings, LgCell text)
{
  guint n = g_strv_length (*strings);

  *strings = g_renew (char *, *strings, n + 2);
  (*strings)[n] = lg_cell_dup_string (text);
  (*strings)[n + 1] = NULL;
}

LgSurprise *
lg_surprise_new_for_series (const char *kind, const LgTrack *track, const LgSeries *series,
                            const char *title, LgUnit unit)
{
  LgSurprise *surprise =
      lg_surprise_new (kind, *track->today->name != '\0' ? track->today->name : NULL);

  surprise->figure = g_strdup (title);
  surprise->unit = unit;
  surprise->now = series->now.value;
  for (guint i = 0; i < series->n; i++)
    {
      LgPastFigure figure = { g_strdup (lg_delivery_get_label (series->deliveries[i])),
                              series->deliveries[i]->job, series->past[i].value };

      surprise->low = i > 0 ? MIN (surprise->low, figure.value) : figure.value;
      surprise->high = i > 0 ? MAX (surprise->high, figure.value) : figure.value;
      g_array_append_val (surprise->past, figure);
    }
  return surprise;
}

/* Names the commonest value that has the trait, or else the commonest of all. */
static char *
name_example (LgSurprise *surprise, const LgFigures *today, LgFigure figure)
{
  const guint32 *counts = (const guint32 *) (gpointer) today->counts->data;
  guint32 best = LG_NO_ID;

  for (guint32 id = 0; id < today->counts->len; id++)
    if ((best == LG_NO_ID || counts[id] > counts[best])
        && (figure == LG_FIGURE_COMMONEST
            || lg_value_has_trait (today->type, lg_key_set_get (today->values, id), figure)))
      best = id;
  if (best == LG_NO_ID)
    return NULL;
  lg_strv_append (&surprise->values,
                  lg_value_display (today->type, lg_key_set_get (today->values, best)));
  return lg_quote_some ((const char *const *) surprise->values);
}

/* The factor is a power of ten if one would bring the median near the usual. */
static double
find_factor (const LgSeries *series)
{
  double powers = fabs (log10 (series->now.value / lg_series_get_median (series)));

  if (powers > 0.5 && fabs (powers - round (powers)) < 0.12)
    return pow (10, round (powers));
  return round_to_digits (pow (10, powers), 2);
}

static const char *
explain_factor (double factor, gboolean rose)
{
  if (fabs (factor - 100) < 0.5)
    return rose ? _ ("Cents instead of whole units, or a lost decimal mark?")
                : _ ("Whole units instead of cents, or fractions instead of percentages?");
  if (fabs (factor - 1000) < 0.5)
    return _ ("Another unit, or a decimal mark mixed up with a thousands separator?");
  return factor >= 3 ? _ ("Another unit or currency?") : NULL;
}

static char *
dup_furthest_date (const LgFigures *today)
{
  const float *days = (const float *) (gconstpointer) today->percentiles->data;
  float first = days[0], middle = days[LG_N_PERCENTILES / 2], last = days[LG_N_PERCENTILES - 1];

  return lg_unit_format (LG_UNIT_DATE, middle - first > last - middle ? first : last);
}

static char *
dup_detail (LgSurprise *surprise, const LgTrack *track, const LgSeries *series, LgFigure figure)
{
  if (surprise->unit == LG_UNIT_DATE)
    return lg_unit_format (LG_UNIT_DATE, series->past[series->n - 1].value);
  if (figure == LG_FIGURE_STRAY_DATE)
    return dup_furthest_date (track->today);
  if (figure == LG_FIGURE_SIZE)
    return lg_unit_format (LG_UNIT_NUMBER, find_factor (series));
  if (figure == LG_FIGURE_CUT)
    return lg_unit_format (LG_UNIT_NUMBER, lg_figures_get (track->today, LG_FIGURE_LONGEST));
  if (figure == LG_FIGURE_TOTAL)
    {
      double usual = lg_series_get_median (series);
      g_autofree char *percent =
          format_number (100 * fabs ((surprise->now - usual) / (usual != 0 ? usual : 1)), 2);

      return g_strconcat (percent, "%", NULL);
    }
  return surprise->unit == LG_UNIT_SHARE && surprise->now > surprise->high
             ? name_example (surprise, track->today, figure)
             : NULL;
}

void
lg_surprise_note_reach (LgSurprise *surprise, const LgTrack *track, LgFigure figure)
{
  gboolean by_length = figure == LG_FIGURE_LENGTH || figure == LG_FIGURE_CUT;
  double least = INFINITY, most = -INFINITY;

  for (guint i = 0; i < track->n; i++)
    {
      const LgFigures *past = track->past[i];

      if (by_length)
        {
          least = fmin (least, lg_figures_get (past, LG_FIGURE_SHORTEST));
          most = fmax (most, lg_figures_get (past, LG_FIGURE_LONGEST));
        }
      else if (past->percentiles != NULL)
        {
          least = fmin (least, g_array_index (past->percentiles, float, 0));
          most = fmax (most, g_array_index (past->percentiles, float, LG_N_PERCENTILES - 1));
        }
    }
  if (figure == LG_FIGURE_CUT)
    least = most = lg_figures_get (track->today, LG_FIGURE_LONGEST);
  if (figure == LG_FIGURE_STRAY_DATE)
    lg_figures_get_date_fences (track->today, &least, &most);
  if (isfinite (least) && isfinite (most))
    {
      surprise->least = least;
      surprise->most = most;
    }
}

static gboolean
has_rows (LgFigure figure, gboolean rose)
{
  return figure != LG_FIGURE_ROWS && (figure != LG_FIGURE_PERIOD || rose);
}

LgSurprise *
lg_surprise_new_for_figure (const LgTrack *track, const LgSeries *series, LgFigure figure,
                            gboolean rose)
{
  const LgFigureInfo *info = &lg_figure_infos[figure];
  LgSurprise *surprise =
      lg_surprise_new_for_series (info->name, track, series, _ (info->title), info->unit);
  g_autofree char *detail = dup_detail (surprise, track, series, figure);
  const char *cause = figure == LG_FIGURE_SIZE ? explain_factor (find_factor (series), rose) : NULL;

  if (figure == LG_FIGURE_TOTAL)
    rose = surprise->now > lg_series_get_median (series);
  if (figure == LG_FIGURE_EMPTY && surprise->now >= 1)
    cause = _ ("Was it left out of the export?");
  lg_surprise_say (
      surprise,
      figure == LG_FIGURE_ROWS && surprise->now < 2
          ? _ ("There is only one row, usually {usual}. Was the extract filtered or cut short?")
          : _ (rose ? info->rise : info->fall),
      detail);
  if (cause != NULL)
    lg_surprise_say (surprise, cause, NULL);
  if (surprise->unit != LG_UNIT_SHARE || figure == LG_FIGURE_CUT || figure == LG_FIGURE_STRAY_DATE)
    lg_surprise_note_reach (surprise, track, figure);
  surprise->has_rows = has_rows (figure, rose);
  return surprise;
}
