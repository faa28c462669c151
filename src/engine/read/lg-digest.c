/* OpenSSL uses the processor's instructions for SHA-256, and GChecksum does not. */
#include "read/lg-digest-private.h"

#include <glib/gi18n-lib.h>
#include <openssl/evp.h>

#define BLOCK_SIZE (256u << 10)

struct _LgDigest
{
  LgContent *content;
  GMutex lock; /* of those who start or finish it; the thread is joined before they go on */
  GThread *thread;
  GCancellable *stop;   /* for the thread */
  EVP_MD_CTX *checksum; /* NULL until work starts */
  char *text;           /* once it is whole */
  guint64 done;         /* bytes */
};

LgDigest *
lg_digest_new (LgContent *content)
{
  LgDigest *digest = g_atomic_rc_box_new0 (LgDigest);

  digest->content = lg_content_ref (content);
  digest->stop = g_cancellable_new ();
  g_mutex_init (&digest->lock);
  return digest;
}

LgDigest *
lg_digest_ref (LgDigest *digest)
{
  return g_atomic_rc_box_acquire (digest);
}

static void
stop_thread (LgDigest *digest)
{
  g_cancellable_cancel (digest->stop);
  g_clear_pointer (&digest->thread, g_thread_join);
  g_cancellable_reset (digest->stop);
}

static void
digest_clear (gpointer data)
{
  LgDigest *digest = data;

  stop_thread (digest);
  g_object_unref (digest->stop);
  EVP_MD_CTX_free (digest->checksum);
  g_free (digest->text);
  lg_content_unref (digest->content);
  g_mutex_clear (&digest->lock);
}

void
lg_digest_unref (LgDigest *digest)
{
  g_atomic_rc_box_release_full (digest, digest_clear);
}

static gboolean
give_up (LgDigest *digest, GError **error)
{
  g_clear_pointer (&digest->checksum, EVP_MD_CTX_free);
  digest->done = 0;
  return lg_fail (error, LG_READ_ERROR, LG_READ_ERROR_LIMIT,
                  _ ("%s: OpenSSL could not work out its SHA-256. Check OpenSSL’s configuration."),
                  digest->content->name);
}

static gboolean
conclude (LgDigest *digest, GError **error)
{
  guchar bytes[EVP_MAX_MD_SIZE];
  guint size = 0;

  if (EVP_DigestFinal_ex (digest->checksum, bytes, &size) != 1)
    return give_up (digest, error);
  digest->text = g_malloc0 (2 * (gsize) size + 1);
  for (gsize i = 0; i < size; i++)
    g_snprintf (digest->text + 2 * i, 3, "%02x", bytes[i]);
  return TRUE;
}

/* Goes on from where the last call stopped. */
static gboolean
advance (LgDigest *digest, GCancellable *cancellable, GError **error)
{
  g_autofree guchar *block = g_malloc (BLOCK_SIZE);

  if (digest->text != NULL)
    return TRUE;
  if (digest->checksum == NULL
      && ((digest->checksum = EVP_MD_CTX_new ()) == NULL
          || EVP_DigestInit_ex (digest->checksum, EVP_sha256 (), NULL) != 1))
    return give_up (digest, error);
  while (digest->done < digest->content->size)
    {
      gsize size = MIN (BLOCK_SIZE, digest->content->size - digest->done);

      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !lg_content_read (digest->content, digest->done, block, size, error))
        return FALSE;
      if (EVP_DigestUpdate (digest->checksum, block, size) != 1)
        return give_up (digest, error);
      digest->done += size;
    }
  return lg_content_check_unchanged (digest->content, error) && conclude (digest, error);
}

/* Whoever finishes the digest meets any error again. */
static gpointer
advance_in_thread (gpointer data)
{
  LgDigest *digest = data;

  advance (digest, digest->stop, NULL);
  return NULL;
}

void
lg_digest_start (LgDigest *digest)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&digest->lock);

  if (digest->thread == NULL && digest->text == NULL)
    digest->thread = g_thread_try_new ("digest", advance_in_thread, digest, NULL);
}

void
lg_digest_pause (LgDigest *digest)
{
  /* Whoever has the lock for long is finishing it, and need not be waited for. */
  if (!g_mutex_trylock (&digest->lock))
    return;
  stop_thread (digest);
  g_mutex_unlock (&digest->lock);
}

char *
lg_digest_finish (LgDigest *digest, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&digest->lock);

  /* Taking over is as quick as waiting, and can be cancelled. */
  stop_thread (digest);
  return advance (digest, cancellable, error) ? g_strdup (digest->text) : NULL;
}
