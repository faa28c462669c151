#include "views/upload/lg-layout-file-form.h"

#include <glib/gi18n-lib.h>

static const LgChoice separators[] = {
  { ",", N_ ("Comma") }, { ";", N_ ("Semicolon") },        { "tab", N_ ("Tab") },
  { "|", N_ ("Bar") },   { "other", N_ ("Another one…") }, { NULL },
};

enum
{
  UTF_8,
  UTF_8_MARKED,
  UTF_16_MARKED,
  OTHER_ENCODING = 6,
  OTHER_SEPARATOR = 4,
};

static const LgChoice encodings[] = {
  { "UTF-8", "UTF-8" },
  { "UTF-8", N_ ("UTF-8 for Excel (with BOM)") },
  { "UTF-16LE", N_ ("UTF-16 (with BOM)") },
  { "windows-1252", N_ ("Western (Windows-1252)") },
  { "ISO-8859-1", N_ ("Western (ISO 8859-1)") },
  { "ASCII", "ASCII" },
  { "other", N_ ("Another one…") },
  { NULL },
};

static gboolean
is_marked (int encoding)
{
  return encoding == UTF_8_MARKED || encoding == UTF_16_MARKED;
}

void
lg_layout_file_form_init (LgLayoutFileForm *state, LgUploadLayout *layout)
{
  char separator[] = { lg_upload_layout_get_separator (layout), '\0' };
  int listed = lg_choice_find (separators, *separator == '\t' ? "tab" : separator);
  const char *encoding = layout->encoding != NULL ? layout->encoding : "UTF-8";

  *state = (LgLayoutFileForm){ layout, listed >= 0 ? listed : OTHER_SEPARATOR, UTF_8 };
  while (state->encoding < OTHER_ENCODING
         && (g_ascii_strcasecmp (encodings[state->encoding].name, encoding) != 0
             || is_marked (state->encoding) != layout->bom))
    state->encoding++;
}

void
lg_layout_file_form_build_rows (LgForm *form, gpointer data)
{
  LgUploadLayout *layout = ((LgLayoutFileForm *) data)->layout;

  lg_form_add_choice (form, _ ("Kind of File"), lg_upload_files, 0, &layout->file);
  lg_form_add_choice (form, _ ("Rows"), lg_upload_rows, 0, &layout->rows);
  lg_form_add_optional_count (form, _ ("Split After This Many Rows"), &layout->max_rows);
  lg_form_add_switch (form, _ ("Row of Headers"), NULL, &layout->headers);
}

void
lg_layout_file_form_build_text (LgForm *form, gpointer data)
{
  LgLayoutFileForm *state = data;
  LgUploadLayout *layout = state->layout;

  if (layout->file == LG_UPLOAD_WORKBOOK)
    {
      lg_form_add_note (form, _ ("In a workbook, numbers are number cells. Dates are date cells, "
                                 "unless they are written in another way than 2024-01-31."));
      return;
    }
  lg_form_reshapes (lg_form_add_choice (form, _ ("Separator"), separators, 0, &state->separator));
  if (state->separator == OTHER_SEPARATOR)
    lg_form_add_text (form, _ ("Character Between Cells"), &layout->separator);
  lg_form_add_choice (form, _ ("Quotes"), lg_quotings, 0, &layout->quoting);
  lg_form_reshapes (lg_form_add_choice (form, _ ("Encoding"), encodings, 0, &state->encoding));
  if (state->encoding == OTHER_ENCODING)
    {
      lg_form_add_text (form, _ ("Name of the Encoding"), &layout->encoding);
      lg_form_add_switch (form, _ ("Byte Order Mark"), NULL, &layout->bom);
    }
  lg_form_add_choice (form, _ ("Line Ends"), lg_line_ends, 0, &layout->line_end);
}

void
lg_layout_file_form_apply (const LgLayoutFileForm *state)
{
  LgUploadLayout *layout = state->layout;

  if (state->separator != OTHER_SEPARATOR)
    lg_set_text (&layout->separator,
                 state->separator > 0 ? separators[state->separator].name : NULL);
  if (state->encoding == OTHER_ENCODING)
    return;
  lg_set_text (&layout->encoding,
               state->encoding > UTF_8_MARKED ? encodings[state->encoding].name : NULL);
  layout->bom = is_marked (state->encoding);
}
