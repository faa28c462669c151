/* Text that has come to harm: garbled, cut at one length, or a code that a spreadsheet took for a
 * number. */
#include "exchange/suggest/inspect/lg-study-private.h"

#include "value/lg-cell-traits.h"

#define MIN_CODE_WIDTH 3u
#define MAX_CODE_WIDTH 20u
#define MIN_CUT_LENGTH 8u
#define MIN_CUT_TEXTS 5u

/* How many of the lengths below the longest show what is to be expected of that. */
#define N_NEIGHBOURS 4u

static gboolean
is_digits (LgCell cell)
{
  for (guint32 i = 0; i < cell.len; i++)
    if (!g_ascii_isdigit (cell.text[i]))
      return FALSE;
  return TRUE;
}

/* Codes have one width if most do, and all that still have their zeros. If none has, only the
 * header tells codes from numbers that count up. */
static guint
find_code_width (const LgStudy *study)
{
  guint32 of_width[MAX_CODE_WIDTH + 1] = { 0 }, with_zero[MAX_CODE_WIDTH + 1] = { 0 };
  guint32 n_all = 0, n_codes = 0, n_zeros = 0, n_shorter = 0;
  guint width = 0;

  for (guint32 id = 0; id < study->counts->len; id++)
    {
      LgCell text = lg_key_set_get (study->texts, id);
      guint32 count = lg_study_get_count (study, id);

      n_all += lg_cell_is_scientific (text) ? 0 : count;
      if (text.len > MAX_CODE_WIDTH || !is_digits (text))
        continue;
      n_codes += count;
      of_width[text.len] += count;
      with_zero[text.len] += text.text[0] == '0' ? count : 0;
    }
  for (guint i = 1; i <= MAX_CODE_WIDTH; i++)
    {
      width = of_width[i] >= of_width[width] && of_width[i] > 0 ? i : width;
      n_zeros += with_zero[i];
    }
  for (guint i = 1; i < width; i++)
    n_shorter += of_width[i];
  if (width < MIN_CODE_WIDTH || n_shorter == 0 || n_codes < 0.95 * n_all
      || n_shorter + of_width[width] < 0.99 * n_codes || n_zeros > with_zero[width])
    return 0;
  if (n_zeros > 0)
    return width;
  return n_codes >= LG_ENOUGH_VALUES && width > MIN_CODE_WIDTH && of_width[width] >= 0.7 * n_codes
                 && (study->column->n_distinct < study->column->n_values
                     || !(study->column->hints & LG_HINT_KEY) || of_width[width] >= 0.95 * n_codes)
             ? width
             : 0;
}

static LgCell
get_last_word (LgCell text)
{
  guint32 start = text.len;

  while (start > 0
         && (g_ascii_isalnum (text.text[start - 1]) || (guchar) text.text[start - 1] >= 0x80))
    start--;
  return (LgCell){ text.text + start, text.len - start, 0 };
}

/* Texts that are merely the longest end as the shorter ones do, or in a number. */
static gboolean
end_in_fragments (const LgStudy *study, guint length)
{
  g_autoptr (LgKeySet) endings = lg_key_set_new (0);
  guint32 n_longest = 0, n_fragments = 0;

  for (guint32 id = 0; id < study->counts->len; id++)
    if (lg_cell_count_characters (lg_key_set_get (study->texts, id)) + 1 < length)
      lg_key_set_add (endings, get_last_word (lg_key_set_get (study->texts, id)));
  for (guint32 id = 0; id < study->counts->len; id++)
    {
      LgCell text = lg_key_set_get (study->texts, id);
      LgCell word = get_last_word (text);

      if (lg_cell_count_characters (text) != length)
        continue;
      n_longest++;
      n_fragments += word.len > 0 && !g_ascii_isdigit (text.text[text.len - 1])
                     && lg_key_set_find (endings, word) == LG_NO_ID;
    }
  return 2 * n_fragments > n_longest;
}

/* Lengths thin out towards the longest, unless all that were longer have piled up there. */
static guint
find_cut_length (const LgStudy *study)
{
  g_autoptr (GArray) lengths = g_array_new (FALSE, TRUE, sizeof (guint32));
  guint32 n_near = 0, n_longest, n_lengths = 0;
  guint longest;

  for (guint32 id = 0; id < study->counts->len; id++)
    {
      guint length = lg_cell_count_characters (lg_key_set_get (study->texts, id));

      g_array_set_size (lengths, MAX (lengths->len, length + 1));
      n_lengths += g_array_index (lengths, guint32, length)++ == 0;
    }
  if (lengths->len <= MIN_CUT_LENGTH || n_lengths <= N_NEIGHBOURS || study->column->n_shaped > 0)
    return 0;
  longest = lengths->len - 1;
  n_longest = g_array_index (lengths, guint32, longest);
  for (guint length = longest - N_NEIGHBOURS; length < longest; length++)
    n_near += g_array_index (lengths, guint32, length);
  return n_longest >= MIN_CUT_TEXTS + 2.5 * n_near / N_NEIGHBOURS
                 && end_in_fragments (study, longest)
             ? longest
             : 0;
}

LgOddityKind
lg_study_judge_text (const LgStudy *study, LgCell cell)
{
  guint32 id;

  if (lg_cell_is_scientific (cell))
    return LG_ODDITY_SCIENTIFIC;
  if (cell.len < study->habits->code_width && is_digits (cell))
    return LG_ODDITY_LOST_ZEROS;
  if (lg_cell_is_garbled (cell))
    return LG_ODDITY_GARBLED;
  if (study->cut_length > 0 && cell.len >= study->cut_length
      && lg_cell_count_characters (cell) == study->cut_length)
    return LG_ODDITY_CUT;
  id = study->text_marks != NULL ? lg_key_set_find (study->texts, cell) : LG_NO_ID;
  return id != LG_NO_ID ? study->text_marks[id] : LG_ODDITY_NONE;
}

static int
compare_labels (gconstpointer a, gconstpointer b)
{
  return strcmp (((const LgFrequency *) a)->label, ((const LgFrequency *) b)->label);
}

static GArray *
list_usual_values (const LgStudy *study)
{
  g_autoptr (GArray) values = lg_frequencies_new ();

  for (guint32 id = 0; id < study->counts->len; id++)
    {
      LgCell text = lg_key_set_get (study->texts, id);
      LgFrequency tally = { .count = lg_study_get_count (study, id) };

      if (lg_study_judge_text (study, text) != LG_ODDITY_NONE)
        continue;
      if (values->len == LG_MAX_USUAL_VALUES || text.len > LG_FREQUENT_MAX_SIZE)
        return NULL;
      tally.label = lg_cell_dup_string (text);
      g_array_append_val (values, tally);
    }
  g_array_sort (values, compare_labels);
  return g_steal_pointer (&values);
}

void
lg_study_find_odd_texts (LgStudy *study)
{
  study->habits->code_width = find_code_width (study);
  study->cut_length = find_cut_length (study);
  lg_study_find_odd_spellings (study);
  if (!study->has_more_texts)
    study->habits->values = list_usual_values (study);
}
