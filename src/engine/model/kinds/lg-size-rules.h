/* The rules on how much a cell may hold. A count that is not set is -1. */
#pragma once

#include "model/kinds/lg-kinds.h"

extern const LgKind lg_length_rule, lg_digits_rule;

typedef struct
{
  LgRule rule;
  int min; /* characters */
  int max;
} LgLengthRule;

/* DECIMAL(5, 2) has at most 3 digits before the point and 2 after it. */
typedef struct
{
  LgRule rule;
  int before;
  int after;
} LgDigitsRule;

#define LG_LENGTH_RULE(r) ((LgLengthRule *) lg_rule_cast (r, &lg_length_rule))
#define LG_DIGITS_RULE(r) ((LgDigitsRule *) lg_rule_cast (r, &lg_digits_rule))
