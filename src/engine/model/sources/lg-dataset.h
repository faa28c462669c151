/* What an input's rows are about, which Validate holds its source to. */
#pragma once

#include "model/lg-record.h"

typedef enum
{
  LG_DATASET_PLAIN,
  LG_DATASET_EVENT,
  LG_DATASET_OBJECT,
} LgDatasetType;

extern const LgChoice lg_dataset_types[];

typedef struct
{
  LgDatasetType type;
  char *created;    /* columns; events and objects have both */
  char *updated;    /* an incremental source goes by it */
  char *subject;    /* groups it with the datasets of any source that name the same; or NULL */
  char *identifier; /* with a subject: the column that the group shares */
} LgDataset;

LG_DECLARE_RECORD (LgDataset, lg_dataset)
