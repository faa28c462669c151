/* The engine's messages name a setting by its key. The window names its control instead. */
#pragma once

#include "value/lg-listing.h"

/* Returns: (transfer full): @message, with “Footer Rows to Skip” for “footer_rows”, and an example
 * beside each format of dates. */
char *lg_message_reword (const char *message);

/* Returns: (transfer full): @listing, which is neither filtered nor sorted, with the messages in
 * @column reworded. */
LgListing *lg_listing_reword (LgListing *listing, guint column);
