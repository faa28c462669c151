#include "model/layouts/lg-upload-layout.h"

#include <glib/gi18n-lib.h>

#include "model/layouts/lg-upload-styles.h"
#include "model/lg-model-private.h"

const LgChoice lg_upload_files[] = {
  { "csv", N_ ("Text (CSV)") },
  { "workbook", N_ ("Workbook (XLSX)") },
  { NULL },
};

const LgChoice lg_quotings[] = {
  { "needed", N_ ("Where needed") },
  { "text", N_ ("Around all text") },
  { "all", N_ ("Around every cell") },
  { "none", N_ ("Nowhere") },
  { NULL },
};

const LgChoice lg_line_ends[] = {
  { "lf", N_ ("Unix (LF)") },
  { "crlf", N_ ("Windows (CR LF)") },
  { NULL },
};

const LgChoice lg_upload_rows[] = {
  { "accepted", N_ ("All accepted rows") }, { "changed", N_ ("Added and updated rows") },
  { "added", N_ ("Only added rows") },      { "updated", N_ ("Only updated rows") },
  { "deleted", N_ ("Only deleted rows") },  { NULL },
};

#define COLUMN(member) offsetof (LgUploadColumn, member)

static const LgField column_fields[] = {
  { "header", &lg_codec_string, COLUMN (header), .label = N_ ("Header") },
  { "column", &lg_codec_column, COLUMN (column), .flags = LG_FIELD_ATTRIBUTE },
  { "value", &lg_codec_scalar, COLUMN (value) },
  { "format", &lg_codec_string, COLUMN (format) },
  { "decimals", &lg_codec_optional_count, COLUMN (decimals), .initial = -1 },
  { "decimal_mark", &lg_codec_string, COLUMN (decimal_mark) },
  { "thousands_mark", &lg_codec_string, COLUMN (thousands_mark) },
  { "true_text", &lg_codec_scalar, COLUMN (true_text) },
  { "false_text", &lg_codec_scalar, COLUMN (false_text) },
  { "max_length", &lg_codec_optional_count, COLUMN (max_length), .initial = -1 },
  { "shorten", &lg_codec_boolean, COLUMN (shorten) },
  { NULL },
};

const LgRecordType lg_upload_column_record = { LG_RECORD_OF (LgUploadColumn, lg_upload_column),
                                               column_fields, N_ ("column"), "header",
                                               "LayoutColumn" };

#define LAYOUT(member) offsetof (LgUploadLayout, member)

static const LgField layout_fields[] = {
  { "name", &lg_codec_string, LAYOUT (name), .flags = LG_FIELD_REQUIRED | LG_FIELD_ATTRIBUTE,
    .label = N_ ("Name") },
  { "file", &lg_codec_choice, LAYOUT (file), lg_upload_files },
  { "headers", &lg_codec_boolean, LAYOUT (headers), .initial = TRUE },
  { "separator", &lg_codec_string, LAYOUT (separator), .label = N_ ("Separator") },
  { "quoting", &lg_codec_choice, LAYOUT (quoting), lg_quotings },
  { "encoding", &lg_codec_word, LAYOUT (encoding), .label = N_ ("Encoding") },
  { "bom", &lg_codec_boolean, LAYOUT (bom) },
  { "line_end", &lg_codec_choice, LAYOUT (line_end), lg_line_ends },
  { "time_zone", &lg_codec_word, LAYOUT (time_zone), .label = N_ ("Time Zone") },
  { "rows", &lg_codec_choice, LAYOUT (rows), lg_upload_rows, .label = N_ ("Rows") },
  { "max_rows", &lg_codec_optional_count, LAYOUT (max_rows), .initial = -1 },
  { "columns", &lg_codec_list, LAYOUT (columns), &lg_upload_column_record,
    .label = N_ ("Columns") },
  { NULL },
};

const LgRecordType lg_upload_layout_record = { LG_RECORD_OF (LgUploadLayout, lg_upload_layout),
                                               layout_fields, N_ ("layout"), "name", "Layout" };

LgUploadLayout *
lg_upload_layout_new_plain (const char *name, const LgTable *table)
{
  LgUploadLayout *layout = lg_upload_layout_new (name);

  for (guint i = 0; i < table->columns->len; i++)
    {
      LgUploadColumn *column = lg_upload_column_new ();

      column->column = g_strdup (lg_table_get_column (table, i)->name);
      column->header = g_strdup (column->column);
      g_ptr_array_add (layout->columns, column);
    }
  return layout;
}

const char *
lg_upload_column_get_header (const LgUploadColumn *column)
{
  if (column->header != NULL)
    return column->header;
  return column->column != NULL ? column->column : "";
}

char
lg_upload_layout_get_separator (const LgUploadLayout *layout)
{
  if (layout->separator == NULL)
    return ',';
  return g_str_equal (layout->separator, "tab") ? '\t' : layout->separator[0];
}

const char *
lg_upload_layout_get_ending (const LgUploadLayout *layout)
{
  return layout->file == LG_UPLOAD_WORKBOOK ? ".xlsx" : ".csv";
}

LgUploadLayout *
lg_table_find_layout (const LgTable *table, const char *name)
{
  return lg_items_find (table->layouts, name);
}

void
lg_table_put_layout (LgTable *table, const char *old_name, const LgUploadLayout *layout)
{
  LgUploadLayout *copy = lg_upload_layout_copy (layout);
  int index = lg_items_find_index (table->layouts, old_name);

  if (index >= 0)
    g_ptr_array_remove_index (table->layouts, (guint) index);
  g_ptr_array_insert (table->layouts, index, copy);
}

void
lg_table_pin_layout_headers (LgTable *table, const char *column)
{
  for (guint l = 0; l < table->layouts->len; l++)
    {
      const LgUploadLayout *layout = table->layouts->pdata[l];

      for (guint i = 0; i < layout->columns->len; i++)
        {
          LgUploadColumn *written = layout->columns->pdata[i];

          if (written->header == NULL && g_strcmp0 (written->column, column) == 0)
            written->header = g_strdup (column);
        }
    }
}

void
lg_table_adopt_layouts (LgTable *table, const LgTable *earlier)
{
  for (guint l = 0; l < earlier->layouts->len; l++)
    {
      LgUploadLayout *layout = lg_upload_layout_copy (earlier->layouts->pdata[l]);

      for (guint i = 0; i < layout->columns->len; i++)
        {
          LgUploadColumn *written = layout->columns->pdata[i];
          const LgColumn *was = lg_items_find (earlier->columns, written->column);
          const LgColumn *is = lg_items_find (table->columns, written->column);

          if (was == NULL || (is != NULL && is->type == was->type))
            continue;
          if (written->header == NULL)
            written->header = g_strdup (was->name);
          lg_upload_column_set_source (written, is != NULL ? is->name : NULL);
        }
      g_ptr_array_add (table->layouts, layout);
    }
}
