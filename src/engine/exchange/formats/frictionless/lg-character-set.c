/* Sets of characters, spelt out as ranges, since no two syntaxes agree on what \w or a dot is. */
#include "exchange/formats/frictionless/lg-schema-pattern-private.h"
#include "value/lg-pattern.h"

#include <libxml/xmlregexp.h>

#define LAST_CHARACTER 0x10FFFF
#define FIRST_SURROGATE 0xD800
#define LAST_SURROGATE 0xDFFF
#define BLOCK_ALIGNMENT 16

typedef struct
{
  const LgPattern *member;
  const LgPattern *stranger;
  GArray *ranges;
} Search;

/* Returns: the character that is @step away. */
static gunichar
move (gunichar character, int step)
{
  character += step;
  if (character >= FIRST_SURROGATE && character <= LAST_SURROGATE)
    return step > 0 ? LAST_SURROGATE + 1 : FIRST_SURROGATE - 1;
  return character;
}

static void
add_range (GArray *ranges, LgCharacterRange range)
{
  LgCharacterRange *latest =
      ranges->len > 0 ? &g_array_index (ranges, LgCharacterRange, ranges->len - 1) : NULL;

  if (latest != NULL && move (latest->last, 1) == range.first)
    latest->last = range.last;
  else
    g_array_append_val (ranges, range);
}

/* Halves a stretch of the alphabet until each part is all in the set, or all out of it. */
static void
search_between (const Search *search, const char *start, const char *end)
{
  LgCell stretch = { start, (guint32) (end - start), 0 };
  const char *last = g_utf8_prev_char (end);

  if (lg_pattern_match (search->member, stretch) != LG_MATCH_YES)
    return;
  if (last == start || lg_pattern_match (search->stranger, stretch) == LG_MATCH_NO)
    {
      add_range (search->ranges,
                 (LgCharacterRange){ g_utf8_get_char (start), g_utf8_get_char (last) });
      return;
    }

  const char *middle = g_utf8_find_next_char (start + (last - start - 1) / 2, NULL);
  search_between (search, start, middle);
  search_between (search, middle, end);
}

static GArray *
search_alphabet (const char *set, const GString *alphabet)
{
  g_autofree char *opposite = g_strdup_printf ("(?!%s)(?s:.)", set);
  g_autoptr (LgPattern) member = lg_pattern_new (set, NULL);
  g_autoptr (LgPattern) stranger = lg_pattern_new (opposite, NULL);

  if (member == NULL || stranger == NULL)
    return NULL;

  Search search = { member, stranger, g_array_new (FALSE, FALSE, sizeof (LgCharacterRange)) };
  search_between (&search, alphabet->str, alphabet->str + alphabet->len);
  return search.ranges;
}

const GArray *
lg_character_set_list (const char *set)
{
  static GMutex mutex;
  static GString *alphabet;
  static GHashTable *known;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (known == NULL)
    {
      known = g_hash_table_new (g_str_hash, g_str_equal);
      alphabet = g_string_new (NULL);
      for (gunichar each = 1; each <= LAST_CHARACTER; each = move (each, 1))
        g_string_append_unichar (alphabet, each);
    }
  if (!g_hash_table_contains (known, set))
    g_hash_table_insert (known, g_strdup (set), search_alphabet (set, alphabet));
  return g_hash_table_lookup (known, set);
}

/* libxml2 has XML Schema's blocks, but offers them only to its own patterns. */
gboolean
lg_character_block_find (const char *name, LgCharacterRange *range)
{
  g_autofree char *source = g_strdup_printf ("\\p{%s}", name);
  xmlRegexpPtr block = name[strspn (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-")] == '\0'
                           ? xmlRegexpCompile ((const xmlChar *) source)
                           : NULL;

  *range = (LgCharacterRange){ 0 };
  for (gunichar start = 0; block != NULL && start < LAST_CHARACTER; start += BLOCK_ALIGNMENT)
    {
      /* XML has no control character but the tab and line ends, so the tenth stands for sixteen. */
      char probe[8] = { 0 };

      g_unichar_to_utf8 (start + '\t', probe);
      if (start == BLOCK_ALIGNMENT || !g_unichar_validate (start))
        continue;
      if (xmlRegexpExec (block, (const xmlChar *) probe) == 1)
        *range = (LgCharacterRange){ range->last != 0 ? range->first : start,
                                     start + BLOCK_ALIGNMENT - 1 };
      else if (range->last != 0)
        break;
    }
  xmlRegFreeRegexp (block);
  return range->last != 0 && range->last - range->first < LAST_CHARACTER;
}

static void
append_escaped (GString *out, gunichar character, const char *special)
{
  if (character == '\t' || character == '\n' || character == '\r')
    {
      g_string_append (out, character == '\t' ? "\\t" : character == '\n' ? "\\n" : "\\r");
      return;
    }
  if (character < 0x80 && strchr (special, (int) character) != NULL)
    g_string_append_c (out, '\\');
  g_string_append_unichar (out, character);
}

void
lg_character_append (GString *out, gunichar character)
{
  /* XML Schema has no \$, and to Python a bare one is an anchor. */
  if (character == '$')
    g_string_append (out, "[$]");
  else
    append_escaped (out, character, "\\|.^?*+{}()[]");
}

static void
append_span (GString *out, gunichar first, gunichar last)
{
  static const char special[] = "\\|^-[]";

  append_escaped (out, first, special);
  if (first == last)
    return;
  if (move (first, 1) != last)
    g_string_append_c (out, '-');
  append_escaped (out, last, special);
}

void
lg_character_set_append (GString *out, const GArray *ranges)
{
  const LgCharacterRange *range = (const LgCharacterRange *) ranges->data;
  gboolean reaches_end = ranges->len > 0 && range[ranges->len - 1].last == LAST_CHARACTER;
  gunichar next = 1;

  if (ranges->len == 0 || (reaches_end && range[ranges->len - 1].first == 1))
    {
      g_string_append (out, reaches_end ? LG_ANY_CHARACTER : "[^\\s\\S]");
      return;
    }
  if (ranges->len == 1 && range->first == range->last)
    {
      lg_character_append (out, range->first);
      return;
    }

  /* A set that reaches the last character is written as the gaps between its ranges. */
  g_string_append (out, reaches_end ? "[^" : "[");
  for (; range < (const LgCharacterRange *) ranges->data + ranges->len; range++)
    {
      if (!reaches_end)
        append_span (out, range->first, range->last);
      else if (next < range->first)
        append_span (out, next, move (range->first, -1));
      next = move (range->last, 1);
    }
  g_string_append_c (out, ']');
}
