#include "read/lg-digest-private.h"

#define BLOCK_SIZE (256u << 10)

struct _LgDigest
{
  LgContent *content;
  GMutex lock; /* of those who start or finish it; the thread is joined before they go on */
  GThread *thread;
  GCancellable *stop; /* for the thread */
  GChecksum *checksum;
  guint64 done; /* bytes */
  gboolean is_whole;
};

LgDigest *
lg_digest_new (LgContent *content)
{
  LgDigest *digest = g_atomic_rc_box_new0 (LgDigest);

  digest->content = lg_content_ref (content);
  digest->stop = g_cancellable_new ();
  digest->checksum = g_checksum_new (G_CHECKSUM_SHA256);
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
}

static void
digest_clear (gpointer data)
{
  LgDigest *digest = data;

  stop_thread (digest);
  g_object_unref (digest->stop);
  g_checksum_free (digest->checksum);
  lg_content_unref (digest->content);
  g_mutex_clear (&digest->lock);
}

void
lg_digest_unref (LgDigest *digest)
{
  g_atomic_rc_box_release_full (digest, digest_clear);
}

/* Goes on from where the last call stopped. */
static gboolean
advance (LgDigest *digest, GCancellable *cancellable, GError **error)
{
  g_autofree guchar *block = g_malloc (BLOCK_SIZE);

  while (digest->done < digest->content->size)
    {
      gsize size = MIN (BLOCK_SIZE, digest->content->size - digest->done);

      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !lg_content_read (digest->content, digest->done, block, size, error))
        return FALSE;
      g_checksum_update (digest->checksum, block, (gssize) size);
      digest->done += size;
    }
  digest->is_whole = digest->is_whole || lg_content_check_unchanged (digest->content, error);
  return digest->is_whole;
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

  if (digest->thread == NULL && !digest->is_whole)
    digest->thread = g_thread_try_new ("digest", advance_in_thread, digest, NULL);
}

char *
lg_digest_finish (LgDigest *digest, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&digest->lock);

  /* Taking over is as quick as waiting, and can be cancelled. */
  stop_thread (digest);
  return advance (digest, cancellable, error) ? g_strdup (g_checksum_get_string (digest->checksum))
                                              : NULL;
}
