/* Giving back the core that works out an extract's SHA-256. */
#pragma once

#include "read/lg-extract.h"

/* The work rests until lg_extract_start_sha256() or lg_extract_finish_sha256() takes it up. */
void lg_extract_pause_sha256 (LgExtract *extract);
