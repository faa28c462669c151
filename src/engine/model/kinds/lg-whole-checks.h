/* The checks that weigh an extract's rows together: totals, and near duplicates. */
#pragma once

#include "model/kinds/lg-kinds.h"
#include "model/lg-result.h"

extern const LgKind lg_total_check, lg_near_duplicates_check;

typedef enum
{
  LG_TOTAL_SUM,
  LG_TOTAL_COUNT,
  LG_TOTAL_DISTINCT,
  LG_TOTAL_MIN,
  LG_TOTAL_MAX,
  LG_TOTAL_MEAN,
} LgTotalFunction;

extern const LgChoice lg_total_functions[];

/* In the place of a figure: each job brings its own. */
#define LG_TOTAL_ASK "ask"

typedef struct
{
  LgCheck check;
  LgTotalFunction function;
  char *column; /* a count of rows has none */
  GPtrArray *group_by;
  char *equals; /* these are literals, or NULL */
  char *min;
  char *max;
  char *tolerance;
} LgTotalCheck;

#define LG_TOTAL_CHECK(c) ((LgTotalCheck *) lg_check_cast (c, &lg_total_check))

/* Returns: whether @check, of any kind, needs a figure with each job. */
gboolean lg_check_asks (const LgCheck *check);

/* Returns: (transfer full): what it works out, such as "the sum of amount". */
char *lg_total_check_dup_subject (const LgCheck *check);

/* Refuses @text unless it has one reading as such a total. */
gboolean lg_total_check_accepts (const LgCheck *check, const LgTable *table, const char *text,
                                 GError **error);

/* Two names that someone has found to be different. That of several columns has commas in it. */
typedef struct
{
  char *one;
  char *other;
} LgDismissedPair;

LG_DECLARE_BLANK_RECORD (LgDismissedPair, lg_dismissed_pair)

typedef struct
{
  LgCheck check;
  GPtrArray *columns;
  GPtrArray *dismissed; /* LgDismissedPair */
} LgNearDuplicatesCheck;

#define LG_NEAR_DUPLICATES_CHECK(c)                                                                \
  ((LgNearDuplicatesCheck *) lg_check_cast (c, &lg_near_duplicates_check))

/* The keys of such a finding's context. */
#define LG_NEAR_NAME "similar_to"
#define LG_NEAR_ROW "similar_row"
#define LG_NEAR_RECORD "similar_record" /* from 1; left out if it is the row's number less one */

typedef struct
{
  char *earlier;
  char *later;
  guint32 earlier_row; /* both are 0 for stored rows */
  guint32 later_row;
  guint32 earlier_index; /* of their records, from 0 */
  guint32 later_index;
} LgNearPair;

/* Returns: (transfer full) (element-type LgNearPair): what the check with @code has found, in the
 * order of the later rows. @table must have its findings. */
GPtrArray *lg_table_result_list_near_pairs (const LgTableResult *table, const char *code);

/* From then on the check lets these two names by, in either order. */
void lg_near_duplicates_check_dismiss (LgCheck *check, const char *one, const char *other);
gboolean lg_near_duplicates_check_has_dismissed (const LgCheck *check, const char *one,
                                                 const char *other);
