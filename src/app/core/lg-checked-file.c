#include "core/lg-checked-file.h"

#define DATA_KEY "lg-checked-file"

static void
checked_file_free (gpointer data)
{
  LgCheckedFile *file = data;

  g_free (file->path);
  g_free (file->source);
  g_free (file->table);
  g_free (file);
}

void
lg_session_set_checked_file (LgSession *session, const char *path, const char *source,
                             const char *table)
{
  LgCheckedFile *file = g_new (LgCheckedFile, 1);

  *file = (LgCheckedFile){ g_strdup (path), g_strdup (source), g_strdup (table) };
  g_object_set_data_full (G_OBJECT (session), DATA_KEY, file, checked_file_free);
}

const LgCheckedFile *
lg_session_get_checked_file (LgSession *session, const char *table)
{
  const LgCheckedFile *file = g_object_get_data (G_OBJECT (session), DATA_KEY);

  if (file == NULL || (file->path == NULL && file->source == NULL))
    return NULL;
  return file->path == NULL || g_strcmp0 (file->table, table) == 0 ? file : NULL;
}
