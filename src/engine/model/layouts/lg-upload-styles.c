#include "model/layouts/lg-upload-styles.h"

#include "model/layouts/lg-upload-speller.h"
#include "model/lg-model-private.h"
#include "value/types/lg-spelling.h"

static const char *const dates[] = {
  "%d/%m/%Y",  "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%m-%d-%Y", "%Y/%m/%d",
  "%Y%m%d",    "%d%m%Y",   "%m%d%Y",   "%d-%b-%Y", "%d %b %Y", "%d %B %Y",
  "%b %d, %Y", "%d/%m/%y", "%m/%d/%y", "%d.%m.%y", "%d-%b-%y", NULL,
};
static const char *const times[] = { "%H:%M", "%H%M%S", "%H%M", "%I:%M %p", "%I:%M:%S %p", NULL };
static const char *const datetimes[] = {
  "%Y-%m-%d %H:%M:%S",
  "%Y-%m-%d %H:%M",
  "%Y-%m-%dT%H:%M:%S%:z",
  "%d/%m/%Y %H:%M:%S",
  "%d/%m/%Y %H:%M",
  "%m/%d/%Y %H:%M:%S",
  "%m/%d/%Y %H:%M",
  "%m/%d/%Y %I:%M %p",
  "%d.%m.%Y %H:%M:%S",
  "%d.%m.%Y %H:%M",
  "%Y%m%d%H%M%S",
  "%Y-%m-%d",
  "%d/%m/%Y",
  "%m/%d/%Y",
  "%d.%m.%Y",
  NULL,
};

/* The decimal mark, then the one between thousands. */
static const char *const marks[][2] = {
  { ",", NULL }, { NULL, "," }, { ",", "." }, { ",", " " }, { NULL, "'" },
};

static const char *const words[][2] = {
  { "true", "false" }, { "TRUE", "FALSE" }, { "True", "False" }, { "Y", "N" },
  { "Yes", "No" },     { "yes", "no" },     { "T", "F" },        { "X", "" },
};

char *
lg_upload_style_dup_example (const LgUploadColumn *column, LgType type)
{
  g_autoptr (LgArena) arena = lg_arena_new ();

  if (lg_type_is_number (type))
    return lg_cell_dup_string (lg_upload_spell_number (
        column, lg_cell_from_string (type == LG_TYPE_INTEGER ? "1234567" : "1234.56"), arena));
  if (type == LG_TYPE_BOOLEAN)
    return g_strdup_printf ("%s / %s", column->true_text != NULL ? column->true_text : "1",
                            column->false_text != NULL ? column->false_text : "0");
  if (column->format != NULL)
    return lg_spelling_dup_example (column->format);
  return lg_spelling_dup_example (type == LG_TYPE_DATE   ? "%F"
                                  : type == LG_TYPE_TIME ? "%T"
                                                         : "%FT%T");
}

gboolean
lg_upload_style_equal (gconstpointer a, gconstpointer b)
{
  const LgUploadColumn *first = a, *second = b;

  return g_strcmp0 (first->format, second->format) == 0
         && g_strcmp0 (first->decimal_mark, second->decimal_mark) == 0
         && g_strcmp0 (first->thousands_mark, second->thousands_mark) == 0
         && g_strcmp0 (first->true_text, second->true_text) == 0
         && g_strcmp0 (first->false_text, second->false_text) == 0;
}

void
lg_upload_style_apply (const LgUploadColumn *style, LgUploadColumn *column)
{
  lg_replace_string (&column->format, style->format);
  lg_replace_string (&column->decimal_mark, style->decimal_mark);
  lg_replace_string (&column->thousands_mark, style->thousands_mark);
  lg_replace_string (&column->true_text, style->true_text);
  lg_replace_string (&column->false_text, style->false_text);
}

void
lg_upload_column_set_source (LgUploadColumn *column, const char *name)
{
  lg_replace_string (&column->column, name);
  lg_upload_style_apply (&(LgUploadColumn){ 0 }, column);
  g_clear_pointer (&column->value, g_free);
  column->decimals = column->max_length = -1;
  column->shorten = FALSE;
}

/* Of styles that look alike, as some do for whole numbers, the first stays. */
static void
add_style (GPtrArray *styles, LgType type, const LgUploadColumn *wanted)
{
  g_autoptr (LgUploadColumn) style = lg_upload_column_new ();

  lg_upload_style_apply (wanted, style);
  style->header = lg_upload_style_dup_example (style, type);
  if (lg_items_find (styles, style->header) == NULL)
    g_ptr_array_add (styles, g_steal_pointer (&style));
}

GPtrArray *
lg_upload_styles_new (LgType type)
{
  static const char *const *const formats[LG_N_TYPES] = {
    [LG_TYPE_DATE] = dates,
    [LG_TYPE_TIME] = times,
    [LG_TYPE_DATETIME] = datetimes,
  };
  GPtrArray *styles = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_upload_column_free);

  if (type != LG_TYPE_TEXT)
    add_style (styles, type, &(LgUploadColumn){ 0 });
  for (gsize i = 0; formats[type] != NULL && formats[type][i] != NULL; i++)
    add_style (styles, type, &(LgUploadColumn){ .format = (char *) formats[type][i] });
  for (gsize i = 0; lg_type_is_number (type) && i < G_N_ELEMENTS (marks); i++)
    add_style (styles, type,
               &(LgUploadColumn){ .decimal_mark = (char *) marks[i][0],
                                  .thousands_mark = (char *) marks[i][1] });
  for (gsize i = 0; type == LG_TYPE_BOOLEAN && i < G_N_ELEMENTS (words); i++)
    add_style (
        styles, type,
        &(LgUploadColumn){ .true_text = (char *) words[i][0], .false_text = (char *) words[i][1] });
  return styles;
}
