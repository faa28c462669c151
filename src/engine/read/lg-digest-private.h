/* The SHA-256 of a file as it came. Nothing is read until it is started or asked for. */
#pragma once

#include "read/lg-content-private.h"

typedef struct _LgDigest LgDigest;

LgDigest *lg_digest_new (LgContent *content);
LgDigest *lg_digest_ref (LgDigest *digest);
void lg_digest_unref (LgDigest *digest);

/* Begins on a thread of its own, which stops if nobody is left to ask. */
void lg_digest_start (LgDigest *digest);

/* Ends that thread. Starting again goes on from where it was. */
void lg_digest_pause (LgDigest *digest);

/* Does what is left to do. Returns: (transfer full): 64 hexadecimal digits. */
char *lg_digest_finish (LgDigest *digest, GCancellable *cancellable, GError **error);
