#include "widgets/lg-setting-words.h"

#include <glib/gi18n.h>

/* Translations have quotes of their own around the same keys. */
#define OPEN "([“»„«] ?)"
#define CLOSE "( ?[”«“»])"

/* A key with its value, where the control words that otherwise; a key; a format. */
#define PATTERN                                                                                    \
  OPEN "([a-z_]+)" CLOSE "( \\w+ (?:0\\b|" OPEN "fill" CLOSE "))?"                                 \
       "|(?<= )%[dmYybH](?:[-/.:, Th]{0,2}%[dmYybHMS])*(?![\\w%”«])"

static const struct
{
  const char *key;
  const char *title;
} controls[] = {
  { "header_row", N_ ("Header Row") },
  { "header_rows", N_ ("Rows in the Header") },
  { "skip_rows", N_ ("Rows to Skip Below It") },
  { "footer_rows", N_ ("Footer Rows to Skip") },
  { "short_rows", N_ ("Fill Short Rows") },
  { "widths", N_ ("Fixed Widths") },
  { "time_zone", N_ ("Time Zone") },
  { "nulls", N_ ("Cells That Count as Empty") },
  { "date_order", N_ ("Order in Dates") },
  { "decimal_mark", N_ ("Decimal Mark") },
  { "earliest_year", N_ ("Two-Digit Years") },
  { "excel_days", N_ ("Excel’s Day Numbers") },
};

static void
append_group (GString *text, const GMatchInfo *match, int group)
{
  g_autofree char *part = g_match_info_fetch (match, group);

  g_string_append (text, part != NULL ? part : "");
}

static void
append_example (GString *text, const char *format)
{
  g_autoptr (GDateTime) moment = g_date_time_new_utc (2024, 1, 31, 17, 30, 45);
  g_autofree char *example = g_date_time_format (moment, format);

  g_string_append_printf (text, _ ("%s (as in %s)"), format, example);
}

static void
append_value (GString *text, const GMatchInfo *match, const char *key)
{
  g_autofree char *value = g_match_info_fetch (match, 4);
  const char *label = g_str_equal (key, "header_row")   ? _ ("None")
                      : g_str_equal (key, "short_rows") ? _ ("On")
                                                        : NULL;

  if (label == NULL || value == NULL || *value == '\0')
    {
      append_group (text, match, 4);
      return;
    }
  g_string_append_len (text, value, strchr (value + 1, ' ') + 1 - value);
  append_group (text, match, 1);
  g_string_append (text, label);
  append_group (text, match, 3);
}

static gboolean
reword_match (const GMatchInfo *match, GString *text, gpointer data)
{
  g_autofree char *whole = g_match_info_fetch (match, 0);
  g_autofree char *key = g_match_info_fetch (match, 2);

  if (*whole == '%')
    {
      append_example (text, whole);
      return FALSE;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (controls); i++)
    if (g_str_equal (key, controls[i].key))
      {
        append_group (text, match, 1);
        g_string_append (text, _ (controls[i].title));
        append_group (text, match, 3);
        append_value (text, match, key);
        return FALSE;
      }
  g_string_append (text, whole);
  return FALSE;
}

char *
lg_message_reword (const char *message)
{
  static GRegex *regex;
  g_autofree char *valid = g_utf8_make_valid (message, -1);

  if (g_once_init_enter (&regex))
    g_once_init_leave (&regex, g_regex_new (PATTERN, G_REGEX_DEFAULT, 0, NULL));
  return g_regex_replace_eval (regex, valid, -1, 0, 0, reword_match, NULL, NULL);
}

typedef struct
{
  LgListing *listing;
  guint column;
  GMutex mutex;
  GStringChunk *messages;
} Reworded;

static void
reworded_free (gpointer data)
{
  Reworded *reworded = data;

  lg_listing_unref (reworded->listing);
  g_mutex_clear (&reworded->mutex);
  g_string_chunk_free (reworded->messages);
  g_free (reworded);
}

static void
get_reworded_row (gpointer data, guint32 origin, LgCell *cells)
{
  Reworded *reworded = data;
  LgCell *cell = &cells[reworded->column];
  g_autofree char *message = NULL;

  lg_listing_get_row (reworded->listing, origin, cells);
  if (cell->text == NULL)
    return;
  message = lg_message_reword (cell->text);
  if (g_str_equal (message, cell->text))
    return;
  g_mutex_lock (&reworded->mutex);
  *cell = lg_cell_from_string (g_string_chunk_insert_const (reworded->messages, message));
  g_mutex_unlock (&reworded->mutex);
}

LgListing *
lg_listing_reword (LgListing *listing, guint column)
{
  Reworded *reworded = g_new (Reworded, 1);

  *reworded = (Reworded){ lg_listing_ref (listing), column, .messages = g_string_chunk_new (4096) };
  g_mutex_init (&reworded->mutex);
  return lg_listing_new_like (listing, get_reworded_row, reworded, reworded_free);
}
