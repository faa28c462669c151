/* The parts of an input's editor that are forms. Each is an LgFormFunc, whose data is an
 * LgInputContext. */
#pragma once

#include "forms/lg-form.h"
#include "model/lg-result.h"

/* All of it is borrowed. */
typedef struct
{
  const char *project;
  const LgConfig *config;
  LgInput *input;
  const LgTableResult *seen; /* how its file's headers match; or NULL */
} LgInputContext;

void lg_build_matching_form (LgForm *form, gpointer data); /* custom keys and download */
void lg_build_acceptance_form (LgForm *form, gpointer data);
void lg_build_where_form (LgForm *form, gpointer data);
void lg_build_dataset_form (LgForm *form, gpointer data);

gboolean lg_input_offers_custom_key (const LgInputContext *context);

/* Each returns a new phrase that sums up its form. */
char *lg_input_describe_matching (const LgInput *input);
char *lg_input_describe_acceptance (const LgInput *input);
char *lg_input_describe_dataset (const LgInput *input);
