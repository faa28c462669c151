/* No name is compared with all others. A name becomes a sum of its words' hashes, which their order
 * does not change, and names with one sum are a block. Typos are found once for each distinct word,
 * in blocks of words that are the same but for one letter. A name then looks up the sums that it
 * would have with a neighbour in the place of a word or two. */
#include "value/lg-near-names.h"

#include <gio/gio.h>
#include <xxhash.h>

#include "value/lg-arena.h"
#include "value/lg-variants.h"

/* In characters. A typo in anything shorter mostly gives another real name: IBM, IBN. */
#define SHORTEST_WORD_WITH_TYPO 4
#define SHORTEST_NAME_WITH_TYPO 6
#define SHORTEST_NAME_WITH_TWO_TYPOS 12

#define LONGEST_WORD_WITH_TYPO 64 /* bytes */
#define SHORTEST_FORM_WITH_TYPO 7

/* Words with more neighbours than this between them are codes, in which two typos mean nothing. */
#define MOST_NEIGHBOURS_FOR_TWO_TYPOS 24

/* These say nothing wherever they stand. */
static const char *const fillers[] = {
  "and",  "et",  "gmbh", "inc", "incorporated", "limited", "llc", "llp", "ltd",
  "ltda", "mbh", "plc",  "pty", "pvt",          "sarl",    "the", "und", NULL,
};

/* These are legal forms only at the end: AB Foods, Spa Hotels. */
static const char *const endings[] = {
  "ab",
  "ag",
  "aps",
  "as",
  "asa",
  "bhd",
  "bv",
  "bvba",
  "cie",
  "co",
  "company",
  "corp",
  "corporation",
  "cv",
  "ek",
  "eurl",
  "ev",
  "gbr",
  "kft",
  "kg",
  "kgaa",
  "kk",
  "lda",
  "lp",
  "nv",
  "ohg",
  "oy",
  "oyj",
  "pllc",
  "pte",
  "sa",
  "sas",
  "sdn",
  "se",
  "sl",
  "snc",
  "sp",
  "spa",
  "srl",
  "sro",
  "ug",
  "zoo",
  "aktiengesellschaft",
  "incorporated",
  "limited",
  NULL,
};

static const char *const abbreviations[][2] = {
  { "assn", "association" },  { "ave", "avenue" },      { "bros", "brothers" },
  { "ctr", "centre" },        { "dept", "department" }, { "grp", "group" },
  { "hldgs", "holdings" },    { "hosp", "hospital" },   { "intl", "international" },
  { "mfg", "manufacturing" }, { "mgmt", "management" }, { "natl", "national" },
  { "rd", "road" },           { "saint", "street" },    { "st", "street" },
  { "svc", "service" },       { "svcs", "services" },   { "univ", "university" },
};

/* Ids in the order in which they were added, under 64-bit keys. */
typedef struct
{
  LgKeySet *keys;
  GArray *ends;  /* Ends, by key */
  GArray *links; /* Link */
} Blocks;

typedef struct
{
  guint32 first;
  guint32 last;
} Ends;

typedef struct
{
  guint32 id;
  guint32 next;
} Link;

static void
blocks_init (Blocks *blocks)
{
  *blocks = (Blocks){ lg_key_set_new (0), g_array_new (FALSE, FALSE, sizeof (Ends)),
                      g_array_new (FALSE, FALSE, sizeof (Link)) };
}

static void
blocks_clear (Blocks *blocks)
{
  lg_key_set_free (blocks->keys);
  g_array_unref (blocks->ends);
  g_array_unref (blocks->links);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Blocks, blocks_clear)

static void
blocks_add (Blocks *blocks, guint64 key, guint32 id)
{
  guint32 block = lg_key_set_add (blocks->keys, (LgCell){ (const char *) &key, sizeof key, 0 });
  guint32 place = blocks->links->len;
  Ends *ends;

  g_array_append_vals (blocks->links, &(Link){ id, LG_NO_ID }, 1);
  if (block == blocks->ends->len)
    {
      g_array_append_vals (blocks->ends, &(Ends){ place, place }, 1);
      return;
    }
  ends = &g_array_index (blocks->ends, Ends, block);
  g_array_index (blocks->links, Link, ends->last).next = place;
  ends->last = place;
}

static const Link *
blocks_get_link (const Blocks *blocks, guint32 place)
{
  return place != LG_NO_ID ? &g_array_index (blocks->links, Link, place) : NULL;
}

static const Link *
blocks_find (const Blocks *blocks, guint64 key)
{
  guint32 block = lg_key_set_find (blocks->keys, (LgCell){ (const char *) &key, sizeof key, 0 });

  return block != LG_NO_ID
             ? blocks_get_link (blocks, g_array_index (blocks->ends, Ends, block).first)
             : NULL;
}

typedef struct
{
  guint32 first_word; /* in the search's list of words */
  guint32 n_words;
  guint32 n_characters;
  guint32 n_known; /* how many words the names before it have */
  guint64 sum;     /* of its words, and of its numbers in their order */
  guint64 joined;  /* of its words in their order, without gaps; and its numbers */
  guint64 whole;   /* likewise, with its legal form */
} Name;

typedef struct
{
  LgKeySet *vocabulary;
  GArray *hashes;    /* guint64, by word */
  GArray *words;     /* guint32: those of all names */
  Blocks neighbours; /* by word: those that are one typo away */
  Blocks by_sum;
  Blocks by_joined;
  LgNamesApartFunc are_apart;
  gpointer data;
  GCancellable *cancellable;
} Search;

static gboolean
goes_on (const Search *search)
{
  return !g_cancellable_is_cancelled (search->cancellable);
}

static gboolean
is_legal_ending (const char *word)
{
  gsize length = strlen (word);

  for (const char *const *form = endings; *form != NULL; form++)
    if (**form == *word
        && (g_str_equal (*form, word)
            || (length + 1 >= SHORTEST_FORM_WITH_TYPO && strlen (*form) >= SHORTEST_FORM_WITH_TYPO
                && lg_variant_distance (lg_cell_from_string (word), lg_cell_from_string (*form), 1)
                       <= 1)))
      return TRUE;
  return FALSE;
}

static gboolean
is_filler (const char *word)
{
  for (const char *const *filler = fillers; *filler != NULL; filler++)
    if (**filler == *word && g_str_equal (*filler, word))
      return TRUE;
  return FALSE;
}

static gboolean
is_initial (const char *at)
{
  return g_ascii_isalpha (at[0]) && (at[1] == ' ' || at[1] == '\0');
}

/* Cuts @folded into words. A run of initials is one, so that S.A. is SA. */
static void
split (char *folded, GPtrArray *words)
{
  for (char *at = folded; *at != '\0';)
    {
      char *end = at + strcspn (at, " "), *next = end;

      for (gboolean joins = is_initial (at); joins && *next == ' ' && is_initial (next + 1);
           next += 2)
        *end++ = next[1];
      next += *next == ' ';
      *end = '\0';
      g_ptr_array_add (words, at);
      at = next;
    }
}

/* St is both Street and Saint, so those count as one word. */
static void
spell_out (GPtrArray *words, guint first)
{
  for (guint i = first; i < words->len; i++)
    for (gsize j = 0; j < G_N_ELEMENTS (abbreviations); j++)
      if (*abbreviations[j][0] == *(char *) words->pdata[i]
          && g_str_equal (abbreviations[j][0], words->pdata[i]))
        words->pdata[i] = (gpointer) abbreviations[j][1];
}

/* Of the words from @first on, at least one stays. */
static void
drop_legal_form (GPtrArray *words, guint first)
{
  guint n_kept = first;

  while (words->len > first + 1
         && (is_legal_ending (words->pdata[words->len - 1])
             || is_filler (words->pdata[words->len - 1])))
    g_ptr_array_set_size (words, (int) words->len - 1);
  for (guint i = first; i < words->len; i++)
    if (!is_filler (words->pdata[i]) || (n_kept == first && i + 1 == words->len))
      words->pdata[n_kept++] = words->pdata[i];
  g_ptr_array_set_size (words, (int) n_kept);
}

static guint64
hash_numbers (const GPtrArray *words)
{
  guint64 hash = 0;

  for (guint i = 0; i < words->len; i++)
    for (const char *at = words->pdata[i]; (at = strpbrk (at, G_CSET_DIGITS)) != NULL;)
      {
        gsize length = strspn (at, G_CSET_DIGITS);

        hash = XXH3_64bits_withSeed (at, length, hash + 1);
        at += length;
      }
  return hash;
}

static guint32
add_word (Search *search, LgCell word)
{
  guint32 id = lg_key_set_add (search->vocabulary, word);

  if (id == search->hashes->len)
    g_array_append_vals (search->hashes, &(guint64){ XXH3_64bits (word.text, word.len) }, 1);
  g_array_append_val (search->words, id);
  return id;
}

static guint64
get_hash (const Search *search, guint32 word)
{
  return g_array_index (search->hashes, guint64, word);
}

static Name
read_name (Search *search, LgCell text, GPtrArray *words, GString *scratch, LgArena *arena)
{
  Name name = { .first_word = search->words->len, .n_known = search->hashes->len };
  const char *end = text.text + text.len;

  g_ptr_array_set_size (words, 0);
  for (const char *at = text.text; at < end;)
    {
      const char *stop = memchr (at, LG_NAME_PART_SEPARATOR, end - at);
      guint first = words->len;

      stop = stop != NULL ? stop : end;
      lg_variant_fold ((LgCell){ at, (guint32) (stop - at), 0 }, " ", scratch);
      split ((char *) lg_arena_copy (arena, scratch->str, scratch->len).text, words);
      g_string_replace (scratch, " ", "", 0);
      name.whole = XXH3_64bits_withSeed (scratch->str, scratch->len, name.whole);
      drop_legal_form (words, first);
      spell_out (words, first);
      at = stop + 1;
    }
  name.n_words = words->len;
  name.sum = hash_numbers (words);
  g_string_truncate (scratch, 0);
  for (guint i = 0; i < words->len; i++)
    g_string_append (scratch, words->pdata[i]);
  name.n_characters = (guint32) g_utf8_strlen (scratch->str, -1);
  name.joined = XXH3_64bits_withSeed (scratch->str, scratch->len, name.sum);
  name.whole += name.sum;
  for (guint i = 0; i < words->len; i++)
    name.sum += get_hash (search, add_word (search, lg_cell_from_string (words->pdata[i])));
  return name;
}

/* A word with a digit, or a Roman numeral, is a number. */
static gboolean
may_have_typo (LgCell word)
{
  gboolean is_roman = TRUE;

  for (guint32 i = 0; i < word.len; i++)
    {
      if (g_ascii_isdigit (word.text[i]))
        return FALSE;
      is_roman &= strchr ("ivx", word.text[i]) != NULL;
    }
  return !is_roman && word.len <= LONGEST_WORD_WITH_TYPO;
}

/* @met says, for each word, one more than the last word that it was compared with. */
static void
meet_block (Search *search, Blocks *blocks, guint64 key, guint32 id, guint32 *met)
{
  LgCell word = lg_key_set_get (search->vocabulary, id);

  for (const Link *link = blocks_find (blocks, key); link != NULL;
       link = blocks_get_link (blocks, link->next))
    {
      if (link->id != id && met[link->id] != id + 1
          && lg_variant_distance (word, lg_key_set_get (search->vocabulary, link->id), 1) == 1)
        {
          blocks_add (&search->neighbours, id, link->id);
          blocks_add (&search->neighbours, link->id, id);
        }
      met[link->id] = id + 1;
    }
  blocks_add (blocks, key, id);
}

static void
find_neighbours (Search *search)
{
  g_autofree guint32 *met = g_new0 (guint32, search->hashes->len);
  g_auto (Blocks) blocks;
  char shorter[LONGEST_WORD_WITH_TYPO];

  blocks_init (&blocks);
  for (guint32 id = 0; id < search->hashes->len && goes_on (search); id++)
    {
      LgCell word = lg_key_set_get (search->vocabulary, id);
      glong length = g_utf8_strlen (word.text, word.len);

      if (!may_have_typo (word) || length < SHORTEST_WORD_WITH_TYPO - 1)
        continue;
      meet_block (search, &blocks, get_hash (search, id), id, met);
      for (guint32 at = 0, next; length >= SHORTEST_WORD_WITH_TYPO && at < word.len; at = next)
        {
          next = (guint32) (g_utf8_next_char (word.text + at) - word.text);
          memcpy (mempcpy (shorter, word.text, at), word.text + next, word.len - next);
          meet_block (search, &blocks, XXH3_64bits (shorter, word.len - (next - at)), id, met);
        }
    }
}

static void
try_block (const Search *search, const Blocks *blocks, guint64 key, guint32 id, LgNearness nearness,
           LgNearName *best)
{
  for (const Link *link = blocks_find (blocks, key); link != NULL && link->id < best->earlier;
       link = blocks_get_link (blocks, link->next))
    if (!search->are_apart (link->id, id, search->data))
      *best = (LgNearName){ link->id, nearness };
}

/* A neighbour in the place of one of a name's words. */
typedef struct
{
  guint32 place;
  guint32 is_new; /* no earlier name has the word, so a match must replace it */
  guint64 difference;
} Typo;

/* Returns: how many of the name's words are new. */
static guint
list_typos (const Search *search, const Name *name, GArray *typos)
{
  guint n_new = 0;

  g_array_set_size (typos, 0);
  for (guint32 place = 0; place < name->n_words; place++)
    {
      guint32 word = g_array_index (search->words, guint32, name->first_word + place);
      Typo typo = { place, word >= name->n_known };

      n_new += typo.is_new;
      for (const Link *link = blocks_find (&search->neighbours, word); link != NULL;
           link = blocks_get_link (&search->neighbours, link->next))
        if (link->id < name->n_known)
          {
            typo.difference = get_hash (search, link->id) - get_hash (search, word);
            g_array_append_val (typos, typo);
          }
    }
  return n_new;
}

static void
try_typos (const Search *search, const Name *name, guint32 id, GArray *typos, LgNearName *best)
{
  guint n_new = list_typos (search, name, typos);
  gboolean allows_two = name->n_characters >= SHORTEST_NAME_WITH_TWO_TYPOS
                        && typos->len <= MOST_NEIGHBOURS_FOR_TWO_TYPOS;

  for (guint i = 0; i < typos->len; i++)
    {
      const Typo *one = &g_array_index (typos, Typo, i);

      if (one->is_new == n_new)
        try_block (search, &search->by_sum, name->sum + one->difference, id, LG_NEAR_TYPO, best);
      for (const Typo *other = one - i; allows_two && other->place < one->place; other++)
        if (one->is_new + other->is_new == n_new)
          try_block (search, &search->by_sum, name->sum + one->difference + other->difference, id,
                     LG_NEAR_TYPO, best);
    }
}

static LgNearName
match (Search *search, const Name *names, guint32 id, GArray *typos)
{
  const Name *name = &names[id];
  LgNearName best = { LG_NO_ID };

  if (name->n_words == 0)
    return best;
  try_block (search, &search->by_joined, name->whole, id, LG_NEAR_LEGAL_FORM, &best);
  try_block (search, &search->by_joined, name->joined, id, LG_NEAR_LEGAL_FORM, &best);
  try_block (search, &search->by_sum, name->sum, id, LG_NEAR_WORD_ORDER, &best);
  if (name->n_characters >= SHORTEST_NAME_WITH_TYPO)
    try_typos (search, name, id, typos, &best);
  if (best.earlier != LG_NO_ID && names[best.earlier].whole == name->whole)
    best.nearness = LG_NEAR_SPELLING;
  blocks_add (&search->by_joined, name->whole, id);
  blocks_add (&search->by_joined, name->joined, id);
  blocks_add (&search->by_sum, name->sum, id);
  return best;
}

LgNearName *
lg_near_names_find (const LgKeySet *names, LgNamesApartFunc are_apart, gpointer data)
{
  guint32 n_names = lg_key_set_get_size (names);
  g_autoptr (LgKeySet) vocabulary = lg_key_set_new (0);
  g_autoptr (GArray) hashes = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autoptr (GArray) all_words = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) typos = g_array_new (FALSE, FALSE, sizeof (Typo));
  g_autoptr (GPtrArray) words = g_ptr_array_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autofree Name *read = g_new (Name, n_names);
  Search search = { vocabulary,   hashes,
                    all_words,    .are_apart = are_apart,
                    .data = data, .cancellable = g_cancellable_get_current () };
  LgNearName *found = g_new (LgNearName, n_names);

  blocks_init (&search.neighbours);
  blocks_init (&search.by_sum);
  blocks_init (&search.by_joined);
  for (guint32 id = 0; id < n_names && goes_on (&search); id++)
    {
      read[id] = read_name (&search, lg_key_set_get (names, id), words, scratch, arena);
      lg_arena_reset (arena);
    }
  find_neighbours (&search);
  for (guint32 id = 0; id < n_names && goes_on (&search); id++)
    found[id] = match (&search, read, id, typos);
  blocks_clear (&search.neighbours);
  blocks_clear (&search.by_sum);
  blocks_clear (&search.by_joined);
  if (!goes_on (&search))
    g_clear_pointer (&found, g_free);
  return found;
}
