/* What the parsers of the families of types share. */
#pragma once

#include "value/types/lg-spelling.h"

enum
{
  LG_EVIDENCE_DAY_FIRST = 1 << 0,   /* 31/01/2024 */
  LG_EVIDENCE_MONTH_FIRST = 1 << 1, /* 01/31/2024 */
  LG_EVIDENCE_OPEN_DATE = 1 << 2,   /* 03/04/2024 */
  LG_EVIDENCE_OPEN_DOTS = 1 << 3,   /* 03.04.2024 */
  LG_EVIDENCE_MONTH_DOTS = 1 << 4,  /* 01.31.2024 */
};

/* How a column's other cells change the reading of one with two. */
enum
{
  LG_SETTLED_DAY_FIRST = LG_EVIDENCE_DAY_FIRST,
  LG_SETTLED_MONTH_FIRST = LG_EVIDENCE_MONTH_FIRST,
  LG_SETTLED_DOTS_IN_DOUBT = 1 << 2,
  LG_SETTLED_COMMA_GROUPS = 1 << 3,
  LG_SETTLED_COMMA_IS_MARK = 1 << 4,
  LG_SETTLED_COMMA_IN_DOUBT = 1 << 5,
  LG_SETTLED_POINT_IN_DOUBT = 1 << 6,
};

#define LG_ZONE_MEMO_SIZE 256

/* A stretch of local time with one offset from UTC. */
typedef struct
{
  gint32 stretch; /* 0 if the entry is unused */
  gint32 offset;
} LgZoneMemo;

/* The state of one pass over some cells. */
typedef struct
{
  const LgSpelling *spelling;
  LgArena *arena;
  LgEvidence evidence;
  GTimeZone *zone;       /* NULL for UTC */
  LgZoneMemo *zone_memo; /* LG_ZONE_MEMO_SIZE entries, or NULL */
} LgParser;

/* The general parsers. @cell is trimmed and not empty; @value is set only without a problem. */
LgProblem lg_parse_number (LgParser *parser, LgCell cell, LgCell *value);
LgProblem lg_parse_moment (LgParser *parser, LgCell cell, LgCell *value);

static inline gboolean
lg_is_digit (char byte)
{
  return (guchar) (byte - '0') < 10;
}

/* What is left of a cell. Each lg_scan_ function that returns FALSE or 0 has consumed nothing. */
typedef struct
{
  const char *at;
  const char *end;
} LgScanner;

static inline gboolean
lg_scan_is_done (const LgScanner *scanner)
{
  return scanner->at == scanner->end;
}

static inline gboolean
lg_scan_byte (LgScanner *scanner, char byte)
{
  if (lg_scan_is_done (scanner) || *scanner->at != byte)
    return FALSE;
  scanner->at++;
  return TRUE;
}

static inline LgCell
lg_scan_digits (LgScanner *scanner)
{
  const char *start = scanner->at;
  while (scanner->at < scanner->end && lg_is_digit (*scanner->at))
    scanner->at++;
  return (LgCell){ start, (guint32) (scanner->at - start), 0 };
}

/* Returns: how many digits it took, at most @max_digits. */
static inline guint
lg_scan_number (LgScanner *scanner, guint max_digits, int *number)
{
  guint n_digits = 0;
  *number = 0;
  for (; n_digits < max_digits && scanner->at < scanner->end && lg_is_digit (*scanner->at);
       n_digits++)
    *number = *number * 10 + (*scanner->at++ - '0');
  return n_digits;
}

/* Ignores ASCII case. */
gboolean lg_scan_word (LgScanner *scanner, const char *word);

/* Takes one Unicode space. */
gboolean lg_scan_space (LgScanner *scanner);
gboolean lg_scan_spaces (LgScanner *scanner);

/* Returns: 1 for a plus, -1 for a hyphen or a Unicode minus, or 0. */
int lg_scan_sign (LgScanner *scanner);
