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
  LgWriter *writer;
  const LgPatternSyntax *syntax;
  const char *at;
  GString *out;
  gboolean failed;
} Translation;

static guint translate_alternatives (Translation *translation, Flags flags);

/* Gives up on the next @size bytes. */
static void
refuse (Translation *translation, gsize size)
{
  g_autofree char *part =
      g_utf8_make_valid (translation->at, (gssize) strnlen (translation->at, size));

  lg_writer_give_up (translation->writer,
                     _ ("Its pattern uses %s, which this database lacks or reads differently."),
                     part);
  translation->failed = TRUE;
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
translate_anchor (Translation *translation)
{
  const LgPatternSyntax *syntax = translation->syntax;
  const char *const anchors[][2] = {
    { "^", "^" },
    { "\\A", "^" },
    { "$", syntax->end },
    { "\\z", syntax->end },
    { "\\b", syntax->boundaries[0] },
    { "\\B", syntax->boundaries[1] },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (anchors); i++)
    if (anchors[i][1] != NULL && take (translation, anchors[i][0]))
      {
        g_string_append (translation->out, anchors[i][1]);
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
  return translation->failed ? NULL : "(";
}

/* Returns: the largest product of the counted repeats in it; 0 if it cannot be repeated. */
static guint
translate_atom (Translation *translation, Flags flags)
{
  const char *at = translation->at;
  gsize size;

  if (translate_anchor (translation))
    return 0;
  if (*at == '(')
    {
      const char *opening =
          g_str_has_prefix (at, "(?<*") ? NULL : take_opening (translation, &flags);
      guint repeats;

      if (opening == NULL)
        {
          refuse (translation, 4);
          return 0;
        }
      g_string_append (translation->out, opening);
      repeats = translate_alternatives (translation, flags);
      take (translation, ")");
      g_string_append_c (translation->out, ')');
      return opening[1] == '\0' ? repeats : 0;
    }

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
  return 1;
}

/* Returns: the size of the repeat at @at, or 0; and in @count its largest number. */
static gsize
measure_repeat (const char *at, guint *count)
{
  char *end;

  *count = 1;
  if (*at != '\0' && strchr ("*+?", *at) != NULL)
    return 1;
  if (at[0] != '{' || !g_ascii_isdigit (at[1]))
    return 0;
  *count = (guint) g_ascii_strtoull (at + 1, &end, 10);
  if (*end == ',' && g_ascii_isdigit (*++end))
    *count = (guint) g_ascii_strtoull (end, &end, 10);
  return *end == '}' ? end + 1 - at : 0;
}

static guint
translate_piece (Translation *translation, Flags flags)
{
  guint inner = translate_atom (translation, flags), count;
  gsize size = translation->failed ? 0 : measure_repeat (translation->at, &count);

  if (size == 0)
    return MAX (inner, 1);
  if (inner == 0 || (guint64) inner * count > translation->syntax->max_repeat)
    refuse (translation, size);
  else if (translation->at[size] == '+')
    refuse (translation, size + 1);
  g_string_append_len (translation->out, translation->at, (gssize) size);
  translation->at += size;

  /* Laziness changes what is matched, but not whether anything is. */
  take (translation, "?");
  return MAX (inner * count, 1);
}

static guint
translate_alternatives (Translation *translation, Flags flags)
{
  guint repeats = 1;

  while (!translation->failed && *translation->at != '\0' && *translation->at != ')')
    if (take (translation, "|"))
      g_string_append_c (translation->out, '|');
    else if (!take_flags (translation, ')', &flags))
      {
        guint more = translate_piece (translation, flags);

        repeats = MAX (repeats, more);
      }
  return repeats;
}

const char *
lg_write_match (LgWriter *writer, const char *text, const char *pattern)
{
  g_autoptr (GString) out = g_string_new (NULL);
  Translation translation = { writer, writer->syntax->patterns, pattern, out };

  if (translation.syntax != NULL)
    {
      translate_alternatives (&translation, (Flags){ 0 });

      /* The sqlite3 shell would apply a leading ^ to every alternative. */
      pattern = strchr (out->str, '|') != NULL && out->str[0] == '^'
                    ? lg_write (writer, "(%s)", out->str)
                    : out->str;
    }
  writer->needs_regexp = TRUE;
  return lg_write_template (writer, writer->syntax->matches, text, lg_write_text (writer, pattern));
}
