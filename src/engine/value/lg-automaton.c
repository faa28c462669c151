/* Glushkov's construction. Each character that the pattern asks for is a position, with counts
 * written out, and a state is the set of positions that the text so far can have ended on. */
#include "value/lg-automaton.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#define MAX_POSITIONS 64
#define MAX_STATES 256
#define MAX_PARTS 1024 /* counts within counts must not take for ever */
#define UNBOUNDED G_MAXUINT

/* All characters beyond ASCII are one symbol, which their first byte stands for. */
#define BEYOND_ASCII 128
#define N_SYMBOLS 129

#define DEAD_STATE 0
#define FIRST_STATE 1

struct _LgAutomaton
{
  guint16 *next; /* by 256 times the state plus a byte: 256 times the next state */
  guint8 accepts[MAX_STATES];
};

typedef guint64 Positions; /* the lowest bit is the start of the text */

typedef struct
{
  Positions first, last;
  gboolean may_be_empty;
} Part;

#define EMPTY_PART ((Part){ 0, 0, TRUE })

typedef struct
{
  const char *at;
  gboolean refused;
  guint n_parts;
  guint n_positions;
  Positions followers[MAX_POSITIONS];
  Positions takers[N_SYMBOLS];
} Builder;

static Part
refuse (Builder *builder)
{
  builder->refused = TRUE;
  return EMPTY_PART;
}

static void
let_follow (Builder *builder, Positions before, Positions after)
{
  for (; before != 0; before &= before - 1)
    builder->followers[__builtin_ctzll (before)] |= after;
}

static Part
join (Builder *builder, Part a, Part b)
{
  let_follow (builder, a.last, b.first);
  return (Part){ a.first | (a.may_be_empty ? b.first : 0), b.last | (b.may_be_empty ? a.last : 0),
                 a.may_be_empty && b.may_be_empty };
}

/* These treat all characters beyond ASCII alike. */
static gboolean
is_simple_escape (const char *p)
{
  return p[0] == '\\' && p[1] != '\0'
         && (g_ascii_ispunct (p[1]) || strchr (" dDsSwWnrt", p[1]) != NULL);
}

/* Returns: (nullable): the end of what asks for one character at @p. */
static const char *
skip_character (const char *p)
{
  if (is_simple_escape (p))
    return p + 2;
  if (*p != '[')
    return (guchar) *p < 0x80 && strchr ("\\^$|()*+?{", *p) == NULL ? p + 1 : NULL;
  p += 1 + (p[1] == '^');
  do
    if (is_simple_escape (p))
      p += 2;
    else if (*p == '\0' || *p == '\\' || *p == '[')
      return NULL;
    else
      p++;
  while (*p != ']');
  return p + 1;
}

static gboolean
takes (const pcre2_code *code, pcre2_match_data *data, gunichar character)
{
  char text[6];
  gsize size = g_unichar_to_utf8 (character, text);

  return pcre2_match (code, (PCRE2_SPTR) text, size, 0, 0, data, NULL) >= 0;
}

/* PCRE2 says which characters a class has, so that it means the same here. */
static void
add_class (Builder *builder, const char *source, Positions position)
{
  PCRE2_SIZE offset;
  int failure;
  pcre2_code *code = pcre2_compile ((PCRE2_SPTR) source, PCRE2_ZERO_TERMINATED, PCRE2_UTF, &failure,
                                    &offset, NULL);
  pcre2_match_data *data = pcre2_match_data_create (1, NULL);

  builder->refused |= code == NULL;
  for (guint symbol = 0; code != NULL && symbol < BEYOND_ASCII; symbol++)
    if (takes (code, data, symbol))
      builder->takers[symbol] |= position;

  /* Where U+0085 ends a line, a dot does not take it. */
  if (code != NULL && g_str_is_ascii (source) && takes (code, data, 0x85)
      && takes (code, data, 0x100))
    builder->takers[BEYOND_ASCII] |= position;
  pcre2_match_data_free (data);
  pcre2_code_free (code);
}

static Part
read_character (Builder *builder)
{
  const char *end = skip_character (builder->at);
  g_autofree char *source = NULL;
  Positions position;

  if (end == NULL || builder->n_positions == MAX_POSITIONS)
    return refuse (builder);
  position = (Positions) 1 << builder->n_positions++;
  source = g_strndup (builder->at, end - builder->at);
  add_class (builder, source, position);
  builder->at = end;
  return (Part){ position, position, FALSE };
}

static Part read_sequence (Builder *builder);

static Part
read_character_or_group (Builder *builder)
{
  Part group = { 0 };

  if (builder->refused || ++builder->n_parts > MAX_PARTS)
    return refuse (builder);
  if (*builder->at != '(')
    return read_character (builder);
  if (g_str_has_prefix (builder->at, "(?:"))
    builder->at += 2;
  do
    {
      Part choice;

      builder->at++;
      choice = read_sequence (builder);
      group = (Part){ group.first | choice.first, group.last | choice.last,
                      group.may_be_empty || choice.may_be_empty };
    }
  while (!builder->refused && *builder->at == '|');
  if (*builder->at != ')')
    return refuse (builder);
  builder->at++;
  return group;
}

static guint
read_number (Builder *builder)
{
  guint number = 0;

  builder->refused |= !g_ascii_isdigit (*builder->at);
  for (; g_ascii_isdigit (*builder->at) && number <= MAX_POSITIONS; builder->at++)
    number = number * 10 + (*builder->at - '0');
  return number;
}

static void
read_count (Builder *builder, guint *fewest, guint *most)
{
  char sign = *builder->at;

  *fewest = sign != '*' && sign != '?';
  *most = sign == '*' || sign == '+' ? UNBOUNDED : 1;
  if (sign == '\0' || strchr ("*+?{", sign) == NULL)
    return;
  builder->at++;
  if (sign == '{')
    {
      *fewest = *most = read_number (builder);
      if (*builder->at == ',')
        *most = *++builder->at == '}' ? UNBOUNDED : read_number (builder);
      builder->refused |= *builder->at != '}' || *most == 0;
      builder->at += *builder->at == '}';
    }

  /* A lazy count matches the same texts. */
  builder->at += *builder->at == '?';
}

static Part
read_counted (Builder *builder)
{
  const char *start = builder->at, *end;
  Part copy = read_character_or_group (builder), whole = EMPTY_PART;
  guint fewest, most;

  read_count (builder, &fewest, &most);
  end = builder->at;
  for (guint n = 1; !builder->refused; n++)
    {
      gboolean loops = most == UNBOUNDED && n >= fewest;

      if (loops)
        let_follow (builder, copy.last, copy.first);
      copy.may_be_empty |= n > fewest;
      whole = join (builder, whole, copy);
      if (loops || n == most)
        break;
      builder->at = start;
      copy = read_character_or_group (builder);
    }
  builder->at = end;
  return whole;
}

static Part
read_sequence (Builder *builder)
{
  Part sequence = EMPTY_PART;

  while (!builder->refused && strchr ("|)$", *builder->at) == NULL)
    sequence = join (builder, sequence, read_counted (builder));
  return sequence;
}

/* Returns: the state's number, which is MAX_STATES if there is no room for it. */
static guint
find_state (Positions *states, guint *n_states, Positions positions)
{
  guint state = 0;

  while (state < *n_states && states[state] != positions)
    state++;
  if (state == *n_states && state < MAX_STATES)
    states[(*n_states)++] = positions;
  return state;
}

static LgAutomaton *
tabulate (const Builder *builder, Positions last)
{
  g_autoptr (LgAutomaton) automaton = g_new0 (LgAutomaton, 1);
  Positions states[MAX_STATES] = { [DEAD_STATE] = 0, [FIRST_STATE] = 1 };
  guint n_states = FIRST_STATE + 1;

  for (guint state = 0; state < n_states; state++)
    {
      Positions followers = 0;
      guint16 *row;

      for (Positions rest = states[state]; rest != 0; rest &= rest - 1)
        followers |= builder->followers[__builtin_ctzll (rest)];
      automaton->accepts[state] = (states[state] & last) != 0;
      automaton->next = g_renew (guint16, automaton->next, 256 * ((gsize) state + 1));
      row = automaton->next + 256 * (gsize) state;
      for (guint byte = 0; byte < 256; byte++)
        {
          guint next = (byte & 0xC0) == 0x80
                           ? state
                           : find_state (states, &n_states,
                                         followers & builder->takers[MIN (byte, BEYOND_ASCII)]);

          if (next == MAX_STATES)
            return NULL;
          row[byte] = 256 * next;
        }
    }
  return g_steal_pointer (&automaton);
}

LgAutomaton *
lg_automaton_new (const char *source)
{
  Builder builder = { .at = source + 1, .n_positions = 1 };
  Part whole;

  if (*source != '^')
    return NULL;
  whole = join (&builder, (Part){ 1, 1, FALSE }, read_sequence (&builder));
  return !builder.refused && g_str_equal (builder.at, "$") ? tabulate (&builder, whole.last) : NULL;
}

void
lg_automaton_free (LgAutomaton *automaton)
{
  if (automaton == NULL)
    return;
  g_free (automaton->next);
  g_free (automaton);
}

static inline guint8
accept_rest (const LgAutomaton *automaton, gsize row, LgCell cell, gsize from)
{
  for (gsize i = from; i < cell.len; i++)
    row = automaton->next[row + (guchar) cell.text[i]];
  return automaton->accepts[row / 256] & (cell.text != NULL);
}

void
lg_automaton_accept_many (const LgAutomaton *automaton, const LgCell *cells, guint n_cells,
                          guint8 *accepted)
{
  const guint16 *next = automaton->next;
  const gsize first = (gsize) 256 * FIRST_STATE;

  /* Each step waits for the one before it, so four cells go side by side. */
  for (; n_cells >= 4; n_cells -= 4, cells += 4, accepted += 4)
    {
      gsize n_common = MIN (MIN (cells[0].len, cells[1].len), MIN (cells[2].len, cells[3].len));
      gsize a = first, b = first, c = first, d = first;

      for (gsize i = 0; i < n_common; i++)
        {
          a = next[a + (guchar) cells[0].text[i]];
          b = next[b + (guchar) cells[1].text[i]];
          c = next[c + (guchar) cells[2].text[i]];
          d = next[d + (guchar) cells[3].text[i]];
        }
      accepted[0] = accept_rest (automaton, a, cells[0], n_common);
      accepted[1] = accept_rest (automaton, b, cells[1], n_common);
      accepted[2] = accept_rest (automaton, c, cells[2], n_common);
      accepted[3] = accept_rest (automaton, d, cells[3], n_common);
    }
  for (guint i = 0; i < n_cells; i++)
    accepted[i] = accept_rest (automaton, first, cells[i], 0);
}
