/* Values that are probably another one: in other case or punctuation, or with a slip of one key. */
#include "exchange/suggest/inspect/lg-study-private.h"

#include "value/lg-cell-traits.h"
#include "value/lg-variants.h"

/* A spelling must come this often before others count as its variants. */
#define MIN_NORM_COUNT 3u

/* A near-copy is this many times rarer than its value, or a single one among half as many. */
#define RARITY 10u

/* Each rare value is held against so many of the commonest. */
#define MAX_NORMS 200u
#define MAX_RARE_TEXTS 20000u

/* Shorter words that differ in a letter are different words, as in Class A and Class B. */
#define MIN_WORD_SIZE 4u

/* Among many rare values, as first names are, only long ones are not alike by chance. */
#define MIN_SIZE_AMONG_MANY 12u

static void
mark_text (LgStudy *study, guint32 id, LgOddityKind kind, guint32 norm)
{
  if (study->text_marks == NULL)
    {
      study->text_marks = g_new0 (guint8, study->counts->len);
      study->text_norms = g_new0 (guint32, study->counts->len);
    }
  study->text_marks[id] = kind;
  study->text_norms[id] = norm;
}

static gboolean
is_marked (const LgStudy *study, guint32 id)
{
  return study->text_marks != NULL && study->text_marks[id] != LG_ODDITY_NONE;
}

/* Folds @text, but keeps the marks that have a meaning, as in A+, A-, <5 and C#. */
static LgCell
fold (LgCell text, const char *gap, GString *folded)
{
  lg_variant_fold (text, gap, folded);
  if (folded->len == 0)
    g_string_append_len (folded, text.text, text.len);
  for (guint32 i = 0; i < text.len; i++)
    if (strchr ("+#<>=%*$", text.text[i]) != NULL
        || (text.text[i] == '-' && (i == 0 || i == text.len - 1)))
      g_string_append_c (folded, text.text[i]);
  return (LgCell){ folded->str, folded->len, 0 };
}

static void
find_variants (LgStudy *study)
{
  guint32 n_texts = study->counts->len;
  g_autoptr (LgKeySet) groups = lg_key_set_new (n_texts);
  g_autoptr (GString) folded = g_string_new (NULL);
  g_autofree guint32 *group_of = g_new (guint32, n_texts);
  g_autofree guint32 *norms = g_new (guint32, n_texts);

  for (guint32 id = 0; id < n_texts; id++)
    {
      guint32 n_groups = lg_key_set_get_size (groups);
      guint32 group = lg_key_set_add (groups, fold (lg_key_set_get (study->texts, id), "", folded));

      group_of[id] = group;
      if (group == n_groups
          || lg_study_get_count (study, id) > lg_study_get_count (study, norms[group]))
        norms[group] = id;
    }
  for (guint32 id = 0; id < n_texts; id++)
    {
      guint32 norm = norms[group_of[id]];
      LgCell text = lg_key_set_get (study->texts, id);
      guint32 needed = text.len <= 2 ? RARITY / 2 * lg_study_get_count (study, id) : 0;

      /* Short ones, such as the units m and M, can differ on purpose. */
      if (norm != id && lg_study_get_count (study, norm) >= MAX (needed, MIN_NORM_COUNT)
          && !lg_variant_numbers_differ (text, lg_key_set_get (study->texts, norm)))
        mark_text (study, id, LG_ODDITY_VARIANTS, norm);
    }
}

/* Both are folded, with spaces between their words. */
static gboolean
is_slip (LgCell rare, LgCell norm)
{
  guint32 at = 0, start, end;

  if (rare.len > norm.len + 2 || norm.len > rare.len + 2 || lg_variant_distance (rare, norm, 1) != 1
      || lg_variant_numbers_differ (rare, norm))
    return FALSE;
  while (at < MIN (rare.len, norm.len) && rare.text[at] == norm.text[at])
    at++;
  for (start = at; start > 0 && norm.text[start - 1] != ' ';)
    start--;
  for (end = at; end < norm.len && norm.text[end] != ' ';)
    end++;

  /* Another first letter makes another word, as in Gambia and Zambia. */
  if (at == start && rare.len == norm.len && at + 1 < norm.len
      && rare.text[at + 1] == norm.text[at + 1])
    return FALSE;
  return end - start >= MIN_WORD_SIZE;
}

static int
compare_counts (gconstpointer a, gconstpointer b, gpointer study)
{
  guint32 left = lg_study_get_count (study, *(const guint32 *) a);
  guint32 right = lg_study_get_count (study, *(const guint32 *) b);

  return (left < right) - (left > right);
}

/* Returns: (element-type guint32): the values that are common enough to be copied, in order. */
static GArray *
list_norms (const LgStudy *study, guint32 *n_cells)
{
  GArray *norms = g_array_new (FALSE, FALSE, sizeof (guint32));

  *n_cells = 0;
  for (guint32 id = 0; id < study->counts->len; id++)
    {
      LgCell text = lg_key_set_get (study->texts, id);

      if (lg_study_get_count (study, id) < RARITY / 2 || is_marked (study, id))
        continue;
      *n_cells += lg_study_get_count (study, id);

      /* Short codes in capitals are all alike. */
      if (text.len > MIN_WORD_SIZE || !lg_cell_is_upper_case (text))
        g_array_append_val (norms, id);
    }
  g_array_sort_with_data (norms, compare_counts, (gpointer) study);
  return g_array_set_size (norms, MIN (norms->len, MAX_NORMS));
}

static void
find_near_copies (LgStudy *study)
{
  guint32 n_common;
  g_autoptr (GArray) norms = list_norms (study, &n_common);
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GString) folded = g_string_new (NULL);
  LgCell *folded_norms = lg_arena_array (arena, LgCell, norms->len + 1);
  guint32 min_size = n_common >= 0.85 * study->habits->n_filled ? 0 : MIN_SIZE_AMONG_MANY;

  for (guint i = 0; i < norms->len; i++)
    {
      fold (lg_key_set_get (study->texts, g_array_index (norms, guint32, i)), " ", folded);
      folded_norms[i] = lg_arena_copy (arena, folded->str, folded->len);
    }
  for (guint32 id = 0; id < MIN (study->counts->len, MAX_RARE_TEXTS) && norms->len > 0; id++)
    {
      guint32 count = lg_study_get_count (study, id);
      guint64 needed = count == 1 ? RARITY / 2 : (guint64) RARITY * count;
      LgCell rare = fold (lg_key_set_get (study->texts, id), " ", folded);

      for (guint i = 0; i < norms->len && !is_marked (study, id) && rare.len >= min_size; i++)
        {
          guint32 norm = g_array_index (norms, guint32, i);

          if (lg_study_get_count (study, norm) < needed)
            break;
          if (is_slip (rare, folded_norms[i]))
            mark_text (study, id, LG_ODDITY_NEAR_COPY, norm);
        }
    }
}

void
lg_study_find_odd_spellings (LgStudy *study)
{
  /* Where values hardly repeat, two that are alike are two things. */
  if (study->column->n_distinct > 0.9 * study->column->n_values)
    return;
  find_variants (study);
  find_near_copies (study);
}
