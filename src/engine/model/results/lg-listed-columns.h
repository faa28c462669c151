/* What a table says about the columns of its extract, in a listing of rows as read. */
#pragma once

#include "model/lg-table.h"
#include "model/lg-result.h"

/* Declares the types and the key of @table. The extract's columns start at @first in @listing. */
void lg_listing_declare_extract (LgListing *listing, guint first, const LgTableResult *result,
                                 const LgTable *table);
