/* One part of the configuration, before and after, property by property. */
#pragma once

#include <adwaita.h>

#define LG_TYPE_DIFFERENCE_VIEW (lg_difference_view_get_type ())
G_DECLARE_FINAL_TYPE (LgDifferenceView, lg_difference_view, LG, DIFFERENCE_VIEW, AdwBin)

/* @before and @after are JSON, or NULL where the object is absent. With neither it is empty. */
void lg_difference_view_set (LgDifferenceView *self, const char *object_type, const char *before,
                             const char *after);

/* Returns: an object type of the audit log or of an LgDifference, for people. */
const char *lg_object_type_get_label (const char *object_type);

/* Shows the new values as a warning, where green would pass for approval. */
void lg_difference_view_set_weakening (LgDifferenceView *self, gboolean weakens);
