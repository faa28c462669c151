/* The rules that hold a cell against something else: a standard, a formula or a list. */
#pragma once

#include "model/kinds/lg-kinds.h"
#include "model/kinds/standards/lg-standards.h"

extern const LgKind lg_standard_rule, lg_formula_rule, lg_listed_rule;

typedef struct
{
  LgRule rule;
  LgStandard standard;
  LgLimit country; /* a code, a column or neither */
} LgStandardRule;

typedef struct
{
  LgRule rule;
  char *equals;    /* SQL */
  char *tolerance; /* or NULL */
} LgFormulaRule;

typedef struct
{
  LgRule rule;
  char *file;  /* relative to the project; NULL: the extract's own workbook */
  char *sheet; /* or NULL */
  char *header;
  char *encoding; /* or NULL */
} LgListedRule;

#define LG_LISTED_RULE(r) ((LgListedRule *) lg_rule_cast (r, &lg_listed_rule))
#define LG_STANDARD_RULE(r) ((LgStandardRule *) lg_rule_cast (r, &lg_standard_rule))
#define LG_FORMULA_RULE(r) ((LgFormulaRule *) lg_rule_cast (r, &lg_formula_rule))

/* Returns: the message for a row that has @value where the formula gives @result. */
const char *lg_formula_rule_explain (const LgRule *rule, const char *value, const char *result,
                                     LgArena *arena);

/* Returns: (transfer full): its file and sheet, for the middle of a sentence. */
char *lg_listed_rule_dup_place (const LgRule *rule);
