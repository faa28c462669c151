/* Writing a large transaction's pages on other threads. */
#pragma once

#include "store/lg-project.h"

/* From now on, once a transaction has written a few megabytes to the project's file, one thread
 * writes its further pages and another sends them on to the disk. A commit waits for both, and
 * fails if either has. */
void lg_project_write_behind (LgProject *project);

/* Has the disk begin on what the journal holds so far, so that the commit waits less for it. */
void lg_project_hasten_journal (LgProject *project);

/* Lets the pages that the transaction has changed so far set off for the disk. If that fails, so
 * does the next statement. */
void lg_project_hasten_pages (LgProject *project);
