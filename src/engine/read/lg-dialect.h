/* How the lines of a text are cut into cells. */
#pragma once

#include "read/lg-reader.h"

#define LG_MAX_SEPARATOR_SIZE 16

typedef enum
{
  LG_ESCAPE_NONE,
  LG_ESCAPE_QUOTES, /* \" and \\ inside quotes; this is only ever worked out */
  LG_ESCAPE_ALL,    /* as MySQL and PostgreSQL write them, with \N for null */
} LgEscape;

struct _LgDialect
{
  char separator[LG_MAX_SEPARATOR_SIZE + 1]; /* empty with widths */
  gboolean takes_runs; /* the separator is spaces, and so is any longer run of them */
  char quote;          /* 0: quotes are data */
  LgEscape escape;
  guint n_widths; /* 0: cells are separated */
  const guint *widths;

  /* The widths were worked out. So no word may cross from one column into the next, and the last
   * column takes the rest of the line. */
  gboolean is_aligned;
};

/* Returns: whether the record's text stops where a further cell could begin. */
gboolean lg_dialect_ends_between_cells (const LgDialect *dialect, LgCell text);

/* Returns: (transfer full) (nullable): what is wrong with a broken record, if the dialect has a
 * part in that. */
char *lg_dialect_dup_fault (const LgDialect *dialect, const LgRecord *record);

/* Appends a line that @reader, which has a dialect, would read as these cells. @columns are the
 * layout's columns that they belong to, in order. Fails if a cell is too long for its width. */
gboolean lg_dialect_append_row (const LgReader *reader, GString *out, const guint *columns,
                                const LgCell *cells, guint n_cells, GError **error);
