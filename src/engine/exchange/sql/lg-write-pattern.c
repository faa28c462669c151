/* Regular expressions, rewritten from PCRE2's into a dialect's. Only their structure is parsed
 * here. What a class, an escape or a letter under (?i) matches is asked of PCRE2, and then spelt
 * out as ranges, so that no database's idea of \w or of case comes into it. */
#include "exchange/sql/lg-writer-private.h"

#include <glib/gi18n-lib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#define LAST_CHARACTER 0x10FFFF
#define BEFORE_SURROGATES 0xD7FF
#define AFTER_SURROGATES 0xE000

#define ENDLESS G_MAXUINT
#define LONG_REPEAT 16

typedef struct
{
  gunichar first;
  gunichar last;
} Range;

typedef struct
{
  gboolean ignores_case;
  gboolean dot_takes_all;
} Flags;

typedef struct
{
  guint least;
  guint most; /* or ENDLESS */
} Repeat;

/* What is known of a part of the pattern. */
typedef struct
{
  guint64 size;  /* of the database's program for it, which has a copy for each counted repeat */
  guint repeats; /* the largest product of the counted repeats in it; 0 if it takes no repeat */
  guint64 width; /* the characters that it matches, besides those of the loosened repeat */
  gboolean varies;
  gboolean is_loosened; /* it has that repeat */
  gboolean starts;      /* it matches only from the start of the text */
  gboolean ends;
  gboolean has_end; /* in any of its alternatives */
} Extent;

typedef struct
{
  LgWriter *writer;
  const LgPatternSyntax *syntax;
  const char *at;
  GString *out;
  const char *obstacle;

  /* The first long repeat may be written as *, if the text's length can then tell its count. */
  gboolean may_loosen;
  Repeat loosened; /* in characters */
} Translation;

static Extent translate_alternatives (Translation *translation, Flags flags);

/* Gives up on the next @size bytes. */
static void
refuse (Translation *translation, gsize size)
{
  g_autofree char *part =
      g_utf8_make_valid (translation->at, (gssize) strnlen (translation->at, size));

  if (translation->obstacle == NULL)
    translation->obstacle =
        lg_write (translation->writer,
                  _ ("Its pattern uses %s, which this database lacks or reads differently."), part);
}

static gboolean
take (Translation *translation, const char *text)
{
  if (!g_str_has_prefix (translation->at, text))
    return FALSE;
  translation->at += strlen (text);
  return TRUE;
}

static gunichar
follow (gunichar character)
{
  return character == BEFORE_SURROGATES ? AFTER_SURROGATES : character + 1;
}

static gunichar
precede (gunichar character)
{
  return character == AFTER_SURROGATES ? BEFORE_SURROGATES : character - 1;
}

static gpointer
list_every_character (gpointer unused)
{
  GString *text = g_string_new (NULL);

  for (gunichar character = 1; character <= LAST_CHARACTER; character = follow (character))
    g_string_append_unichar (text, character);
  return text;
}

/* Returns: (transfer full) (element-type Range): the characters that @runs matches runs of. */
static GArray *
find_ranges (const char *runs)
{
  static GOnce once = G_ONCE_INIT;
  const GString *all = g_once (&once, list_every_character, NULL);
  GArray *ranges = g_array_new (FALSE, FALSE, sizeof (Range));
  pcre2_match_data *data = pcre2_match_data_create (1, NULL);
  const PCRE2_SIZE *found = pcre2_get_ovector_pointer (data);
  PCRE2_SIZE offset = 0;
  int failure;
  pcre2_code *code =
      pcre2_compile ((PCRE2_SPTR) runs, PCRE2_ZERO_TERMINATED, PCRE2_UTF, &failure, &offset, NULL);

  if (code != NULL)
    pcre2_jit_compile (code, PCRE2_JIT_COMPLETE);
  for (offset = 0; code != NULL
                   && pcre2_match (code, (PCRE2_SPTR) all->str, all->len, offset,
                                   PCRE2_NO_UTF_CHECK | PCRE2_NOTEMPTY, data, NULL)
                          >= 0;
       offset = found[1])
    g_array_append_vals (ranges,
                         &(Range){ g_utf8_get_char (all->str + found[0]),
                                   g_utf8_get_char (g_utf8_prev_char (all->str + found[1])) },
                         1);
  pcre2_code_free (code);
  pcre2_match_data_free (data);
  return ranges;
}

static void
append_character (const LgPatternSyntax *syntax, GString *out, gunichar character,
                  gboolean in_class)
{
  guint form = character > 0xFFFF;
  gboolean is_ascii = character < 0x80;
  gboolean has_escape = is_ascii || syntax->escape_digits[1] > 0;

  if (is_ascii && strchr (in_class ? "\\[]^" : "\\[]^$.|?*+(){}", (int) character) != NULL)
    g_string_append_printf (out, "\\%c", (char) character);
  else if (!has_escape || (character == ' ')
           || (g_unichar_isgraph (character) && !g_unichar_ismark (character)
               && !(in_class && character == '-')))
    g_string_append_unichar (out, character);
  else
    g_string_append_printf (out, "%s%0*X%s", syntax->escape_prefix[form],
                            syntax->escape_digits[form], character, syntax->escape_suffix);
}

static void
append_range (const LgPatternSyntax *syntax, GString *out, gunichar first, gunichar last)
{
  append_character (syntax, out, first, TRUE);
  if (last > follow (first))
    g_string_append_c (out, '-');
  if (last > first)
    append_character (syntax, out, last, TRUE);
}

/* A class that reaches the last character is shorter as the list of what it lacks. */
static void
append_class (const LgPatternSyntax *syntax, GString *out, const Range *ranges, guint n_ranges)
{
  gboolean inverts = ranges[n_ranges - 1].last == LAST_CHARACTER && ranges[n_ranges - 1].first > 1;

  if (n_ranges == 1 && ranges->first == ranges->last)
    {
      append_character (syntax, out, ranges->first, FALSE);
      return;
    }
  g_string_append (out, inverts ? "[^" : "[");
  for (guint i = 0; i < n_ranges; i++)
    if (!inverts)
      append_range (syntax, out, ranges[i].first, ranges[i].last);
    else if (ranges[i].first > 1)
      append_range (syntax, out, i > 0 ? follow (ranges[i - 1].last) : 1,
                    precede (ranges[i].first));
  g_string_append_c (out, ']');
}

/* Translates the next @size bytes, which match one character. */
static void
translate_set (Translation *translation, gsize size, Flags flags)
{
  LgWriter *writer = translation->writer;
  const char *runs = lg_write (writer, "(?%s%s)%.*s++", flags.ignores_case ? "i" : "",
                               flags.dot_takes_all ? "s" : "", (int) size, translation->at);
  const char *known = g_hash_table_lookup (writer->sets, runs);

  if (known == NULL)
    {
      g_autoptr (GArray) ranges = find_ranges (runs);
      g_autoptr (GString) set = g_string_new (NULL);

      if (ranges->len == 0)
        {
          refuse (translation, size);
          return;
        }
      append_class (translation->syntax, set, &g_array_index (ranges, Range, 0), ranges->len);
      known = lg_write (writer, "%s", set->str);
      g_hash_table_insert (writer->sets, (gpointer) runs, (gpointer) known);
    }
  g_string_append (translation->out, known);
  translation->at += size;
}

/* Returns: the size of an escape that stands for one character, or 0 for any other. */
static gsize
measure_escape (const char *escape)
{
  char letter = escape[1];

  if (letter == '\0')
    return 0;
  if (strchr ("xopP", letter) != NULL && escape[2] == '{')
    return strcspn (escape, "}") + 1;
  if (letter == 'x')
    return 2 + MIN (strspn (escape + 2, "0123456789abcdefABCDEF"), 2);
  if (strchr ("cpP", letter) != NULL)
    return 3;
  if (g_ascii_isalnum (letter) && strchr ("adDefhHnrsStvVwW", letter) == NULL)
    return 0;
  return g_utf8_next_char (escape + 1) - escape;
}

/* Returns: the size of a class in brackets, or 0 if it quotes, or is a word boundary. */
static gsize
measure_class (const char *class)
{
  const char *at = class + 1 + (class[1] == '^');

  for (at += *at == ']'; *at != ']'; at++)
    {
      gsize n_letters = g_str_has_prefix (at, "[:") ? strspn (at + 2, "^<>" G_CSET_a_2_z) : 0;

      if (*at == '\0' || (at[0] == '\\' && strchr ("QEc", at[1]) != NULL))
        return 0;
      if (at[0] == '\\')
        at++;
      else if (n_letters > 0 && g_str_has_prefix (at + 2 + n_letters, ":]"))
        {
          if (n_letters == 1)
            return 0;
          at += n_letters + 3;
        }
    }
  return at + 1 - class;
}

/* Returns: whether there was one. It matches no character, and so takes no repeat. */
static gboolean
translate_anchor (Translation *translation, Extent *extent)
{
  const LgPatternSyntax *syntax = translation->syntax;
  const struct
  {
    const char *ours, *theirs;
    gboolean starts, ends;
  } anchors[] = {
    { "^", "^", .starts = TRUE },       { "\\A", "^", .starts = TRUE },
    { "$", syntax->end, .ends = TRUE }, { "\\z", syntax->end, .ends = TRUE },
    { "\\b", syntax->boundaries[0] },   { "\\B", syntax->boundaries[1] },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (anchors); i++)
    if (anchors[i].theirs != NULL && take (translation, anchors[i].ours))
      {
        g_string_append (translation->out, anchors[i].theirs);
        *extent = (Extent){ .size = 1, .starts = anchors[i].starts, .ends = anchors[i].ends };
        extent->has_end = extent->ends;
        return TRUE;
      }
  return FALSE;
}

/* Takes the "(?i-s" of "(?i-s)" or "(?i-s:", and then @end. */
static gboolean
take_flags (Translation *translation, char end, Flags *flags)
{
  const char *at = translation->at;
  gboolean on = TRUE;

  if (!g_str_has_prefix (at, "(?") || at[2 + strspn (at + 2, "is-")] != end)
    return FALSE;
  for (at += 2; *at != end; at++)
    if (*at == '-')
      on = FALSE;
    else
      *(*at == 'i' ? &flags->ignores_case : &flags->dot_takes_all) = on;
  translation->at = at + 1;
  return TRUE;
}

/* Returns: (nullable): how the group opens in the dialect. */
static const char *
take_opening (Translation *translation, Flags *flags)
{
  static const char *const looks[] = { "(?=", "(?!", "(?<=", "(?<!" };
  const char *at = translation->at;

  for (gsize i = 0; i < G_N_ELEMENTS (looks); i++)
    if (g_str_has_prefix (at, looks[i]))
      {
        if (i < 2 ? translation->syntax->looks_ahead : translation->syntax->looks_behind)
          return take (translation, looks[i]) ? looks[i] : NULL;
        refuse (translation, strlen (looks[i]));
        return NULL;
      }
  if (take (translation, "(?<") || take (translation, "(?P<"))
    translation->at += strcspn (translation->at, ">") + 1;
  else if (at[1] != '?' && at[1] != '*')
    translation->at++;
  else if (!take_flags (translation, ':', flags))
    refuse (translation, 3);
  return translation->obstacle != NULL ? NULL : "(";
}

static Extent
translate_group (Translation *translation, Flags flags)
{
  const char *opening =
      g_str_has_prefix (translation->at, "(?<*") ? NULL : take_opening (translation, &flags);
  Extent inner;

  if (opening == NULL)
    {
      refuse (translation, 4);
      return (Extent){ 0 };
    }
  g_string_append (translation->out, opening);
  inner = translate_alternatives (translation, flags);
  take (translation, ")");
  g_string_append_c (translation->out, ')');
  return opening[1] == '\0' ? inner : (Extent){ .size = inner.size, .varies = inner.is_loosened };
}

static Extent
translate_atom (Translation *translation, Flags flags)
{
  const char *at = translation->at;
  gsize start = translation->out->len, size;
  Extent extent = { .size = 1, .repeats = 1, .width = 1 };

  if (translate_anchor (translation, &extent))
    return extent;
  if (*at == '(')
    return translate_group (translation, flags);

  size = *at == '\\'  ? measure_escape (at)
         : *at == '[' ? measure_class (at)
                      : (gsize) (g_utf8_next_char (at) - at);
  /* Whether such a brace is a repeat depends on the version of PCRE2. */
  if (size == 0 || (at[0] == '{' && at[1] != '\0' && strchr (", \t" G_CSET_DIGITS, at[1]) != NULL))
    refuse (translation, *at == '[' ? strcspn (at, "]") + 1 : 2);
  else if (flags.ignores_case || strchr ("\\[.", *at) != NULL)
    translate_set (translation, size, flags);
  else
    {
      append_character (translation->syntax, translation->out, g_utf8_get_char (at), FALSE);
      translation->at += size;
    }

  /* A set takes about as many steps as it has characters when it is spelt out. */
  extent.size = (guint64) g_utf8_strlen (translation->out->str + start, -1);
  return extent;
}

/* Returns: the size of the repeat at @at, or 0. */
static gsize
measure_repeat (const char *at, Repeat *repeat)
{
  char *end;

  *repeat = (Repeat){ *at == '+', *at == '?' ? 1 : ENDLESS };
  if (*at != '\0' && strchr ("*+?", *at) != NULL)
    return 1;
  if (at[0] != '{' || !g_ascii_isdigit (at[1]))
    return 0;
  repeat->least = (guint) g_ascii_strtoull (at + 1, &end, 10);
  if (*end != ',')
    repeat->most = repeat->least;
  else if (g_ascii_isdigit (*++end))
    repeat->most = (guint) g_ascii_strtoull (end, &end, 10);
  return *end == '}' ? end + 1 - at : 0;
}

static guint
count_copies (Repeat repeat)
{
  return MAX (repeat.most != ENDLESS ? repeat.most : repeat.least, 1);
}

/* Repeats the output from @start on. The sqlite3 shell refuses {0} and {0,}. */
static void
append_repeat (GString *out, gsize start, Repeat repeat)
{
  if (repeat.most == 0)
    g_string_truncate (out, start);
  else if (repeat.most == ENDLESS && repeat.least <= 1)
    g_string_append_c (out, repeat.least == 0 ? '*' : '+');
  else if (repeat.most == ENDLESS)
    g_string_append_printf (out, "{%u,}", repeat.least);
  else if (repeat.least == repeat.most)
    g_string_append_printf (out, "{%u}", repeat.least);
  else if (repeat.most == 1)
    g_string_append_c (out, '?');
  else
    g_string_append_printf (out, "{%u,%u}", repeat.least, repeat.most);
}

static gboolean
loosen (Translation *translation, Extent atom, Repeat repeat)
{
  guint width = (guint) atom.width;

  if (!translation->may_loosen || count_copies (repeat) <= LONG_REPEAT || atom.varies
      || atom.width == 0 || atom.width > G_MAXINT16)
    return FALSE;
  translation->may_loosen = FALSE;
  translation->loosened =
      (Repeat){ repeat.least * width, repeat.most != ENDLESS ? repeat.most * width : ENDLESS };
  g_string_append_c (translation->out, '*');
  return TRUE;
}

static Extent
translate_piece (Translation *translation, Flags flags)
{
  gsize start = translation->out->len;
  Extent atom = translate_atom (translation, flags);
  Repeat repeat;
  gsize size = translation->obstacle != NULL ? 0 : measure_repeat (translation->at, &repeat);
  Extent piece = { .size = atom.size + 2, .repeats = atom.repeats, .is_loosened = TRUE };

  if (size == 0)
    return atom;
  if (!loosen (translation, atom, repeat))
    {
      guint copies = count_copies (repeat);

      if ((guint64) atom.repeats * copies > translation->syntax->max_repeat)
        refuse (translation, size);
      append_repeat (translation->out, start, repeat);
      piece = (Extent){ .size = piece.size * copies,
                        .repeats = atom.repeats * copies,
                        .width = atom.width * copies * (repeat.most > 0),
                        .varies = atom.varies || atom.is_loosened || repeat.least != repeat.most };
    }
  piece.has_end = atom.has_end;
  if (atom.repeats == 0 || (atom.has_end && repeat.most > 1 && translation->syntax->end_is_last))
    refuse (translation, size);
  else if (translation->at[size] == '+')
    refuse (translation, size + 1);
  translation->at += size;

  /* Laziness changes what is matched, but not whether anything is. */
  take (translation, "?");
  return piece;
}

/* Flags that are set in it go on into the next alternative. */
static Extent
translate_sequence (Translation *translation, Flags *flags)
{
  Extent all = { .repeats = 1 };

  while (translation->obstacle == NULL && strchr ("|)", *translation->at) == NULL)
    if (!take_flags (translation, ')', flags))
      {
        Extent piece;

        if (all.has_end && translation->syntax->end_is_last)
          {
            if (!all.ends || (!take (translation, "$") && !take (translation, "\\z")))
              translation->obstacle =
                  _ ("Its pattern goes on after a $, which this database reads differently.");
            continue;
          }
        piece = translate_piece (translation, *flags);
        all.size += piece.size;
        all.repeats = MAX (all.repeats, piece.repeats);
        all.width += piece.width;
        all.varies |= piece.varies;
        all.is_loosened |= piece.is_loosened;
        all.starts |= piece.starts;
        all.ends |= piece.ends;
        all.has_end |= piece.has_end;
      }
  return all;
}

static Extent
translate_alternatives (Translation *translation, Flags flags)
{
  Extent all = translate_sequence (translation, &flags);

  while (translation->obstacle == NULL && take (translation, "|"))
    {
      Extent next;

      g_string_append_c (translation->out, '|');
      next = translate_sequence (translation, &flags);
      all.size += next.size + 2;
      all.repeats = MAX (all.repeats, next.repeats);
      all.varies |= next.varies || next.width != all.width || all.is_loosened || next.is_loosened;
      all.starts &= next.starts;
      all.ends &= next.ends;
      all.has_end |= next.has_end;
    }
  return all;
}

static const char *
write_length_test (LgWriter *writer, const char *text, Repeat loosened, guint64 others)
{
  if (loosened.most == ENDLESS)
    return lg_write (writer, "length(%s) >= %" G_GUINT64_FORMAT, text, others + loosened.least);
  return lg_write (writer, "length(%s) BETWEEN %" G_GUINT64_FORMAT " AND %" G_GUINT64_FORMAT, text,
                   others + loosened.least, others + loosened.most);
}

/* Returns: (nullable): NULL if a repeat was loosened whose count the length does not tell. */
static const char *
write_translation (LgWriter *writer, const char *text, const char *pattern, gboolean may_loosen)
{
  g_autoptr (GString) out = g_string_new (NULL);
  Translation translation = { writer, writer->syntax->patterns, pattern, out,
                              .may_loosen = may_loosen };
  Extent extent = translate_alternatives (&translation, (Flags){ 0 });
  gboolean is_loosened = translation.may_loosen != may_loosen;
  const char *sql;

  if (translation.obstacle != NULL)
    return lg_writer_give_up (writer, "%s", translation.obstacle);
  if (is_loosened && (extent.varies || !extent.starts || !extent.ends))
    return NULL;
  if (extent.size > translation.syntax->max_size)
    return lg_writer_give_up (writer, _ ("Its pattern is too large for this database. Lower its "
                                         "counts, or give the length a rule of its own."));

  /* The sqlite3 shell would apply a leading ^ to every alternative. */
  if (strchr (out->str, '|') != NULL && out->str[0] == '^')
    g_string_append_c (g_string_prepend_c (out, '('), ')');
  sql = lg_write_template (writer, writer->syntax->matches, text, lg_write_text (writer, out->str));
  if (!is_loosened)
    return sql;
  return lg_write (writer, "(%s AND %s)",
                   write_length_test (writer, text, translation.loosened, extent.width), sql);
}

const char *
lg_write_match (LgWriter *writer, const char *text, const char *pattern)
{
  const char *sql;

  writer->needs_regexp = TRUE;
  if (writer->syntax->patterns == NULL)
    return lg_write_template (writer, writer->syntax->matches, text,
                              lg_write_text (writer, pattern));
  sql = write_translation (writer, text, pattern, TRUE);
  return sql != NULL ? sql : write_translation (writer, text, pattern, FALSE);
}
