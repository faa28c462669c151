/* The names and words of oddities. */
#include "exchange/suggest/inspect/lg-study-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "value/types/lg-figures.h"

static const struct
{
  const char *name;
  const char *label;
} kinds[LG_N_ODDITY_KINDS] = {
  [LG_ODDITY_NO_MOMENT] = { "lost_dates", N_ ("Lost dates or times") },
  [LG_ODDITY_SCIENTIFIC] = { "scientific", N_ ("Codes turned into numbers") },
  [LG_ODDITY_LOST_ZEROS] = { "lost_zeros", N_ ("Lost zeros") },
  [LG_ODDITY_BROKEN_ROWS] = { "broken_rows", N_ ("Broken rows") },
  [LG_ODDITY_REPEATED_ROWS] = { "repeated_rows", N_ ("Repeated rows") },
  [LG_ODDITY_GARBLED] = { "garbled", N_ ("Garbled text") },
  [LG_ODDITY_MISFIT] = { "other_type", N_ ("Values of another type") },
  [LG_ODDITY_FAR] = { "far_values", N_ ("Far from the rest") },
  [LG_ODDITY_CUT] = { "cut_text", N_ ("Text cut short") },
  [LG_ODDITY_JUNK_ROWS] = { "junk_rows", N_ ("Totals and notes") },
  [LG_ODDITY_NEAR_COPY] = { "near_copies", N_ ("Likely typos") },
  [LG_ODDITY_BLANKS] = { "blanks", N_ ("A few blanks") },
  [LG_ODDITY_PLACEHOLDERS] = { "placeholders", N_ ("Placeholders") },
  [LG_ODDITY_VARIANTS] = { "variants", N_ ("Several spellings") },
  [LG_ODDITY_ONE_MOMENT] = { "one_date", N_ ("One date or time throughout") },
};

const char *
lg_oddity_kind_get_name (LgOddityKind kind)
{
  return kinds[kind].name;
}

const char *
lg_oddity_kind_get_label (LgOddityKind kind)
{
  return _ (kinds[kind].label);
}

LgOddity *
lg_oddity_new (LgOddityKind kind, int column)
{
  LgOddity *oddity = g_new (LgOddity, 1);

  *oddity = (LgOddity){ kind,
                        column,
                        .examples = g_ptr_array_new_with_free_func (g_free),
                        .also_in = g_array_new (FALSE, FALSE, sizeof (int)),
                        .rows = g_array_new (FALSE, FALSE, sizeof (guint32)),
                        .origins = g_array_new (FALSE, FALSE, sizeof (guint32)) };
  return oddity;
}

void
lg_oddity_free (LgOddity *oddity)
{
  g_free (oddity->message);
  g_ptr_array_unref (oddity->examples);
  g_array_unref (oddity->also_in);
  g_array_unref (oddity->rows);
  g_array_unref (oddity->origins);
  g_free (oddity);
}

/* Many rows make an oddity more telling than its kind alone does, unless that is a harmless one. */
static double
get_rank (const LgOddity *oddity)
{
  if (oddity->kind == LG_ODDITY_NO_MOMENT)
    return -INFINITY;
  if (oddity->kind == LG_ODDITY_ONE_MOMENT)
    return INFINITY;
  return oddity->kind
         - (oddity->kind < LG_ODDITY_PLACEHOLDERS ? 1.5 : 0.5) * MIN (log2 (oddity->count), 7);
}

static int
compare_oddities (gconstpointer a, gconstpointer b)
{
  const LgOddity *left = *(const LgOddity *const *) a, *right = *(const LgOddity *const *) b;

  if (get_rank (left) != get_rank (right))
    return get_rank (left) < get_rank (right) ? -1 : 1;
  if (left->kind != right->kind)
    return left->kind < right->kind ? -1 : 1;
  if (left->count != right->count)
    return left->count > right->count ? -1 : 1;
  return left->column - right->column;
}

static gboolean
have_same_blanks (const LgOddity *a, const LgOddity *b)
{
  return a->kind == LG_ODDITY_BLANKS && b->kind == a->kind && a->count == b->count
         && a->fingerprint == b->fingerprint;
}

void
lg_oddities_rank (GPtrArray *oddities)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_int64_hash, g_int64_equal);

  g_ptr_array_sort (oddities, compare_oddities);
  for (guint i = 0; i < oddities->len; i++)
    {
      LgOddity *oddity = oddities->pdata[i];
      LgOddity *first = g_hash_table_lookup (firsts, &oddity->fingerprint);

      if (first != NULL && have_same_blanks (first, oddity))
        {
          g_array_append_val (first->also_in, oddity->column);
          g_ptr_array_remove_index (oddities, i--);
        }
      else if (oddity->kind == LG_ODDITY_BLANKS)
        g_hash_table_replace (firsts, &oddity->fingerprint, oddity);
    }
}

static char *
word_rows (LgOddityKind kind, guint32 n, const char *count, const char *examples)
{
  if (kind == LG_ODDITY_REPEATED_ROWS)
    return g_strdup_printf (ngettext ("%s row repeats an earlier one in every cell.",
                                      "%s rows repeat an earlier one in every cell.", n),
                            count);
  if (kind == LG_ODDITY_BROKEN_ROWS)
    return g_strdup_printf (ngettext ("%s row has too many or too few cells, or cannot be read.",
                                      "%s rows have too many or too few cells, or cannot be read.",
                                      n),
                            count);
  return g_strdup_printf (ngettext ("%s row looks like a total or a note, not data: %s.",
                                    "%s rows look like totals or notes, not data: %s.", n),
                          count, examples);
}

/* Returns: (transfer full): the lowest or highest value that is not far. */
static char *
dup_usual_end (const LgStudy *study, guint side)
{
  if (isinf (study->fences[side]))
    return g_strdup (side == 0 ? study->column->min : study->column->max);
  return lg_study_dup_measure (study, study->fences[side]);
}

static char *
word_far (const LgStudy *study, guint32 n, const char *count, const char *examples)
{
  g_autofree char *low = dup_usual_end (study, 0);
  g_autofree char *high = dup_usual_end (study, 1);

  return g_strdup_printf (
      ngettext ("“%s” is far from the rest in %s row: %s. The rest run from %s to %s.",
                "“%s” is far from the rest in %s rows: %s. The rest run from %s to %s.", n),
      study->column->name, count, examples, low, high);
}

static char *
word_cells (const LgStudy *study, LgOddityKind kind, guint32 n, const char *count,
            const char *examples)
{
  const char *name = study->column->name;

  switch (kind)
    {
    case LG_ODDITY_NO_MOMENT:
      return g_strdup_printf (
          _ ("“%s” is %s in all %s rows that have it. Were the real values lost in the export?"),
          name, examples, count);
    case LG_ODDITY_ONE_MOMENT:
      return g_strdup_printf (_ ("“%s” is %s in all %s rows that have it."), name, examples, count);
    case LG_ODDITY_SCIENTIFIC:
      return g_strdup_printf (
          ngettext (
              "“%s” has lost digits in %s row: %s. Did a spreadsheet take the code for a number?",
              "“%s” has lost digits in %s rows: %s. Did a spreadsheet take the codes for numbers?",
              n),
          name, count, examples);
    case LG_ODDITY_LOST_ZEROS:
      return g_strdup_printf (ngettext ("“%s” is too short in %s row: %s. The others have %u "
                                        "digits. Were leading zeros dropped?",
                                        "“%s” is too short in %s rows: %s. The others have %u "
                                        "digits. Were leading zeros dropped?",
                                        n),
                              name, count, examples, study->habits->code_width);
    case LG_ODDITY_GARBLED:
      return g_strdup_printf (
          ngettext ("“%s” is garbled in %s row: %s. Was it once read in the wrong encoding?",
                    "“%s” is garbled in %s rows: %s. Was it once read in the wrong encoding?", n),
          name, count, examples);
    case LG_ODDITY_MISFIT:
      return g_strdup_printf (
          ngettext ("“%s” does not fit its type in %s row: %s. The others are of the type “%s”.",
                    "“%s” does not fit its type in %s rows: %s. The others are of the type “%s”.",
                    n),
          name, count, examples, lg_type_get_label (study->column->type));
    case LG_ODDITY_FAR:
      return word_far (study, n, count, examples);
    case LG_ODDITY_CUT:
      return g_strdup_printf (_ ("“%s” seems cut off after %u characters in %s rows: %s."), name,
                              study->cut_length, count, examples);
    case LG_ODDITY_NEAR_COPY:
      return g_strdup_printf (
          ngettext ("“%s” seems mistyped in %s row: %s.", "“%s” seems mistyped in %s rows: %s.", n),
          name, count, examples);
    case LG_ODDITY_BLANKS:
      return g_strdup_printf (ngettext ("“%s” is empty in %s row, and filled in all the others.",
                                        "“%s” is empty in %s rows, and filled in all the others.",
                                        n),
                              name, count);
    case LG_ODDITY_PLACEHOLDERS:
      return g_strdup_printf (ngettext ("“%s” has a placeholder instead of a value in %s row: %s.",
                                        "“%s” has a placeholder instead of a value in %s rows: %s.",
                                        n),
                              name, count, examples);
    default:
      return g_strdup_printf (ngettext ("“%s” is spelled another way in %s row: %s.",
                                        "“%s” is spelled another way in %s rows: %s.", n),
                              name, count, examples);
    }
}

void
lg_oddity_word (LgOddity *oddity, const LgStudy *study)
{
  g_autofree char *count = lg_count_format_fixed (oddity->count);
  g_autoptr (GString) examples = g_string_new (NULL);

  for (guint i = 0; i < oddity->examples->len; i++)
    g_string_append_printf (examples, "%s%s", i > 0 ? ", " : "",
                            (const char *) oddity->examples->pdata[i]);
  if (study != NULL && oddity->also_in->len > 0)
    oddity->message = g_strdup_printf (ngettext ("“%s” and %u other column are empty together in "
                                                 "%s of the rows, and filled in all the others.",
                                                 "“%s” and %u other columns are empty together in "
                                                 "%s of the rows, and filled in all the others.",
                                                 oddity->also_in->len),
                                       study->column->name, oddity->also_in->len, count);
  else
    oddity->message = study != NULL
                          ? word_cells (study, oddity->kind, oddity->count, count, examples->str)
                          : word_rows (oddity->kind, oddity->count, count, examples->str);
}

char *
lg_inspection_dup_verdict (const LgInspection *inspection)
{
  guint32 n_rows = inspection->profile->n_rows + inspection->profile->n_broken;
  guint n_oddities = inspection->oddities->len;
  g_autofree char *all = lg_count_format_fixed (n_rows);
  g_autofree char *odd = lg_count_format_fixed (inspection->n_odd_rows);

  if (n_oddities == 0)
    return g_strdup_printf (ngettext ("Nothing odd in %s row", "Nothing odd in %s rows", n_rows),
                            all);
  return g_strdup_printf (
      ngettext ("%u oddity, in %s of %s rows", "%u oddities, in %s of %s rows", n_oddities),
      n_oddities, odd, all);
}
