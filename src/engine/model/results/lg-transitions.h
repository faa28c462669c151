/* For each column, how often each old value became each new one. */
#pragma once

#include "model/lg-result.h"

/* Adds @result's changed columns. A change whose index is not below @n_records is derived. */
void lg_table_result_count_transitions (LgTableResult *result, const LgChangeSet *set,
                                        guint32 n_records, GCancellable *cancellable);
