/* The steps from many files' checks to a change in the project, each after its question. It shows
 * their progress.
 *
 * Signal: changed (), when it starts, ends, or has given a check its job's result. */
#pragma once

#include <adwaita.h>

#include "core/lg-session.h"

#define LG_TYPE_FILES_LOADING (lg_files_loading_get_type ())
G_DECLARE_FINAL_TYPE (LgFilesLoading, lg_files_loading, LG, FILES_LOADING, AdwBin)

/* Called once. @session must outlive it. */
void lg_files_loading_set_up (LgFilesLoading *self, LgSession *session);

/* Shares @checks (nullable). If they are of the @same_files, those do not become history twice. */
void lg_files_loading_set_checks (LgFilesLoading *self, GPtrArray *checks, gboolean same_files);

gboolean lg_files_loading_is_busy (LgFilesLoading *self);
gboolean lg_files_loading_can_load (LgFilesLoading *self);
gboolean lg_files_loading_can_keep (LgFilesLoading *self);

/* Saves each file as a job, in order, until one is not saved. */
void lg_files_loading_load (LgFilesLoading *self);
void lg_files_loading_keep_as_history (LgFilesLoading *self);
