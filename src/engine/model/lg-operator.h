/* The operators of a term. Validation, the plan, SQL, XML and the editor all read this one table.
 */
#pragma once

#include "value/types/lg-type.h"

typedef enum
{
  LG_FALSE,
  LG_UNKNOWN,
  LG_TRUE,
} LgTruth;

typedef enum
{
  LG_COMPARISON_ORDER, /* by `orders` */
  LG_COMPARISON_BETWEEN,
  LG_COMPARISON_CONTAINS,
  LG_COMPARISON_STARTS_WITH,
  LG_COMPARISON_ENDS_WITH,
  LG_COMPARISON_LIKE,
  LG_COMPARISON_MATCHES,
  LG_COMPARISON_PRESENT, /* true of every value */
  LG_COMPARISON_TRUE,
} LgComparison;

typedef enum
{
  LG_ORDER_LESS = 1 << 0,
  LG_ORDER_EQUAL = 1 << 1,
  LG_ORDER_GREATER = 1 << 2,
} LgOrders;

typedef enum
{
  LG_OPERANDS_NONE,
  LG_OPERANDS_ANY_OF, /* one or more values, or another column */
  LG_OPERANDS_TWO,
} LgOperands;

typedef struct
{
  const char *name;
  const char *label; /* marked with N_(): "is less than" */
  const char *xml_name;
  LgOperands operands;
  guint types; /* 1 << LgType for each type that it applies to */
  LgComparison comparison;
  LgOrders orders;
  gboolean negated; /* true if the comparison holds for none of the operands */
  LgTruth on_null;  /* when the column is null and the operand is a value */
} LgOperator;

const LgOperator *lg_operator_list (guint *n_operators);
const LgOperator *lg_operator_find (const char *name);
