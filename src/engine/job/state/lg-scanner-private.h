/* A batch on its way through the stages, on one thread. */
#pragma once

#include "job/state/lg-job-private.h"

/* See related/. */
typedef struct _LgDetours LgDetours;

typedef struct
{
  const LgStep *step;
  guint row;
  int column;
  const char *value;
  const char *message;
  const char *context;
  LgBearer bearer;
  LgRuling ruling; /* once the batch has been judged */
} LgHit;

/* A step whose pattern gave up on a row. */
typedef struct
{
  const LgStep *step;
  guint32 row;
} LgRunaway;

typedef struct
{
  LgLoad *load;
  LgBatch *batch;
  guint32 *n_fixed;   /* per fix, if the load has a fixer; the batch is then a fixed copy */
  LgValues rows;      /* all that follows is in the batch's arena */
  guint8 *flags;      /* LgRowFlags */
  LgCell *keys;       /* packed; null where there is none */
  guint32 *key_ids;   /* of the stored row, or LG_NO_ID */
  LgCell *packed;     /* the values of the rows that are kept; else null */
  LgCell **incoming;  /* the values before any impact */
  guint32 *side_ids;  /* see LgLoad; NULL if it has none */
  guint8 *downloaded; /* likewise */
  LgDetours *detours; /* or NULL */
  LgCell *amounts;    /* for the sums */
  LgSurveyed *surveyed;
  guint8 *trace;
  GArray *hits;         /* LgHit */
  GArray *runaways;     /* LgRunaway */
  LgEvidence *evidence; /* per column, over all its batches */
  GString *scratch;
  LgCell *cells;  /* one row */
  LgCell *stored; /* see lg_scanner_read_stored() */
  double seconds[LG_N_STAGES];
  gint64 mark;
} LgScanner;

/* Returns: (transfer full): an LgScanner for each of the job's threads. */
GPtrArray *lg_scanners_new (LgLoad *load);

/* Rejects a row, with a finding of one of the fixed steps. */
void lg_scanner_reject (LgScanner *scanner, LgStepKind kind, guint row, int column,
                        const char *value, const char *message);

/* Columns may share their cells. This gives one texts and values that can be changed. */
void lg_scanner_own_column (LgScanner *scanner, guint column);
guint8 *lg_scanner_ensure_problems (LgScanner *scanner, guint column);

/* Charges the time since the last lap to @stage. */
void lg_scanner_lap (LgScanner *scanner, LgStage stage);

/* Returns: (nullable): the row's stored values by column, until the next call; NULL if it is not
 * stored. Only the load's borrowed columns are set. It overwrites the scanner's cells. */
const LgCell *lg_scanner_read_stored (LgScanner *scanner, guint row);

/* Returns: @n_rows null cells. */
static inline LgCell *
lg_scanner_new_nulls (LgScanner *scanner)
{
  gsize size = sizeof (LgCell) * scanner->rows.n_rows;

  return memset (lg_arena_alloc (scanner->rows.arena, size), 0, size);
}

static inline LgCell *
lg_scanner_copy_column (LgScanner *scanner, const LgCell *cells)
{
  gsize size = sizeof (LgCell) * scanner->rows.n_rows;

  return memcpy (lg_arena_alloc (scanner->rows.arena, size), cells, size);
}

/* Returns: @n_rows ids, each LG_NO_ID. */
static inline guint32 *
lg_scanner_new_ids (LgScanner *scanner)
{
  gsize size = sizeof (guint32) * scanner->rows.n_rows;

  return memset (lg_arena_alloc (scanner->rows.arena, size), 0xFF, size);
}

/* Returns: the record's custom key or survivor, as sent. */
static inline LgCell
lg_scanner_get_side (const LgScanner *scanner, guint row)
{
  int header = scanner->load->binding.side_header;

  return header >= 0 ? lg_batch_column (scanner->batch, header)[row] : LG_CELL_NULL;
}
