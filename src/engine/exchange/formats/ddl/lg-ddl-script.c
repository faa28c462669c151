/* Finding the statements that matter in a script, among data, routines and the commands of the
 * vendors' own shells. */
#include "exchange/formats/ddl/lg-ddl-private.h"

#include <glib/gi18n-lib.h>

#define MOST_LEXEMES_TO_GUESS 20000

/* Tools end a statement with a semicolon, a line of their own, or nothing at all. */
#define STARTERS "CREATE COMMENT ALTER"
#define LINE_COMMANDS "\\ REM PROMPT DELIMITER"
#define ROUTINES "PROCEDURE PROC FUNCTION TRIGGER PACKAGE"

static const struct
{
  LgVendor vendor;
  const char *words;
} giveaways[] = {
  { LG_VENDOR_SQLITE, "AUTOINCREMENT PRAGMA" },
  { LG_VENDOR_POSTGRES, ":: SERIAL BIGSERIAL TIMESTAMPTZ JSONB BYTEA pg_catalog" },
  { LG_VENDOR_MYSQL,
    "AUTO_INCREMENT InnoDB MyISAM UNSIGNED MEDIUMINT MEDIUMTEXT LONGTEXT utf8mb4" },
  { LG_VENDOR_SQL_SERVER, "dbo NVARCHAR DATETIME2 DATETIMEOFFSET SMALLDATETIME UNIQUEIDENTIFIER "
                          "CLUSTERED NONCLUSTERED ANSI_NULLS" },
  { LG_VENDOR_ORACLE, "VARCHAR2 NVARCHAR2 PCTFREE SYSDATE" },
};

static gboolean
starts_line (const char *text, const char *at)
{
  while (at > text && (at[-1] == ' ' || at[-1] == '\t'))
    at--;
  return at == text || at[-1] == '\n' || at[-1] == '\r';
}

static gboolean
is_alone (const char *text, const LgLexeme *word, const char *choices)
{
  return lg_lexeme_is (word, choices) && starts_line (text, word->start)
         && strchr ("\r\n", word->end[strspn (word->end, " \t")]) != NULL;
}

LgVendor
lg_ddl_guess_vendor (const char *text)
{
  guint votes[LG_VENDOR_SNOWFLAKE + 1] = { 0 };
  LgLexeme last = { LG_LEXEME_END, text, text };
  LgVendor vendor = LG_VENDOR_OTHER;

  for (guint n = 0; n < MOST_LEXEMES_TO_GUESS && *last.end != '\0'; n++)
    {
      LgLexeme word = lg_lex (last.end, LG_LEX_DOLLARS);

      for (gsize i = 0; i < G_N_ELEMENTS (giveaways); i++)
        votes[giveaways[i].vendor] += lg_lexeme_is (&word, giveaways[i].words);
      votes[LG_VENDOR_MYSQL] += *word.start == '`';
      votes[LG_VENDOR_ORACLE] += lg_lexeme_is (&last, "NUMBER") && lg_lexeme_is (&word, "( , )");
      votes[LG_VENDOR_SQL_SERVER] += is_alone (text, &word, "GO")
                                     || (lg_lexeme_is (&last, "TABLE . ( ,") && *word.start == '[');

      /* What only SQLite has settles it, since it also takes the others' types and quotes. */
      if (votes[LG_VENDOR_SQLITE] > 0)
        return LG_VENDOR_SQLITE;

      /* Data and a shell's commands need not pair their quotes. */
      if (lg_lexeme_is (&last, "FROM") && lg_lexeme_is (&word, "stdin"))
        return LG_VENDOR_POSTGRES;
      if (lg_lexeme_is (&word, LINE_COMMANDS " #") && starts_line (text, word.start))
        word.end += strcspn (word.end, "\n");
      last = word;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (giveaways); i++)
    if (votes[giveaways[i].vendor] > votes[vendor])
      vendor = giveaways[i].vendor;
  return vendor;
}

static guint
count_line (const LgDdl *ddl, const char *at)
{
  guint line = 1;

  for (const char *byte = ddl->text; byte < at; byte++)
    line += *byte == '\n';
  return line;
}

static gboolean
ends_batch (const LgDdl *ddl, const LgLexeme *word)
{
  return word->kind == LG_LEXEME_END || word->kind == LG_LEXEME_UNCLOSED
         || is_alone (ddl->text, word, "GO /");
}

/* A column may be called “comment”, and ALTER also starts a clause. */
static gboolean
starts_statement (const LgDdl *ddl, const LgLexeme *word)
{
  LgLexeme next;

  if (!lg_lexeme_is (word, STARTERS))
    return FALSE;
  next = lg_lex (word->end, ddl->syntax);
  return lg_lexeme_is (word, "CREATE")
         || lg_lexeme_is (&next, lg_lexeme_is (word, "ALTER") ? "TABLE" : "ON");
}

static gboolean
ends_statement (const LgDdl *ddl, const LgLexeme *word, int depth)
{
  return lg_lexeme_is (word, ";") || ends_batch (ddl, word)
         || (depth == 0
             && (starts_statement (ddl, word)
                 || (lg_lexeme_is (word, "REM PROMPT EXEC PRINT GRANT")
                     && starts_line (ddl->text, word->start))));
}

/* Returns: where the next statement may start. */
static const char *
skip_routine (const LgDdl *ddl, const char *at)
{
  LgLexeme word = lg_lex (at, ddl->syntax);

  if (ddl->vendor != LG_VENDOR_SQL_SERVER && ddl->vendor != LG_VENDOR_ORACLE)
    return at;
  while (!ends_batch (ddl, &word))
    word = lg_lex (word.end, ddl->syntax);
  return word.start;
}

static gboolean
is_routine (LgWords statement)
{
  while (lg_words_take (&statement, "CREATE OR REPLACE ALTER EDITIONABLE NONEDITIONABLE"))
    continue;
  return lg_words_start (&statement, ROUTINES);
}

/* Moves *@at past the statement that starts with @word. */
static gboolean
read_statement (LgDdl *ddl, LgLexeme word, const char **at, GError **error)
{
  GArray *lexemes = g_array_new (FALSE, FALSE, sizeof (LgLexeme));
  const char *start = word.start;
  gboolean is_valid = TRUE;
  LgWords statement;
  int depth = 0;

  g_ptr_array_add (ddl->statements, lexemes);
  do
    {
      depth += lg_lexeme_is (&word, "(") - lg_lexeme_is (&word, ")");
      is_valid &= g_utf8_validate (word.start, word.end - word.start, NULL);
      g_array_append_val (lexemes, word);
      word = lg_lex (word.end, ddl->syntax);
    }
  while (!ends_statement (ddl, &word, depth));
  statement.at = &g_array_index (lexemes, LgLexeme, 0);
  statement.end = statement.at + lexemes->len;
  *at = is_routine (statement) ? skip_routine (ddl, word.start) : word.start;
  if (word.kind == LG_LEXEME_UNCLOSED)
    return TRUE;
  if (!is_valid)
    return lg_refuse (error,
                      _ ("The statement on line %u is not UTF-8 text. Save the file as UTF-8."),
                      count_line (ddl, start));
  if (depth != 0 && !is_routine (statement))
    return lg_refuse (error,
                      _ ("In the statement on line %u, the brackets do not pair up. Check that "
                         "all of it is there."),
                      count_line (ddl, start));
  if (lg_words_start (&statement, "CREATE"))
    lg_ddl_read_create (ddl, statement);
  else if (lg_words_start (&statement, "ALTER"))
    lg_ddl_read_alter (ddl, statement);
  else
    lg_ddl_read_comment (ddl, statement);
  return TRUE;
}

static const char *
skip_past (const char *at, const char *marker)
{
  const char *found = strstr (at, marker);

  return found != NULL ? found + strlen (marker) : at + strlen (at);
}

/* Returns: the end of @word, or of all that it introduces if that is not SQL. */
static const char *
skip_other (const LgDdl *ddl, const LgLexeme *last, const LgLexeme *word)
{
  if (lg_lexeme_is (last, "FROM") && lg_lexeme_is (word, "stdin"))
    return skip_past (word->end, "\n\\.");
  if (!lg_lexeme_is (word, LINE_COMMANDS) || !starts_line (ddl->text, word->start))
    return word->end;

  /* Another delimiter than the semicolon is set only around routines. */
  if (lg_lexeme_is (word, "DELIMITER"))
    {
      const char *end = strcasestr (word->end, "\nDELIMITER");

      if (end != NULL)
        return end + strlen ("\nDELIMITER");
    }
  return skip_past (word->end, "\n");
}

/* Such a block decides while it runs what it creates. */
static void
report_block (const LgDdl *ddl, const LgLexeme *last, const LgLexeme *word)
{
  g_autofree char *text =
      word->kind == LG_LEXEME_STRING && lg_lexeme_is (last, "DO IMMEDIATE = sp_executesql (")
          ? lg_lexeme_dup_value (word, ddl->syntax)
          : NULL;

  if (text != NULL
      && g_regex_match_simple ("\\b(?:CREATE|ALTER)\\s+TABLE\\b", text,
                               G_REGEX_CASELESS | G_REGEX_RAW, 0))
    lg_leave_out (ddl->left_out, _ ("Line %u: statements inside a block or a string are not read."),
                  count_line (ddl, word->start));
}

gboolean
lg_ddl_read_statements (LgDdl *ddl, GError **error)
{
  const char *at = ddl->text;

  for (LgLexeme last = { LG_LEXEME_END }, word;
       (word = lg_lex (at, ddl->syntax)).kind != LG_LEXEME_END; last = word)
    if (word.kind == LG_LEXEME_UNCLOSED)
      return lg_refuse (error, _ ("A quote or a comment that starts on line %u is never closed."),
                        count_line (ddl, word.start));
    else if (!starts_statement (ddl, &word))
      {
        report_block (ddl, &last, &word);
        at = skip_other (ddl, &last, &word);
      }
    else if (!read_statement (ddl, word, &at, error))
      return FALSE;
  return TRUE;
}
