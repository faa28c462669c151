#include "value/lg-text-difference.h"

#include <string.h>

/* Matching takes the square of this. With more words, all between the shared ends differs. */
#define MAX_WORDS 400

/* Of a shorter word, such as "Active" for "Inactive", the whole is what has changed. */
#define MIN_SHARED_IN_WORD 7

/* A date, a time or a telephone number has at least so many runs of digits. */
#define MIN_FIELDS 3
#define DIGITS "0123456789"

typedef struct
{
  const char *text;
  gsize start, end; /* of what lies between the shared ends */
  GArray *parts;
  guint n_words;
  gsize words[MAX_WORDS + 1]; /* where each starts, and where the last ends */
} Side;

static gboolean
is_inside_character (const char *text, gsize at)
{
  return ((guchar) text[at] & 0xC0) == 0x80;
}

static gboolean
is_of_word (const char *at)
{
  gunichar character = g_utf8_get_char (at);

  return g_unichar_isalnum (character) || g_unichar_ismark (character);
}

static gboolean
is_inside_word (const char *text, gsize at)
{
  return is_inside_character (text, at)
         || (at > 0 && is_of_word (text + at) && is_of_word (g_utf8_prev_char (text + at)));
}

static void
add_part (Side *side, gsize end, gboolean differs)
{
  GArray *parts = side->parts;
  LgTextPart *last = parts->len > 0 ? &g_array_index (parts, LgTextPart, parts->len - 1) : NULL;
  LgTextPart part = { last != NULL ? last->end : 0, end, differs };

  if (last != NULL && last->differs == differs)
    last->end = end;
  else if (part.end > part.start)
    g_array_append_val (parts, part);
}

/* Moves the ends of both sides inwards over what they share, to places that are not @is_inside. */
static void
skip_shared_ends (Side *a, Side *b, gboolean (*is_inside) (const char *, gsize))
{
  gsize most = MIN (a->end - a->start, b->end - b->start), head = 0, tail = 0;

  while (head < most && a->text[a->start + head] == b->text[b->start + head])
    head++;
  while (head > 0 && (is_inside (a->text, a->start + head) || is_inside (b->text, b->start + head)))
    head--;
  while (head + tail < most && a->text[a->end - tail - 1] == b->text[b->end - tail - 1])
    tail++;
  while (tail > 0 && (is_inside (a->text, a->end - tail) || is_inside (b->text, b->end - tail)))
    tail--;
  a->start += head;
  b->start += head;
  a->end -= tail;
  b->end -= tail;
}

/* Any other character is a word by itself. Returns: FALSE if there are too many. */
static gboolean
split_words (Side *side)
{
  for (gsize at = side->start; at < side->end; at++)
    if (!is_inside_word (side->text, at))
      {
        if (side->n_words == MAX_WORDS)
          return FALSE;
        side->words[side->n_words++] = at;
      }
  side->words[side->n_words] = side->end;
  return TRUE;
}

static gboolean
is_same_word (const Side *a, guint i, const Side *b, guint j)
{
  gsize size = a->words[i + 1] - a->words[i];

  return size == b->words[j + 1] - b->words[j]
         && memcmp (a->text + a->words[i], b->text + b->words[j], size) == 0;
}

/* By the longest common subsequence. Returns: whether more than spaces and signs is shared. */
static gboolean
match_words (Side *a, Side *b)
{
  gsize width = b->n_words + 1;
  g_autofree guint16 *shared = g_new0 (guint16, (a->n_words + 1) * width);
  gboolean shares_word = FALSE;

  for (guint i = a->n_words; i-- > 0;)
    for (guint j = b->n_words; j-- > 0;)
      {
        guint16 *here = &shared[i * width + j];

        *here = MAX (here[1], here[width]);
        if (!is_same_word (a, i, b, j))
          continue;
        /* A word is worth more than the spaces that could be matched in its place. */
        *here = MAX (*here, here[width + 1] + (is_of_word (a->text + a->words[i]) ? 4 : 1));
        shares_word |= is_of_word (a->text + a->words[i]);
      }
  for (guint i = 0, j = 0; shares_word && i < a->n_words && j < b->n_words;)
    if (is_same_word (a, i, b, j))
      {
        add_part (a, a->words[++i], FALSE);
        add_part (b, b->words[++j], FALSE);
      }
    else if (shared[(i + 1) * width + j] >= shared[i * width + j + 1])
      add_part (a, a->words[++i], TRUE);
    else
      add_part (b, b->words[++j], TRUE);
  return shares_word;
}

/* One digit of a long number is hard to find. */
static void
narrow_within_words (Side *a, Side *b)
{
  Side inner_a = { a->text, a->start, a->end }, inner_b = { b->text, b->start, b->end };

  skip_shared_ends (&inner_a, &inner_b, is_inside_character);
  if ((a->end - a->start) - (inner_a.end - inner_a.start) < MIN_SHARED_IN_WORD)
    return;
  add_part (a, inner_a.start, FALSE);
  add_part (b, inner_b.start, FALSE);
  a->end = inner_a.end;
  b->end = inner_b.end;
}

/* Returns: whether the texts differ only in digits, of which they have several runs. */
static gboolean
have_same_fields (const char *a, const char *b)
{
  guint n_fields = 0;
  gsize at = 0;

  for (; a[at] != '\0'; at++)
    if (g_ascii_isdigit (a[at]) && g_ascii_isdigit (b[at]))
      n_fields += !g_ascii_isdigit (a[at + 1]);
    else if (a[at] != b[at])
      return FALSE;
  return b[at] == '\0' && n_fields >= MIN_FIELDS;
}

/* By place: matching words would take one date's day for the other's month. The sign between two
 * fields that differ is marked with them, since one long mark is easier to read than many. */
static void
match_fields (Side *a, Side *b)
{
  gboolean last_differs = FALSE;

  for (gsize at = 0, end; at < a->end; at = end)
    {
      gsize start = at + strcspn (a->text + at, DIGITS);
      gboolean differs, joins;

      end = start + strspn (a->text + start, DIGITS);
      differs = memcmp (a->text + start, b->text + start, end - start) != 0;
      joins = differs && last_differs && start - at == 1;
      add_part (a, start, joins);
      add_part (b, start, joins);
      add_part (a, end, differs);
      add_part (b, end, differs);
      last_differs = differs;
    }
}

static void
match_texts (Side *a, Side *b)
{
  skip_shared_ends (a, b, is_inside_word);
  add_part (a, a->start, FALSE);
  add_part (b, b->start, FALSE);
  if (!split_words (a) || !split_words (b) || !match_words (a, b))
    narrow_within_words (a, b);
  add_part (a, a->end, TRUE);
  add_part (b, b->end, TRUE);
  add_part (a, strlen (a->text), FALSE);
  add_part (b, strlen (b->text), FALSE);
}

void
lg_text_find_differences (const char *a, const char *b, GArray **a_parts, GArray **b_parts)
{
  Side sides[] = { { a, 0, strlen (a), g_array_new (FALSE, FALSE, sizeof (LgTextPart)) },
                   { b, 0, strlen (b), g_array_new (FALSE, FALSE, sizeof (LgTextPart)) } };

  if (have_same_fields (a, b))
    match_fields (&sides[0], &sides[1]);
  else
    match_texts (&sides[0], &sides[1]);
  *a_parts = sides[0].parts;
  *b_parts = sides[1].parts;
}
