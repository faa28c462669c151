/* From canonical values to the cells of an upload, and what is lost on the way. */
#pragma once

#include "model/layouts/lg-upload-layout.h"

typedef enum
{
  LG_LOSS_NONE,
  LG_LOSS_ROUNDED, /* with these three there is still a cell to write */
  LG_LOSS_CUT,
  LG_LOSS_MOMENT,
  LG_LOSS_ENCODING,
  LG_LOSS_QUOTES,
  LG_LOSS_SHEET,
} LgLoss;

static inline gboolean
lg_loss_only_shortens (LgLoss loss)
{
  return loss >= LG_LOSS_ROUNDED && loss <= LG_LOSS_MOMENT;
}

typedef struct
{
  LgCell text;
  LgType type; /* text, unless a workbook is to hold it as a number or a date */
  LgLoss loss;
} LgUploadCell;

/* It does not change, so any thread may use it. */
typedef struct
{
  const LgUploadLayout *layout;
  const LgTable *table;
  int *sources;    /* for each of the layout's columns: the table's, or -1 for a constant */
  GTimeZone *zone; /* or NULL */
  gint64 now;      /* the clock for two-digit years */
} LgUploadSpeller;

/* @layout must be valid for @table, and both must outlast the speller. */
LgUploadSpeller *lg_upload_speller_new (const LgUploadLayout *layout, const LgTable *table,
                                        gint64 now);
void lg_upload_speller_free (LgUploadSpeller *speller);

/* Spells @value for the layout's column at @place. A constant ignores @value. */
LgUploadCell lg_upload_spell (const LgUploadSpeller *speller, guint place, LgCell value,
                              LgArena *arena);

/* Returns: whether the layout allows the loss of the @cell at @place, with a warning. */
gboolean lg_upload_allows (const LgUploadSpeller *speller, guint place, LgUploadCell cell);

/* Returns: a sentence with cause and remedy, for a @value whose @cell has a loss. */
const char *lg_upload_explain (const LgUploadSpeller *speller, guint place, LgCell value,
                               LgUploadCell cell, LgArena *arena);

/* Returns: why the layout's kind of file cannot hold @text, if it cannot. */
LgLoss lg_upload_judge_text (const LgUploadLayout *layout, LgCell text);
gboolean lg_upload_needs_quotes (const LgUploadLayout *layout, LgCell text);

/* Returns: the canonical @number as @column writes it in a text file. */
LgCell lg_upload_spell_number (const LgUploadColumn *column, LgCell number, LgArena *arena);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgUploadSpeller, lg_upload_speller_free)
