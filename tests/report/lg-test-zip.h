/* Reading back what the report tests write. */
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>

/* Returns: (transfer full) (nullable): the content of the member with this @name. */
static inline char *
lg_test_unzip (const char *path, const char *name)
{
  struct archive *zip = archive_read_new ();
  struct archive_entry *entry;
  GString *content = NULL;
  char block[4096];
  la_ssize_t size;

  archive_read_support_format_zip_seekable (zip);
  g_assert_cmpint (archive_read_open_filename (zip, path, sizeof block), ==, ARCHIVE_OK);
  while (content == NULL && archive_read_next_header (zip, &entry) == ARCHIVE_OK)
    if (g_strcmp0 (archive_entry_pathname (entry), name) == 0)
      content = g_string_new (NULL);
  while (content != NULL && (size = archive_read_data (zip, block, sizeof block)) > 0)
    g_string_append_len (content, block, size);
  archive_read_free (zip);
  return content != NULL ? g_string_free (content, FALSE) : NULL;
}
