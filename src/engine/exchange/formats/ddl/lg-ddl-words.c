/* Moving through the lexemes of a statement. */
#include "exchange/formats/ddl/lg-ddl-private.h"

#define MOST_QUOTED_CHARACTERS 160

const LgLexeme *
lg_words_peek (const LgWords *words, guint ahead)
{
  static const LgLexeme end = { LG_LEXEME_END };

  return words->at != NULL && (gsize) (words->end - words->at) > ahead ? words->at + ahead : &end;
}

gboolean
lg_words_start (const LgWords *words, const char *choices)
{
  return lg_lexeme_is (lg_words_peek (words, 0), choices);
}

gboolean
lg_words_take (LgWords *words, const char *choices)
{
  if (!lg_words_start (words, choices))
    return FALSE;
  words->at++;
  return TRUE;
}

gboolean
lg_words_take_phrase (LgWords *words, const char *phrase)
{
  g_auto (GStrv) parts = g_strsplit (phrase, " ", -1);
  LgWords rest = *words;

  for (guint i = 0; parts[i] != NULL; i++)
    if (!lg_words_take (&rest, parts[i]))
      return FALSE;
  *words = rest;
  return TRUE;
}

void
lg_words_skip (LgWords *words)
{
  for (int depth = 0; lg_words_remain (words);)
    {
      depth += lg_words_start (words, "( [") - lg_words_start (words, ") ]");
      words->at++;
      if (depth <= 0)
        break;
    }
}

gboolean
lg_words_seek (LgWords *words, const char *choices)
{
  while (lg_words_remain (words) && !lg_words_start (words, choices))
    lg_words_skip (words);
  return lg_words_remain (words);
}

gboolean
lg_words_take_group (LgWords *words, LgWords *inner)
{
  const LgLexeme *first = words->at;

  if (!lg_words_start (words, "( ["))
    return FALSE;
  lg_words_skip (words);
  *inner = (LgWords){ first + 1, MAX (first + 1, words->at - 1) };
  return TRUE;
}

LgWords
lg_words_take_item (LgWords *words)
{
  LgWords item = *words;

  lg_words_seek (words, ",");
  item.end = words->at;
  lg_words_take (words, ",");
  return item;
}

static const char *
take_value (const LgDdl *ddl, LgWords *words)
{
  g_autofree char *value = lg_lexeme_dup_value (words->at++, ddl->syntax);
  g_autofree char *composed = g_utf8_normalize (value, -1, G_NORMALIZE_NFC);

  return lg_arena_printf (ddl->arena, "%s", composed);
}

/* SQLite takes a string for a name. */
const char *
lg_ddl_take_name (const LgDdl *ddl, LgWords *words)
{
  LgLexemeKind kind = lg_words_peek (words, 0)->kind;

  return kind == LG_LEXEME_WORD || kind == LG_LEXEME_NAME
                 || (kind == LG_LEXEME_STRING && ddl->vendor == LG_VENDOR_SQLITE)
             ? take_value (ddl, words)
             : NULL;
}

LgDdlName
lg_ddl_take_full_name (const LgDdl *ddl, LgWords *words)
{
  LgDdlName full = { NULL, lg_ddl_take_name (ddl, words) };

  while (lg_words_take (words, "."))
    full = (LgDdlName){ full.name, lg_ddl_take_name (ddl, words) };
  return full;
}

/* MySQL writes a character set before it, as in _utf8mb4'text'. */
const char *
lg_ddl_take_string (const LgDdl *ddl, LgWords *words)
{
  const LgLexeme *first = lg_words_peek (words, 0);

  if (first->kind == LG_LEXEME_WORD && *first->start == '_'
      && lg_words_peek (words, 1)->kind == LG_LEXEME_STRING)
    words->at++;
  return lg_words_peek (words, 0)->kind == LG_LEXEME_STRING ? take_value (ddl, words) : NULL;
}

const char *
lg_ddl_quote (const LgDdl *ddl, LgWords words)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const LgLexeme *at = words.at; at != words.end; at++)
    {
      if (at != words.at && at->start != at[-1].end)
        g_string_append_c (text, ' ');
      g_string_append_len (text, at->start, at->end - at->start);
    }
  if (g_utf8_strlen (text->str, -1) > MOST_QUOTED_CHARACTERS)
    {
      const char *end = g_utf8_offset_to_pointer (text->str, MOST_QUOTED_CHARACTERS);

      g_string_append (g_string_truncate (text, (gsize) (end - text->str)), "…");
    }
  return lg_arena_printf (ddl->arena, "%s", g_strdelimit (text->str, "\r\n\t", ' '));
}
