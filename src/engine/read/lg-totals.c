/* Finds the rows that a row of totals sums: those since the last subtotal of its level, or those
 * below it. A row that could also be a record is one, unless the sums show otherwise. */
#include "read/lg-asides-private.h"
#include "read/lg-sums-private.h"

#define MIN_TELLING_DIGITS 3u
#define FEW_ROWS 4u

/* Where a sum may start. A total moves the mark that it agrees with, and those before it. */
enum
{
  MARK_LABEL, /* after the last labelled row, whatever that was */
  MARK_GROUP, /* after the last subtotal; the next two are for subtotals of subtotals */
  MARK_TABLE = MARK_GROUP + 3,
  MARK_INPUT,
  N_MARKS
};

/* A labelled row that may yet turn out to sum the rows below it, or to be the last. */
typedef struct
{
  LgCell *cells; /* NULL if there is none */
  guint first;   /* the column from which it has figures */
  guint aside;   /* in the list */
  gboolean is_certain;
  LgSums *from;
  LgArena *arena;
} Waiting;

struct _LgTotals
{
  const LgReader *reader;
  LgAsides *asides;
  LgDoubt doubt;
  LgSums *now;
  LgSums *marks[N_MARKS];
  Waiting top;     /* above all records */
  Waiting heading; /* the latest that did not agree */
  int last;        /* the aside that is @last_kind if no record follows, or -1 */
  LgAsideKind last_kind;
  guint32 last_at; /* how many records there are with it */
  guint32 n_records;
  guint n_agreeing, n_differing; /* of the rows in doubt */
  gboolean has_unproven;
  gboolean has_leads;
};

LgTotals *
lg_totals_new (const LgReader *reader, LgAsides *asides, const GArray *columns, LgDoubt doubt)
{
  LgTotals *totals = g_new (LgTotals, 1);
  gboolean commas = reader->layout.has_decimal_commas;

  *totals = (LgTotals){ reader, asides, doubt, lg_sums_new (columns, commas), .last = -1 };
  for (guint mark = 0; mark < N_MARKS; mark++)
    totals->marks[mark] = lg_sums_new (columns, commas);
  totals->top = (Waiting){ .from = lg_sums_new (columns, commas), .arena = lg_arena_new () };
  totals->heading = (Waiting){ .from = lg_sums_new (columns, commas), .arena = lg_arena_new () };
  return totals;
}

void
lg_totals_free (LgTotals *totals)
{
  lg_sums_free (totals->now);
  for (guint mark = 0; mark < N_MARKS; mark++)
    lg_sums_free (totals->marks[mark]);
  lg_sums_free (totals->top.from);
  lg_sums_free (totals->heading.from);
  lg_arena_free (totals->top.arena);
  lg_arena_free (totals->heading.arena);
  g_free (totals);
}

void
lg_totals_add_record (LgTotals *totals, const LgCell *cells, LgArena *arena)
{
  lg_sums_add (totals->now, cells, arena);
  totals->n_records++;
}

static void
set_figures (LgAside *aside, const LgCell *cells, const LgComparedSums *compared)
{
  g_clear_pointer (&aside->text, g_free);
  g_clear_pointer (&aside->reckoned, g_free);
  aside->column = compared->column;
  if (compared->column < 0)
    return;
  aside->text = lg_cell_dup_string (cells[compared->column]);
  aside->reckoned = g_strdup (compared->sum);
}

/* One row that equals another, or zeros, prove nothing. */
static gboolean
is_proof (const LgComparedSums *compared)
{
  return compared->agrees && compared->n_rows > 1 && !compared->is_zero;
}

static void
start_waiting (LgTotals *totals, Waiting *waiting, const LgCell *cells, guint first,
               gboolean is_certain, LgArena *arena)
{
  lg_arena_reset (waiting->arena);
  waiting->cells = lg_arena_array (waiting->arena, LgCell, totals->reader->width);
  for (guint column = 0; column < totals->reader->width; column++)
    {
      waiting->cells[column] = cells[column];
      if (cells[column].len > 0)
        waiting->cells[column].text =
            lg_arena_copy (waiting->arena, cells[column].text, cells[column].len).text;
    }
  waiting->first = first;
  waiting->aside = totals->asides->list->len - 1;
  waiting->is_certain = is_certain;
  lg_sums_copy (waiting->from, totals->now);
  if (!is_certain)
    lg_sums_add (waiting->from, cells, arena);
}

static void
compare_with_rows_below (LgTotals *totals, Waiting *waiting, LgArena *arena)
{
  LgCell *cells = g_steal_pointer (&waiting->cells);
  LgAside *aside = cells != NULL ? lg_asides_get (totals->asides, waiting->aside) : NULL;
  LgComparedSums compared;

  if (aside == NULL || aside->kind == LG_ASIDE_TOTALS)
    return;
  compared = lg_sums_compare (waiting->from, totals->now, cells, waiting->first, arena);
  if (waiting->is_certain ? compared.agrees : is_proof (&compared))
    aside->kind = LG_ASIDE_TOTALS;
  if (aside->kind == LG_ASIDE_TOTALS || aside->column < 0)
    set_figures (aside, cells, &compared);
}

/* Returns: the mark from which the rows agree with @cells, or else come nearest. */
static guint
compare_with_rows_above (const LgTotals *totals, const LgCell *cells, guint first,
                         LgComparedSums *best, LgArena *arena)
{
  guint nearest = MARK_GROUP;

  *best = (LgComparedSums){ .column = -1 };
  for (guint turn = 1; turn <= N_MARKS && !best->agrees; turn++)
    {
      guint mark = turn % N_MARKS;
      LgComparedSums compared =
          lg_sums_compare (totals->marks[mark], totals->now, cells, first, arena);

      if (compared.agrees
          || (compared.column >= 0 && mark != MARK_LABEL
              && (best->column < 0 || compared.column > best->column
                  || (compared.column == best->column && compared.distance < best->distance))))
        {
          *best = compared;
          nearest = MAX (mark, MARK_GROUP);
        }
    }
  return nearest;
}

/* Spreadsheets label the subtotal of the rows of North as “North Total”. */
static gboolean
names_its_group (const LgSuspect *suspect, const LgCell *cells, const LgCell *above)
{
  LgCell label = cells[suspect->label_column];
  LgCell group = above != NULL ? above[suspect->label_column] : LG_CELL_NULL;

  return suspect->label == LG_LABEL_FAINT && suspect->is_bare && group.len > 0
         && label.len > group.len && lg_cell_get_totals_label (group) == LG_LABEL_NONE
         && ((memcmp (label.text, group.text, group.len) == 0 && label.text[group.len] == ' '
              && suspect->n_gaps > 0)
             || (memcmp (label.text + label.len - group.len, group.text, group.len) == 0
                 && label.text[label.len - group.len - 1] == ' '));
}

static gboolean
is_certain (const LgShape *shape, const LgSuspect *suspect)
{
  LgLook look = lg_shape_get_look (shape, suspect->label_column);

  if (suspect->label == LG_LABEL_NONE)
    return FALSE;
  if (suspect->label == LG_LABEL_STRONG)
    return suspect->is_bare || look != LG_LOOK_WORDS || suspect->n_gaps > 0;
  if (look >= LG_LOOK_NUMBER || (look == LG_LOOK_CODE && suspect->is_bare))
    return suspect->is_bare || suspect->label == LG_LABEL_PLAIN;
  return suspect->is_bare
         && suspect->n_gaps > (guint) (suspect->label == LG_LABEL_FAINT) + suspect->has_lead;
}

/* A figure about as large as all the others together is hardly one more of them. */
static gboolean
is_near (const LgComparedSums *compared)
{
  return compared->column >= 0 && compared->n_rows > 1
         && strlen (compared->sum) >= MIN_TELLING_DIGITS
         && 4 * compared->distance < compared->magnitude;
}

/* At the end of the table, less is enough to keep a row from being loaded. */
static gboolean
is_certain_if_last (const LgSuspect *suspect, const LgComparedSums *compared)
{
  static const guint gaps_needed[] = {
    [LG_LABEL_NONE] = 3, [LG_LABEL_FAINT] = 1, [LG_LABEL_PLAIN] = 0, [LG_LABEL_STRONG] = 0
  };

  if (suspect->label == LG_LABEL_NONE && is_near (compared)
      && (suspect->n_gaps > 1 || compared->n_rows > FEW_ROWS))
    return TRUE;
  return (suspect->is_bare || suspect->label == LG_LABEL_STRONG)
         && suspect->n_gaps >= gaps_needed[suspect->label] + suspect->has_lead;
}

static void
move_marks (LgTotals *totals, guint last)
{
  for (guint mark = 0; mark <= last; mark++)
    lg_sums_copy (totals->marks[mark], totals->now);
}

/* The latest aside is a record, but becomes @kind if no other follows. */
static void
await_end (LgTotals *totals, LgAsideKind kind)
{
  totals->last = (int) totals->asides->list->len - 1;
  totals->last_kind = kind;
  totals->last_at = totals->n_records + 1;
}

gboolean
lg_totals_judge (LgTotals *totals, const LgSuspect *suspect, const LgCell *cells,
                 const LgCell *above, guint32 place, guint32 row, LgArena *arena)
{
  gboolean is_labelled = suspect->label != LG_LABEL_NONE;
  guint first = suspect->label_column + is_labelled;
  gboolean is_totals =
      is_certain (totals->reader->shape, suspect) || names_its_group (suspect, cells, above);
  gboolean is_top = totals->n_records == 0 && totals->top.cells == NULL;
  gboolean agrees;
  LgComparedSums compared;
  guint mark;

  if (lg_suspect_has_own_lead (suspect, cells, above)
      || (!is_totals && lg_reader_has_stored (totals->reader, cells, arena)))
    return FALSE;
  mark = compare_with_rows_above (totals, cells, first, &compared, arena);
  agrees = is_totals || (is_labelled && suspect->is_bare && suspect->n_gaps > 0)
               ? compared.agrees
               : is_proof (&compared);

  /* That 1 and 2 are followed by 3 is no proof, unless nothing follows. */
  if (agrees && !is_labelled && strlen (compared.sum) < MIN_TELLING_DIGITS)
    {
      set_figures (lg_asides_add (totals->asides, LG_ASIDE_NONE, place, row), cells, &compared);
      await_end (totals, LG_ASIDE_TOTALS);
      return FALSE;
    }
  if (!is_totals && is_labelled)
    {
      totals->n_agreeing += agrees;
      totals->n_differing += !compared.agrees;
      totals->has_unproven |= !agrees;
      totals->has_leads |= suspect->has_lead;
      is_totals = totals->doubt == LG_DOUBT_AS_TOTALS && suspect->is_bare;
      agrees = is_totals ? compared.agrees
                         : agrees
                               && (totals->doubt != LG_DOUBT_AS_RECORD
                                   || compared.n_rows == totals->n_records);
    }
  if (!agrees && !is_totals && !is_top && !is_certain_if_last (suspect, &compared) && !is_labelled)
    return FALSE;
  compare_with_rows_below (totals, &totals->heading, arena);
  if (agrees || is_totals || is_top || is_certain_if_last (suspect, &compared))
    set_figures (lg_asides_add (totals->asides,
                                agrees      ? LG_ASIDE_TOTALS
                                : is_totals ? LG_ASIDE_WRONG_TOTALS
                                            : LG_ASIDE_NONE,
                                place, row),
                 cells, &compared);
  if (!agrees && is_top)
    start_waiting (totals, &totals->top, cells, first, is_totals, arena);
  if (!agrees && is_totals)
    start_waiting (totals, &totals->heading, cells, first, TRUE, arena);
  if (agrees || is_totals)
    {
      move_marks (totals, MIN (mark, MARK_TABLE - 1));
      return TRUE;
    }
  if (is_certain_if_last (suspect, &compared))
    await_end (totals, LG_ASIDE_WRONG_TOTALS);
  lg_sums_copy (totals->marks[MARK_LABEL], totals->now);
  lg_sums_add (totals->marks[MARK_LABEL], cells, arena);
  return FALSE;
}

void
lg_totals_end_table (LgTotals *totals, LgArena *arena)
{
  compare_with_rows_below (totals, &totals->heading, arena);
  compare_with_rows_below (totals, &totals->top, arena);

  /* It may be a record if totals follow that count it. */
  if (totals->last >= 0 && totals->last_at == totals->n_records)
    {
      gboolean is_counted = FALSE;

      for (guint i = totals->last + 1; i < totals->asides->list->len; i++)
        is_counted |= lg_asides_get (totals->asides, i)->kind == LG_ASIDE_TOTALS
                      || lg_asides_get (totals->asides, i)->kind == LG_ASIDE_COUNT;
      if (!is_counted)
        lg_asides_get (totals->asides, totals->last)->kind = totals->last_kind;
    }
  totals->last = -1;
  totals->n_records = 0;
  move_marks (totals, MARK_TABLE);
}

LgDoubt
lg_totals_get_lesson (const LgTotals *totals)
{
  if (totals->has_unproven && totals->n_agreeing > MAX (totals->n_differing, 1))
    return LG_DOUBT_AS_TOTALS;

  /* In statistics, “Total” is a category like “Female”, and adds up only here and there. */
  return totals->has_leads && totals->n_agreeing > 0 && totals->n_agreeing < totals->n_differing
             ? LG_DOUBT_AS_RECORD
             : LG_DOUBT_BY_SUM;
}
