#include "model/json/lg-fields-private.h"

#include <glib/gi18n-lib.h>

guint
lg_width_parse (const char *width)
{
  guint64 number = 0;

  g_ascii_string_to_unsigned (width, 10, 1, LG_MAX_WIDTH, &number, NULL);
  return (guint) number;
}

static gboolean
read_widths (const LgField *field, JsonNode *node, gpointer record, GError **error)
{
  return lg_codec_vector.read (field, node, record, error);
}

static JsonNode *
write_widths (const LgField *field, gconstpointer record, const LgTable *table)
{
  GStrv widths = LG_SLOT (GStrv, field, record);
  if (widths == NULL)
    return NULL;

  JsonArray *array;
  JsonNode *node = lg_json_new_array (&array);
  for (; *widths != NULL; widths++)
    json_array_add_int_element (array, lg_width_parse (*widths));
  return node;
}

static const LgCodec widths_codec = { LG_SHAPE_VECTOR, read_widths, write_widths };

#define SETTING(member) offsetof (LgReadSettings, member)

static const LgField fields[] = {
  { "encoding", &lg_codec_word, SETTING (encoding) },
  { "separator", &lg_codec_string, SETTING (separator) },
  { "quote", &lg_codec_string, SETTING (quote) },
  { "escape", &lg_codec_word, SETTING (escape) },
  { "widths", &widths_codec, SETTING (widths) },
  { "header_row", &lg_codec_optional_count, SETTING (header_row), .initial = -1 },
  { "header_rows", &lg_codec_optional_count, SETTING (header_rows), .initial = -1 },
  { "skip_rows", &lg_codec_optional_count, SETTING (skip_rows), .initial = -1 },
  { "footer_rows", &lg_codec_optional_count, SETTING (footer_rows), .initial = -1 },
  { "short_rows", &lg_codec_word, SETTING (short_rows) },
  { "sheet", &lg_codec_scalar, SETTING (sheet) },
  { "time_zone", &lg_codec_word, SETTING (time_zone), .label = N_ ("Time Zone") },
  { "verbatim", &lg_codec_optional_boolean, SETTING (verbatim), .initial = -1 },
  { "nulls", &lg_codec_vector, SETTING (nulls) },
  { NULL },
};

const LgRecordType lg_read_settings_record = { LG_RECORD_OF (LgReadSettings, lg_read_settings),
                                               fields };

void
lg_read_settings_overlay (LgReadSettings *settings, const LgReadSettings *over)
{
  if (over == NULL || over == settings)
    return;

  /* A separator takes the place of the widths below it. */
  if (over->separator != NULL)
    g_clear_pointer (&settings->widths, g_strfreev);
  for (const LgField *field = fields; field->key != NULL; field++)
    if (field->codec->shape == LG_SHAPE_TEXT && lg_field_is_set (field, over))
      lg_replace_string (&LG_SLOT (char *, field, settings), LG_SLOT (char *, field, over));
    else if (field->initial == -1 && LG_SLOT (int, field, over) >= 0)
      LG_SLOT (int, field, settings) = LG_SLOT (int, field, over);
    else if (field->codec->shape == LG_SHAPE_VECTOR && LG_SLOT (GStrv, field, over) != NULL)
      {
        g_strfreev (LG_SLOT (GStrv, field, settings));
        LG_SLOT (GStrv, field, settings) = g_strdupv (LG_SLOT (GStrv, field, over));
      }
}

static gboolean
require_either (const char *key, const char *value, const char *one, const char *other,
                GError **error)
{
  return value == NULL || g_str_equal (value, one) || g_str_equal (value, other)
         || lg_refuse_key (error, key, _ ("“%s” is not known. Choose “%s” or “%s”."), value, one,
                           other);
}

gboolean
lg_read_settings_validate_shape (const LgReadSettings *settings, GError **error)
{
  for (guint i = 0; settings->widths != NULL && settings->widths[i] != NULL; i++)
    if (i == LG_MAX_COLUMNS)
      return lg_refuse_key (error, "widths", _ ("A table has at most %d columns."), LG_MAX_COLUMNS);
    else if (lg_width_parse (settings->widths[i]) == 0)
      return lg_refuse_key (error, "widths",
                            _ ("“%s” is not a width. Give each column’s number of characters, from "
                               "1 to %d, such as 4,8,3."),
                            settings->widths[i], LG_MAX_WIDTH);
  if (settings->header_rows == 0)
    return lg_refuse_key (error, "header_rows",
                          _ ("A header has at least one row. If there is none, set “header_row” "
                             "to 0."));
  return require_either ("escape", settings->escape, "none", "backslash", error)
         && require_either ("short_rows", settings->short_rows, "reject", "fill", error);
}
