/* A schema's pattern as one of ours. It is read as XML Schema's unless it has something that only
 * makes sense in Python's, such as anchors or (?i). The two differ in \w, \s, the dot, ^ and $. */
#include "exchange/formats/frictionless/lg-schema-pattern-private.h"
#include "model/validation/lg-validation-private.h"

#include <glib/gi18n-lib.h>

#define MAX_SUBTRACTIONS 20
#define MAX_SPELT_RANGES 32
#define SET_LETTERS "dDsSwWiIcCpP"

#define PYTHON_WORD "\\p{L}\\p{N}_"
#define AFTER_WORD "(?<=[" PYTHON_WORD "])"
#define NOT_AFTER_WORD "(?<![" PYTHON_WORD "])"
#define BEFORE_WORD "(?=[" PYTHON_WORD "])"
#define NOT_BEFORE_WORD "(?![" PYTHON_WORD "])"

/* What may start a name in XML 1.0, and what may go on with it. */
#define NAME_START                                                                                 \
  ":A-Z_a-z\\x{C0}-\\x{D6}\\x{D8}-\\x{F6}\\x{F8}-\\x{2FF}\\x{370}-\\x{37D}\\x{37F}-\\x{1FFF}"      \
  "\\x{200C}\\x{200D}\\x{2070}-\\x{218F}\\x{2C00}-\\x{2FEF}\\x{3001}-\\x{D7FF}\\x{F900}-\\x{FDCF}" \
  "\\x{FDF0}-\\x{FFFD}\\x{10000}-\\x{EFFFF}"
#define NAME_REST NAME_START "\\-.0-9\\x{B7}\\x{300}-\\x{36F}\\x{203F}\\x{2040}"

typedef struct
{
  const char *at;
  gboolean as_python;
  gboolean has_python; /* something was seen that XML Schema lacks */
  gboolean ends_in_dollar;
  GError *error;
} Reading;

static void
fail (Reading *reading, const char *message, const char *part)
{
  if (reading->error == NULL)
    lg_refuse (&reading->error, _ ("The pattern is not checked. %s: %s"), message, part);
}

static char *
take_block (Reading *reading)
{
  g_autofree char *name = g_strndup (reading->at + 3, strcspn (reading->at + 3, "}"));
  LgCharacterRange range;

  reading->at += 3 + strlen (name);
  reading->at += *reading->at == '}';

  /* The one block that is in three places. */
  if (strcmp (name, "IsPrivateUse") == 0)
    return g_strdup ("\\p{Co}");
  if (!lg_character_block_find (name, &range))
    fail (reading, _ ("It names a block of Unicode that is not known"), name);
  return g_strdup_printf ("\\x{%X}-\\x{%X}", range.first, range.last);
}

static gboolean
is_set_escape (const char *at)
{
  return at[0] == '\\' && at[1] != '\0' && strchr (SET_LETTERS, at[1]) != NULL;
}

/* Takes an escape that stands for many characters. Returns: (transfer full): the inside of a class
 * that holds them or, if @is_negated, all others. */
static char *
take_set_escape (Reading *reading, gboolean *is_negated)
{
  const char *start = reading->at;
  char letter = g_ascii_tolower (start[1]);

  *is_negated = letter != start[1];
  if (letter == 'p' && g_str_has_prefix (start + 2, "{Is"))
    return take_block (reading);

  reading->at += 2;
  if (letter == 'p')
    {
      reading->at += *reading->at == '{' ? strcspn (reading->at, "}") : 0;
      reading->at += g_ascii_isgraph (*reading->at);
      *is_negated = FALSE;
      return g_strndup (start, reading->at - start);
    }
  if (letter == 'w')
    return g_strdup (reading->as_python ? PYTHON_WORD : "\\p{L}\\p{M}\\p{N}\\p{S}");
  if (letter == 's')
    return g_strdup (reading->as_python ? "\\t-\\r\\x1C-\\x1F\\x85\\p{Z}" : "\\t\\n\\r\\x20");
  return g_strdup (letter == 'd' ? "\\p{Nd}" : letter == 'i' ? NAME_START : NAME_REST);
}

/* Takes a character or its escape. Digits and braces that belong to the escape follow as they are.
 */
static void
copy_character (Reading *reading, GString *out)
{
  const char *start = reading->at;
  gboolean is_escape = start[0] == '\\' && start[1] != '\0';
  gsize n_digits = !is_escape ? 0 : start[1] == 'u' ? 4 : start[1] == 'U' ? 8 : 0;

  reading->at = g_utf8_next_char (start + is_escape);
  reading->has_python |= is_escape && strchr ("nrt\\|.-^?*+{}()[]", start[1]) == NULL;
  if (n_digits > 0 && strspn (reading->at, G_CSET_DIGITS "abcdefABCDEF") >= n_digits)
    {
      g_string_append_printf (out, "\\x{%.*s}", (int) n_digits, reading->at);
      reading->at += n_digits;
    }
  else if (is_escape && start[1] == 'v')
    g_string_append (out, "\\x0B");
  else
    g_string_append_len (out, start, reading->at - start);
}

/* Returns: the size of something like [:alpha:] at @at, or 0. */
static gsize
measure_posix_class (const char *at)
{
  gsize size = g_str_has_prefix (at, "[:") ? 2 + strspn (at + 2, G_CSET_a_2_z "^") : 0;
  return size > 2 && g_str_has_prefix (at + size, ":]") ? size + 2 : 0;
}

/* Takes a class's members, up to its end or its subtraction. Those such as \S, which no class of
 * ours can hold, are added to @alternatives. */
static void
take_members (Reading *reading, GString *members, GString *alternatives)
{
  const char *start = reading->at;
  gboolean follows_set = FALSE;

  while (
      *reading->at != '\0'
      && (reading->at == start || (*reading->at != ']' && !g_str_has_prefix (reading->at, "-["))))
    {
      const char *at = reading->at;
      gsize posix_size = measure_posix_class (at);
      gboolean is_negated;

      if (is_set_escape (at))
        {
          g_autofree char *set = take_set_escape (reading, &is_negated);
          g_string_append_printf (is_negated ? alternatives : members, is_negated ? "|[^%s]" : "%s",
                                  set);
        }
      else if (posix_size > 0)
        {
          g_string_append_len (members, at, (gssize) posix_size);
          reading->at += posix_size;
        }
      else
        {
          if (strchr ("^[]", *at) != NULL
              || (*at == '-' && (follows_set || is_set_escape (at + 1))))
            g_string_append_c (members, '\\');
          copy_character (reading, members);
        }
      follows_set = is_set_escape (at);
    }
}

/* A class is quicker than a lookahead, and compiles to every database. */
static void
append_simplified (GString *out, const char *set)
{
  const GArray *ranges = lg_character_set_list (set);

  if (ranges != NULL && ranges->len <= MAX_SPELT_RANGES)
    lg_character_set_append (out, ranges);
  else
    g_string_append (out, set);
}

static void
copy_class (Reading *reading, GString *out, guint depth)
{
  const char *start = reading->at;
  gboolean is_negated = start[1] == '^';
  g_autoptr (GString) members = g_string_new (NULL);
  g_autoptr (GString) alternatives = g_string_new (NULL);
  g_autoptr (GString) subtracted = g_string_new (NULL);

  reading->at += 1 + is_negated;
  take_members (reading, members, alternatives);
  if (*reading->at == '-' && depth < MAX_SUBTRACTIONS)
    {
      reading->at++;
      copy_class (reading, subtracted, depth + 1);
    }
  if (*reading->at != ']')
    {
      fail (reading, _ ("A class in brackets is not closed"), start);
      return;
    }
  reading->at++;
  if (alternatives->len == 0 && subtracted->len == 0)
    {
      g_string_append_printf (out, is_negated ? "[^%s]" : "[%s]", members->str);
      return;
    }

  g_autoptr (GString) set = g_string_new ("(?:");
  if (members->len > 0)
    g_string_append_printf (alternatives, "|[%s]", members->str);
  if (subtracted->len > 0)
    g_string_append_printf (set, "(?!%s)", subtracted->str);

  /* Looking ahead keeps a character that is in two alternatives from being tried twice. */
  g_string_append_printf (set, "(?%c%s)" LG_ANY_CHARACTER ")", is_negated ? '!' : '=',
                          alternatives->str + 1);
  append_simplified (out, set->str);
}

static void
copy_escape (Reading *reading, GString *out)
{
  static const char *const anchors[][2] = {
    { "\\Z", "\\z" },
    { "\\b", "(?:" AFTER_WORD NOT_BEFORE_WORD "|" NOT_AFTER_WORD BEFORE_WORD ")" },
    { "\\B", "(?:" AFTER_WORD BEFORE_WORD "|" NOT_AFTER_WORD NOT_BEFORE_WORD ")" },
  };
  gboolean is_negated;

  if (is_set_escape (reading->at))
    {
      g_autofree char *set = take_set_escape (reading, &is_negated);
      g_string_append_printf (out, is_negated ? "[^%s]" : "[%s]", set);
      return;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (anchors); i++)
    if (g_str_has_prefix (reading->at, anchors[i][0]))
      {
        g_string_append (out, anchors[i][1]);
        reading->at += 2;
        reading->has_python = TRUE;
        return;
      }
  copy_character (reading, out);
}

/* The standard's own example is ^a.*$, so at a pattern's ends these signs cannot stand for
 * themselves. Returns: whether it starts with an anchor. */
static gboolean
starts_with_anchor (const char *pattern)
{
  const char *first = pattern + strspn (pattern, "(");
  return first[0] == '^' && strchr ("?*+{|)", first[1]) == NULL;
}

static void
copy_pattern (Reading *reading, GString *out)
{
  gboolean follows_repeat = FALSE, starts_branch = TRUE;

  while (*reading->at != '\0' && reading->error == NULL)
    {
      const char *at = reading->at;

      reading->has_python |=
          g_str_has_prefix (at, "(?") || (follows_repeat && strchr ("?+", *at) != NULL);
      reading->ends_in_dollar = strcmp (at, "$") == 0 && !starts_branch;
      follows_repeat = strchr ("?*+}", *at) != NULL;
      starts_branch = *at == '|';
      if (*at == '\\')
        copy_escape (reading, out);
      else if (*at == '[')
        copy_class (reading, out, 0);
      else if (*at == '.' && !reading->as_python)
        {
          g_string_append (out, "[^\\n\\r]");
          reading->at++;
        }
      else
        {
          if (!reading->as_python && strchr ("^$", *at) != NULL)
            g_string_append_c (out, '\\');
          copy_character (reading, out);
          if (g_str_has_prefix (at, "{,"))
            g_string_append_c (out, '0');
        }
    }
}

char *
lg_schema_pattern_read (const char *pattern, gboolean *is_doubtful, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  Reading reading = { .at = pattern, .has_python = starts_with_anchor (pattern) };

  copy_pattern (&reading, out);
  *is_doubtful = reading.ends_in_dollar && !reading.has_python;
  if (reading.error == NULL && (reading.has_python || reading.ends_in_dollar))
    {
      reading = (Reading){ .at = pattern, .as_python = TRUE };
      copy_pattern (&reading, g_string_truncate (out, 0));
    }
  if (reading.error != NULL)
    {
      g_propagate_error (error, reading.error);
      return NULL;
    }

  /* Alone first, since the group around it would balance a)(b. */
  g_autofree char *whole = g_strdup_printf ("^(?:%s)$", out->str);
  if ((out->len > 0 && !lg_require_pattern (out->str, error)) || !lg_require_pattern (whole, error))
    return NULL;
  return g_steal_pointer (&whole);
}
