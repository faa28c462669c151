/* What is done around LibreOffice. A script stands in for it; tests/cli runs the real one. */
#include "lg-test-reader.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "read/workbook/lg-libreoffice-private.h"

static LgContent *
content_new (const char *name, const char *text)
{
  LgContent *content = lg_content_new_temporary (name, NULL);

  g_assert_true (lg_content_append (content, text, strlen (text), NULL));
  return content;
}

static void
install (const char *commands)
{
  g_autofree char *script = g_strconcat ("#!/bin/sh\nPATH=/bin:/usr/bin\n", commands, NULL);
  g_autofree char *path = lg_test_write ("soffice", script, -1);
  g_autofree char *folder = g_path_get_dirname (path);

  g_chmod (path, 0700);
  g_setenv ("PATH", folder, TRUE);
}

static GString *
convert (const char *name, const char *text, guint max_minutes, GCancellable *cancellable,
         GError **error)
{
  g_autoptr (LgContent) content = content_new (name, text);
  g_autoptr (LgContent) ods =
      lg_libreoffice_convert (content, "F", max_minutes, cancellable, error);

  if (ods == NULL)
    return NULL;
  g_assert_cmpstr (ods->name, ==, name);
  return lg_content_peek (ods, 0, ods->size, NULL);
}

static void
test_same_bytes_are_converted_once (void)
{
  g_autoptr (GString) first = NULL;
  g_autoptr (GString) again = NULL;
  g_autoptr (GString) other = NULL;

  install ("grep -q DisableMacros profile/user/*.xcu && printf %s \"$PWD\" >extract.ods");
  first = convert ("a", "one", 10, NULL, NULL);
  again = convert ("b", "one", 10, NULL, NULL);
  other = convert ("a", "two", 10, NULL, NULL);
  g_assert_cmpstr (first->str, ==, again->str);
  g_assert_cmpstr (first->str, !=, other->str);
  g_assert_false (g_file_test (first->str, G_FILE_TEST_EXISTS));
}

static void
test_failures (void)
{
  g_autoptr (GError) error = NULL;

  install ("exit 0");
  g_assert_null (convert ("a", "fails", 10, NULL, &error));
  lg_assert_contains (error->message, "password");
  g_clear_error (&error);
  install ("echo half >extract.ods; exit 1");
  g_assert_null (convert ("a", "fails", 10, NULL, NULL));
  install ("sleep 600");
  g_assert_null (convert ("a", "fails", 0, NULL, &error));
  g_assert_error (error, LG_READ_ERROR, LG_READ_ERROR_LIMIT);
}

/* The script's child holds the pipe open for as long as it lives. */
static gpointer
cancel_once_started (gpointer cancellable)
{
  g_autofree char *path = g_strconcat (g_getenv ("PATH"), "/pipe", NULL);
  int fd = open (path, O_RDONLY);
  char byte;

  g_cancellable_cancel (cancellable);
  g_assert_cmpint (read (fd, &byte, 1), ==, 0);
  close (fd);
  return NULL;
}

static void
test_cancel_ends_all_its_processes (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *path = lg_test_path ("pipe");
  GThread *thread;

  g_assert_cmpint (mkfifo (path, 0600), ==, 0);
  install ("sleep 600 >\"$(dirname \"$0\")/pipe\" & wait");
  thread = g_thread_new ("cancel", cancel_once_started, cancellable);
  g_assert_null (convert ("a", "slow", 10, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (thread);
}

static void
test_refused_without_it (void)
{
  g_setenv ("PATH", "/nonexistent", TRUE);
  lg_test_assert_refused ("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", -1, NULL, LG_READ_ERROR_UNSUPPORTED,
                          "install LibreOffice");
  lg_test_assert_refused ("\n<HTML><table>", -1, NULL, LG_READ_ERROR_UNSUPPORTED, "HTML");
}

static void
test_refused_before_it_runs (void)
{
  char xls[1024] = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

  install ("exit 1");
  xls[512] = 1;
  lg_test_assert_refused (xls, sizeof xls, NULL, LG_READ_ERROR_DAMAGED, "end is missing");
  lg_test_assert_refused ("<table><tr><td>1", -1, NULL, LG_READ_ERROR_DAMAGED, "no end");
  lg_test_assert_refused ("<?xml ?><a/>", -1, NULL, LG_READ_ERROR_UNSUPPORTED, "without a table");
  lg_test_assert_refused ("<table>\n<td>\xE9</table>", -1, NULL, LG_READ_ERROR_ENCODING, "line 2");
}

static void
test_html_is_copied_as_bare_text (void)
{
  g_autoptr (LgContent) page = content_new (
      "a", "<meta charset=windows-1252><!-- <td> --><style>td{}</style><table background='b.png'>"
           "<TD sdval=1 colspan='2' title=it's>\xE9 < <img src=\"a>.png\"></table>");
  const char *filter;
  g_autoptr (LgContent) copy = lg_markup_copy (page, NULL, &filter, NULL, NULL);
  g_autoptr (GString) text = lg_content_peek (copy, 3, copy->size, NULL);

  g_assert_cmpstr (text->str, ==,
                   "<meta><table><TD colspan=2 sdnum=\"1033;0;@\">é &lt; <img></table>\n");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/libreoffice/same-bytes-are-converted-once",
                   test_same_bytes_are_converted_once);
  g_test_add_func ("/libreoffice/failures", test_failures);
  g_test_add_func ("/libreoffice/cancel-ends-all-its-processes",
                   test_cancel_ends_all_its_processes);
  g_test_add_func ("/libreoffice/refused-without-it", test_refused_without_it);
  g_test_add_func ("/libreoffice/refused-before-it-runs", test_refused_before_it_runs);
  g_test_add_func ("/libreoffice/html-is-copied-as-bare-text", test_html_is_copied_as_bare_text);
  return g_test_run ();
}
