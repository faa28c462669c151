/* Makes zips and workbooks in memory. */
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>

static inline la_ssize_t
lg_test_append_block (struct archive *archive, void *bytes, const void *block, size_t size)
{
  g_string_append_len (bytes, block, (gssize) size);
  return (la_ssize_t) size;
}

/* Writes to @out until it is freed. @format and @filter are libarchive's names. */
static inline struct archive *
lg_test_archive_new (GString *out, const char *format, const char *filter)
{
  struct archive *archive = archive_write_new ();

  g_assert_cmpint (archive_write_set_format_by_name (archive, format), ==, ARCHIVE_OK);
  if (filter != NULL)
    g_assert_cmpint (archive_write_add_filter_by_name (archive, filter), ==, ARCHIVE_OK);
  archive_write_set_bytes_in_last_block (archive, 1);
  g_assert_cmpint (archive_write_open (archive, out, NULL, lg_test_append_block, NULL), ==,
                   ARCHIVE_OK);
  return archive;
}

static inline void
lg_test_archive_add (struct archive *archive, const char *name, const void *bytes, gsize size)
{
  struct archive_entry *entry = archive_entry_new ();

  archive_entry_set_pathname (entry, name);
  archive_entry_set_filetype (entry, AE_IFREG);
  archive_entry_set_size (entry, (la_int64_t) size);
  g_assert_cmpint (archive_write_header (archive, entry), ==, ARCHIVE_OK);
  g_assert_cmpint (archive_write_data (archive, bytes, size), ==, size);
  archive_entry_free (entry);
}

#define LG_TEST_WORKBOOK_LINKS                                                                     \
  "<Relationships><Relationship Id='one' Type='x/worksheet' Target='sheet1.xml'/>"                 \
  "<Relationship Id='two' Type='x/worksheet' Target='/XL/sheet2.xml'/></Relationships>"
