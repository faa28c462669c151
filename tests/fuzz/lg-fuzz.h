/* What the fuzz targets share. A target aborts on a crash, a GLib warning or a broken promise. */
#pragma once

#include <stdint.h>

#include "read/lg-reader.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

/* Returns: (transfer full) (nullable): a reader of a file with these bytes. */
LgReader *lg_fuzz_open (const void *bytes, gsize size, const LgReadSettings *settings);

/* Returns: (transfer full): a checksum of all that a scan gives, or of its error. */
char *lg_fuzz_scan (LgReader *reader);
