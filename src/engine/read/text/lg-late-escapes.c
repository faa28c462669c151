/* The first rows may not show that a text escapes its quotes. Up to its first backslash that makes
 * no difference, so only a scan that meets one has the whole text looked through, once. */
#include "read/text/lg-csv-private.h"

#define BLOCK_SIZE (256u << 10)

/* Enough to see what follows a quote. */
#define OVERLAP 64u

struct _LgLateEscapes
{
  gsize is_decided;
  gboolean has_escapes;
  LgText escaping; /* borrows all from the text, but for its dialect */
};

typedef struct
{
  gboolean is_inside;
  gboolean is_in_cell;
  gboolean cell_has_escapes;
  gsize n_skipped; /* of the next block */
  gint64 balance;  /* quotes that must be escaped, less those that cannot be */
} Tally;

static gboolean
ends_cell (const LgText *text, const char *p)
{
  while (lg_is_padding (*p) && lg_dialect_match_separator (&text->dialect, p) == 0)
    p++;
  return *p == '\0' || lg_is_line_end (*p) || lg_dialect_match_separator (&text->dialect, p) > 0;
}

/* @p is inside quotes. Returns: how many bytes were taken. */
static gsize
tally_quoted (const LgText *text, Tally *tally, const char *p)
{
  if (p[0] == text->quote)
    {
      tally->is_inside = p[1] == text->quote;
      return 1 + tally->is_inside;
    }
  if (p[0] != '\\' || p[1] != text->quote)
    return 1 + (p[0] == '\\' && p[1] == '\\');

  /* A path ends in a backslash, and JSON in a cell has one before a doubled quote. */
  if (!tally->cell_has_escapes
      && (ends_cell (text, p + 2) || (p[2] == text->quote && !ends_cell (text, p + 3))))
    {
      tally->balance--;
      return 1;
    }
  tally->balance++;
  tally->cell_has_escapes = TRUE;
  return 2;
}

static void
tally_block (const LgText *text, Tally *tally, const char *bytes, gsize size)
{
  gsize at = tally->n_skipped;

  while (at < size)
    {
      const char *p = bytes + at;
      gsize separator;

      if (tally->is_inside)
        {
          at += tally_quoted (text, tally, p);
          continue;
        }
      separator = lg_is_line_end (*p) ? 1 : lg_dialect_match_separator (&text->dialect, p);
      tally->cell_has_escapes = FALSE;
      tally->is_inside = *p == text->quote && !tally->is_in_cell;
      tally->is_in_cell = separator == 0 && (tally->is_in_cell || !lg_is_padding (*p));
      at += MAX (separator, 1);
    }
  tally->n_skipped = at - size;
}

/* Without @tally, it only looks for a quote after a backslash. A scan reports what cannot be read.
 */
static gboolean
look_through (const LgText *text, Tally *tally)
{
  const char escaped[] = { '\\', text->quote };

  for (guint64 offset = text->start; offset < text->end; offset += BLOCK_SIZE)
    {
      g_autoptr (GString) block = lg_content_peek (
          text->content, offset, MIN (BLOCK_SIZE + OVERLAP, text->end - offset), NULL);

      if (block == NULL)
        return FALSE;
      if (tally != NULL)
        tally_block (text, tally, block->str, MIN (block->len, BLOCK_SIZE));
      else if (memmem (block->str, block->len, escaped, sizeof escaped) != NULL)
        return TRUE;
    }
  return tally != NULL && tally->balance > 0;
}

void
lg_text_await_escapes (LgText *text)
{
  if (text->may_reread && text->quote != 0 && text->dialect.escape == LG_ESCAPE_NONE)
    text->late_escapes = g_new0 (LgLateEscapes, 1);
}

const LgText *
lg_text_settle_escapes (const LgText *text)
{
  LgLateEscapes *late = text->late_escapes;

  if (g_once_init_enter (&late->is_decided))
    {
      LgDialect dialect = text->dialect;

      late->has_escapes = look_through (text, NULL) && look_through (text, &(Tally){ 0 });
      late->escaping = *text;
      dialect.escape = LG_ESCAPE_QUOTES;
      lg_text_use_dialect (&late->escaping, &dialect);
      if (late->has_escapes)
        g_atomic_int_set (&((LgText *) text)->met_escaped_quotes, TRUE);
      g_once_init_leave (&late->is_decided, TRUE);
    }
  return late->has_escapes ? &late->escaping : text;
}
