/* Cuts the SQL of other databases into words, names, strings and symbols. */
#pragma once

#include <glib.h>

typedef enum
{
  LG_VENDOR_OTHER,
  LG_VENDOR_SQLITE,
  LG_VENDOR_POSTGRES,
  LG_VENDOR_MYSQL, /* or MariaDB */
  LG_VENDOR_SQL_SERVER,
  LG_VENDOR_ORACLE,
  LG_VENDOR_SNOWFLAKE,
} LgVendor;

/* What they disagree on. */
typedef enum
{
  LG_LEX_BACKSLASHES = 1 << 0, /* 'it\'s' */
  LG_LEX_BRACKETS = 1 << 1,    /* [a name] */
  LG_LEX_DOLLARS = 1 << 2,     /* $tag$a string$tag$, and E'it\'s' */
  LG_LEX_NESTED_COMMENTS = 1 << 3,
  LG_LEX_MYSQL_COMMENTS = 1 << 4, /* # starts one, and -- only before a space */
  LG_LEX_RUN_COMMENTS = 1 << 5,   /* one that starts with ! or M! is code */
} LgLexFlags;

LgLexFlags lg_vendor_get_syntax (LgVendor vendor);

typedef enum
{
  LG_LEXEME_END,
  LG_LEXEME_WORD,
  LG_LEXEME_NAME, /* in quotes of any kind */
  LG_LEXEME_STRING,
  LG_LEXEME_NUMBER,
  LG_LEXEME_SYMBOL,
  LG_LEXEME_UNCLOSED, /* a quote or comment that runs to the end of the text */
} LgLexemeKind;

typedef struct
{
  LgLexemeKind kind;
  const char *start;
  const char *end;
} LgLexeme;

/* Returns: the first one from @at on, after any spaces and comments. */
LgLexeme lg_lex (const char *at, LgLexFlags flags);

/* Whether it is one of these bare words or symbols, between spaces, whatever its case. */
gboolean lg_lexeme_is (const LgLexeme *lexeme, const char *choices);

/* Returns: (transfer full): what it stands for, without quotes and escapes. */
char *lg_lexeme_dup_value (const LgLexeme *lexeme, LgLexFlags flags);

/* Returns: (transfer full): @text between two of @quote, which is doubled inside it. */
char *lg_sql_dup_quoted (const char *text, char quote);
