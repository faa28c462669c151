/* Reads the input for its asides: once to see where each table ends and which columns have totals,
 * and again to judge the rows. */
#include "read/lg-asides-private.h"
#include "read/lg-overlay.h"
#include "read/lg-sums-private.h"

#include <glib/gi18n-lib.h>

/* Titles, a header and some rows. */
#define BLOCK_ROWS 12u

#define MIN_SENTENCE_WORDS 5u
#define NO_PLACE G_MAXUINT32

/* A sheet, or the whole of a text. */
typedef struct
{
  guint32 start;
  guint32 table_end; /* where another table starts, or else @end */
  guint32 table_row; /* that table's header */
  guint32 end;
} Section;

typedef struct
{
  LgReader *reader;
  const LgShape *shape;
  LgArena *arena;
  LgCell *cells;
  GArray *sections;
  guint32 place;
  guint32 last_row;

  /* The first reading. */
  Section open;
  GArray *block; /* a sample: the rows after a blank one, and a lone title above them */
  guint block_start;
  guint32 block_place;
  guint32 repeated_header_row; /* the section's last */
  guint32 doubtful_header_row;
  gboolean is_read_whole;
  gboolean has_suspects;
  guint8 *has_figures; /* per column */

  /* The second. */
  LgAsides *asides;
  LgTotals *totals;
  gboolean sums_as_fixed;
  guint section;
  LgCell *above; /* the last record, if @has_above */
  gboolean has_above;
  LgArena *above_arena;
  guint32 n_records, n_counted;
  GArray *notes;      /* of Note: those that no record has followed yet */
  LgAside lone;       /* has a text if the last record is one cell of words */
  gboolean is_parted; /* from the last record, by a blank row or by totals */
} Search;

typedef struct
{
  guint aside;
  LgAsideKind kind;
} Note;

static gboolean
block_has_stored_row (const Search *search)
{
  for (guint i = search->block_start; i < search->block->len; i++)
    {
      for (guint column = 0; column < search->reader->width; column++)
        search->cells[column] = lg_sample_row_get_cell (lg_sample_get (search->block, i), column);
      if (lg_reader_has_stored (search->reader, search->cells, search->arena))
        return TRUE;
    }
  return FALSE;
}

static void
end_block (Search *search)
{
  GArray *block = search->block;
  guint header = search->block_start;
  LgBlock judged;

  if (search->block_place == NO_PLACE)
    return;
  judged = lg_shape_judge_block (search->shape, search->reader->repeats, block, header);
  if (judged == LG_BLOCK_SIMILAR_TABLE && block_has_stored_row (search))
    judged = LG_BLOCK_IN_DOUBT;
  while (header + 1 < block->len && lg_sample_get (block, header)->n_filled == 1)
    header++;
  if (judged == LG_BLOCK_IN_DOUBT && search->doubtful_header_row == 0)
    search->doubtful_header_row = lg_sample_get (block, header)->position.row;
  if (judged >= LG_BLOCK_SIMILAR_TABLE)
    {
      search->open.table_end = search->block_place;
      search->open.table_row = lg_sample_get (block, header)->position.row;
    }
  search->block_place = NO_PLACE;
  lg_sample_remove (block, 0, block->len - (block->len == search->block_start + 1));
}

static void
look_for_table (Search *search, const LgBatch *batch, guint row)
{
  gboolean follows_blank = search->last_row > 0 && batch->records[row].row > search->last_row + 1;

  if (follows_blank || search->block->len >= BLOCK_ROWS)
    end_block (search);
  if (follows_blank && search->open.table_end == NO_PLACE)
    {
      lg_batch_get_trimmed_row (batch, row, search->cells);
      if (lg_row_may_start_table (search->shape, search->cells, batch->n_columns))
        search->block_place = search->place + row;
      else
        g_array_set_size (search->block, 0);
      search->block_start = search->block->len;
    }
  if (search->block_place != NO_PLACE)
    lg_sample_add (search->block, batch, row, 0);
  search->last_row = batch->records[row].row;
}

static void
look_for_figures (Search *search, const LgBatch *batch, guint row)
{
  LgSuspect suspect;

  lg_batch_get_trimmed_row (batch, row, search->cells);
  suspect = lg_row_suspect (search->shape, &batch->records[row], search->cells, batch->n_columns,
                            search->arena);
  search->has_suspects |= suspect.kind != LG_ASIDE_NONE;
  for (guint column = suspect.label_column;
       suspect.kind == LG_ASIDE_TOTALS && column < batch->n_columns; column++)
    search->has_figures[column] |= lg_cell_is_figure (search->cells[column], search->arena);
}

static void
end_section (Search *search)
{
  end_block (search);
  g_array_set_size (search->block, 0);
  search->open.end = search->place;
  search->open.table_end = MIN (search->open.table_end, search->place);
  if (search->open.end > search->open.start)
    g_array_append_val (search->sections, search->open);
  search->open = (Section){ search->place, NO_PLACE };
  search->last_row = search->repeated_header_row = 0;
}

/* Only for a whole section, so that it does not matter where batches end. */
static gboolean
check_table_ends_once (Search *search, GError **error)
{
  end_block (search);
  if (search->open.table_row == 0 || search->repeated_header_row <= search->open.table_row)
    return TRUE;
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_SETTING,
                  _ ("%s, row %u: the header comes again, after another table in row %u. Remove "
                     "that table, or split the file."),
                  search->reader->name, search->repeated_header_row, search->open.table_row);
}

static gboolean
survey_batch (const LgCursor *cursor, guint32 repeated_header_row, gpointer data, GError **error)
{
  Search *search = data;
  const LgBatch *batch = cursor->batch;
  guint tail = batch->n_rows - MIN (batch->n_rows, search->reader->footer_rows + 1);

  lg_arena_reset (search->arena);
  for (guint row = 0; row < batch->n_rows; row++)
    look_for_table (search, batch, row);
  for (guint row = 0; row < batch->n_rows; row++)
    {
      guint suspect = row < tail ? lg_batch_find_suspect (batch, search->shape, TRUE, row) : row;

      row = row < tail ? MIN (suspect, tail) : row;
      look_for_figures (search, batch, row);
    }
  search->place += batch->n_rows;
  search->repeated_header_row = MAX (search->repeated_header_row, repeated_header_row);
  if (!cursor->ends_input)
    return TRUE;
  if (!check_table_ends_once (search, error))
    return FALSE;
  end_section (search);
  return TRUE;
}

/* The footer is the input's last rows, so below another table it is none of this one's. */
static guint32
get_records_end (const Search *search, const Section *section)
{
  guint32 footer = section->end - MIN (search->reader->footer_rows, section->end - section->start);

  return MIN (footer, section->table_end);
}

static const LgCell *
get_cells_to_sum (const Search *search, const LgRecord *record)
{
  LgCell *cells;

  if (!search->sums_as_fixed)
    return search->cells;
  cells = lg_arena_array (search->arena, LgCell, search->reader->width);
  memcpy (cells, search->cells, search->reader->width * sizeof (LgCell));
  lg_reader_fix_row (search->reader, record->row, cells, search->arena);
  return cells;
}

static void
add_record (Search *search, const LgRecord *record)
{
  if (!(record->flags & LG_RECORD_BROKEN))
    lg_totals_add_record (search->totals, get_cells_to_sum (search, record), search->arena);
  search->n_records += 1 + search->notes->len;
  g_array_set_size (search->notes, 0);
  search->is_parted = FALSE;
  g_clear_pointer (&search->lone.text, g_free);
  memcpy (search->above, search->cells, search->reader->width * sizeof (LgCell));
  search->has_above = TRUE;
}

/* “Created by import” may also start a record that lacks its last cell. */
static gboolean
is_plainly_a_note (const Search *search, const LgRecord *record, LgCell text)
{
  LgLikeness likeness = lg_shape_compare (search->shape, search->cells, search->reader->width);

  return lg_cell_starts_note (text)
         && (search->is_parted || search->notes->len > 0 || (record->flags & LG_RECORD_BROKEN)
             || text.text[text.len - 1] == ':' || likeness.n_unlike > likeness.n_alike
             || (likeness.n_alike == 0 && memchr (text.text, ':', text.len) != NULL));
}

/* Returns: what a row of little but text is, if no record follows it. */
static LgAsideKind
judge_note (const Search *search, const LgRecord *record, const LgSuspect *suspect)
{
  const Section *section = &g_array_index (search->sections, Section, search->section);
  LgCell text = search->cells[suspect->first];
  guint n_words = lg_cell_count_words (text);
  gboolean is_unlike = lg_shape_get_look (search->shape, suspect->first) != LG_LOOK_WORDS;

  if (!search->has_above || lg_reader_has_stored (search->reader, search->cells, search->arena))
    return LG_ASIDE_NONE;

  /* Without a header, nothing says that the columns are meant to be of one kind each. */
  if (suspect->n_filled > 1 && search->reader->header == NULL && !lg_cell_starts_note (text))
    return LG_ASIDE_NONE;
  if (suspect->n_filled > 1)
    return is_plainly_a_note (search, record, text) ? LG_ASIDE_NOTE : LG_ASIDE_NOTE_OR_RECORD;
  if (lg_cell_starts_note (text) || (is_unlike && n_words > (search->is_parted ? 1 : 2))
      || (search->is_parted && (n_words >= MIN_SENTENCE_WORDS || section->table_row > 0)))
    return LG_ASIDE_NOTE;
  return search->is_parted || n_words >= MIN_SENTENCE_WORDS || (is_unlike && n_words > 1)
                 || search->notes->len > 0
             ? LG_ASIDE_NOTE_OR_RECORD
             : LG_ASIDE_NONE;
}

static void
add_count (Search *search, const LgSuspect *suspect, guint32 row)
{
  guint32 n_since = search->n_records - search->n_counted;
  gboolean agrees = FALSE;
  LgAside *aside;

  /* A shell counts what looked like notes, too. */
  if (suspect->count == n_since + search->notes->len)
    {
      n_since += search->notes->len;
      search->n_records += search->notes->len;
      g_array_set_size (search->notes, 0);
    }
  agrees = suspect->count == n_since || suspect->count == search->n_records;
  aside = lg_asides_add (search->asides, agrees ? LG_ASIDE_COUNT : LG_ASIDE_WRONG_COUNT,
                         search->place, row);
  aside->text = g_strdup_printf ("%" G_GUINT64_FORMAT, suspect->count);
  aside->reckoned = g_strdup_printf ("%u", n_since);
  search->n_counted = search->n_records;
}

/* A dash or two in each cell also stand for missing values. A shell's rule comes before the
 * records, and is as long as each name. */
static gboolean
is_record_of_dashes (const Search *search)
{
  const LgSampleRow *header = search->reader->header;
  guint32 shortest_rule = search->shape->width > 1 ? 3 : 4;
  gboolean underlines = header != NULL && search->n_records == search->n_counted;

  for (guint column = 0; column < search->reader->width; column++)
    {
      if (search->cells[column].len >= shortest_rule)
        return FALSE;
      underlines =
          underlines && search->cells[column].len == lg_sample_row_get_cell (header, column).len;
    }
  return !underlines;
}

static void
judge_row (Search *search, const LgRecord *record, gboolean is_suspect)
{
  LgSuspect suspect = { LG_ASIDE_NONE };
  Note note = { search->asides->list->len };

  search->is_parted |= record->row > search->last_row + 1 && !search->shape->is_spaced;
  if (is_suspect)
    suspect =
        lg_row_suspect (search->shape, record, search->cells, search->reader->width, search->arena);
  if (suspect.kind == LG_ASIDE_RULE && is_record_of_dashes (search))
    suspect.kind = LG_ASIDE_NONE;
  if (suspect.kind == LG_ASIDE_RULE || suspect.kind == LG_ASIDE_COMMENT)
    lg_asides_add (search->asides, suspect.kind, search->place, record->row);
  else if (suspect.kind == LG_ASIDE_COUNT)
    add_count (search, &suspect, record->row);
  else if (suspect.kind == LG_ASIDE_NOTE
           && (note.kind = judge_note (search, record, &suspect)) != LG_ASIDE_NONE)
    {
      lg_asides_add (search->asides, LG_ASIDE_NONE, search->place, record->row)->text =
          lg_cell_dup_string (search->cells[suspect.first]);
      g_array_append_val (search->notes, note);
    }
  else if (suspect.kind == LG_ASIDE_TOTALS
           && lg_totals_judge (search->totals, &suspect, search->cells,
                               search->has_above ? search->above : NULL, search->place, record->row,
                               search->arena))
    search->is_parted = TRUE;
  else
    add_record (search, record);
  if (suspect.kind == LG_ASIDE_NOTE && note.kind == LG_ASIDE_NONE && search->n_records > 1
      && !lg_reader_has_stored (search->reader, search->cells, search->arena))
    search->lone = (LgAside){ .place = search->place,
                              .row = record->row,
                              .text = lg_cell_dup_string (search->cells[suspect.first]) };
}

/* Notes that are in doubt may begin with a word that by itself would pass for a record. */
static void
doubt_lone_record (Search *search)
{
  const Note *next = search->notes->len > 0 ? &g_array_index (search->notes, Note, 0) : NULL;
  LgAside *lone = &search->lone;

  if (lone->text != NULL && next != NULL && next->kind == LG_ASIDE_NOTE_OR_RECORD
      && lg_asides_get (search->asides, next->aside)->row == lone->row + 1)
    lg_asides_add (search->asides, LG_ASIDE_NOTE_OR_RECORD, lone->place, lone->row)->text =
        g_steal_pointer (&lone->text);
  g_clear_pointer (&lone->text, g_free);
}

static void
end_table (Search *search)
{
  lg_totals_end_table (search->totals, search->arena);
  doubt_lone_record (search);
  for (guint i = 0; i < search->notes->len; i++)
    {
      const Note *note = &g_array_index (search->notes, Note, i);

      lg_asides_get (search->asides, note->aside)->kind = note->kind;
    }
  g_array_set_size (search->notes, 0);
  search->n_records = search->n_counted = 0;
  search->has_above = FALSE;
}

static void
keep_above (Search *search)
{
  LgArena *arena = lg_arena_new ();

  for (guint column = 0; search->has_above && column < search->reader->width; column++)
    if (search->above[column].len > 0)
      search->above[column] =
          lg_arena_copy (arena, search->above[column].text, search->above[column].len);
  g_clear_pointer (&search->above_arena, lg_arena_free);
  search->above_arena = arena;
}

static gboolean
judge_batch (const LgCursor *cursor, guint32 repeated_header_row, gpointer data, GError **error)
{
  Search *search = data;
  const LgBatch *batch = cursor->batch;
  guint suspect = lg_batch_find_suspect (batch, search->shape, TRUE, 0);

  lg_arena_reset (search->arena);
  for (guint row = 0; row < batch->n_rows && search->section < search->sections->len; row++)
    {
      const Section *section = &g_array_index (search->sections, Section, search->section);
      guint32 end = get_records_end (search, section);

      if (suspect < row)
        suspect = lg_batch_find_suspect (batch, search->shape, TRUE, row);
      if (search->place < end)
        {
          lg_batch_get_trimmed_row (batch, row, search->cells);
          judge_row (search, &batch->records[row], row == suspect || search->place + 1 == end);
        }
      search->last_row = batch->records[row].row;
      if (++search->place == section->end)
        {
          end_table (search);
          search->section++;
        }
    }
  keep_above (search);
  return TRUE;
}

/* Whatever else stops a reading also stops the scan, when that comes so far. */
static gboolean
read_input (Search *search, LgLookFunc func, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;

  search->place = search->last_row = 0;
  search->is_read_whole =
      lg_reader_look_through (search->reader, func, search, cancellable, &failure);
  if (search->is_read_whole
      || !(g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED)
           || g_error_matches (failure, LG_READ_ERROR, LG_READ_ERROR_SETTING)))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static LgAsides *
judge_rows (Search *search, LgDoubt *doubt, GCancellable *cancellable, GError **error)
{
  g_autoptr (LgAsides) asides = lg_asides_new ();
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (LgTotals) totals = NULL;

  for (guint column = 0; column < search->reader->width; column++)
    if (search->has_figures[column])
      g_array_append_val (columns, column);
  search->asides = asides;
  search->totals = totals = lg_totals_new (search->reader, asides, columns, *doubt);
  search->section = 0;
  if (search->has_suspects && !read_input (search, judge_batch, cancellable, error))
    return NULL;
  *doubt = lg_totals_get_lesson (totals);
  return g_steal_pointer (&asides);
}

static guint
count_asides (const LgAsides *asides, LgAsideKind kind)
{
  guint count = 0;

  for (guint i = 0; i < asides->list->len; i++)
    count += lg_asides_get (asides, i)->kind == kind;
  return count;
}

/* A fix may settle a row of totals, but never makes one wrong, or a record. Takes @as_sent. */
static LgAsides *
judge_as_fixed (Search *search, LgAsides *as_sent, LgDoubt doubt, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (LgAsides) sent = as_sent;
  g_autoptr (LgAsides) fixed = NULL;
  guint n_wrong = count_asides (sent, LG_ASIDE_WRONG_TOTALS), n_still_wrong;

  if (n_wrong == 0)
    return g_steal_pointer (&sent);
  search->sums_as_fixed = TRUE;
  if ((fixed = judge_rows (search, &doubt, cancellable, error)) == NULL)
    return NULL;
  n_still_wrong = count_asides (fixed, LG_ASIDE_WRONG_TOTALS);
  return n_still_wrong <= n_wrong
                 && count_asides (fixed, LG_ASIDE_TOTALS) + n_still_wrong
                        == count_asides (sent, LG_ASIDE_TOTALS) + n_wrong
             ? g_steal_pointer (&fixed)
             : g_steal_pointer (&sent);
}

static void
add_section_ends (const Search *search, LgAsides *asides)
{
  for (guint i = 0; i < search->sections->len; i++)
    {
      const Section *section = &g_array_index (search->sections, Section, i);
      guint32 end = get_records_end (search, section);

      if (end < section->table_end)
        lg_asides_add (asides, LG_ASIDE_FOOTER, end, 0)->n_places = section->table_end - end;
      if (section->table_end < section->end)
        lg_asides_add (asides, LG_ASIDE_TABLE, section->table_end, section->table_row)->n_places =
            section->end - section->table_end;
    }
}

static void
search_clear (Search *search)
{
  lg_arena_free (search->arena);
  g_clear_pointer (&search->above_arena, lg_arena_free);
  g_free (search->cells);
  g_free (search->above);
  g_free (search->lone.text);
  g_free (search->has_figures);
  g_array_unref (search->sections);
  g_array_unref (search->block);
  g_array_unref (search->notes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

LgAsides *
lg_reader_find_asides (LgReader *reader, GCancellable *cancellable, GError **error)
{
  g_auto (Search) search = { .reader = reader,
                             .shape = reader->shape,
                             .arena = lg_arena_new (),
                             .cells = g_new0 (LgCell, reader->width + 1),
                             .above = g_new0 (LgCell, reader->width + 1),
                             .has_figures = g_new0 (guint8, reader->width + 1),
                             .sections = g_array_new (FALSE, FALSE, sizeof (Section)),
                             .open = { 0, NO_PLACE },
                             .block = lg_sample_new (),
                             .block_place = NO_PLACE,
                             .notes = g_array_new (FALSE, FALSE, sizeof (Note)) };
  LgDoubt doubt = LG_DOUBT_BY_SUM, lesson;
  LgAsides *asides;

  if (!read_input (&search, survey_batch, cancellable, error)
      || (search.is_read_whole && !check_table_ends_once (&search, error)))
    return NULL;
  end_section (&search);
  asides = judge_rows (&search, &doubt, cancellable, error);
  lesson = doubt;
  if (asides != NULL && doubt != LG_DOUBT_BY_SUM)
    {
      lg_asides_free (asides);
      asides = judge_rows (&search, &doubt, cancellable, error);
    }
  if (asides != NULL && reader->fix != NULL)
    asides = judge_as_fixed (&search, asides, lesson, cancellable, error);
  if (asides == NULL)
    return NULL;
  add_section_ends (&search, asides);
  asides->doubtful_header_row = search.doubtful_header_row;
  lg_asides_seal (asides);
  return asides;
}
