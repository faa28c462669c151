/* One of our patterns as a schema's. Every set is spelt out and every flag is applied, which leaves
 * what XML Schema and Python read alike. Only Python has lookarounds and back references. */
#include "exchange/formats/frictionless/lg-schema-pattern-private.h"
#include "value/lg-pattern.h"

#define ANYTHING LG_ANY_CHARACTER "*"
#define MAX_REFERENCE 99 /* Python's */
#define VARIES (-1)      /* as a width in characters */

#define WORD "[0-9A-Z_a-z]"

typedef enum
{
  IGNORE_CASE = 1 << 0,
  DOT_ALL = 1 << 1,
  MULTILINE = 1 << 2,
  EXTENDED = 1 << 3,
} Flags;

#define FLAG_LETTERS "ismx" /* in the order of Flags */

typedef struct
{
  const char *at;
  GString *out;
  gboolean for_python; /* groups that do not capture must not, or the others would be renumbered */
  gboolean needs_python;
  gboolean failed;
  GPtrArray *groups; /* of those that capture, the name or ""; NULL while one is open */
} Writing;

static gint64 write_branches (Writing *writing, guint flags, gboolean is_whole, guint *n_branches);

static gboolean
skip (Writing *writing, const char *text)
{
  gboolean is_there = g_str_has_prefix (writing->at, text);

  writing->at += is_there ? strlen (text) : 0;
  return is_there;
}

/* Returns: (transfer full): the text before the next of @ends, which is skipped too. */
static char *
take_until (Writing *writing, const char *ends)
{
  char *text = g_strndup (writing->at, strcspn (writing->at, ends));

  writing->at += strlen (text);
  writing->at += *writing->at != '\0';
  return text;
}

static void
skip_comments (Writing *writing, guint flags)
{
  for (const char *before = NULL; before != writing->at;)
    {
      before = writing->at;
      if (flags & EXTENDED)
        writing->at += strspn (writing->at, " \t\n\v\f\r");
      if ((flags & EXTENDED) && skip (writing, "#"))
        g_free (take_until (writing, "\n"));
      if (skip (writing, "(?#"))
        g_free (take_until (writing, ")"));
    }
}

/* Takes something like (?i-s) or, where @end is a colon, (?i-s: */
static gboolean
take_flags (Writing *writing, char end, guint *flags)
{
  if (!g_str_has_prefix (writing->at, "(?"))
    return FALSE;

  g_autofree char *letters =
      g_strndup (writing->at + 2, strspn (writing->at + 2, FLAG_LETTERS "-"));
  const char *minus = strchr (letters, '-');
  if (writing->at[2 + strlen (letters)] != end || strstr (letters, "xx") != NULL)
    return FALSE;
  for (guint i = 0; i < strlen (FLAG_LETTERS); i++)
    {
      const char *letter = strrchr (letters, FLAG_LETTERS[i]);
      if (letter != NULL)
        *flags = minus != NULL && letter > minus ? *flags & ~(1U << i) : *flags | 1U << i;
    }
  writing->at += strlen (letters) + 3;
  return TRUE;
}

static void
write_set (Writing *writing, const char *source, guint flags)
{
  g_autofree char *set = g_strdup_printf ("(?%s%s:%s)", flags & IGNORE_CASE ? "i" : "",
                                          flags & DOT_ALL ? "s" : "", source);
  const GArray *ranges = lg_character_set_list (set);

  if (ranges == NULL)
    writing->failed = TRUE;
  else if (strcmp (source, "[\\p{Nd}]") == 0 || strcmp (source, "\\p{Nd}") == 0)
    g_string_append (writing->out, "\\d");
  else
    lg_character_set_append (writing->out, ranges);
}

static void
write_literal (Writing *writing, guint flags)
{
  gunichar character = g_utf8_get_char (writing->at);
  g_autofree char *escape = g_strdup_printf ("\\x{%X}", character);

  writing->at = g_utf8_next_char (writing->at);
  if ((flags & IGNORE_CASE) && (character >= 0x80 || g_ascii_isalpha ((char) character)))
    write_set (writing, escape, flags);
  else
    lg_character_append (writing->out, character);
}

/* A class ends at the first bracket that makes it a pattern. */
static gsize
size_of_class (const char *at)
{
  for (const char *end = strchr (at, ']'); end != NULL; end = strchr (end + 1, ']'))
    {
      g_autofree char *source = g_strndup (at, end + 1 - at);
      g_autoptr (LgPattern) pattern = lg_pattern_new (source, NULL);

      /* [[:<:]] and [[:>:]] are the ends of a word. */
      if (pattern != NULL)
        return g_str_has_prefix (at, "[[:<") || g_str_has_prefix (at, "[[:>") ? 0 : strlen (source);
    }
  return 0;
}

/* Returns: the size of whatever matches one character at @at, if that is not a literal; else 0. */
static gsize
size_of_set (const char *at)
{
  static const char *const forms =
      "\\A(?:\\.|\\\\(?:[xopP]\\{[^}]*\\}|N\\{U[^}]*\\}|x[0-9A-Fa-f]{0,2}|"
      "0[0-7]{0,2}|[cpP].|[adDefhHnNrsStvVwW]))";
  g_autoptr (GRegex) regex = NULL;
  g_autoptr (GMatchInfo) match = NULL;
  int end = 0;

  if (*at != '.' && *at != '\\')
    return *at == '[' ? size_of_class (at) : 0;
  regex = g_regex_new (forms, G_REGEX_DEFAULT, 0, NULL);
  if (g_regex_match (regex, at, 0, &match))
    g_match_info_fetch_pos (match, 0, NULL, &end);
  return (gsize) end;
}

static gboolean
write_anchor (Writing *writing, guint flags)
{
  const char *const anchors[][2] = {
    { "^", flags & MULTILINE ? "(?:\\A|(?<=\\n)(?!\\Z))" : "\\A" },
    { "$", flags & MULTILINE ? "(?![^\\n])" : "\\Z" },
    { "\\A", "\\A" },
    { "\\z", "\\Z" },
    { "\\Z", "(?=\\n?\\Z)" },
    { "\\b", "(?:(?<=" WORD ")(?!" WORD ")|(?<!" WORD ")(?=" WORD "))" },
    { "\\B", "(?:(?<=" WORD ")(?=" WORD ")|(?<!" WORD ")(?!" WORD "))" },
  };
  gsize i = 0;

  while (i < G_N_ELEMENTS (anchors) && !skip (writing, anchors[i][0]))
    i++;
  if (i == G_N_ELEMENTS (anchors))
    return FALSE;
  g_string_append (writing->out, anchors[i][1]);
  writing->needs_python = TRUE;
  return TRUE;
}

/* Returns: (transfer full) (nullable): the name or number in a back reference, if one is next. */
static char *
take_reference (Writing *writing)
{
  const char *at = writing->at;

  if (skip (writing, "(?P=") || skip (writing, "\\k<") || skip (writing, "\\k{")
      || skip (writing, "\\k'") || skip (writing, "\\g{"))
    return take_until (writing, ")>}'");
  if (at[0] != '\\')
    return NULL;

  const char *number = at + 1 + (at[1] == 'g');
  gsize size = *number != '0' ? strspn (number, G_CSET_DIGITS) : 0;
  if (size == 0)
    return NULL;
  writing->at = number + size;
  return g_strndup (number, size);
}

static void
write_reference (Writing *writing, const char *name, guint flags)
{
  const GPtrArray *groups = writing->groups;
  gint64 number = g_ascii_strtoll (name, NULL, 10);

  if (number < 0)
    number += groups->len + 1;
  for (guint i = 0; i < groups->len; i++)
    if (g_strcmp0 (groups->pdata[i], name) == 0)
      number = i + 1;

  /* Python refers only to a group that has ended. */
  writing->failed |= *name == '+' || number < 1 || number > MIN (groups->len, MAX_REFERENCE)
                     || groups->pdata[number - 1] == NULL;
  writing->needs_python = TRUE;
  g_string_append_printf (writing->out, "(?%s:\\%d)", flags & IGNORE_CASE ? "i" : "", (int) number);
}

/* Returns: the size of the repeat at @at, or 0. Sets @count, to VARIES if it is a span. */
static gsize
size_of_repeat (const char *at, gint64 *count)
{
  gsize n_least = *at == '{' ? strspn (at + 1, G_CSET_DIGITS) : 0;
  const char *end = at + 1 + n_least;

  *count = VARIES;
  if (n_least == 0)
    return *at == '*' || *at == '+' || *at == '?';
  if (*end == ',')
    end += 1 + strspn (end + 1, G_CSET_DIGITS);
  else
    *count = g_ascii_strtoll (at + 1, NULL, 10);
  return *end == '}' ? end + 1 - at : 0;
}

static gboolean
is_repeated (Writing *writing, guint flags)
{
  gint64 count;

  skip_comments (writing, flags);
  return size_of_repeat (writing->at, &count) > 0;
}

static gint64
write_inside (Writing *writing, const char *opening, guint flags, guint *n_branches)
{
  g_string_append (writing->out, opening);

  gint64 width = write_branches (writing, flags, FALSE, n_branches);
  writing->failed |= !skip (writing, ")");
  g_string_append_c (writing->out, ')');
  return width;
}

static gboolean
write_lookaround (Writing *writing, guint flags)
{
  static const char *const openings[] = { "(?=", "(?!", "(?<=", "(?<!" };
  guint n_branches;

  for (gsize i = 0; i < G_N_ELEMENTS (openings); i++)
    if (skip (writing, openings[i]))
      {
        gint64 width = write_inside (writing, openings[i], flags, &n_branches);

        /* Python looks behind by one width only. */
        writing->failed |= openings[i][2] == '<' && width == VARIES;
        writing->needs_python = TRUE;
        return TRUE;
      }
  return FALSE;
}

static gint64
write_group (Writing *writing, guint outer_flags)
{
  guint flags = outer_flags, n_branches, index = writing->groups->len;
  gsize start = writing->out->len;
  g_autofree char *name = NULL;
  gint64 width;

  if (take_flags (writing, ':', &flags))
    {
      const char *opening = writing->for_python ? "(?:" : "(";

      width = write_inside (writing, opening, flags, &n_branches);
      if (n_branches == 1 && !is_repeated (writing, outer_flags))
        g_string_erase (g_string_truncate (writing->out, writing->out->len - 1), (gssize) start,
                        (gssize) strlen (opening));
      return width;
    }
  if (skip (writing, "(?<") || skip (writing, "(?P<") || skip (writing, "(?'"))
    name = take_until (writing, ">'*");
  else
    writing->at++;

  /* Atomic groups, conditions, recursion and verbs. */
  writing->failed |= name != NULL ? *name == '\0' : *writing->at == '?' || *writing->at == '*';
  g_ptr_array_add (writing->groups, NULL);
  width = write_inside (writing, "(", flags, &n_branches);
  writing->groups->pdata[index] = g_strdup (name != NULL ? name : "");
  return width;
}

/* A repeat after \Q…\E is about its last character, as it is of the one written last here. */
static gint64
write_quoted (Writing *writing, guint flags)
{
  gint64 width = 0;

  for (; *writing->at != '\0' && !skip (writing, "\\E"); width++)
    write_literal (writing, flags);
  return width > 0 && is_repeated (writing, flags) ? VARIES : width;
}

/* Returns: its width. */
static gint64
write_atom (Writing *writing, guint flags)
{
  if (write_anchor (writing, flags) || write_lookaround (writing, flags))
    return 0;
  if (skip (writing, "\\Q"))
    return write_quoted (writing, flags);

  g_autofree char *reference = take_reference (writing);
  if (reference != NULL)
    {
      write_reference (writing, reference, flags);
      return VARIES;
    }
  if (*writing->at == '(')
    return write_group (writing, flags);

  const char *at = writing->at;
  g_autofree char *set = g_strndup (at, size_of_set (at));
  writing->at += strlen (set);
  if (*set != '\0')
    write_set (writing, set, flags);
  else if (*at == '[' || g_str_has_prefix (at, "{,") || is_repeated (writing, flags)
           || (skip (writing, "\\") && (at[1] == '\0' || g_ascii_isalnum (at[1]))))
    writing->failed = TRUE;
  else
    write_literal (writing, flags);
  return 1;
}

static gint64
write_piece (Writing *writing, guint flags)
{
  gint64 width = write_atom (writing, flags), count;

  skip_comments (writing, flags);

  gsize size = size_of_repeat (writing->at, &count);
  if (size == 0)
    return width;
  g_string_append_len (writing->out, writing->at, (gssize) size);
  writing->at += size;
  writing->failed |= width == 0;

  /* Laziness counts only where a lookahead keeps what it captured. */
  if (skip (writing, "?") && writing->for_python)
    g_string_append_c (writing->out, '?');
  return width == VARIES || count == VARIES || width > G_MAXINT || count > G_MAXINT ? VARIES
                                                                                    : width * count;
}

static gboolean
is_at_branch_end (Writing *writing, guint *flags)
{
  do
    skip_comments (writing, *flags);
  while (take_flags (writing, ')', flags));
  return writing->failed || *writing->at == '\0' || *writing->at == '|' || *writing->at == ')';
}

/* Takes an anchor that ends a branch. */
static gboolean
take_end (Writing *writing, guint flags)
{
  const char *start = writing->at;

  if (skip (writing, "\\z") || (!(flags & MULTILINE) && skip (writing, "$")))
    {
      skip_comments (writing, flags);
      if (*writing->at == '\0' || *writing->at == '|')
        return TRUE;
    }
  writing->at = start;
  return FALSE;
}

/* A branch of the whole pattern must match a whole value, so what it leaves open is filled. */
static gint64
write_branch (Writing *writing, guint *flags, gboolean is_whole)
{
  gboolean is_open = is_whole;
  gint64 width = 0;

  is_at_branch_end (writing, flags);
  if (is_whole && !skip (writing, "\\A") && ((*flags & MULTILINE) || !skip (writing, "^")))
    g_string_append (writing->out, ANYTHING);
  while (!is_at_branch_end (writing, flags))
    {
      if (is_whole && take_end (writing, *flags))
        {
          is_open = FALSE;
          continue;
        }

      gint64 more = write_piece (writing, *flags);
      width = width == VARIES || more == VARIES ? VARIES : width + more;
    }
  if (is_open)
    g_string_append (writing->out, ANYTHING);
  return width;
}

static gint64
write_branches (Writing *writing, guint flags, gboolean is_whole, guint *n_branches)
{
  gint64 width = write_branch (writing, &flags, is_whole);

  for (*n_branches = 1; !writing->failed && skip (writing, "|"); ++*n_branches)
    {
      g_string_append_c (writing->out, '|');
      if (write_branch (writing, &flags, is_whole) != width)
        width = VARIES;
    }
  return width;
}

static char *
write_pattern (const char *pattern, gboolean for_python, gboolean *needs_python)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func (g_free);
  Writing writing = { pattern, out, for_python, .groups = groups };
  guint n_branches;

  write_branches (&writing, 0, TRUE, &n_branches);
  *needs_python = writing.needs_python;
  if (writing.failed || *writing.at != '\0')
    return NULL;

  /* frictionless-py puts ^ and $ around a pattern, but no group. */
  return n_branches > 1 ? g_strconcat (for_python ? "(?:" : "(", out->str, ")", NULL)
                        : g_strdup (out->str);
}

char *
lg_schema_pattern_write (const char *pattern, gboolean *is_standard)
{
  g_autoptr (LgPattern) valid = lg_pattern_new (pattern, NULL);
  gboolean needs_python = FALSE;
  g_autofree char *standard = valid != NULL ? write_pattern (pattern, FALSE, &needs_python) : NULL;

  *is_standard = !needs_python;
  return needs_python ? write_pattern (pattern, TRUE, &needs_python) : g_steal_pointer (&standard);
}
