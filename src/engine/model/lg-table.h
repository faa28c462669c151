/* Tables and their columns. */
#pragma once

#include "model/lg-rule.h"
#include "model/sources/lg-source.h"

#define LG_MAX_COLUMNS 1900

typedef struct
{
  char *name;
  char *description;
  LgType type;
  gboolean required;
  gboolean zero_is_empty;
  gboolean unique;
  char *lookup;
  char *reference_table;
  char *reference_column;
  char *format;
  char decimal_mark; /* '.', ',' or 0 */
  int earliest_year; /* that two digits stand for; -1: the job's clock decides */
  gboolean excel_days;
  GPtrArray *nulls; /* cells that count as empty here, besides those of the read settings */
  LgImpact impact;
  char *generate;
  gboolean ordinal;
  LgCondition *active_when; /* of an ordinal; NULL: every row is active */
  GPtrArray *countries;     /* literals: it is available only for these; empty: for all */
} LgColumn;

/* The kinds of constraint, whose settings are members of LgColumn. */
extern const LgKind lg_required_constraint, lg_unique_constraint, lg_lookup_constraint;
#define LG_CONSTRAINTS &lg_required_constraint, &lg_unique_constraint, &lg_lookup_constraint

typedef enum
{
  LG_DATE_ORDER_ASK,
  LG_DATE_ORDER_DAY_FIRST,
  LG_DATE_ORDER_MONTH_FIRST,
} LgDateOrder;

extern const LgChoice lg_date_orders[];

/* To another table's whole key. */
typedef struct
{
  GPtrArray *columns;
  char *table;
} LgReference;

typedef struct
{
  char *name;
  char *description;
  GPtrArray *key;        /* column names */
  GPtrArray *columns;    /* LgColumn */
  GPtrArray *fixes;      /* LgFix, in the order in which they run */
  GPtrArray *rules;      /* LgRule */
  GPtrArray *waivers;    /* LgWaiver */
  GPtrArray *guards;     /* LgGuard */
  GPtrArray *checks;     /* LgCheck */
  GPtrArray *references; /* LgReference */
  LgDuplicates duplicates;
  gboolean unused;
  GPtrArray *layouts;     /* LgUploadLayout */
  LgReadSettings *read;   /* never NULL */
  GPtrArray *map;         /* LgMapping: headers remembered for every extract of this table */
  LgDateOrder date_order; /* these two are for cells that their column leaves with two readings */
  char decimal_mark;
  char *parent;
  GPtrArray *distinct_by;    /* columns that keep relationships with the same references apart */
  char *custom_keys;         /* the table that holds them */
  char *country;             /* the column that `countries` is about */
  LgInheritance *inherit;    /* never NULL */
  LgPairing *reference_data; /* never NULL */
} LgTable;

LgColumn *lg_column_new (const char *name, LgType type);
LG_DECLARE_RECORD (LgColumn, lg_column)

LgReference *lg_reference_new (const char *table);
LG_DECLARE_RECORD (LgReference, lg_reference)

LG_DECLARE_NAMED_RECORD (LgTable, lg_table)

static inline LgColumn *
lg_table_get_column (const LgTable *table, guint index)
{
  return g_ptr_array_index (table->columns, index);
}

/* Returns: the column's index, or -1; also for a NULL @name. */
int lg_table_find_column (const LgTable *table, const char *name);
gboolean lg_table_is_key_column (const LgTable *table, const char *name);

/* Each returns NULL if the table lists none with this code. */
LgRule *lg_table_find_rule (const LgTable *table, const char *code);
LgGuard *lg_table_find_guard (const LgTable *table, const char *code);
LgCheck *lg_table_find_check (const LgTable *table, const char *code);

/* Returns: (transfer full): a code made from @name that nothing in @table has yet. */
char *lg_table_make_code (const LgTable *table, const char *name);

/* Returns: (transfer full) (element-type LgGuard): ready-made guards that suit the table's columns,
 * leaving out those it already has. */
GPtrArray *lg_table_offer_guards (const LgTable *table);
