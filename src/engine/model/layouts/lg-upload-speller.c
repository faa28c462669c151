#include "model/layouts/lg-upload-speller.h"

#include <glib/gi18n-lib.h>

#include "value/lg-shortened.h"
#include "value/types/lg-spelling.h"

/* What a workbook's cell holds, in UTF-16 units. */
#define MAX_SHEET_UNITS 32767
#define MAX_QUOTED_CHARACTERS 60

LgUploadSpeller *
lg_upload_speller_new (const LgUploadLayout *layout, const LgTable *table, gint64 now)
{
  LgUploadSpeller *speller = g_new0 (LgUploadSpeller, 1);
  const char *zone = layout->time_zone != NULL ? layout->time_zone : table->read->time_zone;

  *speller = (LgUploadSpeller){ layout, table, g_new (int, layout->columns->len),
                                zone != NULL ? lg_time_zone_new (zone, NULL) : NULL, now };
  for (guint i = 0; i < layout->columns->len; i++)
    speller->sources[i] =
        lg_table_find_column (table, ((const LgUploadColumn *) layout->columns->pdata[i])->column);
  return speller;
}

void
lg_upload_speller_free (LgUploadSpeller *speller)
{
  g_clear_pointer (&speller->zone, g_time_zone_unref);
  g_free (speller->sources);
  g_free (speller);
}

/* Half goes away from zero, as in commerce and in spreadsheets. Returns: a canonical number. */
static LgCell
round_number (LgCell number, int decimals, LgArena *arena)
{
  const char *point = memchr (number.text, '.', number.len);
  gsize sign = *number.text == '-', kept;
  char *start, *end;

  if (decimals < 0 || point == NULL || number.text + number.len - point - 1 <= decimals)
    return number;

  /* Room in front for the sign, and for a digit that is carried. */
  kept = point + 1 + decimals - number.text - sign;
  start = (char *) lg_arena_alloc (arena, kept + 2) + 1;
  *start = '0';
  end = mempcpy (start + 1, number.text + sign, kept);
  if (point[1 + decimals] >= '5')
    {
      char *at = end - 1;

      for (; *at == '9' || *at == '.'; at--)
        *at = *at == '9' ? '0' : '.';
      ++*at;
    }
  while (end[-1] == '0')
    end--;
  end -= end[-1] == '.';
  start += *start == '0';
  if (sign && !(end - start == 1 && *start == '0'))
    *--start = '-';
  return (LgCell){ start, (guint32) (end - start), 0 };
}

LgCell
lg_upload_spell_number (const LgUploadColumn *column, LgCell number, LgArena *arena)
{
  LgCell value = round_number (number, column->decimals, arena);
  const char *thousands = column->thousands_mark != NULL ? column->thousands_mark : "";
  const char *at = value.text, *end = at + value.len, *point = memchr (at, '.', value.len);
  const char *whole_end = point != NULL ? point : end;
  int n_decimals = point != NULL ? (int) (end - point - 1) : 0;
  char *text = lg_arena_alloc (arena, value.len * (1 + strlen (thousands)) + LG_MAX_DECIMALS + 2);
  char *out = text;

  for (; at < whole_end; at++)
    {
      *out++ = *at;
      if (*at != '-' && at + 1 < whole_end && (whole_end - at - 1) % 3 == 0)
        out = g_stpcpy (out, thousands);
    }
  if (n_decimals > 0 || column->decimals > 0)
    *out++ = column->decimal_mark != NULL ? column->decimal_mark[0] : '.';
  out = mempcpy (out, end - n_decimals, n_decimals);
  for (int i = n_decimals; i < column->decimals; i++)
    *out++ = '0';
  return (LgCell){ text, (guint32) (out - text), 0 };
}

static const char *
to_local_time (LgCell value, GTimeZone *zone, LgArena *arena)
{
  gint64 moment = lg_datetime_to_unix (value);
  int interval = g_time_zone_find_interval (zone, G_TIME_TYPE_UNIVERSAL, moment / G_USEC_PER_SEC);

  return lg_arena_string (
      arena,
      lg_datetime_from_unix (
          moment + (gint64) g_time_zone_get_offset (zone, interval) * G_USEC_PER_SEC, arena));
}

/* It is exact if reading it in the same format gives the value back. */
static LgUploadCell
spell_moment (const LgUploadSpeller *speller, const char *format, LgType type, LgCell value,
              LgArena *arena)
{
  gboolean names_zone =
      strstr (format, "%z") != NULL || strstr (format, "%Z") != NULL || strstr (format, "%:z");
  LgSpelling spelling = { type, format, .now = speller->now,
                          .zone = type == LG_TYPE_DATETIME && !names_zone ? speller->zone : NULL };
  g_autofree char *local =
      g_strdup (spelling.zone != NULL ? to_local_time (value, spelling.zone, arena)
                                      : lg_arena_string (arena, value));
  char *fraction = strchr (local, '.');
  g_autofree char *text = NULL;
  LgUploadCell cell = { 0 };
  LgCell again;

  if (fraction != NULL && strstr (format, "%f") == NULL)
    *fraction = '\0';
  text = lg_spelling_dup_formatted (local, format);
  cell.text = text != NULL ? lg_arena_copy (arena, text, strlen (text)) : value;
  if (text == NULL || lg_spelling_parse (&spelling, cell.text, arena, &again) != LG_PROBLEM_NONE
      || !lg_cell_equal (again, value))
    cell.loss = LG_LOSS_MOMENT;
  return cell;
}

static LgUploadCell
spell_value (const LgUploadSpeller *speller, const LgUploadColumn *column, LgType type,
             LgCell value, LgArena *arena)
{
  gboolean in_sheet = speller->layout->file == LG_UPLOAD_WORKBOOK;

  if (lg_type_is_number (type))
    {
      LgCell rounded = round_number (value, column->decimals, arena);

      return (LgUploadCell){ in_sheet ? rounded : lg_upload_spell_number (column, rounded, arena),
                             type,
                             lg_cell_equal (rounded, value) ? LG_LOSS_NONE : LG_LOSS_ROUNDED };
    }
  if (type == LG_TYPE_BOOLEAN)
    {
      const char *word = *value.text == '1' ? column->true_text : column->false_text;

      return word != NULL ? (LgUploadCell){ lg_cell_from_string (word) }
                          : (LgUploadCell){ value, LG_TYPE_INTEGER };
    }
  if (column->format != NULL)
    return spell_moment (speller, column->format, type, value, arena);

  /* Where local times are usual, one in UTC must say so. */
  if (type == LG_TYPE_DATETIME && speller->zone != NULL)
    value = lg_cell_from_string (lg_arena_printf (arena, "%.*sZ", (int) value.len, value.text));
  return (LgUploadCell){ value, type };
}

gboolean
lg_upload_needs_quotes (const LgUploadLayout *layout, LgCell text)
{
  char separator = lg_upload_layout_get_separator (layout);
  gboolean has_quotes = layout->quoting != LG_QUOTING_NONE;

  for (guint32 i = 0; i < text.len; i++)
    if (text.text[i] == separator || text.text[i] == '\n' || text.text[i] == '\r'
        || (text.text[i] == '"' && has_quotes))
      return TRUE;
  return FALSE;
}

static gboolean
can_encode (const char *encoding, LgCell text)
{
  g_autofree char *encoded = NULL;
  guchar bits = 0;

  for (guint32 i = 0; encoding != NULL && i < text.len; i++)
    bits |= (guchar) text.text[i];
  if (bits < 0x80)
    return TRUE;
  encoded = g_convert (text.text, text.len, encoding, "UTF-8", NULL, NULL, NULL);
  return encoded != NULL;
}

static gboolean
fits_sheet (LgCell text)
{
  gsize units = 0;

  for (guint32 i = 0; text.len > MAX_SHEET_UNITS && i < text.len; i++)
    units += (guchar) text.text[i] >= 0xf0 ? 2 : (text.text[i] & 0xc0) != 0x80;
  return units <= MAX_SHEET_UNITS;
}

LgLoss
lg_upload_judge_text (const LgUploadLayout *layout, LgCell text)
{
  if (layout->file == LG_UPLOAD_WORKBOOK)
    return fits_sheet (text) ? LG_LOSS_NONE : LG_LOSS_SHEET;
  if (layout->quoting == LG_QUOTING_NONE && lg_upload_needs_quotes (layout, text))
    return LG_LOSS_QUOTES;
  return can_encode (layout->encoding, text) ? LG_LOSS_NONE : LG_LOSS_ENCODING;
}

static LgCell
cut (LgCell text, int max_characters)
{
  if (max_characters >= 0 && text.len > (guint) max_characters
      && g_utf8_strlen (text.text, text.len) > max_characters)
    text.len = (guint32) (g_utf8_offset_to_pointer (text.text, max_characters) - text.text);
  return text;
}

LgUploadCell
lg_upload_spell (const LgUploadSpeller *speller, guint place, LgCell value, LgArena *arena)
{
  const LgUploadColumn *column = speller->layout->columns->pdata[place];
  LgUploadCell cell;
  LgLoss loss;

  if (speller->sources[place] < 0)
    return (LgUploadCell){ lg_cell_from_string (column->value) };
  if (value.text == NULL)
    return (LgUploadCell){ LG_CELL_NULL };
  cell = spell_value (speller, column,
                      lg_table_get_column (speller->table, speller->sources[place])->type, value,
                      arena);
  if (cut (cell.text, column->max_length).len < cell.text.len)
    cell = (LgUploadCell){ cut (cell.text, column->max_length), LG_TYPE_TEXT, LG_LOSS_CUT };
  loss = lg_upload_judge_text (speller->layout, cell.text);
  if (loss != LG_LOSS_NONE)
    cell.loss = loss;
  return cell;
}

gboolean
lg_upload_allows (const LgUploadSpeller *speller, guint place, LgUploadCell cell)
{
  return lg_loss_only_shortens (cell.loss)
         && ((const LgUploadColumn *) speller->layout->columns->pdata[place])->shorten;
}

static const char *
quote (LgCell text, LgArena *arena)
{
  LgCell start = cut (text, MAX_QUOTED_CHARACTERS);

  return lg_arena_printf (arena, "%s%s",
                          lg_arena_string (arena, lg_cell_make_visible (start, arena)),
                          start.len < text.len ? "…" : "");
}

static const char *
find_unencodable (const char *encoding, LgCell text, LgArena *arena)
{
  for (const char *at = text.text; at < text.text + text.len; at = g_utf8_next_char (at))
    {
      LgCell character = { at, (guint32) (g_utf8_next_char (at) - at), 0 };

      if (!can_encode (encoding, character))
        return quote (character, arena);
    }
  return quote (text, arena);
}

const char *
lg_upload_explain (const LgUploadSpeller *speller, guint place, LgCell value, LgUploadCell cell,
                   LgArena *arena)
{
  const LgUploadColumn *column = speller->layout->columns->pdata[place];
  const char *sent = quote (value, arena), *written = quote (cell.text, arena);

  if (lg_upload_allows (speller, place, cell))
    return lg_arena_printf (arena, _ ("“%s” is written as “%s”, as the layout allows."), sent,
                            written);
  switch (cell.loss)
    {
    case LG_LOSS_ROUNDED:
      return lg_arena_printf (
          arena,
          _ ("“%s” would be rounded to “%s”. Give the layout more decimals, or allow rounding."),
          sent, written);
    case LG_LOSS_CUT:
      return lg_arena_printf (
          arena, _ ("“%s” is longer than the layout’s limit of %d. Shorten it, or allow cutting."),
          sent, column->max_length);
    case LG_LOSS_MOMENT:
      return lg_arena_printf (
          arena,
          _ ("“%s” would be written as “%s”, which does not say all of it. Choose a fuller "
             "format, or allow cutting."),
          sent, written);
    case LG_LOSS_ENCODING:
      return lg_arena_printf (
          arena, _ ("“%s” has “%s”, which %s cannot encode. Replace it, or choose UTF-8."), sent,
          find_unencodable (speller->layout->encoding, cell.text, arena),
          speller->layout->encoding);
    case LG_LOSS_QUOTES:
      return lg_arena_printf (arena,
                              _ ("“%s” has the separator or a line break, so it needs quotes. "
                                 "Allow quotes, or choose another separator."),
                              written);
    default:
      return lg_arena_printf (
          arena, _ ("“%s” is too long for a workbook’s cell. Shorten it, or choose CSV."), sent);
    }
}
