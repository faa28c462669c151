/* A workbook of related sheets as tables, with the references between them. */
#pragma once

#include "exchange/suggest/lg-profile.h"
#include "model/lg-config.h"

typedef struct
{
  const LgReadSettings *settings; /* for every sheet */
  const LgConfig *base;           /* (nullable) */
  const char *project;            /* (nullable): the source names the file from its folder */
  guint n_threads;
  LgProfileProgressFunc progress; /* (nullable) */
  gpointer data;
} LgSheetsRequest;

/* Blocks. A sentence on each table, reference and sheet that was passed over is added to @notes.
 * Returns: (transfer full): the base with a table for each visible sheet that has rows, and, last
 * among its sources, one that loads those with a key from the file, if any has one. */
LgConfig *lg_suggest_sheets (LgExtract *extract, const LgSheetsRequest *request, GPtrArray *notes,
                             GCancellable *cancellable, GError **error);
