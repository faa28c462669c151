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
  LG_EVIDENCE_OPEN_YEAR = 1 << 5,   /* 24/03/25 */
  LG_EVIDENCE_HYPHENS = 1 << 6,     /* 24-03-25 */
  LG_EVIDENCE_YEAR_FIRST = 1 << 7,  /* 99/03/25 */
  LG_EVIDENCE_YEAR_LAST = 1 << 8,   /* 24/03/99, 4/23/24 or 24/03/2025 */
};

/* The forms that a column's cells have, which its note tells of. */
enum
{
  LG_EVIDENCE_SHORT_YEARS = 1 << 0,
  LG_EVIDENCE_PERCENTAGES = 1 << 1,
  LG_EVIDENCE_LEDGER_SIGNS = 1 << 2,
  LG_EVIDENCE_MANY_CURRENCIES = 1 << 3,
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
  LG_SETTLED_POINT_IS_MARK = 1 << 7,
  LG_SETTLED_YEAR_IN_DOUBT = 1 << 8,
  LG_SETTLED_AS_USUAL = 1 << 9, /* by usual_order or usual_mark */
  LG_SETTLED_ONE_CURRENCY = 1 << 10,
  LG_SETTLED_NO_PERCENTAGES = 1 << 11,
  LG_SETTLED_NO_PLAIN = 1 << 12,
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
  LgEvidence *evidence;
  int latest_day;        /* of two-digit years, as 20460601; 0 until one is met */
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

/* Returns: @cell in ASCII's forms instead of full-width ones, and without the apostrophe that
 * exporters put before what a spreadsheet might take for a formula. */
LgCell lg_cell_undisguise (LgCell cell, LgArena *arena);

/* Ignores ASCII case. */
gboolean lg_scan_word (LgScanner *scanner, const char *word);

/* Takes one Unicode space. */
gboolean lg_scan_space (LgScanner *scanner);
gboolean lg_scan_spaces (LgScanner *scanner);

/* Returns: 1 for a plus, -1 for a hyphen or a Unicode minus, or 0. */
int lg_scan_sign (LgScanner *scanner);

static inline gboolean
lg_currency_equal (LgCurrency a, LgCurrency b)
{
  return memcmp (a.name, b.name, sizeof a.name) == 0;
}

gboolean lg_scan_currency (LgScanner *scanner, LgCurrency *currency, gboolean *goes_with_point);
void lg_evidence_add_currency (LgEvidence *evidence, LgCurrency currency, guint32 count);

/* A number with what stands around it, such as (£1,200.50). */
typedef struct
{
  LgCell figures; /* 1,200.50 */
  gboolean is_negative;
  gboolean has_ledger_sign; /* brackets, or a minus behind */
  gboolean is_percentage;
  LgCurrency currency;
  gboolean goes_with_point; /* its sign is one that is written with a decimal point */
} LgAmount;

/* Does not judge the figures. */
gboolean lg_amount_read (LgCell cell, LgAmount *amount);

/* Takes what stands before the figures. */
void lg_scan_amount_front (LgScanner *scanner, LgAmount *amount);

char *lg_spelling_dup_invalid_message (LgType type, const char *shown);

/* Returns: (transfer full) (nullable): a message for a cell that is not of the type, if what it is
 * instead can be told. @shown is the cell as messages show it. */
char *lg_spelling_dup_advice (const LgSpelling *spelling, LgProblem problem, LgCell cell,
                              const char *shown);
