/* The list of an input's asides: taking them out of batches, and saying so. */
#include "read/lg-asides-private.h"

#include <glib/gi18n-lib.h>

#define MAX_QUOTED_LENGTH 60

static void
aside_clear (gpointer data)
{
  g_free (((LgAside *) data)->text);
  g_free (((LgAside *) data)->reckoned);
}

LgAsides *
lg_asides_new (void)
{
  LgAsides *asides = g_new0 (LgAsides, 1);

  asides->list = g_array_new (FALSE, FALSE, sizeof (LgAside));
  g_array_set_clear_func (asides->list, aside_clear);
  return asides;
}

void
lg_asides_free (LgAsides *asides)
{
  g_array_unref (asides->list);
  g_free (asides);
}

LgAside *
lg_asides_add (LgAsides *asides, LgAsideKind kind, guint32 place, guint32 row)
{
  LgAside aside = { .kind = kind, .place = place, .n_places = 1, .row = row, .column = -1 };

  g_array_append_val (asides->list, aside);
  return lg_asides_get (asides, asides->list->len - 1);
}

static gboolean
is_dropped (const LgAside *aside)
{
  return aside->kind != LG_ASIDE_NONE && aside->kind < LG_ASIDE_WRONG_COUNT;
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return (((const LgAside *) a)->place > ((const LgAside *) b)->place)
         - (((const LgAside *) a)->place < ((const LgAside *) b)->place);
}

void
lg_asides_seal (LgAsides *asides)
{
  g_array_sort (asides->list, compare_places);
  for (guint i = 0; i < asides->list->len; i++)
    {
      LgAside *aside = lg_asides_get (asides, i);

      aside->index = aside->place - asides->n_dropped;
      asides->n_dropped += is_dropped (aside) ? aside->n_places : 0;
    }
}

/* Returns: the first that ends after this place, or with @by_index after this record. */
static guint
find_aside (const LgAsides *asides, guint32 wanted, gboolean by_index)
{
  guint low = 0, high = asides->list->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      const LgAside *aside = lg_asides_get (asides, middle);

      if ((by_index ? aside->index + !is_dropped (aside) : aside->place + aside->n_places)
          <= wanted)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static char *
dup_quotable (const char *text)
{
  g_autofree char *start = NULL;

  if (g_utf8_strlen (text, -1) <= MAX_QUOTED_LENGTH)
    return g_strdelimit (g_strdup (text), "\r\n", ' ');
  start = g_utf8_substring (text, 0, MAX_QUOTED_LENGTH);
  return g_strdelimit (g_strconcat (start, "…", NULL), "\r\n", ' ');
}

static void
judge_footer_row (const LgReader *reader, const LgBatch *batch, guint row, GArray *footer)
{
  const LgShape *shape = reader->shape;
  LgCell *cells = lg_arena_array (batch->arena, LgCell, batch->n_columns);
  g_autoptr (GString) text = g_string_new (NULL);
  LgDroppedRecord dropped = { batch->records[row].row };
  LgSuspect suspect;
  LgLikeness likeness;

  lg_batch_get_trimmed_row (batch, row, cells);
  suspect = lg_row_suspect (shape, &batch->records[row], cells, batch->n_columns, batch->arena);
  likeness = lg_shape_compare (shape, cells, batch->n_columns);
  if ((batch->records[row].flags & LG_RECORD_BROKEN) || likeness.n_unlike > likeness.n_alike
      || (suspect.kind != LG_ASIDE_NONE
          && (suspect.kind != LG_ASIDE_TOTALS || (suspect.is_bare && !suspect.has_lead)))
      || (2 * suspect.n_filled <= shape->n_usual && likeness.n_alike == 0))
    return;
  for (guint column = 0; column < batch->n_columns; column++)
    if (cells[column].len > 0)
      g_string_append_len (g_string_append (text, text->len > 0 ? ", " : ""), cells[column].text,
                           cells[column].len);
  dropped.text = dup_quotable (text->str);
  g_array_append_val (footer, dropped);
}

void
lg_asides_sift (const LgAsides *asides, const LgReader *reader, LgBatch *batch, guint32 place,
                GArray *footer)
{
  guint n_kept = 0, row = 0;

  for (guint i = find_aside (asides, place, FALSE);
       i < asides->list->len && lg_asides_get (asides, i)->place < place + batch->n_rows; i++)
    {
      const LgAside *aside = lg_asides_get (asides, i);
      guint start = MAX (aside->place, place) - place;
      guint end = MIN (aside->place + aside->n_places - place, batch->n_rows);

      if (aside->kind == LG_ASIDE_NOTE_OR_RECORD)
        batch->records[start].flags = LG_RECORD_MISSING_CELLS;
      else if (aside->kind >= LG_ASIDE_WRONG_COUNT)
        batch->records[start].flags = LG_RECORD_LABELLED_TOTAL;
      if (!is_dropped (aside))
        continue;
      for (guint r = start; r < end && aside->kind == LG_ASIDE_FOOTER && footer != NULL; r++)
        judge_footer_row (reader, batch, r, footer);
      lg_batch_move_rows (batch, n_kept, row, start - row);
      n_kept += start - row;
      row = end;
    }
  lg_batch_move_rows (batch, n_kept, row, batch->n_rows - row);
  batch->n_rows = n_kept + batch->n_rows - row;
}

static const char *
get_header (const LgReader *reader, int column)
{
  for (guint i = 0; i < reader->layout.n_columns; i++)
    if ((int) (reader->kept != NULL ? reader->kept[i] : i) == column)
      return reader->layout.headers[i];
  return "";
}

static char *
dup_note (const LgReader *reader, const LgAside *first, const LgAside *last, guint count)
{
  g_autofree char *text = dup_quotable (first->text != NULL ? first->text : "");

  switch (first->kind)
    {
    case LG_ASIDE_RULE:
      return g_strdup_printf (ngettext ("%u row only draws a line, and was skipped: row %u.",
                                        "%u rows only draw a line, and were skipped; the first is "
                                        "row %u.",
                                        count),
                              count, first->row);
    case LG_ASIDE_COMMENT:
      return g_strdup_printf (ngettext ("%u comment was skipped: row %u.",
                                        "%u comments were skipped; the first is row %u.", count),
                              count, first->row);
    case LG_ASIDE_NOTE:
      return g_strdup_printf (ngettext ("%u note below the table was skipped: row %u, “%s”.",
                                        "%u notes below the table were skipped; the first is row "
                                        "%u, “%s”.",
                                        count),
                              count, first->row, text);
    case LG_ASIDE_COUNT:
      return g_strdup_printf (_ ("The count of rows in row %u agrees (%s), and was skipped."),
                              last->row, last->text);
    case LG_ASIDE_TOTALS:
      return g_strdup_printf (
          ngettext ("%u row of totals agrees with the rows that it sums, and was skipped: row %u, "
                    "where “%s” is %s.",
                    "%u rows of totals agree with the rows that they sum, and were skipped; the "
                    "last is row %u, where “%s” is %s.",
                    count),
          count, last->row, get_header (reader, last->column), last->text);
    case LG_ASIDE_TABLE:
      return g_strdup_printf (_ ("Another table begins in row %u, and was not read. To read it, "
                                 "set “header_row” to %u."),
                              first->row, first->row);
    default:
      return NULL;
    }
}

void
lg_asides_append_notes (const LgAsides *asides, const LgReader *reader, GString *notes)
{
  for (LgAsideKind kind = LG_ASIDE_RULE; kind <= LG_ASIDE_TABLE; kind++)
    {
      const LgAside *first = NULL, *last = NULL;
      g_autofree char *note = NULL;
      guint count = 0;

      for (guint i = 0; i < asides->list->len; i++)
        if (lg_asides_get (asides, i)->kind == kind)
          {
            last = lg_asides_get (asides, i);
            first = count++ == 0 ? last : first;
          }
      if (count > 0 && (note = dup_note (reader, first, last, count)) != NULL)
        g_string_append_printf (notes, " %s", note);
    }
  if (asides->doubtful_header_row > 0)
    g_string_append_printf (
        g_string_append_c (notes, ' '),
        _ ("Row %u was read as data, but may be the header of another table. If so, set "
           "“footer_rows” to leave that table out."),
        asides->doubtful_header_row);
}

char *
lg_asides_dup_message (const LgAsides *asides, const LgReader *reader, guint32 index)
{
  guint found = find_aside (asides, index, TRUE);
  const LgAside *aside = found < asides->list->len ? lg_asides_get (asides, found) : NULL;
  g_autofree char *text = NULL;

  if (aside == NULL || aside->index != index || aside->kind < LG_ASIDE_WRONG_COUNT)
    return NULL;
  text = dup_quotable (aside->text != NULL ? aside->text : "");
  if (aside->kind == LG_ASIDE_NOTE_OR_RECORD)
    return g_strdup_printf (
        _ ("“%s” may be a note below the table, or a row of data that lacks its other cells. Set "
           "“footer_rows” if it is a note; otherwise fill in the row."),
        text);
  if (aside->kind == LG_ASIDE_WRONG_COUNT)
    return g_strdup_printf (
        _ ("This line counts the rows as %s, but the file has %s. Rows may have "
           "been lost or added: export them again, or set “footer_rows”."),
        text, aside->reckoned);
  if (aside->column < 0)
    return NULL;
  return g_strdup_printf (_ ("This row of totals gives “%s” as %s, but the rows add up to %s. Look "
                             "for rows that are missing or wrong. If they are right, remove this "
                             "row, or set “footer_rows”."),
                          get_header (reader, aside->column), text, aside->reckoned);
}
