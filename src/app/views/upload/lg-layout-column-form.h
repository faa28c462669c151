/* The form for one column of a layout. */
#pragma once

#include "forms/lg-form.h"
#include "model/layouts/lg-upload-layout.h"

typedef struct
{
  const LgUploadLayout *layout;
  const LgTable *table;
  LgUploadColumn *column;

  /* What the form's lists show. */
  char *source;
  char *style;
  gboolean is_custom; /* the user spells out the format or the words */
} LgLayoutColumnForm;

void lg_layout_column_form_init (LgLayoutColumnForm *state, const LgUploadLayout *layout,
                                 const LgTable *table, LgUploadColumn *column);
void lg_layout_column_form_clear (LgLayoutColumnForm *state);

/* An LgFormFunc on an LgLayoutColumnForm. */
void lg_layout_column_form_build (LgForm *form, gpointer data);

/* Takes what the lists show into the column. Call it after each change. */
void lg_layout_column_form_apply (LgLayoutColumnForm *state);
