/* Validation of a table's layouts. */
#include "model/layouts/lg-upload-speller.h"
#include "model/validation/lg-validation-private.h"
#include "value/types/lg-spelling.h"

#include <glib/gi18n-lib.h>

/* For a header, a constant or a word, which every file will have. */
static gboolean
validate_text (const LgUploadLayout *layout, const char *text, GError **error)
{
  switch (lg_upload_judge_text (layout, lg_cell_from_string (text)))
    {
    case LG_LOSS_NONE:
      return TRUE;
    case LG_LOSS_ENCODING:
      return lg_refuse (error, _ ("%s cannot encode “%s”. Change the text, or choose UTF-8."),
                        layout->encoding, text);
    case LG_LOSS_QUOTES:
      return lg_refuse (error,
                        _ ("“%s” has the separator or a line break, so it needs quotes. "
                           "Allow quotes, or choose another separator."),
                        text);
    default:
      return lg_refuse (error, _ ("A text is too long for a workbook’s cell."));
    }
}

static gboolean
validate_marks (const LgUploadColumn *column, GError **error)
{
  const char *mark = column->decimal_mark != NULL ? column->decimal_mark : ".";
  const char *thousands = column->thousands_mark;

  if (!g_str_equal (mark, ".") && !g_str_equal (mark, ","))
    return lg_refuse (error, _ ("“%s” is not a decimal mark. Use “.” or “,”."), mark);
  if (column->decimals > LG_MAX_DECIMALS)
    return lg_refuse_key (error, "decimals", _ ("It can be at most %d."), LG_MAX_DECIMALS);
  return thousands == NULL
         || (g_utf8_strlen (thousands, -1) == 1 && !g_str_equal (thousands, mark)
             && !g_ascii_isalnum (*thousands) && *thousands != '-')
         || lg_refuse_key (error, "thousands_mark",
                           _ ("It must be one sign or a space, and not the decimal mark."));
}

/* Returns: (nullable): the key of a setting that does not suit @source, which is NULL for a
 * constant. */
static const char *
find_misfit (const LgUploadColumn *column, const LgColumn *source)
{
  LgType type = source != NULL ? source->type : LG_N_TYPES;
  gboolean is_number = lg_type_is_number (type);
  const struct
  {
    const char *key;
    gboolean is_set, suits;
  } settings[] = {
    { "value", column->value != NULL, source == NULL },
    { "format", column->format != NULL, source != NULL },
    { "decimals", column->decimals >= 0, is_number },
    { "decimal_mark", column->decimal_mark != NULL, is_number },
    { "thousands_mark", column->thousands_mark != NULL, is_number },
    { "true_text", column->true_text != NULL, type == LG_TYPE_BOOLEAN },
    { "false_text", column->false_text != NULL, type == LG_TYPE_BOOLEAN },
    { "max_length", column->max_length >= 0, type == LG_TYPE_TEXT },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    if (settings[i].is_set && !settings[i].suits)
      return settings[i].key;
  return NULL;
}

static gboolean
validate_column (const LgUploadColumn *column, const LgUploadLayout *layout, const LgTable *table,
                 GError **error)
{
  const LgColumn *source = NULL;
  const char *misfit;

  if (column->column != NULL
      && (source = lg_require_column (table, "column", column->column, error)) == NULL)
    return FALSE;
  if (source == NULL && column->header == NULL && column->value == NULL)
    return lg_refuse (error, _ ("It needs a “column”, a “value” or a “header”."));
  misfit = find_misfit (column, source);
  if (misfit != NULL && source == NULL)
    return lg_refuse (error, _ ("A constant has no “%s”."), misfit);
  if (misfit != NULL)
    return lg_refuse (error, _ ("“%s” does not suit “%s”, a column of type %s."), misfit,
                      source->name, lg_type_get_name (source->type));
  if (column->max_length == 0)
    return lg_refuse_key (error, "max_length", _ ("It must be at least 1."));
  if (source != NULL && column->format != NULL
      && !lg_spelling_check_format (source->type, column->format, error))
    return FALSE;
  if (g_str_equal (column->true_text != NULL ? column->true_text : "1",
                   column->false_text != NULL ? column->false_text : "0"))
    return lg_refuse (error, _ ("True and false would be written alike."));
  return validate_marks (column, error) && validate_text (layout, column->value, error)
         && (!layout->headers
             || validate_text (layout, lg_upload_column_get_header (column), error));
}

static gboolean
validate_text_file (const LgUploadLayout *layout, GError **error)
{
  const char *separator = layout->separator, *encoding = layout->encoding;
  g_autofree char *probe = encoding != NULL && strchr (encoding, '/') == NULL && *encoding != '\0'
                               ? g_convert ("a", -1, encoding, "UTF-8", NULL, NULL, NULL)
                               : NULL;

  if (separator != NULL && !g_str_equal (separator, "tab")
      && (strlen (separator) != 1 || strchr ("\"\r\n", *separator) != NULL))
    return lg_refuse_key (error, "separator",
                          _ ("It must be one plain character, such as ; or |, or the word tab."));
  if (encoding != NULL && probe == NULL)
    return lg_refuse_key (error, "encoding",
                          _ ("“%s” is not known. Try UTF-8, windows-1252 or UTF-16LE."), encoding);
  return !layout->bom
         || lg_upload_judge_text (layout, lg_cell_from_string ("\xef\xbb\xbf")) == LG_LOSS_NONE
         || lg_refuse (error, _ ("%s has no byte order mark."), encoding);
}

gboolean
lg_upload_layout_validate (const LgUploadLayout *layout, const LgTable *table, GError **error)
{
  if (!lg_require_text ("name", layout->name, error) || !validate_text_file (layout, error)
      || !lg_require_time_zone (layout->time_zone, error))
    return FALSE;
  if (layout->columns->len == 0)
    return lg_refuse_key (error, "columns", _ ("It needs at least one column."));
  if (layout->max_rows == 0)
    return lg_refuse_key (error, "max_rows", _ ("It must be at least 1."));
  for (guint i = 0; i < layout->columns->len; i++)
    if (!validate_column (layout->columns->pdata[i], layout, table, error))
      return lg_refuse_in (error, _ ("column"),
                           lg_upload_column_get_header (layout->columns->pdata[i]));
  return TRUE;
}

gboolean
lg_table_validate_layouts (const LgTable *table, GError **error)
{
  if (!lg_require_names (table->layouts, _ ("layout"), FALSE, error))
    return FALSE;
  for (guint i = 0; i < table->layouts->len; i++)
    if (!lg_upload_layout_validate (table->layouts->pdata[i], table, error))
      return lg_refuse_in (error, _ ("layout"), lg_item_get_name (table->layouts->pdata[i]));
  return TRUE;
}
