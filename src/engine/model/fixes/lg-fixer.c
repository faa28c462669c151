/* Value fixes are found by the cell that they look for, so that a thousand cost no more than one.
 */
#include "model/fixes/lg-fixer.h"

#include "model/fixes/lg-text-mending.h"
#include "value/lg-key-set.h"

#define NO_STEP G_MAXUINT

/* An enabled fix, with its texts in the form that cells have. */
typedef struct
{
  const LgFix *fix;
  LgCell part;
  LgCell to;
  LgCell *key;       /* as written */
  LgCell *typed_key; /* and as values; null where it is none */
  LgCell *row;
  int *row_headers;
} Step;

typedef struct
{
  guint column;
  GArray *others;     /* guint: the steps that look at every cell */
  LgKeySet *sought;   /* what its value fixes look for */
  GPtrArray *seekers; /* for each of those, a GArray of steps */
} Lane;

struct _LgFixer
{
  const LgTable *table;
  const int *header_of;
  const LgSpelling *spellings;
  gboolean trims;
  LgArena *arena;
  int *key_columns;
  GArray *steps;
  GArray *lanes; /* the key's first, so that other fixes know a row by its mended key too */
};

typedef struct
{
  const LgFixer *fixer;
  const LgBatch *sent;
  LgBatch *fixed;
  LgFixedFunc func;
  gpointer data;
} Pass;

static LgCell
make_cell (LgFixer *fixer, const char *text)
{
  g_autofree char *normal = text != NULL ? g_utf8_normalize (text, -1, G_NORMALIZE_NFC) : NULL;

  return normal != NULL && *normal != '\0' ? lg_arena_copy (fixer->arena, normal, strlen (normal))
                                           : LG_CELL_NULL;
}

static LgCell
without_null (LgCell cell)
{
  return cell.text != NULL ? cell : (LgCell){ "", 0, 0 };
}

static gboolean
is_same_text (LgCell a, LgCell b)
{
  return lg_cell_equal (without_null (a), without_null (b));
}

static gboolean
read_plainly (LgType type, LgCell cell, LgArena *arena, LgCell *value)
{
  return cell.text != NULL
         && lg_spelling_parse (&(LgSpelling){ type }, cell, arena, value) == LG_PROBLEM_NONE;
}

static Step
make_step (LgFixer *fixer, const LgFix *fix)
{
  Step step = { fix,
                make_cell (fixer, fix->part),
                make_cell (fixer, fix->to),
                lg_arena_array (fixer->arena, LgCell, fix->key->len),
                lg_arena_array (fixer->arena, LgCell, fix->key->len),
                lg_arena_array (fixer->arena, LgCell, fix->row->len),
                lg_arena_array (fixer->arena, int, fix->row->len) };

  for (guint i = 0; i < fix->key->len; i++)
    {
      step.key[i] = make_cell (fixer, fix->key->pdata[i]);
      if (!read_plainly (fixer->spellings[fixer->key_columns[i]].type, step.key[i], fixer->arena,
                         &step.typed_key[i]))
        step.typed_key[i] = LG_CELL_NULL;
    }
  for (guint i = 0; i < fix->row->len; i++)
    {
      const LgSentCell *cell = fix->row->pdata[i];

      step.row[i] = make_cell (fixer, cell->value);
      step.row_headers[i] = fixer->header_of[lg_table_find_column (fixer->table, cell->column)];
    }
  return step;
}

static void
clear_lane (gpointer data)
{
  Lane *lane = data;

  g_array_unref (lane->others);
  lg_key_set_free (lane->sought);
  g_ptr_array_unref (lane->seekers);
}

static Lane *
ensure_lane (LgFixer *fixer, guint column)
{
  Lane lane = { column };

  for (guint i = 0; i < fixer->lanes->len; i++)
    if (g_array_index (fixer->lanes, Lane, i).column == column)
      return &g_array_index (fixer->lanes, Lane, i);
  lane.others = g_array_new (FALSE, FALSE, sizeof (guint));
  lane.sought = lg_key_set_new (0);
  lane.seekers = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  if (lg_table_is_key_column (fixer->table, lg_table_get_column (fixer->table, column)->name))
    return &g_array_index (g_array_prepend_val (fixer->lanes, lane), Lane, 0);
  g_array_append_val (fixer->lanes, lane);
  return &g_array_index (fixer->lanes, Lane, fixer->lanes->len - 1);
}

static void
add_fix (LgFixer *fixer, const LgFix *fix)
{
  guint column = (guint) lg_table_find_column (fixer->table, fix->column);
  guint index = fixer->steps->len;
  Step step = make_step (fixer, fix);
  Lane *lane;

  g_array_append_val (fixer->steps, step);
  if (fixer->header_of[column] < 0)
    return;
  lane = ensure_lane (fixer, column);
  if (fix->kind != &lg_value_fix)
    g_array_append_val (lane->others, index);
  for (guint i = 0; fix->kind == &lg_value_fix && i < fix->values->len; i++)
    {
      guint32 id =
          lg_key_set_add (lane->sought, without_null (make_cell (fixer, fix->values->pdata[i])));

      if (id == lane->seekers->len)
        g_ptr_array_add (lane->seekers, g_array_new (FALSE, FALSE, sizeof (guint)));
      g_array_append_val (lane->seekers->pdata[id], index);
    }
}

LgFixer *
lg_fixer_new (const LgTable *table, const int *header_of, const LgSpelling *spellings,
              gboolean trims)
{
  LgFixer *fixer = g_new (LgFixer, 1);

  *fixer = (LgFixer){ table,
                      header_of,
                      spellings,
                      trims,
                      lg_arena_new (),
                      g_new (int, table->key->len),
                      g_array_new (FALSE, FALSE, sizeof (Step)),
                      g_array_new (FALSE, FALSE, sizeof (Lane)) };
  g_array_set_clear_func (fixer->lanes, clear_lane);
  for (guint i = 0; i < table->key->len; i++)
    fixer->key_columns[i] = lg_table_find_column (table, table->key->pdata[i]);
  for (guint i = 0; i < table->fixes->len; i++)
    if (((const LgFix *) table->fixes->pdata[i])->enabled)
      add_fix (fixer, table->fixes->pdata[i]);
  return fixer;
}

void
lg_fixer_free (LgFixer *fixer)
{
  lg_arena_free (fixer->arena);
  g_free (fixer->key_columns);
  g_array_unref (fixer->steps);
  g_array_unref (fixer->lanes);
  g_free (fixer);
}

static gboolean
is_key_part (const Pass *pass, const Step *step, guint part, const LgBatch *batch, guint row)
{
  int column = pass->fixer->key_columns[part], header = pass->fixer->header_of[column];
  const LgSpelling *spelling = &pass->fixer->spellings[column];
  LgCell cell = header >= 0 ? lg_batch_column (batch, header)[row] : LG_CELL_NULL, value;

  if (cell.text == NULL || lg_cell_equal (cell, step->key[part]))
    return cell.text != NULL;
  return spelling->type != LG_TYPE_TEXT && step->typed_key[part].text != NULL
         && lg_spelling_parse (spelling, cell, batch->arena, &value) == LG_PROBLEM_NONE
         && lg_cell_equal (value, step->typed_key[part]);
}

static gboolean
is_for_row (const Pass *pass, const Step *step, guint row)
{
  for (guint i = 0; i < step->fix->key->len; i++)
    if (!is_key_part (pass, step, i, pass->sent, row)
        && (pass->fixed == pass->sent || !is_key_part (pass, step, i, pass->fixed, row)))
      return FALSE;
  for (guint i = 0; i < step->fix->row->len; i++)
    if (!is_same_text (step->row[i], step->row_headers[i] >= 0
                                         ? lg_batch_column (pass->sent, step->row_headers[i])[row]
                                         : LG_CELL_NULL))
      return FALSE;
  return TRUE;
}

static gboolean
counts_as_empty (const LgColumn *column, LgCell cell)
{
  for (guint i = 0; cell.len > 0 && i < column->nulls->len; i++)
    if (lg_cell_equal (cell, lg_cell_from_string (column->nulls->pdata[i])))
      return TRUE;
  return cell.len == 0;
}

static LgCell
run_step (const Pass *pass, const Step *step, guint column, LgCell cell)
{
  const LgFix *fix = step->fix;
  LgArena *arena = pass->sent->arena;

  if (fix->kind == &lg_value_fix)
    return step->to;
  if (fix->kind == &lg_fill_fix)
    return counts_as_empty (lg_table_get_column (pass->fixer->table, column), cell) ? step->to
                                                                                    : cell;
  /* An error that was respelt would pass for text. */
  if (cell.len == 0 || (cell.flags & LG_CELL_ERROR))
    return cell;
  if (fix->kind == &lg_replace_fix)
    {
      LgCell replaced = lg_text_replace (cell, step->part, without_null (step->to), arena);

      return pass->fixer->trims && replaced.text != cell.text ? lg_text_trim (replaced) : replaced;
    }
  if (fix->kind == &lg_pad_fix)
    return lg_text_pad_digits (cell, (guint) fix->width, arena);
  if (fix->kind == &lg_repair_fix)
    return lg_text_repair (cell, arena);
  return cell.flags & LG_CELL_NATIVE ? cell : lg_text_change_case (cell, fix->letters, arena);
}

/* A workbook's date or number is shown in plain spelling. Mended in that spelling it is still one,
 * whatever format its column has. */
static LgCell
settle_flags (LgCell before, LgCell after, LgType type, LgArena *arena)
{
  LgCell value;

  if (after.len == 0)
    return LG_CELL_NULL;
  after.flags = 0;
  if ((before.flags & LG_CELL_NATIVE) && type != LG_TYPE_TEXT && type != LG_TYPE_BOOLEAN
      && read_plainly (type, after, arena, &value) && lg_cell_equal (value, after))
    after.flags = LG_CELL_NATIVE;
  return after;
}

static void
set_cell (Pass *pass, guint header, guint row, LgCell cell)
{
  const LgBatch *sent = pass->sent;

  if (pass->fixed == sent)
    {
      pass->fixed = lg_arena_array (sent->arena, LgBatch, 1);
      *pass->fixed = *sent;
      pass->fixed->capacity = sent->n_rows;
      pass->fixed->cells = lg_arena_array (sent->arena, LgCell, sent->n_rows * sent->n_columns);
      for (guint i = 0; i < sent->n_columns; i++)
        memcpy (lg_batch_column (pass->fixed, i), lg_batch_column (sent, i),
                sizeof (LgCell) * sent->n_rows);
    }
  lg_batch_column (pass->fixed, header)[row] = cell;
}

static const GArray *
find_seekers (const Lane *lane, LgCell cell)
{
  guint32 id =
      lane->seekers->len > 0 ? lg_key_set_find (lane->sought, without_null (cell)) : LG_NO_ID;

  return id != LG_NO_ID ? lane->seekers->pdata[id] : NULL;
}

/* Moves @at on to the first of @steps (nullable) from @first. Returns: that step. */
static guint
skip_to (const GArray *steps, guint *at, guint first)
{
  for (; steps != NULL && *at < steps->len; ++*at)
    if (g_array_index (steps, guint, *at) >= first)
      return g_array_index (steps, guint, *at);
  return NO_STEP;
}

static void
fix_cell (Pass *pass, const Lane *lane, guint row)
{
  const LgFixer *fixer = pass->fixer;
  guint header = (guint) fixer->header_of[lane->column], other = 0, seeker = 0;
  LgCell cell = lg_batch_column (pass->sent, header)[row];
  const GArray *seekers = find_seekers (lane, cell);

  for (guint index = 0;; index++)
    {
      guint next_other = skip_to (lane->others, &other, index);
      guint next_seeker = skip_to (seekers, &seeker, index);
      const Step *step;
      LgCell fixed;

      if ((index = MIN (next_other, next_seeker)) == NO_STEP)
        return;
      step = &g_array_index (fixer->steps, Step, index);
      if (!is_for_row (pass, step, row))
        continue;
      fixed = run_step (pass, step, lane->column, cell);
      if (is_same_text (fixed, cell))
        continue;
      cell = settle_flags (cell, fixed, fixer->spellings[lane->column].type, pass->sent->arena);
      set_cell (pass, header, row, cell);
      if (pass->func != NULL)
        pass->func (index, row, cell, pass->data);
      seekers = find_seekers (lane, cell);
      seeker = 0;
    }
}

LgBatch *
lg_fixer_apply (const LgFixer *fixer, LgBatch *batch, LgFixedFunc func, gpointer data)
{
  Pass pass = { fixer, batch, batch, func, data };

  for (guint i = 0; i < fixer->lanes->len; i++)
    for (guint row = 0; row < batch->n_rows; row++)
      if (!(batch->records[row].flags & LG_RECORD_BROKEN))
        fix_cell (&pass, &g_array_index (fixer->lanes, Lane, i), row);
  return pass.fixed;
}
