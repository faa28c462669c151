#pragma once

#include "../../read/lg-test-reader.h"

#include "exchange/suggest/inspect/lg-inspection.h"

static inline LgInspection *
lg_test_inspect (const char *text, guint n_threads)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LgReader) reader = lg_test_open ("a.csv", text, -1, NULL, NULL, &error);
  LgInspection *inspection =
      lg_inspection_new (reader, NULL, n_threads, 5, NULL, NULL, NULL, &error);

  g_assert_no_error (error);
  return inspection;
}
