/* The ways to read a cell that has several, and the settings that choose each. */
#include "value/types/lg-moment-private.h"

#include <glib/gi18n-lib.h>

static void
reading_free (gpointer data)
{
  LgReading *reading = data;
  g_free (reading->label);
  g_free (reading->format);
  g_free (reading);
}

static void
add_number_reading (GPtrArray *readings, LgCell cell, char mark, LgArena *arena)
{
  LgSpelling spelling = { .type = LG_TYPE_DECIMAL, .decimal_mark = mark };
  LgReading *reading = g_new0 (LgReading, 1);
  LgCell value;

  lg_spelling_parse (&spelling, cell, arena, &value);
  reading->label = lg_cell_dup_string (value);
  reading->decimal_mark = mark;
  g_ptr_array_add (readings, reading);
}

char *
lg_moment_derive_format (LgCell cell, const char *directives)
{
  LgScanner scanner = { cell.text, cell.text + cell.len };
  GString *format = g_string_new (NULL);
  gssize hour_position = -1;
  int offset;

  while (!lg_scan_is_done (&scanner))
    if (*directives != '\0' && lg_scan_digits (&scanner).len > 0)
      {
        if (*directives == 'H')
          hour_position = (gssize) format->len + 1;
        g_string_append_printf (format, "%%%c", *directives++);
      }
    else if (hour_position < 0 && lg_scan_weekday (&scanner) != 0)
      g_string_append (format, "%a");
    else if (hour_position >= 0 && lg_scan_half_of_day (&scanner) >= 0)
      {
        format->str[hour_position] = 'I';
        g_string_append (format, "%p");
      }
    else if (hour_position >= 0 && lg_scan_offset (&scanner, &offset))
      g_string_append (format, "%z");
    else
      g_string_append_c (format, lg_scan_spaces (&scanner) ? ' ' : *scanner.at++);
  return g_string_free (format, FALSE);
}

char *
lg_moment_dup_label (const LgMoment *moment)
{
  g_autoptr (GDateTime) date =
      g_date_time_new_utc (moment->year, moment->month, moment->day, 0, 0, 0);

  /* Translators: a date with its month in words, as g_date_time_format() takes it.
   * xgettext:no-c-format */
  return g_date_time_format (date, _ ("%-d %B %Y"));
}

char *
lg_moment_dup_meaning (const LgSpelling *column, LgCell cell, const char *format)
{
  LgParser parser = { column };
  LgMoment moment;

  if (lg_moment_read_format (&parser, cell, format, &moment) != LG_PROBLEM_NONE
      || !lg_date_exists (moment.year, moment.month, moment.day) || moment.hour > 23
      || moment.minute > 59 || moment.second > 59)
    return NULL;
  if (column->type == LG_TYPE_TIME)
    return g_strdup_printf ("%02d:%02d:%02d", moment.hour, moment.minute, moment.second);
  return lg_moment_dup_label (&moment);
}

static void
add_date_reading (GPtrArray *readings, const LgSpelling *column, LgCell cell,
                  const char *directives)
{
  g_autofree char *format = lg_moment_derive_format (cell, directives);
  g_autofree char *label = lg_moment_dup_meaning (column, cell, format);
  LgReading *reading;

  if (label == NULL)
    return;
  for (guint i = 0; i < readings->len; i++)
    if (g_str_equal (((const LgReading *) readings->pdata[i])->label, label))
      return;
  reading = g_new (LgReading, 1);
  *reading = (LgReading){ g_steal_pointer (&label), g_steal_pointer (&format), 0, directives[0] };
  g_ptr_array_add (readings, reading);
}

GPtrArray *
lg_spelling_list_readings_in (const LgSpelling *column, LgCell cell)
{
  static const char *const orders[] = { "dmYHMSf", "mdYHMSf", "dmyHMSf", "mdyHMSf" };
  GPtrArray *readings = g_ptr_array_new_with_free_func (reading_free);
  g_autoptr (LgArena) arena = lg_arena_new ();
  LgSpelling spelling = lg_spelling_for_values (column);
  LgEvidence shown = { 0 };
  LgCell value;
  guint8 problem;

  cell = lg_text_trim (cell);
  lg_spelling_parse_many (&spelling, &cell, 1, arena, &value, &problem, &shown);
  if (shown.n_open_points + shown.n_open_commas + shown.n_open_pounds + shown.n_open_euros > 0)
    {
      add_number_reading (readings, cell, '.', arena);
      add_number_reading (readings, cell, ',', arena);
    }
  else if (shown.dates & (LG_EVIDENCE_OPEN_DATE | LG_EVIDENCE_OPEN_DOTS | LG_EVIDENCE_OPEN_YEAR))
    {
      cell = lg_cell_undisguise (cell, arena);
      for (gsize i = 0; i < G_N_ELEMENTS (orders); i++)
        add_date_reading (readings, &spelling, cell, orders[i]);
      if ((shown.dates & LG_EVIDENCE_OPEN_YEAR) != 0)
        add_date_reading (readings, &spelling, cell, "ymdHMSf");
    }
  return readings;
}

GPtrArray *
lg_spelling_list_readings (LgType type, LgCell cell)
{
  return lg_spelling_list_readings_in (&(LgSpelling){ type }, cell);
}
