#include "value/lg-pattern.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "value/lg-automaton.h"
#include "value/lg-fail.h"

#define MATCH_LIMIT 10000000
#define LARGEST_STACK (64 << 20)

/* The limit counts anew at each place where a match could start, so it does not bound the time that
 * a long text takes. Such a text is matched by code that looks for Cancel at every step. */
#define LONGEST_UNWATCHED_TEXT 256

G_DEFINE_QUARK (lg_pattern_error, lg_pattern_error)

struct _LgPattern
{
  pcre2_code *code;
  pcre2_code *watched;    /* the same with callouts; NULL if that is too large */
  gboolean compiled;      /* to machine code, which not every platform allows */
  LgAutomaton *automaton; /* (nullable) */
};

/* What one thread needs to match any pattern. */
typedef struct
{
  pcre2_match_data *data;
  pcre2_match_context *context;
  pcre2_jit_stack *stack;
  GCancellable *cancellable; /* the thread's current one */
} Matcher;

static int
stop_if_cancelled (pcre2_callout_block *block, void *matcher)
{
  return g_cancellable_is_cancelled (((Matcher *) matcher)->cancellable) ? PCRE2_ERROR_CALLOUT : 0;
}

static void
matcher_free (gpointer data)
{
  Matcher *matcher = data;

  pcre2_match_data_free (matcher->data);
  pcre2_match_context_free (matcher->context);
  pcre2_jit_stack_free (matcher->stack);
  g_free (matcher);
}

static Matcher *
get_matcher (void)
{
  static GPrivate key = G_PRIVATE_INIT (matcher_free);
  Matcher *matcher = g_private_get (&key);

  if (matcher == NULL)
    {
      matcher = g_new (Matcher, 1);
      matcher->data = pcre2_match_data_create (1, NULL);
      matcher->context = pcre2_match_context_create (NULL);
      matcher->stack = pcre2_jit_stack_create (32 << 10, LARGEST_STACK, NULL);
      pcre2_set_match_limit (matcher->context, MATCH_LIMIT);
      pcre2_jit_stack_assign (matcher->context, NULL, matcher->stack);
      pcre2_set_callout (matcher->context, stop_if_cancelled, matcher);
      g_private_set (&key, matcher);
    }
  matcher->cancellable = g_cancellable_get_current ();
  return matcher;
}

/* Returns: the end of the escape at @p, or of the text that it quotes. */
static const char *
skip_escape (const char *p)
{
  const char *end = NULL;

  if (p[1] == 'Q')
    return (end = strstr (p, "\\E")) != NULL ? end + 2 : p + strlen (p);
  if (p[1] != '\0' && strchr ("xogkpP", p[1]) != NULL && p[2] == '{')
    end = strchr (p, '}');
  return end != NULL ? end + 1 : p + 1 + (p[1] != '\0');
}

static const char *
skip_class (const char *p)
{
  p += 1 + (p[1] == '^');
  for (p += *p == ']'; *p != '\0' && *p != ']';)
    {
      gsize n_letters = p[0] == '[' && p[1] == ':' ? strspn (p + 2, "^abcdefghiklmnoprstuwx") : 0;

      if (n_letters > 0 && g_str_has_prefix (p + 2 + n_letters, ":]"))
        p += n_letters + strlen ("[::]");
      else
        p = *p == '\\' ? skip_escape (p) : p + 1;
    }
  return p;
}

/* Returns: (transfer full) (nullable): the count that opens at @p in its plain form, if it is
 * written in another. */
static char *
dup_plain_count (const char *p, int *length)
{
  g_autoptr (GString) plain = g_string_new ("{");
  const char *at = p + 1;
  gsize n_digits = 0;

  for (guint bound = 0; bound < 2; bound++)
    {
      gsize n = strspn (at += strspn (at, " \t"), "0123456789");

      g_string_append_len (plain, n > 0 ? at : "0", (gssize) (n > 0 ? n : bound == 0));
      n_digits += n;
      at += n + strspn (at + n, " \t");
      if (bound == 1 || *at != ',')
        break;
      g_string_append_c (plain, *at++);
    }
  g_string_append_c (plain, '}');
  *length = (int) (at + 1 - p);
  if (*at != '}' || n_digits == 0 || g_str_has_prefix (p, plain->str))
    return NULL;
  return g_string_free (g_steal_pointer (&plain), FALSE);
}

gboolean
lg_pattern_check_has_one_meaning (const char *source, GError **error)
{
  for (const char *p = source; *p != '\0';)
    {
      int length = 0;
      g_autofree char *plain = *p == '{' ? dup_plain_count (p, &length) : NULL;

      if (plain != NULL)
        return lg_fail (error, LG_PATTERN_ERROR, LG_PATTERN_ERROR_SYNTAX,
                        _ ("In the pattern %s, “%.*s” is a count on some systems and plain text on "
                           "others. Write “%s” for the count, or “\\%.*s” for the text."),
                        source, length, p, plain, length, p);
      if (*p == '\\')
        p = skip_escape (p);
      else if (*p == '[')
        p = skip_class (p);
      else
        p += g_str_has_prefix (p, "(?#") ? strcspn (p, ")") : 1;
    }
  return TRUE;
}

static pcre2_code *
compile (const char *source, guint32 more_options, GError **error)
{
  const guint32 options = PCRE2_UTF | PCRE2_DOLLAR_ENDONLY | PCRE2_NEVER_BACKSLASH_C | more_options;
  PCRE2_SIZE offset;
  int failure;
  pcre2_code *code =
      pcre2_compile ((PCRE2_SPTR) source, PCRE2_ZERO_TERMINATED, options, &failure, &offset, NULL);

  if (code == NULL)
    {
      PCRE2_UCHAR cause[256];

      pcre2_get_error_message (failure, cause, sizeof cause);
      g_set_error (error, LG_PATTERN_ERROR, LG_PATTERN_ERROR_SYNTAX,
                   _ ("The pattern is not valid after character %ld: %s."),
                   g_utf8_strlen (source, (gssize) offset), (const char *) cause);
    }
  return code;
}

gboolean
lg_pattern_check_syntax (const char *source, GError **error)
{
  pcre2_code *code = compile (source, 0, error);

  if (code == NULL)
    return FALSE;
  pcre2_code_free (code);
  return TRUE;
}

LgPattern *
lg_pattern_new (const char *source, GError **error)
{
  pcre2_code *code =
      lg_pattern_check_has_one_meaning (source, error) ? compile (source, 0, error) : NULL;
  PCRE2_SIZE machine_code = 0;
  LgPattern *pattern;

  if (code == NULL)
    return NULL;
  pcre2_jit_compile (code, PCRE2_JIT_COMPLETE);
  pcre2_pattern_info (code, PCRE2_INFO_JITSIZE, &machine_code);
  pattern = g_new (LgPattern, 1);
  pattern->code = code;
  pattern->watched = compile (source, PCRE2_AUTO_CALLOUT, NULL);
  if (pattern->watched != NULL)
    pcre2_jit_compile (pattern->watched, PCRE2_JIT_COMPLETE);
  pattern->compiled = machine_code > 0;
  pattern->automaton = lg_automaton_new (source);
  return pattern;
}

void
lg_pattern_free (LgPattern *pattern)
{
  if (pattern == NULL)
    return;
  pcre2_code_free (pattern->watched);
  pcre2_code_free (pattern->code);
  lg_automaton_free (pattern->automaton);
  g_free (pattern);
}

static inline LgMatch
match (const LgPattern *pattern, Matcher *matcher, LgCell text)
{
  int outcome;

  if (G_UNLIKELY (g_cancellable_is_cancelled (matcher->cancellable)))
    return LG_MATCH_GAVE_UP;
  if (G_UNLIKELY (text.len > LONGEST_UNWATCHED_TEXT) && pattern->watched != NULL)
    outcome = pcre2_match (pattern->watched, (PCRE2_SPTR) text.text, text.len, 0,
                           PCRE2_NO_UTF_CHECK, matcher->data, matcher->context);
  else
    outcome = (pattern->compiled ? pcre2_jit_match : pcre2_match) (
        pattern->code, (PCRE2_SPTR) text.text, text.len, 0, 0, matcher->data, matcher->context);
  if (outcome >= 0)
    return LG_MATCH_YES;
  return outcome == PCRE2_ERROR_NOMATCH ? LG_MATCH_NO : LG_MATCH_GAVE_UP;
}

LgMatch
lg_pattern_match (const LgPattern *pattern, LgCell text)
{
  return match (pattern, get_matcher (), text);
}

void
lg_pattern_match_many (const LgPattern *pattern, const LgCell *cells, guint n_cells,
                       guint8 *matches)
{
  Matcher *matcher = get_matcher ();
  gboolean has_accepted = pattern->automaton != NULL;

  G_STATIC_ASSERT (LG_MATCH_NO == 0 && LG_MATCH_YES == 1);
  if (has_accepted)
    lg_automaton_accept_many (pattern->automaton, cells, n_cells, matches);
  for (guint i = 0; i < n_cells; i++)
    {
      if (has_accepted && matches[i] == LG_MATCH_YES)
        continue;
      matches[i] = cells[i].text != NULL ? match (pattern, matcher, cells[i]) : LG_MATCH_NO;

      /* Each cell that runs away costs a tenth of a second, and one already fails the job. */
      if (G_UNLIKELY (matches[i] == LG_MATCH_GAVE_UP))
        {
          memset (matches + i, LG_MATCH_GAVE_UP, n_cells - i);
          return;
        }
    }
}
