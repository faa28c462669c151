/* What every test program needs: scratch files that go away, and short JSON. */
#pragma once

#include <glib.h>

/* Starts GTest with a scratch folder for each test. */
void lg_test_init (int *argc, char ***argv);

/* Returns: (transfer full): the path of @name in this test's scratch folder. */
char *lg_test_path (const char *name);

/* Writes @length bytes (-1: a string) there. Returns: (transfer full): the path. */
char *lg_test_write (const char *name, const char *content, gssize length);

/* Returns: (transfer full): the file's content. */
char *lg_test_read (const char *path);

/* Returns: (transfer full): @text with each ' as " and each ` as ', so JSON needs no escapes. */
char *lg_test_json (const char *text);

/* Returns: (transfer full) (nullable): the path of a shared sample; NULL once the test has been
 * marked as skipped because the samples are absent. */
char *lg_test_sample (const char *relative_path);

/* Frees the text that @expression gives. */
#define lg_assert_text(expression, expected)                                                       \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *actual_ = (expression);                                                       \
    g_assert_cmpstr (actual_, ==, (expected));                                                     \
  }                                                                                                \
  G_STMT_END

#define lg_assert_contains(text, part) lg_test_assert_contains (G_STRLOC, (text), (part))
void lg_test_assert_contains (const char *place, const char *text, const char *part);
