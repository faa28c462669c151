/* Sources, and how their inputs are read.  */
#pragma once

#include "model/sources/lg-dataset.h"
#include "model/sources/lg-policy.h"
#include "model/sources/lg-read-settings.h"
#include "model/sources/lg-schedule.h"
#include "model/lg-relations.h"

typedef struct
{
  char *header;
  char *column; /* NULL: the header is ignored */
} LgMapping;

LG_DECLARE_RECORD (LgMapping, lg_mapping)

/* Returns: an empty array that owns its LgMapping items. */
GPtrArray *lg_mappings_new (void);

/* Adds a mapping, or replaces the one for @header. */
void lg_mappings_set (GPtrArray *mappings, const char *header, const char *column);

typedef struct
{
  char *column;
  char *expression;
  LgPoint at;
} LgTransform;

LgTransform *lg_transform_new (const char *column, const char *expression);
LG_DECLARE_RECORD (LgTransform, lg_transform)

typedef struct
{
  char *table;
  char *file;
  char *connection; /* with query, instead of a file */
  char *query;
  LgDataset *dataset;           /* never NULL */
  LgReadSettings *read;         /* never NULL */
  GPtrArray *map;               /* LgMapping */
  GPtrArray *transforms;        /* LgTransform */
  GPtrArray *accept;            /* LgAcceptance */
  LgCustomKey *custom_key;      /* never NULL */
  GPtrArray *custom_references; /* LgCustomKey */
  gboolean download;            /* unmatched rows are looked for in the table's reference data */
  LgCondition *where; /* instead of a file: the stored rows that a maintenance job is for */
} LgInput;

LgInput *lg_input_new (const char *table, const char *file);
LG_DECLARE_RECORD (LgInput, lg_input)

/* Copies what @from does with its rows once they are read: transforms, tests, keys and download. */
void lg_input_take_handling (LgInput *input, const LgInput *from);

typedef struct
{
  char *name;
  char *system;
  LgMode mode;
  LgStrategy strategy;
  gboolean guards;
  gboolean skippable;
  gboolean delta;
  gboolean incremental; /* it extracts only rows updated since its last saved job */
  LgSchedule *schedule; /* never NULL */
  gboolean notify;   /* the window tells the desktop when it fails or is skipped; on by default */
  GPtrArray *inputs; /* LgInput */
} LgSource;

LG_DECLARE_NAMED_RECORD (LgSource, lg_source)

static inline gboolean
lg_source_is_delta (const LgSource *source)
{
  return source->delta || source->incremental;
}
