/* What is usual in one column, and which of its cells are not. */
#include "exchange/suggest/inspect/lg-study-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "value/lg-cell-traits.h"
#include "value/lg-shortened.h"

#define MAX_NULLS 8u
#define MAX_TEXT_SIZE 1024u
#define BYTES_PER_TEXT 32u /* besides its own */
#define MAX_EXAMPLE_LENGTH 40

/* Longer than a code of a country or a language. */
#define MIN_WORD_SIZE 5u

static gboolean
is_measured (LgType type)
{
  return lg_type_is_number (type) || type == LG_TYPE_DATE || type == LG_TYPE_DATETIME;
}

static gboolean
is_a_word (LgCell placeholder)
{
  return placeholder.len >= MIN_WORD_SIZE && g_ascii_isalpha (placeholder.text[0])
         && !lg_cell_equal (placeholder, lg_cell_from_string ("undefined"));
}

/* Unknown and ? can be answers to a question. NULL and #N/A cannot. */
static void
weigh_placeholders (LgStudy *study)
{
  const LgColumnProfile *column = study->column;
  gboolean is_list = column->n_distinct <= LG_MAX_USUAL_VALUES;

  study->doubts_words = column->type != LG_TYPE_TEXT;
  for (guint i = 0; i < column->commonest->len && column->type == LG_TYPE_TEXT; i++)
    {
      const LgFrequency *tally = &g_array_index (column->commonest, LgFrequency, i);

      study->doubts_words |= !is_list && strlen (tally->label) > MIN_WORD_SIZE;
      if (is_list && tally->count > 0.05 * column->n_values
          && lg_cell_is_placeholder (lg_cell_from_string (tally->label))
          && (tally->label[1] == '\0' || is_a_word (lg_cell_from_string (tally->label))))
        g_ptr_array_add (study->answers, tally->label);
    }
}

void
lg_study_init (LgStudy *study, const LgColumnProfile *column, LgHabits *habits, gsize room)
{
  *study = (LgStudy){ column, habits, .answers = g_ptr_array_new (), .room = room,
                      .fences = { -INFINITY, INFINITY } };
  habits->nulls = g_ptr_array_new_with_free_func (g_free);
  weigh_placeholders (study);
  if (column->type == LG_TYPE_TEXT || column->type == LG_TYPE_INTEGER)
    {
      study->texts = lg_key_set_new (0);
      study->counts = g_array_new (FALSE, TRUE, sizeof (guint32));
    }
  if (!is_measured (column->type))
    return;
  lg_study_init_ends (study, room);
  study->sample = g_array_new (FALSE, FALSE, sizeof (double));

  /* A few whole numbers tell whether they are those of a standard. */
  study->room = 50 * BYTES_PER_TEXT;
}

void
lg_study_clear (LgStudy *study)
{
  g_clear_pointer (&study->answers, g_ptr_array_unref);
  g_clear_pointer (&study->texts, lg_key_set_free);
  g_clear_pointer (&study->counts, g_array_unref);
  g_clear_pointer (&study->ends[0].numbers, g_array_unref);
  g_clear_pointer (&study->ends[1].numbers, g_array_unref);
  g_clear_pointer (&study->sample, g_array_unref);
  g_free (study->text_marks);
  g_free (study->text_norms);
}

static gboolean
is_listed (const GPtrArray *texts, LgCell cell)
{
  for (guint i = 0; i < texts->len; i++)
    if (lg_cell_equal (lg_cell_from_string (texts->pdata[i]), cell))
      return TRUE;
  return FALSE;
}

static gboolean
is_placeholder (const LgStudy *study, LgCell cell)
{
  if (lg_cell_is_placeholder (cell))
    return !is_listed (study->answers, cell);

  /* Nan and Nat are names. */
  return study->doubts_words && lg_cell_may_be_placeholder (cell)
         && (study->column->type != LG_TYPE_TEXT || cell.len != 3 || g_ascii_islower (cell.text[0])
             || !g_ascii_islower (cell.text[2]));
}

static void
type_slice (const LgStudy *study, guint n_rows, LgArena *arena, LgSlice *slice)
{
  LgType type = study->column->type;
  guint8 *problems = lg_arena_alloc (arena, n_rows);
  LgEvidence evidence = { 0 };

  slice->values = lg_arena_array (arena, LgCell, n_rows);
  slice->measures = is_measured (type) ? lg_arena_array (arena, double, n_rows) : NULL;
  lg_spelling_parse_many (&study->column->spelling, slice->cells, n_rows, arena, slice->values,
                          problems, &evidence);
  for (guint row = 0; row < n_rows; row++)
    {
      if (slice->states[row] == LG_STATE_VALUE && problems[row] != LG_PROBLEM_NONE)
        slice->states[row] =
            problems[row] == LG_PROBLEM_DAY_OR_MONTH || problems[row] == LG_PROBLEM_DECIMAL_MARK
                ? LG_STATE_OPEN
                : LG_STATE_MISFIT;
      if (slice->measures != NULL)
        slice->measures[row] = slice->states[row] == LG_STATE_VALUE
                                   ? lg_profile_measure (type, slice->values[row])
                                   : NAN;
    }
}

void
lg_study_slice (const LgStudy *study, const LgCell *cells, const guint8 *row_marks, guint n_rows,
                LgArena *arena, LgSlice *slice)
{
  *slice = (LgSlice){ cells, lg_arena_alloc (arena, n_rows) };
  for (guint row = 0; row < n_rows; row++)
    if (row_marks[row] != LG_ODDITY_NONE)
      slice->states[row] = LG_STATE_SKIPPED;
    else if (cells[row].text == NULL)
      slice->states[row] = LG_STATE_EMPTY;
    else
      slice->states[row] =
          is_placeholder (study, cells[row]) ? LG_STATE_PLACEHOLDER : LG_STATE_VALUE;
  if (study->column->type != LG_TYPE_TEXT)
    type_slice (study, n_rows, arena, slice);
}

static void
add_placeholder (LgStudy *study, LgCell cell)
{
  LgHabits *habits = study->habits;
  gboolean is_error = (cell.flags & LG_CELL_ERROR) || cell.text[0] == '#';

  /* Among text, Unknown says more than an empty cell does, so it is kept. */
  gboolean is_word = study->column->type == LG_TYPE_TEXT && is_a_word (cell);

  habits->n_placeholders++;
  if (!is_error && !is_word && habits->nulls->len < MAX_NULLS && !is_listed (habits->nulls, cell))
    g_ptr_array_add (habits->nulls, lg_cell_dup_string (cell));
}

static void
add_misfit (LgHabits *habits, LgCell cell)
{
  g_autofree char *text = lg_cell_dup_string (cell);

  habits->n_coded_misfits += strpbrk (text, "0123456789") != NULL;
  if (habits->n_misfits++ == 0)
    habits->misfit = lg_dup_shortened (text, MAX_EXAMPLE_LENGTH);
}

static void
add_text (LgStudy *study, LgCell cell)
{
  gboolean fits = cell.len <= MAX_TEXT_SIZE && cell.len + BYTES_PER_TEXT <= study->room;
  guint32 id = fits ? lg_key_set_add (study->texts, cell) : lg_key_set_find (study->texts, cell);

  if (id == LG_NO_ID)
    {
      study->has_more_texts = TRUE;
      return;
    }
  if (id == study->counts->len)
    {
      g_array_set_size (study->counts, id + 1);
      study->room -= cell.len + BYTES_PER_TEXT;
    }
  g_array_index (study->counts, guint32, id)++;
}

static void
add_value (LgStudy *study, const LgSlice *slice, guint row)
{
  LgType type = study->column->type;

  if (type == LG_TYPE_TEXT || (type == LG_TYPE_INTEGER && !study->has_more_texts))
    add_text (study, slice->cells[row]);
  if (slice->measures == NULL)
    return;
  lg_study_add_measure (study, slice->measures[row]);
  if (type == LG_TYPE_DECIMAL)
    {
      LgCell value = slice->values[row];
      const char *point = memchr (value.text, '.', value.len);

      if (point != NULL)
        study->decimals = MAX (study->decimals, (guint) (value.text + value.len - point - 1));
    }
  else if (type != LG_TYPE_INTEGER)
    lg_study_add_date (study, slice->cells[row], slice->values[row]);
}

void
lg_study_add (LgStudy *study, const LgSlice *slice, guint n_rows)
{
  for (guint row = 0; row < n_rows; row++)
    {
      LgCellState state = slice->states[row];

      study->habits->n_empty += state == LG_STATE_EMPTY;
      study->habits->n_filled += state >= LG_STATE_MISFIT;
      if (state == LG_STATE_PLACEHOLDER)
        add_placeholder (study, slice->cells[row]);
      else if (state == LG_STATE_MISFIT)
        add_misfit (study->habits, slice->cells[row]);
      else if (state == LG_STATE_VALUE)
        add_value (study, slice, row);
    }
}

/* A name is missed sooner than another value. */
static gboolean
are_few (const LgStudy *study, guint32 n_missing)
{
  guint32 n_filled = study->habits->n_filled;
  double share = study->column->hints & (LG_HINT_NAME | LG_HINT_KEY) ? 0.05 : 0.02;

  return n_missing <= MIN (n_filled / LG_ENOUGH_VALUES, 2)
         || n_missing <= share * (n_filled + n_missing);
}

void
lg_study_conclude (LgStudy *study)
{
  LgHabits *habits = study->habits;

  habits->is_full = are_few (study, habits->n_empty + habits->n_placeholders);
  study->has_few_blanks = are_few (study, habits->n_empty);
  if (study->column->type == LG_TYPE_TEXT)
    lg_study_find_odd_texts (study);
  if (study->sample != NULL)
    lg_study_find_fences (study);
  lg_study_conclude_dates (study);
}

static LgOddityKind
judge_cell (const LgStudy *study, const LgSlice *slice, guint row)
{
  switch (slice->states[row])
    {
    case LG_STATE_EMPTY:
      return study->has_few_blanks ? LG_ODDITY_BLANKS : LG_ODDITY_NONE;
    case LG_STATE_PLACEHOLDER:
      return LG_ODDITY_PLACEHOLDERS;
    case LG_STATE_MISFIT:
      return LG_ODDITY_MISFIT;
    case LG_STATE_VALUE:
      break;
    default:
      return LG_ODDITY_NONE;
    }
  if (slice->values == NULL)
    return lg_study_judge_text (study, slice->cells[row]);
  if (slice->measures != NULL
      && (slice->measures[row] < study->fences[0] || slice->measures[row] > study->fences[1]))
    return LG_ODDITY_FAR;
  return study->throughout;
}

void
lg_study_mark (const LgStudy *study, LgSlice *slice, guint n_rows, LgArena *arena)
{
  slice->marks = lg_arena_alloc (arena, n_rows);
  for (guint row = 0; row < n_rows; row++)
    slice->marks[row] = judge_cell (study, slice, row);
}

/* Of text that was cut, the end matters. */
static char *
dup_shown (LgCell cell, gboolean shows_end)
{
  g_autofree char *text = lg_cell_dup_string (cell);
  glong length = g_utf8_strlen (text, -1);

  if (shows_end && length > MAX_EXAMPLE_LENGTH)
    return g_strconcat ("…", g_utf8_offset_to_pointer (text, length - MAX_EXAMPLE_LENGTH), NULL);
  return lg_dup_shortened (text, MAX_EXAMPLE_LENGTH);
}

char *
lg_study_dup_example (const LgStudy *study, LgOddityKind kind, LgCell cell)
{
  g_autofree char *shown = dup_shown (cell, kind == LG_ODDITY_CUT);
  g_autofree char *meant = NULL;

  if (kind != LG_ODDITY_NEAR_COPY && kind != LG_ODDITY_VARIANTS)
    return g_strdup_printf (_ ("“%s”"), shown);
  meant = dup_shown (
      lg_key_set_get (study->texts, study->text_norms[lg_key_set_find (study->texts, cell)]),
      FALSE);
  /* Translators: a misspelling, and what was meant. */
  return g_strdup_printf (_ ("“%s” for “%s”"), shown, meant);
}
