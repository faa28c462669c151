/* An inspection reads the extract twice after its profile. The first time it studies each column.
 * It then concludes what would be odd there, and the second time marks the cells that are. */
#pragma once

#include "exchange/suggest/inspect/lg-inspection.h"

/* Fewer values than this show no habit. */
#define LG_ENOUGH_VALUES 20u

typedef enum
{
  LG_STATE_SKIPPED, /* its row is broken, or junk */
  LG_STATE_EMPTY,
  LG_STATE_PLACEHOLDER,
  LG_STATE_MISFIT,
  LG_STATE_OPEN, /* it has two readings */
  LG_STATE_VALUE,
} LgCellState;

/* One batch of a column. The arrays are in the batch's arena. */
typedef struct
{
  const LgCell *cells;
  guint8 *states;
  LgCell *values;   /* canonical; NULL in a column of text */
  double *measures; /* of numbers and dates, NAN where there is no value; else NULL */
  guint8 *marks;    /* LgOddityKind */
} LgSlice;

/* The lowest of some numbers. */
typedef struct
{
  GArray *numbers; /* double */
  guint n_wanted;
  double limit; /* what is not below it cannot be among them */
} LgLowest;

typedef struct
{
  const LgColumnProfile *column;
  LgHabits *habits;
  gboolean doubts_words; /* NA and None are placeholders here */
  GPtrArray *answers;    /* placeholders that are ordinary values here, such as Unknown */

  /* Of text: the distinct values, for as long as there is room. */
  LgKeySet *texts;
  GArray *counts; /* guint32 */
  gsize room;
  gboolean has_more_texts;

  /* Of numbers and dates. The highest are kept as the lowest of their negatives. */
  LgLowest ends[2];
  GArray *sample; /* double: one for each sampled row */
  guint decimals; /* the most that a number has */

  guint date_orders; /* bits: day first, month first */
  gboolean has_several_formats;

  /* Concluded. */
  gboolean has_few_blanks;
  LgOddityKind throughout;
  double fences[2]; /* values outside them are far */
  guint cut_length;
  guint8 *text_marks;  /* LgOddityKind, for each of the texts; NULL if none is odd */
  guint32 *text_norms; /* for a variant or a near-copy, the text that was meant */
} LgStudy;

/* @room is how many bytes it may keep. */
void lg_study_init (LgStudy *study, const LgColumnProfile *column, LgHabits *habits, gsize room);
void lg_study_clear (LgStudy *study);

/* These two run on any thread. @row_marks has an LgOddityKind for each of the @n_rows. */
void lg_study_slice (const LgStudy *study, const LgCell *cells, const guint8 *row_marks,
                     guint n_rows, LgArena *arena, LgSlice *slice);
void lg_study_mark (const LgStudy *study, LgSlice *slice, guint n_rows, LgArena *arena);

void lg_study_add (LgStudy *study, const LgSlice *slice, guint n_rows);
void lg_study_conclude (LgStudy *study);

/* Returns: (transfer full): the odd @cell in quotes, with what was probably meant. */
char *lg_study_dup_example (const LgStudy *study, LgOddityKind kind, LgCell cell);

static inline guint32
lg_study_get_count (const LgStudy *study, guint32 id)
{
  return g_array_index (study->counts, guint32, id);
}

/* lg-odd-texts.c and lg-odd-spellings.c */
void lg_study_find_odd_texts (LgStudy *study);
void lg_study_find_odd_spellings (LgStudy *study);
LgOddityKind lg_study_judge_text (const LgStudy *study, LgCell cell);

/* lg-far-values.c */
void lg_study_init_ends (LgStudy *study, gsize room);
void lg_study_add_measure (LgStudy *study, double measure);
void lg_study_find_fences (LgStudy *study);
char *lg_study_dup_measure (const LgStudy *study, double measure);

/* lg-date-habits.c */
void lg_study_add_date (LgStudy *study, LgCell cell, LgCell value);
void lg_study_conclude_dates (LgStudy *study);

/* lg-odd-rows.c. Sets @marks to broken, junk or none. */
void lg_mark_junk_rows (const LgProfile *profile, const LgBatch *batch, guint8 *marks);

/* Also takes those rows for junk that have words where the numbers and dates should be. */
void lg_mark_worded_rows (LgSlice *slices, const LgBatch *batch, guint8 *marks);

/* Returns: whether @n_repeats rows that repeat another are more than chance would give. */
gboolean lg_repeats_are_odd (const LgProfile *profile, guint32 n_repeats);

/* lg-regularities.c. Returns: (element-type LgRegularity): those that the studies make likely. */
GArray *lg_regularities_propose (const LgStudy *studies, guint n_studies);
void lg_regularity_try (LgRegularity *regularity, const LgSlice *slices, guint n_rows);
gboolean lg_regularity_holds (const LgRegularity *regularity);

/* lg-oddity.c */
LgOddity *lg_oddity_new (LgOddityKind kind, int column);
void lg_oddity_free (LgOddity *oddity);

/* @study is NULL for whole rows. */
void lg_oddity_word (LgOddity *oddity, const LgStudy *study);

/* Puts the most telling first, and joins those of many columns that have one cause. */
void lg_oddities_rank (GPtrArray *oddities);
