/* How an extract is read. */
#pragma once

#include "model/lg-record.h"

/* The sheet that stands for every sheet with the table's columns. No sheet can have this name. */
#define LG_EVERY_SHEET "*"

#define LG_MAX_WIDTH 100000

/* NULL and -1 mean "not set", so that settings can be laid over each other. */
typedef struct
{
  char *encoding;
  char *separator;
  char *quote;
  char *escape;   /* "none" or "backslash" */
  GStrv widths;   /* numbers of characters; without any, cells are separated */
  int header_row; /* 0: there is none */
  int header_rows;
  int skip_rows; /* below the header */
  int footer_rows;
  char *short_rows; /* "reject" or "fill" */
  char *sheet;
  char *time_zone;
  int verbatim;
  GStrv nulls;
} LgReadSettings;

LG_DECLARE_BLANK_RECORD (LgReadSettings, lg_read_settings)

/* Copies what @over (nullable) sets. */
void lg_read_settings_overlay (LgReadSettings *settings, const LgReadSettings *over);

/* Checks those that say how the text is cut into rows and cells. */
gboolean lg_read_settings_validate_shape (const LgReadSettings *settings, GError **error);

static inline gboolean
lg_read_settings_fills_short_rows (const LgReadSettings *settings)
{
  return g_strcmp0 (settings->short_rows, "fill") == 0;
}

static inline gboolean
lg_read_settings_has_widths (const LgReadSettings *settings)
{
  return settings->widths != NULL && settings->widths[0] != NULL;
}

/* Returns: one of the widths as a number, or 0 if it is not a valid one. */
guint lg_width_parse (const char *width);
