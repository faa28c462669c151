/* From the jobs of a comparison to what people are shown of it. */
#pragma once

#include "exchange/compare/lg-file-diff.h"
#include "value/types/lg-spelling.h"

enum
{
  LG_EARLIER,
  LG_LATER,
};

typedef struct
{
  gboolean has_numbers; /* also as text, if a few values are something else */
  LgSpelling spellings[2];
} LgComparedColumn;

typedef struct
{
  const LgTable *table; /* the compared columns; without a key, rows are matched whole */
  const LgComparedColumn *columns;
  gboolean ignores_case;
  LgCell tolerance; /* canonical, or null */

  /* The first adds all the earlier rows. With a key the second replaces them, and without one it
   * adds all the later rows. They may have further columns at their ends. */
  const LgChangeSet *sets[2];
} LgSifting;

LgFileDiff *lg_file_diff_new (void);

/* Reads a row of @set into @cells, with numbers canonical as @side spells them. @numbers gets those
 * alone, and nulls for the rest. */
void lg_sifting_get_row (const LgSifting *sifting, const LgChangeSet *set, guint32 row, guint side,
                         LgArena *arena, LgCell *cells, LgCell *numbers);

/* Gives @comparison's result the changes that count, and fills in its updates. */
gboolean lg_file_diff_sift (LgFileDiff *comparison, const LgSifting *sifting,
                            GCancellable *cancellable, GError **error);

void lg_file_diff_add_totals (LgFileDiff *comparison, const LgSifting *sifting,
                              GCancellable *cancellable);
