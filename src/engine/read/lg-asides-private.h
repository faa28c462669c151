/* An aside is a row among or below the records that is none: totals, a rule, a comment, a note, the
 * footer, another table. A scan only looks out for one. When it meets one, the whole input is read
 * for them, once, and every scan then goes by that list. So clean files pay for no sums. */
#pragma once

#include "read/lg-labels-private.h"
#include "read/lg-shape-private.h"

typedef enum
{
  LG_ASIDE_NONE, /* a record after all */
  LG_ASIDE_RULE,
  LG_ASIDE_COMMENT,
  LG_ASIDE_NOTE,
  LG_ASIDE_COUNT,
  LG_ASIDE_TOTALS,
  LG_ASIDE_FOOTER,
  LG_ASIDE_TABLE,

  /* These are delivered, as broken records. */
  LG_ASIDE_WRONG_COUNT,
  LG_ASIDE_WRONG_TOTALS,
  LG_ASIDE_NOTE_OR_RECORD,
} LgAsideKind;

/* A place is a row's index among those that are neither blank nor a repeated header. */
typedef struct
{
  LgAsideKind kind;
  guint32 place;
  guint32 n_places;
  guint32 row;
  guint32 index;  /* among the records that are delivered */
  int column;     /* the input's, that has @text; -1 for totals that could not be compared */
  char *text;     /* (nullable): the figure or the note */
  char *reckoned; /* (nullable): what the rows come to */
} LgAside;

struct _LgAsides
{
  GArray *list; /* by place */
  guint32 n_dropped;
  guint32 doubtful_header_row; /* 0: none */
};

LgAsides *lg_asides_new (void);
void lg_asides_free (LgAsides *asides);

/* Returns: the one added, until the next is. */
LgAside *lg_asides_add (LgAsides *asides, LgAsideKind kind, guint32 place, guint32 row);

static inline LgAside *
lg_asides_get (const LgAsides *asides, guint index)
{
  return &g_array_index (asides->list, LgAside, index);
}

/* Puts them in order, and counts. */
void lg_asides_seal (LgAsides *asides);

/* Drops or flags the asides in a batch whose first row is at @place. Adds to @footer (nullable; of
 * LgDroppedRecord) the rows of a footer that look like records. */
void lg_asides_sift (const LgAsides *asides, const LgReader *reader, LgBatch *batch, guint32 place,
                     GArray *footer);
void lg_asides_append_notes (const LgAsides *asides, const LgReader *reader, GString *notes);

/* Returns: (transfer full) (nullable): why the record with this index was flagged. */
char *lg_asides_dup_message (const LgAsides *asides, const LgReader *reader, guint32 index);

/* lg-suspects.c: what a row may be, by itself. */
typedef struct
{
  LgAsideKind kind; /* NONE, RULE, COMMENT, NOTE, COUNT or TOTALS */
  guint first;      /* its first cell that is filled */
  guint n_filled;
  guint64 count;

  /* Of totals. */
  LgLabel label;
  guint label_column;
  gboolean has_lead; /* text stands before the label */
  gboolean is_bare;  /* after the label, it has nothing but figures */
  guint n_gaps;      /* columns that records fill, and it does not */
} LgSuspect;

/* Returns: the first row from @row on that may be an aside, or the number of rows. */
guint lg_batch_find_suspect (const LgBatch *batch, const LgShape *shape, gboolean is_trimmed,
                             guint row);

/* Fills @cells with the row's, trimmed. */
void lg_batch_get_trimmed_row (const LgBatch *batch, guint row, LgCell *cells);
LgSuspect lg_row_suspect (const LgShape *shape, const LgRecord *record, const LgCell *cells,
                          guint n_cells, LgArena *arena);

/* A subtotal may repeat the cells that its group shares, but a record has some of its own before
 * the label. @above (nullable) is the record before it. */
gboolean lg_suspect_has_own_lead (const LgSuspect *suspect, const LgCell *cells,
                                  const LgCell *above);

/* Whether a row that follows a blank one may be the title or the header of another table. */
gboolean lg_row_may_start_table (const LgShape *shape, const LgCell *cells, guint n_cells);

/* @last_row is the number of the row before the batch. */
gboolean lg_batch_may_have_aside (LgBatch *batch, const LgShape *shape, gboolean is_trimmed,
                                  guint32 last_row);

/* lg-aside-search.c. Returns: NULL only if cancelled, or if the tables cannot be told apart. */
LgAsides *lg_reader_find_asides (LgReader *reader, GCancellable *cancellable, GError **error);

/* lg-totals.c: judges the rows of totals of one table, which is given row by row. */
typedef struct _LgTotals LgTotals;

/* How to take a row that is labelled as totals, but could be a record. */
typedef enum
{
  LG_DOUBT_BY_SUM,
  LG_DOUBT_AS_TOTALS,
  LG_DOUBT_AS_RECORD,
} LgDoubt;

LgTotals *lg_totals_new (const LgReader *reader, LgAsides *asides, const GArray *columns,
                         LgDoubt doubt);
void lg_totals_free (LgTotals *totals);
void lg_totals_add_record (LgTotals *totals, const LgCell *cells, LgArena *arena);

/* @above (nullable) is the record before it. Returns: FALSE if the row is to be added as a record.
 */
gboolean lg_totals_judge (LgTotals *totals, const LgSuspect *suspect, const LgCell *cells,
                          const LgCell *above, guint32 place, guint32 row, LgArena *arena);

/* Ends a sheet or the input. The sums of earlier sheets stay, for a total of all. */
void lg_totals_end_table (LgTotals *totals, LgArena *arena);

/* Returns: how the rows in doubt should have been taken, going by most of them. */
LgDoubt lg_totals_get_lesson (const LgTotals *totals);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgAsides, lg_asides_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgTotals, lg_totals_free)
