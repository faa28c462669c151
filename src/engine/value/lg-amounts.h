/* Exact sums of a column whose rows are sorted into groups only later. The numbers wait in a packed
 * form of 4 or 8 bytes each, which can spill to disk. */
#pragma once

#include "value/lg-arena.h"

/* Returns: @n canonical numbers or nulls as one cell in @arena. */
LgCell lg_amounts_pack (const LgCell *numbers, guint n, LgArena *arena);

typedef struct _LgAmountSum LgAmountSum;

LgAmountSum *lg_amount_sum_new (void);
void lg_amount_sum_free (LgAmountSum *sum);

/* Adds those of the @n packed numbers whose flag, masked with @mask, is @wanted. */
void lg_amount_sum_add (LgAmountSum *sum, LgCell packed, guint n, const guint8 *flags, guint8 mask,
                        guint8 wanted);

/* Returns: (transfer full): a canonical number. */
char *lg_amount_sum_dup_text (LgAmountSum *sum);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgAmountSum, lg_amount_sum_free)
