/* Compressed files, zips, standard input, and files that are no extract. */
#include "lg-test-reader.h"
#include "lg-test-zip.h"

#include <unistd.h>

static GString *
pack (const char *format, const char *filter, const char *bytes, gsize size)
{
  GString *out = g_string_new (NULL);
  struct archive *archive = lg_test_archive_new (out, format, filter);

  lg_test_archive_add (archive, "a.csv", bytes, size);
  archive_write_free (archive);
  return out;
}

/* Each file holds its own name, under the header “name”. */
static GString *
zip_files (const char *const *names)
{
  GString *out = g_string_new (NULL);
  struct archive *archive = lg_test_archive_new (out, "zip", NULL);

  for (; *names != NULL; names++)
    {
      g_autofree char *text = g_strconcat ("name\n", *names, NULL);

      lg_test_archive_add (archive, *names, text, strlen (text));
    }
  archive_write_free (archive);
  return out;
}

static void
test_whole_or_refused (gconstpointer data)
{
  gboolean is_zip = g_str_equal (data, "zip");
  g_autoptr (GString) text = g_string_new ("n\n");
  g_autoptr (GString) wanted = g_string_new ("n");
  g_autoptr (GString) packed = NULL;

  for (guint row = 2; row < 30000; row++)
    {
      g_string_append_printf (text, "%u\n", row * row);
      g_string_append_printf (wanted, "\n%u: %u", row, row * row);
    }
  packed = pack (is_zip ? "zip" : "raw", is_zip ? NULL : data, text->str, text->len);
  lg_test_assert_reads (packed->str, (gssize) packed->len, NULL, wanted->str);
  for (gsize size = packed->len - (is_zip ? 30 : 1); size > 12; size = size * 2 / 3)
    lg_test_assert_refused (packed->str, (gssize) size, NULL, LG_READ_ERROR_DAMAGED, "truncated");
}

static void
test_later_stream (gconstpointer filter)
{
  g_autoptr (GString) both = pack ("raw", filter, "a\n1\n", 4);
  g_autoptr (GString) second = pack ("raw", filter, "2\n", 2);
  gsize start = both->len;

  g_string_append_len (both, second->str, (gssize) second->len);
  lg_test_assert_reads (both->str, (gssize) both->len, NULL, "a\n2: 1\n3: 2");
  for (gsize size = start + 1; size < both->len; size++)
    lg_test_assert_refused (both->str, (gssize) size, NULL, LG_READ_ERROR_DAMAGED, "truncated");
  for (gsize i = start; i < start + 3; i++)
    {
      both->str[i] ^= 0x40;
      lg_test_assert_refused (both->str, (gssize) both->len, NULL, LG_READ_ERROR_DAMAGED,
                              "damaged");
      both->str[i] ^= 0x40;
    }

  /* Zeros are padding in some formats, and a lost stream in the others. */
  g_string_set_size (both, start + 32);
  memset (both->str + start, 0, 32);
  if (g_str_equal (filter, "gzip") || g_str_equal (filter, "xz"))
    lg_test_assert_reads (both->str, (gssize) both->len, NULL, "a\n2: 1");
  else
    lg_test_assert_refused (both->str, (gssize) both->len, NULL, LG_READ_ERROR_DAMAGED, "damaged");
}

static void
replace_bytes (GString *zip, const char *old, const char *new, gsize size)
{
  for (char *p = zip->str; (p = memmem (p, zip->str + zip->len - p, old, size)) != NULL; p += size)
    memcpy (p, new, size);
}

static void
test_names_from_windows (void)
{
  g_autoptr (GString) zip = zip_files ((const char *[]){ "mUller.csv", "mOller.csv", NULL });
  g_autofree char *path = NULL;
  g_autoptr (LgExtract) extract = NULL;
  g_autoptr (LgExtract) member = NULL;
  g_autoptr (LgReader) reader = NULL;

  replace_bytes (zip, "mUller", "m\x81ller", 6);
  replace_bytes (zip, "mOller", "m\x94ller", 6);
  path = lg_test_write ("windows.zip", zip->str, (gssize) zip->len);
  extract = lg_extract_open (path, NULL, NULL);
  g_assert_cmpstrv (lg_extract_get_members (extract),
                    ((const char *[]){ "müller.csv", "möller.csv", NULL }));
  member = lg_extract_open_member (extract, "möller.csv", NULL, NULL);
  reader = lg_reader_open (member, NULL, NULL, NULL, NULL);
  lg_test_assert_shows (reader, "name\n2: mOller.csv");
}

static void
test_deflate64 (void)
{
  g_autoptr (GString) zip = zip_files ((const char *[]){ "a.csv", NULL });
  char *directory = memmem (zip->str, zip->len, "PK\1\2", 4);

  /* The number of the method, before the file and in the directory. */
  zip->str[8] = directory[10] = 9;
  lg_test_assert_refused (zip->str, (gssize) zip->len, NULL, LG_READ_ERROR_UNSUPPORTED,
                          "Deflate64");
}

static void
test_gzip (void)
{
  g_autoptr (GString) first = pack ("raw", "gzip", "a\n1\n", 4);
  g_autoptr (GString) second = pack ("raw", "gzip", "2\n", 2);
  g_autoptr (GString) nested = pack ("zip", NULL, first->str, first->len);

  lg_test_assert_reads (nested->str, (gssize) nested->len, NULL, "a\n2: 1");
  g_string_append_len (first, second->str, (gssize) second->len);
  g_string_append_len (first, "\0\0", 2);
  lg_test_assert_reads (first->str, (gssize) first->len, NULL, "a\n2: 1\n3: 2");

  /* Its checksum. */
  second->str[second->len - 6] ^= 1;
  lg_test_assert_refused (second->str, (gssize) second->len, NULL, LG_READ_ERROR_DAMAGED,
                          "damaged");
}

static void
test_endless_line (void)
{
  g_autoptr (GString) block = g_string_new (NULL);
  g_autoptr (GString) piece = NULL;
  g_autoptr (GString) packed = pack ("raw", "gzip", "a\n", 2);

  lg_test_repeat (block, "x", 1 << 20);
  piece = pack ("raw", "gzip", block->str, block->len);
  for (guint i = 0; i < 5000; i++)
    g_string_append_len (packed, piece->str, (gssize) piece->len);
  lg_test_assert_refused (packed->str, (gssize) packed->len, NULL, LG_READ_ERROR_LIMIT, "line 2");
}

static void
test_members (void)
{
  g_autoptr (GString) one =
      zip_files ((const char *[]){ "__MACOSX/._a.csv", "x/.DS_Store", "a.csv", NULL });
  g_autoptr (GString) two = zip_files ((const char *[]){ "a.csv", "x/Zoë.csv", NULL });
  g_autofree char *path = lg_test_write ("two.zip", two->str, (gssize) two->len);
  g_autoptr (LgExtract) extract = lg_extract_open (path, NULL, NULL);
  g_autoptr (LgExtract) member = lg_extract_open_member (extract, "x/Zoë.csv", NULL, NULL);
  g_autoptr (LgReader) reader = lg_reader_open (member, NULL, NULL, NULL, NULL);

  lg_test_assert_reads (one->str, (gssize) one->len, NULL, "name\n2: a.csv");
  g_assert_cmpstrv (lg_extract_get_members (extract),
                    ((const char *[]){ "a.csv", "x/Zoë.csv", NULL }));
  lg_test_assert_shows (reader, "name\n2: x/Zoë.csv");
  lg_test_assert_refused (two->str, (gssize) two->len, NULL, LG_READ_ERROR_UNSUPPORTED, "“a.csv”");
}

static void
test_standard_input (void)
{
  g_autoptr (LgExtract) extract = NULL;
  g_autoptr (LgReader) reader = NULL;
  int ends[2];

  g_assert_cmpint (pipe (ends), ==, 0);
  g_assert_cmpint (write (ends[1], "a\n1\n", 4), ==, 4);
  g_assert_cmpint (dup2 (ends[0], STDIN_FILENO), ==, STDIN_FILENO);
  close (ends[0]);
  close (ends[1]);
  extract = lg_extract_open ("-", NULL, NULL);
  reader = lg_reader_open (extract, NULL, NULL, NULL, NULL);
  g_assert_null (lg_extract_get_path (extract));
  lg_test_assert_shows (reader, "a\n2: 1");
  lg_test_assert_shows (reader, "a\n2: 1");
}

static void
test_refused_by_name (void)
{
  g_autoptr (GString) xlsb =
      zip_files ((const char *[]){ "[Content_Types].xml", "xl/workbook.bin", NULL });
  g_autoptr (GString) tar = pack ("ustar", "gzip", "a\n", 2);
  g_autoptr (GError) error = NULL;

  g_setenv ("PATH", "/nonexistent", TRUE); /* so that there is no LibreOffice */
  lg_test_assert_refused (xlsb->str, (gssize) xlsb->len, NULL, LG_READ_ERROR_UNSUPPORTED, ".xlsb");
  lg_test_assert_refused (tar->str, (gssize) tar->len, NULL, LG_READ_ERROR_UNSUPPORTED, "tar");
  lg_test_assert_refused ("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", -1, NULL, LG_READ_ERROR_UNSUPPORTED,
                          "(.xls) or a password");
  g_assert_null (lg_extract_open (g_get_tmp_dir (), NULL, &error));
  g_assert_error (error, LG_READ_ERROR, LG_READ_ERROR_UNREADABLE);
}

int
main (int argc, char **argv)
{
  static const char *const kinds[] = { "gzip", "xz", "zstd", "bzip2", "zip" };

  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *name = g_strconcat ("/archive/whole-or-refused/", kinds[i], NULL);

      g_test_add_data_func (name, kinds[i], test_whole_or_refused);
    }
  g_test_add_func ("/archive/gzip-joined-nested-or-damaged", test_gzip);
  g_test_add_func ("/archive/endless-line", test_endless_line);
  g_test_add_func ("/archive/members", test_members);
  g_test_add_func ("/extract/standard-input", test_standard_input);
  g_test_add_func ("/extract/refused-by-name", test_refused_by_name);
  g_test_add_data_func ("/later-stream/gzip", "gzip", test_later_stream);
  g_test_add_data_func ("/later-stream/bzip2", "bzip2", test_later_stream);
  g_test_add_data_func ("/later-stream/xz", "xz", test_later_stream);
  g_test_add_data_func ("/later-stream/zstd", "zstd", test_later_stream);
  g_test_add_func ("/zip/names-from-windows", test_names_from_windows);
  g_test_add_func ("/zip/deflate64", test_deflate64);
  return g_test_run ();
}
