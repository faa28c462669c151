/* Whether a difference lowers protection. */
#pragma once

#include "model/lg-model-private.h"

/* Adds a sentence to @reasons for each way in which it does. Either of @before and @after is NULL
 * if the object is added or removed. */
typedef void (*LgWeighFunc) (gconstpointer before, gconstpointer after, GString *reasons);

void lg_weigh_settings (gconstpointer before, gconstpointer after, GString *reasons);
void lg_weigh_lookup (gconstpointer before, gconstpointer after, GString *reasons);
void lg_weigh_table (gconstpointer before, gconstpointer after, GString *reasons);
void lg_weigh_column (gconstpointer before, gconstpointer after, GString *reasons);
void lg_weigh_rule (gconstpointer before, gconstpointer after, GString *reasons);
void lg_weigh_guard (gconstpointer before, gconstpointer after, GString *reasons);
void lg_weigh_check (gconstpointer before, gconstpointer after, GString *reasons);
void lg_weigh_connection (gconstpointer before, gconstpointer after, GString *reasons);
void lg_weigh_source (gconstpointer before, gconstpointer after, GString *reasons);
