/* The forms for a layout's rows and its kind of file. */
#pragma once

#include "forms/lg-form.h"
#include "model/layouts/lg-upload-layout.h"

typedef struct
{
  LgUploadLayout *layout;
  int separator; /* what the two lists show */
  int encoding;
} LgLayoutFileForm;

void lg_layout_file_form_init (LgLayoutFileForm *state, LgUploadLayout *layout);

/* Each is an LgFormFunc on an LgLayoutFileForm. The second depends on the kind of file. */
void lg_layout_file_form_build_rows (LgForm *form, gpointer data);
void lg_layout_file_form_build_text (LgForm *form, gpointer data);

/* Takes what the lists show into the layout. Call it after each change. */
void lg_layout_file_form_apply (const LgLayoutFileForm *state);
