/* Runs a table of small files: what each reads as, and what is said about it. */
#pragma once

#include "lg-test-reader.h"

typedef struct
{
  const char *name;
  const char *text;
  const char *wanted; /* NULL if it is refused */
  const char *said;   /* a part of the notes, faults or refusal; NULL if there are none */
  const LgReadSettings *settings;
  const char *expected; /* (nullable): column names, with commas between them */
} LgLayoutCase;

#define WITH(...)                                                                                  \
  &(const LgReadSettings) { __VA_ARGS__ }

typedef struct
{
  LgReader *reader;
  GString *said;
} LgLayoutFaults;

static inline gboolean
lg_test_add_faults (LgBatch *batch, guint worker, gpointer data, GError **error)
{
  LgLayoutFaults *faults = data;

  for (guint row = 0; row < batch->n_rows; row++)
    if (batch->records[row].flags & LG_RECORD_BROKEN)
      {
        g_autofree char *fault = lg_reader_dup_fault (faults->reader, batch, row);

        g_string_append (faults->said, fault);
      }
  return TRUE;
}

static inline char *
lg_test_dup_said (LgReader *reader)
{
  const GPtrArray *notes = lg_reader_get_layout (reader)->notes;
  LgLayoutFaults faults = { reader, g_string_new (NULL) };
  g_autoptr (GArray) dropped = NULL;
  g_autofree char *skipped = NULL;

  g_assert_true (lg_reader_scan (reader, &(LgScan){ .merge = lg_test_add_faults, .data = &faults },
                                 NULL, NULL));
  for (guint i = 0; i < notes->len; i++)
    g_string_append (faults.said, notes->pdata[i]);
  if ((skipped = lg_reader_dup_scan_note (reader)) != NULL)
    g_string_append (faults.said, skipped);
  dropped = lg_reader_ref_dropped_records (reader);
  for (guint i = 0; i < dropped->len; i++)
    g_string_append (faults.said, g_array_index (dropped, LgDroppedRecord, i).text);
  return g_string_free (faults.said, FALSE);
}

static inline void
lg_test_layout_case (gconstpointer data)
{
  const LgLayoutCase *c = data;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) expected = c->expected != NULL ? g_strsplit (c->expected, ",", -1) : NULL;
  g_autoptr (LgReader) reader = lg_test_open ("extract.csv", c->text, -1, c->settings,
                                              (const char *const *) expected, &error);
  g_autofree char *shown = reader != NULL ? lg_test_show (reader, (LgScan){ 0 }, &error) : NULL;
  g_autofree char *said = shown != NULL ? lg_test_dup_said (reader) : g_strdup (error->message);

  g_assert_cmpstr (shown, ==, c->wanted);
  if (c->said == NULL)
    g_assert_cmpstr (said, ==, "");
  else
    lg_assert_contains (said, c->said);
}
