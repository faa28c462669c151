#include "views/upload/lg-layout-column-form.h"

#include <glib/gi18n-lib.h>

#include "model/layouts/lg-upload-styles.h"

static LgType
get_type (const LgLayoutColumnForm *state)
{
  int index = lg_table_find_column (state->table, state->column->column);

  return index >= 0 ? lg_table_get_column (state->table, index)->type : LG_TYPE_TEXT;
}

static void
show_style (LgLayoutColumnForm *state)
{
  LgType type = get_type (state);
  g_autoptr (GPtrArray) styles = lg_upload_styles_new (type);

  state->is_custom =
      !lg_type_is_number (type)
      && !g_ptr_array_find_with_equal_func (styles, state->column, lg_upload_style_equal, NULL);
  g_clear_pointer (&state->style, g_free);
  if (type != LG_TYPE_TEXT && !state->is_custom)
    {
      LgUploadColumn style = *state->column;

      style.decimals = -1;
      state->style = lg_upload_style_dup_example (&style, type);
    }
}

void
lg_layout_column_form_init (LgLayoutColumnForm *state, const LgUploadLayout *layout,
                            const LgTable *table, LgUploadColumn *column)
{
  *state = (LgLayoutColumnForm){ layout, table, column, g_strdup (column->column) };
  if (column->header == NULL)
    column->header = g_strdup (column->column);
  show_style (state);
}

void
lg_layout_column_form_clear (LgLayoutColumnForm *state)
{
  g_free (state->source);
  g_free (state->style);
  *state = (LgLayoutColumnForm){ 0 };
}

static void
add_style (LgLayoutColumnForm *state, LgForm *form, LgType type)
{
  g_autoptr (GPtrArray) styles = lg_upload_styles_new (type);
  g_autoptr (GPtrArray) examples = g_ptr_array_new ();

  for (guint i = 0; i < styles->len; i++)
    g_ptr_array_add (examples, ((LgUploadColumn *) styles->pdata[i])->header);
  if (state->style != NULL
      && !g_ptr_array_find_with_equal_func (examples, state->style, g_str_equal, NULL))
    g_ptr_array_add (examples, state->style);
  lg_form_reshapes (lg_form_add_name (form, _ ("Written Like"), examples,
                                      lg_type_is_number (type) ? NULL : _ ("Another way…"),
                                      &state->style));
  if (state->is_custom && type == LG_TYPE_BOOLEAN)
    {
      lg_form_add_text (form, _ ("Text for True"), &state->column->true_text);
      lg_form_add_text (form, _ ("Text for False"), &state->column->false_text);
    }
  else if (state->is_custom)
    lg_form_add_text (form,
                      type == LG_TYPE_TIME
                          /* xgettext:no-c-format */
                          ? _ ("Format, Such As %H:%M for 17:30")
                          /* xgettext:no-c-format */
                          : _ ("Format, Such As %d/%m/%Y for 31/01/2024"),
                      &state->column->format);
}

void
lg_layout_column_form_build (LgForm *form, gpointer data)
{
  LgLayoutColumnForm *state = data;
  LgUploadColumn *column = state->column;
  LgType type = get_type (state);
  gboolean is_number = lg_type_is_number (type);

  lg_form_add_text (form, _ ("Header"), &column->header);
  lg_form_reshapes (lg_form_add_column (form, _ ("Filled With"), state->table, 0, _ ("A constant"),
                                        &state->source));
  if (column->column == NULL)
    {
      lg_form_add_text (form, _ ("Value in Every Row"), &column->value);
      return;
    }
  if (type == LG_TYPE_TEXT)
    lg_form_add_optional_count (form, _ ("Most Characters, If Limited"), &column->max_length);
  else if (!is_number || state->layout->file == LG_UPLOAD_CSV)
    add_style (state, form, type);
  if (is_number)
    lg_form_add_optional_count (form, _ ("Decimals, If Fixed"), &column->decimals);
  if (type != LG_TYPE_BOOLEAN && type != LG_TYPE_INTEGER)
    lg_form_add_switch (form, is_number ? _ ("Allow Rounding") : _ ("Allow Cutting"), NULL,
                        &column->shorten);
}

void
lg_layout_column_form_apply (LgLayoutColumnForm *state)
{
  LgUploadColumn *column = state->column;
  g_autoptr (GPtrArray) styles = NULL;

  if (g_strcmp0 (state->source, column->column) != 0)
    {
      if (state->source != NULL
          && (column->header == NULL || g_strcmp0 (column->header, column->column) == 0
              || g_str_equal (column->header, _ ("New Column"))))
        lg_set_text (&column->header, state->source);
      lg_upload_column_set_source (column, state->source);
      show_style (state);
      return;
    }
  styles = lg_upload_styles_new (get_type (state));
  state->is_custom = state->style == NULL;
  for (guint i = 0; i < styles->len; i++)
    if (g_strcmp0 (((LgUploadColumn *) styles->pdata[i])->header, state->style) == 0)
      lg_upload_style_apply (styles->pdata[i], column);
}
