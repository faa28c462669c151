#include "model/layouts/lg-upload-kinds.h"

#include "model/kinds/lg-kinds-private.h"
#include "model/layouts/lg-upload-speller.h"

static gboolean
prepare (LgJudge *judge, GError **error)
{
  judge->state = lg_upload_speller_new (judge->item, judge->table, judge->now);
  judge->free_state = (GDestroyNotify) lg_upload_speller_free;
  return TRUE;
}

/* A layout may have a column twice. Returns: the first place with a loss of this kind, or -1. */
static int
find_loss (const LgJudge *judge, const LgValues *rows, guint row, LgUploadCell *cell)
{
  const LgUploadSpeller *speller = judge->state;

  for (guint place = 0; place < speller->layout->columns->len; place++)
    if (speller->sources[place] == judge->index)
      {
        *cell = lg_upload_spell (speller, place, rows->values[judge->index][row], rows->arena);
        if (cell->loss != LG_LOSS_NONE
            && lg_upload_allows (speller, place, *cell)
                   == (judge->kind == &lg_shortened_constraint))
          return (int) place;
      }
  return -1;
}

static guint
judge_rows (const LgJudge *judge, LgValues *rows, guint32 *hits, guint8 *trace)
{
  LgUploadCell cell;
  guint n_hits = 0;

  for (guint row = 0; row < rows->n_rows; row++)
    if (find_loss (judge, rows, row, &cell) >= 0)
      hits[n_hits++] = row;
  return n_hits;
}

static char *
word (const LgJudge *judge)
{
  return g_strdup (_ ("The layout cannot write “{0}” exactly."));
}

static const char *
explain (const LgJudge *judge, const LgValues *rows, guint row)
{
  LgUploadCell cell;
  int place = find_loss (judge, rows, row, &cell);

  return place < 0 ? NULL
                   : lg_upload_explain (judge->state, (guint) place,
                                        rows->values[judge->index][row], cell, rows->arena);
}

static char *
describe (gconstpointer layout)
{
  return g_strdup_printf (_ ("fits the layout “%s”"), ((const LgUploadLayout *) layout)->name);
}

const LgKind lg_layout_constraint = {
  "layout",           N_ ("{0} fits the layout"), N_ ("Upload layout"), .describe = describe,
  .prepare = prepare, .judge = judge_rows,        .word = word,         .explain = explain,
};

const LgKind lg_shortened_constraint = {
  "shortened",        N_ ("{0} is written in full"), N_ ("Upload layout"), .describe = describe,
  .prepare = prepare, .judge = judge_rows,           .word = word,         .explain = explain,
};
