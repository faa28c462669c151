/* The pages that the folders have registered. */
#pragma once

#include "core/lg-page.h"

/* Ends with NULL. */
extern const LgPageInfo *const lg_pages[];

/* Returns: (nullable) */
const LgPageInfo *lg_pages_find (const char *id);
