/* Arithmetic without rounding. A whole calculation is done in fractions, so 1 / 3 * 3 is 1. */
#pragma once

#include <gmp.h>

#include "value/lg-arena.h"

/* A calculation is a string of these, each after its operands. */
typedef enum
{
  LG_OPERATION_TAKE = 'x', /* the next argument */
  LG_OPERATION_ADD = '+',
  LG_OPERATION_SUBTRACT = '-',
  LG_OPERATION_MULTIPLY = '*',
  LG_OPERATION_DIVIDE = '/',
  LG_OPERATION_REMAINDER = '%',
  LG_OPERATION_POWER = '^',
  LG_OPERATION_ROUND_TO = 'R',
  LG_OPERATION_ROUND = 'r',
  LG_OPERATION_NEGATE = 'n',
  LG_OPERATION_ABSOLUTE = 'a',
  LG_OPERATION_SIGN = 's',
  LG_OPERATION_FLOOR = 'f',
  LG_OPERATION_CEILING = 'c',
  LG_OPERATION_TRUNCATE = 't',
  LG_OPERATION_ROOT = 'q',
  LG_OPERATION_DAYS = 'j', /* from SQLite's float for a Julian day to the millisecond it means */
} LgOperation;

typedef enum
{
  LG_RATIONAL_OK,
  LG_RATIONAL_UNDEFINED, /* null in SQL, as after a division by zero */
  LG_RATIONAL_TOO_LONG,
  LG_RATIONAL_INEXACT,
} LgRationalOutcome;

#define LG_RATIONAL_MAX_DIGITS 10000

guint lg_operation_count_operands (LgOperation operation);

/* The result replaces @left. @right is ignored by an operation on one number, and else spoilt. */
LgRationalOutcome lg_rational_apply (LgOperation operation, mpq_ptr left, mpq_ptr right);

void lg_rational_set_int64 (mpq_ptr number, gint64 value);
gboolean lg_rational_to_int64 (mpq_srcptr number, gint64 *value);
void lg_rational_set_canonical (mpq_ptr number, LgCell canonical, LgArena *arena);

/* A fraction that never ends gets 28 decimals, and more if it needs them for 28 digits. */
LgCell lg_rational_to_canonical (mpq_srcptr number, LgArena *arena);
